//! What the bot means to do for the next few frames, and the steering that this comes to.

use coyote_core::data::{Fighter, StickDirection};
use coyote_core::{Action, Button, FighterState, Input};
use coyote_mechanics::{Fx, Vec3};

use crate::locomotion::{Steering, arrive};
use crate::moveset::Moveset;

/// How long the bot runs or waits before it decides again.
pub(crate) const RUN_FRAMES: i32 = 5;
/// How long a guard is assumed to last. The bot decides again halfway through.
pub(crate) const GUARD_FRAMES: i32 = 12;
/// How long a run or guard goes on having effect after it ends.
pub(crate) const STOP_FRAMES: i32 = 4;
/// How long the intent of a jump, dodge or follow-up lasts.
const PRESS_FRAMES: i32 = 3;

/// A run, jump or dodge has its direction, in degrees to the left of the foe.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Intent {
    #[default]
    Wait,
    Approach,
    GoTo(Vec3),
    Run(i32),
    Jump(i32),
    Dodge(i32),
    Guard,
    /// Starts the move whose profile has this place in the bot's moveset.
    Attack(usize),
    /// Presses once, to follow up an attack or to break a grab.
    Press(Command),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plan {
    pub intent: Intent,
    /// The frames for which `intent` has been followed. Below zero, it has yet to begin.
    pub age: i32,
    pub duration: i32,
    /// What follows `intent`.
    pub then: Option<Intent>,
}

impl Plan {
    /// A plan to follow `intent` for its usual time.
    pub fn new(intent: Intent, moveset: &Moveset) -> Self {
        let duration = match intent {
            Intent::Attack(index) => {
                let Command { hold_frames, then, .. } = moveset.profiles[index].command;
                hold_frames.max(2) + then.map_or(0, |(frame, _)| frame)
            }
            Intent::Guard => GUARD_FRAMES / 2,
            Intent::Jump(_) | Intent::Dodge(_) | Intent::Press(_) => PRESS_FRAMES,
            _ => RUN_FRAMES,
        };
        Self::lasting(intent, duration)
    }

    pub fn lasting(intent: Intent, duration: i32) -> Self {
        Self { intent, age: 0, duration, then: None }
    }

    /// The button of the move that this starts.
    pub fn button(&self, moveset: &Moveset) -> Option<Button> {
        match self.intent {
            Intent::Attack(index) => Some(moveset.profiles[index].command.button),
            Intent::Press(command) => Some(command.button),
            _ => None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.duration && self.then.is_none()
    }

    /// Goes on by a frame, and returns its steering for `me`, whose foe is `toward`.
    pub fn advance(&mut self, me: &FighterState, toward: Vec3, moveset: &Moveset) -> Steering {
        if let Some(next) = self.then.filter(|_| self.age >= self.duration) {
            *self = Self::new(next, moveset);
        }
        let age = self.age;
        self.age += 1;
        let run = |degrees| Steering::toward(toward.turned(Fx::int(degrees)));
        match self.intent {
            Intent::Guard => Steering { button: Some(Button::Guard), ..Steering::toward(toward) },
            Intent::Wait => Steering::default(),
            _ if age < 0 => Steering::toward(toward),
            Intent::Approach => Steering::toward(toward),
            Intent::GoTo(spot) => go_to(spot, me),
            Intent::Run(degrees) => run(degrees),
            Intent::Jump(degrees) => Steering { jumps: age <= 1, ..run(degrees) },
            Intent::Dodge(degrees) => {
                Steering { button: (age == 1).then_some(Button::Dodge), ..run(degrees) }
            }
            Intent::Attack(index) => moveset.profiles[index].command.steering(age, me, toward),
            Intent::Press(command) => command.steering(age, me, toward),
        }
    }
}

pub(crate) fn go_to(spot: Vec3, me: &FighterState) -> Steering {
    Steering { goal: Some(spot), ..Steering::toward(arrive(spot - me.position())) }
}

/// What a player does with the stick and the buttons to start a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Command {
    pub button: Button,
    pub stick: StickDirection,
    pub in_air: bool,
    /// How long the button stays down: 1 for a tap.
    pub hold_frames: i32,
    /// A second press, on this frame of the move.
    pub then: Option<(i32, Button)>,
}

impl Default for Command {
    fn default() -> Self {
        Self::tap(Button::Guard, StickDirection::Toward)
    }
}

impl Command {
    pub fn tap(button: Button, stick: StickDirection) -> Self {
        Self { button, stick, in_air: false, hold_frames: 1, then: None }
    }

    /// The steering, `age` frames after the press, of a fighter whose foe is `toward`.
    pub fn steering(&self, age: i32, me: &FighterState, toward: Vec3) -> Steering {
        let frame = i32::from(me.action_frame());
        let has_begun = matches!(me.action(), Action::Attack(_)) && frame < age;
        let heading = match self.stick {
            StickDirection::Still if !has_begun => Vec3::ZERO,
            StickDirection::Aside if !has_begun => toward.right(),
            StickDirection::Away if !has_begun => -toward,
            _ => toward,
        };
        let then = self.then.filter(|(due, _)| has_begun && frame + 1 == *due && age < due * 2);
        let held = (age < self.hold_frames).then_some(self.button);
        Steering { button: then.map(|(_, button)| button).or(held), ..Steering::toward(heading) }
    }

    /// The input in the sandbox, where a fighter faces its foe and tilts the stick only to choose.
    pub fn input(&self, age: i32, me: &FighterState) -> Input {
        self.steering(age, me, me.facing() * Fx::ratio(1, 50)).input()
    }
}

/// The presses that may lead on from the move of `me`, begun with `button`, on its next frame.
pub(crate) fn follow_ups(me: &FighterState, data: &Fighter, button: Button) -> Vec<Command> {
    let frame = me.action_frame().saturating_add(1);
    let Action::Attack(id) = me.action() else { return Vec::new() };
    let open = data[id].next.iter().filter(|branch| branch.frames_in(&data[id]).0 == frame);
    let chains = data[id].chain.is_some() && frame == data[id].startup + data[id].active;
    let presses = open.filter_map(|branch| Some((branch.press()?, branch.stick_direction())));
    let presses = presses.chain(chains.then_some((button, None)));
    let taps = presses.map(|(it, stick)| Command::tap(it, stick.unwrap_or(StickDirection::Toward)));
    taps.filter(|_| !me.hitstop().is_running()).collect()
}
