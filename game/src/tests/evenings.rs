//! An evening in a room, by its menus: bots, the host's powers, the tally, phrases and pauses.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::{Action, Phase};
use coyote_net::MemoryNetwork;
use tempfile::TempDir;

use super::menus::Hand;
use super::online::{joining, run_until};
use super::tabs::Tabs;
use super::{FirstVisit, Harness, launch};
use crate::flow::{
    BotChoice, HostAction, JoinAction, Online, Order, PickAction, PickTarget, RoomAction,
    RuleAction, Screen, Step,
};
use crate::menu::{MenuAction, TextField};
use crate::options::Options;
use crate::platform::PlatformEvent;

const READY: MenuAction = MenuAction::Room(RoomAction::Ready);
const REMATCH: MenuAction = MenuAction::Room(RoomAction::Rematch);

impl Harness {
    fn choose_each(&mut self, ids: &[MenuAction]) {
        for id in ids {
            self.choose(Hand::Keyboard, *id);
        }
    }

    fn is_fighting(&self) -> bool {
        self.screen() == Screen::Match && self.view().phase == Phase::Fight
    }
}

impl Tabs {
    /// Has the first tab, which is the host, give an order about the member at `place`.
    fn order(&mut self, place: usize, order: Order) {
        let peer = self[0].get::<Online>().room.members()[place].peer;
        let [manage, order] =
            [HostAction::Manage(peer), HostAction::Member(order)].map(MenuAction::Host);
        self[0].choose_each(&[MenuAction::Open(Screen::Seats), manage, order]);
    }

    /// Plays a match that the second player wins, since the first has less health, and waits until
    /// the results take keys.
    fn play_a_match(&mut self) {
        let room = &mut self[0].app.world_mut().resource_mut::<Online>().into_inner().room;
        let own = coyote_net::Who::Person(room.members()[0].key, 0);
        room.terms_mut().set_handicap(own, 30);
        self.run(10);
        self.iter_mut().for_each(|tab| tab.activate(REMATCH));
        self.until_all(|tab| tab.screen() == Screen::Match);
        self.until_all(|tab| tab.screen() == Screen::Results);
        self.run(60);
    }
}

#[test]
fn a_lone_host_sets_up_bots_and_fights_them_and_a_friend_takes_a_bots_seat() {
    let mut tabs = Tabs::new(1);
    let [level, team] =
        [BotChoice::Level, BotChoice::Team].map(|it| MenuAction::Host(HostAction::Bot(1, it)));
    let (bots, done) = (MenuAction::Host(HostAction::Bots), MenuAction::Open(Screen::Lobby));
    tabs[0].choose_each(&[MenuAction::Open(Screen::Seats), bots, bots, level, team, done]);
    assert!(tabs[0].shows("Normal bot") && tabs[0].shows("Hard bot") && tabs[0].shows("Team A"));
    tabs[0].choose_each(&[MenuAction::Host(HostAction::FightBots)]);
    tabs.until_all(|tab| tab.is_fighting());
    assert!(tabs[0].shows("Normal bot") && !tabs[0].shows("a bot plays"));

    tabs.options.name = Some("Friend".into());
    tabs.open();
    run_until(&mut tabs, |tabs| {
        tabs[1].shows("YOU") && tabs[0].shows("Friend has taken a bot's seat")
    });
    assert!(!tabs[0].shows("Normal bot") && tabs[0].texts().contains(&"Friend".to_owned()));
    tabs[1].key(KeyCode::ShiftLeft, true, None);
    run_until(&mut tabs, |tabs| tabs[0].view().fighters[1].action == Action::Guard);
    tabs.pop();
    tabs.until_all(|tab| tab.shows("Friend has left") && tab.shows("Normal bot"));
}

#[test]
fn whoever_wanders_off_sees_a_countdown_and_is_benched_and_any_key_brings_them_back() {
    let mut tabs = Tabs::new(3);
    tabs[..2].iter_mut().for_each(|tab| tab.activate(READY));
    run_until(&mut tabs, |tabs| {
        tabs[2].shows("you will be benched in 5") && tabs[0].shows("benched in 5")
    });
    tabs.until_all(|tab| tab.screen() == Screen::Match);
    assert!(tabs[0].view().fighters.len() == 2 && tabs[2].shows("Watching"));
    tabs.until_all(|tab| tab.screen() == Screen::Results && tab.shows("away"));
    tabs[2].tap_key(KeyCode::KeyX);
    tabs.until_all(|tab| !tab.shows("away"));
}

