//! Several clients in one room, on a network in memory.

use std::path::Path;
use std::time::Duration;

use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent};
use bevy::prelude::*;
use coyote_core::{Action, Phase};
use coyote_net::MemoryNetwork;
use coyote_replay::{Integrity, Replay};
use tempfile::TempDir;

use super::menus::Hand;
use super::{Harness, launch};
use crate::flow::{self, BackgroundSession, FlowCommands, JoinAction, Network, RoomAction, Screen};
use crate::menu::MenuAction;
use crate::options::Options;
use crate::platform::{Host, Launch};

pub(super) fn joining(network: MemoryNetwork) -> Network {
    let doctors = network.clone();
    Network {
        join: Box::new(move |link, content, options| {
            coyote_net::Room::join_on(&network, link, content, options)
        }),
        doctor: Box::new(move |internet, turn| doctors.doctor(internet, turn)),
    }
}

impl Harness {
    /// It lends its session between frames, as a page does.
    pub(super) fn in_room(network: &MemoryNetwork, config: &Path, options: Options) -> Self {
        let join = Some("http://memory/#den".parse().unwrap());
        Self::launch(launch(config, Options { join, ..options }), |app| {
            app.insert_resource(joining(network.clone())).add_plugins(flow::run_in_background);
        })
    }
}

pub(super) fn client(network: &MemoryNetwork, config: &TempDir, name: &str) -> Harness {
    Harness::in_room(network, config.path(), Options { name: Some(name.to_owned()), ..default() })
}

#[track_caller]
pub(super) fn run_until(clients: &mut [Harness], is_done: impl Fn(&mut [Harness]) -> bool) {
    for _ in 0..3000 {
        if is_done(clients) {
            return;
        }
        clients.iter_mut().for_each(|client| client.frame(Duration::from_millis(50)));
    }
    panic!("it never happened: {:?}", clients.iter_mut().map(Harness::texts).collect::<Vec<_>>());
}

#[test]
fn a_couch_plays_a_friend_who_leaves_and_returns_while_a_third_watches() {
    let network = MemoryNetwork::new(0);
    let configs = [(); 3].map(|()| TempDir::new().unwrap());
    let mut clients = vec![client(&network, &configs[0], "Couch")];
    run_until(&mut clients, |clients| clients[0].shows("On this device"));
    clients.push(client(&network, &configs[1], "Friend"));
    run_until(&mut clients, |clients| clients[1].shows("Couch"));
    clients[0].choose(Hand::Keyboard, MenuAction::Room(RoomAction::Guests));
    let pads = [(); 2].map(|()| clients[0].app.world_mut().spawn_empty().id());
    for pad in pads {
        let connection = GamepadConnection::Connected {
            name: "Test pad".into(),
            vendor_id: None,
            product_id: None,
        };
        clients[0].app.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
    }
    clients[0].frames(2);
    let [own_pad, pad] = pads;
    clients[0].choose(Hand::Keyboard, MenuAction::Room(RoomAction::Ready));
    clients[1].choose(Hand::Keyboard, MenuAction::Room(RoomAction::Ready));
    let is_fighting =
        |client: &Harness| client.screen() == Screen::Match && client.view().phase == Phase::Fight;
    run_until(&mut clients, |clients| clients.iter().all(is_fighting));

    let guards = |client: &Harness| {
        client
            .view()
            .fighters
            .iter()
            .map(|fighter| fighter.action == Action::Guard)
            .collect::<Vec<_>>()
    };
    clients[0].button(pad, GamepadButton::LeftTrigger, true);
    run_until(&mut clients, |clients| guards(&clients[1]) == [false, true, false]);
    clients[0].connect(pad, GamepadConnection::Disconnected);
    run_until(&mut clients, |clients| guards(&clients[1]) == [false; 3]);
    clients[0].button(own_pad, GamepadButton::LeftTrigger, true);
    run_until(&mut clients, |clients| guards(&clients[1]).contains(&true));
    assert_eq!(
        guards(&clients[0]),
        [true, false, false],
        "the guest must not get the first player's gamepad"
    );
    clients[0].button(own_pad, GamepadButton::LeftTrigger, false);

    clients.pop();
    run_until(&mut clients, |clients| {
        clients[0].shows("Friend has left") && clients[0].shows("a bot plays")
    });
    clients.push(client(&network, &configs[2], "Third"));
    run_until(&mut clients, |clients| clients[1].shows("Watch the match"));
    clients[1].choose(Hand::Keyboard, MenuAction::Room(RoomAction::Watch));
    clients.push(client(&network, &configs[1], "Friend"));
    run_until(&mut clients, |clients| {
        clients[0].shows("Friend is back")
            && clients[2].shows("YOU")
            && clients[1].shows("Watching")
    });
    clients[2].key(KeyCode::ShiftLeft, true, None);
    clients[1].tap_key(KeyCode::KeyH);
    run_until(&mut clients, |clients| {
        guards(&clients[1]) == [false, false, true] && clients[1].shows("hurtbox")
    });
    clients[2].tap_key(KeyCode::KeyH);
    assert!(!clients[2].shows("hurtbox"), "a player gets no overlay");
}

