//! Play hashes that pin the game's rules, natively and in wasm.
//!
//! Each golden holds its own rules and inputs, so only a change to the rules changes one: the
//! bots, the stock content and the state's layout do not. Give the reason in the commit.
//!
//! `goldens/matches` holds matches of four bots as exported scenarios, and `coyote run --pin`
//! renews one. `goldens/script-hashes.txt` holds the hashes of [`scripts`].

mod scripts;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use coyote_content::{Content, Document};
use coyote_core::Checksum;
use coyote_lab::{Scenario, ScenarioRun, Soak, synctest_scenario};
use coyote_mechanics::Vec3;
use coyote_replay::{FINGERPRINT, state_fingerprint};
use coyote_rollback::Summary;
use coyote_tests::{
    DevTools, Display, Finished, Page, Process, TestServer, coyote, in_private_network, program,
    web_client,
};
use serde_json::json;
use tempfile::TempDir;

struct Golden {
    name: String,
    text: String,
    scenario: Scenario,
}

impl Golden {
    fn new((name, text): (String, String)) -> Self {
        let scenario = Scenario::read(&Document::new(&name, &text), &Content::stock()).unwrap();
        Self { name, text, scenario }
    }

    /// The hash in the text: as stored for a match, and as just played for a script.
    fn play_hash(&self) -> Checksum {
        self.scenario.play_hash.expect("a golden is pinned")
    }

    fn synctest(&self) -> Summary {
        synctest_scenario(&self.scenario, Soak::of(self.scenario.frames), 7).unwrap()
    }
}

fn matches() -> Vec<Golden> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("goldens/matches");
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        files.push((
            entry.file_name().into_string().unwrap(),
            fs::read_to_string(entry.path()).unwrap(),
        ));
    }
    files.sort();
    files.into_iter().map(Golden::new).collect()
}

fn all() -> Vec<Golden> {
    matches().into_iter().chain(scripts::exported().map(Golden::new)).collect()
}

#[test]
fn recorded_matches_reach_their_goldens_natively() {
    for golden in matches() {
        let mut run = ScenarioRun::new(&golden.scenario);
        run.finish();
        assert_eq!(run.failures(), [""; 0], "{}", golden.name);
        let summary = golden.synctest();
        assert_eq!((summary.desync, summary.checksum), (None, run.state().checksum()));
        assert!(summary.hits > 20, "{}: {} hits", golden.name, summary.hits);
    }
}

#[test]
fn the_recorded_matches_cover_every_seat_and_mode_with_tilted_solids_items_and_platforms() {
    let matches = matches();
    let rules = || matches.iter().map(|golden| golden.scenario.setup.rules());
    let seatings: BTreeSet<_> = rules()
        .flat_map(|rules| rules.roster.iter().map(|entrant| &entrant.kind).enumerate())
        .collect();
    let modes: BTreeSet<_> = rules().map(|rules| rules.options.mode().to_string()).collect();
    assert!(seatings.len() >= 5 * 4 && modes.len() >= 3, "{seatings:?} {modes:?}");
    assert!(
        rules().flat_map(|rules| &rules.arena.solids).any(|solid| solid.degrees() != Vec3::ZERO)
    );
    let summaries: Vec<_> = matches.iter().map(|golden| json!(golden.synctest())).collect();
    for key in ["pickups", "respawns", "carried_frames"] {
        let total: u64 = summaries.iter().map(|summary| summary[key].as_u64().unwrap()).sum();
        assert!(total > 10, "{key}: {total}");
    }
}

#[test]
fn every_mechanic_reaches_its_golden_natively() {
    let stored: BTreeSet<_> =
        include_str!("../../goldens/script-hashes.txt").lines().map(str::to_owned).collect();
    let line = |golden: Golden| format!("{} {}", golden.name, golden.play_hash());
    let played: BTreeSet<_> = scripts::exported().map(Golden::new).map(line).collect();
    assert!(
        played == stored,
        "script-hashes.txt has {:#?} in place of {:#?}",
        &stored - &played,
        &played - &stored
    );
}

