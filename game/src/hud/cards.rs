//! The row along the top: each fighter's health, guard, standing and ping, the clock, and the pause
//! button.

use bevy::prelude::*;

use coyote_core::view::View;
use coyote_core::{FRAMES_PER_SECOND, Phase, Score, ScoreKind, Seat};
use coyote_net::Route;

use super::fitted::{Fitted, fitted};
use super::{SpawnHud, layer, stack, write};
use crate::display::{MatchDisplay, Purpose};
use crate::flow::{CurrentDisplay, Library, format_time};
use crate::menu::pause_button;
use crate::scene::{Portrait, Portraits, SceneSet, number};
use crate::theme::{AMBER, CREAM, DIM, ICE, INK, PLATE, SIDES, TOUCH_TARGET, UiLayout, text};
use crate::words::{chosen_team, display_name, tr};

const MAX_ROUND_MARKS: u16 = 5;
/// How fast the loss bar catches up with the health bar, in percent a second.
const LOSS_DRAIN_RATE: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            build.in_set(SpawnHud),
            (place_cards, fit_bars, mark_rounds, write_clock, write_points, write_details)
                .in_set(SceneSet::Paint),
        ),
    );
}

#[derive(Component, Clone, Copy)]
enum Bar {
    Health(Seat),
    /// Trails behind the health, to show what the last blows took.
    Loss(Seat),
    Guard(Seat),
}

/// One of a seat's dots, by index. Each stands for a round to win or for a life.
#[derive(Component)]
struct RoundMark(Seat, u16);

#[derive(Component)]
struct Clock;

/// The fighter's team and kind, and the ping if it is remote.
#[derive(Component)]
struct Detail(Seat);

/// The points of a mode that has them, and the target.
#[derive(Component)]
struct Points(Seat);

/// A fighter's card.
#[derive(Component)]
pub struct Card(pub Seat);

/// The layer of the cards. `on_left` of them are left of the clock.
#[derive(Component)]
pub(super) struct Grid {
    on_left: i16,
    is_portrait: bool,
}

/// The pause button, which is hidden while the menu is open.
#[derive(Component)]
pub(super) struct PauseButton;

/// Spawns the row, with the clock in the middle. In portrait, two cards share a row, and the pause
/// button is under the clock.
fn build(
    mut commands: Commands,
    display: Res<CurrentDisplay>,
    layout: Res<UiLayout>,
    library: Res<Library>,
    mut portraits: Portraits,
) {
    let is_lesson = display.purpose == Purpose::Lesson;
    let players = display.players.len() as i16;
    let is_portrait = layout.is_portrait && !is_lesson;
    let has_faces = !is_portrait && (players <= 2 || !layout.is_compact());
    let on_left = if is_portrait { 1 } else { (players + 1) / 2 };
    let on_right = if is_portrait { 1 } else { (players - on_left).max(1) };
    let least = MinTrackSizingFunction::Px(0.0);
    let most = MaxTrackSizingFunction::Px(440.0);
    let cards = |count: i16| RepeatedGridTrack::minmax(count as u16, least, most);
    // The row is centred, unless its cards need the room opposite the pause button.
    let is_tight = layout.is_narrow && (players > 2 || is_portrait);
    let right = if is_portrait { 10.0 } else { TOUCH_TARGET + 24.0 };
    let left = if is_tight { 10.0 } else { right };
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: vec![
            cards(on_left),
            GridTrack::px(if is_tight { 60.0 } else { 84.0 }),
            cards(on_right),
        ],
        padding: UiRect::new(px(left), px(right), px(14), px(14)),
        column_gap: px(if is_tight { 5 } else { 10 }),
        row_gap: px(6),
        align_content: AlignContent::Start,
        justify_content: JustifyContent::Center,
        ..default()
    };

    let places = Grid { on_left: (players + 1) / 2, is_portrait };
    // The cards stay in sight over the pause menu's shade.
    commands.spawn((layer(grid), places, GlobalZIndex(4))).with_children(|grid| {
        for seat in display.setup().seats().filter(|_| !is_lesson) {
            let card = Node {
                padding: UiRect::axes(px(9), px(8)),
                column_gap: px(6),
                align_items: AlignItems::Center,
                ..rounded()
            };
            let mut card = grid.spawn((Card(seat), card, BackgroundColor(INK.with_alpha(0.97))));
            if has_faces {
                card.with_child(portraits.node(
                    &Portrait::face_in(&display, seat, &library),
                    if players > 2 { 50.0 } else { 64.0 },
                ));
            }
            card.with_children(|card| spawn_gauges(card, &display, seat));
        }
        let dial = cell(0, on_left, Node { height: px(76), ..centred() });
        if !is_lesson {
            grid.spawn((
                dial,
                BackgroundColor(INK.with_alpha(0.97)),
                children![(
                    Clock,
                    text("", if is_tight { 24.0 } else { 32.0 }, CREAM),
                    TextLayout::no_wrap()
                )],
            ));
        }
        spawn_pause_button(grid, is_portrait);
    });
}

