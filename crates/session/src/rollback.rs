//! A match among a fixed set of machines: the clock, the local inputs, GGRS and the packets.
//!
//! Invariant: each local seat is asked for its input once a frame, however long that frame stalls,
//! so a tap is neither lost nor doubled.

use std::collections::BTreeMap;
use std::time::Duration;

use bytemuck::Zeroable;

use crate::engine::{Engine, SyncTest};
use crate::exchange::{Exchange, InputLog, Progress, Tag};
use crate::pace::Pace;
use crate::timeline::Timeline;
use crate::{Config, Desync, Error, Game, MAX_SEATS, MatchId, PeerId, Seat, Stalls};

/// Play waits while this many frames are settled and not final.
pub(crate) const MOST_SETTLED: u32 = 600;
/// Peers start at slightly different moments, so stalls are not counted before this frame.
pub(crate) const WARM_UP_FRAMES: u32 = 30;
const LARGEST_INPUT: usize = 256;

/// Where a seat's inputs come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// This machine.
    Local,
    /// Another machine.
    Remote(PeerId),
}

/// What one tick did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    /// Nothing: some peer has yet to start.
    Connecting,
    /// The match moved on by a frame.
    Advanced,
    /// The match is waiting for a peer's inputs.
    Stalled,
}

/// A match in progress. It does no I/O: packets go in through [`receive`](Self::receive) and come
/// out of [`take_packets`](Self::take_packets). Alone it serves local play, synctests and peers that
/// all stay. Inside a [`Mesh`](crate::Mesh) it also outlives leavers and desyncs.
pub struct Rollback<G: Game> {
    pub(crate) timeline: Timeline<G>,
    pub(crate) config: Config,
    pub(crate) pace: Pace,
    driver: Driver<G>,
    stalls: Stalls,
}

enum Driver<G: Game> {
    /// A mesh plays frames whose inputs are all known.
    Idle,
    SyncTest(Box<SyncTest<G>>),
    Peers(Box<Peers<G>>),
}

struct Peers<G: Game> {
    engine: Engine<G>,
    exchange: Exchange,
    delay: u32,
    /// Frames before this one were being shown when the view began, so they are played at once.
    catch_up_to: u32,
    has_ticked: bool,
    /// A count of frames on which a peer's digest differs from ours.
    disputed: Option<u32>,
}

impl<G: Game> Rollback<G> {
    /// A match in which every seat is played here, with no input delay.
    pub fn local(game: G, seats: usize, config: Config) -> Result<Self, Error> {
        let config = Config { input_delay: 0, ..config };
        Self::online(game, &vec![Owner::Local; seats], MatchId(0), config)
    }

    /// A match between machines that all stay to its end. `owners` has one entry for each seat.
    pub fn online(game: G, owners: &[Owner], id: MatchId, config: Config) -> Result<Self, Error> {
        let mut rollback = Self::idle(game, owners.len(), config)?;
        rollback.start((id.0 as u32).to_le_bytes(), owners, u8::MAX, 0)?;
        Ok(rollback)
    }

    /// A local match that rolls back by `check_distance` frames on every tick, and compares
    /// checksums. The distance must be below the prediction window.
    pub fn synctest(
        game: G,
        seats: usize,
        check_distance: u8,
        config: Config,
    ) -> Result<Self, Error> {
        let mut rollback = Self::idle(game, seats, config)?;
        rollback.driver = Driver::SyncTest(SyncTest::new(&config, seats, check_distance)?.into());
        Ok(rollback)
    }

    /// Makes a local match that has not ticked yet go on from `state`, as the one before `frame`.
    pub fn start_from(&mut self, state: G::State, frame: u32) {
        self.timeline.restart(state, frame);
        if let Driver::Peers(peers) = &mut self.driver {
            let seats = std::mem::take(&mut peers.exchange.local.seats);
            peers.exchange.local = InputLog::new(seats, size_of::<G::Input>(), frame);
            peers.engine.start_at(frame);
        }
    }

