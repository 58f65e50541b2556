//! Whole sockets on a network in memory.

mod relays;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;

use crate::connections::datagram::{Body, Datagram, Hop, encode};
use crate::memory::Health;
use crate::{Error, Event, Internet, Link, MemoryNetwork, Options, PeerId, Route, Socket};

const STEP: Duration = Duration::from_millis(16);

struct Room {
    network: MemoryNetwork,
    link: Link,
    sockets: Vec<Socket>,
}

fn on_server() -> Link {
    "http://memory/#den".parse().unwrap()
}

fn on_internet() -> Link {
    Link::on_internet(Internet::default(), [0; 16])
}

impl Room {
    /// `count` sockets that have not been updated yet.
    fn new(link: Link, count: usize) -> Self {
        let mut room = Self { network: MemoryNetwork::new(0), link, sockets: Vec::new() };
        for _ in 0..count {
            room.arrive();
        }
        room
    }

    /// Three on the internet, of whom the first two depend on the third.
    fn with_forwarder() -> Self {
        let mut room = Self::new(on_internet(), 3);
        room.network.edit_faults(|faults| faults.block(room.id(0), room.id(1)));
        room.run(3.0);
        assert_eq!(room.route(0, 1), Some(Route::Forwarded));
        room.take_events();
        room
    }

    /// Adds a socket whose key is not random, so that a seed always goes the same way.
    fn arrive(&mut self) {
        self.join(&Options { key: self.sockets.len().to_string(), ..Options::new("game") });
    }

    fn join(&mut self, options: &Options) {
        self.sockets.push(self.network.join(&self.link, options).unwrap());
    }

    fn id(&self, index: usize) -> PeerId {
        self.sockets[index].id()
    }

    fn route(&self, from: usize, to: usize) -> Option<Route> {
        self.sockets[from].peer(self.id(to))?.route
    }

    fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / STEP.as_secs_f64()) as u32 {
            for socket in &mut self.sockets {
                socket.update(STEP);
            }
        }
    }

    fn take_events(&mut self) -> Vec<Vec<Event>> {
        self.sockets.iter_mut().map(Socket::take_events).collect()
    }

    /// Has the first socket send the second 100 packets and 100 messages, and gives the events of
    /// the second.
    fn converse(&mut self) -> Vec<Event> {
        let to = self.id(1);
        for number in 0..100 {
            self.sockets[0].send(to, format!("secret packet {number}").into());
            self.sockets[0].send_reliable(to, format!("secret message {number}").as_bytes());
            self.run(0.05);
        }
        self.run(1.0);
        self.sockets[1].take_events()
    }
}

#[test]
fn sixteen_connect_directly_by_either_kind_of_link_and_prove_their_keys() {
    for link in [on_server(), on_internet()] {
        let mut room = Room::new(link, 16);
        room.run(5.0);
        for (one, other) in (0..16).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let peer = room.sockets[one].peer(room.id(other)).unwrap();
            assert_eq!((peer.key, peer.route), (room.sockets[other].key(), Some(Route::Direct)));
        }
        assert!(room.take_events().iter().all(|events| events.len() == 15), "each connects once");
    }
}

#[test]
fn a_key_is_the_same_on_each_visit_to_a_room_and_differs_between_rooms() {
    let (network, options) = (MemoryNetwork::new(0), Options::new("game"));
    let [first, again, elsewhere] = [on_server(), on_server(), on_internet()]
        .map(|link| network.join(&link, &options).unwrap());
    assert!(first.key() == again.key() && first.id() != again.id());
    assert_ne!(first.key(), elsewhere.key());
}

#[test]
fn sockets_of_two_games_do_not_connect() {
    let mut room = Room::new(on_server(), 2);
    room.join(&Options::new("another game"));
    room.run(3.0);
    let counts: Vec<_> = room.sockets.iter().map(|socket| socket.peers().count()).collect();
    assert_eq!(counts, [1, 1, 0]);
}

