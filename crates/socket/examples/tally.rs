//! Two players feed numbers into one tally under GGRS, and print it as it was on frame 120.

use std::error::Error;
use std::time::{Duration, Instant};

use coyote_socket::{Link, Options, PeerId, Socket};
use ggrs::{GgrsEvent, GgrsRequest, PlayerType, PredictRepeatLast, SessionBuilder, SessionState};

const LAST_FRAME: i32 = 120;

struct Tally;

impl ggrs::Config for Tally {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    /// The frame and the tally.
    type State = (i32, u64);
    type Address = PeerId;
}

fn main() {
    match play() {
        Ok(tally) => println!("checksum: {tally:016x}"),
        Err(error) => {
            eprintln!("error: {error}");
            std::process::exit(1);
        }
    }
}

fn play() -> Result<u64, Box<dyn Error>> {
    let link: Link = std::env::args().nth(1).ok_or("give a room's link")?.parse()?;
    if let Some(internet) = link.internet() {
        let (relays, stun) = (Vec::from_iter(internet.relays()), internet.ice().urls());
        println!("{relays:?}, {stun:?} and the other player will see your IP address. Type yes:");
        if std::io::stdin().lines().next().transpose()?.as_deref() != Some("yes") {
            return Err("nothing was contacted".into());
        }
    }
    let mut socket = Socket::join(&link, &Options::new("tally"))?;
    let mut clock = Instant::now();
    let mut next_frame = |socket: &mut Socket| {
        socket.flush();
        std::thread::sleep(Duration::from_millis(16));
        socket.update(std::mem::replace(&mut clock, Instant::now()).elapsed());
        // Events are kept until they are taken, and this game needs only GGRS's.
        socket.take_events();
    };

    let other = loop {
        next_frame(&mut socket);
        match (socket.peers().next(), socket.problem()) {
            (Some(peer), _) => break peer.id,
            (None, Some(problem)) => return Err(problem.into()),
            (None, None) => {}
        }
    };
    // Both players give the first seat to the lower id.
    let seat = usize::from(socket.id() > other);
    let mut session = SessionBuilder::<Tally>::new()
        .add_player(PlayerType::Local, seat)?
        .add_player(PlayerType::Remote(other), 1 - seat)?
        .start_p2p_session(socket.ggrs_channel())?;

    let (mut frame, mut tally) = (0, 0_u64);
    // Play goes on until the last frame is final for both. GGRS predicts at most 8 frames.
    while frame < LAST_FRAME + 30 {
        next_frame(&mut socket);
        session.poll_remote_clients();
        let has_left = session.events().any(|it| matches!(it, GgrsEvent::Disconnected { .. }));
        if has_left && frame < LAST_FRAME + 10 {
            return Err("the other player left".into());
        } else if session.current_state() != SessionState::Running {
            continue;
        }
        // In place of a controller: a number that changes every ten frames.
        session.add_local_input(seat, socket.id().0.to_le_bytes()[frame as usize / 10 % 8])?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some((frame, tally)), None);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    (frame, tally) = cell.load().expect("GGRS loads only what was saved");
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    frame += 1;
                    for (input, _) in inputs.into_iter().filter(|_| frame <= LAST_FRAME) {
                        tally = tally.wrapping_mul(31).wrapping_add(input.into());
                    }
                }
            }
        }
    }
    Ok(tally)
}
