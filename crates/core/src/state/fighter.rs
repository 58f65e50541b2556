//! One fighter's share of the state.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use coyote_mechanics::InputBuffer;
use coyote_mechanics::mover::Walker;

use super::fields::with_field_names;
use super::recent::Recent;
use super::{Action, Load, MAX_SHOTS, Shot, ShotPhase};
use crate::data::{Dodge, Fighter, Hold, MAX_HURTBOXES, Move, MoveId, Window};
use crate::{Button, GateKey, Input, Seat};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, HitGates, JumpAssist, Stopwatch, Timer, Vec3};

/// Each fighter has its own part of the gate dictionary, so that nobody can crowd out another's
/// hits. A move with all its hit groups on three targets fills it exactly.
const GATES: usize = 24;

with_field_names! {
    /// A fighter at one frame.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(C)]
    pub struct FighterState {
        /// Its position, its velocity in metres a second, and what it stands on.
        pub(crate) walker: Walker,
        pub(crate) facing: Vec3,
        pub(crate) guard: Fx,
        pub(crate) jump: JumpAssist,
        /// The age of the attack or dodge press in `buffered`.
        pub(crate) since_press: InputBuffer,
        pub(crate) since_parry: Stopwatch,
        pub(crate) since_hit: Stopwatch,
        pub(crate) parry_lock: Timer,
        pub(crate) stun: Timer,
        pub(crate) hitstop: Timer,
        pub(crate) input: Input,
        /// For each button, the frames for which the player has held it, in control of the fighter or not.
        pub(crate) held_frames: [u8; 8],
        pub(crate) flags: u8,
        pub(crate) health: u16,
        pub(crate) action_frame: u16,
        /// The number of the attack in progress, which keys its gates.
        pub(crate) attack: u16,
        pub(crate) last_attack: u16,
        pub(crate) action: u8,
        pub(crate) move_id: u8,
        pub(crate) started_by: u8,
        pub(crate) buffered: u8,
        pub(crate) combo: u16,
        pub(crate) wins: u16,
        pub(crate) gates: HitGates<GATES, GateKey>,
        pub(crate) shots: [Shot; MAX_SHOTS],
        pub(crate) recent: Recent,
        /// How far from its feet those of the fighter that it holds may be.
        pub(crate) hold_reach: Fx,
        /// The frames for which it has held its partner.
        pub(crate) hold_age: u16,
        /// One more than the seat that it holds, or is held by.
        pub(crate) partner: u8,
        /// How many earlier uses count against its move or dodge.
        pub(crate) repeats: u8,
        /// The frames that those add to its end.
        pub(crate) lag: u8,
        /// The frames of invulnerability that they take from a dodge.
        pub(crate) cut: u8,
        pub(crate) marks: u16,
        pub(crate) load: Load,
        /// One more than the seat that last struck it, and the frames for which that is remembered.
        pub(crate) blame: u16,
        pub(crate) blame_frames: u16,
        /// The frames for which it is still safe after coming back.
        pub(crate) safe_frames: u16,
        /// The time until a hazard can hit it again.
        pub(crate) scorch: Timer,
    }
}

/// A yes-or-no fact about a fighter.
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    /// It is on its way up from a jump that letting go may still cut short.
    Leaping = 2,
    AirDodgeSpent = 4,
    /// Its dodge travels, rather than staying on the spot.
    Dashing = 8,
    /// A move has kept it from falling, since it last landed or was hit.
    RiseSpent = 16,
    /// A spring has thrown it during its move, whose motion may no longer hold it down.
    Sprung = 32,
}

/// Something that has happened in a move, for its branches to ask about.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Hit = 1,
    Guarded = 2,
    Countered = 4,
}

impl FighterState {
    /// The point between its feet.
    pub fn position(&self) -> Vec3 {
        self.walker.feet
    }

    /// Its velocity, in metres a second. On the ground this is level, even on a slope.
    pub fn velocity(&self) -> Vec3 {
        self.walker.velocity
    }

    /// The level unit vector that it looks along.
    pub fn facing(&self) -> Vec3 {
        self.facing
    }

