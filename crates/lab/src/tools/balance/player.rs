//! Plays a strategy in a duel.
//!
//! Invariant: a script sees its foe 15 frames late, and taps at most 7.5 times a second.

use std::collections::VecDeque;

use coyote_bot::{Bot, Level};
use coyote_core::data::Fighter;
use coyote_core::{Action, Button, FighterState, Input, LiveArena, Phase, Seat, State};
use coyote_mechanics::{Collision, Fx, Vec3};
use coyote_rollback::Simulation;

use super::sight::Sight;
use super::strategy::{Press, Stall, Strategy};

const REACTION: usize = 15;
const TAP_FRAMES: u32 = 8;

/// A strategy in one seat of one duel.
pub(super) struct Player {
    strategy: Strategy,
    seat: Seat,
    /// The latest states, oldest first.
    memory: VecDeque<State>,
    /// Takes the lead, and finds the way round walls.
    bot: Bot,
    /// The frames since it was last in the stun or the hitstop of a guarded hit or a parry.
    since_block: u32,
    /// The frames for which it has seen the foe free.
    calm: u32,
    /// Whether it began with a lead to stall on. If so, it has no bot to win that back.
    was_handed_lead: bool,
    /// The frames on which it last pressed each button, by that one's number.
    pressed_on: [Option<u32>; Button::ALL.len()],
}

impl Player {
    pub fn new(strategy: Strategy, seat: Seat, seed: u64, was_handed_lead: bool) -> Self {
        Self {
            strategy,
            seat,
            memory: VecDeque::new(),
            bot: Bot::new(seat, Level::Hard, seed),
            since_block: 99,
            calm: 0,
            was_handed_lead,
            pressed_on: Default::default(),
        }
    }

    pub fn input(&mut self, state: &State, simulation: &Simulation) -> Input {
        if self.memory.len() > REACTION {
            self.memory.pop_front();
        }
        self.memory.push_back(*state);
        let (other, me, seen) =
            (Seat::ALL[1 - self.seat.index()], state.fighter(self.seat), &self.memory[0]);
        let (foe, foes_data) = (seen.fighter(other), simulation.setup().fighter(other));
        // A person allows for where a foe has run since.
        let seen_at = (foe.position() - me.position()).flat();
        let is_coming =
            seen_at.direction().is_some_and(|toward| toward.dot(foe.velocity()) < Fx::ZERO);
        let run = foe.velocity().flat()
            * if foe.action() == Action::Free { Fx::ratio(1, 4) } else { Fx::ZERO };
        let offset =
            seen_at + if is_coming { run.at_most(seen_at.length() * Fx::HALF) } else { run };
        let distance = (offset.length().min(Fx::int(100)) * Fx::int(10)).round() as u16;
        let (toward, is_tapping) =
            (offset.direction().unwrap_or(me.facing()), state.frame() % TAP_FRAMES < 2);
        let live_arena = &LiveArena::new(&state, simulation.setup(), simulation.colliders());
        let sight =
            Sight { simulation, live_arena, me, foe, foes_data, toward, distance, is_tapping };
        let has_blocked =
            me.action() == Action::GuardStun || me.action().is_free() && me.hitstop().is_running();
        self.since_block = if has_blocked { 0 } else { self.since_block.saturating_add(1) };
        self.calm = if foe.action().is_free() { self.calm + 1 } else { 0 };
        let share = |fighter: &FighterState, of: &Fighter| {
            u32::from(fighter.health()) * 1000 / u32::from(of.health)
        };
        let leads = share(me, simulation.setup().fighter(self.seat)) > share(foe, foes_data);
        let is_lost = || {
            let own_chest = simulation.setup().fighter(self.seat).body.chest_at(me.position());
            (foe.position().y - me.position().y).abs() > Fx::HALF && foe.is_grounded()
                || !(1..=4).all(|fifth| sight.has_ground(seen_at * Fx::ratio(fifth, 5)))
                || live_arena.ray(own_chest, foes_data.body.chest_at(foe.position())).is_some()
        };
        let approaches = !matches!(
            self.strategy,
            Strategy::Mash(_)
                | Strategy::Aim(_)
                | Strategy::Charge(_)
                | Strategy::Turtle
                | Strategy::Parry
                | Strategy::Lead(_)
        );
        let (is_falling, is_lost) =
            (!sight.has_ground(Vec3::ZERO), approaches && distance > 15 && is_lost());
        // So that a script loses for how it fights, a bot gets it round walls and back from falls.
        let is_guided = is_falling
            || is_lost
            || matches!(self.strategy, Strategy::Lead(_)) && !self.was_handed_lead;
        if !is_guided {
            self.bot.watch(state);
        }
        let guide =
            is_guided.then(|| self.bot.input(state, simulation.setup(), simulation.colliders()));
        match (self.strategy, guide) {
            _ if state.phase() != Phase::Fight => Input::default(),
            (_, Some(guide)) if is_falling => guide,
            (_, Some(guide)) if is_lost => {
                let walk = Input::default().with_stick(guide.stick());
                if guide.holds(Button::Jump) { walk.with(Button::Jump) } else { walk }
            }
            (Strategy::Lead(_), Some(guide)) if !leads => guide,
            (Strategy::Lead(_), None) if !leads => sight
                .tap(Press(Button::Light, false))
                .filter(|_| distance <= 20)
                .unwrap_or(sight.run(toward)),
            _ => self.paced(self.play(&sight, state.frame()), me.input(), state.frame()),
        }
    }

