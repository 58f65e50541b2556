//! Decides what the bot wants to do. It keeps one plan for a few frames, and then scores every
//! candidate and takes the best.

use coyote_core::data::StickDirection;
use coyote_core::{Action, Button, Outcome};
use coyote_mechanics::Vec3;
use fastrand::Rng;

use crate::candidates::{self, Candidate, STALEMATE_FRAMES};
use crate::foe::Foe;
use crate::habits::Choice;
use crate::locomotion::Steering;
use crate::moveset::STAND;
use crate::plan::{Command, Intent, Plan, RUN_FRAMES, follow_ups, go_to};
use crate::{Observation, chance, fixed_seconds, ground, hazards, lookahead};
use crate::{objectives, payoff, prediction, projectiles};

/// Like a person, the bot buffers its next action this many frames before it is free.
const BUFFER_FRAMES: u16 = 3;
const MIN_IDLE_FRAMES: i32 = 8;
/// The chance that the bot stands its ground to break a stalemate, and for how long.
const STAND_GROUND_PERCENT: u32 = 15;
const STAND_GROUND_FRAMES: i32 = 15;
/// The frame of being held on which the bot tries to break the grab.
const GRAB_BREAK_FRAME: u16 = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tactics {
    plan: Plan,
    /// The frames since the bot last saw anyone hurt.
    frames_since_hit: u16,
    /// Whether the bot's current move has hit or been guarded.
    has_connected: bool,
}

impl Tactics {
    /// Chooses a new plan if one is due, and returns this frame's steering.
    pub fn decide(&mut self, obs: &Observation, rng: &mut Rng) -> Steering {
        let Some(foe) = Foe::nearest(obs) else {
            let objective = objectives::best(obs, None).map(|objective| objective.spot);
            let spot = hazards::escape(obs, Vec3::ZERO).or(objective);
            return spot.map(|spot| go_to(spot, obs.me)).unwrap_or_default();
        };
        let is_hurt = obs.setup.seats().any(|it| obs.seen.fighter(it).action() == Action::Hurt);
        self.frames_since_hit = if is_hurt { 0 } else { self.frames_since_hit.saturating_add(1) };
        let is_in_move = matches!(obs.me.action(), Action::Attack(_)) && obs.me.action_frame() > 0;
        self.has_connected = is_in_move && (self.has_connected || obs.me.hitstop().is_running());
        if obs.me.holding().is_some() {
            // The stick aims the throw.
            return Steering::toward(ground::nearest_edge(obs).unwrap_or(obs.me.facing()));
        }
        self.plan = self.next_plan(&foe, obs, rng).unwrap_or(self.plan);
        lookahead::improve(&mut self.plan, foe.seat, obs, rng);

        let before = self.plan;
        let steering = self.plan.advance(obs.me, foe.direction, obs.my_moveset());
        let is_press = steering.button.is_some_and(|button| !obs.me.input().holds(button));
        match self.plan.intent {
            Intent::Approach => return Steering { goal: foe.ground, ..steering },
            // A dive that was planned a jump ago may no longer end over the ground.
            Intent::Attack(index)
                if self.plan.age == 1 && !candidates::is_safe(index, &foe, obs) =>
            {
                self.plan = Plan::default();
            }
            _ if is_press && chance(rng, obs.skill.slip_percent) => self.plan = before,
            _ => return steering,
        }
        Steering { button: None, ..steering }
    }

    /// A new plan, or `None` to keep the current one.
    fn next_plan(&self, foe: &Foe, obs: &Observation, rng: &mut Rng) -> Option<Plan> {
        use Intent::{Approach, GoTo, Guard, Jump, Run};

        let Plan { intent, age, then, .. } = self.plan;
        let foe_starts_attack =
            matches!(foe.seen.action(), Action::Attack(_)) && foe.seen.action_frame() == 0;
        let is_interruptible = matches!(intent, Approach | GoTo(_) | Run(_) | Guard | Jump(_));
        let is_cut_short = foe_starts_attack && is_interruptible && age > 1 && then.is_none();
        let is_due = self.plan.is_over() || is_cut_short;
        let was_just_hit = obs.me.action().is_stunned() && obs.me.hitstop().is_running();
        match obs.me.action() {
            Action::Held => break_grab(foe, obs, rng),
            _ if is_due && obs.me.frames_until_free(obs.my_data) <= BUFFER_FRAMES => {
                self.reflex(foe, obs, rng).or_else(|| self.best_plan(foe, obs, rng))
            }
            Action::Attack(_) if is_due && self.has_connected => {
                let button = self.plan.button(obs.my_moveset())?;
                let presses = follow_ups(obs.me, obs.my_data, button);
                let press = presses.into_iter().min_by_key(|_| rng.u32(..))?;
                let plan = Plan::new(Intent::Press(press), obs.my_moveset());
                chance(rng, obs.skill.follow_up_percent).then_some(plan)
            }
            _ if was_just_hit && intent != Guard => Some(Plan::default()),
            _ => None,
        }
    }

