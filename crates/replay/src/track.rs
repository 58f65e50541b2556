//! A view as rows of whole numbers, which mean the same whatever becomes of the rules or the state.
//!
//! A row starts with its kind. A reader skips kinds that it does not know and numbers beyond those
//! that it knows, and takes missing ones as 0. Lengths are in 65,536ths of a metre.
//!
//! Invariant: a view that is read back fits its setup, so drawing it cannot panic.

// A new kind of action or volume must get a number here, and not be recorded as something else.
#![deny(clippy::wildcard_enum_match_arm)]

use coyote_core::data::{Fighter, MoveId, Volume};
use coyote_core::geometry::{Area, Capsule, Cuboid};
use coyote_core::view::{FighterView, HitboxView, ShotView, SummonView, Timing, View};
use coyote_core::{Action, Fx, MatchSetup, Phase, Seat, Team, Vec3};

pub(crate) type Records = Vec<Vec<i32>>;

const MATCH: i32 = 0;
const FIGHTER: i32 = 1;
const SHIELD: i32 = 2;
const HITBOX: i32 = 3;
const SHOT: i32 = 4;
/// Only for a fighter who repeats itself or holds someone, so that other matches keep the rows that they had.
const EFFORT: i32 = 5;
const SUMMON: i32 = 6;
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
/// Far more than any frame has.
const MOST_RECORDS: usize = 1024;
/// No length or speed in a match is near this, and sums of a few such cannot overflow.
const LARGEST: Fx = Fx::int(4000);

/// Turns `records` into their differences from `before`, with a `sign` of -1, and back with 1.
pub(crate) fn offset(mut records: Records, before: &Records, sign: i32) -> Records {
    for (record, old) in records.iter_mut().zip(before) {
        record.iter_mut().zip(old).for_each(|(number, old)| *number = number.wrapping_add(old.wrapping_mul(sign)));
    }
    records
}

/// Names the first of the `recorded` numbers that `ours` does not have. A build that wrote shorter
/// rows is held only to what it wrote.
pub(crate) fn first_difference(recorded: &Records, ours: &Records) -> Option<String> {
    let rows = (0..recorded.len().max(ours.len())).map(|index| (recorded.get(index), ours.get(index)));
    let (row, column) = { rows }.find_map(|pair| match pair {
        (Some(row), Some(own)) => (0..row.len()).find(|at| own.get(*at) != row.get(*at)).map(|column| (row, column)),
        (row, own) => Some((row.or(own)?, 0)),
    })?;
    let seat = row.get(1).copied().unwrap_or_default();
    Some(match row.first().copied().unwrap_or_default() {
        MATCH => "the round or its clock".to_owned(),
        FIGHTER => format!("fighters[{seat}].{}", FIGHTER_COLUMNS.split(' ').nth(column).unwrap_or("view")),
        SHIELD => format!("fighters[{seat}].shield"),
        HITBOX => format!("fighters[{seat}].hitboxes"),
        SHOT | SUMMON => format!("fighters[{seat}].shots"),
        EFFORT => format!("fighters[{seat}].{}", if column == 2 { "repeats" } else { "holding" }),
        _ => "something that this version does not have".to_owned(),
    })
}

pub(crate) fn write(view: &View) -> Records {
    let (phase, winner) = match view.phase {
        Phase::Countdown => (0, 0),
        Phase::Fight => (1, 0),
        Phase::RoundOver(winner) => winner.map_or((2, 0), |team| (3, team.0)),
        Phase::MatchOver(team) => (4, team.0),
        _ => (1, 0),
    };
    let mut records = vec![vec![MATCH, view.round.into(), phase, winner.into(), view.clock.into()]];
    // The rows that are always there come first, so that each is compared with its own past.
    records.extend((0..).zip(&view.fighters).map(|(seat, fighter)| write_fighter(seat, fighter)));
    for (seat, fighter) in (0..).zip(&view.fighters) {
        records.extend(fighter.shield.map(|shield| [&[SHIELD, seat], &capsule(shield)[..]].concat()));
        records.extend(fighter.hitboxes.iter().map(|hitbox| write_hitbox(seat, hitbox)));
        if fighter.repeats > 0 || fighter.holding.is_some() {
            records.push(vec![EFFORT, seat, fighter.repeats.into(), optional(fighter.holding)]);
        }
    }
    records.extend(view.shots.iter().map(|shot| {
        let head =
            [SHOT, shot.owner.index() as i32, shot.with.index() as i32, shot.is_zone.into(), shot.radius.to_bits()];
        [&head[..], &points(&[shot.position, shot.velocity])].concat()
    }));
    records.extend(view.summons.iter().map(|summon| {
        let head = [SUMMON, summon.owner.index() as i32, summon.does.index() as i32, summon.frame.into()];
        [&head[..], &points(&[summon.position, summon.facing])].concat()
    }));
    records
}

fn optional(seat: Option<Seat>) -> i32 {
    seat.map_or(-1, |seat| seat.index() as i32)
}

