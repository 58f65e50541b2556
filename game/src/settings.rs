//! What a player has chosen, kept between runs.
//!
//! Invariant: a file that cannot be read is set aside under another name, and is never written over.
//! And a game stores only its own changes, so it undoes none that another has made meanwhile.

use std::str::FromStr;

use coyote_rollback::MAX_INPUT_DELAY;
use serde::{Deserialize, Serialize};

use crate::controls::Bindings;
use crate::platform::Platform;

pub const FILE: &str = "settings.json";
/// The version of the settings format.
const FORMAT: u32 = 1;
pub const MAX_VOLUME: u8 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    format: u32,
    pub name: String,
    pub fighter: String,
    pub volume: u8,
    pub shake: bool,
    pub fullscreen: bool,
    pub quality: Quality,
    /// The input delay online, in frames, unless it is chosen from the ping.
    pub delay: Option<u8>,
    /// Until a match has been finished, the controls are shown during play.
    pub has_played: bool,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        let (name, fighter, quality, bindings) = Default::default();
        Self {
            format: FORMAT,
            name,
            fighter,
            volume: 7,
            shake: true,
            fullscreen: false,
            quality,
            delay: None,
            has_played: false,
            bindings,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    #[default]
    High,
    Low,
}

impl FromStr for Quality {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "high" => Ok(Self::High),
            "low" => Ok(Self::Low),
            _ => Err(format!("quality is {text:?}; use high or low")),
        }
    }
}

/// What was found at the start.
pub struct Loaded {
    pub settings: Settings,
    /// For the player, if something was wrong.
    pub notice: Option<String>,
    /// False if a damaged file is still in the way.
    pub may_save: bool,
}

impl Settings {
    pub fn load(platform: &Platform) -> Loaded {
        let cause = match platform.load(FILE).and_then(|text| text.as_deref().map(Self::parse).transpose()) {
            Ok(settings) => return Loaded { settings: settings.unwrap_or_default(), notice: None, may_save: true },
            Err(cause) => cause,
        };
        let mut names = (1..1000).map(|number| format!("settings.damaged-{number}.json"));
        let free = names.find(|name| platform.load(name) == Ok(None));
        let kept_as = free.filter(|name| platform.rename(FILE, name).is_ok());
        let outcome =
            kept_as.as_ref().map_or("Changes will not be saved".to_owned(), |name| format!("They were kept as {name}"));
        let notice = Some(format!("Your settings could not be read ({cause}). {outcome}."));
        Loaded { settings: Self::default(), notice, may_save: kept_as.is_some() }
    }

    /// Stores whatever has changed since `before`.
    pub fn save(&self, before: &Self, platform: &Platform) -> Result<(), String> {
        platform.exclusively(|| {
            let merged = match platform.load(FILE) {
                Ok(None) => self.clone(),
                _ => match Self::load(platform) {
                    Loaded { settings, notice: None, .. } => self.changes_onto(settings, before),
                    Loaded { may_save: true, .. } => self.clone(),
                    Loaded { notice: Some(notice), .. } => return Err(notice),
                },
            };
            platform.store(FILE, &serde_json::to_string_pretty(&merged).map_err(|error| error.to_string())?)
        })
    }

    fn changes_onto(&self, stored: Self, before: &Self) -> Self {
        macro_rules! merged {
            ($($field:ident)*) => {
                Self {
                    $($field: if self.$field == before.$field { stored.$field } else { self.$field.to_owned() },)*
                    bindings: self.bindings.changes_onto(stored.bindings, &before.bindings),
                }
            };
        }
        merged!(format name fighter volume shake fullscreen quality delay has_played)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let settings: Self =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
        if settings.format != FORMAT {
            return Err(format!("they are in format {}, and this version reads {FORMAT}", settings.format));
        }
        if settings.volume > MAX_VOLUME {
            return Err(format!("the volume is {}, and the most is {MAX_VOLUME}", settings.volume));
        }
        if settings.delay > Some(MAX_INPUT_DELAY) {
            return Err(format!("the delay is over the limit of {MAX_INPUT_DELAY} frames"));
        }
        Ok(settings)
    }
}
