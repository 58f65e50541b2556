//! matchbox's WebRTC socket, with its panics contained and its defaults made safe.
//!
//! Invariant: the socket keeps both channels for as long as it lives. Dropping either would end
//! every connection, so GGRS never gets to own one.

use std::collections::HashMap;

use futures::channel::oneshot;
use matchbox_socket::{MessageLoopFuture, PeerId, PeerState, RtcIceServerConfig, SignalingError, WebRtcSocket};

use crate::Link;
use crate::messages::{Assembler, Message};

const RELIABLE: usize = 0;
const UNRELIABLE: usize = 1;

/// Something that came from the room.
pub(crate) enum Arrival {
    Joined(PeerId),
    Left(PeerId),
    Message(PeerId, Message),
    Packet(PeerId, Vec<u8>),
}

pub(crate) struct Transport {
    socket: WebRtcSocket,
    ended: oneshot::Receiver<String>,
    assemblers: HashMap<PeerId, Assembler>,
}

impl Transport {
    pub fn connect(link: &Link) -> Self {
        // Left to itself, matchbox would ask a public STUN server.
        let no_ice = RtcIceServerConfig { urls: Vec::new(), username: None, credential: None };
        let builder = WebRtcSocket::builder(link.websocket()).ice_server(no_ice).reconnect_attempts(Some(1));
        let (socket, message_loop) = builder.add_reliable_channel().add_unreliable_channel().build();
        let (report, ended) = oneshot::channel();
        spawn(message_loop, report);
        Self { socket, ended, assemblers: HashMap::new() }
    }

    /// Our id, once the server has let us in.
    pub fn id(&mut self) -> Option<PeerId> {
        self.socket.id()
    }

    /// Why the socket has stopped, if it has.
    pub fn failure(&mut self) -> Option<String> {
        // With no default route, matchbox's loop panics at the first handshake and never reports.
        self.ended
            .try_recv()
            .unwrap_or_else(|_| Some("WebRTC could not start; is this machine on a network?".to_owned()))
    }

    /// Everything that has come since the last call. A peer's last words come before its leaving.
    pub fn receive(&mut self) -> Vec<Arrival> {
        let changes = self.socket.try_update_peers().unwrap_or_default();
        let with_state = |wanted| changes.iter().filter(move |(_, state)| *state == wanted).map(|(peer, _)| *peer);
        let mut arrivals: Vec<_> = with_state(PeerState::Connected).map(Arrival::Joined).collect();
        for (peer, chunk) in self.socket.channel_mut(RELIABLE).receive() {
            arrivals.extend(
                self.assemblers.entry(peer).or_default().push(&chunk).map(|message| Arrival::Message(peer, message)),
            );
        }
        let packets = self.socket.channel_mut(UNRELIABLE).receive();
        arrivals.extend(packets.into_iter().map(|(peer, packet)| Arrival::Packet(peer, packet.into())));
        for peer in with_state(PeerState::Disconnected) {
            self.assemblers.remove(&peer);
            arrivals.push(Arrival::Left(peer));
        }
        arrivals
    }

    pub fn say(&mut self, peer: PeerId, message: &Message) {
        message.chunks().into_iter().for_each(|chunk| self.send(RELIABLE, peer, chunk));
    }

    pub fn send_packet(&mut self, peer: PeerId, packet: Vec<u8>) {
        self.send(UNRELIABLE, peer, packet);
    }

    fn send(&mut self, channel: usize, peer: PeerId, bytes: Vec<u8>) {
        // This fails only once the socket has stopped, which `failure` reports.
        let _ = self.socket.channel_mut(channel).try_send(bytes.into(), peer);
    }
}

fn spawn(message_loop: MessageLoopFuture, report: oneshot::Sender<String>) {
    let task = async move {
        let cause = match message_loop.await {
            Ok(()) => "the socket was closed".to_owned(),
            Err(matchbox_socket::Error::ConnectionFailed(cause) | matchbox_socket::Error::Disconnected(cause)) => {
                describe(cause)
            }
        };
        let _ = report.send(cause);
    };
    #[cfg(target_arch = "wasm32")]
    wasm_bindgen_futures::spawn_local(task);
    #[cfg(not(target_arch = "wasm32"))]
    std::thread::spawn(|| futures::executor::block_on(task));
}

fn describe(error: SignalingError) -> String {
    match error {
        SignalingError::NegotiationFailed(cause) => describe(*cause),
        SignalingError::WebSocket(cause) => cause.to_string(),
        other => other.to_string(),
    }
}
