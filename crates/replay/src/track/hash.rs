//! The play hash: one number for all that a replay would show of a match.
//!
//! Invariant: scenario files store this hash, so the columns and event keys that it covers are
//! fixed. Whatever a later build adds to the state, the rows or the events is left out of it.

use coyote_core::view::View;
use coyote_core::{Checksum, Event};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    ARENA, FIGHTER, HILL_HOLDER, HITBOX, ITEM, MATCH, NO_SEAT, REPEATS_AND_HOLD, Rows, SCORE,
    SHIELD, SHOT, SUMMON, shape,
};

/// The kinds of event that are hashed, each with its keys.
const EVENT_KEYS: [(&str, &[&str]); 19] = [
    ("jump", &["actor", "how"]),
    ("land", &["actor"]),
    ("attack", &["actor", "move_index"]),
    ("dodge", &["actor"]),
    ("hit", &["actor", "target", "outcome", "damage", "move_index", "repeat", "at"]),
    ("guard_break", &["actor"]),
    ("grab_break", &["actor", "from"]),
    ("spring", &["actor"]),
    ("crumble", &["platform"]),
    ("hazard_hit", &["target", "hazard", "damage"]),
    ("item_coming", &["item"]),
    ("pickup", &["actor", "item"]),
    ("item_lost", &["actor", "item"]),
    ("hill_move", &[]),
    ("respawn", &["actor"]),
    ("out", &["actor", "cause", "by"]),
    ("round_start", &["round"]),
    ("round_end", &["winner"]),
    ("match_end", &["winner"]),
];

/// A running hash of the view and the events of each frame of a match.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayHash(Checksum);

impl PlayHash {
    /// Adds a frame that had `events` and ended in `view`. Misses are ignored.
    pub fn add_frame(&mut self, view: &View, events: &[Event]) {
        let to_json = |event| serde_json::to_value(event).expect("an event has only text for keys");
        self.add(&super::write(view), &Vec::from_iter(events.iter().map(to_json)));
    }

    /// The hash of the frames added so far.
    pub fn value(self) -> Checksum {
        self.0
    }

    fn add(&mut self, rows: &Rows, events: &[Value]) {
        let mut bytes = Vec::new();
        for row in rows {
            bytes.extend(hashed_columns(row).iter().flat_map(|number| number.to_le_bytes()));
        }
        for event in events {
            if let Some((kind, keys)) = EVENT_KEYS.iter().find(|(kind, _)| event["kind"] == *kind) {
                bytes.extend(kind.bytes());
                for key in *keys {
                    write_value(&event[key], &mut bytes);
                }
            }
        }
        self.0 = Checksum(xxh3_64_with_seed(&bytes, self.0.0));
    }
}

fn hashed_columns(row: &[i32]) -> &[i32] {
    let count = match *row {
        // These two rows would have been left out, but for a column that was added later.
        [SCORE, _, 0, 0, 0, 0, 0, ..] | [REPEATS_AND_HOLD, _, 0, NO_SEAT, ..] => 0,
        [MATCH, ..] => 5,
        [FIGHTER, ..] => 25,
        [SHIELD, ..] => 9,
        [HITBOX, _, _, shape::BOX, ..] => 19,
        [HITBOX, _, _, shape::AREA, ..] => 12,
        [HITBOX | SHOT, ..] => 11,
        [REPEATS_AND_HOLD, ..] => 4,
        [SUMMON, ..] => 10,
        // This row ends in one column for each platform, so it cannot gain another.
        [ARENA, ..] => row.len(),
        [SCORE | ITEM, ..] => 7,
        [HILL_HOLDER, ..] => 2,
        _ => 0,
    };
    &row[..count]
}

/// Writes numbers as their bits, so that the hash does not depend on how JSON spells them.
fn write_value(value: &Value, bytes: &mut Vec<u8>) {
    if let Some(number) = value.as_f64() {
        bytes.extend(number.to_le_bytes());
    } else if let Some(values) = value.as_array() {
        for value in values {
            write_value(value, bytes);
        }
    } else {
        bytes.extend(value.to_string().bytes());
    }
}

#[cfg(test)]
mod tests {
    use coyote_content::Content;
    use coyote_core::MatchSetup;
    use coyote_rollback::Simulation;
    use serde_json::json;

    use super::*;

    fn hash(rows: &Rows, events: &[Value]) -> Checksum {
        let mut hash = PlayHash::default();
        hash.add(rows, events);
        hash.value()
    }

    fn first_rows() -> Rows {
        let rules = Content::stock().rules("canyon", ["duelist", "warden"]).unwrap();
        let simulation = Simulation::new(MatchSetup::new(rules).unwrap());
        crate::track::write(&simulation.view(&simulation.first_state()))
    }

    #[test]
    fn rows_columns_events_and_keys_of_a_later_build_are_left_out() {
        let mut later = first_rows();
        for row in later.iter_mut().filter(|row| row[0] != ARENA) {
            row.push(7);
        }
        later.insert(1, vec![HILL_HOLDER + 1, 7]);
        later.push(vec![SCORE, 0, 0, 0, 0, 0, 0, 7]);
        later.push(vec![REPEATS_AND_HOLD, 0, 0, NO_SEAT, 7]);
        assert_eq!(
            hash(&later, &[json!({"kind": "taunt"}), json!({"kind": "land", "actor": 1, "at": 2})]),
            hash(&first_rows(), &[json!({"kind": "land", "actor": 1})])
        );
    }

    #[test]
    fn a_change_to_a_position_or_to_an_event_changes_the_hash() {
        let out =
            |by: Option<u8>| [json!({"kind": "out", "actor": 1, "cause": "bounds", "by": by})];
        let original = hash(&first_rows(), &out(None));
        let mut moved = first_rows();
        moved[1][13] += 1;
        assert_ne!(hash(&moved, &out(None)), original);
        assert_ne!(hash(&first_rows(), &out(Some(0))), original);
        assert_ne!(hash(&first_rows(), &[]), original);
    }
}
