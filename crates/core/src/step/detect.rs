//! Finds everything that touches anyone on this frame, and changes nothing.
//!
//! Invariant: a hit group makes at most one contact with a fighter, however many of its hitboxes
//! touch however many hurtboxes.

use arrayvec::ArrayVec;

use super::aim::Nearness;
use super::reach::{Inquiry, Mark, Threat};
use super::{Flights, Frame, Stance};
use crate::data::{HitData, MAX_HIT_GROUPS, MoveId};
use crate::state::{MAX_SHOTS, ShotPhase};
use crate::{Action, Events, GateKey, MAX_FIGHTERS, Phase, Reason, Seat, State};
use coyote_mechanics::Verdict;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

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
    pub move_id: MoveId,
    pub strike: &'a HitData,
    pub grip: Grip,
    /// How many earlier uses count against it.
    pub repeats: u8,
    pub attack: u16,
    group: u8,
    /// Whether it is apart from its owner's body.
    pub thrown: bool,
}

/// What part of a grab a contact is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grip {
    None,
    Catch,
    Throw,
}

impl Contact<'_> {
    pub fn key(&self) -> GateKey {
        GateKey {
            attack: self.source.attack,
            group: self.source.group,
            target: self.target.number(),
        }
    }

    /// The way that it knocks its target.
    pub fn away(&self, state: &State) -> Vec3 {
        match self.source.grip {
            Grip::Throw => state.fighter(self.source.actor).facing,
            Grip::None | Grip::Catch => away(state, self.source.actor, self.origin, self.target),
        }
    }

    pub fn comes_from_front(&self, state: &State) -> bool {
        comes_from_front(state, self.source.actor, self.origin, self.target)
    }
}

/// The level direction from a hit's origin to its target, or the attacker's facing at point blank.
fn away(state: &State, actor: Seat, origin: Vec3, target: Seat) -> Vec3 {
    (state.fighter(target).position() - origin)
        .flat()
        .direction()
        .unwrap_or(state.fighter(actor).facing)
}

fn comes_from_front(state: &State, actor: Seat, origin: Vec3, target: Seat) -> bool {
    state.fighter(target).facing.dot(away(state, actor, origin, target)) <= Fx::ZERO
}

/// Fills `contacts`, which is too large to be handed back by value on every step.
pub(super) fn find<'a>(
    contacts: &mut Contacts<'a>,
    state: &State,
    frame: &Frame<'a>,
    flights: &Flights,
    events: &mut Events,
) {
    let mut search = Search { state, frame, events, contacts };
    if state.phase() == Phase::Fight {
        frame.unfrozen().for_each(|seat| search.moves_of(seat));
        frame.setup.seats().for_each(|seat| search.throw_of(seat));
        frame.setup.seats().for_each(|seat| search.shots_of(seat, &flights[seat.index()]));
    }
}

struct Search<'a, 'step> {
    state: &'step State,
    frame: &'step Frame<'a>,
    events: &'step mut Events,
    contacts: &'step mut Contacts<'a>,
}

