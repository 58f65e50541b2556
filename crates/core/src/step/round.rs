//! Who is out, who takes the round, and what comes next.

use bytemuck::Zeroable;

use super::mover::{Mover, Terrain};
use super::{Frame, motion};
use crate::data::{Mode, Spawn};
use crate::{Action, Event, Events, FighterState, MatchSetup, OutCause, Phase, Seat, Stage, State, Team, Vec3};

pub(super) fn judge(state: &mut State, frame: &Frame, events: &mut Events) {
    let (setup, options) = (frame.setup, &frame.setup.rules().options);
    knock_out(state, setup, events);
    if options.mode == Mode::Training {
        setup.seats().for_each(|seat| mend(state, seat, frame));
    }
    if !options.mode.has_rounds() {
        return;
    }
    state.clock.tick();
    let time_is_up = !state.clock.is_running();
    match state.phase() {
        Phase::Countdown if time_is_up => {
            state.enter(Phase::Fight, options.round_frames);
            events.push(Event::RoundStart { round: state.round });
        }
        Phase::Fight if time_is_up || !is_contested(state, setup) => {
            let winner = healthiest_side(state, setup);
            for seat in setup.seats().filter(|seat| Some(setup.team(*seat)) == winner) {
                let wins = &mut state.fighters[seat.index()].wins;
                *wins = wins.saturating_add(1);
            }
            state.enter(Phase::RoundOver(winner), options.pause_frames);
            events.push(Event::RoundEnd { winner });
        }
        Phase::RoundOver(_) if time_is_up => {
            let champion = setup.seats().find(|seat| state.fighter(*seat).wins >= u16::from(options.rounds_to_win));
            match champion.filter(|_| options.mode == Mode::Match).map(|seat| setup.team(seat)) {
                Some(winner) => {
                    state.enter(Phase::MatchOver(winner), 0);
                    events.push(Event::MatchEnd { winner });
                }
                None => begin_round(state, setup, frame.stage),
            }
        }
        _ => {}
    }
}

/// Puts everyone on their spawn, whole, for the next round.
pub(crate) fn begin_round(state: &mut State, setup: &MatchSetup, stage: &dyn Stage) {
    let rules = setup.rules();
    state.round = state.round.wrapping_add(1);
    match rules.options.mode {
        Mode::Sandbox | Mode::Training => state.enter(Phase::Fight, 0),
        Mode::Match | Mode::Endless => state.enter(Phase::Countdown, rules.options.countdown_frames),
    }
    for seat in setup.seats() {
        let start = rules.roster[seat.index()].start.unwrap_or(spawn(setup, seat, state.round));
        enter(&mut state.fighters[seat.index()], seat, start, setup, stage);
    }
}

/// Makes a fighter new, but for its wins, and stands it on `spawn`.
fn enter(fighter: &mut FighterState, seat: Seat, spawn: Spawn, setup: &MatchSetup, stage: &dyn Stage) {
    let (data, tuning, Spawn { at, facing: (x, z) }) = (setup.fighter(seat), &setup.rules().tuning, spawn);
    let wins = fighter.wins;
    *fighter = FighterState::zeroed();
    fighter.wins = wins;
    fighter.facing = Vec3::level(x, z).direction().unwrap_or(Vec3::X);
    fighter.health = setup.rules().roster[seat.index()].health.unwrap_or(data.health);
    fighter.guard = tuning.guard.meter;
    fighter.begin(Action::Free);
    motion::place(fighter, &mut Mover::new(&Terrain::new(stage, &tuning.movement), data.body, at));
}

/// In training, brings back a fighter who is out, and refills one whose combo is over.
fn mend(state: &mut State, seat: Seat, frame: &Frame) {
    let (setup, fighter) = (frame.setup, &mut state.fighters[seat.index()]);
    let pause = setup.rules().options.pause_frames;
    let has_waited = fighter.action_frame >= pause;
    if fighter.is_out() {
        if has_waited {
            // A start of its own may be over a pit, so this takes the arena's.
            enter(fighter, seat, spawn(setup, seat, state.round), setup, frame.stage);
        }
        return;
    }
    if !fighter.action().is_stunned() && !fighter.since_hit.is_within(pause.into()) {
        fighter.health = setup.fighter(seat).health;
    }
    if fighter.action().is_free() && has_waited {
        fighter.guard = setup.rules().tuning.guard.meter;
    }
}

/// Fighters take turns at the arena's first spawns, so that no seat keeps a better one.
fn spawn(setup: &MatchSetup, seat: Seat, round: u16) -> Spawn {
    let rules = setup.rules();
    let players = rules.roster.len() as u64;
    let turn = (rules.seed % players + u64::from(round.wrapping_sub(1)) + u64::from(seat.number())) % players;
    rules.arena.spawns[turn as usize]
}

fn knock_out(state: &mut State, setup: &MatchSetup, events: &mut Events) {
    for seat in setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        let cause = match fighter.health {
            _ if fighter.is_out() => continue,
            0 => OutCause::Knockout,
            _ if !setup.rules().arena.bounds.contains(fighter.position) => OutCause::Bounds,
            _ => continue,
        };
        fighter.begin(Action::Out);
        fighter.health = 0;
        events.push(Event::Out { actor: seat, cause });
    }
}

/// Whether two sides or more are still standing.
fn is_contested(state: &State, setup: &MatchSetup) -> bool {
    let mut standing = setup.seats().filter(|seat| !state.fighter(*seat).is_out()).map(|seat| setup.team(seat));
    standing.next().is_some_and(|first| standing.any(|team| team != first))
}

/// The side with a higher share of its health left than every other.
fn healthiest_side(state: &State, setup: &MatchSetup) -> Option<Team> {
    let share = |team: Team| {
        let members = setup.seats().filter(|seat| setup.team(*seat) == team);
        members.fold((0, 0), |(left, whole), seat| {
            (left + u64::from(state.fighter(seat).health), whole + u64::from(setup.fighter(seat).health))
        })
    };
    let beats = |team, other| share(team).0 * share(other).1 > share(other).0 * share(team).1;
    let teams = setup.seats().map(|seat| setup.team(seat));
    teams.clone().find(|team| teams.clone().all(|other| other == *team || beats(*team, other)))
}
