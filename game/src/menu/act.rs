//! The actions of menu items. Most are passed on to the part of `flow` that handles them.

use bevy::prelude::*;

use super::cursor::{Cursor, Field, Waiting};
use super::typing::{self, Ending};
use crate::controls::{BindingSet, Control};
use crate::flow::{
    Chosen, DoorAct, Flow, LabAct, LessonAct, LocalAct, Notices, PickAct, Preference, ReplayAct,
    RoomAct, RuleAct, Screen, Skip, Step, Tool,
};
use crate::platform::Clipboard;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pass_on);
}

/// What a menu item does. This is also the item's id, which `--verbose` logs by its `Debug` name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Open(Screen),
    Quit,
    Door(DoorAct),
    Room(RoomAct),
    Local(LocalAct),
    Pick(PickAct),
    Lesson(LessonAct),

    Skip,
    Rule(RuleAct),
    Lab(LabAct),
    Replay(ReplayAct),
    Use(Tool),
    Set(Preference),
    Rebind(BindingSet, Control),
    Type(Field),
    PasteLink,
}

fn pass_on(
    chosen: On<Chosen<Act>>,
    mut commands: Commands,
    mut cursor: ResMut<Cursor>,
    mut notices: ResMut<Notices>,
) {
    let Chosen { act, step } = *chosen;
    notices.beside_menu = None;
    cursor.waiting = None;
    commands.run_system_cached_with(typing::end, Ending::Leave);
    match act {
        Act::Open(screen) => commands.open(screen),
        Act::Quit => {
            commands.write_message(AppExit::Success);
        }
        Act::Door(act) => commands.trigger(Chosen { act, step }),
        Act::Room(act) => commands.trigger(Chosen { act, step }),
        Act::Local(act) => commands.trigger(Chosen { act, step }),
        Act::Pick(act) => commands.trigger(Chosen { act, step }),
        Act::Lesson(act) => commands.trigger(Chosen { act, step }),
        Act::Skip => commands.trigger(Chosen::pressed(Skip)),
        Act::Rule(act) => commands.trigger(Chosen { act, step }),
        Act::Lab(act) => commands.trigger(Chosen { act, step }),
        Act::Replay(act) => commands.trigger(Chosen { act, step }),
        Act::Use(act) => commands.trigger(Chosen { act, step }),
        Act::Set(act) => commands.trigger(Chosen { act, step }),
        Act::Rebind(hardware, control) => {
            cursor.waiting = Some(Waiting::Binding(hardware, control))
        }
        Act::Type(Field::Name) if step != Step::Press => {
            commands.trigger(Chosen { act: Preference::Name, step })
        }
        Act::Type(field) => commands.run_system_cached_with(typing::begin, (field, None)),
        Act::PasteLink => commands.run_system_cached(paste),
    }
}

pub(super) fn paste(mut commands: Commands, mut clipboard: ResMut<Clipboard>) {
    clipboard.paste(&mut commands);
}
