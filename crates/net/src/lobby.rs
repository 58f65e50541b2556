//! Who is in the room, who is its host, and who has a seat.
//!
//! Invariant: only the host's terms count. It starts a match only when everyone with a seat is ready
//! for those very terms, and has a route to all the others.

use coyote_core::MAX_FIGHTERS;
use coyote_gauntlet::MOST_FRIENDS;
use coyote_rollback::PeerId;
use coyote_session::Player;
use coyote_socket::PublicKey;

use crate::messages::Activity;
use crate::peers::Attendee;
use crate::profile::NAMELESS;
use crate::{Bench, Ledger, Plan, Profile, Terms, clean_name};

/// Someone in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Their machine's id, for this stay of theirs.
    pub peer: PeerId,
    /// Their key, which is the same whenever they open this room's link.
    pub key: PublicKey,
    /// Their choices. The name is clean and never empty.
    pub profile: Profile,
    /// Their wishes.
    pub terms: Terms,
    /// Whether they are the host.
    pub is_host: bool,
    /// Whether the host can remove them. It cannot remove the room's maker, itself, anyone through
    /// whom the role has come to it, or another tab of any of those.
    pub is_removable: bool,
    /// Whether this is the local player.
    pub is_me: bool,
    /// Whether they have a seat in a match that is on now.
    pub playing: bool,
    /// Whether they and their guests have seats in the next match.
    pub has_seat: bool,
    /// Why they are on the bench, if they are.
    pub bench: Option<Bench>,
    /// The seconds until they are benched for being idle, once that is near.
    pub countdown: Option<u8>,
    /// How many of the evening's matches they have won.
    pub wins: u16,
}

/// Everyone who has not been removed, ourselves included, in order of joining.
pub(crate) struct Lobby<'a> {
    pub me: PeerId,
    pub attendees: Vec<Attendee<'a>>,
    /// Nobody is host meanwhile.
    pub is_host_away: bool,
    pub ledger: &'a Ledger,
}

impl<'a> Lobby<'a> {
    pub fn host(&self) -> Option<PeerId> {
        self.host_and_handovers().map(|(host, _)| host)
    }

    /// The room's maker, or with none here the earliest who plays, or whoever the role has been
    /// handed over to from there. Also the number of the last handover.
    pub fn host_and_handovers(&self) -> Option<(PeerId, u32)> {
        let line = self.line_of_hosts();
        let handover = line.iter().rev().nth(1).and_then(|last| last.status.handover);
        Some((line.last()?.peer, handover.map_or(0, |handover| handover.number)))
    }

