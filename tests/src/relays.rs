//! Nostr relays on a [`Lan`](crate::Lan)'s hub: two that others wrote, and ours, which misbehave to
//! order.

use std::collections::HashMap;
use std::net::{IpAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use crate::lan::{HUB, wait_for_port};
use crate::process::{Process, built};

/// A relay that is a program of its own.
pub struct OthersRelay {
    /// Its address.
    pub url: String,
    _process: Process,
    _folder: TempDir,
}

impl OthersRelay {
    /// PyPI's `nostr-relay`.
    pub fn python() -> Self {
        Self::start(7001, |python, folder| {
            let storage = "storage: {sqlalchemy.url: 'sqlite+aiosqlite:///events', validators: [nostr_relay.validators.is_signed]}";
            let settings = format!("{storage}\ngunicorn: {{host: '{HUB}', port: 7001}}\n");
            std::fs::write(folder.path().join("config.yaml"), settings)
                .expect("the folder can be written");
            python.args([
                "-c",
                "from nostr_relay.cli import main; main()",
                "-c",
                "config.yaml",
                "serve",
                "--use-uvicorn",
            ]);
        })
    }

    /// rust-nostr's.
    pub fn rust() -> Self {
        Self::start(7002, |python, _| {
            _ = python.args(["-c", include_str!("../relays/rust_nostr.py"), HUB, "7002"])
        })
    }

    fn start(port: u16, configure: impl FnOnce(&mut Command, &TempDir)) -> Self {
        let (mut python, folder) =
            (Command::new(built("relays/bin/python")), TempDir::new().expect("there is a folder"));
        configure(python.current_dir(folder.path()), &folder);
        let mut process = Process::spawn(&mut python);
        wait_for_port(&mut process, port);
        Self { url: format!("ws://{HUB}:{port}"), _process: process, _folder: folder }
    }
}

/// How one of our relays behaves.
#[derive(Clone)]
pub enum Manner {
    /// It passes every event on to everyone.
    Honest,
    /// It takes connections, and never answers.
    Dead,
    /// It is honest, five seconds late.
    Slow,
    /// It refuses every event with these words.
    Refusing(&'static str),
    /// It refuses the first two events with a passing error.
    Stumbling,
    /// It takes eight events a minute from each address.
    Limited,
    /// It is honest, but its clock is this many seconds ahead, and it takes nothing that is a minute
    /// off. It has a recent note for whoever asks.
    Ahead(i64),
    /// It says that it has taken events, and sends these again and again instead.
    Replaying(Vec<Value>),
    /// It is honest, but its clock is ten minutes ahead, and it takes nothing that is three minutes
    /// off.
    Punctual,
}

/// One of our relays. It closes every connection when it is dropped.
pub struct Relay {
    /// Its address.
    pub url: String,
    log: Arc<Mutex<Vec<String>>>,
}

impl Relay {
    /// Starts one on any port.
    pub fn start(manner: Manner) -> Self {
        Self::on_port(0, manner)
    }

    /// Starts one on `port`.
    pub fn on_port(port: u16, manner: Manner) -> Self {
        let (listener, log) =
            (TcpListener::bind((HUB, port)).expect("the hub is up"), Arc::default());
        let (url, weak) = (
            format!("ws://{}/", listener.local_addr().expect("it is bound")),
            Arc::downgrade(&log),
        );
        thread::spawn(move || serve(&listener, &manner, &weak));
        Self { url, log }
    }

    /// Every message that it has been sent.
    pub fn log(&self) -> Vec<String> {
        self.log.lock().expect("its thread does not panic").clone()
    }

    /// The events among those.
    pub fn events(&self) -> Vec<Value> {
        let messages = self
            .log()
            .into_iter()
            .map(|text| serde_json::from_str::<Value>(&text).expect("the game sends JSON"));
        messages.filter(|message| message[0] == "EVENT").map(|message| message[1].clone()).collect()
    }
}

fn serve(listener: &TcpListener, manner: &Manner, log: &Weak<Mutex<Vec<String>>>) {
    listener.set_nonblocking(true).expect("it is a socket");
    let (mut clients, mut waiting) = (Vec::<WebSocket<TcpStream>>::new(), Vec::new());
    let mut taken = HashMap::<IpAddr, Vec<Instant>>::new();
    let (delay, mut replays) =
        (Duration::from_secs(if matches!(manner, Manner::Slow) { 5 } else { 0 }), 0);
    while let Some(log) = log.upgrade() {
        let accepted = (!matches!(manner, Manner::Dead))
            .then(|| tungstenite::accept(listener.accept().ok()?.0).ok())
            .flatten();
        clients.extend(
            accepted
                .inspect(|client| client.get_ref().set_nonblocking(true).expect("it is a socket")),
        );
        for (index, client) in clients.iter_mut().enumerate() {
            while let Ok(Message::Text(text)) = client.read() {
                log.lock().expect("no test panics while it reads").push(text.to_string());
                waiting.push((
                    Instant::now() + delay,
                    index,
                    serde_json::from_str::<Value>(&text).expect("it is JSON"),
                ));
            }
        }
        drop(log);
        let mut to_all = Vec::new();
        for (_, index, message) in waiting.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            let client = &mut clients[index];
            if message[0] == "REQ" {
                let note = json!({
                    "id": "", "pubkey": "", "created_at": now(manner), "kind": 1, "tags": [],
                    "content": "", "sig": "",
                });
                let has_note =
                    matches!(manner, Manner::Ahead(_)) && message[2]["kinds"] == json!([1]);
                let stored = has_note.then(|| json!(["EVENT", message[1], note]));
                for reply in stored.into_iter().chain([json!(["EOSE", message[1]])]) {
                    let _ = client.send(Message::text(reply.to_string()));
                }
            } else if message[0] == "EVENT"
                && let Ok(address) = client.get_ref().peer_addr()
            {
                let (event, earlier) = (&message[1], taken.entry(address.ip()).or_default());
                earlier.retain(|at| at.elapsed() < Duration::from_secs(60));
                let refusal = refusal(manner, event, earlier.len());
                earlier.extend(
                    (refusal.is_none() || matches!(manner, Manner::Stumbling)).then(Instant::now),
                );
                let verdict =
                    json!(["OK", event["id"], refusal.is_none(), refusal.unwrap_or_default()]);
                let _ = client.send(Message::text(verdict.to_string()));
                let is_passed_on = refusal.is_none() && !matches!(manner, Manner::Replaying(_));
                to_all.extend(is_passed_on.then(|| event.clone()));
            }
        }
        if let Manner::Replaying(events) = manner {
            replays += 1;
            to_all.extend((replays % 4 == 0).then(|| events[replays / 4 % events.len()].clone()));
        }
        for event in to_all {
            clients.iter_mut().for_each(|client| {
                drop(client.send(Message::text(json!(["EVENT", "room", event]).to_string())))
            });
        }
        thread::sleep(Duration::from_millis(5));
    }
}

/// The time by a relay's clock.
fn now(manner: &Manner) -> u64 {
    let now = SystemTime::UNIX_EPOCH.elapsed().expect("it is after 1970").as_secs();
    match manner {
        Manner::Punctual => now + 600,
        Manner::Ahead(seconds) => now.saturating_add_signed(*seconds),
        _ => now,
    }
}

/// `earlier` is how many events have been counted for the sender's address in the last minute.
fn refusal(manner: &Manner, event: &Value, earlier: usize) -> Option<&'static str> {
    let error = event["created_at"].as_u64()?.abs_diff(now(manner));
    match manner {
        Manner::Refusing(words) => Some(words),
        Manner::Stumbling if earlier < 2 => Some("error: could not reach the database"),
        Manner::Limited if earlier >= 8 => Some("rate-limited: you are noting too much"),
        Manner::Punctual if error > 180 => Some("invalid: its time is off"),
        Manner::Ahead(_) if error > 60 => Some("invalid: created_at is too far off"),
        _ => None,
    }
}
