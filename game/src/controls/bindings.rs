//! Which key and which gamepad button does what.
//!
//! Keys are named by their physical position, as on the web (`KeyW`, `Space`), so WASD is in the
//! same place in every keyboard layout.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use coyote_core::Button;
use serde::{Deserialize, Serialize};

/// An action that a key or a gamepad button can be bound to.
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

/// A kind of device that has its own set of bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingSet {
    Keyboard,
    Gamepad,
    /// The keys of a second player on the same keyboard.
    SecondKeys,
}

impl BindingSet {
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

    /// The name of the key or button that this control is bound to by default.
    fn default_binding(self, hardware: BindingSet) -> &'static str {
        let [keyboard, gamepad, second_keys] = match self {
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
        };
        match hardware {
            BindingSet::Keyboard => keyboard,
            BindingSet::Gamepad => gamepad,
            BindingSet::SecondKeys => second_keys,
        }
    }
}

/// Each control's fallback key, for a second player whose default key the first player has taken.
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

/// The bindings that differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    keyboard: BTreeMap<Control, String>,
    gamepad: BTreeMap<Control, String>,
    second_keys: BTreeMap<Control, String>,
}

impl Bindings {
    /// The name of the key or button that `control` is bound to.
    pub fn name(&self, hardware: BindingSet, control: Control) -> &str {
        let changed = match hardware {
            BindingSet::Keyboard => &self.keyboard,
            BindingSet::Gamepad => &self.gamepad,
            BindingSet::SecondKeys => &self.second_keys,
        };
        if let Some(name) = changed.get(&control) {
            return name;
        }
        // Settings saved before a control existed may have given its default key to another
        // control. It then gets a key that those settings have freed.
        let default = control.default_binding(hardware);
        let first_player = self.keyboard.iter().filter(|_| hardware == BindingSet::SecondKeys);
        let freed = changed.keys().map(|other| other.default_binding(hardware));
        let freed_by_first_player = first_player
            .clone()
            .filter(|(_, name)| *name == default)
            .map(|(other, _)| other.default_binding(BindingSet::Keyboard));
        let is_unused = |name: &&str| {
            changed.iter().chain(first_player.clone()).all(|(_, taken)| taken != name)
        };
        [default]
            .into_iter()
            .chain(freed)
            .chain(freed_by_first_player)
            .chain([SPARE_KEYS[control as usize]])
            .find(is_unused)
            .unwrap_or_default()
    }

    /// The control that the key or button called `name` is bound to.
    pub fn control(&self, hardware: BindingSet, name: &str) -> Option<Control> {
        Control::ALL.into_iter().find(|control| self.name(hardware, *control) == name)
    }

    /// Binds `name` to `control`. A control that had `name` gets the key that this frees, so that
    /// none is left unbound. Returns that control.
    pub fn bind(
        &mut self,
        hardware: BindingSet,
        control: Control,
        name: &str,
    ) -> Option<(BindingSet, Control)> {
        let old = self.name(hardware, control).to_owned();
        let same_device = |other: &BindingSet| {
            (*other == BindingSet::Gamepad) == (hardware == BindingSet::Gamepad)
        };
        let displaced = BindingSet::ALL
            .into_iter()
            .filter(same_device)
            .find_map(|other| Some((other, self.control(other, name)?)));
        if let Some((other_hardware, other_control)) = displaced {
            self.changed_mut(other_hardware).insert(other_control, old);
        }
        self.changed_mut(hardware).insert(control, name.to_owned());
        displaced.filter(|displaced| *displaced != (hardware, control))
    }

    fn changed_mut(&mut self, hardware: BindingSet) -> &mut BTreeMap<Control, String> {
        match hardware {
            BindingSet::Keyboard => &mut self.keyboard,
            BindingSet::Gamepad => &mut self.gamepad,
            BindingSet::SecondKeys => &mut self.second_keys,
        }
    }

    /// Applies to `stored` every binding that differs between `before` and `self`.
    pub fn changes_onto(&self, mut stored: Self, before: &Self) -> Self {
        for hardware in BindingSet::ALL {
            for control in Control::ALL {
                if self.name(hardware, control) != before.name(hardware, control) {
                    stored.bind(hardware, control, self.name(hardware, control));
                }
            }
        }
        stored
    }
}
