//! A plain description of one frame: all that a client needs in order to draw it.
//!
//! Invariant: a view is derived from a state and never written back.

use alloc::vec::Vec;

use crate::data::{Fighter, Hill, Hitbox, ItemId, Move, MoveId, Volume};
use crate::state::{Shot, ShotPhase};
use crate::step::{Stance, volume_now};
use crate::{Action, Colliders, FighterState, LiveArena, MatchSetup, Phase, Seat, State, Team};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};

/// How far below a fighter its landing place is looked for.
const DEEPEST_DROP: Fx = Fx::int(50);

/// One frame of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// How many frames have been stepped.
    pub frame: u32,
    /// The round, counted from 1.
    pub round: u16,
    /// Where the match stands.
    pub phase: Phase,
    /// The frames left in this phase.
    pub clock: u16,
    /// The fighters, by seat.
    pub fighters: Vec<FighterView>,
    /// Every projectile and zone.
    pub shots: Vec<ShotView>,
    /// Every summon.
    pub summons: Vec<SummonView>,
    /// The frames since the round began.
    pub time: u32,
    /// For each of the arena's platforms, the frames since it began to crumble.
    pub wear: Vec<u16>,
    /// Every item that is announced or lies about.
    pub items: Vec<ItemView>,
    /// The side that alone is on the hill.
    pub hill_holder: Option<Team>,
}

/// An item that nobody carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemView {
    /// Which it is.
    pub item: ItemId,
    /// The point that it rests on, or would.
    pub position: Vec3,
    /// The frames until it is there. Until then it is only announced.
    pub due: u16,
    /// The frames for which it stays after that.
    pub life: u16,
}

impl ItemView {
    /// An item at the origin, about to go.
    pub fn new(item: ItemId) -> Self {
        Self { item, position: Vec3::ZERO, due: 0, life: 0 }
    }
}

/// The hill, and where it goes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HillView {
    /// Where it is.
    pub now: Hill,
    /// Where it will be.
    pub next: Hill,
    /// The frames until then.
    pub frames_left: u32,
}

impl HillView {
    /// That of `round` at `time`, if the match has one.
    pub fn new(setup: &MatchSetup, round: u16, time: u32) -> Option<Self> {
        setup.rules().options.mode().rules().hill(setup, round, time)
    }
}

/// One fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FighterView {
    /// The point between its feet.
    pub position: Vec3,
    /// Its velocity, in metres a second.
    pub velocity: Vec3,
    /// The level unit vector that it looks along.
    pub facing: Vec3,
    /// Whether it stands on the ground.
    pub grounded: bool,
    /// The ground straight below it, if there is any.
    pub ground_below: Option<Vec3>,
    /// What it is doing.
    pub action: Action,
    /// The frame of that action, counted from 0.
    pub action_frame: u16,
    /// Whether it is frozen by a hit.
    pub in_hitstop: bool,
    /// Whether it cannot be hit.
    pub invulnerable: bool,
    /// Its health.
    pub health: u16,
    /// The share of its guard meter that is left.
    pub guard: Fx,
    /// How many hits it has taken since it was last free.
    pub combo: u16,
    /// The rounds that its side has won.
    pub wins: u16,
    /// The foe that aim assist would turn it to.
    pub aim_target: Option<Seat>,
    /// Its shield, while a move raises one.
    pub shield: Option<Capsule>,
    /// Every hitbox of its current move, live or not.
    pub hitboxes: Vec<HitboxView>,
    /// How many earlier uses count against its move or dodge: 0 to 4.
    pub repeats: u8,
    /// Whom it holds in a grab.
    pub holding: Option<Seat>,
    /// The item that it carries, and how often that can still be used.
    pub item: Option<(ItemId, u8)>,
    /// How often it can still come back in this round.
    pub spare_lives: u16,
    /// What the mode has counted for it in this round, such as frames on the hill.
    pub points: u16,
    /// The knockouts that it has been credited with in this match.
    pub knockouts: u16,
}

/// One hitbox of a move in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitboxView {
    /// Where it is; before its frames, where it will start, and after them, where it ended.
    pub volume: Volume,
    /// Whether it hits on this frame.
    pub timing: Timing,
}

/// Where a hitbox stands in its own frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// They have yet to come.
    Coming,
    /// It hits now.
    Live,
    /// They are over.
    Spent,
}

/// A projectile or a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShotView {
    /// Who threw it.
    pub owner: Seat,
    /// With which move.
    pub move_id: MoveId,
    /// Its middle.
    pub position: Vec3,
    /// Its velocity, in metres a second.
    pub velocity: Vec3,
    /// Its radius.
    pub radius: Fx,
    /// Whether it has become a zone.
    pub is_zone: bool,
}

/// A summon. Its hitboxes and projectiles are placed as if its owner stood there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SummonView {
    /// Who set it down.
    pub owner: Seat,
    /// The move that it does.
    pub does: MoveId,
    /// The frame of that move, counted from 0.
    pub frame: u16,
    /// The point between its feet.
    pub position: Vec3,
    /// The level unit vector that it looks along.
    pub facing: Vec3,
}

impl SummonView {
    /// A summon at the origin, at the start of its move.
    pub fn new(owner: Seat, does: MoveId) -> Self {
        Self { owner, does, frame: 0, position: Vec3::ZERO, facing: Vec3::X }
    }
}

