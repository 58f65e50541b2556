//! Hosting, joining and agreeing to the internet's third parties.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::prelude::*;
use coyote_net::{Internet, JoinOptions, Link, MemoryNetwork};
use tempfile::TempDir;

use super::menus::Hand;
use super::online::{joining, run_until};
use super::{Harness, launch};
use crate::flow::{JoinAction, Network, Online, Preference, Screen};
use crate::menu::{MenuAction, TextField};
use crate::options::Options;
use crate::platform::PlatformEvent;

/// Every room that has been joined, and how.
type Joins = Arc<Mutex<Vec<(Link, JoinOptions)>>>;

fn start(network: &MemoryNetwork, config: &TempDir, options: Options) -> (Harness, Joins) {
    let (joins, Network { join, doctor }) = (Joins::default(), joining(network.clone()));
    let noted = joins.clone();
    let join = Box::new(move |link: Link, content, options: &JoinOptions| {
        noted.lock().unwrap().push((link.clone(), options.clone()));
        join(link, content, options)
    });
    let network = Network { join, doctor };
    let mut harness =
        Harness::launch(launch(config.path(), options), |app| _ = app.insert_resource(network));
    if harness.screen() == Screen::Title {
        harness.choose(Hand::Keyboard, MenuAction::Open(Screen::Online));
    }
    (harness, joins)
}

fn paste(harness: &mut Harness, text: &str) {
    harness.app.world_mut().trigger(PlatformEvent::Pasted(text.to_owned()));
    harness.frames(2);
}

#[test]
fn nobody_is_contacted_until_the_player_has_agreed_to_them_by_name() {
    let (network, config) = (MemoryNetwork::new(0), TempDir::new().unwrap());
    let (mut host, joins) = start(&network, &config, default());
    assert_eq!(
        host.choose(Hand::Keyboard, MenuAction::Join(JoinAction::HostOnInternet)),
        Screen::Consent
    );
    let stock = Internet::default();
    assert!(
        stock
            .relays()
            .chain(stock.ice().urls().iter().map(String::as_str))
            .all(|party| host.shows(party))
    );
    assert!(host.shows("learns your IP address"));
    host.tap_key(KeyCode::Escape);
    assert!(host.screen() == Screen::Online && joins.lock().unwrap().is_empty());
    host.choose(Hand::Keyboard, MenuAction::Join(JoinAction::HostOnInternet));
    assert_eq!(host.choose(Hand::Keyboard, MenuAction::Join(JoinAction::Agree)), Screen::Lobby);

    let own_relay = stock.clone().with_relays(&["wss://own.example".to_owned()]).unwrap();
    for (internet, screen, count) in [(stock, Screen::Lobby, 1), (own_relay, Screen::Consent, 0)] {
        let (next_day, joins) =
            start(&network, &config, Options { join: Some(internet.new_room()), ..default() });
        assert_eq!((next_day.screen(), joins.lock().unwrap().len()), (screen, count));
    }
}

#[test]
fn a_link_that_asks_for_a_bot_does_not_skip_consent_though_a_typed_flag_does() {
    for (are_from_link, screen, count) in [(true, Screen::Consent, 0), (false, Screen::Lobby, 1)] {
        let (config, join) = (TempDir::new().unwrap(), Some(Internet::default().new_room()));
        let options = Options { join, bot: true, are_from_link, ..default() };
        let (mut game, joins) = start(&MemoryNetwork::new(0), &config, options);
        game.frames(120);
        assert_eq!((game.screen(), joins.lock().unwrap().len()), (screen, count));
    }
}

