//! A fighter's action: what it can be, how one starts, and how long it lasts.

use super::{FighterState, Flag, MoveResult};
use crate::data::{Dodge, Fighter, Hold, Move, MoveId, Window};
use crate::{Button, Seat};

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Out for the round.
    Out,
    /// Standing, running or in the air, and free to act.
    Free,
    /// Performing this move.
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
    /// Caught by a grab.
    Held,
}

impl Action {
    /// Whether the fighter has lost control.
    pub fn is_stunned(self) -> bool {
        matches!(self, Self::Hurt | Self::GuardStun | Self::Stagger | Self::Held)
    }

    /// Whether the fighter can jump, attack or dodge.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Free | Self::Guard)
    }
}

impl FighterState {
    /// What the fighter is doing.
    pub fn action(&self) -> Action {
        // The state holds plain numbers, so `begin` encodes the action and this decodes it.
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

    /// The frame of the fighter's action, counted from 0. The count stands still during hitstop.
    pub fn action_frame(&self) -> u16 {
        self.action_frame
    }

    /// Starts `action` at its frame 0. Whatever attack was in progress ends, gates and all.
    pub(crate) fn begin(&mut self, action: Action) {
        self.free_gates(self.attack_id);
        self.attack_id = 0;
        self.started_by = 0;
        self.action_frame = 0;
        self.repeats = 0;
        self.extra_recovery = 0;
        self.lost_dodge_frames = 0;
        self.move_results = 0;
        self.set_partner(None);
        self.set(Flag::Dashing, false);
        self.set(Flag::SpringLaunched, false);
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

    /// Starts a move. A move that follows from another inherits that move's repeat penalty.
    pub(crate) fn begin_attack(&mut self, move_id: MoveId, button: Button) {
        let Self { repeats, extra_recovery, .. } = *self;
        self.begin(Action::Attack(move_id));
        self.repeats = repeats;
        self.extra_recovery = extra_recovery;
        self.attack_id = self.next_attack_id();
        self.started_by = button as u8;
        self.safe_frames = 0;
    }

    /// A fresh number to key an attack's gates with. Zero is left to mean "no attack".
    pub(crate) fn next_attack_id(&mut self) -> u16 {
        self.last_attack_id = self.last_attack_id.wrapping_add(1).max(1);
        self.last_attack_id
    }

    /// The button that started the fighter's move.
    pub(crate) fn started_by(&self) -> Button {
        Button::ALL.get(usize::from(self.started_by)).copied().unwrap_or(Button::Jump)
    }

    /// The move that the fighter is performing.
    pub(crate) fn current_move<'a>(&self, fighter: &'a Fighter) -> Option<&'a Move> {
        if let Action::Attack(move_id) = self.action() { Some(&fighter[move_id]) } else { None }
    }

    /// The open windows of the fighter's move.
    pub(crate) fn windows<'a>(
        &self,
        fighter: &'a Fighter,
    ) -> impl Iterator<Item = &'a Window> + use<'a> {
        let frame = self.action_frame;
        self.current_move(fighter).into_iter().flat_map(move |attack| attack.windows_on(frame))
    }

    pub(crate) fn dodge<'a>(&self, fighter: &'a Fighter) -> Option<&'a Dodge> {
        match self.action() {
            Action::Dodge => Some(&fighter.dodge),
            Action::AirDodge => Some(&fighter.air_dodge),
            _ => None,
        }
    }

    /// How long the fighter's move or dodge lasts.
    fn length(&self, fighter: &Fighter) -> Option<u16> {
        let frames = self
            .current_move(fighter)
            .map(Move::duration)
            .or(self.dodge(fighter).map(|dodge| dodge.frames));
        frames.map(|frames| frames + u16::from(self.extra_recovery))
    }

    /// Whether the fighter's attack, dodge or stun ends as soon as time next passes for it.
    pub(crate) fn is_on_last_frame(&self, fighter: &Fighter) -> bool {
        if self.partner().is_some() {
            return false;
        }
        match self.length(fighter) {
            Some(length) => self.action_frame.saturating_add(1) >= length,
            None => self.action().is_stunned() && !self.stun.is_running(),
        }
    }

    /// Whether the last frame on which `dodge` protects and travels has yet to pass.
    pub(crate) fn is_dodge_active(&self, dodge: &Dodge) -> bool {
        self.action_frame.saturating_add(self.lost_dodge_frames.into()) <= dodge.invulnerable.1
    }

    /// The frames before the one on which the fighter can act again, if nothing comes between: no
    /// branch, hold or hit.
    pub fn frames_until_free(&self, fighter: &Fighter) -> u16 {
        let action_frames = match self.length(fighter) {
            Some(length) => length.saturating_sub(self.action_frame.saturating_add(1)),
            None => self.stun.frames_left(),
        };
        action_frames + self.hitstop.frames_left()
    }

    /// Whether the fighter can jump, guard, dodge or start any attack on the next frame.
    pub fn is_free_next_frame(&self, fighter: &Fighter) -> bool {
        !self.hitstop.is_running() && (self.action().is_free() || self.is_on_last_frame(fighter))
    }

    /// Whether the fighter has only just come back, or is in the frames of a dodge or a move that
    /// cannot be hit.
    pub fn is_invulnerable(&self, fighter: &Fighter) -> bool {
        self.safe_frames > 0
            || self.dodge(fighter).is_some_and(|dodge| {
                self.action_frame >= dodge.invulnerable.0 && self.is_dodge_active(dodge)
            })
            || self.windows(fighter).any(|window| matches!(window, Window::Invulnerable { .. }))
    }

    pub(crate) fn is_out(&self) -> bool {
        self.action() == Action::Out
    }

    pub(crate) fn is_guarding(&self) -> bool {
        matches!(self.action(), Action::Guard | Action::GuardStun)
            && self.input.holds(Button::Guard)
    }

    /// Records `result` for the branches of the fighter's move, if the move has any.
    pub(crate) fn note_result(&mut self, result: MoveResult, fighter: &Fighter) {
        if self.current_move(fighter).is_some_and(|attack| !attack.next.is_empty()) {
            self.move_results |= result as u16;
        }
    }

    pub(crate) fn has_result(&self, result: MoveResult) -> bool {
        self.move_results & result as u16 != 0
    }

    /// The seat that the fighter holds in a grab.
    pub fn holding(&self) -> Option<Seat> {
        self.partner().filter(|_| self.action() != Action::Held)
    }

    /// The seat that the fighter holds, and the hold's data.
    pub(crate) fn hold(&self, fighter: &Fighter) -> Option<(Seat, Hold)> {
        Some((self.holding()?, self.current_move(fighter)?.grab()?.2))
    }

    /// Ends the fighter's hold, and skips to the move's recovery.
    pub(crate) fn let_go(&mut self, fighter: &Fighter) {
        self.set_partner(None);
        self.action_frame = self
            .current_move(fighter)
            .map_or(self.action_frame, |attack| attack.startup + attack.active);
    }
}
