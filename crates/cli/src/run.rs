//! `coyote run`: plays a scenario.

use std::fmt::Write;
use std::path::PathBuf;

use coyote_content::{Content, Document};
use coyote_core::{Events, MatchSetup, State, Vec3};
use coyote_lab::{Scenario, TraceLine};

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
    let venue = scenario.venue();
    let mut state = venue.first_state();
    let mut events = if args.explain { Events::explaining() } else { Events::default() };
    for frame in 0..scenario.frames {
        venue.step(&mut state, &scenario.script.inputs(frame), &mut events);
        let line = TraceLine::new(venue.setup(), &state, events.as_slice());
        output.print(&line, line)?;
    }
    output.finish(ending(&state, venue.setup()))?;
    match scenario.checksum {
        Some(expected) if expected != state.checksum() => Err(Failure::Failed(format!(
            "the scenario should end with checksum {expected}, but ended with {}; if you have changed it, \
             remove its checksum, and if not, this version of the game plays it differently",
            state.checksum()
        ))),
        _ => Ok(()),
    }
}

fn ending(state: &State, setup: &MatchSetup) -> String {
    let mut text = format!("after {} frames, checksum {}:\n", state.frame(), state.checksum());
    for (seat, entrant) in setup.seats().zip(&setup.rules().roster) {
        let (health, Vec3 { x, y, z }) = (state.fighter(seat).health(), state.fighter(seat).position());
        let _ = writeln!(text, "  {} {seat} is at ({x:.2}, {y:.2}, {z:.2}) with {health} health", entrant.kind);
    }
    text
}
