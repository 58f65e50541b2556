//! The limits on fighters.

use alloc::format;
use alloc::vec::Vec;

use super::{Checker, LONGEST_ABOUT, Problem, SPEED, positive, span};
use crate::data::{Body, Dodge, Fighter, FrameRange, Hurtbox, MAX_HURTBOXES, Move};
use coyote_mechanics::Fx;

const MAX_MOVES: usize = 32;
/// Hitboxes and poses together. It keeps the largest match's rules under a megabyte, to be sent and
/// recorded.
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
        self.within("health", fighter.health, 1..=10_000);
        self.within("weight", fighter.weight, positive(25, 10));
        self.within("run_speed", fighter.run_speed, SPEED);
        self.within("jump_speed", fighter.jump_speed, SPEED);
        self.inside("body", |checker| checker.body(&fighter.body));
        self.list("hurtboxes", &fighter.hurtboxes, 1..=MAX_HURTBOXES, Self::hurtbox);
        self.inside("dodge", |checker| checker.dodge(&fighter.dodge));
        self.inside("air_dodge", |checker| checker.dodge(&fighter.air_dodge));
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
        if self.within("radius", body.radius, positive(10, 2))
            && self.within("height", body.height, body.radius + body.radius..=Fx::int(8))
        {
            // The chest lies on the capsule's axis, so it is never inside a solid.
            self.within("chest", body.chest, body.radius..=body.height - body.radius);
        }
    }

    fn hurtbox(&mut self, hurtbox: &Hurtbox) {
        if self.within("radius", hurtbox.radius, positive(1, 2))
            && self.within("bottom", hurtbox.bottom, span(0, 6))
        {
            // Two steps of slack let a sphere be written with decimals that round apart.
            let lowest = hurtbox.bottom + hurtbox.radius + hurtbox.radius - Fx::from_bits(2);
            self.within("top", hurtbox.top, lowest..=Fx::int(10));
        }
    }

    fn dodge(&mut self, dodge: &Dodge) {
        self.within("frames", dodge.frames, 1..=600);
        self.frame_range("invulnerable", dodge.invulnerable, dodge.frames);
        self.within("speed", dodge.speed, SPEED);
    }
}
