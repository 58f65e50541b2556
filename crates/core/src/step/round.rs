//! Rounds: how they begin, when they end, and what comes next.

use bytemuck::Zeroable;

use super::{StepContext, spawn};
use crate::data::MatchKind;
use crate::mode::Respawns;
use crate::state::{Tally, World};
use crate::{Colliders, Event, Events, LiveArena, MatchSetup, Phase, State, Team};

/// A match ends after this many drawn rounds in a row, so that one which nobody can win has an end.
const MAX_DRAWS: u32 = 5;

/// Runs the clock, and moves the match to its next phase when that is due. `colliders` are those of
/// the whole match, since the next round may be in another arena.
pub(super) fn advance(
    state: &mut State,
    context: &StepContext,
    colliders: &dyn Colliders,
    events: &mut Events,
) {
    let setup = context.setup;
    let options = &setup.rules().options;
    if !options.kind.has_rounds() {
        return;
    }
    state.clock.tick();
    let time_is_up = !state.clock.is_running();
    match state.phase() {
        Phase::Countdown if time_is_up => {
            state.enter(Phase::Fight, options.round_frames);
            events.push(Event::RoundStart { round: state.round });
        }
        Phase::Fight if time_is_up || options.mode().logic().is_decided(state, setup) => {
            end_round(state, setup, events)
        }
        Phase::RoundOver(_) if time_is_up && is_match_decided(state, setup) => {
            let winner = most_wins(state, setup);
            state.enter(Phase::MatchOver(winner), 0);
            events.push(Event::MatchEnd { winner });
        }
        Phase::RoundOver(_) if time_is_up => begin_round(state, setup, colliders),
        _ => {}
    }
}

fn end_round(state: &mut State, setup: &MatchSetup, events: &mut Events) {
    let winner = leader(state, setup);
    for seat in setup.seats().filter(|seat| Some(setup.team(*seat)) == winner) {
        let wins = &mut state.fighters[seat.index()].wins;
        *wins = wins.saturating_add(1);
    }
    state.draws = if winner.is_some() { 0 } else { state.draws.saturating_add(1) };
    state.enter(Phase::RoundOver(winner), setup.rules().options.pause_frames);
    events.push(Event::RoundEnd { winner });
}

/// Whether the round that has just ended is the match's last, or the match is over.
pub fn is_match_decided(state: &State, setup: &MatchSetup) -> bool {
    let options = &setup.rules().options;
    let has_won = |seat| state.fighter(seat).wins >= u16::from(options.rounds_to_win);
    options.kind == MatchKind::Match && (state.draws >= MAX_DRAWS || setup.seats().any(has_won))
}

/// The side that has won more rounds than any other.
fn most_wins(state: &State, setup: &MatchSetup) -> Option<Team> {
    let most = setup.seats().map(|seat| state.fighter(seat).wins).max()?;
    let leaders = setup.seats().filter(|seat| state.fighter(*seat).wins == most);
    let mut teams = leaders.map(|seat| setup.team(seat));
    teams.next().filter(|first| teams.all(|team| team == *first))
}

/// Starts the next round, with every fighter reset and on its spawn.
pub(crate) fn begin_round(state: &mut State, setup: &MatchSetup, colliders: &dyn Colliders) {
    let rules = setup.rules();
    state.round = state.round.wrapping_add(1);
    match rules.options.kind {
        MatchKind::Sandbox | MatchKind::Training => state.enter(Phase::Fight, 0),
        MatchKind::Match | MatchKind::Endless => {
            state.enter(Phase::Countdown, rules.options.countdown_frames)
        }
    }
    let spare_lives = match rules.options.respawns() {
        Respawns::Limited(times) => times,
        Respawns::Never | Respawns::Always => 0,
    };
    let earlier = core::mem::replace(&mut state.world, World::zeroed()).tallies;
    let live_arena = LiveArena::new(state, setup, colliders);
    for seat in setup.seats() {
        state.world.tallies[seat.index()] =
            Tally { spare_lives, points: 0, ..earlier[seat.index()] };
        // An entrant's own `start` is a position in the first arena only.
        let start =
            rules.roster[seat.index()].start.filter(|_| rules.arena_index(state.round) == 0);
        let start = start.unwrap_or(spawn::first_spawn(setup, seat, state.round));
        spawn::reset_fighter(&mut state.fighters[seat.index()], seat, start, setup, &live_arena);
    }
}

/// The side that is ahead of every other: by the mode's standing, and then by its share of its
/// health.
fn leader(state: &State, setup: &MatchSetup) -> Option<Team> {
    let mode = setup.rules().options.mode().logic();
    // A fighter who is about to come back counts with its starting health.
    let health_of = |seat| match state.fighter(seat) {
        fighter if fighter.is_out() && state.is_in_play(seat, setup) => {
            spawn::starting_health(setup, seat)
        }
        fighter => fighter.health,
    };
    let health = |team| setup.seats_of(team).map(|seat| u64::from(health_of(seat))).sum::<u64>();
    let full_health =
        |team| setup.seats_of(team).map(|seat| u64::from(setup.fighter(seat).health)).sum::<u64>();
    // The shares are cross-multiplied, so that nothing is rounded.
    let rank = |team, other| (mode.standing(state, setup, team), health(team) * full_health(other));
    let beats = |team, other| other == team || rank(team, other) > rank(other, team);
    let teams = setup.seats().map(|seat| setup.team(seat));
    teams.clone().find(|team| teams.clone().all(|other| beats(*team, other)))
}
