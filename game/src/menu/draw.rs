//! Draws the page. It is rebuilt only when it changes, and the focus is painted on every frame.

use bevy::prelude::*;
use bevy::ui::FocusPolicy;

use super::act::Act;
use super::book::{OpenPage, refresh};
use super::cursor::Cursor;
use super::page::{Item, Page, Panel};
use crate::flow::Step;
use crate::lettering::Lettering;
use crate::theme::{AMBER, CREAM, DIM, INK, PLATE, SIDES, text};

/// With more rows than this, they are drawn smaller.
const ROOMY_ROWS: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (rebuild.run_if(resource_changed::<OpenPage>), paint_focus).chain().after(refresh));
}

#[derive(Component)]
struct Root;

/// A place that can be pointed at: an item, or one of its arrows.
#[derive(Component, Clone, Copy)]
pub(super) struct Spot {
    pub row: usize,
    pub column: usize,
    pub step: Step,
}

/// An item, by its id.
#[derive(Component)]
pub struct Widget(pub Act);

fn rebuild(mut commands: Commands, page: Res<OpenPage>, roots: Query<Entity, With<Root>>) {
    roots.iter().for_each(|root| commands.entity(root).despawn());
    let Some(page) = &page.0 else { return };
    debug!("page: {} {}", page.subheading, page.notices.join(" "));
    let scrim =
        [(0.94, 0.0), (0.8, 36.0), (0.0, 62.0)].map(|(alpha, at)| ColorStop::new(INK.with_alpha(alpha), percent(at)));
    let screen = Node {
        width: percent(100),
        height: percent(100),
        padding: UiRect::axes(px(56), px(28)),
        justify_content: JustifyContent::SpaceBetween,
        ..default()
    };
    commands
        .spawn((Root, screen, GlobalZIndex(2), BackgroundGradient::from(LinearGradient::to_right(scrim.into()))))
        .with_children(|root| {
            root.spawn(stack(480, JustifyContent::Center, 7)).with_children(|menu| spawn_menu(menu, page));
            root.spawn(stack(520, JustifyContent::FlexEnd, 10)).with_children(|side| {
                for notice in &page.notices {
                    side.spawn((plate(), BackgroundColor(AMBER), children![text(notice, 18.0, INK)]));
                }
                page.panels.iter().for_each(|panel| spawn_panel(side, panel));
            });
        });
}

fn stack(width: u16, justify_content: JustifyContent, gap: u16) -> Node {
    Node { width: px(width), flex_direction: FlexDirection::Column, justify_content, row_gap: px(gap), ..default() }
}

fn plate() -> Node {
    let (padding, border_radius) = (UiRect::axes(px(18), px(12)), BorderRadius::all(px(8)));
    Node { padding, border_radius, ..stack(520, JustifyContent::Start, 5) }
}

fn spawn_menu(menu: &mut ChildSpawnerCommands, page: &Page) {
    for line in page.heading {
        menu.spawn(Lettering::new(line, if page.heading.len() > 1 { 104.0 } else { 58.0 }));
    }
    if !page.subheading.is_empty() {
        menu.spawn((text(&page.subheading, 17.0, CREAM), Node { margin: UiRect::vertical(px(10)), ..default() }));
    }
    let height = if page.rows.len() > ROOMY_ROWS { 38.0 } else { 48.0 };
    for (row, items) in page.rows.iter().enumerate() {
        menu.spawn(Node { height: px(height), column_gap: px(7), ..default() }).with_children(|parent| {
            for (column, item) in items.iter().enumerate() {
                spawn_item(parent, item, Spot { row, column, step: Step::Press });
            }
        });
    }
}

fn spawn_item(row: &mut ChildSpawnerCommands, item: &Item, spot: Spot) {
    let node = Node {
        flex_grow: f32::from(!item.is_narrow),
        flex_basis: if item.is_narrow { Val::Auto } else { px(0) },
        padding: UiRect::horizontal(px(16)),
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(6)),
        overflow: Overflow::clip(),
        ..default()
    };
    let mut cell = row.spawn(node);
    if let Some(act) = item.act {
        cell.insert((spot, Button, Widget(act)));
    }
    let words = |words: &str| (text(words, 20.0, if item.act.is_some() { CREAM } else { DIM }), TextLayout::no_wrap());
    cell.with_children(|cell| {
        cell.spawn((words(&item.label), Node { flex_grow: 1.0, ..default() }));
        let arrow = |sign, step| {
            let node = Node { padding: UiRect::all(px(10)), ..default() };
            (Spot { step, ..spot }, Interaction::None, FocusPolicy::Block, node, children![words(sign)])
        };
        if item.cycles {
            cell.spawn(arrow("<", Step::Back));
        }
        if let Some(value) = &item.value {
            cell.spawn((
                Node { min_width: px(130), justify_content: JustifyContent::Center, ..default() },
                children![words(value)],
            ));
        }
        if item.cycles {
            cell.spawn(arrow(">", Step::Forth));
        }
    });
}

fn spawn_panel(side: &mut ChildSpawnerCommands, panel: &Panel) {
    side.spawn((plate(), BackgroundColor(INK.with_alpha(0.98)))).with_children(|plate| {
        plate.spawn(text(&panel.title.to_uppercase(), 15.0, AMBER));
        for line in &panel.lines {
            let colour = line.side.map_or(CREAM, |side| SIDES[side]);
            plate.spawn((
                Node { justify_content: JustifyContent::SpaceBetween, ..default() },
                children![
                    (text(&line.left, 17.0, colour), TextLayout::linebreak(LineBreak::WordOrCharacter)),
                    (text(&line.right, 17.0, CREAM), TextLayout::no_wrap()),
                ],
            ));
        }
    });
}

fn paint_focus(
    (page, cursor): (Res<OpenPage>, Res<Cursor>),
    mut items: Query<(Entity, &Spot, &mut BackgroundColor), With<Button>>,
    children: Query<&Children>,
    mut texts: Query<&mut TextColor>,
) {
    let focus = page.0.as_ref().and_then(|page| page.focus(&cursor));
    for (entity, spot, mut background) in &mut items {
        let (plate, ink) = if focus == Some((spot.row, spot.column)) { (AMBER, INK) } else { (PLATE, CREAM) };
        if background.set_if_neq(BackgroundColor(plate)) {
            let mut inside = texts.iter_many_mut(children.iter_descendants(entity));
            while let Some(mut colour) = inside.fetch_next() {
                colour.0 = ink;
            }
        }
    }
}
