//! `coyote peer`: a bot or a spectator that joins a room over a real network.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;
use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_core::{FRAMES_PER_SECOND, MAX_FIGHTERS};
use coyote_net::{
    CurrentMatch, Guest, Ice, Link, MOST_BOTS, NetError, News, Outcome, Room, RoomStatus,
    SocketError, Terms, join_options,
};
use coyote_rollback::MAX_INPUT_DELAY;

use crate::output::{Failure, Output, remark};
use crate::recording::Recording;
use crate::ruleset::RulesetArgs;
use crate::soak::MAX_FRAMES;

const POLL: Duration = Duration::from_millis(2);
/// How long to stay after the match, for slower peers to get its end.
const LONGEST_FLUSH: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    /// The room: http://HOST:PORT/#ROOM, or what `coyote invite` prints.
    link: Link,
    /// Start once this many players are there, bots included.
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=4))]
    players: u8,
    /// Play exactly this many frames, instead of until a side has won. Only the host's counts.
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: Option<u32>,
    /// Decides how this peer's bot plays.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The bot's fighter [default: chosen by the seed]
    #[arg(long, value_name = "NAME")]
    fighter: Option<String>,
    /// The arena, if this peer is the host.
    #[arg(long, value_name = "NAME")]
    arena: Option<String>,
    #[command(flatten)]
    ruleset: RulesetArgs,
    /// Play this many seats from this one peer.
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=3))]
    seats: u8,
    /// Add this many bots, if this peer is the host. A friend who arrives takes a bot's seat.
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=MOST_BOTS as i64))]
    bots: u8,
    /// Record the match into this file. A desync's report is put beside it.
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Take no seat, and watch the match that is on or the next one.
    #[arg(long, conflicts_with_all = ["fighter", "arena", "seats", "delay", "mode", "items", "tour"])]
    spectate: bool,
    /// Hide this machine's address: send everything through the server, or on the internet through
    /// --turn.
    #[arg(long)]
    relay: bool,
    /// A TURN server of your own, as turn:USER:PASSWORD@HOST:PORT.
    #[arg(long, value_name = "URL")]
    turn: Vec<String>,
    /// The input delay [default: chosen from the ping]
    #[arg(long, value_name = "FRAMES", value_parser = value_parser!(u8).range(..=i64::from(MAX_INPUT_DELAY)))]
    delay: Option<u8>,
    /// Only a peer with the same key can take this one's seat back [default: this user's, and the
    /// seed]
    #[arg(long, value_name = "TEXT")]
    key: Option<String>,
}

struct BotPeer {
    room: Room,
    seed: u64,
    bots: [Option<Bot>; MAX_FIGHTERS],
    recording: Recording,
    last_update: Instant,
    reported: RoomStatus,
    /// The room's timeline that is being recorded.
    timeline: Option<u32>,
    has_company: bool,
    knows_of_server_loss: bool,
    warning: Option<SocketError>,
}

pub fn play(args: Args, content: Content, output: &mut Output) -> Result<(), Failure> {
    let turn =
        Ice::try_from(args.turn).map_err(|error| Failure::BadInput(format!("--turn: {error}")))?;
    let kinds = content.fighter_names();
    let fighter =
        args.fighter.unwrap_or_else(|| kinds[(args.seed % kinds.len() as u64) as usize].to_owned());
    content.fighter(&fighter)?;
    if let Some(arena) = &args.arena {
        content.arena(arena)?;
    }
    let ruleset = args.ruleset.ruleset(&content, None)?;
    let recording = Recording::new(args.replay)?;

    let mut options = join_options();
    options.key = args.key.unwrap_or_else(|| format!("{} {}", users_key(options.key), args.seed));
    options.hide_address = args.relay;
    options.turn = turn;
    let mut room = Room::join(args.link, content, &options);
    if let RoomStatus::Failed(error @ NetError::Socket(SocketError::NeedsTurn)) = room.status() {
        return Err(Failure::BadInput(format!("--relay: {error}; give one with --turn")));
    }
    room.run_unattended();
    room.set_delay(args.delay);
    let mut guest = Guest::default();
    guest.fighter.clone_from(&fighter);
    let profile = room.profile_mut();
    profile.name = "Bot".to_owned();
    profile.fighter = fighter;
    profile.ready = true;
    profile.guests = vec![guest; usize::from(args.seats - 1)];
    profile.spectates = args.spectate;
    let terms = room.terms_mut();
    terms.players = args.players;
    terms.frames = args.frames;
    terms.arena = args.arena;
    terms.ruleset = ruleset;
    terms.set_bots(args.bots.into());

    let mut peer = BotPeer {
        room,
        seed: args.seed,
        bots: Default::default(),
        recording,
        last_update: Instant::now(),
        reported: RoomStatus::Connecting,
        timeline: None,
        has_company: false,
        knows_of_server_loss: false,
        warning: None,
    };
    let outcome = peer.finish_match();
    let ended = Instant::now();
    while !peer.room.is_flushed() && ended.elapsed() < LONGEST_FLUSH {
        peer.update();
    }
    let saved = peer.recording.finish();
    let outcome = outcome.map_err(|error| Failure::Failed(error.to_string()))?;
    let links: Vec<_> =
        outcome.links.iter().map(|route| format!("{route:?}").to_lowercase()).collect();
    output
        .conclude(
            &outcome,
            &outcome.summary,
            format_args!("links           {}\n", links.join(", ")),
        )
        .and(saved)
}

