//! `coyote-server` on loopback: its page, and its rooms.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::time::Duration;

use coyote_server::{RunningServer, Server};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

struct Loopback(RunningServer);

impl Loopback {
    fn serving(web: Option<&Path>) -> Self {
        Self(Server::bind("127.0.0.1:0".parse().unwrap()).unwrap().with_web(web.map(Into::into)).spawn().unwrap())
    }

    fn connect(&self) -> TcpStream {
        let stream =
            TcpStream::connect(self.0.origins()[0].trim_start_matches("http://").trim_end_matches('/')).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stream
    }

    fn get(&self, path: &str, encodings: &str) -> String {
        let (mut stream, mut response) = (self.connect(), String::new());
        write!(
            stream,
            "GET {path} HTTP/1.1\r\nHost: test\r\nAccept-Encoding: {encodings}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// A websocket in `room`, and the id that it was given.
    fn join(&self, room: &str) -> Option<(WebSocket<TcpStream>, Value)> {
        let (mut socket, _) = tungstenite::client(format!("ws://test/rooms/{room}"), self.connect()).ok()?;
        let id = next(&mut socket)["IdAssigned"].clone();
        Some((socket, id))
    }
}

fn next(socket: &mut WebSocket<TcpStream>) -> Value {
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

fn offer(receiver: &Value, text: &str) -> Message {
    Message::text(json!({"Signal": {"receiver": receiver, "data": {"Offer": text}}}).to_string())
}

#[test]
fn the_page_is_sent_compressed_with_cache_headers_and_nothing_beside_it_is() {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join("web/pkg/1")).unwrap();
    for name in ["secret", "web/index.html", "web/pkg/1/game.wasm", "web/pkg/1/game.wasm.br", "web/pkg/1/game.wasm.gz"]
    {
        fs::write(folder.path().join(name), format!("this is {name}")).unwrap();
    }
    let server = Loopback::serving(Some(&folder.path().join("web")));
    for (path, encodings, expected) in [
        ("/healthz", "", ["200 OK", "ok"]),
        ("/?bot", "br", ["cache-control: no-cache", "this is web/index.html"]),
        ("/pkg/1/game.wasm", "gzip, br", ["content-encoding: br", "game.wasm.br"]),
        ("/pkg/1/game.wasm", "gzip", ["content-encoding: gzip", "game.wasm.gz"]),
        ("/pkg/1/game.wasm", "", ["immutable", "content-type: application/wasm"]),
        ("/pkg/2/game.wasm", "", ["404", "no-cache"]),
        ("/../secret", "", ["404", "no-cache"]),
        ("/%2e%2e/secret", "", ["404", "no-cache"]),
    ] {
        let response = server.get(path, encodings);
        assert!(expected.iter().all(|part| response.contains(part)), "{path}: {response}");
    }
    assert!(Loopback::serving(None).get("/", "").contains("cargo xtask web"));
}

#[test]
fn peers_meet_within_their_room_only_whatever_its_case() {
    let server = Loopback::serving(None);
    let (mut first, first_id) = server.join("Den-1").unwrap();
    let (mut stranger, _) = server.join("elsewhere").unwrap();
    stranger.send(offer(&first_id, "from another room")).unwrap();
    let (mut second, second_id) = server.join("dEN-1").unwrap();
    assert!(first_id.as_str() < second_id.as_str(), "ids sort by arrival");
    assert_eq!(next(&mut first), json!({"NewPeer": second_id}));
    second.send(offer(&first_id, "hello")).unwrap();
    assert_eq!(next(&mut first), json!({"Signal": {"sender": second_id, "data": {"Offer": "hello"}}}));
    drop(second);
    assert_eq!(next(&mut first), json!({"PeerLeft": second_id}));
}

#[test]
fn a_bad_room_name_and_a_ninth_peer_are_refused() {
    let server = Loopback::serving(None);
    assert!(
        server.join("no_way").is_none()
            && server.join(&"a".repeat(33)).is_none()
            && server.join(&"a".repeat(32)).is_some()
    );
    let peers: Vec<_> = (0..9).map(|_| server.join("busy")).collect();
    assert_eq!(peers.iter().position(Option::is_none), Some(8));
}

#[test]
fn a_peer_that_sends_nonsense_or_too_much_is_dropped() {
    let server = Loopback::serving(None);
    let (mut witness, witness_id) = server.join("den").unwrap();
    let keep_alive = Message::text("\"KeepAlive\"");
    for messages in [vec![Message::text("{")], vec![offer(&witness_id, &"x".repeat(17_000))], vec![keep_alive; 1000]] {
        let (mut rogue, id) = server.join("den").unwrap();
        let _ = messages.into_iter().try_for_each(|message| rogue.send(message).map_err(drop));
        assert_eq!([next(&mut witness), next(&mut witness)], [json!({"NewPeer": id}), json!({"PeerLeft": id})]);
    }
}