#[test]
fn a_player_with_a_turn_server_can_hide_their_address() {
    for hides in [false, true] {
        let config = TempDir::new().unwrap();
        let (mut host, joins) = start(&MemoryNetwork::new(0), &config, default());
        assert!(!host.shows("Hide my address"));
        host.choose(Hand::Keyboard, MenuAction::Type(TextField::Turn));
        paste(&mut host, "turn:ann:hush@turn.example");
        host.tap_key(KeyCode::Enter);
        if hides {
            host.choose(Hand::Keyboard, MenuAction::Set(Preference::HideAddress));
        }
        host.choose(Hand::Keyboard, MenuAction::Join(JoinAction::HostOnInternet));
        assert_eq!(host.shows("learns your IP address"), !hides);
        assert_eq!(host.choose(Hand::Keyboard, MenuAction::Join(JoinAction::Agree)), Screen::Lobby);
        assert_eq!(joins.lock().unwrap()[0].1.hide_address, hides);
    }
}

#[test]
fn a_pasted_code_leads_to_the_host_and_a_mistyped_one_says_so() {
    let (network, configs) = (MemoryNetwork::new(0), [(); 2].map(|()| TempDir::new().unwrap()));
    let mut clients = configs.each_ref().map(|config| start(&network, config, default()).0);
    [JoinAction::HostOnInternet, JoinAction::Agree]
        .into_iter()
        .for_each(|action| _ = clients[0].choose(Hand::Keyboard, MenuAction::Join(action)));
    run_until(&mut clients, |clients| {
        clients[0].shows("Waiting for a friend") && clients[0].shows("THIS CODE")
    });
    let code = clients[0].get::<Online>().invitation.to_string();
    paste(&mut clients[1], &code[..code.len() - 1]);
    assert!(clients[1].shows("a letter of it is wrong or missing"));
    paste(&mut clients[1], &format!(" \"{code}\".\n"));
    clients[1].choose(Hand::Keyboard, MenuAction::Join(JoinAction::Agree));
    run_until(&mut clients, |clients| {
        assert!(!clients[1].shows("Waiting for a friend") && !clients[1].shows("Nobody is here"));
        clients.iter_mut().all(|client| client.shows("when everyone is ready"))
    });
}

#[test]
fn the_connection_is_tested_only_after_consent_and_the_verdict_is_shown() {
    let (network, config) = (MemoryNetwork::new(0), TempDir::new().unwrap());
    network.edit_faults(|faults| faults.refusals.extend([("nos.lol".into(), "pow: 28".into())]));
    let (mut game, joins) = start(&network, &config, default());
    assert_eq!(
        game.choose(Hand::Keyboard, MenuAction::Join(JoinAction::TestConnection)),
        Screen::Consent
    );
    game.frames(120);
    assert_eq!(network.most_events_a_minute(), 0);
    assert_eq!(game.choose(Hand::Keyboard, MenuAction::Join(JoinAction::Agree)), Screen::Doctor);
    game.wait_until(Duration::from_millis(50), |game| game.shows("No STUN server answers"));
    assert!(game.shows("relay.primal.net: works") && game.shows("nos.lol: does not work"));
    assert_eq!((network.most_events_a_minute(), joins.lock().unwrap().len()), (1, 0));
}

#[test]
fn a_pair_with_no_path_adds_a_turn_server_in_the_lobby_and_meets() {
    let (network, configs) = (MemoryNetwork::new(0), [(); 2].map(|()| TempDir::new().unwrap()));
    let options = Options { join: Some(Internet::default().new_room()), ..default() };
    let mut clients = configs.each_ref().map(|config| start(&network, config, options.clone()).0);
    for client in &mut clients {
        client.activate(MenuAction::Join(JoinAction::Agree));
    }
    run_until(&mut clients, |clients| clients.iter_mut().all(|it| it.shows("Ready")));
    let [one, other] = clients.each_ref().map(|it| it.get::<Online>().room.members()[0].peer);
    network.edit_faults(|faults| faults.block(one, other));
    run_until(&mut clients, |clients| clients[1].shows("cannot be reached"));
    clients[1].choose(Hand::Keyboard, MenuAction::Type(TextField::Turn));
    paste(&mut clients[1], "turn:ann:hush@turn.example");
    clients[1].tap_key(KeyCode::Enter);
    run_until(&mut clients, |clients| {
        clients.iter_mut().all(|it| it.shows("when everyone is ready"))
    });
    assert_eq!(
        clients[1].get::<Online>().room.members().iter().find(|it| it.is_me).unwrap().peer,
        other
    );
}