fn write_fighter(seat: i32, fighter: &FighterView) -> Vec<i32> {
    let action = match fighter.action {
        Action::Attack(with) => FIRST_ATTACK + with.index(),
        Action::Out
        | Action::Free
        | Action::Guard
        | Action::Dodge
        | Action::AirDodge
        | Action::Hurt
        | Action::GuardStun
        | Action::Stagger
        | Action::Held => place(&ACTIONS, fighter.action),
        other => unreachable!("{other:?} has no number"),
    };
    let mut record = vec![FIGHTER, seat, action as i32, fighter.guard.to_bits()];
    record.push(optional(fighter.aim_target));
    record.extend([fighter.action_frame, fighter.health, fighter.combo, fighter.wins].map(i32::from));
    record.extend(
        [fighter.grounded, fighter.in_hitstop, fighter.invulnerable, fighter.ground_below.is_some()].map(i32::from),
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
        Volume::Box(Cuboid { center, axes: [x, y, z], size }) => (3, points(&[center, x, y, z, size])),
        Volume::Area(Area { origin, forward, radius, degrees }) => {
            (4, [points(&[origin, forward]), vec![radius.to_bits(), degrees.to_bits()]].concat())
        }
        other => unreachable!("{other:?} has no number"),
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

/// Fills in `view`, which starts as that of the setup's first state. `None` if the rows do not fit.
pub(crate) fn read(records: &Records, mut view: View, setup: &MatchSetup) -> Option<View> {
    (records.len() <= MOST_RECORDS).then_some(())?;
    for record in records {
        let mut row = Row(record.iter());
        let kind = row.number();
        if kind == MATCH {
            view.round = row.count()?;
            let (phase, winner) = (row.count()?, Team(row.count()?));
            let phases = [
                Phase::Countdown,
                Phase::Fight,
                Phase::RoundOver(None),
                Phase::RoundOver(Some(winner)),
                Phase::MatchOver(winner),
            ];
            (view.phase, view.clock) = (*phases.get::<usize>(phase)?, row.count()?);
        } else if (FIGHTER..=SUMMON).contains(&kind) {
            let seat = row.seat(setup)?;
            let (fighter, data) = (&mut view.fighters[seat.index()], setup.fighter(seat));
            match kind {
                FIGHTER => row.fighter(fighter, data, setup)?,
                SHIELD => fighter.shield = Some(row.capsule()?),
                HITBOX => fighter.hitboxes.push(HitboxView::new(*TIMINGS.get::<usize>(row.count()?)?, row.volume()?)),
                EFFORT => (fighter.repeats, fighter.holding) = (row.count()?, row.seat(setup)),
                SUMMON => {
                    let mut summon = SummonView::new(seat, row.move_of(data)?);
                    (summon.frame, summon.position, summon.facing) = (row.count()?, row.point()?, row.direction()?);
                    view.summons.push(summon);
                }
                _ => {
                    let mut shot = ShotView::new(seat, row.move_of(data)?);
                    (shot.is_zone, shot.radius) = (row.flag(), row.length()?);
                    (shot.position, shot.velocity) = (row.point()?, row.point()?);
                    view.shots.push(shot);
                }
            }
        }
    }
    Some(view)
}

struct Row<'a>(std::slice::Iter<'a, i32>);

impl Row<'_> {
    fn number(&mut self) -> i32 {
        self.0.next().copied().unwrap_or_default()
    }

    fn flag(&mut self) -> bool {
        self.number() != 0
    }

    fn count<T: TryFrom<i32>>(&mut self) -> Option<T> {
        self.number().try_into().ok()
    }

    fn seat(&mut self, setup: &MatchSetup) -> Option<Seat> {
        setup.seats().nth(self.count()?)
    }

    fn move_of(&mut self, fighter: &Fighter) -> Option<MoveId> {
        fighter.move_at(self.count()?)
    }

    fn length(&mut self) -> Option<Fx> {
        Some(Fx::from_bits(self.number())).filter(|length| (-LARGEST..=LARGEST).contains(length))
    }

    fn point(&mut self) -> Option<Vec3> {
        Some(Vec3::new(self.length()?, self.length()?, self.length()?))
    }

    fn direction(&mut self) -> Option<Vec3> {
        self.point().filter(|direction| direction.length() < Fx::int(2))
    }

    fn capsule(&mut self) -> Option<Capsule> {
        Some(Capsule::new(self.point()?, self.point()?, self.length()?))
    }

    fn volume(&mut self) -> Option<Volume> {
        Some(match self.number() {
            1 => Volume::Blade(self.capsule()?),
            2 => Volume::Ray(self.capsule()?),
            3 => Volume::Box(Cuboid {
                center: self.point()?,
                axes: [self.direction()?, self.direction()?, self.direction()?],
                size: self.point()?,
            }),
            4 => Volume::Area(Area {
                origin: self.point()?,
                forward: self.direction()?,
                radius: self.length()?,
                degrees: self.length()?,
            }),
            _ => Volume::Capsule(self.capsule()?),
        })
    }

    fn fighter(&mut self, view: &mut FighterView, data: &Fighter, setup: &MatchSetup) -> Option<()> {
        let action: usize = self.count()?;
        view.action = match action.checked_sub(FIRST_ATTACK) {
            Some(index) => Action::Attack(data.move_at(index)?),
            None => ACTIONS.get(action).copied().unwrap_or(Action::Free),
        };
        (view.guard, view.aim_target) = (self.length()?, self.seat(setup));
        [view.action_frame, view.health, view.combo, view.wins] =
            [self.count()?, self.count()?, self.count()?, self.count()?];
        let has_ground;
        [view.grounded, view.in_hitstop, view.invulnerable, has_ground] = [(); 4].map(|()| self.flag());
        (view.position, view.velocity, view.facing) = (self.point()?, self.point()?, self.direction()?);
        view.ground_below = Some(view.position + self.point()?).filter(|_| has_ground);
        Some(())
    }
}
