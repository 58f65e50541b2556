//! matchbox's WebRTC socket, with its signals passed through the meeting and its defaults made safe.
//!
//! Invariant: whatever happens here, the room goes on. If matchbox stops, its peers are relayed.

use std::sync::{Arc, Mutex};

use coyote_protocol::{Ice, Signal};
use coyote_rollback::Peer;
use futures::StreamExt;
use futures::channel::mpsc;
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig, SignalingError, Signaller,
    SignallerBuilder, WebRtcSocket,
};
use uuid::Uuid;

use super::websocket::spawn;
use super::{Carried, Carrier};

const RELIABLE: usize = 0;
const UNRELIABLE: usize = 1;

pub(super) struct WebRtc {
    socket: WebRtcSocket,
    events: mpsc::UnboundedSender<PeerEvent>,
    requests: mpsc::UnboundedReceiver<PeerRequest>,
}

/// matchbox's end of the two queues.
#[derive(Debug)]
struct Bridge {
    events: mpsc::UnboundedReceiver<PeerEvent>,
    requests: mpsc::UnboundedSender<PeerRequest>,
}

#[derive(Debug)]
struct BridgeOnce(Mutex<Option<Bridge>>);

impl WebRtc {
    /// `None` where WebRTC cannot work.
    pub fn start(ice: &Ice) -> Option<Self> {
        can_work().then_some(())?;
        let ((events, bridge_events), (bridge_requests, requests)) = (mpsc::unbounded(), mpsc::unbounded());
        let bridge = BridgeOnce(Mutex::new(Some(Bridge { events: bridge_events, requests: bridge_requests })));
        let is_udp = |url: &&String| !url.starts_with("turns:") && !url.ends_with("=tcp");
        let urls = ice.urls().iter().filter(|url| cfg!(target_arch = "wasm32") || is_udp(url)).cloned().collect();
        let (username, credential) = ice.login().cloned().unzip();
        // Left to itself, matchbox would ask a public STUN server.
        let builder = WebRtcSocket::builder("").ice_server(RtcIceServerConfig { urls, username, credential });
        let builder = builder.signaller_builder(Arc::new(bridge)).signaling_keep_alive_interval(None);
        let (socket, message_loop) = builder.add_reliable_channel().add_unreliable_channel().build();
        spawn(async { drop(message_loop.await) });
        Some(Self { socket, events, requests })
    }
}

impl Carrier for WebRtc {
    fn call(&mut self, peer: Peer) {
        let _ = self.events.unbounded_send(PeerEvent::NewPeer(to_matchbox(peer)));
    }

    /// The server cleans signals too, but it need not be ours.
    fn signal(&mut self, from: Peer, signal: &Signal) {
        let data = match signal.cleaned() {
            Some(Signal::Offer(sdp)) => PeerSignal::Offer(sdp),
            Some(Signal::Answer(sdp)) => PeerSignal::Answer(sdp),
            Some(Signal::Candidate(json)) => PeerSignal::IceCandidate(json),
            None => return,
        };
        let _ = self.events.unbounded_send(PeerEvent::Signal { sender: to_matchbox(from), data });
    }

    fn take_signals(&mut self) -> Vec<(Peer, Signal)> {
        let signals = std::iter::from_fn(|| self.requests.try_recv().ok()).filter_map(|request| {
            let PeerRequest::Signal { receiver, data } = request else { return None };
            let signal = match data {
                PeerSignal::Offer(sdp) => Signal::Offer(sdp),
                PeerSignal::Answer(sdp) => Signal::Answer(sdp),
                PeerSignal::IceCandidate(json) => Signal::Candidate(json),
            };
            Some((from_matchbox(receiver), signal))
        });
        signals.collect()
    }

    fn receive(&mut self) -> Vec<Carried> {
        let changes = self.socket.try_update_peers().unwrap_or_default().into_iter().map(|(peer, state)| match state {
            PeerState::Connected => Carried::Opened(from_matchbox(peer)),
            PeerState::Disconnected => Carried::Closed(from_matchbox(peer)),
        });
        let messages =
            [RELIABLE, UNRELIABLE].into_iter().flat_map(|channel| self.socket.channel_mut(channel).receive());
        changes.chain(messages.map(|(peer, bytes)| Carried::Bytes(from_matchbox(peer), bytes.into()))).collect()
    }

    fn send(&mut self, to: Peer, bytes: Vec<u8>, reliably: bool) {
        let channel = self.socket.channel_mut(if reliably { RELIABLE } else { UNRELIABLE });
        // This fails only once the socket has stopped, which the missing echoes will show.
        let _ = channel.try_send(bytes.into(), to_matchbox(to));
    }
}

/// Native WebRTC joins the multicast group that browsers' addresses are looked up in, and panics
/// if it cannot, as on a machine with no default route.
fn can_work() -> bool {
    use std::net::{Ipv4Addr, UdpSocket};
    let join = |socket: UdpSocket| socket.join_multicast_v4(&Ipv4Addr::new(224, 0, 0, 251), &Ipv4Addr::UNSPECIFIED);
    cfg!(target_arch = "wasm32") || UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).and_then(join).is_ok()
}

fn to_matchbox(peer: Peer) -> PeerId {
    PeerId(Uuid::from_u128(peer.0.into()))
}

fn from_matchbox(peer: PeerId) -> Peer {
    Peer(peer.0.as_u128() as u32)
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl SignallerBuilder for BridgeOnce {
    async fn new_signaller(&self, _: Option<u16>, _: String) -> Result<Box<dyn Signaller>, SignalingError> {
        let bridge = self.0.lock().ok().and_then(|mut bridge| bridge.take());
        Ok(Box::new(bridge.ok_or_else(|| SignalingError::UserImplementationError("asked twice".to_owned()))?))
    }
}

#[cfg_attr(not(target_arch = "wasm32"), async_trait)]
#[cfg_attr(target_arch = "wasm32", async_trait(?Send))]
impl Signaller for Bridge {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        let _ = self.requests.unbounded_send(request);
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        // An end of signals in mid-handshake panics, so the socket ends by its channels closing instead.
        match self.events.next().await {
            Some(event) => Ok(event),
            None => std::future::pending().await,
        }
    }
}
