//! The row along the top: each fighter's health, guard, standing and ping, and the clock.

use bevy::prelude::*;

use coyote_core::data::Goal;
use coyote_core::{FRAMES_PER_SECOND, Phase, Seat};
use coyote_net::Route;

use super::{layer, write};
use crate::flow::OnShow;
use crate::scene::{Step, number};
use crate::show::{Show, lives};
use crate::theme::{AMBER, CREAM, DIM, ICE, INK, PLATE, SIDES, text, titled};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build.in_set(Step::Build), (fit_bars, mark_rounds, write_numbers).in_set(Step::Paint)));
}

#[derive(Component, Clone, Copy)]
enum Bar {
    Health(Seat),
    /// Trails behind the health, to show what the last blows took.
    Loss(Seat),
    Guard(Seat),
}

/// A round to be won, or a life.
#[derive(Component)]
struct RoundMark(Seat, u16);

#[derive(Component)]
enum Number {
    Clock,
    /// The fighter's kind, and the ping if it is remote.
    Detail(Seat),
    /// The seconds for which it has held the hill.
    Held(Seat),
}

fn build(mut commands: Commands, show: Res<OnShow>) {
    let row = Node {
        padding: UiRect::all(px(14)),
        column_gap: px(10),
        align_items: AlignItems::Start,
        justify_content: JustifyContent::Center,
        ..default()
    };
    commands.spawn(layer(row)).with_children(|row| {
        for seat in show.setup().seats() {
            if seat.index() == show.players.len().div_ceil(2) {
                let dial = Node {
                    width: px(84),
                    height: px(76),
                    flex_shrink: 0.0,
                    align_items: AlignItems::Center,
                    justify_content: JustifyContent::Center,
                    ..rounded()
                };
                row.spawn((
                    dial,
                    BackgroundColor(INK.with_alpha(0.96)),
                    children![(Number::Clock, text("", 40.0, CREAM))],
                ));
            }
            spawn_card(row, &show, seat);
        }
    });
}

fn rounded() -> Node {
    Node { border_radius: BorderRadius::all(px(8)), ..default() }
}

fn spawn_card(row: &mut ChildSpawnerCommands, show: &Show, seat: Seat) {
    let colour = SIDES[show.side(seat)];
    let card = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        max_width: px(440),
        padding: UiRect::axes(px(12), px(8)),
        flex_direction: FlexDirection::Column,
        row_gap: px(4),
        overflow: Overflow::clip(),
        ..rounded()
    };
    let line = || Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::SpaceBetween,
        column_gap: px(5),
        ..default()
    };
    let fill = |bar, colour| {
        (
            bar,
            BackgroundColor(colour),
            Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() },
        )
    };
    let track = |height: u16| (Node { height: px(height), ..default() }, BackgroundColor(PLATE));
    row.spawn((card, BackgroundColor(INK.with_alpha(0.96)))).with_children(|card| {
        card.spawn(line()).with_children(|line| {
            line.spawn((
                text(&show.players[seat.index()].name, 17.0, colour),
                TextLayout::no_wrap(),
                Node { flex_grow: 1.0, ..default() },
            ));
            let options = &show.setup().rules().options;
            let marks = match options.goal {
                Goal::Lives(lives) => lives,
                Goal::Hill(_) => {
                    line.spawn((Number::Held(seat), text("", 17.0, AMBER), TextLayout::no_wrap()));
                    0
                }
                _ => options.rounds_to_win * u8::from(options.mode.has_rounds()),
            };
            for round in 0..u16::from(marks.min(5)) {
                line.spawn((RoundMark(seat, round), Node { width: px(14), height: px(14), ..rounded() }));
            }
        });
        card.spawn((track(16), children![fill(Bar::Loss(seat), CREAM), fill(Bar::Health(seat), colour)]));
        card.spawn((track(5), children![fill(Bar::Guard(seat), ICE)]));
        card.spawn((Number::Detail(seat), text("", 13.0, DIM), TextLayout::no_wrap()));
    });
}

fn fit_bars(show: Res<OnShow>, time: Res<Time>, mut bars: Query<(&Bar, &mut Node)>) {
    for (bar, mut node) in &mut bars {
        let (Bar::Health(seat) | Bar::Loss(seat) | Bar::Guard(seat)) = *bar;
        let fighter = &show.view.fighters[seat.index()];
        let health = 100.0 * f32::from(fighter.health) / f32::from(show.setup().fighter(seat).health);
        let width = percent(match (bar, node.width) {
            (Bar::Guard(_), _) => 100.0 * number(fighter.guard),
            (Bar::Loss(_), Val::Percent(shown)) => {
                (shown - if fighter.combo > 0 { 0.0 } else { 40.0 * time.delta_secs() }).max(health)
            }
            _ => health,
        });
        if node.width != width {
            node.width = width;
        }
    }
}

fn mark_rounds(show: Res<OnShow>, mut marks: Query<(&RoundMark, &mut BackgroundColor)>) {
    for (RoundMark(seat, round), mut colour) in &mut marks {
        let (count, lit) = match show.setup().rules().options.goal {
            Goal::Lives(_) => (lives(&show.view.fighters[seat.index()]), SIDES[show.side(*seat)]),
            _ => (show.players[seat.index()].rounds, AMBER),
        };
        colour.set_if_neq(BackgroundColor(if count > *round { lit } else { DIM.with_alpha(0.25) }));
    }
}

fn write_numbers(show: Res<OnShow>, mut numbers: Query<(&Number, &mut Text)>, mut drawn: Local<u32>) {
    // After a round the clock keeps its last reading, which a seek leaves it without.
    let has_flowed =
        show.view.frame.abs_diff(std::mem::replace(&mut drawn, show.view.frame)) < u32::from(FRAMES_PER_SECOND);
    for (number, mut text) in &mut numbers {
        let words = match (number, show.view.phase) {
            (Number::Clock, _) if !show.setup().rules().options.mode.has_rounds() => "--".to_owned(),
            (Number::Clock, Phase::Countdown) => {
                show.setup().rules().options.round_frames.div_ceil(FRAMES_PER_SECOND).to_string()
            }
            (Number::Clock, Phase::Fight) => show.view.clock.div_ceil(FRAMES_PER_SECOND).to_string(),
            (Number::Clock, _) if has_flowed => continue,
            (Number::Clock, _) => "--".to_owned(),
            (Number::Held(seat), _) => {
                let Goal::Hill(target) = show.setup().rules().options.goal else { continue };
                let [held, target] =
                    [show.view.fighters[seat.index()].held, target].map(|frames| frames / FRAMES_PER_SECOND);
                format!("{held}/{target}")
            }
            (Number::Detail(seat), _) => {
                let player = &show.players[seat.index()];
                let ping = match player.connection {
                    _ if player.is_vacant => "  away: a bot plays".to_owned(),
                    _ if player.is_late => "  no answer".to_owned(),
                    Some((Route::Relay, ping)) => format!("  {} ms, relayed", ping.as_millis()),
                    Some((Route::Forwarded, ping)) => format!("  {} ms, forwarded", ping.as_millis()),
                    Some((_, ping)) => format!("  {} ms", ping.as_millis()),
                    None => String::new(),
                };
                titled(&show.setup().rules().roster[seat.index()].kind) + &ping
            }
        };
        write(&mut text, &words);
    }
}
