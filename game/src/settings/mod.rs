//! The player's settings, which are kept between runs.
//!
//! Invariant: a file that cannot be read is set aside under another name, and is never overwritten.
//! Each running game stores only its own changes, so it undoes none that another made meanwhile.

mod local_setup;

use bevy::prelude::*;
use coyote_content::Content;
use coyote_rollback::MAX_INPUT_DELAY;
use serde::{Deserialize, Serialize};

pub use local_setup::{LocalSetup, StoredSeat};

use crate::controls::{BindingSet, Bindings, Control, Keycaps};
use crate::options::{Options, Quality};
use crate::platform::Storage;
use crate::words::{Language, tr, variant_text};

pub const FILE: &str = "settings.json";
/// The version of the settings format.
const FORMAT: u32 = 1;
pub const MAX_VOLUME: u8 = 10;
/// [`Control::ALL`] starts with this many directions, and goes on with the buttons.
const DIRECTIONS: usize = 4;

/// The settings in force. Dereferences to the stored ones, which methods such as [`Self::name`]
/// combine with this run's overrides.
#[derive(Resource, Deref, DerefMut)]
pub struct Settings {
    #[deref]
    current: StoredSettings,
    pub for_this_run: Overrides,
    pub keycaps: Keycaps,
    locale: Language,
    /// The settings as last stored. `None` if the file is unreadable and must not be overwritten.
    saved: Option<StoredSettings>,
    /// The settings as they were when saving last failed. Saving is retried only after another
    /// change.
    failed_to_save: Option<StoredSettings>,
}

/// Values that replace stored settings for this run, until the player changes those.
pub struct Overrides {
    pub name: Option<String>,
    pub fighter: Option<String>,
    pub quality: Option<Quality>,
    /// The language from the launch options.
    pub language: Option<Language>,
}

/// The contents of the settings file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredSettings {
    format: u32,
    pub name: String,
    pub fighter: String,
    /// `None` follows the system's language.
    pub language: Option<Language>,
    pub volume: u8,
    /// The music's level, relative to `volume`.
    pub music: u8,
    /// The sound effects' level, relative to `volume`.
    pub effects: u8,
    pub shake: bool,
    pub flashes: bool,
    pub rumble: bool,
    pub large_text: bool,
    pub fullscreen: bool,
    pub quality: Quality,
    /// Whether the quality stays high even if the device is too slow for it.
    pub keeps_quality: bool,
    /// The input delay online, in frames. `None` chooses it from the ping.
    pub delay: Option<u8>,
    /// Whether a match has been finished. Until then, the controls are shown during play.
    pub has_played: bool,
    /// Whether the lesson has been finished.
    pub has_learned: bool,
    /// Whether a room has asked for a name, which is done once.
    pub was_asked_for_name: bool,
    /// The most stages of the gauntlet that one run has cleared.
    pub best_run: u8,
    /// The player's own TURN server, with its login, or nothing.
    pub turn: String,
    /// Whether other players are kept from seeing this machine's IP address.
    pub hides_address: bool,
    /// The relays and ICE servers that the player has agreed to contact.
    pub agreed: Vec<String>,
    pub bindings: Bindings,
    #[serde(deserialize_with = "local_setup::or_default")]
    pub local: LocalSetup,
}

impl Default for StoredSettings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            name: default(),
            fighter: default(),
            language: None,
            volume: 7,
            music: 7,
            effects: MAX_VOLUME,
            shake: true,
            flashes: true,
            rumble: true,
            large_text: false,
            fullscreen: false,
            quality: default(),
            keeps_quality: false,
            delay: None,
            has_played: false,
            has_learned: false,
            was_asked_for_name: false,
            best_run: 0,
            turn: default(),
            hides_address: false,
            agreed: default(),
            bindings: default(),
            local: default(),
        }
    }
}

impl Settings {
    /// Loads the settings. Also returns a notice for the player if the file could not be read.
    pub fn load(storage: &Storage, options: &Options) -> (Self, Option<String>) {
        options.language.unwrap_or(options.locale).set_current();
        let (current, may_save, notice) = match StoredSettings::read(storage) {
            Ok(stored) => (stored.unwrap_or_default(), true, None),
            Err(error) => (StoredSettings::default(), error.is_set_aside, Some(error.notice)),
        };
        let Options { name, fighter, quality, language, locale, .. } = options.clone();
        let saved = may_save.then(|| current.clone());
        let is_cautious = options.starts_low && !current.keeps_quality;
        let quality = quality.or(is_cautious.then_some(Quality::Low));
        let for_this_run = Overrides { name, fighter, quality, language };
        let settings =
            Self { current, for_this_run, keycaps: default(), locale, saved, failed_to_save: None };
        settings.language().set_current();
        (settings, notice)
    }

