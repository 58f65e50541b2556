//! `coyote-server` on loopback: its page, and its rooms.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;

use coyote_server::{RunningServer, Server};
use coyote_socket::PeerId;
use coyote_socket::protocol::{
    Event, Handshake, LARGEST_MESSAGE, Request, Secret, Signal, VERSION,
};
use coyote_tests::{BARE_KEY, Finished, Loopback, Socket, TestServer, coyote, program};
use tempfile::TempDir;
use tungstenite::Message;

pub fn serve(web: Option<&Path>) -> (Loopback, RunningServer) {
    let server = Server::bind("127.0.0.1:0".parse().unwrap())
        .unwrap()
        .with_web(web.map(Into::into))
        .spawn()
        .unwrap();
    (Loopback(server.origins().remove(0)), server)
}

fn get(server: &Loopback, path: &str, encodings: &str) -> String {
    let (mut stream, mut response) = (server.connect(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: test\r\nAccept-Encoding: {encodings}\r\nConnection: close\r\n\r\n")
        .unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

fn relay(to: PeerId, bytes: &[u8]) -> Request {
    Request::Relay(vec![(to, bytes.to_vec())])
}

/// Two peers in one room, who have heard of each other.
fn pair(server: &Loopback, room: &str) -> [Socket; 2] {
    let mut pair = [room.to_owned(), room.to_uppercase()].map(|room| server.join(&room).unwrap());
    for (one, other) in [(0, 1), (1, 0)] {
        assert!(
            matches!(pair[one].hear(), Ok(Event::Present(voucher)) if voucher.id() == pair[other].id)
        );
    }
    pair
}

#[test]
fn the_page_is_sent_compressed_with_cache_headers_and_nothing_beside_it_is() {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("web/pkg/1")).unwrap();
    for name in [
        "secret",
        "web/index.html",
        "web/pkg/1/game.wasm",
        "web/pkg/1/game.wasm.br",
        "web/pkg/1/game.wasm.gz",
    ] {
        fs::write(folder.path().join(name), format!("this is {name}")).unwrap();
    }
    std::os::unix::fs::symlink("loop", folder.path().join("web/pkg/1/loop")).unwrap();
    let (server, _running) = serve(Some(&folder.path().join("web")));
    for (path, encodings, expected) in [
        ("/healthz", "", ["200 OK", "ok"]),
        ("/?bot", "br", ["cache-control: no-cache", "this is web/index.html"]),
        ("/pkg/1/game.wasm", "gzip, br", ["content-encoding: br", "game.wasm.br"]),
        ("/pkg/1/game.wasm", "gzip", ["content-encoding: gzip", "game.wasm.gz"]),
        ("/pkg/1/game.wasm", "", ["immutable", "content-type: application/wasm"]),
        ("/pkg/2/game.wasm", "", ["404", "no-cache"]),
        ("/pkg/1/loop", "", ["500", "no-cache"]),
        ("/pkg/1/game.wasm", "\r\nRange: bytes=99-", ["416", "no-cache"]),
        ("/../secret", "", ["404", "no-cache"]),
        ("/%2e%2e/secret", "", ["404", "no-cache"]),
        ("/pkg/..%2f..%2fsecret", "", ["404", "no-cache"]),
        (&format!("/{}/secret", folder.path().display()), "", ["404", "no-cache"]),
    ] {
        let response = get(&server, path, encodings);
        assert!(expected.iter().all(|part| response.contains(part)), "{path}: {response}");
    }
    assert!(get(&serve(None).0, "/", "").contains("cargo xtask web"));
}

#[test]
fn a_page_that_is_being_built_is_held_back_until_it_is_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("pending.txt"), "<b>3 of 9</b> parts").unwrap();
    let (server, _running) =
        serve(Some(&coyote_server::web_folder(folder.path().to_str().unwrap()).unwrap()));
    fs::write(folder.path().join("index.html"), "the page").unwrap();
    let held = get(&server, "/", "");
    assert!(
        ["503", "refresh: 5", "no-cache", "text/plain", "3 of 9"]
            .iter()
            .all(|part| held.contains(part)),
        "{held}"
    );
    fs::remove_file(folder.path().join("pending.txt")).unwrap();
    assert!(get(&server, "/", "").ends_with("the page"));
}

