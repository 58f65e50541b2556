//! Routes each key or button press: to a text field, a rebinding, the fight, a shortcut or the
//! page.

use bevy::prelude::*;

use super::action::{MenuAction, paste};
use super::cursor::{Cursor, InputCapture, TextField};
use super::grace::Grace;
use super::registry::{OpenPage, refresh};
use super::typing::{self, Draft, Edit, EditEnd};
use crate::controls::{BindingSet, Control, Controls, InputDevice, Nav, Press};
use crate::flow::{
    Activated, CurrentDisplay, LessonAction, Preference, Rebind, SHORTCUTS, SKIP_KEYS, Screen,
    ScreenOpened, Step, Tool,
};
use crate::platform::{self, PlatformEvent};
use crate::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(route).add_observer(go_back);
    app.add_observer(|opened: On<ScreenOpened>| platform::catch_back(opened.0 != Screen::Title));
}

/// The browser's Back button acts as Escape does.
fn go_back(event: On<PlatformEvent>, mut commands: Commands) {
    if matches!(*event, PlatformEvent::Back) {
        commands.run_system_cached_with(navigate, Nav::Pause);
    }
}

fn route(
    press: On<Press>,
    mut commands: Commands,
    (mut cursor, mut settings, mut controls): (ResMut<Cursor>, ResMut<Settings>, ResMut<Controls>),
    (screen, page, mut draft): (Res<State<Screen>>, Res<OpenPage>, ResMut<Draft>),
    mut grace: Grace,
) {
    let Press { device, is_down, is_repeat, nav, .. } = *press;
    if is_down {
        controls.latest = device;
    }
    if let Some((name, label)) = press.name.as_ref().zip(press.key_label.as_ref()) {
        settings.bypass_change_detection().keycaps.learn(name, label);
    }
    if is_down && !is_repeat && cursor.capture.is_none() {
        let focus = page.0.as_ref().and_then(|page| page.focused_action(&cursor));
        if let Some(letter) = first_letter(&press, focus) {
            return commands.run_system_cached_with(typing::begin, (TextField::Name, Some(letter)));
        }
    }
    let navigate = |commands: &mut Commands, nav| {
        commands.queue(refresh);
        commands.run_system_cached_with(navigate, nav);
    };
    match (press.name.as_deref(), cursor.capture) {
        (Some(name), Some(InputCapture::Text(_))) if device == InputDevice::Keyboard && is_down => {
            type_key(&mut commands, &mut draft, name, &press)
        }
        // A flick or a repeating key only moves the focus. Comma and Period repeat as shortcuts, to
        // step through frames.
        (name, _) if name.is_none() || is_repeat && !matches!(name, Some("Comma" | "Period")) => {
            let direction =
                nav.filter(|nav| matches!(nav, Nav::Up | Nav::Down | Nav::Left | Nav::Right));
            if let Some(nav) = direction {
                navigate(&mut commands, nav);
            }
        }
        // Escape, Start or a press on the other kind of device cancels a rebinding.
        (Some(name), Some(InputCapture::Binding(binding_set, control))) if is_down => {
            cursor.capture = None;
            if (device == InputDevice::Keyboard) == (binding_set != BindingSet::Gamepad)
                && nav != Some(Nav::Pause)
            {
                commands.trigger(Rebind { binding_set, control, name: name.to_owned() });
            }
        }
        (name, _) => {
            let name = name.unwrap_or_default();
            let is_in_match = *screen == Screen::Match;
            let binding = binding_of(&settings, device, name);
            if let Some((device, control)) = binding {
                // A press that a menu uses must not count as held in the fight that it starts.
                controls.set(device, control, is_down && (is_in_match || nav.is_none()));
            }
            // Only the first player's bindings override shortcuts, since the lab has no second
            // player.
            let is_free = is_down && binding.is_none_or(|(owner, _)| owner != device);
            if is_free {
                use_shortcut(&mut commands, name, is_in_match);
            }
            let is_button = binding.is_some_and(|(_, control)| control.button().is_some());
            let is_mashed = is_down && is_button && grace.note_fight_press();
            if is_down
                && !is_mashed
                && let Some(nav) = nav
            {
                navigate(&mut commands, nav);
            }
        }
    }
}

