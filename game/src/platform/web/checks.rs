//! `coyote synctest` and `coyote bench` in the browser, to compare it with a native build.

use std::error::Error;
use std::ops::RangeInclusive;

use coyote_bot::Level;
use coyote_content::{Content, Document, Ruleset};
use coyote_core::Mode;
use coyote_lab::{Bots, LabError, Lineup, Scenario, ScenarioRun, Soak};
use coyote_replay::{FINGERPRINT, state_fingerprint};
use serde_json::json;

use super::page::{fail, report};
use crate::platform::arguments::{Arguments, DEFAULT_PLAYERS, FRAMES, PLAYERS, number};

/// How many frames each rollback of a synctest goes back.
const CHECK_DISTANCE: u8 = 7;
const DEFAULT_FRAMES: u32 = 3600;
const SEED_COUNT: RangeInclusive<i64> = 1..=100;

/// Does what `coyote synctest` does, once for each seed, so that the checksums can be compared.
pub fn synctest(arguments: &Arguments, content: &Content) -> Result<(), Box<dyn Error>> {
    let players = arguments.parse("players", |text| number(text, PLAYERS))?;
    let frames = arguments.parse("frames", |text| number(text, FRAMES))?;
    let first_seed: u64 = arguments.parse("seed", |text| number(text, 0..=i64::MAX))?.unwrap_or(0);
    let seed_count: u64 = arguments.parse("seeds", |text| number(text, SEED_COUNT))?.unwrap_or(1);
    let mode: Option<Mode> = arguments.parse("mode", |text| Ok(text.parse()?))?;
    let items = arguments.has("items");
    for seed in first_seed..first_seed + seed_count {
        let mut lineup = Lineup::new(players.unwrap_or(DEFAULT_PLAYERS.into()), seed);
        lineup.arena = arguments.value("arena").map(str::to_owned);
        if mode.is_some() || items {
            lineup.ruleset = Some(Ruleset::new(mode.or(Some(Mode::Rounds)), items));
        }
        let simulation = lineup.simulation(content)?;
        let mut bots = Bots::new(&simulation, Level::Hard, seed);
        let soak = Soak::of(frames.unwrap_or(DEFAULT_FRAMES));
        let summary = coyote_lab::synctest(&simulation, soak, CHECK_DISTANCE, |seat, state| {
            bots.input(seat, state)
        })?;
        report(&serde_json::to_string(&summary)?);
    }
    let fingerprints =
        json!({"fingerprint": FINGERPRINT, "state_fingerprint": state_fingerprint()});
    report(&fingerprints.to_string());
    fail("The synctest is over. Its results are in the console.");
    Ok(())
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
pub fn bench(content: &Content) -> Result<(), Box<dyn Error>> {
    let timings = coyote_lab::bench(content, None, coyote_lab::BENCH_SOLIDS)?;
    report(&serde_json::to_string(&timings)?);
    fail("The benchmark is over. Its results are in the console.");
    Ok(())
}
