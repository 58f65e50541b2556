//! A match between machines that may leave, return or disagree.
//!
//! A mesh has three parts, none of which touches the match: `membership` knows who is playing,
//! `finality` which frames are final, and `feed` what spectators and returners have been sent.
//!
//! Invariant: a frame is final only once every player has reported the same checksum for it. So
//! nothing that is final is ever taken back, and replays and spectators only ever get more.

mod conduct;
mod feed;
mod finality;
mod membership;
mod note;
mod roster;

use std::collections::BTreeSet;
use std::time::Duration;

use coyote_core::{FRAMES_PER_SECOND, Input, Seat, State};

use feed::{Audience, Backlog};
pub use finality::DesyncReport;
use finality::{Finality, MOST_HELD};
use membership::{Membership, Phase};
use note::{Note, Post};

use crate::{INPUT_DELAY, MAX_INPUT_DELAY, Match, MatchError, MatchId, Peer, Simulation, Tick};

/// Peers start GGRS at slightly different moments, so its first frames always wait.
const WARM_UP_FRAMES: u32 = 30;
const MOST_EARLY_PACKETS: usize = 64;

/// Something that the players should be told.
#[derive(Clone, Debug)]
pub enum News {
    /// This seat's player has gone, and the seat is played by a stand-in.
    Left(Seat),
    /// This seat has its player again.
    Returned(Seat),
    /// The machines disagreed, and have gone back to the last frame on which they did not.
    Desync(Box<DesyncReport>),
}

/// One machine's part in an online match, as a player or a spectator.
///
/// It does no I/O. Besides the match's packets, which may be lost, it needs its *notes* carried
/// whole and in order, and word of any peer that is known to be gone.
pub struct Mesh {
    game: Match,
    members: Membership,
    finality: Finality,
    audience: Audience,
    /// Only until this machine runs GGRS itself.
    backlog: Option<Backlog>,
    delay: u8,
    pacing: Pacing,
    /// From peers that have started afresh a moment before this one.
    early_packets: Vec<(Peer, Vec<u8>)>,
    post: Post,
    news: Vec<News>,
}

/// Counts ticks of play.
#[derive(Default)]
struct Pacing {
    all: u32,
    stalled: u32,
    stalled_in_a_row: u32,
    longest_stall: u32,
}

impl Pacing {
    fn count(&mut self, is_stalled: bool) {
        (self.all, self.stalled) = (self.all + 1, self.stalled + u32::from(is_stalled));
        self.stalled_in_a_row = if is_stalled { self.stalled_in_a_row + 1 } else { 0 };
        self.longest_stall = self.longest_stall.max(self.stalled_in_a_row);
    }
}

impl Mesh {
    /// Plays a match from its first frame. `seats` has the machine of each seat, `me` among them.
    pub fn play(simulation: Simulation, id: MatchId, seats: &[Peer], me: Peer) -> Self {
        Self::new(simulation, id, Membership::new(seats, me, Phase::Joining(0)))
    }

    /// Follows a match that began with `seats`, and gets it from `source`, who plays in it now.
    /// A player that [`admit`](Self::admit)s this machine gives it a seat.
    pub fn watch(
        simulation: Simulation,
        id: MatchId,
        seats: &[Peer],
        me: Peer,
        source: Peer,
    ) -> Self {
        let mut mesh = Self::new(simulation, id, Membership::new(seats, me, Phase::Watching));
        let (source, note) = mesh.backlog.insert(Backlog::default()).follow(source);
        mesh.post.tell([source], &note);
        mesh
    }

