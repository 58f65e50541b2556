//! The limits on arenas.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::{Checker, LONGEST_ABOUT, LONGEST_NAME, Problem, limits};
use crate::MAX_FIGHTERS;
use crate::data::{Arena, Bounds, Hazard, MAX_PLATFORMS, Solid, Spawn};
use coyote_mechanics::{Fx, Vec3};

pub(super) const MAX_SOLIDS: usize = 1024;
const MAX_HAZARDS: usize = 16;
const MAX_SPOTS: usize = 16;
const MAX_SPAWNS: usize = 16;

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
            checker.vector(limits::BOUNDS_MIN, arena.bounds.min);
            checker.vector(limits::BOUNDS_MAX, arena.bounds.max);
            if !arena.bounds.contains(arena.bounds.max) {
                checker.fail(
                    "max",
                    "is below min; make each part of max at least that of min".to_string(),
                );
            }
        });
        self.list("spawns", &arena.spawns, MAX_FIGHTERS..=MAX_SPAWNS, |checker, spawn| {
            checker.spawn(spawn, &arena.bounds)
        });
        self.list("solids", &arena.solids, 0..=MAX_SOLIDS, Self::solid);
        self.list("platforms", &arena.platforms, 0..=MAX_PLATFORMS, Self::platform);
        self.list("hazards", &arena.hazards, 0..=MAX_HAZARDS, Self::hazard);
        self.list("hills", &arena.hills, 0..=MAX_SPOTS, |checker, hill| {
            checker.in_bounds("at", hill.at, &arena.bounds);
            checker.within(limits::HILL_RADIUS, hill.radius);
        });
        self.list("item_spots", &arena.item_spots, 0..=MAX_SPOTS, |_, _| {});
        for spot in arena.item_spots.iter().take(MAX_SPOTS) {
            self.in_bounds("item_spots", *spot, &arena.bounds);
        }
    }

    fn in_bounds(&mut self, field: &'static str, point: Vec3, bounds: &Bounds) {
        if !bounds.contains(point) {
            self.fail(field, "is outside the arena's bounds; move it inside them".to_string());
        }
    }

    fn hazard(&mut self, hazard: &Hazard) {
        self.text("name", &hazard.name, 1..=LONGEST_NAME);
        self.inside("area", |checker| checker.solid(&hazard.area));
        if matches!(hazard.area, Solid::Ramp { .. }) || hazard.area.degrees() != Vec3::ZERO {
            self.fail(
                "area",
                "is a ramp, or is turned; use a Box or a Cylinder with no degrees".to_string(),
            );
        }
        self.hit(&hazard.hit);
        if hazard.hit.damage == 0 {
            self.fail(
                "hit",
                "has no damage, so it could hold a fighter for ever; give it 1 or more".to_string(),
            );
        }
        if let Some(cycle) = hazard.cycle {
            self.inside("cycle", |checker| {
                checker.within(limits::CYCLE_REST, cycle.rest);
                checker.within(limits::CYCLE_WARNING, cycle.warning);
                checker.within(limits::CYCLE_STRIKE, cycle.strike);
            });
        }
    }

    pub(super) fn spawn(&mut self, spawn: &Spawn, bounds: &Bounds) {
        self.in_bounds("at", spawn.at, bounds);
        let (x, z) = spawn.facing;
        if self.within(limits::FACING, x)
            && self.within(limits::FACING, z)
            && [x, z] == [Fx::ZERO; 2]
        {
            self.fail(
                "facing",
                "is (0, 0), which is no direction; use for example (1, 0)".to_string(),
            );
        }
    }

    pub(super) fn solid(&mut self, solid: &Solid) {
        self.vector(limits::SOLID_CENTER, solid.center());
        self.vector(limits::SOLID_DEGREES, solid.degrees());
        match *solid {
            Solid::Box { size, .. } => self.vector(limits::BLOCK_SIZE, size),
            Solid::Ramp { size, .. } => self.vector(limits::RAMP_SIZE, size),
            Solid::Cylinder { radius, height, .. } => {
                self.within(limits::CYLINDER_RADIUS, radius);
                self.within(limits::CYLINDER_HEIGHT, height);
            }
        }
    }
}
