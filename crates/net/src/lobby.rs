//! Who is in the room and what they want, and the one [`MatchSetup`] that follows from it.
//!
//! Invariant: the peer that arrived first is the host. Only it starts a match, and only when
//! everyone with a seat is ready and connected to all the others.

use std::collections::BTreeMap;

use coyote_content::Content;
use coyote_core::data::Mode;
use coyote_core::{MAX_FIGHTERS, MatchSetup, Team};
use matchbox_socket::PeerId;
use serde::{Deserialize, Serialize};

use crate::NetError;
use crate::messages::Status;

/// The most characters in a player's name.
pub const MAX_NAME_LENGTH: usize = 16;

/// What a player chooses for themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Profile {
    /// What others see them as. It may be empty.
    pub name: String,
    /// The fighter's name. If the host has no such fighter, they get its first.
    pub fighter: String,
    /// Their team, or none to fight alone.
    pub team: Option<u8>,
    /// Whether they want to start. It is cleared when a match does.
    pub ready: bool,
}

/// What a player wants of the match. Where wishes differ, the earliest arrival's counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Terms {
    /// Wait for this many players. Here the highest wish counts, and it is never under two.
    pub players: u8,
    /// The arena's name.
    pub arena: Option<String>,
    /// Play exactly this many frames, with rounds going on until then.
    pub frames: Option<u32>,
    /// The frames until a round times out.
    pub round_frames: Option<u16>,
}

/// Someone in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Their choices. The name is clean and never empty.
    pub profile: Profile,
    /// Their wishes.
    pub terms: Terms,
    /// Whether this is the local player.
    pub is_me: bool,
    /// Whether they are in a match now.
    pub playing: bool,
}

/// `name` without control characters or outer spaces, and at most [`MAX_NAME_LENGTH`] long.
pub fn clean_name(name: &str) -> String {
    let printable = name.trim_start().chars().filter(|letter| !letter.is_control());
    printable.take(MAX_NAME_LENGTH).collect::<String>().trim().to_owned()
}

/// Everyone's status, our own included, in order of arrival.
pub(crate) struct Lobby<'a> {
    pub me: PeerId,
    pub statuses: BTreeMap<PeerId, &'a Status>,
}

impl Lobby<'_> {
    pub fn host(&self) -> PeerId {
        self.statuses.keys().next().copied().unwrap_or(self.me)
    }

    pub fn members(&self) -> impl Iterator<Item = (PeerId, Member)> {
        self.statuses.iter().enumerate().map(|(index, (peer, status))| {
            let name = Some(clean_name(&status.profile.name)).filter(|name| !name.is_empty());
            let profile =
                Profile { name: name.unwrap_or_else(|| format!("Player {}", index + 1)), ..status.profile.clone() };
            (*peer, Member { profile, terms: status.terms.clone(), is_me: *peer == self.me, playing: status.playing })
        })
    }

    /// The peers for each seat, if it is for us to start a match now.
    pub fn seats_if_ready(&self) -> Option<Vec<PeerId>> {
        let seats: Vec<_> = self.statuses.keys().copied().take(MAX_FIGHTERS).collect();
        let is_set = |(peer, status): (&PeerId, &Status)| {
            let connected = seats.iter().all(|other| other == peer || status.sees.contains(other));
            status.profile.ready && !status.playing && connected && usize::from(status.terms.players) <= seats.len()
        };
        let teams: Vec<_> = self.teams().collect();
        let has_two_sides = teams.iter().any(|team| *team != teams[0]);
        (self.host() == self.me && has_two_sides && seats.iter().zip(self.seated()).all(is_set)).then_some(seats)
    }

    /// The frames that the match is to last, if anyone has said.
    pub fn frames(&self) -> Option<u32> {
        self.seated().find_map(|status| status.terms.frames)
    }

    pub fn setup(&self, content: &Content, seed: u64) -> Result<MatchSetup, NetError> {
        let (arenas, kinds) = (content.arena_names(), content.fighter_names());
        let arena = self.seated().filter_map(|status| status.terms.arena.as_deref()).find(|name| arenas.contains(name));
        let fighters =
            self.seated().map(|status| kinds.iter().find(|kind| **kind == status.profile.fighter).unwrap_or(&kinds[0]));
        let mut rules = content.rules(arena.unwrap_or(arenas[0]), fighters).map_err(bad_setup)?;
        rules.roster.iter_mut().zip(self.teams()).for_each(|(entrant, team)| entrant.team = team);
        rules.seed = seed;
        rules.options.mode = if self.frames().is_some() { Mode::Endless } else { Mode::Match };
        if let Some(frames) = self.seated().find_map(|status| status.terms.round_frames) {
            rules.options.round_frames = frames;
        }
        MatchSetup::new(rules).map_err(bad_setup)
    }

    fn seated(&self) -> impl Iterator<Item = &Status> {
        self.statuses.values().copied().take(MAX_FIGHTERS)
    }

    fn teams(&self) -> impl Iterator<Item = Team> {
        (0..).zip(self.seated()).map(|(seat, status)| status.profile.team.map_or(Team(seat), Team::chosen))
    }
}

pub(crate) fn bad_setup(error: impl ToString) -> NetError {
    NetError::BadSetup(error.to_string())
}
