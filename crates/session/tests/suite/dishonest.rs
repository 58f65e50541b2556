//! Bytes from other machines: no panic, no large allocation, and only a player can disturb a match.

use std::time::Duration;

use coyote_session::{Config, MatchId, Mesh, Outgoing, PeerId, Player, PublicKey};
use fastrand::Rng;

use crate::{Sums, press};

const SPECTATOR: PeerId = PeerId(3);

fn identity(id: u64) -> (PeerId, PublicKey) {
    (PeerId(id), PublicKey([id as u8; 32]))
}

/// Three players, of whom the last leaves halfway, and a spectator. Whatever one sends, `meddle`
/// sees first, with the mesh that it is for.
fn play(mut meddle: impl FnMut(&mut Mesh<Sums>, PeerId, &Outgoing)) -> Vec<Mesh<Sums>> {
    let players = (0..3).map(identity).map(|(peer, key)| Player { peer, key, seats: 1 });
    let join = |id| {
        let join = if id == SPECTATOR.0 { Mesh::watch } else { Mesh::play };
        let (game, players) = (Sums { frames: Some(300), glitch: None }, players.clone().collect());
        let mut mesh = join(game, Config::default(), MatchId(1), players, identity(id)).unwrap();
        for (peer, key) in (0..4).filter(|other| *other != id).map(identity) {
            mesh.add_peer(peer, key);
        }
        mesh
    };
    let mut meshes: Vec<_> = (0..4).map(join).collect();
    for round in 0..450 {
        for from in (0..4).filter(|from| *from != 2 || round < 150) {
            if round == 150 {
                meshes[from].remove_peer(PeerId(2), true);
            }
            meshes[from].update(Duration::from_micros(16_667), press);
            for (to, outgoing) in meshes[from].take_outgoing() {
                let Some(mesh) = meshes.get_mut(to.0 as usize) else { continue };
                let from = PeerId(from as u64);
                meddle(mesh, from, &outgoing);
                give(mesh, from, &outgoing);
            }
        }
    }
    meshes.remove(2);
    meshes
}

fn give(mesh: &mut Mesh<Sums>, from: PeerId, outgoing: &Outgoing) {
    let held = allocation_counter::measure(|| match outgoing {
        Outgoing::Packet(bytes) => mesh.receive_packet(from, bytes),
        Outgoing::Message(bytes) => mesh.receive_message(from, bytes),
    });
    assert!(held.bytes_max < 4 << 20, "{outgoing:?}");
}

fn mangled(rng: &mut Rng, outgoing: &Outgoing) -> Outgoing {
    let mut outgoing = outgoing.clone();
    let (Outgoing::Packet(bytes) | Outgoing::Message(bytes)) = &mut outgoing;
    let at = rng.usize(..bytes.len());
    match rng.u8(..5) {
        0 => bytes.truncate(at),
        1 => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
        2 => bytes[at] = rng.u8(..),
        3 => bytes[at] ^= 1 << rng.u8(..8),
        _ => bytes[at] = bytes[at].wrapping_add(1),
    }
    outgoing
}

/// Plays a match in which each player is also sent old and mangled traffic, from `sender` or else
/// from whoever has just spoken. Says whether it went as an honest one does.
fn is_undisturbed(seed: u64, sender: Option<PeerId>) -> bool {
    let (mut rng, mut packets, mut messages) = (Rng::with_seed(seed), Vec::new(), Vec::new());
    let meshes = play(|mesh, from, outgoing| {
        match outgoing {
            Outgoing::Packet(_) => packets.push(outgoing.clone()),
            Outgoing::Message(_) => messages.push(outgoing.clone()),
        }
        let rate = if sender.is_some() { 1 } else { 1 + seed as u32 % 200 };
        for heard in [&packets, &messages] {
            if mesh.is_player() && !heard.is_empty() && rng.u32(..rate) == 0 {
                let old = &heard[rng.usize(..heard.len())];
                give(mesh, sender.unwrap_or(from), old);
                give(mesh, sender.unwrap_or(from), &mangled(&mut rng, old));
            }
        }
    });
    let honest = play(|_, _, _| {});
    let end =
        |it: &Mesh<Sums>| (it.rollback().is_over(), it.leavers(), it.rollback().state().clone());
    assert!(honest.iter().all(|mesh| mesh.rollback().is_over() && mesh.leavers() == 1));
    meshes[..2].iter().map(end).eq(honest[..2].iter().map(end))
}

#[test]
fn nothing_from_a_spectator_or_a_stranger_disturbs_the_players() {
    for seed in 0..20 {
        for sender in [SPECTATOR, PeerId(9)] {
            assert!(is_undisturbed(seed, Some(sender)), "seed {seed}, from {sender}");
        }
    }
}

/// It is also the control for the test above.
#[test]
fn nothing_from_a_player_makes_another_panic() {
    let disturbed = (0..400).filter(|seed| !is_undisturbed(*seed, None)).count();
    assert!(disturbed > 0, "none of it was believed");
}
