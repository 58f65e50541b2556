//! The pages for settings, comfort and controls.

use bevy::prelude::*;

use super::action::MenuAction;
use super::cursor::{Cursor, InputCapture};
use super::page::{Item, Page, column};
use super::parts::{back_to, name_item, switch};
use super::registry::add_page;
use super::typing::Draft;
use crate::controls::{BindingSet, Control};
use crate::flow::{Paused, Preference, Screen};
use crate::platform::{self, IS_WEB};
use crate::settings::Settings;
use crate::theme::UiLayout;
use crate::words::{tr, variant_text};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Settings, settings);
    add_page(app, Screen::Comfort, comfort);
    add_page(app, Screen::Controls, controls);
}

fn settings(
    settings: Res<Settings>,
    draft: Res<Draft>,
    paused: Res<Paused>,
    layout: Res<UiLayout>,
) -> Page {
    let back = if paused.0 { Screen::Pause } else { Screen::Title };
    let choice =
        |label, value: String, preference| Item::choice(label, value, MenuAction::Set(preference));
    let mut rows = column([
        name_item(&settings, &draft, *layout),
        choice(tr!("volume"), settings.volume.to_string(), Preference::Volume),
        choice(tr!("music"), settings.music.to_string(), Preference::Music),
        choice(tr!("effects"), settings.effects.to_string(), Preference::Effects),
        choice(tr!("language"), tr!("this-language"), Preference::Language),
    ]);
    let (label, is_full) = if IS_WEB {
        (tr!("fullscreen"), platform::is_page_fullscreen())
    } else {
        (tr!("fullscreen") + " (F11)", Some(settings.fullscreen))
    };
    if let Some(is_full) = is_full {
        rows.push(vec![switch(label, is_full, MenuAction::Set(Preference::Fullscreen))]);
    }
    let quality = if settings.is_quality_automatic() {
        tr!("automatic")
    } else {
        variant_text("quality", settings.quality())
    };
    let delay =
        settings.delay.map_or_else(|| tr!("by-ping"), |frames| tr!("frames", count = frames));
    rows.extend(column([
        choice(tr!("quality"), quality, Preference::Quality),
        choice(tr!("online-delay"), delay, Preference::Delay),
    ]));
    rows.push(vec![
        Item::button(tr!("controls"), MenuAction::Open(Screen::Controls)),
        Item::button(tr!("comfort"), MenuAction::Open(Screen::Comfort)),
    ]);
    rows.push(vec![back_to(back)]);
    Page {
        heading: vec![tr!("heading-settings")],
        rows,
        back: Some(MenuAction::Open(back)),
        ..default()
    }
}

fn comfort(settings: Res<Settings>) -> Page {
    let rows = column([
        switch(tr!("large-text"), settings.large_text, MenuAction::Set(Preference::LargeText)),
        switch(tr!("flashes"), settings.flashes, MenuAction::Set(Preference::Flashes)),
        switch(tr!("screen-shake"), settings.shake, MenuAction::Set(Preference::Shake)),
        switch(tr!("rumble"), settings.rumble, MenuAction::Set(Preference::Rumble)),
        back_to(Screen::Settings),
    ]);
    Page {
        heading: vec![tr!("heading-comfort")],
        rows,
        back: Some(MenuAction::Open(Screen::Settings)),
        ..default()
    }
}

fn controls(settings: Res<Settings>, cursor: Res<Cursor>) -> Page {
    let binding = |binding_set, control| {
        let awaited = cursor.capture == Some(InputCapture::Binding(binding_set, control));
        Item::button(
            if awaited { tr!("press-one") } else { settings.key(binding_set, control) },
            MenuAction::Rebind(binding_set, control),
        )
    };
    let row = |control| {
        let bindings = BindingSet::ALL.map(|binding_set| binding(binding_set, control));
        [Item::label(variant_text("control", control), None)].into_iter().chain(bindings).collect()
    };
    let titles = [String::new(), tr!("keyboard"), tr!("second-keys"), tr!("gamepad")];
    let mut rows = vec![titles.map(|title| Item::label(title, None)).to_vec()];
    rows.extend(Control::ALL.map(row));
    rows.push(vec![
        back_to(Screen::Settings),
        Item::button(tr!("undo"), MenuAction::Set(Preference::UndoBindings)),
        Item::button(tr!("reset-all"), MenuAction::Set(Preference::ResetBindings)),
    ]);
    Page {
        heading: vec![tr!("heading-controls")],
        pins_notices: true,
        rows,
        back: Some(MenuAction::Open(Screen::Settings)),
        ..default()
    }
}