    /// Runs as many ticks as `elapsed` pays for, a little faster or slower to keep level with the
    /// peers.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(Seat, &G::State) -> G::Input,
    ) -> Result<(), Error> {
        self.pace.add(elapsed);
        while self.take_tick() {
            self.tick(&mut input)?;
        }
        Ok(())
    }

    /// Runs one tick: any rollback, then one new frame unless a peer is too far behind. `input` is
    /// asked for each local seat, with the latest state.
    pub fn tick(&mut self, input: impl FnMut(Seat, &G::State) -> G::Input) -> Result<Tick, Error> {
        let tick = self.tick_despite_dispute(input)?;
        match self.disputed() {
            Some(frames) => Err(Error::Desync(Desync::in_checksum(frames.saturating_sub(1)))),
            None => Ok(tick),
        }
    }

    /// Gives the match a packet from `peer`. One that is stale, damaged or dishonest is dropped,
    /// and then the result is false.
    pub fn receive(&mut self, peer: PeerId, packet: &[u8]) -> bool {
        self.exchange_mut().is_some_and(|exchange| exchange.receive(peer, packet).is_some())
    }

    /// A packet for each peer, if there has been a tick since the last call. They may be lost,
    /// doubled or reordered on the way.
    pub fn take_packets(&mut self) -> Vec<(PeerId, Vec<u8>)> {
        let progress = self.progress();
        let Driver::Peers(peers) = &mut self.driver else { return Vec::new() };
        if std::mem::take(&mut peers.has_ticked) {
            peers.exchange.packets(progress)
        } else {
            Vec::new()
        }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.timeline.game
    }

    /// The game, for taking what it has collected. Its rules must not be changed.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.timeline.game
    }

    /// The latest state, which may rest on predicted inputs.
    pub fn state(&self) -> &G::State {
        self.timeline.state()
    }

    /// The state after the last final frame. Once the match is over, it is the same on every machine.
    pub fn final_state(&self) -> &G::State {
        self.timeline.final_state()
    }

    /// The state a frame before the latest, after any rollback.
    pub fn previous_state(&self) -> &G::State {
        self.timeline.previous_state()
    }

    /// How much of the time to the next tick has passed, from 0 to 1, for drawing between ticks.
    /// It stays at 1 during a stall.
    pub fn tick_fraction(&self) -> f32 {
        if self.stalled_ticks() > 0 { 1.0 } else { self.pace.tick_fraction() }
    }

    /// What `seat` presses on the next frame, if it has said so already.
    pub fn next_input(&self, seat: Seat) -> Option<G::Input> {
        self.exchange()?.input(seat, self.frames())
    }

    /// How many frames have been played, predicted ones included.
    pub fn frames(&self) -> u32 {
        self.timeline.next_frame()
    }

    /// How many frames are final.
    pub fn final_frames(&self) -> u32 {
        self.timeline.final_frames
    }

    /// How often frames were played again.
    pub fn rollbacks(&self) -> u32 {
        self.timeline.rollbacks
    }

    /// How often this machine has waited for others.
    pub fn stalls(&self) -> Stalls {
        self.stalls
    }

    /// Whether the match is waiting for some peer to start.
    pub fn is_connecting(&self) -> bool {
        let is_unheard = |exchange: &Exchange| exchange.remotes.iter().any(|it| !it.is_heard);
        self.frames() == 0 && self.exchange().is_none_or(is_unheard) && !self.is_synctest()
    }

    /// Whether the frame that ends the match is final.
    pub fn is_over(&self) -> bool {
        self.timeline.is_over()
    }

    fn is_synctest(&self) -> bool {
        matches!(self.driver, Driver::SyncTest(_))
    }

    fn progress(&self) -> Progress {
        let settled = self.timeline.settled_frames;
        Progress {
            next_frame: self.frames(),
            tick_fraction: self.pace.tick_fraction(),
            settled,
            digest: self.timeline.digest(settled).unwrap_or_default(),
        }
    }
}

/// What a mesh needs in order to change who plays in mid-match.
impl<G: Game> Rollback<G> {
    /// A match at frame 0 that nobody plays yet.
    pub(crate) fn idle(game: G, seats: usize, config: Config) -> Result<Self, Error> {
        const { assert!(size_of::<G::Input>() >= 1 && size_of::<G::Input>() <= LARGEST_INPUT) };
        if !(1..=MAX_SEATS).contains(&seats) {
            return Err(Error::Refused(format!("a match has 1 to {MAX_SEATS} seats, not {seats}")));
        }
        if !(1..=1000).contains(&config.frames_per_second) {
            return Err(Error::Refused("there are 1 to 1000 frames in a second".to_owned()));
        }
        Ok(Self {
            timeline: Timeline::new(game, seats),
            config,
            pace: Pace::new(config.tick()),
            driver: Driver::Idle,
            stalls: Stalls::default(),
        })
    }

    /// Starts GGRS afresh after the timeline's last frame, which must be settled. The inputs that
    /// this machine has already given are kept, and frames up to `catch_up_to` are played at once.
    pub(crate) fn start(
        &mut self,
        tag: Tag,
        owners: &[Owner],
        held: u8,
        catch_up_to: u32,
    ) -> Result<(), Error> {
        let origin = self.frames();
        let mut seats = BTreeMap::<_, Vec<_>>::new();
        for (seat, owner) in owners.iter().enumerate() {
            let peer = if let Owner::Remote(peer) = owner { Some(*peer) } else { None };
            seats.entry(peer).or_default().push(seat);
        }
        let log = |seats| InputLog::new(seats, size_of::<G::Input>(), origin);
        let mut local =
            log(seats.remove(&None).ok_or(Error::Refused("no seat is local".into()))?);
        let delay = u32::from(self.config.input_delay);
        let given = self.exchange().map(|exchange| &exchange.local);
        for frame in origin..given.map_or(0, InputLog::end).max(origin.max(catch_up_to) + delay) {
            let earlier = |seat| given?.input(seat, frame.min(given?.end().checked_sub(1)?));
            local.push(|seat| earlier(seat).unwrap_or_else(G::Input::zeroed));
        }
        let remote_seats: Vec<_> = seats.values().map(Vec::as_slice).collect();
        let engine = Engine::new(&self.config, owners.len(), &remote_seats, origin, held)?;
        let remotes = seats.into_iter().filter_map(|(peer, seats)| Some((peer?, log(seats))));
        let exchange = Exchange::new(tag, local, remotes.collect());
        let peers =
            Peers { engine, exchange, delay, catch_up_to, has_ticked: true, disputed: None };
        self.driver = Driver::Peers(peers.into());
        Ok(())
    }