    /// Stores the settings that have changed since the last save.
    pub fn save(&mut self, storage: &Storage) -> Result<(), String> {
        let is_due = |saved: &&StoredSettings| {
            **saved != self.current && self.failed_to_save.as_ref() != Some(&self.current)
        };
        let Some(before) = self.saved.as_ref().filter(is_due) else { return Ok(()) };
        let result = storage.exclusively(|| {
            let merged = match StoredSettings::read(storage) {
                Ok(Some(stored)) => self.current.changes_onto(stored, before),
                Ok(None) | Err(ReadError { is_set_aside: true, .. }) => self.current.clone(),
                Err(error) => return Err(error.notice),
            };
            storage.store(
                FILE,
                &serde_json::to_string_pretty(&merged).map_err(|error| error.to_string())?,
            )
        });
        match result {
            Ok(()) => {
                self.saved = Some(self.current.clone());
                self.failed_to_save = None;
            }
            Err(_) => self.failed_to_save = Some(self.current.clone()),
        }
        result
    }

    pub fn name(&self) -> &str {
        self.for_this_run.name.as_ref().unwrap_or(&self.name)
    }

    /// The local player's fighter, or the first one if `content` lacks it.
    pub fn fighter<'a>(&self, content: &'a Content) -> &'a str {
        let known = content.fighter_names();
        let mut wanted = self.for_this_run.fighter.iter().chain([&self.fighter]);
        wanted.find_map(|wanted| known.iter().find(|name| *name == wanted)).unwrap_or(&known[0])
    }

    pub fn quality(&self) -> Quality {
        self.for_this_run.quality.unwrap_or(self.quality)
    }

    /// Whether the quality is high only for as long as the device keeps up.
    pub fn is_quality_automatic(&self) -> bool {
        self.for_this_run.quality.is_none() && self.quality == Quality::High && !self.keeps_quality
    }

    pub fn language(&self) -> Language {
        self.for_this_run.language.or(self.language).unwrap_or(self.locale)
    }

    /// The label of the key or the button that is bound to `control`.
    pub fn key(&self, binding_set: BindingSet, control: Control) -> String {
        self.keycaps.label(self.bindings.name(binding_set, control))
    }

    /// The label of the four direction controls together, such as "WASD".
    pub fn steering(&self, binding_set: BindingSet) -> String {
        let keys = Vec::from_iter(
            Control::ALL[..DIRECTIONS].iter().map(|control| self.key(binding_set, *control)),
        );
        match binding_set {
            BindingSet::Gamepad => tr!("stick"),
            _ if Control::ALL[..DIRECTIONS]
                .iter()
                .all(|way| self.bindings.name(binding_set, *way).starts_with("Arrow")) =>
            {
                tr!("arrows")
            }
            _ => keys.join(if keys.iter().all(|key| key.chars().count() == 1) { "" } else { " " }),
        }
    }

    /// Each control's name, with the label of its key or button.
    pub fn hints(&self, binding_set: BindingSet) -> Vec<[String; 2]> {
        let buttons = Control::ALL[DIRECTIONS..]
            .iter()
            .map(|control| [variant_text("control", control), self.key(binding_set, *control)]);
        [[tr!("control-move"), self.steering(binding_set)]].into_iter().chain(buttons).collect()
    }
}

/// Why the settings file could not be read.
struct ReadError {
    /// The message for the player.
    notice: String,
    /// Whether the file was renamed, so that a new one can be written.
    is_set_aside: bool,
}

impl StoredSettings {
    fn read(storage: &Storage) -> Result<Option<Self>, ReadError> {
        storage.load(FILE).and_then(|text| text.as_deref().map(Self::parse).transpose()).map_err(
            |cause| {
                let mut names = (1..1000).map(|number| format!("settings.damaged-{number}.json"));
                let free = names.find(|name| storage.load(name) == Ok(None));
                let kept_as = free.filter(|name| storage.rename(FILE, name).is_ok());
                let is_set_aside = kept_as.is_some();
                let notice = match kept_as {
                    Some(name) => tr!("settings-set-aside", cause = cause, name = name),
                    None => tr!("settings-unread", cause = cause),
                };
                ReadError { notice, is_set_aside }
            },
        )
    }

    /// Applies to `stored` the fields in which `self` differs from `before`.
    fn changes_onto(&self, stored: Self, before: &Self) -> Self {
        macro_rules! merged {
            ($($field:ident)*) => {
                Self {
                    $($field: if self.$field == before.$field { stored.$field } else { self.$field.to_owned() },)*
                    bindings: self.bindings.changes_onto(stored.bindings, &before.bindings),
                }
            };
        }
        merged!(
            format name fighter language volume music effects shake flashes rumble large_text fullscreen
            quality keeps_quality delay has_played has_learned was_asked_for_name best_run turn
            hides_address agreed local
        )
    }

    fn parse(text: &str) -> Result<Self, String> {
        let settings: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| error.to_string())?;
        if settings.format != FORMAT {
            return Err(format!(
                "they are in format {}, and this version reads {FORMAT}",
                settings.format
            ));
        }
        let loudest = settings.volume.max(settings.music).max(settings.effects);
        if loudest > MAX_VOLUME {
            return Err(format!("a volume is {loudest}, and the most is {MAX_VOLUME}"));
        }
        if settings.delay > Some(MAX_INPUT_DELAY) {
            return Err(format!("the delay is over the limit of {MAX_INPUT_DELAY} frames"));
        }
        Ok(settings)
    }
}
