//! The limits on arenas.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Checker, LONGEST_ABOUT, Problem, positive, span};
use crate::data::{Arena, Bounds, Solid, Spawn};
use crate::{Fx, MAX_FIGHTERS};

const COORDINATE: RangeInclusive<Fx> = span(-500, 500);
const EXTENT: RangeInclusive<Fx> = positive(1, 1000);
const MAX_SOLIDS: usize = 1024;

impl Arena {
    /// Every value that is not allowed.
    pub fn problems(&self) -> Vec<Problem> {
        Checker::run(|checker| checker.arena(self))
    }
}

impl Spawn {
    /// Every value that is not allowed in an arena with these `bounds`.
    pub fn problems(&self, bounds: &Bounds) -> Vec<Problem> {
        Checker::run(|checker| checker.spawn(self, bounds))
    }
}

impl Checker {
    pub(super) fn arena(&mut self, arena: &Arena) {
        self.format(arena.format);
        self.text("about", &arena.about, 0..=LONGEST_ABOUT);
        self.inside("bounds", |checker| {
            checker.vector("min", arena.bounds.min, COORDINATE);
            checker.vector("max", arena.bounds.max, COORDINATE);
            if !arena.bounds.contains(arena.bounds.max) {
                checker.fail("max", "is below min; make each part of max at least that of min".to_string());
            }
        });
        self.list("spawns", &arena.spawns, MAX_FIGHTERS..=16, |checker, spawn| checker.spawn(spawn, &arena.bounds));
        self.list("solids", &arena.solids, 0..=MAX_SOLIDS, Self::solid);
    }

    pub(super) fn spawn(&mut self, spawn: &Spawn, bounds: &Bounds) {
        if !bounds.contains(spawn.at) {
            self.fail("at", "is outside the arena's bounds; move it inside them".to_string());
        }
        let (x, z) = spawn.facing;
        if self.within("facing", x, COORDINATE) && self.within("facing", z, COORDINATE) && [x, z] == [Fx::ZERO; 2] {
            self.fail("facing", "is (0, 0), which is no direction; use for example (1, 0)".to_string());
        }
    }

    fn solid(&mut self, solid: &Solid) {
        self.vector("center", solid.center(), COORDINATE);
        self.vector("degrees", solid.degrees(), span(-360, 360));
        match *solid {
            Solid::Box { size, .. } | Solid::Ramp { size, .. } => self.vector("size", size, EXTENT),
            Solid::Cylinder { radius, height, .. } => {
                self.within("radius", radius, positive(1, 500));
                self.within("height", height, EXTENT);
            }
        }
    }
}
