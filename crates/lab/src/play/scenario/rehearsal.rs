//! A scenario being played: its script, its bots, and the watch on what it expects.

use coyote_bot::Bot;
use coyote_core::{Event, Events, Inputs, Seat, State};
use coyote_rollback::Simulation;

use super::Scenario;
use super::expect::Evidence;

/// A [`Scenario`], frame by frame.
///
/// ```
/// use coyote_content::{Content, Document};
/// use coyote_lab::{Rehearsal, Scenario};
///
/// let text = r#"(
///     format: 1, frames: 600, arena: "canyon",
///     fighters: [(kind: "duelist", at: (-3, 0, 0), bot: Hard), (kind: "warden", at: (3, 0, 0))],
///     expect: [Hits(seat: 0)],
/// )"#;
/// let scenario = Scenario::read(&Document::new("bully.ron", text), &Content::stock())?;
/// let mut rehearsal = Rehearsal::new(&scenario);
/// rehearsal.finish();
/// assert!(rehearsal.failures().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rehearsal<'a> {
    scenario: &'a Scenario,
    simulation: Simulation,
    state: State,
    events: Events,
    bots: Vec<(Seat, Bot)>,
    evidence: Vec<Evidence>,
}

impl<'a> Rehearsal<'a> {
    /// The scenario before its first frame.
    pub fn new(scenario: &'a Scenario) -> Self {
        let (simulation, seed) = (scenario.simulation(), scenario.setup.rules().seed);
        Self {
            scenario,
            state: simulation.first_state(),
            simulation,
            events: Events::explaining(),
            bots: scenario
                .bots
                .iter()
                .map(|&(seat, level)| (seat, Bot::new(seat, level, seed)))
                .collect(),
            evidence: vec![Evidence::default(); scenario.expectations.len()],
        }
    }

    /// Plays a frame and gives its inputs, unless the scenario is over.
    pub fn step(&mut self) -> Option<Inputs> {
        let (scenario, setup) = (self.scenario, self.simulation.setup());
        let mut inputs = (self.state.frame() < scenario.frames)
            .then(|| scenario.script.inputs(self.state.frame()))?;
        for (seat, bot) in &mut self.bots {
            inputs[seat.index()] = bot.input(&self.state, setup, self.simulation.colliders());
        }
        self.simulation.step(&mut self.state, &inputs, &mut self.events);
        for ((expectation, _), evidence) in scenario.expectations.iter().zip(&mut self.evidence) {
            expectation.watch(
                evidence,
                setup,
                &self.state,
                self.events.as_slice(),
                scenario.frames - 1,
            );
        }
        Some(inputs)
    }

    /// Plays the frames that are left, and gives their inputs.
    pub fn finish(&mut self) -> Vec<Inputs> {
        std::iter::from_fn(|| self.step()).collect()
    }

    /// The state after the latest frame.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What happened in that frame, misses included.
    pub fn events(&self) -> &[Event] {
        self.events.as_slice()
    }

    /// Each expectation that does not hold, with its place in the file. Ask once the scenario is
    /// over.
    pub fn failures(&self) -> Vec<String> {
        let watched = self.scenario.expectations.iter().zip(&self.evidence);
        let unmet = watched.filter_map(|((expected, place), seen)| {
            Some(format!("{place}{}", expected.failure(seen)?))
        });
        let ended = self.state.checksum();
        let checksum = self.scenario.checksum.filter(|expected| *expected != ended).map(|expected| {
            format!(
                "the scenario should end with checksum {expected}, but ended with {ended}; if you have changed it, \
                 remove its checksum, and if not, this version of the game plays it differently"
            )
        });
        unmet.chain(checksum).collect()
    }
}
