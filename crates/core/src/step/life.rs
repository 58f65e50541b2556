//! Going out, and coming back.

use bytemuck::Zeroable;
use coyote_mechanics::mover::Walker;

use super::{Crushed, Frame};
use crate::data::Spawn;
use crate::mode::Respawns;
use crate::{
    Action, Event, Events, FighterState, LiveArena, MatchSetup, OutCause, Phase, Seat, State,
};
use coyote_mechanics::{Collision, Fx, Vec3};

/// How long a fighter is out before it comes back, and how long it is then safe unless it attacks.
const AWAY_FRAMES: u16 = 60;
const SAFE_FRAMES: u16 = 120;

pub(super) fn knock_out(state: &mut State, frame: &Frame, crushed: &Crushed, events: &mut Events) {
    for seat in frame.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        let cause = match fighter.health {
            _ if fighter.is_out() => continue,
            _ if crushed[seat.index()] => OutCause::Crushed,
            0 => OutCause::Knockout,
            _ if !frame.colliders.arena().bounds.contains(fighter.position()) => OutCause::Bounds,
            _ => continue,
        };
        fighter.begin(Action::Out);
        (fighter.health, fighter.safe_frames) = (0, 0);
        let by = fighter.blamed();
        if state.phase() != Phase::Fight {
            // The round is decided, so this costs no life and earns nothing.
            if let Respawns::Limited(_) = frame.setup.rules().options.respawns() {
                state.world.tallies[seat.index()].spare_lives += 1;
            }
        } else if let Some(foe) = by.filter(|by| frame.setup.team(*by) != frame.setup.team(seat)) {
            let knockouts = &mut state.world.tallies[foe.index()].knockouts;
            *knockouts = knockouts.saturating_add(1);
        }
        events.push(Event::Out { actor: seat, cause, by });
    }
}

/// Brings back those who have been out for long enough, as far from everyone as a spawn with ground
/// is.
pub(super) fn respawn(state: &mut State, frame: &Frame, events: &mut Events) {
    let (setup, arena, players) =
        (frame.setup, frame.colliders.arena(), frame.setup.rules().roster.len());
    let has_ground = |Spawn { at, .. }: &Spawn| {
        frame
            .colliders
            .ray(*at + Vec3::up(Fx::HALF), Vec3 { y: arena.bounds.min.y, ..*at })
            .is_some()
    };
    // Of two who come back together one has the first choice, and it must not always be the same.
    for seat in setup.seats().cycle().skip(state.frame as usize % players).take(players) {
        let has_waited =
            state.fighter(seat).is_out() && state.fighter(seat).action_frame >= AWAY_FRAMES;
        if has_waited && state.is_in_play(seat, setup) {
            let standing =
                || setup.seats().map(|other| state.fighter(other)).filter(|other| !other.is_out());
            let room = |spawn: &&Spawn| {
                standing().map(|other| (other.position() - spawn.at).length()).min()
            };
            let spawn = arena.spawns.iter().max_by_key(|spawn| (has_ground(spawn), room(spawn)));
            enter(
                &mut state.fighters[seat.index()],
                seat,
                *spawn.expect("an arena has spawns"),
                setup,
                frame.colliders,
            );
            state.fighters[seat.index()].safe_frames = SAFE_FRAMES;
            let lives = &mut state.world.tallies[seat.index()].spare_lives;
            *lives = lives.saturating_sub(1);
            events.push(Event::Respawn { actor: seat });
        }
    }
}

pub(super) fn starting_health(setup: &MatchSetup, seat: Seat) -> u16 {
    setup.rules().roster[seat.index()].health.unwrap_or(setup.fighter(seat).health)
}

/// Makes a fighter new, but for its wins, and stands it on `spawn`.
pub(super) fn enter(
    fighter: &mut FighterState,
    seat: Seat,
    spawn: Spawn,
    setup: &MatchSetup,
    live_arena: &LiveArena,
) {
    let (data, tuning, Spawn { at, facing: (x, z) }) =
        (setup.fighter(seat), &setup.rules().tuning, spawn);
    *fighter = FighterState {
        wins: fighter.wins,
        held_frames: fighter.held_frames,
        ..FighterState::zeroed()
    };
    fighter.facing = Vec3::level(x, z).direction().unwrap_or(Vec3::X);
    fighter.health = starting_health(setup, seat);
    fighter.guard = tuning.guard.meter;
    fighter.begin(Action::Free);
    fighter.walker = Walker::spawn(&live_arena.scene(), &setup.gait, data.body.size(), at);
}
