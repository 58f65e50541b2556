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
    fails: Vec<TaskCondition>,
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
}

/// One frame of an attempt.
pub struct TaskFrame<'a> {
    pub setup: &'a MatchSetup,
    pub before: &'a View,
    pub after: &'a View,
    pub events: &'a [Event],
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

    /// Whether the attempt has passed or failed on this frame, or `None` if it goes on.
    pub fn judge(&self, frame: &TaskFrame) -> Option<bool> {
        let any = |conditions: &[TaskCondition]| {
            conditions.iter().any(|condition| self.is_done(condition, frame))
        };
        if any(&self.passes) { Some(true) } else { any(&self.fails).then_some(false) }
    }

    fn is_done(
        &self,
        condition: &TaskCondition,
        &TaskFrame { setup, before, after, events }: &TaskFrame,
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
        }
    }
}
