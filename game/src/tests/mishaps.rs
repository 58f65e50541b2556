//! What players see when they reload, leave, fall silent or lose their connection.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::Phase;
use coyote_net::{Internet, Member, MemoryNetwork};
use coyote_rollback::PeerId;
use tempfile::TempDir;

use super::menus::Hand;
use super::online::{joining, run_until};
use super::{Harness, launch};
use crate::flow::{
    JoinAction, LocalAction, Online, PickAction, PickTarget, RoomAction, Screen, Step,
};
use crate::menu::{MenuAction, OpenPage};
use crate::options::Options;
use crate::platform::{Launch, Storage};

/// Tabs in one room, each of a profile of its own, whose players have no names.
#[derive(Deref, DerefMut)]
struct Tabs {
    #[deref]
    tabs: Vec<Harness>,
    network: MemoryNetwork,
    configs: TempDir,
    options: Options,
}

impl Tabs {
    fn new(count: usize) -> Self {
        let mut options = Options { join: "http://memory/#den".parse().ok(), ..default() };
        options.terms.frames = Some(900);
        let mut tabs = Self {
            tabs: Vec::new(),
            network: MemoryNetwork::new(0),
            configs: TempDir::new().unwrap(),
            options,
        };
        (0..count).for_each(|_| tabs.open());
        tabs
    }

    fn fighting(count: usize) -> Self {
        let mut tabs = Self::new(count);
        tabs.iter_mut().for_each(|tab| tab.activate(MenuAction::Room(RoomAction::Ready)));
        tabs.until_all(|tab| tab.screen() == Screen::Match && tab.view().phase == Phase::Fight);
        tabs
    }

    fn load(&self, storage: Storage) -> Harness {
        let launch = Launch { storage, ..launch(self.configs.path(), self.options.clone()) };
        Harness::launch(launch, |app| _ = app.insert_resource(joining(self.network.clone())))
    }

    fn open(&mut self) {
        let tab = self.load(Storage::new(self.configs.path().join(self.len().to_string())));
        self.push(tab);
        let count = self.len();
        self.until_all(|tab| tab.get::<Online>().room.members().len() == count);
        self.run(20);
    }

    fn reload(&mut self, index: usize) {
        let storage = self.remove(index).get::<Storage>().clone();
        let tab = self.load(storage);
        self.insert(index, tab);
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.iter_mut().for_each(|tab| tab.frames(1)));
    }

    #[track_caller]
    fn until_all(&mut self, is_done: impl Fn(&mut Harness) -> bool) {
        run_until(self, |tabs| tabs.iter_mut().all(&is_done));
    }
}

impl Harness {
    /// The names in a panel, and their colours.
    fn panel(&self, title: &str) -> Vec<(String, usize)> {
        let panels = &self.get::<OpenPage>().0.as_ref().expect("a menu is up").panels;
        let lines =
            &panels.iter().find(|panel| panel.title == title).expect("it has that panel").lines;
        lines
            .iter()
            .filter_map(|line| Some((line.left.replace(" (you)", ""), line.side?)))
            .collect()
    }
}

#[test]
fn a_friend_who_comes_during_sparring_is_announced_and_the_fight_keeps_its_keys() {
    let mut tabs = Tabs::new(1);
    tabs[0].choose(Hand::Keyboard, MenuAction::Local(LocalAction::Spar));
    tabs.open();
    [KeyCode::KeyW, KeyCode::Space].into_iter().for_each(|key| tabs[0].tap_key(key));
    assert!(tabs[0].screen() == Screen::Match && tabs[0].shows("A friend is here"));
}

#[test]
fn a_tab_that_sleeps_stays_in_the_match_and_gets_its_seat_back() {
    let mut tabs = Tabs::fighting(2);
    let mut sleeper = tabs.remove(1);
    tabs.run(330);
    assert!(tabs[0].shows("Lost touch with Player 2") && !tabs[0].shows("has left"));
    sleeper.frame(Duration::from_secs(6));
    tabs.push(sleeper);
    run_until(&mut tabs, |tabs| {
        assert_eq!(tabs[1].screen(), Screen::Match);
        tabs[0].shows("Player 2 is back") && tabs[1].shows("YOU")
    });
}

#[test]
fn a_host_can_hand_over_and_the_lobby_waits_for_one_who_sleeps() {
    let mut tabs = Tabs::new(3);
    let next = tabs[0].get::<Online>().room.members()[1].peer;
    tabs[0].choose(Hand::Keyboard, MenuAction::Open(Screen::Rules));
    assert!(tabs[0].shows("Make Player 2 host"));
    tabs[0].choose(Hand::Keyboard, MenuAction::Room(RoomAction::HandOver(next)));
    tabs.run(30);
    tabs[1].choose(Hand::Keyboard, MenuAction::Open(Screen::Rules));
    assert!(tabs[0].screen() == Screen::Lobby && tabs[1].shows("Make Player 3 host"));

    let _asleep = tabs.remove(1);
    tabs.until_all(|tab| {
        tab.shows("Waiting for the host") && tab.shows("Lost touch with Player 2")
    });
}

