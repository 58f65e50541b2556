//! Finds out whether friends will reach this machine on the internet, and says what to try if not.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Serialize;

use crate::protocol::Signal;
use crate::transport::nostr::RelayProbe;
use crate::transport::{
    DataChannel, IcePolicy, LONGEST_STEP, Network, RealNetwork, Report, Side, WebRtc,
};
use crate::{Ice, Internet, RelayFault};

/// How long a STUN or TURN server gets, and how long the others then get for more addresses.
const PATIENCE: Duration = Duration::from_secs(5);
const AFTERMATH: Duration = Duration::from_secs(1);
/// A relay's time is known only roughly, so a smaller offset is not the clock's fault.
const CLOCK_TOLERANCE: i64 = 60;

/// A test of the connection, which takes up to ten seconds. It writes to each relay and reads that
/// back, and asks each STUN and TURN server for an address.
pub struct Doctor {
    network: Box<dyn Network>,
    relays: Vec<(String, RelayProbe, Option<RelayCheck>)>,
    has_webrtc: bool,
    servers: Vec<(String, Gathering)>,
    /// One attempt with every STUN server, which shows whether they all see the same address.
    together: Option<Gathering>,
}

/// An attempt that calls nobody, and only gathers the addresses that servers give it.
struct Gathering {
    channel: Box<dyn DataChannel>,
    kind: &'static str,
    addresses: BTreeSet<String>,
    age: Duration,
    ends_at: Duration,
}

/// What a [`Doctor`] has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnosis {
    /// The conclusion.
    pub verdict: Verdict,
    /// Whether some relay works, or is only busy, and there is WebRTC.
    pub can_make_room: bool,
    /// Each relay.
    pub relays: Vec<RelayCheck>,
    /// Each STUN and TURN server.
    pub ice: Vec<IceCheck>,
    /// Roughly how far this machine's clock is ahead, if a relay minded. The socket allows for it.
    pub clock_error_seconds: Option<i64>,
}

/// Whether friends will reach this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A TURN server works, so they will from any network.
    Reachable,
    /// Most will. A friend behind a strict NAT may need a TURN server.
    MostlyReachable,
    /// This network's NAT is strict: it gives each destination another address.
    NeedsTurn,
    /// No STUN server answers, so only those on this network will.
    LocalOnly,
    /// Every relay that answers is limiting this address for now.
    RelaysBusy,
    /// No relay takes this machine's time.
    WrongClock,
    /// No relay works.
    NoRelay,
    /// WebRTC is turned off, or there is no network.
    NoWebRtc,
}

/// How one relay did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RelayCheck {
    /// Its address.
    pub url: String,
    /// The milliseconds from writing an event to reading it back, if that worked.
    pub round_trip_ms: Option<u64>,
    /// Why not, otherwise.
    #[serde(flatten)]
    pub fault: Option<RelayFault>,
    #[serde(skip)]
    clock_offset: i64,
}

/// How one STUN or TURN server did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct IceCheck {
    /// Its address, without any login.
    pub url: String,
    /// Whether it gave this machine an address.
    pub works: bool,
}

impl Doctor {
    /// Starts the test. This contacts the relays and the ICE servers of `internet`, and the servers
    /// in `turn`, so ask the player first.
    pub fn new(internet: &Internet, turn: &Ice) -> Self {
        Self::on(RealNetwork, internet, turn)
    }

    pub(crate) fn on(network: impl Network, internet: &Internet, turn: &Ice) -> Self {
        let probes = internet.all_relays().map(|url| RelayProbe::new(url.clone(), &network));
        let relays =
            internet.relays().zip(probes).map(|(url, it)| (url.to_owned(), it, None)).collect();
        let given = [Vec::from(internet.ice().clone()), Vec::from(turn.clone())].concat();
        let (mut webrtc, mut servers, mut stun) = (network.webrtc(), Vec::new(), Vec::new());
        let mut gather = |urls: &[String]| Gathering::begin(webrtc.as_deref_mut()?, urls.to_vec());
        for text in given {
            stun.extend(text.trim().starts_with("stun:").then(|| text.clone()));
            servers.extend(gather(&[text]));
        }
        let together = (stun.len() > 1).then(|| gather(&stun)).flatten().map(|(_, it)| it);
        Self { has_webrtc: webrtc.is_some(), network: Box::new(network), relays, servers, together }
    }

