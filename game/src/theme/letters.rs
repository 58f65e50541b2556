//! Which letters the game's own font has. The system or the browser draws the rest.

pub fn is_carried(letter: char) -> bool {
    matches!(letter, ' '..='~' | '\u{a0}'..='\u{17f}' | '–' | '‘' | '’' | '“' | '”' | '‹' | '›')
}
