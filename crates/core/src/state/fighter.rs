//! One fighter's share of the state.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use coyote_mechanics::InputBuffer;
use coyote_mechanics::mover::Walker;

use super::fields::with_field_names;
use super::repeats::RecentUses;
use super::{Action, ItemStack, MAX_SHOTS, Shot, ShotPhase};
use crate::data::{Fighter, ItemId, MAX_HURTBOXES};
use crate::{Button, GateKey, Input, Seat};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, HitGates, JumpAssist, SolidId, Stopwatch, Timer, Vec3};

/// Each fighter has its own part of the gate dictionary, so that nobody can crowd out another's
/// hits. A move with all its hit groups on three targets fills it exactly.
const GATES: usize = 24;

with_field_names! {
    /// A fighter at one frame.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(C)]
    pub struct FighterState {
        /// The fighter's position, its velocity in metres a second, and what it stands on.
        pub(crate) walker: Walker,
        pub(crate) facing: Vec3,
        /// What is left of the guard meter.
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
        /// For each button, the frames that the player has held it, even without control.
        pub(crate) held_frames: [u8; 8],
        pub(crate) flags: u8,
        pub(crate) health: u16,
        pub(crate) action_frame: u16,
        /// The number of the attack in progress, which keys its gates.
        pub(crate) attack_id: u16,
        /// The latest attack number that was handed out.
        pub(crate) last_attack_id: u16,
        pub(crate) action: u8,
        pub(crate) move_id: u8,
        /// The button that started the current move.
        pub(crate) started_by: u8,
        pub(crate) buffered: u8,
        pub(crate) combo: u16,
        pub(crate) wins: u16,
        pub(crate) gates: HitGates<GATES, GateKey>,
        pub(crate) shots: [Shot; MAX_SHOTS],
        pub(crate) recent: RecentUses,
        /// How far the held fighter's feet may be from this fighter's.
        pub(crate) hold_reach: Fx,
        /// The frames since this fighter caught its partner.
        pub(crate) hold_age: u16,
        /// One more than the seat that this fighter holds or is held by. Zero is none.
        pub(crate) partner: u8,
        /// How many earlier uses count against the current move or dodge.
        pub(crate) repeats: u8,
        /// The frames that repeats add to the end of the move or dodge.
        pub(crate) extra_recovery: u8,
        /// The frames of invulnerability and travel that repeats take from a dodge.
        pub(crate) lost_dodge_frames: u8,
        /// The [`MoveResult`] bits of the current move.
        pub(crate) move_results: u16,
        pub(crate) carried: ItemStack,
        /// One more than the seat that last hit this fighter. Zero is none.
        pub(crate) last_attacker: u16,
        /// The frames for which `last_attacker` would still be credited with a knockout.
        pub(crate) credit_frames: u16,
        /// The frames of invulnerability that are left after a respawn.
        pub(crate) safe_frames: u16,
        /// The time until a hazard can hit this fighter again.
        pub(crate) hazard_cooldown: Timer,
    }
}

/// A yes-or-no fact about a fighter.
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    /// The fighter is rising in a jump that releasing the button may still cut short.
    JumpRising = 2,
    AirDodgeSpent = 4,
    /// The current dodge travels, rather than staying on the spot.
    Dashing = 8,
    /// A move has kept the fighter from falling since it last landed or was hit.
    RiseSpent = 16,
    /// A spring has launched the fighter during a move, whose motion may no longer hold it down.
    SpringLaunched = 32,
}

/// Something that has happened in a move, for its branches to ask about.
#[derive(Clone, Copy)]
pub(crate) enum MoveResult {
    Hit = 1,
    Guarded = 2,
    Countered = 4,
}

impl FighterState {
    /// The point between the fighter's feet.
    pub fn position(&self) -> Vec3 {
        self.walker.feet
    }

    /// The fighter's velocity, in metres a second. On the ground it is level, even on a slope.
    pub fn velocity(&self) -> Vec3 {
        self.walker.velocity
    }

    /// The level unit vector that the fighter looks along.
    pub fn facing(&self) -> Vec3 {
        self.facing
    }

    /// Whether the last ground probe found ground.
    pub fn is_grounded(&self) -> bool {
        self.walker.is_grounded()
    }

    /// The fighter's health.
    pub fn health(&self) -> u16 {
        self.health
    }

