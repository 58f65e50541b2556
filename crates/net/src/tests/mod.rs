//! Whole rooms on a network in memory. Their time is virtual, so minutes pass in a moment.

mod bots;
mod dishonest;
mod evening;
mod faults;
mod hosting;
mod internet;
mod lobby;
mod memory;
mod returns;
mod trust;
mod watching;

use std::ops::{Index, IndexMut};
use std::time::Duration;

use coyote_content::{Content, Length};
use coyote_core::{Input, Mode, Phase, Seat};
use coyote_rollback::PeerId;
use coyote_socket::memory::Health;
use fastrand::Rng;

use crate::{JoinOptions, Link, Member, MemoryNetwork, Outcome, Room, RoomStatus, join_options};

const SECOND: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(120);

/// Machines that share a link, and whose players press things at random.
struct Party {
    network: MemoryNetwork,
    rooms: Vec<Room>,
    rng: Rng,
    content: Content,
    link: Link,
    /// The time between two updates.
    step: Duration,
    is_attended: bool,
}

impl Party {
    fn new(seed: u64) -> Self {
        Self {
            network: MemoryNetwork::new(seed),
            rooms: Vec::new(),
            rng: Rng::with_seed(seed),
            content: Content::stock(),
            link: "http://memory/#bcdf-ghjk-mnpq".parse().unwrap(),
            step: Duration::from_millis(16),
            is_attended: false,
        }
    }

    /// Players with the keys "0", "1" and so on, who have come in that order and are not ready.
    fn of(count: usize) -> Self {
        Self::new(0).with(count)
    }

    fn with(mut self, count: usize) -> Self {
        for key in 0..count {
            self.enter(&key.to_string());
        }
        self
    }

    /// The same party, in a room on the internet, where no server relays.
    fn on_internet(self) -> Self {
        let code = "net1_aaaqeayeaudaocajbifqydiob6pj3t46&via=ws://a&via=ws://b&via=ws://c";
        Self { link: code.parse().unwrap(), ..self }
    }

    /// The same party, in a room that the player with `key` has made.
    fn made_by(self, key: &str) -> Self {
        Self { link: self.link.made_by(&options(key)), ..self }
    }

    /// The same, half a second into a match of `frames`.
    fn playing(count: usize, frames: u32) -> Self {
        let mut party = Self::of(count);
        party.start(frames);
        party
    }

    /// The same party, of people, who agree only to terms that they have seen.
    fn attended(self) -> Self {
        Self { is_attended: true, ..self }
    }

    /// Starts to join, with `key` as the name too.
    fn knock(&mut self, key: &str, hide_address: bool) -> &mut Room {
        let options = JoinOptions { hide_address, ..options(key) };
        let (link, content) = (self.link.clone(), self.content.clone());
        self.rooms.push(Room::join_on(&self.network, link, content, &options));
        let room = self.rooms.last_mut().unwrap();
        room.profile_mut().name = options.key;
        if !self.is_attended {
            room.run_unattended();
        }
        room
    }

    /// Joins, and waits until everyone sees everyone.
    #[track_caller]
    fn enter(&mut self, key: &str) -> &mut Room {
        self.knock(key, false);
        self.settle();
        self.rooms.last_mut().unwrap()
    }

    #[track_caller]
    fn settle(&mut self) {
        let sees_all = |party: &Self, room: &Room| {
            let lobby = room.member.lobby().map(|lobby| lobby.attendees).unwrap_or_default();
            lobby.len() == party.rooms.len()
                && lobby.iter().all(|attendee| attendee.status.sees.len() + 1 == lobby.len())
        };
        self.run_until(|party| party.rooms.iter().all(|room| sees_all(party, room)));
    }

    /// Leaves no direct path between two machines.
    fn block(&mut self, one: usize, other: usize) {
        self.network.edit_faults(|faults| faults.block(self.peer(one), self.peer(other)));
    }

    /// Lets nothing reach or leave a machine.
    fn unplug(&mut self, index: usize) {
        self.network.edit_faults(|faults| _ = faults.unplugged.insert(self.peer(index)));
    }

    fn set_signalling(&mut self, health: Health) {
        self.network.edit_faults(|faults| faults.signalling = health);
    }

    /// Ends every fault.
    fn mend_network(&mut self) {
        self.network.edit_faults(|faults| *faults = Default::default());
    }

    /// Lets `time` pass for all but one machine, which is then told of it at once.
    fn sleep(&mut self, index: usize, time: Duration) {
        let mut sleeper = self.rooms.remove(index);
        self.run(time);
        sleeper.update(time, |_, _, _| Default::default());
        self.rooms.insert(index, sleeper);
    }

    /// Readies everyone for a match of `frames`, and waits until all are half a second into it.
    #[track_caller]
    fn start(&mut self, frames: u32) {
        for room in &mut self.rooms {
            room.profile_mut().ready = true;
            room.terms_mut().frames = Some(frames);
        }
        self.run_until(|party| (0..party.rooms.len()).all(|index| party.frames(index) >= 30));
    }

