//! Moving through a page, typing into it, and catching a key to bind.

use std::time::Duration;

use bevy::log::debug;
use coyote_net::MAX_NAME_LENGTH;

use super::Page;
use crate::controls::{Control, Hardware};
use crate::flow::{Act, Game, Screen, Tool};

/// Buttons are still being mashed when the results appear. A key counts as pressed when the frame
/// before began, since it may have waited through all of that frame.
const RESULTS_GRACE: Duration = Duration::from_millis(600);
const LONGEST_LINK: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// Escape or Start: like Back, but it also works during a match.
    Pause,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    pub column: usize,
    pub waiting: Option<Waiting>,
    /// How long this screen has been up.
    pub age: Duration,
}

/// What the next presses are for, if not for moving about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    Name,
    Link,
    Binding(Hardware, Control),
}

impl Page {
    /// The row and the column of the item that has the focus: the nearest to the cursor that can.
    pub fn focus(&self, cursor: &Cursor) -> Option<(usize, usize)> {
        self.stops().min_by_key(|(row, column)| (row.abs_diff(cursor.row), column.abs_diff(cursor.column)))
    }

    fn stops(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let items =
            self.rows.iter().enumerate().flat_map(|(row, items)| (0..items.len()).map(move |column| (row, column)));
        items.filter(|(row, column)| self.rows[*row][*column].act.is_some())
    }
}

impl Game {
    pub fn age_screen(&mut self, elapsed: Duration) {
        let was_deaf = self.ignores_keys();
        self.cursor.age += elapsed;
        if was_deaf && !self.ignores_keys() {
            debug!("keys: taken");
        }
    }

    fn ignores_keys(&self) -> bool {
        self.screen == Screen::Results && self.cursor.age < RESULTS_GRACE
    }

    pub fn navigate(&mut self, nav: Nav) {
        if self.ignores_keys() {
            return;
        }
        match (self.cursor.waiting, self.page(), nav) {
            (Some(Waiting::Link), _, Nav::Confirm) => self.join_typed_link(),
            (Some(_), ..) => self.cursor.waiting = None,
            (None, None, Nav::Pause) => self.act(Act::Open(Screen::Pause), 0),
            // A replay has no use for the directions, so they seek.
            (None, None, Nav::Left | Nav::Right) => self.use_tool(Tool::Seek, if nav == Nav::Left { -1 } else { 1 }),
            (None, None, Nav::Up | Nav::Down) => self.use_tool(Tool::Hit, if nav == Nav::Up { -1 } else { 1 }),
            (None, None, Nav::Confirm) if self.offers(Tool::Seek) => self.use_tool(Tool::Freeze, 0),
            (None, None, _) => {}
            (None, Some(page), _) => self.move_through(&page, nav),
        }
    }

    /// Nobody fights with the mouse, so a click needs no grace.
    pub(super) fn click(&mut self, nav: Nav) {
        if let Some(page) = self.page() {
            self.move_through(&page, nav);
        }
    }

    fn move_through(&mut self, page: &Page, nav: Nav) {
        let Some((row, column)) = page.focus(&self.cursor) else { return };
        let (item, step) = (&page.rows[row][column], if nav == Nav::Left { -1 } else { 1 });
        let rows = || page.stops().map(|(row, _)| row);
        let mut beside = page.stops().filter(|stop| stop.0 == row).map(|(_, column)| column);
        match nav {
            Nav::Up => self.cursor.row = rows().rfind(|other| *other < row).or(rows().next_back()).unwrap_or(row),
            Nav::Down => self.cursor.row = rows().find(|other| *other > row).or(rows().next()).unwrap_or(row),
            Nav::Left | Nav::Right if item.cycles => item.act.into_iter().for_each(|act| self.act(act, step)),
            Nav::Left => self.cursor.column = beside.rfind(|other| *other < column).unwrap_or(column),
            Nav::Right => self.cursor.column = beside.find(|other| *other > column).unwrap_or(column),
            Nav::Confirm => item.act.into_iter().for_each(|act| self.act(act, 0)),
            Nav::Back | Nav::Pause => page.back.into_iter().for_each(|act| self.act(act, 0)),
        }
    }

    /// Takes a press as the new binding, if one is awaited. Escape, Start or the other kind of
    /// device gives up instead.
    pub fn capture(&mut self, from: Hardware, name: &str, nav: Option<Nav>) -> bool {
        let Some(Waiting::Binding(hardware, control)) = self.cursor.waiting else { return false };
        self.cursor.waiting = None;
        if from == hardware && nav != Some(Nav::Pause) {
            self.settings.bindings.bind(hardware, control, name);
        }
        true
    }

    pub fn is_typing(&self) -> bool {
        matches!(self.cursor.waiting, Some(Waiting::Name | Waiting::Link))
    }

    pub fn type_text(&mut self, typed: &str) {
        if let Some((text, limit)) = self.field() {
            let room = limit.saturating_sub(text.chars().count());
            text.extend(typed.chars().filter(|letter| !letter.is_control()).take(room));
        }
    }

    pub fn paste_text(&mut self) {
        let text = self.platform.paste().unwrap_or_default();
        self.type_text(text.trim());
    }

    pub fn erase(&mut self) {
        if let Some((text, _)) = self.field() {
            text.pop();
        }
    }

    fn field(&mut self) -> Option<(&mut String, usize)> {
        match self.cursor.waiting? {
            Waiting::Name => Some((&mut self.settings.name, MAX_NAME_LENGTH)),
            Waiting::Link => Some((&mut self.link_text, LONGEST_LINK)),
            Waiting::Binding(..) => None,
        }
    }
}
