//! What the lobby says: the link, who is there, and what the match is waiting for.

use bevy::prelude::*;
use coyote_net::{Member, RoomStatus};

use super::act::Act;
use super::book::add_page;
use super::page::{Item, Page, column};
use super::parts::{Guide, arena_name, invitation_panel, members_panel, name_item, team_name};
use super::rules::{rules_panel, seat_names};
use super::typing::Draft;
use crate::flow::{DoorAct, LocalAct, Online, RoomAct, Screen};
use crate::platform::{self, Host};
use crate::theme::titled;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Lobby, lobby);
}

fn lobby(online: Res<Online>, host: Res<Host>, draft: Res<Draft>, guide: Guide) -> Page {
    let members = online.room.members();
    let leave = Item::button("Leave", Act::Door(DoorAct::Leave));
    let (RoomStatus::Lobby, Some(me)) = (online.room.status(), members.iter().find(|member| member.is_me)) else {
        let subheading = "Connecting...".into();
        return Page {
            heading: &["LOBBY"],
            subheading,
            rows: column([leave]),
            back: Some(Act::Door(DoorAct::Leave)),
            ..default()
        };
    };
    let seated = || members.iter().filter(|member| member.has_seat);
    let asked = seated().find_map(|member| member.terms.arena.as_deref());
    let contest = seated().find_map(|member| member.terms.contest).unwrap_or_default();
    let arena = arena_name(asked.unwrap_or(guide.library.arena_names()[0]), &contest);
    let is_host = seated().next().is_some_and(|host| host.is_me);
    let (plays, mut rows) = (!me.profile.spectates, Vec::new());
    let ready = if me.profile.ready { "Ready! (press to undo)" } else { "Ready" };
    let rules = is_host.then(|| Item::aside("Rules", Act::Open(Screen::Rules)));
    rows.extend(plays.then(|| [Item::button(ready, Act::Room(RoomAct::Ready))].into_iter().chain(rules).collect()));
    let share = platform::can_share().then(|| Item::aside("Share", Act::Room(RoomAct::ShareLink)));
    rows.push([Item::button("Copy the link", Act::Room(RoomAct::CopyLink))].into_iter().chain(share).collect());
    rows.push(vec![name_item(&guide.settings, &draft, *guide.shape)]);
    if plays {
        rows.extend(seat_rows(me, &guide));
    }
    rows.extend(column([
        if is_host {
            Item::choice("Arena", arena, Act::Local(LocalAct::Arena))
        } else {
            Item::label("Arena", Some(arena))
        },
        if members.iter().any(|member| member.playing) {
            Item::button("Watch the match", Act::Room(RoomAct::Watch))
        } else {
            Item::button("Fight a bot while you wait", Act::Local(LocalAct::Spar))
        },
    ]));
    let role = Item::button(if plays { "Only watch" } else { "Take a seat" }, Act::Room(RoomAct::Role));
    rows.push(vec![leave, role]);
    let invitation = invitation_panel(&online.invitation, host.why_no_browsers());
    let panels = vec![
        invitation,
        members_panel(&members, |_| None),
        rules_panel(&contest, &seat_names(&members)),
        guide.fighter_panel(guide.own_fighter()),
    ];
    Page { heading: &["LOBBY"], subheading: holdup(&online, &members), rows, panels, ..default() }
}

fn seat_rows(me: &Member, guide: &Guide) -> Vec<Vec<Item>> {
    let mut rows = column([
        guide.fighter_item(),
        Item::choice("Team", team_name(me.profile.team), Act::Room(RoomAct::Team)),
        Item::choice("Players here", (1 + me.profile.guests.len()).to_string(), Act::Room(RoomAct::Guests)),
    ]);
    rows.extend(me.profile.guests.iter().enumerate().map(|(place, guest)| {
        vec![
            Item::label(format!("Guest {}", place + 1), None),
            Item::button(titled(&guest.fighter), Act::Room(RoomAct::GuestFighter(place))),
            Item::button(team_name(guest.team), Act::Room(RoomAct::GuestTeam(place))),
        ]
    }));
    rows
}

/// Why the match has not started.
fn holdup(online: &Online, members: &[Member]) -> String {
    let seated: Vec<_> = members.iter().filter(|member| member.has_seat).collect();
    let guests = seated.iter().flat_map(|member| &member.profile.guests).map(|guest| guest.team);
    let teams: Vec<_> = seated.iter().map(|member| member.profile.team).chain(guests).collect();
    let wanted = seated.iter().map(|member| usize::from(member.terms.players)).max().unwrap_or_default();
    let is_alone = members.len() == 1;
    match members.iter().find(|member| member.is_me) {
        _ if is_alone && online.room.server_loss().is_some() => "The connection is lost. Trying again...".into(),
        _ if is_alone && online.room.warning().is_some() => "Someone has the link, but cannot be reached.".into(),
        _ if is_alone && online.is_looking() => "Looking for the others...".into(),
        _ if is_alone && !online.is_own() => "Nobody is here: check the link, or wait for your friend.".into(),
        Some(me) if me.profile.spectates => "You will watch the next match.".into(),
        Some(me) if !me.has_seat => "Every seat is taken. You get the next free one.".into(),
        _ if members.iter().any(|member| member.playing) => "A match is on. You can join the next one.".into(),
        _ if seated.len() == 1 => "Waiting for a friend to open the link.".into(),
        _ if teams.len() < wanted => format!("Waiting until {wanted} players are here."),
        _ if teams.iter().all(|team| team.is_some() && *team == teams[0]) => {
            "Everyone is on one team. Someone has to change.".into()
        }
        _ => "The match starts when everyone is ready.".into(),
    }
}
