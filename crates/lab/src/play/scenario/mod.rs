//! Scenarios: scripted fights that serve as tests, bug reports and experiments.

mod expect;
mod rehearsal;
mod rows;

use coyote_bot::Level;
use coyote_content::{Content, ContentError, Document};
use coyote_core::data::{Arena, Key, MatchKind, Rules, Solid, Spawn};
use coyote_core::{Checksum, Input, Inputs, MAX_FIGHTERS, MatchSetup, Seat, Team};
use coyote_mechanics::{Fx, Vec3};
use coyote_rollback::Simulation;
use serde::Deserialize;

use crate::play::export::{Run, input_of};
use expect::Expectation;
pub use rehearsal::Rehearsal;
use rows::Row;

/// The version of the scenario format.
pub(crate) const FORMAT: u32 = 1;
/// An hour of play.
pub(crate) const MAX_FRAMES: u32 = 216_000;
const MAX_EXPECTATIONS: usize = 256;

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Who fights where.
    pub setup: MatchSetup,
    /// How long for.
    pub frames: u32,
    /// What they press, apart from those whom bots play.
    pub script: Script,
    /// The checksum that the state after the last frame must have, if it states one.
    pub checksum: Option<Checksum>,
    bots: Vec<(Seat, Level)>,
    /// Each with its place in the file.
    expectations: Vec<(Expectation, String)>,
}

