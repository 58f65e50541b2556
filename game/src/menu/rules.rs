//! The page on which a host sets the match, and the panel that shows everyone what has been set.

use bevy::prelude::*;
use coyote_content::{Contest, GameMode};
use coyote_net::Member;

use super::act::Act;
use super::book::add_page;
use super::page::{Item, Page, Panel, column};
use super::parts::{Guide, on_or_off};
use crate::flow::{Online, Plan, RuleAct, Screen};
use crate::theme::titled;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Rules, rules);
}

fn rules(plan: Res<Plan>, online: Option<Res<Online>>, guide: Guide) -> Page {
    let (mut names, back) = match &online {
        Some(online) => (seat_names(&online.room.members()), Screen::Lobby),
        None => (plan.players(&guide.settings).map(|(name, _)| name).collect(), Screen::Local),
    };
    names.extend((names.len()..2).map(|seat| format!("Seat {}", seat + 1)));
    let (contest, items) = (plan.contest(), guide.library.item_names());
    let mode = contest.mode.map_or(format!("Auto: {}", contest.mode_for(names.len())), |mode| mode.to_string());
    let choice = |label: &str, value: String, act| Item::choice(label, value, Act::Rule(act));
    let mut rows = column([
        choice("Mode", mode, RuleAct::Mode),
        choice("Length", length(&contest, names.len()), RuleAct::Length),
        choice(
            if has_rounds(&contest, names.len()) { "Rotate arenas" } else { "Random arena" },
            on_or_off(contest.tour).into(),
            RuleAct::Tour,
        ),
        match items.is_empty() {
            true => Item::label("Items", Some("None to be had".into())),
            false => choice("Items", on_or_off(contest.items).into(), RuleAct::Items),
        },
        choice("Friendly fire", on_or_off(contest.friendly_fire).into(), RuleAct::FriendlyFire),
    ]);
    rows.extend(column(names.iter().zip(contest.handicaps_for(names.len())).enumerate().map(
        |(seat, (name, handicap))| {
            choice(name, format!("{}% health", 100 - handicap), RuleAct::Handicap { seat, players: names.len() })
        },
    )));
    rows.push(vec![Item::button("Done", Act::Open(back))]);
    let mode = contest.mode_for(names.len());
    let mut panels = vec![Panel::text(mode.to_string(), [about(mode)])];
    let listed = items
        .iter()
        .take(8)
        .filter_map(|name| Some(format!("{}: {}", titled(name), guide.library.item(name).ok()?.about)));
    panels.extend((contest.items && !items.is_empty()).then(|| Panel::text("Items", listed)));
    Page { heading: &["RULES"], rows, panels, back: Some(Act::Open(back)), ..default() }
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

fn has_rounds(contest: &Contest, players: usize) -> bool {
    contest.mode_for(players) == GameMode::Rounds
}

fn about(mode: GameMode) -> &'static str {
    match mode {
        GameMode::Lives => "You come back until your lives are gone. The last side with any wins.",
        GameMode::Hill => "Stand in the ring, with no foe in it, to score. It moves every 15 seconds.",
        _ => "The last side standing takes the round.",
    }
}

fn length(contest: &Contest, players: usize) -> String {
    match (contest.mode_for(players), contest.target_for(players)) {
        (GameMode::Lives, lives) => format!("{lives} lives"),
        (GameMode::Hill, seconds) => format!("Hold {seconds} s"),
        (_, rounds) => format!("First to {rounds}"),
    }
}

fn headline(contest: &Contest, players: usize) -> String {
    match contest.mode_for(players) {
        GameMode::Lives => length(contest, players),
        mode => format!("{mode}: {}", length(contest, players).to_lowercase()),
    }
}

/// All that has been set, in one line. Each of `names` has a seat.
pub(super) fn rules_panel(contest: &Contest, names: &[String]) -> Panel {
    let switches = [
        Some(headline(contest, names.len())),
        Some(if contest.items { "items" } else { "no items" }.to_owned()),
        contest.friendly_fire.then(|| "friendly fire".to_owned()),
        contest
            .tour
            .then(|| if has_rounds(contest, names.len()) { "arenas in turn" } else { "a random arena" }.to_owned()),
    ];
    let handicaps = names.iter().zip(contest.handicaps_for(names.len())).filter(|(_, handicap)| *handicap > 0);
    let handicaps = handicaps.map(|(name, handicap)| format!("{name} has {}% health", 100 - handicap));
    Panel::text("Rules", [Vec::from_iter(switches.into_iter().flatten().chain(handicaps)).join(", ")])
}
