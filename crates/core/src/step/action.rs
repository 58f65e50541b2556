//! The state machine that owns all timing: it ends what is over, then starts what was asked for.
//!
//! Invariant: a buffered press fires once, on the first frame that it is legal.

use super::choose::{Choice, Situation};
use super::{Frame, Stance, aim};
use crate::data::{Branch, Fighter, MoveId, Rules, StickDirection, Tuning};
use crate::state::{Flag, Load};
use crate::{Action, Button, Event, Events, FighterState, Reason, Seat, State};
use coyote_mechanics::{Fx, Vec3};

pub(super) fn advance(state: &mut State, frame: &Frame, events: &mut Events) {
    let Rules { tuning, options, .. } = frame.setup.rules();
    for seat in frame.unfrozen() {
        let (fighter, data) = (state.fighter(seat), frame.setup.fighter(seat));
        // Only a press, a guard or a branch needs to know where the foe is, and most frames have
        // none.
        let may_branch = fighter.current(data).is_some_and(|attack| !attack.next.is_empty());
        let looks =
            may_branch || fighter.buffered().is_some() || fighter.input.holds(Button::Guard);
        let foe = looks
            .then(|| aim::toward_nearest_foe(state, frame.setup, seat, Stance::of(fighter)))
            .flatten();
        let (foe, is_assisted) = (foe.map(|(_, direction)| direction), options.aim_assist);
        let weapon = fighter.load.item().and_then(|item| frame.setup.weapon(seat, item));
        let fighter = &mut state.fighters[seat.index()];
        let mut actor = Actor { fighter, seat, data, weapon, tuning, foe, is_assisted, events };
        actor.carry_on();
        actor.try_jump();
        if !actor.try_branch() {
            actor.try_press();
        }
        actor.take_stance();
    }
}

struct Actor<'a> {
    fighter: &'a mut FighterState,
    seat: Seat,
    data: &'a Fighter,
    /// The button that its item takes over, and the move that this starts.
    weapon: Option<(Button, MoveId)>,
    tuning: &'a Tuning,
    /// The direction of the nearest foe.
    foe: Option<Vec3>,
    is_assisted: bool,
    events: &'a mut Events,
}

impl<'a> Actor<'a> {
    /// Moves the current action on by a frame, or ends it. A move waits for its hold to end.
    fn carry_on(&mut self) {
        let fighter = &mut *self.fighter;
        if fighter.holding().is_some() {
            return;
        }
        let over = fighter.is_on_last_frame(self.data);
        fighter.action_frame = fighter.action_frame.saturating_add(1);
        if matches!(fighter.action(), Action::Attack(_)) {
            fighter.tick_gates(fighter.attack);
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
            fighter.walker.velocity.y *= share;
            fighter.set(Flag::Leaping, false);
        }
        if !fighter.action().is_free() {
            return;
        }
        match fighter.jump.try_jump(tuning.windows(), held || tuning.released_press_counts) {
            Ok(how) => {
                // Any fall so far is dropped, so a late coyote jump rises as far as any other.
                fighter.walker.velocity.y = self.data.jump_speed + fighter.drift().y.max(Fx::ZERO);
                fighter.walker.leave_ground();
                fighter.set(Flag::Leaping, true);
                self.events.push(Event::Jump { actor: self.seat, how });
            }
            Err(refusal) => refusal
                .verdict()
                .into_iter()
                .for_each(|why| self.events.refuse(self.seat, Reason::from(why))),
        }
    }

    fn situation(&self) -> Situation<'a, '_> {
        Situation { fighter: self.fighter, data: self.data, weapon: self.weapon, foe: self.foe }
    }

    /// Takes a branch of the current move, and says whether it did.
    fn try_branch(&mut self) -> bool {
        let is_fresh = self.fighter.since_press.is_waiting(self.tuning.combat.buffer_frames);
        let Some((move_id, branch)) =
            self.situation().branch(self.fighter.buffered().filter(|_| is_fresh))
        else {
            return false;
        };
        if branch.press().is_some() {
            self.fighter.buffer(None);
        }
        if branch.is_deliberate() {
            self.aim(Some(branch));
        }
        self.attack(move_id, branch.press().unwrap_or(self.fighter.started_by()));
        true
    }

