//! Each line of `docs/rules.md`, on both sides of its edge. A test's name starts with its line.

mod attacks;
mod gates;
mod input;
mod jumping;
mod moving;
mod occlusion;
mod outcomes;
mod rounds;
mod terrain;
mod verdicts;

/// A hit that neither freezes nor moves anyone, so that frames can be counted by hand.
const PLAIN: &str = "damage: 10, stun: 12";
