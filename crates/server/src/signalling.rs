//! One peer's websocket. A peer that sends too much, sends nonsense or falls silent is dropped.

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use matchbox_protocol::PeerRequest;
use tokio::time::{Instant, sleep_until, timeout};

use crate::rooms::{Membership, Refusal, Rooms, Signal};

/// An offer is about 1 kB.
const LARGEST_MESSAGE: usize = 16 * 1024;
/// Peers send a keep-alive every 10 seconds, but a hidden tab's timers may run only once a minute.
const LONGEST_SILENCE: Duration = Duration::from_secs(150);
const LONGEST_SEND: Duration = Duration::from_secs(10);
/// Joining a full room takes a few dozen.
const MESSAGES_PER_SECOND: u32 = 200;

pub(crate) async fn join(Path(room): Path<String>, State(rooms): State<Rooms>, upgrade: WebSocketUpgrade) -> Response {
    match rooms.join(&room) {
        Ok(membership) => {
            upgrade.read_buffer_size(4096).max_frame_size(LARGEST_MESSAGE).max_message_size(LARGEST_MESSAGE).on_upgrade(
                |socket| async {
                    let reason = relay(socket, membership).await;
                    tracing::debug!("a peer is gone: {reason}");
                },
            )
        }
        Err(refusal @ Refusal::BadName) => (StatusCode::BAD_REQUEST, refusal.to_string()).into_response(),
        Err(refusal) => (StatusCode::SERVICE_UNAVAILABLE, refusal.to_string()).into_response(),
    }
}

/// Carries signals both ways, and says why that ended.
async fn relay(mut socket: WebSocket, mut membership: Membership) -> &'static str {
    let (mut last_heard, mut second_began, mut messages) = (Instant::now(), Instant::now(), 0);
    loop {
        tokio::select! {
            event = membership.inbox.recv() => {
                let Some(text) = event.and_then(|event| serde_json::to_string(&event).ok()) else { return "it did not read" };
                if !matches!(timeout(LONGEST_SEND, socket.send(Message::text(text))).await, Ok(Ok(()))) {
                    return "it could not be written to";
                }
            }
            message = socket.recv() => {
                last_heard = Instant::now();
                if last_heard - second_began >= Duration::from_secs(1) {
                    (second_began, messages) = (last_heard, 0);
                }
                messages += 1;
                match message {
                    _ if messages > MESSAGES_PER_SECOND => return "it sent too many messages",
                    Some(Ok(Message::Text(text))) => match serde_json::from_str::<PeerRequest<Signal>>(&text) {
                        Ok(PeerRequest::Signal { receiver, data }) => membership.signal(receiver, data),
                        Ok(PeerRequest::KeepAlive) => {}
                        Err(_) => return "it sent something that is no signal",
                    },
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                    _ => return "it left",
                }
            }
            () = sleep_until(last_heard + LONGEST_SILENCE) => return "it fell silent",
        }
    }
}
