//! What a bot wants to do: it weighs each choice against its guesses at the foe, and follows the
//! best.

use std::collections::VecDeque;

use coyote_core::data::{Branch, Condition, MoveId, StickDirection};
use coyote_core::{Action, Button};
use coyote_mechanics::{Fx, Vec3};
use fastrand::Rng;

use crate::foe::Foe;
use crate::habits::Deed;
use crate::odds::{GUARD, Odds, STEP};
use crate::plans::{self, Mood, Plan};
use crate::reach::Kind;
use crate::repertoire::Opener;
use crate::{Scene, chance, dangers, errands, ground, hazards};

/// Like a person, it presses this many frames before it is free.
const EARLY: u16 = 3;

/// What the legs are told to do on one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Order {
    /// Where to go or, with a button, where to push the stick.
    pub heading: Vec3,
    /// The ground to find a way to, in place of following the heading.
    pub goal: Option<Vec3>,
    pub button: Option<Button>,
    pub jumps: bool,
}

/// An opener whose result is still to be seen.
#[derive(Clone, Copy, Debug)]
struct Trial {
    opener: usize,
    expected: f32,
    /// The frames that it is judged over, and the score at the first of them.
    frames: (u32, u32),
    score: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tactics {
    plan: Plan,
    age: i32,
    length: i32,
    /// The frames since it last saw anyone hurt.
    lull: u16,
    /// Whether its move has touched anyone.
    has_touched: bool,
    /// By how much each opener has done better than expected of late.
    surprises: Vec<f32>,
    trials: VecDeque<Trial>,
}

impl Tactics {
    /// Between rounds it drops its plan, and keeps what it has learnt.
    pub fn rest(&mut self) {
        *self = Self { surprises: std::mem::take(&mut self.surprises), ..Self::default() };
    }

    pub fn decide(&mut self, scene: &Scene, rng: &mut Rng) -> Order {
        let Some(foe) = Foe::nearest(scene) else {
            let spot = dangers::escape(scene, Vec3::ZERO)
                .or(errands::best(scene, None).map(|errand| errand.spot));
            return spot.map(|spot| go_to(spot, scene)).unwrap_or_default();
        };
        self.review(scene);
        if scene.me.holding().is_some() {
            return Order {
                heading: ground::nearest_edge(scene).unwrap_or(scene.me.facing()),
                ..Order::default()
            };
        }
        let is_stirring =
            foe.seen.action_frame() == 0 && matches!(foe.seen.action(), Action::Attack(_));
        let is_easy_to_leave = matches!(
            self.plan,
            Plan::Approach | Plan::Go(_) | Plan::Run(_) | Plan::Guard | Plan::Jump(_)
        ) && self.age > 1;
        let is_due = self.age >= self.length || is_stirring && is_easy_to_leave;
        let next = match scene.me.action() {
            Action::Held => struggle(&foe, scene, rng),
            _ if scene.me.frames_until_free(scene.data) <= EARLY && is_due => {
                Some(self.choose(&foe, scene, rng))
            }
            Action::Attack(_) if is_due => self.go_on(&foe, scene, rng),
            action
                if action.is_stunned()
                    && !matches!(self.plan, Plan::Guard)
                    && scene.me.hitstop().is_running() =>
            {
                Some((Plan::Wait, 0))
            }
            _ => None,
        };
        if let Some((plan, length)) = next {
            (self.plan, self.age, self.length) = (plan, 0, length);
        }
        let order = self.follow(&foe, scene);
        self.age += 1;
        order
    }

    /// Notes what has come of its moves.
    fn review(&mut self, scene: &Scene) {
        let is_lively =
            scene.setup.seats().any(|seat| scene.seen.fighter(seat).action() == Action::Hurt);
        self.lull = if is_lively { 0 } else { self.lull.saturating_add(1) };
        let is_in_move =
            matches!(scene.me.action(), Action::Attack(_)) && scene.me.action_frame() > 0;
        self.has_touched = is_in_move && (self.has_touched || scene.me.hitstop().is_running());
        self.surprises.resize(scene.own().openers.len(), 0.0);
        self.surprises.iter_mut().for_each(|surprise| *surprise *= 0.999);
        let (frame, score) = (scene.seen.frame(), lead(scene));
        self.trials
            .iter_mut()
            .filter(|trial| trial.frames.0 >= frame)
            .for_each(|trial| trial.score = score);
        while let Some(trial) = self.trials.pop_front_if(|trial| trial.frames.1 <= frame) {
            let surprise = &mut self.surprises[trial.opener];
            *surprise += (score - trial.score - trial.expected - *surprise)
                * scene.level.pick([0.0, 0.08, 0.15]);
        }
    }

