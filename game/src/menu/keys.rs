//! Gives each press to whoever it is for: a text field, a rebinding, the fight, a shortcut or the page.

use std::time::Duration;

use bevy::prelude::*;
use coyote_net::MAX_NAME_LENGTH;

use super::act::{Act, paste};
use super::book::{OpenPage, refresh};
use super::cursor::{Cursor, TypedLink, Waiting, type_into};
use super::door::join_typed_link;
use crate::controls::{Controls, Nav, Press, Source};
use crate::flow::{Advance, Chosen, OnShow, Preference, SHORTCUTS, Screen, ScreenAge, Step, Tool};
use crate::platform::Outside;
use crate::settings::Settings;

/// Buttons are still being mashed when the results, or any menu that was not asked for, appear. A key counts as pressed when the frame
/// before began, since it may have waited through all of that frame.
const GRACE: Duration = Duration::from_millis(600);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(route).add_observer(take_paste).add_systems(Update, log_end_of_grace.after(Advance));
}

/// A change to the text that is being typed.
enum Edit {
    Type(String),
    Erase,
}

fn route(
    press: On<Press>,
    mut commands: Commands,
    (mut cursor, mut settings, mut controls): (ResMut<Cursor>, ResMut<Settings>, ResMut<Controls>),
    screen: Res<State<Screen>>,
) {
    let Press { source, is_down, is_repeat, nav, .. } = *press;
    let navigate = |commands: &mut Commands, nav| {
        commands.queue(refresh);
        commands.run_system_cached_with(navigate, nav);
    };
    match (press.name.as_deref(), cursor.waiting) {
        (Some(name), Some(Waiting::Name | Waiting::Link | Waiting::Turn)) if source == Source::Keyboard && is_down => {
            match name {
                "Enter" | "NumpadEnter" => navigate(&mut commands, Nav::Confirm),
                "Escape" => navigate(&mut commands, Nav::Back),
                "Backspace" => commands.run_system_cached_with(edit, Edit::Erase),
                "KeyV" if press.is_chord => commands.run_system_cached(paste),
                _ => commands.run_system_cached_with(edit, Edit::Type(press.text.clone().unwrap_or_default())),
            }
        }
        // Holding a direction goes on moving, and holding one of these two steps through frames.
        (name, _) if name.is_none() || is_repeat && !matches!(name, Some("Comma" | "Period")) => {
            let direction = nav.filter(|nav| matches!(nav, Nav::Up | Nav::Down | Nav::Left | Nav::Right));
            direction.into_iter().for_each(|nav| navigate(&mut commands, nav));
        }
        // Escape, Start or the other kind of device gives up.
        (Some(name), Some(Waiting::Binding(hardware, control))) if is_down => {
            cursor.waiting = None;
            if source.hardware() == hardware && nav != Some(Nav::Pause) {
                settings.bindings.bind(hardware, control, name);
            }
        }
        (name, _) => {
            let (name, is_in_match) = (name.unwrap_or_default(), *screen == Screen::Match);
            if let Some(control) = settings.bindings.control(source.hardware(), name) {
                // What a menu takes must not be found held by the fight that it leads to.
                controls.set(source, control, is_down && (is_in_match || nav.is_none()));
            } else if is_down && name == "F11" {
                commands.trigger(Chosen::pressed(Preference::Fullscreen));
            } else if let Some(&(_, act, step)) =
                SHORTCUTS.iter().find(|(key, ..)| *key == name && is_down && is_in_match)
            {
                commands.trigger(Chosen { act, step });
            }
            nav.filter(|_| is_down).into_iter().for_each(|nav| navigate(&mut commands, nav));
        }
    }
}

/// It goes into the text that is being typed, or else it is a link to join.
fn take_paste(
    outside: On<Outside>,
    mut commands: Commands,
    (cursor, screen): (Res<Cursor>, Res<State<Screen>>),
    mut link: ResMut<TypedLink>,
) {
    let Outside::Pasted(text) = &*outside else { return };
    if matches!(cursor.waiting, Some(Waiting::Name | Waiting::Link | Waiting::Turn)) {
        commands.run_system_cached_with(edit, Edit::Type(text.trim().to_owned()));
    } else if *screen == Screen::Online {
        link.clear();
        type_into(&mut link, TypedLink::LONGEST, text.trim());
        commands.run_system_cached(join_typed_link);
    }
}

fn edit(In(edit): In<Edit>, cursor: Res<Cursor>, mut settings: ResMut<Settings>, mut link: ResMut<TypedLink>) {
    let (text, limit) = match cursor.waiting {
        Some(Waiting::Name) => (&mut settings.name, MAX_NAME_LENGTH),
        Some(Waiting::Turn) => (&mut settings.turn, TypedLink::LONGEST),
        _ => (&mut **link, TypedLink::LONGEST),
    };
    match edit {
        Edit::Type(typed) => type_into(text, limit, &typed),
        Edit::Erase => _ = text.pop(),
    }
}

fn is_deaf(screen: &State<Screen>, age: &ScreenAge) -> bool {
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
        (Some(Waiting::Link), _, Nav::Confirm) => commands.run_system_cached(join_typed_link),
        (Some(_), ..) => {}
        (None, Some(page), _) => page.steer(&mut cursor, nav).into_iter().for_each(|chosen| commands.trigger(chosen)),
        (None, None, Nav::Pause) => commands.trigger(Chosen::pressed(Act::Open(Screen::Pause))),
        // A replay has no use for the directions, so they seek.
        (None, None, Nav::Left | Nav::Right) => commands.trigger(Chosen { act: Tool::Seek, step }),
        (None, None, Nav::Up | Nav::Down) => commands.trigger(Chosen { act: Tool::Hit, step }),
        (None, None, Nav::Confirm) if is_replay => commands.trigger(Chosen::pressed(Tool::Freeze)),
        (None, None, Nav::Confirm | Nav::Back) => {}
    }
}

/// With `--verbose`, says when a script may press a key at the results.
fn log_end_of_grace(screen: Res<State<Screen>>, age: Res<ScreenAge>, mut was_deaf: Local<bool>) {
    let is_deaf = is_deaf(&screen, &age);
    if std::mem::replace(&mut *was_deaf, is_deaf) && !is_deaf {
        debug!("keys: taken");
    }
}
