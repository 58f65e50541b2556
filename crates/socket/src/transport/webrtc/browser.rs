//! WebRTC in a page: the browser's own, with the channels that matchbox opens on a desktop.
//!
//! matchbox's wrapper of it waits for every STUN server before it signals, never closes a
//! connection, and panics if one opens after it was given up. So it could not be used to try again.

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender};
use js_sys::{JSON, Uint8Array};
use serde_json::json;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    MessageEvent, RtcConfiguration, RtcDataChannel, RtcDataChannelInit, RtcDataChannelType,
    RtcIceCandidateInit, RtcIceTransportPolicy, RtcPeerConnection, RtcPeerConnectionIceEvent,
    RtcSdpType, RtcSessionDescriptionInit,
};

use super::channel_ids;
use super::queues::{Order, Queues};
use crate::protocol::{Ice, Signal};
use crate::transport::{DataChannel, IcePolicy, Received, Report, Side, WebRtc};

struct Browser;

struct Connection {
    connection: RtcPeerConnection,
    ours: RtcDataChannel,
    theirs: RtcDataChannel,
    reports: UnboundedSender<Report>,
    _handlers: [Closure<dyn FnMut(JsValue)>; 4],
}

/// `None` where WebRTC is turned off.
pub(crate) fn webrtc() -> Option<Box<dyn WebRtc>> {
    let class = js_sys::Reflect::get(&js_sys::global(), &"RTCPeerConnection".into()).ok()?;
    class.is_function().then(|| Box::new(Browser) as _)
}

impl WebRtc for Browser {
    fn open(&mut self, side: Side, ice: &Ice, policy: IcePolicy) -> Box<dyn DataChannel> {
        // The browser's objects cannot leave their thread, so a task keeps them.
        let ((queues, orders, reports), ice) = (Queues::new(), ice.clone());
        spawn_local(async move {
            let run = async {
                Connection::new(side, &ice, policy, reports.clone())?.run(side, orders).await
            };
            if let Err(error) = run.await {
                tracing::debug!("WebRTC gave up: {error:?}");
            }
            let _ = reports.unbounded_send(Report::Closed);
        });
        Box::new(queues)
    }
}

impl Connection {
    fn new(
        side: Side,
        ice: &Ice,
        policy: IcePolicy,
        reports: UnboundedSender<Report>,
    ) -> Result<Self, JsValue> {
        let (username, credential) = ice.login().cloned().unwrap_or_default();
        let servers = ice
            .urls()
            .iter()
            .map(|url| json!({"urls": url, "username": username, "credential": credential}));
        let configuration = RtcConfiguration::new();
        configuration
            .set_ice_servers(&JSON::parse(&servers.collect::<serde_json::Value>().to_string())?);
        configuration.set_ice_transport_policy(match policy {
            IcePolicy::All => RtcIceTransportPolicy::All,
            IcePolicy::Relay => RtcIceTransportPolicy::Relay,
        });
        let connection = RtcPeerConnection::new_with_configuration(&configuration)?;
        let [ours, theirs] = channel_ids(side).map(|id| {
            let settings = RtcDataChannelInit::new();
            settings.set_negotiated(true);
            settings.set_id(id);
            settings.set_ordered(false);
            settings.set_max_retransmits(0);
            connection.create_data_channel_with_data_channel_dict("coyote", &settings)
        });
        theirs.set_binary_type(RtcDataChannelType::Arraybuffer);

        let readers: [fn(JsValue) -> Option<Report>; 4] =
            [|_| Some(Report::Opened), |_| Some(Report::Closed), read_message, read_candidate];
        let handlers = readers.map(|read| {
            let reports = reports.clone();
            Closure::<dyn FnMut(JsValue)>::new(move |event| {
                _ = read(event).map(|report| reports.unbounded_send(report))
            })
        });
        let [opened, closed, message, candidate] =
            handlers.each_ref().map(|handler| Some(handler.as_ref().unchecked_ref()));
        ours.set_onopen(opened);
        ours.set_onclose(closed);
        theirs.set_onmessage(message);
        connection.set_onicecandidate(candidate);
        Ok(Self { connection, ours, theirs, reports, _handlers: handlers })
    }

    async fn run(&self, side: Side, mut orders: UnboundedReceiver<Order>) -> Result<(), JsValue> {
        if side == Side::Caller {
            self.describe(self.connection.create_offer(), Signal::Offer).await?;
        }
        while let Some(order) = orders.next().await {
            match order {
                // A send that fails is a packet that is lost, and a candidate that does is one path
                // less.
                Order::Send(bytes) => drop(self.ours.send_with_u8_array(&bytes)),
                Order::Signal(Signal::Candidate(json)) => {
                    let candidate: RtcIceCandidateInit = JSON::parse(&json)?.unchecked_into();
                    let added = self
                        .connection
                        .add_ice_candidate_with_opt_rtc_ice_candidate_init(Some(&candidate));
                    drop(JsFuture::from(added).await);
                }

                Order::Signal(Signal::Answer(sdp)) => self.accept(RtcSdpType::Answer, &sdp).await?,
                Order::Signal(Signal::Offer(sdp)) => {
                    self.accept(RtcSdpType::Offer, &sdp).await?;
                    self.describe(self.connection.create_answer(), Signal::Answer).await?;
                }
            }
        }
        Ok(())
    }

    /// It is signalled before it is set, so that it is ahead of its candidates.
    async fn describe(
        &self,
        made: js_sys::Promise,
        signal: fn(String) -> Signal,
    ) -> Result<(), JsValue> {
        let description: RtcSessionDescriptionInit = JsFuture::from(made).await?.unchecked_into();
        let _ = self
            .reports
            .unbounded_send(Report::Signal(signal(description.get_sdp().unwrap_or_default())));
        JsFuture::from(self.connection.set_local_description(&description)).await.map(drop)
    }

    async fn accept(&self, kind: RtcSdpType, sdp: &str) -> Result<(), JsValue> {
        let description = RtcSessionDescriptionInit::new(kind);
        description.set_sdp(sdp);
        JsFuture::from(self.connection.set_remote_description(&description)).await.map(drop)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.ours.set_onopen(None);
        self.ours.set_onclose(None);
        self.theirs.set_onmessage(None);
        self.connection.set_onicecandidate(None);
        self.connection.close();
    }
}

fn read_message(event: JsValue) -> Option<Report> {
    let buffer: js_sys::ArrayBuffer =
        event.unchecked_into::<MessageEvent>().data().dyn_into().ok()?;
    Some(Report::Bytes(Received::now(Uint8Array::new(&buffer).to_vec())))
}

fn read_candidate(event: JsValue) -> Option<Report> {
    let candidate = event.unchecked_into::<RtcPeerConnectionIceEvent>().candidate()?.candidate();
    Some(Report::Signal(Signal::Candidate(json!({"candidate": candidate}).to_string())))
}
