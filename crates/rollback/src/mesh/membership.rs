//! Who is playing, and how the machines agree on that after a change.
//!
//! There is no leader, since the leader might be the one who has gone. Whoever learns something new
//! halts in a higher round. A round is complete when every member has halted in it with one roster.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use coyote_core::Seat;

use super::note::{Halt, Window};
use super::roster::Roster;
use crate::{MatchError, Peer};

/// A player who sends nothing for this long, or does not answer a halt, has left.
const LONGEST_SILENCE: Duration = Duration::from_secs(8);
/// After this long with no new final frame, GGRS is started afresh.
const LONGEST_STANDSTILL: Duration = Duration::from_secs(12);
const MOST_FRESH_STARTS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Watching,
    Playing,
    /// Waiting for every member's halt.
    Halted,
    /// Play goes on once this many frames are final here.
    Joining(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Left(Seat, Peer),
    Returned(Seat, Peer),
}

pub(super) struct Membership {
    me: Peer,
    roster: Roster,
    round: u32,
    phase: Phase,
    /// Each peer's latest.
    halts: BTreeMap<Peer, Halt>,
    /// Those who have lost their seats since the last halt.
    dismissed: BTreeSet<Peer>,
    silences: BTreeMap<Peer, Duration>,
    standstill: Duration,
    fresh_starts: u8,
}

impl Membership {
    pub fn new(seats: &[Peer], me: Peer, phase: Phase) -> Self {
        let mut roster = Roster::new(seats);
        if phase == Phase::Watching {
            roster.remove(me);
        }
        let (round, halts, dismissed, silences, standstill, fresh_starts) = Default::default();
        Self { me, roster, round, phase, halts, dismissed, silences, standstill, fresh_starts }
    }