impl View {
    /// Describes `state`.
    pub fn new(state: &State, setup: &MatchSetup, colliders: &dyn Colliders) -> Self {
        let live_arena = LiveArena::new(state, setup, colliders);
        Self {
            frame: state.frame(),
            round: state.round(),
            phase: state.phase(),
            clock: state.clock().frames_left(),
            fighters: setup
                .seats()
                .map(|seat| FighterView::new(state, seat, setup, &live_arena))
                .collect(),
            shots: state.shots(setup).collect(),
            summons: state.summons(setup).collect(),
            time: live_arena.time(),
            wear: state.wear()[..live_arena.arena().platforms.len()].into(),
            items: state.items().collect(),
            hill_holder: HillView::new(setup, state.round, state.world.time)
                .and_then(|hill| hill.holder(state, setup)),
        }
    }

    /// The arena as it stands in this view.
    pub fn live_arena<'a>(
        &self,
        setup: &'a MatchSetup,
        colliders: &'a dyn Colliders,
    ) -> LiveArena<'a> {
        LiveArena::at(setup, colliders, self.round, self.time, &self.wear)
    }
}

impl HitboxView {
    /// A hitbox at `volume`.
    pub fn new(timing: Timing, volume: Volume) -> Self {
        Self { volume, timing }
    }
}

impl ShotView {
    /// A projectile of no size, at rest at the origin.
    pub fn new(owner: Seat, move_id: MoveId) -> Self {
        Self {
            owner,
            move_id,
            position: Vec3::ZERO,
            velocity: Vec3::ZERO,
            radius: Fx::ZERO,
            is_zone: false,
        }
    }
}

impl FighterView {
    fn new(state: &State, seat: Seat, setup: &MatchSetup, colliders: &dyn Collision) -> Self {
        let (fighter, data, rules) = (state.fighter(seat), setup.fighter(seat), setup.rules());
        let (chest, score) =
            (data.body.chest_at(fighter.position()), state.world.tallies[seat.index()]);
        Self {
            position: fighter.position(),
            velocity: fighter.velocity(),
            facing: fighter.facing,
            grounded: fighter.is_grounded(),
            ground_below: colliders
                .ray(chest, chest - Vec3::up(DEEPEST_DROP))
                .map(|touch| touch.point),
            action: fighter.action(),
            action_frame: fighter.action_frame,
            in_hitstop: fighter.hitstop.is_running(),
            invulnerable: fighter.is_invulnerable(data),
            health: fighter.health,
            guard: fighter.guard / rules.tuning.guard.meter,
            combo: fighter.combo,
            wins: fighter.wins,
            aim_target: state.nearest_foe(setup, seat).filter(|_| rules.options.aim_assist),
            shield: fighter.shield(data),
            hitboxes: hitboxes(fighter, data, colliders),
            repeats: fighter.repeats,
            holding: fighter.holding(),
            item: fighter.item(),
            spare_lives: score.spare_lives,
            points: score.points,
            knockouts: score.knockouts,
        }
    }
}

fn hitboxes(fighter: &FighterState, data: &Fighter, colliders: &dyn Collision) -> Vec<HitboxView> {
    let Action::Attack(move_id) = fighter.action() else { return Vec::new() };
    let attack = &data[move_id];
    let describe = |hitbox| HitboxView {
        volume: volume_now(Stance::of(fighter), data, attack, hitbox, colliders),
        timing: timing(hitbox, attack, fighter.action_frame),
    };
    attack.hits.iter().flat_map(|group| &group.hitboxes).map(describe).collect()
}

fn timing(hitbox: &Hitbox, attack: &Move, frame: u16) -> Timing {
    let frames = hitbox.frames_in(attack);
    match frame.checked_sub(attack.startup) {
        Some(active) if frames.contains(active) => Timing::Live,
        Some(active) if active > frames.1 => Timing::Spent,
        _ => Timing::Coming,
    }
}

impl State {
    /// Every projectile and zone.
    pub fn shots<'a>(&'a self, setup: &'a MatchSetup) -> impl Iterator<Item = ShotView> + 'a {
        self.slots(setup).filter_map(|(owner, shot)| {
            let (phase, projectile) = shot.describe(setup.fighter(owner))?;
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
            let Stance { feet: position, facing, frame } =
                Stance::of_summon(shot, &setup.fighter(owner).body);
            Some(SummonView { owner, does, frame, position, facing })
        })
    }

    /// Every item that is announced or lies about.
    pub fn items(&self) -> impl Iterator<Item = ItemView> + '_ {
        self.world.items.iter().filter_map(|loose| {
            let position = loose.walker.feet;
            Some(ItemView { item: loose.load.item()?, position, due: loose.due, life: loose.life })
        })
    }

    /// By a platform's place in its arena, the frames since it began to crumble.
    pub fn wear(&self) -> &[u16] {
        &self.world.wear
    }

    fn slots(&self, setup: &MatchSetup) -> impl Iterator<Item = (Seat, &Shot)> + use<'_> {
        setup
            .seats()
            .flat_map(|owner| self.fighter(owner).shots.iter().map(move |shot| (owner, shot)))
    }
}
