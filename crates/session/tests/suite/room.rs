//! Sessions in one room in memory: desyncs, late returns and spectators.

use std::time::Duration;

use coyote_session::socket::{Link, MemoryNetwork, Options};
use coyote_session::{Config, Desync, Error, Event, Mesh, News, Phase, Session};

use crate::{Sums, press};

const STEP: Duration = Duration::from_micros(16_667);

struct Room {
    network: MemoryNetwork,
    sessions: Vec<Session<Sums>>,
}

impl Room {
    /// Players with the keys 0, 1 and so on, a second into a match at 100 ms of ping.
    fn playing(players: usize, frames: Option<u32>) -> Self {
        let mut room = Self { network: MemoryNetwork::new(0), sessions: Vec::new() };
        room.network.edit_faults(|faults| faults.delay = 3 * STEP..=3 * STEP);
        for key in 0..players {
            room.join(key);
        }
        room.run_until(|room| room.sessions.iter().all(|it| it.everyone().len() == players));
        let players = room.sessions[0].everyone();
        room.sessions[0].start(Sums { frames, glitch: None }, players).unwrap();
        room.run_to(60);
        room
    }

    fn join(&mut self, key: usize) {
        let link: Link = "http://memory/#room".parse().unwrap();
        let options = Options { key: key.to_string(), ..Options::new("sums") };
        let socket = self.network.join(&link, &options).unwrap();
        self.sessions.push(Session::new(socket, Config::default()));
    }

    /// Gives the time that it took.
    #[track_caller]
    fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) -> Duration {
        for steps in 0..60 * 700 {
            if is_done(self) {
                return STEP * steps;
            }
            for session in &mut self.sessions {
                session.update(STEP, press);
            }
        }
        panic!("stuck in {:?}", Vec::from_iter(self.meshes().map(Mesh::phase)));
    }

    #[track_caller]
    fn run_to(&mut self, frame: u32) {
        let has_reached = |it: &Mesh<Sums>| it.rollback().final_frames() >= frame;
        self.run_until(|room| room.sessions.iter().all(|it| it.mesh().is_some_and(has_reached)));
    }

    fn meshes(&self) -> impl Iterator<Item = &Mesh<Sums>> {
        self.sessions.iter().filter_map(Session::mesh)
    }

    fn set_glitch(&mut self, index: usize, frame: Option<u32>) {
        self.sessions[index].mesh_mut().unwrap().rollback_mut().game_mut().glitch = frame;
    }

    fn take_news(&mut self, index: usize) -> Vec<News<Sums>> {
        let news = |event| if let Event::Match(news) = event { Some(news) } else { None };
        self.sessions[index].take_events().into_iter().filter_map(news).collect()
    }
}

#[test]
fn a_passing_desync_is_pinned_to_its_field_by_everyone_and_play_goes_on() {
    let mut room = Room::playing(3, Some(600));
    room.set_glitch(2, Some(200));
    room.run_until(|room| room.meshes().all(|mesh| mesh.desyncs().0 == 1));
    room.set_glitch(2, None);
    room.run_to(600);
    for index in 0..3 {
        let [News::Desync(report), News::Finished] = &room.take_news(index)[..] else {
            panic!("machine {index} has other news");
        };
        assert_eq!((&report.desync, report.inputs.len()), (&Desync::new(200, "sums[1]"), 201));
    }
}

#[test]
fn a_lasting_desync_ends_the_match_with_its_field() {
    let mut room = Room::playing(2, None);
    room.set_glitch(0, Some(200));
    room.run_until(|room| room.meshes().any(|mesh| mesh.failure().is_some()));
    let failure = room.meshes().find_map(Mesh::failure);
    assert_eq!(failure, Some(&Error::Desync(Desync::new(200, "sums[1]"))));
}

#[test]
fn a_returner_plays_within_a_second_of_connecting_ten_minutes_in() {
    let mut room = Room::playing(2, None);
    room.run_to(36_000);
    room.sessions.pop();
    room.run_to(36_300);
    room.join(1);
    room.run_until(|room| room.sessions[1].everyone().len() == 2);
    let time =
        room.run_until(|room| room.meshes().filter(|it| it.phase() == Phase::Playing).count() == 2);
    assert!(time < Duration::from_secs(1), "{time:?}");
    room.run_to(36_500);
    for index in 0..2 {
        let [News::Left { seat: 1, frame }, News::Returned { seat: 1, .. }] =
            room.take_news(index)[..]
        else {
            panic!("machine {index} has other news");
        };
        assert!((36_000..36_020).contains(&frame), "{frame}");
    }
}

