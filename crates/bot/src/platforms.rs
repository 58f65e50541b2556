//! Platforms as places to stand: where the top of one is at any time, and when a jump to or from it
//! is possible.

use coyote_core::data::{Platform, Solid};
use coyote_mechanics::{Collision, Fx, Vec3};

use crate::Observation;

/// A timetable divides a platform's period into this many slots, one bit each.
const SLOTS: u32 = u16::BITS;
/// How far in from a platform's edge the bot stands and lands.
const EDGE_MARGIN: Fx = Fx::HALF;
const MIN_WIDTH: Fx = Fx::ratio(4, 5);

/// The top of a platform that is level and wide enough to land on.
#[derive(Clone, Copy)]
pub(crate) struct PlatformTop<'a> {
    /// The platform's index in its arena.
    pub index: usize,
    pub platform: &'a Platform,
}

impl<'a> PlatformTop<'a> {
    pub fn new(obs: &Observation<'a>, index: usize) -> Option<Self> {
        let platform = obs.live_arena.arena().platforms.get(index)?;
        let size = platform.solid.size();
        let degrees = platform.solid.degrees();
        let is_ramp = matches!(platform.solid, Solid::Ramp { .. });
        let is_level = !is_ramp && degrees.x == Fx::ZERO && degrees.z == Fx::ZERO;
        (is_level && size.x.min(size.z) >= MIN_WIDTH).then_some(Self { index, platform })
    }

    pub fn all(obs: &'a Observation<'a>) -> impl Iterator<Item = Self> {
        (0..obs.live_arena.arena().platforms.len()).filter_map(|index| Self::new(obs, index))
    }

    /// The top that the bot stands on.
    pub fn underfoot(obs: &Observation<'a>) -> Option<Self> {
        Self::new(obs, obs.my_platform()?)
    }

    /// The top that is at `point`, or at most `depth` below it.
    pub fn under(obs: &Observation<'a>, point: Vec3, depth: Fx) -> Option<Self> {
        if obs.live_arena.arena().platforms.is_empty() {
            return None;
        }
        let touch = obs.live_arena.ray(point + Vec3::up(Fx::HALF), point - Vec3::up(depth))?;
        Self::new(obs, obs.live_arena.platform(touch.solid)?)
    }

    /// The point of the top that is nearest to `point`, and a margin in from the edge.
    pub fn nearest(&self, point: Vec3, arena_time: u32) -> Vec3 {
        let solid = self.platform.solid;
        let placement = self.platform.at(arena_time);
        let half = solid.size() * Fx::HALF;
        let yaw = solid.degrees().y;
        let turned = |offset: Vec3, yaw| if yaw == Fx::ZERO { offset } else { offset.turned(yaw) };
        let offset = turned((placement.locate(point) - solid.center()).flat(), -yaw);
        let [x, z] = [half.x, half.z].map(|half| (half - EDGE_MARGIN).max(Fx::ZERO));
        let inside = match solid {
            Solid::Cylinder { .. } => offset.at_most(x),
            _ => Vec3::level(offset.x.clamp(-x, x), offset.z.clamp(-z, z)),
        };
        placement.place(solid.center() + turned(inside, yaw) + Vec3::up(half.y))
    }

    pub fn center(&self, arena_time: u32) -> Vec3 {
        let solid = self.platform.solid;
        self.platform.at(arena_time).place(solid.center() + Vec3::up(solid.size().y * Fx::HALF))
    }

    /// The frames after which the top is back where it was. That is 1 if it stays in place, as a
    /// disc that only spins about its center does.
    pub fn period(&self) -> u32 {
        let is_disc = matches!(self.platform.solid, Solid::Cylinder { .. });
        let orbits = self.platform.spin.is_some_and(|spin| spin.about.is_some());
        if is_disc && self.platform.route.is_empty() && !orbits {
            1
        } else {
            self.platform.period()
        }
    }
}

/// The slots of a platform's period in which a jump is possible.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timetable {
    period: u32,
    open_slots: u16,
}

impl Timetable {
    pub const ALWAYS: Self = Self { period: 1, open_slots: u16::MAX };

    pub fn never(period: u32) -> Self {
        Self { period, open_slots: 0 }
    }

    /// Asks `is_open` about the arena time of each slot. Returns `None` if no slot is open.
    pub fn sample(period: u32, is_open: impl Fn(u32) -> bool) -> Option<Self> {
        let open = Self::slots(period).filter(|(_, arena_time)| is_open(*arena_time));
        let open_slots = open.fold(0, |slots, (mask, _)| slots | mask);
        (open_slots != 0).then_some(Self { period, open_slots })
    }

    /// Each slot's bit mask and arena time. A platform that stays in place has one slot for all.
    pub fn slots(period: u32) -> impl Iterator<Item = (u16, u32)> {
        let (count, mask) = if period > 1 { (SLOTS, 1) } else { (1, u16::MAX) };
        (0..count).map(move |slot| (mask << slot, slot * period / SLOTS))
    }

    pub fn open(&mut self, mask: u16) {
        self.open_slots |= mask;
    }

    /// The frames from `arena_time` to the next open slot.
    pub fn wait(self, arena_time: u32) -> u32 {
        let slot = (arena_time % self.period * SLOTS + self.period / 2) / self.period % SLOTS;
        self.open_slots.rotate_right(slot).trailing_zeros() * self.period / SLOTS
    }
}