    /// Goes on for `elapsed`. Call it once a frame, until it gives its diagnosis.
    pub fn update(&mut self, elapsed: Duration) -> Option<Diagnosis> {
        self.network.pass_time(elapsed);
        for (url, probe, check) in self.relays.iter_mut().filter(|(.., check)| check.is_none()) {
            *check = probe.update(elapsed, &*self.network).map(|result| RelayCheck {
                url: url.clone(),
                round_trip_ms: result.as_ref().ok().map(|echo| echo.round_trip.as_millis() as u64),
                clock_offset: result.as_ref().map_or(0, |echo| echo.clock_offset),
                fault: result.err(),
            });
        }
        let gatherings = self.servers.iter_mut().map(|(_, it)| it).chain(&mut self.together);
        let unfinished = gatherings.map(|it| it.update(elapsed)).filter(|is_over| !is_over).count();
        let relays: Option<Vec<_>> = self.relays.iter().map(|(.., check)| check.clone()).collect();
        relays.filter(|_| unfinished == 0).map(|relays| self.conclude(relays))
    }

    fn conclude(&self, relays: Vec<RelayCheck>) -> Diagnosis {
        let most_from = |kind| {
            let of_kind = self.servers.iter().filter(|(_, it)| it.kind == kind);
            of_kind.map(|(_, it)| it.addresses.len()).max().unwrap_or_default()
        };
        let from_all = self.together.as_ref().map_or(0, |it| it.addresses.len());
        let has =
            |is_it: fn(&RelayFault) -> bool| relays.iter().flat_map(|it| &it.fault).any(is_it);
        let verdict = match relays.iter().any(|relay| relay.fault.is_none()) {
            _ if !self.has_webrtc => Verdict::NoWebRtc,
            false if has(|it| matches!(it, RelayFault::Busy(_))) => Verdict::RelaysBusy,
            false if has(|it| matches!(it, RelayFault::WrongClock(_))) => Verdict::WrongClock,
            false => Verdict::NoRelay,
            true if most_from("relay") > 0 => Verdict::Reachable,
            true if most_from("srflx") == 0 => Verdict::LocalOnly,
            true if from_all > most_from("srflx") => Verdict::NeedsTurn,
            true => Verdict::MostlyReachable,
        };
        let offset = relays.iter().map(|relay| relay.clock_offset).max_by_key(|it| it.abs());
        let ice = self.servers.iter();
        Diagnosis {
            verdict,
            can_make_room: !matches!(
                verdict,
                Verdict::NoWebRtc | Verdict::WrongClock | Verdict::NoRelay
            ),
            ice: ice
                .map(|(url, it)| IceCheck { url: url.clone(), works: !it.addresses.is_empty() })
                .collect(),
            clock_error_seconds: offset.filter(|it| it.abs() > CLOCK_TOLERANCE).map(|it| -it),
            relays,
        }
    }
}

impl Gathering {
    /// Also gives the first server's address without its login.
    fn begin(webrtc: &mut (dyn WebRtc + '_), urls: Vec<String>) -> Option<(String, Self)> {
        let ice = Ice::try_from(urls).ok()?;
        let is_turn = ice.login().is_some();
        let (policy, kind) =
            if is_turn { (IcePolicy::Relay, "relay") } else { (IcePolicy::All, "srflx") };
        let channel = webrtc.open(Side::Caller, &ice, policy);
        let gathering = Self {
            channel,
            kind,
            addresses: BTreeSet::new(),
            age: Duration::ZERO,
            ends_at: PATIENCE,
        };
        Some((ice.urls().first()?.clone(), gathering))
    }

    /// Says whether it is over.
    fn update(&mut self, elapsed: Duration) -> bool {
        self.age += elapsed.min(LONGEST_STEP);
        for report in self.channel.take_reports() {
            let Report::Signal(Signal::Candidate(json)) = report else { continue };
            if let [_, _, _, _, address, port, "typ", kind, ..] = Vec::from_iter(
                json.split([' ', '"']).skip_while(|word| !word.starts_with("candidate:")),
            )[..]
                && kind == self.kind
            {
                self.addresses.insert(format!("{address} {port}"));
                self.ends_at = self.ends_at.min(self.age + AFTERMATH);
            }
        }
        self.age >= self.ends_at
    }
}
