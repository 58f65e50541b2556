//! One peer's websocket. A peer that sends too much, sends nonsense or falls silent is dropped, and
//! is told why.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Extension;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use coyote_socket::protocol::{
    Event, LARGEST_MESSAGE, LONGEST_ROOM_NAME, MAX_PEERS, Request, VERSION, is_room_name,
};
use futures::SinkExt;
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep_until, timeout};

use crate::addresses::{Addresses, Remote};
use crate::limits::{self, Meter};
use crate::rooms::{Membership, Rooms};
use crate::turn::IceSource;

/// What every websocket shares.
#[derive(Clone)]
pub(crate) struct Hall {
    pub rooms: Rooms,
    pub ice: Arc<IceSource>,
    pub addresses: Addresses,
    pub sockets: Arc<Semaphore>,
    /// Changes, or closes, when the server stops.
    pub stopping: watch::Receiver<()>,
}

/// Why a websocket ends, in words for its player.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Farewell {
    #[error("the room is full: it holds {MAX_PEERS} players and spectators")]
    RoomFull,
    #[error("the server is full; try again later")]
    ServerFull,
    #[error("too many players have come from this address")]
    Crowded,
    #[error(
        "the server runs another version of the game (protocol {VERSION}, and this game has {0})"
    )]
    OtherVersion(u32),
    #[error("the server is shutting down")]
    Stopping,
    #[error("this game sent more than the server allows")]
    Flood,
    #[error("this game sent something that the server does not understand")]
    Nonsense,
    #[error("this game did not keep up with what it was sent")]
    Unread,
    #[error("this game was silent for too long")]
    Silent,
    #[error("the connection closed")]
    Closed,
}

pub(crate) async fn upgrade(
    Path(room): Path<String>,
    State(hall): State<Hall>,
    Extension(remote): Extension<Remote>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_room_name(&room) {
        let rule = format!("a room's name is 1 to {LONGEST_ROOM_NAME} letters, digits or dashes");
        return (StatusCode::BAD_REQUEST, rule).into_response();
    }
    let Some(pass) = hall.addresses.admit(remote, &headers) else {
        return (StatusCode::TOO_MANY_REQUESTS, Farewell::Crowded.to_string()).into_response();
    };
    let Ok(permit) = hall.sockets.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, Farewell::ServerFull.to_string()).into_response();
    };
    let limited = upgrade
        .read_buffer_size(2048)
        .max_frame_size(LARGEST_MESSAGE)
        .max_message_size(LARGEST_MESSAGE);
    limited.on_upgrade(move |mut socket| async move {
        let mut stopping = hall.stopping.clone();
        // Stopping comes first, so that nobody is told that the others have left instead.
        let farewell = tokio::select! {
            biased;
            _ = stopping.changed() => Farewell::Stopping,
            Err(farewell) = visit(&mut socket, &room, &hall) => farewell,
        };
        tracing::debug!("a peer is gone: {farewell}");
        let goodbye = async {
            socket.send(Message::text(farewell.to_string())).await?;
            socket.close().await?;
            // Closing with unread bytes would reset the connection, and lose those words.
            while !matches!(farewell, Farewell::Flood) && socket.recv().await.transpose()?.is_some()
            {
            }
            Ok::<_, axum::Error>(())
        };
        let _ = timeout(limits::LONGEST_FAREWELL, goodbye).await;
        drop((permit, pass));
    })
}

async fn visit(socket: &mut WebSocket, room: &str, hall: &Hall) -> Result<Infallible, Farewell> {
    let first =
        timeout(limits::LONGEST_GREETING, socket.recv()).await.map_err(|_| Farewell::Silent)?;
    let first = first.and_then(Result::ok).ok_or(Farewell::Closed)?.into_data();
    let ice = || hall.ice.now().expect("they were checked when the server started");
    let mut membership = match (Request::version_in(&first), Request::decode(&first)) {
        (Some(VERSION), Some(Request::Join(_, secret, key))) => {
            hall.rooms.join(room, secret.identity(key), ice())?
        }
        (Some(VERSION) | None, _) => return Err(Farewell::Nonsense),
        (Some(other), _) => return Err(Farewell::OtherVersion(other)),
    };
    let (mut messages, mut bytes) =
        (Meter::new(limits::MESSAGES_PER_SECOND), Meter::new(limits::BYTES_PER_SECOND));
    let mut silence = std::pin::pin!(sleep_until(Instant::now() + limits::LONGEST_SILENCE));
    let mut ice_given_at = Instant::now();
    loop {
        tokio::select! {
            outgoing = membership.next_messages() => {
                let outgoing = outgoing.ok_or(Farewell::Unread)?.into_iter().map(|bytes| Ok(Message::binary(bytes)));
                let sent = timeout(limits::LONGEST_SEND, socket.send_all(&mut futures::stream::iter(outgoing))).await;
                sent.map_err(|_| Farewell::Unread)?.map_err(|_| Farewell::Closed)?;
            }
            incoming = socket.recv() => {
                let (message, now) = (incoming.ok_or(Farewell::Closed)?.map_err(|_| Farewell::Nonsense)?, Instant::now());
                silence.as_mut().reset(now + limits::LONGEST_SILENCE);
                let events = events_for(message, &membership)?;
                let size = events.size + events.list.len() * limits::MESSAGE_OVERHEAD;
                if !(messages.allows(1, now) && bytes.allows(size, now)) {
                    return Err(Farewell::Flood);
                }
                membership.tell(events.list);
                if hall.ice.renewal().is_some_and(|renewal| now - ice_given_at > renewal) {
                    ice_given_at = now;
                    membership.tell([(membership.id, Event::Ice(ice()))]);
                }
            }
            () = &mut silence => return Err(Farewell::Silent),
        }
    }
}

/// What one message leads to, and how long it was.
struct Events {
    list: Vec<(coyote_socket::PeerId, Event)>,
    size: usize,
}

fn events_for(message: Message, membership: &Membership) -> Result<Events, Farewell> {
    let (me, bytes) = match message {
        Message::Binary(bytes) => (membership.id, bytes),
        Message::Ping(bytes) | Message::Pong(bytes) => {
            return Ok(Events { list: Vec::new(), size: bytes.len() });
        }
        Message::Close(_) => return Err(Farewell::Closed),
        Message::Text(_) => return Err(Farewell::Nonsense),
    };
    let list = match Request::decode(&bytes) {
        Some(Request::Ping) => vec![(me, Event::Pong)],
        // Honest browsers also send candidates that are of no use, so a bad signal is only left
        // out.
        Some(Request::Signal(to, signal)) => {
            Vec::from_iter(signal.cleaned().map(|clean| (to, Event::Signal(me, clean))))
        }
        Some(Request::Relay(parts)) if parts.len() < MAX_PEERS => {
            parts.into_iter().map(|(to, bytes)| (to, Event::Relay(me, bytes))).collect()
        }
        _ => return Err(Farewell::Nonsense),
    };
    Ok(Events { list, size: bytes.len() })
}
