//! The room's websocket, as two queues. It runs on a thread of its own, or in a browser's event loop.

use coyote_protocol::{Event, Request};
use futures::channel::mpsc;
use futures::future::{self, Either};
use futures::{Sink, SinkExt, Stream, StreamExt};

/// Beyond this many, reading waits, and then it is for the server to give up on us.
const MOST_UNREAD: usize = 4096;

/// What a websocket delivers: bytes, or why it has ended.
type Incoming = Result<Vec<u8>, String>;

pub(super) struct WebSocket {
    outgoing: mpsc::UnboundedSender<Vec<u8>>,
    incoming: mpsc::Receiver<Incoming>,
}

impl WebSocket {
    /// Starts to connect. Dropping it sends what is queued, and closes.
    pub fn open(url: String) -> Self {
        let ((outgoing, to_send), (mut received, incoming)) = (mpsc::unbounded(), mpsc::channel(MOST_UNREAD));
        spawn(async move {
            let cause = match connect(&url).await {
                Ok((sink, stream)) => {
                    let (sending, receiving) = (to_send.map(Ok).forward(sink), receive(stream, &mut received));
                    match future::select(std::pin::pin!(sending), std::pin::pin!(receiving)).await {
                        Either::Left((Ok(()), _)) => return,
                        // The server's last words say more than a failed send does.
                        Either::Left((Err(_), receiving)) => receiving.await,
                        Either::Right((cause, _)) => cause,
                    }
                }
                Err(cause) => cause,
            };
            let _ = received.send(Err(cause)).await;
        });
        Self { outgoing, incoming }
    }

    pub fn send(&self, request: &Request) {
        // This fails only once the socket has ended, which `next` reports.
        let _ = self.outgoing.unbounded_send(request.encode());
    }

    /// The next event that has come, or why no more will.
    pub fn next(&mut self) -> Option<Result<Event, String>> {
        let decode =
            |bytes: Vec<u8>| Event::decode(&bytes).ok_or_else(|| "it sent something that makes no sense".to_owned());
        self.incoming.try_recv().ok().map(|incoming| incoming.and_then(decode))
    }
}

async fn receive(stream: impl Stream<Item = Incoming>, received: &mut mpsc::Sender<Incoming>) -> String {
    let mut stream = std::pin::pin!(stream);
    while let Some(incoming) = stream.next().await {
        match incoming {
            Ok(bytes) => drop(received.send(Ok(bytes)).await),
            Err(cause) => return cause.chars().filter(|letter| !letter.is_control()).take(200).collect(),
        }
    }
    "it closed the connection".to_owned()
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn spawn(task: impl Future<Output = ()> + Send + 'static) {
    std::thread::spawn(|| futures::executor::block_on(task));
}

#[cfg(target_arch = "wasm32")]
pub(super) use wasm_bindgen_futures::spawn_local as spawn;

#[cfg(not(target_arch = "wasm32"))]
async fn connect(
    url: &str,
) -> Result<(impl Sink<Vec<u8>, Error: Send> + use<>, impl Stream<Item = Incoming> + use<>), String> {
    use async_tungstenite::stream::Stream as MaybeTls;
    use async_tungstenite::tungstenite::protocol::WebSocketConfig;
    use async_tungstenite::tungstenite::{Error, Message};

    let largest = Some(2 * coyote_protocol::LARGEST_MESSAGE);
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
            Ok(Message::Binary(bytes)) => Some(Ok(bytes.into())),
            Ok(Message::Text(farewell)) => Some(Err(farewell.to_string())),
            Ok(_) => None,
            Err(Error::Protocol(_)) => Some(Err("it closed the connection".to_owned())),
            Err(error) => Some(Err(error.to_string())),
        })
    });
    Ok((sink.with(|bytes| future::ok::<_, Error>(Message::binary(bytes))), incoming))
}

#[cfg(target_arch = "wasm32")]
async fn connect(url: &str) -> Result<(impl Sink<Vec<u8>> + use<>, impl Stream<Item = Incoming> + use<>), String> {
    use ws_stream_wasm::{WsErr, WsMessage, WsMeta};

    // A browser does not tell a page why.
    let (_, socket) = WsMeta::connect(url, None).await.map_err(|_| "it is down, or it refused the connection")?;
    let (sink, stream) = socket.split();
    let incoming = stream.map(|message| match message {
        WsMessage::Binary(bytes) => Ok(bytes),
        WsMessage::Text(farewell) => Err(farewell),
    });
    Ok((sink.with(|bytes| future::ok::<_, WsErr>(WsMessage::Binary(bytes))), incoming))
}
