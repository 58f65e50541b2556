//! Up to eight ships race for 15 seconds. Run it as `race LINK KEY [PLAYERS]`.

use std::error::Error;
use std::time::{Duration, Instant};

use coyote_session::socket::{Options, Socket};
use coyote_session::{Config, Event, Game, News, Session};
use serde::{Deserialize, Serialize};

/// The rules. Whoever starts a match sends this value to the others.
#[derive(Clone, Serialize, Deserialize)]
struct Race {
    frames: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    frame: u32,
    ships: Vec<Ship>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Ship {
    distance: u32,
    fuel: u32,
}

impl Game for Race {
    type State = State;
    /// The throttle.
    type Input = u8;

    fn start(&self, seats: usize) -> State {
        State { frame: 0, ships: vec![Ship { distance: 0, fuel: 200_000 }; seats] }
    }

    fn step(&mut self, state: &mut State, throttles: &[u8]) {
        state.frame += 1;
        for (ship, throttle) in state.ships.iter_mut().zip(throttles) {
            let burnt = ship.fuel.min((*throttle).into());
            ship.fuel -= burnt;
            ship.distance += burnt.isqrt();
        }
        // A step must depend on nothing else. Set BUG on one machine to see what happens if it does.
        if state.frame == 120 && std::env::var_os("BUG").is_some() {
            state.ships[1].fuel += 1;
        }
    }

    fn is_over(&self, state: &State) -> bool {
        state.frame == self.frames
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let (link, key) = args.next().zip(args.next()).ok_or("give a room's link and a key")?;
    let players: Option<usize> = args.next().map(|count| count.parse()).transpose()?;
    let socket = Socket::join(&link.parse()?, &Options { key, ..Options::new("race") })?;
    let mut session = Session::<Race>::new(socket, Config::default());

    let (mut clock, mut is_finished) = (Instant::now(), false);
    while !(is_finished && session.socket().is_flushed()) {
        std::thread::sleep(Duration::from_millis(4));
        let elapsed = std::mem::replace(&mut clock, Instant::now()).elapsed();
        // In place of a controller. A leaver's seat is asked for too, on one of the machines.
        session.update(elapsed, |seat, state| (state.frame / 20 * 37 + seat as u32 * 90) as u8);
        if session.mesh().is_none() && Some(session.everyone().len()) == players {
            session.start(Race { frames: 900 }, session.everyone())?;
        }
        if let Some(problem) = session.socket().problem().filter(|_| session.mesh().is_none()) {
            return Err(problem.to_string().into());
        }
        for event in session.take_events() {
            match event {
                Event::Joined => println!("joined the race"),
                Event::Match(News::Left { seat, .. }) => println!("ship {seat} is on autopilot"),
                Event::Match(News::Returned { seat, .. }) => println!("ship {seat} has its pilot"),
                Event::Match(News::Desync(report)) => println!("{}", report.desync),
                Event::Match(News::Failed(error)) => return Err(error.to_string().into()),
                Event::Match(News::Finished) => is_finished = true,
                _ => {}
            }
        }
    }
    let mesh = session.mesh().ok_or("there was no match")?;
    let checksum = Race::checksum(mesh.rollback().final_state());
    println!("seats: {:?}, checksum: {checksum:016x}", mesh.own_seats());
    Ok(())
}
