//! Writes a moment of any match as a scenario, and reads its inputs back.
//!
//! Invariant: an exported scenario needs no content folder. It holds the whole rules and every
//! input from frame 0, bit for bit, and it has been read back before anyone gets it.

use coyote_content::{Content, Document};
use coyote_core::{Events, Input, Inputs, Seat, State};
use coyote_replay::PlayHash;
use coyote_rollback::Simulation;

use crate::play::scenario::{FORMAT, MAX_FRAMES};
use crate::{LabError, Scenario};

const RUNS_PER_LINE: usize = 8;
/// Moves are this deep in the rules, and each gets a line of its own.
const LAID_OUT_DEPTH: usize = 5;

/// A number of frames with one input: the stick's x and z in 127ths, and the buttons as bits.
pub(crate) type InputRun = (u32, i8, i8, u8);

/// The input that a run holds.
pub(crate) fn input_of((_, x, z, buttons): InputRun) -> Input {
    bytemuck::cast([x.cast_unsigned(), z.cast_unsigned(), buttons])
}

impl Scenario {
    /// The text of a scenario that plays `inputs` from frame 0 of `simulation`, and ends after the
    /// last.
    pub fn export(simulation: &Simulation, inputs: &[Inputs]) -> Result<String, LabError> {
        write(simulation, inputs).map(|(text, _)| text)
    }
}

/// A scenario's text, and the state that it ends in.
pub(crate) fn write(
    simulation: &Simulation,
    inputs: &[Inputs],
) -> Result<(String, State), LabError> {
    let frames = inputs.len();
    if !(1..=MAX_FRAMES as usize).contains(&frames) {
        let message = format!(
            "cannot export a moment after {frames} frames; a scenario has 1 to {MAX_FRAMES}"
        );
        return Err(LabError::Invalid(message));
    }
    let mut state = simulation.first_state();
    let mut events = Events::default();
    let mut play_hash = PlayHash::default();
    for inputs in inputs {
        simulation.step(&mut state, inputs, &mut events);
        play_hash.add_frame(&simulation.view(&state), events.as_slice());
    }

    let play_hash = play_hash.value();
    let rules =
        Document::write(simulation.setup().rules(), LAID_OUT_DEPTH)?.replace('\n', "\n    ");
    let recorded: String = simulation.setup().seats().map(|seat| runs(inputs, seat)).collect();
    let text = format!(
        r#"// `coyote run --explain` plays this up to the moment at which it was exported.
(
    format: {FORMAT},
    frames: {frames},
    play_hash: "{play_hash}",
    rules: {rules},
    // For each seat, runs of (frames, stick x, stick z, buttons).
    recorded: [
{recorded}    ],
)
"#
    );
    Scenario::read(&Document::new("the exported scenario", &text), &Content::stock())?;
    Ok((text, state))
}

/// The list of one seat's runs, as text.
fn runs(inputs: &[Inputs], seat: Seat) -> String {
    let mut text = String::from("        [");
    for (index, run) in inputs.chunk_by(|a, b| a[seat.index()] == b[seat.index()]).enumerate() {
        let [x, z, buttons]: [u8; 3] = bytemuck::cast(run[0][seat.index()]);
        let gap = if index.is_multiple_of(RUNS_PER_LINE) { "\n            " } else { " " };
        text += &format!("{gap}({},{},{},{buttons}),", run.len(), x.cast_signed(), z.cast_signed());
    }
    text + "\n        ],\n"
}
