//! Gives each finger to whatever it lands on: an item, the page to scroll it, or the fight.

use std::time::Duration;

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use super::draw::Scroll;
use super::keys::is_deaf;
use super::pointer::Clicker;
use super::widgets::Spot;
use crate::controls::touch::TouchControls;
use crate::controls::{Controls, Press};
use crate::flow::{Advance, Opened, Screen, ScreenAge, Step};
use crate::theme::UiLayout;

/// A finger that strays further than this, in pixels, is scrolling.
const SLIP: f32 = 10.0;
const REST: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OnPage>();
    app.add_systems(Update, route.before(Advance));
    app.add_observer(|_: On<Opened>, mut on_page: ResMut<OnPage>| on_page.0 = None);
    app.init_resource::<LastTouch>().add_observer(give_way_to_keys);
}

/// The finger that is on the page, if one is.
#[derive(Resource, Default)]
struct OnPage(Option<Finger>);

#[derive(Resource, Default)]
struct LastTouch(Option<Duration>);

struct Finger {
    id: u64,
    at: Vec2,
    is_scrolling: bool,
    /// What it landed on.
    spot: Option<Spot>,
}

type Spots<'w, 's> = Query<
    'w,
    's,
    (
        &'static Spot,
        &'static ComputedNode,
        &'static UiGlobalTransform,
        &'static InheritedVisibility,
    ),
>;

fn fit_fingers(mut layout: ResMut<UiLayout>, is_touch: bool) {
    layout.set_if_neq(UiLayout { is_touch, ..*layout });
}

/// One player may have the screen while another has a gamepad, so the fingers must have rested
/// first.
fn give_way_to_keys(
    press: On<Press>,
    layout: ResMut<UiLayout>,
    last: Res<LastTouch>,
    time: Res<Time<Real>>,
) {
    if press.is_down && last.0.is_none_or(|touched| time.elapsed() - touched > REST) {
        fit_fingers(layout, false);
    }
}

fn route(
    (mut touches, window, spots): (MessageReader<TouchInput>, Single<&Window>, Spots),
    (mut fingers, mut controls): (ResMut<TouchControls>, ResMut<Controls>),
    (mut on_page, mut clicker, mut scroll): (ResMut<OnPage>, Clicker, ResMut<Scroll>),
    (screen, age): (Res<State<Screen>>, Res<ScreenAge>),
    (layout, scale): (ResMut<UiLayout>, Res<UiScale>),
    (mut last, time): (ResMut<LastTouch>, Res<Time<Real>>),
) {
    if !touches.is_empty() {
        last.0 = Some(time.elapsed());
        fit_fingers(layout, true);
    }
    for touch @ &TouchInput { id, position: at, phase, .. } in touches.read() {
        let spot = (phase == TouchPhase::Started)
            .then(|| spot_at(at * window.scale_factor(), &spots))
            .flatten();
        match (phase, on_page.0.as_mut().filter(|finger| finger.id == id)) {
            (TouchPhase::Started, _) if is_deaf(&screen, &age) => {}
            (TouchPhase::Started, _) if spot.is_some() || *screen != Screen::Match => {
                on_page.0 = Some(Finger { id, at, is_scrolling: false, spot });
            }
            (_, None) => fingers.follow(touch, window.size(), &mut controls),
            (TouchPhase::Moved, Some(finger)) => {
                finger.is_scrolling |= finger.at.distance(at) > SLIP;
                if finger.is_scrolling {
                    scroll.0 += (std::mem::replace(&mut finger.at, at).y - at.y) / scale.0;
                }
            }
            (_, Some(finger)) => {
                let tapped =
                    finger.spot.filter(|_| phase == TouchPhase::Ended && !finger.is_scrolling);
                tapped.into_iter().for_each(|spot| clicker.click(spot, at));
                on_page.0 = None;
            }
        }
    }
}

/// An item's arrows lie over it.
fn spot_at(point: Vec2, spots: &Spots) -> Option<Spot> {
    let under = spots
        .iter()
        .filter(|(_, node, place, shown)| shown.get() && node.contains_point(**place, point));
    under.map(|(spot, ..)| *spot).min_by_key(|spot| spot.step == Step::Press)
}
