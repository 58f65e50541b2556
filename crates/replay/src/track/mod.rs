//! A view as rows of whole numbers, which mean the same whatever becomes of the rules or the state.
//!
//! A row starts with its kind. A reader skips kinds that it does not know and numbers beyond those
//! that it knows, and takes missing ones as 0. Lengths are in 65,536ths of a metre.

mod hash;
mod reading;

use coyote_core::data::Volume;
use coyote_core::view::{FighterView, HitboxView, Timing, View};
use coyote_core::{Action, Phase, Seat};
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};
use coyote_mechanics::{Fx, Vec3};

pub use hash::PlayHash;
pub(crate) use reading::read;

pub(crate) type Rows = Vec<Vec<i32>>;

const MATCH: i32 = 0;
const FIGHTER: i32 = 1;
const SHIELD: i32 = 2;
const HITBOX: i32 = 3;
const SHOT: i32 = 4;
/// Written only for a fighter who repeats a move or holds someone.
const REPEATS_AND_HOLD: i32 = 5;
const SUMMON: i32 = 6;
/// This kind and the next three are left out while they would be all zeros.
const ARENA: i32 = 7;
const SCORE: i32 = 8;
const ITEM: i32 = 9;
const HILL_HOLDER: i32 = 10;

/// The shapes of a hitbox's row.
mod shape {
    pub const CAPSULE: i32 = 0;
    pub const BLADE: i32 = 1;
    pub const RAY: i32 = 2;
    pub const BOX: i32 = 3;
    pub const AREA: i32 = 4;
}

const NO_SEAT: i32 = -1;
/// Actions are numbered by their index here. An attack is 16 plus its move's index.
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

/// Combines each number of `rows` with the same one of the frame `before`. Subtracting makes the
/// differences that are stored, and adding undoes that.
pub(crate) fn combine(mut rows: Rows, before: &Rows, operation: fn(i32, i32) -> i32) -> Rows {
    for (row, old_row) in rows.iter_mut().zip(before) {
        for (number, old) in row.iter_mut().zip(old_row) {
            *number = operation(*number, *old);
        }
    }
    rows
}

/// Names the first of the `recorded` numbers that `ours` does not have. A build that wrote shorter
/// rows is held only to what it wrote.
pub(crate) fn first_difference(recorded: &Rows, ours: &Rows) -> Option<String> {
    // The first releases left the arena's row out of a match in which nothing goes by its time.
    let is_arena = |row: &Vec<i32>| row.first() == Some(&ARENA);
    let has_arena = recorded.iter().any(is_arena);
    let ours: Vec<_> = ours.iter().filter(|row| has_arena || !is_arena(row)).collect();
    let mut pairs = (0..recorded.len().max(ours.len()))
        .map(|index| (recorded.get(index), ours.get(index).copied()));
    let (row, column) = pairs.find_map(|pair| match pair {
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
        REPEATS_AND_HOLD => {
            format!("fighters[{seat}].{}", if column == 2 { "repeats" } else { "holding" })
        }
        ARENA => "the arena's time or wear".to_owned(),
        SCORE => format!("fighters[{seat}].{}", if column < 5 { "score" } else { "item" }),
        ITEM => "items".to_owned(),
        HILL_HOLDER => "the hill".to_owned(),
        _ => "something that this version does not have".to_owned(),
    })
}

