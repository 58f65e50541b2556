//! Menus. Each screen has a system that makes its page, as plain data, which is drawn when it
//! changes.
//!
//! Invariant: whatever an item does is an [`Act`], which a key, a gamepad, the mouse and a finger
//! reach alike. The act is also the item's id, whatever its label says and wherever it is.

mod act;
mod book;
mod cursor;
mod door;
mod draw;
mod gallery;
mod keys;
mod lab;
mod lobby;
mod page;
mod pages;
mod parts;
mod pointer;
mod qr;
mod results;
mod rules;
mod settings;
mod taps;
mod typing;
mod widgets;

use bevy::prelude::*;

#[cfg(test)]
pub use act::Act;
pub use cursor::Cursor;
pub use widgets::pause_button;
#[cfg(test)]
pub use {book::OpenPage, cursor::Field, widgets::Widget};

/// Pages and keys, which work whether or not anything is drawn.
pub fn plugin(app: &mut App) {
    app.add_plugins((book::plugin, cursor::plugin, act::plugin, keys::plugin, typing::plugin));
    app.add_plugins((
        pages::plugin,
        door::plugin,
        lobby::plugin,
        rules::plugin,
        lab::plugin,
        settings::plugin,
    ));
    app.add_plugins((gallery::plugin, results::plugin));
}

pub fn drawing(app: &mut App) {
    app.add_plugins((draw::plugin, pointer::plugin, taps::plugin));
}