#[test]
fn a_menu_that_interrupts_a_match_takes_no_keys_at_first() {
    let mut tabs = Tabs::fighting(2);
    tabs.open();
    tabs[2].choose(Hand::Keyboard, MenuAction::Room(RoomAction::Watch));
    tabs.until_all(|tab| tab.screen() == Screen::Match);
    let mut spectator = tabs.remove(2);
    tabs.clear();
    spectator.wait_until(Duration::from_millis(16), |it| it.screen() == Screen::Lobby);
    for key in [KeyCode::KeyW, KeyCode::Space] {
        spectator.tap_key(key);
    }
    assert!(spectator.screen() == Screen::Lobby && spectator.shows("every player has left"));
}

#[test]
fn after_leaving_a_match_or_failing_to_join_the_way_back_is_offered() {
    let mut tabs = Tabs::fighting(2);
    tabs[1].activate(MenuAction::Room(RoomAction::LeaveMatch));
    run_until(&mut tabs, |tabs| tabs[0].shows("Player 2 has left"));
    assert!(tabs[1].screen() == Screen::Disconnected && tabs[1].shows("http://memory/#den"));
    // The menu has interrupted a match, so it takes no keys at first.
    tabs.run(60);
    tabs[1].choose(Hand::Keyboard, MenuAction::Join(JoinAction::TryAgain));
    run_until(&mut tabs, |tabs| {
        assert!(
            !tabs[1].shows("has left") && !tabs[1].shows("is back"),
            "a returner is not told of themselves"
        );
        tabs[0].shows("Player 2 is back") && tabs[1].shows("YOU")
    });

    tabs.options = Options { join: Some(Internet::default().new_room()), relay: true, ..default() };
    let mut refused = tabs.load(Storage::new(tabs.configs.path().into()));
    refused.activate(MenuAction::Join(JoinAction::Agree));
    refused.frames(2);
    assert!(refused.shows("needs a TURN server") && refused.shows("Try again"));
}

#[test]
fn a_host_who_reloads_in_mid_match_keeps_their_name_and_their_colour() {
    let mut tabs = Tabs::fighting(2);
    tabs.reload(0);
    tabs.until_all(|tab| tab.screen() == Screen::Results);
    tabs.run(30);
    let both = [("Player 1".to_owned(), 0), ("Player 2".to_owned(), 1)];
    assert!(tabs.iter().all(|tab| tab.panel("Score") == both && tab.panel("In the room") == both));
    assert!(tabs[0].shows("Player 1 (you)"));
}

#[test]
fn whoever_waits_for_a_rematch_is_told_who_has_left_and_is_given_the_link() {
    let mut tabs = Tabs::fighting(2);
    tabs.until_all(|tab| tab.screen() == Screen::Results);
    tabs[1].activate(MenuAction::Room(RoomAction::Rematch));
    tabs.remove(0);
    tabs.until_all(|tab| {
        tab.shows("Player 1 has left")
            && tab.shows("http://memory/#den")
            && !tab.shows("Waiting for")
    });
    assert_eq!(tabs[0].panel("In the room"), [("Player 2".to_owned(), 1)]);
}

#[test]
fn a_player_who_falls_silent_is_named_within_a_second() {
    let mut tabs = Tabs::fighting(3);
    let suspended = tabs.remove(1);
    assert!(!tabs[0].shows("Waiting for"));
    tabs.run(60);
    assert!(
        tabs.iter_mut().all(|tab| tab.shows("Waiting for Player 2...") && tab.shows("no answer"))
    );
    tabs.push(suspended);
    tabs.until_all(|tab| !tab.shows("Waiting for"));
}

#[test]
fn a_reload_in_the_lobby_keeps_the_arena_the_host_and_the_spectator() {
    let mut tabs = Tabs::new(3);
    tabs[0].step(MenuAction::Pick(PickAction::Browse(PickTarget::Arena)), Step::Next);
    tabs[2].activate(MenuAction::Room(RoomAction::Role));
    tabs.run(10);
    // Each stay has an id of its own.
    let members = |tabs: &Tabs| -> Vec<_> {
        let members = tabs[1].get::<Online>().room.members().into_iter();
        members.map(|member| Member { peer: PeerId(0), ..member }).collect()
    };
    let before = members(&tabs);
    assert!(before[0].terms.arena.is_some() && before[2].profile.spectates);
    for index in [0, 2] {
        tabs.reload(index);
        tabs.run(200);
        assert_eq!(members(&tabs), before);
    }
}

#[test]
fn when_everyone_reloads_each_is_told_that_the_match_is_lost() {
    let mut tabs = Tabs::fighting(2);
    [0, 1].into_iter().for_each(|index| tabs.reload(index));
    tabs.until_all(|tab| tab.shows("the match that you were in is over, or everyone has left it"));
}

#[test]
fn results_stay_up_when_the_room_fails_and_someone_who_only_watched_is_offered_no_rematch() {
    let mut tabs = Tabs::fighting(2);
    tabs.open();
    tabs[2].choose(Hand::Keyboard, MenuAction::Room(RoomAction::Watch));
    tabs.until_all(|tab| tab.screen() == Screen::Results);
    assert_eq!(
        Vec::from_iter(tabs.iter_mut().map(|tab| tab.shows("Rematch"))),
        [true, true, false]
    );

    tabs[0].app.world_mut().resource_mut::<Online>().failure =
        Some(coyote_net::SocketError::ServerLost("it is gone".into()).into());
    tabs.run(60);
    assert!(tabs[0].screen() == Screen::Results && !tabs[0].shows("Rematch"));
    tabs[0].tap_key(KeyCode::Escape);
    assert!(tabs[0].screen() == Screen::Disconnected && tabs[0].shows("it is gone"));
}
