//! The parts of the rules that a match may or may not use.
//!
//! A new mechanic gets a line here and a script in `features.json`. Old content does not use it, so
//! its fingerprint stays what it was.

use coyote_core::Goal;
use coyote_core::data::{HitData, Hitbox, MatchKind, Move, Platform, Rules, Shape, Solid, Window};
use coyote_mechanics::{Fx, Vec3};

/// The name of a feature's script, and whether a match uses that feature.
pub(super) type Feature = (&'static str, fn(&Rules) -> bool);

pub(super) const FEATURES: &[Feature] = &[
    ("capsule", |rules| {
        hitboxes(rules).any(|hitbox| matches!(hitbox.shape, Shape::Capsule { .. }))
    }),
    ("box", |rules| hitboxes(rules).any(|hitbox| matches!(hitbox.shape, Shape::Box { .. }))),
    ("sweep", |rules| hitboxes(rules).any(|hitbox| matches!(hitbox.shape, Shape::Sweep { .. }))),
    ("ray", |rules| hitboxes(rules).any(|hitbox| matches!(hitbox.shape, Shape::Ray { .. }))),
    ("blast", |rules| hitboxes(rules).any(|hitbox| matches!(hitbox.shape, Shape::Blast { .. }))),
    ("cone", |rules| hitboxes(rules).any(|hitbox| matches!(hitbox.shape, Shape::Cone { .. }))),
    ("path", |rules| hitboxes(rules).any(|hitbox| !hitbox.path.is_empty())),
    ("through_walls", |rules| hitboxes(rules).any(|hitbox| hitbox.through_walls)),
    ("multi_hit", |rules| strikes(rules).any(|strike| strike.rehit_frames.is_some())),
    ("projectile", |rules| moves(rules).any(|attack| attack.projectile.is_some())),
    ("zone", |rules| {
        moves(rules).any(|attack| attack.projectile.is_some_and(|shot| shot.zone.is_some()))
    }),
    ("shield", |rules| moves(rules).any(|attack| attack.shield.is_some())),
    ("chain", |rules| moves(rules).any(|attack| attack.chain.is_some())),
    ("lunge", |rules| moves(rules).any(|attack| attack.lunge != Fx::ZERO)),
    ("steer", |rules| moves(rules).any(|attack| attack.steer != Fx::ZERO)),
    ("tapped_jump", |rules| rules.tuning.jump.released_press_counts),
    ("short_jump", |rules| rules.tuning.jump.release_keeps.is_some()),
    ("ramp", |rules| solids(rules).any(|solid| matches!(solid, Solid::Ramp { .. }))),
    ("cylinder", |rules| solids(rules).any(|solid| matches!(solid, Solid::Cylinder { .. }))),
    ("turned_solid", |rules| solids(rules).any(|solid| solid.degrees() != Vec3::ZERO)),
    ("aim_assist", |rules| rules.options.aim_assist),
    ("teams", has_teammates),
    ("friendly_fire", |rules| rules.options.friendly_fire && has_teammates(rules)),
    ("training", |rules| rules.options.kind == MatchKind::Training),
    ("grab", |rules| {
        moves(rules).flat_map(|attack| &attack.hits).any(|group| group.hold.is_some())
    }),
    ("low", |rules| strikes(rules).any(|strike| strike.low)),
    ("pull", |rules| strikes(rules).any(|strike| strike.knockback < Fx::ZERO)),
    ("invulnerable", |rules| {
        windows(rules).any(|window| matches!(window, Window::Invulnerable { .. }))
    }),
    ("armour", |rules| windows(rules).any(|window| matches!(window, Window::Armour { .. }))),
    ("counter", |rules| windows(rules).any(|window| matches!(window, Window::Counter { .. }))),
    ("motion", |rules| windows(rules).any(|window| matches!(window, Window::Motion { .. }))),
    ("branch", |rules| moves(rules).any(|attack| !attack.next.is_empty())),
    ("variant", |rules| rules.roster.iter().any(|entrant| !entrant.fighter.variants.is_empty())),
    ("volley", |rules| moves(rules).any(|attack| !attack.volley.is_empty())),
    ("summon", |rules| moves(rules).any(|attack| attack.summon.is_some())),
    ("repeats", |rules| rules.tuning.repeats.is_some()),
    ("retreat", |rules| rules.tuning.movement.retreat.is_some()),
    ("launch_steer", |rules| rules.tuning.movement.launch_steer != Fx::ZERO),
    ("starting_health", |rules| rules.roster.iter().any(|entrant| entrant.health.is_some())),
    ("route", |rules| platforms(rules).any(|platform| !platform.route.is_empty())),
    ("spin", |rules| platforms(rules).any(|platform| platform.spin.is_some())),
    ("crumble", |rules| platforms(rules).any(|platform| platform.crumble.is_some())),
    ("spring", |rules| platforms(rules).any(|platform| platform.spring.is_some())),
    ("hazard", |rules| rules.arenas().any(|arena| !arena.hazards.is_empty())),
    ("items", |rules| !rules.items.is_empty()),
    ("lives", |rules| matches!(rules.options.goal, Goal::Lives(_))),
    ("hill", |rules| matches!(rules.options.goal, Goal::Hill(_))),
    ("credit", |rules| rules.options.credit_frames > 0),
    ("tour", |rules| !rules.tour.is_empty()),
];

/// The features whose scripts are too slow to show in the usual few seconds.
pub(super) const SLOW: [&str; 5] = ["items", "lives", "hill", "credit", "tour"];

fn platforms(rules: &Rules) -> impl Iterator<Item = &Platform> {
    rules.arenas().flat_map(|arena| &arena.platforms)
}

fn solids(rules: &Rules) -> impl Iterator<Item = &Solid> {
    rules
        .arenas()
        .flat_map(|arena| &arena.solids)
        .chain(platforms(rules).map(|platform| &platform.solid))
}

fn moves(rules: &Rules) -> impl Iterator<Item = &Move> {
    let lent =
        rules.items.iter().flat_map(|supply| &supply.item.weapon).flat_map(|weapon| &weapon.moves);
    rules.roster.iter().flat_map(|entrant| &entrant.fighter.moves).chain(lent)
}

fn hitboxes(rules: &Rules) -> impl Iterator<Item = &Hitbox> {
    moves(rules).flat_map(|attack| &attack.hits).flat_map(|group| &group.hitboxes)
}

fn windows(rules: &Rules) -> impl Iterator<Item = &Window> {
    moves(rules).flat_map(|attack| &attack.windows)
}

fn strikes(rules: &Rules) -> impl Iterator<Item = HitData> {
    let thrown = moves(rules).filter_map(|attack| attack.projectile);
    let thrown =
        thrown.flat_map(|shot| shot.zone.map(|zone| zone.hit).into_iter().chain([shot.hit]));
    moves(rules).flat_map(|attack| &attack.hits).map(|group| group.hit).chain(thrown)
}

fn has_teammates(rules: &Rules) -> bool {
    let mut seats = rules.roster.iter().enumerate();
    seats.any(|(seat, entrant)| rules.roster[..seat].iter().any(|other| other.team == entrant.team))
}
