//! `coyote run`: plays a scenario.

use std::path::{Path, PathBuf};
use std::{fs, io};

use coyote_content::{Content, Document};
use coyote_core::{Checksum, Event, MatchSetup, State};
use coyote_lab::{Scenario, ScenarioRun, TraceLine};
use coyote_mechanics::Vec3;

use crate::output::{Failure, Output, remark};

#[derive(clap::Args)]
pub struct Args {
    /// The scenario's file.
    #[arg(value_name = "SCENARIO.ron")]
    scenario: PathBuf,
    /// Also say why each attack, jump or parry failed, and by how much.
    #[arg(long)]
    explain: bool,
    /// If its expectations hold, write the hash of what was played into the file, in place of any
    /// play_hash or checksum.
    #[arg(long)]
    pin: bool,
}

pub fn run(args: &Args, content: &Content, output: &mut Output) -> Result<(), Failure> {
    let scenario = Scenario::read(&Document::open(&args.scenario)?, content)?;
    if let Some(warning) = &scenario.checksum_warning
        && !args.pin
    {
        remark!("warning: {warning}");
    }
    let mut run = ScenarioRun::new(&scenario);
    while run.step().is_some() {
        let is_wanted = |event: &Event| args.explain || !matches!(event, Event::Miss { .. });
        let events: Vec<_> = run.events().iter().copied().filter(is_wanted).collect();
        let line = TraceLine::new(&scenario.setup, run.state(), &events);
        output.print(&line, line)?;
    }
    output.finish(ending(run.state(), &scenario.setup))?;
    let failures = if args.pin { run.unmet_expectations() } else { run.failures() };
    if !failures.is_empty() {
        return Err(Failure::Failed(failures.join("\n")));
    }
    if args.pin {
        let file = args.scenario.display();
        let hash = run.play_hash();
        pin(&args.scenario, &scenario, hash, content).map_err(|error| {
            Failure::Failed(format!("cannot write play_hash {hash} into {file}: {error}"))
        })?;
        remark!("{file} now has play_hash {hash}.");
    }
    Ok(())
}

/// Writes a copy and renames that, so that a full disk cannot damage the scenario.
fn pin(path: &Path, scenario: &Scenario, hash: Checksum, content: &Content) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let text = scenario.pin(&fs::read_to_string(&path)?, hash, content).ok_or_else(|| {
        io::Error::other("set format: 2 and play_hash by hand, and remove any checksum")
    })?;
    let copy = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let replaced = fs::write(&copy, text)
        .and_then(|()| fs::set_permissions(&copy, permissions))
        .and_then(|()| fs::rename(&copy, &path));
    if replaced.is_err() {
        fs::remove_file(&copy).ok();
    }
    replaced
}

fn ending(state: &State, setup: &MatchSetup) -> String {
    let mut text = format!("after {} frames, checksum {}:\n", state.frame(), state.checksum());
    for (seat, entrant) in setup.seats().zip(&setup.rules().roster) {
        let health = state.fighter(seat).health();
        let Vec3 { x, y, z } = state.fighter(seat).position();
        text += &format!(
            "  {} {seat} is at ({x:.2}, {y:.2}, {z:.2}) with {health} health\n",
            entrant.kind
        );
    }
    text
}
