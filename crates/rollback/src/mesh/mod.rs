//! A match between machines that may leave, return or disagree.
//!
//! Invariant: a frame is final only once every player has reported the same checksum for it. So
//! nothing that is final is ever taken back, and replays and spectators only ever get more.

mod checks;
mod note;
mod regroup;
mod roster;
mod stream;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use coyote_core::{Input, Inputs, Seat, State};

pub use checks::DesyncReport;
use checks::{Ledger, MOST_HELD};
use note::{Halt, LARGEST_NOTE, Note};
use roster::Roster;
use stream::Backlog;

use crate::{INPUT_DELAY, MAX_INPUT_DELAY, Match, MatchError, MatchId, Peer, Tick, Venue};

/// A player who sends nothing for this long, or does not answer a halt, has left.
const LONGEST_SILENCE: Duration = Duration::from_secs(8);
/// After this long with no new final frame, GGRS is started afresh.
const LONGEST_STANDSTILL: Duration = Duration::from_secs(12);
/// Peers start GGRS at slightly different moments, so its first frames always wait.
const WARM_UP_FRAMES: u32 = 30;
const MOST_FRESH_STARTS: u8 = 2;
const MOST_EARLY_PACKETS: usize = 64;

/// Something that the players should be told.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum News {
    /// This seat's player has gone, and the seat is played by a stand-in.
    Left(Seat),
    /// This seat has its player again.
    Returned(Seat),
    /// The machines disagreed, and have gone back to the last frame on which they did not.
    Desync(Box<DesyncReport>),
}

enum Phase {
    Watching,
    Playing,
    /// Waiting for every member's halt.
    Halted,
    /// Play goes on once this many frames are final here.
    Joining(u32),
}

/// One machine's part in an online match, as a player or a spectator.
///
/// It does no I/O. Besides the match's packets, which may be lost, it needs its *notes* carried
/// whole and in order, and word of any peer that is known to be gone.
pub struct Mesh {
    game: Match,
    id: MatchId,
    me: Peer,
    delay: u8,
    roster: Roster,
    round: u32,
    phase: Phase,
    /// Whether this machine has run GGRS in this match, rather than only followed a stream.
    has_played: bool,
    /// The inputs of every final frame.
    history: Vec<Inputs>,
    /// Each peer's latest.
    halts: BTreeMap<Peer, Halt>,
    /// Those who have lost their seats since the last halt.
    dismissed: BTreeSet<Peer>,
    ledgers: BTreeMap<Peer, Ledger>,
    checks_sent: u32,
    /// A desync whose field is not known yet.
    inquiry: Option<DesyncReport>,
    /// The next frame that each watcher needs.
    watchers: BTreeMap<Peer, u32>,
    backlog: Backlog,
    ticks: u32,
    /// How many ticks of play advanced, and how many stalled.
    pacing: [u32; 2],
    /// From peers that have started afresh a moment before this one.
    early_packets: Vec<(Peer, Vec<u8>)>,
    silences: BTreeMap<Peer, Duration>,
    standstill: Duration,
    fresh_starts: u8,
    notes: Vec<(Peer, Vec<u8>)>,
    news: Vec<News>,
}

impl Mesh {
    /// Plays a match from its first frame. `seats` has the machine of each seat, `me` among them.
    pub fn play(venue: Venue, id: MatchId, seats: &[Peer], me: Peer) -> Self {
        Self { phase: Phase::Joining(0), has_played: true, ..Self::new(venue, id, Roster::new(seats), me) }
    }

    /// Follows a match that began with `seats`, and gets it from `source`, who plays in it now.
    /// A player that [`admit`](Self::admit)s this machine gives it a seat.
    pub fn watch(venue: Venue, id: MatchId, seats: &[Peer], me: Peer, source: Peer) -> Self {
        let mut mesh = Self::new(venue, id, Roster::new(seats), me);
        mesh.roster.remove(me);
        mesh.follow(source);
        mesh
    }

