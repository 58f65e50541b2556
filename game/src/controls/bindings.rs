//! Which key and which gamepad button does what.
//!
//! Keys are named by their place on the keyboard, as on the web (`KeyW`, `Space`), so the layout of
//! WASD is the same in every language.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use coyote_core::Button;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Up,
    Left,
    Down,
    Right,
    Jump,
    Light,
    Heavy,
    Special,
    Guard,
    Dodge,
    Grab,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardware {
    Keyboard,
    Gamepad,
}

impl Control {
    pub const ALL: [Self; 11] = [
        Self::Up,
        Self::Left,
        Self::Down,
        Self::Right,
        Self::Jump,
        Self::Light,
        Self::Heavy,
        Self::Special,
        Self::Guard,
        Self::Dodge,
        Self::Grab,
    ];

    pub fn direction(self) -> Vec2 {
        match self {
            Self::Up => Vec2::Y,
            Self::Left => Vec2::NEG_X,
            Self::Down => Vec2::NEG_Y,
            Self::Right => Vec2::X,
            _ => Vec2::ZERO,
        }
    }

    pub fn button(self) -> Option<Button> {
        match self {
            Self::Jump => Some(Button::Jump),
            Self::Light => Some(Button::Light),
            Self::Heavy => Some(Button::Heavy),
            Self::Special => Some(Button::Special),
            Self::Guard => Some(Button::Guard),
            Self::Dodge => Some(Button::Dodge),
            Self::Grab => Some(Button::Grab),
            _ => None,
        }
    }

    fn stock(self) -> [&'static str; 2] {
        match self {
            Self::Up => ["KeyW", "DPadUp"],
            Self::Left => ["KeyA", "DPadLeft"],
            Self::Down => ["KeyS", "DPadDown"],
            Self::Right => ["KeyD", "DPadRight"],
            Self::Jump => ["Space", "South"],
            Self::Light => ["KeyJ", "West"],
            Self::Heavy => ["KeyK", "North"],
            Self::Special => ["KeyL", "East"],
            Self::Guard => ["Shift", "LeftTrigger"],
            Self::Dodge => ["KeyE", "RightTrigger"],
            Self::Grab => ["KeyI", "RightTrigger2"],
        }
    }
}

/// The bindings that differ from the stock ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    keyboard: BTreeMap<Control, String>,
    gamepad: BTreeMap<Control, String>,
}

impl Bindings {
    pub fn name(&self, hardware: Hardware, control: Control) -> &str {
        let changed = if hardware == Hardware::Keyboard { &self.keyboard } else { &self.gamepad };
        // Settings from before a control existed may use its key. Then it gets one that they have left.
        let mut stock = [&control].into_iter().chain(changed.keys()).map(|control| control.stock()[hardware as usize]);
        let unused = || stock.find(|name| changed.values().all(|taken| taken != name));
        changed.get(&control).map(String::as_str).or_else(unused).unwrap_or_default()
    }

    pub fn control(&self, hardware: Hardware, name: &str) -> Option<Control> {
        Control::ALL.into_iter().find(|control| self.name(hardware, *control) == name)
    }

    /// Binds `name` to `control`. Whatever had it gets the old one, so that nothing is left unbound.
    pub fn bind(&mut self, hardware: Hardware, control: Control, name: &str) {
        let displaced = self.control(hardware, name).map(|other| (other, self.name(hardware, control).to_owned()));
        let changed = if hardware == Hardware::Keyboard { &mut self.keyboard } else { &mut self.gamepad };
        changed.extend(displaced.into_iter().chain([(control, name.to_owned())]));
    }

    /// What can be done, and the key and the gamepad button for it.
    pub fn hints(&self) -> Vec<[String; 3]> {
        let bound = |hardware, control| label(self.name(hardware, control)).to_owned();
        let (steering, buttons) = Control::ALL.split_at(4);
        let keys: Vec<_> = steering.iter().map(|control| bound(Hardware::Keyboard, *control)).collect();
        let keys = keys.join(if keys.iter().all(|key| key.len() == 1) { "" } else { " " });
        let button = |control: &Control| {
            [format!("{control:?}"), bound(Hardware::Keyboard, *control), bound(Hardware::Gamepad, *control)]
        };
        [["Move".to_owned(), keys, "Stick".to_owned()]].into_iter().chain(buttons.iter().map(button)).collect()
    }

    /// Binds in `stored` whatever has been bound here since `before`.
    pub fn changes_onto(&self, mut stored: Self, before: &Self) -> Self {
        for hardware in [Hardware::Keyboard, Hardware::Gamepad] {
            for control in Control::ALL {
                if self.name(hardware, control) != before.name(hardware, control) {
                    stored.bind(hardware, control, self.name(hardware, control));
                }
            }
        }
        stored
    }
}

/// What players call a key or a button.
pub fn label(name: &str) -> &str {
    match name {
        "South" => "A",
        "East" => "B",
        "West" => "X",
        "North" => "Y",
        "LeftTrigger" => "LB",
        "RightTrigger" => "RB",
        "LeftTrigger2" => "LT",
        "RightTrigger2" => "RT",
        "Comma" => ",",
        "Period" => ".",
        "BracketLeft" => "[",
        "BracketRight" => "]",
        _ => ["Key", "Digit", "Arrow", "DPad"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name),
    }
}
