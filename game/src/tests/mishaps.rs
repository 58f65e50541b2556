//! What players see when they reload, leave, fall silent or lose their connection.

use std::time::Duration;

use bevy::prelude::*;
use coyote_net::{Internet, Link, Member};
use coyote_rollback::PeerId;
use coyote_socket::memory::Health;

use super::menus::Hand;
use super::online::run_until;
use super::tabs::Tabs;
use crate::flow::{
    HostAction, JoinAction, LocalAction, Online, Order, PickAction, PickTarget, RoomAction, Screen,
    Step,
};
use crate::menu::MenuAction;
use crate::options::Options;
use crate::platform::Storage;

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
    tabs[0].choose(Hand::Keyboard, MenuAction::Open(Screen::Seats));
    tabs[0].choose(Hand::Keyboard, MenuAction::Host(HostAction::Manage(next)));
    tabs[0].choose(Hand::Keyboard, MenuAction::Host(HostAction::Member(Order::HandOver)));
    tabs.run(30);
    assert_eq!(
        Vec::from_iter(tabs.iter_mut().map(|it| it.shows("People and bots"))),
        [false, true, false]
    );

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
    assert!(
        tabs[1].heading() == "AWAY" && tabs[1].shows("Go back in") && !tabs[1].shows("Try again")
    );
    // The menu has interrupted a match, so it takes no keys at first.
    tabs.run(60);
    tabs[1].choose(Hand::Keyboard, MenuAction::Join(JoinAction::TryAgain));
    run_until(&mut tabs, |tabs| {
        assert!(!tabs[1].shows("You can join the next one"));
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
fn a_reload_in_the_lobby_keeps_the_arena_the_host_the_spectator_and_their_guest() {
    let mut tabs = Tabs::new(3);
    tabs[0].step(MenuAction::Pick(PickAction::Browse(PickTarget::Arena)), Step::Next);
    tabs[2].activate(MenuAction::Room(RoomAction::Role));
    tabs[2].activate(MenuAction::Room(RoomAction::Guests));
    tabs.run(10);
    // Each stay has an id of its own.
    let members = |tabs: &Tabs| -> Vec<_> {
        let members = tabs[1].get::<Online>().room.members().into_iter();
        members.map(|member| Member { peer: PeerId(0), ..member }).collect()
    };
    let before = members(&tabs);
    assert!(before[0].terms.arena.is_some() && before[2].profile.spectates);
    assert_eq!(before[2].profile.guests.len(), 1);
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

#[test]
fn news_of_a_host_who_reloads_is_taken_back_and_nobody_is_told_that_the_room_is_empty() {
    let mut tabs = Tabs::new(2);
    tabs.run(200);
    let storage = tabs.remove(0).get::<Storage>().clone();
    tabs.until_all(|tab| tab.shows("Player 1 has left") && tab.shows("The others have gone"));
    let host = tabs.load(storage);
    tabs.insert(0, host);
    run_until(&mut tabs, |tabs| {
        assert!(!tabs[1].shows("Nobody is here"));
        tabs[1].shows("Player 1 (host)")
    });
    assert!(!tabs[1].shows("has left"));
}

#[test]
fn a_warning_of_no_path_goes_when_its_peer_does() {
    let mut tabs = Tabs::new(0);
    tabs.options.join = Some(Internet::default().new_room());
    for profile in ["0", "1"] {
        let mut tab = tabs.load(Storage::new(tabs.configs.path().join(profile)));
        tab.activate(MenuAction::Join(JoinAction::Agree));
        tabs.push(tab);
    }
    tabs.until_all(|tab| tab.shows("Ready"));
    let [one, other] = [0, 1].map(|index| tabs[index].get::<Online>().room.members()[0].peer);
    tabs.network.edit_faults(|faults| faults.block(one, other));
    run_until(&mut tabs, |tabs| tabs[0].shows("let no path through"));
    tabs.pop();
    tabs.until_all(|tab| !tab.shows("let no path through") && !tab.shows("cannot be reached"));
}

#[test]
fn a_stopped_server_and_a_full_room_come_with_advice() {
    let mut tabs = Tabs::new(8);
    let late = tabs.load(Storage::new(tabs.configs.path().join("late")));
    tabs.push(late);
    run_until(&mut tabs, |tabs| tabs[8].shows("Try again when someone has left"));
    assert_eq!(tabs[8].heading(), "ROOM FULL");
    tabs.drain(..8);
    tabs.network.edit_faults(|faults| faults.signalling = Health::Down);
    tabs[0].activate(MenuAction::Join(JoinAction::TryAgain));
    tabs.until_all(|tab| tab.shows("ask the host whether their game is still open"));
}

#[test]
fn a_page_with_a_mistyped_link_says_so_and_offers_to_paste_another() {
    let mut tabs = Tabs::new(0);
    tabs.options = Options { bad_link: "net1_oops".parse::<Link>().err(), ..default() };
    let mut page = tabs.load(Storage::new(tabs.configs.path().into()));
    assert!(page.shows("a letter of it is wrong or missing") && page.shows("Paste a link"));
}
