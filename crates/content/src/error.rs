//! Errors that say where, what and how to mend it.

use std::fmt;

/// A name is compared and echoed only up to this many characters.
const LONGEST_NAME: usize = 64;
/// A name may have one slip, and one more for each so many letters.
const LETTERS_PER_SLIP: usize = 8;
/// The most letters of a word whose first letter must be right.
const SHORT_WORD: usize = 6;

/// Content that cannot be used. It displays as `file:line:column: field: what and how to mend it`,
/// with as much of the place as is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContentError {
    file: Option<String>,
    position: Option<(usize, usize)>,
    message: String,
}

impl ContentError {
    pub(crate) fn new(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self { file: Some(file.to_string()), position: None, message: message.to_string() }
    }

    pub(crate) fn unknown(what: &str, name: &str, known: &[&str]) -> Self {
        Self { file: None, position: None, message: unknown_name(what, name, known) }
    }

    pub(crate) fn at(self, line_and_column: (usize, usize)) -> Self {
        Self { position: Some(line_and_column), ..self }
    }

    /// Adds `notes` to an error that is about a whole file or folder, each on a line of its own.
    pub(crate) fn with_notes(mut self, notes: &[Self]) -> Self {
        if self.position.is_none() {
            self.message.extend(notes.iter().map(|note| format!("\n{note}")));
        }
        self
    }

    /// The file or folder that it is about, if any.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line and the column, counted from 1, unless it is about the whole file.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.position
    }

    /// The field, what is wrong with it and how to mend it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some((line, column))) => {
                write!(formatter, "{file}:{line}:{column}: {}", self.message)
            }
            (Some(file), None) => write!(formatter, "{file}: {}", self.message),
            (None, _) => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for ContentError {}

/// The line and the column, counted from 1, of the byte `offset` in `text`.
pub(crate) fn position_of(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let column = before.chars().rev().take_while(|letter| *letter != '\n').count();
    (before.matches('\n').count() + 1, column + 1)
}

/// Says that there is no such name, suggests one that is only a slip away, and lists them all.
pub(crate) fn unknown_name(what: &str, name: &str, known: &[&str]) -> String {
    unknown_name_with(what, name, nearest_name(name, known), known)
}

/// Like [`unknown_name`], with a `hint` of the caller's choosing.
pub(crate) fn unknown_name_with(
    what: &str,
    name: &str,
    hint: Option<&str>,
    known: &[&str],
) -> String {
    let name: String = name.chars().take(LONGEST_NAME).collect();
    let hint = hint.map_or("use".to_owned(), |hint| format!("did you mean {hint:?}? Use"));
    format!("there is no {what} called {name:?}; {hint} one of: {}", known.join(", "))
}

/// The one of `known` that `name` is a slip of the fingers for, if there is one.
pub(crate) fn nearest_name<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed: Vec<_> = name.to_lowercase().chars().take(LONGEST_NAME).collect();
    let most_slips = 1 + typed.len() / LETTERS_PER_SLIP;
    let slips_to = |other: &'a str| {
        let meant: Vec<_> = other.to_lowercase().chars().collect();
        let slips = strsim::generic_damerau_levenshtein(&typed, &meant);
        // A short word with another start is another word, as "slow" and "low" are.
        let is_swapped = typed.iter().take(2).eq(meant.iter().take(2).rev());
        let is_same_word = typed.first() == meant.first() || is_swapped || meant.len() > SHORT_WORD;
        (slips <= most_slips && is_same_word).then_some((slips, other))
    };
    known.iter().copied().filter_map(slips_to).min().map(|(_, nearest)| nearest)
}