#[test]
fn a_link_to_an_empty_room_says_that_nobody_is_there() {
    let (config, join) = (TempDir::new().unwrap(), "http://memory/#dem".parse().ok());
    let (guest, _) = start(&MemoryNetwork::new(0), &config, Options { join, ..default() });
    run_until(&mut [guest], |guest| guest[0].shows("Your friend may be in another app"));
}

#[test]
fn a_players_turn_server_is_used_on_the_internet_only_and_stays_out_of_the_link() {
    let config = TempDir::new().unwrap();
    let (mut host, joins) = start(&MemoryNetwork::new(0), &config, default());
    host.choose(Hand::Keyboard, MenuAction::Type(TextField::Turn));
    paste(&mut host, "turn:ann:hush@turn.example");
    host.tap_key(KeyCode::Enter);
    assert!(host.shows("turn:turn.example") && !host.shows("hush"));
    paste(&mut host, "http://memory/#den");
    [JoinAction::Leave, JoinAction::HostOnInternet, JoinAction::Agree]
        .into_iter()
        .for_each(|action| host.activate(MenuAction::Join(action)));
    let joins = joins.lock().unwrap();
    assert_eq!([0, 1].map(|join| joins[join].1.turn.urls().join(" ")), ["", "turn:turn.example"]);
    assert!(!joins[1].0.to_string().contains("turn"));
}

#[test]
fn whoever_makes_a_room_is_its_host_even_if_a_guest_comes_during_one_slow_frame() {
    let (network, configs) = (MemoryNetwork::new(0), [(); 2].map(|()| TempDir::new().unwrap()));
    let (mut host, joins) = start(&network, &configs[0], default());
    host.choose(Hand::Keyboard, MenuAction::Join(JoinAction::HostOnInternet));
    host.choose(Hand::Keyboard, MenuAction::Join(JoinAction::Agree));
    let join = Some(joins.lock().unwrap()[0].0.clone());
    let (mut guest, _) = start(&network, &configs[1], Options { join, bot: true, ..default() });
    guest.frames(120);
    let (members, mut clients) =
        (|client: &Harness| client.get::<Online>().room.members(), [host, guest]);
    run_until(&mut clients, |clients| clients.iter().all(|client| members(client).len() == 2));
    assert_eq!(clients.each_ref().map(|client| members(client)[0].is_me), [true, false]);
}

#[test]
fn the_lobbys_qr_code_reads_as_its_link() {
    let config = TempDir::new().unwrap();
    let mut harness = Harness::in_room(&MemoryNetwork::new(0), config.path(), default());
    harness.wait_until(Duration::from_millis(10), |harness| harness.shows("Ready"));
    // One portrait is drawn in each frame.
    harness.frames(10);
    let world = harness.app.world_mut();
    let drawn: Vec<_> =
        world.query::<&ImageNode>().iter(world).map(|node| node.image.clone()).collect();
    let images = drawn.iter().map(|drawn| harness.get::<Assets<Image>>().get(drawn).unwrap());
    let image = images.min_by_key(|image| image.width()).unwrap();
    let side = 4 * image.width() as usize;
    let place = |at: usize| UVec3::new((at % side / 4) as u32, (at / side / 4) as u32, 0);
    let photo: Vec<_> =
        (0..side * side).map(|at| image.pixel_bytes(place(at)).unwrap()[0]).collect();
    let read = quircs::Quirc::default()
        .identify(side, side, &photo)
        .next()
        .unwrap()
        .unwrap()
        .decode()
        .unwrap();
    let link = String::from_utf8(read.payload).unwrap();
    assert!(link.starts_with("http://") && harness.texts().contains(&link), "{link}");
}
