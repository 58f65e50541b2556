//! Routes each touch by where it starts: to a menu item, to scrolling the page, or to the fight.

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
/// How long after the last touch a key or a button may switch the touch layout off.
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
    /// The item or arrow on which the touch started.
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

/// Switches the touch layout off when a key or a button is pressed. One player may use the screen
/// while another has a gamepad, so this waits for [`REST`].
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
                if finger.at.distance(at) > SLIP {
                    finger.is_scrolling = true;
                }
                if finger.is_scrolling {
                    scroll.0 += (std::mem::replace(&mut finger.at, at).y - at.y) / scale.0;
                }
            }
            (_, Some(finger)) => {
                if let Some(spot) = finger.spot
                    && phase == TouchPhase::Ended
                    && !finger.is_scrolling
                {
                    clicker.click(spot, at);
                }
                on_page.0 = None;
            }
        }
    }
}

/// The click target at `point`. An item's arrows take precedence over the item.
fn spot_at(point: Vec2, spots: &Spots) -> Option<Spot> {
    let under = spots
        .iter()
        .filter(|(_, node, place, shown)| shown.get() && node.contains_point(**place, point));
    under.map(|(spot, ..)| *spot).min_by_key(|spot| spot.step == Step::Press)
}