#[test]
fn peers_meet_and_are_relayed_within_their_room_only_whatever_its_case() {
    let (server, _running) = serve(None);
    let ([mut first, mut second], mut stranger) =
        (pair(&server, "den-1"), server.join("elsewhere").unwrap());
    stranger.send(&relay(second.id, b"from another room"));
    stranger.send(&Request::Ping);
    assert_eq!(stranger.hear(), Ok(Event::Pong));
    first.send(&relay(second.id, b"hello"));
    assert_eq!(second.hear(), Ok(Event::Relay(first.id, b"hello".to_vec())));
    let id = second.id;
    drop(second);
    assert_eq!(first.hear(), Ok(Event::Left(id)));
}

#[test]
fn a_signal_is_passed_on_clean_or_not_at_all() {
    let (server, _running) = serve(None);
    let [mut first, mut second] = pair(&server, "den");
    let good =
        r#"{"candidate":"candidate:1 1 udp 99 10.0.0.2 5000 typ host junk","sdpMid":"nonsense"}"#;
    for signal in [
        Signal::Offer("v=0".into()),
        Signal::Answer(String::new()),
        Signal::Candidate("{".into()),
        Signal::Candidate(good.into()),
    ] {
        first.send(&Request::Signal(second.id, Handshake { attempt: 1, signal }));
    }
    let clean = r#"{"candidate":"candidate:1 1 udp 99 10.0.0.2 5000 typ host","sdpMid":"0","sdpMLineIndex":0}"#;
    assert_eq!(
        second.hear(),
        Ok(Event::Signal(
            first.id,
            Handshake { attempt: 1, signal: Signal::Candidate(clean.into()) }
        ))
    );
}

#[test]
fn a_bad_room_name_a_seventeenth_peer_and_another_version_are_refused_with_the_reason() {
    let (server, _running) = serve(None);
    assert_eq!(
        ["no_way", &"a".repeat(33), &"a".repeat(32)].map(|room| server.join(room).is_ok()),
        [false, false, true]
    );
    let _full: Vec<_> = (0..16).map(|_| server.join("busy").unwrap()).collect();
    coyote(["peer", "--key", "k", &format!("{}#busy", server.0)])
        .assert_fails(1, &["the room is full"]);
    let mut newer = server.open("den").unwrap();
    newer.send(&Request::Join(VERSION + 1, Secret([7; 32]), BARE_KEY));
    assert!(newer.farewell().contains("another version"));
}

#[test]
fn a_peer_that_sends_nonsense_or_too_much_is_dropped_and_the_others_go_on() {
    let (server, _running) = serve(None);
    let [mut witness, mut friend] = pair(&server, "den");
    let binary = |request: Request| Message::binary(request.encode());
    for messages in [
        vec![Message::text("{")],
        vec![Message::binary(vec![99])],
        vec![binary(relay(PeerId(99), &[0; LARGEST_MESSAGE]))],
        vec![binary(Request::Ping); 20_000],
        vec![binary(relay(PeerId(99), &[0; 30_000])); 400],
    ] {
        let mut rogue = server.join("den").unwrap();
        let _ =
            messages.into_iter().try_for_each(|message| rogue.inner.send(message).map_err(drop));
        assert!(matches!(witness.hear(), Ok(Event::Present(..))));
        assert_eq!(witness.hear(), Ok(Event::Left(rogue.id)));
        friend.send(&relay(witness.id, b"still here"));
        assert_eq!(witness.hear(), Ok(Event::Relay(friend.id, b"still here".to_vec())));
    }
}

#[test]
fn a_peer_that_never_reads_is_dropped() {
    let (server, _running) = serve(None);
    let [mut sender, mut deaf] = pair(&server, "den");
    // Within the sender's own rate, and with the deaf one never silent.
    let dropped = (0..1200).find(|_| {
        std::thread::sleep(std::time::Duration::from_millis(65));
        deaf.send(&Request::Ping);
        sender.send(&relay(deaf.id, &[0; 30_000]));
        sender.send(&Request::Ping);
        sender.hear().unwrap() == Event::Left(deaf.id)
    });
    assert!(dropped.is_some());
}

