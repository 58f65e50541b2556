//! What the lobby says: the link, who is there, and what the match is waiting for.

use bevy::prelude::default;

use coyote_net::{Member, RoomStatus};

use super::pages::team_name;
use super::{Item, Line, Page, Panel, column};
use crate::flow::{Act, Game, Visit};
use crate::theme::titled;

impl Game {
    pub(super) fn lobby_page(&self, visit: &Visit) -> Page {
        let members = visit.room.members();
        let leave = Item::button("Leave", Act::LeaveRoom);
        let (RoomStatus::Lobby, Some(me)) = (visit.room.status(), members.iter().find(|member| member.is_me)) else {
            let subheading = "Connecting...".into();
            return Page {
                heading: &["LOBBY"],
                subheading,
                rows: column([leave]),
                back: Some(Act::LeaveRoom),
                ..default()
            };
        };
        let seated = || members.iter().filter(|member| member.has_seat);
        let asked = seated().find_map(|member| member.terms.arena.as_deref());
        let arena = titled(asked.unwrap_or(self.content.arena_names()[0]));
        let (plays, mut rows) = (!me.profile.spectates, Vec::new());
        let ready = if me.profile.ready { "Ready! (press to undo)" } else { "Ready" };
        rows.extend(column(plays.then(|| Item::button(ready, Act::Ready))));
        rows.extend(column([Item::button("Copy the link", Act::CopyLink), self.name_item()]));
        if plays {
            rows.extend(self.seat_rows(me));
        }
        rows.extend(column([
            if seated().next().is_some_and(|host| host.is_me) {
                Item::choice("Arena", arena, Act::Arena)
            } else {
                Item::label("Arena", Some(arena))
            },
            if members.iter().any(|member| member.playing) {
                Item::button("Watch the match", Act::Watch)
            } else {
                Item::button("Fight a bot while you wait", Act::Spar)
            },
        ]));
        rows.push(vec![leave, Item::button(if plays { "Only watch" } else { "Take a seat" }, Act::Role)]);
        let desktop_only = self.platform.why_no_browsers();
        let invitation =
            Panel::text("Send friends this link", [visit.invitation.to_string()].into_iter().chain(desktop_only));
        let panels = vec![invitation, members_panel(&members), self.fighter_panel(self.fighter())];
        Page { heading: &["LOBBY"], subheading: holdup(&members), rows, panels, ..default() }
    }

    fn seat_rows(&self, me: &Member) -> Vec<Vec<Item>> {
        let mut rows = column([
            Item::choice("Fighter", titled(self.fighter()), Act::Fighter),
            Item::choice("Team", team_name(me.profile.team), Act::Team),
            Item::choice("Players here", (1 + me.profile.guests.len()).to_string(), Act::Guests),
        ]);
        rows.extend(me.profile.guests.iter().enumerate().map(|(place, guest)| {
            vec![
                Item::label(format!("Guest {}", place + 1), None),
                Item::button(titled(&guest.fighter), Act::GuestFighter(place)),
                Item::button(team_name(guest.team), Act::GuestTeam(place)),
            ]
        }));
        rows
    }
}

pub(super) fn members_panel(members: &[Member]) -> Panel {
    let (mut lines, mut teams) = (Vec::new(), Vec::new());
    for member @ Member { profile, .. } in members {
        let state = match (member.has_seat, member.playing, profile.ready) {
            (_, true, _) => "fighting",
            _ if profile.spectates => "watching",
            (false, ..) => "no seat",
            (_, _, true) => "READY",
            _ => "choosing",
        };
        let own =
            (format!("{}{}", profile.name, if member.is_me { " (you)" } else { "" }), &profile.fighter, profile.team);
        let guests = profile.guests.iter().filter(|_| member.has_seat);
        for (left, fighter, team) in
            [own].into_iter().chain(guests.map(|guest| ("  + guest".to_owned(), &guest.fighter, guest.team)))
        {
            let side = teams.iter().position(|other| team.is_some() && *other == team).unwrap_or(teams.len());
            teams.extend(member.has_seat.then_some(team));
            let fighter: String = titled(fighter).chars().take(if profile.spectates { 0 } else { 10 }).collect();
            lines.push(Line { left, right: format!("{fighter} {state:>8}"), side: member.has_seat.then_some(side) });
        }
    }
    Panel { title: "In the room".into(), lines }
}

/// Why the match has not started.
fn holdup(members: &[Member]) -> String {
    let seated: Vec<_> = members.iter().filter(|member| member.has_seat).collect();
    let guests = seated.iter().flat_map(|member| &member.profile.guests).map(|guest| guest.team);
    let teams: Vec<_> = seated.iter().map(|member| member.profile.team).chain(guests).collect();
    let wanted = seated.iter().map(|member| usize::from(member.terms.players)).max().unwrap_or_default();
    match members.iter().find(|member| member.is_me) {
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