#[test]
fn the_fingerprint_is_the_hash_of_the_goldens() {
    let mut hashes: Vec<_> =
        all().iter().map(|golden| golden.play_hash().0.to_le_bytes()).collect();
    hashes.sort();
    let expected = xxhash_rust::xxh3::xxh3_64(hashes.as_flattened());
    assert!(FINGERPRINT.0 == expected, "set coyote_replay::FINGERPRINT to {expected:#018x}");
}

#[test]
fn every_golden_has_its_play_hash_and_the_native_checksum_in_chromium() {
    in_private_network(|| {
        let server = TestServer::start();
        let mut page = Page::headless(&format!("{}?synctest&frames=1", server.origin));
        let fingerprints =
            json!({"fingerprint": FINGERPRINT, "state_fingerprint": state_fingerprint()});
        let logged = page.process.wait_for(r#"{"fingerprint""#);
        assert!(
            format!(r#"{{"fingerprint"{logged}"#).starts_with(&fingerprints.to_string()),
            "{logged}"
        );
        let mut tools = DevTools::of(&page);
        let folder = TempDir::new().unwrap();
        for golden in all() {
            let file = folder.path().join(&golden.name);
            fs::write(&file, &golden.text).unwrap();
            tools.drop_file(&file);
            assert_eq!(page.process.result(), json!(golden.synctest()), "{}", golden.name);
            let play_hash = page.process.wait_for(r#"{"play_hash":""#);
            assert!(play_hash.starts_with(&golden.play_hash().to_string()), "{}", golden.name);
        }
    });
}

#[test]
fn every_golden_has_its_play_hash_and_the_native_checksum_in_webkit() {
    in_private_network(|| {
        // With no remote control, the page is given a script that drops each golden on it.
        let (folder, goldens) = (TempDir::new().unwrap(), all());
        let files = json!(Vec::from_iter(goldens.iter().map(|it| [&it.name, &it.text])));
        let script = format!(
            r#"<script type="module">
            while (!document.body.innerText.includes("is over")) await new Promise((go) => setTimeout(go, 100));
            const files = {files}.map(([name, text]) => new File([text], name));
            dispatchEvent(Object.assign(new Event("drop"), {{ dataTransfer: {{ files }} }}));
            </script>"#
        );
        let page = fs::read_to_string(web_client().join("index.html")).unwrap();
        Finished::of(Command::new("cp").arg("-r").arg(web_client().join("pkg")).arg(folder.path()));
        fs::write(folder.path().join("index.html"), page + &script).unwrap();
        let mut server = Process::spawn(
            program("coyote-server").args(["--listen", "127.0.0.1:0", "--web"]).arg(folder.path()),
        );
        let display = Display::start([640, 400]);
        let mut page =
            display.webkit(&format!("{}?synctest&frames=1", server.wait_for("Play at ")));
        page.wait_for(r#"{"fingerprint""#);
        for golden in goldens {
            assert_eq!(page.process().result(), json!(golden.synctest()), "{}", golden.name);
            let play_hash = page.wait_for(r#"{"play_hash":""#);
            assert!(play_hash.starts_with(&golden.play_hash().to_string()), "{}", golden.name);
        }
    });
}

/// Nothing is pinned here: the page's `?synctest` must agree with `coyote synctest`, however the
/// bots play.
#[test]
fn bots_play_the_same_matches_in_chromium_as_natively() {
    in_private_network(|| {
        let server = TestServer::start();
        for (query, flags, seeds) in [
            ("seeds=5", "", 5),
            ("items&arena=millstone&mode=lives", "--items --arena millstone --mode lives", 1),
            ("items&arena=quarry&mode=hill", "--items --arena quarry --mode hill", 1),
        ] {
            let mut page = Page::headless(&format!(
                "{}?synctest&players=4&frames=2400&{query}",
                server.origin
            ));
            for seed in 0..seeds {
                let line =
                    format!("synctest --json --players 4 --frames 2400 --seed {seed} {flags}");
                let native = coyote(line.split_whitespace()).json();
                assert!(native["desyncs"] == 0 && native["hits"] != 0, "{line}: {native}");
                assert_eq!(page.process.result(), native, "{line}");
            }
        }
    });
}
