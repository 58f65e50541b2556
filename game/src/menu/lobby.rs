//! The lobby's page: the link, who is there, and what the match is waiting for.

use bevy::prelude::*;
use coyote_net::{Member, ResolvedTerms, RoomStatus, SocketError};

use super::action::MenuAction;
use super::cursor::TextField;
use super::join::turn_item;
use super::page::{Item, Page, column};
use super::parts::{PageContext, invitation_panel, name_item};
use super::registry::add_page;
use super::rules::{rules_panel, seat_names};
use super::typing::Draft;
use crate::flow::{JoinAction, LocalAction, Online, PickTarget, RoomAction, Screen};
use crate::platform::{self, Host};
use crate::words::{self, tr};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Lobby, lobby);
}

fn lobby(online: Res<Online>, host: Res<Host>, draft: Res<Draft>, context: PageContext) -> Page {
    let members = online.room.members();
    let leave = Item::button(tr!("leave"), MenuAction::Join(JoinAction::Leave));
    let (RoomStatus::Lobby, Some(me)) =
        (online.room.status(), members.iter().find(|member| member.is_me))
    else {
        let subheading = tr!("connecting");
        return Page {
            heading: vec![tr!("heading-lobby")],
            subheading,
            rows: column([leave]),
            back: Some(MenuAction::Join(JoinAction::Leave)),
            ..default()
        };
    };
    let seated = || members.iter().filter(|member| member.has_seat);
    let host_terms = members.iter().find(|member| member.is_host).map_or(&me.terms, |it| &it.terms);
    let ResolvedTerms { arena, ruleset } = ResolvedTerms::new(host_terms, &context.library);
    let arena = context.arena_item(arena, &ruleset);
    let own_index = seated().position(|member| member.is_me);
    let plays = !me.profile.spectates;
    let side = seated()
        .take(own_index.unwrap_or_default())
        .map(|member| 1 + member.profile.guests.len())
        .sum();
    let mut rows = Vec::new();
    if plays || me.is_host {
        rows.push(ready_row(me));
    }
    rows.push(link_row());
    if online.room.warning() == Some(SocketError::NoPath)
        || draft.shown_in(TextField::Turn).is_some()
    {
        rows.push(vec![turn_item(&context.settings, &draft)]);
    }
    rows.push(vec![name_item(&context.settings, &draft, *context.layout)]);
    if plays {
        rows.extend(seat_rows(me, side, &context));
    }
    rows.extend(column([
        if me.is_host { arena } else { Item { action: None, cycles: false, ..arena } },
        if members.iter().any(|member| member.playing) {
            Item::button(tr!("watch-match"), MenuAction::Room(RoomAction::Watch))
        } else {
            Item::button(tr!("spar"), MenuAction::Local(LocalAction::Spar))
        },
    ]));
    let role = Item::button(
        if plays { tr!("only-watch") } else { tr!("take-seat") },
        MenuAction::Room(RoomAction::Role),
    );
    rows.push(vec![leave, role]);
    let invitation = invitation_panel(&online.invitation, host.why_no_browsers());
    let mut panels = vec![
        invitation,
        context.members_panel(&members, |_| None),
        rules_panel(&ruleset, &seat_names(&members)),
        context.fighter_panel(context.picks.of(PickTarget::Own), side),
    ];
    if members.len() > 1 {
        panels.swap(0, 1);
    }
    Page {
        heading: vec![tr!("heading-lobby")],
        subheading: wait_reason(&online, &members),
        rows,
        panels,
        ..default()
    }
}

fn ready_row(me: &Member) -> Vec<Item> {
    let label = if me.profile.ready { tr!("ready-undo") } else { tr!("ready") };
    let ready = Item::button(label, MenuAction::Room(RoomAction::Ready));
    let mut row = Vec::from_iter((!me.profile.spectates).then_some(ready));
    if me.is_host {
        row.push(Item::narrow_button(tr!("rules"), MenuAction::Open(Screen::Rules)));
    }
    row
}

fn link_row() -> Vec<Item> {
    let mut row = vec![Item::button(tr!("copy-link"), MenuAction::Room(RoomAction::CopyLink))];
    if platform::can_share() {
        row.push(Item::narrow_button(tr!("share"), MenuAction::Room(RoomAction::ShareLink)));
    }
    row
}

fn seat_rows(me: &Member, side: usize, context: &PageContext) -> Vec<Vec<Item>> {
    let mut rows = column([
        context.fighter_item(tr!("fighter"), PickTarget::Own, side),
        Item::choice(
            tr!("team-choice"),
            words::team(me.profile.team),
            MenuAction::Room(RoomAction::Team),
        ),
        Item::choice(
            tr!("players-here"),
            (1 + me.profile.guests.len()).to_string(),
            MenuAction::Room(RoomAction::Guests),
        ),
    ]);
    for (index, guest) in me.profile.guests.iter().enumerate() {
        rows.extend(column([
            context.fighter_item(
                tr!("guest", number = index + 1),
                PickTarget::Guest(index),
                side + index + 1,
            ),
            Item::choice(
                tr!("guests-team", number = index + 1),
                words::team(guest.team),
                MenuAction::Room(RoomAction::GuestTeam(index)),
            ),
        ]));
    }
    rows
}

/// Why the match has not started.
fn wait_reason(online: &Online, members: &[Member]) -> String {
    let seated: Vec<_> = members.iter().filter(|member| member.has_seat).collect();
    let guests = seated.iter().flat_map(|member| &member.profile.guests).map(|guest| guest.team);
    let teams: Vec<_> = seated.iter().map(|member| member.profile.team).chain(guests).collect();
    let wanted =
        seated.iter().map(|member| usize::from(member.terms.players)).max().unwrap_or_default();
    let is_alone = members.len() == 1;
    match members.iter().find(|member| member.is_me) {
        _ if is_alone && online.room.server_loss().is_some() => tr!("holdup-lost"),
        _ if matches!(online.room.warning(), Some(SocketError::RelaysBusy(_))) => {
            tr!("holdup-relays")
        }
        _ if online.room.is_host_away() => tr!("holdup-host"),
        _ if is_alone && online.room.warning().is_some() => tr!("holdup-unreachable"),
        _ if is_alone && online.is_looking() => tr!("holdup-looking"),
        _ if is_alone && !online.is_own() => tr!("holdup-nobody"),
        Some(me) if me.profile.spectates => tr!("holdup-watching"),
        Some(me) if !me.has_seat => tr!("holdup-full"),
        _ if members.iter().any(|member| member.playing) => tr!("holdup-match"),
        _ if seated.len() == 1 => tr!("holdup-friend"),
        _ if teams.len() < wanted => tr!("holdup-players", count = wanted),
        _ if teams.iter().all(|team| team.is_some() && *team == teams[0]) => {
            tr!("holdup-one-team")
        }
        _ => tr!("holdup-ready"),
    }
}
