//! Plays a strategy in a duel.
//!
//! Invariant: a script sees its foe 15 frames late, and taps at most 7.5 times a second.

use std::collections::VecDeque;

use coyote_bot::{Bot, Level};
use coyote_core::data::Fighter;
use coyote_core::{Action, Button, FighterState, Input, LiveArena, Phase, Seat, State};
use coyote_mechanics::{Collision, Fx, Vec3};
use coyote_rollback::Simulation;

use super::perception::Perception;
use super::strategy::{Press, Stall, Strategy};

const REACTION_FRAMES: usize = 15;
const TAP_FRAMES: u32 = 8;

/// Where a foe who was seen at `offset` has probably run to since, as a person would allow for.
fn extrapolated(offset: Vec3, foe: &FighterState) -> Vec3 {
    if foe.action() != Action::Free {
        return offset;
    }
    let run = foe.velocity().flat() * Fx::ratio(1, 4);
    let is_coming = offset.direction().is_some_and(|toward| toward.dot(foe.velocity()) < Fx::ZERO);
    offset + if is_coming { run.at_most(offset.length() * Fx::HALF) } else { run }
}

/// A strategy in one seat of one duel.
pub(super) struct ScriptedPlayer {
    strategy: Strategy,
    seat: Seat,
    /// The latest states, oldest first.
    memory: VecDeque<State>,
    /// Takes the lead, and finds the way round walls.
    bot: Bot,
    /// The frames since the fighter was last in the stun or the hitstop of a guarded hit or a
    /// parry.
    since_block: u32,
    /// The frames for which the foe has been seen free.
    foe_free_frames: u32,
    /// Whether the script began with a lead to stall on. If so, the bot does not win that lead
    /// back for it.
    was_handed_lead: bool,
    /// For each button, the frame on which it was last pressed.
    pressed_on: [Option<u32>; Button::ALL.len()],
}

impl ScriptedPlayer {
    pub fn new(strategy: Strategy, seat: Seat, seed: u64, was_handed_lead: bool) -> Self {
        Self {
            strategy,
            seat,
            memory: VecDeque::new(),
            bot: Bot::new(seat, Level::Hard, seed),
            since_block: u32::MAX,
            foe_free_frames: 0,
            was_handed_lead,
            pressed_on: Default::default(),
        }
    }

    pub fn input(&mut self, state: &State, simulation: &Simulation) -> Input {
        if self.memory.len() > REACTION_FRAMES {
            self.memory.pop_front();
        }
        self.memory.push_back(*state);
        let other = Seat::ALL[1 - self.seat.index()];
        let me = state.fighter(self.seat);
        let foe = self.memory[0].fighter(other);
        let foes_data = simulation.setup().fighter(other);
        let seen_at = (foe.position() - me.position()).flat();
        let offset = extrapolated(seen_at, foe);
        let distance = (offset.length().min(Fx::int(100)) * Fx::int(10)).round() as u16;
        let toward = offset.direction().unwrap_or(me.facing());
        let is_tapping = state.frame() % TAP_FRAMES < 2;
        let live_arena = &LiveArena::new(state, simulation.setup(), simulation.colliders());
        let perception =
            Perception { simulation, live_arena, me, foe, foes_data, toward, distance, is_tapping };
        let has_blocked =
            me.action() == Action::GuardStun || me.action().is_free() && me.hitstop().is_running();
        self.since_block = if has_blocked { 0 } else { self.since_block.saturating_add(1) };
        self.foe_free_frames = if foe.action().is_free() { self.foe_free_frames + 1 } else { 0 };
        let share = |fighter: &FighterState, of: &Fighter| {
            u32::from(fighter.health()) * 1000 / u32::from(of.health)
        };
        let leads = share(me, simulation.setup().fighter(self.seat)) > share(foe, foes_data);
        let is_way_blocked = || {
            let own_chest = simulation.setup().fighter(self.seat).body.chest_at(me.position());
            (foe.position().y - me.position().y).abs() > Fx::HALF && foe.is_grounded()
                || !(1..=4).all(|fifth| perception.has_ground(seen_at * Fx::ratio(fifth, 5)))
                || live_arena.ray(own_chest, foes_data.body.chest_at(foe.position())).is_some()
        };
        let approaches = self.strategy.approaches();
        let is_falling = !perception.has_ground(Vec3::ZERO);
        let needs_route = approaches && distance > 15 && is_way_blocked();
        // So that a script loses for how it fights, a bot gets it round walls and back from falls.
        let is_guided = is_falling
            || needs_route
            || matches!(self.strategy, Strategy::Lead(_)) && !self.was_handed_lead;
        if !is_guided {
            self.bot.watch(state);
        }
        let guide =
            is_guided.then(|| self.bot.input(state, simulation.setup(), simulation.colliders()));
        match (self.strategy, guide) {
            _ if state.phase() != Phase::Fight => Input::default(),
            (_, Some(guide)) if is_falling => guide,
            (_, Some(guide)) if needs_route => {
                let walk = Input::default().with_stick(guide.stick());
                if guide.holds(Button::Jump) { walk.with(Button::Jump) } else { walk }
            }
            (Strategy::Lead(_), Some(guide)) if !leads => guide,
            (Strategy::Lead(_), None) if !leads => perception
                .tap(Press(Button::Light, false))
                .filter(|_| distance <= 20)
                .unwrap_or(perception.run(toward)),
            _ => self.limit_tap_rate(
                self.play(&perception, state.frame()),
                me.input(),
                state.frame(),
            ),
        }
    }

