//! The results page: who won, each player's statistics, and what to do next.

use bevy::prelude::*;
use coyote_core::{Phase, Seat};

use super::act::Act;
use super::book::add_page;
use super::page::{Item, Line, Page, Panel, column};
use super::parts::{Guide, invitation_panel};
use crate::flow::{DoorAct, Finale, Library, LocalAct, OnShow, Online, ReplayAct, RoomAct, Screen};
use crate::platform::IS_WEB;
use crate::scene::Portrait;
use crate::show::{Show, award};
use crate::words::{chosen_team, tr, word};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Results, results);
}

fn results(
    show: Res<OnShow>,
    online: Option<Res<Online>>,
    finale: Query<&Finale>,
    guide: Guide,
) -> Page {
    if !finale.is_empty() {
        let rows = column([Item::button(tr!("skip"), Act::Skip)]);
        return Page {
            heading: vec![tr!("heading-finale")],
            rows,
            back: Some(Act::Skip),
            is_slight: true,
            ..default()
        };
    }
    let show = &show.0;
    let won = |seat| Some(show.setup().team(seat)) == show.winner;
    let mut panels = vec![score(show, &guide.library)];
    let download = (IS_WEB && show.replay.is_some())
        .then(|| Item::button(tr!("download-replay"), Act::Replay(ReplayAct::DownloadThis)));
    // Watching would take a player out of their room.
    let watch = (online.is_none() && show.replay.is_some())
        .then(|| Item::button(tr!("watch-replay"), Act::Replay(ReplayAct::PlayThis)));
    let (first, back, leave) = match &online {
        Some(online) => (
            next_in_room(online, show, &guide, &mut panels),
            Screen::Lobby,
            Act::Door(DoorAct::Leave),
        ),
        None => (
            Some(Item::button(tr!("rematch"), Act::Local(LocalAct::Start))),
            Screen::Local,
            Act::Open(Screen::Title),
        ),
    };
    let is_choosing = online.is_none() || show.is_played_here();
    let change = Item::button(
        if is_choosing { tr!("change-fighters") } else { tr!("back-to-lobby") },
        Act::Open(back),
    );
    let rows = [
        vec![first],
        vec![watch, download],
        vec![Some(change), Some(Item::button(tr!("leave"), leave))],
    ];
    let rows = rows
        .map(|row| Vec::from_iter(row.into_iter().flatten()))
        .into_iter()
        .filter(|row| !row.is_empty())
        .collect();
    let figure = |seat: Seat| {
        Portrait::Figure(guide.library.fighter_look_name_in(show, seat).to_owned(), show.side(seat))
    };
    let heroes = show.setup().seats().filter(|seat| won(*seat)).map(figure).collect();
    Page {
        heading: vec![heading(show)],
        subheading: subheading(show),
        heroes,
        rows,
        panels,
        back: Some(Act::Open(back)),
        ..default()
    }
}

fn heading(show: &Show) -> String {
    let local = || show.setup().seats().filter(|seat| show.players[seat.index()].is_local);
    let won = |seat| Some(show.setup().team(seat)) == show.winner;
    match (local().any(won), local().any(|seat| !won(seat))) {
        (true, false) => tr!("heading-victory"),
        (false, true) if show.winner.is_some() => tr!("heading-defeat"),
        _ => tr!("heading-results"),
    }
}

fn subheading(show: &Show) -> String {
    match (show.view.phase, show.winner) {
        (Phase::MatchOver(None), _) => tr!("a-draw"),
        (_, Some(team)) => tr!("wins-the-match", who = show.title_of(team)),
        (_, None) => String::new(),
    }
}

/// The table of scores, with the winners first.
fn score(show: &Show, library: &Library) -> Panel {
    let standing = |seat: Seat| show.score(seat).count;
    let line = |seat: Seat| {
        let player = &show.players[seat.index()];
        let knockouts = show.view.fighters[seat.index()].knockouts;
        let prize = |(award, count)| tr!(&format!("award-{award:?}").to_lowercase(), count = count);
        Line {
            left: chosen_team(show.setup().team(seat))
                .map_or(player.name.clone(), |team| format!("{} · {team}", player.name)),
            note: award(&show.players, seat.index()).map(prize).unwrap_or_default(),
            cells: [
                standing(seat).into(),
                knockouts.into(),
                player.tally.hits,
                player.tally.damage,
            ]
            .map(|count| count.to_string())
            .into(),
            picture: Some(Portrait::face_in(show, seat, library)),
            side: Some(show.side(seat)),
            ..default()
        }
    };
    let first = word("score", show.mode());
    let header = Line {
        cells: vec![first, tr!("score-knockouts"), tr!("score-hits"), tr!("score-damage")],
        ..default()
    };
    let mut seats: Vec<_> = show.setup().seats().collect();
    seats.sort_by_key(|seat| {
        (Some(show.setup().team(*seat)) != show.winner, std::cmp::Reverse(standing(*seat)))
    });
    Panel {
        title: tr!("score"),
        lines: [header].into_iter().chain(seats.into_iter().map(line)).collect(),
        ..default()
    }
}

/// Adds the room's panels, and returns the button for another online match, if the player can have
/// one.
fn next_in_room(
    online: &Online,
    show: &Show,
    guide: &Guide,
    panels: &mut Vec<Panel>,
) -> Option<Item> {
    if online.failure.is_some() {
        return None;
    }
    let members = online.room.members();
    // Whoever played has the colour that they have in the score.
    let side_of = |name: &str| {
        show.setup()
            .seats()
            .find(|seat| show.players[seat.index()].name == name)
            .map(|seat| show.side(seat))
    };
    panels.push(guide.members_panel(&members, side_of));
    let me = members.iter().find(|member| member.is_me).filter(|_| show.is_played_here())?;
    if members.iter().filter(|member| member.has_seat).count() < 2 {
        panels.push(invitation_panel(&online.invitation, None));
        return Some(Item::button(tr!("copy-for-another"), Act::Room(RoomAct::CopyLink)));
    }
    Some(Item::button(
        if me.profile.ready { tr!("waiting-for-others") } else { tr!("rematch") },
        Act::Room(RoomAct::Rematch),
    ))
}
