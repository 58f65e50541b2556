//! Errors that say where, what and how to mend it.

use std::fmt;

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

    pub(crate) fn at(self, position: ron::error::Position) -> Self {
        Self { position: Some((position.line, position.col)), ..self }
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
            (Some(file), Some((line, column))) => write!(formatter, "{file}:{line}:{column}: {}", self.message),
            (Some(file), None) => write!(formatter, "{file}: {}", self.message),
            (None, _) => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for ContentError {}

/// Says that there is no such name, and suggests the nearest one, or else lists them.
pub(crate) fn unknown_name(what: &str, name: &str, known: &[&str]) -> String {
    const LIKELY_TYPO: f64 = 0.5;
    const LONGEST_ECHO: usize = 64;
    let name: String = name.chars().take(LONGEST_ECHO).collect();
    let likeness = |other: &&str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|nearest| likeness(nearest) >= LIKELY_TYPO) {
        Some(nearest) => format!("there is no {what} called {name:?}; did you mean {nearest:?}?"),
        None => format!("there is no {what} called {name:?}; use one of: {}", known.join(", ")),
    }
}