    /// Returns `wanted` without any attack or jump that repeats its button faster than a person
    /// could.
    fn limit_tap_rate(&mut self, wanted: Input, last: Input, frame: u32) -> Input {
        let is_allowed = |button: &Button| {
            let pressed_on = &mut self.pressed_on[*button as usize];
            let is_fresh = !last.holds(*button) && *button != Button::Guard;
            let is_hasty = is_fresh && pressed_on.is_some_and(|then| frame - then < TAP_FRAMES);
            if is_fresh && !is_hasty {
                *pressed_on = Some(frame);
            }
            !is_hasty
        };
        let held = Button::ALL.iter().copied().filter(|button| wanted.holds(*button));
        held.filter(is_allowed).fold(Input::default().with_stick(wanted.stick()), Input::with)
    }

    fn play(&self, perception: &Perception, frame: u32) -> Input {
        let me = perception.me;
        let nothing = Input::default();
        let guard = perception.facing().with(Button::Guard);
        let punishes = self.since_block < 4
            && me.frames_until_free(perception.simulation.setup().fighter(self.seat)) < 3;
        match self.strategy {
            Strategy::Mash(button) => {
                if perception.is_tapping {
                    nothing.with(button)
                } else {
                    nothing
                }
            }
            Strategy::Aim(press) => perception.tap(press).unwrap_or(perception.facing()),
            Strategy::Charge(button) if me.action().is_free() && me.input().holds(button) => {
                perception.facing()
            }
            Strategy::Charge(button) => perception.facing().with(button),
            Strategy::Rush(press, within) => perception
                .tap(press)
                .filter(|_| perception.distance <= within)
                .unwrap_or(perception.run(perception.toward)),
            Strategy::FallingAttack(_) if me.is_grounded() && perception.is_tapping => {
                perception.run(perception.toward).with(Button::Jump)
            }
            Strategy::FallingAttack(button)
                if me.velocity().y < Fx::int(3) && !me.is_grounded() =>
            {
                perception
                    .tap(Press(button, false))
                    .filter(|_| perception.distance < 35)
                    .unwrap_or(perception.run(perception.toward))
            }
            Strategy::RisingAttack(_)
                if me.is_grounded() && me.action().is_free() && perception.distance < 30 =>
            {
                perception.press(Button::Jump)
            }
            Strategy::RisingAttack(button)
                if !me.is_grounded()
                    && me.velocity().y > Fx::int(8)
                    && !me.input().holds(button) =>
            {
                perception.run(perception.toward).with(button)
            }
            Strategy::FallingAttack(_) | Strategy::RisingAttack(_) => {
                perception.run(perception.toward)
            }
            Strategy::Turtle | Strategy::Parry if punishes => perception.press(Button::Light),
            Strategy::Turtle | Strategy::Parry if matches!(me.action(), Action::Attack(_)) => {
                perception.chain()
            }
            Strategy::Turtle | Strategy::Lead(Stall::Guard) => guard,
            Strategy::Parry => {
                if frame % 40 < 12 {
                    guard
                } else {
                    perception.facing()
                }
            }
            Strategy::Lead(Stall::Run) => perception.run(-perception.toward),
            Strategy::Lead(Stall::Dodge) => {
                let run = perception.run(-perception.toward);
                if perception.is_tapping && perception.has_ground(run.stick() * Fx::int(3)) {
                    run.with(Button::Dodge)
                } else {
                    run
                }
            }
            Strategy::Lead(Stall::Hide) => perception.hide(),
            Strategy::Answer(answer, own) => self.answer(perception, [answer, own], 0, punishes),
            Strategy::GuardWithin(within, answer) => {
                self.answer(perception, [answer, Button::Grab], within, punishes)
            }
        }
    }

