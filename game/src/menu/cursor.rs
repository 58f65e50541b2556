//! The menu's focus, and whether a text field or a rebinding is capturing input.

use bevy::prelude::*;

use crate::controls::{BindingSet, Control};
use crate::flow::{Screen, ScreenOpened};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cursor>().insert_resource(Trail(vec![(Screen::Title, default())]));
    app.add_observer(follow_screen);
}

/// The screens that led from the title to the open one, each with the cursor that it was left at.
#[derive(Resource)]
struct Trail(Vec<(Screen, Cursor)>);

/// Puts the cursor where it was on a screen that the player comes back to, and resets it on any
/// other.
fn follow_screen(opened: On<ScreenOpened>, mut cursor: ResMut<Cursor>, mut trail: ResMut<Trail>) {
    let Trail(trail) = &mut *trail;
    if let Some((_, left_at)) = trail.last_mut() {
        *left_at = Cursor { capture: None, ..*cursor };
    }
    if let Some(index) = trail.iter().position(|(screen, _)| *screen == opened.0) {
        trail.truncate(index + 1);
    } else {
        // These are one step from the title, even for a player who came by a link.
        if matches!(
            opened.0,
            Screen::Online | Screen::Local | Screen::Gauntlet | Screen::Training | Screen::Replays
        ) {
            trail.truncate(1);
        }
        trail.push((opened.0, default()));
    }
    *cursor = trail[trail.len() - 1].1;
}

/// Where the focus is on the open page.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    pub column: usize,
    /// Whether the cursor has had its first position, on the page's chosen card if there is one.
    pub(super) is_placed: bool,
    pub(super) capture: Option<InputCapture>,
}

/// What captures the next presses, in place of menu navigation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InputCapture {
    Text(TextField),
    Binding(BindingSet, Control),
}

/// A text field of the menus. `Turn` is the address of the player's TURN server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextField {
    Name,
    Link,
    Turn,
}
