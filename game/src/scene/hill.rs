//! Paints the hill, as a ring and an arrow in its holder's colour and a beam at its next position.
//! Also paints the beacon that a lesson asks the player to reach.

use bevy::prelude::*;
use coyote_core::view::HillView;

use super::paint::{ABOVE_GROUND, Ngon, Painter};
use super::{SceneSet, number, point};
use crate::flow::CurrentDisplay;
use crate::theme::{CREAM, ICE, INK, SIDES};

/// The hill's next position is shown for this many frames before the hill moves.
const WARNING_FRAMES: u32 = 180;
/// The colour of a hill that nobody holds. No side has it, and it shows on snow as on sand or rock.
const UNHELD: Color = Color::srgb_u8(0xb0, 0x3c, 0xff);
const SEGMENTS: u8 = 32;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(SceneSet::Paint));
}

fn paint(display: Res<CurrentDisplay>, mut painter: ResMut<Painter>) {
    if let Some(at) = display.beacon.map(point) {
        painter.ring(Ngon::horizontal(at + ABOVE_GROUND), 1.0, 1.0, ICE.with_alpha(0.3));
        painter.ring(Ngon::horizontal(at + ABOVE_GROUND), 1.0, 0.14, CREAM);
        painter.streak(at, at + Vec3::Y * 3.0, [0.9, 0.0], ICE.with_alpha(0.6));
    }
    let Some(hill) = HillView::new(display.setup(), display.view.round, display.view.time) else {
        return;
    };
    let holder = display
        .setup()
        .seats()
        .find(|seat| Some(display.setup().team(*seat)) == display.view.hill_holder);
    let colour = holder.map_or(UNHELD, |seat| SIDES[display.side(seat)]);
    let ring = Ngon::horizontal(point(hill.now.at) + ABOVE_GROUND);
    let radius = number(hill.now.radius);
    painter.ring(ring, radius + 0.08, 0.3, INK.with_alpha(0.7));
    painter.ring(ring, radius, 0.14, colour);
    painter.ring(
        ring,
        radius,
        radius,
        colour.with_alpha(if holder.is_some() { 0.4 } else { 0.25 }),
    );
    let arrow_tip =
        point(hill.now.at) + Vec3::Y * (3.1 + 0.2 * (display.view.time as f32 / 10.0).sin());
    painter.streak(arrow_tip - Vec3::Y * 0.14, arrow_tip + Vec3::Y * 0.98, [0.0, 1.25], INK);
    painter.streak(arrow_tip, arrow_tip + Vec3::Y * 0.9, [0.0, 1.0], colour);
    for segment in (0..SEGMENTS).map(f32::from) {
        let [from, to] =
            [segment, segment + 1.0].map(|segment| ring.at(segment / f32::from(SEGMENTS), radius));
        let bottom = colour.with_alpha(0.5);
        let top = colour.with_alpha(0.0);
        painter.quad([
            (from, bottom),
            (to, bottom),
            (to + Vec3::Y * 1.4, top),
            (from + Vec3::Y * 1.4, top),
        ]);
    }
    if hill.frames_left < WARNING_FRAMES && hill.next != hill.now {
        let at = point(hill.next.at) + ABOVE_GROUND;
        let progress = 1.0 - hill.frames_left as f32 / WARNING_FRAMES as f32;
        let ring = Ngon::horizontal(at);
        let radius = number(hill.next.radius);
        let filled_segments = progress * f32::from(SEGMENTS);
        for segment in (0..SEGMENTS).map(f32::from).filter(|segment| *segment < filled_segments) {
            let [from, to] = [segment, segment + 0.7]
                .map(|segment| ring.at(segment / f32::from(SEGMENTS), radius));
            painter.streak(from, to, [0.14; 2], UNHELD);
        }
        painter.streak(at, at + Vec3::Y * 5.0, [0.5, 0.0], UNHELD.with_alpha(0.55));
    }
}
