//! The text under the cards: messages, verdicts, the overlay's legend and the input history.

use bevy::prelude::*;
use coyote_core::{Button, Input};
use coyote_mechanics::Fx;

use super::{Lay, Readouts, Topic, below_cards, layer, placard, stack};
use crate::flow::{Drill, Library, Notices, OnShow};
use crate::scene::SceneSet;
use crate::scene::overlay::LEGEND;
use crate::show::Show;
use crate::theme::{AMBER, CREAM, DIM, SIDES, UiLayout};
use crate::words::{self, tr};

const INPUTS: usize = 12;
const VERDICTS: usize = 4;
const MESSAGES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (build.in_set(Lay), (write_messages, write_insight, write_inputs).in_set(SceneSet::Paint)),
    );
}

fn build(mut commands: Commands, layout: Res<UiLayout>) {
    let padding = UiRect { top: px(below_cards(&layout)), ..UiRect::horizontal(px(14)) };
    let width = if layout.is_portrait { Val::Auto } else { px(190) };
    let row = Node { padding, column_gap: px(10), align_items: AlignItems::Start, ..default() };
    commands.spawn(layer(row)).with_children(|row| {
        row.spawn(Node { width, flex_shrink: 0.0, ..stack(AlignItems::Start, 1) }).with_children(
            |left| {
                spawn_lines(left, Topic::Input, INPUTS, 13.0);
            },
        );
        row.spawn(Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            min_width: px(0),
            ..stack(AlignItems::Center, 3)
        })
        .with_children(|middle| {
            spawn_lines(middle, Topic::ContentFault, MESSAGES, 16.0);
            spawn_lines(middle, Topic::Message, MESSAGES, 16.0);
            spawn_lines(middle, Topic::Verdict, VERDICTS, 17.0);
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
        row.spawn(Node { width, flex_shrink: 0.0, ..legend }).with_children(|right| {
            spawn_lines(right, Topic::Legend, LEGEND.len(), 13.0);
        });
    });
}

fn spawn_lines(parent: &mut ChildSpawnerCommands, topic: Topic, count: usize, size: f32) {
    for line in 0..count {
        parent.spawn(placard(topic, line, size));
    }
}

fn write_messages(
    library: Res<Library>,
    notices: Res<Notices>,
    show: Res<OnShow>,
    mut readouts: Readouts,
) {
    let faults: Vec<_> = library.faults().filter(|_| show.is_in_lab()).collect();
    readouts.fill(Topic::ContentFault, |line| {
        Some((tr!("content-fault", fault = *faults.get(line)?), AMBER))
    });
    readouts.fill(Topic::Message, |line| Some((notices.over_match.get(line)?.0.clone(), CREAM)));
}

fn write_insight(show: Res<OnShow>, mut readouts: Readouts) {
    readouts.fill(Topic::Verdict, |line| verdict(&show, line));
    readouts.fill(Topic::Legend, |line| {
        show.insight.overlay().map(|_| (tr!(&format!("legend-{}", LEGEND[line].0)), LEGEND[line].1))
    });
}

fn verdict(show: &Show, line: usize) -> Option<(String, Color)> {
    let is_wanted = show.insight.is_on || show.is_played_here();
    let verdict = show.insight.verdicts().iter().rev().nth(line).filter(|_| is_wanted)?;
    let whom = verdict
        .target
        .filter(|_| show.players.len() > 2)
        .map(|target| format!(" ({})", show.players[target.index()].name));
    Some((
        words::verdict(verdict, show.setup().fighter(verdict.seat)) + &whom.unwrap_or_default(),
        SIDES[show.side(verdict.seat)].mix(&CREAM, 0.35),
    ))
}

fn write_inputs(drill: Option<Single<&Drill>>, mut readouts: Readouts) {
    let mut history = Vec::new();
    if let Some(drill) = drill {
        let runs = || drill.input_history(drill.driven());
        // Until something is pressed, a lone frame count would mean nothing.
        if runs().any(|(input, _)| input != Input::default()) {
            history.extend(runs().take(INPUTS));
        }
    }
    readouts.fill(Topic::Input, |line| {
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
