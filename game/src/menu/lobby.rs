//! The lobby's page: the link, who is there, and what the match is waiting for.

use bevy::prelude::*;
use coyote_net::{Bench, Member, Plan, RoomStatus, SocketError, Who};

use super::action::MenuAction;
use super::cursor::TextField;
use super::join::turn_item;
use super::page::{Item, Page, column};
use super::parts::{PageContext, invitation_panel, name_item};
use super::registry::add_page;
use super::room_panels::{members_panel, next_match_panel, say_item, tally_panel};
use super::typing::Draft;
use crate::flow::{
    ChosenPhrase, HostAction, JoinAction, LocalAction, Online, PickTarget, RoomAction, Screen,
};
use crate::platform::{self, Host};
use crate::words::{self, tr};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Lobby, lobby);
}

fn lobby(
    (online, host): (Res<Online>, Res<Host>),
    (draft, phrase): (Res<Draft>, Res<ChosenPhrase>),
    context: PageContext,
) -> Page {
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
    let plan = online.room.plan(&context.library);
    let own_seat = plan.seats.iter().position(|seat| seat.who == Who::Person(me.key, 0));
    let side = own_seat.map_or(0, |seat| plan.side(seat));
    let plays = !me.profile.spectates;
    let mut rows = start_rows(me, &members);
    rows.push(link_row());
    rows.extend(column(say_item(&members, &phrase)));
    if online.room.warning() == Some(SocketError::NoPath)
        || draft.shown_in(TextField::Turn).is_some()
    {
        rows.push(vec![turn_item(&context.settings, &draft)]);
    }
    rows.push(vec![name_item(&context.settings, &draft, *context.layout)]);
    if plays {
        rows.extend(seat_rows(me, side, &plan, &context));
    }
    if me.is_host && plan.stage.is_none() {
        rows.push(vec![context.arena_item(&plan.arena, &plan.ruleset)]);
    }
    if members.iter().any(|member| member.playing) {
        rows.push(vec![Item::button(tr!("watch-match"), MenuAction::Room(RoomAction::Watch))]);
    } else if members.len() > 1 || !online.is_own() {
        rows.push(vec![Item::button(tr!("spar"), MenuAction::Local(LocalAction::Spar))]);
    }
    let role = Item::button(
        if plays { tr!("only-watch") } else { tr!("take-seat") },
        MenuAction::Room(RoomAction::Role),
    );
    rows.push(vec![leave, role]);

    let mut panels =
        vec![members_panel((&members, &plan), &context, |_| None), next_match_panel(&plan)];
    let leading_panels = if members.len() > 1 || plan.seats.len() > 1 { panels.len() } else { 0 };
    panels.extend(tally_panel(&online.room, &members));
    let invitation = invitation_panel(&online.invitation, host.why_no_browsers());
    panels.insert(if leading_panels > 0 { panels.len() } else { 0 }, invitation);
    if members.len() < 3 && online.room.ledger().matches() == 0 && plan.seats.len() < 3 {
        panels.push(context.fighter_panel(context.picks.of(PickTarget::Own), side));
    }
    Page {
        heading: vec![tr!("heading-lobby")],
        subheading: wait_reason(&online, &members, &plan),
        rows,
        panels,
        leading_panels,
        ..default()
    }
}

/// The rows that lead to a match: readying up, and the host's ways to set it.
fn start_rows(me: &Member, members: &[Member]) -> Vec<Vec<Item>> {
    let label = if me.profile.ready { tr!("ready-undo") } else { tr!("ready") };
    let ready = Item::button(label, MenuAction::Room(RoomAction::Ready));
    let mut first = Vec::from_iter((!me.profile.spectates).then_some(ready));
    let mut second = Vec::new();
    if me.is_host {
        first.push(Item::narrow_button(tr!("rules"), MenuAction::Open(Screen::Rules)));
        if members.len() == 1 && !me.profile.spectates {
            second.push(Item::button(tr!("fight-bots"), MenuAction::Host(HostAction::FightBots)));
        }
        second.push(Item::button(tr!("seats"), MenuAction::Open(Screen::Seats)));
    }
    [first, second].into_iter().filter(|row| !row.is_empty()).collect()
}

