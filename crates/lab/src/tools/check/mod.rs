//! The content checker: every error in a folder, and warnings of what is allowed but likely wrong.

mod arena;
mod moves;

use std::fmt;
use std::path::Path;

use coyote_content::{Content, ContentError, FolderScan, ValidFile};
use coyote_core::data::Key;
use serde::Serialize;

use crate::LabError;

/// What is wrong with a content folder. It serializes to the line of `coyote check --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// How many files were looked at.
    pub files: usize,
    /// What keeps the folder from loading.
    pub errors: Vec<Finding>,
    /// Likely mistakes in the files that have no error.
    pub warnings: Vec<Finding>,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The file or folder.
    pub file: String,
    /// The line, counted from 1, unless it is about the whole file.
    pub line: Option<usize>,
    /// The column, counted from 1, unless it is about the whole file.
    pub column: Option<usize>,
    /// The field, what is wrong with it and how to mend it.
    pub message: String,
}

impl From<ContentError> for Finding {
    fn from(error: ContentError) -> Self {
        let (line, column) = error.position().unzip();
        Self {
            file: error.file().unwrap_or_default().to_owned(),
            line,
            column,
            message: error.message().to_owned(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, findings) in [("error", &self.errors), ("warning", &self.warnings)] {
            for Finding { file, line, column, message } in findings {
                let position = line.zip(*column).map(|(line, column)| format!(":{line}:{column}"));
                writeln!(out, "{file}{}: {kind}: {message}", position.unwrap_or_default())?;
            }
        }
        let count = |count: usize, what: &str| {
            format!("{count} {what}{}", if count == 1 { "" } else { "s" })
        };
        let errors = count(self.errors.len(), "error");
        let warnings = count(self.warnings.len(), "warning");
        write!(out, "{} checked: {errors}, {warnings}", count(self.files, "file"))
    }
}

/// Checks the folder at `path`, or the stock content if there is no path.
pub fn check_content(path: Option<&Path>) -> Result<Report, LabError> {
    let scan = FolderScan::of(path);
    // Stock parts stand in for broken ones, so that one bad file does not hide another's warnings.
    let stock = Content::stock();
    let tuning = scan.tuning.unwrap_or(*stock.tuning());
    let mut fighters: Vec<_> = scan.fighters.iter().map(|file| &file.value).collect();
    if fighters.is_empty() {
        fighters.push(stock.fighter(stock.fighter_names()[0])?);
    }
    let mut warnings: Vec<_> =
        scan.unused.into_iter().chain(scan.lookalikes).map(Finding::from).collect();
    for file in &scan.fighters {
        warnings.extend(located(file, moves::check_fighter(&file.value, &tuning)?));
    }
    for file in &scan.arenas {
        warnings.extend(located(file, arena::check(&file.value, &tuning, &fighters)?));
    }
    for file in &scan.items {
        warnings.extend(located(file, moves::check_item(&file.value)));
    }
    Ok(Report {
        files: scan.files,
        errors: scan.errors.into_iter().map(Finding::from).collect(),
        warnings,
    })
}

/// A value that is likely wrong, and why.
struct Warning {
    path: Vec<Key>,
    message: String,
}

impl Warning {
    fn new(path: impl Into<Vec<Key>>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }

    /// This warning, for a value that lies under `parents`.
    fn inside(self, parents: &[Key]) -> Self {
        Self { path: [parents, &self.path].concat(), ..self }
    }
}

/// Gives each of `warnings` its line and column in `file`.
fn located<T>(file: &ValidFile<T>, warnings: Vec<Warning>) -> impl Iterator<Item = Finding> {
    warnings
        .into_iter()
        .map(|warning| file.document.error_at(&warning.path, warning.message).into())
}