#[test]
fn a_tab_that_gets_no_frames_plays_and_records_a_whole_match_and_then_shows_its_results() {
    let (network, configs) = (MemoryNetwork::new(0), [(); 2].map(|()| TempDir::new().unwrap()));
    let mut options = Options { bot: true, ..default() };
    options.terms.frames = Some(300);
    let [mut hidden, mut seen] =
        configs.each_ref().map(|config| Harness::in_room(&network, config.path(), options.clone()));
    let tick = Duration::from_secs(1) / 60;
    for count in 1..600 {
        hidden.get::<BackgroundSession>().wait_for_frame(tick * count);
        seen.frame(tick);
    }
    assert_eq!([hidden.screen(), seen.screen()], [Screen::Lobby, Screen::Results]);
    let file = configs[0].path().join("replays").read_dir().unwrap().next().unwrap().unwrap();
    let replay = Replay::open(&file.path()).unwrap();
    assert_eq!((replay.integrity(), replay.frames()), (Integrity::Whole, 300));
    hidden.frame(tick);
    assert_eq!(
        (hidden.screen(), hidden.display().players[1].stats.damage),
        (Screen::Results, seen.display().players[1].stats.damage)
    );
}

#[test]
fn results_take_keys_as_soon_on_a_page_whose_frames_come_seldom() {
    let config = TempDir::new().unwrap();
    let mut client = client(&MemoryNetwork::new(0), &config, "Slow");
    client.app.add_systems(
        Update,
        (|mut commands: Commands| commands.open_screen(Screen::Results)).run_if(run_once),
    );
    client.frames(1);
    let screens = [400, 250].map(Duration::from_millis).map(|slow_frame| {
        client.get::<BackgroundSession>().wait_for_frame(slow_frame);
        client.frame(slow_frame);
        client.tap_key(KeyCode::Escape);
        client.screen()
    });
    assert_eq!(screens, [Screen::Results, Screen::Lobby]);
}

#[test]
fn a_host_sees_how_far_the_page_has_got_and_is_told_when_browsers_can_join() {
    let (config, web) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let pending = web.path().join("pending.txt");
    std::fs::write(&pending, "3 of 9 parts").unwrap();
    let launch =
        Launch { host: Host::new(Some(web.path().into())), ..launch(config.path(), default()) };
    let mut host =
        [Harness::launch(launch, |app| _ = app.insert_resource(joining(MemoryNetwork::new(0))))];
    host[0].activate(MenuAction::Join(JoinAction::HostHere));
    run_until(&mut host, |host| host[0].shows("Browsers cannot join yet. 3 of 9 parts"));
    std::fs::remove_file(pending).unwrap();
    run_until(&mut host, |host| {
        host[0].shows("Browsers can join now") && !host[0].shows("cannot join")
    });
}