/// The control that `name` is bound to, and whose it is. A keyboard has two players' keys.
fn binding_of(
    settings: &Settings,
    device: InputDevice,
    name: &str,
) -> Option<(InputDevice, Control)> {
    let bound = |device: InputDevice| {
        Some((device, settings.bindings.control(device.binding_set(), name)?))
    };
    bound(device).or(bound(InputDevice::SecondKeys).filter(|_| device == InputDevice::Keyboard))
}

fn type_key(commands: &mut Commands, draft: &mut Draft, name: &str, press: &Press) {
    match name {
        "Enter" | "NumpadEnter" if press.is_repeat => {}
        "Enter" | "NumpadEnter" => commands.run_system_cached_with(typing::end, EditEnd::Enter),
        "Escape" => commands.run_system_cached_with(typing::end, EditEnd::Cancel),
        "Backspace" => draft.edit(Edit::Erase),
        "KeyV" if press.is_chord => commands.run_system_cached(paste),
        "KeyA" if press.is_chord => draft.edit(Edit::SelectAll),
        _ if press.is_chord => {}
        _ => draft.type_key(press.text.clone().unwrap_or_default()),
    }
}

fn use_shortcut(commands: &mut Commands, name: &str, is_in_match: bool) {
    if name == "F11" {
        commands.trigger(Activated::pressed(Preference::Fullscreen));
    }
    if !is_in_match {
        return;
    }
    if SKIP_KEYS.contains(&name) {
        commands.trigger(Activated::pressed(LessonAction::SkipTask));
    }
    if let Some(&(_, action, step)) = SHORTCUTS.iter().find(|(key, ..)| *key == name) {
        commands.trigger(Activated { action, step });
    }
}

/// The letter that starts a new name, if one is pressed while the name item has the focus. W and S
/// move the focus instead, unless they are typed as capitals.
fn first_letter(press: &Press, focus: Option<MenuAction>) -> Option<String> {
    let letter = press.text.as_ref().filter(|text| text.chars().all(char::is_alphanumeric))?;
    let steers =
        matches!(press.nav, Some(Nav::Up | Nav::Down)) && !letter.contains(char::is_uppercase);
    let is_on_name = focus == Some(MenuAction::Type(TextField::Name));
    (is_on_name && !steers && !press.is_chord).then(|| letter.clone())
}

fn navigate(
    In(nav): In<Nav>,
    mut commands: Commands,
    (mut cursor, page): (ResMut<Cursor>, Res<OpenPage>),
    (grace, display): (Grace, Option<Res<CurrentDisplay>>),
) {
    if grace.ignores_presses() {
        return;
    }
    let step = if matches!(nav, Nav::Left | Nav::Up) { Step::Previous } else { Step::Next };
    let is_replay = display.is_some_and(|display| Tool::Seek.is_offered(&display));
    match (cursor.capture.take(), &page.0, nav) {
        (Some(InputCapture::Text(_)), _, Nav::Confirm) => {
            commands.run_system_cached_with(typing::end, EditEnd::Enter)
        }
        (Some(InputCapture::Text(TextField::Name)), _, Nav::Back | Nav::Pause) => {
            commands.run_system_cached_with(typing::end, EditEnd::Cancel)
        }
        (capture @ Some(InputCapture::Text(TextField::Name)), ..) => cursor.capture = capture,
        (Some(_), ..) => {}
        (None, Some(page), _) => {
            if let Some(activated) = page.navigate(&mut cursor, nav) {
                commands.trigger(activated);
            }
        }
        (None, None, Nav::Pause) => {
            commands.trigger(Activated::pressed(MenuAction::Open(Screen::Pause)))
        }
        // These are sent in every match, but only a replay acts on them: it seeks.
        (None, None, Nav::Left | Nav::Right) => {
            commands.trigger(Activated { action: Tool::Seek, step })
        }
        (None, None, Nav::Up | Nav::Down) => {
            commands.trigger(Activated { action: Tool::SeekHit, step })
        }
        (None, None, Nav::Confirm) if is_replay => {
            commands.trigger(Activated::pressed(Tool::Freeze))
        }
        (None, None, Nav::Confirm | Nav::Back) => {}
    }
}
