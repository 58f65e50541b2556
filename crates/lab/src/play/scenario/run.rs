//! Plays a scenario: feeds it its script and its bots, and checks its expectations.

use coyote_bot::Bot;
use coyote_core::{Checksum, Event, Events, Inputs, Seat, State};
use coyote_replay::PlayHash;
use coyote_rollback::Simulation;

use super::Scenario;
use super::expect::Observed;

/// Plays a [`Scenario`] frame by frame.
///
/// ```
/// use coyote_content::{Content, Document};
/// use coyote_lab::{Scenario, ScenarioRun};
///
/// let text = r#"(
///     format: 2, frames: 600, arena: "canyon",
///     fighters: [(kind: "duelist", at: (-3, 0, 0), bot: Hard), (kind: "warden", at: (3, 0, 0))],
///     expect: [Hits(seat: 0)],
/// )"#;
/// let scenario = Scenario::read(&Document::new("bully.ron", text), &Content::stock())?;
/// let mut run = ScenarioRun::new(&scenario);
/// run.finish();
/// assert!(run.failures().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ScenarioRun<'a> {
    scenario: &'a Scenario,
    simulation: Simulation,
    state: State,
    events: Events,
    bots: Vec<(Seat, Bot)>,
    observed: Vec<Observed>,
    play_hash: PlayHash,
}

impl<'a> ScenarioRun<'a> {
    /// The scenario before its first frame.
    pub fn new(scenario: &'a Scenario) -> Self {
        let simulation = scenario.simulation();
        let seed = scenario.setup.rules().seed;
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
            observed: vec![Observed::default(); scenario.expectations.len()],
            play_hash: PlayHash::default(),
        }
    }

    /// Plays a frame and gives its inputs, unless the scenario is over.
    pub fn step(&mut self) -> Option<Inputs> {
        let scenario = self.scenario;
        let setup = self.simulation.setup();
        if self.state.frame() >= scenario.frames {
            return None;
        }
        let mut inputs = scenario.script.inputs(self.state.frame());
        for (seat, bot) in &mut self.bots {
            inputs[seat.index()] = bot.input(&self.state, setup, self.simulation.colliders());
        }
        self.simulation.step(&mut self.state, &inputs, &mut self.events);
        self.play_hash.add_frame(&self.simulation.view(&self.state), self.events.as_slice());
        for ((expectation, _), observed) in scenario.expectations.iter().zip(&mut self.observed) {
            expectation.watch(
                observed,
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

    /// What happened in the latest frame, misses included.
    pub fn events(&self) -> &[Event] {
        self.events.as_slice()
    }

    /// The hash of the frames that have been played.
    pub fn play_hash(&self) -> Checksum {
        self.play_hash.value()
    }

    /// Each expectation that does not hold, with its place in the file. Call it once the scenario
    /// is over.
    pub fn unmet_expectations(&self) -> Vec<String> {
        let watched = self.scenario.expectations.iter().zip(&self.observed);
        watched
            .filter_map(|((expected, place), seen)| {
                Some(format!("{place}{}", expected.failure(seen)?))
            })
            .collect()
    }

    /// The unmet expectations, and a message if the play hash is not the one that the file states.
    pub fn failures(&self) -> Vec<String> {
        let mut failures = self.unmet_expectations();
        let actual = self.play_hash();
        if let Some(expected) = self.scenario.play_hash
            && expected != actual
        {
            failures.push(format!(
                "the scenario should have play_hash {expected}, but has {actual}; if you have \
                 changed it, renew that with `coyote run --pin`, and if not, this version of the \
                 game plays it differently"
            ));
        }
        failures
    }
}
