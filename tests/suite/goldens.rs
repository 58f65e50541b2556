//! Checksums that pin the game's behaviour, natively and in wasm.
//!
//! A change to the rules, the stock content or the bots changes them. Give the reason in the commit.

use coyote_tests::{Page, TestServer, coyote, in_private_network};
use serde_json::Value;

/// The checksum and the hits after 2,400 frames of four bots, by seed. Each seed has all three
/// fighters, and each three seeds an arena: canyon, cloister, terraces. All have tilted solids.
const GOLDENS: [(&str, u64); 9] = [
    ("fb9399791ebc2bb9", 117),
    ("41974c04f9d25d7c", 78),
    ("2e542f206086633d", 111),
    ("8a6cccd587f8cf07", 99),
    ("610bbbb77ff5413d", 104),
    ("61d47a7beb63a5fa", 100),
    ("01ea82dd1cafe81f", 105),
    ("31753d478783138f", 73),
    ("00327a912599e8fb", 74),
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
