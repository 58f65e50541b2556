//! Tells what a file holds from the names of its top-level fields.

use std::fmt;

use crate::document::options;
use crate::locate;

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    FighterLook,
    ArenaLook,
    Scenario,
    Tuning,
    Item,
    Arena,
    Fighter,
}

impl FileKind {
    /// Every kind. Of two that fit a file equally well, the later one wins.
    pub const ALL: [Self; 7] = [
        Self::FighterLook,
        Self::ArenaLook,
        Self::Scenario,
        Self::Tuning,
        Self::Item,
        Self::Arena,
        Self::Fighter,
    ];

    /// The kind that has the most of the top-level fields of `text`, so that one wrong name does
    /// not decide. Nothing if no kind has any of them.
    pub fn of(text: &str) -> Option<Self> {
        let fields = locate::top_fields(&options(), text);
        let best = Self::ALL.into_iter().max_by_key(|kind| kind.count_own(&fields));
        best.filter(|kind| kind.count_own(&fields) > 0)
    }

    /// Whether `text` has any top-level field of this kind.
    pub fn may_fit(self, text: &str) -> bool {
        self.count_own(&locate::top_fields(&options(), text)) > 0
    }

    /// The subfolder that holds the files of this kind, if there is one.
    pub fn subfolder(self) -> Option<&'static str> {
        match self {
            Self::FighterLook => Some("figures"),
            Self::ArenaLook => Some("places"),
            Self::Item => Some("items"),
            Self::Arena => Some("arenas"),
            Self::Fighter => Some("fighters"),
            Self::Scenario | Self::Tuning => None,
        }
    }

    /// Where the file called `name` belongs, from the top of a content folder.
    pub fn path(self, name: &str) -> String {
        match self.subfolder() {
            Some(subfolder) => format!("{subfolder}/{name}.ron"),
            None if self == Self::Tuning => "tuning.ron".to_owned(),
            None => format!("{name}.ron"),
        }
    }

    fn count_own(self, fields: &[String]) -> usize {
        let own = match self {
            Self::FighterLook => "fur girth ears grip tip head torso weapon shield sounds",
            Self::ArenaLook => {
                "sky floor raised wall edge sun to_sun ambient surface horizon motes props tune"
            }
            Self::Scenario => {
                "frames arena solids fighters rules inputs recorded checksum play_hash seed expect"
            }
            Self::Tuning => "jump movement combat guard repeats",
            Self::Item => "heal weapon",
            Self::Arena => "bounds spawns solids platforms hazards hills item_spots",
            Self::Fighter => {
                "health weight run_speed jump_speed body hurtboxes dodge air_dodge buttons \
                 variants moves"
            }
        };
        own.split(' ').filter(|name| fields.iter().any(|field| field == name)).count()
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::FighterLook => "a fighter's look",
            Self::ArenaLook => "an arena's look",
            Self::Scenario => "a scenario",
            Self::Tuning => "a tuning",
            Self::Item => "an item",
            Self::Arena => "an arena",
            Self::Fighter => "a fighter",
        })
    }
}