    /// The damage that the fighter's guard can still absorb.
    pub fn guard(&self) -> Fx {
        self.guard
    }

    /// The rounds that the fighter's side has won.
    pub fn wins(&self) -> u16 {
        self.wins
    }

    /// How many hits the fighter has taken since it was last free.
    pub fn combo(&self) -> u16 {
        self.combo
    }

    /// The stun that remains after any hitstop.
    pub fn stun(&self) -> Timer {
        self.stun
    }

    /// The time for which the fighter stays frozen.
    pub fn hitstop(&self) -> Timer {
        self.hitstop
    }

    /// The fighter's coyote time and jump buffer.
    pub fn jump(&self) -> &JumpAssist {
        &self.jump
    }

    /// The input that the fighter last read. Out of control, it reads only which buttons are held.
    pub fn input(&self) -> Input {
        let held = Button::ALL.iter().zip(self.held_frames).filter(|(_, frames)| *frames > 0);
        held.fold(self.input, |input, (button, _)| input.with(*button))
    }

    /// How many earlier uses would count against `action`, if it began now: 0 to 4.
    pub fn repeats_of(&self, action: Action) -> u8 {
        self.recent.repeats(action)
    }

    /// Whether the fighter may start a move that [rises](Move::rises).
    pub fn can_rise(&self) -> bool {
        !self.has(Flag::RiseSpent)
    }

    /// The fighter's hurtboxes in the world, not counting a shield.
    pub fn hurtboxes(&self, fighter: &Fighter) -> impl Iterator<Item = Capsule> + use<> {
        let placed =
            fighter.hurtboxes.iter().take(MAX_HURTBOXES).map(|hurtbox| hurtbox.at(self.position()));
        placed.collect::<ArrayVec<_, MAX_HURTBOXES>>().into_iter()
    }

    /// The fighter's shield in the world, while a move raises one.
    pub(crate) fn shield(&self, fighter: &Fighter) -> Option<Capsule> {
        let Action::Attack(move_id) = self.action() else { return None };
        let shield = fighter[move_id]
            .shield
            .filter(|_| !fighter[move_id].is_recovering(self.action_frame))?;
        Some(shield.at(self.position(), self.facing))
    }

    /// The seat that the fighter holds, or is held by.
    pub(crate) fn partner(&self) -> Option<Seat> {
        Seat::ALL.get(usize::from(self.partner.checked_sub(1)?)).copied()
    }

    pub(crate) fn set_partner(&mut self, partner: Option<Seat>) {
        self.partner = partner.map_or(0, |seat| seat.number() + 1);
        self.hold_age = 0;
        self.hold_reach = Fx::ZERO;
    }

    /// The platform that the fighter stands on.
    pub fn platform(&self) -> Option<SolidId> {
        self.walker.platform()
    }

    /// The velocity that a platform gave the fighter, on top of its own. It lasts until a landing.
    pub fn drift(&self) -> Vec3 {
        self.walker.drift()
    }

    /// The item that the fighter carries, and the uses that are left of it.
    pub fn item(&self) -> Option<(ItemId, u8)> {
        Some((self.carried.item()?, self.carried.uses))
    }

    /// The seat that would be credited with this fighter's knockout.
    pub(crate) fn last_attacker(&self) -> Option<Seat> {
        Seat::ALL.get(usize::from(self.last_attacker.checked_sub(1)?)).copied()
    }

    /// Credits `attacker` with any knockout of this fighter in the next `frames`.
    pub(crate) fn set_last_attacker(&mut self, attacker: Seat, frames: u16) {
        if frames > 0 {
            self.last_attacker = u16::from(attacker.number()) + 1;
            self.credit_frames = frames;
        }
    }

    /// Counts down the knockout credit, the respawn invulnerability and the hazard cooldown.
    pub(crate) fn tick_cooldowns(&mut self) {
        self.credit_frames = self.credit_frames.saturating_sub(1);
        if self.credit_frames == 0 {
            self.last_attacker = 0;
        }
        self.safe_frames = self.safe_frames.saturating_sub(1);
        self.hazard_cooldown.tick();
    }

    pub(crate) fn dismiss_summons(&mut self) {
        for slot in 0..MAX_SHOTS {
            if self.shots[slot].phase() == Some(ShotPhase::Summon) {
                let summon = core::mem::take(&mut self.shots[slot]);
                self.free_gates(summon.attack_id);
            }
        }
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
