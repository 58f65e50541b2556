//! Reads fighters, arenas, items, tuning and looks from RON files, and embeds the stock ones.
//!
//! Invariant: whatever a [`Content`] holds has passed core's checks, and whatever fails them is
//! reported with its file, line and field.

mod bundle;
mod document;
mod error;
mod explain;
mod folder;
mod kind;
mod locate;
pub mod look;
mod lookalikes;
mod ruleset;
mod scan;
mod tokens;
mod unused;

use std::collections::BTreeMap;
use std::path::Path;

use coyote_core::data::{Arena, Fighter, Item, Rules, Tuning};

pub use bundle::Bundle;
pub use document::{Document, MAX_SCENARIO_FRAMES};
pub use error::ContentError;
use folder::Folder;
use kind::FileKind;
use look::{ArenaLook, FighterLook};
pub use ruleset::{CREDIT_FRAMES, Length, Ruleset};
use scan::parse_and_check;
pub use scan::{FolderScan, ValidFile};

/// A set of fighters, arenas and items, and the tuning that they share.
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
    items: BTreeMap<String, Item>,
    fighter_looks: BTreeMap<String, FighterLook>,
    arena_looks: BTreeMap<String, ArenaLook>,
    unused: Vec<ContentError>,
    bundle: Bundle,
}

impl Content {
    /// The content that is built into the game.
    pub fn stock() -> Self {
        Self::read(&Folder::Stock).expect("the stock content is valid")
    }

    /// Reads a folder with `tuning.ron`, `fighters/NAME.ron`, `arenas/NAME.ron` and any `items`,
    /// `figures` and `places`.
    pub fn from_dir(path: &Path) -> Result<Self, ContentError> {
        Self::read(&Folder::Disk(path))
    }

    /// Reads what another machine has sent, with the same checks as a folder.
    pub fn from_bundle(bundle: &Bundle) -> Result<Self, ContentError> {
        Self::read(&Folder::Sent(bundle))
    }

    /// This content's files, to send to another machine.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// The content in `path`, or the stock content if there is no path.
    pub fn from_dir_or_stock(path: Option<&Path>) -> Result<Self, ContentError> {
        path.map_or_else(|| Ok(Self::stock()), Self::from_dir)
    }

    /// The files in its folder that look like content but are not used, and why.
    pub fn unused(&self) -> &[ContentError] {
        &self.unused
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

    /// The names of the items, sorted.
    pub fn item_names(&self) -> Vec<&str> {
        self.items.keys().map(String::as_str).collect()
    }

    /// The fighter called `name`.
    pub fn fighter(&self, name: &str) -> Result<&Fighter, ContentError> {
        self.fighters
            .get(name)
            .ok_or_else(|| ContentError::unknown("fighter", name, &self.fighter_names()))
    }

    /// The arena called `name`.
    pub fn arena(&self, name: &str) -> Result<&Arena, ContentError> {
        self.arenas
            .get(name)
            .ok_or_else(|| ContentError::unknown("arena", name, &self.arena_names()))
    }

    /// The item called `name`.
    pub fn item(&self, name: &str) -> Result<&Item, ContentError> {
        self.items.get(name).ok_or_else(|| ContentError::unknown("item", name, &self.item_names()))
    }

    /// How the fighter called `name` looks, if a file says.
    pub fn fighter_look(&self, name: &str) -> Option<&FighterLook> {
        self.fighter_looks.get(name)
    }

    /// How the arena called `name` looks, if a file says.
    pub fn arena_look(&self, name: &str) -> Option<&ArenaLook> {
        self.arena_looks.get(name)
    }

    /// The rules for a free-for-all of `fighters` in `arena`, with the default options.
    pub fn rules(
        &self,
        arena: &str,
        fighters: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Rules, ContentError> {
        let mut rules = Rules::new(self.tuning, arena, self.arena(arena)?.clone());
        for name in fighters {
            rules.enter(name.as_ref(), self.fighter(name.as_ref())?.clone());
        }
        Ok(rules)
    }

    /// Adds a fighter, an arena, an item or a look, or replaces the one of that name or the tuning,
    /// from a file that comes without a folder. What it holds decides its kind. After an error,
    /// nothing has changed.
    pub fn add_file(
        &mut self,
        file_name: &str,
        bytes: impl AsRef<[u8]>,
    ) -> Result<Added, ContentError> {
        let document = Document::decode(file_name.to_owned(), bytes.as_ref())?;
        let name = folder::name_of(Path::new(file_name))?;
        let kind = FileKind::of(document.text()).unwrap_or(FileKind::Fighter);
        let path = kind.path(&name);
        let added = match kind {
            FileKind::Fighter => {
                self.fighters.insert(name.clone(), parse_and_check(&document)?);
                Added::Fighter(name)
            }
            FileKind::Arena => {
                self.arenas.insert(name.clone(), parse_and_check(&document)?);
                Added::Arena(name)
            }
            FileKind::Item if self.items.len() >= Item::MOST && !self.items.contains_key(&name) => {
                let message = format!("is one item too many; use at most {}", Item::MOST);
                return Err(ContentError::new(file_name, message));
            }
            FileKind::Item => {
                self.items.insert(name.clone(), parse_and_check(&document)?);
                Added::Item(name)
            }
            FileKind::FighterLook => {
                self.fighter_looks.insert(name.clone(), parse_and_check(&document)?);
                Added::FighterLook(name)
            }
            FileKind::ArenaLook => {
                self.arena_looks.insert(name.clone(), parse_and_check(&document)?);
                Added::ArenaLook(name)
            }
            FileKind::Tuning => {
                self.tuning = parse_and_check(&document)?;
                Added::Tuning
            }
            FileKind::Scenario => {
                return Err(ContentError::new(
                    file_name,
                    "is a scenario, not a fighter, an arena or a tuning",
                ));
            }
        };
        self.bundle.add(path, &document);
        Ok(added)
    }

    fn read(folder: &Folder) -> Result<Self, ContentError> {
        fn by_name<T>(files: Vec<ValidFile<T>>) -> BTreeMap<String, T> {
            files.into_iter().map(|file| (file.name, file.value)).collect()
        }

        let scan = FolderScan::in_folder(folder, 1);
        if let Some(error) = scan.errors.into_iter().next() {
            // A missing file or subfolder is often there under a wrong name, which says more.
            return Err(error.with_notes(&scan.unused));
        }
        Ok(Self {
            tuning: scan.tuning.expect("a scan without errors has a tuning"),
            fighters: by_name(scan.fighters),
            arenas: by_name(scan.arenas),
            items: by_name(scan.items),
            fighter_looks: by_name(scan.fighter_looks),
            arena_looks: by_name(scan.arena_looks),
            unused: scan.unused,
            bundle: scan.bundle,
        })
    }
}

/// What [`Content::add_file`] found in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Added {
    /// The fighter of this name.
    Fighter(String),
    /// The arena of this name.
    Arena(String),
    /// The tuning.
    Tuning,
    /// The item of this name.
    Item(String),
    /// The look of the fighter of this name.
    FighterLook(String),
    /// The look of the arena of this name.
    ArenaLook(String),
}
