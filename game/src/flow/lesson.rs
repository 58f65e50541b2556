//! Runs the lesson: repeats each task until it is passed, with feedback on what went wrong.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::view::View;
use coyote_core::{Action, Event, Reason, State};
use coyote_lab::{Overlay, Scenario, VerdictFeed, VerdictLine};
use coyote_rollback::{Frame, Match};

use super::activation::Activated;
use super::lesson_tasks::{Ending, STUDENT, Task, TaskFrame, tasks};
use super::library::Library;
use super::screen::{AdvanceSet, CurrentDisplay, FlowCommands, PlayTime, Screen};
use crate::controls::{Control, Controls, InputDevice};
use crate::display::{MatchDisplay, Purpose};
use crate::settings::Settings;
use crate::words::{self, tr};

/// How long play goes on after an attempt has ended.
const RETRY_DELAY: Duration = Duration::from_millis(1100);
/// An attack that has missed so far may still land within this many frames.
const SWING_FRAMES: u32 = 6;
/// A verdict this recent is taken as the reason why an attempt failed.
const RECENT_FRAMES: u32 = 45;

/// The key and the gamepad button that skip a task, unless they are bound to a control.
pub const SKIP_KEYS: [&str; 2] = ["Tab", "Select"];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(on_action).add_systems(Update, advance.in_set(AdvanceSet));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonAction {
    Begin,
    SkipTask,
}

/// The activity of one task of the lesson.
#[derive(Component)]
pub struct Lesson {
    pub task: Task,
    /// The task's index in the lesson.
    pub index: usize,
    pub task_count: usize,
    pub feedback: Option<Feedback>,
    pub scenario: Scenario,
    attempt: Attempt,
}

/// What the player is told about their latest attempt.
#[derive(Clone, PartialEq)]
pub enum Feedback {
    Passed,
    Verdict(Reason),
    /// The attempt failed, and the rules have no verdict on it. Holds the name of the advice.
    Advice(String),
}

struct Attempt {
    game: Match,
    /// The state of the latest frame that has been judged.
    state: State,
    verdicts: VerdictFeed,
    /// The frame of the last verdict that was shown to the player.
    reported_frame: Option<u32>,
    /// How long ago the attempt passed or failed.
    over_for: Option<Duration>,
    presses: LostPresses,
}

/// Counts the presses that have started no move. The rules have no verdict on a press that the next
/// one replaces in the buffer.
#[derive(Default)]
struct LostPresses {
    was_down: bool,
    count: u32,
}

impl LostPresses {
    /// `before` is the view that `frame` started from.
    fn follow(&mut self, control: Option<Control>, before: &View, frame: &Frame) {
        let is_idle = before.fighters[STUDENT.index()].action == Action::Free;
        if is_idle && before.fighters.iter().all(|fighter| fighter.combo == 0) {
            self.count = 0;
        }
        let input = frame.inputs[STUDENT.index()];
        let is_down = control.and_then(Control::button).is_some_and(|button| input.holds(button));
        self.count += u32::from(is_down && !self.was_down);
        self.was_down = is_down;
        if frame.events.iter().any(|event| matches!(event, Event::Attack { actor: STUDENT, .. })) {
            self.count = self.count.saturating_sub(1);
        }
    }
}

impl Attempt {
    fn new(scenario: &Scenario) -> Self {
        let game = Match::local(scenario.simulation()).expect("a test plays the lesson");
        Self {
            state: *game.state(),
            game,
            verdicts: default(),
            reported_frame: None,
            over_for: None,
            presses: default(),
        }
    }
}

