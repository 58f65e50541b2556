//! Items and panels that several pages have.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use coyote_net::{Link, Member, clean_name};

use super::act::Act;
use super::cursor::{Cursor, Waiting};
use super::page::{Item, Line, Panel};
use crate::controls::{Control, Hardware, label};
use crate::flow::{Library, Preference};
use crate::settings::Settings;
use crate::theme::titled;

/// Describes fighters and arenas.
#[derive(SystemParam)]
pub(super) struct Guide<'w> {
    pub library: Res<'w, Library>,
    pub settings: Res<'w, Settings>,
}

impl Guide<'_> {
    pub fn own_fighter(&self) -> &str {
        self.settings.fighter(&self.library)
    }

    pub fn fighter_item(&self) -> Item {
        Item::choice("Fighter", titled(self.own_fighter()), Act::Set(Preference::Fighter))
    }

    pub fn fighter_panel(&self, name: &str) -> Panel {
        let Ok(fighter) = self.library.fighter(name) else { return Panel::text(titled(name), [""; 0]) };
        let mut panel = Panel::text(titled(name), [&fighter.about]);
        let buttons = &fighter.buttons;
        let moves =
            [(Control::Light, &buttons.light), (Control::Heavy, &buttons.heavy), (Control::Special, &buttons.special)];
        let key = |control| label(self.settings.bindings.name(Hardware::Keyboard, control));
        panel.lines.push(Line {
            left: moves.map(|(control, name)| format!("[{}] {name}", key(control))).join("  "),
            ..default()
        });
        panel
    }

    pub fn arena_panel(&self, name: &str) -> Panel {
        Panel::text(titled(name), self.library.arena(name).map(|arena| arena.about.as_str()))
    }
}

pub(super) fn name_item(settings: &Settings, cursor: &Cursor) -> Item {
    let name = match clean_name(settings.name()) {
        name if cursor.waiting == Some(Waiting::Name) => name + "_",
        name if name.is_empty() => "(none)".to_owned(),
        name => name,
    };
    Item::choice("Name", name, Act::Set(Preference::Name))
}

pub(super) fn team_name(team: Option<u8>) -> String {
    team.map_or("Alone".to_owned(), |team| format!("Team {}", char::from(b'A' + team % 26)))
}

pub(super) fn invitation_panel(link: &Link, caveat: Option<String>) -> Panel {
    if link.internet().is_some_and(|internet| !internet.has_page()) {
        return Panel::text(
            "Send friends this code",
            [link.to_string(), "They paste it under Play online.".to_owned()],
        );
    }
    Panel::text("Send friends this link", [link.to_string()].into_iter().chain(caveat))
}

/// `side_of` gives a name's colour, where it is not to follow from the seats of the next match.
pub(super) fn members_panel(members: &[Member], side_of: impl Fn(&str) -> Option<usize>) -> Panel {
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
        let mut own_side = side_of(&profile.name);
        for (left, fighter, team) in
            [own].into_iter().chain(guests.map(|guest| ("  + guest".to_owned(), &guest.fighter, guest.team)))
        {
            let side = teams.iter().position(|other| team.is_some() && *other == team).unwrap_or(teams.len());
            teams.extend(member.has_seat.then_some(team));
            let fighter: String = titled(fighter).chars().take(if profile.spectates { 0 } else { 10 }).collect();
            lines.push(Line {
                left,
                right: format!("{fighter} {state:>8}"),
                side: own_side.take().or(member.has_seat.then_some(side)),
            });
        }
    }
    Panel { title: "In the room".into(), lines }
}