#[test]
fn a_goodbye_is_a_leaving_and_silence_is_not() {
    for is_silent in [false, true] {
        let mut room = Room::new(on_server(), 2);
        room.run(1.0);
        room.take_events();
        let peer = room.id(1);
        room.network.edit_faults(|faults| faults.unplugged.extend(is_silent.then_some(peer)));
        room.sockets.pop();
        room.run(if is_silent { 8.5 } else { 0.1 });
        assert_eq!(room.take_events(), [[Event::Disconnected { peer, has_left: !is_silent }]]);
    }
}

#[test]
fn a_peer_that_sends_and_cannot_receive_is_silent() {
    let mut room = Room::new(on_internet(), 2);
    room.run(4.0);
    room.network.edit_faults(|faults| faults.blocked.extend([(room.id(0), room.id(1))]));
    room.run(3.0);
    assert!(room.sockets[0].peer(room.id(1)).unwrap().silence > Duration::from_millis(2900));
}

#[test]
fn peers_find_each_other_again_with_no_signalling() {
    for link in [on_server(), on_internet()] {
        let mut room = Room::new(link, 2);
        room.run(4.0);
        room.network.edit_faults(|faults| {
            faults.signalling = Health::Down;
            faults.unplugged.insert(room.id(1));
        });
        room.run(12.0);
        assert_eq!(room.route(0, 1), None);
        room.network.edit_faults(|faults| faults.unplugged.clear());
        room.run(1.0);
        assert_eq!([room.route(0, 1), room.route(1, 0)], [Some(Route::Direct); 2]);
        let words = room.sockets[0].problem().unwrap().to_string();
        assert_eq!(words.contains("server"), room.link.internet().is_none(), "{words}");
    }
}

#[test]
fn a_megabyte_crosses_a_lossy_link_or_the_relay_within_seconds() {
    for (is_relayed, seconds) in [(false, 4.0), (true, 4.5)] {
        let mut room = Room::new(on_server(), 1);
        room.join(&Options { hide_address: is_relayed, ..Options::new("game") });
        room.network.edit_faults(|faults| {
            faults.delay = Duration::from_millis(20)..=Duration::from_millis(25);
            faults.loss = 0.05;
        });
        room.run(2.0);
        room.take_events();
        let (from, to, message) = (room.id(0), room.id(1), vec![7; 1 << 20]);
        room.sockets[0].send_reliable(to, &message);
        room.run(seconds);
        assert!(room.take_events()[1] == [Event::Message(from, message)], "{is_relayed}");
        assert_eq!(room.route(0, 1), Some(if is_relayed { Route::Relay } else { Route::Direct }));
    }
}

#[test]
fn a_forwarder_that_alters_replays_or_invents_datagrams_changes_nothing() {
    let honest = Room::with_forwarder().converse();
    assert_eq!(honest.len(), 200);

    let mut room = Room::new(on_internet(), 3);
    let [speaker, listener, forwarder] = [0, 1, 2].map(|index| room.id(index));
    room.network.edit_faults(|faults| faults.block(speaker, listener));
    let overheard = Arc::new(Mutex::new(Vec::<Vec<u8>>::new()));
    let (mut rng, archive) = (Rng::with_seed(1), overheard.clone());
    room.network.tap(move |from, _, datagram| {
        if from != forwarder {
            return vec![datagram];
        }
        let mut archive = archive.lock().unwrap();
        archive.push(datagram.clone());
        let mut altered = datagram.clone();
        *altered.last_mut().unwrap() ^= 1 << rng.u8(..8);
        let mut noise = vec![0; [48, 52, 80][rng.usize(..3)]];
        rng.fill(&mut noise);
        let body = match rng.u8(..3) {
            0 => Body::Initiation(noise),
            1 => Body::Response(noise),
            _ => Body::Sealed { nonce: rng.u64(..), bytes: noise },
        };
        let origin = if rng.bool() { speaker } else { listener };
        let invented = encode(&Datagram { hop: Hop::From(origin), body });
        // The first few are handshakes.
        let replayed = [archive.len(), archive.len().min(30)].map(|end| &archive[rng.usize(..end)]);
        vec![altered, invented, datagram, replayed[0].clone(), replayed[1].clone()]
    });
    room.run(3.0);
    assert_eq!(room.take_events()[1].len(), 2, "it connects to each of the others once");
    let mut heard = room.converse();
    let mut honest = honest;
    for events in [&mut heard, &mut honest] {
        // Packets may overtake each other, and messages may not.
        events.sort_by_key(|event| match event {
            Event::Packet(_, packet) => Some(packet.clone()),
            _ => None,
        });
    }
    let text = |events: &[Event]| -> Vec<_> {
        let bytes = |event: &Event| match event {
            Event::Packet(_, bytes) | Event::Message(_, bytes) => bytes.clone(),
            other => panic!("{other:?}"),
        };
        events.iter().map(bytes).collect()
    };
    assert_eq!(text(&heard), text(&honest));
    let overheard = overheard.lock().unwrap().concat();
    assert!(overheard.len() > 10_000 && !overheard.windows(6).any(|word| word == b"secret"));
}

