//! Routes each key or button press: to a text field, a rebinding, the fight, a shortcut or the
//! page.

use std::time::Duration;

use bevy::prelude::*;

use super::act::{Act, paste};
use super::book::{OpenPage, refresh};
use super::cursor::{Cursor, Field, Waiting};
use super::typing::{self, Draft, Edit, Ending};
use crate::controls::{BindingSet, Controls, InputDevice, Nav, Press};
use crate::flow::{
    Advance, Chosen, Finale, OnShow, Preference, SHORTCUTS, Screen, ScreenAge, Step, Tool,
};
use crate::settings::Settings;

/// How long the results, or a menu that opened by itself, ignore presses, since fight buttons are
/// still being mashed. A key counts as pressed when the previous frame began, since it may have
/// waited through all of that frame.
const GRACE: Duration = Duration::from_millis(600);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(route).add_systems(Update, log_end_of_grace.after(Advance));
}

fn route(
    press: On<Press>,
    mut commands: Commands,
    (mut cursor, mut settings, mut controls): (ResMut<Cursor>, ResMut<Settings>, ResMut<Controls>),
    (screen, page, mut draft): (Res<State<Screen>>, Res<OpenPage>, ResMut<Draft>),
    mut steers_by_letters: Local<bool>,
) {
    let Press { source, is_down, is_repeat, nav, .. } = *press;
    if is_down {
        controls.latest = source;
    }
    if let Some((name, sign)) = press.name.as_ref().zip(press.sign.as_ref()) {
        settings.bypass_change_detection().keycaps.learn(name, sign);
    }
    if is_down && !is_repeat && cursor.waiting.is_none() {
        let focus = page.0.as_ref().and_then(|page| page.focused_act(&cursor));
        if let Some(letter) = first_letter(&press, focus, &mut steers_by_letters) {
            return commands.run_system_cached_with(typing::begin, (Field::Name, Some(letter)));
        }
    }
    let navigate = |commands: &mut Commands, nav| {
        commands.queue(refresh);
        commands.run_system_cached_with(navigate, nav);
    };
    match (press.name.as_deref(), cursor.waiting) {
        (Some(name), Some(Waiting::Text(_))) if source == InputDevice::Keyboard && is_down => {
            match name {
                "Enter" | "NumpadEnter" if is_repeat => {}
                "Enter" | "NumpadEnter" => {
                    commands.run_system_cached_with(typing::end, Ending::Enter)
                }
                "Escape" => commands.run_system_cached_with(typing::end, Ending::Cancel),
                "Backspace" => draft.edit(Edit::Erase),
                "KeyV" if press.is_chord => commands.run_system_cached(paste),
                "KeyA" if press.is_chord => draft.edit(Edit::SelectAll),
                _ if press.is_chord => {}
                _ => draft.type_key(press.text.clone().unwrap_or_default()),
            }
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
        (Some(name), Some(Waiting::Binding(hardware, control))) if is_down => {
            cursor.waiting = None;
            if (source == InputDevice::Keyboard) == (hardware != BindingSet::Gamepad)
                && nav != Some(Nav::Pause)
            {
                settings.bindings.bind(hardware, control, name);
            }
        }
        (name, _) => {
            let name = name.unwrap_or_default();
            let is_in_match = *screen == Screen::Match;
            let bound = |source: InputDevice| {
                Some((source, settings.bindings.control(source.hardware(), name)?))
            };
            let held = bound(source)
                .or(bound(InputDevice::SecondKeys).filter(|_| source == InputDevice::Keyboard));
            if let Some((source, control)) = held {
                // A press that a menu uses must not count as held in the fight that it starts.
                controls.set(source, control, is_down && (is_in_match || nav.is_none()));
            }
            // Only the first player's bindings override shortcuts, since the lab has no second
            // player.
            let is_free = is_down && bound(source).is_none();
            if is_free && name == "F11" {
                commands.trigger(Chosen::pressed(Preference::Fullscreen));
            } else if let Some(&(_, act, step)) =
                SHORTCUTS.iter().find(|(key, ..)| *key == name && is_free && is_in_match)
            {
                commands.trigger(Chosen { act, step });
            }
            if is_down && let Some(nav) = nav {
                navigate(&mut commands, nav);
            }
        }
    }
}

/// The letter that starts a new name, if one is pressed while the name item has the focus. A player
/// who is navigating with W and S goes on navigating instead.
fn first_letter(press: &Press, focus: Option<Act>, steers_by_letters: &mut bool) -> Option<String> {
    let letter = press
        .text
        .clone()
        .filter(|text| text.chars().all(char::is_alphanumeric) && !press.is_chord);
    let steers = matches!(press.nav, Some(Nav::Up | Nav::Down));
    if focus == Some(Act::Type(Field::Name)) && letter.is_some() && !(steers && *steers_by_letters)
    {
        return letter;
    }
    if steers {
        *steers_by_letters = letter.is_some();
    }
    None
}

/// Whether the screen is still in its [`GRACE`].
pub(super) fn is_deaf(screen: &State<Screen>, age: &ScreenAge) -> bool {
    (*screen == Screen::Results || age.is_sudden) && **age < GRACE
}

fn navigate(
    In(nav): In<Nav>,
    mut commands: Commands,
    (mut cursor, page): (ResMut<Cursor>, Res<OpenPage>),
    (screen, age, show): (Res<State<Screen>>, Res<ScreenAge>, Option<Res<OnShow>>),
) {
    if is_deaf(&screen, &age) {
        return;
    }
    let step = if matches!(nav, Nav::Left | Nav::Up) { Step::Back } else { Step::Forth };
    let is_replay = show.is_some_and(|show| Tool::Seek.is_offered(&show));
    match (cursor.waiting.take(), &page.0, nav) {
        (Some(Waiting::Text(_)), _, Nav::Confirm) => {
            commands.run_system_cached_with(typing::end, Ending::Enter)
        }
        (Some(_), ..) => {}
        (None, Some(page), _) => {
            if let Some(chosen) = page.steer(&mut cursor, nav) {
                commands.trigger(chosen);
            }
        }
        (None, None, Nav::Pause) => commands.trigger(Chosen::pressed(Act::Open(Screen::Pause))),
        // A replay has no use for the directions, so they seek.
        (None, None, Nav::Left | Nav::Right) => commands.trigger(Chosen { act: Tool::Seek, step }),
        (None, None, Nav::Up | Nav::Down) => commands.trigger(Chosen { act: Tool::Hit, step }),
        (None, None, Nav::Confirm) if is_replay => commands.trigger(Chosen::pressed(Tool::Freeze)),
        (None, None, Nav::Confirm | Nav::Back) => {}
    }
}

/// With `--verbose`, says when a script may press a key at the results.
fn log_end_of_grace(
    screen: Res<State<Screen>>,
    age: Res<ScreenAge>,
    finale: Query<&Finale>,
    mut was_deaf: Local<bool>,
) {
    let is_deaf = is_deaf(&screen, &age) || !finale.is_empty();
    if std::mem::replace(&mut *was_deaf, is_deaf) && !is_deaf {
        debug!("keys: taken");
    }
}
