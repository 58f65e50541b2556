//! Gives each strike and throw an outcome, and then applies them all at once.
//!
//! Invariant: outcomes are judged on the fighters as they were before any hit of this frame, and
//! what they add up to does not depend on their order. That is what makes trades fair.

use super::detect::{ContactKind, HitContact};
use super::hazards::HazardHits;
use super::{StepContext, outcome};
use crate::data::{Fighter, Guard, Hazard, Tuning};
use crate::state::{Flag, MoveResult};
use crate::{Action, Event, Events, FighterState, MAX_FIGHTERS, Outcome, Seat, State};
use coyote_mechanics::{Fx, Stopwatch, Timer, Vec3};

/// Where the combo counter stops, long after stun has fallen to nothing.
const MAX_COMBO: u16 = 999;

/// What this frame's contacts add up to for one fighter.
#[derive(Clone, Copy, Default)]
struct Impact {
    /// How many hits stun the fighter.
    hits: u16,
    damage: u16,
    guarded: bool,
    /// What the guard meter loses.
    guard_damage: u16,
    parried_something: bool,
    staggered: bool,
    stun: u16,
    hitstop: u16,
    knockback: Vec3,
    /// The sum of the directions that countered hits came from, if there were any.
    countered: Option<Vec3>,
    /// Whether the fighter's own move hurt someone.
    has_hit: bool,
    /// Whether the fighter's own move was guarded.
    was_guarded: bool,
    /// Whether the fighter threw the one that it held.
    has_thrown: bool,
    /// For each seat that hit the fighter or its guard, the total damage that the seat dealt.
    damage_by: [Option<u16>; MAX_FIGHTERS],
}

impl Impact {
    /// The seat that dealt the most damage, unless two tie.
    fn main_attacker(&self) -> Option<Seat> {
        let most = self.damage_by.into_iter().flatten().max()?;
        let mut leaders =
            Seat::ALL.into_iter().filter(|seat| self.damage_by[seat.index()] == Some(most));
        leaders.next().filter(|_| leaders.next().is_none())
    }
}

/// For each seat, the damage of the hits that stunned it on this frame, if any did.
pub(super) type DamageTaken = [Option<u16>; MAX_FIGHTERS];

type Impacts = [Impact; MAX_FIGHTERS];

pub(super) fn apply(
    state: &mut State,
    contacts: &[HitContact],
    hazard_hits: &HazardHits,
    context: &StepContext,
    events: &mut Events,
) -> DamageTaken {
    if contacts.is_empty() && hazard_hits.iter().all(Option::is_none) {
        return DamageTaken::default();
    }
    let tuning = &context.setup.rules().tuning;
    let mut impacts = Impacts::default();
    for contact in contacts {
        let earlier_hits = match contact.source.kind {
            ContactKind::Strike => outcome::pass_gate(state, contact, context.setup, events),
            ContactKind::Catch => None,
            ContactKind::Throw => Some(0),
        };
        let Some(earlier_hits) = earlier_hits else { continue };
        let outcome = outcome::judge(state, contact, context.setup, events);
        let damage = add_outcome(&mut impacts, state, contact, outcome, earlier_hits, context);
        events.push(outcome::report(contact, outcome, damage, earlier_hits));
    }
    for (target, hazard_hit) in Seat::ALL.into_iter().zip(hazard_hits) {
        let Some((index, hazard)) = *hazard_hit else { continue };
        add_hazard_hit(
            &mut impacts[target.index()],
            hazard,
            state.fighter(target),
            context.setup.fighter(target),
        );
        events.push(Event::HazardHit { target, hazard: index as u8, damage: hazard.hit.damage });
    }
    freeze_multi_hit_victims(&mut impacts, state, context);
    for seat in context.setup.seats() {
        let fighter = &mut state.fighters[seat.index()];
        let impact = &mut impacts[seat.index()];
        // Stun runs out only while time passes, so once a combo has none left it must not freeze
        // either.
        if tuning.combat.stun_falloff * Fx::from(fighter.combo) >= Fx::ONE {
            impact.hitstop = 0;
        }
        note_move_results(fighter, impact, context.setup.fighter(seat));
        if apply_impact(fighter, impact, tuning) {
            events.push(Event::GuardBreak { actor: seat });
        }
        if let Some(attacker) = impact.main_attacker() {
            fighter.set_last_attacker(attacker, context.setup.rules().options.credit_frames);
        }
    }
    impacts.map(|impact| (impact.hits > 0).then_some(impact.damage))
}

