//! What a bot wants to do: close in, keep away, attack or defend.

use coyote_core::data::{Fighter, Move};
use coyote_core::{Action, Button, FighterState, Fx, Seat, Vec3};
use fastrand::Rng;

use crate::reach::reach;
use crate::{Level, Scene, chance};

/// A fighter whose Heavy reaches further than this would rather keep its distance.
const LONG_RANGE: Fx = Fx::int(8);
/// Nearer than this, a foe can strike before it is seen to.
const CLOSE: Fx = Fx::int(3);

/// After this many frames in which nobody has been hurt, a bot stops playing safe.
const PATIENCE: u16 = 100;

/// What the legs are told to do on one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Order {
    /// Where to go or, with a button, which way to look.
    pub heading: Vec3,
    pub button: Option<Button>,
    pub hop: bool,
}

#[derive(Clone, Copy, Debug, Default)]
enum Plan {
    #[default]
    Wait,
    /// Run at this angle to the foe: 0 is toward it, 180 is away.
    Run(i32),
    /// Jump at the foe, and attack on the way down.
    Leap,
    /// Press once, or keep tapping so that the move chains.
    Attack {
        button: Button,
        mash: bool,
    },
    Guard,
    /// Dodge at this angle to the foe.
    Dodge(i32),
}

/// The plan that a bot is following.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tactics {
    plan: Plan,
    age: u16,
    length: u16,
    /// The frames since it last saw anyone hurt.
    lull: u16,
}

/// The nearest foe, as far as the bot knows.
struct Foe<'a> {
    seen: &'a FighterState,
    data: &'a Fighter,
    /// From the bot to where the foe probably is by now.
    offset: Vec3,
    distance: Fx,
    in_sight: bool,
}

impl Tactics {
    pub fn decide(&mut self, scene: &Scene, rng: &mut Rng) -> Order {
        let Some(foe) = Foe::nearest(scene) else { return Order::default() };
        self.age = self.age.saturating_add(1);
        let is_lively = scene.setup.seats().any(|seat| scene.seen.fighter(seat).action() == Action::Hurt);
        self.lull = if is_lively { 0 } else { self.lull.saturating_add(1) };
        let is_wary = self.lull < PATIENCE;
        let is_due = self.age >= self.length && scene.me.action().is_free();
        let answer = is_wary.then(|| answer(&foe, scene, rng)).flatten();
        if let Some((plan, length)) = answer.or_else(|| is_due.then(|| choose(&foe, scene, is_wary, rng))) {
            *self = Self { plan, age: 0, length, ..*self };
        }
        self.follow(&foe, scene)
    }

    fn follow(&self, foe: &Foe, scene: &Scene) -> Order {
        let toward = foe.offset.flat().direction().unwrap_or(scene.me.facing());
        let at = |degrees| toward.turned(Fx::int(degrees));
        let order = |heading, button| Order { heading, button, hop: false };
        let tapping = self.age < self.length && self.age % 4 < 2;
        match self.plan {
            Plan::Wait => Order::default(),
            Plan::Run(degrees) => order(at(degrees), None),
            Plan::Leap => {
                let dropping = !scene.me.is_grounded() && scene.me.velocity().y < Fx::ZERO;
                let strike = dropping && tapping && foe.distance < Fx::ratio(5, 2);
                Order { hop: self.age == 0, ..order(toward, strike.then_some(Button::Light)) }
            }
            Plan::Attack { button, mash } => order(toward, (self.age == 0 || mash && tapping).then_some(button)),
            Plan::Guard => order(toward, (self.age < self.length).then_some(Button::Guard)),
            Plan::Dodge(degrees) => order(at(degrees), (self.age == 0).then_some(Button::Dodge)),
        }
    }
}

impl<'a> Foe<'a> {
    fn nearest(scene: &Scene<'a>) -> Option<Self> {
        let seat: Seat = scene.seen.nearest_foe(scene.setup, scene.seat)?;
        let (seen, data) = (scene.seen.fighter(seat), scene.setup.fighter(seat));
        let lead = seen.velocity().flat().map(Fx::per_frame) * (Fx::from(scene.level.reaction_frames()) * Fx::HALF);
        let distance = (seen.position() - scene.me.position()).flat().length();
        // However fast it was coming, it has not run through the bot.
        let offset = seen.position() + lead.at_most(distance * Fx::HALF) - scene.me.position();
        let chest = scene.setup.fighter(scene.seat).body.chest_at(scene.me.position());
        let in_sight = scene.stage.ray(chest, data.body.chest_at(seen.position())).is_none();
        Some(Self { seen, data, offset, distance: offset.flat().length(), in_sight })
    }
}

