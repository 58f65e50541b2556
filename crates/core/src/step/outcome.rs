//! What a contact comes to: first its gate is asked, and then its target's defences.
//!
//! Invariant: only gates change here, so every contact meets its target as it was before any hit of
//! this frame.

use super::detect::{Contact, Grip};
use crate::data::{Fighter, Window};
use crate::{Action, Event, Events, FighterState, Hit, MatchSetup, Outcome, Reason, Seat, State};

/// Whether a contact gets past its gate, and if so how many did before it. A dodge is reported
/// here.
pub(super) fn pass_gate(
    state: &mut State,
    contact: &Contact,
    setup: &MatchSetup,
    events: &mut Events,
) -> Option<u16> {
    let (actor, key, strike) = (contact.source.actor, contact.key(), contact.source.strike);
    if let Err(reason) = ask_gate(state.fighter(actor), contact) {
        events.miss(actor, contact.target, contact.source.move_id, reason);
        return None;
    }
    let invulnerable = state.fighter(contact.target).is_invulnerable(setup.fighter(contact.target));
    let gates = &mut state.fighters[actor.index()].gates;
    if !invulnerable {
        return gates.try_hit(key, strike.interval()).ok();
    }
    if gates.note_dodge(key) {
        events.push(report(contact, Outcome::Invulnerable, 0, 0));
    }
    None
}

fn ask_gate(attacker: &FighterState, contact: &Contact) -> Result<(), Reason> {
    let key = contact.key();
    attacker.gates.status(key).verdict().map_err(Reason::from)?;
    let mut others =
        attacker.targets_hit(key.attack, key.group).filter(|other| *other != key.target);
    let last = others.nth(usize::from(contact.source.strike.targets) - 1);
    last.map_or(Ok(()), |last| Err(Reason::TargetTaken { by: Seat::ALL[usize::from(last)] }))
}

pub(super) fn report(contact: &Contact, outcome: Outcome, damage: u16, repeat: u16) -> Event {
    let (actor, target, move_id) = (contact.source.actor, contact.target, contact.source.move_id);
    Event::Hit(Hit { actor, target, outcome, damage, move_id, repeat, at: contact.point })
}

/// The outcome of a strike or a throw that has passed its gate.
pub(super) fn judge(
    state: &State,
    contact: &Contact,
    setup: &MatchSetup,
    events: &mut Events,
) -> Outcome {
    if contact.source.grip == Grip::Throw {
        return Outcome::Hit;
    }
    let (target, data, strike) =
        (state.fighter(contact.target), setup.fighter(contact.target), contact.source.strike);
    if strike.low {
        if defence(state, contact, setup, |_| {}).is_some() {
            events.refuse(contact.target, Reason::TooLow);
        }
    } else if let Some(outcome) =
        defence(state, contact, setup, |reason| events.refuse(contact.target, reason))
    {
        return outcome;
    }
    let armour = target.windows(data).filter_map(|window| match *window {
        Window::Armour { damage, .. } => Some(damage),
        _ => None,
    });
    match armour.max() {
        Some(most) if strike.damage <= most => return Outcome::Armoured,
        Some(most) => {
            events.refuse(contact.target, Reason::ArmourBeaten { damage: strike.damage - most })
        }
        None => {}
    }
    Outcome::Hit
}

/// The parry, guard or counter that stops a contact. Each that was tried and fails is given to
/// `refuse`.
fn defence(
    state: &State,
    contact: &Contact,
    setup: &MatchSetup,
    mut refuse: impl FnMut(Reason),
) -> Option<Outcome> {
    let (target, data) = (state.fighter(contact.target), setup.fighter(contact.target));
    let window = setup.rules().tuning.guard.parry_window();
    // A tap is a fresh press too, so this does not ask whether Guard is still held.
    if target.since_parry.is_within(window)
        && (target.action().is_free() || target.action() == Action::GuardStun)
    {
        return Some(Outcome::Parried);
    }
    // A press that is older than the lock was no attempt to parry this.
    if let Some(frames) =
        target.since_parry.frames_past(window).filter(|_| target.parry_lock.is_running())
    {
        refuse(Reason::ParryEarly { frames });
    }
    if target.is_guarding() {
        if contact.comes_from_front(state) {
            return Some(Outcome::Guarded);
        }
        refuse(Reason::GuardFacingAway);
    }
    if target.windows(data).any(|window| matches!(window, Window::Counter { .. })) {
        return Some(Outcome::Countered);
    }
    missed_counter(target, data).into_iter().for_each(refuse);
    contact.on_shield.then_some(Outcome::Guarded)
}

/// By how much the nearest counter window of the fighter's move is not open.
fn missed_counter(fighter: &FighterState, data: &Fighter) -> Option<Reason> {
    let counters = fighter
        .current(data)?
        .windows
        .iter()
        .filter(|window| matches!(window, Window::Counter { .. }));
    let now = fighter.action_frame;
    let margins = counters
        .map(Window::frames)
        .map(|range| (range.0.saturating_sub(now), now.saturating_sub(range.1)));
    Some(match margins.min_by_key(|(until, since)| until + since)? {
        (0, frames) => Reason::CounterEarly { frames },
        (frames, _) => Reason::CounterLate { frames },
    })
}