fn link_row() -> Vec<Item> {
    let mut row = vec![Item::button(tr!("copy-link"), MenuAction::Room(RoomAction::CopyLink))];
    if platform::can_share() {
        row.push(Item::narrow_button(tr!("share"), MenuAction::Room(RoomAction::ShareLink)));
    }
    row
}

fn seat_rows(me: &Member, side: usize, plan: &Plan, context: &PageContext) -> Vec<Vec<Item>> {
    // In the gauntlet everyone is on one team.
    let team = |label, team, action| {
        plan.stage
            .is_none()
            .then(|| Item::choice(label, words::team(team), MenuAction::Room(action)))
    };
    let count = (1 + me.profile.guests.len()).to_string();
    let mut items = vec![
        Some(context.fighter_item(tr!("fighter"), PickTarget::Own, side)),
        team(tr!("team-choice"), me.profile.team, RoomAction::Team),
        Some(Item::choice(tr!("players-here"), count, MenuAction::Room(RoomAction::Guests))),
    ];
    for (index, guest) in me.profile.guests.iter().enumerate() {
        let (number, target) = (index + 1, PickTarget::Guest(index));
        let seat = plan.seats.iter().position(|it| it.who == Who::Person(me.key, number as u8));
        let side = seat.map_or(side, |seat| plan.side(seat));
        items.extend([
            Some(context.fighter_item(tr!("guest", number = number), target, side)),
            team(tr!("guests-team", number = number), guest.team, RoomAction::GuestTeam(index)),
        ]);
    }
    column(items.into_iter().flatten())
}

/// Why the match has not started.
fn wait_reason(online: &Online, members: &[Member], plan: &Plan) -> String {
    let seated = || members.iter().filter(|member| member.has_seat);
    let wanted = seated().map(|member| usize::from(member.terms.players)).max().unwrap_or_default();
    let has_bots = plan.seats.iter().any(|seat| seat.level.is_some());
    let is_alone = members.len() == 1;
    match members.iter().find(|member| member.is_me) {
        _ if is_alone && online.room.server_loss().is_some() => tr!("holdup-lost"),
        _ if matches!(online.room.warning(), Some(SocketError::RelaysBusy(_))) => {
            tr!("holdup-relays")
        }
        _ if online.room.is_host_away() => tr!("holdup-host"),
        _ if is_alone && online.room.warning().is_some() => tr!("holdup-unreachable"),
        _ if is_alone && online.is_looking() => tr!("holdup-looking"),
        _ if online.is_rejoining() && !is_alone => tr!("returning"),
        _ if is_alone && online.has_lost_someone() && !has_bots => tr!("holdup-gone"),
        _ if is_alone && !online.is_own() && !has_bots => tr!("holdup-nobody"),
        Some(me) if me.profile.spectates => tr!("holdup-watching"),
        Some(Member { bench: Some(Bench::Idle), .. }) => tr!("holdup-idle"),
        Some(Member { bench: Some(Bench::ByHost), .. }) => tr!("holdup-benched"),
        Some(Member { countdown: Some(seconds), .. }) => tr!("holdup-countdown", seconds = seconds),
        Some(me) if !me.has_seat && !me.profile.guests.is_empty() => tr!("holdup-crowded"),
        Some(me) if !me.has_seat => tr!("holdup-full"),
        _ if members.iter().any(|member| member.playing) => tr!("holdup-match"),
        _ if seated().count() == 1 && !has_bots && !is_alone => tr!("holdup-no-foe"),
        _ if seated().count() == 1 && !has_bots => tr!("holdup-friend"),
        _ if plan.seats.len() < wanted => tr!("holdup-players", count = wanted),
        _ if !plan.has_two_sides() => tr!("holdup-one-team"),
        _ => tr!("holdup-ready"),
    }
}
