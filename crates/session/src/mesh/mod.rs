//! A match between machines that may leave, return, split or disagree.
//!
//! The players of a moment are a `view`. When they cannot all reach each other, each group goes on
//! in a view of its own, which makes a fork of the match. When groups meet again, `machine` has
//! the lesser fork yield, and its players return to their seats in the better one.
//!
//! Invariant: a history is given up only for a complete one that is being played.

mod dispute;
mod feed;
mod machine;
mod message;
mod pauses;
mod seats;
mod transitions;
pub(crate) mod view;
mod wire;

use std::collections::BTreeMap;
use std::time::Duration;

pub use dispute::DesyncReport;
use dispute::{Dispute, EarlyChecksums};
use feed::{Audience, Download};
pub use machine::Phase;
use message::Status;
use pauses::Pauses;
pub use pauses::{LONGEST_PAUSE, MOST_PAUSES, Pause};
pub use view::{MatchId, Player};
use view::{View, ViewId, held_seats};
pub use wire::Outgoing;

use crate::{Config, Desync, Error, Game, PeerId, PublicKey, Rollback, Seat};

/// A longer gap between two updates is this machine's pause, and not anyone else's silence.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// Something that has happened in a match.
pub enum News<G: Game> {
    /// From this final frame on, the seat is played by a stand-in.
    Left {
        /// Which.
        seat: Seat,
        /// The first frame without its player.
        frame: u32,
    },
    /// From this final frame on, the seat has its player again, or someone has dropped into it.
    Returned {
        /// Which.
        seat: Seat,
        /// The first frame with its player.
        frame: u32,
    },
    /// This machine has yielded to a better fork of the match. Final frames and news start again
    /// from frame 0, and are those of that fork.
    Rewound,
    /// Two machines disagreed. The frames since the last final one are played again.
    Desync(Box<DesyncReport<G>>),
    /// The match's last frame is final.
    Finished,
    /// The match is over for this machine, before its end.
    Failed(Error),
}

/// One machine's part in an online match, as a player or a spectator.
///
/// It does no I/O. A `Session` connects it to a socket. With a transport of your own, tell it who is
/// in the match and how silent they are, and carry what it [has to send](Self::take_outgoing).
pub struct Mesh<G: Game> {
    id: MatchId,
    players: Vec<Player>,
    me: PeerId,
    key: PublicKey,
    /// Whether we hold seats or want them, and do not only watch.
    is_player: bool,
    rollback: Rollback<G>,
    part: Part,
    /// The view that we play in, or that our history was last known to belong to.
    view: View,
    /// The latest views that we have played in.
    entered: Vec<ViewId>,
    /// How many views we have declared, and how many histories we have asked for.
    declared: u32,
    requests: u32,
    /// Whether the source of our download still sends.
    is_fed: bool,
    /// Whether our history has at some time been all that a player had.
    has_whole_history: bool,
    has_skipped: bool,
    peers: BTreeMap<PeerId, Peer>,
    /// Peers that are known to have left, as opposed to having fallen silent.
    left: Vec<PeerId>,
    /// Peers that have connected in mid-match, and have not joined it yet.
    newcomers: BTreeMap<PeerId, PublicKey>,
    /// Other stays with our key, such as a second tab, that have been here beside us.
    twins: Vec<PeerId>,
    is_offline: bool,
    /// Whether our seats are not to be asked for yet.
    is_loading: bool,
    pauses: Pauses,
    audience: Audience,
    dispute: Option<Dispute<G>>,
    early_checksums: EarlyChecksums,
    desyncs: u32,
    first_desync: Option<Desync>,
    failure: Option<Error>,
    reported: Reported,
    announced: Option<Status>,
    news: Vec<News<G>>,
    outgoing: Vec<(PeerId, Outgoing)>,
}

enum Part {
    Seated(Seated),
    Following(Following),
}

/// The timers of a member of a view.
#[derive(Default)]
struct Seated {
    view_age: Duration,
    /// How long there have been only `final_frames` final frames.
    standstill: Duration,
    final_frames: u32,
    alone: Duration,
    /// How long a new view has been called for.
    change_due: Duration,
}

#[derive(Default)]
struct Following {
    download: Option<Download>,
    /// How long no source has been in sight.
    sourceless: Duration,
}

/// A connected peer that is in this match.
struct Peer {
    key: PublicKey,
    silence: Duration,
    status: Option<Status>,
    /// The last view that it said it played in.
    last_played: Option<ViewId>,
}

/// How much of the history has been turned into news.
struct Reported {
    frames: u32,
    vacant_seats: u8,
    leavers: u32,
    returners: u32,
    is_over: bool,
}

impl Reported {
    fn nothing(players: &[Player]) -> Self {
        let vacant_seats = !held_seats(players, &View::first(players).holders);
        Self { frames: 0, vacant_seats, leavers: 0, returners: 0, is_over: false }
    }
}

impl<G: Game> Mesh<G> {
    /// Joins a match. If `me` is one of `players`, it plays from frame 0. Otherwise it catches up,
    /// and takes the seats of `key` when they are vacant, or with none, an open seat.
    pub fn play(
        game: G,
        config: Config,
        id: MatchId,
        players: Vec<Player>,
        (me, key): (PeerId, PublicKey),
    ) -> Result<Self, Error> {
        let mut mesh = Self::watch(game, config, id, players, (me, key))?;
        mesh.is_player = true;
        mesh.enter(mesh.view.clone())?;
        Ok(mesh)
    }

