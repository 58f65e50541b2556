//! The state machine that owns all timing: it ends what is over, then starts what was asked for.
//!
//! Invariant: a buffered press fires once, on the first frame that it is legal.

use super::{Frame, aim};
use crate::data::{Fighter, MoveId, Tuning};
use crate::state::Flag;
use crate::{Action, Button, Event, Events, FighterState, Fx, JumpRefusal, Reason, Seat, State, Vec3};

pub(super) fn advance(state: &mut State, frame: &Frame, events: &mut Events) {
    let rules = frame.setup.rules();
    for seat in frame.unfrozen() {
        let assisted = rules.options.aim_assist;
        let toward_foe = assisted.then(|| aim::toward_nearest_foe(state, frame.setup, seat)).flatten();
        let (data, tuning) = (frame.setup.fighter(seat), &rules.tuning);
        let mut actor = Actor { fighter: &mut state.fighters[seat.index()], seat, data, tuning, toward_foe, events };
        actor.carry_on();
        actor.try_jump();
        actor.try_press();
        actor.take_stance();
    }
}

struct Actor<'a> {
    fighter: &'a mut FighterState,
    seat: Seat,
    data: &'a Fighter,
    tuning: &'a Tuning,
    /// The direction of the nearest foe, if aim assist is on.
    toward_foe: Option<Vec3>,
    events: &'a mut Events,
}

impl Actor<'_> {
    /// Moves the current action on by a frame, or ends it.
    fn carry_on(&mut self) {
        let fighter = &mut *self.fighter;
        let over = fighter.is_on_last_frame(self.data);
        fighter.action_frame = fighter.action_frame.saturating_add(1);
        if matches!(fighter.action(), Action::Attack(_)) {
            fighter.gates.tick(fighter.attack);
        }
        fighter.stun.tick();
        if over {
            fighter.begin(Action::Free);
            fighter.combo = 0;
        }
    }

    fn try_jump(&mut self) {
        let (fighter, tuning) = (&mut *self.fighter, &self.tuning.jump);
        let held = fighter.input.holds(Button::Jump);
        if let Some(share) = tuning.release_keeps.filter(|_| fighter.has(Flag::Leaping) && !held) {
            fighter.velocity.y = fighter.velocity.y * share;
            fighter.set(Flag::Leaping, false);
        }
        if !fighter.action().is_free() {
            return;
        }
        let reason = match fighter.jump.try_jump(tuning.windows(), held || tuning.released_press_counts) {
            Ok(how) => {
                // Any fall so far is dropped, so a late coyote jump rises as far as any other.
                fighter.velocity.y = self.data.jump_speed;
                fighter.set(Flag::Grounded, false);
                fighter.set(Flag::Leaping, true);
                return self.events.push(Event::Jump { actor: self.seat, how });
            }
            Err(JumpRefusal::NotNow) => return,
            Err(JumpRefusal::TooLate(frames)) => Reason::CoyoteExpired { frames },
            Err(JumpRefusal::TooEarly(frames)) => Reason::JumpBufferExpired { frames },
            Err(JumpRefusal::Released) => Reason::JumpReleased,
        };
        self.events.refuse(self.seat, reason);
    }

    /// Fires the buffered attack or dodge, if it is legal now.
    fn try_press(&mut self) {
        let Some(button) = self.fighter.buffered() else { return };
        let Some(action) = self.legal_action(button) else { return };
        let late = self.fighter.since_press.frames_past(self.tuning.combat.buffer_frames);
        self.fighter.buffer(None);
        if let Some(frames) = late {
            return self.events.refuse(self.seat, Reason::PressBufferExpired { frames });
        }
        let steered = self.face_stick();
        if let Action::Attack(with) = action {
            self.attack(with, button);
        } else {
            self.fighter.begin(action);
            self.fighter.set(Flag::Dashing, steered);
            self.fighter.set(Flag::AirDodgeSpent, action == Action::AirDodge);
            self.events.push(Event::Dodge { actor: self.seat });
        }
    }

    fn legal_action(&self, button: Button) -> Option<Action> {
        let fighter = &*self.fighter;
        match fighter.action() {
            Action::Attack(current) => {
                let current = &self.data[current];
                let chains = fighter.was_started_by(button) && current.is_recovering(fighter.action_frame);
                self.data.find_move(current.chain.as_ref().filter(|_| chains)?).map(Action::Attack)
            }
            action if !action.is_free() => None,
            _ if button != Button::Dodge => self.data.move_on(button, fighter.is_grounded()).map(Action::Attack),
            _ if fighter.is_grounded() => Some(Action::Dodge),
            _ => (!fighter.has(Flag::AirDodgeSpent)).then_some(Action::AirDodge),
        }
    }

    fn attack(&mut self, with: MoveId, button: Button) {
        if let Some(foe) = self.toward_foe {
            self.fighter.facing = aim::turn_toward(self.fighter.facing, foe, self.tuning.combat.aim_assist_degrees);
        }
        self.fighter.begin_attack(with, button);
        self.events.push(Event::Attack { actor: self.seat, with });
    }

    /// Guards or not, and turns, if nothing else has been started.
    fn take_stance(&mut self) {
        if self.fighter.action().is_free() {
            let stance = if self.fighter.input.holds(Button::Guard) { Action::Guard } else { Action::Free };
            if self.fighter.action() != stance {
                self.fighter.begin(stance);
            }
            self.face_stick();
        }
        let (fighter, guard) = (&mut *self.fighter, &self.tuning.guard);
        if fighter.is_guarding() {
            fighter.facing = self.toward_foe.unwrap_or(fighter.facing);
        } else if fighter.action() != Action::GuardStun {
            fighter.guard = (fighter.guard.max(Fx::ZERO) + guard.regain.per_frame()).min(guard.meter);
        }
    }

    /// Turns the way that the stick points, and says whether it points anywhere.
    fn face_stick(&mut self) -> bool {
        let heading = self.fighter.input.stick().direction();
        self.fighter.facing = heading.unwrap_or(self.fighter.facing);
        heading.is_some()
    }
}
