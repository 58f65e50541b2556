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
    /// The keys of a second player on the same keyboard.
    SecondKeys,
}

impl Hardware {
    pub const ALL: [Self; 3] = [Self::Keyboard, Self::SecondKeys, Self::Gamepad];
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

    fn stock(self) -> [&'static str; 3] {
        match self {
            Self::Up => ["KeyW", "DPadUp", "ArrowUp"],
            Self::Left => ["KeyA", "DPadLeft", "ArrowLeft"],
            Self::Down => ["KeyS", "DPadDown", "ArrowDown"],
            Self::Right => ["KeyD", "DPadRight", "ArrowRight"],
            Self::Jump => ["Space", "South", "Enter"],
            Self::Light => ["KeyJ", "West", "BracketLeft"],
            Self::Heavy => ["KeyK", "North", "BracketRight"],
            Self::Special => ["KeyL", "East", "Backslash"],
            Self::Guard => ["Shift", "LeftTrigger", "Quote"],
            Self::Dodge => ["KeyE", "RightTrigger", "Equal"],
            Self::Grab => ["KeyI", "RightTrigger2", "Minus"],
        }
    }
}

/// For each control, the key of a second player whose own the first has taken.
const SPARE_KEYS: [&str; Control::ALL.len()] = [
    "Numpad8",
    "Numpad4",
    "Numpad5",
    "Numpad6",
    "Numpad0",
    "Numpad1",
    "Numpad2",
    "Numpad3",
    "Numpad7",
    "Numpad9",
    "NumpadAdd",
];

/// The bindings that differ from the stock ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    keyboard: BTreeMap<Control, String>,
    gamepad: BTreeMap<Control, String>,
    second_keys: BTreeMap<Control, String>,
}

impl Bindings {
    pub fn name(&self, hardware: Hardware, control: Control) -> &str {
        let changed = [&self.keyboard, &self.gamepad, &self.second_keys][hardware as usize];
        // Settings from before a control existed may use its key. Then it gets one that they have
        // left.
        let first =
            (hardware == Hardware::SecondKeys).then_some(&self.keyboard).into_iter().flatten();
        let left = changed.keys().map(|control| control.stock()[hardware as usize]);
        let left_by_first =
            first.clone().filter(|(_, name)| *name == control.stock()[hardware as usize]);
        let mut stock = [control.stock()[hardware as usize]]
            .into_iter()
            .chain(left)
            .chain(left_by_first.map(|(control, _)| control.stock()[Hardware::Keyboard as usize]))
            .chain([SPARE_KEYS[control as usize]]);
        let unused = || {
            stock.find(|name| changed.iter().chain(first.clone()).all(|(_, taken)| taken != name))
        };
        changed.get(&control).map(String::as_str).or_else(unused).unwrap_or_default()
    }

    pub fn control(&self, hardware: Hardware, name: &str) -> Option<Control> {
        Control::ALL.into_iter().find(|control| self.name(hardware, *control) == name)
    }

    /// Binds `name` to `control`. Whatever had it gets the old one, so that nothing is left
    /// unbound.
    pub fn bind(&mut self, hardware: Hardware, control: Control, name: &str) {
        let old = self.name(hardware, control).to_owned();
        let same_device =
            |other: &Hardware| (*other == Hardware::Gamepad) == (hardware == Hardware::Gamepad);
        let mut rivals = Hardware::ALL.into_iter().filter(same_device);
        let displaced =
            rivals.find_map(|other| Some((other, self.control(other, name)?, old.clone())));
        for (hardware, control, name) in
            displaced.into_iter().chain([(hardware, control, name.to_owned())])
        {
            [&mut self.keyboard, &mut self.gamepad, &mut self.second_keys][hardware as usize]
                .insert(control, name);
        }
    }

    /// Binds in `stored` whatever has been bound here since `before`.
    pub fn changes_onto(&self, mut stored: Self, before: &Self) -> Self {
        for hardware in Hardware::ALL {
            for control in Control::ALL {
                if self.name(hardware, control) != before.name(hardware, control) {
                    stored.bind(hardware, control, self.name(hardware, control));
                }
            }
        }
        stored
    }
}
