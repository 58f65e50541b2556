//! The state machine that owns all timing: it ends what is over, then starts what was asked for.
//!
//! Invariant: a buffered press fires once, on the first frame that it is legal.

use super::choose::{Choice, Situation};
use super::{AttackerPose, StepContext, aim};
use crate::data::{Branch, Fighter, MoveId, Rules, StickDirection, Tuning};
use crate::state::{Flag, ItemStack};
use crate::{Action, Button, Event, Events, FighterState, Reason, Seat, State};
use coyote_mechanics::{Fx, Vec3};

pub(super) fn advance(state: &mut State, context: &StepContext, events: &mut Events) {
    let Rules { tuning, options, .. } = context.setup.rules();
    for seat in context.unfrozen() {
        let fighter = state.fighter(seat);
        let data = context.setup.fighter(seat);
        // Most frames have no press, guard or branch, and so can skip the search for a foe.
        let may_branch = fighter.current_move(data).is_some_and(|attack| !attack.next.is_empty());
        let foe =
            if may_branch || fighter.buffered().is_some() || fighter.input.holds(Button::Guard) {
                aim::toward_nearest_foe(state, context.setup, seat, AttackerPose::of(fighter))
                    .map(|(_, direction)| direction)
            } else {
                None
            };
        let aim_assist = options.aim_assist;
        let weapon = fighter.carried.item().and_then(|item| context.setup.weapon(seat, item));
        let fighter = &mut state.fighters[seat.index()];
        let mut update =
            ActionUpdate { fighter, seat, data, weapon, tuning, foe, aim_assist, events };
        update.advance_action();
        update.try_jump();
        if !update.try_branch() {
            update.try_press();
        }
        update.update_guard_and_facing();
    }
}

/// One fighter, with all that is needed to advance its action.
struct ActionUpdate<'a> {
    fighter: &'a mut FighterState,
    seat: Seat,
    data: &'a Fighter,
    /// The button that the fighter's item takes over, and the move that the button then starts.
    weapon: Option<(Button, MoveId)>,
    tuning: &'a Tuning,
    /// The direction of the nearest foe.
    foe: Option<Vec3>,
    aim_assist: bool,
    events: &'a mut Events,
}

impl<'a> ActionUpdate<'a> {
    /// Moves the current action on by a frame, or ends it. A move waits for its hold to end.
    fn advance_action(&mut self) {
        let fighter = &mut *self.fighter;
        if fighter.holding().is_some() {
            return;
        }
        let is_over = fighter.is_on_last_frame(self.data);
        fighter.action_frame = fighter.action_frame.saturating_add(1);
        if matches!(fighter.action(), Action::Attack(_)) {
            fighter.tick_gates(fighter.attack_id);
        }
        fighter.stun.tick();
        if is_over {
            fighter.begin(Action::Free);
            fighter.combo = 0;
        }
    }

    /// Cuts a jump short if the button was released, and starts a buffered jump if one is legal.
    fn try_jump(&mut self) {
        let fighter = &mut *self.fighter;
        let tuning = &self.tuning.jump;
        let held = fighter.input.holds(Button::Jump);
        if let Some(share) = tuning.release_keeps
            && fighter.has(Flag::JumpRising)
            && !held
        {
            fighter.walker.velocity.y *= share;
            fighter.set(Flag::JumpRising, false);
        }
        if !fighter.action().is_free() {
            return;
        }
        match fighter.jump.try_jump(tuning.windows(), held || tuning.released_press_counts) {
            Ok(how) => {
                // Any fall so far is dropped, so a late coyote jump rises as far as any other.
                fighter.walker.velocity.y = self.data.jump_speed + fighter.drift().y.max(Fx::ZERO);
                fighter.walker.leave_ground();
                fighter.set(Flag::JumpRising, true);
                self.events.push(Event::Jump { actor: self.seat, how });
            }
            Err(refusal) => {
                if let Some(verdict) = refusal.verdict() {
                    self.events.refuse(self.seat, verdict.into());
                }
            }
        }
    }

    fn situation(&self) -> Situation<'a, '_> {
        Situation { fighter: self.fighter, data: self.data, weapon: self.weapon, foe: self.foe }
    }

