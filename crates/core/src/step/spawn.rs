//! Puts fighters into the arena: at the start of a round, and again after a knockout.

use bytemuck::Zeroable;
use coyote_mechanics::mover::Walker;
use coyote_mechanics::{Collision, Fx, Vec3};

use super::StepContext;
use crate::data::{MatchKind, Spawn};
use crate::{Action, Event, Events, FighterState, LiveArena, MatchSetup, Phase, Seat, State};

/// How long a fighter is out before it comes back.
const RESPAWN_FRAMES: u16 = 60;
/// How long a fighter is invulnerable after it comes back, unless it attacks.
const SAFE_FRAMES: u16 = 120;

/// Brings back the fighters who have been out for long enough, if the mode or training does that.
pub(super) fn respawn(state: &mut State, context: &StepContext, events: &mut Events) {
    let setup = context.setup;
    let players = setup.rules().roster.len();
    // When two respawn together, the first gets the safer spawn. So the order rotates by frame.
    let (later, sooner) = Seat::ALL[..players].split_at(state.frame as usize % players);
    for &seat in sooner.iter().chain(later) {
        let fighter = state.fighter(seat);
        let has_waited = fighter.is_out() && fighter.action_frame >= RESPAWN_FRAMES;
        if has_waited && state.phase() == Phase::Fight && state.is_in_play(seat, setup) {
            let spawn = safest_spawn(state, seat, context);
            respawn_fighter(&mut state.fighters[seat.index()], seat, spawn, context);
            state.fighters[seat.index()].safe_frames = SAFE_FRAMES;
            let lives = &mut state.world.tallies[seat.index()].spare_lives;
            *lives = lives.saturating_sub(1);
            events.push(Event::Respawn { actor: seat });
        }
    }
    if setup.rules().options.kind == MatchKind::Training {
        for seat in setup.seats() {
            restore_in_training(state, seat, context);
        }
    }
}

/// Of the spawns that have safe ground, the one that is furthest from every fighter.
fn safest_spawn(state: &State, seat: Seat, context: &StepContext) -> Spawn {
    let room = |spawn: &Spawn| {
        let fighters = context.setup.seats().map(|seat| state.fighter(seat));
        let standing = fighters.filter(|fighter| !fighter.is_out());
        standing.map(|fighter| (fighter.position() - spawn.at).length()).min()
    };
    let spawns = context.live_arena.arena().spawns.iter();
    let best = spawns.max_by_key(|spawn| (ground_below(spawn, seat, context), room(spawn)));
    *best.expect("an arena has spawns")
}

/// What a fighter would drop onto, worst first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    None,
    /// The drop ends in a hazard, or passes through one.
    Hazardous,
    Safe,
}

fn ground_below(spawn: &Spawn, seat: Seat, context: &StepContext) -> Ground {
    let live_arena = context.live_arena;
    let bottom = Vec3 { y: live_arena.arena().bounds.min.y, ..spawn.at };
    let Some(ground) = live_arena.ray(spawn.at + Vec3::up(Fx::HALF), bottom) else {
        return Ground::None;
    };
    let drop = (spawn.at.y - ground.point.y).max(Fx::ZERO);
    let height = drop + context.setup.fighter(seat).body.height;
    let mut hazards = live_arena.arena().hazards.iter();
    if hazards.any(|hazard| hazard.covers(ground.point, height, Fx::ZERO)) {
        Ground::Hazardous
    } else {
        Ground::Safe
    }
}

/// Brings back a fighter who is out, and refills one whose combo is over.
fn restore_in_training(state: &mut State, seat: Seat, context: &StepContext) {
    let setup = context.setup;
    let pause = setup.rules().options.pause_frames;
    let has_waited = state.fighter(seat).action_frame >= pause;
    if state.fighter(seat).is_out() {
        if has_waited {
            // An entrant's own `start` may be over a pit, so one of the arena's spawns is used.
            let mut spawn = first_spawn(setup, seat, state.round);
            if ground_below(&spawn, seat, context) != Ground::Safe {
                spawn = safest_spawn(state, seat, context);
            }
            respawn_fighter(&mut state.fighters[seat.index()], seat, spawn, context);
        }
        return;
    }
    let fighter = &mut state.fighters[seat.index()];
    if !fighter.action().is_stunned() && !fighter.since_hit.is_within(pause.into()) {
        fighter.health = setup.fighter(seat).health;
    }
    if fighter.action().is_free() && has_waited {
        fighter.guard = setup.rules().tuning.guard.meter;
    }
}

/// The spawn that `seat` starts `round` on. The seats take turns, so that none keeps a better one.
pub(super) fn first_spawn(setup: &MatchSetup, seat: Seat, round: u16) -> Spawn {
    let rules = setup.rules();
    let players = rules.roster.len() as u64;
    let turn = rules.seed % players + u64::from(round.wrapping_sub(1)) + u64::from(seat.number());
    rules.arena_in(round).1.spawns[(turn % players) as usize]
}

pub(super) fn starting_health(setup: &MatchSetup, seat: Seat) -> u16 {
    setup.rules().roster[seat.index()].health.unwrap_or(setup.fighter(seat).health)
}

/// Respawns a fighter within a round. Its projectiles and zones play on, with their gates.
fn respawn_fighter(fighter: &mut FighterState, seat: Seat, spawn: Spawn, context: &StepContext) {
    fighter.dismiss_summons();
    let FighterState { shots, gates, last_attack_id, .. } = *fighter;
    reset_fighter(fighter, seat, spawn, context.setup, context.live_arena);
    *fighter = FighterState { shots, gates, last_attack_id, ..*fighter };
}

/// Resets a fighter and stands it on `spawn`. It keeps its wins and its player's held buttons.
pub(super) fn reset_fighter(
    fighter: &mut FighterState,
    seat: Seat,
    spawn: Spawn,
    setup: &MatchSetup,
    live_arena: &LiveArena,
) {
    let body = setup.fighter(seat).body.size();
    let (x, z) = spawn.facing;
    *fighter = FighterState {
        walker: Walker::spawn(&live_arena.scene(), &setup.gait, body, spawn.at),
        facing: Vec3::level(x, z).direction().unwrap_or(Vec3::X),
        health: starting_health(setup, seat),
        guard: setup.rules().tuning.guard.meter,
        wins: fighter.wins,
        held_frames: fighter.held_frames,
        ..FighterState::zeroed()
    };
    fighter.begin(Action::Free);
}
