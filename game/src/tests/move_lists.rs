//! The list of a fighter's moves, and whose keys it names.

use bevy::prelude::*;
use coyote_content::Content;
use tempfile::TempDir;

use super::menus::Hand;
use super::{Harness, launch};
use crate::controls::InputDevice;
use crate::flow::{LocalAction, PickAction, PickTarget, PlayerKind, Screen};
use crate::menu::{MenuAction, OpenPage};
use crate::options::Options;
use crate::platform::Launch;
use crate::words::Language;

/// Each line of the open page's last panel.
fn lines(harness: &Harness) -> Vec<String> {
    let panel = harness.get::<OpenPage>().0.as_ref().unwrap().panels.last().unwrap();
    panel.lines.iter().map(|line| format!("{} = {}", line.left, line.right)).collect()
}

fn list_of(fighter: &str, content: Content, language: Language) -> Vec<String> {
    let config = TempDir::new().unwrap();
    let options = Options { fighter: Some(fighter.into()), language: Some(language), ..default() };
    let mut harness = Harness::launch(Launch { content, ..launch(config.path(), options) }, |_| {});
    harness.activate(MenuAction::Pick(PickAction::Browse(PickTarget::Own)));
    harness.frames(2);
    lines(&harness)
}

#[test]
fn the_list_says_what_each_move_does_and_what_it_leads_to() {
    for (fighter, expected) in [
        ("duelist", "[J] slash = quick, 6 damage"),
        ("duelist", "› [J] [J] [J] cleave = after a hit: 6 damage"),
        ("duelist", "› [J] [K] riser = after a hit: launches, 6 damage"),
        ("duelist", "Backing away: [L] poise = counters an attack"),
        ("ranger", "› [K] longshot = held: long range, 22 damage"),
        ("ranger", "In the air: [K] hail = 3 shots, 6 damage"),
        ("warden", "[I] heave = beats a guard, 13 damage"),
    ] {
        let list = list_of(fighter, Content::stock(), Language::English);
        assert!(list.iter().any(|line| line == expected), "{expected} is not in {list:#?}");
    }
    for fighter in Content::stock().fighter_names() {
        for line in list_of(fighter, Content::stock(), Language::Korean) {
            assert!(!line.contains(char::is_lowercase) && !line.ends_with(' '), "{line}");
        }
    }
}

#[test]
fn a_designers_fighter_is_described_too_even_if_its_chain_is_a_circle() {
    let text = include_str!("../../../assets/fighters/duelist.ron")
        .replace("\"cleave\",", "\"chop\", chain: \"slash\",")
        .replace("to: \"cleave\"", "to: \"chop\"")
        .replace("knockback: 6.5", "knockback: -6.5");
    let mut content = Content::stock();
    content.add_file("gale.ron", text).unwrap();
    let list = list_of("gale", content, Language::English);
    assert_eq!(
        list[2..4],
        ["› [J] [J] [J] chop = after a hit: pulls, 6 damage", "› [J] [J] [J] [J] slash = 6 damage"]
    );
}

#[test]
fn each_player_is_shown_their_own_keys_beginning_with_whoever_asked() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let pad = harness.plug_in();
    for (seat, device) in [(1, InputDevice::SecondKeys), (2, InputDevice::Pad(0))] {
        harness.config().slots[seat].player_kind = PlayerKind::Human(device);
    }
    harness.activate(MenuAction::Pick(PickAction::Browse(PickTarget::Seat(1))));
    harness.frames(2);
    assert!(harness.shows("“[” boot"));
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness.frames(5);
    assert!(harness.shows("WASD") && harness.shows("Arrows"), "the first match shows both");

    harness.tap_button(pad, GamepadButton::Start);
    harness.choose(Hand::Pad(pad), MenuAction::Open(Screen::Moves));
    for (name, steering, light) in [
        ("Player 3", "Stick", "[X] kick"),
        ("Player 1", "WASD", "[J] slash"),
        ("Player 2", "Arrows", "“[” boot"),
    ] {
        let page = format!("{:?}", harness.get::<OpenPage>().0);
        assert!([name, steering, light].iter().all(|words| page.contains(words)), "{page}");
        harness.choose(Hand::Pad(pad), MenuAction::NextPlayer);
    }
}