    fn follow(&self, foe: &Foe, scene: &Scene) -> Order {
        let at = |degrees| foe.toward.turned(Fx::int(degrees));
        let leaning = |lean| match lean {
            StickDirection::Still => Vec3::ZERO,
            StickDirection::Toward => foe.toward,
            StickDirection::Aside => at(90),
            StickDirection::Away => -foe.toward,
        };
        let order = |heading, button| Order { heading, button, ..Order::default() };
        let is_pending = self.age < self.length;
        match self.plan {
            Plan::Wait => Order::default(),
            Plan::Approach => {
                Order { goal: foe.is_over_ground.then_some(foe.footing), ..order(foe.toward, None) }
            }
            Plan::Go(spot) => go_to(spot, scene),
            Plan::Run(degrees) => order(at(degrees), None),
            Plan::Jump(degrees) => Order { jumps: self.age <= 1, ..order(at(degrees), None) },
            Plan::Dodge(degrees) => order(at(degrees), (self.age == 1).then_some(Button::Dodge)),
            Plan::Guard => order(foe.toward, Some(Button::Guard)),
            Plan::Open(place) => {
                let Opener { button, lean, hold, .. } = scene.own().openers[place];
                let has_begun = matches!(scene.me.action(), Action::Attack(_))
                    && scene.me.action_frame() < self.age as u16;
                order(
                    if has_begun { foe.toward } else { leaning(lean) },
                    (self.age < hold).then_some(button),
                )
            }
            Plan::Press(button, lean) => order(
                if is_pending { leaning(lean) } else { foe.toward },
                (self.age == 0).then_some(button),
            ),
        }
    }

    /// A chain or a branch of its move, pressed as that opens.
    fn go_on(&self, foe: &Foe, scene: &Scene, rng: &mut Rng) -> Option<(Plan, i32)> {
        let Action::Attack(move_id) = scene.me.action() else { return None };
        let (attack, next_frame) = (&scene.data[move_id], scene.me.action_frame() + 1);
        let own = match self.plan {
            Plan::Open(place) => scene.own().openers[place].button,
            Plan::Press(button, _) => button,
            _ => return None,
        };
        let is_worthwhile = |branch: &&Branch| {
            let reaches =
                |move_id: MoveId| scene.own().profiles[move_id.index()].range() > foe.distance;
            let is_earned = self.has_touched
                || attack.is_harmless() && scene.data.find_move(&branch.to).is_some_and(reaches);
            let footing =
                if scene.me.is_grounded() { Condition::InAir } else { Condition::Grounded };
            is_earned && branch.frames_in(attack).0 == next_frame && !branch.when.contains(&footing)
        };
        let branches = attack.next.iter().filter(is_worthwhile);
        let branches = branches.filter_map(|branch| {
            Some(Plan::Press(
                branch.press()?,
                branch.stick_direction().unwrap_or(StickDirection::Toward),
            ))
        });
        let chains = attack.chain.is_some()
            && self.has_touched
            && next_frame == attack.startup + attack.active;
        let plans: Vec<_> =
            branches.chain(chains.then_some(Plan::Press(own, StickDirection::Toward))).collect();
        let plan = *plans.get(rng.u32(0..plans.len().max(1) as u32) as usize)?;
        (!scene.me.hitstop().is_running() && chance(rng, scene.level.pick([50, 75, 100])))
            .then_some((plan, 3))
    }

