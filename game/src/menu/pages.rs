//! The title, the two ways to play, and the results.

use bevy::prelude::*;
use coyote_bot::Level;

use super::act::Act;
use super::book::add_page;
use super::cursor::{Cursor, TypedLink, Waiting};
use super::page::{Item, Line, Page, Panel, column};
use super::parts::{Guide, members_panel, team_name};
use crate::controls::Source;
use crate::flow::{Driver, LocalAct, OnShow, Online, Plan, ReplayAct, RoomAct, Screen};
use crate::platform::IS_WEB;
use crate::theme::titled;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Title, title);
    add_page(app, Screen::Online, online);
    add_page(app, Screen::Local, local);
    add_page(app, Screen::Results, results);
}

fn title() -> Page {
    let online = if IS_WEB { Act::Room(RoomAct::Host) } else { Act::Open(Screen::Online) };
    let items = [
        Item::button("Play online", online),
        Item::button("Play local", Act::Open(Screen::Local)),
        Item::button("Training", Act::Open(Screen::Training)),
        Item::button("Replays", Act::Open(Screen::Replays)),
        Item::button("Settings", Act::Open(Screen::Settings)),
    ];
    let rows = column(items.into_iter().chain((!IS_WEB).then(|| Item::button("Quit", Act::Quit))));
    Page { heading: &["COYOTE", "CLASH"], subheading: "Send a link. Fight in seconds.".into(), rows, ..default() }
}

fn online(cursor: Res<Cursor>, link: Res<TypedLink>) -> Page {
    let typed = match cursor.waiting {
        Some(Waiting::Link) => format!("{}_", tail(&link, 24)),
        _ => tail(&link, 25),
    };
    let rows = column([
        Item::button("Host a room", Act::Room(RoomAct::Host)),
        Item::button("Paste a link and join", Act::PasteLink),
        Item { value: Some(typed), ..Item::button("Type a link", Act::TypeLink) },
        Item::button("Back", Act::Open(Screen::Title)),
    ]);
    let subheading = "Host to get a link for your friends, or join theirs.".into();
    Page { heading: &["PLAY ONLINE"], subheading, rows, back: Some(Act::Open(Screen::Title)), ..default() }
}

fn local(plan: Res<Plan>, cursor: Res<Cursor>, guide: Guide) -> Page {
    let mut rows = column([
        Item::button("Fight!", Act::Local(LocalAct::Start)),
        Item::choice("Arena", titled(plan.arena(&guide.library)), Act::Local(LocalAct::Arena)),
    ]);
    for (seat, slot) in plan.slots.iter().enumerate() {
        let mut row = vec![Item::button(driver_name(slot.driver), Act::Local(LocalAct::Driver(seat)))];
        if slot.driver != Driver::Empty {
            row.push(Item::button(titled(&slot.fighter), Act::Local(LocalAct::Fighter(seat))));
            row.push(Item::button(team_name(slot.team), Act::Local(LocalAct::Team(seat))));
        }
        rows.push(row);
    }
    rows.push(vec![Item::button("Back", Act::Open(Screen::Title))]);
    let seat = cursor.row.saturating_sub(2).min(plan.slots.len() - 1);
    Page {
        heading: &["PLAY LOCAL"],
        subheading: "Up to four: one keyboard, gamepads and bots.".into(),
        rows,
        panels: vec![guide.arena_panel(plan.arena(&guide.library)), guide.fighter_panel(&plan.slots[seat].fighter)],
        back: Some(Act::Open(Screen::Title)),
        ..default()
    }
}

fn results(show: Res<OnShow>, online: Option<Res<Online>>) -> Page {
    let show = &show.0;
    let sides = |local| show.setup().seats().filter(move |seat| show.players[seat.index()].is_local == local);
    let won = |seat| Some(show.setup().team(seat)) == show.winner;
    let heading: &[&str] = match (sides(true).any(won), sides(true).any(|seat| !won(seat))) {
        (true, false) => &["VICTORY"],
        (false, true) if show.winner.is_some() => &["DEFEAT"],
        _ => &["RESULTS"],
    };
    let subheading = show.winner.map(|team| show.names_of(team)).map_or_else(String::new, |names| {
        format!("{} win{} the match.", names.join(" and "), if names.len() == 1 { "s" } else { "" })
    });
    let score = |seat: coyote_core::Seat| {
        let player = &show.players[seat.index()];
        Line {
            left: player.name.clone(),
            right: format!("{:>3} {:>5} {:>6}", player.rounds, player.hits, player.damage),
            side: Some(show.side(seat)),
        }
    };
    let header = Line { right: "won  hits damage".into(), ..default() };
    let mut panels = vec![Panel {
        title: "Score".into(),
        lines: [header].into_iter().chain(show.setup().seats().map(score)).collect(),
    }];
    let members = online.map(|online| online.room.members());
    panels.extend(members.as_deref().map(members_panel));
    let waiting = members.iter().flatten().any(|member| member.is_me && member.profile.ready);
    let (back, leave) = if members.is_some() {
        (Screen::Lobby, Act::Room(RoomAct::Leave))
    } else {
        (Screen::Local, Act::Open(Screen::Title))
    };
    let rematch = if members.is_some() { Act::Room(RoomAct::Rematch) } else { Act::Local(LocalAct::Start) };
    let watches = members.iter().flatten().any(|member| member.is_me && member.profile.spectates);
    let rows = [
        (!watches).then(|| Item::button(if waiting { "Waiting for the others..." } else { "Rematch" }, rematch)),
        Some(Item::button(if watches { "Back to the lobby" } else { "Change fighters" }, Act::Open(back))),
        (IS_WEB && show.replay.is_some())
            .then(|| Item::button("Download the replay", Act::Replay(ReplayAct::DownloadThis))),
        Some(Item::button("Leave", leave)),
    ];
    let rows = column(rows.into_iter().flatten());
    Page { heading, subheading, rows, panels, back: Some(Act::Open(back)), notice: None }
}

fn driver_name(driver: Driver) -> String {
    match driver {
        Driver::Empty => "+ Add a fighter".to_owned(),
        Driver::Person(Source::Keyboard) => "Keyboard".to_owned(),
        Driver::Person(Source::Pad(pad)) => format!("Gamepad {}", pad + 1),
        Driver::Bot(Level::Normal) => "Bot".to_owned(),
        Driver::Bot(level) => format!("{level:?} bot"),
    }
}

/// The last `letters` of `text`.
fn tail(text: &str, letters: usize) -> String {
    text.chars().skip(text.chars().count().saturating_sub(letters)).collect()
}
