//! Who is in the room and what they want, and the one [`MatchSetup`] that follows from it.
//!
//! Invariant: only the host's terms count. It starts a match only when everyone with a seat is ready
//! and has a route to all the others.

use coyote_content::{Content, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{MAX_FIGHTERS, MatchSetup, Team};
use coyote_rollback::{MatchError, PeerId};
use coyote_session::Player;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::messages::{Activity, Status};
use crate::peers::Attendee;
use crate::setup::OnlineSetup;

/// The most characters in a player's name, as a reader counts them: by grapheme.
pub const MAX_NAME_LENGTH: usize = 16;
/// The longest emoji have ten code points. More are marks, piled up to cover the screen.
const LONGEST_GRAPHEME: usize = 10;
const NAMELESS: &str = "Player ";

/// What a player chooses for themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// What others see them as. It may be empty.
    pub name: String,
    /// The fighter's name. If the host has no such fighter, they get its first.
    pub fighter: String,
    /// Their team, or none to fight alone.
    pub team: Option<u8>,
    /// Whether they want to start. It is cleared when a match does, and when they take a seat
    /// back.
    pub ready: bool,
    /// More players on the same machine.
    pub guests: Vec<Guest>,
    /// Whether they take no seat, and watch every match instead.
    pub spectates: bool,
}

/// One more player on a machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guest {
    /// Their fighter's name.
    pub fighter: String,
    /// Their team, or none to fight alone.
    pub team: Option<u8>,
}

/// What a player wants of the match. Only the host's count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// This player is not ready until there are this many. That holds for a guest too.
    pub players: u8,
    /// The arena's name.
    pub arena: Option<String>,
    /// Play exactly this many frames, with rounds going on until then.
    pub frames: Option<u32>,
    /// The frames until a round times out.
    pub round_frames: Option<u16>,
    /// The mode, its length, items, friendly fire and handicaps.
    pub ruleset: Option<Ruleset>,
}

/// The arena and the rules of the next match, as they follow from the host's [`Terms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResolvedTerms<'a> {
    /// The arena that the host asked for, or else its first.
    pub arena: &'a str,
    /// The ruleset that the host asked for, or else the default.
    pub ruleset: Ruleset,
}

impl<'a> ResolvedTerms<'a> {
    /// Resolves the host's `terms` against its `content`.
    pub fn new(terms: &'a Terms, content: &'a Content) -> Self {
        let arenas = content.arena_names();
        let asked = terms.arena.as_deref().filter(|arena| arenas.contains(arena));
        Self { arena: asked.unwrap_or(arenas[0]), ruleset: terms.ruleset.unwrap_or_default() }
    }
}

/// Someone in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Their machine's id, for this stay of theirs.
    pub peer: PeerId,
    /// Their choices. The name is clean and never empty.
    pub profile: Profile,
    /// Their wishes.
    pub terms: Terms,
    /// Whether they are the host.
    pub is_host: bool,
    /// Whether this is the local player.
    pub is_me: bool,
    /// Whether they have a seat in a match that is on now.
    pub playing: bool,
    /// Whether they and their guests have seats in the next match.
    pub has_seat: bool,
}

/// `name` without control characters, direction marks or outer spaces, and at most
/// [`MAX_NAME_LENGTH`] long.
pub fn clean_name(name: &str) -> String {
    let steers = |letter| matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let printable: String =
        name.chars().filter(|letter| !letter.is_control() && !steers(*letter)).collect();
    start_of(printable.trim_start(), MAX_NAME_LENGTH).trim().to_owned()
}

fn start_of(text: &str, graphemes: usize) -> String {
    text.graphemes(true)
        .take(graphemes)
        .flat_map(|grapheme| grapheme.chars().take(LONGEST_GRAPHEME))
        .collect()
}

/// The number in a name that was given for want of one.
pub(crate) fn number_in(name: &str) -> Option<u8> {
    name.strip_prefix(NAMELESS)?.parse().ok()
}

/// Everyone, ourselves included, in order of joining.
pub(crate) struct Lobby<'a> {
    pub me: PeerId,
    pub attendees: Vec<Attendee<'a>>,
    /// Nobody is host meanwhile.
    pub is_host_away: bool,
}

/// One seat of the next match.
struct Entry<'a> {
    name: String,
    fighter: &'a str,
    team: Team,
}

