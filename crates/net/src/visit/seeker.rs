//! Finds the match that is on, notices when it has gone on without us, and asks for our seat back.

use std::collections::VecDeque;
use std::time::Duration;

use coyote_protocol::MAX_PEERS;
use coyote_rollback::{MatchId, Peer};

use crate::Route;
use crate::company::{Attendee, Company};
use crate::lines::{LONGEST_SILENCE, Lines};
use crate::messages::{Engagement, Message, Vacancy};
use crate::playing::Playing;

/// A request for the match may take as long as its setup does to send. One for a seat is repeated
/// sooner, since it is refused while the players are regrouping.
const WATCH_PATIENCE: Duration = Duration::from_secs(20);
const CLAIM_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Seeker {
    pub wants_to_watch: bool,
    /// A match that we are done with, though others may not be.
    pub left_behind: Option<MatchId>,
    /// Whom we have asked for the match or for our seat, and how long ago.
    pub asked: Option<(Peer, Duration)>,
    /// Other visits with our badge, such as a second tab, that have been here beside us.
    twins: VecDeque<Peer>,
    /// For how much longer the loss of the other players would be put down to our own sleep.
    drowsiness: Duration,
}

impl Seeker {
    pub fn wait(&mut self, elapsed: Duration) {
        let has_slept = elapsed > LONGEST_SILENCE / 2;
        self.drowsiness =
            if has_slept { 2 * LONGEST_SILENCE } else { self.drowsiness.saturating_sub(elapsed) };
        self.asked.iter_mut().for_each(|(_, waited)| *waited += elapsed);
    }

    pub fn note_twin(&mut self, peer: Peer) {
        if !self.twins.contains(&peer) {
            self.twins.push_front(peer);
            self.twins.truncate(MAX_PEERS);
        }
    }

    /// When a connection breaks, each side sees the other leave, and only one of them is to play
    /// on. `had_company` is whether there were other players before this update.
    pub fn is_left_out(
        &self,
        ours: &Engagement,
        had_company: bool,
        company: &Company,
        lines: &Lines,
    ) -> bool {
        let is_our_fault = lines.meeting_loss().is_some() || !self.drowsiness.is_zero();
        let is_cut_off = had_company && ours.players.len() == 1 && is_our_fault;
        ours.is_seated && (is_cut_off || company.attendees().any(|other| outranks(other, ours)))
    }

    /// A request for the match that is on, if we want to watch it or have a seat in it, and then
    /// for that seat.
    pub fn request(
        &mut self,
        me: Attendee,
        playing: Option<&Playing>,
        company: &Company,
        lines: &Lines,
    ) -> Option<(Peer, Message)> {
        let patience = if playing.is_some() { CLAIM_PATIENCE } else { WATCH_PATIENCE };
        if self.asked.is_some_and(|(peer, waited)| waited < patience && company.has(peer)) {
            return None;
        }
        let request = match playing {
            Some(playing) => self.claimable(me, playing).map(|peer| (peer, Message::Claim)),
            None => self.best_source(me, company, lines).map(|peer| (peer, Message::AskToWatch)),
        };
        self.asked = request.as_ref().map(|(peer, _)| (*peer, Duration::ZERO));
        request
    }

    /// A seat that another tab of ours has left is kept for that tab's next visit.
    fn is_ours(&self, me: Attendee, vacancy: &Vacancy) -> bool {
        vacancy.badge == me.badge && !self.twins.contains(&vacancy.leaver)
    }

    fn best_source(&self, me: Attendee, company: &Company, lines: &Lines) -> Option<Peer> {
        let is_wanted = |engagement: &Engagement| {
            let has_our_seat = engagement.vacancies.iter().any(|vacancy| self.is_ours(me, vacancy));
            let is_of_interest = self.wants_to_watch || me.status.profile.spectates || has_our_seat;
            is_of_interest && engagement.is_seated && Some(engagement.id) != self.left_behind
        };
        let sources = company
            .attendees()
            .filter(|other| other.status.engagement.as_ref().is_some_and(is_wanted));
        sources.map(|other| other.peer).min_by_key(|peer| lines.route(*peer) != Some(Route::Direct))
    }

    /// Whom to ask for our seat, once asking will not keep the players waiting.
    fn claimable(&self, me: Attendee, playing: &Playing) -> Option<Peer> {
        let mesh = &playing.mesh;
        let has_right = !me.status.profile.spectates
            && playing.vacancies().any(|(_, vacancy)| self.is_ours(me, &vacancy));
        let is_connected = || mesh.others().iter().all(|peer| me.status.sees.contains(peer));
        mesh.source()
            .filter(|_| has_right && !mesh.is_seated() && mesh.has_caught_up() && is_connected())
    }
}

/// Whether `other` is a player that we gave up on, who has kept the match going too, and with more
/// players than we have. Between equals, the numbers decide.
fn outranks(other: Attendee, ours: &Engagement) -> bool {
    let rank = |engagement: &Engagement| {
        (engagement.players.len(), engagement.players.iter().min().copied())
    };
    let is_fork = |theirs: &&Engagement| {
        theirs.id == ours.id
            && theirs.is_seated
            && theirs.players.iter().all(|peer| !ours.players.contains(peer))
    };
    let has_seat = ours.vacancies.iter().any(|vacancy| vacancy.badge == other.badge);
    has_seat
        && other
            .status
            .engagement
            .as_ref()
            .filter(is_fork)
            .is_some_and(|theirs| rank(theirs) > rank(ours))
}
