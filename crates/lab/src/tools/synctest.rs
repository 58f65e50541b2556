//! Rolls back on every frame, and checks that this changes nothing.

use coyote_core::{Field, Input, Seat, State};
use coyote_rollback::{Match, MatchError, Simulation, Summary};

use crate::tools::reference::{ReferenceRun, plant_desync};
use crate::{LabError, Scenario, ScenarioRun};

/// How long a soak runs, and whether a desync is planted in it.
#[derive(Clone, Debug)]
pub struct Soak {
    /// How many final frames the soak lasts.
    pub frames: u32,
    /// Corrupts one state after this frame.
    pub plant_desync: Option<u32>,
    /// The field to corrupt, if not the first fighter's health.
    pub planted_field: Option<Field>,
}

impl Soak {
    /// A soak of `frames` frames, with no planted desync.
    pub fn of(frames: u32) -> Self {
        Self { frames, plant_desync: None, planted_field: None }
    }
}

/// Plays a match in which every tick goes back `check_distance` frames and simulates them again.
/// It stops at the first desync, which the summary then names.
pub fn synctest(
    simulation: &Simulation,
    soak: Soak,
    check_distance: u8,
    mut input: impl FnMut(Seat, &State) -> Input,
) -> Result<Summary, LabError> {
    let mut game =
        Match::synctest(simulation.clone(), check_distance)?.ending_at(Some(soak.frames));
    plant_desync(&mut game, &soak);
    let mut reference = ReferenceRun::new(simulation);
    let mut desync = None;
    while desync.is_none() && !game.is_over() {
        desync = match game.tick(&mut input) {
            Ok(_) => reference.follow(&game.take_final_frames()),
            Err(MatchError::Desync(desync)) => Some(desync),
            Err(error) => return Err(error.into()),
        };
        game.take_cues();
    }
    let mut summary = game.summary().clone();
    if let Some(desync) = desync {
        summary.record_desync(desync);
    }
    Ok(summary)
}

/// Runs a [`synctest`] on the inputs of `scenario`. Its bots stop at its last frame.
pub fn synctest_scenario(
    scenario: &Scenario,
    soak: Soak,
    check_distance: u8,
) -> Result<Summary, LabError> {
    let played = ScenarioRun::new(scenario).finish();
    synctest(&scenario.simulation(), soak, check_distance, |seat, state| {
        match played.get(state.frame() as usize) {
            Some(inputs) => inputs[seat.index()],
            None => scenario.script.input(seat, state.frame()),
        }
    })
}
