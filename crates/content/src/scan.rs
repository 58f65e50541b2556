//! Reads a whole folder without stopping at an error, so that every one can be reported.
//!
//! Invariant: a [`Content`](crate::Content) is a scan without errors, so a folder that passes the
//! checker also loads.

use std::ops::RangeInclusive;
use std::path::Path;

use coyote_core::data::{Arena, FORMAT, Fighter, Item, Move, Problem, Tuning};
use serde::de::DeserializeOwned;

use crate::error::unknown_name;
use crate::folder::Folder;
use crate::kind::FileKind;
use crate::look::{ArenaLook, FighterLook};
use crate::{Bundle, ContentError, Document, unused};

/// The most fighters, and the most arenas, in one folder.
const MAX_FILES: usize = 256;

/// Every file of a content folder: those that are valid, and what is wrong with the others.
#[derive(Clone, Debug, Default)]
pub struct FolderScan {
    /// The tuning, if it is valid.
    pub tuning: Option<Tuning>,
    /// The valid fighters, sorted by name.
    pub fighters: Vec<ValidFile<Fighter>>,
    /// The valid arenas, sorted by name.
    pub arenas: Vec<ValidFile<Arena>>,
    /// The valid items, sorted by name.
    pub items: Vec<ValidFile<Item>>,
    /// Each other file's first parse error or, if it parses, every rule that it breaks.
    pub errors: Vec<ContentError>,
    /// The files that look like content but are not used, and why.
    pub unused: Vec<ContentError>,
    /// The characters that were read as plainer ones, such as non-breaking spaces.
    pub lookalikes: Vec<ContentError>,
    /// How many files were looked at.
    pub files: usize,
    pub(crate) fighter_looks: Vec<ValidFile<FighterLook>>,
    pub(crate) arena_looks: Vec<ValidFile<ArenaLook>>,
    pub(crate) bundle: Bundle,
    /// Finding an error's line parses its file again, so the scan stops after this many.
    most_errors: usize,
}

/// A file that passed every check.
#[derive(Clone, Debug)]
pub struct ValidFile<T> {
    /// Its name, without the folder and the ending.
    pub name: String,
    /// Its text, which gives the line and column of any value.
    pub document: Document,
    /// What it holds.
    pub value: T,
}

impl FolderScan {
    /// Scans the folder at `path`, or the stock content if there is no path.
    pub fn of(path: Option<&Path>) -> Self {
        Self::in_folder(&path.map_or(Folder::Stock, Folder::Disk), usize::MAX)
    }

    pub(crate) fn in_folder(folder: &Folder, most_errors: usize) -> Self {
        let mut scan = Self { most_errors, ..Self::default() };
        if let Folder::Disk(root) = folder {
            scan.unused = unused::find(root);
        }
        let tuning = scan.read("tuning".to_owned(), folder.file("tuning.ron"));
        scan.tuning = tuning.map(|file| file.value);
        scan.fighters = scan.read_all(folder, 1..=MAX_FILES);
        scan.arenas = scan.read_all(folder, 1..=MAX_FILES);
        scan.items = scan.read_all(folder, 0..=Item::MOST);
        scan.fighter_looks = scan.read_all(folder, 0..=MAX_FILES);
        scan.arena_looks = scan.read_all(folder, 0..=MAX_FILES);
        scan
    }

    fn read_all<T: ContentFile>(
        &mut self,
        folder: &Folder,
        count: RangeInclusive<usize>,
    ) -> Vec<ValidFile<T>> {
        let subfolder = T::KIND.subfolder().expect("only the tuning has no subfolder");
        let files = folder.files_in(subfolder, count, &mut self.unused);
        let files = self.keep_error(files).unwrap_or_default();
        files.into_iter().filter_map(|(name, file)| self.read(name, file)).collect()
    }

    fn read<T: ContentFile>(
        &mut self,
        name: String,
        file: Result<Document, ContentError>,
    ) -> Option<ValidFile<T>> {
        let earlier_errors = self.errors.len();
        if earlier_errors >= self.most_errors {
            return None;
        }
        self.files += 1;
        let document = self.keep_error(file)?;
        self.lookalikes.extend(document.lookalikes());
        let value: T = self.keep_error(parse(&document))?;
        self.bundle.add(T::KIND.path(&name), &document);
        self.errors.extend(broken_rules(&value, &document).take(self.most_errors - earlier_errors));
        (self.errors.len() == earlier_errors).then_some(ValidFile { name, document, value })
    }

    fn keep_error<T>(&mut self, result: Result<T, ContentError>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }
}

/// What a kind of content file parses to.
pub(crate) trait ContentFile: DeserializeOwned {
    const KIND: FileKind;

    /// What is wrong with the file that parsing does not find.
    fn check(&self) -> Vec<Problem> {
        Vec::new()
    }

    fn moves(&self) -> &[Move] {
        &[]
    }
}

impl ContentFile for FighterLook {
    const KIND: FileKind = FileKind::FighterLook;
}

impl ContentFile for ArenaLook {
    const KIND: FileKind = FileKind::ArenaLook;
}

impl ContentFile for Tuning {
    const KIND: FileKind = FileKind::Tuning;

    fn check(&self) -> Vec<Problem> {
        self.problems()
    }
}

impl ContentFile for Arena {
    const KIND: FileKind = FileKind::Arena;

    fn check(&self) -> Vec<Problem> {
        self.problems()
    }
}

impl ContentFile for Item {
    const KIND: FileKind = FileKind::Item;

    fn check(&self) -> Vec<Problem> {
        self.problems()
    }

    fn moves(&self) -> &[Move] {
        self.weapon.as_ref().map_or(&[], |weapon| &weapon.moves)
    }
}

impl ContentFile for Fighter {
    const KIND: FileKind = FileKind::Fighter;

    fn check(&self) -> Vec<Problem> {
        self.problems()
    }

    fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// Reads one file, and stops at its first error.
pub(crate) fn parse_and_check<T: ContentFile>(document: &Document) -> Result<T, ContentError> {
    let value = parse(document)?;
    let first = broken_rules(&value, document).next();
    first.map_or(Ok(value), Err)
}

fn parse<T: ContentFile>(document: &Document) -> Result<T, ContentError> {
    document.parse(FORMAT).map_err(|error| match FileKind::of(document.text()) {
        Some(kind) if !T::KIND.may_fit(document.text()) => {
            let home = kind.subfolder().map_or("out of here".to_owned(), |to| format!("to {to}"));
            let message = format!("looks like {kind}, not {}; move it {home}", T::KIND);
            ContentError::new(error.file().unwrap_or_default(), message)
        }
        _ => error,
    })
}

fn broken_rules<T: ContentFile>(
    value: &T,
    document: &Document,
) -> impl Iterator<Item = ContentError> {
    let moves: Vec<_> = value.moves().iter().map(|attack| attack.name.as_str()).collect();
    value.check().into_iter().map(move |problem| {
        let message = match &problem.unknown_move {
            Some(name) => unknown_name("move", name, &moves),
            None => problem.message,
        };
        document.error_at(&problem.path, message)
    })
}
