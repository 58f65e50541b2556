//! The actions of menu items. Most are passed on to the part of `flow` that handles them.

use bevy::prelude::*;

use super::cursor::{Cursor, InputCapture, TextField};
use super::typing::{self, EditEnd};
use crate::controls::{BindingSet, Control};
use crate::flow::{
    Activated, FlowCommands, GauntletAction, HostAction, JoinAction, LabAction, LessonAction,
    LocalAction, Notices, PickAction, Preference, ReplayAction, RoomAction, RuleAction, Screen,
    SkipKillCam, Step, Tool,
};
use crate::platform::Clipboard;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(dispatch);
}

/// What a menu item does. This is also the item's id, which `--verbose` logs by its `Debug` name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuAction {
    Open(Screen),
    Quit,
    Join(JoinAction),
    Room(RoomAction),
    Host(HostAction),
    Local(LocalAction),
    Gauntlet(GauntletAction),
    Pick(PickAction),
    Lesson(LessonAction),

    SkipKillCam,
    Rule(RuleAction),
    Lab(LabAction),
    Replay(ReplayAction),
    Use(Tool),
    Set(Preference),
    Rebind(BindingSet, Control),
    Type(TextField),
    /// OK or Cancel in the name box.
    EndTyping(EditEnd),
    PasteLink,
    /// Shows another player's keys and moves.
    NextPlayer,
}

/// The action of [`MenuAction::NextPlayer`].
pub(super) struct NextPlayer;

fn dispatch(
    activated: On<Activated<MenuAction>>,
    mut commands: Commands,
    mut cursor: ResMut<Cursor>,
    mut notices: ResMut<Notices>,
) {
    let Activated { action, step } = *activated;
    notices.beside_menu = None;
    cursor.capture = None;
    let ending = if let MenuAction::EndTyping(ending) = action { ending } else { EditEnd::Leave };
    commands.run_system_cached_with(typing::end, ending);
    match action {
        MenuAction::Open(screen) => commands.open_screen(screen),
        MenuAction::Quit => {
            commands.write_message(AppExit::Success);
        }
        MenuAction::Join(action) => commands.trigger(Activated { action, step }),
        MenuAction::Room(action) => commands.trigger(Activated { action, step }),
        MenuAction::Local(action) => commands.trigger(Activated { action, step }),
        MenuAction::Host(action) => commands.trigger(Activated { action, step }),
        MenuAction::Gauntlet(action) => commands.trigger(Activated { action, step }),
        MenuAction::Pick(action) => commands.trigger(Activated { action, step }),
        MenuAction::Lesson(action) => commands.trigger(Activated { action, step }),
        MenuAction::SkipKillCam => commands.trigger(Activated::pressed(SkipKillCam)),
        MenuAction::Rule(action) => commands.trigger(Activated { action, step }),
        MenuAction::Lab(action) => commands.trigger(Activated { action, step }),
        MenuAction::Replay(action) => commands.trigger(Activated { action, step }),
        MenuAction::Use(action) => commands.trigger(Activated { action, step }),
        MenuAction::Set(action) => commands.trigger(Activated { action, step }),
        MenuAction::Rebind(binding_set, control) => {
            cursor.capture = Some(InputCapture::Binding(binding_set, control))
        }
        MenuAction::Type(TextField::Name) if step != Step::Press => {
            commands.trigger(Activated { action: Preference::Name, step })
        }
        MenuAction::Type(field) => commands.run_system_cached_with(typing::begin, (field, None)),
        MenuAction::EndTyping(_) => {}
        MenuAction::NextPlayer => commands.trigger(Activated { action: NextPlayer, step }),
        MenuAction::PasteLink => commands.run_system_cached(paste),
    }
}

pub(super) fn paste(mut commands: Commands, mut clipboard: ResMut<Clipboard>) {
    clipboard.paste(&mut commands);
}
