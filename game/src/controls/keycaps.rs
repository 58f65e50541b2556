//! The labels of keys and buttons, in the player's keyboard layout.

use std::collections::BTreeMap;

/// The labels that differ from the names of their keys or buttons, for a US keyboard and an Xbox
/// gamepad.
const US_LABELS: [(&str, &str); 26] = [
    ("South", "A"),
    ("East", "B"),
    ("West", "X"),
    ("North", "Y"),
    ("LeftTrigger", "LB"),
    ("RightTrigger", "RB"),
    ("LeftTrigger2", "LT"),
    ("RightTrigger2", "RT"),
    ("LeftThumb", "LS"),
    ("RightThumb", "RS"),
    ("Comma", ","),
    ("Period", "."),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Backslash", "\\"),
    ("Backquote", "`"),
    ("Semicolon", ";"),
    ("Quote", "'"),
    ("Slash", "/"),
    ("Minus", "-"),
    ("Equal", "="),
    ("Add", "+"),
    ("Subtract", "-"),
    ("Multiply", "*"),
    ("Divide", "/"),
    ("Decimal", "."),
];

/// The characters that keys are known to type in the player's layout, by key name.
#[derive(Default)]
pub struct Keycaps(BTreeMap<String, String>);

impl Keycaps {
    /// Records that the key called `name` types `typed`.
    pub fn learn(&mut self, name: &str, typed: &str) {
        let is_character_key =
            name.starts_with("Key") || US_LABELS.iter().any(|(other, _)| *other == name);
        let mut letters = typed.chars();
        if is_character_key
            && let Some(letter) = letters.next()
            && letters.next().is_none()
            && !letter.is_control()
        {
            self.0.insert(name.to_owned(), letter.to_uppercase().take(1).collect());
        }
    }

    /// The label to show for the key or button called `name`.
    pub fn label(&self, name: &str) -> String {
        let default = us_label(name);
        // Layouts mostly swap pairs of letters. So if another key is known to type this key's US
        // letter, assume that the two are swapped.
        let swapped =
            self.0.iter().find(|(_, typed)| name.starts_with("Key") && **typed == default);
        self.0.get(name).cloned().or(swapped.map(|(other, _)| us_label(other))).unwrap_or(default)
    }
}

fn us_label(name: &str) -> String {
    if let Some((_, label)) = US_LABELS.iter().find(|(other, _)| *other == name) {
        return (*label).to_owned();
    }
    if let Some(key) = name.strip_prefix("Numpad") {
        return format!("Num {}", us_label(key));
    }
    let name = ["Key", "Digit", "Arrow", "DPad"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name);
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced.trim().replace("Control", "Ctrl")
}
