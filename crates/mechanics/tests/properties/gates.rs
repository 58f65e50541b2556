//! The gates are held to a plain map.

use std::collections::BTreeMap;

use coyote_mechanics::{Fx, HitGates, HitKey, Timer, Verdict};

use crate::cases;

const ROOM: usize = 200;

/// For each key, its hits so far and the ticks until it opens, if it ever does.
type Map = BTreeMap<HitKey, (u16, Option<u16>)>;

fn try_hit(map: &mut Map, key: HitKey, interval: Option<u16>) -> Result<u16, Verdict> {
    let earlier = match map.get(&key) {
        None if map.len() == ROOM => return Err(Verdict::GatesFull),
        None => 0,
        Some((_, None)) => return Err(Verdict::AlreadyHit),
        Some(&(hits, Some(0))) => hits,
        Some(&(_, Some(frames))) => return Err(Verdict::GateClosed { frames }),
    };
    map.insert(key, (earlier + 1, interval));
    Ok(earlier)
}

#[test]
fn with_64_actors_whose_ids_differ_only_in_their_high_bits_gates_are_a_map() {
    let mut seen = [0; 4];
    for mut rng in cases(8) {
        let (mut gates, mut map) = (HitGates::<ROOM>::default(), Map::new());
        let actors =
            Vec::from_iter((1..=64_u64).map(|actor| 3 | actor << [16, 32, 56][actor as usize % 3]));
        for _ in 0..5000 {
            let [attacker, target] = [(); 2].map(|()| actors[rng.usize(..64)]);
            let fresh =
                HitKey { attacker, target, attack: rng.u32(..2) << 16, group: rng.u32(..2) << 24 };
            let key = rng.choice(map.keys().copied()).filter(|_| rng.bool()).unwrap_or(fresh);
            match rng.u8(..16) {
                0 => {
                    let is_over = |other: HitKey| {
                        (other.attacker, other.attack) == (key.attacker, key.attack)
                    };
                    gates.end(is_over);
                    map.retain(|other, _| !is_over(*other));
                }
                1..4 => {
                    gates.tick(|other| other.attacker != key.attacker);
                    for (_, (_, left)) in
                        map.iter_mut().filter(|(other, _)| other.attacker != key.attacker)
                    {
                        *left = left.map(|left| left.saturating_sub(1));
                    }
                }
                _ => {
                    let interval = (rng.u8(..4) > 0).then(|| rng.u16(..30));
                    let (status, expected) =
                        (gates.status(key).verdict(), try_hit(&mut map, key, interval));
                    let timer =
                        interval.map_or(Timer::FOREVER, |ticks| Timer::new(Fx::from(ticks)));
                    assert_eq!((gates.try_hit(key, timer), status), (expected, expected.map(drop)));
                    seen[match expected {
                        Ok(_) => 0,
                        Err(Verdict::AlreadyHit) => 1,
                        Err(Verdict::GatesFull) => 2,
                        Err(_) => 3,
                    }] += 1;
                }
            }
        }
        let kept = BTreeMap::from_iter(gates.iter().map(|gate| (gate.key(), gate.hits())));
        assert_eq!(kept, map.iter().map(|(key, (hits, _))| (*key, *hits)).collect());
        gates.end(|_| true);
        assert!(bytemuck::bytes_of(&gates).iter().all(|byte| *byte == 0));
    }
    assert!(seen.iter().all(|count| *count > 100), "{seen:?}");
}

#[test]
#[cfg(feature = "serde")]
fn a_table_comes_back_whole_from_text_unless_it_does_not_fit() {
    let mut gates = HitGates::<3, u32>::default();
    gates.try_hit(70_000, Timer::FOREVER).unwrap();
    assert!(gates.note_dodge(5));
    let text = serde_json::to_string(&gates).unwrap();
    assert_eq!(serde_json::from_str::<HitGates<3, u32>>(&text).unwrap(), gates);
    assert!(
        serde_json::from_str::<HitGates<1, u32>>(&text)
            .unwrap_err()
            .to_string()
            .contains("at most 1 gates")
    );
}
