//! The views of projectiles, zones, summons and loose items.

use coyote_mechanics::{Fx, Vec3};

use crate::data::{ItemId, MoveId};
use crate::state::{Shot, ShotPhase};
use crate::step::AttackerPose;
use crate::{MatchSetup, Seat, State};

/// A projectile or a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShotView {
    /// The fighter who launched the shot.
    pub owner: Seat,
    /// The move that launched the shot.
    pub move_id: MoveId,
    /// The shot's centre.
    pub position: Vec3,
    /// The shot's velocity, in metres a second.
    pub velocity: Vec3,
    /// The shot's radius.
    pub radius: Fx,
    /// Whether the shot has become a zone.
    pub is_zone: bool,
}

/// A summon. Its hitboxes and projectiles are placed as if its owner stood there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SummonView {
    /// The fighter who placed the summon.
    pub owner: Seat,
    /// The move that the summon performs.
    pub does: MoveId,
    /// The frame of the summon's move, counted from 0.
    pub frame: u16,
    /// The point between the summon's feet.
    pub position: Vec3,
    /// The level unit vector that the summon looks along.
    pub facing: Vec3,
}

/// An item that nobody carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemView {
    /// The kind of item.
    pub item: ItemId,
    /// The point that the item rests on, or would.
    pub position: Vec3,
    /// The frames until the item drops. Until then it is only announced.
    pub due: u16,
    /// The frames for which the item stays once it has dropped.
    pub life: u16,
}

/// Tells one thing that moves from another, from frame to frame and across a rollback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectId {
    /// The fighter in this seat.
    Fighter(Seat),
    /// A projectile or a zone, by its owner, its place among the owner's shots and its attack's number.
    Shot(Seat, u8, u16),
    /// A loose item, by its place among them and its kind.
    Item(u8, ItemId),
}

impl State {
    /// Each fighter, then each of [`shots`](Self::shots), and then each of [`items`](Self::items),
    /// with its position.
    pub fn objects<'a>(
        &'a self,
        setup: &'a MatchSetup,
    ) -> impl Iterator<Item = (ObjectId, Vec3)> + 'a {
        let fighters =
            setup.seats().map(|seat| (ObjectId::Fighter(seat), self.fighter(seat).position()));
        let shots = setup.seats().flat_map(move |owner| {
            (0..).zip(&self.fighter(owner).shots).filter_map(move |(slot, shot)| {
                shot.projectile(setup.fighter(owner))?;
                Some((ObjectId::Shot(owner, slot, shot.attack_id), shot.position))
            })
        });
        let items = (0..).zip(&self.world.items).filter_map(|(slot, loose)| {
            Some((ObjectId::Item(slot, loose.stack.item()?), loose.walker.feet))
        });
        fighters.chain(shots).chain(items)
    }

    /// Every projectile and zone.
    pub fn shots<'a>(&'a self, setup: &'a MatchSetup) -> impl Iterator<Item = ShotView> + 'a {
        self.slots(setup).filter_map(|(owner, shot)| {
            let (phase, projectile) = shot.projectile(setup.fighter(owner))?;
            let zone = projectile.zone.filter(|_| phase == ShotPhase::Zone);
            Some(ShotView {
                owner,
                move_id: shot.move_id(),
                position: shot.position,
                velocity: shot.velocity,
                radius: zone.map_or(projectile.radius, |zone| zone.radius),
                is_zone: zone.is_some(),
            })
        })
    }

    /// Every summon.
    pub fn summons<'a>(&'a self, setup: &'a MatchSetup) -> impl Iterator<Item = SummonView> + 'a {
        self.slots(setup).filter_map(|(owner, shot)| {
            let (_, does) = shot.summon(setup.fighter(owner))?;
            let AttackerPose { feet: position, facing, frame } =
                AttackerPose::of_summon(shot, &setup.fighter(owner).body);
            Some(SummonView { owner, does, frame, position, facing })
        })
    }

    /// Every item that is announced or lies about.
    pub fn items(&self) -> impl Iterator<Item = ItemView> + '_ {
        self.world.items.iter().filter_map(|loose| {
            let position = loose.walker.feet;
            Some(ItemView {
                item: loose.stack.item()?,
                position,
                due: loose.drop_delay,
                life: loose.life,
            })
        })
    }

    fn slots(&self, setup: &MatchSetup) -> impl Iterator<Item = (Seat, &Shot)> + use<'_> {
        setup
            .seats()
            .flat_map(|owner| self.fighter(owner).shots.iter().map(move |shot| (owner, shot)))
    }
}
