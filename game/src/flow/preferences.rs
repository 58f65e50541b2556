//! Changes the settings, stores them, and applies those that are about the window, the text and the
//! keys.

use bevy::prelude::*;
use bevy::window::WindowMode;
use coyote_rollback::MAX_INPUT_DELAY;

use super::activation::Activated;
use super::online::Online;
use super::screen::{AdvanceSet, CurrentDisplay, FlowCommands, Screen};
use crate::controls::{BindingSet, Control};
use crate::options::{Options, Quality};
use crate::platform::{self, IS_WEB, Storage};
use crate::settings::{MAX_VOLUME, Settings};
use crate::theme::UiLayout;
use crate::words::{Language, tr};

/// Names to choose from without a keyboard.
const NAMES: [&str; 8] = ["", "Dusty", "Howler", "Mesquite", "Pounce", "Scruff", "Sundown", "Yip"];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(change).add_systems(OnEnter(Screen::Results), note_a_played_match);
    app.add_systems(
        Update,
        (store, claim_keys, fit_interface).run_if(resource_changed::<Settings>).after(AdvanceSet),
    );
    // A browser has a fullscreen of its own.
    app.add_systems(Update, (fit_window.run_if(|| !IS_WEB), stay_awake));
}

/// A setting that a menu item changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Name,
    Language,
    Delay,
    Volume,
    Music,
    Effects,
    Shake,
    Flashes,
    Rumble,
    LargeText,
    Fullscreen,
    Quality,
    HideAddress,
    ResetBindings,
    UndoBindings,
}

/// Whether `name` is one of the ready-made names. Left and right cycle only those, so that a typed
/// name is never lost.
pub fn is_stock_name(name: &str) -> bool {
    NAMES.contains(&name)
}

fn change(activated: On<Activated<Preference>>, mut settings: ResMut<Settings>) {
    let Activated { action, step } = *activated;
    let turned = |level: u8| level.saturating_add_signed(step.sign()).min(MAX_VOLUME);
    match action {
        Preference::Name => {
            let name = step.cycle(&NAMES, settings.name());
            settings.name = name.to_owned();
            settings.for_this_run.name = None;
        }
        Preference::Language => {
            settings.language = Some(step.cycle(&Language::ALL, settings.language()));
            settings.for_this_run.language = None;
            settings.language().set_current();
        }
        Preference::Quality => {
            let current = (!settings.is_quality_automatic()).then(|| settings.quality());
            let chosen = step.cycle(&[None, Some(Quality::Low), Some(Quality::High)], current);
            settings.quality = chosen.unwrap_or_default();
            settings.keeps_quality = chosen.is_some();
            settings.for_this_run.quality = None;
        }
        Preference::Delay => {
            let delays: Vec<_> =
                [None].into_iter().chain((0..=MAX_INPUT_DELAY).map(Some)).collect();
            settings.delay = step.cycle(&delays, settings.delay);
        }
        Preference::Volume => settings.volume = turned(settings.volume),
        Preference::Music => settings.music = turned(settings.music),
        Preference::Effects => settings.effects = turned(settings.effects),
        Preference::Flashes => settings.flashes = !settings.flashes,
        Preference::HideAddress => settings.hides_address = !settings.hides_address,
        Preference::Rumble => settings.rumble = !settings.rumble,
        Preference::LargeText => settings.large_text = !settings.large_text,
        Preference::Shake => settings.shake = !settings.shake,
        Preference::Fullscreen if IS_WEB => platform::toggle_page_fullscreen(),
        Preference::Fullscreen => settings.fullscreen = !settings.fullscreen,
        // `rebinding` handles these.
        Preference::ResetBindings | Preference::UndoBindings => {}
    }
}

fn note_a_played_match(
    mut settings: ResMut<Settings>,
    options: Res<Options>,
    display: Res<CurrentDisplay>,
) {
    if !options.bot && display.has_local_player() {
        settings.has_played = true;
    }
}

fn store(mut commands: Commands, mut settings: ResMut<Settings>, storage: Res<Storage>) {
    if let Err(cause) = settings.bypass_change_detection().save(&storage) {
        commands.notify(tr!("settings-unsaved", cause = cause));
    }
}

/// Tells the platform which keys are bound, so that a browser does not act on them too.
fn claim_keys(settings: Res<Settings>) {
    let keys = |binding_set| {
        Control::ALL.map(|control| settings.bindings.name(binding_set, control).to_owned())
    };
    platform::claim_keys([BindingSet::Keyboard, BindingSet::SecondKeys].map(keys).concat());
}

/// Keeps the screen on in a room and during a match.
fn stay_awake(
    online: Option<Res<Online>>,
    screen: Res<State<Screen>>,
    mut was_wanted: Local<bool>,
) {
    let is_wanted = online.is_some() || *screen == Screen::Match;
    if std::mem::replace(&mut *was_wanted, is_wanted) != is_wanted {
        platform::stay_awake(is_wanted);
    }
}

fn fit_interface(settings: Res<Settings>, mut layout: ResMut<UiLayout>) {
    layout.set_if_neq(UiLayout {
        has_large_text: settings.large_text,
        language: settings.language(),
        ..*layout
    });
}

fn fit_window(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.fullscreen { full } else { WindowMode::Windowed };
    window.reborrow().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}
