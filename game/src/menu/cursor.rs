//! The menu's focus, and whether a text field or a rebinding is capturing input.

use bevy::prelude::*;

use crate::controls::{BindingSet, Control};
use crate::flow::ScreenOpened;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cursor>();
    app.add_observer(|_: On<ScreenOpened>, mut cursor: ResMut<Cursor>| *cursor = default());
}

/// Where the focus is on the open page. It is reset when a screen opens.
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
