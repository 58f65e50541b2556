//! The page on which a host sets the match, and the panel that shows everyone what has been set.

use bevy::prelude::*;
use coyote_content::{Length, Ruleset};
use coyote_core::data::Options;
use coyote_net::Member;

use super::action::MenuAction;
use super::page::{Item, Page, Panel, column};
use super::parts::{PageContext, switch};
use super::registry::add_page;
use crate::flow::{MatchConfig, Online, RoomAction, RuleAction, Screen};
use crate::words::{content_text, display_name, mode_text, tr, variant_text};

const MAX_LISTED_ITEMS: usize = 8;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Rules, rules);
}

fn rules(config: Res<MatchConfig>, online: Option<Res<Online>>, context: PageContext) -> Page {
    let (mut names, back) = match &online {
        Some(online) => (seat_names(&online.room.members()), Screen::Lobby),
        None => (config.players(&context.settings).map(|(name, _)| name).collect(), Screen::Local),
    };
    names.extend((names.len()..2).map(|seat| tr!("seat", number = seat + 1)));
    let ruleset = config.ruleset();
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
    rows.extend(column(online.and_then(|online| hand_over_item(&online.room.members()))));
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

/// Offers the host's role to the next player in the room's order, who can pass it on in turn.
fn hand_over_item(members: &[Member]) -> Option<Item> {
    let (earlier, later) = members.split_at(members.iter().position(|it| it.is_me && it.is_host)?);
    let next = later.iter().chain(earlier).find(|member| !member.is_me && member.has_seat)?;
    let label = tr!("hand-over", name = &next.profile.name);
    Some(Item::button(label, MenuAction::Room(RoomAction::HandOver(next.peer))))
}

/// Who has each seat of a room's next match.
pub(super) fn seat_names(members: &[Member]) -> Vec<String> {
    let seated = members.iter().filter(|member| member.has_seat).map(|member| &member.profile);
    let names = seated.flat_map(|profile| {
        let guests = (1..=profile.guests.len()).map(|number| format!("{} +{number}", profile.name));
        [profile.name.clone()].into_iter().chain(guests)
    });
    names.collect()
}

/// Whether a match of the chosen mode can have more than one round.
fn has_rounds(ruleset: &Ruleset, players: usize) -> bool {
    let mut options = Options::default();
    let mode = ruleset.mode_for(players);
    mode.configure(&mut options, mode.presets()[Length::Long as usize]);
    options.rounds_to_win > 1
}

fn length(ruleset: &Ruleset, players: usize) -> String {
    mode_text("length", ruleset.mode_for(players), ruleset.target_for(players).into())
}

fn headline(ruleset: &Ruleset, players: usize) -> String {
    mode_text("headline", ruleset.mode_for(players), ruleset.target_for(players).into())
}

/// A panel with all the rules in one line. `names` has the player in each seat.
pub(super) fn rules_panel(ruleset: &Ruleset, names: &[String]) -> Panel {
    let switches = [
        Some(headline(ruleset, names.len())),
        Some(if ruleset.items { tr!("with-items") } else { tr!("without-items") }),
        ruleset.friendly_fire.then(|| tr!("with-friendly-fire")),
        ruleset.tour.then(|| {
            if has_rounds(ruleset, names.len()) {
                tr!("with-tour")
            } else {
                tr!("with-random-arena")
            }
        }),
    ];
    let handicaps =
        names.iter().zip(ruleset.handicaps_for(names.len())).filter(|(_, handicap)| *handicap > 0);
    let handicaps =
        handicaps.map(|(name, handicap)| tr!("has-health", name = name, percent = 100 - handicap));
    Panel::text(
        tr!("rules"),
        [Vec::from_iter(switches.into_iter().flatten().chain(handicaps)).join(", ")],
    )
}
