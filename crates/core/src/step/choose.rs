//! Works out which move a press or a branch leads to, without changing the state.

use crate::data::{Branch, Condition, Fighter, MoveId, StickDirection};
use crate::state::{Flag, MoveResult};
use crate::{Action, Button, FighterState, Reason};
use coyote_mechanics::Vec3;

/// What a fighter's conditions are judged on.
pub(super) struct Situation<'a, 'now> {
    pub fighter: &'now FighterState,
    pub data: &'a Fighter,
    /// The button that the fighter's item takes over, and the move that the button then starts.
    pub weapon: Option<(Button, MoveId)>,
    /// The direction of the nearest foe.
    pub foe: Option<Vec3>,
}

/// An action to start, and the branch or variant that chose it.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub action: Action,
    pub branch: Option<&'a Branch>,
}

impl<'a> Situation<'a, '_> {
    /// The first open branch of the fighter's move, given a `press` that is still in the buffer.
    pub fn branch(&self, press: Option<Button>) -> Option<(MoveId, &'a Branch)> {
        let attack =
            self.fighter.current_move(self.data).filter(|_| self.fighter.holding().is_none())?;
        let open = attack
            .next
            .iter()
            .filter(|branch| branch.frames_in(attack).contains(self.fighter.action_frame));
        self.first_of(open, press)
    }

    /// What a press of `button` starts. `None` leaves the press in the buffer, and an error
    /// discards it.
    pub fn press(&self, button: Button) -> Option<Result<Choice<'a>, Reason>> {
        let Self { fighter, data, .. } = *self;
        let plain = |action| Some(Ok(Choice { action, branch: None }));
        let move_id = match fighter.action() {
            Action::Attack(current) => {
                let chains = fighter.started_by() == button
                    && data[current].is_recovering(fighter.action_frame);
                data.find_move(data[current].chain.as_ref().filter(|_| chains)?)?
            }
            action if !action.is_free() => return None,
            _ if let Some((_, move_id)) = self.weapon.filter(|(taken, _)| *taken == button) => {
                move_id
            }
            _ => match self.first_of(data.variants.iter(), Some(button)) {
                Some((move_id, variant)) => {
                    return Some(Ok(Choice {
                        action: Action::Attack(move_id),
                        branch: Some(variant),
                    }));
                }
                None if button != Button::Dodge => data.move_on(button, fighter.is_grounded())?,
                None if fighter.is_grounded() => return plain(Action::Dodge),
                None if fighter.has(Flag::AirDodgeSpent) => return None,
                None => return plain(Action::AirDodge),
            },
        };
        if self.may_start(move_id) {
            plain(Action::Attack(move_id))
        } else {
            Some(Err(Reason::RiseSpent))
        }
    }

    /// The first of `branches` whose conditions hold and whose move may start.
    fn first_of(
        &self,
        branches: impl Iterator<Item = &'a Branch>,
        press: Option<Button>,
    ) -> Option<(MoveId, &'a Branch)> {
        let open = branches
            .filter(|branch| branch.when.iter().all(|condition| self.holds(*condition, press)));
        open.filter_map(|branch| Some((self.data.find_move(&branch.to)?, branch)))
            .find(|(move_id, _)| self.may_start(*move_id))
    }

    fn may_start(&self, move_id: MoveId) -> bool {
        self.fighter.can_rise() || !self.data[move_id].rises()
    }

    fn holds(&self, condition: Condition, press: Option<Button>) -> bool {
        let fighter = self.fighter;
        match condition {
            Condition::Press(button) => press == Some(button),
            Condition::Held => fighter.input.holds(fighter.started_by()),
            Condition::Released => !fighter.input.holds(fighter.started_by()),
            Condition::Stick(direction) => {
                direction
                    == StickDirection::of(fighter.input.stick(), self.foe.unwrap_or(fighter.facing))
            }
            Condition::Grounded => fighter.is_grounded(),
            Condition::InAir => !fighter.is_grounded(),
            Condition::Hit => fighter.has_result(MoveResult::Hit),
            Condition::Guarded => fighter.has_result(MoveResult::Guarded),
            Condition::Missed => {
                !fighter.has_result(MoveResult::Hit) && !fighter.has_result(MoveResult::Guarded)
            }
            Condition::Countered => fighter.has_result(MoveResult::Countered),
        }
    }
}
