//! The page on which a host sets the match.

use bevy::prelude::*;
use coyote_content::Ruleset;

use super::action::MenuAction;
use super::page::{Item, Page, Panel, column};
use super::parts::{PageContext, switch};
use super::registry::add_page;
use super::room_panels::{next_match_panel, seat_names};
use super::rules_text::{has_rounds, length};
use crate::flow::{MatchConfig, Online, RuleAction, Screen};
use crate::words::{content_text, display_name, tr, variant_text};

const MAX_LISTED_ITEMS: usize = 8;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Rules, rules);
}

fn rules(config: Res<MatchConfig>, online: Option<Res<Online>>, context: PageContext) -> Page {
    let Some(online) = online else {
        let names = config.players(&context.settings).map(|(name, _)| name).collect();
        return choices(config.ruleset(), names, Screen::Local, &context);
    };
    let plan = online.room.plan(&context.library);
    let mut page = choices(plan.ruleset, seat_names(&plan), Screen::Lobby, &context);
    let done = page.rows.len() - 1;
    if !online.room.is_host() {
        page.rows.drain(..done);
        return Page { panels: vec![next_match_panel(&plan)], ..page };
    }
    if plan.stage.is_some() {
        page.rows.drain(..done);
        page.panels =
            vec![Panel::text(tr!("gauntlet"), [tr!("gauntlet-about")]), next_match_panel(&plan)];
    }
    let gauntlet =
        switch(tr!("gauntlet"), plan.stage.is_some(), MenuAction::Rule(RuleAction::Gauntlet));
    page.rows.insert(0, vec![gauntlet]);
    page
}

/// The page for `ruleset`. `names` has the player in each seat.
fn choices(ruleset: Ruleset, names: Vec<String>, back: Screen, context: &PageContext) -> Page {
    let items = context.library.item_names();
    let players = names.len();
    let mode = variant_text("mode", ruleset.mode_for(players));
    let tour =
        if has_rounds(&ruleset, players) { tr!("rotate-arenas") } else { tr!("random-arena") };
    let mut rows = column([
        Item::choice(
            tr!("mode"),
            if ruleset.mode.is_some() { mode.clone() } else { tr!("mode-automatic", mode = &mode) },
            MenuAction::Rule(RuleAction::Mode),
        ),
        Item::choice(
            tr!("length"),
            length(&ruleset, players),
            MenuAction::Rule(RuleAction::Length),
        ),
        switch(tour, ruleset.tour, MenuAction::Rule(RuleAction::Tour)),
        if items.is_empty() {
            Item::label(tr!("items"), Some(tr!("items-lacking")))
        } else {
            switch(tr!("items"), ruleset.items, MenuAction::Rule(RuleAction::Items))
        },
        switch(
            tr!("friendly-fire"),
            ruleset.friendly_fire,
            MenuAction::Rule(RuleAction::FriendlyFire),
        ),
    ]);
    rows.extend(column(names.iter().zip(ruleset.handicaps_for(players)).enumerate().map(
        |(seat, (name, handicap))| {
            Item::choice(
                name,
                tr!("health", percent = 100 - handicap),
                MenuAction::Rule(RuleAction::Handicap { seat, players }),
            )
        },
    )));
    rows.push(vec![Item::button(tr!("done"), MenuAction::Open(back))]);
    let mut panels = vec![Panel::text(mode, [variant_text("aim", ruleset.mode_for(players))])];
    let describe = |name: &&str| {
        Some(format!(
            "{}: {}",
            display_name(name),
            content_text("about", name, &context.library.item(name).ok()?.about)
        ))
    };
    if ruleset.items && !items.is_empty() {
        panels.push(Panel::text(
            tr!("items"),
            items.iter().take(MAX_LISTED_ITEMS).filter_map(describe),
        ));
    }
    Page {
        heading: vec![tr!("heading-rules")],
        rows,
        panels,
        back: Some(MenuAction::Open(back)),
        ..default()
    }
}
