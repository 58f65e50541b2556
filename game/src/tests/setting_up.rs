//! What a local match is set up as, what its players are called, and what the next visit remembers.

use bevy::prelude::*;
use coyote_bot::Level;
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use crate::controls::InputDevice;
use crate::flow::PlayerKind::{Bot, Human};
use crate::flow::{LocalAction, Notices, PickAction, PickTarget, RuleAction, Screen, Step};
use crate::menu::MenuAction;
use crate::options::Options;

fn names(harness: &Harness) -> Vec<String> {
    harness.display().players.iter().map(|player| player.name.clone()).collect()
}

#[test]
fn people_are_numbered_among_people_and_a_bot_is_called_by_its_level() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.activate(MenuAction::Local(LocalAction::Start));
    assert_eq!(names(&harness), ["Player 1", "Easy bot"]);
    let [first, second] = [InputDevice::Keyboard, InputDevice::SecondKeys].map(Human);
    for (seat, kind) in [Bot(Level::Hard), first, Bot(Level::Hard), second].into_iter().enumerate()
    {
        harness.config().slots[seat].player_kind = kind;
    }
    harness.activate(MenuAction::Local(LocalAction::Start));
    assert_eq!(names(&harness), ["Hard bot 1", "Player 1", "Hard bot 2", "Player 2"]);
}

#[test]
fn fight_now_is_the_player_against_a_bot_whatever_is_set_up_and_leads_back_to_the_title() {
    let (config, mut options) = (TempDir::new().unwrap(), Options::default());
    options.terms.round_frames = Some(120);
    let mut harness = Harness::new(config.path(), options);
    harness.config().slots.iter_mut().for_each(|slot| slot.player_kind = Bot(Level::Hard));
    (0..3).for_each(|_| harness.activate(MenuAction::Rule(RuleAction::Mode)));
    harness.tap_key(KeyCode::Enter);
    assert_eq!(names(&harness), ["Player 1", "Hard bot"]);
    assert_eq!(harness.display().mode(), coyote_core::Mode::Rounds);
    harness.tap_key(KeyCode::Escape);
    assert_eq!(harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Title)), Screen::Title);

    for (key, screen) in [
        (KeyCode::Enter, Screen::Match),
        (KeyCode::Enter, Screen::Match),
        (KeyCode::Escape, Screen::Title),
    ] {
        harness.tap_key(key);
        assert_eq!(harness.screen(), screen);
        if screen == Screen::Match {
            assert_eq!(names(&harness).len(), 2, "a rematch is a quick fight too");
            harness.wait_until(std::time::Duration::from_millis(250), |it| it.shows("Rematch"));
            harness.frames(60);
        }
    }
}

#[test]
fn the_next_visit_has_the_fighters_teams_rules_and_arena_of_the_last_but_not_its_launch_options() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::new(config.path(), default());
    let fresh = harness.config().clone();
    let picks = [PickTarget::Seat(0), PickTarget::Seat(1), PickTarget::Arena];
    let seats = [LocalAction::PlayerKind(1), LocalAction::PlayerKind(2), LocalAction::Team(2)];
    let actions = picks.map(|target| MenuAction::Pick(PickAction::Browse(target))).into_iter();
    let rules = [RuleAction::Mode, RuleAction::FriendlyFire].map(MenuAction::Rule);
    for action in actions.chain(seats.map(MenuAction::Local)).chain(rules) {
        harness.step(action, Step::Next);
    }
    let chosen = format!("{:?}", *harness.config());
    assert_ne!(chosen, format!("{fresh:?}"));

    let mut options = Options::default();
    options.terms.arena = Some("quarry".into());
    let mut flagged = Harness::new(config.path(), options);
    flagged.frames(2);
    assert_eq!(flagged.display().arena().0, "quarry");

    let mut next = Harness::new(config.path(), default());
    assert_eq!(format!("{:?}", *next.config()), chosen);
    next.tap_key(KeyCode::Enter);
    assert_eq!(next.display().setup().rules().roster[0].kind, "grappler");
}

#[test]
fn the_foe_stays_easy_after_the_first_match() {
    let config = TempDir::new().unwrap();
    std::fs::write(config.path().join("settings.json"), r#"{"has_played": true}"#).unwrap();
    let mut harness = Harness::new(config.path(), default());
    harness.tap_key(KeyCode::Enter);
    assert_eq!(names(&harness)[1], "Easy bot");
}

#[test]
fn what_is_unknown_in_a_stored_setup_is_dropped_without_a_word() {
    for local in [
        r#"{"arena": "moon", "ruleset": {"mode": "tag"}, "seats": [
            {"player": "keyboard", "fighter": "gale"}, {"player": "genius bot", "team": 200}]}"#,
        r#"{"seats": [{"player": "keyboard"}, {"player": "keyboard"}]}"#,
        r#"{"seats": [{"player": "keyboard"}, {"player": "nobody"}]}"#,
        r#"{"seats": 7, "arena": []}"#,
        "null",
    ] {
        let (config, text) =
            (TempDir::new().unwrap(), format!(r#"{{"volume": 3, "local": {local}}}"#));
        std::fs::write(config.path().join("settings.json"), text).unwrap();
        let mut harness = Harness::new(config.path(), default());
        assert_eq!(harness.get::<Notices>().beside_menu, None, "{local}");
        harness.activate(MenuAction::Local(LocalAction::Start));
        assert_eq!(names(&harness), ["Player 1", "Easy bot"], "{local}");
        assert_eq!(
            (harness.display().arena().0, harness.get::<crate::settings::Settings>().volume),
            ("canyon", 3)
        );
    }
}