    fn new(simulation: Simulation, id: MatchId, members: Membership) -> Self {
        let (game, post) = (Match::for_mesh(simulation), Post::new(id, members.me()));
        let (finality, audience, backlog, pacing, early_packets, news) = Default::default();
        Self {
            game,
            members,
            finality,
            audience,
            backlog,
            delay: INPUT_DELAY,
            pacing,
            early_packets,
            post,
            news,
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
        if !self.game.is_over() {
            // A long gap between calls is this machine's pause, not the others' silence.
            self.members
                .wait(elapsed.min(Duration::from_secs(1)))
                .into_iter()
                .for_each(|peer| self.lose(peer));
            if self.members.needs_fresh_start()? {
                self.halt_anew();
            }
        }
        Ok(())
    }

    /// Runs one tick. `input` is asked for each seat that is played here, which on one machine
    /// includes the seats that have no [`holder`](Self::holder).
    pub fn tick(&mut self, input: impl FnMut(Seat, &State) -> Input) -> Result<Tick, MatchError> {
        if self.game.is_over() {
            return Ok(Tick::Stalled);
        }
        self.regroup()?;
        self.resume()?;
        let tick = match self.play_backlog()? {
            Some(tick) => tick,
            None if self.members.phase() == Phase::Playing
                && self.game.settled_frames().count() >= MOST_HELD =>
            {
                Tick::Stalled
            }
            None => self.game.tick(input)?,
        };
        if self.is_warm() {
            self.pacing.count(tick == Tick::Stalled);
        }
        self.compare_checks();
        if self.audience.tick() {
            self.feed_watchers();
        }
        Ok(tick)
    }

    /// Gives it a packet from `peer`, and says whether that was fit to be used.
    pub fn receive(&mut self, peer: Peer, packet: &[u8]) -> bool {
        let is_used = self.game.receive(peer, packet);
        if is_used {
            self.members.note_packet(peer);
        } else if matches!(self.members.phase(), Phase::Halted | Phase::Joining(_))
            && self.members.has(peer)
        {
            self.early_packets.push((peer, packet.to_vec()));
            self.early_packets.drain(..self.early_packets.len().saturating_sub(MOST_EARLY_PACKETS));
        }
        is_used
    }

    /// Gives it a note from `peer`. One that is damaged, or of another match, is dropped.
    pub fn hear(&mut self, peer: Peer, note: &[u8]) {
        let Some(note) = self.post.open(peer, note) else { return };
        match note {
            Note::Checks(_) | Note::Evidence { .. } | Note::Finished { .. }
                if !self.members.has(peer) => {}
            Note::Checks(window) => self.finality.hear_checks(peer, window),
            Note::Evidence { frame, state } => {
                self.finality.hear_evidence(peer, frame, &state);
                self.report_desync();
            }
            Note::Finished { frames } => self.release(frames),
            Note::Halt(halt) => self.members.hear_halt(peer, halt),
            Note::Watch { from } => self.audience.add(peer, from),
            Note::Feed(feed) => self.hear_feed(peer, feed),
        }
    }

    /// The packets to send. They may be lost, doubled or reordered on the way.
    pub fn take_packets(&mut self) -> Vec<(Peer, Vec<u8>)> {
        self.game.take_packets()
    }

    /// The notes to send. Those for one peer must arrive in order.
    pub fn take_notes(&mut self) -> Vec<(Peer, Vec<u8>)> {
        self.post.take()
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Goes on without `peer`, who is known to be gone.
    pub fn lose(&mut self, peer: Peer) {
        self.audience.remove(peer);
        self.members.forget_halt(peer);
        self.finality.forget(peer);
        self.backlog.iter_mut().for_each(|backlog| backlog.lose(peer));
        // A watcher is behind the players, who may have finished. Only its feed can say that one
        // left early.
        if !self.game.is_over()
            && peer != self.members.me()
            && self.members.phase() != Phase::Watching
        {
            self.propose(|roster| roster.remove(peer));
        }
    }

    /// Gives a vacant `seat` to the watcher `peer`, with any other seat that was played on the same
    /// machine. Whether that peer has a right to it is for the caller to know.
    pub fn admit(&mut self, peer: Peer, seat: Seat) {
        if self.members.phase() == Phase::Playing && !self.game.is_over() {
            self.propose(|roster| roster.admit(peer, seat));
        }
    }

    /// The machine whose player has `seat`, unless they have left.
    pub fn holder(&self, seat: Seat) -> Option<Peer> {
        self.members.roster().holder(seat)
    }

    /// Whether this machine plays, and has done so for half a second since GGRS last started.
    pub fn is_warm(&self) -> bool {
        self.members.phase() == Phase::Playing
            && self.game.frames_in_session() >= WARM_UP_FRAMES
            && !self.game.is_over()
    }

    /// The share of this machine's ticks that waited for another player, from 0 to 100, while it
    /// [was warm](Self::is_warm).
    pub fn stalled_percent(&self) -> f64 {
        100.0 * f64::from(self.pacing.stalled) / f64::from(self.pacing.all.max(1))
    }

    /// The longest that those ticks waited at a stretch.
    pub fn longest_stall(&self) -> Duration {
        Duration::from_secs(self.pacing.longest_stall.into()) / FRAMES_PER_SECOND.into()
    }

    /// Whether this machine has a seat.
    pub fn is_seated(&self) -> bool {
        self.members.has(self.members.me())
    }

    /// The other machines that have seats.
    pub fn others(&self) -> BTreeSet<Peer> {
        self.members.others()
    }

    /// The player that a watcher gets the match from.
    pub fn source(&self) -> Option<Peer> {
        self.backlog.as_ref()?.source()
    }

    /// Whether a watcher is near enough to the players to take a seat without keeping them waiting.
    pub fn has_caught_up(&self) -> bool {
        self.backlog.as_ref().is_some_and(Backlog::has_caught_up)
    }

    /// Whether a watcher has played all that it was sent.
    pub fn is_starved(&self) -> bool {
        self.backlog.as_ref().is_some_and(Backlog::is_empty)
    }

    /// The match. Once it [is over](Match::is_over), only the notes still have to be sent.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// The match, for taking its cues and frames. It must not be advanced through this.
    pub fn game_mut(&mut self) -> &mut Match {
        &mut self.game
    }
}