    pub fn me(&self) -> Peer {
        self.me
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn has(&self, peer: Peer) -> bool {
        self.roster.turn_of(peer).is_some()
    }

    pub fn others(&self) -> BTreeSet<Peer> {
        self.roster.members().into_iter().filter(|peer| *peer != self.me).collect()
    }

    /// Edits the roster, and gives the seats that have changed hands.
    pub fn amend(&mut self, edit: impl FnOnce(&mut Roster)) -> Vec<Change> {
        let old = self.roster.clone();
        edit(&mut self.roster);
        let changes = Seat::ALL.into_iter().filter_map(|seat| {
            match (old.holder(seat), self.roster.holder(seat)) {
                (Some(peer), None) => {
                    // One who was merely slow should learn that the others have gone on.
                    self.dismissed.insert(peer);
                    Some(Change::Left(seat, peer))
                }
                (before, now) => {
                    now.filter(|_| now != before).map(|peer| Change::Returned(seat, peer))
                }
            }
        });
        changes.collect()
    }

    /// A newcomer's halt can overtake the news that it is a member, so anyone's is kept.
    pub fn hear_halt(&mut self, peer: Peer, halt: Halt) {
        if halt.roster.has_seats_of(&self.roster) {
            self.halts.insert(peer, halt);
        }
    }

    pub fn forget_halt(&mut self, peer: Peer) {
        self.halts.remove(&peer);
    }

    /// Takes on the rosters of the members' halts, and then those of the members that they name.
    pub fn merge_halts(&mut self) -> Vec<Change> {
        let mut changes = Vec::new();
        loop {
            let mut merged = self.roster.clone();
            self.current_halts().for_each(|halt| merged.merge(&halt.roster));
            if merged == self.roster {
                return changes;
            }
            changes.extend(self.amend(|roster| *roster = merged));
        }
    }

    /// The round in which the others' halts call for one of ours.
    pub fn round_to_answer(&self) -> Option<u32> {
        let highest = self.current_halts().map(|halt| halt.round).max()?;
        let is_split =
            self.current_halts().any(|halt| halt.round == highest && halt.roster != self.roster);
        if is_split {
            Some(highest.saturating_add(1))
        } else {
            (highest > self.round).then_some(highest)
        }
    }

    /// Halts in `round`. Gives the halt, and those who must be told of it.
    pub fn halt(&mut self, round: u32, window: Option<Window>) -> (Halt, BTreeSet<Peer>) {
        let halt = Halt { round, roster: self.roster.clone(), window };
        self.halts.insert(self.me, halt.clone());
        (self.round, self.phase, self.standstill) = (round, Phase::Halted, Duration::ZERO);
        (halt, &std::mem::take(&mut self.dismissed) | &self.others())
    }

    /// The members' windows, once the round is complete.
    pub fn answers(&self) -> Option<Vec<&Window>> {
        let is_complete = self.phase == Phase::Halted
            && self.roster.members().iter().all(|peer| self.has_answered(*peer));
        is_complete.then(|| self.current_halts().filter_map(|halt| halt.window.as_ref()).collect())
    }

    pub fn join_at(&mut self, frames: u32) {
        self.phase = Phase::Joining(frames);
    }

    pub fn play_on(&mut self) {
        self.phase = Phase::Playing;
        self.silences.clear();
    }

    pub fn note_packet(&mut self, peer: Peer) {
        self.silences.remove(&peer);
    }

    pub fn note_final_frame(&mut self) {
        (self.standstill, self.fresh_starts) = (Duration::ZERO, 0);
    }

    /// Lets `time` pass, and gives the members who have been silent for too long.
    pub fn wait(&mut self, time: Duration) -> BTreeSet<Peer> {
        self.standstill += time;
        let mut missing = self.others();
        missing.retain(|peer| match self.phase {
            Phase::Playing => {
                let silence = self.silences.entry(*peer).or_default();
                *silence += time;
                *silence > LONGEST_SILENCE
            }
            Phase::Halted => self.standstill > LONGEST_SILENCE && !self.has_answered(*peer),
            Phase::Watching | Phase::Joining(_) => false,
        });
        missing
    }

    /// Whether play has stood still for so long that it should start afresh. That is tried only so
    /// often.
    pub fn needs_fresh_start(&mut self) -> Result<bool, MatchError> {
        let is_due = matches!(self.phase, Phase::Playing | Phase::Halted)
            && self.standstill > LONGEST_STANDSTILL;
        self.fresh_starts = self.fresh_starts.saturating_add(is_due.into());
        let is_stuck = self.fresh_starts > MOST_FRESH_STARTS
            || !is_due && self.standstill > 3 * LONGEST_STANDSTILL;
        if is_stuck { Err(MatchError::Stuck) } else { Ok(is_due) }
    }

    fn has_answered(&self, peer: Peer) -> bool {
        self.halts
            .get(&peer)
            .is_some_and(|halt| halt.round == self.round && halt.roster == self.roster)
    }

    /// The halts of members, apart from those of an earlier round or an earlier stay.
    fn current_halts(&self) -> impl Iterator<Item = &Halt> {
        self.halts.iter().filter_map(|(peer, halt)| {
            let turn = self.roster.turn_of(*peer)?;
            (halt.round >= self.round && halt.roster.turn_of(*peer) == Some(turn)).then_some(halt)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEATS: [Peer; 4] = [Peer(70), Peer(9), Peer(500), Peer(31)];
    const SECOND: Duration = Duration::from_secs(1);

    fn player(seat: usize) -> Membership {
        Membership::new(&SEATS, SEATS[seat], Phase::Playing)
    }

    fn halt_without(machine: &mut Membership, seat: usize) -> (Peer, Halt) {
        machine.amend(|roster| roster.remove(SEATS[seat]));
        (machine.me, machine.halt(machine.round + 1, None).0)
    }

    #[test]
    fn two_who_each_miss_another_player_agree_to_go_on_without_both() {
        let mut machines = [player(0), player(1)];
        let mut in_flight =
            vec![halt_without(&mut machines[0], 2), halt_without(&mut machines[1], 3)];
        assert!(machines.iter().all(|machine| machine.answers().is_none()));
        while let Some((from, halt)) = in_flight.pop() {
            let machine = machines.iter_mut().find(|machine| machine.me != from).unwrap();
            machine.hear_halt(from, halt);
            machine.merge_halts();
            if let Some(round) = machine.round_to_answer() {
                in_flight.insert(0, (machine.me, machine.halt(round, None).0));
            }
        }
        for machine in machines {
            assert_eq!((machine.round, machine.roster.members()), (2, [SEATS[0], SEATS[1]].into()));
            assert!(machine.answers().is_some());
        }
    }

    #[test]
    fn a_halt_from_someone_with_no_seat_changes_nothing() {
        let (mut machine, (_, halt)) = (player(0), halt_without(&mut player(1), 2));
        machine.hear_halt(Peer(1), halt.clone());
        assert_eq!((machine.merge_halts(), machine.round_to_answer()), (vec![], None));
        machine.hear_halt(SEATS[1], halt);
        assert_eq!(machine.merge_halts(), [Change::Left(Seat::ALL[2], SEATS[2])]);
        assert_eq!(machine.round_to_answer(), Some(1));
    }

    #[test]
    fn one_who_is_dismissed_is_told_of_one_more_halt() {
        let mut machine = player(0);
        machine.amend(|roster| roster.remove(SEATS[1]));
        assert_eq!(
            [1, 2].map(|round| machine.halt(round, None).1.contains(&SEATS[1])),
            [true, false]
        );
    }

    #[test]
    fn a_player_is_missed_after_eight_seconds_without_a_packet() {
        let mut machine = player(0);
        assert_eq!(machine.wait(8 * SECOND), [].into());
        [1, 3].into_iter().for_each(|seat| machine.note_packet(SEATS[seat]));
        assert_eq!(machine.wait(SECOND), [SEATS[2]].into());
    }

    #[test]
    fn a_standstill_gets_two_fresh_starts_and_a_final_frame_earns_them_back() {
        let mut machine = player(0);
        let stand_still = |machine: &mut Membership, seconds| {
            machine.wait(seconds * SECOND);
            let verdict = machine.needs_fresh_start();
            machine.halt(1, None);
            verdict
        };
        assert_eq!(
            [12, 13, 13].map(|seconds| stand_still(&mut machine, seconds)),
            [Ok(false), Ok(true), Ok(true)]
        );
        machine.note_final_frame();
        let verdicts = [13; 3].map(|seconds| stand_still(&mut machine, seconds));
        assert_eq!(verdicts, [Ok(true), Ok(true), Err(MatchError::Stuck)]);
    }
}