    /// Whether the last ground probe found ground.
    pub fn is_grounded(&self) -> bool {
        self.walker.is_grounded()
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
            2 => Action::Attack(MoveId(self.move_id)),
            3 => Action::Guard,
            4 => Action::Dodge,
            5 => Action::AirDodge,
            6 => Action::Hurt,
            7 => Action::GuardStun,
            8 => Action::Stagger,
            9 => Action::Held,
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

    /// The input that it last read.
    pub fn input(&self) -> Input {
        self.input
    }

    /// Whether it has only just come back, or is in the frames of a dodge or a move that cannot be
    /// hit.
    pub fn is_invulnerable(&self, fighter: &Fighter) -> bool {
        self.safe_frames > 0
            || self.dodge(fighter).is_some_and(|dodge| {
                self.action_frame >= dodge.invulnerable.0 && self.is_early_in(dodge)
            })
            || self.windows(fighter).any(|window| matches!(window, Window::Invulnerable { .. }))
    }

    /// How many earlier uses would count against `action`, if it began now: 0 to 4.
    pub fn repeats_of(&self, action: Action) -> u8 {
        self.recent.repeats(action)
    }

    /// Whom it holds in a grab.
    pub fn holding(&self) -> Option<Seat> {
        self.partner().filter(|_| self.action() != Action::Held)
    }

    /// Whether it may start a move that [rises](Move::rises).
    pub fn can_rise(&self) -> bool {
        !self.has(Flag::RiseSpent)
    }

    /// The frames before the one on which it can act again, if nothing comes between: no branch,
    /// hold or hit.
    pub fn frames_until_free(&self, fighter: &Fighter) -> u16 {
        let own = match self.length(fighter) {
            Some(length) => length.saturating_sub(self.action_frame.saturating_add(1)),
            None => self.stun.frames_left(),
        };
        own + self.hitstop.frames_left()
    }

    /// Whether it can jump, guard, dodge or start any attack on the next frame.
    pub fn is_free_next_frame(&self, fighter: &Fighter) -> bool {
        !self.hitstop.is_running() && (self.action().is_free() || self.is_on_last_frame(fighter))
    }

    /// Its hurtboxes in the world, not counting a shield.
    pub fn hurtboxes(&self, fighter: &Fighter) -> impl Iterator<Item = Capsule> + use<> {
        let placed =
            fighter.hurtboxes.iter().take(MAX_HURTBOXES).map(|hurtbox| hurtbox.at(self.position()));
        placed.collect::<ArrayVec<_, MAX_HURTBOXES>>().into_iter()
    }

    /// Its shield in the world, while a move raises one.
    pub(crate) fn shield(&self, fighter: &Fighter) -> Option<Capsule> {
        let Action::Attack(move_id) = self.action() else { return None };
        let shield = fighter[move_id]
            .shield
            .filter(|_| !fighter[move_id].is_recovering(self.action_frame))?;
        Some(shield.at(self.position(), self.facing))
    }

    /// Whether its attack, dodge or stun ends as soon as time next passes for it.
    pub(crate) fn is_on_last_frame(&self, fighter: &Fighter) -> bool {
        match self.length(fighter) {
            _ if self.partner().is_some() => false,
            Some(length) => self.action_frame.saturating_add(1) >= length,
            None => self.action().is_stunned() && !self.stun.is_running(),
        }
    }

    /// How long its move or dodge lasts.
    fn length(&self, fighter: &Fighter) -> Option<u16> {
        let frames = self
            .current(fighter)
            .map(Move::duration)
            .or(self.dodge(fighter).map(|dodge| dodge.frames));
        frames.map(|frames| frames + u16::from(self.lag))
    }

    /// Whether the last frame on which `dodge` protects and travels has yet to pass.
    pub(crate) fn is_early_in(&self, dodge: &Dodge) -> bool {
        self.action_frame.saturating_add(self.cut.into()) <= dodge.invulnerable.1
    }

    /// The move that it is in.
    pub(crate) fn current<'a>(&self, fighter: &'a Fighter) -> Option<&'a Move> {
        if let Action::Attack(move_id) = self.action() { Some(&fighter[move_id]) } else { None }
    }

    /// The windows of its move that are open.
    pub(crate) fn windows<'a>(
        &self,
        fighter: &'a Fighter,
    ) -> impl Iterator<Item = &'a Window> + use<'a> {
        let frame = self.action_frame;
        self.current(fighter).into_iter().flat_map(move |attack| attack.windows_on(frame))
    }

    /// Whom it holds, and how.
    pub(crate) fn hold(&self, fighter: &Fighter) -> Option<(Seat, Hold)> {
        Some((self.holding()?, self.current(fighter)?.grab()?.2))
    }

    /// Whom it holds, or is held by.
    pub(crate) fn partner(&self) -> Option<Seat> {
        Seat::ALL.get(usize::from(self.partner.checked_sub(1)?)).copied()
    }

    pub(crate) fn set_partner(&mut self, partner: Option<Seat>) {
        self.partner = partner.map_or(0, |seat| seat.number() + 1);
        self.hold_age = 0;
        self.hold_reach = Fx::ZERO;
    }

    pub(crate) fn dismiss_summons(&mut self) {
        for slot in 0..MAX_SHOTS {
            if self.shots[slot].phase() == Some(ShotPhase::Summon) {
                let summon = core::mem::take(&mut self.shots[slot]);
                self.free_gates(summon.attack);
            }
        }
    }

    /// Ends its hold, and goes on to its move's recovery.
    pub(crate) fn let_go(&mut self, fighter: &Fighter) {
        self.set_partner(None);
        self.action_frame = self
            .current(fighter)
            .map_or(self.action_frame, |attack| attack.startup + attack.active);
    }

    /// Notes something for the branches of its move, if that has any.
    pub(crate) fn mark(&mut self, mark: Mark, fighter: &Fighter) {
        if self.current(fighter).is_some_and(|attack| !attack.next.is_empty()) {
            self.marks |= mark as u16;
        }
    }

    pub(crate) fn is_marked(&self, mark: Mark) -> bool {
        self.marks & mark as u16 != 0
    }

    pub(crate) fn is_out(&self) -> bool {
        self.action() == Action::Out
    }

    pub(crate) fn is_guarding(&self) -> bool {
        matches!(self.action(), Action::Guard | Action::GuardStun)
            && self.input.holds(Button::Guard)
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
        self.free_gates(self.attack);
        (self.attack, self.started_by, self.action_frame) = (0, 0, 0);
        (self.repeats, self.lag, self.cut, self.marks) = (0, 0, 0, 0);
        self.set_partner(None);
        self.set(Flag::Dashing, false);
        self.set(Flag::Sprung, false);
        (self.action, self.move_id) = match action {
            Action::Out => (0, 0),
            Action::Free => (1, 0),
            Action::Attack(move_id) => (2, move_id.0),
            Action::Guard => (3, 0),
            Action::Dodge => (4, 0),
            Action::AirDodge => (5, 0),
            Action::Hurt => (6, 0),
            Action::GuardStun => (7, 0),
            Action::Stagger => (8, 0),
            Action::Held => (9, 0),
        };
    }

    /// Starts a move. One that follows from another is as much of a repeat as that was.
    pub(crate) fn begin_attack(&mut self, move_id: MoveId, button: Button) {
        let inherited = (self.repeats, self.lag);
        self.begin(Action::Attack(move_id));
        (self.repeats, self.lag) = inherited;
        self.attack = self.next_attack();
        (self.started_by, self.safe_frames) = (button as u8, 0);
    }

    /// A fresh number to key an attack's gates with. Zero is left to mean "no attack".
    pub(crate) fn next_attack(&mut self) -> u16 {
        self.last_attack = self.last_attack.wrapping_add(1).max(1);
        self.last_attack
    }

    /// The button that started its move.
    pub(crate) fn started_by(&self) -> Button {
        Button::ALL.get(usize::from(self.started_by)).copied().unwrap_or(Button::Jump)
    }

    pub(crate) fn buffered(&self) -> Option<Button> {
        self.since_press.age().elapsed()?;
        Button::ALL.get(usize::from(self.buffered)).copied()
    }

    pub(crate) fn buffer(&mut self, press: Option<Button>) {
        self.buffered = press.map_or(0, |button| button as u8);
        match press {
            Some(_) => self.since_press.press(),
            None => self.since_press = InputBuffer::default(),
        }
    }

    pub(crate) fn has(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }

    pub(crate) fn set(&mut self, flag: Flag, on: bool) {
        self.flags = if on { self.flags | flag as u8 } else { self.flags & !(flag as u8) };
    }
}
