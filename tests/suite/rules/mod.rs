//! Each line of `docs/rules.md`, on both sides of its edge. A test's name starts with its line.

mod air;
mod attacks;
mod branches;
mod gates;
mod grabs;
mod hazards;
mod input;
mod items;
mod jumping;
mod modes;
mod moving;
mod occlusion;
mod outcomes;
mod platforms;
mod repeats;
mod rounds;
mod spawns;
mod terrain;
mod verdicts;
mod windows;

/// A hit that neither freezes nor moves anyone, so that frames can be counted by hand.
const PLAIN: &str = "damage: 10, stun: 12";
/// A hitbox from 0.4 to 1.6 m ahead.
const BALL: &str = "hitboxes: [(shape: Sphere(center: (1, 1, 0), radius: 0.6))]";
