//! Hit detection: finds every attack that touches a fighter on this frame, and changes no state.
//!
//! Invariant: a hit group makes at most one contact with a fighter, however many of its hitboxes
//! touch however many hurtboxes.

use arrayvec::ArrayVec;

use super::aim::TargetOrder;
use super::hit_test::{ActiveHitbox, AttackQuery, MovingHurtbox};
use super::{AttackerPose, ShotStarts, StepContext};
use crate::data::{HitData, MAX_HIT_GROUPS, MoveId};
use crate::state::{MAX_SHOTS, ShotPhase};
use crate::{Action, Events, GateKey, MAX_FIGHTERS, Phase, Reason, Seat, State};
use coyote_mechanics::Verdict;
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

const MAX_CONTACTS: usize = MAX_FIGHTERS * (MAX_HIT_GROUPS + MAX_SHOTS) * (MAX_FIGHTERS - 1);

/// Every contact of a frame. The contacts of one hit group are together, nearest first.
pub(super) type HitContacts<'a> = ArrayVec<HitContact<'a>, MAX_CONTACTS>;

/// A hit group touching a fighter. The hit gate may still refuse the contact.
pub(super) struct HitContact<'a> {
    pub source: HitSource<'a>,
    pub target: Seat,
    /// Where knockback and lines of sight start.
    pub origin: Vec3,
    /// Where the target is touched.
    pub point: Vec3,
    pub on_shield: bool,
    /// Whether the attacker shares the hitstop, and is staggered by a parry.
    pub melee: bool,
    order: TargetOrder,
}

/// One hit group of one attack.
#[derive(Clone, Copy)]
pub(super) struct HitSource<'a> {
    pub actor: Seat,
    pub move_id: MoveId,
    pub hit: &'a HitData,
    pub kind: ContactKind,
    /// How many earlier uses count against the move.
    pub repeats: u8,
    /// The attack's number, which keys its gates.
    pub attack_id: u16,
    group: u8,
    /// Whether the hit comes from a projectile, a zone or a summon.
    pub detached: bool,
}

/// Whether a contact is an ordinary hit or a part of a grab.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ContactKind {
    Strike,
    /// The start of a grab.
    Catch,
    /// The hit that ends a hold.
    Throw,
}

