//! Bytes from outside get errors: no panic, no large allocation, and the match goes on.
//!
//! Replays are in `replays.rs`, and the lobby's messages in `coyote-net`, to which they are
//! private.

use coyote_content::Content;
use coyote_core::{Events, Input, MatchSetup};
use coyote_lab::Lineup;
use coyote_protocol::{Event, Handshake, Ice, PeerId, Request, Secret, Signal, VERSION};
use coyote_rollback::{MatchId, Mesh, Peer, Simulation};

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
    let requests = [Request::Join(VERSION, secret), Request::Relay(vec![(peer, vec![1; 40])])];
    let requests = requests
        .into_iter()
        .chain(signals().map(|signal| Request::Signal(peer, Handshake { attempt: 1, signal })));
    let events = [
        Event::Welcome(peer, ice),
        Event::Present(secret.voucher()),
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

/// Two players and a spectator. Whatever one sends, `meddle` sees first, with the mesh that it is
/// for.
fn play(mut meddle: impl FnMut(&mut Mesh, Peer, &[u8], bool)) -> Vec<Mesh> {
    let (simulation, seats, id) =
        (Lineup::new(2, 0).simulation(&Content::stock()).unwrap(), [Peer(0), Peer(1)], MatchId(1));
    let players = seats.map(|me| Mesh::play(simulation.clone(), id, &seats, me)).into_iter();
    let mut meshes: Vec<_> = players
        .chain([Mesh::watch(simulation.clone(), id, &seats, Peer(2), Peer(0))])
        .map(|mesh| mesh.ending_at(Some(300)))
        .collect();
    for from in (0..3).cycle().take(1200) {
        let mesh = &mut meshes[from as usize];
        drop(mesh.tick(|_, _| Input::default()));
        let packets = mesh.take_packets().into_iter().map(|sent| (sent, false));
        for ((to, bytes), is_note) in
            packets.chain(mesh.take_notes().into_iter().map(|sent| (sent, true)))
        {
            let Some(mesh) = meshes.get_mut(to.0 as usize) else { continue };
            meddle(mesh, Peer(from), &bytes, is_note);
            give(mesh, Peer(from), &bytes, is_note);
        }
    }
    meshes
}

fn give(mesh: &mut Mesh, from: Peer, bytes: &[u8], is_note: bool) {
    if is_note { mesh.hear(from, bytes) } else { _ = mesh.receive(from, bytes) }
}

#[test]
fn nothing_from_a_stranger_and_nothing_stale_disturbs_a_match() {
    let expected = play(|_, _, _, _| {})[0].game().summary().checksum;
    for (seed, mut rng) in seeds(4) {
        let mut heard = Vec::new();
        let meshes = play(|mesh, from, bytes, is_note| {
            heard.push((bytes.to_vec(), is_note));
            let (old, was_note) = &heard[rng.usize(..heard.len())];
            within(4, || {
                give(mesh, Peer(9), &mangled(&mut rng, old), *was_note);
                give(mesh, Peer(9), old, *was_note);
                give(mesh, from, &[&[2], &old[1..]].concat(), *was_note);
                give(mesh, from, &bytes[..rng.usize(..bytes.len())], is_note);
            });
        });
        assert!(
            meshes
                .iter()
                .all(|mesh| mesh.game().is_over() && mesh.game().summary().checksum == expected),
            "seed {seed}"
        );
    }
}

#[test]
fn nothing_from_a_player_makes_another_panic() {
    let mut disturbed = 0;
    for (_, mut rng) in seeds(150) {
        let (mut heard, mut count) = (Vec::new(), 0);
        within(16, || {
            let meshes = play(|mesh, from, bytes, is_note| {
                if is_note {
                    heard.push(bytes.to_vec());
                }
                count += 1;
                if count % 40 == 0 {
                    // Losing a peer makes the mesh halt, so that there are halt messages to mangle.
                    mesh.lose(Peer(rng.u32(..60)));
                }
                if !heard.is_empty() && rng.u8(..8) == 0 {
                    let old = &heard[rng.usize(..heard.len())];
                    mesh.hear(from, &mangled(&mut rng, old));
                    mesh.receive(from, &mangled(&mut rng, bytes));
                }
            });
            disturbed += usize::from(meshes.iter().any(|mesh| !mesh.game().is_over()));
        });
    }
    assert!(disturbed > 0, "none of it was believed");
}
