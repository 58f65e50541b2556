//! Gives each strike and throw an outcome, and then applies them all at once.
//!
//! Invariant: outcomes are judged on the fighters as they were before any hit of this frame, and
//! what they add up to does not depend on their order. That is what makes trades fair.

use super::detect::{Contact, Grip};
use super::hazards::Burns;
use super::{Frame, outcome};
use crate::data::{Fighter, Hazard, Tuning};
use crate::state::{Flag, Mark};
use crate::{Action, Event, Events, FighterState, MAX_FIGHTERS, Outcome, Seat, State};
use coyote_mechanics::{Fx, Stopwatch, Timer, Vec3};

/// What this frame's contacts add up to for one fighter.
#[derive(Clone, Copy, Default)]
struct Impact {
    hits: u16,
    damage: u16,
    guarded: bool,
    drain: u16,
    parried_something: bool,
    staggered: bool,
    stun: u16,
    hitstop: u16,
    knockback: Vec3,
    /// The sum of the directions that countered hits came from, if there were any.
    countered: Option<Vec3>,
    /// What the fighter's own move came to.
    has_hit: bool,
    was_guarded: bool,
    has_thrown: bool,
    /// For each seat that hit the fighter or its guard, the damage that this dealt in all.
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
pub(super) type Wounds = [Option<u16>; MAX_FIGHTERS];

type Impacts = [Impact; MAX_FIGHTERS];

pub(super) fn apply(
    state: &mut State,
    contacts: &[Contact],
    burns: &Burns,
    frame: &Frame,
    events: &mut Events,
) -> Wounds {
    if contacts.is_empty() && burns.iter().all(Option::is_none) {
        return Wounds::default();
    }
    let tuning = &frame.setup.rules().tuning;
    let mut impacts = Impacts::default();
    for contact in contacts {
        let repeat = match contact.source.grip {
            Grip::None => outcome::pass_gate(state, contact, frame.setup, events),
            Grip::Catch => None,
            Grip::Throw => Some(0),
        };
        let Some(repeat) = repeat else { continue };
        let outcome = outcome::judge(state, contact, frame.setup, events);
        let damage = add_up(&mut impacts, state, contact, (outcome, repeat), frame);
        events.push(outcome::report(contact, outcome, damage, repeat));
    }
    for (target, burn) in Seat::ALL.into_iter().zip(burns) {
        let Some((place, hazard)) = *burn else { continue };
        add_burn(
            &mut impacts[target.index()],
            hazard,
            state.fighter(target),
            frame.setup.fighter(target),
        );
        events.push(Event::HazardHit { target, hazard: place as u8, damage: hazard.hit.damage });
    }
    hold_victims(&mut impacts, state, frame);
    for seat in frame.setup.seats() {
        // Stun runs out only while time passes, so once a combo has none left it must not freeze
        // either.
        if tuning.combat.stun_falloff * Fx::from(state.fighter(seat).combo) >= Fx::ONE {
            impacts[seat.index()].hitstop = 0;
        }
        note_for_move(
            &mut state.fighters[seat.index()],
            &impacts[seat.index()],
            frame.setup.fighter(seat),
        );
        if suffer(&mut state.fighters[seat.index()], &impacts[seat.index()], tuning) {
            events.push(Event::GuardBreak { actor: seat });
        }
        if let Some(striker) = impacts[seat.index()].main_attacker() {
            state.fighters[seat.index()].blame(striker, frame.setup.rules().options.credit_frames);
        }
    }
    impacts.map(|impact| (impact.hits > 0).then_some(impact.damage))
}

/// A hazard hits in full, however long the combo, or it could not throw its victim clear.
fn add_burn(impact: &mut Impact, hazard: &Hazard, fighter: &FighterState, data: &Fighter) {
    let (hit, away) = (&hazard.hit, (fighter.position() - hazard.area.center()).flat().direction());
    (impact.hits, impact.damage) = (impact.hits + 1, impact.damage.saturating_add(hit.damage));
    (impact.stun, impact.hitstop) = (impact.stun.max(hit.stun), impact.hitstop.max(hit.hitstop));
    impact.knockback +=
        away.unwrap_or_default() * (hit.knockback / data.weight) + Vec3::up(hit.lift);
}

/// Adds one outcome to the impacts, and gives the damage that it deals.
fn add_up(
    impacts: &mut Impacts,
    state: &State,
    contact: &Contact,
    (outcome, repeat): (Outcome, u16),
    frame: &Frame,
) -> u16 {
    let (strike, Tuning { combat, guard, repeats, .. }) =
        (contact.source.strike, &frame.setup.rules().tuning);
    let push = |speed: Vec3| speed.map(|part| part / frame.setup.fighter(contact.target).weight);
    let freshness = repeats
        .map_or(Fx::ONE, |rule| Fx::ONE - rule.move_loss * Fx::int(contact.source.repeats.into()));
    let combo = Fx::from(state.fighter(contact.target).combo);
    let reduced = |amount: u16, falloff: Fx, floor: Fx| {
        (Fx::from(amount) * freshness * (Fx::ONE - falloff * combo).max(floor)).round() as u16
    };
    let dealt =
        reduced(strike.damage, combat.damage_falloff, combat.min_damage).max(strike.damage.min(1));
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
            impact.drain = impact.drain.saturating_add(reduced(strike.damage, Fx::ZERO, Fx::ONE));
            impact.stun = impact.stun.max(guard.stun);
            impact.knockback += push(contact.away(state) * guard.push);
        }
        Outcome::Hit => {
            impact.hits += 1;
            impact.stun = impact.stun.max(reduced(strike.stun, combat.stun_falloff, Fx::ZERO));
            impact.knockback +=
                push(contact.away(state) * strike.knockback + Vec3::up(strike.lift));
        }
    }
    // A parry or a window does not age in hitstop, so hit after hit could keep one frozen for as
    // long as they came.
    let is_spared = matches!(
        (outcome, repeat),
        (Outcome::Parried, 1..) | (Outcome::Armoured | Outcome::Countered, _)
    );
    if !(is_spared && frame.frozen[contact.target.index()]) {
        impact.hitstop = impact.hitstop.max(strike.hitstop);
    }
    if !contact.source.thrown {
        let attacker = &mut impacts[contact.source.actor.index()];
        attacker.has_hit |= outcome.hurts();
        attacker.was_guarded |= outcome == Outcome::Guarded;
        attacker.has_thrown |= contact.source.grip == Grip::Throw;
    }
    if contact.melee {
        let attacker = &mut impacts[contact.source.actor.index()];
        attacker.hitstop = attacker.hitstop.max(strike.hitstop);
        if outcome == Outcome::Parried {
            attacker.staggered = true;
            attacker.stun = attacker.stun.max(guard.stagger);
        }
    }
    damage
}

