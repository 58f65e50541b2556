//! Tells builds that would desync apart before they start a match.

use std::sync::OnceLock;

use coyote_content::Content;
use coyote_core::data::Mode;
use coyote_core::{Button, Checksum, Events, Fx, Input, MatchSetup, Seat, Vec3};
use coyote_rollback::Venue;

const FRAMES_PER_ARENA: u32 = 300;

/// A checksum of how this build plays: that of a short scripted brawl on every stock arena.
pub(crate) fn behaviour() -> Checksum {
    static FINGERPRINT: OnceLock<Checksum> = OnceLock::new();
    *FINGERPRINT.get_or_init(|| {
        let content = Content::stock();
        let checksums = content.arena_names().into_iter().map(|arena| brawl(&content, arena));
        Checksum(checksums.fold(0, |all: u64, one| all.rotate_left(1) ^ one.0))
    })
}

/// A checksum of the rules as this build understands them.
pub(crate) fn rules(setup: &MatchSetup) -> Checksum {
    Checksum(xxhash_rust::xxh3::xxh3_64(&postcard::to_stdvec(setup).expect("a setup has no unsized parts")))
}

fn brawl(content: &Content, arena: &str) -> Checksum {
    let mut rules = content.rules(arena, content.fighter_names()).expect("the names come from the content");
    rules.options.mode = Mode::Sandbox;
    let venue = Venue::new(MatchSetup::new(rules).expect("the stock fighters fit in one match"));
    let (mut state, mut events) = (venue.first_state(), Events::default());
    for frame in 0..FRAMES_PER_ARENA {
        let inputs = Seat::ALL.map(|seat| {
            let to_the_middle = -state.fighter(seat).position().turned(Fx::int(20));
            let input = Input::default().with_stick(to_the_middle);
            let button = Button::ALL[(frame as usize / 25 + seat.index() * 2) % Button::ALL.len()];
            if frame % 25 < 12 { input.with(button) } else { input.with_stick(to_the_middle + Vec3::X) }
        });
        venue.step(&mut state, &inputs, &mut events);
    }
    state.checksum()
}
