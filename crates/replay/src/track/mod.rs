//! A view as rows of whole numbers, which mean the same whatever becomes of the rules or the state.
//!
//! A row starts with its kind. A reader skips kinds that it does not know and numbers beyond those
//! that it knows, and takes missing ones as 0. Lengths are in 65,536ths of a metre.

mod reading;

use coyote_core::data::Volume;
use coyote_core::view::{FighterView, HitboxView, Timing, View};
use coyote_core::{Action, Phase, Seat};
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};
use coyote_mechanics::{Fx, Vec3};

pub(crate) use reading::read;

pub(crate) type Records = Vec<Vec<i32>>;

const MATCH: i32 = 0;
const FIGHTER: i32 = 1;
const SHIELD: i32 = 2;
const HITBOX: i32 = 3;
const SHOT: i32 = 4;
/// Only for a fighter who repeats itself or holds someone, so that other matches keep the rows that
/// they had.
const EFFORT: i32 = 5;
const SUMMON: i32 = 6;
/// These four are likewise left out while they would be all zeros.
const ARENA: i32 = 7;
const STANDING: i32 = 8;
const ITEM: i32 = 9;
const HOLDER: i32 = 10;
/// Numbered by their place here. An attack is 16 plus its move's index.
const ACTIONS: [Action; 9] = [
    Action::Out,
    Action::Free,
    Action::Guard,
    Action::Dodge,
    Action::AirDodge,
    Action::Hurt,
    Action::GuardStun,
    Action::Stagger,
    Action::Held,
];
const FIRST_ATTACK: usize = 16;
/// What each number of a fighter's row is part of.
const FIGHTER_COLUMNS: &str = "view view action guard aim_target action_frame health combo wins grounded in_hitstop \
    invulnerable ground_below position position position velocity velocity velocity facing facing facing \
    ground_below ground_below ground_below";
const TIMINGS: [Timing; 3] = [Timing::Coming, Timing::Live, Timing::Spent];

/// Turns `records` into their differences from `before`, with a `sign` of -1, and back with 1.
pub(crate) fn offset(mut records: Records, before: &Records, sign: i32) -> Records {
    for (record, old) in records.iter_mut().zip(before) {
        record
            .iter_mut()
            .zip(old)
            .for_each(|(number, old)| *number = number.wrapping_add(old.wrapping_mul(sign)));
    }
    records
}

/// Names the first of the `recorded` numbers that `ours` does not have. A build that wrote shorter
/// rows is held only to what it wrote.
pub(crate) fn first_difference(recorded: &Records, ours: &Records) -> Option<String> {
    // The first releases left the arena's row out of a match in which nothing goes by its time.
    let is_arena = |row: &Vec<i32>| row.first() == Some(&ARENA);
    let has_arena = recorded.iter().any(is_arena);
    let ours: Vec<_> = ours.iter().filter(|row| has_arena || !is_arena(row)).collect();
    let rows = (0..recorded.len().max(ours.len()))
        .map(|index| (recorded.get(index), ours.get(index).copied()));
    let (row, column) = { rows }.find_map(|pair| match pair {
        (Some(row), Some(own)) => {
            (0..row.len()).find(|at| own.get(*at) != row.get(*at)).map(|column| (row, column))
        }
        (row, own) => Some((row.or(own)?, 0)),
    })?;
    let seat = row.get(1).copied().unwrap_or_default();
    Some(match row.first().copied().unwrap_or_default() {
        MATCH => "the round or its clock".to_owned(),
        FIGHTER => {
            format!("fighters[{seat}].{}", FIGHTER_COLUMNS.split(' ').nth(column).unwrap_or("view"))
        }
        SHIELD => format!("fighters[{seat}].shield"),
        HITBOX => format!("fighters[{seat}].hitboxes"),
        SHOT | SUMMON => format!("fighters[{seat}].shots"),
        EFFORT => format!("fighters[{seat}].{}", if column == 2 { "repeats" } else { "holding" }),
        ARENA => "the arena's time or wear".to_owned(),
        STANDING => format!("fighters[{seat}].{}", if column < 5 { "score" } else { "item" }),
        ITEM => "items".to_owned(),
        HOLDER => "the hill".to_owned(),
        _ => "something that this version does not have".to_owned(),
    })
}

