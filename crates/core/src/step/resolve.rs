//! Passes contacts through their gates, gives each an outcome, and then applies them all at once.
//!
//! Invariant: outcomes are judged on the fighters as they were before any hit of this frame, and
//! what they add up to does not depend on their order. That is what makes trades fair.

use super::Frame;
use super::detect::Contact;
use crate::data::{Fighter, Tuning};
use crate::state::Flag;
use crate::{
    Action, Event, Events, FighterState, Fx, GateStatus, Hit, MAX_FIGHTERS, Outcome, Reason, Seat, State, Stopwatch,
    Timer, Vec3,
};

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
}

type Impacts = [Impact; MAX_FIGHTERS];

pub(super) fn apply(state: &mut State, contacts: &[Contact], frame: &Frame, events: &mut Events) {
    if contacts.is_empty() {
        return;
    }
    let tuning = &frame.setup.rules().tuning;
    let mut impacts = Impacts::default();
    for contact in contacts {
        let (actor, target, with) = (contact.source.actor, contact.target, contact.source.with);
        let invulnerable = state.fighter(target).is_invulnerable(frame.setup.fighter(target));
        let (outcome, repeat) = match pass_gate(&mut state.fighters[actor.index()], contact, invulnerable) {
            Ok(Passage::Through { repeat }) => (judge(state, contact, tuning, events), repeat),
            Ok(Passage::FirstDodge) => (Outcome::Invulnerable, 0),
            Ok(Passage::LaterDodge) => continue,
            Err(reason) => {
                events.miss(actor, target, with, reason);
                continue;
            }
        };
        let damage = add_up(&mut impacts, state, contact, (outcome, repeat), frame);
        events.push(Event::Hit(Hit { actor, target, outcome, damage, with, repeat, at: contact.point }));
    }
    hold_victims(&mut impacts, state, frame);
    for seat in frame.setup.seats() {
        // Stun runs out only while time passes, so once a combo has none left it must not freeze either.
        if tuning.combat.stun_falloff * Fx::from(state.fighter(seat).combo) >= Fx::ONE {
            impacts[seat.index()].hitstop = 0;
        }
        if suffer(&mut state.fighters[seat.index()], &impacts[seat.index()], tuning) {
            events.push(Event::GuardBreak { actor: seat });
        }
    }
}

enum Passage {
    Through { repeat: u16 },
    FirstDodge,
    LaterDodge,
}

fn pass_gate(attacker: &mut FighterState, contact: &Contact, invulnerable: bool) -> Result<Passage, Reason> {
    let (key, strike, gates) = (contact.key(), contact.source.strike, &mut attacker.gates);
    match gates.status(key) {
        GateStatus::Open => {}
        GateStatus::Closed(timer) if timer == Timer::FOREVER => return Err(Reason::AlreadyHit),
        GateStatus::Closed(timer) => return Err(Reason::GateClosed { frames: timer.frames_left() }),
        GateStatus::Full => return Err(Reason::GatesFull),
    }
    let others = gates.targets(key.attack, key.group).filter(|other| *other != key.target);
    if let Some(last) = { others }.nth(usize::from(strike.targets) - 1) {
        return Err(Reason::TargetTaken { by: Seat::ALL[usize::from(last)] });
    }
    if invulnerable {
        return Ok(if gates.note_dodge(key) { Passage::FirstDodge } else { Passage::LaterDodge });
    }
    gates.try_hit(key, strike.interval()).map(|repeat| Passage::Through { repeat }).ok_or(Reason::GatesFull)
}

fn judge(state: &State, contact: &Contact, tuning: &Tuning, events: &mut Events) -> Outcome {
    let target = state.fighter(contact.target);
    let window = tuning.guard.parry_window();
    // A tap is a fresh press too, so this does not ask whether Guard is still held.
    if target.since_parry.is_within(window) && (target.action().is_free() || target.action() == Action::GuardStun) {
        return Outcome::Parried;
    }
    // A press that is older than the lock was no attempt to parry this.
    if let Some(frames) = target.since_parry.frames_past(window).filter(|_| target.parry_lock.is_running()) {
        events.refuse(contact.target, Reason::ParryEarly { frames });
    }
    if target.is_guarding() {
        if contact.comes_from_front(state) {
            return Outcome::Guarded;
        }
        events.refuse(contact.target, Reason::GuardFacingAway);
    }
    if contact.on_shield { Outcome::Guarded } else { Outcome::Hit }
}

/// Adds one outcome to the impacts, and gives the damage that it deals.
fn add_up(
    impacts: &mut Impacts,
    state: &State,
    contact: &Contact,
    (outcome, repeat): (Outcome, u16),
    frame: &Frame,
) -> u16 {
    let (strike, Tuning { combat, guard, .. }) = (contact.source.strike, &frame.setup.rules().tuning);
    let push = |speed: Vec3| speed.map(|part| part / frame.setup.fighter(contact.target).weight);
    let impact = &mut impacts[contact.target.index()];
    let mut damage = 0;
    match outcome {
        Outcome::Invulnerable => return 0,
        Outcome::Parried => impact.parried_something = true,
        Outcome::Guarded => {
            impact.guarded = true;
            impact.drain = impact.drain.saturating_add(strike.damage);
            impact.stun = impact.stun.max(guard.stun);
            impact.knockback += push(contact.away(state) * guard.push);
        }
        Outcome::Hit => {
            let combo = Fx::from(state.fighter(contact.target).combo);
            let reduced = |amount: u16, falloff: Fx, floor: Fx| {
                (Fx::from(amount) * (Fx::ONE - falloff * combo).max(floor)).round() as u16
            };
            damage = reduced(strike.damage, combat.damage_falloff, combat.min_damage).max(strike.damage.min(1));
            impact.hits += 1;
            impact.damage = impact.damage.saturating_add(damage);
            impact.stun = impact.stun.max(reduced(strike.stun, combat.stun_falloff, Fx::ZERO));
            impact.knockback += push(contact.away(state) * strike.knockback + Vec3::up(strike.lift));
        }
    }
    // A parry does not age in hitstop, so a multi-hit could keep one frozen for as long as it lasted.
    if !(outcome == Outcome::Parried && repeat > 0 && frame.frozen[contact.target.index()]) {
        impact.hitstop = impact.hitstop.max(strike.hitstop);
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
        Action::Attack(with) => data[with].hits.as_slice(),
        _ => &[],
    };
    let multi_hits = groups.iter().enumerate().filter(|(_, group)| group.hit.rehit_frames.is_some());
    multi_hits.flat_map(|(group, _)| fighter.gates.targets(fighter.attack, group as u8)).map(usize::from)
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
    if impact.hits > 0 {
        fighter.begin(Action::Hurt);
        fighter.health = fighter.health.saturating_sub(impact.damage);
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
    fighter.velocity = knockback.flat() + Vec3::up(if launched || spiked { knockback.y } else { fighter.velocity.y });
    fighter.set(Flag::Leaping, false);
    if launched {
        fighter.set(Flag::Grounded, false);
    }
}
