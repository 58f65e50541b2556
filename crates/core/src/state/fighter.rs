//! One fighter's share of the state.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::{MAX_SHOTS, Shot};
use crate::data::{Dodge, Fighter, MAX_HURTBOXES, MoveId};
use crate::geometry::Capsule;
use crate::{Button, Fx, Gate, HitGates, Input, JumpAssist, Stopwatch, Timer, Vec3};

/// Each fighter has its own part of the gate dictionary, so that nobody can crowd out another's
/// hits. A move with all its hit groups on three targets fills it exactly.
const GATES: usize = 24;

/// A fighter at one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct FighterState {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) facing: Vec3,
    /// The height of the point that it stands on, which on a rim is above its feet.
    pub(crate) foothold: Fx,
    pub(crate) guard: Fx,
    pub(crate) jump: JumpAssist,
    /// The age of the attack or dodge press in `buffered`.
    pub(crate) since_press: Stopwatch,
    pub(crate) since_parry: Stopwatch,
    pub(crate) since_hit: Stopwatch,
    pub(crate) parry_lock: Timer,
    pub(crate) stun: Timer,
    pub(crate) hitstop: Timer,
    pub(crate) input: Input,
    pub(super) flags: u8,
    pub(crate) health: u16,
    pub(crate) action_frame: u16,
    /// The number of the attack in progress, which keys its gates.
    pub(crate) attack: u16,
    pub(super) last_attack: u16,
    pub(super) action: u8,
    pub(super) with: u8,
    pub(super) started_by: u8,
    pub(super) buffered: u8,
    pub(crate) combo: u16,
    pub(crate) wins: u16,
    pub(crate) gates: HitGates<GATES>,
    pub(crate) shots: [Shot; MAX_SHOTS],
}

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Out for the round.
    Out,
    /// Standing, running or in the air, and free to act.
    Free,
    /// In this move.
    Attack(MoveId),
    /// Holding Guard, and free to act.
    Guard,
    /// In the dodge that starts on the ground.
    Dodge,
    /// In the dodge that starts in the air.
    AirDodge,
    /// Stunned by a hit.
    Hurt,
    /// Stunned by a guarded hit.
    GuardStun,
    /// Stunned by a parry or a broken guard.
    Stagger,
}

impl Action {
    /// Whether the fighter has lost control.
    pub fn is_stunned(self) -> bool {
        matches!(self, Self::Hurt | Self::GuardStun | Self::Stagger)
    }

    /// Whether the fighter can jump, attack or dodge.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Free | Self::Guard)
    }
}

/// A yes-or-no fact about a fighter.
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Grounded = 1,
    /// It is on its way up from a jump that letting go may still cut short.
    Leaping = 2,
    AirDodgeSpent = 4,
    /// Its dodge travels, rather than staying on the spot.
    Dashing = 8,
}

impl FighterState {
    /// The point between its feet.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Its velocity, in metres a second. On the ground this is level, even on a slope.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// The level unit vector that it looks along.
    pub fn facing(&self) -> Vec3 {
        self.facing
    }

    /// Whether the last ground probe found ground.
    pub fn is_grounded(&self) -> bool {
        self.has(Flag::Grounded)
    }

    /// Its health.
    pub fn health(&self) -> u16 {
        self.health
    }

    /// The damage that its guard can still absorb.
    pub fn guard(&self) -> Fx {
        self.guard
    }

    /// The rounds that its side has won.
    pub fn wins(&self) -> u16 {
        self.wins
    }

    /// How many hits it has taken since it was last free.
    pub fn combo(&self) -> u16 {
        self.combo
    }

    /// What it is doing.
    pub fn action(&self) -> Action {
        match self.action {
            1 => Action::Free,
            2 => Action::Attack(MoveId(self.with)),
            3 => Action::Guard,
            4 => Action::Dodge,
            5 => Action::AirDodge,
            6 => Action::Hurt,
            7 => Action::GuardStun,
            8 => Action::Stagger,
            _ => Action::Out,
        }
    }

    /// The frame of its action, counted from 0. It stands still during hitstop.
    pub fn action_frame(&self) -> u16 {
        self.action_frame
    }

    /// The stun that remains after any hitstop.
    pub fn stun(&self) -> Timer {
        self.stun
    }

    /// The time for which it stays frozen.
    pub fn hitstop(&self) -> Timer {
        self.hitstop
    }

    /// Its coyote time and jump buffer.
    pub fn jump(&self) -> &JumpAssist {
        &self.jump
    }

