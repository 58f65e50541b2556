//! Errors that say where, what and how to mend it.

use std::fmt;
use std::ops::Range;

/// Content that cannot be used. It displays as `file:line:column: field: what and how to mend it`,
/// with as much of the place as is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContentError {
    file: Option<String>,
    position: Option<(usize, usize)>,
    message: String,
    /// Where in the text a number should have been, if that is what is wrong.
    pub(crate) bad_number: Option<Range<usize>>,
}

impl ContentError {
    pub(crate) fn new(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self {
            file: Some(file.to_string()),
            position: None,
            message: message.to_string(),
            bad_number: None,
        }
    }

    pub(crate) fn unknown(what: &str, name: &str, known: &[&str]) -> Self {
        Self {
            file: None,
            position: None,
            message: unknown_name(what, name, known),
            bad_number: None,
        }
    }

    pub(crate) fn at(self, position: ron::error::Position) -> Self {
        Self { position: Some((position.line, position.col)), ..self }
    }

    /// Replaces the way to mend it.
    pub(crate) fn advising(self, advice: &str) -> Self {
        let what = self.message.rsplit_once("; ").map_or(&*self.message, |(what, _)| what);
        Self { message: format!("{what}; {advice}"), ..self }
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

/// Says that there is no such name, suggests one that is only a slip away, and lists them all.
pub(crate) fn unknown_name(what: &str, name: &str, known: &[&str]) -> String {
    const LONGEST_ECHO: usize = 64;
    let name: String = name.chars().take(LONGEST_ECHO).collect();
    let most_slips = 1 + name.chars().count() / 8;
    let slips =
        |other: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let nearest =
        known.iter().copied().min_by_key(slips).filter(|nearest| slips(nearest) <= most_slips);
    let hint = nearest.map_or("use".to_owned(), |nearest| format!("did you mean {nearest:?}? Use"));
    format!("there is no {what} called {name:?}; {hint} one of: {}", known.join(", "))
}
