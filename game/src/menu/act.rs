//! What menu items do. Most is passed on to the part of the game that it is about.

use bevy::prelude::*;
use coyote_net::Link;

use super::cursor::{Cursor, TypedLink, Waiting, type_into};
use crate::controls::{Control, Hardware};
use crate::flow::{Chosen, Flow, Join, LabAct, LocalAct, Notices, Preference, ReplayAct, RoomAct, Screen, Step, Tool};
use crate::platform::Clipboard;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pass_on);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Open(Screen),
    Quit,
    Room(RoomAct),
    Local(LocalAct),
    Lab(LabAct),
    Replay(ReplayAct),
    Use(Tool),
    Set(Preference),
    Rebind(Hardware, Control),
    TypeLink,
    PasteLink,
}

fn pass_on(chosen: On<Chosen<Act>>, mut commands: Commands, mut cursor: ResMut<Cursor>, mut notices: ResMut<Notices>) {
    let Chosen { act, step } = *chosen;
    notices.beside_menu = None;
    cursor.waiting = (act == Act::Set(Preference::Name) && step == Step::Press).then_some(Waiting::Name);
    match act {
        Act::Open(screen) => commands.open(screen),
        Act::Quit => _ = commands.write_message(AppExit::Success),
        Act::Room(act) => commands.trigger(Chosen { act, step }),
        Act::Local(act) => commands.trigger(Chosen { act, step }),
        Act::Lab(act) => commands.trigger(Chosen { act, step }),
        Act::Replay(act) => commands.trigger(Chosen { act, step }),
        Act::Use(act) => commands.trigger(Chosen { act, step }),
        Act::Set(act) => commands.trigger(Chosen { act, step }),
        Act::Rebind(hardware, control) => cursor.waiting = Some(Waiting::Binding(hardware, control)),
        Act::TypeLink => cursor.waiting = Some(Waiting::Link),
        Act::PasteLink => {
            commands.run_system_cached(paste_link);
            commands.run_system_cached(join_typed_link);
        }
    }
}

fn paste_link(mut link: ResMut<TypedLink>, mut clipboard: ResMut<Clipboard>) {
    link.clear();
    type_into(&mut link, TypedLink::LONGEST, clipboard.paste().unwrap_or_default().trim());
}

pub(super) fn join_typed_link(mut commands: Commands, text: Res<TypedLink>) {
    match text.parse::<Link>() {
        Ok(link) => commands.trigger(Join { invitation: link.clone(), link }),
        Err(_) if text.is_empty() => commands.say("Copy or type your friend's link first."),
        Err(error) => commands.say(format!("That link cannot be joined: {error}.")),
    }
}
