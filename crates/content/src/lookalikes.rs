//! Replaces the characters that word processors, web pages and input methods put in place of plain
//! ones, where they can mean only one thing.
//!
//! Invariant: one character replaces one, and none in a text or a comment. So lines and columns
//! stay those of the file.

use crate::tokens::tokens;

/// A character that was read as a plainer one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookalike {
    /// Its byte offset in the cleaned text.
    pub offset: usize,
    pub typed: char,
    pub plain: char,
    pub name: &'static str,
}

/// The cleaned text, and the first place of each character that was replaced.
pub(crate) fn clean(text: &str) -> (String, Vec<Lookalike>) {
    let mut cleaned = String::with_capacity(text.len());
    let mut found: Vec<Lookalike> = Vec::new();
    let mut copied = 0;
    for token in tokens(text) {
        let Ok(typed) = token.text.parse() else { continue };
        let Some((plain, name)) = plain_form(typed) else { continue };
        cleaned += &text[copied..token.start];
        if found.iter().all(|earlier| earlier.typed != typed) {
            found.push(Lookalike { offset: cleaned.len(), typed, plain, name });
        }
        cleaned.push(plain);
        copied = token.end();
    }
    (cleaned + &text[copied..], found)
}

/// The plain character that `typed` stands for, and what `typed` is called.
fn plain_form(typed: char) -> Option<(char, &'static str)> {
    const FULL_WIDTH: &str = "a full-width mark";
    Some(match typed {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => (' ', "a non-breaking space"),
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => (' ', "an invisible character"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => (' ', "a typographic space"),
        '\u{2010}'..='\u{2014}' => ('-', "a dash"),
        '\u{2212}' => ('-', "a typographic minus"),
        '－' => ('-', FULL_WIDTH),
        '，' => (',', FULL_WIDTH),
        '：' => (':', FULL_WIDTH),
        '（' => ('(', FULL_WIDTH),
        '）' => (')', FULL_WIDTH),
        '［' => ('[', FULL_WIDTH),
        '］' => (']', FULL_WIDTH),
        _ => return None,
    })
}