#[test]
fn a_connection_that_says_nothing_is_closed() {
    let (server, _running) = serve(None);
    let (mut http, mut websocket) = (server.connect(), server.open("den").unwrap());
    http.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    assert!(websocket.farewell().contains("silent for too long"));
    http.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn the_server_hands_out_its_ice_servers_and_says_goodbye_when_it_is_stopped() {
    for (args, urls) in [
        ("", &[][..]),
        (
            "--ice stun:10.0.0.1 --ice turn:ann:secret@10.0.0.1:99",
            &["stun:10.0.0.1", "turn:10.0.0.1:99"],
        ),
    ] {
        let mut server = TestServer::with(&format!("--listen 127.0.0.1:0 {args}"));
        let mut socket = Loopback(server.origin.clone()).open("den").unwrap();
        socket.send(&Request::Join(VERSION, Secret([7; 32]), BARE_KEY));
        assert!(matches!(socket.hear(), Ok(Event::Welcome(_, ice)) if ice.urls() == urls));
        Finished::of(Command::new("sh").args(["-c", "kill $0", &server.process.id().to_string()]));
        assert_eq!(
            (&*socket.farewell(), server.process.exit_status()),
            ("the server is shutting down", Some(0))
        );
    }
    Finished::of(program("coyote-server").args(["--ice", "turn:10.0.0.1"]))
        .assert_fails(2, &["USER:PASSWORD@HOST"]);
}

#[test]
fn a_peer_that_connects_again_takes_its_old_place_and_nobody_is_told_that_it_left() {
    let (server, _running) = serve(None);
    let mut witness = server.join("den").unwrap();
    let [mut old, mut new] = [(); 2].map(|()| {
        let mut socket = server.open("den").unwrap();
        socket.send(&Request::Join(VERSION, Secret([7; 32]), BARE_KEY));
        assert_eq!(witness.hear(), Ok(Event::Present(Secret([7; 32]).identity(BARE_KEY))));
        socket
    });
    old.farewell();
    drop(old);
    new.send(&relay(witness.id, b"back"));
    assert_eq!(
        witness.hear(),
        Ok(Event::Relay(Secret([7; 32]).identity(BARE_KEY).id(), b"back".to_vec()))
    );
}

#[test]
fn a_forwarded_address_is_limited_only_if_its_proxy_is_trusted() {
    for (args, admitted) in [("--trust-proxy 127.0.0.1", 64), ("--trust-proxy 127.0.0.2", 70)] {
        let server = TestServer::with(&format!("--listen 127.0.0.1:0 {args}"));
        let open = |address| Loopback(server.origin.clone()).open_for("den", address);
        let sockets: Vec<_> = (0..70).map(|_| open("203.0.113.7")).collect();
        assert_eq!(sockets.iter().flatten().count(), admitted);
        assert!(
            sockets
                .iter()
                .all(|socket| socket.as_ref().err().is_none_or(|error| error.contains("429")))
        );
        assert!(open("203.0.113.8").is_ok());
    }
}

#[test]
fn a_turn_login_is_renewed_before_it_expires_and_bad_turn_flags_are_refused() {
    let secret = tempfile::NamedTempFile::new().unwrap();
    let refuse = |args: &str, cause| {
        Finished::of(program("coyote-server").args(args.split(' '))).assert_fails(2, &[cause])
    };
    let args = format!(
        "--listen 127.0.0.1:0 --turn-seconds 2 --turn-secret {} --turn",
        secret.path().display()
    );
    refuse(&format!("{args} turn:10.0.0.1"), "the file is empty");
    fs::write(&secret, "hush\r\n").unwrap();
    refuse(&format!("{args} stun:10.0.0.1"), "use turn:HOST");
    refuse("--turn turn:10.0.0.1", "--turn-secret");

    let server = TestServer::with(&format!("{args} turn:10.0.0.1"));
    let mut socket = Loopback(server.origin.clone()).open("den").unwrap();
    socket.send(&Request::Join(VERSION, Secret([7; 32]), BARE_KEY));
    let Ok(Event::Welcome(_, first)) = socket.hear() else { panic!("the welcome comes first") };
    let renewed = (0..600).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        socket.send(&Request::Ping);
        if let Ok(Event::Ice(ice)) = socket.hear() { Some(ice) } else { None }
    });
    assert!(
        renewed.is_some_and(|ice| ice.urls() == ["turn:10.0.0.1"] && ice.login() > first.login())
    );
}
