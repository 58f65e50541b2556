//! WebRTC on a desktop: one matchbox socket for each attempt, with its signals passed through the
//! meeting.
//!
//! Invariant: its one channel is unreliable, so that nothing waits for SCTP to send anything again.

use std::net::{Ipv4Addr, UdpSocket};
use std::sync::{Arc, Mutex};

use coyote_protocol::{Ice, Signal};
use coyote_rollback::Peer;
use futures::StreamExt;
use futures::channel::mpsc;
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig, SignalingError,
    Signaller, SignallerBuilder, WebRtcSocket,
};
use uuid::Uuid;

use super::lookups::{Lookup, Lookups};
use super::websocket::spawn;
use super::{Carrier, Channel, Report, Side};

/// A socket's only peer.
const OTHER: PeerId = PeerId(Uuid::from_u128(1));

/// A TCP candidate is the one thing that wakes WebRTC without a word to the peer. The system
/// refuses to connect to this one, since it is a multicast address.
const NUDGE: &str =
    r#"{"candidate":"candidate:0 1 tcp 1 224.0.0.251 9 typ host tcptype passive","sdpMid":"0"}"#;

#[derive(Default)]
struct Matchbox(Lookups);

struct Socket {
    /// There is none until the ICE servers have been looked up, and there is a network.
    socket: Option<WebRtcSocket>,
    lookups: Vec<Lookup>,
    login: Option<(String, String)>,
    bridge: Arc<BridgeOnce>,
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

/// `None` where WebRTC cannot work.
pub(crate) fn webrtc() -> Option<Box<dyn Carrier>> {
    has_network().then(|| Box::new(Matchbox::default()) as _)
}

/// WebRTC joins the multicast group that browsers' addresses are looked up in, and panics if it
/// cannot, as on a machine with no default route.
fn has_network() -> bool {
    let join = |socket: UdpSocket| {
        socket.join_multicast_v4(&Ipv4Addr::new(224, 0, 0, 251), &Ipv4Addr::UNSPECIFIED)
    };
    UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).and_then(join).is_ok()
}

impl Carrier for Matchbox {
    fn prepare(&mut self, ice: &Ice) {
        self.0.of(ice);
    }

    fn open(&mut self, _: Peer, side: Side, ice: &Ice) -> Box<dyn Channel> {
        let ((events, bridge_events), (bridge_requests, requests)) =
            (mpsc::unbounded(), mpsc::unbounded());
        let bridge = BridgeOnce(Mutex::new(Some(Bridge {
            events: bridge_events,
            requests: bridge_requests,
        })))
        .into();
        if side == Side::Caller {
            let _ = events.unbounded_send(PeerEvent::NewPeer(OTHER));
        }
        Box::new(Socket {
            socket: None,
            lookups: self.0.of(ice),
            login: ice.login().cloned(),
            bridge,
            events,
            requests,
        })
    }
}

impl Socket {
    fn start(&self) -> Option<WebRtcSocket> {
        let urls = self
            .lookups
            .iter()
            .map(Lookup::urls)
            .collect::<Option<Vec<_>>>()
            .filter(|_| has_network())?
            .concat();
        let (username, credential) = self.login.clone().unzip();
        // Left to itself, matchbox would ask a public STUN server.
        let builder =
            WebRtcSocket::builder("").ice_server(RtcIceServerConfig { urls, username, credential });
        let builder =
            builder.signaller_builder(self.bridge.clone()).signaling_keep_alive_interval(None);
        let (socket, message_loop) = builder.add_unreliable_channel().build();
        spawn(async { drop(message_loop.await) });
        Some(socket)
    }
}

impl Channel for Socket {
    fn signal(&mut self, signal: Signal) {
        let data = match signal {
            Signal::Offer(sdp) => PeerSignal::Offer(sdp),
            Signal::Answer(sdp) => PeerSignal::Answer(sdp),
            Signal::Candidate(json) => PeerSignal::IceCandidate(json),
            Signal::Opened => return,
        };
        let _ = self.events.unbounded_send(PeerEvent::Signal { sender: OTHER, data });
    }

    fn send(&mut self, bytes: Vec<u8>) {
        // This fails only once the socket has stopped, which the missing echoes will show.
        let _ =
            self.socket.as_mut().map(|socket| socket.channel_mut(0).try_send(bytes.into(), OTHER));
    }

    fn take_reports(&mut self) -> Vec<Report> {
        self.socket = self.socket.take().or_else(|| self.start());
        let Some(socket) = &mut self.socket else { return Vec::new() };
        let signals = std::iter::from_fn(|| self.requests.try_recv().ok()).filter_map(|request| {
            let PeerRequest::Signal { data, .. } = request else { return None };
            Some(Report::Signal(match data {
                PeerSignal::Offer(sdp) => Signal::Offer(sdp),
                PeerSignal::Answer(sdp) => Signal::Answer(sdp),
                PeerSignal::IceCandidate(json) => Signal::Candidate(json),
            }))
        });
        let changes = socket.try_update_peers().unwrap_or_default().into_iter().map(
            |(_, state)| match state {
                PeerState::Connected => Report::Opened,
                PeerState::Disconnected => Report::Closed,
            },
        );
        let messages = socket
            .channel_mut(0)
            .receive()
            .into_iter()
            .map(|(_, bytes)| Report::Bytes(bytes.into()));
        let reports: Vec<_> = signals.chain(messages).chain(changes).collect();
        // The channel is made unreliable only when WebRTC next wakes, and never if it is data that
        // wakes it.
        if reports.iter().any(|report| matches!(report, Report::Opened)) {
            self.signal(Signal::Candidate(NUDGE.to_owned()));
        }
        reports
    }
}

#[async_trait]
impl SignallerBuilder for BridgeOnce {
    async fn new_signaller(
        &self,
        _: Option<u16>,
        _: String,
    ) -> Result<Box<dyn Signaller>, SignalingError> {
        let bridge = self.0.lock().ok().and_then(|mut bridge| bridge.take());
        Ok(Box::new(
            bridge
                .ok_or_else(|| SignalingError::UserImplementationError("asked twice".to_owned()))?,
        ))
    }
}

#[async_trait]
impl Signaller for Bridge {
    async fn send(&mut self, request: PeerRequest) -> Result<(), SignalingError> {
        let _ = self.requests.unbounded_send(request);
        Ok(())
    }

    async fn next_message(&mut self) -> Result<PeerEvent, SignalingError> {
        // An end of signals in mid-handshake panics, so the socket ends by its channels closing
        // instead.
        match self.events.next().await {
            Some(event) => Ok(event),
            None => std::future::pending().await,
        }
    }
}