/// A hazard hits in full, however long the combo, or it could not throw its victim clear.
fn add_hazard_hit(impact: &mut Impact, hazard: &Hazard, fighter: &FighterState, data: &Fighter) {
    let hit = &hazard.hit;
    let away = (fighter.position() - hazard.area.center()).flat().direction();
    impact.hits += 1;
    impact.damage = impact.damage.saturating_add(hit.damage);
    impact.stun = impact.stun.max(hit.stun);
    impact.hitstop = impact.hitstop.max(hit.hitstop);
    impact.knockback +=
        away.unwrap_or_default() * (hit.knockback / data.weight) + Vec3::up(hit.lift);
}

/// Adds one outcome to the impacts, and returns the damage that it deals.
fn add_outcome(
    impacts: &mut Impacts,
    state: &State,
    contact: &HitContact,
    outcome: Outcome,
    earlier_hits: u16,
    context: &StepContext,
) -> u16 {
    let hit = contact.source.hit;
    let Tuning { combat, guard, repeats, .. } = &context.setup.rules().tuning;
    let push = |speed: Vec3| speed.map(|part| part / context.setup.fighter(contact.target).weight);
    let freshness = repeats
        .map_or(Fx::ONE, |rule| Fx::ONE - rule.move_loss * Fx::int(contact.source.repeats.into()));
    let combo = Fx::from(state.fighter(contact.target).combo);
    let reduced = |amount: u16, falloff: Fx, floor: Fx| {
        (Fx::from(amount) * freshness * (Fx::ONE - falloff * combo).max(floor)).round() as u16
    };
    let dealt =
        reduced(hit.damage, combat.damage_falloff, combat.min_damage).max(hit.damage.min(1));
    let damage = if outcome.hurts() { dealt } else { 0 };
    let impact = &mut impacts[contact.target.index()];
    impact.damage = impact.damage.saturating_add(damage);
    if outcome.hurts() || outcome == Outcome::Guarded {
        let total = impact.damage_by[contact.source.actor.index()].get_or_insert(0);
        *total = total.saturating_add(damage);
    }
    match outcome {
        Outcome::Invulnerable | Outcome::Grabbed | Outcome::Armoured => {}
        Outcome::Parried => impact.parried_something = true,
        Outcome::Countered => *impact.countered.get_or_insert_default() += -contact.away(state),
        Outcome::Guarded => {
            impact.guarded = true;
            // A repeat drains the meter less, but a combo does not.
            let drain = (Fx::from(hit.damage) * freshness).round() as u16;
            impact.guard_damage = impact.guard_damage.saturating_add(drain);
            impact.stun = impact.stun.max(guard.stun);
            impact.knockback += push(contact.away(state) * guard.push);
        }
        Outcome::Hit => {
            impact.hits += 1;
            impact.stun = impact.stun.max(reduced(hit.stun, combat.stun_falloff, Fx::ZERO));
            impact.knockback += push(contact.away(state) * hit.knockback + Vec3::up(hit.lift));
        }
    }
    // A parry or a window does not age in hitstop, so hit after hit could keep one frozen for as
    // long as they came.
    let is_spared = matches!(
        (outcome, earlier_hits),
        (Outcome::Parried, 1..) | (Outcome::Armoured | Outcome::Countered, _)
    );
    if !(is_spared && context.frozen[contact.target.index()]) {
        impact.hitstop = impact.hitstop.max(hit.hitstop);
    }
    add_to_attacker(&mut impacts[contact.source.actor.index()], contact, outcome, guard);
    damage
}

