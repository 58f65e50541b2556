//! `coyote run`: plays a scenario.

use std::fmt::Write;
use std::path::PathBuf;

use coyote_content::{Content, Document};
use coyote_core::{Event, MatchSetup, State};
use coyote_lab::{Rehearsal, Scenario, TraceLine};
use coyote_mechanics::Vec3;

use crate::output::{Failure, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The scenario's file.
    #[arg(value_name = "SCENARIO.ron")]
    scenario: PathBuf,
    /// Also say why each attack, jump or parry failed, and by how much.
    #[arg(long)]
    explain: bool,
}

pub fn run(args: &Args, content: &Content, output: &mut Output) -> Result<(), Failure> {
    let scenario = Scenario::read(&Document::open(&args.scenario)?, content)?;
    let mut rehearsal = Rehearsal::new(&scenario);
    while rehearsal.step().is_some() {
        let is_wanted = |event: &Event| args.explain || !matches!(event, Event::Miss { .. });
        let events: Vec<_> = rehearsal.events().iter().copied().filter(is_wanted).collect();
        let line = TraceLine::new(&scenario.setup, rehearsal.state(), &events);
        output.print(&line, line)?;
    }
    output.finish(ending(rehearsal.state(), &scenario.setup))?;
    let failures = rehearsal.failures();
    if failures.is_empty() { Ok(()) } else { Err(Failure::Failed(failures.join("\n"))) }
}

fn ending(state: &State, setup: &MatchSetup) -> String {
    let mut text = format!("after {} frames, checksum {}:\n", state.frame(), state.checksum());
    for (seat, entrant) in setup.seats().zip(&setup.rules().roster) {
        let (health, Vec3 { x, y, z }) =
            (state.fighter(seat).health(), state.fighter(seat).position());
        let _ = writeln!(
            text,
            "  {} {seat} is at ({x:.2}, {y:.2}, {z:.2}) with {health} health",
            entrant.kind
        );
    }
    text
}