    /// Takes a branch of the current move if one is open, and returns whether one was.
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
        // A dive that loops by itself must not undo a spring's launch. A new press may.
        let is_launched = self.fighter.has(Flag::SpringLaunched) && branch.press().is_none();
        self.start_attack(move_id, branch.press().unwrap_or(self.fighter.started_by()));
        self.fighter.set(Flag::SpringLaunched, is_launched);
        true
    }

    /// Fires the buffered attack or dodge, if it is legal now.
    fn try_press(&mut self) {
        let Some(button) = self.fighter.buffered() else { return };
        let Some(choice) = self.situation().press(button) else { return };
        let timely = self.fighter.since_press.take(self.tuning.combat.buffer_frames);
        self.fighter.buffer(None);
        let Choice { action, branch } = match timely.map_err(Reason::from).and(choice) {
            Ok(choice) => choice,
            Err(reason) => return self.events.refuse(self.seat, reason),
        };
        let was_free = self.fighter.action().is_free();
        if let Action::Attack(move_id) = action {
            self.aim(branch);
            self.start_attack(move_id, button);
        } else {
            let steered = self.face_stick();
            self.fighter.begin(action);
            self.fighter.set(Flag::Dashing, steered);
            self.fighter.set(Flag::AirDodgeSpent, action == Action::AirDodge);
            self.events.push(Event::Dodge { actor: self.seat });
        }
        if was_free && self.weapon.is_some_and(|(weapon_button, _)| weapon_button == button) {
            // A weapon wears out instead of going stale.
            self.fighter.carried.uses -= 1;
            if self.fighter.carried.uses == 0 {
                self.fighter.carried = ItemStack::default();
            }
        } else if was_free {
            self.count_repeat(action);
        }
    }

    /// Turns the fighter for a move. A stick direction that chose the `branch` cannot also aim it.
    fn aim(&mut self, branch: Option<&Branch>) {
        if matches!(
            branch.and_then(Branch::stick_direction),
            Some(StickDirection::Aside | StickDirection::Away)
        ) {
            self.fighter.facing = self.foe.unwrap_or(self.fighter.facing);
            return;
        }
        self.face_stick();
        if self.aim_assist
            && let Some(foe) = self.foe
        {
            self.fighter.facing =
                aim::turn_toward(self.fighter.facing, foe, self.tuning.combat.aim_assist_degrees);
        }
    }

    fn start_attack(&mut self, move_id: MoveId, button: Button) {
        self.fighter.begin_attack(move_id, button);
        self.events.push(Event::Attack { actor: self.seat, move_id });
    }

    /// Applies the penalty for repeating `action`, and remembers this use.
    fn count_repeat(&mut self, action: Action) {
        let Some(rule) = self.tuning.repeats else { return };
        let fighter = &mut *self.fighter;
        let repeats = fighter.recent.repeats(action);
        fighter.repeats = repeats;
        if matches!(action, Action::Attack(_)) {
            fighter.extra_recovery = repeats * rule.move_lag;
            fighter.lost_dodge_frames = 0;
        } else {
            fighter.extra_recovery = repeats * rule.dodge_lag;
            fighter.lost_dodge_frames = repeats * rule.dodge_loss;
        }
        fighter.recent.note(action, rule.frames);
    }

    /// Lets a free fighter raise or lower its guard and turn, and refills the guard meter.
    fn update_guard_and_facing(&mut self) {
        if self.fighter.action().is_free() {
            let action =
                if self.fighter.input.holds(Button::Guard) { Action::Guard } else { Action::Free };
            if self.fighter.action() != action {
                self.fighter.begin(action);
            }
            self.face_stick();
        } else if self.fighter.holding().is_some() {
            self.face_stick();
        }
        let fighter = &mut *self.fighter;
        let guard = &self.tuning.guard;
        if fighter.is_guarding() {
            if self.aim_assist
                && let Some(foe) = self.foe
            {
                fighter.facing = foe;
            }
        } else if fighter.action() != Action::GuardStun {
            fighter.guard =
                (fighter.guard.max(Fx::ZERO) + guard.regain.per_frame()).min(guard.meter);
        }
    }

    /// Turns the fighter along the stick, and returns whether the stick is pushed.
    fn face_stick(&mut self) -> bool {
        let heading = self.fighter.input.stick().direction();
        self.fighter.facing = heading.unwrap_or(self.fighter.facing);
        heading.is_some()
    }
}