impl<'a> Search<'a, '_> {
    fn moves_of(&mut self, actor: Seat) {
        let fighter = self.state.fighter(actor);
        if let (Action::Attack(move_id), None) = (fighter.action(), fighter.holding()) {
            let keys = (fighter.attack, fighter.repeats);
            self.hitboxes(
                actor,
                move_id,
                keys,
                Stance::of(fighter),
                Some(self.frame.started_at[actor.index()]),
            );
        }
    }

    /// Tests a move in progress. A summon's has no `started_at`, since it never moves.
    fn hitboxes(
        &mut self,
        actor: Seat,
        move_id: MoveId,
        keys: (u16, u8),
        stance: Stance,
        started_at: Option<Vec3>,
    ) {
        let data = self.frame.setup.fighter(actor);
        let (attack, thrown, started_at) =
            (&data[move_id], started_at.is_none(), started_at.unwrap_or(stance.feet));
        let Some(active_frame) = attack.active_frame(stance.frame) else { return };
        for (index, group) in (0..).zip(&attack.hits) {
            let live = group
                .hitboxes
                .iter()
                .filter(|hitbox| hitbox.frames_in(attack).contains(active_frame));
            let threats = live.map(|hitbox| {
                move |inquiry: &mut Inquiry| {
                    Threat::of_move(stance, started_at, data, attack, hitbox, inquiry)
                }
            });
            let (strike, grip) =
                (&group.hit, if group.hold.is_some() { Grip::Catch } else { Grip::None });
            let source = Source {
                actor,
                move_id,
                strike,
                grip,
                repeats: keys.1,
                attack: keys.0,
                group: index,
                thrown,
            };
            self.group(source, threats);
        }
    }

    /// A hold that has run its time ends in a contact that nothing can avoid.
    fn throw_of(&mut self, actor: Seat) {
        let (holder, data) = (self.state.fighter(actor), self.frame.setup.fighter(actor));
        let (Action::Attack(move_id), Some(target)) = (holder.action(), holder.holding()) else {
            return;
        };
        let Some((index, group, _)) =
            data[move_id].grab().filter(|(.., hold)| holder.hold_age >= hold.frames)
        else {
            return;
        };
        let (strike, victim) = (&group.hit, self.state.fighter(target));
        let (repeats, attack, group) = (holder.repeats, holder.attack, index as u8);
        self.contacts.push(Contact {
            source: Source {
                actor,
                move_id,
                strike,
                grip: Grip::Throw,
                repeats,
                attack,
                group,
                thrown: false,
            },
            target,
            origin: data.body.chest_at(holder.position()),
            point: self.frame.setup.fighter(target).body.chest_at(victim.position()),
            on_shield: false,
            melee: true,
            nearness: Nearness::new(Fx::ZERO, Stance::of(holder), victim),
        });
    }

    fn shots_of(&mut self, actor: Seat, flown_from: &[Vec3; MAX_SHOTS]) {
        let data = self.frame.setup.fighter(actor);
        for (shot, from) in self
            .state
            .fighter(actor)
            .shots
            .iter()
            .zip(flown_from)
            .filter(|(shot, _)| shot.phase().is_some())
        {
            if let Some((_, move_id)) = shot.summon(data).filter(|_| shot.age > 0) {
                self.hitboxes(
                    actor,
                    move_id,
                    (shot.attack, shot.repeats()),
                    Stance::of_summon(shot, &data.body),
                    None,
                );
            }
            let Some((phase, projectile)) = shot.describe(data) else { continue };
            let (threat, strike) = match (phase, &projectile.zone) {
                (ShotPhase::Zone, Some(zone)) => {
                    (Threat::zone(shot.position, zone.radius), &zone.hit)
                }
                _ => (
                    Threat::flight(Capsule::new(*from, shot.position, projectile.radius)),
                    &projectile.hit,
                ),
            };
            let (move_id, repeats, attack) = (shot.move_id(), shot.repeats(), shot.attack);
            let source = Source {
                actor,
                move_id,
                strike,
                grip: Grip::None,
                repeats,
                attack,
                group: 0,
                thrown: true,
            };
            self.group(source, [move |_: &mut Inquiry| threat]);
        }
    }

    /// Tests one hit group's threats against everyone else. Placing a threat may take a ray.
    fn group<'t>(
        &mut self,
        source: Source<'a>,
        threats: impl IntoIterator<Item: FnOnce(&mut Inquiry) -> Threat<'t>>,
    ) {
        let (state, setup) = (self.state, self.frame.setup);
        let mut results: [Option<Result<Contact, Reason>>; MAX_FIGHTERS] = Default::default();
        for place in threats {
            let inquiry = &mut self.inquiry(source);
            let threat = place(inquiry);
            threat.report(inquiry);
            for target in
                setup.seats().filter(|seat| *seat != source.actor && !state.fighter(*seat).is_out())
            {
                self.test(source, &threat, target, &mut results[target.index()]);
            }
        }
        let first = self.contacts.len();
        for (target, result) in Seat::ALL.into_iter().zip(results) {
            let Some(result) = result else { continue };
            let spared = setup.team(target) == setup.team(source.actor)
                && !setup.rules().options.friendly_fire;
            match result {
                Ok(_) if spared => {
                    self.events.miss(source.actor, target, source.move_id, Reason::Teammate)
                }
                Ok(contact) => self.contacts.push(contact),
                Err(_) if spared => {}
                Err(reason) => self.events.miss(source.actor, target, source.move_id, reason),
            }
        }
        self.contacts[first..].sort_unstable_by_key(|contact| (contact.nearness, contact.target));
    }

    fn inquiry(&mut self, source: Source) -> Inquiry<'_> {
        Inquiry {
            actor: source.actor,
            move_id: source.move_id,
            colliders: self.frame.colliders,
            events: self.events,
        }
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
        let moved = fighter.position() - self.frame.started_at[target.index()];
        let hurtboxes = fighter.hurtboxes(data).map(|capsule| (capsule, false));
        let is_frontal = || comes_from_front(self.state, source.actor, threat.origin, target);
        let shield = fighter.shield(data).filter(|_| is_frontal());
        for (capsule, on_shield) in hurtboxes.chain(shield.map(|capsule| (capsule, true))) {
            if !self.events.is_explaining() && threat.is_far_from(Mark { capsule, moved }) {
                continue;
            }
            let inquiry = &mut self.inquiry(source);
            let mut reached = threat.reach(Mark { capsule, moved }, inquiry);
            if on_shield && reached.is_ok() {
                // A shield can poke through a thin wall, but its bearer is still behind that.
                reached = threat
                    .wall_before(data.body.chest_at(fighter.position()), inquiry)
                    .map_or(reached, Err);
            }
            if source.strike.low && !fighter.is_grounded() {
                reached = reached.and(Err(Reason::Jumped));
            }
            let result = reached.map(|point| {
                let distance = Capsule::sphere(threat.origin, Fx::ZERO).gap_to(&capsule).distance;
                let nearness =
                    Nearness::new(distance, Stance::of(self.state.fighter(source.actor)), fighter);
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
        Reason::Verdict(Verdict::OutOfRange { metres }) => (2, metres),
        Reason::Verdict(Verdict::OutsideCone { degrees }) => (1, degrees),
        _ => (0, Fx::ZERO),
    };
    match (new, old) {
        (Ok(new), Ok(old)) => new.nearness < old.nearness,
        (Err(new), Err(old)) => rank(new) < rank(old),
        (new, _) => new.is_ok(),
    }
}
