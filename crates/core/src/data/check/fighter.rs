//! The limits on fighters.

use alloc::format;
use alloc::vec::Vec;

use super::{Checker, LONGEST_ABOUT, Limit, Problem, limits};
use crate::data::{Body, Dodge, Fighter, FrameRange, Hurtbox, MAX_HURTBOXES, Move};
use coyote_mechanics::Fx;

const MAX_MOVES: usize = 32;
/// The most hitboxes and poses together. This keeps the largest match's rules under a megabyte, to
/// be sent and recorded.
const MAX_PARTS: usize = 512;

impl Fighter {
    /// Every value that is not allowed.
    pub fn problems(&self) -> Vec<Problem> {
        Checker::run(|checker| checker.fighter(self))
    }
}

impl Checker {
    pub(super) fn fighter(&mut self, fighter: &Fighter) {
        self.format(fighter.format);
        self.text("about", &fighter.about, 0..=LONGEST_ABOUT);
        self.within(limits::HEALTH, fighter.health);
        self.within(limits::WEIGHT, fighter.weight);
        self.within(limits::RUN_SPEED, fighter.run_speed);
        self.within(limits::JUMP_SPEED, fighter.jump_speed);
        self.inside("body", |checker| checker.body(&fighter.body));
        self.list("hurtboxes", &fighter.hurtboxes, 1..=MAX_HURTBOXES, Self::hurtbox);
        self.inside("dodge", |checker| checker.dodge(&fighter.dodge, limits::DODGE_FRAMES));
        self.inside("air_dodge", |checker| {
            checker.dodge(&fighter.air_dodge, limits::AIR_DODGE_FRAMES)
        });
        self.moves(&fighter.moves, MAX_MOVES, MAX_PARTS);
        self.inside("buttons", |checker| {
            let buttons = &fighter.buttons;
            checker.move_name("light", &buttons.light, &fighter.moves);
            checker.move_name("heavy", &buttons.heavy, &fighter.moves);
            checker.move_name("special", &buttons.special, &fighter.moves);
            checker.move_name("air", &buttons.air, &fighter.moves);
            if let Some(grab) = &buttons.grab {
                checker.move_name("grab", grab, &fighter.moves);
            }
        });
        self.variants(fighter);
    }

    /// Checks a list of moves that may name each other.
    pub(super) fn moves(&mut self, moves: &[Move], most: usize, most_parts: usize) {
        let mut names = Vec::new();
        self.list("moves", moves, 1..=most, |checker, attack| {
            if names.contains(&attack.name) {
                checker.fail(
                    "name",
                    format!("{:?} is taken by an earlier move; rename one of them", attack.name),
                );
            }
            names.push(attack.name.clone());
            checker.attack(attack, moves);
        });
        let hitboxes =
            moves.iter().flat_map(|attack| &attack.hits).flat_map(|group| &group.hitboxes);
        let parts: usize = hitboxes.map(|hitbox| 1 + hitbox.path.len()).sum();
        if parts > most_parts {
            self.fail(
                "moves",
                format!("have {parts} hitboxes and poses in all; use at most {most_parts}"),
            );
        }
    }

    pub(super) fn move_name(&mut self, field: &'static str, name: &str, moves: &[Move]) {
        if moves.iter().all(|attack| attack.name != name) {
            self.fail(field, format!("there is no move called {name:?}"));
            if let Some(problem) = self.problems.last_mut() {
                problem.unknown_move = Some(name.into());
            }
        }
    }

    pub(super) fn frame_range(
        &mut self,
        field: &'static str,
        FrameRange(first, last): FrameRange,
        frames: u16,
    ) {
        if first > last || last >= frames {
            let end = frames.saturating_sub(1);
            self.fail(
                field,
                format!(
                    "is ({first}, {last}); give a first and then a last frame, from 0 to {end}"
                ),
            );
        }
    }

    fn body(&mut self, body: &Body) {
        if self.within(limits::BODY_RADIUS, body.radius)
            && self.within(limits::BODY_HEIGHT.at_least(body.radius + body.radius), body.height)
        {
            // The chest lies on the capsule's axis, so it is never inside a solid.
            let on_axis = limits::CHEST.at_least(body.radius).at_most(body.height - body.radius);
            self.within(on_axis, body.chest);
        }
    }

    fn hurtbox(&mut self, hurtbox: &Hurtbox) {
        if self.within(limits::HURTBOX_RADIUS, hurtbox.radius)
            && self.within(limits::HURTBOX_BOTTOM, hurtbox.bottom)
        {
            // Two steps of slack let a sphere be written with decimals that round apart.
            let lowest = hurtbox.bottom + hurtbox.radius + hurtbox.radius - Fx::from_bits(2);
            self.within(limits::HURTBOX_TOP.at_least(lowest), hurtbox.top);
        }
    }

    fn dodge(&mut self, dodge: &Dodge, frames: Limit) {
        self.within(frames, dodge.frames);
        self.frame_range("invulnerable", dodge.invulnerable, dodge.frames);
        self.within(limits::DODGE_SPEED, dodge.speed);
    }
}
