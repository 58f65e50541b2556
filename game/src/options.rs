//! How the game was asked to start: by flags on the desktop, or by the page's query.

use std::str::FromStr;

use bevy::prelude::Resource;
use coyote_content::Ruleset;
use coyote_core::Mode;
use coyote_net::{Internet, Link, LinkError, Terms};
use serde::{Deserialize, Serialize};

use crate::words::Language;

/// The file that replaces the stock relays and ICE servers, and names a published page.
pub const INTERNET_FILE: &str = "internet.json";

/// The launch options, parsed and checked.
#[derive(Resource, Clone, Debug)]
pub struct Options {
    /// Go straight to this room.
    pub join: Option<Link>,
    /// Why the link that the page was opened with leads to no room.
    pub bad_link: Option<LinkError>,
    /// Watch the matches in `join`, and take no seat.
    pub spectate: bool,
    /// Hide this machine's address from the other players.
    pub relay: bool,
    /// The relays, ICE servers and page for internet rooms that this player hosts.
    pub internet: Internet,
    /// Go straight to training.
    pub training: bool,
    /// A bot drives the local fighter, and readies up.
    pub bot: bool,
    /// Whether these options came with a link, which anyone may have written.
    pub are_from_link: bool,
    /// The match settings that this player asks for.
    pub terms: Terms,
    /// The name, fighter, quality and language override the stored settings for this run.
    pub name: Option<String>,
    pub fighter: Option<String>,
    pub quality: Option<Quality>,
    pub language: Option<Language>,
    /// Whether automatic quality is to start low: on a phone, or after the graphics were lost.
    pub starts_low: bool,
    /// The language of the system or the browser, which is used until the player chooses one.
    pub locale: Language,
    /// Whether to render. A page with `draw=off` plays without.
    pub draws: bool,
    pub window_size: (u32, u32),
    /// Log every screen, menu item and cue.
    pub verbose: bool,
    /// Log each frame that is submitted, with how high it draws the first fighter.
    pub log_frames: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            join: None,
            bad_link: None,
            spectate: false,
            relay: false,
            internet: Internet::default(),
            training: false,
            bot: false,
            are_from_link: false,
            terms: Terms::default(),
            name: None,
            fighter: None,
            quality: None,
            language: None,
            starts_low: false,
            locale: Language::English,
            draws: true,
            window_size: (1280, 720),
            verbose: false,
            log_frames: false,
        }
    }
}

impl Options {
    /// Sets the ruleset that the lobby starts with.
    pub fn ask_for(&mut self, mode: Option<Mode>, items: bool, tour: bool) {
        let ruleset = self.terms.ruleset.insert(Ruleset::new(mode, items));
        ruleset.tour = tour;
    }
}

/// The graphics quality.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    #[default]
    High,
    Low,
}

impl FromStr for Quality {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "high" => Ok(Self::High),
            "low" => Ok(Self::Low),
            _ => Err("use high or low"),
        }
    }
}
