//! Bytes from outside get errors: no panic, no large allocation, and the match goes on.
//!
//! Replays are in `replays.rs`, the lobby's messages in `coyote-net`, and a match's in
//! `coyote-session`.

use coyote_content::Content;
use coyote_core::{Events, MatchSetup};
use coyote_lab::Lineup;
use coyote_rollback::Simulation;
use coyote_socket::PeerId;
use coyote_socket::protocol::{Event, Handshake, Ice, Request, Secret, Signal, VERSION};
use coyote_tests::BARE_KEY;

use super::{mangled, scaled, seeds, within};

fn signals() -> [Signal; 3] {
    let sdp = |role| {
        let fingerprint = ["AB"; 32].join(":");
        format!(
            "a=ice-ufrag:user\r\na=ice-pwd:{}\r\na=setup:{role}\r\na=fingerprint:sha-256 {fingerprint}\r\n\
             a=candidate:1 1 udp 9 10.0.0.2 5000 typ host\r\n",
            "p".repeat(22)
        )
    };
    let candidate = r#"{"candidate":"candidate:1 1 udp 99 10.0.0.2 5000 typ srflx"}"#;
    [
        Signal::Offer(sdp("actpass")),
        Signal::Answer(sdp("active")),
        Signal::Candidate(candidate.into()),
    ]
}

#[test]
fn what_passes_between_server_and_client_is_refused_or_comes_out_clean() {
    let (peer, secret) = (PeerId(2), Secret([7; 32]));
    let ice = Ice::try_from(vec!["turn:a:b@[::1]:9?transport=udp".to_owned()]).unwrap();
    let requests =
        [Request::Join(VERSION, secret, BARE_KEY), Request::Relay(vec![(peer, vec![1; 40])])];
    let requests = requests
        .into_iter()
        .chain(signals().map(|signal| Request::Signal(peer, Handshake { attempt: 1, signal })));
    let events = [
        Event::Welcome(peer, ice),
        Event::Present(secret.identity(BARE_KEY)),
        Event::Relay(peer, vec![1; 40]),
    ];
    let honest: Vec<_> =
        requests.map(|request| request.encode()).chain(events.iter().map(Event::encode)).collect();
    let mut cleaned = 0;
    for (seed, mut rng) in seeds(20_000) {
        let bytes = mangled(&mut rng, &honest[seed as usize % honest.len()]);
        within(2, || {
            drop(Event::decode(&bytes));
            let Some(Request::Signal(_, signal)) = Request::decode(&bytes) else { return };
            let Some(clean) = signal.cleaned() else { return };
            assert_eq!(clean.cleaned(), Some(clean), "seed {seed}");
            cleaned += 1;
        });
    }
    assert!(cleaned > 50, "{cleaned}");
}

#[test]
fn a_hosts_rules_are_refused_or_can_be_played() {
    let simulation = Lineup::new(3, 0).simulation(&Content::stock()).unwrap();
    let (honest, mut played) = (serde_json::to_vec(simulation.setup()).unwrap(), 0);
    let digits: Vec<_> = (0..honest.len()).filter(|at| honest[*at].is_ascii_digit()).collect();
    for (seed, mut rng) in seeds(1500) {
        let mut bytes = if seed % 2 == 0 { mangled(&mut rng, &honest) } else { honest.clone() };
        if seed % 2 == 1 {
            let at = digits[rng.usize(..digits.len())];
            bytes.splice(at..=at, ["0", "-9", "99", "65535", "1e30"][rng.usize(..5)].bytes());
        }
        within(8, || {
            let Ok(setup) = serde_json::from_slice::<MatchSetup>(&bytes) else { return };
            let (simulation, mut events) = (Simulation::new(setup), Events::default());
            let mut state = simulation.first_state();
            for _ in 0..240 {
                let inputs = bytemuck::cast([(); 12].map(|()| rng.u8(..)));
                simulation.step(&mut state, &inputs, &mut events);
            }
            played += 1;
        });
    }
    assert!((50..scaled(750)).contains(&played), "{played}");
}
