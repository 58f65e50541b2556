//! Scenarios: scripted fights that serve as tests, bug reports and experiments.

mod expect;
mod pin;
mod rows;
mod run;

use coyote_bot::Level;
use coyote_content::{Content, ContentError, Document};
use coyote_core::data::{Arena, Key, MatchKind, Rules, Solid, Spawn};
use coyote_core::{Checksum, Input, Inputs, MAX_FIGHTERS, MatchSetup, Seat, Team};
use coyote_mechanics::{Fx, Vec3};
use coyote_rollback::Simulation;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::play::export::{InputRun, input_of};
use expect::Expectation;
use rows::InputRow;
pub use run::ScenarioRun;

/// The version of the scenario format that is written.
pub(crate) const FORMAT: u32 = 2;
/// The format before it, which had a `checksum` of the state's bytes in place of `play_hash`.
const FIRST_FORMAT: u32 = 1;
/// An hour of play.
pub(crate) const MAX_FRAMES: u32 = coyote_content::MAX_SCENARIO_FRAMES;
const MAX_EXPECTATIONS: usize = 256;

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Who fights where.
    pub setup: MatchSetup,
    /// How many frames it lasts.
    pub frames: u32,
    /// The inputs of the seats that no bot plays.
    pub script: Script,
    /// The [`PlayHash`](coyote_replay::PlayHash) that its frames must have, if the file states
    /// one.
    pub play_hash: Option<Checksum>,
    /// A line for the user, if the file states a checksum, which is ignored.
    pub checksum_warning: Option<String>,
    bots: Vec<(Seat, Level)>,
    /// Each expectation, with its place in the file.
    expectations: Vec<(Expectation, String)>,
}

