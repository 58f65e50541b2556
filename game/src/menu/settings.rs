//! The settings and the controls.

use bevy::prelude::*;
use coyote_net::MAX_NAME_LENGTH;

use super::act::Act;
use super::book::add_page;
use super::cursor::{Cursor, Waiting};
use super::page::{Item, Page, column};
use super::parts::{name_item, on_or_off};
use super::typing::Draft;
use crate::controls::{Control, Hardware, label};
use crate::flow::{Paused, Preference, Screen};
use crate::platform::{self, IS_WEB};
use crate::settings::Settings;
use crate::theme::Shape;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Settings, settings);
    add_page(app, Screen::Controls, controls);
}

fn settings(settings: Res<Settings>, draft: Res<Draft>, paused: Res<Paused>, shape: Res<Shape>) -> Page {
    let back = Act::Open(if paused.0 { Screen::Pause } else { Screen::Title });
    let switch = |label, is_on, act| Item::choice(label, on_or_off(is_on), act);
    let mut rows = column([
        name_item(&settings, &draft, *shape),
        Item::choice("Volume", settings.volume.to_string(), Act::Set(Preference::Volume)),
        switch("Screen shake", settings.shake, Act::Set(Preference::Shake)),
    ]);
    let (label, is_full) = if IS_WEB {
        ("Fullscreen", platform::is_page_fullscreen())
    } else {
        ("Fullscreen (F11)", Some(settings.fullscreen))
    };
    rows.extend(column(is_full.map(|is_full| switch(label, is_full, Act::Set(Preference::Fullscreen)))));
    rows.extend(column([
        Item::choice("Quality", format!("{:?}", settings.quality()), Act::Set(Preference::Quality)),
        Item::choice(
            "Online delay",
            settings.delay.map_or("By ping".to_owned(), |frames| format!("{frames} frames")),
            Act::Set(Preference::Delay),
        ),
        Item::button("Controls", Act::Open(Screen::Controls)),
        Item::button("Back", back),
    ]));
    let subheading = format!("A name has up to {MAX_NAME_LENGTH} characters.");
    Page { heading: &["SETTINGS"], subheading, rows, back: Some(back), ..default() }
}

fn controls(settings: Res<Settings>, cursor: Res<Cursor>) -> Page {
    let binding = |hardware, control| {
        let awaited = cursor.waiting == Some(Waiting::Binding(hardware, control));
        Item::button(
            if awaited { "Press..." } else { label(settings.bindings.name(hardware, control)) },
            Act::Rebind(hardware, control),
        )
    };
    let row = |control| {
        vec![
            Item::label(format!("{control:?}"), None),
            binding(Hardware::Keyboard, control),
            binding(Hardware::Gamepad, control),
        ]
    };
    let mut rows = vec![["", "Keyboard", "Gamepad"].map(|title| Item::label(title, None)).to_vec()];
    rows.extend(Control::ALL.map(row));
    rows.push(vec![
        Item::button("Back", Act::Open(Screen::Settings)),
        Item::button("Reset all", Act::Set(Preference::ResetBindings)),
    ]);
    Page { heading: &["CONTROLS"], rows, back: Some(Act::Open(Screen::Settings)), ..default() }
}
