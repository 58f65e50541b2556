//! Scenarios: scripted fights that serve as tests, bug reports and experiments.

use coyote_content::{Content, ContentError, Document};
use coyote_core::data::{Arena, Key, Mode, Rules, Solid, Spawn};
use coyote_core::{Button, Checksum, Fx, Input, Inputs, MAX_FIGHTERS, MatchSetup, Seat, Team, Vec3};
use coyote_rollback::Venue;
use serde::Deserialize;

use crate::play::export::{Run, input_of};

/// The version of the scenario format.
pub(crate) const FORMAT: u32 = 1;
/// An hour of play.
pub(crate) const MAX_FRAMES: u32 = 216_000;
const MAX_ROWS: usize = 20_000;

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// Who fights where.
    pub setup: MatchSetup,
    /// How long for.
    pub frames: u32,
    /// What they press.
    pub script: Script,
    /// The checksum that the state after the last frame must have, if it states one.
    pub checksum: Option<Checksum>,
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
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cast {
    kind: String,
    at: Vec3,
    facing: Option<(Fx, Fx)>,
    team: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    seat: usize,
    from: u32,
    to: u32,
    #[serde(default)]
    stick: (Fx, Fx),
    #[serde(default)]
    hold: Vec<Button>,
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
            file.check(content).map_err(|(path, message)| document.error_at(&path, message))
        };
        read(document).map_err(|error| document.with_range(error, |copy| Vec::from_iter(read(copy).err())))
    }

    /// Its setup, with a stage.
    pub fn venue(&self) -> Venue {
        Venue::new(self.setup.clone())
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
    fn check(&self, content: &Content) -> Result<Scenario, Fault> {
        if !(1..=MAX_FRAMES).contains(&self.frames) {
            return Err(top_fault("frames", format!("is {}; use 1 to {MAX_FRAMES}", self.frames)));
        }
        let setup = match &self.rules {
            Some(rules) => self.own_rules(rules)?,
            None => self.sandbox(content)?,
        };
        let seats = setup.seats().count();
        let script = self.recorded.as_ref().map_or_else(|| self.script(seats), |runs| self.recording(runs, seats))?;
        Ok(Scenario { setup, frames: self.frames, script, checksum: self.checksum })
    }

    fn own_rules(&self, rules: &Rules) -> Result<MatchSetup, Fault> {
        if self.arena.is_some() || self.solids.is_some() || self.fighters.is_some() {
            return Err(top_fault("rules", "cannot be given together with arena, solids or fighters, which it holds"));
        }
        MatchSetup::new(rules.clone())
            .map_err(|problem| ([&[Key::Field("rules")], &*problem.path].concat(), problem.message))
    }

    fn sandbox(&self, content: &Content) -> Result<MatchSetup, Fault> {
        let mut rules = self.arena(content)?;
        (rules.options.mode, rules.options.aim_assist) = (Mode::Sandbox, false);
        self.cast(&mut rules, content)?;
        MatchSetup::new(rules).map_err(|problem| (Vec::new(), problem.to_string()))
    }

    fn arena(&self, content: &Content) -> Result<Rules, Fault> {
        match (&self.arena, &self.solids) {
            (Some(name), None) => content.rules(name, [""; 0]).map_err(|error| top_fault("arena", error)),
            (None, Some(solids)) => {
                let arena = Arena::from_solids(solids.clone());
                let problem = arena.problems().into_iter().next();
                problem.map_or(Ok(Rules::new(*content.tuning(), "", arena)), |problem| {
                    Err((problem.path, problem.message))
                })
            }
            (Some(_), Some(_)) => Err(top_fault("solids", "cannot be given together with arena; keep one of them")),
            (None, None) => Err(top_fault("arena", "is missing; give either an arena's name or a list of solids")),
        }
    }

    fn cast(&self, rules: &mut Rules, content: &Content) -> Result<(), Fault> {
        let fighters = self.fighters.as_ref().ok_or_else(|| top_fault("fighters", "is missing; add it"))?;
        if !(1..=MAX_FIGHTERS).contains(&fighters.len()) {
            return Err(top_fault("fighters", format!("has {} entries; give 1 to {MAX_FIGHTERS}", fighters.len())));
        }
        // Whoever has no team gets a number that nobody was given.
        let is_unused = |team: &u8| fighters.iter().all(|cast| cast.team != Some(*team));
        let mut lone_teams = (0..).filter(is_unused);
        for (seat, cast) in fighters.iter().enumerate() {
            let fighter = content.fighter(&cast.kind).map_err(|error| fault("fighters", seat, "kind", error))?;
            let start = Spawn::new(cast.at, cast.facing.map_or(Vec3::X, |(x, z)| Vec3::level(x, z)));
            if let Some(problem) = start.problems(&rules.arena.bounds).into_iter().next() {
                return Err(([&[Key::Field("fighters"), Key::Index(seat)], &*problem.path].concat(), problem.message));
            }
            let entrant = rules.enter(&cast.kind, fighter.clone());
            entrant.start = Some(start);
            entrant.team = Team(cast.team.or_else(|| lone_teams.next()).unwrap_or_default());
        }
        Ok(())
    }

    fn recording(&self, runs_by_seat: &[Vec<Run>], seats: usize) -> Result<Script, Fault> {
        if !self.inputs.is_empty() {
            return Err(top_fault("recorded", "cannot be given together with inputs; keep one of them"));
        }
        if runs_by_seat.len() != seats {
            let message = format!("has {} lists; give one for each of the {seats} seats", runs_by_seat.len());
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
            let inputs = runs.iter().flat_map(|run| std::iter::repeat_n(input_of(*run), run.0 as usize));
            frames.iter_mut().zip(inputs).for_each(|(frame, input)| frame[seat] = input);
        }
        Ok(Script(frames))
    }

    fn script(&self, seats: usize) -> Result<Script, Fault> {
        if self.inputs.len() > MAX_ROWS {
            return Err(top_fault("inputs", format!("has {} entries; give at most {MAX_ROWS}", self.inputs.len())));
        }
        // Each row is a change where it starts and the opposite one after it ends, so long rows cost no more.
        let mut changes = Vec::new();
        for (index, row) in self.inputs.iter().enumerate() {
            row.check(seats).map_err(|(field, message)| fault("inputs", index, field, message))?;
            changes.extend([(row.from, 1, row), (row.to.saturating_add(1), -1, row)]);
        }
        changes.sort_by_key(|(frame, sign, _)| (*frame, *sign));
        let (mut changes, mut held) = (changes.into_iter().peekable(), [Held::default(); MAX_FIGHTERS]);
        let last = self.inputs.iter().map(|row| row.to).max().unwrap_or_default().min(MAX_FRAMES);
        let frames = (0..=last).map(|frame| {
            while let Some((_, sign, row)) = changes.next_if(|(at, ..)| *at == frame) {
                held[row.seat].add(row, sign);
            }
            held.map(Held::input)
        });
        Ok(Script(frames.collect()))
    }
}

