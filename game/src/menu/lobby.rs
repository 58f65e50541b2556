//! What the lobby says: the link, who is there, and what the match is waiting for.

use bevy::prelude::default;
use coyote_core::MAX_FIGHTERS;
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
        let asked = members.iter().find_map(|member| member.terms.arena.as_deref());
        let arena = titled(asked.unwrap_or(self.content.arena_names()[0]));
        let rows = column([
            Item::button(if me.profile.ready { "Ready! (press to undo)" } else { "Ready" }, Act::Ready),
            Item::button("Copy the link", Act::CopyLink),
            self.name_item(),
            Item::choice("Fighter", titled(self.fighter()), Act::Fighter),
            Item::choice("Team", team_name(me.profile.team), Act::Team),
            if members[0].is_me {
                Item::choice("Arena", arena, Act::Arena)
            } else {
                Item::label("Arena (host's pick)", Some(arena))
            },
            Item::button("Fight a bot while you wait", Act::Spar),
            leave,
        ]);
        let desktop_only =
            (!self.platform.serves_page()).then(|| "Desktop only: this game has no web client to serve.".to_owned());
        let invitation =
            Panel::text("Send friends this link", [visit.invitation.to_string()].into_iter().chain(desktop_only));
        let panels = vec![invitation, members_panel(&members), self.fighter_panel(self.fighter())];
        Page { heading: &["LOBBY"], subheading: holdup(&members), rows, panels, ..default() }
    }
}

pub(super) fn members_panel(members: &[Member]) -> Panel {
    let line = |(index, member): (usize, &Member)| {
        let profile = &member.profile;
        let state = match (index < MAX_FIGHTERS, member.playing, profile.ready) {
            (_, true, _) => "fighting",
            (false, ..) => "no seat",
            (_, _, true) => "READY",
            _ => "choosing",
        };
        let side = members
            .iter()
            .position(|other| profile.team.is_some() && other.profile.team == profile.team)
            .unwrap_or(index);
        let fighter: String = titled(&profile.fighter).chars().take(10).collect();
        Line {
            left: format!("{}{}", profile.name, if member.is_me { " (you)" } else { "" }),
            right: format!("{fighter} {state:>8}"),
            side: (index < MAX_FIGHTERS).then_some(side),
        }
    };
    Panel { title: "In the room".into(), lines: members.iter().enumerate().map(line).collect() }
}

/// Why the match has not started.
fn holdup(members: &[Member]) -> String {
    let seated = &members[..members.len().min(MAX_FIGHTERS)];
    let wanted = seated.iter().map(|member| usize::from(member.terms.players)).max().unwrap_or_default().max(2);
    let one_team =
        seated.iter().all(|member| member.profile.team.is_some() && member.profile.team == seated[0].profile.team);
    match () {
        () if !seated.iter().any(|member| member.is_me) => "The room is full. You get the next free seat.".into(),
        () if seated.iter().any(|member| member.playing) => "A match is on. You can join the next one.".into(),
        () if seated.len() == 1 => "Waiting for a friend to open the link.".into(),
        () if seated.len() < wanted => format!("Waiting until {wanted} players are here."),
        () if one_team => "Everyone is on one team. Someone has to change.".into(),
        () => "The match starts when everyone is ready.".into(),
    }
}
