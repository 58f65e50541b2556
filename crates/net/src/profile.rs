//! What a player chooses for themselves, and how their name is made safe to show.

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

/// The most characters in a player's name, as a reader counts them: by grapheme.
pub const MAX_NAME_LENGTH: usize = 16;
/// The longest emoji have ten code points. More are marks, piled up to cover the screen.
const LONGEST_GRAPHEME: usize = 10;
pub(crate) const NAMELESS: &str = "Player ";

/// What a player chooses for themselves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// What others see them as. It may be empty.
    pub name: String,
    /// The fighter's name. If the host has no such fighter, they get its first.
    pub fighter: String,
    /// Their team, or none to fight alone.
    pub team: Option<u8>,
    /// Whether they want to start. It is cleared when a match does, when they take a seat in
    /// one, and when the terms change.
    pub ready: bool,
    /// More players on the same machine.
    pub guests: Vec<Guest>,
    /// Whether they take no seat, and watch every match instead.
    pub spectates: bool,
}

/// One more player on a machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guest {
    /// Their fighter's name.
    pub fighter: String,
    /// Their team, or none to fight alone.
    pub team: Option<u8>,
}

/// `name` without control characters, direction marks or outer spaces, and at most
/// [`MAX_NAME_LENGTH`] long.
pub fn clean_name(name: &str) -> String {
    let steers = |letter| matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let printable: String =
        name.chars().filter(|letter| !letter.is_control() && !steers(*letter)).collect();
    start_of(printable.trim_start(), MAX_NAME_LENGTH).trim().to_owned()
}

pub(crate) fn start_of(text: &str, graphemes: usize) -> String {
    text.graphemes(true)
        .take(graphemes)
        .flat_map(|grapheme| grapheme.chars().take(LONGEST_GRAPHEME))
        .collect()
}

/// The number in a name that was given for want of one.
pub(crate) fn number_in(name: &str) -> Option<u8> {
    name.strip_prefix(NAMELESS)?.parse().ok()
}
