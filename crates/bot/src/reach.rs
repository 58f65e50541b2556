//! Where and when a move strikes, read from its data, so that bots can use moves that they have
//! never seen.

use coyote_core::data::{Fighter, HitData, Hitbox, Move, Projectile, Volume};
use coyote_mechanics::{Fx, Vec3};

use crate::{number, seconds};

/// About the size of whoever is to be hit.
const TARGET_RADIUS: f32 = 0.35;
const TARGET_HEIGHT: f32 = 1.8;
/// A long move or flight is looked at on no more than this many of its frames.
const MOST_SAMPLES: u16 = 24;

/// What stops a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Plain,
    Low,
    Grab,
}

/// The space that a move strikes on one frame, measured from where its fighter began it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub frame: i32,
    /// The distances ahead at which a target's axis is touched.
    pub near: f32,
    pub far: f32,
    /// The heights at which a target's feet are.
    pub bottom: f32,
    pub top: f32,
    pub kind: Kind,
    /// That of its own strike, which is what armour is measured against.
    pub damage: u16,
    /// Whether a step to the side avoids it.
    pub is_narrow: bool,
    /// Whether its owner is far from it, and so safe from a parry.
    pub is_thrown: bool,
}

impl Blow {
    /// Whether it touches a target `distance` ahead, whose feet are `height` above its owner's.
    pub fn touches(&self, distance: f32, height: f32) -> bool {
        (self.near..=self.far).contains(&distance) && (self.bottom..=self.top).contains(&height)
    }
}

/// How far ahead and how far up a move's own motion has taken its fighter, after each of its
/// frames.
pub(crate) fn course(attack: &Move, gravity: f32) -> Vec<(f32, f32)> {
    let (mut ahead, mut up, mut climb) = (0.0, 0.0, None::<f32>);
    let after = |frame| {
        let [forward, upward, _] = attack.motion_on(frame);
        let lunge = attack.active_frame(frame).map(|_| attack.lunge);
        climb = upward.map(number).or(climb.map(|climb| climb - gravity * seconds(1)));
        ahead += number(forward.or(lunge).unwrap_or_default()) * seconds(1);
        up += climb.unwrap_or_default() * seconds(1);
        (ahead, up)
    };
    (0..attack.duration()).map(after).collect()
}

/// Every blow of `attack`, earliest first, for a fighter who follows `course`.
pub(crate) fn blows(attack: &Move, data: &Fighter, course: &[(f32, f32)]) -> Vec<Blow> {
    let mut blows = Vec::new();
    for group in &attack.hits {
        for hitbox in &group.hitboxes {
            let frames = hitbox.frames_in(attack);
            for active in
                (frames.0..=frames.1).step_by(usize::from((frames.1 - frames.0) / MOST_SAMPLES + 1))
            {
                let mut blow = swung(hitbox, attack, active, data, &group.hit);
                let (ahead, up) = course[usize::from(attack.startup + active)];
                // Nobody is run through, so all that lay on the way is still in front.
                (blow.near, blow.far) = (blow.near + ahead.min(0.0), blow.far + ahead);
                // A dive that meets the ground goes on along it.
                (blow.bottom, blow.top) = (blow.bottom + up, blow.top + up.max(0.0));
                blows.push(Blow { kind: group.hold.map_or(blow.kind, |_| Kind::Grab), ..blow });
            }
        }
    }
    if let (Some(shot), Some(launch)) = (&attack.projectile, attack.launches().first()) {
        let frame = attack.startup + launch.frame;
        blows.extend(flown(shot, frame, course[usize::from(frame)], attack.launches().len() == 1));
    }
    blows.sort_by_key(|blow| blow.frame);
    blows
}

fn bare(strike: &HitData, frame: u16, [near, far, bottom, top]: [f32; 4]) -> Blow {
    let (kind, damage) = (if strike.low { Kind::Low } else { Kind::Plain }, strike.damage);
    Blow {
        frame: frame.into(),
        near,
        far,
        bottom,
        top,
        kind,
        damage,
        is_narrow: false,
        is_thrown: false,
    }
}

/// The bounds of a target that touches what lies between two points and within `radius` of them.
fn around([from, to]: [Vec3; 2], radius: Fx) -> [f32; 4] {
    let (radius, [from, to]) =
        (number(radius), [from, to].map(|point| (number(point.x), number(point.y))));
    let (near, far) =
        (from.0.min(to.0) - radius - TARGET_RADIUS, from.0.max(to.0) + radius + TARGET_RADIUS);
    [near, far, from.1.min(to.1) - radius - TARGET_HEIGHT + 0.1, from.1.max(to.1) + radius - 0.1]
}

fn swung(hitbox: &Hitbox, attack: &Move, active: u16, data: &Fighter, strike: &HitData) -> Blow {
    let (frame, pose) = (attack.startup + active, hitbox.pose(attack, active.into()));
    match hitbox.volume(pose, &data.body, Vec3::ZERO, Vec3::X) {
        Volume::Capsule(shape) | Volume::Blade(shape) => {
            // A blade that is still off to one side has yet to reach whoever is straight ahead.
            let is_aside = shape.from.z.abs().max(shape.to.z.abs()) > shape.radius + Fx::ONE
                && pose.turn != Fx::ZERO;
            let [near, far, bottom, top] = around([shape.from, shape.to], shape.radius);
            bare(strike, frame, [near, if is_aside { far.min(1.0) } else { far }, bottom, top])
        }
        Volume::Ray(ray) => Blow {
            is_narrow: true,
            is_thrown: true,
            ..bare(strike, frame, around([ray.from, ray.to], ray.radius))
        },
        Volume::Box(block) => {
            let half = block.size * Fx::HALF;
            bare(strike, frame, around([block.center - half, block.center + half], Fx::ZERO))
        }
        Volume::Area(area) => {
            let (middle, radius) =
                (number(area.origin.y) - TARGET_HEIGHT / 2.0, number(area.radius));
            let height = radius * (number(area.degrees) / 180.0).min(1.0) * 0.7;
            bare(
                strike,
                frame,
                [0.0, number(area.origin.x) + radius - 0.15, middle - height, middle + height],
            )
        }
    }
}

fn flown(
    shot: &Projectile,
    thrown: u16,
    (ahead, up): (f32, f32),
    is_narrow: bool,
) -> impl Iterator<Item = Blow> {
    let (stride, radius) = (shot.frames / MOST_SAMPLES + 1, number(shot.radius));
    let at = move |age: u16| {
        let time = seconds(age.into());
        let height = number(shot.from.y)
            + (number(shot.velocity.y) - number(shot.gravity) * time / 2.0) * time;
        (ahead + number(shot.from.x) + number(shot.velocity.x) * time, up + height)
    };
    (0..shot.frames).step_by(stride.into()).map(move |age| {
        let (before, (x, y)) = (if age == 0 { 0.0 } else { at(age - stride).0 }, at(age));
        let bounds = [
            before,
            x + radius + TARGET_RADIUS,
            y - radius - TARGET_HEIGHT + 0.1,
            y + radius - 0.1,
        ];
        Blow { is_narrow, is_thrown: true, ..bare(&shot.hit, thrown + age, bounds) }
    })
}
