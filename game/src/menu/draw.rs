//! Draws the page. It is rebuilt only when it changes, and the focus is painted on every frame.

use bevy::prelude::*;
use bevy::ui::FocusPolicy;

use super::act::Act;
use super::book::{OpenPage, refresh};
use super::cursor::Cursor;
use super::page::{Item, Page, Panel};
use super::qr;
use crate::flow::{Opened, Screen, Step};
use crate::lettering::Lettering;
use crate::theme::{AMBER, CREAM, DIM, FINGER, INK, PLATE, SIDES, Shape, text};

/// With more rows than this, they are drawn smaller.
const ROOMY_ROWS: usize = 8;
const QR_SIDE: u16 = 140;

pub(super) fn plugin(app: &mut App) {
    let is_stale = |page: Res<OpenPage>, shape: Res<Shape>| page.is_changed() || shape.is_changed();
    app.add_systems(Update, (scroll, rebuild.run_if(is_stale), paint_focus).chain().after(refresh));
    app.init_resource::<Scroll>().add_observer(|_: On<Opened>, mut scroll: ResMut<Scroll>| scroll.0 = 0.0);
}

#[derive(Component)]
struct Root;

/// How much of the page's top is out of sight.
#[derive(Resource, Default)]
pub(super) struct Scroll(pub f32);

/// A place that can be pointed at: an item, or one of its arrows.
#[derive(Component, Clone, Copy)]
pub(super) struct Spot {
    pub row: usize,
    pub column: usize,
    pub act: Act,
    pub step: Step,
}

/// An item, by its id.
#[derive(Component)]
pub struct Widget(pub Act);

/// Makes a node over the match the way to its menu.
pub fn pause_button() -> impl Bundle {
    let act = Act::Open(Screen::Pause);
    (Spot { row: 0, column: 0, act, step: Step::Press }, Interaction::None, Widget(act))
}

fn scroll(mut scroll: ResMut<Scroll>, root: Single<(&ComputedNode, &mut ScrollPosition), With<Root>>) {
    let (node, mut position) = root.into_inner();
    scroll.0 = scroll.0.min((node.content_size.y - node.size.y) * node.inverse_scale_factor).max(0.0);
    position.reborrow().map_unchanged(|position| &mut position.y).set_if_neq(scroll.0);
}

fn rebuild(
    mut commands: Commands,
    (page, shape, scroll): (Res<OpenPage>, Res<Shape>, Res<Scroll>),
    mut images: ResMut<Assets<Image>>,
    roots: Query<Entity, With<Root>>,
) {
    roots.iter().for_each(|root| commands.entity(root).despawn());
    let (Some(page), shape @ Shape { is_upright, is_for_fingers }) = (&page.0, *shape) else { return };
    debug!("page: {} {}", page.subheading, page.notices.join(" "));
    let scrim = if is_upright { [(0.75, 0.0); 3] } else { [(0.94, 0.0), (0.8, 36.0), (0.0, 62.0)] };
    let scrim = scrim.map(|(alpha, at)| ColorStop::new(INK.with_alpha(alpha), percent(at)));
    let window =
        Node { overflow: Overflow::scroll_y(), align_items: AlignItems::Start, height: percent(100), ..stack(0) };
    let sheet = Node {
        flex_direction: if is_upright { FlexDirection::Column } else { FlexDirection::Row },
        justify_content: if is_upright { JustifyContent::Center } else { JustifyContent::SpaceBetween },
        min_height: percent(100),
        padding: if is_upright || is_for_fingers { UiRect::all(px(16)) } else { UiRect::axes(px(56), px(28)) },
        column_gap: px(16),
        ..stack(16)
    };
    let (menu, side) = match is_upright {
        true => (stack(7), stack(10)),
        false => (
            Node { width: px(480), justify_content: JustifyContent::Center, ..stack(7) },
            Node {
                width: px(520),
                min_width: px(0),
                flex_shrink: 1.0,
                justify_content: if is_for_fingers { JustifyContent::Start } else { JustifyContent::End },
                ..stack(10)
            },
        ),
    };
    let spawn_notices = |parent: &mut ChildSpawnerCommands| {
        for notice in &page.notices {
            let words = (text(notice, 18.0, INK), TextLayout::linebreak(LineBreak::WordOrCharacter));
            parent.spawn((
                Node { flex_direction: FlexDirection::Column, ..plate() },
                BackgroundColor(AMBER),
                children![words],
            ));
        }
    };
    let backdrop = BackgroundGradient::from(LinearGradient::to_right(scrim.into()));
    let mut root = commands.spawn((Root, window, ScrollPosition(Vec2::Y * scroll.0), GlobalZIndex(2), backdrop));
    root.with_children(|root| {
        root.spawn(sheet).with_children(|sheet| {
            sheet.spawn(menu).with_children(|menu| spawn_menu(menu, page, shape));
            sheet.spawn(side).with_children(|side| {
                spawn_notices(side);
                page.panels.iter().for_each(|panel| spawn_panel(side, panel, &mut images));
            });
        });
    });
}

