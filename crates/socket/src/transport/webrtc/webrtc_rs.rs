//! An attempt on webrtc-rs, the library below matchbox, with the channels that matchbox opens.
//!
//! Invariant: under [`IcePolicy::Relay`] every packet goes to a TURN server. Leaving candidates out
//! of the signals would not do that, since they would still send their connectivity checks.

use std::pin::pin;
use std::sync::Arc;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender};
use futures::{StreamExt, future};
use matchbox_socket::async_trait::async_trait;
use rtc::ice::mdns::MulticastDnsMode;
use serde_json::json;
use webrtc::data_channel::{DataChannel as Channel, DataChannelEvent, RTCDataChannelInit};
use webrtc::error::Result;
use webrtc::peer_connection::{
    PeerConnection, PeerConnectionBuilder, PeerConnectionEventHandler, RTCConfigurationBuilder,
    RTCIceServer, RTCIceTransportPolicy, RTCPeerConnectionIceEvent, RTCPeerConnectionState,
    RTCSessionDescription, SettingEngineBuilder,
};
use webrtc::runtime::SmolRuntime;

use super::channel_ids;
use super::desktop::has_mdns;
use super::queues::{Order, Queues};
use crate::protocol::Signal;
use crate::transport::websocket::spawn;
use crate::transport::{DataChannel, IcePolicy, Received, Report, Side};

#[derive(Clone)]
struct Reporter(UnboundedSender<Report>);

struct Connection {
    connection: Box<dyn PeerConnection>,
    reporter: Reporter,
}

pub(super) fn open(side: Side, servers: RTCIceServer, policy: IcePolicy) -> Box<dyn DataChannel> {
    let (queues, orders, reports) = Queues::new();
    spawn(async move {
        let reporter = Reporter(reports);
        let run = async {
            let connection = Connection::new(servers, policy, reporter.clone()).await?;
            let ending = connection.run(side, orders).await;
            // One that is only dropped keeps its sockets, and its TURN allocations.
            ending.and(connection.connection.close().await)
        };
        if let Err(error) = run.await {
            tracing::debug!("WebRTC gave up: {error}");
        }
        reporter.report(Report::Closed);
    });
    Box::new(queues)
}

impl Connection {
    async fn new(servers: RTCIceServer, policy: IcePolicy, reporter: Reporter) -> Result<Self> {
        let (policy, mdns) = match policy {
            IcePolicy::All if has_mdns() => {
                (RTCIceTransportPolicy::All, MulticastDnsMode::QueryOnly)
            }
            IcePolicy::All => (RTCIceTransportPolicy::All, MulticastDnsMode::Disabled),
            // The policy does not cover the mDNS socket. It would look up a peer's `.local` names,
            // and would send the checks for any candidate on port 5353 straight to that peer.
            IcePolicy::Relay => (RTCIceTransportPolicy::Relay, MulticastDnsMode::Disabled),
        };
        let configuration = RTCConfigurationBuilder::new()
            .with_ice_servers(vec![servers])
            .with_ice_transport_policy(policy);
        let connection = PeerConnectionBuilder::new()
            .with_configuration(configuration.build())
            .with_setting_engine(SettingEngineBuilder::new().with_multicast_dns_mode(mdns).build())
            .with_runtime(Arc::new(SmolRuntime))
            .with_handler(Arc::new(reporter.clone()))
            .with_udp_addrs(vec!["0.0.0.0:0", "[::]:0"])
            .build()
            .await?;
        Ok(Self { connection: Box::new(connection), reporter })
    }

    /// Returns when the channel has closed, or is no longer wanted.
    async fn run(&self, side: Side, orders: UnboundedReceiver<Order>) -> Result<()> {
        let create = |id| {
            let settings = RTCDataChannelInit {
                negotiated: Some(id),
                ordered: false,
                max_retransmits: Some(0),
                ..Default::default()
            };
            self.connection.create_data_channel("coyote", Some(settings))
        };
        let [ours, theirs] = channel_ids(side);
        let (ours, theirs) = (create(ours).await?, create(theirs).await?);
        if side == Side::Caller {
            self.describe(self.connection.create_offer(None).await?, Signal::Offer).await?;
        }
        // A channel's events must be read, or they hold up the whole connection.
        let (on_ours, on_theirs) = (pin!(self.listen(&*ours)), pin!(self.listen(&*theirs)));
        let (obeying, listening) =
            (pin!(self.obey(&*ours, orders)), future::select(on_ours, on_theirs));
        match future::select(obeying, listening).await {
            future::Either::Left((ending, _)) => ending,
            future::Either::Right(_) => Ok(()),
        }
    }

    async fn obey(
        &self,
        channel: &dyn Channel,
        mut orders: UnboundedReceiver<Order>,
    ) -> Result<()> {
        let connection = &self.connection;
        while let Some(order) = orders.next().await {
            match order {
                // A send that fails is a packet that is lost, and a candidate that does is one path
                // less.
                Order::Send(bytes) => drop(channel.send(bytes.as_slice().into()).await),
                Order::Signal(Signal::Candidate(json)) => self.add_candidate(&json).await,

                Order::Signal(Signal::Answer(sdp)) => {
                    connection.set_remote_description(RTCSessionDescription::answer(sdp)?).await?;
                }
                Order::Signal(Signal::Offer(sdp)) => {
                    connection.set_remote_description(RTCSessionDescription::offer(sdp)?).await?;
                    self.describe(connection.create_answer(None).await?, Signal::Answer).await?;
                }
            }
        }
        Ok(())
    }

    async fn add_candidate(&self, json: &str) {
        if let Ok(candidate) = serde_json::from_str(json) {
            drop(self.connection.add_ice_candidate(candidate).await);
        }
    }

    async fn listen(&self, channel: &dyn Channel) {
        while let Some(event) = channel.poll().await {
            match event {
                DataChannelEvent::OnOpen => self.reporter.report(Report::Opened),
                DataChannelEvent::OnMessage(message) => {
                    self.reporter.report(Report::Bytes(Received::now(message.data)));
                }
                DataChannelEvent::OnClose => return,
                _ => {}
            }
        }
    }

    /// It is signalled before it is set, so that it is ahead of its candidates.
    async fn describe(
        &self,
        description: RTCSessionDescription,
        signal: fn(String) -> Signal,
    ) -> Result<()> {
        self.reporter.report(Report::Signal(signal(description.sdp.clone())));
        self.connection.set_local_description(description).await
    }
}

impl Reporter {
    fn report(&self, report: Report) {
        // This fails only once the attempt has been dropped.
        let _ = self.0.unbounded_send(report);
    }
}

#[async_trait]
impl PeerConnectionEventHandler for Reporter {
    async fn on_ice_candidate(&self, event: RTCPeerConnectionIceEvent) {
        if let Ok(found) = event.candidate.to_json() {
            let json = json!({"candidate": found.candidate}).to_string();
            self.report(Report::Signal(Signal::Candidate(json)));
        }
    }

    /// A peer that vanishes never closes the channel.
    async fn on_connection_state_change(&self, state: RTCPeerConnectionState) {
        if state == RTCPeerConnectionState::Failed {
            self.report(Report::Closed);
        }
    }
}
