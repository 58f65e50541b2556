//! Items and panels that several pages have.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use coyote_content::Contest;
use coyote_core::Button;
use coyote_core::data::{Branch, Condition, Fighter, Lean};
use coyote_net::{Link, Member, clean_name};

use super::act::Act;
use super::cursor::Field;
use super::page::{Item, Line, Panel};
use super::typing::Draft;
use crate::controls::{Control, Hardware, label};
use crate::flow::{Library, Preference, is_stock_name};
use crate::settings::Settings;
use crate::theme::{Shape, titled};

/// Describes fighters and arenas.
#[derive(SystemParam)]
pub(super) struct Guide<'w> {
    pub library: Res<'w, Library>,
    pub settings: Res<'w, Settings>,
    pub shape: Res<'w, Shape>,
}

impl Guide<'_> {
    pub fn own_fighter(&self) -> &str {
        self.settings.fighter(&self.library)
    }

    pub fn fighter_item(&self) -> Item {
        Item::choice("Fighter", titled(self.own_fighter()), Act::Set(Preference::Fighter))
    }

    pub fn fighter_panel(&self, name: &str) -> Panel {
        self.library.fighter(name).map_or(Panel::text(titled(name), [""; 0]), |fighter| self.moves_panel(name, fighter))
    }

    pub fn moves_panel(&self, name: &str, fighter: &Fighter) -> Panel {
        let mut panel = Panel::text(titled(name), [&fighter.about]);
        let key = |button| {
            let control = Control::ALL.into_iter().find(|control| control.button() == Some(button));
            match control.filter(|_| !self.shape.is_for_fingers) {
                Some(control) => label(self.settings.bindings.name(Hardware::Keyboard, control)).to_owned(),
                None => format!("{button:?}"),
            }
        };
        let own = |button| Some(format!("[{}] {}", key(button), fighter[fighter.move_on(button, true)?].name));
        let plain = [Button::Light, Button::Heavy, Button::Special, Button::Grab].map(own).into_iter().flatten();
        let mut lines = vec![(String::new(), Vec::from_iter(plain))];
        lines.push(("In the air: ".to_owned(), vec![format!("[{}] {}", key(Button::Light), fighter.buttons.air)]));
        for variant in &fighter.variants {
            let (way, entry) =
                (way_of(variant), format!("[{}] {}", variant.press().map(key).unwrap_or_default(), variant.to));
            match lines.iter_mut().find(|(known, _)| *known == way) {
                Some((_, entries)) => entries.push(entry),
                None => lines.push((way, vec![entry])),
            }
        }
        panel.lines.extend(lines.into_iter().map(|(way, moves)| Line { left: way + &moves.join("  "), ..default() }));
        panel
    }

    pub fn arena_panel(&self, name: &str) -> Panel {
        Panel::text(titled(name), self.library.arena(name).map(|arena| arena.about.as_str()))
    }
}

/// What a variant asks for beside its button, as the start of a line.
fn way_of(variant: &Branch) -> String {
    let lean = variant.lean().map(|lean| match lean {
        Lean::Still => "standing still",
        Lean::Toward => "toward the foe",
        Lean::Aside => "to a side",
        Lean::Away => "backing away",
    });
    let words: Vec<_> =
        variant.when.contains(&Condition::InAir).then_some("in the air").into_iter().chain(lean).collect();
    if words.is_empty() { String::new() } else { titled(&words.join(", ")) + ": " }
}

pub(super) fn name_item(settings: &Settings, draft: &Draft, shape: Shape) -> Item {
    let kept = Some(clean_name(settings.name())).filter(|name| !name.is_empty());
    let name = draft.shown_in(Field::Name).or(kept).unwrap_or("(none)".to_owned());
    // Whoever has a touch screen has its keyboard, and so no need of the stock names.
    Item {
        cycles: is_stock_name(settings.name()) && !shape.is_for_fingers,
        ..Item::choice("Name", name, Act::Type(Field::Name))
    }
}

pub(super) fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

/// The arena of a match, or that there are several.
pub(super) fn arena_name(name: &str, contest: &Contest) -> String {
    if contest.tour { "All in turn".to_owned() } else { titled(name) }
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
    let panel = Panel::text("Send friends this link", [link.to_string()].into_iter().chain(caveat));
    Panel { scannable: Some(link.to_string()), ..panel }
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
    Panel { title: "In the room".into(), lines, ..default() }
}
