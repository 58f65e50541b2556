//! An attempt on matchbox: a socket of its own, whose signals pass through two queues.

use std::sync::{Arc, Mutex};

use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures::{StreamExt, future, select};
use matchbox_socket::async_trait::async_trait;
use matchbox_socket::{
    PeerEvent, PeerId, PeerRequest, PeerSignal, PeerState, RtcIceServerConfig, SignalingError,
    Signaller, SignallerBuilder, WebRtcSocket,
};
use uuid::Uuid;
use webrtc::peer_connection::RTCIceServer;

use super::channel_ids;
use super::panics::spawn_quietly;
use super::queues::{Order, Queues};
use crate::protocol::Signal;
use crate::transport::{DataChannel, Received, Report, Side};

/// A socket's only peer.
const OTHER: PeerId = PeerId(Uuid::from_u128(1));

/// Our end of the two queues. Dropping it reports the attempt as closed, even after a panic.
struct Driver {
    events: UnboundedSender<PeerEvent>,
    requests: UnboundedReceiver<PeerRequest>,
    reports: UnboundedSender<Report>,
}

/// matchbox's end of the two queues.
#[derive(Debug)]
struct Bridge {
    events: UnboundedReceiver<PeerEvent>,
    requests: UnboundedSender<PeerRequest>,
}

#[derive(Debug)]
struct BridgeOnce(Mutex<Option<Bridge>>);

/// An attempt that waits for an offer.
pub(super) fn answer(servers: RTCIceServer) -> Box<dyn DataChannel> {
    let (events, bridge_events) = mpsc::unbounded();
    let (bridge_requests, requests) = mpsc::unbounded();
    let bridge = Bridge { events: bridge_events, requests: bridge_requests };
    let RTCIceServer { urls, username, credential } = servers;
    let servers =
        RtcIceServerConfig { urls, username: Some(username), credential: Some(credential) };
    let (socket, message_loop) = WebRtcSocket::builder("")
        // Left to itself, matchbox would ask a public STUN server.
        .ice_server(servers)
        .signaller_builder(Arc::new(BridgeOnce(Mutex::new(Some(bridge)))))
        .signaling_keep_alive_interval(None)
        .add_unreliable_channel()
        .add_unreliable_channel()
        .build();
    let (queues, orders, reports) = Queues::new();
    let driver = Driver { events, requests, reports };
    spawn_quietly(async { drop(future::join(message_loop, driver.run(socket, orders)).await) });
    Box::new(queues)
}

impl Driver {
    /// Returns when the socket has stopped, or is no longer wanted.
    async fn run(
        mut self,
        mut socket: WebRtcSocket,
        mut orders: UnboundedReceiver<Order>,
    ) -> Option<()> {
        let [ours, theirs] =
            channel_ids(Side::Callee).map(|id| socket.take_channel(id.into()).ok());
        let (ours, mut packets, mut changes) = (ours?, theirs?.fuse(), socket.fuse());
        let sender = ours.sender_clone();
        loop {
            select! {
                order = orders.next() => match order? {
                    Order::Signal(signal) => self.signal(signal),
                    Order::Send(bytes) => sender.unbounded_send((OTHER, bytes.into())).ok()?,
                },
                change = changes.next() => {
                    change.filter(|(_, state)| *state == PeerState::Connected)?;

                    self.reports.unbounded_send(Report::Opened).ok()?;
                },
                packet = packets.next() => {
                    self.reports.unbounded_send(Report::Bytes(Received::now(packet?.1))).ok()?;
                },
                request = self.requests.next() => {
                    let PeerRequest::Signal { data, .. } = request? else { continue };
                    let signal = match data {
                        PeerSignal::Offer(sdp) => Signal::Offer(sdp),
                        PeerSignal::Answer(sdp) => Signal::Answer(sdp),
                        PeerSignal::IceCandidate(json) => Signal::Candidate(json),
                    };
                    self.reports.unbounded_send(Report::Signal(signal)).ok()?;
                },
            }
        }
    }

    fn signal(&self, signal: Signal) {
        let data = match signal {
            Signal::Offer(sdp) => PeerSignal::Offer(sdp),
            Signal::Answer(sdp) => PeerSignal::Answer(sdp),
            Signal::Candidate(json) => PeerSignal::IceCandidate(json),
        };
        let _ = self.events.unbounded_send(PeerEvent::Signal { sender: OTHER, data });
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.reports.unbounded_send(Report::Closed);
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
