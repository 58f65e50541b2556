//! The limits on tuning, rosters and match options.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::arena::MAX_SOLIDS;
use super::{Checker, FRAMES, LONGEST_NAME, Problem, SHARE, SPEED, positive, span};
use crate::data::{
    Combat, Guard, Item, Jump, MatchItem, Movement, Options, Repeats, Rules, Tuning,
};
use crate::{Goal, MAX_FIGHTERS};
use coyote_mechanics::Fx;

const MAX_STOPS: usize = 15;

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
                    checker.within("health", health, 1..=entrant.fighter.health);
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
            checker.list("items", &self.items, 0..=Item::MOST, |checker, supply| {
                checker.text("name", &supply.name, 1..=LONGEST_NAME);
                checker.inside("item", |checker| checker.item(&supply.item));
            });
            checker.tour(self);
        });
        // Only lists that are within their limits are compared each with each.
        if problems.is_empty() {
            Checker::run(|checker| checker.lent_names(self))
        } else {
            problems
        }
    }
}

impl Checker {
    /// Moves are found by name, and those of items join every fighter's own.
    fn lent_names(&mut self, rules: &Rules) {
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
        self.list("tour", &rules.tour, 0..=MAX_STOPS, |checker, stop| {
            checker.text("name", &stop.name, 0..=LONGEST_NAME);
            checker.inside("arena", |checker| checker.arena(&stop.arena));
            let mut all = rules.tour.iter().map(|other| (&other.name, &other.arena)).chain([first]);
            if all.any(|(name, arena)| *name == stop.name && *arena != stop.arena) {
                checker.fail(
                    "name",
                    format!("{:?} is also another arena's; give each its own", stop.name),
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
        self.within("rounds_to_win", options.rounds_to_win, 1..=99);
        self.within("round_frames", options.round_frames, 1..=30_000);
        self.within("countdown_frames", options.countdown_frames, 1..=600);
        self.within("pause_frames", options.pause_frames, 1..=600);
        self.within("credit_frames", options.credit_frames, 0..=3600);
        // The target of Rounds is `rounds_to_win`.
        if options.goal != Goal::Rounds {
            self.within("goal", options.target(), options.mode().rules().target_limits());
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
        self.within("frames", repeats.frames, 1..=3600);
        self.within("move_loss", repeats.move_loss, Fx::ZERO..=Fx::ratio(1, 4));
        self.within("move_lag", repeats.move_lag, 0..=30);
        self.within("dodge_loss", repeats.dodge_loss, 0..=30);
        self.within("dodge_lag", repeats.dodge_lag, 0..=30);
    }

    fn jump(&mut self, jump: &Jump) {
        self.within("coyote_frames", jump.coyote_frames, span(0, 60));
        self.within("buffer_frames", jump.buffer_frames, span(0, 60));
        if let Some(share) = jump.release_keeps {
            self.within("release_keeps", share, SHARE);
        }
    }

    fn movement(&mut self, movement: &Movement) {
        self.within("gravity", movement.gravity, span(1, 200));
        self.within("max_fall_speed", movement.max_fall_speed, span(1, 60));
        self.within("ground_acceleration", movement.ground_acceleration, span(1, 3600));
        self.within("air_acceleration", movement.air_acceleration, span(0, 3600));
        self.within("stun_friction", movement.stun_friction, span(0, 3600));
        self.within("stun_drag", movement.stun_drag, span(0, 3600));
        self.within("max_slope", movement.max_slope, span(15, 60));
        self.within("step_height", movement.step_height, span(0, 1));
        self.within("ground_probe", movement.ground_probe, positive(1, 1));
        self.within("ceiling_nudge", movement.ceiling_nudge, span(0, 1));
        if let Some(share) = movement.retreat {
            self.within("retreat", share, positive(25, 1));
        }
        self.within("launch_steer", movement.launch_steer, span(0, 60));
    }

    fn combat(&mut self, combat: &Combat) {
        self.within("buffer_frames", combat.buffer_frames, span(0, 60));
        self.within("aim_assist_degrees", combat.aim_assist_degrees, span(0, 180));
        self.within("max_knockback", combat.max_knockback, SPEED);
        self.within("damage_falloff", combat.damage_falloff, SHARE);
        self.within("min_damage", combat.min_damage, SHARE);
        // With no fall-off in stun, a combo could be endless.
        self.within("stun_falloff", combat.stun_falloff, Fx::ratio(1, 100)..=Fx::ONE);
    }

    fn guard(&mut self, guard: &Guard) {
        self.within("meter", guard.meter, span(1, 10_000));
        self.within("regain", guard.regain, span(0, 10_000));
        self.within("stun", guard.stun, FRAMES);
        self.within("push", guard.push, SPEED);
        self.within("break_stun", guard.break_stun, FRAMES);
        self.within("parry_frames", guard.parry_frames, 0..=60);
        self.within("parry_lock", guard.parry_lock, FRAMES);
        self.within("stagger", guard.stagger, FRAMES);
    }
}
