//! Several clients in one room, over a loopback server's relay.

use std::time::Duration;

use bevy::prelude::*;
use coyote_core::{Action, Phase};
use coyote_server::{RunningServer, Server};
use tempfile::TempDir;

use super::Harness;
use super::menus::Hand;
use crate::flow::{Act, Screen};
use crate::options::Options;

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
    let server = Server::bind("127.0.0.1:0".parse().unwrap()).unwrap().spawn().unwrap();
    let configs = [(); 3].map(|()| TempDir::new().unwrap());
    let mut clients = vec![client(&server, &configs[0], "Couch")];
    run_until(&mut clients, |clients| clients[0].shows("Players here"));
    clients.push(client(&server, &configs[1], "Friend"));
    run_until(&mut clients, |clients| clients[1].shows("Couch"));
    let pad = clients[0].plug_in();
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
    clients[0].button(pad, GamepadButton::LeftTrigger, false);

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
    let (server, config) =
        (Server::bind("127.0.0.1:0".parse().unwrap()).unwrap().spawn().unwrap(), TempDir::new().unwrap());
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
