//! Checksums that pin the game's behaviour, natively and in wasm.
//!
//! A change to the rules, the stock content or the bots changes them. Give the reason in the
//! commit.

use coyote_tests::{Page, TestServer, coyote, in_private_network};
use serde_json::Value;

/// The checksum and the hits after 2,400 frames of four bots, by seed. Each five seeds have every
/// fighter in every seat, on one arena: canyon, cloister, foundry. The first two have tilted
/// solids.
const GOLDENS: [(&str, u64); 15] = [
    ("9b57821340fdd591", 67),
    ("dc6385b83ba0ceca", 69),
    ("008f5bc0f36a43a1", 77),
    ("7d15296ba1d25692", 69),
    ("cdf19e455b50e520", 62),
    ("eb462b61bfcb2068", 65),
    ("b33bc71476a696a7", 53),
    ("0fbe2d252426907a", 77),
    ("663eddd8ebd1ef5f", 90),
    ("a233e2524b09e378", 79),
    ("743dda093dabb646", 74),
    ("b8f3d1a3eeffccbc", 62),
    ("201b1b8b2e0a6a42", 65),
    ("7aa5e305c8278bc7", 82),
    ("2e30c2ee57a33c4d", 59),
];

/// Each arena that acts in a mode of its own, with items, from seed 0: its checksum, and its
/// pickups, respawns and carried frames.
const CONTESTS: [(&str, &str, &str, [u64; 3]); 4] = [
    ("foundry", "hill", "496408c9085f6f77", [3, 4, 0]),
    ("glacier", "lives", "71659cff047f3fdd", [9, 5, 0]),
    ("millstone", "lives", "fd63c0f9ab15464b", [23, 6, 4896]),
    ("quarry", "hill", "cda9ed79cd284b18", [5, 5, 1632]),
];

/// Every frame of a short brawl for each mechanic, whatever the stock content and the bots are.
const FINGERPRINT: &str = "5c9ecb6ca89b7077";

fn assert_golden(results: &[Value]) {
    let figures = results
        .iter()
        .map(|result| (result["checksum"].as_str().unwrap(), result["hits"].as_u64().unwrap()));
    assert_eq!(figures.collect::<Vec<_>>(), GOLDENS);
    assert!(results.iter().all(|result| result["desyncs"] == 0 && result["frames"] == 2400));
}

#[test]
fn bot_matches_reach_their_goldens_natively() {
    let run = |seed| {
        coyote(format!("synctest --json --players 4 --frames 2400 --seed {seed}").split(' ')).json()
    };
    assert_golden(&(0..GOLDENS.len()).map(run).collect::<Vec<_>>());
}

#[test]
fn every_mechanic_reaches_its_golden_natively() {
    assert_eq!(coyote_replay::fingerprint().to_string(), FINGERPRINT);
}

#[test]
fn bot_matches_and_every_mechanic_reach_their_goldens_in_chromium() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut page = Page::headless(&format!(
            "{}?synctest&players=4&frames=2400&seeds={}",
            server.origin,
            GOLDENS.len()
        ));
        assert_golden(&GOLDENS.map(|_| page.process.result()));
        assert!(page.process.wait_for(r#"{"fingerprint":""#).starts_with(FINGERPRINT));
    });
}

/// `run` plays 2,400 frames of four bots with items, in an arena and a mode.
fn assert_contests(run: impl Fn(&str, &str) -> Value) {
    let mut totals = [0; 3];
    for (arena, mode, checksum, happenings) in CONTESTS {
        let result = run(arena, mode);
        let seen =
            ["pickups", "respawns", "carried_frames"].map(|key| result[key].as_u64().unwrap());
        assert_eq!((result["checksum"].as_str(), seen), (Some(checksum), happenings), "{arena}");
        totals = std::array::from_fn(|kind| totals[kind] + seen[kind]);
    }
    assert!(totals.iter().all(|total| *total > 10), "{totals:?}");
}

#[test]
fn modes_with_items_and_platforms_reach_their_goldens_natively() {
    assert_contests(|arena, mode| {
        coyote(
            format!(
                "synctest --json --players 4 --frames 2400 --items --arena {arena} --mode {mode}"
            )
            .split(' '),
        )
        .json()
    });
}

#[test]
fn modes_with_items_and_platforms_reach_their_goldens_in_chromium() {
    in_private_network(|| {
        let server = TestServer::start();
        assert_contests(|arena, mode| {
            let address = format!(
                "{}?synctest&players=4&frames=2400&items&arena={arena}&mode={mode}",
                server.origin
            );
            Page::headless(&address).process.result()
        });
    });
}
