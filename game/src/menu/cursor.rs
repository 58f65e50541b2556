//! Where the focus is, and what is being typed.

use bevy::prelude::*;

use crate::controls::{Control, Hardware};
use crate::flow::Opened;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cursor>().init_resource::<TypedLink>();
    app.add_observer(|_: On<Opened>, mut cursor: ResMut<Cursor>| *cursor = default());
}

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    pub column: usize,
    pub(super) waiting: Option<Waiting>,
}

/// What the next presses are for, if not for moving about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Waiting {
    Name,
    Link,
    Turn,
    Binding(Hardware, Control),
}

/// What has been typed as a link to join.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct TypedLink(String);

impl TypedLink {
    pub const LONGEST: usize = 8192;
}

/// Adds what is printable of `typed` to `text`, up to `limit` characters in all.
pub(super) fn type_into(text: &mut String, limit: usize, typed: &str) {
    let room = limit.saturating_sub(text.chars().count());
    text.extend(typed.chars().filter(|letter| !letter.is_control()).take(room));
}
