//! The characters that the bundled font covers. The system or the browser draws the rest.

/// Whether the bundled font has a glyph for `letter`.
pub fn has_glyph(letter: char) -> bool {
    matches!(letter, ' '..='~' | '\u{a0}'..='\u{17f}' | '–' | '‘' | '’' | '“' | '”' | '‹' | '›')
}
