//! The nodes of a page's items and panels.
//!
//! Invariant: nothing has a fixed height, and any text may wrap. So a longer language or name grows
//! the page, which scrolls. What does not fit beside a label goes under it, so that no word is
//! squeezed until it breaks.

use bevy::prelude::*;
use bevy::ui::FocusPolicy;

use super::action::MenuAction;
use super::page::{Item, Line, Panel};
use super::qr;
use crate::flow::{LessonAction, Screen, Step};
use crate::scene::{Portrait, Portraits};
use crate::theme::{AMBER, CREAM, DIM, INK, SIDES, text};

const SIDE_PICTURE: f32 = 132.0;
/// A panel's picture goes under its text, if that would otherwise be less wide than this.
const LEAST_TEXT_WIDTH: f32 = 150.0;
const CELL_WIDTH: f32 = 47.0;

/// A node that can be clicked or tapped: an item, or one of its arrows.
#[derive(Component, Clone, Copy)]
pub(super) struct ClickTarget {
    pub row: usize,
    pub column: usize,
    pub action: MenuAction,
    pub step: Step,
}

/// Marks an item's node with its id, by which tests and scripts find it.
#[derive(Component)]
pub struct Widget(pub MenuAction);

/// The components that make a HUD node open the pause menu.
pub fn pause_button() -> impl Bundle {
    hud_button(MenuAction::Open(Screen::Pause))
}

/// The components that make a HUD node skip the lesson's task.
pub fn skip_button() -> impl Bundle {
    hud_button(MenuAction::Lesson(LessonAction::SkipTask))
}

fn hud_button(action: MenuAction) -> impl Bundle {
    (
        ClickTarget { row: 0, column: 0, action, step: Step::Press },
        Interaction::None,
        Widget(action),
    )
}

/// A column as wide as its parent.
pub(super) fn stack(gap: u16) -> Node {
    Node {
        width: percent(100),
        flex_direction: FlexDirection::Column,
        flex_shrink: 0.0,
        row_gap: px(gap),
        ..default()
    }
}

fn plate() -> Node {
    Node {
        padding: UiRect::axes(px(18), px(12)),
        border_radius: BorderRadius::all(px(10)),
        flex_direction: FlexDirection::Row,
        column_gap: px(12),
        ..stack(0)
    }
}

fn centred() -> Node {
    Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..default() }
}

/// Text that wraps, even within a word, where there is too little room.
fn wrapping_text(words: &str, size: f32, colour: Color, justify: Justify) -> impl Bundle {
    let layout = TextLayout::new(justify, LineBreak::WordOrCharacter);
    (text(words, size, colour), layout)
}

/// How an item is drawn, for the page and the row that it is in.
#[derive(Clone, Copy)]
pub(super) struct ItemLayout {
    pub arrow_width: f32,
    /// How many items share the row.
    pub items_in_row: usize,
    pub is_narrow: bool,
}

fn item_node(item: &Item, item_layout: ItemLayout) -> Node {
    let margin = match (item_layout.items_in_row, item_layout.is_narrow) {
        (3.., true) => 5,
        (3.., false) | (2, true) => 9,
        _ => 16,
    };
    let node = Node {
        flex_grow: f32::from(!item.is_narrow),
        flex_basis: if item.is_narrow { Val::Auto } else { px(0) },
        flex_shrink: 0.0,
        min_width: px(item_layout.arrow_width),
        padding: UiRect {
            left: px(margin),
            right: px(if item.cycles { 0 } else { margin }),
            ..default()
        },
        align_items: AlignItems::Center,
        border: UiRect::all(px(if item.is_field { 2 } else { 0 })),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    if item.card.is_none() {
        return Node {
            flex_wrap: FlexWrap::Wrap,
            align_content: AlignContent::Center,
            column_gap: px(6),
            ..node
        };
    }
    Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::Center,
        padding: UiRect::axes(px(if item_layout.is_narrow { 0 } else { 4 }), px(4)),
        border: UiRect::all(px(3)),
        ..node
    }
}

pub(super) fn spawn_item(
    row: &mut ChildSpawnerCommands,
    item: &Item,
    target: Option<ClickTarget>,
    item_layout: ItemLayout,
    portraits: &mut Portraits,
) {
    let size = match (item_layout.items_in_row, item_layout.is_narrow) {
        (4.., true) => 14.0,
        (3.., _) | (2, true) => 17.0,
        _ => 20.0,
    };
    let mut cell = row.spawn((
        item_node(item, item_layout),
        BorderColor::all(if item.card == Some(true) { CREAM } else { Color::NONE }),
    ));
    if item.is_field {
        cell.insert((BackgroundColor(INK), BorderColor::all(AMBER)));
    } else if target.is_none() && item.value.is_some() {
        // The value is at the far end of the row, where the shade over the scene is thin.
        cell.insert(BackgroundColor(INK));
    }
    if let Some(target) = target {
        cell.insert((target, Button, Widget(target.action)));
    }
    let colour = if target.is_none() && item.value.is_some() { DIM } else { CREAM };
    cell.with_children(|cell| {
        if item.card.is_some() {
            if let Some(picture) = &item.picture {
                cell.spawn(portraits.filling(picture));
            }
            cell.spawn(wrapping_text(&item.label, f32::min(size, 17.0), colour, Justify::Center));
            if let Some(value) = &item.value {
                cell.spawn(wrapping_text(value, 14.0, colour, Justify::Center));
            }
            return;
        }
        cell.spawn(Node { flex_grow: 1.0, min_width: px(0), ..default() }).with_children(|place| {
            place
                .spawn(wrapping_text(&item.label, size, colour, Justify::Left))
                .insert_if(TextLayout::no_wrap(), || item.is_narrow);
        });
        let Some(value) = &item.value else { return };
        let arrows = target.filter(|_| item.cycles);
        cell.spawn(at_end()).with_children(|end| {
            spawn_arrow(end, arrows, Step::Previous, item_layout);
            let least = if !item.cycles {
                0
            } else if item_layout.is_narrow {
                70
            } else {
                165
            };
            end.spawn(Node { min_width: px(least), column_gap: px(6), ..centred() }).with_children(
                |place| {
                    if let Some(picture) = &item.picture {
                        place.spawn(portraits.node(picture, 32.0));
                    }
                    place.spawn(wrapping_text(value, size, colour, Justify::Center));
                },
            );
            spawn_arrow(end, arrows, Step::Next, item_layout);
        });
    });
}

