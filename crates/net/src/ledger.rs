//! The evening's memory: who has won what, and whom the host has benched or removed.
//!
//! Invariant: only the host writes it. Everyone keeps a copy of the host's, so it outlives any one
//! machine.

use coyote_core::{MAX_FIGHTERS, Team};
use coyote_gauntlet::Stage;
use coyote_rollback::PeerId;
use coyote_session::MatchId;
use coyote_socket::PublicKey;
use serde::{Deserialize, Serialize};

use crate::clean_name;
use crate::peers::Attendee;

/// Of each list, only this many of the latest entries are kept.
const MOST_ENTRIES: usize = 48;
const MOST_COUNTED: usize = 8;

/// What a room remembers of its evening.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// How often it has been written.
    pub(crate) revision: u32,
    pub(crate) removed: Vec<PublicKey>,
    pub(crate) benched: Vec<Benched>,
    records: Vec<Record>,
    /// The match that is on, or whose result has not come.
    pub(crate) pending: Option<MatchId>,
    /// The latest matches that are in the tally.
    pub(crate) counted: Vec<MatchId>,
    matches: u16,
    bots_wins: u16,
    last_winners: Vec<Option<String>>,
}

/// Why a member has no seat, though they want one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bench {
    /// They kept the others waiting. It ends as soon as they do anything.
    Idle,
    /// The host has benched them, and only the host can end it.
    ByHost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Benched {
    /// It holds for as long as the peer's activity count does.
    Idle {
        peer: PeerId,
        activity_count: u32,
    },
    Key(PublicKey),
    /// One tab, of a player who has several.
    Peer(PeerId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Record {
    key: PublicKey,
    wins: u16,
    /// How many of the latest matches they have played in a row.
    streak: u16,
}

/// How a match ended, as someone who saw it tells the host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MatchResult {
    pub id: MatchId,
    pub stage: Option<Stage>,
    pub winner: Option<Team>,
    pub seats: Vec<SeatResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeatResult {
    /// A bot has none.
    pub person: Option<(PublicKey, String)>,
    /// Whether the seat was a bot's at first. Dropping in does not use up a turn.
    pub was_open: bool,
    pub has_won: bool,
}

impl Benched {
    pub fn holds_for(self, Attendee { peer, key, status, .. }: &Attendee) -> bool {
        match self {
            Self::Idle { peer: idler, activity_count } => {
                idler == *peer && activity_count == status.activity_count && !status.profile.ready
            }
            Self::Key(benched) => benched == *key,
            Self::Peer(benched) => benched == *peer,
        }
    }
}

impl Ledger {
    /// How many matches have been played to their end.
    pub fn matches(&self) -> u16 {
        self.matches
    }

    /// How many of them were won by bots alone.
    pub fn bots_wins(&self) -> u16 {
        self.bots_wins
    }

    /// The names of those who won the last of them, with none for a bot. A draw has no winners.
    pub fn last_winners(&self) -> impl Iterator<Item = Option<String>> {
        self.last_winners.iter().map(|name| name.as_deref().map(clean_name))
    }

    /// Whether the host has removed the player with `key`.
    pub fn has_removed(&self, key: PublicKey) -> bool {
        self.removed.contains(&key)
    }

    pub(crate) fn wins(&self, key: PublicKey) -> u16 {
        self.record(key).map_or(0, |record| record.wins)
    }

    pub(crate) fn streak(&self, key: PublicKey) -> u16 {
        self.record(key).map_or(0, |record| record.streak)
    }

    pub(crate) fn bench_of(&self, attendee: &Attendee) -> Option<Bench> {
        let entry = self.benched.iter().find(|entry| entry.holds_for(attendee))?;
        Some(if let Benched::Idle { .. } = entry { Bench::Idle } else { Bench::ByHost })
    }

    /// Changes it, as the host.
    pub(crate) fn write(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.revision = self.revision.saturating_add(1);
        self.trim();
    }

    pub(crate) fn add_result(&mut self, result: &MatchResult) {
        let seats = || result.seats.iter().take(MAX_FIGHTERS);
        let winners = || seats().filter(|seat| seat.has_won).map(|seat| seat.person.as_ref());
        let key_of = |seat: &SeatResult| Some(seat.person.as_ref()?.0);
        let played = Vec::from_iter(seats().filter(|seat| !seat.was_open).filter_map(key_of));
        for key in seats().filter_map(key_of) {
            if self.record(key).is_none() {
                self.records.insert(0, Record { key, wins: 0, streak: 0 });
            }
        }
        for Record { key, wins, streak } in &mut self.records {
            *streak = if played.contains(key) { streak.saturating_add(1) } else { 0 };
            *wins = wins.saturating_add(winners().flatten().any(|(it, _)| it == key).into());
        }
        let have_bots_won = winners().count() > 0 && winners().all(|person| person.is_none());
        self.bots_wins = self.bots_wins.saturating_add(have_bots_won.into());
        self.last_winners = winners().map(|person| person.map(|(_, it)| clean_name(it))).collect();
        self.matches = self.matches.saturating_add(1);
        self.counted.splice(..0, self.pending.take());
    }

    pub(crate) fn knows(&self, key: PublicKey) -> bool {
        self.record(key).is_some() || self.benched.contains(&Benched::Key(key))
    }

    /// Gives what is known of a player to the key that they have in a new room.
    pub(crate) fn rekey(&mut self, old: PublicKey, new: PublicKey) {
        for record in self.records.iter_mut().filter(|record| record.key == old) {
            record.key = new;
        }
        for entry in self.benched.iter_mut().filter(|entry| **entry == Benched::Key(old)) {
            *entry = Benched::Key(new);
        }
    }

    /// Keeps it small enough to be sent, whoever wrote it.
    pub(crate) fn trim(&mut self) {
        self.removed.truncate(MOST_ENTRIES);
        self.benched.truncate(MOST_ENTRIES);
        self.records.truncate(MOST_ENTRIES);
        self.counted.truncate(MOST_COUNTED);
        self.last_winners = self.last_winners().take(MAX_FIGHTERS).collect();
    }

    fn record(&self, key: PublicKey) -> Option<&Record> {
        self.records.iter().find(|record| record.key == key)
    }
}