impl Lobby<'_> {
    pub fn host(&self) -> Option<PeerId> {
        self.host_and_handovers().map(|(host, _)| host)
    }

    /// The room's maker, or with none here the earliest who plays, or whoever the role has been
    /// handed over to from there. Also the number of the last handover.
    pub fn host_and_handovers(&self) -> Option<(PeerId, u32)> {
        let first = self.attendees.iter().find(|it| it.is_maker || !it.status.profile.spectates);
        let mut host = first.filter(|first| first.is_maker || !self.is_host_away)?;
        let mut number = 0;
        while let Some(handover) = host.status.handover.filter(|handover| handover.number > number)
            && let Some(next) = self.attendees.iter().find(|it| it.peer == handover.to)
        {
            host = next;
            number = handover.number;
        }
        Some((host.peer, number))
    }

    pub fn members(&self) -> impl Iterator<Item = Member> {
        let host = self.host();
        self.attendees.iter().zip(self.numbers()).map(
            move |(&Attendee { peer, status, .. }, number)| {
                let name = Some(clean_name(&status.profile.name)).filter(|name| !name.is_empty());
                let mut profile = Profile {
                    name: name.unwrap_or_else(|| format!("{NAMELESS}{number}")),
                    ..status.profile.clone()
                };
                profile.guests.truncate(MAX_FIGHTERS - 1);
                let playing = status.activity == Activity::Playing;
                let has_seat = self.seated().any(|(seated, _)| seated == peer);
                Member {
                    peer,
                    profile,
                    terms: status.terms.clone(),
                    is_host: Some(peer) == host,
                    is_me: peer == self.me,
                    playing,
                    has_seat,
                }
            },
        )
    }

    /// Whoever has had a number in a match keeps it, and the rest get the lowest that are free.
    fn numbers(&self) -> Vec<u8> {
        let kept: Vec<_> = self.attendees.iter().map(|attendee| attendee.status.number).collect();
        let mut free = (1..=u8::MAX).filter(|number| !kept.contains(&Some(*number)));
        let own =
            |place: usize| kept[place].filter(|number| !kept[..place].contains(&Some(*number)));
        (0..kept.len())
            .map(|place| own(place).or_else(|| free.next()).unwrap_or_default())
            .collect()
    }

    /// Whether it is for us to start a match now.
    pub fn is_ready(&self) -> bool {
        let entries = self.entries();
        let is_set = |(peer, status): (PeerId, &Status)| {
            let connected =
                self.seated().all(|(other, _)| other == peer || status.sees.contains(&other));
            let is_enough = usize::from(status.terms.players) <= entries.len();
            status.profile.ready && status.activity == Activity::Idle && connected && is_enough
        };
        let has_two_sides = entries.iter().any(|entry| entry.team != entries[0].team);
        self.host() == Some(self.me)
            && self.seated().count() > 1
            && has_two_sides
            && self.seated().all(is_set)
    }

    /// The next match, by our own terms.
    pub fn start(
        &self,
        content: &Content,
        seed: u64,
    ) -> Result<(OnlineSetup, Vec<Player>), MatchError> {
        let kinds = content.fighter_names();
        let entries = self.entries();
        let own = self.attendees.iter().find(|attendee| attendee.peer == self.me);
        let terms = &own.expect("we are among the attendees").status.terms;
        let ResolvedTerms { arena, ruleset } = ResolvedTerms::new(terms, content);
        let fighters = entries
            .iter()
            .map(|entry| kinds.iter().find(|kind| **kind == entry.fighter).unwrap_or(&kinds[0]));
        let mut rules = content.rules(arena, fighters).map_err(bad_setup)?;
        for (entrant, entry) in rules.roster.iter_mut().zip(&entries) {
            entrant.team = entry.team;
        }
        rules.seed = seed;
        content.apply_ruleset(&mut rules, &ruleset);
        rules.options.kind =
            if terms.frames.is_some() { MatchKind::Endless } else { MatchKind::Match };
        rules.options.round_frames = terms.round_frames.unwrap_or(rules.options.round_frames);
        let setup = MatchSetup::new(rules).map_err(bad_setup)?;
        let names = entries.into_iter().map(|entry| entry.name).collect();
        let seated =
            self.attendees.iter().filter(|it| self.seated().any(|(peer, _)| peer == it.peer));
        let players = seated.map(|&Attendee { peer, key, status, .. }| Player {
            peer,
            key,
            seats: 1 + status.profile.guests.len() as u8,
        });
        Ok((OnlineSetup::new(names, terms.frames, &setup), players.collect()))
    }

    /// The machines that play next: each in turn, if it and all its guests still fit.
    fn seated(&self) -> impl Iterator<Item = (PeerId, &Status)> {
        let mut free = MAX_FIGHTERS;
        let players = self.attendees.iter().map(|attendee| (attendee.peer, attendee.status));
        players.filter(move |(_, status)| {
            let left = free
                .checked_sub(1 + status.profile.guests.len())
                .filter(|_| !status.profile.spectates);
            left.map(|left| free = left).is_some()
        })
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        let seated =
            self.attendees.iter().zip(self.members()).filter(|(_, member)| member.has_seat);
        for (&Attendee { status, .. }, member) in seated {
            let name = member.profile.name;
            let guests = status.profile.guests.iter().map(|guest| (&guest.fighter, guest.team));
            for (number, (fighter, team)) in (1..)
                .zip([(&status.profile.fighter, status.profile.team)].into_iter().chain(guests))
            {
                let short = start_of(&name, MAX_NAME_LENGTH - 3);
                let name =
                    if number == 1 { name.clone() } else { format!("{short} +{}", number - 1) };
                let team = team.map_or(Team(entries.len() as u8), Team::chosen);
                entries.push(Entry { name, fighter, team });
            }
        }
        entries
    }
}

fn bad_setup(error: impl ToString) -> MatchError {
    MatchError::BadSetup(error.to_string())
}
