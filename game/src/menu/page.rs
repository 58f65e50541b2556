//! A page of a menu as plain data, and how the focus moves through it.

use bevy::prelude::default;

use super::action::MenuAction;
use super::cursor::Cursor;
use crate::controls::Nav;
use crate::flow::{Activated, Step};
use crate::scene::Portrait;

/// Everything that one screen's menu shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// The heading's lines, in capitals.
    pub heading: Vec<String>,
    pub subheading: String,
    /// The winners' portraits, which stand over the subheading.
    pub winners: Vec<Portrait>,
    /// The rows of items. Left and right change a lone item's value, or move along a longer row.
    pub rows: Vec<Vec<Item>>,
    /// Panels beside the menu.
    pub panels: Vec<Panel>,
    /// How many of the first panels must be seen without scrolling. In portrait they come before the
    /// rows, and the notices are pinned.
    pub leading_panels: usize,
    pub notices: Vec<String>,
    /// The action of Escape, or of a gamepad's back button.
    pub back: Option<MenuAction>,
    /// Whether the page keeps to a corner, and leaves the scene unshaded.
    pub is_minimal: bool,
    /// Whether the notices stay in the top corner, however far the page is scrolled.
    pub pins_notices: bool,
    /// Whether the page leaves room at the top for the fighters' cards.
    pub is_under_cards: bool,
}

/// A button, a choice of values, a card or a label.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub label: String,
    pub value: Option<String>,
    /// Whether left and right cycle through the item's values.
    pub cycles: bool,
    /// Whether the item is only as wide as its label.
    pub is_narrow: bool,
    /// Whether the label is text that is being typed.
    pub is_field: bool,
    /// An item that does nothing is only a label, and cannot have the focus.
    pub action: Option<MenuAction>,
    pub picture: Option<Portrait>,
    /// `Some` makes the item a card, with its picture over its label. `true` marks the chosen
    /// card.
    pub card: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    pub title: String,
    pub lines: Vec<Line>,
    /// A link that is drawn beside the lines as a QR code.
    pub qr_link: Option<String>,
    pub picture: Option<Portrait>,
}

/// One line of a [`Panel`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub left: String,
    /// Smaller text under `left`.
    pub note: String,
    pub right: String,
    /// Whether `right` is drawn in green.
    pub is_ready: bool,
    /// The columns of a table.
    pub cells: Vec<String>,
    pub picture: Option<Portrait>,
    /// Colours the line as this side.
    pub side: Option<usize>,
}

impl Page {
    /// The row and the column of the focused item, which is the focusable one nearest to the
    /// cursor.
    pub fn focus(&self, cursor: &Cursor) -> Option<(usize, usize)> {
        self.focusable()
            .min_by_key(|(row, column)| (row.abs_diff(cursor.row), column.abs_diff(cursor.column)))
    }

    /// The row and the column of the chosen card.
    pub fn chosen(&self) -> Option<(usize, usize)> {
        self.focusable().find(|(row, column)| self.rows[*row][*column].card == Some(true))
    }

    pub fn focused_action(&self, cursor: &Cursor) -> Option<MenuAction> {
        self.focus(cursor).and_then(|(row, column)| self.rows[row][column].action)
    }

    /// Applies a navigation command: moves the cursor, or returns the action that it activates.
    pub fn navigate(&self, cursor: &mut Cursor, nav: Nav) -> Option<Activated<MenuAction>> {
        let (row, column) = self.focus(cursor)?;
        let item = &self.rows[row][column];
        let step = if nav == Nav::Left { Step::Previous } else { Step::Next };
        let rows = || self.focusable().map(|(row, _)| row);
        let mut beside = self.focusable().filter(|stop| stop.0 == row).map(|(_, column)| column);
        match nav {
            Nav::Up => {
                cursor.row =
                    rows().rfind(|other| *other < row).or(rows().next_back()).unwrap_or(row)
            }
            Nav::Down => {
                cursor.row = rows().find(|other| *other > row).or(rows().next()).unwrap_or(row)
            }
            Nav::Left | Nav::Right if item.cycles => {
                return item.action.map(|action| Activated { action, step });
            }
            Nav::Left => cursor.column = beside.rfind(|other| *other < column).unwrap_or(column),
            Nav::Right => cursor.column = beside.find(|other| *other > column).unwrap_or(column),
            Nav::Confirm => return item.action.map(Activated::pressed),
            Nav::Back | Nav::Pause => return self.back.map(Activated::pressed),
        }
        None
    }

    fn focusable(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let items = self
            .rows
            .iter()
            .enumerate()
            .flat_map(|(row, items)| (0..items.len()).map(move |column| (row, column)));
        items.filter(|(row, column)| self.rows[*row][*column].action.is_some())
    }
}

impl Item {
    pub fn button(label: impl Into<String>, action: MenuAction) -> Self {
        Self { action: Some(action), ..Self::label(label, None) }
    }

    pub fn narrow_button(label: impl Into<String>, action: MenuAction) -> Self {
        Self { is_narrow: true, ..Self::button(label, action) }
    }

    pub fn choice(label: impl Into<String>, value: impl Into<String>, action: MenuAction) -> Self {
        Self { value: Some(value.into()), cycles: true, ..Self::button(label, action) }
    }

    pub fn card(
        label: String,
        picture: Option<Portrait>,
        is_chosen: bool,
        action: MenuAction,
    ) -> Self {
        Self { picture, card: Some(is_chosen), ..Self::button(label, action) }
    }

    pub fn label(label: impl Into<String>, value: Option<String>) -> Self {
        Self {
            label: label.into(),
            value,
            cycles: false,
            is_narrow: false,
            is_field: false,
            action: None,
            picture: None,
            card: None,
        }
    }
}

impl Panel {
    pub fn text(title: impl Into<String>, lines: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            title: title.into(),
            lines: lines.into_iter().map(|line| Line { left: line.into(), ..default() }).collect(),
            ..default()
        }
    }
}

/// One row for each item.
pub fn column(items: impl IntoIterator<Item = Item>) -> Vec<Vec<Item>> {
    items.into_iter().map(|item| vec![item]).collect()
}
