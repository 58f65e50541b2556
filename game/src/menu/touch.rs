//! Routes each touch by where it starts: to a menu item, to scrolling the page, or to the fight.

use std::time::Duration;

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use super::draw::Scroll;
use super::grace::Grace;
use super::pointer::Clicker;
use super::widgets::ClickTarget;
use crate::controls::touch::{TouchControls, is_on_button};
use crate::controls::{Controls, Press};
use crate::flow::{AdvanceSet, Screen, ScreenOpened, Step};
use crate::theme::UiLayout;

/// A finger that strays further than this, in pixels, is scrolling.
const SCROLL_THRESHOLD: f32 = 10.0;
/// How long after the last touch a key or a button may switch the touch layout off.
const TOUCH_IDLE_TIME: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PageFinger>();
    app.add_systems(Update, route.before(AdvanceSet));
    app.add_observer(|_: On<ScreenOpened>, mut page_finger: ResMut<PageFinger>| {
        page_finger.0 = None
    });
    app.init_resource::<LastTouch>().add_observer(leave_touch_layout);
}

/// The finger that is on the page, if one is.
#[derive(Resource, Default)]
struct PageFinger(Option<Finger>);

#[derive(Resource, Default)]
struct LastTouch(Option<Duration>);

struct Finger {
    id: u64,
    at: Vec2,
    is_scrolling: bool,
    /// The item or arrow on which the touch started.
    target: Option<ClickTarget>,
}

type ClickTargets<'w, 's> = Query<
    'w,
    's,
    (
        &'static ClickTarget,
        &'static ComputedNode,
        &'static UiGlobalTransform,
        &'static InheritedVisibility,
    ),
>;

fn set_touch_layout(mut layout: ResMut<UiLayout>, is_touch: bool) {
    layout.set_if_neq(UiLayout { is_touch, ..*layout });
}

/// Switches the touch layout off when a key or a button is pressed. One player may use the screen
/// while another has a gamepad, so this waits for [`TOUCH_IDLE_TIME`].
fn leave_touch_layout(
    press: On<Press>,
    layout: ResMut<UiLayout>,
    last: Res<LastTouch>,
    time: Res<Time<Real>>,
) {
    if press.is_down && last.0.is_none_or(|touched| time.elapsed() - touched > TOUCH_IDLE_TIME) {
        set_touch_layout(layout, false);
    }
}

fn route(
    (mut touches, window, targets): (MessageReader<TouchInput>, Single<&Window>, ClickTargets),
    (mut fingers, mut controls): (ResMut<TouchControls>, ResMut<Controls>),
    (mut page_finger, mut clicker, mut scroll): (ResMut<PageFinger>, Clicker, ResMut<Scroll>),
    (screen, mut grace): (Res<State<Screen>>, Grace),
    (layout, scale): (ResMut<UiLayout>, Res<UiScale>),
    (mut last, time): (ResMut<LastTouch>, Res<Time<Real>>),
) {
    if !touches.is_empty() {
        last.0 = Some(time.elapsed());
        set_touch_layout(layout, true);
    }
    for touch @ &TouchInput { id, position: at, phase, .. } in touches.read() {
        let target = (phase == TouchPhase::Started)
            .then(|| target_at(at * window.scale_factor(), &targets))
            .flatten();
        let is_mashed = phase == TouchPhase::Started
            && is_on_button(at, window.size())
            && grace.note_fight_press();
        match (phase, page_finger.0.as_mut().filter(|finger| finger.id == id)) {
            (TouchPhase::Started, _) if is_mashed || grace.ignores_presses() => {}
            (TouchPhase::Started, _) if target.is_some() || *screen != Screen::Match => {
                page_finger.0 = Some(Finger { id, at, is_scrolling: false, target });
            }
            (_, None) => fingers.follow(touch, window.size(), &mut controls),
            (TouchPhase::Moved, Some(finger)) => {
                if finger.at.distance(at) > SCROLL_THRESHOLD {
                    finger.is_scrolling = true;
                }
                if finger.is_scrolling {
                    scroll.0 += (std::mem::replace(&mut finger.at, at).y - at.y) / scale.0;
                }
            }
            (_, Some(finger)) => {
                if let Some(target) = finger.target
                    && phase == TouchPhase::Ended
                    && !finger.is_scrolling
                {
                    clicker.click(target, at);
                }
                page_finger.0 = None;
            }
        }
    }
}

/// The click target at `point`. An item's arrows take precedence over the item.
fn target_at(point: Vec2, targets: &ClickTargets) -> Option<ClickTarget> {
    let under = targets
        .iter()
        .filter(|(_, node, place, shown)| shown.get() && node.contains_point(**place, point));
    under.map(|(target, ..)| *target).min_by_key(|target| target.step == Step::Press)
}
