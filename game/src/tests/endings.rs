//! The knockout that is shown again, and the awards.

use std::time::Duration;

use bevy::prelude::*;
use coyote_bot::Level;
use coyote_core::{Action, Event};
use coyote_replay::Replay;
use tempfile::TempDir;

use super::Harness;
use crate::display::{Award, Player, award};
use crate::flow::{LocalAction, PlayerKind, Screen};
use crate::menu::MenuAction;
use crate::platform::Storage;

/// A match that a bot has just won against someone who stood still.
fn lost(config: &TempDir) -> Harness {
    let mut harness = Harness::new(config.path(), default());
    harness.config().slots[1].player_kind = PlayerKind::Bot(Level::Hard);
    harness.config().terms.arena = Some("cloister".into());
    harness.activate(MenuAction::Local(LocalAction::Start));
    harness.wait_until(Duration::from_millis(200), |harness| harness.screen() == Screen::Results);
    harness
}

#[test]
fn the_deciding_knockout_is_shown_again_slowly_just_as_it_was_recorded_and_then_the_results() {
    let config = TempDir::new().unwrap();
    let mut harness = lost(&config);
    let replay: Replay =
        harness.get::<Storage>().open_replay(harness.display().replay.as_ref().unwrap()).unwrap();
    let (mut shown, mut knockouts) = (Vec::new(), 0);
    harness.frames(1);
    while harness.shows("Skip") && harness.display().slow_motion.is_some() {
        let view = harness.view();
        assert_eq!(
            view.fighters[0].position,
            replay.recorded_frame(view.frame - 1).unwrap().view.fighters[0].position
        );
        knockouts += harness
            .display()
            .started()
            .filter(|cue| matches!(cue.event, Event::Out { .. }))
            .count();
        shown.push(view);
        harness.frames(1);
    }
    let (first, last) = (&shown[0], &shown[shown.len() - 1]);
    assert!(
        first.fighters[0].action != Action::Out
            && last.fighters[0].action == Action::Out
            && knockouts == 1
    );
    assert!(
        shown.len() as u32 > 2 * (last.frame - first.frame) && shown.len() < 240,
        "{}",
        shown.len()
    );
    harness.tap_key(KeyCode::Enter);
    assert!(
        harness.screen() == Screen::Results && harness.shows("Hard bot wins the match."),
        "a late skip starts no rematch"
    );
    assert!(
        harness.view().frame > last.frame + 60
            && (harness.shows("Chain maker")
                || harness.shows("Bruiser")
                || harness.shows("Wrestler"))
    );
}

#[test]
fn it_can_be_skipped_but_not_by_a_key_of_the_fight() {
    let config = TempDir::new().unwrap();
    let mut harness = lost(&config);
    harness.tap_key(KeyCode::Space);
    harness.frames(40);
    assert!(!harness.shows("Rematch"));
    harness.tap_key(KeyCode::Space);
    assert!(harness.shows("Rematch") && harness.display().slow_motion.is_none());
}

#[test]
fn an_award_goes_to_a_sole_leader() {
    let mut players = vec![Player::default(); 3];
    (players[0].stats.damage, players[1].stats.damage) = (40, 40);
    assert!((0..3).all(|place| award(&players, place).is_none()));
    players[1].stats.damage += 1;
    assert_eq!([0, 1].map(|place| award(&players, place)), [None, Some((Award::Bruiser, 41))]);
}