    /// Fires the buffered attack or dodge, if it is legal now.
    fn try_press(&mut self) {
        let Some(button) = self.fighter.buffered() else { return };
        let Some(choice) = self.situation().press(button) else { return };
        let timely = self.fighter.since_press.take(self.tuning.combat.buffer_frames);
        self.fighter.buffer(None);
        let Choice { action, by } = match timely.map_err(Reason::from).and(choice) {
            Ok(choice) => choice,
            Err(reason) => return self.events.refuse(self.seat, reason),
        };
        let was_free = self.fighter.action().is_free();
        if let Action::Attack(move_id) = action {
            self.aim(by);
            self.attack(move_id, button);
        } else {
            let steered = self.face_stick();
            self.fighter.begin(action);
            self.fighter.set(Flag::Dashing, steered);
            self.fighter.set(Flag::AirDodgeSpent, action == Action::AirDodge);
            self.events.push(Event::Dodge { actor: self.seat });
        }
        if was_free && self.weapon.is_some_and(|(own, _)| own == button) {
            // A weapon wears out instead of going stale.
            self.fighter.load.uses -= 1;
            if self.fighter.load.uses == 0 {
                self.fighter.load = Load::default();
            }
        } else if was_free {
            self.count_repeat(action);
        }
    }

    /// Turns for a move. If the stick was needed to choose it, it cannot also aim it.
    fn aim(&mut self, by: Option<&Branch>) {
        if matches!(
            by.and_then(Branch::stick_direction),
            Some(StickDirection::Aside | StickDirection::Away)
        ) {
            self.fighter.facing = self.foe.unwrap_or(self.fighter.facing);
            return;
        }
        self.face_stick();
        if let Some(foe) = self.foe.filter(|_| self.is_assisted) {
            self.fighter.facing =
                aim::turn_toward(self.fighter.facing, foe, self.tuning.combat.aim_assist_degrees);
        }
    }

    fn attack(&mut self, move_id: MoveId, button: Button) {
        self.fighter.begin_attack(move_id, button);
        self.events.push(Event::Attack { actor: self.seat, move_id });
    }

    fn count_repeat(&mut self, action: Action) {
        let (fighter, Some(rule)) = (&mut *self.fighter, self.tuning.repeats) else { return };
        let repeats = fighter.recent.repeats(action);
        let (lag, cut) = if matches!(action, Action::Attack(_)) {
            (rule.move_lag, 0)
        } else {
            (rule.dodge_lag, rule.dodge_loss)
        };
        (fighter.repeats, fighter.lag, fighter.cut) = (repeats, repeats * lag, repeats * cut);
        fighter.recent.note(action, rule.frames);
    }

    /// Guards or not, and turns, if nothing else has been started.
    fn take_stance(&mut self) {
        if self.fighter.action().is_free() {
            let stance =
                if self.fighter.input.holds(Button::Guard) { Action::Guard } else { Action::Free };
            if self.fighter.action() != stance {
                self.fighter.begin(stance);
            }
            self.face_stick();
        } else if self.fighter.holding().is_some() {
            self.face_stick();
        }
        let (fighter, guard) = (&mut *self.fighter, &self.tuning.guard);
        if fighter.is_guarding() {
            fighter.facing = self.foe.filter(|_| self.is_assisted).unwrap_or(fighter.facing);
        } else if fighter.action() != Action::GuardStun {
            fighter.guard =
                (fighter.guard.max(Fx::ZERO) + guard.regain.per_frame()).min(guard.meter);
        }
    }

    /// Turns the way that the stick points, and says whether it points anywhere.
    fn face_stick(&mut self) -> bool {
        let heading = self.fighter.input.stick().direction();
        self.fighter.facing = heading.unwrap_or(self.fighter.facing);
        heading.is_some()
    }
}