    /// Joins a match as a spectator.
    pub fn watch(
        game: G,
        config: Config,
        id: MatchId,
        players: Vec<Player>,
        (me, key): (PeerId, PublicKey),
    ) -> Result<Self, Error> {
        let seats = players.iter().map(|player| usize::from(player.seats)).sum();
        let rollback = Rollback::idle(game, seats, config)?;
        let view = View::first(&players);
        if players.iter().any(|player| player.seats == 0) || !view.is_well_formed(&players, 1) {
            return Err(Error::Refused("each player is another peer, with a seat".to_owned()));
        }
        Ok(Self {
            id,
            reported: Reported::nothing(&players),
            players,
            me,
            key,
            is_player: false,
            rollback,
            part: Part::Following(Following::default()),
            view,
            entered: Vec::new(),
            declared: 0,
            requests: 0,
            is_fed: false,
            has_whole_history: false,
            has_skipped: false,
            peers: BTreeMap::new(),
            left: Vec::new(),
            newcomers: BTreeMap::new(),
            twins: Vec::new(),
            is_offline: false,
            is_loading: false,
            pauses: Pauses::default(),
            audience: Audience::default(),
            dispute: None,
            early_checksums: EarlyChecksums::new(),
            desyncs: 0,
            first_desync: None,
            failure: None,
            announced: None,
            news: Vec::new(),
            outgoing: Vec::new(),
        })
    }

    /// Does all that `elapsed` has made due. `input` is asked once a frame for each seat that is
    /// played here. On one machine, that includes the seats with no [`holder`](Self::holder).
    pub fn update(&mut self, elapsed: Duration, input: impl FnMut(Seat, &G::State) -> G::Input) {
        if self.failure.is_some() {
            return;
        }
        let result = self.run(elapsed, input);
        self.report_history();
        self.announce(elapsed);
        if let Err(error) = result {
            self.news.push(News::Failed(error.clone()));
            self.failure = Some(error);
        }
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Vec<News<G>> {
        std::mem::take(&mut self.news)
    }

    /// Sets this machine's input delay. It takes effect when the players next change, or at once if
    /// no frame has been played.
    pub fn set_delay(&mut self, frames: u8) {
        self.rollback.set_delay(frames);
    }

    /// The match's id.
    pub fn id(&self) -> MatchId {
        self.id
    }

    /// Whether the last update skipped through the match's past, which is not worth showing.
    pub fn is_catching_up(&self) -> bool {
        self.has_skipped
    }

    /// How often a seat was left, in the final frames.
    pub fn leavers(&self) -> u32 {
        self.reported.leavers
    }

    /// How often a seat was taken back or dropped into, in the final frames.
    pub fn returners(&self) -> u32 {
        self.reported.returners
    }

    /// How many desyncs this machine has had, and the first of them.
    pub fn desyncs(&self) -> (u32, Option<&Desync>) {
        (self.desyncs, self.first_desync.as_ref())
    }

    /// Why the match is over for this machine, if it ended early.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// The match itself: its game and its states.
    pub fn rollback(&self) -> &Rollback<G> {
        &self.rollback
    }

    /// The same. It must not be advanced, or given packets, through this.
    pub fn rollback_mut(&mut self) -> &mut Rollback<G> {
        &mut self.rollback
    }

    fn run(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(Seat, &G::State) -> G::Input,
    ) -> Result<(), Error> {
        self.has_skipped = false;
        self.run_pauses(elapsed);
        // No frame is due in a pause, and nobody's patience runs out.
        let elapsed = if self.pause().is_some() { Duration::ZERO } else { elapsed };
        self.rollback.pace.add(elapsed);
        self.play_download()?;
        if !self.has_just_finished() {
            self.act(self.decide())?;
        }
        while self.is_seated() && !self.rollback.is_over() && self.rollback.take_tick() {
            self.rollback.tick_despite_dispute(&mut input)?;
        }
        if self.has_just_finished() {
            self.audience.hurry();
            self.follow(None);
        }
        self.check_for_desync()?;
        self.run_timers(elapsed.min(LONGEST_STEP));
        // Every member has acknowledged a frame of this view, so none needs its tail.
        if self.rollback.final_frames() > self.view.start.frames {
            self.view.tail.clear();
        }
        Ok(())
    }

    fn is_seated(&self) -> bool {
        matches!(self.part, Part::Seated(_))
    }

    fn has_just_finished(&self) -> bool {
        self.is_seated() && self.rollback.is_over()
    }

    /// Turns the final frames' changes of seats, and the end, into news.
    fn report_history(&mut self) {
        let timeline = &self.rollback.timeline;
        for frame in self.reported.frames..timeline.history.frames() {
            let vacant = !timeline.history.row(frame)[0];
            let changed = std::mem::replace(&mut self.reported.vacant_seats, vacant) ^ vacant;
            for seat in (0..timeline.seats).filter(|seat| changed >> seat & 1 == 1) {
                let has_left = vacant >> seat & 1 == 1;
                self.reported.leavers += u32::from(has_left);
                self.reported.returners += u32::from(!has_left);
                self.news.push(if has_left {
                    News::Left { seat, frame }
                } else {
                    News::Returned { seat, frame }
                });
            }
        }
        self.reported.frames = timeline.history.frames();
        if timeline.is_over() && !std::mem::replace(&mut self.reported.is_over, true) {
            self.news.push(News::Finished);
        }
    }

    /// The other members of our view.
    fn others(&self) -> Vec<PeerId> {
        self.view.members().filter(|member| *member != self.me).collect()
    }
}