fn spawn_pause_button(grid: &mut ChildSpawnerCommands, is_portrait: bool) {
    let button =
        Node { width: px(TOUCH_TARGET), height: px(TOUCH_TARGET), column_gap: px(7), ..centred() };
    let button = if is_portrait {
        cell(1, 1, Node { justify_self: JustifySelf::Center, ..button })
    } else {
        Node { position_type: PositionType::Absolute, top: px(14), right: px(14), ..button }
    };
    let bar = || (Node { width: px(7), height: px(22), ..default() }, BackgroundColor(CREAM));
    grid.spawn((
        pause_button(),
        PauseButton,
        button,
        BackgroundColor(INK.with_alpha(0.7)),
        children![bar(), bar()],
    ));
}

fn centred() -> Node {
    Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..rounded() }
}

fn cell(row: i16, column: i16, node: Node) -> Node {
    Node {
        grid_row: GridPlacement::start(row + 1),
        grid_column: GridPlacement::start(column + 1),
        ..node
    }
}

fn rounded() -> Node {
    Node { border_radius: BorderRadius::all(px(8)), ..default() }
}

fn spawn_gauges(card: &mut ChildSpawnerCommands, display: &MatchDisplay, seat: Seat) {
    let colour = SIDES[display.side(seat)];
    let gauges = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::clip(),
        ..stack(AlignItems::Stretch, 4)
    };
    let line = || Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::SpaceBetween,
        column_gap: px(3),
        ..default()
    };
    let fill = |bar, colour| {
        (
            bar,
            BackgroundColor(colour),
            Node {
                position_type: PositionType::Absolute,
                width: percent(100),
                height: percent(100),
                ..default()
            },
        )
    };
    let track = |height: u16| (Node { height: px(height), ..default() }, BackgroundColor(PLATE));
    card.spawn(gauges).with_children(|card| {
        let name = &display.players[seat.index()].name;
        card.spawn((line(), children![fitted(name, 17.0, colour, ())]));
        card.spawn((
            track(16),
            children![fill(Bar::Loss(seat), CREAM), fill(Bar::Health(seat), colour)],
        ));
        card.spawn((track(5), children![fill(Bar::Guard(seat), ICE)]));
        card.spawn(line()).with_children(|line| {
            line.spawn(fitted("", 13.0, DIM, Detail(seat)));
            spawn_score(line, display, seat);
        });
    });
}

fn spawn_score(line: &mut ChildSpawnerCommands, display: &MatchDisplay, seat: Seat) {
    let score = display.score(seat);
    let marks = match score.kind {
        ScoreKind::Points => {
            line.spawn((Points(seat), text("", 15.0, AMBER), TextLayout::no_wrap()));
            0
        }
        ScoreKind::RoundWins if !display.setup().rules().options.kind.has_rounds() => 0,
        ScoreKind::RoundWins | ScoreKind::Lives => score.target,
    };
    for round in 0..marks.min(MAX_ROUND_MARKS) {
        line.spawn((
            RoundMark(seat, round),
            Node { width: px(12), height: px(12), flex_shrink: 0.0, ..rounded() },
        ));
    }
}

/// Puts the cards in the order in which the fighters start the round, from left to right. The seats
/// take turns at the spawns, so that order changes.
fn place_cards(
    display: Res<CurrentDisplay>,
    grid: Single<&Grid>,
    mut cards: Query<(&Card, &mut Node)>,
    mut order: Local<Vec<Seat>>,
    mut ordered_for: Local<Option<(u32, u16)>>,
) {
    let round = Some((display.scene_id, display.view.round));
    if std::mem::replace(&mut *ordered_for, round) != round {
        *order = display.setup().seats().collect();
        order.sort_by_key(|seat| display.view.fighters[seat.index()].position.x);
    }
    for (Card(seat), mut node) in &mut cards {
        let index = order.iter().position(|other| other == seat).unwrap_or_default() as i16;
        let is_right = i16::from(index >= grid.on_left);
        let (row, column) = if grid.is_portrait {
            (index - is_right * grid.on_left, 2 * is_right)
        } else {
            (0, index + is_right)
        };
        node.set_if_neq(cell(row, column, node.clone()));
    }
}