pub(crate) fn write(view: &View) -> Records {
    let (phase, winner) = match view.phase {
        Phase::Countdown => (0, 0),
        Phase::Fight => (1, 0),
        Phase::RoundOver(winner) => winner.map_or((2, 0), |team| (3, team.0)),
        Phase::MatchOver(winner) => winner.map_or((5, 0), |team| (4, team.0)),
    };
    let mut records = vec![vec![MATCH, view.round.into(), phase, winner.into(), view.clock.into()]];
    // The rows that are always there come first, so that each is compared with its own past.
    records.extend((0..).zip(&view.fighters).map(|(seat, fighter)| write_fighter(seat, fighter)));
    write_world(view, &mut records);
    for (seat, fighter) in (0..).zip(&view.fighters) {
        records
            .extend(fighter.shield.map(|shield| [&[SHIELD, seat], &capsule(shield)[..]].concat()));
        records.extend(fighter.hitboxes.iter().map(|hitbox| write_hitbox(seat, hitbox)));
        if fighter.repeats > 0 || fighter.holding.is_some() {
            records.push(vec![EFFORT, seat, fighter.repeats.into(), optional(fighter.holding)]);
        }
    }
    records.extend(view.shots.iter().map(|shot| {
        let head = [
            SHOT,
            shot.owner.index() as i32,
            shot.move_id.index() as i32,
            shot.is_zone.into(),
            shot.radius.to_bits(),
        ];
        [&head[..], &points(&[shot.position, shot.velocity])].concat()
    }));
    records.extend(view.summons.iter().map(|summon| {
        let head =
            [SUMMON, summon.owner.index() as i32, summon.does.index() as i32, summon.frame.into()];
        [&head[..], &points(&[summon.position, summon.facing])].concat()
    }));
    records
}

fn write_world(view: &View, records: &mut Records) {
    if view.time > 0 {
        records.push(
            [ARENA, view.time.cast_signed()]
                .into_iter()
                .chain(view.wear.iter().map(|wear| i32::from(*wear)))
                .collect(),
        );
    }
    for (seat, fighter) in (0..).zip(&view.fighters) {
        let (item, uses) = fighter.item.map_or((0, 0), |(item, uses)| (item.0, uses));
        let numbers =
            [fighter.spare_lives, fighter.points, fighter.knockouts, item.into(), uses.into()]
                .map(i32::from);
        records.extend((numbers != [0; 5]).then(|| [&[STANDING, seat], &numbers[..]].concat()));
    }
    records.extend(view.items.iter().map(|item| {
        [
            &[ITEM, item.item.0.into(), item.due.into(), item.life.into()],
            &points(&[item.position])[..],
        ]
        .concat()
    }));
    records.extend(view.hill_holder.map(|team| vec![HOLDER, team.0.into()]));
}

fn optional(seat: Option<Seat>) -> i32 {
    seat.map_or(-1, |seat| seat.index() as i32)
}

fn write_fighter(seat: i32, fighter: &FighterView) -> Vec<i32> {
    let action = match fighter.action {
        Action::Attack(move_id) => FIRST_ATTACK + move_id.index(),
        Action::Out
        | Action::Free
        | Action::Guard
        | Action::Dodge
        | Action::AirDodge
        | Action::Hurt
        | Action::GuardStun
        | Action::Stagger
        | Action::Held => place(&ACTIONS, fighter.action),
    };
    let mut record = vec![FIGHTER, seat, action as i32, fighter.guard.to_bits()];
    record.push(optional(fighter.aim_target));
    record
        .extend([fighter.action_frame, fighter.health, fighter.combo, fighter.wins].map(i32::from));
    record.extend(
        [
            fighter.grounded,
            fighter.in_hitstop,
            fighter.invulnerable,
            fighter.ground_below.is_some(),
        ]
        .map(i32::from),
    );
    // The ground is straight below, so relative to the fighter it is mostly zeros.
    let ground = fighter.ground_below.map_or(Vec3::ZERO, |ground| ground - fighter.position);
    record.extend(points(&[fighter.position, fighter.velocity, fighter.facing, ground]));
    record
}

fn write_hitbox(seat: i32, hitbox: &HitboxView) -> Vec<i32> {
    let (shape, numbers) = match hitbox.volume {
        Volume::Capsule(shape) => (0, capsule(shape)),
        Volume::Blade(shape) => (1, capsule(shape)),
        Volume::Ray(shape) => (2, capsule(shape)),
        Volume::Box(Cuboid { center, axes: [x, y, z], size }) => {
            (3, points(&[center, x, y, z, size]))
        }
        Volume::Area(Area { origin, forward, radius, degrees }) => {
            (4, [points(&[origin, forward]), vec![radius.to_bits(), degrees.to_bits()]].concat())
        }
    };
    [&[HITBOX, seat, place(&TIMINGS, hitbox.timing) as i32, shape], &numbers[..]].concat()
}

fn place<T: PartialEq>(list: &[T], wanted: T) -> usize {
    list.iter().position(|one| *one == wanted).expect("the list has every kind")
}

fn points(points: &[Vec3]) -> Vec<i32> {
    points.iter().flat_map(|point| [point.x, point.y, point.z]).map(Fx::to_bits).collect()
}

fn capsule(capsule: Capsule) -> Vec<i32> {
    [points(&[capsule.from, capsule.to]), vec![capsule.radius.to_bits()]].concat()
}
