//! Carries those who stand on a platform, and pushes those whom one runs into. Hitstop stops neither.
//!
//! Invariant: a body is moved only by casts against all other solids. One that cannot get clear that way is crushed.

use super::mover::{Mover, Terrain};
use super::{Crushed, Frame};
use crate::data::{Body, Movement};
use crate::{FRAMES_PER_SECOND, FighterState, Fx, SKIN, Site, Stage, State, Vec3};

/// How often a body is pushed before it counts as stuck. A wedge takes several.
const PUSHES: usize = 12;
/// A push that is within about 17 degrees of square on a second solid cannot slip along that.
const LEAST_SLIP: Fx = Fx::ratio(9, 100);

pub(super) fn carry(state: &mut State, frame: &Frame) -> Crushed {
    let (site, tuning, mut crushed) = (frame.stage, &frame.setup.rules().tuning.movement, Crushed::default());
    for seat in frame.setup.seats().filter(|_| !site.arena().platforms.is_empty()) {
        let (fighter, body) = (&mut state.fighters[seat.index()], frame.setup.fighter(seat).body);
        if site.arena().bounds.contains(fighter.position) {
            let before = fighter.position.y;
            follow_platform(fighter, body, site, tuning);
            crushed[seat.index()] = !give_way(&mut fighter.position, body, site);
            if fighter.is_grounded() {
                fighter.foothold += fighter.position.y - before;
            }
        }
    }
    crushed
}

fn follow_platform(fighter: &mut FighterState, body: Body, site: &Site, tuning: &Movement) {
    let Some((index, now)) = fighter.platform().and_then(|index| Some((index, site.placement(index)?))) else { return };
    let before = site.arena().platforms[index].at(site.time().wrapping_sub(1));
    let travel = now.place(fighter.perch.anchor) - before.place(fighter.perch.anchor);
    fighter.drift = travel * Fx::from(FRAMES_PER_SECOND);
    if now == before {
        return;
    }
    if now.is_turned() || before.is_turned() {
        fighter.facing = now.turn(before.turn_back(fighter.facing)).direction().unwrap_or(fighter.facing);
    }
    let others = site.without(index);
    let terrain = Terrain::new(&others, tuning);
    let mut mover = Mover::new(&terrain, body, fighter.position);
    if travel.y > Fx::ZERO {
        mover.rise(travel.y);
    }
    mover.slide(travel.flat(), false);
    if travel.y < Fx::ZERO {
        mover.fall(-travel.y);
    }
    fighter.position = mover.feet();
}

/// Moves `feet` out of every platform, and says whether that could be done.
fn give_way(feet: &mut Vec3, body: Body, site: &Site) -> bool {
    for _ in 0..PUSHES {
        let Some((index, overlap)) = site.intruder(&body.at(*feet)).filter(|(_, overlap)| overlap.depth > SKIN) else {
            return true;
        };
        let others = site.without(index);
        let mut advance = |travel: Vec3| {
            let touch = others.cast(&body.at(*feet), travel);
            *feet += touch.map_or(travel, |touch| travel * touch.fraction);
            touch
        };
        let Some(touch) = advance(overlap.normal * overlap.depth) else { continue };
        // The way along what is behind it that gets furthest out of the platform.
        let slip = overlap.normal - touch.normal * overlap.normal.dot(touch.normal);
        let (gain, left) = (slip.dot(slip), overlap.depth * (Fx::ONE - touch.fraction));
        if gain >= LEAST_SLIP {
            advance(slip * (left / gain));
        }
    }
    site.intruder(&body.at(*feet)).is_none_or(|(_, overlap)| overlap.depth <= SKIN + SKIN)
}