#[test]
fn the_host_benches_one_guest_and_removes_another_who_cannot_return_by_reloading() {
    let mut tabs = Tabs::new(3);
    tabs.order(1, Order::Bench);
    run_until(&mut tabs, |tabs| tabs[1].shows("The host has put you on the bench"));
    tabs.order(2, Order::Remove);
    for reloader in [2, 0] {
        run_until(&mut tabs, |tabs| tabs[2].shows("The host has removed you"));
        assert!(!tabs[2].shows("Try again") && !tabs[2].shows("memory/#den"));
        tabs.reload(reloader);
        tabs.reload(2);
        tabs.run(30);
        assert!(tabs[..2].iter().all(|tab| tab.get::<Online>().room.members().len() == 2));
    }
    tabs.pop();
    tabs[0].choose_each(&[MenuAction::Open(Screen::Seats), MenuAction::Host(HostAction::NewLink)]);
    tabs.until_all(|tab| tab.shows("The room has a new link") && tab.shows("benched"));
    let [ours, theirs] = [0, 1].map(|index| tabs[index].get::<Online>().invitation.to_string());
    assert!(ours == theirs && !ours.ends_with("#den") && tabs[1].shows(&ours));
}

#[test]
fn a_guest_sees_new_rules_on_the_results_and_must_agree_again() {
    let mut tabs = Tabs::brisk(2);
    tabs.play_a_match();
    tabs[1].choose_each(&[REMATCH, READY]);
    assert!(tabs[1].shows("Rematch"), "waiting can be undone");
    tabs[1].choose_each(&[REMATCH]);
    let handicap = MenuAction::Rule(RuleAction::Handicap { seat: 1, players: 2 });
    let [lobby, rules] = [Screen::Lobby, Screen::Rules].map(MenuAction::Open);
    tabs[0].choose_each(&[
        lobby,
        rules,
        MenuAction::Rule(RuleAction::Mode),
        handicap,
        lobby,
        READY,
    ]);
    tabs.run(60);
    assert!(tabs[1].screen() == Screen::Results && tabs[1].shows("The rules have changed"));
    assert!(tabs[1].shows("Canyon · 2 lives") && tabs[1].shows("Player 2 has 85%"));
}

#[test]
fn a_new_arena_clears_a_guests_readiness_and_is_shown_behind_their_lobby() {
    let mut tabs = Tabs::new(2);
    tabs[1].activate(READY);
    tabs.run(10);
    tabs[0].step(MenuAction::Pick(PickAction::Browse(PickTarget::Arena)), Step::Next);
    tabs.run(10);
    assert!(
        tabs.iter_mut().all(|tab| tab.display().arena().0 == "cloister" && tab.shows("Ready up"))
    );
}

#[test]
fn a_host_who_only_watches_keeps_the_role_and_whoever_inherits_it_is_told() {
    let mut tabs = Tabs::new(3);
    tabs[0].step(MenuAction::Pick(PickAction::Browse(PickTarget::Arena)), Step::Next);
    tabs[0].activate(MenuAction::Room(RoomAction::Role));
    tabs.run(200);
    assert!(tabs[1].shows("Player 1 (host)") && tabs[1].shows("Cloister"));
    tabs.remove(0);
    run_until(&mut tabs, |tabs| {
        tabs[0].shows("You are the host now") && tabs[1].shows("is the host now")
    });
    assert!(tabs[1].shows("Cloister"));
}

#[test]
fn the_tally_outlives_everyones_reload_and_tells_one_who_missed_the_end_who_won() {
    let mut tabs = Tabs::brisk(2);
    tabs.play_a_match();
    assert!(tabs.iter_mut().all(|tab| tab.shows("Player 2 1 · Player 1 0")));
    tabs.iter_mut().for_each(|tab| tab.activate(REMATCH));
    tabs.until_all(|tab| tab.is_fighting());
    let storage = tabs.remove(0).get::<crate::platform::Storage>().clone();
    tabs.until_all(|tab| tab.screen() == Screen::Results);
    tabs.run(10);
    let winner = tabs[0].display().names_of(tabs[0].display().winner.unwrap())[0].to_owned();
    let host = tabs.load(storage);
    tabs.insert(0, host);
    run_until(&mut tabs, |tabs| tabs[0].shows("ended while you were away"));
    assert!(tabs[0].shows(&format!("The last was won by {winner}")));
    [0, 1].into_iter().for_each(|index| tabs.reload(index));
    tabs.until_all(|tab| tab.shows("TONIGHT: 2 MATCHES") && tab.panel("In the room").len() == 2);
}