    fn choose(&mut self, foe: &Foe, scene: &Scene, rng: &mut Rng) -> (Plan, i32) {
        if let Some(haven) = dangers::escape(scene, foe.toward) {
            return (Plan::Go(haven), STEP);
        }
        // On its way over an edge, anything but going on would drop it.
        let sliding_to = scene.me.position() + scene.me.velocity().flat() * Fx::ratio(1, 12);
        if scene.me.is_grounded() && ground::below(scene, sliding_to).is_none() {
            return (if let Plan::Go(_) = self.plan { self.plan } else { Plan::Approach }, 1);
        }
        if scene.me.is_grounded() && chance(rng, scene.level.pick([55, 18, 0])) {
            return (Plan::Wait, rng.i32(8..scene.level.pick([56, 24, 24])));
        }
        // Two who leap at each other swap places for ever, unless one of them stays.
        if self.lull > plans::PATIENCE
            && scene.me.is_grounded()
            && foe.closing > 2.0
            && !foe.seen.is_grounded()
            && chance(rng, 15)
        {
            return (Plan::Wait, 15);
        }
        let (odds, guesses, hazard) =
            (Odds::new(scene, foe), foe.guesses(scene, rng), hazards::next(scene));
        let (blur, wait) = (
            scene.level.pick([45.0, 10.0, 1.5]),
            i32::from(scene.me.frames_until_free(scene.data)),
        );
        let mut best = (f32::MIN, 0.0, Plan::Wait);
        let mood =
            Mood { lull: self.lull, is_leading: lead(scene) > 0.0, surprises: &self.surprises };
        for (plan, choice, bonus) in plans::candidates(foe, scene, &odds, &guesses, &mood, rng) {
            let results = guesses.iter().filter_map(|outlook| odds.facing(choice, outlook));
            let (sum, count) =
                results.fold((0.0, 0.0), |(sum, count), result| (sum + result, count + 1.0));
            let expected = sum / f32::max(count, 1.0)
                - hazard.as_ref().map_or(0.0, |hazard| odds.hazard(choice, hazard));
            let value = expected + bonus + blur * rng.f32();
            if value > best.0 {
                best = (value, expected, plan);
            }
        }
        let (_, expected, plan) = best;
        let length = match plan {
            Plan::Open(place) => {
                let (opener, now) =
                    (&scene.own().openers[place], scene.seen.frame() + scene.lag as u32);
                let end = now
                    + opener.profile.length as u32
                    + if opener.profile.blows.is_empty() { 20 } else { 12 };
                self.trials.push_back(Trial {
                    opener: place,
                    expected,
                    frames: (now, end),
                    score: 0.0,
                });
                opener.hold.max(2)
            }
            Plan::Guard => GUARD / 2,
            Plan::Jump(_) | Plan::Dodge(_) => 3,
            _ => STEP,
        };
        (plan, wait + length)
    }
}

fn go_to(spot: Vec3, scene: &Scene) -> Order {
    let heading =
        ((spot - scene.me.position()).flat().at_most(Fx::ONE) * Fx::int(2)).at_most(Fx::ONE);
    Order { heading, goal: Some(spot), ..Order::default() }
}

/// How much more health its foes have lost than it has, as far as it has seen.
fn lead(scene: &Scene) -> f32 {
    let lost = |seat| {
        f32::from(scene.setup.fighter(seat).health) - f32::from(scene.seen.fighter(seat).health())
    };
    let foes =
        scene.setup.seats().filter(|seat| scene.setup.team(*seat) != scene.setup.team(scene.seat));
    foes.map(lost).sum::<f32>() - lost(scene.seat)
}

/// A grab is too quick to be broken on sight, so it is broken as often as it was expected.
fn struggle(foe: &Foe, scene: &Scene, rng: &mut Rng) -> Option<(Plan, i32)> {
    let profiles = &scene.repertoires[foe.seat.index()].profiles;
    let is_grab = |deed| matches!(deed, Deed::Attack(move_id) if profiles[move_id.index()].blows.iter().any(|blow| blow.kind == Kind::Grab));
    let expects =
        || scene.habits[foe.seat.index()].share(is_grab) * scene.level.pick([0.0, 0.5, 1.0]);
    (scene.me.action_frame() == 2).then(|| {
        (
            if rng.f32() < expects() {
                Plan::Press(Button::Grab, StickDirection::Still)
            } else {
                Plan::Wait
            },
            2,
        )
    })
}