/// Adds what an outcome does to the fighter who attacked.
fn add_to_attacker(impact: &mut Impact, contact: &HitContact, outcome: Outcome, guard: &Guard) {
    if !contact.source.detached {
        if outcome.hurts() {
            impact.has_hit = true;
        }
        if outcome == Outcome::Guarded {
            impact.was_guarded = true;
        }
        if contact.source.kind == ContactKind::Throw {
            impact.has_thrown = true;
        }
    }
    if contact.melee {
        impact.hitstop = impact.hitstop.max(contact.source.hit.hitstop);
        if outcome == Outcome::Parried {
            impact.staggered = true;
            impact.stun = impact.stun.max(guard.stagger);
        }
    }
}

/// Freezes the victims of a multi-hit for as long as the attacker is frozen. Otherwise a
/// second victim's hitstop would let the first drift out of reach, or recover.
fn freeze_multi_hit_victims(impacts: &mut Impacts, state: &State, context: &StepContext) {
    let own_hitstop = impacts.map(|impact| impact.hitstop);
    for seat in context.setup.seats() {
        for victim in multi_hit_victims(state.fighter(seat), context.setup.fighter(seat)) {
            let impact = &mut impacts[victim];
            if state.fighters[victim].action().is_stunned() || impact.hits > 0 || impact.guarded {
                impact.hitstop = impact.hitstop.max(own_hitstop[seat.index()]);
            }
        }
    }
}

/// The seats that the multi-hit groups of the fighter's current move have hit.
fn multi_hit_victims(fighter: &FighterState, data: &Fighter) -> impl Iterator<Item = usize> {
    let groups = match fighter.action() {
        Action::Attack(move_id) => data[move_id].hits.as_slice(),
        _ => &[],
    };
    let multi_hits =
        groups.iter().enumerate().filter(|(_, group)| group.hit.rehit_frames.is_some());
    multi_hits
        .flat_map(|(group, _)| fighter.targets_hit(fighter.attack_id, group as u8))
        .map(usize::from)
}

/// Records what came of a fighter's move, for the move's branches, and ends a hold that threw.
fn note_move_results(fighter: &mut FighterState, impact: &Impact, data: &Fighter) {
    if impact.has_hit {
        fighter.note_result(MoveResult::Hit, data);
    }
    if impact.was_guarded {
        fighter.note_result(MoveResult::Guarded, data);
    }
    if impact.countered.is_some() {
        fighter.note_result(MoveResult::Countered, data);
    }
    fighter.facing = impact.countered.and_then(Vec3::direction).unwrap_or(fighter.facing);
    if impact.has_thrown {
        fighter.let_go(data);
    }
}

/// Applies a fighter's impact, and returns whether that broke its guard.
fn apply_impact(fighter: &mut FighterState, impact: &Impact, tuning: &Tuning) -> bool {
    fighter.hitstop.extend_to(impact.hitstop.into());
    if impact.parried_something {
        fighter.parry_lock = Timer::STOPPED;
    }
    fighter.guard -= Fx::from_num(impact.guard_damage).min(fighter.guard);
    let broken = impact.guarded && fighter.guard == Fx::ZERO;
    if broken {
        fighter.guard = tuning.guard.meter;
        fighter.stun.extend_to(tuning.guard.break_stun.into());
    }
    fighter.health = fighter.health.saturating_sub(impact.damage);
    if impact.hits > 0 {
        fighter.begin(Action::Hurt);
        fighter.set(Flag::RiseSpent, false);
        fighter.dismiss_summons();
        fighter.combo = (fighter.combo + impact.hits).min(MAX_COMBO);
        fighter.since_hit = Stopwatch::STARTED;
        fighter.jump.forget_ground();
    } else if broken || impact.staggered {
        fighter.begin(Action::Stagger);
    } else if impact.guarded {
        fighter.begin(Action::GuardStun);
    } else {
        return false;
    }
    fighter.stun.extend_to(impact.stun.into());
    apply_knockback(fighter, impact.knockback.at_most(tuning.combat.max_knockback));
    broken
}

fn apply_knockback(fighter: &mut FighterState, knockback: Vec3) {
    let launched = knockback.y > Fx::ZERO;
    let spiked = knockback.y < Fx::ZERO && !fighter.is_grounded();
    fighter.walker.velocity = knockback.flat()
        + Vec3::up(if launched || spiked { knockback.y } else { fighter.velocity().y });
    fighter.set(Flag::JumpRising, false);
    if launched {
        fighter.walker.leave_ground();
    }
}
