//! Finds everything that touches anyone on this frame, and changes nothing.
//!
//! Invariant: a hit group makes at most one contact with a fighter, however many of its hitboxes
//! touch however many hurtboxes.

use arrayvec::ArrayVec;

use super::aim::Nearness;
use super::reach::{Inquiry, Mark, Threat};
use super::{Flights, Frame};
use crate::data::{MAX_HIT_GROUPS, MoveId, Strike};
use crate::geometry::Capsule;
use crate::state::{MAX_SHOTS, ShotPhase};
use crate::{Action, Events, Fx, GateKey, MAX_FIGHTERS, Phase, Reason, Seat, State, Vec3};

const MAX_CONTACTS: usize = MAX_FIGHTERS * (MAX_HIT_GROUPS + MAX_SHOTS) * (MAX_FIGHTERS - 1);

/// Every contact of a frame. Those of one hit group are together, nearest first.
pub(super) type Contacts<'a> = ArrayVec<Contact<'a>, MAX_CONTACTS>;

/// A hit group touching a fighter. Its gate has yet to be asked.
pub(super) struct Contact<'a> {
    pub source: Source<'a>,
    pub target: Seat,
    pub origin: Vec3,
    pub point: Vec3,
    pub on_shield: bool,
    pub melee: bool,
    nearness: Nearness,
}

/// One hit group of one attack.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub actor: Seat,
    pub with: MoveId,
    pub strike: &'a Strike,
    attack: u16,
    group: u8,
    thrown: bool,
}

impl Contact<'_> {
    pub fn key(&self) -> GateKey {
        GateKey { attack: self.source.attack, group: self.source.group, target: self.target.number() }
    }

    /// The way that it knocks its target.
    pub fn away(&self, state: &State) -> Vec3 {
        away(state, self.source.actor, self.origin, self.target)
    }

    pub fn comes_from_front(&self, state: &State) -> bool {
        comes_from_front(state, self.source.actor, self.origin, self.target)
    }
}

/// The level direction from a hit's origin to its target, or the attacker's facing at point blank.
fn away(state: &State, actor: Seat, origin: Vec3, target: Seat) -> Vec3 {
    (state.fighter(target).position - origin).flat().direction().unwrap_or(state.fighter(actor).facing)
}

fn comes_from_front(state: &State, actor: Seat, origin: Vec3, target: Seat) -> bool {
    state.fighter(target).facing.dot(away(state, actor, origin, target)) <= Fx::ZERO
}

pub(super) fn contacts<'a>(state: &State, frame: &Frame<'a>, flights: &Flights, events: &mut Events) -> Contacts<'a> {
    let mut search = Search { state, frame, events, contacts: Contacts::new() };
    if state.phase() == Phase::Fight {
        frame.unfrozen().for_each(|seat| search.moves_of(seat));
        frame.setup.seats().for_each(|seat| search.shots_of(seat, &flights[seat.index()]));
    }
    search.contacts
}

struct Search<'a, 'step> {
    state: &'step State,
    frame: &'step Frame<'a>,
    events: &'step mut Events,
    contacts: Contacts<'a>,
}

