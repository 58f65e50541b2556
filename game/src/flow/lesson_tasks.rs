//! Reads the lesson's tasks from `game/lesson`. Each has a scenario, and conditions that pass or
//! fail an attempt.

use coyote_content::{Content, Document};
use coyote_core::view::View;
use coyote_core::{Action, Event, MatchSetup, Outcome, Seat};
use coyote_lab::Scenario;
use coyote_mechanics::{Fx, JumpKind, Vec3};
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::controls::Control;

pub const STUDENT: Seat = Seat::ALL[0];
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/lesson");

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// The name of the task's scenario file, and part of its message ids.
    pub name: String,
    /// The button that the task teaches.
    #[serde(default)]
    pub control: Option<Control>,
    /// Where the player is to go.
    #[serde(default)]
    pub beacon: Option<Vec3>,
    passes: Vec<TaskCondition>,
    /// Each way to fail, with the name of its advice.
    fails: Vec<(TaskCondition, String)>,
}

/// Something that ends an attempt. The variants' names are written in `tasks.ron`.
#[derive(Clone, Deserialize)]
enum TaskCondition {
    /// The player reaches the beacon.
    Arrives,
    /// Any fighter falls off or is knocked out.
    Falls,
    Jumps(JumpKind),
    /// The player hurts the foe with this move.
    Lands(String),
    /// An attack by the player has this outcome.
    Deals(Outcome),
    /// An attack on the player has this outcome.
    Takes(Outcome),
    /// The foe gets out of a combo.
    LetsGo,
    /// The same, after a press that came too soon to start a move.
    Rushes,
    /// The player is dodging as the foe's attack ends.
    Evades,
}

/// How an attempt has ended.
pub enum Ending<'a> {
    Passed,
    /// Holds the name of the advice to give.
    Failed(&'a str),
}

/// One frame of an attempt.
pub struct TaskFrame<'a> {
    pub setup: &'a MatchSetup,
    pub before: &'a View,
    pub after: &'a View,
    pub events: &'a [Event],
    /// Whether a press of the task's button has started no move during the combo.
    pub has_lost_press: bool,
}

fn file(name: &str) -> Document {
    let path = format!("{name}.ron");
    Document::new(
        &path,
        FILES.get_file(&path).and_then(|file| file.contents_utf8()).unwrap_or_default(),
    )
}

pub fn tasks() -> Vec<Task> {
    #[derive(Deserialize)]
    struct TaskFile {
        tasks: Vec<Task>,
    }

    file("tasks").parse::<TaskFile>(1).expect("a test plays the lesson").tasks
}

impl Task {
    /// The task's scenario. Its inputs for the player's seat are a solution, and the others drive
    /// the foe.
    pub fn scenario(&self, stock: &Content) -> Scenario {
        let mut scenario =
            Scenario::read(&file(&self.name), stock).expect("a test plays the lesson");
        let mut rules = scenario.setup.rules().clone();
        rules.options.aim_assist = true;
        rules.arena_name = "lesson".to_owned();
        scenario.setup = MatchSetup::new(rules).expect("they were valid before");
        scenario
    }

    /// How the attempt ends on this frame, or `None` if it goes on.
    pub fn judge(&self, frame: &TaskFrame) -> Option<Ending<'_>> {
        if self.passes.iter().any(|condition| self.is_done(condition, frame)) {
            return Some(Ending::Passed);
        }
        let failure = self.fails.iter().find(|(condition, _)| self.is_done(condition, frame));
        failure.map(|(_, advice)| Ending::Failed(advice))
    }

    fn is_done(
        &self,
        condition: &TaskCondition,
        frame @ &TaskFrame { setup, before, after, events, has_lost_press }: &TaskFrame,
    ) -> bool {
        let feet = after.fighters[STUDENT.index()].position;
        let mut hits = events
            .iter()
            .filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None });
        match condition {
            TaskCondition::Arrives => {
                self.beacon.is_some_and(|beacon| (beacon - feet).length() < Fx::ONE)
            }
            TaskCondition::Falls => after
                .fighters
                .iter()
                .any(|one| one.position.y < Fx::int(-2) || one.action == Action::Out),
            TaskCondition::Jumps(kind) => events.iter().any(
                |event| matches!(event, Event::Jump { actor: STUDENT, how, .. } if how == kind),
            ),
            TaskCondition::Lands(name) => hits.any(|hit| {
                hit.actor == STUDENT
                    && hit.outcome.hurts()
                    && setup.fighter(STUDENT)[hit.move_id].name == *name
            }),
            TaskCondition::Deals(outcome) => {
                hits.any(|hit| hit.actor == STUDENT && hit.outcome == *outcome)
            }
            TaskCondition::Takes(outcome) => {
                hits.any(|hit| hit.target == STUDENT && hit.outcome == *outcome)
            }
            TaskCondition::LetsGo => before
                .fighters
                .iter()
                .zip(&after.fighters)
                .any(|(was, is)| was.combo > 0 && is.combo == 0),
            TaskCondition::Rushes => has_lost_press && self.is_done(&TaskCondition::LetsGo, frame),
            TaskCondition::Evades => {
                let ends_attack = |seat: Seat| {
                    let foe = &after.fighters[seat.index()];
                    let Action::Attack(id) = foe.action else { return false };
                    let attack = &setup.fighter(seat)[id];
                    foe.action_frame == attack.startup + attack.active
                };
                matches!(after.fighters[STUDENT.index()].action, Action::Dodge | Action::AirDodge)
                    && setup.seats().any(ends_attack)
            }
        }
    }
}