pub(crate) fn write(view: &View) -> Rows {
    let (phase, winner) = match view.phase {
        Phase::Countdown => (0, 0),
        Phase::Fight => (1, 0),
        Phase::RoundOver(winner) => winner.map_or((2, 0), |team| (3, team.0)),
        Phase::MatchOver(winner) => winner.map_or((5, 0), |team| (4, team.0)),
    };
    let mut rows = vec![vec![MATCH, view.round.into(), phase, winner.into(), view.clock.into()]];
    // The rows that are always there come first, so that each is compared with its own past.
    rows.extend((0..).zip(&view.fighters).map(|(seat, fighter)| write_fighter(seat, fighter)));
    write_world(view, &mut rows);
    for (seat, fighter) in (0..).zip(&view.fighters) {
        if let Some(shield) = fighter.shield {
            rows.push([&[SHIELD, seat], &capsule(shield)[..]].concat());
        }
        rows.extend(fighter.hitboxes.iter().map(|hitbox| write_hitbox(seat, hitbox)));
        if fighter.repeats > 0 || fighter.holding.is_some() {
            rows.push(vec![
                REPEATS_AND_HOLD,
                seat,
                fighter.repeats.into(),
                seat_number(fighter.holding),
            ]);
        }
    }
    rows.extend(view.shots.iter().map(|shot| {
        let head = [
            SHOT,
            shot.owner.index() as i32,
            shot.move_id.index() as i32,
            shot.is_zone.into(),
            shot.radius.to_bits(),
        ];
        [&head[..], &points(&[shot.position, shot.velocity])].concat()
    }));
    rows.extend(view.summons.iter().map(|summon| {
        let head =
            [SUMMON, summon.owner.index() as i32, summon.does.index() as i32, summon.frame.into()];
        [&head[..], &points(&[summon.position, summon.facing])].concat()
    }));
    rows
}

fn write_world(view: &View, rows: &mut Rows) {
    if view.time > 0 {
        rows.push(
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
        if numbers != [0; 5] {
            rows.push([&[SCORE, seat], &numbers[..]].concat());
        }
    }
    rows.extend(view.items.iter().map(|item| {
        [
            &[ITEM, item.item.0.into(), item.due.into(), item.life.into()],
            &points(&[item.position])[..],
        ]
        .concat()
    }));
    if let Some(team) = view.hill_holder {
        rows.push(vec![HILL_HOLDER, team.0.into()]);
    }
}

fn seat_number(seat: Option<Seat>) -> i32 {
    seat.map_or(NO_SEAT, |seat| seat.index() as i32)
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
        | Action::Held => index_of(&ACTIONS, fighter.action),
    };
    let mut row = vec![FIGHTER, seat, action as i32, fighter.guard.to_bits()];
    row.push(seat_number(fighter.aim_target));
    row.extend([fighter.action_frame, fighter.health, fighter.combo, fighter.wins].map(i32::from));
    row.extend(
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
    row.extend(points(&[fighter.position, fighter.velocity, fighter.facing, ground]));
    row
}

fn write_hitbox(seat: i32, hitbox: &HitboxView) -> Vec<i32> {
    let (shape, numbers) = match hitbox.volume {
        Volume::Capsule(body) => (shape::CAPSULE, capsule(body)),
        Volume::Blade(blade) => (shape::BLADE, capsule(blade)),
        Volume::Ray(ray) => (shape::RAY, capsule(ray)),
        Volume::Box(Cuboid { center, axes: [x, y, z], size }) => {
            (shape::BOX, points(&[center, x, y, z, size]))
        }
        Volume::Area(Area { origin, forward, radius, degrees }) => (
            shape::AREA,
            [points(&[origin, forward]), vec![radius.to_bits(), degrees.to_bits()]].concat(),
        ),
    };
    [&[HITBOX, seat, index_of(&TIMINGS, hitbox.timing) as i32, shape], &numbers[..]].concat()
}

fn index_of<T: PartialEq>(list: &[T], wanted: T) -> usize {
    list.iter().position(|one| *one == wanted).expect("the list has every kind")
}

fn points(points: &[Vec3]) -> Vec<i32> {
    points.iter().flat_map(|point| [point.x, point.y, point.z]).map(Fx::to_bits).collect()
}

fn capsule(capsule: Capsule) -> Vec<i32> {
    [points(&[capsule.from, capsule.to]), vec![capsule.radius.to_bits()]].concat()
}
