//! `coyote replay`: describes a replay, or simulates it again.

use std::fmt;
use std::path::{Path, PathBuf};

use coyote_core::{Checksum, FRAMES_PER_SECOND};
use coyote_replay::{Integrity, Replay};
use coyote_rollback::{Desync, Summary};
use serde::Serialize;

use crate::output::{Failure, Output, remark};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Simulate a replay again, and check every frame against the recording.
    Verify {
        /// The replay.
        file: PathBuf,
    },
    /// Say who played where, for how long, and whether the file is whole.
    Info {
        /// The replay.
        file: PathBuf,
    },
}

#[derive(Serialize)]
struct Verified<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(flatten)]
    ending: Integrity,
}

#[derive(Serialize)]
struct Info<'a> {
    frames: u32,
    checksum: Checksum,
    arena: &'a str,
    players: Vec<Player<'a>>,
    version: &'a str,
    same_rules: bool,
    reproducible_frames: u32,
    #[serde(flatten)]
    ending: Integrity,
    #[serde(skip_serializing_if = "Option::is_none")]
    desync: Option<Desync>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    fighter: &'a str,
    rounds_won: u16,
}

pub fn run(command: &Command, output: &mut Output) -> Result<(), Failure> {
    let (Command::Verify { file } | Command::Info { file }) = command;
    let replay = Replay::open(file).map_err(|error| Failure::BadInput(about(file, error)))?;
    let ending = replay.integrity();
    if let Command::Verify { .. } = command {
        let summary = replay.verify().map_err(|error| Failure::Failed(about(file, error)))?;
        if replay.reproducible_frames() < replay.frames() {
            remark!(
                "This version plays it differently from frame {} on. It can still be watched whole, \
                 and studied or taken over before that frame.",
                replay.reproducible_frames()
            );
        }
        output.conclude(
            &Verified { summary: &summary, ending },
            &summary,
            format_args!("file            {}\n", describe(ending)),
        )?;
    } else {
        let info = Info::of(&replay);
        output.print(&info, &info)?;
        output.finish("")?;
    }
    match ending {
        Integrity::Damaged { byte, .. } => Err(Failure::Failed(about(
            file,
            format_args!(
                "damaged in the part that starts at byte {byte}; the first {} frames are sound",
                replay.frames()
            ),
        ))),
        _ => Ok(()),
    }
}

fn about(file: &Path, what: impl fmt::Display) -> String {
    format!("{}: {what}", file.display())
}

fn describe(ending: Integrity) -> &'static str {
    match ending {
        Integrity::Whole => "whole",
        Integrity::CutShort => "cut short; it plays up to the cut",
        Integrity::Damaged { .. } => "damaged",
    }
}

impl<'a> Info<'a> {
    fn of(replay: &'a Replay) -> Self {
        let rules = replay.simulation().setup().rules();
        let last = replay.recorded_frame(replay.frames().saturating_sub(1));
        let players = replay.players().iter().zip(&rules.roster).enumerate().map(
            |(seat, (name, entrant))| Player {
                name,
                fighter: &entrant.kind,
                rounds_won: last.as_ref().map_or(0, |last| last.view.fighters[seat].wins),
            },
        );
        Self {
            frames: replay.frames(),
            checksum: replay.checksum(),
            arena: &rules.arena_name,
            players: players.collect(),
            version: replay.version(),
            same_rules: replay.reproducible_frames() == replay.frames(),
            reproducible_frames: replay.reproducible_frames(),
            ending: replay.integrity(),
            desync: replay.desync(),
        }
    }
}

/// Names come from the file, so they are escaped before they reach a terminal.
impl fmt::Display for Info<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.frames / u32::from(FRAMES_PER_SECOND);
        writeln!(out, "frames          {} ({}:{:02})", self.frames, seconds / 60, seconds % 60)?;
        writeln!(out, "checksum        {}", self.checksum)?;
        writeln!(out, "arena           {}", self.arena.escape_debug())?;
        for (seat, Player { name, fighter, rounds_won }) in self.players.iter().enumerate() {
            writeln!(
                out,
                "seat {seat}          {name:?} as {}, rounds won: {rounds_won}",
                fighter.escape_debug()
            )?;
        }
        let rules = if self.same_rules {
            "the same rules".to_owned()
        } else {
            format!(
                "other rules, so from frame {} on it can only be watched",
                self.reproducible_frames
            )
        };
        writeln!(out, "recorded by     version {}, with {rules}", self.version.escape_debug())?;
        if let Some(desync) = &self.desync {
            writeln!(out, "report of       {}", desync.to_string().escape_debug())?;
        }
        writeln!(out, "file            {}", describe(self.ending))
    }
}
