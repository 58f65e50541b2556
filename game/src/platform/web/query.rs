//! The options in the page's address.

use std::ops::RangeInclusive;

use bevy::prelude::default;
use coyote_bot::Level;
use coyote_content::{Content, Document, Ruleset};
use coyote_core::{FRAMES_PER_SECOND, Mode};
use coyote_lab::{Bots, LabError, Lineup, Scenario, ScenarioRun, Soak};
use coyote_net::{Internet, Link};
use coyote_replay::{FINGERPRINT, state_fingerprint};
use serde_json::json;
use url::Url;

use super::page::{address, fail, home, internet_file, locale, report};
use crate::options::{FRAMES, INTERNET_FILE, Options, PLAYERS, ROUND_SECONDS};
use crate::words::Language;

/// How many frames each rollback of a synctest goes back.
const CHECK_DISTANCE: u8 = 7;

pub struct Query(pub Url);

impl Query {
    pub fn of_page() -> Self {
        Self(address().parse().expect("a page has an address"))
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.0.query_pairs().find(|(name, _)| name == key).map(|(_, value)| value.into_owned())
    }

    fn number<T: TryFrom<i64>>(
        &self,
        key: &str,
        range: RangeInclusive<i64>,
    ) -> Result<Option<T>, String> {
        let read = |text: String| {
            let number = text
                .parse()
                .ok()
                .filter(|number| range.contains(number))
                .and_then(|number| T::try_from(number).ok());
            number.ok_or_else(|| {
                format!("{key} is {text:?}; use {} to {}", range.start(), range.end())
            })
        };
        self.text(key).map(read).transpose()
    }

    fn mode(&self) -> Result<Option<Mode>, String> {
        self.text("mode")
            .map(|text| text.parse().map_err(|advice| format!("mode is {text:?}; {advice}")))
            .transpose()
    }

    fn internet(&self) -> Result<Internet, String> {
        let list = |key: &str| {
            Vec::from_iter(
                self.0.query_pairs().filter(|pair| pair.0 == key).map(|pair| pair.1.into_owned()),
            )
        };
        let here =
            home().and_then(|home| Internet::default().with_page(&home).ok()).unwrap_or_default();
        let internet =
            internet_file().iter().try_fold(here, |internet, text| internet.with_file(text));
        let internet = internet.map_err(|error| format!("{INTERNET_FILE}: {error}"))?;
        internet
            .with_relays(&list("via"))
            .and_then(|internet| internet.with_ice(&list("ice")))
            .map_err(|error| error.to_string())
    }

    pub fn options(&self, content: &Content) -> Result<Options, String> {
        let has_room = self.0.fragment().is_some_and(|room| !room.is_empty());
        let mut options = Options {
            join: has_room
                .then(|| self.0.as_str().parse::<Link>())
                .transpose()
                .map_err(|error| error.to_string())?,
            bot: self.text("bot").is_some(),
            spectate: self.text("spectate").is_some(),
            relay: self.text("relay").is_some(),
            internet: self.internet()?,
            training: self.text("training").is_some(),
            name: self.text("name"),
            fighter: self.text("fighter"),
            quality: self.text("quality").map(|text| text.parse()).transpose()?,
            language: self.text("language").map(|text| text.parse()).transpose()?,
            locale: Language::of(&locale()),
            draws: self.text("draw").is_none_or(|draw| draw != "off"),
            verbose: self.text("verbose").is_some(),
            ..default()
        };
        options.terms.players = self.number("players", PLAYERS)?.unwrap_or(2);
        options.terms.frames = self.number("frames", FRAMES)?;
        options.terms.arena = self.text("arena");
        options.terms.round_frames = self
            .number("round-seconds", ROUND_SECONDS)?
            .map(|seconds: u16| seconds * FRAMES_PER_SECOND);
        options.ask_for(self.mode()?, self.text("no-items").is_none(), self.text("tour").is_some());
        options.check(content).map_err(|error| error.to_string())?;
        Ok(options)
    }

    /// Does what `coyote synctest` does, once for each seed, so that the checksums can be compared.
    pub fn synctest(&self, content: &Content) -> Result<(), String> {
        let players = self.number("players", PLAYERS)?.unwrap_or(2);
        let soak = Soak::of(self.number("frames", FRAMES)?.unwrap_or(3600));
        let first: u64 = self.number("seed", 0..=i64::MAX)?.unwrap_or(0);
        let (mode, items) = (self.mode()?, self.text("items").is_some());
        let ruleset =
            (mode.is_some() || items).then(|| Ruleset::new(mode.or(Some(Mode::Rounds)), items));
        for seed in first..first + self.number("seeds", 1..=100)?.unwrap_or(1) {
            let mut lineup = Lineup::new(players, seed);
            (lineup.arena, lineup.ruleset) = (self.text("arena"), ruleset);
            let simulation = lineup.simulation(content).map_err(|error| error.to_string())?;
            let mut bots = Bots::new(&simulation, Level::Hard, seed);
            let summary =
                coyote_lab::synctest(&simulation, soak.clone(), CHECK_DISTANCE, |seat, state| {
                    bots.input(seat, state)
                });
            report(
                &serde_json::to_string(&summary.map_err(|error| error.to_string())?)
                    .map_err(|error| error.to_string())?,
            );
        }
        report(
            &json!({"fingerprint": FINGERPRINT, "state_fingerprint": state_fingerprint()})
                .to_string(),
        );
        fail("The synctest is over. Its results are in the console.");
        Ok(())
    }
}

/// Does what `coyote synctest SCENARIO` does with a dropped file, and also logs its play hash.
pub fn synctest_file(name: &str, bytes: &[u8]) -> Result<(), LabError> {
    let scenario = Scenario::read(&Document::decode(name, bytes)?, &Content::stock())?;
    let summary =
        coyote_lab::synctest_scenario(&scenario, Soak::of(scenario.frames), CHECK_DISTANCE)?;
    report(&serde_json::to_string(&summary).expect("a summary has only text for keys"));
    let mut run = ScenarioRun::new(&scenario);
    run.finish();
    report(&json!({"play_hash": run.play_hash()}).to_string());
    Ok(())
}

/// Does what `coyote bench` does.
pub fn bench(content: &Content) -> Result<(), String> {
    let timings = coyote_lab::bench(content, None, coyote_lab::BENCH_SOLIDS)
        .map_err(|error| error.to_string())?;
    report(&serde_json::to_string(&timings).map_err(|error| error.to_string())?);
    fail("The benchmark is over. Its results are in the console.");
    Ok(())
}