    /// The gates of its attacks, projectiles and zones.
    pub fn gates(&self) -> impl Iterator<Item = &Gate> {
        self.gates.iter()
    }

    /// The input that it last read.
    pub fn input(&self) -> Input {
        self.input
    }

    /// Whether it is in the frames of a dodge that cannot be hit.
    pub fn is_invulnerable(&self, fighter: &Fighter) -> bool {
        self.dodge(fighter).is_some_and(|dodge| dodge.invulnerable.contains(self.action_frame))
    }

    /// Whether it can jump, guard, dodge or start any attack on the next frame.
    pub fn is_free_next_frame(&self, fighter: &Fighter) -> bool {
        !self.hitstop.is_running() && (self.action().is_free() || self.is_on_last_frame(fighter))
    }

    /// Its hurtboxes in the world, not counting a shield.
    pub fn hurtboxes(&self, fighter: &Fighter) -> impl Iterator<Item = Capsule> + use<> {
        let placed = fighter.hurtboxes.iter().take(MAX_HURTBOXES).map(|hurtbox| hurtbox.at(self.position));
        placed.collect::<ArrayVec<_, MAX_HURTBOXES>>().into_iter()
    }

    /// Its shield in the world, while a move raises one.
    pub(crate) fn shield(&self, fighter: &Fighter) -> Option<Capsule> {
        let Action::Attack(with) = self.action() else { return None };
        let shield = fighter[with].shield.filter(|_| !fighter[with].is_recovering(self.action_frame))?;
        Some(shield.at(self.position, self.facing))
    }

    /// Whether its attack, dodge or stun ends as soon as time next passes for it.
    pub(crate) fn is_on_last_frame(&self, fighter: &Fighter) -> bool {
        let (action, next) = (self.action(), self.action_frame.saturating_add(1));
        if let Action::Attack(with) = action {
            next >= fighter[with].duration()
        } else if let Some(dodge) = self.dodge(fighter) {
            next >= dodge.frames
        } else {
            action.is_stunned() && !self.stun.is_running()
        }
    }

    pub(crate) fn is_out(&self) -> bool {
        self.action() == Action::Out
    }

    pub(crate) fn is_guarding(&self) -> bool {
        matches!(self.action(), Action::Guard | Action::GuardStun) && self.input.holds(Button::Guard)
    }

    pub(crate) fn dodge<'a>(&self, fighter: &'a Fighter) -> Option<&'a Dodge> {
        match self.action() {
            Action::Dodge => Some(&fighter.dodge),
            Action::AirDodge => Some(&fighter.air_dodge),
            _ => None,
        }
    }

    /// Starts `action` at its frame 0. Whatever attack was in progress ends, gates and all.
    pub(crate) fn begin(&mut self, action: Action) {
        self.gates.end_attack(self.attack);
        (self.attack, self.started_by, self.action_frame) = (0, 0, 0);
        self.set(Flag::Dashing, false);
        (self.action, self.with) = match action {
            Action::Out => (0, 0),
            Action::Free => (1, 0),
            Action::Attack(with) => (2, with.0),
            Action::Guard => (3, 0),
            Action::Dodge => (4, 0),
            Action::AirDodge => (5, 0),
            Action::Hurt => (6, 0),
            Action::GuardStun => (7, 0),
            Action::Stagger => (8, 0),
        };
    }

    pub(crate) fn begin_attack(&mut self, with: MoveId, button: Button) {
        self.begin(Action::Attack(with));
        self.attack = self.next_attack();
        self.started_by = button as u8;
    }

    /// A fresh number to key an attack's gates with. Zero is left to mean "no attack".
    pub(crate) fn next_attack(&mut self) -> u16 {
        self.last_attack = self.last_attack.wrapping_add(1).max(1);
        self.last_attack
    }

    pub(crate) fn was_started_by(&self, button: Button) -> bool {
        self.started_by == button as u8
    }

    pub(crate) fn buffered(&self) -> Option<Button> {
        self.since_press.elapsed()?;
        Button::ALL.get(usize::from(self.buffered)).copied()
    }

    pub(crate) fn buffer(&mut self, press: Option<Button>) {
        self.buffered = press.map_or(0, |button| button as u8);
        self.since_press = if press.is_some() { Stopwatch::STARTED } else { Stopwatch::STOPPED };
    }

    pub(crate) fn has(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }

    pub(crate) fn set(&mut self, flag: Flag, on: bool) {
        self.flags = if on { self.flags | flag as u8 } else { self.flags & !(flag as u8) };
    }
}
