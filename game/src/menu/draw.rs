//! Draws the page. It is rebuilt only when it changes, and the focus is painted on every frame.

use bevy::prelude::*;

use super::action::MenuAction;
use super::cursor::Cursor;
use super::page::{Page, Panel};
use super::registry::{OpenPage, refresh};
use super::widgets::{ClickTarget, ItemLayout, spawn_item, spawn_notice, spawn_panel, stack};
use crate::flow::{Library, ScreenOpened, Step};
use crate::lettering::Lettering;
use crate::render::Fade;
use crate::scene::Portraits;
use crate::theme::{AMBER, CREAM, INK, PLATE, TOUCH_TARGET, UiLayout, text};

/// With more rows than this, they are drawn smaller.
const ROOMY_ROWS: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let is_stale = |page: Res<OpenPage>,
                    layout: Res<UiLayout>,
                    library: Res<Library>,
                    mut revision: Local<u32>| {
        std::mem::replace(&mut *revision, library.revision) != library.revision
            || page.is_changed()
            || layout.is_changed()
    };
    app.add_systems(
        Update,
        (keep_focus_in_sight, scroll, rebuild.run_if(is_stale), place_bar, paint_focus)
            .chain()
            .after(refresh),
    );
    app.init_resource::<Scroll>()
        .add_observer(|_: On<ScreenOpened>, mut scroll: ResMut<Scroll>| scroll.0 = 0.0);
}

#[derive(Component)]
struct Root;

/// Shows which part of a page that scrolls is in sight.
#[derive(Component)]
struct ScrollBar;

#[derive(Component)]
struct PinnedNotices;

/// How much of the page's top is out of sight.
#[derive(Resource, Default)]
pub(super) struct Scroll(pub f32);

fn keep_focus_in_sight(
    (page, cursor, mut scroll): (Res<OpenPage>, Res<Cursor>, ResMut<Scroll>),
    root: Single<&ComputedNode, With<Root>>,
    items: Query<(&ClickTarget, &ComputedNode, &UiGlobalTransform), With<Button>>,
    mut shown: Local<Option<MenuAction>>,
) {
    let focus = page.0.as_ref().and_then(|page| page.focused_action(&cursor));
    let Some((_, node, place)) =
        items.iter().find(|(target, node, _)| Some(target.action) == focus && !node.is_empty())
    else {
        return;
    };
    if std::mem::replace(&mut *shown, focus) != focus {
        let middle = place.translation.y;
        let reach = node.size.y / 2.0;
        scroll.0 += ((middle + reach - root.size.y).max(0.0) + (middle - reach).min(0.0))
            * root.inverse_scale_factor;
    }
}

fn scroll(
    mut scroll: ResMut<Scroll>,
    root: Single<(&ComputedNode, &mut ScrollPosition), With<Root>>,
) {
    let (node, mut position) = root.into_inner();
    scroll.0 =
        scroll.0.min((node.content_size.y - node.size.y) * node.inverse_scale_factor).max(0.0);
    position.reborrow().map_unchanged(|position| &mut position.y).set_if_neq(scroll.0);
}

fn place_bar(
    scroll: Res<Scroll>,
    root: Single<&ComputedNode, With<Root>>,
    mut bar: Single<&mut Node, With<ScrollBar>>,
) {
    let [seen, whole] =
        [root.size.y, root.content_size.y].map(|height| height * root.inverse_scale_factor);
    // The track's padding is what shows above and below the thumb.
    let [above, below] = [scroll.0, whole - seen - scroll.0]
        .map(|hidden| px(hidden.max(0.0) * seen / whole.max(1.0)));
    let width = px(if whole > seen + 1.0 { 7 } else { 0 });
    let placed =
        Node { width, padding: UiRect { top: above, bottom: below, ..default() }, ..bar.clone() };
    bar.set_if_neq(placed);
}

