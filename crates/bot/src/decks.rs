//! Platforms as places to stand: where the top of one is at any time, and when it is worth waiting
//! for.

use coyote_core::data::{Platform, Solid};
use coyote_mechanics::{Collision, Fx, Vec3};

use crate::Scene;

/// How many moments of a platform's period are looked at.
pub(crate) const MOMENTS: u32 = 16;
/// How far in from the rim it stands and lands.
const INSET: Fx = Fx::HALF;

/// The level top of a platform.
#[derive(Clone, Copy)]
pub(crate) struct Deck<'a> {
    pub index: usize,
    pub platform: &'a Platform,
}

impl<'a> Deck<'a> {
    /// That of the platform at `index`, if it is level and wide enough to land on.
    pub fn of(scene: &Scene<'a>, index: usize) -> Option<Self> {
        let platform = scene.colliders.arena().platforms.get(index)?;
        let (size, degrees) = (platform.solid.size(), platform.solid.degrees());
        let is_level = !matches!(platform.solid, Solid::Ramp { .. })
            && [degrees.x, degrees.z] == [Fx::ZERO; 2];
        (is_level && size.x.min(size.z) >= Fx::ratio(4, 5)).then_some(Self { index, platform })
    }

    pub fn all(scene: &'a Scene<'a>) -> impl Iterator<Item = Self> {
        (0..scene.colliders.arena().platforms.len()).filter_map(|index| Self::of(scene, index))
    }

    /// The one that is just under `point`, or a drop of `depth` below.
    pub fn under(scene: &Scene<'a>, point: Vec3, depth: Fx) -> Option<Self> {
        (!scene.colliders.arena().platforms.is_empty()).then_some(())?;
        let touch = scene.colliders.ray(point + Vec3::up(Fx::HALF), point - Vec3::up(depth))?;
        Self::of(scene, scene.colliders.platform(touch.solid)?)
    }

    /// The point well inside its rim that is nearest to `point`, at `time`.
    pub fn nearest(&self, point: Vec3, time: u32) -> Vec3 {
        let (solid, placement) = (self.platform.solid, self.platform.at(time));
        let (half, degrees) = (solid.size() * Fx::HALF, solid.degrees().y);
        let turned = |offset: Vec3, degrees| {
            if degrees == Fx::ZERO { offset } else { offset.turned(degrees) }
        };
        let offset = turned((placement.locate(point) - solid.center()).flat(), -degrees);
        let [x, z] = [half.x, half.z].map(|half| (half - INSET).max(Fx::ZERO));
        let inside = match solid {
            Solid::Cylinder { .. } => offset.at_most(x),
            _ => Vec3::level(offset.x.clamp(-x, x), offset.z.clamp(-z, z)),
        };
        placement.place(solid.center() + turned(inside, degrees) + Vec3::up(half.y))
    }

    pub fn middle(&self, time: u32) -> Vec3 {
        let solid = self.platform.solid;
        self.platform.at(time).place(solid.center() + Vec3::up(solid.size().y * Fx::HALF))
    }

    /// The frames after which its top is where it was. A disc that only turns about its middle goes
    /// nowhere.
    pub fn period(&self) -> u32 {
        let is_disc =
            matches!(self.platform.solid, Solid::Cylinder { .. }) && self.platform.route.is_empty();
        if is_disc && self.platform.spin.is_none_or(|spin| spin.about.is_none()) {
            1
        } else {
            self.platform.period()
        }
    }

    /// Whether it is there, and nobody has begun to break it.
    pub fn is_sound(&self, scene: &Scene) -> bool {
        scene.wear[self.index] == 0
    }
}

/// The moments of a period at which a way is open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timetable {
    period: u32,
    open: u16,
}

impl Timetable {
    pub const ALWAYS: Self = Self { period: 1, open: u16::MAX };

    /// Asks `is_open` about times throughout `period`. Nothing if it never is.
    pub fn of(period: u32, is_open: impl Fn(u32) -> bool) -> Option<Self> {
        let open = Self::times(period)
            .filter(|(_, time)| is_open(*time))
            .fold(0, |open, (bit, _)| open | bit);
        (open != 0).then_some(Self { period, open })
    }

    /// Each moment of `period`, as its bit and its time.
    pub fn times(period: u32) -> impl Iterator<Item = (u16, u32)> {
        let moments = (0..MOMENTS).map(move |moment| (1 << moment, moment * period / MOMENTS));
        moments
            .take(if period > 1 { MOMENTS as usize } else { 0 })
            .chain((period <= 1).then_some((u16::MAX, 0)))
    }

    pub fn never(period: u32) -> Self {
        Self { period, open: 0 }
    }

    pub fn add(&mut self, bit: u16) {
        self.open |= bit;
    }

    /// The frames to wait from `time`.
    pub fn wait(self, time: u32) -> u32 {
        let moment = (time % self.period * MOMENTS + self.period / 2) / self.period % MOMENTS;
        self.open.rotate_right(moment).trailing_zeros() * self.period / MOMENTS
    }
}