/// Guards or dodges an attack whose start the bot has just seen, if there is still time.
fn answer(foe: &Foe, scene: &Scene, rng: &mut Rng) -> Option<(Plan, u16)> {
    let Action::Attack(with) = foe.seen.action() else { return None };
    let attack = &foe.data[with];
    let just_seen = foe.seen.action_frame() == 0 && !foe.seen.hitstop().is_running();
    let flight = attack.projectile.map_or(0, |shot| shot.frames / 2);
    let danger_left = (attack.startup + attack.active + flight).checked_sub(scene.level.reaction_frames())?;
    let threatened = foe.in_sight && foe.distance < reach(attack) + Fx::ONE;
    if !just_seen || !threatened || !chance(rng, by_level(scene.level, [15, 35, 55])) {
        return None;
    }
    Some(if chance(rng, 55) { (Plan::Guard, danger_left + 4) } else { (Plan::Dodge(side(rng) * 60), 12) })
}

fn choose(foe: &Foe, scene: &Scene, is_wary: bool, rng: &mut Rng) -> (Plan, u16) {
    let data = scene.setup.fighter(scene.seat);
    let move_on = |button| data.move_on(button, scene.me.is_grounded()).map(|with| &data[with]);
    let keeps_away = move_on(Button::Heavy).is_some_and(|heavy| reach(heavy) > LONG_RANGE);
    let (close, low_guard) = (foe.distance < CLOSE, scene.me.guard() < Fx::int(20));
    let when = |condition: bool, weight: u32| if condition { weight } else { 0 };
    let attack = |button| {
        let weight = move_on(button).map_or(0, |attack| appeal(attack, foe, is_wary));
        let chains = move_on(button).is_some_and(|attack| attack.chain.is_some());
        let mash = chains && chance(rng, by_level(scene.level, [30, 70, 100]));
        (weight, Plan::Attack { button, mash }, if mash { 36 } else { 6 })
    };
    let [light, heavy, special] = [Button::Light, Button::Heavy, Button::Special].map(attack);
    let (near, wary_close) = (foe.distance < CLOSE + CLOSE, is_wary && close);
    let options = [
        light,
        heavy,
        special,
        (if wary_close { 12 } else { 50 }, Plan::Run(0), rng.u16(4..12)),
        (when(is_wary && foe.in_sight, 8), Plan::Run(side(rng) * 70), rng.u16(8..20)),
        (when(is_wary && near, if keeps_away { 14 } else { 3 }), Plan::Run(side(rng) * 150), rng.u16(12..30)),
        (when(near, 8), Plan::Leap, 40),
        (when(wary_close && !low_guard, by_level(scene.level, [4, 10, 14])), Plan::Guard, rng.u16(12..26)),
        (when(wary_close, 4), Plan::Dodge(side(rng) * 110), 12),
        (by_level(scene.level, [70, 20, 1]), Plan::Wait, rng.u16(8..24)),
    ];
    let mut roll = rng.u32(0..options.iter().map(|(weight, ..)| weight).sum());
    for (weight, plan, length) in options {
        match roll.checked_sub(weight) {
            Some(rest) => roll = rest,
            None => return (plan, length),
        }
    }
    (Plan::Wait, 1)
}

/// How good an idea `attack` is now. Near a foe, the quicker it is the better.
fn appeal(attack: &Move, foe: &Foe, is_wary: bool) -> u32 {
    let in_reach = foe.in_sight && foe.distance <= reach(attack) && foe.offset.y.abs() < Fx::ratio(3, 2);
    match in_reach {
        false => 0,
        true if foe.distance < CLOSE => 4000 / (u32::from(attack.startup).pow(2) + 30) + 1,
        true if is_wary => 12,
        true => 3,
    }
}

fn by_level(level: Level, [easy, normal, hard]: [u32; 3]) -> u32 {
    match level {
        Level::Easy => easy,
        Level::Normal => normal,
        Level::Hard => hard,
    }
}

fn side(rng: &mut Rng) -> i32 {
    if chance(rng, 50) { 1 } else { -1 }
}