impl HitContact<'_> {
    pub fn key(&self) -> GateKey {
        GateKey {
            attack_id: self.source.attack_id,
            group: self.source.group,
            target: self.target.number(),
        }
    }

    /// The level direction in which the target is knocked.
    pub fn away(&self, state: &State) -> Vec3 {
        match self.source.kind {
            ContactKind::Throw => state.fighter(self.source.actor).facing,
            ContactKind::Strike | ContactKind::Catch => {
                away(state, self.source.actor, self.origin, self.target)
            }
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
    contacts: &mut HitContacts<'a>,
    state: &State,
    context: &StepContext<'a>,
    shot_starts: &ShotStarts,
    events: &mut Events,
) {
    let mut search = HitSearch { state, context, events, contacts };
    if state.phase() == Phase::Fight {
        for seat in context.unfrozen() {
            search.test_own_move(seat);
        }
        for seat in context.setup.seats() {
            search.add_throw(seat);
        }
        for seat in context.setup.seats() {
            search.test_shots(seat, &shot_starts[seat.index()]);
        }
    }
}

struct HitSearch<'a, 'step> {
    state: &'step State,
    context: &'step StepContext<'a>,
    events: &'step mut Events,
    contacts: &'step mut HitContacts<'a>,
}

/// A move in progress, by a fighter or by its summon.
#[derive(Clone, Copy)]
struct ActiveMove {
    move_id: MoveId,
    /// The attack's number, which keys its gates.
    attack_id: u16,
    repeats: u8,
    pose: AttackerPose,
    /// Where the attacker's feet were before this frame.
    started_at: Vec3,
    is_summon: bool,
}

impl<'a> HitSearch<'a, '_> {
    fn test_own_move(&mut self, actor: Seat) {
        let fighter = self.state.fighter(actor);
        if let Action::Attack(move_id) = fighter.action()
            && fighter.holding().is_none()
        {
            let active = ActiveMove {
                move_id,
                attack_id: fighter.attack_id,
                repeats: fighter.repeats,
                pose: AttackerPose::of(fighter),
                started_at: self.context.started_at[actor.index()],
                is_summon: false,
            };
            self.test_move(actor, active);
        }
    }

    fn test_move(&mut self, actor: Seat, active: ActiveMove) {
        let ActiveMove { move_id, pose, started_at, .. } = active;
        let data = self.context.setup.fighter(actor);
        let attack = &data[move_id];
        let Some(active_frame) = attack.active_frame(pose.frame) else { return };
        for (index, group) in (0..).zip(&attack.hits) {
            let live = group
                .hitboxes
                .iter()
                .filter(|hitbox| hitbox.frames_in(attack).contains(active_frame));
            let hitboxes = live.map(|hitbox| {
                move |query: &mut AttackQuery| {
                    ActiveHitbox::of_move(pose, started_at, data, attack, hitbox, query)
                }
            });
            let source = HitSource {
                actor,
                move_id,
                hit: &group.hit,
                kind: if group.hold.is_some() { ContactKind::Catch } else { ContactKind::Strike },
                repeats: active.repeats,
                attack_id: active.attack_id,
                group: index,
                detached: active.is_summon,
            };
            self.test_group(source, hitboxes);
        }
    }

    /// A hold that has run its time ends in a contact that nothing can avoid.
    fn add_throw(&mut self, actor: Seat) {
        let holder = self.state.fighter(actor);
        let data = self.context.setup.fighter(actor);
        let Action::Attack(move_id) = holder.action() else { return };
        let Some(target) = holder.holding() else { return };
        let Some((index, group, hold)) = data[move_id].grab() else { return };
        if holder.hold_age < hold.frames {
            return;
        }
        let victim = self.state.fighter(target);
        self.contacts.push(HitContact {
            source: HitSource {
                actor,
                move_id,
                hit: &group.hit,
                kind: ContactKind::Throw,
                repeats: holder.repeats,
                attack_id: holder.attack_id,
                group: index as u8,
                detached: false,
            },
            target,
            origin: data.body.chest_at(holder.position()),
            point: self.context.setup.fighter(target).body.chest_at(victim.position()),
            on_shield: false,
            melee: true,
            order: TargetOrder::new(Fx::ZERO, AttackerPose::of(holder), victim),
        });
    }

    fn test_shots(&mut self, actor: Seat, flown_from: &[Vec3; MAX_SHOTS]) {
        let data = self.context.setup.fighter(actor);
        for (shot, from) in self.state.fighter(actor).shots.iter().zip(flown_from) {
            if shot.phase().is_none() {
                continue;
            }
            if let Some((_, move_id)) = shot.summon(data)
                && shot.age > 0
            {
                let pose = AttackerPose::of_summon(shot, &data.body);
                let active = ActiveMove {
                    move_id,
                    attack_id: shot.attack_id,
                    repeats: shot.repeats(),
                    pose,
                    started_at: pose.feet,
                    is_summon: true,
                };
                self.test_move(actor, active);
            }
            let Some((phase, projectile)) = shot.projectile(data) else { continue };
            let (hitbox, hit) = match (phase, &projectile.zone) {
                (ShotPhase::Zone, Some(zone)) => {
                    (ActiveHitbox::zone(shot.position, zone.radius), &zone.hit)
                }
                _ => (
                    ActiveHitbox::flight(Capsule::new(*from, shot.position, projectile.radius)),
                    &projectile.hit,
                ),
            };
            let source = HitSource {
                actor,
                move_id: shot.move_id(),
                hit,
                kind: ContactKind::Strike,
                repeats: shot.repeats(),
                attack_id: shot.attack_id,
                group: 0,
                detached: true,
            };
            self.test_group(source, [move |_: &mut AttackQuery| hitbox]);
        }
    }

    /// Tests one hit group against every other fighter. Each hitbox comes as a function that places
    /// it, because placing may cast a ray.
    fn test_group<'t>(
        &mut self,
        source: HitSource<'a>,
        hitboxes: impl IntoIterator<Item: FnOnce(&mut AttackQuery) -> ActiveHitbox<'t>>,
    ) {
        let state = self.state;
        let setup = self.context.setup;
        let mut results: [Option<Result<HitContact, Reason>>; MAX_FIGHTERS] = Default::default();
        for place_hitbox in hitboxes {
            let query = &mut self.query(source);
            let hitbox = place_hitbox(query);
            hitbox.report(query);
            for target in
                setup.seats().filter(|seat| *seat != source.actor && !state.fighter(*seat).is_out())
            {
                self.test_target(source, &hitbox, target, &mut results[target.index()]);
            }
        }
        let first = self.contacts.len();
        for (target, result) in Seat::ALL.into_iter().zip(results) {
            let Some(result) = result else { continue };
            let spared =
                !setup.are_foes(target, source.actor) && !setup.rules().options.friendly_fire;
            match result {
                Ok(_) if spared => {
                    self.events.miss(source.actor, target, source.move_id, Reason::Teammate)
                }
                Ok(contact) => self.contacts.push(contact),
                Err(_) if spared => {}
                Err(reason) => self.events.miss(source.actor, target, source.move_id, reason),
            }
        }
        self.contacts[first..].sort_unstable_by_key(|contact| (contact.order, contact.target));
    }

    fn query(&mut self, source: HitSource) -> AttackQuery<'_> {
        AttackQuery {
            actor: source.actor,
            move_id: source.move_id,
            colliders: self.context.live_arena,
            events: self.events,
        }
    }

    /// Keeps in `best` the nearest hurtbox of `target` that is touched, or else the nearest miss.
    fn test_target(
        &mut self,
        source: HitSource<'a>,
        hitbox: &ActiveHitbox,
        target: Seat,
        best: &mut Option<Result<HitContact<'a>, Reason>>,
    ) {
        let fighter = self.state.fighter(target);
        let data = self.context.setup.fighter(target);
        let moved = fighter.position() - self.context.started_at[target.index()];
        let hurtboxes = fighter.hurtboxes(data).map(|capsule| (capsule, false));
        let is_frontal = || comes_from_front(self.state, source.actor, hitbox.origin, target);
        let shield = fighter.shield(data).filter(|_| is_frontal());
        for (capsule, on_shield) in hurtboxes.chain(shield.map(|capsule| (capsule, true))) {
            if !self.events.is_explaining() && hitbox.is_far_from(MovingHurtbox { capsule, moved })
            {
                continue;
            }
            let query = &mut self.query(source);
            let mut reached = hitbox.test(MovingHurtbox { capsule, moved }, query);
            if on_shield && reached.is_ok() {
                // A shield can poke through a thin wall, but its bearer is still behind that.
                reached = hitbox
                    .wall_before(data.body.chest_at(fighter.position()), query)
                    .map_or(reached, Err);
            }
            if source.hit.low && !fighter.is_grounded() {
                reached = reached.and(Err(Reason::Jumped));
            }
            let result = reached.map(|point| {
                let distance = Capsule::sphere(hitbox.origin, Fx::ZERO).gap_to(&capsule).distance;
                let order = TargetOrder::new(
                    distance,
                    AttackerPose::of(self.state.fighter(source.actor)),
                    fighter,
                );
                let melee = !hitbox.is_ray() && !source.detached;
                HitContact { source, target, origin: hitbox.origin, point, on_shield, melee, order }
            });
            if best.as_ref().is_none_or(|best| is_closer(&result, best)) {
                *best = Some(result);
            }
        }
    }
}

/// Any contact beats any miss. Among misses, one that only a wall prevented came closest.
fn is_closer(new: &Result<HitContact, Reason>, old: &Result<HitContact, Reason>) -> bool {
    let rank = |reason: &Reason| match *reason {
        Reason::Verdict(Verdict::OutOfRange { metres }) => (2, metres),
        Reason::Verdict(Verdict::OutsideCone { degrees }) => (1, degrees),
        _ => (0, Fx::ZERO),
    };
    match (new, old) {
        (Ok(new), Ok(old)) => new.order < old.order,
        (Err(new), Err(old)) => rank(new) < rank(old),
        (new, _) => new.is_ok(),
    }
}