    /// Sets the input delay for the next start, and for this one if no frame has been played.
    pub(crate) fn set_delay(&mut self, frames: u8) {
        self.config.input_delay = frames;
        if let (0, Driver::Peers(peers)) = (self.frames(), &mut self.driver) {
            peers.delay = frames.into();
            while peers.exchange.local.end() < peers.delay {
                peers.exchange.local.push(|_| G::Input::zeroed());
            }
        }
    }

    /// Stops GGRS. The latest state stays on show until the next frame is played.
    pub(crate) fn stop(&mut self) {
        self.driver = Driver::Idle;
        self.stalls.in_a_row = 0;
    }

    pub(crate) fn exchange(&self) -> Option<&Exchange> {
        if let Driver::Peers(peers) = &self.driver { Some(&peers.exchange) } else { None }
    }

    pub(crate) fn exchange_mut(&mut self) -> Option<&mut Exchange> {
        if let Driver::Peers(peers) = &mut self.driver { Some(&mut peers.exchange) } else { None }
    }

    pub(crate) fn disputed(&self) -> Option<u32> {
        if let Driver::Peers(peers) = &self.driver { peers.disputed } else { None }
    }

    /// For how many ticks no new frame has been played.
    pub(crate) fn stalled_ticks(&self) -> u32 {
        self.stalls.in_a_row
    }

    pub(crate) fn take_tick(&mut self) -> bool {
        self.pace.take_tick(self.exchange().map_or(0.0, Exchange::frames_ahead))
    }

    /// As [`tick`](Self::tick), but a differing digest only keeps frames from becoming final.
    pub(crate) fn tick_despite_dispute(
        &mut self,
        mut input: impl FnMut(Seat, &G::State) -> G::Input,
    ) -> Result<Tick, Error> {
        let (is_connecting, before) = (self.is_connecting(), self.frames());
        let timeline = &mut self.timeline;
        match &mut self.driver {
            Driver::Idle => return Ok(Tick::Stalled),
            Driver::SyncTest(synctest) => {
                let inputs: Vec<_> =
                    (0..timeline.seats).map(|seat| input(seat, timeline.state())).collect();
                synctest.advance(&inputs, timeline)?;
                timeline.finalize(timeline.settled_frames);
            }
            Driver::Peers(peers) => {
                peers.has_ticked = true;
                if is_connecting {
                    return Ok(Tick::Connecting);
                }
                while peers.advance(timeline, &mut input)?
                    && timeline.next_frame() < peers.catch_up_to
                {}
                match peers.exchange.compare(timeline.settled_frames, |at| timeline.digest(at)) {
                    Ok(agreed) => timeline.finalize(agreed),
                    Err(frames) => peers.disputed = Some(frames),
                }
            }
        }
        let has_advanced = self.frames() > before;
        if before >= WARM_UP_FRAMES && !self.is_over() {
            self.stalls.count(!has_advanced);
        }
        Ok(if has_advanced { Tick::Advanced } else { Tick::Stalled })
    }
}

impl<G: Game> Peers<G> {
    /// Gives GGRS the inputs that are known, and says whether it played a new frame.
    fn advance(
        &mut self,
        timeline: &mut Timeline<G>,
        input: &mut impl FnMut(Seat, &G::State) -> G::Input,
    ) -> Result<bool, Error> {
        if timeline.settled_frames - timeline.final_frames >= MOST_SETTLED {
            return Ok(false);
        }
        let frame = timeline.next_frame();
        let Exchange { local, remotes, .. } = &mut self.exchange;
        if local.end() <= frame + self.delay {
            local.push(|seat| input(seat, timeline.state()));
        }
        for (index, remote) in remotes.iter_mut().enumerate() {
            while remote.given < remote.log.end().min(frame + 1) {
                let (log, next) = (&remote.log, remote.given);
                let earlier = next.checked_sub(1).map(|before| log.row(before)).unwrap_or_default();
                self.engine.add_remote_inputs(index, next, earlier, log.row(next));
                remote.given += 1;
            }
        }
        self.engine.advance(local.inputs(frame), timeline)?;
        Ok(timeline.next_frame() > frame)
    }
}