impl Lesson {
    /// Updates the feedback from a final frame, and ends the attempt if it has passed or failed.
    fn judge(&mut self, frame: &Frame) {
        let Self {
            task,
            feedback,
            attempt: Attempt { game, state, verdicts, reported_frame, over_for, presses },
            ..
        } = self;
        let simulation = game.simulation();
        let before = std::mem::replace(state, frame.state);
        if *feedback == Some(Feedback::Passed) {
            return;
        }
        verdicts.follow(&Overlay::new(simulation, &before, &frame.inputs));
        let is_due = |verdict: &&VerdictLine| {
            let is_settled =
                verdict.move_id.is_none() || frame.number > verdict.frame + SWING_FRAMES;
            is_settled
                && verdict.seat == STUDENT
                && Some(verdict.frame) > *reported_frame
                && words::reason("coach", verdict.reason).is_some()
        };
        if let Some(verdict) = verdicts.verdicts().iter().find(is_due) {
            *feedback = Some(Feedback::Verdict(verdict.reason));
            *reported_frame = Some(verdict.frame);
        }
        let before = &simulation.view(&before);
        let after = &simulation.view(&frame.state);
        presses.follow(task.control, before, frame);
        let outcome = task.judge(&TaskFrame {
            setup: simulation.setup(),
            before,
            after,
            events: &frame.events,
            has_lost_press: presses.count > 0,
        });
        match outcome {
            // A success counts even while a failed attempt is running out.
            Some(Ending::Passed) => {
                *over_for = Some(Duration::ZERO);
                *feedback = Some(Feedback::Passed);
            }
            Some(Ending::Failed(advice)) if over_for.is_none() => {
                *over_for = Some(Duration::ZERO);
                let is_explained = reported_frame
                    .is_some_and(|reported_frame| frame.number < reported_frame + RECENT_FRAMES);
                if !is_explained {
                    *feedback = Some(Feedback::Advice(advice.to_owned()));
                }
            }
            _ => {}
        }
    }
}

fn on_action(
    activated: On<Activated<LessonAction>>,
    mut commands: Commands,
    lesson: Option<Single<&Lesson>>,
) {
    let next = match (activated.action, lesson) {
        (LessonAction::Begin, _) => 0,
        (LessonAction::SkipTask, Some(lesson)) => lesson.index + 1,
        (LessonAction::SkipTask, None) => return,
    };
    commands.run_system_cached_with(set_task, next);
}

fn set_task(
    In(index): In<usize>,
    mut commands: Commands,
    library: Res<Library>,
    mut settings: ResMut<Settings>,
) {
    let tasks = tasks();
    let Some(task) = tasks.get(index).cloned() else {
        settings.has_learned = true;
        return commands.open_screen(Screen::LessonComplete);
    };
    let scenario = task.scenario(&library.stock);
    let attempt = Attempt::new(&scenario);
    let players = scenario.setup.seats().map(|seat| (tr!("teacher"), seat == STUDENT));
    let display = MatchDisplay::new(
        Purpose::Lesson,
        attempt.game.simulation(),
        attempt.game.state(),
        players,
    );
    let display = MatchDisplay { beacon: task.beacon, ..display };
    commands.start_activity(
        display,
        Lesson { task, index, task_count: tasks.len(), feedback: None, scenario, attempt },
    );
}

fn advance(
    mut commands: Commands,
    mut lesson: Single<&mut Lesson>,
    mut display: If<ResMut<CurrentDisplay>>,
    mut controls: ResMut<Controls>,
    time: PlayTime,
) {
    let Lesson { scenario, attempt, .. } = &mut **lesson;
    let result = attempt.game.advance(time.delta(), |seat, state| match seat {
        STUDENT => controls.sample(seat, InputDevice::all()),
        _ => scenario.script.input(seat, state.frame() % scenario.frames),
    });
    if let Err(error) = result {
        return commands.abort_activity(error);
    }
    attempt.over_for = attempt.over_for.map(|over_for| over_for + time.delta());
    let held = |seat| (seat == STUDENT).then(|| controls.peek(seat, InputDevice::all()));
    for frame in display.sync_with(&mut attempt.game, held) {
        lesson.judge(&frame);
    }
    match lesson.feedback {
        _ if lesson.attempt.over_for < Some(RETRY_DELAY) => {}
        Some(Feedback::Passed) => commands.run_system_cached_with(set_task, lesson.index + 1),
        _ => {
            lesson.attempt = Attempt::new(&lesson.scenario);
            let view = display.simulation.view(&lesson.attempt.state);
            display.cut_to(view);
        }
    }
}
