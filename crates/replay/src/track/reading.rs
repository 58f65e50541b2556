//! Rows back into a view.
//!
//! Invariant: a view that is read back fits its setup, so drawing it cannot panic.

use coyote_core::data::{Fighter, ItemId, MoveId, Volume};
use coyote_core::view::{FighterView, HitboxView, ItemView, ShotView, SummonView, View};
use coyote_core::{Action, MatchSetup, Phase, Seat, Team};
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};
use coyote_mechanics::{Fx, Vec3};

use super::{
    ACTIONS, ARENA, EFFORT, FIGHTER, FIRST_ATTACK, HITBOX, HOLDER, ITEM, MATCH, Records, SHIELD,
    STANDING, SUMMON, TIMINGS,
};

/// Far more than any frame has.
const MOST_RECORDS: usize = 1024;
/// No length or speed in a match is near this, and sums of a few such cannot overflow.
const LARGEST: Fx = Fx::int(4000);

/// Fills in `view`, which starts as that of the setup's first state. `None` if the rows do not fit.
pub(crate) fn read(records: &Records, mut view: View, setup: &MatchSetup) -> Option<View> {
    (records.len() <= MOST_RECORDS).then_some(())?;
    // These have a row only when there is something to say.
    view.hill_holder = None;
    view.fighters.iter_mut().for_each(|fighter| fighter.spare_lives = 0);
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
                Phase::MatchOver(Some(winner)),
                Phase::MatchOver(None),
            ];
            (view.phase, view.clock) = (*phases.get::<usize>(phase)?, row.count()?);
        } else if kind == ARENA {
            view.time = row.number().cast_unsigned();
            view.wear = row.0.map(|wear| u16::try_from(*wear).ok()).collect::<Option<_>>()?;
        } else if kind == STANDING {
            let fighter = &mut view.fighters[row.seat(setup)?.index()];
            [fighter.spare_lives, fighter.points, fighter.knockouts] =
                [row.count()?, row.count()?, row.count()?];
            fighter.item = row.item(setup).zip(row.count().filter(|uses| *uses > 0));
        } else if kind == ITEM {
            let mut item = ItemView::new(row.item(setup)?);
            (item.due, item.life, item.position) = (row.count()?, row.count()?, row.point()?);
            view.items.push(item);
        } else if kind == HOLDER {
            view.hill_holder = Some(Team(row.count()?));
        } else if (FIGHTER..=SUMMON).contains(&kind) {
            let seat = row.seat(setup)?;
            let (fighter, data) = (&mut view.fighters[seat.index()], setup.fighter(seat));
            match kind {
                FIGHTER => row.fighter(fighter, data, setup)?,
                SHIELD => fighter.shield = Some(row.capsule()?),
                HITBOX => fighter
                    .hitboxes
                    .push(HitboxView::new(*TIMINGS.get::<usize>(row.count()?)?, row.volume()?)),
                EFFORT => (fighter.repeats, fighter.holding) = (row.count()?, row.seat(setup)),
                SUMMON => {
                    let mut summon = SummonView::new(seat, row.move_of(data)?);
                    (summon.frame, summon.position, summon.facing) =
                        (row.count()?, row.point()?, row.direction()?);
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
    view.wear.resize(setup.rules().arena_in(view.round).1.platforms.len(), 0);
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

    fn item(&mut self, setup: &MatchSetup) -> Option<ItemId> {
        self.count()
            .filter(|place: &u8| usize::from(*place) < setup.rules().items.len())
            .map(ItemId)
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

    fn fighter(
        &mut self,
        view: &mut FighterView,
        data: &Fighter,
        setup: &MatchSetup,
    ) -> Option<()> {
        let action: usize = self.count()?;
        view.action = match action.checked_sub(FIRST_ATTACK) {
            Some(index) => Action::Attack(data.move_at(index)?),
            None => ACTIONS.get(action).copied().unwrap_or(Action::Free),
        };
        (view.guard, view.aim_target) = (self.length()?, self.seat(setup));
        [view.action_frame, view.health, view.combo, view.wins] =
            [self.count()?, self.count()?, self.count()?, self.count()?];
        let has_ground;
        [view.grounded, view.in_hitstop, view.invulnerable, has_ground] =
            [(); 4].map(|()| self.flag());
        (view.position, view.velocity, view.facing) =
            (self.point()?, self.point()?, self.direction()?);
        view.ground_below = Some(view.position + self.point()?).filter(|_| has_ground);
        Some(())
    }
}