impl<'a> Search<'a, '_> {
    fn moves_of(&mut self, actor: Seat) {
        let (fighter, data) = (self.state.fighter(actor), self.frame.setup.fighter(actor));
        let Action::Attack(with) = fighter.action() else { return };
        let attack = &data[with];
        let Some(active_frame) = attack.active_frame(fighter.action_frame) else { return };
        let started_at = self.frame.started_at[actor.index()];
        for (index, group) in attack.hits.iter().enumerate() {
            let live = group.hitboxes.iter().filter(|hitbox| hitbox.frames_in(attack).contains(active_frame));
            let threats = live.map(|hitbox| {
                move |inquiry: &mut Inquiry| Threat::of_move(fighter, started_at, data, attack, hitbox, inquiry)
            });
            let source =
                Source { actor, with, strike: &group.hit, attack: fighter.attack, group: index as u8, thrown: false };
            self.group(source, threats);
        }
    }

    fn shots_of(&mut self, actor: Seat, flown_from: &[Vec3; MAX_SHOTS]) {
        for (shot, from) in self.state.fighter(actor).shots.iter().zip(flown_from) {
            let Some((phase, projectile)) = shot.describe(self.frame.setup.fighter(actor)) else { continue };
            let (threat, strike) = match (phase, &projectile.zone) {
                (ShotPhase::Zone, Some(zone)) => (Threat::zone(shot.position, zone.radius), &zone.hit),
                _ => (Threat::flight(Capsule::new(*from, shot.position, projectile.radius)), &projectile.hit),
            };
            self.group(
                Source { actor, with: shot.with(), strike, attack: shot.attack, group: 0, thrown: true },
                [move |_: &mut Inquiry| threat],
            );
        }
    }

    /// Tests one hit group's threats against everyone else. Placing a threat may take a ray.
    fn group<'t>(&mut self, source: Source<'a>, threats: impl IntoIterator<Item: FnOnce(&mut Inquiry) -> Threat<'t>>) {
        let (state, setup) = (self.state, self.frame.setup);
        let mut results: [Option<Result<Contact, Reason>>; MAX_FIGHTERS] = Default::default();
        for place in threats {
            let inquiry = &mut self.inquiry(source);
            let threat = place(inquiry);
            threat.report(inquiry);
            for target in setup.seats().filter(|seat| *seat != source.actor && !state.fighter(*seat).is_out()) {
                self.test(source, &threat, target, &mut results[target.index()]);
            }
        }
        let first = self.contacts.len();
        for (target, result) in Seat::ALL.into_iter().zip(results) {
            let Some(result) = result else { continue };
            let spared = setup.team(target) == setup.team(source.actor) && !setup.rules().options.friendly_fire;
            match result {
                Ok(_) if spared => self.events.miss(source.actor, target, source.with, Reason::Teammate),
                Ok(contact) => self.contacts.push(contact),
                Err(_) if spared => {}
                Err(reason) => self.events.miss(source.actor, target, source.with, reason),
            }
        }
        self.contacts[first..].sort_unstable_by_key(|contact| (contact.nearness, contact.target));
    }

    fn inquiry(&mut self, source: Source) -> Inquiry<'_> {
        Inquiry { actor: source.actor, with: source.with, stage: self.frame.stage, events: self.events }
    }

    /// Keeps in `best` the nearest hurtbox of `target` that is touched, or else the nearest miss.
    fn test(
        &mut self,
        source: Source<'a>,
        threat: &Threat,
        target: Seat,
        best: &mut Option<Result<Contact<'a>, Reason>>,
    ) {
        let (fighter, data) = (self.state.fighter(target), self.frame.setup.fighter(target));
        let moved = fighter.position - self.frame.started_at[target.index()];
        let hurtboxes = fighter.hurtboxes(data).map(|capsule| (capsule, false));
        let is_frontal = || comes_from_front(self.state, source.actor, threat.origin, target);
        let shield = fighter.shield(data).filter(|_| is_frontal());
        for (capsule, on_shield) in hurtboxes.chain(shield.map(|capsule| (capsule, true))) {
            let inquiry = &mut self.inquiry(source);
            let mut reached = threat.reach(Mark { capsule, moved }, inquiry);
            if on_shield && reached.is_ok() {
                // A shield can poke through a thin wall, but its bearer is still behind that.
                reached = threat.wall_before(data.body.chest_at(fighter.position), inquiry).map_or(reached, Err);
            }
            let result = reached.map(|point| {
                let distance = Capsule::sphere(threat.origin, Fx::ZERO).gap_to(&capsule).distance;
                let nearness = Nearness::new(distance, self.state.fighter(source.actor), fighter);
                let melee = threat.is_melee() && !source.thrown;
                Contact { source, target, origin: threat.origin, point, on_shield, melee, nearness }
            });
            if best.as_ref().is_none_or(|best| is_closer(&result, best)) {
                *best = Some(result);
            }
        }
    }
}

/// Any contact beats any miss. Among misses, one that only a wall prevented came closest.
fn is_closer(new: &Result<Contact, Reason>, old: &Result<Contact, Reason>) -> bool {
    let rank = |reason: &Reason| match *reason {
        Reason::OutOfRange { metres } => (2, metres),
        Reason::OutsideCone { degrees } => (1, degrees),
        _ => (0, Fx::ZERO),
    };
    match (new, old) {
        (Ok(new), Ok(old)) => new.nearness < old.nearness,
        (Err(new), Err(old)) => rank(new) < rank(old),
        (new, _) => new.is_ok(),
    }
}