/// Returns the key in this user's config folder, after saving `new` there if there is none. Without
/// such a folder the key is `new`, and this peer cannot return to its seat.
fn users_key(new: String) -> String {
    let Some(folder) = dirs::config_dir().map(|config| config.join("coyote-clash")) else {
        return new;
    };
    let path = folder.join("peer-key");
    // This fails if there is a key already, which is then the one to use.
    fs::create_dir_all(&folder)
        .and_then(|()| fs::File::create_new(&path)?.write_all(new.as_bytes()))
        .ok();
    fs::read_to_string(&path).ok().filter(|key| !key.is_empty()).unwrap_or(new)
}

impl BotPeer {
    fn finish_match(&mut self) -> Result<Outcome, NetError> {
        loop {
            self.update();
            self.follow_match();
            match (self.room.take_outcome(), self.room.status()) {
                (Some(end), _) => return end,
                (None, RoomStatus::Failed(error)) => return Err(error),
                (None, status) => self.report(status),
            }
        }
    }

    fn update(&mut self) {
        std::thread::sleep(POLL);
        let now = Instant::now();
        self.room.update(
            now - std::mem::replace(&mut self.last_update, now),
            |seat, state, simulation| {
                let bot = self.bots[seat.index()]
                    .get_or_insert_with(|| Bot::new(seat, Level::Hard, self.seed));
                bot.input(state, simulation.setup(), simulation.colliders())
            },
        );
    }

    fn follow_match(&mut self) {
        let names = self.room.player_names().to_vec();
        let news = self.room.take_news();
        let timeline = self.room.timeline();
        let bots_seats =
            self.room.current_match().map(CurrentMatch::bot_levels).unwrap_or_default();
        let Some(game) = self.room.game_mut() else { return };
        if self.timeline.replace(timeline) != Some(timeline) {
            self.bots = Default::default();
            self.recording.start(game.simulation(), &names);
        }
        game.take_cues();
        let frames = game.take_final_frames();
        for frame in
            frames.iter().filter(|frame| frame.number.is_multiple_of(FRAMES_PER_SECOND.into()))
        {
            tracing::info!("frame {} is final", frame.number);
        }
        self.recording.record(&frames);

        for news in news {
            match news {
                News::Left { seat, frame, is_certain } => {
                    let why = if is_certain { "has left" } else { "is out of touch" };
                    remark!("Seat {seat} goes to a bot, at frame {frame}. Its player {why}.");
                }
                News::Returned { seat, frame } if bots_seats[seat.index()].is_some() => {
                    remark!("Seat {seat} goes to {}, at frame {frame}.", names[seat.index()]);
                }
                News::Returned { seat, frame } => remark!("Seat {seat} is back, at frame {frame}."),
                News::Desync(report) => self.recording.report(game.simulation(), &names, &report),
            }
        }
    }

    fn has_other_terms_than_host(&self) -> bool {
        let Some(host) = self.room.members().into_iter().find(|member| member.is_host) else {
            return false;
        };
        let Terms { arena, frames, ruleset, bots, .. } = self.room.terms();
        arena.is_some() && *arena != host.terms.arena
            || !bots.is_empty() && *bots != host.terms.bots
            || frames.is_some() && *frames != host.terms.frames
            || ruleset.is_some() && *ruleset != host.terms.ruleset
    }

    fn report(&mut self, status: RoomStatus) {
        if !self.has_company && self.room.members().len() > 1 {
            self.has_company = true;
            remark!("Connected to another peer.");
        }
        let loss = self.room.server_loss();
        let warning = self.room.warning();
        let (gone, back) = match self.room.link().internet() {
            Some(_) => ("Every relay is gone", "A relay is back"),
            None => ("The server is gone", "The server is back"),
        };
        match (loss, std::mem::replace(&mut self.knows_of_server_loss, loss.is_some())) {
            (Some(cause), false) => remark!("{gone} ({cause}). Trying again."),
            (None, true) => remark!("{back}."),
            _ => {}
        }
        if warning != self.warning
            && let Some(warning) = &warning
        {
            remark!("warning: {warning}");
        }
        self.warning = warning;
        match &status {
            _ if status == self.reported => {}
            RoomStatus::Playing => {
                remark!("Playing with {} players.", self.room.player_names().len());
                if self.reported != RoomStatus::Returning && self.has_other_terms_than_host() {
                    remark!("The host chose other frames, arena or rules, and its choice counts.");
                }
            }
            RoomStatus::Returning => remark!("Returning to the match."),
            RoomStatus::Watching => remark!("Watching {} players.", self.room.player_names().len()),
            _ => remark!("Waiting for players in {}", self.room.link()),
        }
        self.reported = status;
    }
}
