//! The Master's look ahead: it plays plans out with the real `step`, from its estimate of the present.
//!
//! Invariant: a frame takes at most a fixed number of steps. They start from the state that the bot
//! has seen, with every trace of the other players' inputs removed.

use coyote_core::{Action, Button, FighterState, Input, Inputs, Seat, State};
use coyote_mechanics::{Fx, Vec3};
use fastrand::Rng;

use crate::payoff::PUNISH_CHANCE;
use crate::plan::{Intent, Plan, follow_ups};
use crate::{Observation, fixed_seconds, float, ground, seconds};

/// The bot starts to look ahead this many frames before it is free.
const LEAD_FRAMES: i32 = 5;
const MAX_PLAN_FRAMES: i32 = 56;
/// How much better a plan must be than the one in hand to replace it.
const MIN_GAIN: f32 = 1.0;
/// How long before a hit the bot guards, so that a slip still parries, and how long before it jumps.
const GUARD_LEAD: i32 = 4;
const JUMP_LEAD: i32 = 8;
/// The cost of each frame for which the bot would still be busy when the foe is free.
const BUSY_COST: f32 = 0.25;
/// What it costs either fighter to be held, and to be on the way over a pit.
const HELD_COST: f32 = 12.0;
const PIT_COST: f32 = 18.0;

/// One frame's search.
struct Search<'a> {
    obs: &'a Observation<'a>,
    foe: Seat,
    steps_left: usize,
    /// What each other fighter is assumed to go on holding.
    held: Inputs,
}

/// Replaces `plan` with a better one, if `foe` is committed to something and there is one.
pub(crate) fn improve(plan: &mut Plan, foe: Seat, obs: &Observation, rng: &mut Rng) -> Option<()> {
    let steps_left = obs.skill.fighter_steps / obs.setup.seats().count();
    let wait = i32::from(obs.me.frames_until_free(obs.my_data));
    (steps_left > 0 && wait <= LEAD_FRAMES && obs.me.action() != Action::Held).then_some(())?;
    let mut search = Search { obs, foe, steps_left, held: Inputs::default() };
    let present = search.present()?;
    let (mut best, hit_in) = search.play_out(present, *plan)?;
    for other in search.plans(&present, hit_in.map(|frames| frames - wait), rng) {
        let other = Plan { age: -wait, ..other };
        let (value, _) = search.play_out(present, other)?;
        if value > best + MIN_GAIN {
            (best, *plan) = (value, other);
        }
    }
    Some(())
}

