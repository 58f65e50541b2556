//! The view of one fighter, and of its hitboxes.

use alloc::vec::Vec;

use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};

use crate::data::{Fighter, Hitbox, ItemId, Move, Volume};
use crate::step::{AttackerPose, hitbox_volume};
use crate::{Action, FighterState, MatchSetup, Seat, State};

/// How far below a fighter the ground is looked for.
const DEEPEST_DROP: Fx = Fx::int(50);

/// One fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FighterView {
    /// The point between the fighter's feet.
    pub position: Vec3,
    /// The fighter's velocity, in metres a second.
    pub velocity: Vec3,
    /// The level unit vector that the fighter looks along.
    pub facing: Vec3,
    /// Whether the fighter stands on the ground.
    pub grounded: bool,
    /// The ground straight below the fighter, if there is any.
    pub ground_below: Option<Vec3>,
    /// What the fighter is doing.
    pub action: Action,
    /// The frame of `action`, counted from 0.
    pub action_frame: u16,
    /// Whether the fighter is frozen by a hit.
    pub in_hitstop: bool,
    /// Whether the fighter cannot be hit.
    pub invulnerable: bool,
    /// The fighter's health.
    pub health: u16,
    /// The share of the guard meter that is left.
    pub guard: Fx,
    /// How many hits the fighter has taken since it was last free.
    pub combo: u16,
    /// The rounds that the fighter's side has won.
    pub wins: u16,
    /// The foe that aim assist would turn the fighter to.
    pub aim_target: Option<Seat>,
    /// The fighter's shield, while a move raises one.
    pub shield: Option<Capsule>,
    /// Every hitbox of the current move, live or not.
    pub hitboxes: Vec<HitboxView>,
    /// How many earlier uses count against the current move or dodge: 0 to 4.
    pub repeats: u8,
    /// The seat that the fighter holds in a grab.
    pub holding: Option<Seat>,
    /// The item that the fighter carries, and the uses that are left of it.
    pub item: Option<(ItemId, u8)>,
    /// How often the fighter can still respawn in this round.
    pub spare_lives: u16,
    /// What the mode has counted for the fighter in this round, such as frames on the hill.
    pub points: u16,
    /// The knockouts that the fighter has been credited with in this match.
    pub knockouts: u16,
}

impl FighterView {
    pub(super) fn new(
        state: &State,
        seat: Seat,
        setup: &MatchSetup,
        colliders: &dyn Collision,
    ) -> Self {
        let fighter = state.fighter(seat);
        let data = setup.fighter(seat);
        let rules = setup.rules();
        let chest = data.body.chest_at(fighter.position());
        let tally = state.world.tallies[seat.index()];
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
            spare_lives: tally.spare_lives,
            points: tally.points,
            knockouts: tally.knockouts,
        }
    }
}

/// One hitbox of a move in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitboxView {
    /// Where the hitbox is; before its frames, where it will start, and after them, where it
    /// ended.
    pub volume: Volume,
    /// Whether the hitbox hits on this frame.
    pub timing: Timing,
}

/// Where a hitbox stands in its own frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// The hitbox is not active yet.
    Coming,
    /// The hitbox is active.
    Live,
    /// The hitbox's active frames are over.
    Spent,
}

fn hitboxes(fighter: &FighterState, data: &Fighter, colliders: &dyn Collision) -> Vec<HitboxView> {
    let Action::Attack(move_id) = fighter.action() else { return Vec::new() };
    let attack = &data[move_id];
    let describe = |hitbox| HitboxView {
        volume: hitbox_volume(AttackerPose::of(fighter), data, attack, hitbox, colliders),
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
