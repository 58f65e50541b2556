//! Decides a contact's outcome: first by its hit gate, and then by its target's defences.
//!
//! Invariant: only gates change here, so every contact meets its target as it was before any hit of
//! this frame.

use super::detect::{ContactKind, HitContact, HitSource};
use crate::data::{Fighter, Window};
use crate::{Action, Event, Events, FighterState, Hit, MatchSetup, Outcome, Reason, Seat, State};

/// Tries a contact against its gate. If it passes, returns how many passed before it. A contact
/// with an invulnerable target is reported here, and does not pass.
pub(super) fn pass_gate(
    state: &mut State,
    contact: &HitContact,
    setup: &MatchSetup,
    events: &mut Events,
) -> Option<u16> {
    let HitSource { actor, hit, .. } = contact.source;
    let key = contact.key();
    if let Err(reason) = check_gate(state.fighter(actor), contact) {
        events.miss(actor, contact.target, contact.source.move_id, reason);
        return None;
    }
    let invulnerable = state.fighter(contact.target).is_invulnerable(setup.fighter(contact.target));
    let gates = &mut state.fighters[actor.index()].gates;
    if !invulnerable {
        return gates.try_hit(key, hit.interval()).ok();
    }
    if gates.note_dodge(key) {
        events.push(report(contact, Outcome::Invulnerable, 0, 0));
    }
    None
}

/// Fails if the gate is closed, or if the hit group has all the targets that it may have.
fn check_gate(attacker: &FighterState, contact: &HitContact) -> Result<(), Reason> {
    let key = contact.key();
    attacker.gates.status(key).verdict().map_err(Reason::from)?;
    let mut others =
        attacker.targets_hit(key.attack_id, key.group).filter(|other| *other != key.target);
    // There is such a target only if the group has already hit as many others as it may.
    let last = others.nth(usize::from(contact.source.hit.targets) - 1);
    last.map_or(Ok(()), |last| Err(Reason::TargetTaken { by: Seat::ALL[usize::from(last)] }))
}

pub(super) fn report(
    contact: &HitContact,
    outcome: Outcome,
    damage: u16,
    earlier_hits: u16,
) -> Event {
    let HitSource { actor, move_id, .. } = contact.source;
    let target = contact.target;
    Event::Hit(Hit { actor, target, outcome, damage, move_id, earlier_hits, at: contact.point })
}

/// The outcome of a strike or a throw that has passed its gate.
pub(super) fn judge(
    state: &State,
    contact: &HitContact,
    setup: &MatchSetup,
    events: &mut Events,
) -> Outcome {
    if contact.source.kind == ContactKind::Throw {
        return Outcome::Hit;
    }
    let target = state.fighter(contact.target);
    let data = setup.fighter(contact.target);
    let hit = contact.source.hit;
    if hit.low {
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
        Some(most) if hit.damage <= most => return Outcome::Armoured,
        Some(most) => {
            events.refuse(contact.target, Reason::ArmourBeaten { damage: hit.damage - most })
        }
        None => {}
    }
    Outcome::Hit
}

/// The parry, guard or counter that stops a contact. `refuse` gets the reason for each defence that
/// was tried and failed.
fn defence(
    state: &State,
    contact: &HitContact,
    setup: &MatchSetup,
    mut refuse: impl FnMut(Reason),
) -> Option<Outcome> {
    let target = state.fighter(contact.target);
    let data = setup.fighter(contact.target);
    let window = setup.rules().tuning.guard.parry_window();
    // A tap is a fresh press too, so Guard need not still be held.
    if target.since_parry.is_within(window)
        && (target.action().is_free() || target.action() == Action::GuardStun)
    {
        return Some(Outcome::Parried);
    }
    // A press that is older than the lock was no attempt to parry this hit.
    if let Some(frames) = target.since_parry.frames_past(window)
        && target.parry_lock.is_running()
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
    if let Some(reason) = missed_counter(target, data) {
        refuse(reason);
    }
    contact.on_shield.then_some(Outcome::Guarded)
}

/// How early or late the nearest counter window of the fighter's move is, if the move has one.
fn missed_counter(fighter: &FighterState, data: &Fighter) -> Option<Reason> {
    let counters = fighter
        .current_move(data)?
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
