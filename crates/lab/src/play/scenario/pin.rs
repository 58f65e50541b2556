//! Writes a play hash into a scenario's text.
//!
//! Invariant: only the format and the hash change. Comments, layout and line endings are kept.

use coyote_content::{Content, Document};
use coyote_core::Checksum;
use coyote_core::data::Key;

use super::{FORMAT, Scenario};

const BYTE_ORDER_MARK: char = '\u{feff}';

impl Scenario {
    /// Returns `text`, which this scenario was read from, in the current format and with `hash` as
    /// its `play_hash`. That replaces a `checksum`. Returns `None` if the result would not read
    /// back so.
    pub fn pin(&self, text: &str, hash: Checksum, content: &Content) -> Option<String> {
        let mut text = text.to_owned();
        if self.checksum_warning.is_some() {
            let key = text[..value_offset(&text, "checksum")?].rfind("checksum")?;
            text.replace_range(key..key + "checksum".len(), "play_hash");
        }
        let mut format = FORMAT.to_string();
        if self.checksum_warning.is_some() || self.play_hash.is_some() {
            let value = value_offset(&text, "play_hash")?;
            let start = value + text[value..].find('"')? + 1;
            let end = start + text[start..].find('"')?;
            text.replace_range(start..end, &hash.to_string());
        } else {
            format += &format!(", play_hash: \"{hash}\"");
        }
        let value = value_offset(&text, "format")?;
        let digit = value + text[value..].find(['1', '2'])?;
        text.replace_range(digit..=digit, &format);

        let pinned = Self::read(&Document::new("", &text), content).ok()?;
        (pinned.play_hash == Some(hash)).then_some(text)
    }
}

/// The offset in `text` at which the value of a top-level `field` starts.
fn value_offset(text: &str, field: &'static str) -> Option<usize> {
    let (line, column) = Document::new("", text).error_at(&[Key::Field(field)], "").position()?;
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let line_start: usize = body.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let (in_line, _) = body[line_start..].char_indices().nth(column - 1)?;
    Some(text.len() - body.len() + line_start + in_line)
}