    /// A plan that takes priority over scoring the candidates.
    fn reflex(&self, foe: &Foe, obs: &Observation, rng: &mut Rng) -> Option<Plan> {
        if !obs.me.is_grounded() {
            return None;
        }
        if let Some(safe_spot) = hazards::escape(obs, foe.direction) {
            return Some(Plan::lasting(Intent::GoTo(safe_spot), RUN_FRAMES));
        }
        // A bot that is running up to a jump would slide off the edge if it did anything else.
        let ahead = obs.me.position() + obs.me.velocity().flat() * fixed_seconds(RUN_FRAMES);
        if ground::below(obs, ahead).is_none() {
            let trip = Some(self.plan.intent).filter(|it| matches!(it, Intent::GoTo(_)));
            return Some(Plan::lasting(trip.unwrap_or(Intent::Approach), 1));
        }
        if chance(rng, obs.skill.idle_percent) {
            let frames = rng.i32(MIN_IDLE_FRAMES..obs.skill.max_idle_frames);
            return Some(Plan::lasting(Intent::Wait, frames));
        }
        // Two bots that jump a gap at each other swap sides for ever, unless one of them stays.
        let is_swapping =
            self.frames_since_hit > STALEMATE_FRAMES && foe.is_rushing() && !foe.seen.is_grounded();
        let stays = is_swapping && chance(rng, STAND_GROUND_PERCENT);
        stays.then(|| Plan::lasting(Intent::Wait, STAND_GROUND_FRAMES))
    }

    /// The candidate with the highest score: its mean payoff, plus its bonus, plus noise.
    fn best_plan(&self, foe: &Foe, obs: &Observation, rng: &mut Rng) -> Option<Plan> {
        let predictions = prediction::predict(foe, obs, rng);
        let shot = projectiles::next_hit(obs);
        let candidates = candidates::list(foe, obs, &predictions, self.frames_since_hit, rng);
        let scores = candidates.into_iter().map(|Candidate { intent, act, bonus }| {
            let each = predictions.iter().filter_map(|it| payoff::of(intent, &act, it, foe, obs));
            let (sum, count) = each.fold((0.0, 0.0_f32), |(sum, n), it| (sum + it, n + 1.0));
            let damage = shot.map_or(0.0, |shot| projectiles::damage(shot, &act, obs));
            (sum / count.max(1.0) - damage + bonus + obs.skill.noise * rng.f32(), intent)
        });
        let (_, intent) = scores.max_by(|one, other| one.0.total_cmp(&other.0))?;
        let plan = Plan::new(intent, obs.my_moveset());
        Some(Plan { duration: plan.duration + obs.act(STAND).start, ..plan })
    }
}

/// A grab is too quick to break on reaction, so the bot breaks it as often as it expects one.
fn break_grab(foe: &Foe, obs: &Observation, rng: &mut Rng) -> Option<Plan> {
    if obs.me.action_frame() != GRAB_BREAK_FRAME {
        return None;
    }
    let grab_share = obs.habits[foe.seat.index()].recent_share(|choice| {
        let Choice::Attack(id) = choice else { return false };
        let found = obs.movesets[foe.seat.index()].find(id, false, false);
        let meeting = found.and_then(|(attack, _)| obs.act(STAND).meet(attack, 0, obs));
        meeting.is_some_and(|it| it.outcome == Outcome::Grabbed)
    });
    let breaks = rng.f32() < grab_share * obs.skill.grab_break_share;
    let press = Intent::Press(Command::tap(Button::Grab, StickDirection::Still));
    Some(Plan::lasting(if breaks { press } else { Intent::Wait }, 2))
}