    fn new(venue: Venue, id: MatchId, roster: Roster, me: Peer) -> Self {
        Self {
            game: Match::idle(venue, true),
            id,
            me,
            delay: INPUT_DELAY,
            roster,
            round: 0,
            phase: Phase::Watching,
            has_played: false,
            history: Vec::new(),
            halts: BTreeMap::new(),
            dismissed: BTreeSet::new(),
            ledgers: BTreeMap::new(),
            checks_sent: 0,
            inquiry: None,
            watchers: BTreeMap::new(),
            backlog: Backlog::default(),
            ticks: 0,
            pacing: [0; 2],
            early_packets: Vec::new(),
            silences: BTreeMap::new(),
            standstill: Duration::ZERO,
            fresh_starts: 0,
            notes: Vec::new(),
            news: Vec::new(),
        }
    }

    /// As [`Match::ending_at`].
    #[must_use]
    pub fn ending_at(self, frames: Option<u32>) -> Self {
        Self { game: self.game.ending_at(frames), ..self }
    }

    /// Sets this machine's input delay, up to [`MAX_INPUT_DELAY`], for whenever GGRS next starts.
    pub fn set_delay(&mut self, frames: u8) {
        self.delay = frames.min(MAX_INPUT_DELAY);
    }

    /// Runs as many ticks as `elapsed` pays for, and gives up on players who have fallen silent.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(Seat, &State) -> Input,
    ) -> Result<(), MatchError> {
        self.game.add_time(elapsed);
        while self.game.take_tick() {
            self.tick(&mut input)?;
        }
        // A long gap between calls is this machine's pause, not the others' silence.
        self.wait(elapsed.min(Duration::from_secs(1)))
    }

    /// Runs one tick. `input` is asked for each seat that is played here, which on one machine
    /// includes the seats that have no [`holder`](Self::holder).
    pub fn tick(&mut self, input: impl FnMut(Seat, &State) -> Input) -> Result<Tick, MatchError> {
        if self.game.is_over() {
            return Ok(Tick::Stalled);
        }
        self.regroup()?;
        self.resume()?;
        let tick = match self.phase {
            _ if !self.has_played => [Tick::Stalled, Tick::Advanced][usize::from(self.play_backlog()?)],
            Phase::Playing if self.game.held_frames().count() >= MOST_HELD => Tick::Stalled,
            _ => self.game.tick(input)?,
        };
        if self.is_warm() {
            self.pacing[usize::from(tick == Tick::Stalled)] += 1;
        }
        self.compare_checks();
        self.feed_watchers();
        Ok(tick)
    }

    /// Gives it a packet from `peer`, and says whether that was fit to be used.
    pub fn receive(&mut self, peer: Peer, packet: &[u8]) -> bool {
        let is_used = self.game.receive(peer, packet);
        if is_used {
            self.silences.remove(&peer);
        } else if matches!(self.phase, Phase::Halted | Phase::Joining(_)) && self.roster.turn_of(peer).is_some() {
            self.early_packets.push((peer, packet.to_vec()));
            self.early_packets.drain(..self.early_packets.len().saturating_sub(MOST_EARLY_PACKETS));
        }
        is_used
    }

    /// Gives it a note from `peer`. One that is damaged, or of another match, is dropped.
    pub fn hear(&mut self, peer: Peer, note: &[u8]) {
        let parsed = (note.len() <= LARGEST_NOTE).then(|| postcard::from_bytes::<(MatchId, Note)>(note).ok()).flatten();
        let Some((_, note)) = parsed.filter(|(id, _)| *id == self.id && peer != self.me) else { return };
        let is_member = self.roster.turn_of(peer).is_some();
        match note {
            Note::Checks(window) if is_member => self.hear_checks(peer, window),
            Note::Evidence { frame, state } if is_member => self.hear_evidence(peer, frame, &state),
            Note::Finished { frames } if is_member => self.release(frames),
            // A newcomer's halt can overtake the news that it is a member.
            Note::Halt(halt) if halt.roster.has_seats_of(&self.roster) => _ = self.halts.insert(peer, halt),
            Note::Watch { from } => _ = self.watchers.insert(peer, from),
            Note::Feed(feed) => self.hear_feed(peer, feed),
            _ => {}
        }
    }

    /// The packets to send. They may be lost, doubled or reordered on the way.
    pub fn take_packets(&mut self) -> Vec<(Peer, Vec<u8>)> {
        self.game.take_packets()
    }

    /// The notes to send. Those for one peer must arrive in order.
    pub fn take_notes(&mut self) -> Vec<(Peer, Vec<u8>)> {
        std::mem::take(&mut self.notes)
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Goes on without `peer`, who is known to be gone.
    pub fn lose(&mut self, peer: Peer) {
        self.watchers.remove(&peer);
        self.halts.remove(&peer);
        self.ledgers.remove(&peer);
        self.lose_source(peer);
        // A watcher is behind the players, who may have finished. Only its feed can say that one left early.
        if !self.game.is_over() && peer != self.me && !matches!(self.phase, Phase::Watching) {
            let mut roster = self.roster.clone();
            roster.remove(peer);
            self.propose(roster);
        }
    }

    /// Gives a vacant `seat` to the watcher `peer`, with any other seat that was played on the same
    /// machine. Whether that peer has a right to it is for the caller to know.
    pub fn admit(&mut self, peer: Peer, seat: Seat) {
        if matches!(self.phase, Phase::Playing) && !self.game.is_over() {
            let mut roster = self.roster.clone();
            roster.admit(peer, seat);
            self.propose(roster);
        }
    }

    /// The machine whose player has `seat`, unless they have left.
    pub fn holder(&self, seat: Seat) -> Option<Peer> {
        self.roster.holder(seat)
    }

    /// Whether this machine plays, and has done so for half a second since GGRS last started.
    pub fn is_warm(&self) -> bool {
        matches!(self.phase, Phase::Playing) && self.game.frames_in_session() >= WARM_UP_FRAMES && !self.game.is_over()
    }

    /// The share of this machine's ticks that waited for another player, from 0 to 100, while it
    /// [was warm](Self::is_warm).
    pub fn stalled_percent(&self) -> f64 {
        let [advanced, stalled] = self.pacing.map(f64::from);
        100.0 * stalled / (advanced + stalled).max(1.0)
    }

    /// Whether this machine has a seat.
    pub fn is_seated(&self) -> bool {
        self.roster.turn_of(self.me).is_some()
    }

    /// The other machines that have seats.
    pub fn others(&self) -> BTreeSet<Peer> {
        self.roster.members().into_iter().filter(|peer| *peer != self.me).collect()
    }

    /// The match. Once it [is over](Match::is_over), only the notes still have to be sent.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// The match, for taking its cues and frames. It must not be advanced through this.
    pub fn game_mut(&mut self) -> &mut Match {
        &mut self.game
    }

    fn final_frames(&self) -> u32 {
        self.history.len() as u32
    }

    /// Makes frames final until there are `frames` of them, or the match ends.
    fn release(&mut self, frames: u32) {
        while self.final_frames() < frames && !self.game.is_over() {
            let Some(inputs) = self.game.release_frame() else { return };
            self.history.push(inputs);
            (self.standstill, self.fresh_starts) = (Duration::ZERO, 0);
            if self.game.is_over() && self.has_played {
                self.tell_members(&Note::Finished { frames: self.final_frames() });
                self.finish_feeds();
            }
        }
    }

    fn wait(&mut self, time: Duration) -> Result<(), MatchError> {
        self.standstill += time;
        let mut missing = self.others();
        match self.phase {
            _ if self.game.is_over() => return Ok(()),
            Phase::Playing => missing.retain(|peer| {
                let silence = self.silences.entry(*peer).or_default();
                *silence += time;
                *silence > LONGEST_SILENCE
            }),
            Phase::Halted => missing.retain(|peer| self.standstill > LONGEST_SILENCE && !self.has_answered(*peer)),
            _ if self.standstill > 3 * LONGEST_STANDSTILL => return Err(MatchError::Stuck),
            _ => return Ok(()),
        }
        missing.into_iter().for_each(|peer| self.lose(peer));
        if self.standstill > LONGEST_STANDSTILL {
            self.fresh_starts += 1;
            self.halt(self.round.saturating_add(1));
        }
        if self.fresh_starts > MOST_FRESH_STARTS { Err(MatchError::Stuck) } else { Ok(()) }
    }

    fn tell(&mut self, peer: Peer, note: &Note) {
        if peer != self.me {
            self.notes.push((peer, postcard::to_stdvec(&(self.id, note)).expect("a note has no unsized parts")));
        }
    }

    fn tell_members(&mut self, note: &Note) {
        self.others().into_iter().for_each(|peer| self.tell(peer, note));
    }
}