    /// Waits for everyone's match to end, and checks that they agree on a match of `frames`.
    #[track_caller]
    fn finish(&mut self, frames: u32) -> Vec<Outcome> {
        self.run_until(|party| {
            party.rooms.iter().all(|room| room.outcome.is_some() && room.is_flushed())
        });
        let outcomes: Vec<_> =
            self.rooms.iter_mut().map(|room| room.take_outcome().unwrap().unwrap()).collect();
        assert_agreed(&outcomes, frames);
        outcomes
    }

    fn step(&mut self) {
        for room in &mut self.rooms {
            room.update(self.step, |seat, state, _| {
                // An input is held for a few frames, as a player's is, so most predictions are
                // right.
                let mut rng =
                    Rng::with_seed(u64::from(state.frame() / 8) << 2 | seat.index() as u64);
                let input: Input = bytemuck::cast([rng.u8(..), rng.u8(..), rng.u8(..64)]);
                if rng.bool() {
                    input
                } else {
                    Input::default().with_stick(-state.fighter(seat).position())
                }
            });
        }
    }

    fn run(&mut self, time: Duration) {
        for _ in 0..time.as_millis() / self.step.as_millis() {
            self.step();
        }
    }

    #[track_caller]
    fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..PATIENCE.as_millis() / self.step.as_millis() {
            if is_done(self) {
                return;
            }
            self.step();
        }
        let frames: Vec<_> = (0..self.rooms.len()).map(|index| self.frames(index)).collect();
        panic!("stuck at frames {frames:?}, in {:?}", self.statuses());
    }

    /// What a machine knows of the member with this name.
    #[track_caller]
    fn member(&self, index: usize, name: &str) -> Member {
        self[index].members().into_iter().find(|member| member.profile.name == name).unwrap()
    }

    /// Readies the machines at these places.
    fn ready(&mut self, places: impl IntoIterator<Item = usize>) {
        for index in places {
            self[index].profile_mut().ready = true;
        }
    }

    /// Has the host ask for one round of five seconds, and waits for the others to see that.
    fn shorten_matches(&mut self, host: usize) {
        let terms = self[host].terms_mut();
        terms.round_frames = Some(300);
        let ruleset = terms.ruleset.get_or_insert_default();
        (ruleset.mode, ruleset.length) = (Some(Mode::Rounds), Length::Short);
        self.run(SECOND);
    }

    /// Waits for everyone's match to end, and gives the names of its winners.
    #[track_caller]
    fn play_out(&mut self) -> Vec<String> {
        self.run_until(|party| party.rooms.iter().all(|room| room.outcome.is_some()));
        let names = self[0].player_names().to_vec();
        let game = self[0].game_mut().unwrap();
        let (setup, phase) = (game.simulation().setup(), game.state().phase());
        let winners =
            setup.seats().filter(|seat| phase == Phase::MatchOver(Some(setup.team(*seat))));
        let winners = winners.map(|seat| names[seat.index()].clone()).collect();
        for room in &mut self.rooms {
            room.take_outcome().unwrap().unwrap();
        }
        self.run(SECOND);
        winners
    }

    fn statuses(&self) -> Vec<RoomStatus> {
        self.rooms.iter().map(Room::status).collect()
    }

    /// How many frames are final for a machine.
    fn frames(&mut self, index: usize) -> u32 {
        self[index].game_mut().map_or(0, |game| game.summary().frames)
    }

    fn peer(&self, index: usize) -> PeerId {
        self[index].socket().unwrap().id()
    }

    /// The members' names, as a machine lists them.
    fn names(&self, index: usize) -> Vec<String> {
        self[index].members().into_iter().map(|member| member.profile.name).collect()
    }

    /// The host's name, as each machine sees it.
    fn hosts(&self) -> Vec<String> {
        let host = |room: &Room| room.members().into_iter().find(|member| member.is_host);
        self.rooms.iter().map(|room| host(room).unwrap().profile.name).collect()
    }
}

fn is_vacant(room: &Room, seat: Seat) -> bool {
    room.current_match().is_some_and(|current| current.is_vacant(seat))
}

fn options(key: &str) -> JoinOptions {
    JoinOptions { key: key.to_owned(), ..join_options() }
}

#[track_caller]
fn assert_agreed(outcomes: &[Outcome], frames: u32) {
    for Outcome { summary, .. } in outcomes {
        assert_eq!(
            (summary.frames, summary.desyncs, summary.checksum),
            (frames, 0, outcomes[0].summary.checksum)
        );
    }
}

impl Index<usize> for Party {
    type Output = Room;

    fn index(&self, index: usize) -> &Room {
        &self.rooms[index]
    }
}

impl IndexMut<usize> for Party {
    fn index_mut(&mut self, index: usize) -> &mut Room {
        &mut self.rooms[index]
    }
}
