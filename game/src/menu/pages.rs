//! The title, local play, and the results.

use bevy::prelude::*;
use coyote_bot::Level;
use coyote_core::FRAMES_PER_SECOND;
use coyote_core::data::Goal;

use super::act::Act;
use super::book::add_page;
use super::cursor::Cursor;
use super::page::{Item, Line, Page, Panel, column};
use super::parts::{Guide, arena_name, invitation_panel, members_panel, team_name};
use super::rules::rules_panel;
use crate::controls::Source;
use crate::flow::{DoorAct, Driver, LocalAct, OnShow, Online, Plan, ReplayAct, RoomAct, Screen};
use crate::platform::IS_WEB;
use crate::show::{Show, lives};
use crate::theme::{Shape, titled};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Title, title);
    add_page(app, Screen::Local, local);
    add_page(app, Screen::Results, results);
}

fn title() -> Page {
    let items = [
        Item::button("Play online", Act::Open(Screen::Online)),
        Item::button("Play local", Act::Open(Screen::Local)),
        Item::button("Training", Act::Open(Screen::Training)),
        Item::button("Replays", Act::Open(Screen::Replays)),
        Item::button("Settings", Act::Open(Screen::Settings)),
    ];
    let rows = column(items.into_iter().chain((!IS_WEB).then(|| Item::button("Quit", Act::Quit))));
    Page { heading: &["COYOTE", "CLASH"], subheading: "Send a link. Fight in seconds.".into(), rows, ..default() }
}

fn local(plan: Res<Plan>, cursor: Res<Cursor>, guide: Guide) -> Page {
    let mut rows = column([
        Item::button("Fight!", Act::Local(LocalAct::Start)),
        Item::choice("Arena", arena_name(plan.arena(&guide.library), &plan.contest()), Act::Local(LocalAct::Arena)),
    ]);
    rows[0].push(Item::aside("Rules", Act::Open(Screen::Rules)));
    for (seat, slot) in plan.slots.iter().enumerate() {
        let mut row = vec![Item::button(driver_name(slot.driver, *guide.shape), Act::Local(LocalAct::Driver(seat)))];
        if slot.driver != Driver::Empty {
            row.push(Item::button(titled(&slot.fighter), Act::Local(LocalAct::Fighter(seat))));
            row.push(Item::button(team_name(slot.team), Act::Local(LocalAct::Team(seat))));
        }
        rows.push(row);
    }
    rows.push(vec![Item::button("Back", Act::Open(Screen::Title))]);
    let names: Vec<_> = plan.players(&guide.settings).map(|(name, _)| name).collect();
    let seat = cursor.row.saturating_sub(2).min(plan.slots.len() - 1);
    Page {
        heading: &["PLAY LOCAL"],
        subheading: "Up to four: one keyboard, gamepads and bots.".into(),
        rows,
        panels: vec![
            rules_panel(&plan.contest(), &names),
            guide.arena_panel(plan.arena(&guide.library)),
            guide.fighter_panel(&plan.slots[seat].fighter),
        ],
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
    let goal = show.setup().rules().options.goal;
    let score = |seat: coyote_core::Seat| {
        let (player, fighter) = (&show.players[seat.index()], &show.view.fighters[seat.index()]);
        let standing = match goal {
            Goal::Lives(_) => lives(fighter),
            Goal::Hill(_) => fighter.held / FRAMES_PER_SECOND,
            _ => player.rounds,
        };
        Line {
            left: player.name.clone(),
            right: format!("{standing:>5} {:>4} {:>5} {:>6}", fighter.knockouts, player.hits, player.damage),
            side: Some(show.side(seat)),
        }
    };
    let first = match goal {
        Goal::Lives(_) => "lives",
        Goal::Hill(_) => "held",
        _ => "won",
    };
    let header = Line { right: format!("{first}  KOs  hits damage"), ..default() };
    let mut panels = vec![Panel {
        title: "Score".into(),
        lines: [header].into_iter().chain(show.setup().seats().map(score)).collect(),
        ..default()
    }];
    let download = (IS_WEB && show.replay.is_some())
        .then(|| Item::button("Download the replay", Act::Replay(ReplayAct::DownloadThis)));
    // Watching would take a player out of their room.
    let watch = (online.is_none() && show.replay.is_some())
        .then(|| Item::button("Watch the replay", Act::Replay(ReplayAct::PlayThis)));
    let (first, back, leave) = match &online {
        Some(online) => (next_in_room(online, show, &mut panels), Screen::Lobby, Act::Door(DoorAct::Leave)),
        None => (Some(Item::button("Rematch", Act::Local(LocalAct::Start))), Screen::Local, Act::Open(Screen::Title)),
    };
    let is_choosing = online.is_none() || show.is_played_here();
    let rows = [
        first,
        Some(Item::button(if is_choosing { "Change fighters" } else { "Back to the lobby" }, Act::Open(back))),
        watch,
        download,
        Some(Item::button("Leave", leave)),
    ];
    let rows = column(rows.into_iter().flatten());
    Page { heading, subheading, rows, panels, back: Some(Act::Open(back)), notices: Vec::new() }
}

/// The way to another online match, if the player has one, and the panels that go with it.
fn next_in_room(online: &Online, show: &Show, panels: &mut Vec<Panel>) -> Option<Item> {
    let members = online.failure.is_none().then(|| online.room.members())?;
    // Whoever played has the colour that they have in the score.
    let side_of = |name: &str| {
        show.setup().seats().find(|seat| show.players[seat.index()].name == name).map(|seat| show.side(seat))
    };
    panels.push(members_panel(&members, side_of));
    let me = members.iter().find(|member| member.is_me).filter(|_| show.is_played_here())?;
    if members.iter().filter(|member| member.has_seat).count() < 2 {
        panels.push(invitation_panel(&online.invitation, None));
        return Some(Item::button("Copy the link for someone else", Act::Room(RoomAct::CopyLink)));
    }
    Some(Item::button(
        if me.profile.ready { "Waiting for the others..." } else { "Rematch" },
        Act::Room(RoomAct::Rematch),
    ))
}

fn driver_name(driver: Driver, shape: Shape) -> String {
    match driver {
        Driver::Empty => "+ Add a fighter".to_owned(),
        Driver::Person(Source::Pad(pad)) => format!("Gamepad {}", pad + 1),
        Driver::Person(_) => if shape.is_for_fingers { "Touch" } else { "Keyboard" }.to_owned(),
        Driver::Bot(Level::Normal) => "Bot".to_owned(),
        Driver::Bot(level) => format!("{level:?} bot"),
    }
}