fn fit_bars(display: Res<CurrentDisplay>, time: Res<Time>, mut bars: Query<(&Bar, &mut Node)>) {
    for (bar, mut node) in &mut bars {
        let (Bar::Health(seat) | Bar::Loss(seat) | Bar::Guard(seat)) = *bar;
        let fighter = &display.view.fighters[seat.index()];
        let health =
            100.0 * f32::from(fighter.health) / f32::from(display.setup().fighter(seat).health);
        let width = percent(match (bar, node.width) {
            (Bar::Guard(_), _) => 100.0 * number(fighter.guard),
            (Bar::Loss(_), Val::Percent(shown)) => {
                let drained =
                    if fighter.combo > 0 { 0.0 } else { LOSS_DRAIN_RATE * time.delta_secs() };
                (shown - drained).max(health)
            }
            _ => health,
        });
        if node.width != width {
            node.width = width;
        }
    }
}

fn mark_rounds(display: Res<CurrentDisplay>, mut marks: Query<(&RoundMark, &mut BackgroundColor)>) {
    for (RoundMark(seat, round), mut colour) in &mut marks {
        let Score { kind, count, .. } = display.score(*seat);
        let lit = if kind == ScoreKind::Lives { SIDES[display.side(*seat)] } else { AMBER };
        colour.set_if_neq(BackgroundColor(if count > *round { lit } else { DIM.with_alpha(0.25) }));
    }
}

/// Formats the time that is left, rounded up so that 0:00 shows only when it has run out.
fn time_left(frames: u16) -> String {
    format_time(u32::from(frames).next_multiple_of(FRAMES_PER_SECOND.into()))
}

fn write_clock(
    display: Res<CurrentDisplay>,
    mut text: Single<&mut Text, With<Clock>>,
    mut last: Local<LastReading>,
) {
    let View { frame, phase, clock, .. } = display.view;
    let options = &display.setup().rules().options;
    let passed = frame.abs_diff(last.frame);
    let left = match phase {
        _ if !options.kind.has_rounds() => None,
        Phase::Countdown => Some(options.round_frames),
        Phase::Fight => Some(clock),
        // After a round the clock keeps its last reading, unless a seek has made that stale.
        _ if passed >= u32::from(FRAMES_PER_SECOND) => None,
        // No frame of the fight shows that the time has run out.
        _ if last.was_running => last.left.map(|left| left.saturating_sub(passed as u16)),
        _ => last.left,
    };
    *last = LastReading { frame, left, was_running: phase == Phase::Fight };
    write(&mut text, &left.map_or_else(|| "--".to_owned(), time_left));
}

#[derive(Default)]
struct LastReading {
    frame: u32,
    left: Option<u16>,
    was_running: bool,
}

fn write_points(display: Res<CurrentDisplay>, mut points: Query<(&Points, &mut Text)>) {
    for (Points(seat), mut text) in &mut points {
        let Score { count, target, .. } = display.score(*seat);
        write(&mut text, &format!("{count}/{target}"));
    }
}

fn write_details(display: Res<CurrentDisplay>, mut details: Query<(&Detail, &mut Fitted)>) {
    for (Detail(seat), mut line) in &mut details {
        let player = &display.players[seat.index()];
        let link = match player.connection.map(|(route, ping)| (route, ping.as_millis())) {
            _ if player.is_vacant => Some(tr!("link-vacant")),
            _ if player.is_late => Some(tr!("link-silent")),
            Some((Route::Relay, ping)) => Some(tr!("link-relayed", count = ping)),
            Some((Route::Forwarded, ping)) => Some(tr!("link-forwarded", count = ping)),
            connection => connection.map(|(_, ping)| tr!("milliseconds", count = ping)),
        };
        let entrant = &display.setup().rules().roster[seat.index()];
        let kind =
            (link.is_none() || display.players.len() <= 2).then(|| display_name(&entrant.kind));
        line.words = Vec::from_iter([chosen_team(entrant.team), kind, link].into_iter().flatten())
            .join(" · ");
    }
}
