//! Bare websockets to a server on this machine.

use std::net::TcpStream;
use std::time::Duration;

use coyote_socket::protocol::{Event, Request, Secret, VERSION};
use coyote_socket::{PeerId, PublicKey};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

/// The key of every bare client. The server only passes it on.
pub const BARE_KEY: PublicKey = PublicKey([9; 32]);

/// A server's `http://HOST:PORT/`.
pub struct Loopback(pub String);

/// A client that does only what it is told to.
pub struct Socket {
    /// The websocket.
    pub inner: WebSocket<TcpStream>,
    /// Its id, once it has joined.
    pub id: PeerId,
}

impl Loopback {
    /// A plain connection.
    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.0.trim_start_matches("http://").trim_end_matches('/'))
            .expect("the server is up");
        stream.set_read_timeout(Some(Duration::from_secs(100))).expect("the timeout is not zero");
        stream
    }

    /// A websocket to `room` that has said nothing yet.
    pub fn open(&self, room: &str) -> Result<Socket, String> {
        self.open_for(room, "")
    }

    /// The same, with this as its `X-Forwarded-For`.
    pub fn open_for(&self, room: &str, forwarded: &str) -> Result<Socket, String> {
        let address = format!("ws://test/rooms/{room}").parse().map_err(|_| "that is no room")?;
        let request = ClientRequestBuilder::new(address).with_header("X-Forwarded-For", forwarded);
        let (inner, _) =
            tungstenite::client(request, self.connect()).map_err(|error| error.to_string())?;
        Ok(Socket { inner, id: PeerId(0) })
    }

    /// Joins `room`, or gives the reason for the refusal.
    pub fn join(&self, room: &str) -> Result<Socket, String> {
        let mut socket = self.open(room)?;
        socket.send(&Request::Join(VERSION, Secret([(); 32].map(|()| fastrand::u8(..))), BARE_KEY));
        let Event::Welcome(id, _) = socket.hear()? else { panic!("the welcome comes first") };
        Ok(Socket { id, ..socket })
    }
}

impl Socket {
    /// Says whether it could still be sent.
    pub fn send(&mut self, request: &Request) -> bool {
        self.inner.send(Message::binary(request.encode())).is_ok()
    }

    /// The next event, or the server's last words.
    pub fn hear(&mut self) -> Result<Event, String> {
        match self.inner.read().map_err(|error| error.to_string())? {
            Message::Binary(bytes) => Ok(Event::decode(&bytes).expect("the server makes sense")),
            other => Err(other.to_string()),
        }
    }

    /// Reads on to the server's last words.
    pub fn farewell(&mut self) -> String {
        std::iter::repeat_with(|| self.hear())
            .find_map(Result::err)
            .expect("it reads until there is one")
    }
}
