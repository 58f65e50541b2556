//! Checksums that pin the game's behaviour, natively and in wasm.
//!
//! A change to the rules, the stock content or the bots changes them. Give the reason in the commit.

use coyote_tests::{Page, TestServer, coyote, in_private_network};
use serde_json::Value;

/// The checksum and the hits after 2,400 frames of four bots, by seed. Each seed has all three
/// fighters, and each three seeds an arena: canyon, cloister, terraces. All have tilted solids.
const GOLDENS: [(&str, u64); 9] = [
    ("d961494c59d84cad", 131),
    ("185c53df8c5326f1", 74),
    ("3f329f2e67aa8886", 125),
    ("a959c25c6c1f1c99", 104),
    ("447515b587b753b2", 115),
    ("fd779c8ac201e820", 87),
    ("5b340913e6a63636", 103),
    ("34534fcfa3f2a5d7", 70),
    ("3f2d1d4d966078d9", 76),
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
