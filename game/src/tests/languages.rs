//! Every language has every message, and the code asks for no other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bevy::prelude::*;
use coyote_content::Content;
use coyote_core::Mode;
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use crate::controls::Control;
use crate::display::Award;
use crate::flow::{LabAction, Preference, Screen};
use crate::menu::MenuAction;
use crate::options::Options;
use crate::words::{self, Language};

/// The starts of ids that are put together as the game runs.
const FAMILIES: &[&str] = &[
    "advice-", "award-", "bot-", "coach-", "control-", "lean-", "legend-", "lesson-", "meter-",
    "phrase-", "quality-", "tool-", "verdict-",
];

/// Each message's id, with its variables.
fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let lines = language.source().1.lines().filter_map(|line| line.split_once(" = "));
    let variables = |text: &'static str| {
        text.split('$').skip(1).filter_map(|rest| rest.split(' ').next()).collect()
    };
    lines.map(|(id, text)| (id, variables(text))).collect()
}

fn code(folder: &Path) -> String {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| !path.ends_with("tests"));
    paths
        .map(
            |path| if path.is_dir() { code(&path) } else { std::fs::read_to_string(path).unwrap() },
        )
        .collect()
}

#[test]
fn each_language_has_just_the_messages_that_the_code_asks_for_with_the_same_variables() {
    let (english, korean) = (messages(Language::English), messages(Language::Korean));
    let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let calls = code.replace("include_str!", "");
    let calls = calls
        .split("tr!(")
        .skip(1)
        .filter_map(|rest| rest.trim_start().strip_prefix('"')?.split_once('"'));
    for (id, rest) in calls {
        let variables = english.get(id).unwrap_or_else(|| panic!("English lacks {id}"));
        let call = rest.split(';').next().unwrap();
        assert!(
            variables.iter().all(|variable| call.contains(&format!("{variable} ="))),
            "{id} lacks a variable"
        );
    }
    let (awards, controls) = (
        Award::ALL.map(|one| format!("award-{one:?}")),
        Control::ALL.map(|one| format!("control-{one:?}")),
    );
    let mode_ids = |kinds: &[&str]| -> Vec<_> {
        let of = |kind| Mode::ALL.iter().map(move |mode| format!("{kind}-{}", mode.name()));
        kinds.iter().flat_map(of).collect()
    };
    let modes = mode_ids(&["mode", "aim", "length", "headline", "task", "score"]);
    let banners = mode_ids(&["reached"]);
    let bots = Vec::from_iter(coyote_bot::Level::ALL.iter().map(|level| format!("bot-{level:?}")));
    let phrases = coyote_net::Phrase::ALL.map(|phrase| format!("phrase-{phrase:?}"));
    for id in awards.iter().chain(&phrases).chain(&bots).chain(&controls).chain(&modes) {
        assert!(english.contains_key(&*id.to_lowercase()), "English lacks {id}");
    }
    for (id, variables) in &english {
        assert_eq!(korean.get(id), Some(variables), "{id}");
        let is_asked_for = code.contains(&format!("\"{id}\""))
            || modes.iter().chain(&banners).any(|own| own == id)
            || FAMILIES.iter().any(|family| id.starts_with(family));
        assert!(is_asked_for, "nothing asks for {id}");
    }
}

#[test]
fn korean_has_all_of_the_stock_content() {
    let content = Content::stock();
    Language::Korean.set_current();
    let names = [content.fighter_names(), content.arena_names(), content.item_names()].concat();
    let moves =
        content.fighter_names().into_iter().flat_map(|name| &content.fighter(name).unwrap().moves);
    let texts = names
        .iter()
        .flat_map(|name| [words::display_name(name), words::content_text("about", name, name)]);
    let english: Vec<_> = texts
        .chain(moves.map(|attack| words::move_name(&attack.name)))
        .filter(|text| text.is_ascii())
        .collect();
    assert_eq!(english, [""; 0]);
}

#[test]
fn the_language_follows_the_system_until_one_is_chosen_and_reaches_the_verdicts() {
    let (config, options) =
        (TempDir::new().unwrap(), Options { locale: Language::of("ko-KR"), ..default() });
    let mut harness = Harness::new(config.path(), options.clone());
    assert!(harness.shows("온라인 대전"));
    harness.activate(MenuAction::Lab(LabAction::Train));
    harness.frames(40);
    harness.tap_key(KeyCode::KeyJ);
    harness.frames(14);
    assert!(
        harness.texts().iter().any(|text| text.contains("베기: 사거리 ")
            && text.ends_with(" m 부족")
            && !text.contains('{')),
        "{:?}",
        harness.texts()
    );
    harness.activate(MenuAction::Open(Screen::Settings));
    harness.frames(1);
    harness.choose(Hand::Keyboard, MenuAction::Set(Preference::Language));
    assert!(harness.shows("Volume") && Harness::new(config.path(), options).shows("Play online"));
}
