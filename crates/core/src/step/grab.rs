//! Grabs: who is caught, who breaks free and when a hold ends early. The throw is a hit like any
//! other.
//!
//! Invariant: every catch of a frame is judged before any takes effect, and where two would
//! conflict, neither holds. So no seat grabs first.

use arrayvec::ArrayVec;

use super::detect::{ContactKind, HitContact};
use super::{StepContext, outcome};
use crate::data::{Move, Tuning};
use crate::{
    Action, Button, Event, Events, FighterState, MAX_FIGHTERS, MatchSetup, Outcome, Phase, Reason,
    Seat, State,
};
use coyote_mechanics::{Collision, Fx, Timer, Vec3, Verdict};

/// How far a held fighter may fall behind its holder.
const HOLD_SLACK: Fx = Fx::ONE;

/// Advances each hold by a frame. A hold ends with the round, on a timely press of Grab, or when
/// either fighter has been knocked out of it.
pub(super) fn advance_holds(state: &mut State, context: &StepContext, events: &mut Events) {
    let tuning = &context.setup.rules().tuning;
    for seat in context.setup.seats() {
        let Some(partner) = state.fighter(seat).partner() else { continue };
        let is_intact =
            state.fighter(partner).partner() == Some(seat) && state.phase() == Phase::Fight;
        let fighter = &mut state.fighters[seat.index()];
        let data = context.setup.fighter(seat);
        match (fighter.hold(data), is_intact) {
            (None, true) => {}
            (None, false) => fighter.begin(Action::Free),
            (Some(_), false) => fighter.let_go(data),
            (Some((_, hold)), true) => {
                fighter.hold_age += 1;
                let late = fighter.hold_age.saturating_sub(hold.break_frames);
                if !take_break_press(&mut state.fighters[partner.index()], tuning) {
                    continue;
                }
                match late {
                    0 => break_apart(state, &[(seat, partner)], tuning, events),
                    _ if hold.break_frames == 0 => events.refuse(partner, Reason::Unbreakable),
                    frames => events.refuse(partner, Reason::BreakLate { frames }),
                }
            }
        }
    }
}

/// Uses up a press of Grab, if there is one in the buffer.
fn take_break_press(held: &mut FighterState, tuning: &Tuning) -> bool {
    let has_pressed = held.buffered() == Some(Button::Grab)
        && held.since_press.is_waiting(tuning.combat.buffer_frames);
    if has_pressed {
        held.buffer(None);
    }
    has_pressed
}

/// Pushes each holder and its target apart, as if each had guarded the other.
fn break_apart(state: &mut State, pairs: &[(Seat, Seat)], tuning: &Tuning, events: &mut Events) {
    let mut pushes = [None::<Vec3>; MAX_FIGHTERS];
    for &(from, actor) in pairs {
        let apart =
            (state.fighter(actor).position() - state.fighter(from).position()).flat().direction();
        let apart = apart.unwrap_or(state.fighter(from).facing);
        *pushes[actor.index()].get_or_insert_default() += apart;
        *pushes[from.index()].get_or_insert_default() += -apart;
        events.push(Event::GrabBreak { actor, from });
    }
    for (fighter, push) in state.fighters.iter_mut().zip(pushes) {
        let Some(push) = push else { continue };
        fighter.begin(Action::GuardStun);
        fighter.stun.extend_to(tuning.guard.stun.into());
        fighter.walker.velocity =
            push.direction().unwrap_or_default() * (tuning.guard.push + tuning.guard.push);
    }
}

/// Ends each hold whose two fighters have come apart, or have a solid between them. This phase runs
/// after everyone has moved, so that no throw is made from afar.
pub(super) fn check_holds(state: &mut State, context: &StepContext, events: &mut Events) {
    for holder in context.setup.seats() {
        let Some(held) = state.fighter(holder).holding() else { continue };
        let Action::Attack(move_id) = state.fighter(holder).action() else { continue };
        let is_mutual = state.fighter(held).partner() == Some(holder);
        let failure = check_hold(state, context, holder, held).err();
        if is_mutual && failure.is_none() {
            let reach = hold_reach(state, context.setup, holder, held);
            let kept = &mut state.fighters[holder.index()].hold_reach;
            *kept = reach.min(*kept);
            state.fighters[held.index()]
                .set_last_attacker(holder, context.setup.rules().options.credit_frames);
            continue;
        }
        state.fighters[holder.index()].let_go(context.setup.fighter(holder));
        if is_mutual && let Some(verdict) = failure {
            state.fighters[held.index()].begin(Action::Free);
            events.miss(holder, held, move_id, verdict.into());
        }
    }
}

