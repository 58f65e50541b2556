//! The gauntlet's page, and what the results say of a run.

use bevy::prelude::*;
use coyote_gauntlet::Stage;

use super::action::MenuAction;
use super::page::{Item, Line, Page, Panel, column};
use super::parts::{PageContext, back_to};
use super::registry::add_page;
use super::rules_text::rules_in_words;
use crate::display::MatchDisplay;
use crate::flow::{Gauntlet, GauntletAction, PickTarget, PlayerKind, Screen};
use crate::scene::Portrait;
use crate::words::{display_name, stage_title, tr};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Gauntlet, gauntlet);
}

fn gauntlet(gauntlet: Res<Gauntlet>, context: PageContext) -> Page {
    let count = (1 + gauntlet.friends.len()).to_string();
    let mut items = vec![
        play_button(gauntlet.stage),
        context.fighter_item(tr!("fighter"), PickTarget::Own, 0),
        Item::choice(tr!("players-here"), count, MenuAction::Gauntlet(GauntletAction::Friends)),
    ];
    items.extend((0..gauntlet.friends.len()).map(|index| {
        context.fighter_item(tr!("guest", number = index + 1), PickTarget::Guest(index), 0)
    }));
    items.push(back_to(Screen::Title));
    Page {
        heading: vec![tr!("heading-gauntlet")],
        subheading: tr!("gauntlet-about"),
        rows: column(items),
        panels: vec![stage_panel(&gauntlet, &context), best_panel(&context)],
        leading_panels: 2,
        back: Some(MenuAction::Open(Screen::Title)),
        ..default()
    }
}

pub(super) fn play_button(stage: Stage) -> Item {
    let label = if stage == Stage::default() {
        tr!("start-run")
    } else {
        tr!("play-stage", number = stage.number())
    };
    Item::button(label, MenuAction::Gauntlet(GauntletAction::Play))
}

/// The next stage: its arena, its rules and its foes.
pub(super) fn stage_panel(gauntlet: &Gauntlet, context: &PageContext) -> Panel {
    let config = gauntlet.config(&context.library, &context.settings, &context.controls);
    let names = Vec::from_iter(config.players(&context.settings).map(|(name, _)| name));
    let arena = display_name(config.arena(&context.library));
    let rules = format!("{arena} · {}", rules_in_words(&config.ruleset(), &names));
    let mut panel = Panel::text(stage_title(gauntlet.stage), [rules]);
    let seats = config.slots.iter().zip(names).enumerate();
    for (seat, (slot, name)) in
        seats.filter(|(_, (it, _))| matches!(it.player_kind, PlayerKind::Bot(_)))
    {
        let side = config.side(seat);
        panel.lines.push(Line {
            left: name,
            right: display_name(&slot.fighter),
            picture: context.look_name(&slot.fighter).map(|look| Portrait::Face(look, side)),
            side: Some(side),
            ..default()
        });
    }
    panel
}

pub(super) fn best_panel(context: &PageContext) -> Panel {
    let best =
        tr!("stages-cleared", cleared = context.settings.best_run, count = Stage::all().len());
    Panel::text(tr!("best-run"), [best])
}

/// How the run stands, after a stage that has been won or lost.
pub(super) fn verdict(display: &MatchDisplay) -> Option<String> {
    let (stage, winner) = display.stage.zip(display.winner)?;
    let cleared = stage.cleared(Some(winner));
    Some(match stage.after(Some(winner)) {
        Some(_) => tr!("stage-cleared", number = stage.number()),
        None if cleared == stage.number() => tr!("gauntlet-cleared"),
        None => tr!("run-over", number = stage.number()),
    })
}
