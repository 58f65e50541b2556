//! What takes a round: who holds the hill, whether a round is decided, and which side is ahead.

use super::life;
use crate::data::{Goal, Hill};
use crate::{Event, Events, MatchSetup, Phase, Seat, State, Team};

/// How long the hill stays in one place.
pub(crate) const HILL_FRAMES: u32 = 900;

/// The hill's place at `time` in `round`, if the match has one.
pub(crate) fn hill_in(setup: &MatchSetup, round: u16, time: u32) -> Option<Hill> {
    let (rules, (_, arena)) = (setup.rules(), setup.rules().arena_in(round));
    // The seed's low bits deal out the spawns, and a seat's spawn must not decide how near its
    // first hill is.
    let first = || xxhash_rust::xxh3::xxh3_64_with_seed(&round.to_le_bytes(), rules.seed) >> 32;
    matches!(rules.options.goal, Goal::Hill(_))
        .then(|| arena.hill(first() + u64::from(time / HILL_FRAMES)))
}

/// The side that alone has a fighter on the hill.
pub(crate) fn hill_holder(state: &State, setup: &MatchSetup) -> Option<Team> {
    let hill = hill_in(setup, state.round, state.world.time)?;
    let is_on =
        |seat: &_| !state.fighter(*seat).is_out() && hill.contains(state.fighter(*seat).position());
    let mut sides = setup.seats().filter(is_on).map(|seat| setup.team(seat));
    sides.next().filter(|first| sides.all(|side| side == *first))
}

pub(super) fn score(state: &mut State, setup: &MatchSetup, events: &mut Events) {
    if state.phase() != Phase::Fight || !matches!(setup.rules().options.goal, Goal::Hill(_)) {
        return;
    }
    if state.world.time.is_multiple_of(HILL_FRAMES) {
        events.push(Event::HillMove);
    }
    let holder = hill_holder(state, setup);
    for seat in setup.seats().filter(|seat| Some(setup.team(*seat)) == holder) {
        let held = &mut state.world.scores[seat.index()].held;
        *held = held.saturating_add(1);
    }
}

/// Whether a side has held the hill for long enough, or fewer than two are left.
pub(super) fn is_decided(state: &State, setup: &MatchSetup) -> bool {
    let goal = setup.rules().options.goal;
    if let Goal::Hill(frames) = goal {
        return state.world.scores.iter().any(|score| score.held >= frames);
    }
    let mut sides =
        setup.seats().filter(|seat| state.is_in_play(*seat, goal)).map(|seat| setup.team(seat));
    sides.next().is_none_or(|first| sides.all(|side| side == first))
}

/// The side that is ahead of every other: by its time on the hill, then its lives, then its share
/// of its health.
pub(super) fn leader(state: &State, setup: &MatchSetup) -> Option<Team> {
    let goal = setup.rules().options.goal;
    let has_lives = matches!(goal, Goal::Lives(_));
    let sum = |team: Team, part: &dyn Fn(Seat) -> u16| {
        setup
            .seats()
            .filter(|seat| setup.team(*seat) == team)
            .map(|seat| u64::from(part(seat)))
            .sum::<u64>()
    };
    let health = |seat| match state.fighter(seat) {
        fighter if fighter.is_out() && state.is_in_play(seat, goal) => {
            life::starting_health(setup, seat)
        }
        fighter => fighter.health,
    };
    let standing = |team: Team, other: Team| {
        let held = sum(team, &|seat| state.world.scores[seat.index()].held) * sum(other, &|_| 1);
        let lives = sum(team, &|seat| u16::from(has_lives) * state.lives(seat));
        (held, lives, sum(team, &health) * sum(other, &|seat| setup.fighter(seat).health))
    };
    let teams = setup.seats().map(|seat| setup.team(seat));
    let beats = |team, other| other == team || standing(team, other) > standing(other, team);
    teams.clone().find(|team| teams.clone().all(|other| beats(*team, other)))
}

impl State {
    /// The lives that the fighter in `seat` has left in this round, counting the one that it is in.
    pub fn lives(&self, seat: Seat) -> u16 {
        self.world.scores[seat.index()].spare_lives + u16::from(!self.fighter(seat).is_out())
    }
}