/// Whether `held` is within the hold's reach, and in sight as for a hit.
fn check_hold(
    state: &State,
    context: &StepContext,
    holder: Seat,
    held: Seat,
) -> Result<(), Verdict> {
    let grabber = state.fighter(holder);
    let data = context.setup.fighter(holder);
    let excess =
        (state.fighter(held).position() - grabber.position()).length() - grabber.hold_reach;
    if excess > Fx::ZERO {
        return Err(Verdict::OutOfRange { metres: excess });
    }
    let grab = grabber.current_move(data).and_then(Move::grab);
    if grab.is_some_and(|(_, group, _)| group.hitboxes.iter().any(|hitbox| hitbox.through_walls)) {
        return Ok(());
    }
    let chest = data.body.chest_at(grabber.position());
    let mut sight = Ok(());
    for hurtbox in state.fighter(held).hurtboxes(context.setup.fighter(held)) {
        for point in [hurtbox.center(), hurtbox.from, hurtbox.to] {
            sight = context.live_arena.sight(chest, point);
            if sight.is_ok() {
                return sight;
            }
        }
    }
    sight
}

/// How far apart the feet of a holder and its target may get from now on. A grab may catch from
/// far away, so the limit starts from where they are, and shrinks as the target is hauled in.
fn hold_reach(state: &State, setup: &MatchSetup, holder: Seat, held: Seat) -> Fx {
    let distance = (state.fighter(held).position() - state.fighter(holder).position()).length();
    let touching = setup.fighter(holder).body.radius + setup.fighter(held).body.radius;
    distance.max(touching) + HOLD_SLACK
}

/// Settles the grabs that touch someone on this frame.
pub(super) fn catch(
    state: &mut State,
    contacts: &[HitContact],
    context: &StepContext,
    events: &mut Events,
) {
    let mut catches = ArrayVec::<&HitContact, MAX_FIGHTERS>::new();
    let mut clashes = ArrayVec::<(Seat, Seat), MAX_FIGHTERS>::new();
    for contact in contacts.iter().filter(|contact| contact.source.kind == ContactKind::Catch) {
        let actor = contact.source.actor;
        let target = contact.target;
        match judge_grab(state, contact, context) {
            Err(reason) => events.miss(actor, target, contact.source.move_id, reason),
            Ok(_) if outcome::pass_gate(state, contact, context.setup, events).is_none() => {}
            Ok(GrabResult::Clash) => clashes.push((actor, target)),
            Ok(GrabResult::Catch) => catches.push(contact),
        }
    }
    break_apart(state, &clashes, &context.setup.rules().tuning, events);
    for contact in &catches {
        let actor = contact.source.actor;
        let target = contact.target;
        let is_contested =
            catches.iter().any(|other| other.target == target && other.source.actor != actor);
        if is_contested || clashes.iter().any(|(_, clashed)| *clashed == actor) {
            events.miss(actor, target, contact.source.move_id, Reason::GrabRefused);
            continue;
        }
        let held = &mut state.fighters[target.index()];
        held.begin(Action::Held);
        held.set_partner(Some(actor));
        held.stun = Timer::STOPPED;
        held.jump.forget_ground();
        // A hit on armour may just have taken the last of its health, and that hit keeps the
        // credit.
        if held.health > 0 {
            held.set_last_attacker(actor, context.setup.rules().options.credit_frames);
        }
        let reach = hold_reach(state, context.setup, actor, target);
        let holder = &mut state.fighters[actor.index()];
        holder.set_partner(Some(target));
        holder.hold_reach = reach;
        events.push(outcome::report(contact, Outcome::Grabbed, 0, 0));
    }
}

/// What a grab that is not refused comes to.
enum GrabResult {
    Catch,
    /// The target was grabbing too.
    Clash,
}

/// Judges one grab as if it were the only one on this frame.
fn judge_grab(
    state: &State,
    contact: &HitContact,
    context: &StepContext,
) -> Result<GrabResult, Reason> {
    let actor = state.fighter(contact.source.actor);
    let target = state.fighter(contact.target);
    let attack = target.current_move(context.setup.fighter(contact.target));
    let attack = attack.filter(|attack| !attack.is_recovering(target.action_frame));
    if actor.attack_id != contact.source.attack_id {
        // A hit in `resolve` has just ended the grabber's move, which cleared its `attack_id`.
        Err(Reason::GrabBeaten)
    } else if matches!(target.action(), Action::Hurt | Action::GuardStun)
        || target.partner().is_some()
    {
        Err(Reason::GrabRefused)
    } else if attack.is_some_and(|attack| attack.grab().is_some()) {
        Ok(GrabResult::Clash)
    } else if attack.is_some_and(|attack| !attack.hits.is_empty()) {
        Err(Reason::GrabBeaten)
    } else {
        Ok(GrabResult::Catch)
    }
}