/// A column as wide as what it is in.
fn stack(gap: u16) -> Node {
    Node { width: percent(100), flex_direction: FlexDirection::Column, flex_shrink: 0.0, row_gap: px(gap), ..default() }
}

fn plate() -> Node {
    let (padding, border_radius) = (UiRect::axes(px(18), px(12)), BorderRadius::all(px(8)));
    Node { padding, border_radius, flex_direction: FlexDirection::Row, column_gap: px(12), ..stack(0) }
}

fn spawn_menu(menu: &mut ChildSpawnerCommands, page: &Page, shape: Shape) {
    let size = if shape.is_upright || shape.is_for_fingers { 0.72 } else { 1.0 };
    for line in page.heading {
        menu.spawn(Lettering::new(line, size * if page.heading.len() > 1 { 104.0 } else { 58.0 }));
    }
    if !page.subheading.is_empty() {
        menu.spawn((text(&page.subheading, 17.0, CREAM), Node { margin: UiRect::vertical(px(10)), ..default() }));
    }
    let height = match page.rows.len() {
        _ if shape.is_for_fingers => FINGER,
        ..=ROOMY_ROWS => 48.0,
        _ => 38.0,
    };
    for (row, items) in page.rows.iter().enumerate() {
        menu.spawn(Node { height: px(height), column_gap: px(7), ..default() }).with_children(|parent| {
            for (column, item) in items.iter().enumerate() {
                let spot = item.act.map(|act| Spot { row, column, act, step: Step::Press });
                spawn_item(parent, item, spot, if shape.is_for_fingers { FINGER } else { 32.0 });
            }
        });
    }
}

fn spawn_item(row: &mut ChildSpawnerCommands, item: &Item, spot: Option<Spot>, arrow_width: f32) {
    let node = Node {
        flex_grow: f32::from(!item.is_narrow),
        flex_basis: if item.is_narrow { Val::Auto } else { px(0) },
        padding: UiRect { left: px(16), right: px(if item.cycles { 4 } else { 16 }), ..default() },
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(6)),
        overflow: Overflow::clip(),
        ..default()
    };
    let mut cell = row.spawn(node);
    if let Some(spot) = spot {
        cell.insert((spot, Button, Widget(spot.act)));
    }
    let words = |words: &str| (text(words, 20.0, if spot.is_some() { CREAM } else { DIM }), TextLayout::no_wrap());
    let centred = || Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..default() };
    let arrow = |cell: &mut ChildSpawnerCommands, sign, step| {
        if let Some(spot) = spot.filter(|_| item.cycles) {
            let node = Node { width: px(arrow_width), height: percent(100), flex_shrink: 0.0, ..centred() };
            cell.spawn((Spot { step, ..spot }, Interaction::None, FocusPolicy::Block, node, children![words(sign)]));
        }
    };
    cell.with_children(|cell| {
        cell.spawn((words(&item.label), Node { flex_grow: 1.0, ..default() }));
        arrow(cell, "<", Step::Back);
        if let Some(value) = &item.value {
            cell.spawn((Node { min_width: px(130), flex_shrink: 0.0, ..centred() }, children![words(value)]));
        }
        arrow(cell, ">", Step::Forth);
    });
}

fn spawn_panel(side: &mut ChildSpawnerCommands, panel: &Panel, images: &mut Assets<Image>) {
    side.spawn((plate(), BackgroundColor(INK.with_alpha(0.98)))).with_children(|plate| {
        plate.spawn(Node { flex_shrink: 1.0, min_width: px(0), ..stack(5) }).with_children(|lines| {
            lines.spawn(text(&panel.title.to_uppercase(), 15.0, AMBER));
            for line in &panel.lines {
                let colour = line.side.map_or(CREAM, |side| SIDES[side]);
                lines.spawn((
                    Node { justify_content: JustifyContent::SpaceBetween, ..default() },
                    children![
                        (text(&line.left, 17.0, colour), TextLayout::linebreak(LineBreak::WordOrCharacter)),
                        (text(&line.right, 17.0, CREAM), TextLayout::no_wrap()),
                    ],
                ));
            }
        });
        if let Some(picture) = panel.scannable.as_deref().and_then(qr::picture) {
            let node = Node { width: px(QR_SIDE), height: px(QR_SIDE), flex_shrink: 0.0, ..default() };
            plate.spawn((ImageNode::new(images.add(picture)), node));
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
