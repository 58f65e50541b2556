//! Where the focus is.

use bevy::prelude::*;

use crate::controls::{BindingSet, Control};
use crate::flow::Opened;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cursor>();
    app.add_observer(|_: On<Opened>, mut cursor: ResMut<Cursor>| *cursor = default());
}

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    pub column: usize,
    /// Whether the page has been up, and has put it on whatever is chosen there.
    pub(super) is_placed: bool,
    pub(super) waiting: Option<Waiting>,
}

/// What the next presses are for, if not for moving about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Waiting {
    Text(Field),
    Binding(BindingSet, Control),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Link,
    Turn,
}
