//! Has the page put real buttons over the items that a browser lets act only inside a tap.
//! `game/web/controls.js` is the other side.

use bevy::prelude::*;
use bevy::ui::{CalculatedClip, UiSystems};
use serde::Serialize;

use super::action::MenuAction;
use super::pointer::Clicker;
use super::widgets::{ClickTarget, Widget};
use crate::flow::{Online, ReplayAction, RoomAction, Step};
use crate::platform::{self, PlatformEvent};
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, place.after(UiSystems::PostLayout)).add_observer(click);
}

#[derive(Serialize)]
struct Control {
    id: String,
    /// What the page does inside the tap, and with which text.
    act: &'static str,
    text: String,
    /// For a screen reader.
    label: String,
    /// Left, top, width and height, in logical pixels.
    #[serde(rename = "box")]
    bounds: [f32; 4],
}

fn act_and_label(action: MenuAction) -> Option<(&'static str, String)> {
    Some(match action {
        MenuAction::Room(RoomAction::CopyLink) => ("copy", tr!("copy-link")),
        MenuAction::Room(RoomAction::ShareLink) => ("share", tr!("share")),
        MenuAction::PasteLink => ("paste", tr!("paste-link")),
        MenuAction::Replay(ReplayAction::ChooseFile) => ("chooseFile", tr!("open-file")),
        MenuAction::Type(field) => ("type", field.label()),
        _ => return None,
    })
}

fn place(
    targets: Query<(&ClickTarget, &ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>)>,
    online: Option<Res<Online>>,
    window: Single<&Window>,
    mut placed: Local<String>,
) {
    let visible =
        |node: &ComputedNode, place: &UiGlobalTransform, clip: Option<&CalculatedClip>| {
            let whole = Rect::from_center_size(place.translation, node.size);
            let Rect { min, max } = clip.map_or(whole, |clip| whole.intersect(clip.clip));
            Rect { min: min / window.scale_factor(), max: max / window.scale_factor() }
        };
    let mut controls = Vec::new();
    for (target, node, place, clip) in targets.iter().filter(|(it, ..)| it.step == Step::Press) {
        let Some((act, label)) = act_and_label(target.action) else { continue };
        let area = visible(node, place, clip);
        // An item's arrows stay the canvas's, so its button comes in pieces around them.
        let arrows =
            targets.iter().filter(|(it, ..)| it.action == target.action && it.step != Step::Press);
        let arrows = arrows.map(|(_, node, place, _)| visible(node, place, None));
        let mut edges: Vec<_> = arrows.chain([area]).flat_map(|it| [it.min.x, it.max.x]).collect();
        edges.sort_by(f32::total_cmp);
        for piece in edges.chunks_exact(2).filter(|it| it[1] - it[0] >= 1.0 && !area.is_empty()) {
            controls.push(Control {
                id: format!("{:?}", target.action),
                act,
                text: online.as_ref().map(|it| it.invitation.to_string()).unwrap_or_default(),
                label: label.clone(),
                bounds: [piece[0], area.min.y, piece[1] - piece[0], area.height()],
            });
        }
    }
    let json = serde_json::to_string(&controls).expect("a control has only text for keys");
    if json != *placed {
        platform::place_controls(&json);
        *placed = json;
    }
}

fn click(event: On<PlatformEvent>, mut clicker: Clicker, items: Query<&ClickTarget, With<Widget>>) {
    if let PlatformEvent::Clicked { id, at } = &*event
        && let Some(target) = items.iter().find(|target| format!("{:?}", target.action) == *id)
    {
        clicker.click(*target, *at);
    }
}
