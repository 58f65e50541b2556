//! Menus. Each screen has a system that makes its page, as plain data, which is drawn when it
//! changes.
//!
//! Invariant: whatever an item does is an [`MenuAction`], which a key, a gamepad, the mouse and a
//! finger reach alike. The action is also the item's id, whatever its label says and wherever it
//! is.

mod action;
mod cursor;
mod draw;
mod gallery;
mod gauntlet;
mod grace;
mod hosting;
mod join;
mod keys;
mod lab;
mod lobby;
mod move_list;
mod moves;
mod page;
mod page_controls;
mod pages;
mod parts;
mod pointer;
mod qr;
mod registry;
mod results;
mod room_panels;
mod rules;
mod rules_text;
mod settings;
mod touch;
mod typing;
mod widgets;

use bevy::prelude::*;

#[cfg(test)]
pub use action::MenuAction;
pub use cursor::Cursor;
pub use widgets::{pause_button, skip_button};
#[cfg(test)]
pub use {cursor::TextField, registry::OpenPage, typing::EditEnd, widgets::Widget};

/// Pages and keys, which work whether or not anything is drawn.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        registry::plugin,
        cursor::plugin,
        action::plugin,
        grace::plugin,
        keys::plugin,
        typing::plugin,
    ));
    app.add_plugins((
        pages::plugin,
        join::plugin,
        lobby::plugin,
        rules::plugin,
        lab::plugin,
        settings::plugin,
    ));
    app.add_plugins((
        gallery::plugin,
        gauntlet::plugin,
        hosting::plugin,
        moves::plugin,
        results::plugin,
    ));
}

pub fn drawing(app: &mut App) {
    app.add_plugins((draw::plugin, pointer::plugin, touch::plugin));
    if crate::platform::IS_WEB {
        app.add_plugins(page_controls::plugin);
    }
}