impl Search<'_> {
    /// Returns `None` once the frame's steps are spent.
    fn step(&mut self, state: &mut State, input: Input) -> Option<()> {
        let Observation { seat, setup, colliders, sandbox, .. } = self.obs;
        self.held[seat.index()] = input;
        self.steps_left = self.steps_left.checked_sub(1)?;
        let events = &mut sandbox.borrow_mut().events;
        coyote_core::step(state, &self.held, setup, *colliders, events);
        Some(())
    }

    /// Brings the seen state up to date with the bot's own inputs since. Returns `None` if the foe
    /// is free by then, or if the bot has fared otherwise, since someone did what it has not seen.
    fn present(&mut self) -> Option<State> {
        let obs = self.obs;
        let own_past = || obs.history.iter().skip(1).map(|state| state.fighter(obs.seat));
        let has_touched = own_past().any(|me| me.hitstop().is_running() || me.holding().is_some());
        (has_touched || !obs.seen.fighter(self.foe).action().is_free()).then_some(())?;
        let mut state = *obs.seen;
        for seat in obs.setup.seats().filter(|seat| *seat != obs.seat) {
            self.held[seat.index()] = apparent_input(seat, obs);
            state.set_fighter(seat, &obs.seen.fighter(seat).with_input(self.held[seat.index()]));
        }
        own_past().try_for_each(|me| self.step(&mut state, me.input()))?;
        let outline = |it: &FighterState| (it.action(), it.action_frame(), it.health());
        let is_right = outline(state.fighter(obs.seat)) == outline(obs.me);
        state.set_fighter(obs.seat, obs.me);
        (is_right && !self.is_free(&state, self.foe)).then_some(state)
    }

    fn is_free(&self, state: &State, seat: Seat) -> bool {
        state.fighter(seat).is_free_next_frame(self.obs.setup.fighter(seat))
    }

    /// The offset from the bot to the foe, and how many frames sooner than the foe the bot is free.
    fn standing(&self, state: &State) -> (Vec3, i32) {
        let busy = |it| i32::from(state.fighter(it).frames_until_free(self.obs.setup.fighter(it)));
        let offset = state.fighter(self.foe).position() - state.fighter(self.obs.seat).position();
        (offset, busy(self.foe) - busy(self.obs.seat))
    }

    /// The plans that are worth a try, given how long after it is free the bot would be hit. The
    /// attacks come in a new order on each frame, so that a few frames cover them all.
    fn plans(&self, present: &State, hit_in: Option<i32>, rng: &mut Rng) -> Vec<Plan> {
        let (obs, moveset) = (self.obs, self.obs.my_moveset());
        let (offset, window) = self.standing(present);
        let after = |lead, frames, then| Plan { then: Some(then), ..Plan::lasting(lead, frames) };
        let evasions = [Intent::Dodge(70), Intent::Run(180)].map(|it| Plan::new(it, moveset));
        let mut plans = Vec::from_iter(evasions.into_iter().filter(|_| hit_in.is_some()));
        let on_ground = moveset.moves(false).filter(|_| obs.me.is_grounded());
        for (index, profile) in on_ground.chain(moveset.moves(true)) {
            let is_jump = profile.command.in_air && obs.me.is_grounded();
            let (lead, least) = if is_jump { (Intent::Jump(0), 2) } else { (Intent::Run(0), 0) };
            let gap = float(offset.flat().length()) + obs.skill.margin - profile.range;
            let soonest =
                least.max((gap / float(obs.my_data.run_speed).max(0.1) / seconds(1)) as i32);
            let latest = window - profile.startup();
            if profile.hits.is_empty() && hit_in.is_some() {
                plans.push(Plan::new(Intent::Attack(index), moveset));
            } else if soonest <= latest && !profile.hits.is_empty() {
                let leads = [soonest, rng.i32(soonest..=latest)];
                plans.extend(leads.map(|frames| after(lead, frames, Intent::Attack(index))));
            }
        }
        // `Rng::shuffle` draws by the size of `usize`, which differs between machines.
        plans.sort_by_cached_key(|_| rng.u32(..));
        let timed =
            |lead: i32, intent| hit_in.map(|it| after(Intent::Wait, (it - lead).max(0), intent));
        let first = timed(GUARD_LEAD, Intent::Guard).unwrap_or(Plan::new(Intent::Run(0), moveset));
        [first].into_iter().chain(timed(JUMP_LEAD, Intent::Jump(0))).chain(plans).collect()
    }

    /// The worth of `plan`, and in how many frames it would get the bot hit. It is played only
    /// until the foe is free, since nobody knows what the foe does then.
    fn play_out(&mut self, mut state: State, mut plan: Plan) -> Option<(f32, Option<i32>)> {
        let (obs, moveset) = (self.obs, self.obs.my_moveset());
        for frame in 0..MAX_PLAN_FRAMES {
            let before = *state.fighter(obs.seat);
            let toward = self.standing(&state).0.flat().direction().unwrap_or(before.facing());
            let button = plan.button(moveset).filter(|_| plan.is_over());
            let presses = button.map(|it| follow_ups(&before, obs.my_data, it)).unwrap_or_default();
            plan = presses.first().map_or(plan, |it| Plan::lasting(Intent::Press(*it), 1));
            self.step(&mut state, plan.advance(&before, toward, moveset).input())?;
            let (me, foe) = (state.fighter(obs.seat), state.fighter(self.foe));
            if me.combo() > before.combo() || matches!(me.action(), Action::Held | Action::Out) {
                // The first hit may be the least of a move.
                let id = if let Action::Attack(id) = foe.action() { Some(id) } else { None };
                let found = id.and_then(|id| obs.movesets[self.foe.index()].find(id, false, false));
                let taken = f32::from(before.health().saturating_sub(me.health()));
                let rest = found.map_or(0.0, |(it, _)| (it.value - taken).max(0.0));
                return Some((self.worth(&state) - rest, Some(frame)));
            }
            let is_threat = matches!(foe.action(), Action::Attack(id)
                if !obs.setup.fighter(self.foe)[id].is_recovering(foe.action_frame()));
            let is_done = plan.is_over() && self.is_free(&state, obs.seat) && !is_threat;
            if is_done || self.is_free(&state, self.foe) || foe.action() == Action::Out {
                break;
            }
        }
        Some((self.worth(&state), None))
    }

    /// How far the bot leads in `state`, with what is likely to come of it.
    fn worth(&self, state: &State) -> f32 {
        let obs = self.obs;
        let fortune = |seat| {
            let it = state.fighter(seat);
            let frames = it.frames_until_free(obs.setup.fighter(seat)).min(30) / 2;
            let landing = it.position() + it.velocity().flat() * fixed_seconds(frames.into());
            let is_lost = it.action() == Action::Out || ground::below(obs, landing).is_none();
            let is_held = it.action() == Action::Held;
            f32::from(it.health()) - f32::from(is_lost) * PIT_COST - f32::from(is_held) * HELD_COST
        };
        let (offset, frames) = self.standing(state);
        let open = offset.y.abs() < Fx::int(2) && state.fighter(self.foe).action() != Action::Hurt;
        let distance = float(offset.flat().length()) + obs.skill.margin;
        let punish = obs.my_moveset().punish(distance, frames - 2, float(obs.my_data.run_speed));
        let next = f32::from(open) * punish * PUNISH_CHANCE + frames.min(0) as f32 * BUSY_COST;
        fortune(obs.seat) - fortune(self.foe) + next
    }
}

/// The input that would keep the fighter in `seat` doing what it was seen to do.
fn apparent_input(seat: Seat, obs: &Observation) -> Input {
    let (fighter, speed) = (obs.seen.fighter(seat), obs.setup.fighter(seat).run_speed.max(Fx::ONE));
    let is_flying = !fighter.is_grounded() && !fighter.action().is_stunned();
    let is_steering = is_flying || fighter.action() == Action::Free;
    let stick = if is_steering { fighter.velocity().map(|it| it / speed) } else { Vec3::ZERO };
    let button = match fighter.action() {
        Action::Guard | Action::GuardStun => Some(Button::Guard),
        Action::Attack(id) if obs.habits[seat.index()].charges => {
            obs.movesets[seat.index()].find(id, false, true).map(|(it, _)| it.command.button)
        }
        _ => None,
    };
    button.into_iter().fold(Input::default().with_stick(stick), Input::with)
}
