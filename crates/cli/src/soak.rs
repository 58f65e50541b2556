//! `coyote synctest` and `coyote netsim`: long runs under rollback.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use coyote_bot::Level;
use coyote_content::{Content, Document};
use coyote_core::{Mode, Seat};
use coyote_lab::{Absence, Bots, Lineup, LinkFaults, Netsim, NetsimEvent, Scenario, Soak};
use coyote_rollback::{PREDICTION_WINDOW, Simulation};

use crate::output::{Failure, Output, remark};
use crate::recording::Recording;
use crate::ruleset::RulesetArgs;

const DEFAULT_FRAMES: u32 = 3600;
/// Two days of play.
pub const MAX_FRAMES: i64 = 10_000_000;

#[derive(clap::Args)]
pub struct SynctestArgs {
    /// Play this scenario instead of a bot match.
    #[arg(value_name = "SCENARIO.ron", conflicts_with_all = ["players", "arena", "fighters", "mode", "items", "tour"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    soak: SoakArgs,
    /// How many frames each rollback goes back.
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u8).range(1..i64::from(PREDICTION_WINDOW)))]
    check_distance: u8,
}

#[derive(clap::Args)]
pub struct NetsimArgs {
    #[command(flatten)]
    soak: SoakArgs,
    /// The mean round trip, in milliseconds.
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = value_parser!(u64).range(..=2000))]
    rtt: u64,
    /// How much earlier or later a packet may arrive, in milliseconds.
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u64).range(..=1000))]
    jitter: u64,
    /// The share of packets that are lost.
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent)]
    loss: f64,
    /// This seat's peer crashes at this frame, and a bot takes over. It may be given again.
    #[arg(long, value_name = "SEAT@FRAME", value_parser = seat_at_frame)]
    leave: Vec<(Seat, u32)>,
    /// This seat's player comes back at this frame, catches up and takes the seat.
    #[arg(long, value_name = "SEAT@FRAME", value_parser = seat_at_frame)]
    rejoin: Vec<(Seat, u32)>,
    /// Record the match into this file. A desync's report is put beside it.
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

#[derive(clap::Args)]
struct SoakArgs {
    /// How many bots fight.
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=4))]
    players: u8,
    /// How many frames to play [default: 3600, or the scenario's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: Option<u32>,
    /// Decides how the bots play, and whatever else is left open.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The arena [default: chosen by the seed]
    #[arg(long, value_name = "NAME")]
    arena: Option<String>,
    /// The fighters, by seat; a short list starts over [default: chosen by the seed]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    fighters: Vec<String>,
    #[command(flatten)]
    ruleset: RulesetArgs,
    /// Corrupt one state after this frame, to see that it is caught.
    #[arg(long, value_name = "FRAME")]
    plant_desync: Option<u32>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("use a number from 0 to 100")
}

fn seat_at_frame(text: &str) -> Result<(Seat, u32), &'static str> {
    let parse = |(seat, frame): (&str, &str)| {
        Some((*Seat::ALL.get(seat.parse::<usize>().ok()?)?, frame.parse().ok()?))
    };
    text.split_once('@').and_then(parse).ok_or("use a seat from 0 to 3 and a frame, like 1@600")
}

impl SoakArgs {
    fn soak(&self, default_frames: u32) -> Result<Soak, Failure> {
        let soak = Soak {
            plant_desync: self.plant_desync,
            ..Soak::of(self.frames.unwrap_or(default_frames))
        };
        match self.plant_desync.filter(|frame| *frame >= soak.frames) {
            Some(frame) => Err(Failure::BadInput(format!(
                "--plant-desync {frame} is past the last frame; use 0 to {}, or raise --frames",
                soak.frames - 1
            ))),
            None => Ok(soak),
        }
    }

    fn bot_match(&self, content: &Content) -> Result<(Simulation, Bots), Failure> {
        let lineup = Lineup {
            players: self.players.into(),
            seed: self.seed,
            arena: self.arena.clone(),
            fighters: self.fighters.clone(),
            ruleset: self.ruleset.ruleset(content, Some(Mode::Rounds))?,
        };
        let simulation = lineup.simulation(content)?;
        if let Some(extra @ [_, ..]) = self.fighters.get(self.players.into()..) {
            let names = extra.join(", ");
            let players = self.players;
            remark!(
                "warning: --fighters names more than the {players} players, so these are not used: {names}"
            );
        }
        let bots = Bots::new(&simulation, Level::Hard, self.seed);
        Ok((simulation, bots))
    }
}

pub fn synctest(
    args: &SynctestArgs,
    content: &Content,
    output: &mut Output,
) -> Result<(), Failure> {
    let summary = if let Some(path) = &args.scenario {
        let scenario = Scenario::read(&Document::open(path)?, content)?;
        let soak = args.soak.soak(scenario.frames)?;
        coyote_lab::synctest_scenario(&scenario, soak, args.check_distance)?
    } else {
        let (simulation, mut bots) = args.soak.bot_match(content)?;
        coyote_lab::synctest(
            &simulation,
            args.soak.soak(DEFAULT_FRAMES)?,
            args.check_distance,
            |seat, state| bots.input(seat, state),
        )?
    };
    output.conclude(&summary, &summary, "")
}

pub fn netsim(args: &NetsimArgs, content: &Content, output: &mut Output) -> Result<(), Failure> {
    let (simulation, mut bots) = args.soak.bot_match(content)?;
    let netsim = Netsim {
        soak: args.soak.soak(DEFAULT_FRAMES)?,
        faults: LinkFaults {
            round_trip: Duration::from_millis(args.rtt),
            jitter: Duration::from_millis(args.jitter),
            loss: args.loss / 100.0,
        },
        absences: Absence::pair(&args.leave, &args.rejoin)?,
    };
    netsim.check(&simulation)?;
    let names: Vec<_> =
        simulation.setup().seats().map(|seat| format!("Bot {}", seat.index() + 1)).collect();
    let mut recording = Recording::new(args.replay.clone())?;
    recording.start(&simulation, &names);
    let result = netsim.run(
        &simulation,
        |seat, state| bots.input(seat, state),
        |event| match event {
            NetsimEvent::Frames(frames) => recording.record(frames),
            NetsimEvent::Desync(report) => recording.report(&simulation, &names, report),
        },
    )?;
    for seat in &result.late_returns {
        remark!(
            "Seat {seat} returned too late: the match ended before it played again. Raise --frames to see that."
        );
    }
    let stalled = result.stalled_percent;
    let rejoins = result.rejoins;
    let saved = recording.finish();
    output
        .conclude(
            &result,
            &result.summary,
            format_args!("stalled ticks   {stalled:.2}%\nrejoins         {rejoins}\n"),
        )
        .and(saved)
}
