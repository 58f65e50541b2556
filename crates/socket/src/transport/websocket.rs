//! A websocket, as two queues. It runs on a thread of its own, or in a browser's event loop.

use std::pin::pin;
use std::time::Duration;

use futures::channel::{mpsc, oneshot};
use futures::future::{self, Either};
use futures::{Sink, SinkExt, Stream, StreamExt};

use super::{Network, RealNetwork};

/// Beyond this many, reading waits, and then it is for the other end to give up on us.
const MOST_UNREAD: usize = 1024;
pub(super) const LARGEST_MESSAGE: usize = 2 * crate::protocol::LARGEST_MESSAGE;
const CLOSED: &str = "it closed the connection";

#[derive(Clone)]
pub(crate) enum Payload {
    Bytes(Vec<u8>),
    Text(String),
}

/// What a websocket delivers, or why it has ended.
pub(crate) type Incoming = Result<Payload, String>;

/// Dropping one gives up connecting, or else sends what is queued, and closes.
pub(crate) trait WebSocket: Send + Sync {
    fn send(&self, payload: Payload);
    /// The next message that has come, or why no more will, after the time at which that came.
    fn next(&mut self) -> Option<(Duration, Incoming)>;
}

pub(super) struct RealWebSocket {
    outgoing: mpsc::UnboundedSender<Payload>,
    incoming: mpsc::Receiver<(Duration, Incoming)>,
    _is_wanted: oneshot::Sender<()>,
}

impl RealWebSocket {
    pub fn open(url: String) -> Self {
        let ((outgoing, to_send), (mut received, incoming)) =
            (mpsc::unbounded(), mpsc::channel(MOST_UNREAD));
        let (is_wanted, given_up) = oneshot::channel();
        spawn(async move {
            let connected = match future::select(pin!(connect(&url)), given_up).await {
                Either::Left((connected, _)) => connected,
                Either::Right(_) => return,
            };
            let cause = match connected {
                Ok((sink, stream)) => {
                    let (sending, receiving) =
                        (to_send.map(Ok).forward(sink), receive(stream, &mut received));
                    match future::select(pin!(sending), pin!(receiving)).await {
                        Either::Left((Ok(()), _)) => return,
                        // The other end's last words say more than a failed send does.
                        Either::Left((Err(_), receiving)) => receiving.await,
                        Either::Right((cause, _)) => cause,
                    }
                }
                Err(cause) => cause,
            };
            let _ = received.send((RealNetwork.now(), Err(quoted(&cause)))).await;
        });
        Self { outgoing, incoming, _is_wanted: is_wanted }
    }
}

impl WebSocket for RealWebSocket {
    fn send(&self, payload: Payload) {
        // This fails only once the socket has ended, which `next` reports.
        let _ = self.outgoing.unbounded_send(payload);
    }

    fn next(&mut self) -> Option<(Duration, Incoming)> {
        self.incoming.try_recv().ok()
    }
}

/// As much of a stranger's words as is fit to show.
pub(super) fn quoted(words: &str) -> String {
    words.chars().filter(|letter| !letter.is_control()).take(200).collect()
}

async fn receive(
    stream: impl Stream<Item = Incoming>,
    received: &mut mpsc::Sender<(Duration, Incoming)>,
) -> String {
    let mut stream = pin!(stream);
    while let Some(incoming) = stream.next().await {
        match incoming {
            Ok(payload) => drop(received.send((RealNetwork.now(), Ok(payload))).await),
            Err(cause) => return cause,
        }
    }
    CLOSED.to_owned()
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    std::thread::spawn(|| futures::executor::block_on(task));
}

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_futures::spawn_local as spawn;

#[cfg(not(target_arch = "wasm32"))]
async fn connect(
    url: &str,
) -> Result<(impl Sink<Payload, Error: Send> + use<>, impl Stream<Item = Incoming> + use<>), String>
{
    use async_tungstenite::stream::Stream as MaybeTls;
    use async_tungstenite::tungstenite::protocol::WebSocketConfig;
    use async_tungstenite::tungstenite::{Error, Message};

    let largest = Some(LARGEST_MESSAGE);
    let config = WebSocketConfig::default().max_message_size(largest).max_frame_size(largest);
    let connected = async_tungstenite::smol::connect_async_with_config(url, Some(config)).await;
    let (socket, _) = connected.map_err(|error| error.to_string())?;
    // A relayed input must not wait for the one before it to be acknowledged.
    let _ = match socket.get_ref() {
        MaybeTls::Plain(stream) => stream.set_nodelay(true),
        MaybeTls::Tls(stream) => stream.get_ref().0.set_nodelay(true),
    };
    let (sink, stream) = StreamExt::split(socket);
    let incoming = stream.filter_map(|message| {
        future::ready(match message {
            Ok(Message::Binary(bytes)) => Some(Ok(Payload::Bytes(bytes.into()))),
            Ok(Message::Text(text)) => Some(Ok(Payload::Text(text.to_string()))),
            Ok(_) => None,
            Err(Error::Protocol(_)) => Some(Err(CLOSED.to_owned())),
            Err(error) => Some(Err(error.to_string())),
        })
    });
    let message = |payload| match payload {
        Payload::Bytes(bytes) => future::ok::<_, Error>(Message::binary(bytes)),
        Payload::Text(text) => future::ok(Message::text(text)),
    };
    Ok((sink.with(message), incoming))
}

#[cfg(target_arch = "wasm32")]
async fn connect(
    url: &str,
) -> Result<(impl Sink<Payload> + use<>, impl Stream<Item = Incoming> + use<>), String> {
    use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

    // A browser does not tell a page why.
    let (_, socket) =
        WsMeta::connect(url, None).await.map_err(|_| "it is down, or it refused the connection")?;
    let (sink, stream) = socket.split();
    let incoming = stream.map(|message| match message {
        WsMessage::Binary(bytes) => Ok(Payload::Bytes(bytes)),
        WsMessage::Text(text) => Ok(Payload::Text(text)),
    });
    let message = |payload| match payload {
        Payload::Bytes(bytes) => future::ok::<_, WsErr>(WsMessage::Binary(bytes)),
        Payload::Text(text) => future::ok(WsMessage::Text(text)),
    };
    Ok((sink.with(message), incoming))
}
