//! Several clients in one room, over a loopback server's relay.

use std::time::Duration;

use bevy::input::gamepad::GamepadConnection;
use bevy::prelude::*;
use coyote_core::{Action, Phase};
use coyote_server::{RunningServer, Server};
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use crate::flow::{Act, Screen};
use crate::options::Options;
use crate::platform::Platform;

fn server() -> RunningServer {
    Server::bind("127.0.0.1:0".parse().unwrap()).unwrap().spawn().unwrap()
}

fn client(server: &RunningServer, config: &TempDir, name: &str) -> Harness {
    let join = Some(format!("{}#den", server.origins()[0]).parse().unwrap());
    Harness::new(config.path(), Options { join, relay: true, name: Some(name.to_owned()), ..default() })
}

#[track_caller]
fn run_until(clients: &mut [Harness], is_done: impl Fn(&mut [Harness]) -> bool) {
    for _ in 0..20_000 {
        if is_done(clients) {
            return;
        }
        std::thread::sleep(Duration::from_millis(4));
        clients.iter_mut().for_each(|client| client.frames(1));
    }
    panic!("it never happened: {:?}", clients.iter_mut().map(Harness::texts).collect::<Vec<_>>());
}

#[test]
fn a_couch_plays_a_friend_who_leaves_and_returns_while_a_third_watches() {
    let server = server();
    let configs = [(); 3].map(|()| TempDir::new().unwrap());
    let mut clients = vec![client(&server, &configs[0], "Couch")];
    run_until(&mut clients, |clients| clients[0].shows("Players here"));
    clients.push(client(&server, &configs[1], "Friend"));
    run_until(&mut clients, |clients| clients[1].shows("Couch"));
    let [own_pad, pad] = [(); 2].map(|()| clients[0].plug_in());
    ["Players here", "Ready"].into_iter().for_each(|label| _ = clients[0].choose(Hand::Keyboard, label));
    clients[1].choose(Hand::Keyboard, "Ready");
    let is_fighting =
        |client: &Harness| client.game.borrow().screen == Screen::Match && client.view().phase == Phase::Fight;
    run_until(&mut clients, |clients| clients.iter().all(is_fighting));

    let guards = |client: &Harness| {
        client.view().fighters.iter().map(|fighter| fighter.action == Action::Guard).collect::<Vec<_>>()
    };
    clients[0].button(pad, GamepadButton::LeftTrigger, true);
    run_until(&mut clients, |clients| guards(&clients[1]) == [false, true, false]);
    clients[0].connect(pad, GamepadConnection::Disconnected);
    run_until(&mut clients, |clients| guards(&clients[1]) == [false; 3]);
    clients[0].button(own_pad, GamepadButton::LeftTrigger, true);
    run_until(&mut clients, |clients| guards(&clients[1]).contains(&true));
    assert_eq!(guards(&clients[0]), [true, false, false], "the guest must not get the first player's gamepad");
    clients[0].button(own_pad, GamepadButton::LeftTrigger, false);

    clients.pop();
    run_until(&mut clients, |clients| clients[0].shows("Friend has left") && clients[0].shows("a bot plays"));
    clients.push(client(&server, &configs[2], "Third"));
    run_until(&mut clients, |clients| clients[1].shows("Watch the match"));
    clients[1].choose(Hand::Keyboard, "Watch the match");
    clients.push(client(&server, &configs[1], "Friend"));
    run_until(&mut clients, |clients| {
        clients[0].shows("Friend is back") && clients[2].shows("YOU") && clients[1].shows("Watching")
    });
    clients[2].key(KeyCode::ShiftLeft, true, None);
    clients[1].tap_key(KeyCode::KeyH);
    run_until(&mut clients, |clients| guards(&clients[1]) == [false, false, true] && clients[1].shows("hurtbox"));
    clients[2].tap_key(KeyCode::KeyH);
    assert!(!clients[2].shows("hurtbox"), "a player gets no overlay");
}

#[test]
fn results_take_keys_as_soon_on_a_page_whose_frames_come_seldom() {
    let (server, config) = (server(), TempDir::new().unwrap());
    let mut client = client(&server, &config, "Slow");
    client.game.borrow_mut().act(Act::Open(Screen::Results), 0);
    let screens = [400, 250].map(Duration::from_millis).map(|slow_frame| {
        client.game.borrow_mut().wait_for_frame(slow_frame);
        client.frame(slow_frame);
        client.tap_key(KeyCode::Escape);
        client.game.borrow().screen
    });
    assert_eq!(screens, [Screen::Results, Screen::Lobby]);
}

#[test]
fn time_spent_hidden_passes_once_though_bevy_reports_it_a_frame_late() {
    let (server, config) = (server(), TempDir::new().unwrap());
    let (mut client, hidden, frame) =
        (client(&server, &config, "Away"), Duration::from_secs(5), Duration::from_millis(16));
    client.game.borrow_mut().wait_for_frame(hidden);
    [frame, hidden, frame].into_iter().for_each(|length| client.frame(length));
    assert_eq!(client.game.borrow().cursor.age, hidden + 2 * frame);
}

#[test]
fn a_host_sees_how_far_the_page_has_got_and_is_told_when_browsers_can_join() {
    let (config, web) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let pending = web.path().join("pending.txt");
    std::fs::write(&pending, "3 of 9 parts").unwrap();
    let platform = Platform::new(config.path().into(), Some(web.path().into()));
    let mut host = [Harness::on(platform, Options { relay: true, ..default() })];
    host[0].game.borrow_mut().act(Act::Host, 0);
    run_until(&mut host, |host| host[0].shows("Browsers cannot join yet. 3 of 9 parts"));
    std::fs::remove_file(pending).unwrap();
    run_until(&mut host, |host| host[0].shows("Browsers can join now") && !host[0].shows("cannot join"));
}
