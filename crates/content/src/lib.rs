//! Reads fighters, arenas and tuning from RON files, and embeds the stock ones.
//!
//! Invariant: whatever a [`Content`] holds has passed core's checks, and whatever fails them is
//! reported with its file, line and field.

mod document;
mod error;
mod folder;
mod locate;

use std::collections::BTreeMap;
use std::path::Path;

use coyote_core::data::{Arena, Fighter, Problem, Rules, Tuning};
use serde::de::DeserializeOwned;

pub use document::Document;
pub use error::ContentError;
use folder::Folder;

/// A set of fighters and arenas, and the tuning that they share.
///
/// ```
/// use coyote_content::Content;
/// use coyote_core::MatchSetup;
///
/// let rules = Content::stock().rules("canyon", ["duelist", "warden"])?;
/// assert_eq!(MatchSetup::new(rules)?.seats().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Content {
    tuning: Tuning,
    fighters: BTreeMap<String, Fighter>,
    arenas: BTreeMap<String, Arena>,
}

impl Content {
    /// The content that is built into the game.
    pub fn stock() -> Self {
        Self::read(&Folder::Stock).expect("the stock content is valid")
    }

    /// Reads a folder with `tuning.ron`, `fighters/NAME.ron` and `arenas/NAME.ron`.
    pub fn from_dir(path: &Path) -> Result<Self, ContentError> {
        Self::read(&Folder::Disk(path))
    }

    /// The content in `path`, or the stock content if there is no path.
    pub fn from_dir_or_stock(path: Option<&Path>) -> Result<Self, ContentError> {
        path.map_or_else(|| Ok(Self::stock()), Self::from_dir)
    }

    /// The shared feel values.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The names of the fighters, sorted. There is at least one.
    pub fn fighter_names(&self) -> Vec<&str> {
        self.fighters.keys().map(String::as_str).collect()
    }

    /// The names of the arenas, sorted. There is at least one.
    pub fn arena_names(&self) -> Vec<&str> {
        self.arenas.keys().map(String::as_str).collect()
    }

    /// The fighter called `name`.
    pub fn fighter(&self, name: &str) -> Result<&Fighter, ContentError> {
        self.fighters.get(name).ok_or_else(|| ContentError::unknown("fighter", name, &self.fighter_names()))
    }

    /// The arena called `name`.
    pub fn arena(&self, name: &str) -> Result<&Arena, ContentError> {
        self.arenas.get(name).ok_or_else(|| ContentError::unknown("arena", name, &self.arena_names()))
    }

    /// The rules for a free-for-all of `fighters` in `arena`, with the default options.
    pub fn rules(&self, arena: &str, fighters: impl IntoIterator<Item: AsRef<str>>) -> Result<Rules, ContentError> {
        let mut rules = Rules::new(self.tuning, arena, self.arena(arena)?.clone());
        for name in fighters {
            rules.enter(name.as_ref(), self.fighter(name.as_ref())?.clone());
        }
        Ok(rules)
    }

    fn read(folder: &Folder) -> Result<Self, ContentError> {
        Ok(Self {
            tuning: checked(&folder.file("tuning.ron")?, Tuning::problems, |_| Vec::new())?,
            fighters: read_all(folder, "fighters", Fighter::problems, move_names)?,
            arenas: read_all(folder, "arenas", Arena::problems, |_| Vec::new())?,
        })
    }
}

/// Reads and checks one fighter file.
pub fn read_fighter(document: &Document) -> Result<Fighter, ContentError> {
    checked(document, Fighter::problems, move_names)
}

fn move_names(fighter: &Fighter) -> Vec<&str> {
    fighter.moves.iter().map(|attack| attack.name.as_str()).collect()
}

fn read_all<T: DeserializeOwned>(
    folder: &Folder,
    kind: &str,
    problems: fn(&T) -> Vec<Problem>,
    moves: fn(&T) -> Vec<&str>,
) -> Result<BTreeMap<String, T>, ContentError> {
    folder
        .files_in(kind)?
        .into_iter()
        .map(|(name, document)| Ok((name, checked(&document, problems, moves)?)))
        .collect()
}

fn checked<T: DeserializeOwned>(
    document: &Document,
    problems: fn(&T) -> Vec<Problem>,
    moves: fn(&T) -> Vec<&str>,
) -> Result<T, ContentError> {
    let value = document.parse(coyote_core::data::FORMAT)?;
    let Some(problem) = problems(&value).into_iter().next() else { return Ok(value) };
    let message = match &problem.unknown_move {
        Some(name) => error::unknown_name("move", name, &moves(&value)),
        None => problem.message,
    };
    Err(document.error_at(&problem.path, message))
}
