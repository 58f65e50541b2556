//! Checksums that pin the game's behaviour, natively and in wasm.
//!
//! A change to the rules, the stock content or the bots changes them. Give the reason in the commit.

use coyote_tests::{Page, TestServer, coyote, in_private_network};
use serde_json::Value;

/// The checksum and the hits after 2,400 frames of four bots, by seed. Each seed has all three
/// fighters, and each three seeds an arena: canyon, cloister, terraces. All have tilted solids.
const GOLDENS: [(&str, u64); 9] = [
    ("5291f87df11d8f2e", 145),
    ("56c81ea09291b8a3", 123),
    ("2e33aaf26e711dba", 63),
    ("3f251ecb07a56036", 110),
    ("f0e3d0fa88e05919", 108),
    ("814ae13cad24265a", 99),
    ("f8707a49a257fbd5", 93),
    ("d1587aa5656df8ba", 101),
    ("439bafe40b89ba56", 58),
];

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
fn bot_matches_reach_their_goldens_in_chromium() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut page =
            Page::headless(&format!("{}?synctest&players=4&frames=2400&seeds={}", server.origin, GOLDENS.len()));
        assert_golden(&GOLDENS.map(|_| page.process.result()));
    });
}
