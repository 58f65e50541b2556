//! Checksums that pin the game's behaviour, natively and in wasm.
//!
//! A change to the rules, the stock content or the bots changes them. Give the reason in the commit.

use coyote_tests::{Page, TestServer, coyote, in_private_network};
use serde_json::Value;

/// The checksum and the hits after 2,400 frames of four bots, by seed. Each five seeds have every
/// fighter in every seat, on one arena: canyon, cloister, foundry. The first two have tilted solids.
const GOLDENS: [(&str, u64); 15] = [
    ("c9724df72402793c", 62),
    ("e756962fd1afdea5", 69),
    ("008f5bc0f36a43a1", 77),
    ("7d15296ba1d25692", 69),
    ("3e2e01212b6a993b", 62),
    ("eb462b61bfcb2068", 65),
    ("b33bc71476a696a7", 53),
    ("0fbe2d252426907a", 77),
    ("72394a51ee5a6200", 70),
    ("9f71a4e7f02f5304", 79),
    ("6e9343a9128b9acf", 70),
    ("b8f3d1a3eeffccbc", 62),
    ("201b1b8b2e0a6a42", 65),
    ("5f08ba4219a0e4cd", 82),
    ("1067ab7f7135e414", 59),
];

/// Each arena that acts in a mode of its own, with items, from seed 0: its checksum, and its
/// pickups, respawns and carried frames.
const CONTESTS: [(&str, &str, &str, [u64; 3]); 4] = [
    ("foundry", "hill", "a093ecebbac78021", [3, 4, 0]),
    ("glacier", "lives", "5e6f7e5bee93f5dd", [9, 5, 0]),
    ("millstone", "lives", "94f1b5a2016acfe7", [21, 7, 4125]),
    ("quarry", "hill", "167ec6e4474ae35c", [5, 5, 1632]),
];

/// Every frame of a short brawl for each mechanic, whatever the stock content and the bots are.
const FINGERPRINT: &str = "5c9ecb6ca89b7077";

fn assert_golden(results: &[Value]) {
    let figures = results.iter().map(|result| (result["checksum"].as_str().unwrap(), result["hits"].as_u64().unwrap()));
    assert_eq!(figures.collect::<Vec<_>>(), GOLDENS);
    assert!(results.iter().all(|result| result["desyncs"] == 0 && result["frames"] == 2400));
}

#[test]
fn bot_matches_reach_their_goldens_natively() {
    let run = |seed| coyote(format!("synctest --json --players 4 --frames 2400 --seed {seed}").split(' ')).json();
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
        let mut page =
            Page::headless(&format!("{}?synctest&players=4&frames=2400&seeds={}", server.origin, GOLDENS.len()));
        assert_golden(&GOLDENS.map(|_| page.process.result()));
        assert!(page.process.wait_for(r#"{"fingerprint":""#).starts_with(FINGERPRINT));
    });
}

/// `run` plays 2,400 frames of four bots with items, in an arena and a mode.
fn assert_contests(run: impl Fn(&str, &str) -> Value) {
    let mut totals = [0; 3];
    for (arena, mode, checksum, happenings) in CONTESTS {
        let result = run(arena, mode);
        let seen = ["pickups", "respawns", "carried_frames"].map(|key| result[key].as_u64().unwrap());
        assert_eq!((result["checksum"].as_str(), seen), (Some(checksum), happenings), "{arena}");
        totals = std::array::from_fn(|kind| totals[kind] + seen[kind]);
    }
    assert!(totals.iter().all(|total| *total > 10), "{totals:?}");
}

#[test]
fn modes_with_items_and_platforms_reach_their_goldens_natively() {
    assert_contests(|arena, mode| {
        coyote(format!("synctest --json --players 4 --frames 2400 --items --arena {arena} --mode {mode}").split(' '))
            .json()
    });
}

#[test]
fn modes_with_items_and_platforms_reach_their_goldens_in_chromium() {
    in_private_network(|| {
        let server = TestServer::start();
        assert_contests(|arena, mode| {
            let address = format!("{}?synctest&players=4&frames=2400&items&arena={arena}&mode={mode}", server.origin);
            Page::headless(&address).process.result()
        });
    });
}