    /// Everyone who has handed the role on in turn, and last the host.
    fn line_of_hosts(&self) -> Vec<Attendee<'a>> {
        let first = self.attendees.iter().find(|it| it.is_maker || it.status.may_host());
        let first = first.filter(|first| first.is_maker || !self.is_host_away);
        let line = std::iter::successors(first.map(|first| (*first, 0)), |(host, number)| {
            let handover = host.status.handover.filter(|handover| handover.number > *number)?;
            Some((self.attendee(handover.to)?, handover.number))
        });
        line.map(|(host, _)| host).collect()
    }

    pub fn attendee(&self, peer: PeerId) -> Option<Attendee<'a>> {
        self.attendees.iter().copied().find(|attendee| attendee.peer == peer)
    }

    /// The host's terms, or our own while there is no host.
    pub fn terms(&self) -> &'a Terms {
        let host = self.attendee(self.host().unwrap_or(self.me));
        &host.expect("the host and we are attendees").status.terms
    }

    pub fn members(&self) -> Vec<Member> {
        let (hosts, seated) = (self.line_of_hosts(), self.seated());
        let host = hosts.last();
        let member = |(attendee, number): (&Attendee, u8)| {
            let &Attendee { peer, key, is_maker, status } = attendee;
            let name = Some(clean_name(&status.profile.name)).filter(|name| !name.is_empty());
            let mut profile = Profile {
                name: name.unwrap_or_else(|| format!("{NAMELESS}{number}")),
                ..status.profile.clone()
            };
            profile.guests.truncate(MAX_FIGHTERS - 1);
            let mut countdowns = host.iter().flat_map(|host| &host.status.countdowns);
            Member {
                peer,
                key,
                profile,
                terms: status.terms.clone(),
                is_host: host.is_some_and(|host| host.peer == peer),
                is_removable: !is_maker && hosts.iter().all(|host| host.key != key),
                is_me: peer == self.me,
                playing: status.activity == Activity::Playing,
                has_seat: seated.iter().any(|it| it.peer == peer),
                bench: self.ledger.bench_of(attendee),
                countdown: countdowns.find(|(it, _)| *it == peer).map(|(_, seconds)| *seconds),
                wins: self.ledger.wins(key),
            }
        };
        self.attendees.iter().zip(self.numbers()).map(member).collect()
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

    /// Whether we are the host, no match is on, and everyone with a seat is ready.
    pub fn is_ready(&self) -> bool {
        let seated = self.seated();
        let is_set = |&Attendee { peer, status, .. }: &Attendee| {
            status.profile.ready
                && status.activity == Activity::Idle
                && status.agreed_to.is_none_or(|terms| terms == self.terms().digest())
                && seated.iter().all(|it| it.peer == peer || status.sees.contains(&it.peer))
        };
        self.host() == Some(self.me) && seated.iter().all(is_set) && !self.has_match()
    }

    /// Whether a match is on. The word of someone whom the host has benched does not count, since
    /// the host must be able to start one without them.
    pub fn has_match(&self) -> bool {
        let mut playing =
            self.attendees.iter().filter(|it| it.status.activity == Activity::Playing);
        playing.any(|it| self.ledger.bench_of(it) != Some(Bench::ByHost))
    }

    /// The machines and the open seats of `plan`, if it can be played: it needs two sides, as many
    /// seats as anyone is waiting for, and either two machines or a machine and a bot.
    pub fn players(&self, plan: &Plan) -> Option<Vec<Player>> {
        let seated = self.seated();
        let bots = plan.seats.iter().filter_map(|seat| seat.level).map(|_| Player::OPEN);
        let player = |&Attendee { peer, key, status, .. }: &Attendee| Player {
            peer,
            key,
            seats: status.seats() as u8,
        };
        let players = Vec::from_iter(seated.iter().map(player).chain(bots));
        let wanted = seated.iter().map(|it| usize::from(it.status.terms.players)).max()?;
        (players.len() > 1 && plan.has_two_sides() && wanted <= plan.seats.len()).then_some(players)
    }

    /// The machines that play next, in order of joining. Whoever has played the fewest matches in a
    /// row gets seats first, if they and all their guests still fit.
    /// A machine that would leave no seat for any other is passed over.
    pub fn seated(&self) -> Vec<Attendee<'a>> {
        let Terms { stage, bots, .. } = self.terms();
        let seats = if stage.is_some() { MOST_FRIENDS } else { MAX_FIGHTERS };
        let is_willing =
            |it: &Attendee| !it.status.profile.spectates && self.ledger.bench_of(it).is_none();
        let mut queue = Vec::from_iter(self.attendees.iter().copied().filter(is_willing));
        queue.sort_by_key(|attendee| self.ledger.streak(attendee.key));
        let seat_from = |first: usize| {
            let mut free = seats;
            let fits = |it: &&Attendee| {
                free.checked_sub(it.status.seats()).map(|left| free = left).is_some()
            };
            Vec::from_iter(queue[first..].iter().filter(fits).map(|attendee| attendee.peer))
        };
        let can_play = |seated: &Vec<_>| seated.len() > 1 || stage.is_some() || !bots.is_empty();
        let seated = (0..queue.len()).map(seat_from).find(can_play).unwrap_or_else(|| seat_from(0));
        self.attendees.iter().copied().filter(|attendee| seated.contains(&attendee.peer)).collect()
    }
}