impl Row {
    fn check(&self, fighters: usize) -> Result<(), (&'static str, String)> {
        let (x, z) = self.stick;
        if self.seat >= fighters {
            Err(("seat", format!("is {}; seats count from 0, so use 0 to {}", self.seat, fighters - 1)))
        } else if self.to < self.from {
            Err(("to", format!("is {}, which is before from; use {} or more", self.to, self.from)))
        } else if ![x, z].iter().all(|part| (Fx::int(-100)..=Fx::int(100)).contains(part)) {
            Err(("stick", format!("is ({x}, {z}); use -100 to 100 for each part, where length 1 is full tilt")))
        } else {
            Ok(())
        }
    }
}

/// The sum of the rows that cover one frame of one seat.
#[derive(Clone, Copy, Default)]
struct Held {
    stick: [f64; 2],
    buttons: [i32; Button::ALL.len()],
}

impl Held {
    fn add(&mut self, row: &Row, sign: i32) {
        // Sums of fixed-point values are exact in f64, so a row that ends leaves nothing behind.
        self.stick[0] += f64::from(sign) * row.stick.0.to_num::<f64>();
        self.stick[1] += f64::from(sign) * row.stick.1.to_num::<f64>();
        for (count, button) in self.buttons.iter_mut().zip(Button::ALL) {
            *count += sign * i32::from(row.hold.contains(button));
        }
    }

    fn input(self) -> Input {
        let largest = self.stick[0].abs().max(self.stick[1].abs()).max(1.0);
        let [x, z] = self.stick.map(|part| Fx::from_num(part / largest));
        let held = Button::ALL.iter().zip(self.buttons).filter(|(_, count)| *count > 0);
        held.fold(Input::default().with_stick(Vec3::level(x, z)), |input, (button, _)| input.with(*button))
    }
}
