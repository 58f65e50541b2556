//! Reads a whole folder without stopping at a fault, so that every one can be reported.
//!
//! Invariant: a [`Content`](crate::Content) is a survey without errors, so a folder that passes
//! the checker also loads.

use std::ops::RangeInclusive;
use std::path::Path;

use coyote_core::data::{Arena, FORMAT, Fighter, Item, Problem, Tuning};
use serde::de::DeserializeOwned;

use crate::error::unknown_name;
use crate::folder::Folder;
use crate::look::{ArenaLook, FighterLook};
use crate::{Bundle, ContentError, Document};

/// The most fighters, and the most arenas, in one folder.
const MAX_FILES: usize = 256;

/// Every file of a content folder: those that are sound, and what is wrong with the others.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The tuning, if it is sound.
    pub tuning: Option<Tuning>,
    /// The fighters that are sound, by name.
    pub fighters: Vec<Sound<Fighter>>,
    /// The arenas that are sound, by name.
    pub arenas: Vec<Sound<Arena>>,
    /// The items that are sound, by name.
    pub items: Vec<Sound<Item>>,
    /// Each other file's first parse error or, if it parses, every rule that it breaks.
    pub errors: Vec<ContentError>,
    /// The files that look like content but are not used, and why.
    pub unused: Vec<ContentError>,
    /// How many files were looked at.
    pub files: usize,
    pub(crate) figures: Vec<Sound<FighterLook>>,
    pub(crate) places: Vec<Sound<ArenaLook>>,
    pub(crate) bundle: Bundle,
    /// Placing an error parses its file again, so no more are looked for than are wanted.
    most_errors: usize,
}

/// A file that passed every check.
#[derive(Clone, Debug)]
pub struct Sound<T> {
    /// Its name, without the folder and the ending.
    pub name: String,
    /// Its text, which can place a remark about any value.
    pub document: Document,
    /// What it holds.
    pub value: T,
}

impl Survey {
    /// Surveys the folder at `path`, or the stock content if there is no path.
    pub fn of(path: Option<&Path>) -> Self {
        Self::in_folder(&path.map_or(Folder::Stock, Folder::Disk), usize::MAX)
    }

    pub(crate) fn in_folder(folder: &Folder, most_errors: usize) -> Self {
        let (fighters, arenas, items, errors, unused, figures, places, bundle) = Default::default();
        let mut survey = Self {
            tuning: None,
            fighters,
            arenas,
            items,
            errors,
            unused,
            files: 0,
            figures,
            places,
            bundle,
            most_errors,
        };
        survey.tuning =
            survey.read("tuning.ron".into(), folder.file("tuning.ron")).map(|(_, tuning)| tuning);
        survey.fighters = survey.read_all(folder, "fighters", 1..=MAX_FILES);
        survey.arenas = survey.read_all(folder, "arenas", 1..=MAX_FILES);
        survey.items = survey.read_all(folder, "items", 0..=Item::MOST);
        survey.figures = survey.read_all(folder, "figures", 0..=MAX_FILES);
        survey.places = survey.read_all(folder, "places", 0..=MAX_FILES);
        survey
    }

    fn read_all<T: Kind>(
        &mut self,
        folder: &Folder,
        subfolder: &str,
        count: RangeInclusive<usize>,
    ) -> Vec<Sound<T>> {
        let files = folder.files_in(subfolder, count, &mut self.unused);
        let files = files.map_err(|error| self.errors.push(error)).unwrap_or_default();
        let sound = |(name, file)| {
            self.read(format!("{subfolder}/{name}.ron"), file).map(|(document, value)| Sound {
                name,
                document,
                value,
            })
        };
        files.into_iter().filter_map(sound).collect()
    }

    fn read<T: Kind>(
        &mut self,
        path: String,
        file: Result<Document, ContentError>,
    ) -> Option<(Document, T)> {
        let wanted =
            self.most_errors.checked_sub(self.errors.len()).filter(|wanted| *wanted > 0)?;
        self.files += 1;
        let document = file.map_err(|error| self.errors.push(error)).ok()?;
        let value: T = parsed(&document).map_err(|error| self.errors.push(error)).ok()?;
        self.bundle.add(path, &document);
        let known = self.errors.len();
        self.errors.extend(broken_rules(&value, &document).take(wanted));
        (self.errors.len() == known).then_some((document, value))
    }
}

/// A kind of content file.
pub(crate) trait Kind: DeserializeOwned {
    /// What is wrong with it that parsing does not find.
    fn faults(&self) -> Vec<Problem> {
        Vec::new()
    }

    fn move_names(&self) -> Vec<&str> {
        Vec::new()
    }
}

impl Kind for FighterLook {}

impl Kind for ArenaLook {}

impl Kind for Tuning {
    fn faults(&self) -> Vec<Problem> {
        self.problems()
    }
}

impl Kind for Arena {
    fn faults(&self) -> Vec<Problem> {
        self.problems()
    }
}

impl Kind for Item {
    fn faults(&self) -> Vec<Problem> {
        self.problems()
    }

    fn move_names(&self) -> Vec<&str> {
        self.weapon
            .iter()
            .flat_map(|weapon| &weapon.moves)
            .map(|attack| attack.name.as_str())
            .collect()
    }
}

impl Kind for Fighter {
    fn faults(&self) -> Vec<Problem> {
        self.problems()
    }

    fn move_names(&self) -> Vec<&str> {
        self.moves.iter().map(|attack| attack.name.as_str()).collect()
    }
}

/// Reads one file, and stops at its first fault.
pub(crate) fn checked<T: Kind>(document: &Document) -> Result<T, ContentError> {
    let value = parsed(document)?;
    let first = broken_rules(&value, document).next();
    first.map_or(Ok(value), Err)
}

fn parsed<T: Kind>(document: &Document) -> Result<T, ContentError> {
    // A file with more faults than this gets no advice about a range.
    const MOST: usize = 16;
    let faults = |copy: &Document| {
        copy.parse(FORMAT)
            .map_or(Vec::new(), |value: T| broken_rules(&value, copy).take(MOST).collect())
    };
    document.parse(FORMAT).map_err(|error| document.with_range(error, faults))
}

fn broken_rules<T: Kind>(value: &T, document: &Document) -> impl Iterator<Item = ContentError> {
    value.faults().into_iter().map(move |problem| {
        let message = match &problem.unknown_move {
            Some(name) => unknown_name("move", name, &value.move_names()),
            None => problem.message,
        };
        document.error_at(&problem.path, message)
    })
}
