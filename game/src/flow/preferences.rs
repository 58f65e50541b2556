//! Changes the settings, stores them, and applies those that are about the window and the keys.

use bevy::prelude::*;
use bevy::window::WindowMode;
use coyote_rollback::MAX_INPUT_DELAY;

use super::choice::Chosen;
use super::library::Library;
use super::screen::{Advance, Flow, OnShow, Screen};
use crate::controls::{Control, Hardware};
use crate::options::{Options, Quality};
use crate::platform::{self, IS_WEB, Storage};
use crate::settings::{MAX_VOLUME, Settings};

/// Names to choose from without a keyboard.
const NAMES: [&str; 8] = ["", "Dusty", "Howler", "Mesquite", "Pounce", "Scruff", "Sundown", "Yip"];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(change).add_systems(OnEnter(Screen::Results), note_a_played_match);
    app.add_systems(Update, (store, claim_keys).run_if(resource_changed::<Settings>).after(Advance));
    // A browser has a fullscreen of its own.
    app.add_systems(Update, fit_window.run_if(|| !IS_WEB));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Name,
    Fighter,
    Delay,
    Volume,
    Shake,
    Fullscreen,
    Quality,
    ResetBindings,
}

/// Only such a name gives way to the next, so that none that was typed is lost.
pub fn is_stock_name(name: &str) -> bool {
    NAMES.contains(&name)
}

fn change(chosen: On<Chosen<Preference>>, mut settings: ResMut<Settings>, library: Res<Library>) {
    let Chosen { act, step } = *chosen;
    match act {
        Preference::Name => {
            let name = step.through(&NAMES, settings.name());
            (settings.name, settings.for_this_run.name) = (name.to_owned(), None);
        }
        Preference::Fighter => {
            settings.fighter = library.next_fighter(settings.fighter(&library), step);
            settings.for_this_run.fighter = None;
        }
        Preference::Quality => {
            settings.quality = step.through(&[Quality::High, Quality::Low], settings.quality());
            settings.for_this_run.quality = None;
        }
        Preference::Delay => {
            let delays: Vec<_> = [None].into_iter().chain((0..=MAX_INPUT_DELAY).map(Some)).collect();
            settings.delay = step.through(&delays, settings.delay);
        }
        Preference::Volume => settings.volume = settings.volume.saturating_add_signed(step.sign()).min(MAX_VOLUME),
        Preference::Shake => settings.shake ^= true,
        Preference::Fullscreen if IS_WEB => platform::switch_page_fullscreen(),
        Preference::Fullscreen => settings.fullscreen ^= true,
        Preference::ResetBindings => settings.bindings = default(),
    }
}

fn note_a_played_match(mut settings: ResMut<Settings>, options: Res<Options>, show: Res<OnShow>) {
    settings.has_played |= !options.bot && show.is_played_here();
}

fn store(mut commands: Commands, mut settings: ResMut<Settings>, storage: Res<Storage>) {
    if let Err(cause) = settings.bypass_change_detection().save(&storage) {
        commands.say(format!("Your settings could not be saved: {cause}"));
    }
}

fn claim_keys(settings: Res<Settings>) {
    platform::claim_keys(Control::ALL.map(|control| settings.bindings.name(Hardware::Keyboard, control).into()).into());
}

fn fit_window(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.fullscreen { full } else { WindowMode::Windowed };
    window.reborrow().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}