/// Inputs by frame.
#[derive(Clone, Debug, Default)]
pub struct Script(Vec<Inputs>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Scenario")]
struct File {
    format: u32,
    frames: u32,
    arena: Option<String>,
    solids: Option<Vec<Solid>>,
    fighters: Option<Vec<FighterEntry>>,
    rules: Option<Rules>,
    #[serde(default)]
    inputs: Vec<InputRow>,
    recorded: Option<Vec<Vec<InputRun>>>,
    checksum: Option<Checksum>,
    play_hash: Option<Checksum>,
    seed: Option<u64>,
    #[serde(default)]
    expect: Vec<Expectation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FighterEntry {
    kind: String,
    at: Vec3,
    facing: Option<(Fx, Fx)>,
    team: Option<u8>,
    health: Option<u16>,
    bot: Option<Level>,
}

/// Where a file is wrong, and what is wrong there.
type FieldError = (Vec<Key>, String);

fn entry_error(
    list: &'static str,
    index: usize,
    field: &'static str,
    message: impl ToString,
) -> FieldError {
    (vec![Key::Field(list), Key::Index(index), Key::Field(field)], message.to_string())
}

fn field_error(field: &'static str, message: impl ToString) -> FieldError {
    (vec![Key::Field(field)], message.to_string())
}

impl Scenario {
    /// Reads a scenario whose fighters and arena come from `content`.
    pub fn read(document: &Document, content: &Content) -> Result<Self, ContentError> {
        let is_first_format = document.parse::<IgnoredAny>(FIRST_FORMAT).is_ok();
        let file: File = document.parse(if is_first_format { FIRST_FORMAT } else { FORMAT })?;
        file.check(document, content).map_err(|(path, message)| document.error_at(&path, message))
    }

    /// A simulation of the setup.
    pub fn simulation(&self) -> Simulation {
        Simulation::new(self.setup.clone())
    }
}

impl Script {
    /// What everyone presses on `frame`. Past the last row, that is nothing.
    pub fn inputs(&self, frame: u32) -> Inputs {
        self.0.get(frame as usize).copied().unwrap_or_default()
    }

    /// What `seat` presses on `frame`.
    pub fn input(&self, seat: Seat, frame: u32) -> Input {
        self.inputs(frame)[seat.index()]
    }
}

impl File {
    fn check(&self, document: &Document, content: &Content) -> Result<Scenario, FieldError> {
        if !(1..=MAX_FRAMES).contains(&self.frames) {
            return Err(field_error(
                "frames",
                format!("is {}; use 1 to {MAX_FRAMES}", self.frames),
            ));
        }
        if self.format == FIRST_FORMAT && self.play_hash.is_some() {
            return Err(field_error(
                "format",
                format!("is {FIRST_FORMAT}, which has no play_hash; use {FORMAT}"),
            ));
        }
        let setup = match &self.rules {
            Some(rules) => self.own_rules(rules)?,
            None => self.sandbox(content)?,
        };
        let seats = setup.seats().count();
        let script = match &self.recorded {
            Some(runs) => self.recording(runs, seats)?,
            None => rows::script(&self.inputs, seats, self.frames)?,
        };
        let checksum_warning = self.checksum.map(|_| {
let message = "can no longer be compared, so it is ignored; renew it with `coyote run --pin` on this file";
document.error_at(&[Key::Field("checksum")], message).to_string() });
        Ok(Scenario {
            frames: self.frames,
            script,
            play_hash: self.play_hash,
            checksum_warning,
            bots: self.bots()?,
            expectations: self.expectations(&setup, document)?,
            setup,
        })
    }

    fn bots(&self) -> Result<Vec<(Seat, Level)>, FieldError> {
        let mut bots = Vec::new();
        for (seat, entry) in Seat::ALL.into_iter().zip(self.fighters.iter().flatten()) {
            let Some(level) = entry.bot else { continue };
            if let Some(row) = self.inputs.iter().position(|row| row.seat() == seat.index()) {
                let message = format!("is {seat}, which a bot plays; keep one of them");
                return Err(entry_error("inputs", row, "seat", message));
            }
            bots.push((seat, level));
        }
        Ok(bots)
    }

    fn expectations(
        &self,
        setup: &MatchSetup,
        document: &Document,
    ) -> Result<Vec<(Expectation, String)>, FieldError> {
        if self.expect.len() > MAX_EXPECTATIONS {
            let message =
                format!("has {} entries; give at most {MAX_EXPECTATIONS}", self.expect.len());
            return Err(field_error("expect", message));
        }
        let placed = |(index, expectation): (usize, &Expectation)| {
            expectation
                .check(setup, self.frames)
                .map_err(|(field, message)| entry_error("expect", index, field, message))?;
            Ok((
                expectation.clone(),
                document.error_at(&[Key::Field("expect"), Key::Index(index)], "").to_string(),
            ))
        };
        self.expect.iter().enumerate().map(placed).collect()
    }

    fn own_rules(&self, rules: &Rules) -> Result<MatchSetup, FieldError> {
        if self.arena.is_some() || self.solids.is_some() || self.fighters.is_some() {
            return Err(field_error(
                "rules",
                "cannot be given together with arena, solids or fighters, which it holds",
            ));
        }
        if self.seed.is_some() {
            return Err(field_error(
                "seed",
                "cannot be given together with rules, which have their own",
            ));
        }
        MatchSetup::new(rules.clone())
            .map_err(|problem| ([&[Key::Field("rules")], &*problem.path].concat(), problem.message))
    }

    fn sandbox(&self, content: &Content) -> Result<MatchSetup, FieldError> {
        let mut rules = self.arena(content)?;
        rules.options.kind = MatchKind::Sandbox;
        rules.options.aim_assist = false;
        rules.options.credit_frames = coyote_content::CREDIT_FRAMES;
        rules.seed = self.seed.unwrap_or_default();
        self.enter_fighters(&mut rules, content)?;
        MatchSetup::new(rules).map_err(|problem| (Vec::new(), problem.to_string()))
    }

    fn arena(&self, content: &Content) -> Result<Rules, FieldError> {
        match (&self.arena, &self.solids) {
            (Some(name), None) => {
                content.rules(name, [""; 0]).map_err(|error| field_error("arena", error))
            }
            (None, Some(solids)) => {
                let arena = Arena::from_solids(solids.clone());
                match arena.problems().into_iter().next() {
                    Some(problem) => Err((problem.path, problem.message)),
                    None => Ok(Rules::new(*content.tuning(), "", arena)),
                }
            }
            (Some(_), Some(_)) => {
                Err(field_error("solids", "cannot be given together with arena; keep one of them"))
            }
            (None, None) => Err(field_error(
                "arena",
                "is missing; give either an arena's name or a list of solids",
            )),
        }
    }

    fn enter_fighters(&self, rules: &mut Rules, content: &Content) -> Result<(), FieldError> {
        let fighters =
            self.fighters.as_ref().ok_or_else(|| field_error("fighters", "is missing; add it"))?;
        if !(1..=MAX_FIGHTERS).contains(&fighters.len()) {
            return Err(field_error(
                "fighters",
                format!("has {} entries; give 1 to {MAX_FIGHTERS}", fighters.len()),
            ));
        }
        // Whoever has no team gets a number that nobody was given.
        let is_unused = |team: &u8| fighters.iter().all(|entry| entry.team != Some(*team));
        let mut lone_teams = (0..).filter(is_unused);
        for (seat, entry) in fighters.iter().enumerate() {
            let fighter = content
                .fighter(&entry.kind)
                .map_err(|error| entry_error("fighters", seat, "kind", error))?;
            let start =
                Spawn::new(entry.at, entry.facing.map_or(Vec3::X, |(x, z)| Vec3::level(x, z)));
            if let Some(problem) = start.problems(&rules.arena.bounds).into_iter().next() {
                return Err((
                    [&[Key::Field("fighters"), Key::Index(seat)], &*problem.path].concat(),
                    problem.message,
                ));
            }
            if let Some(health) =
                entry.health.filter(|health| !(1..=fighter.health).contains(health))
            {
                return Err(entry_error(
                    "fighters",
                    seat,
                    "health",
                    format!("is {health}; use 1 to {}", fighter.health),
                ));
            }
            let entrant = rules.enter(&entry.kind, fighter.clone());
            entrant.start = Some(start);
            entrant.health = entry.health;
            entrant.team = Team(entry.team.or_else(|| lone_teams.next()).unwrap_or_default());
        }
        Ok(())
    }

    fn recording(
        &self,
        runs_by_seat: &[Vec<InputRun>],
        seats: usize,
    ) -> Result<Script, FieldError> {
        if !self.inputs.is_empty() {
            return Err(field_error(
                "recorded",
                "cannot be given together with inputs; keep one of them",
            ));
        }
        if runs_by_seat.len() != seats {
            let message =
                format!("has {} lists; give one for each of the {seats} seats", runs_by_seat.len());
            return Err(field_error("recorded", message));
        }
        let mut frames = Vec::new();
        for (seat, runs) in runs_by_seat.iter().enumerate() {
            let length: u64 = runs.iter().map(|run| u64::from(run.0)).sum();
            if length > u64::from(MAX_FRAMES) {
                let message = format!("lasts {length} frames; give at most {MAX_FRAMES}");
                return Err((vec![Key::Field("recorded"), Key::Index(seat)], message));
            }
            frames.resize(frames.len().max(length as usize), Inputs::default());
            let inputs =
                runs.iter().flat_map(|run| std::iter::repeat_n(input_of(*run), run.0 as usize));
            for (frame, input) in frames.iter_mut().zip(inputs) {
                frame[seat] = input;
            }
        }
        Ok(Script(frames))
    }
}
