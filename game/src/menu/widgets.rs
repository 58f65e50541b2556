//! The nodes of a page's items and panels.
//!
//! Invariant: nothing has a fixed height, and any text may wrap. So a longer language or name grows
//! the page, which scrolls.

use bevy::prelude::*;
use bevy::ui::FocusPolicy;

use super::action::MenuAction;
use super::page::{Item, Line, Panel};
use super::qr;
use crate::flow::{LessonAction, Screen, Step};
use crate::scene::{Portrait, Portraits};
use crate::theme::{AMBER, CREAM, DIM, INK, SIDES, text};

const SIDE_PICTURE: f32 = 132.0;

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
}

fn item_node(item: &Item, item_layout: ItemLayout) -> Node {
    let margin = if item_layout.items_in_row > 2 { 9 } else { 16 };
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
        return node;
    }
    Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::Center,
        padding: UiRect::all(px(4)),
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
    let size = if item_layout.items_in_row > 2 { 17.0 } else { 20.0 };
    let mut cell = row.spawn((
        item_node(item, item_layout),
        BorderColor::all(if item.card == Some(true) { CREAM } else { Color::NONE }),
    ));
    if item.is_field {
        cell.insert((BackgroundColor(INK), BorderColor::all(AMBER)));
    }
    if let Some(target) = target {
        cell.insert((target, Button, Widget(target.action)));
    }
    let colour = if target.is_none() && item.value.is_some() { DIM } else { CREAM };
    let arrow = |cell: &mut ChildSpawnerCommands, sign, step| {
        if let Some(target) = target.filter(|_| item.cycles) {
            let node = Node {
                width: px(item_layout.arrow_width),
                align_self: AlignSelf::Stretch,
                flex_shrink: 0.0,
                ..centred()
            };
            cell.spawn((
                ClickTarget { step, ..target },
                Interaction::None,
                FocusPolicy::Block,
                node,
                children![text(sign, 28.0, colour)],
            ));
        }
    };
    cell.with_children(|cell| {
        if item.card.is_some() {
            if let Some(picture) = &item.picture {
                cell.spawn(portraits.filling(picture));
            }
            cell.spawn(wrapping_text(&item.label, 17.0, colour, Justify::Center));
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
        arrow(cell, "‹", Step::Previous);
        if let Some(value) = &item.value {
            let width = if item.cycles { percent(36) } else { Val::Auto };
            cell.spawn(Node {
                min_width: width,
                max_width: percent(58),
                flex_shrink: 0.0,
                column_gap: px(6),
                ..centred()
            })
            .with_children(|place| {
                if let Some(picture) = &item.picture {
                    place.spawn(portraits.node(picture, 32.0));
                }
                place.spawn(wrapping_text(value, size, colour, Justify::Center));
            });
        }
        arrow(cell, "›", Step::Next);
    });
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
    portraits: &mut Portraits,
) {
    side.spawn((plate(), BackgroundColor(INK))).with_children(|plate| {
        plate.spawn(Node { flex_shrink: 1.0, min_width: px(0), ..stack(5) }).with_children(
            |lines| {
                lines.spawn(wrapping_text(&panel.title.to_uppercase(), 15.0, AMBER, Justify::Left));
                for line in &panel.lines {
                    spawn_line(lines, line, portraits);
                }
            },
        );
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
            plate.spawn(portraits.node(
                picture,
                SIDE_PICTURE * if matches!(picture, Portrait::Arena(_)) { 0.72 } else { 1.0 },
            ));
        }
    });
}

fn spawn_line(lines: &mut ChildSpawnerCommands, line: &Line, portraits: &mut Portraits) {
    let is_table = !line.cells.is_empty();
    lines
        .spawn(Node { align_items: AlignItems::Center, column_gap: px(8), ..default() })
        .with_children(|row| {
            if let Some(picture) = &line.picture {
                row.spawn(portraits.node(picture, if is_table { 48.0 } else { 28.0 }));
            }
            row.spawn(Node {
                flex_grow: 1.0,
                flex_shrink: 1.0,
                flex_basis: px(0),
                min_width: px(0),
                ..stack(0)
            })
            .with_children(|left| {
                left.spawn(wrapping_text(
                    &line.left,
                    17.0,
                    line.side.map_or(CREAM, |side| SIDES[side]),
                    Justify::Left,
                ));
                if !line.note.is_empty() {
                    left.spawn(wrapping_text(&line.note, 15.0, CREAM, Justify::Left));
                }
            });
            if !line.right.is_empty() {
                row.spawn((
                    text(&line.right, 17.0, if line.is_ready { SIDES[3] } else { CREAM }),
                    TextLayout::no_wrap(),
                ));
            }
            let (size, colour) = if line.side.is_some() { (20.0, CREAM) } else { (13.0, DIM) };
            for cell in &line.cells {
                let node = Node { width: percent(10.5), flex_shrink: 0.0, ..centred() };
                row.spawn((node, children![(text(cell, size, colour), TextLayout::no_wrap())]));
            }
        });
}
