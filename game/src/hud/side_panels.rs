//! The text under the cards: messages, verdicts, the overlay's legend and the input history.

use bevy::prelude::*;
use coyote_core::{Button, Input};
use coyote_mechanics::Fx;

use super::{HudTexts, SpawnHud, TextKind, banner, boxed_text, layer, stack};
use crate::display::MatchDisplay;
use crate::flow::{CurrentDisplay, Library, Notices, TrainingMatch};
use crate::scene::SceneSet;
use crate::scene::overlay::LEGEND;
use crate::theme::{AMBER, CREAM, DIM, SIDES, UiLayout};
use crate::words::{self, tr};

const INPUTS: usize = 12;
const VERDICTS: usize = 4;
const MESSAGES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            build.in_set(SpawnHud),
            (write_messages, write_overlay, write_inputs).in_set(SceneSet::Paint),
        ),
    );
}

fn build(mut commands: Commands, display: Res<CurrentDisplay>, layout: Res<UiLayout>) {
    // Every node is laid out on every frame, so a match has none that it cannot use.
    let with_overlay = |count| if display.allows_overlay() { count } else { 0 };
    let padding = UiRect { top: px(layout.below_cards()), ..UiRect::horizontal(px(14)) };
    let [left, right] = if layout.is_portrait || !display.allows_overlay() {
        [Val::Auto; 2]
    } else if layout.is_narrow {
        // The legend must keep to two lines, above the touch buttons.
        [px(110), px(290)]
    } else {
        [px(190); 2]
    };
    let row = Node { padding, column_gap: px(10), align_items: AlignItems::Start, ..default() };
    commands.spawn(layer(row)).with_children(|row| {
        row.spawn(Node { width: left, flex_shrink: 0.0, ..stack(AlignItems::Start, 1) })
            .with_children(|left| {
                spawn_lines(left, TextKind::Input, with_overlay(INPUTS), 13.0);
            });
        row.spawn(Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            min_width: px(0),
            ..stack(AlignItems::Center, 3)
        })
        .with_children(|middle| {
            banner::spawn(middle, *layout);
            spawn_lines(middle, TextKind::ContentFault, with_overlay(MESSAGES), 16.0);
            spawn_lines(middle, TextKind::Message, MESSAGES, 16.0);
            spawn_lines(middle, TextKind::Verdict, with_overlay(VERDICTS), 17.0);
        });
        // On a phone in landscape, a tall legend would reach the touch buttons.
        let legend = if layout.is_touch_landscape() {
            Node {
                flex_wrap: FlexWrap::Wrap,
                justify_content: JustifyContent::End,
                column_gap: px(2),
                row_gap: px(2),
                ..default()
            }
        } else {
            stack(AlignItems::End, 1)
        };
        row.spawn(Node { width: right, flex_shrink: 0.0, ..legend }).with_children(|right| {
            spawn_lines(right, TextKind::Legend, with_overlay(LEGEND.len()), 13.0);
        });
    });
}

fn spawn_lines(parent: &mut ChildSpawnerCommands, kind: TextKind, count: usize, size: f32) {
    for line in 0..count {
        parent.spawn(boxed_text(kind, line, size));
    }
}

fn write_messages(
    library: Res<Library>,
    notices: Res<Notices>,
    display: Res<CurrentDisplay>,
    mut hud_texts: HudTexts,
) {
    let errors: Vec<_> = library.errors().filter(|_| display.is_in_lab()).collect();
    hud_texts.fill(TextKind::ContentFault, |line| {
        Some((tr!("content-fault", fault = *errors.get(line)?), AMBER))
    });
    hud_texts
        .fill(TextKind::Message, |line| Some((notices.over_match.get(line)?.0.clone(), CREAM)));
}

fn write_overlay(display: Res<CurrentDisplay>, mut hud_texts: HudTexts) {
    hud_texts.fill(TextKind::Verdict, |line| verdict(&display, line));
    hud_texts.fill(TextKind::Legend, |line| {
        display
            .overlay
            .visible()
            .map(|_| (tr!(&format!("legend-{}", LEGEND[line].0)), LEGEND[line].1))
    });
}

fn verdict(display: &MatchDisplay, line: usize) -> Option<(String, Color)> {
    let is_wanted = display.overlay.is_on || display.has_local_player();
    let verdict = display.overlay.verdicts().iter().rev().nth(line).filter(|_| is_wanted)?;
    let whom = verdict
        .target
        .filter(|_| display.players.len() > 2)
        .map(|target| format!(" ({})", display.players[target.index()].name));
    Some((
        words::verdict(verdict, display.setup().fighter(verdict.seat)) + &whom.unwrap_or_default(),
        SIDES[display.side(verdict.seat)].mix(&CREAM, 0.35),
    ))
}

fn write_inputs(training: Option<Single<&TrainingMatch>>, mut hud_texts: HudTexts) {
    let mut history = Vec::new();
    if let Some(training) = training {
        let runs = || training.input_history(training.driven());
        // Until something is pressed, a lone frame count would mean nothing.
        if runs().any(|(input, _)| input != Input::default()) {
            history.extend(runs().take(INPUTS));
        }
    }
    hud_texts.fill(TextKind::Input, |line| {
        let (input, frames) = *history.get(line)?;
        let colour = if input == Input::default() { DIM } else { CREAM };
        Some((format!("{} {}", frames.min(999), describe(input)), colour))
    });
}

/// The stick as arrows, and then the buttons.
fn describe(input: Input) -> String {
    let stick = input.stick();
    let tilt = Fx::ratio(1, 4);
    let arrows = [(-stick.x, '<'), (-stick.z, '^'), (stick.z, 'v'), (stick.x, '>')];
    let arrows: String =
        arrows.into_iter().filter(|(amount, _)| *amount > tilt).map(|(_, arrow)| arrow).collect();
    let buttons = Button::ALL
        .iter()
        .filter(|button| input.holds(**button))
        .map(|button| format!(" {}", words::button(*button)));
    format!("{arrows}{}", buttons.collect::<String>())
}