    /// `wanted`, less any attack or jump that comes sooner after the last of its button than a
    /// thumb can.
    fn paced(&mut self, wanted: Input, last: Input, frame: u32) -> Input {
        let is_allowed = |button: &Button| {
            let pressed_on = &mut self.pressed_on[*button as usize];
            let is_fresh = !last.holds(*button) && *button != Button::Guard;
            let is_hasty = is_fresh && pressed_on.is_some_and(|then| frame - then < TAP_FRAMES);
            *pressed_on = if is_fresh && !is_hasty { Some(frame) } else { *pressed_on };
            !is_hasty
        };
        let held = Button::ALL.iter().copied().filter(|button| wanted.holds(*button));
        held.filter(is_allowed).fold(Input::default().with_stick(wanted.stick()), Input::with)
    }

    fn play(&self, sight: &Sight, frame: u32) -> Input {
        let (me, nothing) = (sight.me, Input::default());
        let guard = sight.facing().with(Button::Guard);
        let punishes = self.since_block < 4
            && me.frames_until_free(sight.simulation.setup().fighter(self.seat)) < 3;
        match self.strategy {
            Strategy::Mash(button) => {
                if sight.is_tapping {
                    nothing.with(button)
                } else {
                    nothing
                }
            }
            Strategy::Aim(press) => sight.tap(press).unwrap_or(sight.facing()),
            Strategy::Charge(button) if me.action().is_free() && me.input().holds(button) => {
                sight.facing()
            }
            Strategy::Charge(button) => sight.facing().with(button),
            Strategy::Rush(press, within) => sight
                .tap(press)
                .filter(|_| sight.distance <= within)
                .unwrap_or(sight.run(sight.toward)),
            Strategy::Hop(_) if me.is_grounded() && sight.is_tapping => {
                sight.run(sight.toward).with(Button::Jump)
            }
            Strategy::Hop(button) if me.velocity().y < Fx::int(3) && !me.is_grounded() => sight
                .tap(Press(button, false))
                .filter(|_| sight.distance < 35)
                .unwrap_or(sight.run(sight.toward)),
            Strategy::Skip(_)
                if me.is_grounded() && me.action().is_free() && sight.distance < 30 =>
            {
                sight.press(Button::Jump)
            }
            Strategy::Skip(button)
                if !me.is_grounded()
                    && me.velocity().y > Fx::int(8)
                    && !me.input().holds(button) =>
            {
                sight.run(sight.toward).with(button)
            }
            Strategy::Hop(_) | Strategy::Skip(_) => sight.run(sight.toward),
            Strategy::Turtle | Strategy::Parry if punishes => sight.press(Button::Light),
            Strategy::Turtle | Strategy::Parry if matches!(me.action(), Action::Attack(_)) => {
                sight.chain()
            }
            Strategy::Turtle | Strategy::Lead(Stall::Guard) => guard,
            Strategy::Parry => {
                if frame % 40 < 12 {
                    guard
                } else {
                    sight.facing()
                }
            }
            Strategy::Lead(Stall::Run) => sight.run(-sight.toward),
            Strategy::Lead(Stall::Dodge) => {
                let run = sight.run(-sight.toward);
                if sight.is_tapping && sight.has_ground(run.stick() * Fx::int(3)) {
                    run.with(Button::Dodge)
                } else {
                    run
                }
            }
            Strategy::Lead(Stall::Hide) => sight.hide(),
            Strategy::Answer(answer, own) => self.answer(sight, [answer, own], 0, punishes),
            Strategy::Wall(within, answer) => {
                self.answer(sight, [answer, Button::Grab], within, punishes)
            }
        }
    }