    /// Jumps a low attack, guards another, hits back, and otherwise closes in.
    fn answer(
        &self,
        perception: &Perception,
        [answer, own]: [Button; 2],
        guards_within: u16,
        punishes: bool,
    ) -> Input {
        let Perception { me, foe, .. } = *perception;
        let run = perception.run(perception.toward);
        let attack = if let Action::Attack(move_id) = foe.action() {
            Some(&perception.foes_data[move_id])
        } else {
            None
        };
        let now = foe.action_frame().saturating_add(REACTION_FRAMES as u16);
        let coming = attack.filter(|attack| !attack.is_recovering(now) || attack.is_harmless());
        let is_open = !foe.action().is_free()
            && coming.is_none()
            && foe.frames_until_free(perception.foes_data) > REACTION_FRAMES as u16 + 5;
        let mut shots = self.memory[0]
            .shots(perception.simulation.setup())
            .filter(|shot| shot.owner != self.seat && !shot.is_zone);
        let is_shot_at = shots.any(|shot| {
            (me.position() - shot.position - shot.velocity * Fx::ratio(1, 3)).flat().length()
                < Fx::int(2)
        }) || attack.is_some_and(|attack| {
            attack.projectile.is_some() && now < attack.startup + attack.active + 8
        });
        match coming {
            _ if matches!(me.action(), Action::Attack(_)) => perception.chain(),
            _ if !me.is_grounded() && me.velocity().y < Fx::int(4) && perception.distance < 25 => {
                perception.press(Button::Light)
            }
            _ if !me.is_grounded() && answer == Button::Jump && self.since_block < 8 => {
                perception.press(Button::Light)
            }
            _ if !me.is_grounded() => run,
            // A foe who has jumped will probably attack on the way down.
            _ if !foe.is_grounded()
                && foe.action().is_free()
                && perception.distance < 40
                && guards_within > 0 =>
            {
                perception.facing().with(Button::Guard)
            }
            _ if punishes && perception.distance < 25 => perception.press(answer),
            Some(attack)
                if attack.hits.iter().any(|group| group.hit.low) && perception.distance < 50 =>
            {
                perception.press(Button::Jump)
            }
            Some(attack) if attack.is_harmless() && perception.distance < 16 => {
                perception.press(Button::Grab)
            }
            Some(attack)
                if !attack.is_harmless()
                    && attack.hits.iter().all(|group| group.hold.is_none()) =>
            {
                perception.facing().with(Button::Guard)
            }
            _ if is_shot_at => perception.facing().with(Button::Guard),
            _ if is_open => {
                if perception.distance < 20 {
                    perception.press(answer)
                } else {
                    run
                }
            }
            _ if perception.distance < guards_within && self.foe_free_frames < 45 => {
                perception.facing().with(Button::Guard)
            }
            _ if perception.distance
                < if own == Button::Grab || perception.is_foe_fleeing() { 14 } else { 20 } =>
            {
                perception.press(own)
            }
            _ => run,
        }
    }
}
