//! Loads a real `coyote-server` on loopback with idle rooms and relayed matches, and prints its
//! memory.
//!
//! The players are real rooms that press nothing. It needs `ulimit -n` to be 4096 or more.

use std::time::{Duration, Instant};
use std::{fs, thread};

use coyote_content::Content;
use coyote_core::Input;
use coyote_net::{JoinOptions, Outcome, Room, join_options};
use coyote_socket::protocol::{Event, Request};
use coyote_tests::{Loopback, Process, program};

const IDLE_ROOMS: usize = 1000;
const MATCHES: usize = 50;
const FRAMES: u32 = 2400;

fn main() {
    let mut process = Process::spawn(program("coyote-server").args(["--listen", "127.0.0.1:0"]));
    let server = Loopback(process.wait_for("Play at "));
    let memory = |key: &str| {
        let status = fs::read_to_string(format!("/proc/{}/status", process.id()))
            .expect("this runs on Linux");
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix(key)?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
        });
        kilobytes.expect("the kernel reports it") * 1024.0 / 1e6
    };
    println!("empty: {:.1} MB", memory("VmRSS:"));
    for has_rogues in [false, true] {
        let outcomes = thread::scope(|scope| {
            if has_rogues {
                scope.spawn(|| misbehave(&server));
            }
            load(&server)
        });
        let stalls = outcomes.iter().map(|outcome| outcome.stalled_percent).sum::<f64>()
            / outcomes.len() as f64;
        let faults: u32 =
            outcomes.iter().map(|outcome| outcome.leavers + outcome.summary.desyncs).sum();
        println!(
            "{} players finished, with {stalls:.2}% of ticks stalled and {faults} leavers or desyncs",
            outcomes.len()
        );
        thread::sleep(Duration::from_secs(15));
        println!(
            "at most {:.1} MB so far, and {:.1} MB after everyone has left",
            memory("VmHWM:"),
            memory("VmRSS:")
        );
    }
}

fn load(server: &Loopback) -> Vec<Outcome> {
    let mut idle: Vec<_> = (0..IDLE_ROOMS)
        .map(|room| server.join(&format!("idle-{room}")).expect("there is room"))
        .collect();
    let content = Content::stock();
    let join = |player| {
        let options = JoinOptions { hide_address: true, ..join_options() };
        let link = format!("{}#match-{}", server.0, player / 4).parse().expect("it is a link");
        let mut room = Room::join(link, content.clone(), &options);
        room.run_unattended();
        (room.profile_mut().ready, room.terms_mut().players, room.terms_mut().frames) =
            (true, 4, Some(FRAMES));
        room
    };
    let (mut rooms, mut outcomes) = (Vec::from_iter((0..4 * MATCHES).map(join)), Vec::new());
    let (mut last, mut pings) = (Instant::now(), (0..IDLE_ROOMS).cycle());
    while outcomes.len() < rooms.len() {
        thread::sleep(Duration::from_micros(16_667).saturating_sub(last.elapsed()));
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        for room in &mut rooms {
            room.update(elapsed, |_, _, _| Input::default());
            drop(room.game_mut().map(|game| game.take_final_frames()));
            outcomes
                .extend(room.take_outcome().map(|outcome| outcome.expect("the match is finished")));
        }
        // About once a second each, as a game in a lobby does.
        pings
            .by_ref()
            .take(IDLE_ROOMS / 60)
            .for_each(|room| assert!(idle[room].send(&Request::Ping)));
    }
    outcomes
}

/// One client floods a player of a match, and another never reads.
fn misbehave(server: &Loopback) {
    thread::sleep(Duration::from_secs(8));
    let mut flooder = server.join("match-0").expect("there is room");
    let Ok(Event::Present(victim)) = flooder.hear() else { panic!("the players are named first") };
    let flood = Request::Relay(vec![(victim.id(), vec![0xff; 30_000])]);
    println!(
        "the flooder was dropped after {} messages",
        (0..).take_while(|_| flooder.send(&flood)).count()
    );
    let [mut sender, mut deaf] = [(); 2].map(|()| server.join("deaf").expect("there is room"));
    let began = Instant::now();
    while sender.hear().expect("the sender stays") != Event::Left(deaf.id) {
        thread::sleep(Duration::from_millis(65));
        deaf.send(&Request::Ping);
        sender.send(&Request::Relay(vec![(deaf.id, vec![0; 30_000])]));
        sender.send(&Request::Ping);
    }
    println!("the client that never reads was dropped after {:.0?}", began.elapsed());
}
