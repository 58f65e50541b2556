//! The gauntlet, from the title and in a room.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::{Seat, Team};
use coyote_gauntlet::{FRIENDS, Stage};
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use super::online::run_until;
use super::tabs::Tabs;
use crate::flow::{Gauntlet, GauntletAction, RoomAction, RuleAction, Screen};
use crate::menu::MenuAction;
use crate::options::Options;

const PLAY: MenuAction = MenuAction::Gauntlet(GauntletAction::Play);

/// A game on the gauntlet's page, whose rounds time out after `round_frames`.
fn at_the_gauntlet(config: &TempDir, round_frames: Option<u16>) -> Harness {
    let mut options = Options::default();
    options.terms.round_frames = round_frames;
    let mut game = Harness::new(config.path(), options);
    assert_eq!(game.choose(Hand::Keyboard, MenuAction::Open(Screen::Gauntlet)), Screen::Gauntlet);
    game
}

impl Harness {
    fn finish_stage(&mut self) {
        self.wait_until(Duration::from_millis(250), |game| game.screen() == Screen::Results);
        self.activate(MenuAction::SkipKillCam);
        self.frames(60);
    }
}

#[test]
fn a_win_leads_to_the_next_stage_and_the_best_run_is_kept_though_leaving_ends_the_run() {
    // The first foe starts with less health, so it loses when time runs out at once.
    let config = TempDir::new().unwrap();
    let mut game = at_the_gauntlet(&config, Some(30));
    assert!(game.shows("0 of 10 stages cleared") && game.shows("Easy bot"));
    game.choose(Hand::Keyboard, PLAY);
    assert!(game.shows("Stage 1 of 10"));
    game.finish_stage();
    assert!(game.shows("Stage 1 is cleared") && game.shows("STAGE 2 OF 10"));
    game.choose(Hand::Keyboard, PLAY);
    assert_eq!((game.display().stage.unwrap().number(), game.display().arena().0), (2, "terraces"));
    game.tap_key(KeyCode::Escape);
    game.choose(Hand::Keyboard, MenuAction::Open(Screen::Gauntlet));
    assert!(game.shows("Start a run"));
    assert!(at_the_gauntlet(&config, None).shows("1 of 10 stages cleared"));
}

#[test]
fn a_loss_ends_the_run_and_friends_on_one_device_are_one_team() {
    let config = TempDir::new().unwrap();
    let mut game = at_the_gauntlet(&config, None);
    game.choose(Hand::Keyboard, MenuAction::Gauntlet(GauntletAction::Friends));
    game.app.world_mut().resource_mut::<Gauntlet>().stage = Stage::all().nth(6).unwrap();
    game.activate(PLAY);
    let is_friend = |seat: Seat| game.display().setup().team(seat) == Team::chosen(FRIENDS);
    assert_eq!(Seat::ALL.map(is_friend), [true, true, false, false]);
    assert!(game.display().players[1].is_local);
    game.finish_stage();
    assert!(game.shows("The run ends at stage 7") && game.shows("Start a run"));
    assert!(game.shows("6 of 10 stages cleared"));
}

#[test]
fn friends_in_a_room_go_through_the_stages_together() {
    let mut tabs = Tabs::new(0);
    (tabs.options.terms.frames, tabs.options.terms.round_frames) = (None, Some(30));
    (0..2).for_each(|_| tabs.open());
    tabs[0].choose(Hand::Keyboard, MenuAction::Open(Screen::Rules));
    tabs[0].choose(Hand::Keyboard, MenuAction::Rule(RuleAction::Gauntlet));
    run_until(&mut tabs, |tabs| tabs[1].shows("STAGE 1 OF 10"));
    tabs.iter_mut().for_each(|tab| tab.activate(MenuAction::Room(RoomAction::Ready)));
    tabs.until_all(|tab| tab.shows("Stage 1 is cleared") && tab.shows("On to stage 2"));
    assert!(tabs.iter_mut().all(|tab| tab.settings().best_run == 1));
}