/// Inputs by frame.
#[derive(Clone, Debug, Default)]
pub struct Script(Vec<Inputs>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Scenario")]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    frames: u32,
    arena: Option<String>,
    solids: Option<Vec<Solid>>,
    fighters: Option<Vec<Cast>>,
    rules: Option<Rules>,
    #[serde(default)]
    inputs: Vec<Row>,
    recorded: Option<Vec<Vec<Run>>>,
    checksum: Option<Checksum>,
    seed: Option<u64>,
    #[serde(default)]
    expect: Vec<Expectation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cast {
    kind: String,
    at: Vec3,
    facing: Option<(Fx, Fx)>,
    team: Option<u8>,
    health: Option<u16>,
    bot: Option<BotLevel>,
}

#[derive(Clone, Copy, Deserialize)]
enum BotLevel {
    Easy,
    Normal,
    Hard,
}

/// Where a file is wrong, and what is wrong there.
type Fault = (Vec<Key>, String);

fn fault(list: &'static str, index: usize, field: &'static str, message: impl ToString) -> Fault {
    (vec![Key::Field(list), Key::Index(index), Key::Field(field)], message.to_string())
}

fn top_fault(field: &'static str, message: impl ToString) -> Fault {
    (vec![Key::Field(field)], message.to_string())
}

impl Scenario {
    /// Reads a scenario whose fighters and arena come from `content`.
    pub fn read(document: &Document, content: &Content) -> Result<Self, ContentError> {
        let read = |document: &Document| {
            let file: File = document.parse(FORMAT)?;
            file.check(document, content)
                .map_err(|(path, message)| document.error_at(&path, message))
        };
        read(document)
            .map_err(|error| document.with_range(error, |copy| Vec::from_iter(read(copy).err())))
    }

    /// Its setup, with a stage.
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
    fn check(&self, document: &Document, content: &Content) -> Result<Scenario, Fault> {
        if !(1..=MAX_FRAMES).contains(&self.frames) {
            return Err(top_fault("frames", format!("is {}; use 1 to {MAX_FRAMES}", self.frames)));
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
        let (bots, expectations) = (self.bots()?, self.expectations(&setup, document)?);
        Ok(Scenario {
            setup,
            frames: self.frames,
            script,
            checksum: self.checksum,
            bots,
            expectations,
        })
    }

    fn bots(&self) -> Result<Vec<(Seat, Level)>, Fault> {
        let cast = Seat::ALL.into_iter().zip(self.fighters.iter().flatten());
        let bot = |(seat, level): (Seat, BotLevel)| match self
            .inputs
            .iter()
            .position(|row| row.seat() == seat.index())
        {
            Some(row) => Err(fault(
                "inputs",
                row,
                "seat",
                format!("is {seat}, which a bot plays; keep one of them"),
            )),
            None => Ok((seat, Level::ALL[level as usize])),
        };
        cast.filter_map(|(seat, cast)| Some((seat, cast.bot?))).map(bot).collect()
    }

    fn expectations(
        &self,
        setup: &MatchSetup,
        document: &Document,
    ) -> Result<Vec<(Expectation, String)>, Fault> {
        if self.expect.len() > MAX_EXPECTATIONS {
            let message =
                format!("has {} entries; give at most {MAX_EXPECTATIONS}", self.expect.len());
            return Err(top_fault("expect", message));
        }
        let placed = |(index, expectation): (usize, &Expectation)| {
            expectation
                .check(setup, self.frames)
                .map_err(|(field, message)| fault("expect", index, field, message))?;
            Ok((
                expectation.clone(),
                document.error_at(&[Key::Field("expect"), Key::Index(index)], "").to_string(),
            ))
        };
        self.expect.iter().enumerate().map(placed).collect()
    }

    fn own_rules(&self, rules: &Rules) -> Result<MatchSetup, Fault> {
        if self.arena.is_some() || self.solids.is_some() || self.fighters.is_some() {
            return Err(top_fault(
                "rules",
                "cannot be given together with arena, solids or fighters, which it holds",
            ));
        }
        if self.seed.is_some() {
            return Err(top_fault(
                "seed",
                "cannot be given together with rules, which have their own",
            ));
        }
        MatchSetup::new(rules.clone())
            .map_err(|problem| ([&[Key::Field("rules")], &*problem.path].concat(), problem.message))
    }

    fn sandbox(&self, content: &Content) -> Result<MatchSetup, Fault> {
        let mut rules = self.arena(content)?;
        (rules.options.kind, rules.options.aim_assist) = (MatchKind::Sandbox, false);
        rules.seed = self.seed.unwrap_or_default();
        self.cast(&mut rules, content)?;
        MatchSetup::new(rules).map_err(|problem| (Vec::new(), problem.to_string()))
    }

    fn arena(&self, content: &Content) -> Result<Rules, Fault> {
        match (&self.arena, &self.solids) {
            (Some(name), None) => {
                content.rules(name, [""; 0]).map_err(|error| top_fault("arena", error))
            }
            (None, Some(solids)) => {
                let arena = Arena::from_solids(solids.clone());
                let problem = arena.problems().into_iter().next();
                problem.map_or(Ok(Rules::new(*content.tuning(), "", arena)), |problem| {
                    Err((problem.path, problem.message))
                })
            }
            (Some(_), Some(_)) => {
                Err(top_fault("solids", "cannot be given together with arena; keep one of them"))
            }
            (None, None) => Err(top_fault(
                "arena",
                "is missing; give either an arena's name or a list of solids",
            )),
        }
    }

    fn cast(&self, rules: &mut Rules, content: &Content) -> Result<(), Fault> {
        let fighters =
            self.fighters.as_ref().ok_or_else(|| top_fault("fighters", "is missing; add it"))?;
        if !(1..=MAX_FIGHTERS).contains(&fighters.len()) {
            return Err(top_fault(
                "fighters",
                format!("has {} entries; give 1 to {MAX_FIGHTERS}", fighters.len()),
            ));
        }
        // Whoever has no team gets a number that nobody was given.
        let is_unused = |team: &u8| fighters.iter().all(|cast| cast.team != Some(*team));
        let mut lone_teams = (0..).filter(is_unused);
        for (seat, cast) in fighters.iter().enumerate() {
            let fighter = content
                .fighter(&cast.kind)
                .map_err(|error| fault("fighters", seat, "kind", error))?;
            let start =
                Spawn::new(cast.at, cast.facing.map_or(Vec3::X, |(x, z)| Vec3::level(x, z)));
            if let Some(problem) = start.problems(&rules.arena.bounds).into_iter().next() {
                return Err((
                    [&[Key::Field("fighters"), Key::Index(seat)], &*problem.path].concat(),
                    problem.message,
                ));
            }
            if let Some(health) =
                cast.health.filter(|health| !(1..=fighter.health).contains(health))
            {
                return Err(fault(
                    "fighters",
                    seat,
                    "health",
                    format!("is {health}; use 1 to {}", fighter.health),
                ));
            }
            let entrant = rules.enter(&cast.kind, fighter.clone());
            (entrant.start, entrant.health) = (Some(start), cast.health);
            entrant.team = Team(cast.team.or_else(|| lone_teams.next()).unwrap_or_default());
        }
        Ok(())
    }

    fn recording(&self, runs_by_seat: &[Vec<Run>], seats: usize) -> Result<Script, Fault> {
        if !self.inputs.is_empty() {
            return Err(top_fault(
                "recorded",
                "cannot be given together with inputs; keep one of them",
            ));
        }
        if runs_by_seat.len() != seats {
            let message =
                format!("has {} lists; give one for each of the {seats} seats", runs_by_seat.len());
            return Err(top_fault("recorded", message));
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
            frames.iter_mut().zip(inputs).for_each(|(frame, input)| frame[seat] = input);
        }
        Ok(Script(frames))
    }
}