#[test]
fn a_late_spectator_sees_the_whole_match_and_slows_nobody() {
    let mut room = Room::playing(8, Some(900));
    room.run_to(600);
    room.join(8);
    room.run_to(900);
    let ends: Vec<_> = room.meshes().map(|mesh| mesh.phase()).collect();
    assert_eq!(ends, [Phase::Finished; 9]);
    assert!(room.meshes().all(|mesh| mesh.rollback().stalls().stalled == 0));
    assert!(room.meshes().last().unwrap().own_seats().is_empty());
}

#[test]
fn a_spectator_sees_the_end_although_the_players_leave_one_by_one_as_soon_as_they_may() {
    for first in [0, 1] {
        let mut room = Room::playing(2, Some(400));
        room.run_to(200);
        room.join(2);
        let is_done = |it: &Session<Sums>| !it.is_in_match() && it.socket().is_flushed();
        room.run_until(|room| room.sessions[..2].iter().all(is_done));
        room.sessions.remove(first);
        let mut steps = 0..2;
        room.run_until(|_| steps.next().is_none());
        room.sessions.remove(0);
        room.run_until(|room| !room.sessions[0].is_in_match());
        assert_eq!(room.sessions[0].mesh().unwrap().phase(), Phase::Finished);
    }
}

#[test]
fn a_spectator_is_told_when_every_player_has_left() {
    let mut room = Room::playing(2, None);
    room.join(2);
    room.run_to(120);
    room.sessions.drain(..2);
    let time = room.run_until(|room| room.meshes().all(|mesh| mesh.failure().is_some()));
    assert_eq!(room.sessions[0].mesh().unwrap().failure(), Some(&Error::Deserted));
    assert!(time < Duration::from_secs(2), "{time:?}");
}

#[test]
fn a_pause_stops_everyone_until_three_seconds_after_its_caller_ends_it_and_two_are_allowed() {
    let mut room = Room::playing(3, None);
    let frames = |room: &Room| room.meshes().map(|it| it.rollback().frames()).max().unwrap();
    let all_paused = |room: &mut Room| room.meshes().all(|mesh| mesh.pause().is_some());
    for ends_it in [true, false] {
        room.sessions[1].mesh_mut().unwrap().call_pause();
        room.run_until(all_paused);
        let (stopped_at, seat) =
            (frames(&room), room.sessions[1].mesh().unwrap().own_seats().start);
        assert!(room.meshes().all(|mesh| mesh.pause().unwrap().caller == seat));
        // Only its caller's word counts.
        room.sessions[usize::from(ends_it)].mesh_mut().unwrap().end_pause();
        let length = room.run_until(|room| frames(room) > stopped_at);
        assert_eq!(length.as_secs_f32().round(), if ends_it { 3.0 } else { 20.0 });
        room.run_to(stopped_at + 60);
    }
    room.sessions.remove(1);
    room.join(1);
    room.run_until(|room| room.meshes().filter(|it| !it.own_seats().is_empty()).count() == 3);
    let left = Vec::from_iter(room.meshes().map(Mesh::pauses_left));
    assert_eq!(left, [2, 2, 0], "a restart gives no more");
    room.sessions[2].mesh_mut().unwrap().call_pause();
    assert!(room.meshes().all(|mesh| mesh.pause().is_none() && mesh.leavers() <= 1));
}

#[test]
fn a_barred_player_loses_the_seat_at_once_and_cannot_have_it_back() {
    let mut room = Room::playing(3, None);
    let key = room.sessions[2].socket().key();
    let seat = room.sessions[2].mesh().unwrap().own_seats().start;
    for session in &mut room.sessions[..2] {
        session.set_barred(&[key]);
    }
    let is_vacant = |room: &mut Room| room.meshes().take(2).all(|it| it.holder(seat).is_none());
    assert!(room.run_until(is_vacant) < Duration::from_secs(1));
    room.sessions.pop();
    room.join(2);
    room.run_until(|room| room.meshes().next().unwrap().rollback().frames() > 1200);
    assert!(is_vacant(&mut room) && room.sessions[2].mesh().is_none());
}
