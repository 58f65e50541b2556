//! The limits on tuning, rosters and match options.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::arena::MAX_SOLIDS;
use super::{Checker, LONGEST_NAME, Problem, limits};
use crate::data::{
    Combat, Guard, Item, Jump, MatchItem, Movement, Options, Repeats, Rules, Tuning,
};
use crate::{Goal, MAX_FIGHTERS};

const MAX_TOUR_ARENAS: usize = 15;

impl Tuning {
    /// Every value that is not allowed.
    pub fn problems(&self) -> Vec<Problem> {
        Checker::run(|checker| checker.tuning(self))
    }
}

impl Rules {
    /// Every value that is not allowed.
    pub fn problems(&self) -> Vec<Problem> {
        let problems = Checker::run(|checker| {
            checker.inside("tuning", |checker| checker.tuning(&self.tuning));
            checker.text("arena_name", &self.arena_name, 0..=LONGEST_NAME);
            checker.inside("arena", |checker| checker.arena(&self.arena));
            checker.list("roster", &self.roster, 1..=MAX_FIGHTERS, |checker, entrant| {
                checker.text("kind", &entrant.kind, 1..=LONGEST_NAME);
                checker.inside("fighter", |checker| checker.fighter(&entrant.fighter));
                if let Some(start) = &entrant.start {
                    checker.inside("start", |checker| checker.spawn(start, &self.arena.bounds));
                }
                if let Some(health) = entrant.health {
                    checker.within(limits::HEALTH.at_most(entrant.fighter.health), health);
                }
            });
            let one_side = self.roster.windows(2).all(|pair| pair[0].team == pair[1].team);
            if one_side && self.options.kind.has_rounds() {
                checker.fail(
                    "roster",
                    "has only one side; a match needs two teams or more".to_string(),
                );
            }
            checker.inside("options", |checker| checker.options(&self.options));
            checker.list("items", &self.items, 0..=Item::MOST, |checker, entry| {
                checker.text("name", &entry.name, 1..=LONGEST_NAME);
                checker.inside("item", |checker| checker.item(&entry.item));
            });
            checker.tour(self);
        });
        // Comparing every pair of names is slow, so it waits until the lists are known to be short.
        if problems.is_empty() {
            Checker::run(|checker| checker.unique_move_names(self))
        } else {
            problems
        }
    }
}

impl Checker {
    /// Moves are found by name, and those of items join every fighter's own.
    fn unique_move_names(&mut self, rules: &Rules) {
        let lent: Vec<_> =
            rules.items.iter().flat_map(MatchItem::lent_moves).map(|attack| attack.name).collect();
        let is_taken = |(index, name): &(usize, &String)| {
            lent[..*index].contains(name)
                || rules.roster.iter().any(|entrant| entrant.fighter.find_move(name).is_some())
        };
        if let Some((_, name)) = lent.iter().enumerate().find(is_taken) {
            self.fail(
                "items",
                format!("has a move {name:?}, and so has a fighter or another item; rename one"),
            );
        }
    }

    fn tour(&mut self, rules: &Rules) {
        let first = (&rules.arena_name, &rules.arena);
        self.list("tour", &rules.tour, 0..=MAX_TOUR_ARENAS, |checker, entry| {
            checker.text("name", &entry.name, 0..=LONGEST_NAME);
            checker.inside("arena", |checker| checker.arena(&entry.arena));
            let mut all = rules.tour.iter().map(|other| (&other.name, &other.arena)).chain([first]);
            if all.any(|(name, arena)| *name == entry.name && *arena != entry.arena) {
                checker.fail(
                    "name",
                    format!("{:?} is also another arena's; give each its own", entry.name),
                );
            }
        });
        let solids: usize = rules.arenas().map(|arena| arena.solids.len()).sum();
        if solids > MAX_SOLIDS && !rules.tour.is_empty() {
            self.fail(
                "tour",
                format!("has {solids} solids with the first arena's; use at most {MAX_SOLIDS}"),
            );
        }
    }

