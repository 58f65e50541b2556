//! `coyote peer`: a bot that joins a room over real WebRTC.

use std::time::{Duration, Instant};

use clap::value_parser;
use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_net::{Link, Outcome, Room, RoomStatus};

use crate::output::{Failure, Output};
use crate::soak::MAX_FRAMES;

const POLL: Duration = Duration::from_millis(2);
/// Gives the socket's thread time to send our last words before the process ends.
const FAREWELL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    /// The room, as http://HOST:PORT/#ROOM.
    link: Link,
    /// Start once this many players are there.
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=4))]
    players: u8,
    /// Play exactly this many frames, instead of until a side has won.
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: Option<u32>,
    /// Decides how this peer's bot plays.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The bot's fighter [default: chosen by the seed]
    #[arg(long, value_name = "NAME")]
    fighter: Option<String>,
    /// The arena to ask for.
    #[arg(long, value_name = "NAME")]
    arena: Option<String>,
}

pub fn play(args: Args, content: Content, output: &mut Output) -> Result<(), Failure> {
    let kinds = content.fighter_names();
    let fighter = args.fighter.unwrap_or_else(|| kinds[(args.seed % kinds.len() as u64) as usize].to_owned());
    content.fighter(&fighter)?;
    args.arena.as_deref().map(|arena| content.arena(arena)).transpose()?;

    let mut room = Room::join(args.link, content);
    let profile = room.profile_mut();
    (profile.name, profile.fighter, profile.ready) = ("Bot".to_owned(), fighter, true);
    let terms = room.terms_mut();
    (terms.players, terms.frames, terms.arena) = (args.players, args.frames, args.arena);

    let outcome = finish_match(&mut room, args.seed)?;
    std::thread::sleep(FAREWELL);
    output.conclude(&outcome, &outcome.summary, format_args!("direct links    {}\n", outcome.links.len()))
}

fn finish_match(room: &mut Room, seed: u64) -> Result<Outcome, Failure> {
    let (mut bot, mut last, mut reported) = (None, Instant::now(), RoomStatus::Connecting);
    loop {
        std::thread::sleep(POLL);
        let now = Instant::now();
        room.update(now - std::mem::replace(&mut last, now), |seat, state, venue| {
            bot.get_or_insert_with(|| Bot::new(seat, Level::Hard, seed)).input(state, venue.setup(), venue.stage())
        });
        if let Some(game) = room.game_mut() {
            // Nothing here shows or records the match, so these would only pile up.
            drop((game.take_cues(), game.take_final_frames()));
        }
        if let Some(end) = room.take_outcome() {
            return end.map_err(|error| Failure::Failed(error.to_string()));
        }
        let status = room.status();
        match &status {
            _ if status == reported => {}
            RoomStatus::Failed(error) => return Err(Failure::Failed(error.to_string())),
            RoomStatus::Playing => eprintln!("Playing with {} players.", room.player_names().len()),
            _ => eprintln!("Waiting for players in {}", room.link()),
        }
        reported = status;
    }
}