fn rebuild(
    mut commands: Commands,
    (page, layout, scroll): (Res<OpenPage>, Res<UiLayout>, Res<Scroll>),
    mut portraits: Portraits,
    roots: Query<Entity, With<Root>>,
    bars: Query<Entity, With<ScrollBar>>,
    pinned: Query<Entity, With<PinnedNotices>>,
) {
    for entity in roots.iter().chain(bars).chain(pinned) {
        commands.entity(entity).despawn();
    }
    let Some(page) = &page.0 else { return };
    let layout = *layout;
    debug!("page: {} {}", page.subheading, page.notices.join(" "));
    for Panel { title, lines, .. } in &page.panels {
        debug!(
            "panel: {title}: {}",
            Vec::from_iter(lines.iter().map(|it| format!("{} {}", it.left, it.right))).join("; ")
        );
    }
    let window = Node {
        overflow: Overflow::scroll_y(),
        align_items: AlignItems::Start,
        height: percent(100),
        ..stack(0)
    };
    let [sheet, menu, side] = page_nodes(page, layout);
    let bar = Node {
        position_type: PositionType::Absolute,
        left: px(4),
        height: percent(100),
        ..default()
    };
    let thumb = (Node { width: percent(100), ..default() }, BackgroundColor(AMBER));
    commands.spawn((ScrollBar, bar, BackgroundColor(PLATE), GlobalZIndex(3), children![thumb]));
    // A notice above the rows would move them under a thumb whenever it came or went.
    let pins_notices = page.pins_notices || !leading_panels(page, layout).is_empty();
    if pins_notices {
        spawn_pinned_notices(&mut commands, &page.notices, layout);
    }
    let mut root =
        commands.spawn((Root, window, ScrollPosition(Vec2::Y * scroll.0), GlobalZIndex(2)));
    root.with_children(|root| {
        root.spawn((sheet, scrim(page, layout))).with_children(|sheet| {
            sheet.spawn(menu).with_children(|menu| spawn_menu(menu, page, layout, &mut portraits));
            sheet.spawn(side).with_children(|side| {
                if !pins_notices {
                    page.notices.iter().for_each(|notice| spawn_notice(side, notice));
                }
                for panel in &page.panels[leading_panels(page, layout).len()..] {
                    spawn_panel(side, panel, layout.is_narrow, &mut portraits);
                }
            });
        });
    });
}

fn spawn_pinned_notices(commands: &mut Commands, notices: &[String], layout: UiLayout) {
    let corner = Node {
        position_type: PositionType::Absolute,
        right: px(0),
        width: percent(if layout.is_portrait { 100 } else { 35 }),
        padding: UiRect::all(px(12)),
        ..stack(6)
    };
    commands.spawn((PinnedNotices, corner, GlobalZIndex(3))).with_children(|corner| {
        for notice in notices {
            spawn_notice(corner, notice);
        }
    });
}

/// The panels that are drawn above the rows.
fn leading_panels(page: &Page, layout: UiLayout) -> &[Panel] {
    &page.panels[..if layout.is_portrait { page.leading_panels } else { 0 }]
}

/// The gradient that shades the scene behind the menu.
fn scrim(page: &Page, layout: UiLayout) -> Fade {
    let stops = if page.is_minimal {
        [(0.0, px(0)); 3]
    } else if layout.is_portrait {
        // In pixels, so that the shade begins where the page does, however tall that is.
        [(0.0, px(0)), (0.75, px(44)), (0.92, px(96))]
    } else {
        [(0.94, percent(0)), (0.8, percent(36)), (0.0, percent(62))]
    };
    Fade { colour: INK, is_downward: layout.is_portrait, stops }
}

