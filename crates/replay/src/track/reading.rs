//! Reads rows back into a view.
//!
//! Invariant: a view that is read back fits its setup, so drawing it cannot panic.

use coyote_core::data::{Fighter, ItemId, MoveId, Volume};
use coyote_core::view::{FighterView, HitboxView, ItemView, ShotView, SummonView, View};
use coyote_core::{Action, MatchSetup, Phase, Seat, Team};
use coyote_mechanics::geometry::{Area, Capsule, Cuboid};
use coyote_mechanics::{Fx, Vec3};

use super::{
    ACTIONS, ARENA, FIGHTER, FIRST_ATTACK, HILL_HOLDER, HITBOX, ITEM, MATCH, REPEATS_AND_HOLD,
    Rows, SCORE, SHIELD, SHOT, SUMMON, TIMINGS, shape,
};

/// Far more than any frame has.
const MAX_ROWS: usize = 1024;
/// No length or speed in a match is near this, and sums of a few such cannot overflow.
const MAX_LENGTH: Fx = Fx::int(4000);

/// Fills in `view`, which starts as that of the setup's first state. `None` if the rows do not fit.
pub(crate) fn read(rows: &Rows, mut view: View, setup: &MatchSetup) -> Option<View> {
    if rows.len() > MAX_ROWS {
        return None;
    }
    // The first view may have these set, and their rows are left out while they are zero.
    view.hill_holder = None;
    for fighter in &mut view.fighters {
        fighter.spare_lives = 0;
    }
    for row in rows {
        RowReader(row.iter()).read_into(&mut view, setup)?;
    }
    view.wear.resize(setup.rules().arena_in(view.round).1.platforms.len(), 0);
    Some(view)
}

struct RowReader<'a>(std::slice::Iter<'a, i32>);

impl RowReader<'_> {
    fn read_into(mut self, view: &mut View, setup: &MatchSetup) -> Option<()> {
        match self.number() {
            MATCH => {
                view.round = self.count()?;
                view.phase = self.phase()?;
                view.clock = self.count()?;
            }
            ARENA => {
                view.time = self.number().cast_unsigned();
                view.wear = self.0.map(|wear| u16::try_from(*wear).ok()).collect::<Option<_>>()?;
            }
            SCORE => {
                let fighter = &mut view.fighters[self.seat(setup)?.index()];
                fighter.spare_lives = self.count()?;
                fighter.points = self.count()?;
                fighter.knockouts = self.count()?;
                fighter.item = self.item(setup).zip(self.count().filter(|uses| *uses > 0));
            }
            ITEM => view.items.push(ItemView {
                item: self.item(setup)?,
                due: self.count()?,
                life: self.count()?,
                position: self.point()?,
            }),
            HILL_HOLDER => view.hill_holder = Some(Team(self.count()?)),
            FIGHTER => {
                let seat = self.seat(setup)?;
                self.fighter(&mut view.fighters[seat.index()], setup.fighter(seat), setup)?;
            }
            SHIELD => {
                let fighter = &mut view.fighters[self.seat(setup)?.index()];
                fighter.shield = Some(self.capsule()?);
            }
            HITBOX => {
                let fighter = &mut view.fighters[self.seat(setup)?.index()];
                let timing = *TIMINGS.get::<usize>(self.count()?)?;
                fighter.hitboxes.push(HitboxView { timing, volume: self.volume()? });
            }
            REPEATS_AND_HOLD => {
                let fighter = &mut view.fighters[self.seat(setup)?.index()];
                fighter.repeats = self.count()?;
                fighter.holding = self.seat(setup);
            }
            SUMMON => {
                let owner = self.seat(setup)?;
                view.summons.push(SummonView {
                    owner,
                    does: self.move_of(setup.fighter(owner))?,
                    frame: self.count()?,
                    position: self.point()?,
                    facing: self.direction()?,
                });
            }
            SHOT => {
                let owner = self.seat(setup)?;
                view.shots.push(ShotView {
                    owner,
                    move_id: self.move_of(setup.fighter(owner))?,
                    is_zone: self.flag(),
                    radius: self.length()?,
                    position: self.point()?,
                    velocity: self.point()?,
                });
            }
            _ => {}
        }
        Some(())
    }

    fn phase(&mut self) -> Option<Phase> {
        let index: usize = self.count()?;
        let winner = Some(Team(self.count()?));
        let phases = [
            Phase::Countdown,
            Phase::Fight,
            Phase::RoundOver(None),
            Phase::RoundOver(winner),
            Phase::MatchOver(winner),
            Phase::MatchOver(None),
        ];
        phases.get(index).copied()
    }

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
        Some(Fx::from_bits(self.number()))
            .filter(|length| (-MAX_LENGTH..=MAX_LENGTH).contains(length))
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
            shape::BLADE => Volume::Blade(self.capsule()?),
            shape::RAY => Volume::Ray(self.capsule()?),
            shape::BOX => Volume::Box(Cuboid {
                center: self.point()?,
                axes: [self.direction()?, self.direction()?, self.direction()?],
                size: self.point()?,
            }),
            shape::AREA => Volume::Area(Area {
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
        view.guard = self.length()?;
        view.aim_target = self.seat(setup);
        view.action_frame = self.count()?;
        view.health = self.count()?;
        view.combo = self.count()?;
        view.wins = self.count()?;
        view.grounded = self.flag();
        view.in_hitstop = self.flag();
        view.invulnerable = self.flag();
        let has_ground = self.flag();
        view.position = self.point()?;
        view.velocity = self.point()?;
        view.facing = self.direction()?;
        view.ground_below = has_ground.then_some(view.position + self.point()?);
        Some(())
    }
}