#[test]
fn a_latecomer_plays_the_next_one_from_the_results_and_leaving_asks_first() {
    let mut tabs = Tabs::fighting(2);
    tabs.open();
    tabs[2].choose_each(&[MenuAction::Room(RoomAction::Watch)]);
    tabs.until_all(|tab| tab.screen() == Screen::Results);
    tabs.run(60);
    assert!(tabs[2].shows("Play the next one"));
    assert_eq!(
        tabs[0].choose(Hand::Keyboard, MenuAction::Join(JoinAction::Leave)),
        Screen::Leaving
    );
    tabs[0].choose_each(&[MenuAction::Open(Screen::Lobby), READY]);
    tabs[1..].iter_mut().for_each(|tab| tab.choose_each(&[REMATCH]));
    tabs.until_all(|tab| tab.screen() == Screen::Match && tab.view().fighters.len() == 3);
}

#[test]
fn a_phrase_is_read_in_each_readers_language_and_two_at_once_are_both_shown() {
    let mut tabs = Tabs::new(3);
    let say = MenuAction::Room(RoomAction::Say);
    tabs[0].step(say, Step::Next);
    tabs[..2].iter_mut().for_each(|tab| tab.choose_each(&[say]));
    tabs[..2].iter_mut().for_each(|tab| tab.frames(5));
    assert!(tabs[0].shows("Player 1: One sec."));
    // The language belongs to the thread, so the reader is alone in running with it.
    crate::words::Language::Korean.set_current();
    tabs[2].frames(10);
    assert!(tabs[2].shows("Player 1: 잠깐만요.") && tabs[2].shows("Player 2: 안녕하세요!"));
}

#[test]
fn any_player_can_pause_the_match_for_everyone_and_end_the_pause_with_a_countdown() {
    let mut tabs = Tabs::fighting(2);
    tabs[1].tap_key(KeyCode::Escape);
    tabs[1].choose_each(&[MenuAction::Room(RoomAction::CallPause)]);
    tabs.run(30);
    let frame = tabs[0].view().frame;
    tabs.run(600);
    assert!(
        tabs[0].view().frame == frame && tabs[0].shows("Player 2 has paused. Play goes on in 10")
    );
    tabs[1].choose_each(&[MenuAction::Room(RoomAction::EndPause)]);
    tabs.run(160);
    assert_eq!(tabs[0].view().frame, frame);
    tabs.run(60);
    assert!(tabs[0].view().frame > frame && !tabs[0].shows("has paused"));
    tabs[1].tap_key(KeyCode::Escape);
    assert!(tabs[1].shows("1 left"));
}

#[test]
fn a_first_room_asks_for_a_name_once_and_is_joined_meanwhile() {
    for name in ["Ann", ""] {
        let (network, config) = (MemoryNetwork::new(0), TempDir::new().unwrap());
        let open = || {
            let options = Options { join: "http://memory/#den".parse().ok(), ..default() };
            Harness::launch(launch(config.path(), options), |app| {
                app.insert_resource(joining(network.clone())).insert_resource(FirstVisit);
            })
        };
        let mut first = open();
        first.wait_until(Duration::from_millis(20), |it| {
            it.get::<Online>().room.members().len() == 1
        });
        assert!(first.shows("What should your friends call you?"));
        first.choose_each(&[MenuAction::Type(TextField::Name)]);
        first.app.world_mut().trigger(PlatformEvent::Pasted(name.to_owned()));
        first.tap_key(KeyCode::Enter);
        assert_eq!(
            first.choose(Hand::Keyboard, MenuAction::Room(RoomAction::Named)),
            Screen::Lobby
        );
        assert!(first.shows(if name.is_empty() { "Player 1 (you)" } else { "Ann (you)" }));
        assert_eq!(open().screen(), Screen::Lobby);
    }
}
