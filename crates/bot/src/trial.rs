//! Learns one command in the sandbox: once alone, for its motion and its reach, and once on a dummy,
//! for what it is worth.

use coyote_core::data::Volume;
use coyote_core::{Action, Event, Events, FighterState, ProbeShape, Seat};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Fx, Vec3};

use crate::foe::MIN_DISTANCE;
use crate::moveset::{Profile, Reach};
use crate::plan::{Command, follow_ups};
use crate::sandbox::Sandbox;
use crate::{float, seconds};

const MAX_FRAMES: i32 = 300;
/// The dummy is watched until it has been left alone for this long, so that lasting harm counts.
const QUIET_FRAMES: i32 = 40;
/// The shares that count of the damage of follow-ups, and of damage after the move is over.
const FOLLOW_UP_SHARE: f32 = 0.7;
const LASTING_SHARE: f32 = 0.4;
/// The size of a typical fighter, and how far a hit must overlap its feet.
const TARGET_RADIUS: f32 = 0.35;
const TARGET_HEIGHT: f32 = 1.7;
const HEIGHT_MARGIN: f32 = 0.1;

/// Learns what `command` does for the fighter `me`.
pub fn run(seat: Seat, me: &FighterState, command: Command, sandbox: &mut Sandbox) -> Profile {
    let plain = std::mem::replace(&mut sandbox.events, Events::probing());
    let mut profile = try_alone(seat, me, command, sandbox);
    sandbox.events = plain;
    if !profile.moves.is_empty() {
        try_on_dummy(&mut profile, sandbox);
    }
    profile
}

fn try_alone(seat: Seat, me: &FighterState, command: Command, sandbox: &mut Sandbox) -> Profile {
    let mut state = sandbox.start(seat, me, command.in_air);
    sandbox.trials += 1;
    let mut profile = Profile { id: sandbox.trials, seat, command, ..Profile::default() };
    profile.frames.push(*state.fighter(seat));
    let gravity = float(sandbox.setup.rules().tuning.movement.gravity) * seconds(1);
    let mut origin = state.fighter(seat).position();
    for frame in 0..MAX_FRAMES {
        let before = *state.fighter(seat);
        sandbox.step(&mut state, &[(seat, command.input(frame, &before))]);
        let after = state.fighter(seat);
        let (feet, velocity) = (after.position(), after.velocity());
        profile.frames.push(*after);
        profile.path.push((float(feet.x), float(feet.y - profile.frames[0].position().y)));
        profile.rise = profile.rise.max(profile.offset(frame).1);
        let pull = float(before.velocity().y - velocity.y);
        profile.sets_height |= !after.is_grounded() && (pull - gravity).abs() > gravity / 4.0;
        if let (Action::Attack(id), 0) = (after.action(), after.action_frame()) {
            profile.moves.push((id, frame));
        }
        // A shot is measured from the height of its launch, wherever its owner then goes.
        origin = if profile.is_ranged() { Vec3 { y: origin.y, ..feet } } else { feet };
        let probes = sandbox.events.probes().iter();
        let reach = probes.filter_map(|it| reach_of(it.shape, origin, frame)).reduce(Reach::union);
        profile.hits.extend(reach);
        profile.range = profile.range.max(reach.map_or(0.0, |it| it.far + float(feet.x)));
        if after.is_free_next_frame(sandbox.setup.fighter(seat)) || frame + 1 == MAX_FRAMES {
            profile.duration = if profile.duration > 0 { profile.duration } else { frame + 1 };
            let is_at_rest = velocity.y <= Fx::ZERO && velocity.x.abs() < Fx::ONE;
            if is_at_rest && reach.is_none() && frame + 1 >= command.hold_frames {
                break;
            }
        }
    }
    profile
}

/// The frame on which the dummy is set down, and where: well within the move's reach, or else nearby.
fn dummy_spot(profile: &Profile) -> (i32, Vec3) {
    // The shots of a fan all hit from up close, so a shot is tried in mid-flight.
    let index = if profile.is_ranged() { profile.hits.len() / 2 } else { 0 };
    let Some(reach) = profile.hits.get(index) else { return (0, Vec3::X * Fx::int(3)) };
    let ahead = reach.near.midpoint(reach.far).min(reach.near.max(0.0) + 1.5).max(MIN_DISTANCE);
    let height = float(profile.before(profile.hits[0].frame + 1).position().y);
    let is_high = height + reach.bottom > -0.5;
    let up = if is_high { height + reach.bottom.midpoint(reach.top) } else { 0.0 };
    let spot = [profile.offset(reach.frame).0 + ahead, up, 0.0];
    (reach.frame, spot.map(|metres| Fx::from_num(metres.clamp(-300.0, 300.0))).into())
}

