//! What is written on the player's keys and buttons.

use std::collections::BTreeMap;

/// Keys and buttons that are not called by their names, on a US keyboard.
const SIGNS: [(&str, &str); 26] = [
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

/// The signs that the keyboard's layout is known to have, by the names of their keys.
#[derive(Default)]
pub struct Keycaps(BTreeMap<String, String>);

impl Keycaps {
    /// Notes that the key called `name` types `sign`.
    pub fn learn(&mut self, name: &str, sign: &str) {
        let has_sign = name.starts_with("Key") || SIGNS.iter().any(|(other, _)| *other == name);
        if let (true, [letter]) = (has_sign, &sign.chars().collect::<Vec<_>>()[..]) {
            self.0.extend(
                (!letter.is_control())
                    .then(|| (name.to_owned(), letter.to_uppercase().take(1).collect())),
            );
        }
    }

    pub fn label(&self, name: &str) -> String {
        let usual = usual_label(name);
        // Layouts mostly swap letters, so a letter that is known to be elsewhere has changed
        // places.
        let swapped = self.0.iter().find(|(_, sign)| name.starts_with("Key") && **sign == usual);
        self.0.get(name).cloned().or(swapped.map(|(other, _)| usual_label(other))).unwrap_or(usual)
    }
}

fn usual_label(name: &str) -> String {
    if let Some((_, sign)) = SIGNS.iter().find(|(other, _)| *other == name) {
        return (*sign).to_owned();
    }
    if let Some(key) = name.strip_prefix("Numpad") {
        return format!("Num {}", usual_label(key));
    }
    let name = ["Key", "Digit", "Arrow", "DPad"]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name);
    let spaced = name
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain([letter]));
    String::from_iter(spaced).trim().replace("Control", "Ctrl")
}