/// Freezes the fighters that a multi-hit holds for as long as its own clock stops. Otherwise a
/// second victim's hitstop would let the first drift out of reach, or recover.
fn hold_victims(impacts: &mut Impacts, state: &State, frame: &Frame) {
    let own_hitstop = impacts.map(|impact| impact.hitstop);
    for seat in frame.setup.seats() {
        for victim in held_by(state.fighter(seat), frame.setup.fighter(seat)) {
            let impact = &mut impacts[victim];
            if state.fighters[victim].action().is_stunned() || impact.hits > 0 || impact.guarded {
                impact.hitstop = impact.hitstop.max(own_hitstop[seat.index()]);
            }
        }
    }
}

/// The seats that the multi-hit groups of the fighter's current move have hit.
fn held_by(fighter: &FighterState, data: &Fighter) -> impl Iterator<Item = usize> {
    let groups = match fighter.action() {
        Action::Attack(move_id) => data[move_id].hits.as_slice(),
        _ => &[],
    };
    let multi_hits =
        groups.iter().enumerate().filter(|(_, group)| group.hit.rehit_frames.is_some());
    multi_hits
        .flat_map(|(group, _)| fighter.targets_hit(fighter.attack, group as u8))
        .map(usize::from)
}

/// Tells a fighter's move what has come of it.
fn note_for_move(fighter: &mut FighterState, impact: &Impact, data: &Fighter) {
    let news = [
        (impact.has_hit, Mark::Hit),
        (impact.was_guarded, Mark::Guarded),
        (impact.countered.is_some(), Mark::Countered),
    ];
    news.into_iter().filter(|(is_so, _)| *is_so).for_each(|(_, mark)| fighter.mark(mark, data));
    fighter.facing = impact.countered.and_then(Vec3::direction).unwrap_or(fighter.facing);
    if impact.has_thrown {
        fighter.let_go(data);
    }
}

/// Applies a fighter's impact, and says whether that broke its guard.
fn suffer(fighter: &mut FighterState, impact: &Impact, tuning: &Tuning) -> bool {
    fighter.hitstop.extend_to(impact.hitstop.into());
    if impact.parried_something {
        fighter.parry_lock = Timer::STOPPED;
    }
    fighter.guard -= Fx::from_num(impact.drain).min(fighter.guard);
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
        fighter.combo = (fighter.combo + impact.hits).min(LONGEST_COMBO);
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
    knock(fighter, impact.knockback.at_most(tuning.combat.max_knockback));
    broken
}

/// Where the combo counter stops, long after stun has fallen to nothing.
const LONGEST_COMBO: u16 = 999;

fn knock(fighter: &mut FighterState, knockback: Vec3) {
    let launched = knockback.y > Fx::ZERO;
    let spiked = knockback.y < Fx::ZERO && !fighter.is_grounded();
    fighter.walker.velocity = knockback.flat()
        + Vec3::up(if launched || spiked { knockback.y } else { fighter.velocity().y });
    fighter.set(Flag::Leaping, false);
    if launched {
        fighter.walker.leave_ground();
    }
}