    fn options(&mut self, options: &Options) {
        self.within(limits::ROUNDS_TO_WIN, options.rounds_to_win);
        self.within(limits::ROUND_FRAMES, options.round_frames);
        self.within(limits::COUNTDOWN_FRAMES, options.countdown_frames);
        self.within(limits::PAUSE_FRAMES, options.pause_frames);
        self.within(limits::CREDIT_FRAMES, options.credit_frames);
        // The target of Rounds is `rounds_to_win`.
        let target = options.target();
        let range = options.mode().logic().target_limits();
        if options.goal != Goal::Rounds && !range.contains(&target) {
            self.fail("goal", format!("is {target}; use {} to {}", range.start(), range.end()));
        }
    }

    fn tuning(&mut self, tuning: &Tuning) {
        self.format(tuning.format);
        self.inside("jump", |checker| checker.jump(&tuning.jump));
        self.inside("movement", |checker| checker.movement(&tuning.movement));
        self.inside("combat", |checker| checker.combat(&tuning.combat));
        self.inside("guard", |checker| checker.guard(&tuning.guard));
        if let Some(repeats) = &tuning.repeats {
            self.inside("repeats", |checker| checker.repeats(repeats));
        }
    }

    fn repeats(&mut self, repeats: &Repeats) {
        self.within(limits::REPEAT_FRAMES, repeats.frames);
        self.within(limits::MOVE_LOSS, repeats.move_loss);
        self.within(limits::MOVE_LAG, repeats.move_lag);
        self.within(limits::DODGE_LOSS, repeats.dodge_loss);
        self.within(limits::DODGE_LAG, repeats.dodge_lag);
    }

    fn jump(&mut self, jump: &Jump) {
        self.within(limits::COYOTE_FRAMES, jump.coyote_frames);
        self.within(limits::BUFFER_FRAMES, jump.buffer_frames);
        if let Some(share) = jump.release_keeps {
            self.within(limits::RELEASE_KEEPS, share);
        }
    }

    fn movement(&mut self, movement: &Movement) {
        self.within(limits::GRAVITY, movement.gravity);
        self.within(limits::MAX_FALL_SPEED, movement.max_fall_speed);
        self.within(limits::GROUND_ACCELERATION, movement.ground_acceleration);
        self.within(limits::AIR_ACCELERATION, movement.air_acceleration);
        self.within(limits::STUN_FRICTION, movement.stun_friction);
        self.within(limits::STUN_DRAG, movement.stun_drag);
        self.within(limits::MAX_SLOPE, movement.max_slope);
        self.within(limits::STEP_HEIGHT, movement.step_height);
        self.within(limits::GROUND_PROBE, movement.ground_probe);
        self.within(limits::CEILING_NUDGE, movement.ceiling_nudge);
        if let Some(share) = movement.retreat {
            self.within(limits::RETREAT, share);
        }
        self.within(limits::LAUNCH_STEER, movement.launch_steer);
    }

    fn combat(&mut self, combat: &Combat) {
        self.within(limits::BUFFER_FRAMES, combat.buffer_frames);
        self.within(limits::AIM_ASSIST, combat.aim_assist_degrees);
        self.within(limits::MAX_KNOCKBACK, combat.max_knockback);
        self.within(limits::DAMAGE_FALLOFF, combat.damage_falloff);
        self.within(limits::MIN_DAMAGE, combat.min_damage);
        // With no fall-off in stun, a combo could be endless.
        self.within(limits::STUN_FALLOFF, combat.stun_falloff);
    }

    fn guard(&mut self, guard: &Guard) {
        self.within(limits::GUARD_METER, guard.meter);
        self.within(limits::GUARD_REGAIN, guard.regain);
        self.within(limits::GUARD_STUN, guard.stun);
        self.within(limits::GUARD_PUSH, guard.push);
        self.within(limits::BREAK_STUN, guard.break_stun);
        self.within(limits::PARRY_FRAMES, guard.parry_frames);
        self.within(limits::PARRY_LOCK, guard.parry_lock);
        self.within(limits::STAGGER, guard.stagger);
    }
}