/// What is at the right end of a wrapping row, or of the line under it.
fn at_end() -> Node {
    Node { margin: UiRect::left(Val::Auto), min_width: px(0), ..centred() }
}

fn spawn_arrow(
    parent: &mut ChildSpawnerCommands,
    item: Option<ClickTarget>,
    step: Step,
    item_layout: ItemLayout,
) {
    let Some(item) = item else { return };
    let side = px(item_layout.arrow_width);
    parent.spawn((
        ClickTarget { step, ..item },
        Interaction::None,
        FocusPolicy::Block,
        Node { width: side, min_height: side, flex_shrink: 0.0, ..centred() },
        children![text(if step == Step::Previous { "‹" } else { "›" }, 28.0, CREAM)],
    ));
}

pub(super) fn spawn_notice(side: &mut ChildSpawnerCommands, notice: &str) {
    side.spawn((
        plate(),
        BackgroundColor(AMBER),
        children![wrapping_text(notice, 18.0, INK, Justify::Left)],
    ));
}

pub(super) fn spawn_panel(
    side: &mut ChildSpawnerCommands,
    panel: &Panel,
    is_narrow: bool,
    portraits: &mut Portraits,
) {
    let padding = UiRect::axes(px(if is_narrow { 12 } else { 18 }), px(12));
    let node = Node { flex_wrap: FlexWrap::Wrap, row_gap: px(8), padding, ..plate() };
    side.spawn((node, BackgroundColor(INK))).with_children(|plate| {
        plate.spawn(filling_column(LEAST_TEXT_WIDTH, 5)).with_children(|lines| {
            lines.spawn(wrapping_text(&panel.title.to_uppercase(), 15.0, AMBER, Justify::Left));
            for line in &panel.lines {
                spawn_line(lines, line, is_narrow, portraits);
            }
        });
        if let Some(code) = panel.qr_link.as_deref().and_then(qr::picture) {
            let node = Node {
                width: px(SIDE_PICTURE),
                height: px(SIDE_PICTURE),
                flex_shrink: 0.0,
                ..default()
            };
            plate.spawn((ImageNode::new(portraits.images.add(code)), node));
        }
        if let Some(picture) = &panel.picture {
            let share = if matches!(picture, Portrait::Arena(_)) { 0.72 } else { 1.0 };
            let height = SIDE_PICTURE * share * if is_narrow { 0.7 } else { 1.0 };
            plate.spawn(portraits.node(picture, height));
        }
    });
}

/// A column that takes the rest of its row, and asks for the width `least`.
fn filling_column(least: f32, gap: u16) -> Node {
    Node {
        flex_grow: 1.0,
        flex_shrink: 1.0,
        flex_basis: px(least),
        min_width: px(0),
        width: Val::Auto,
        ..stack(gap)
    }
}

fn spawn_line(
    lines: &mut ChildSpawnerCommands,
    line: &Line,
    is_narrow: bool,
    portraits: &mut Portraits,
) {
    let row = Node { align_items: AlignItems::Center, column_gap: px(8), ..default() };
    lines.spawn(row.clone()).with_children(|whole| {
        if let Some(picture) = &line.picture {
            let is_large = !line.cells.is_empty() && !is_narrow;
            whole.spawn(portraits.node(picture, if is_large { 48.0 } else { 28.0 }));
        }
        whole.spawn(filling_column(0.0, 0)).with_children(|column| {
            let wrapping = Node { flex_wrap: FlexWrap::Wrap, ..row };
            column.spawn(wrapping).with_children(|row| spawn_line_texts(row, line));
            if !line.note.is_empty() {
                column.spawn(wrapping_text(&line.note, 15.0, CREAM, Justify::Left));
            }
        });
    });
}

fn spawn_line_texts(row: &mut ChildSpawnerCommands, line: &Line) {
    let colour = line.side.map_or(CREAM, |side| SIDES[side]);
    row.spawn(wrapping_text(&line.left, 17.0, colour, Justify::Left));
    let is_player = line.side.is_some();
    if !line.right.is_empty() {
        let (size, colour) = if is_player { (17.0, CREAM) } else { (15.0, DIM) };
        let colour = if line.is_ready { SIDES[3] } else { colour };
        row.spawn((at_end(), children![wrapping_text(&line.right, size, colour, Justify::Right)]));
    }
    if !line.cells.is_empty() {
        let (size, colour) = if is_player { (20.0, CREAM) } else { (13.0, DIM) };
        row.spawn(at_end()).with_children(|cells| {
            for cell in &line.cells {
                let node = Node { width: px(CELL_WIDTH), flex_shrink: 0.0, ..centred() };
                cells.spawn((node, children![(text(cell, size, colour), TextLayout::no_wrap())]));
            }
        });
    }
}
