//! Menus. A screen is a [`Page`] of plain data, made afresh from the game and drawn when it changes.
//!
//! Invariant: whatever an item does is an [`Act`], which a key, a gamepad and the mouse reach alike.

mod cursor;
mod draw;
mod lab;
mod lobby;
mod pages;
mod pointer;

use bevy::prelude::*;

pub use cursor::{Cursor, Nav, Waiting};
pub use lab::{clock, dummy_name, speed_name};
pub use pages::control_hints;

use crate::flow::Act;

pub fn plugin(app: &mut App) {
    app.add_plugins((draw::plugin, pointer::plugin));
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// In capitals, one entry a line.
    pub heading: &'static [&'static str],
    pub subheading: String,
    /// Left and right change a lone item's value, or move between the items of a longer row.
    pub rows: Vec<Vec<Item>>,
    /// Panels beside the menu.
    pub panels: Vec<Panel>,
    pub notice: Option<String>,
    pub back: Option<Act>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub label: String,
    pub value: Option<String>,
    /// Whether left and right go through its values.
    pub cycles: bool,
    /// Whether it is only as wide as its label.
    pub is_narrow: bool,
    /// An item that does nothing is only a label, and cannot have the focus.
    pub act: Option<Act>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    pub title: String,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub left: String,
    pub right: String,
    /// Colours the line as this side.
    pub side: Option<usize>,
}

impl Item {
    fn button(label: impl Into<String>, act: Act) -> Self {
        Self { label: label.into(), value: None, cycles: false, is_narrow: false, act: Some(act) }
    }

    fn aside(label: &str, act: Act) -> Self {
        Self { is_narrow: true, ..Self::button(label, act) }
    }

    fn choice(label: &str, value: impl Into<String>, act: Act) -> Self {
        Self { value: Some(value.into()), cycles: true, ..Self::button(label, act) }
    }

    fn label(label: impl Into<String>, value: Option<String>) -> Self {
        Self { label: label.into(), value, cycles: false, is_narrow: false, act: None }
    }
}

impl Panel {
    fn text(title: impl Into<String>, lines: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            title: title.into(),
            lines: lines.into_iter().map(|line| Line { left: line.into(), ..default() }).collect(),
        }
    }
}

/// One row for each item.
fn column(items: impl IntoIterator<Item = Item>) -> Vec<Vec<Item>> {
    items.into_iter().map(|item| vec![item]).collect()
}
