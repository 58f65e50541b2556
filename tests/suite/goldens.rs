//! Checksums that pin the game's behaviour, natively and in wasm.
//!
//! A change to the rules, the stock content or the bots changes them. Give the reason in the commit.

use coyote_tests::{Page, TestServer, coyote, in_private_network};
use serde_json::Value;

/// The checksum and the hits after 2,400 frames of four bots, by seed. Each five seeds have every
/// fighter in every seat, on one arena: canyon, cloister, terraces. All have tilted solids.
const GOLDENS: [(&str, u64); 15] = [
    ("e369b7cfce7aedce", 73),
    ("a1e12c593f85a2f7", 67),
    ("2d9dab635ba3ccd9", 66),
    ("d24155e309138e8c", 67),
    ("e0c3836084360e10", 66),
    ("2ee6f027f5f8b971", 81),
    ("84128287f2bac8eb", 67),
    ("0167a5f7ebc4a0b1", 69),
    ("f25c8a913a1c24bc", 96),
    ("70be97bf36eae19c", 63),
    ("bcaa127280aaf931", 69),
    ("94279b3e970c5a55", 59),
    ("b7f21938b1603493", 82),
    ("2d447b21d48d04cf", 76),
    ("cc76c6e90d676051", 64),
];

/// Every frame of a short brawl for each mechanic, whatever the stock content and the bots are.
const FINGERPRINT: &str = "286834575fcdbf1e";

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
