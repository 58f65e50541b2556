//! Tells apart builds that would not play the same match from the same inputs.
//!
//! Invariant: it plays a setup that never changes. Replays and hosts bring their own content, so a
//! change to the stock content must not change the fingerprint.

use std::sync::OnceLock;

use coyote_core::{Button, Checksum, Event, Events, Input, Seat, Vec3};
use coyote_rollback::Venue;

const FRAMES: u32 = 3000;

/// A checksum of how this build plays: that of every frame of a short scripted brawl.
pub fn fingerprint() -> Checksum {
    static FINGERPRINT: OnceLock<Checksum> = OnceLock::new();
    *FINGERPRINT.get_or_init(|| brawl(|_| {}))
}

fn brawl(mut watch: impl FnMut(&[Event])) -> Checksum {
    let venue = Venue::new(serde_json::from_str(include_str!("brawl.json")).expect("a setup stays readable"));
    let (mut state, mut events, mut sum) = (venue.first_state(), Events::default(), 0_u64);
    for frame in 0..FRAMES {
        let inputs = Seat::ALL.map(|seat| {
            let (at, beat) = (state.fighter(seat).position(), frame as usize + 11 * seat.index());
            let foe = state.fighter(Seat::ALL[(seat.index() + 1) % 3]).position();
            // Now and then one of them runs away, and off the edge.
            let way = if beat % 1400 > 1100 && seat.index() == 0 { Vec3::Z } else { (foe - at).flat() };
            let button = Button::ALL[(beat / 23 * 7 + beat / 139) % Button::ALL.len()];
            let input = Input::default().with_stick(way);
            if beat % 23 < 14 { input.with(button) } else { input }
        });
        venue.step(&mut state, &inputs, &mut events);
        watch(events.as_slice());
        sum = sum.rotate_left(1) ^ state.checksum().0;
    }
    Checksum(sum)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_brawl_has_jumps_hits_knockouts_falls_and_rounds() {
        let mut seen = String::new();
        super::brawl(|events| seen += &format!("{events:?}"));
        for sign in ["Jump", "Dodge", "outcome: Hit", "Guarded", "Invulnerable", "Knockout", "Bounds", "round: 3"] {
            assert!(seen.contains(sign), "{sign}");
        }
    }
}