/// The control for the test above: the pair does depend on what the tap lets through.
#[test]
fn a_forwarder_can_drop_datagrams() {
    let mut room = Room::with_forwarder();
    let forwarder = room.id(2);
    room.network
        .tap(move |from, _, datagram| Vec::from_iter((from != forwarder).then_some(datagram)));
    assert_eq!(room.converse(), []);
}

#[test]
fn a_bystander_cannot_pass_its_own_datagrams_off_as_a_forwarded_peers() {
    let mut room = Room::with_forwarder();
    let [speaker, listener, forwarder] = [0, 1, 2].map(|index| room.id(index));
    room.sockets[2].send(listener, b"as myself".to_vec());
    room.run(0.1);
    assert_eq!(room.take_events()[1], [Event::Packet(forwarder, b"as myself".to_vec())]);
    room.network.tap(move |from, to, bytes| {
        let mut datagram: Datagram = postcard::from_bytes(&bytes).unwrap();
        if (from, to) == (forwarder, listener) {
            datagram.hop = Hop::From(speaker);
        }
        vec![encode(&datagram)]
    });
    room.sockets[2].send(listener, b"as another".to_vec());
    room.run(1.0);
    assert_eq!(room.take_events()[1], []);
}

#[test]
fn hiding_an_address_on_the_internet_takes_a_turn_server_of_ones_own() {
    let turn = vec!["turn:ann:word@turn.example".to_owned()];
    let link = Internet::default().with_ice(&turn).unwrap().new_room();
    let mut options = Options { hide_address: true, ..Options::new("game") };
    let network = MemoryNetwork::new(0);
    assert_eq!(network.join(&link, &options).err(), Some(Error::NeedsTurn));
    options.turn = turn.try_into().unwrap();
    assert!(network.join(&link, &options).is_ok());
}

#[test]
fn two_with_no_path_are_told_so_after_ten_seconds_and_meet_when_one_opens() {
    let mut room = Room::new(on_internet(), 2);
    room.network.edit_faults(|faults| faults.block(room.id(0), room.id(1)));
    room.run(8.0);
    assert_eq!(room.sockets[0].problem(), None);
    room.run(4.0);
    assert!(room.sockets.iter().all(|socket| socket.problem() == Some(Error::NoPath)));
    room.network.edit_faults(|faults| faults.blocked.clear());
    room.run(2.0);
    assert_eq!((room.route(0, 1), room.sockets[0].problem()), (Some(Route::Direct), None));
}

#[test]
fn links_that_were_made_by_the_last_release_open_a_room() {
    for text in include_str!("../../samples/links.txt").lines() {
        let link: Link = text.parse().unwrap();
        // Before its lists a code is written with another check, though its room is the same.
        let (start, lists) = text.split_once('&').unwrap_or((text, ""));
        assert_eq!(link.to_string() == text, lists.is_empty());
        assert!(start.ends_with(link.room()) && link.to_string().ends_with(lists));
        assert_eq!(link.to_string().parse().as_ref(), Ok(&link));
        let mut room = Room::new(link, 2);
        room.run(4.0);
        assert_eq!(room.route(0, 1), Some(Route::Direct), "{text}");
    }
}