/// The nodes of the whole page, of its menu and of its panels. In portrait the panels are under the
/// menu, and otherwise beside it.
fn page_nodes(page: &Page, layout: UiLayout) -> [Node; 3] {
    let padding =
        if layout.is_compact() { UiRect::all(px(16)) } else { UiRect::axes(px(56), px(28)) };
    if layout.is_portrait {
        let sheet =
            Node { margin: UiRect::top(Val::Auto), padding: padding.with_top(px(40)), ..stack(16) };
        return [sheet, stack(7), stack(10)];
    }
    let sheet = Node {
        flex_direction: FlexDirection::Row,
        justify_content: JustifyContent::SpaceBetween,
        min_height: percent(100),
        padding: if page.is_under_cards {
            padding.with_top(px(layout.below_cards()))
        } else {
            padding
        },
        column_gap: px(16),
        ..stack(16)
    };
    // Over a paused match, the menu keeps to the left of the fighters.
    let width = if page.is_minimal {
        240
    } else if page.is_under_cards {
        330
    } else {
        480
    };
    let justify_content = if page.is_minimal {
        JustifyContent::End
    } else if page.leading_panels > 0 && layout.is_compact() {
        // Beside panels that run past the window, the middle would be out of sight.
        JustifyContent::Start
    } else {
        JustifyContent::Center
    };
    let menu = Node {
        width: px(width),
        max_width: percent(if page.panels.is_empty() { 66 } else { 54 }),
        justify_content,
        ..stack(7)
    };
    let side = Node {
        width: px(520),
        min_width: px(0),
        flex_shrink: 1.0,
        justify_content: if layout.is_touch { JustifyContent::Start } else { JustifyContent::End },
        ..stack(10)
    };
    [sheet, menu, side]
}

fn spawn_menu(
    menu: &mut ChildSpawnerCommands,
    page: &Page,
    layout: UiLayout,
    portraits: &mut Portraits,
) {
    let size = if layout.is_compact() { 0.72 } else { 1.0 };
    for line in &page.heading {
        menu.spawn(Lettering::new(line, size * if page.heading.len() > 1 { 104.0 } else { 58.0 }));
    }
    if !page.winners.is_empty() {
        let tallest = if layout.is_touch_landscape() { 130.0 } else { 260.0 };
        let height = (460.0 / page.winners.len() as f32).min(tallest);
        menu.spawn(Node::default()).with_children(|podium| {
            for winner in &page.winners {
                podium.spawn(portraits.node(winner, height));
            }
        });
    }
    if !page.subheading.is_empty() {
        let node = Node { margin: UiRect::vertical(px(8)), ..default() };
        let size = if page.winners.is_empty() { 18.0 } else { 26.0 };
        let layout = TextLayout::linebreak(LineBreak::WordOrCharacter);
        let shadow = TextShadow { offset: Vec2::splat(1.5), color: INK };
        menu.spawn((text(&page.subheading, size, CREAM), layout, shadow, node));
    }
    for panel in leading_panels(page, layout) {
        spawn_panel(menu, panel, layout.is_narrow, portraits);
    }
    let height = match page.rows.len() {
        _ if layout.is_touch => TOUCH_TARGET,
        ..=ROOMY_ROWS => 48.0,
        _ => 38.0,
    };
    for (row, items) in page.rows.iter().enumerate() {
        let item_layout = ItemLayout {
            arrow_width: if layout.is_touch { TOUCH_TARGET } else { 36.0 },
            items_in_row: items.len(),
            is_narrow: layout.is_narrow,
        };
        menu.spawn(Node { min_height: px(height), column_gap: px(7), ..default() }).with_children(
            |parent| {
                for (column, item) in items.iter().enumerate() {
                    let target = item.action.map(|action| ClickTarget {
                        row,
                        column,
                        action,
                        step: Step::Press,
                    });
                    spawn_item(parent, item, target, item_layout, portraits);
                }
            },
        );
    }
}

fn paint_focus(
    (page, cursor): (Res<OpenPage>, Res<Cursor>),
    mut items: Query<(Entity, &ClickTarget, &mut BackgroundColor), With<Button>>,
    children: Query<&Children>,
    mut texts: Query<&mut TextColor>,
) {
    let focus = page.0.as_ref().and_then(|page| page.focus(&cursor));
    for (entity, target, mut background) in &mut items {
        let (plate, ink) =
            if focus == Some((target.row, target.column)) { (AMBER, INK) } else { (PLATE, CREAM) };
        if background.set_if_neq(BackgroundColor(plate)) {
            let mut inside = texts.iter_many_mut(children.iter_descendants(entity));
            while let Some(mut colour) = inside.fetch_next() {
                colour.0 = ink;
            }
        }
    }
}