    /// Jumps a low attack, guards another, hits back, and otherwise closes in.
    fn answer(
        &self,
        sight: &Sight,
        [answer, own]: [Button; 2],
        guards_within: u16,
        punishes: bool,
    ) -> Input {
        let (me, foe, run) = (sight.me, sight.foe, sight.run(sight.toward));
        let attack = if let Action::Attack(move_id) = foe.action() {
            Some(&sight.foes_data[move_id])
        } else {
            None
        };
        let now = foe.action_frame().saturating_add(REACTION as u16);
        let coming = attack.filter(|attack| !attack.is_recovering(now) || attack.is_harmless());
        let is_open = !foe.action().is_free()
            && coming.is_none()
            && foe.frames_until_free(sight.foes_data) > REACTION as u16 + 5;
        let mut shots = self.memory[0]
            .shots(sight.simulation.setup())
            .filter(|shot| shot.owner != self.seat && !shot.is_zone);
        let is_shot_at = shots.any(|shot| {
            (me.position() - shot.position - shot.velocity * Fx::ratio(1, 3)).flat().length()
                < Fx::int(2)
        }) || attack.is_some_and(|attack| {
            attack.projectile.is_some() && now < attack.startup + attack.active + 8
        });
        match coming {
            _ if matches!(me.action(), Action::Attack(_)) => sight.chain(),
            _ if !me.is_grounded() && me.velocity().y < Fx::int(4) && sight.distance < 25 => {
                sight.press(Button::Light)
            }
            _ if !me.is_grounded() && answer == Button::Jump && self.since_block < 8 => {
                sight.press(Button::Light)
            }
            _ if !me.is_grounded() => run,
            // Whoever has jumped will come down with something.
            _ if !foe.is_grounded()
                && foe.action().is_free()
                && sight.distance < 40
                && guards_within > 0 =>
            {
                sight.facing().with(Button::Guard)
            }
            _ if punishes && sight.distance < 25 => sight.press(answer),
            Some(attack)
                if attack.hits.iter().any(|group| group.hit.low) && sight.distance < 50 =>
            {
                sight.press(Button::Jump)
            }
            Some(attack) if attack.is_harmless() && sight.distance < 16 => {
                sight.press(Button::Grab)
            }
            Some(attack)
                if !attack.is_harmless()
                    && attack.hits.iter().all(|group| group.hold.is_none()) =>
            {
                sight.facing().with(Button::Guard)
            }
            _ if is_shot_at => sight.facing().with(Button::Guard),
            _ if is_open => {
                if sight.distance < 20 {
                    sight.press(answer)
                } else {
                    run
                }
            }
            _ if sight.distance < guards_within && self.calm < 45 => {
                sight.facing().with(Button::Guard)
            }
            _ if sight.distance < if own == Button::Grab || sight.is_fled() { 14 } else { 20 } => {
                sight.press(own)
            }
            _ => run,
        }
    }
}
