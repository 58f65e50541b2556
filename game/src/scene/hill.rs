//! The hill: a ring and an arrow in the colour of whoever holds it, and a beam where it goes next.
//! And a lesson's beacon.

use bevy::prelude::*;
use coyote_core::view::HillView;

use super::paint::{ABOVE_GROUND, Figure, Painter};
use super::{Step, number, point};
use crate::flow::OnShow;
use crate::theme::{CREAM, ICE, INK, SIDES};

/// The next place is shown for this many frames before the hill goes there.
const NOTICE: u32 = 180;
const POSTS: u8 = 32;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(Step::Paint));
}

fn paint(show: Res<OnShow>, mut painter: ResMut<Painter>) {
    if let Some(at) = show.beacon.map(point) {
        painter.ring(Figure::level(at + ABOVE_GROUND), 1.0, 1.0, ICE.with_alpha(0.3));
        painter.ring(Figure::level(at + ABOVE_GROUND), 1.0, 0.14, CREAM);
        painter.streak(at, at + Vec3::Y * 3.0, [0.9, 0.0], ICE.with_alpha(0.6));
    }
    let Some(hill) = HillView::new(show.setup(), show.view.round, show.view.time) else { return };
    let holder =
        show.setup().seats().find(|seat| Some(show.setup().team(*seat)) == show.view.hill_holder);
    let colour = holder.map_or(CREAM, |seat| SIDES[show.side(seat)]);
    let (ring, radius) =
        (Figure::level(point(hill.now.at) + ABOVE_GROUND), number(hill.now.radius));
    painter.ring(ring, radius + 0.08, 0.3, INK.with_alpha(0.7));
    painter.ring(ring, radius, 0.14, colour);
    painter.ring(
        ring,
        radius,
        radius,
        colour.with_alpha(if holder.is_some() { 0.4 } else { 0.25 }),
    );
    let tip = point(hill.now.at) + Vec3::Y * (3.1 + 0.2 * (show.view.time as f32 / 10.0).sin());
    painter.streak(tip - Vec3::Y * 0.14, tip + Vec3::Y * 0.98, [0.0, 1.25], INK);
    painter.streak(tip, tip + Vec3::Y * 0.9, [0.0, 1.0], colour);
    for post in (0..POSTS).map(f32::from) {
        let [from, to] = [post, post + 1.0].map(|post| ring.at(post / f32::from(POSTS), radius));
        let (low, high) = (colour.with_alpha(0.5), colour.with_alpha(0.0));
        painter.quad([
            (from, low),
            (to, low),
            (to + Vec3::Y * 1.4, high),
            (from + Vec3::Y * 1.4, high),
        ]);
    }
    if hill.frames_left < NOTICE && hill.next != hill.now {
        let (at, share) =
            (point(hill.next.at) + ABOVE_GROUND, 1.0 - hill.frames_left as f32 / NOTICE as f32);
        let (ring, radius) = (Figure::level(at), number(hill.next.radius));
        for post in (0..POSTS).map(f32::from).filter(|post| *post < share * f32::from(POSTS)) {
            let [from, to] =
                [post, post + 0.7].map(|post| ring.at(post / f32::from(POSTS), radius));
            painter.streak(from, to, [0.14; 2], CREAM);
        }
        painter.streak(at, at + Vec3::Y * 5.0, [0.5, 0.0], CREAM.with_alpha(0.55));
    }
}