/// Sums the harm that comes to a dummy from the move, its follow-ups and whatever it leaves behind.
fn try_on_dummy(profile: &mut Profile, sandbox: &mut Sandbox) {
    let (seat, dummy) = (profile.seat, sandbox.dummy(profile.seat));
    let (first, spot) = dummy_spot(profile);
    let mut state = sandbox.empty;
    state.set_fighter(seat, profile.before(first));
    sandbox.stage(&mut state, dummy, sandbox.first_state.fighter(dummy), spot);
    let (mut share, mut last_busy) = (1.0, first);
    for frame in first..first + MAX_FRAMES {
        let (me, health) = (*state.fighter(seat), state.fighter(dummy).health());
        let follow_up = follow_ups(&me, sandbox.setup.fighter(seat), profile.command.button);
        let follow_up = follow_up.first().filter(|_| profile.contact.is_some());
        let input = follow_up.map_or(profile.command.input(frame, &me), |it| it.input(0, &me));
        sandbox.step(&mut state, &[(seat, input)]);
        let harm = f32::from(health.saturating_sub(state.fighter(dummy).health()));
        share = if follow_up.is_some() { FOLLOW_UP_SHARE } else { share };
        if me.action().is_free() && profile.hits.last().is_none_or(|it| it.frame < frame) {
            profile.lasting_value += harm * LASTING_SHARE;
        } else {
            profile.value += harm * share;
            if sandbox.events.as_slice().iter().any(|event| matches!(event, Event::Hit(_))) {
                profile.contact = Some((first, spot));
            }
        }
        let is_pending = me.holding().is_some() || state.summons(&sandbox.setup).next().is_some();
        if harm > 0.0 || is_pending || profile.contact.is_none() && !me.action().is_free() {
            last_busy = frame;
        } else if frame > last_busy + QUIET_FRAMES {
            break;
        }
    }
}

/// The reach of a shape that `step` tested for a fighter at `feet`, if that is straight ahead.
fn reach_of(shape: ProbeShape, feet: Vec3, frame: i32) -> Option<Reach> {
    let block = |center, half| Capsule::new(center - half, center + half, Fx::ZERO);
    let is_ranged = matches!(shape, ProbeShape::Flight(_) | ProbeShape::Ray { .. });
    let Capsule { from, to, radius } = match shape {
        ProbeShape::Flight(path) | ProbeShape::Ray { whole: path, .. } => path,
        ProbeShape::Sweep { to: blade, .. } | ProbeShape::Volume(Volume::Blade(blade)) => blade,
        ProbeShape::Volume(Volume::Capsule(capsule)) => capsule,
        ProbeShape::Volume(Volume::Box(it)) => block(it.center, it.size * Fx::HALF),
        ProbeShape::Volume(Volume::Area(area)) => {
            // An area tests points within its target, so it counts as a smaller box.
            let up = area.radius * (area.degrees / Fx::int(180)).min(Fx::ONE) * Fx::ratio(7, 10);
            block(area.origin, Vec3::new(area.radius - Fx::HALF, up - Fx::ratio(4, 5), Fx::ZERO))
        }
        _ => return None,
    };
    let (from, to, radius) = (from - feet, to - feet, float(radius));
    let width = radius + TARGET_RADIUS;
    let (near, far) = (float(from.x.min(to.x)) - width, float(from.x.max(to.x)) + width);
    let bottom = float(from.y.min(to.y)) - radius - TARGET_HEIGHT;
    let top = float(from.y.max(to.y)) + radius - HEIGHT_MARGIN;
    let aside = if radius > 0.0 { to.z } else { from.z.lerp(to.z, Fx::HALF) };
    (float(aside.abs()) < width).then_some(Reach { frame, near, far, bottom, top, is_ranged })
}
