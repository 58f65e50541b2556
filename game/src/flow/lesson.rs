//! Runs the lesson: repeats each task until it is passed, with feedback on what went wrong.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::{Reason, State};
use coyote_lab::{Overlay, Scenario, VerdictFeed, VerdictLine};
use coyote_rollback::{Frame, Match};

use super::choice::Chosen;
use super::library::Library;
use super::screen::{Advance, Flow, OnShow, PlayTime, Screen};
use super::syllabus::{Moment, PUPIL, Task, tasks};
use crate::controls::{Controls, InputDevice};
use crate::settings::Settings;
use crate::show::{Purpose, Show};
use crate::words::{self, tr};

/// How long play goes on after an attempt has ended.
const BREATHER: Duration = Duration::from_millis(1100);
/// An attack that has missed so far may still land within this many frames.
const SWING_FRAMES: u32 = 6;
/// A verdict this recent is taken as the reason why an attempt failed.
const RECENT_FRAMES: u32 = 45;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act).add_systems(Update, play.in_set(Advance));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonAct {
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
    pub remark: Option<Remark>,
    pub scenario: Scenario,
    attempt: Attempt,
}

/// What the player is told about their latest attempt.
#[derive(Clone, Copy, PartialEq)]
pub enum Remark {
    Passed,
    Verdict(Reason),
    /// The attempt failed, and the rules have no verdict on it.
    Hint,
}

struct Attempt {
    game: Match,
    /// The state of the latest frame that has been judged.
    state: State,
    verdicts: VerdictFeed,
    /// The frame of the last verdict that was shown to the player.
    told: Option<u32>,
    /// How long ago the attempt passed or failed.
    over_for: Option<Duration>,
}

impl Attempt {
    fn new(scenario: &Scenario) -> Self {
        let game = Match::local(scenario.simulation()).expect("a test plays the lesson");
        Self { state: *game.state(), game, verdicts: default(), told: None, over_for: None }
    }
}

impl Lesson {
    /// Updates the feedback from a final frame, and ends the attempt if it has passed or failed.
    fn judge(&mut self, frame: &Frame) {
        let Self {
            task, remark, attempt: Attempt { game, state, verdicts, told, over_for }, ..
        } = self;
        let simulation = game.simulation();
        let before = std::mem::replace(state, frame.state);
        if *remark == Some(Remark::Passed) {
            return;
        }
        verdicts.follow(&Overlay::new(simulation, &before, &frame.inputs));
        let is_due = |verdict: &&VerdictLine| {
            let is_settled =
                verdict.move_id.is_none() || frame.number > verdict.frame + SWING_FRAMES;
            is_settled
                && verdict.seat == PUPIL
                && Some(verdict.frame) > *told
                && words::reason("coach", verdict.reason).is_some()
        };
        if let Some(verdict) = verdicts.verdicts().iter().find(is_due) {
            *remark = Some(Remark::Verdict(verdict.reason));
            *told = Some(verdict.frame);
        }
        let (before, after) = (&simulation.view(&before), &simulation.view(&frame.state));
        let outcome =
            task.judge(&Moment { setup: simulation.setup(), before, after, events: &frame.events });
        match outcome {
            // A success counts even while a failed attempt is running out.
            Some(true) => {
                *over_for = Some(Duration::ZERO);
                *remark = Some(Remark::Passed);
            }
            Some(false) if over_for.is_none() => {
                *over_for = Some(Duration::ZERO);
                let is_explained = told.is_some_and(|told| frame.number < told + RECENT_FRAMES);
                if !is_explained {
                    *remark = Some(Remark::Hint);
                }
            }
            _ => {}
        }
    }
}

fn act(chosen: On<Chosen<LessonAct>>, mut commands: Commands, lesson: Option<Single<&Lesson>>) {
    let next =
        lesson.filter(|_| chosen.act == LessonAct::SkipTask).map_or(0, |lesson| lesson.index + 1);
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
        return commands.open(Screen::Graduation);
    };
    let scenario = task.scenario(&library.stock);
    let attempt = Attempt::new(&scenario);
    let players = scenario.setup.seats().map(|seat| (tr!("teacher"), seat == PUPIL));
    let show = Show::new(Purpose::Lesson, attempt.game.simulation(), attempt.game.state(), players);
    let show = Show { beacon: task.beacon, ..show };
    commands.put_on(
        show,
        Lesson { task, index, task_count: tasks.len(), remark: None, scenario, attempt },
    );
}

fn play(
    mut commands: Commands,
    mut lesson: Single<&mut Lesson>,
    mut show: If<ResMut<OnShow>>,
    mut controls: ResMut<Controls>,
    time: PlayTime,
) {
    let Lesson { scenario, attempt, .. } = &mut **lesson;
    let result = attempt.game.advance(time.delta(), |seat, state| match seat {
        PUPIL => controls.sample(seat, InputDevice::all()),
        _ => scenario.script.input(seat, state.frame() % scenario.frames),
    });
    if let Err(error) = result {
        return commands.give_up(error);
    }
    attempt.over_for = attempt.over_for.map(|over_for| over_for + time.delta());
    for frame in show.follow(&mut attempt.game) {
        lesson.judge(&frame);
    }
    match lesson.remark {
        _ if lesson.attempt.over_for < Some(BREATHER) => {}
        Some(Remark::Passed) => commands.run_system_cached_with(set_task, lesson.index + 1),
        _ => {
            lesson.attempt = Attempt::new(&lesson.scenario);
            let view = show.simulation.view(&lesson.attempt.state);
            show.cut_to(view);
        }
    }
}
