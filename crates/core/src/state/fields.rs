//! Names for the state's bytes, so that a desync can be pinned to a field.

use core::fmt;
use core::mem::offset_of;
use core::ops::Range;

use super::{FighterState, State, World};
use crate::Seat;

/// The name and offset of each field, in order.
macro_rules! offsets {
    ($type:ty: $($field:ident)*) => {
        &[$((stringify!($field), offset_of!($type, $field))),*]
    };
}

const MATCH: &[(&str, usize)] = offsets!(State: frame clock round phase winner);
const FIGHTER: &[(&str, usize)] = offsets!(FighterState:
    position velocity facing foothold guard jump since_press since_parry since_hit parry_lock stun hitstop
    input flags health action_frame attack last_attack action move_id started_by buffered combo wins gates shots
    recent hold_age partner repeats lag cut marks perch drift load blame blame_frames safe_frames scorch);
const WORLD: &[(&str, usize)] = offsets!(World: time wear items scores);

/// A named run of bytes in a [`State`]. It displays like `fighters[1].health`.
///
/// The names are for people to read, and may change with the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    seat: Option<Seat>,
    name: &'static str,
    bytes: Range<usize>,
}

impl Field {
    /// Where it lies in `bytemuck::bytes_of(&state)`.
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seat {
            Some(seat) => write!(formatter, "fighters[{seat}].{}", self.name),
            None => formatter.write_str(self.name),
        }
    }
}

impl State {
    /// Every field. Together they cover every byte.
    pub fn fields() -> impl Iterator<Item = Field> {
        let (first, size) = (offset_of!(State, fighters), size_of::<FighterState>());
        let fighter =
            move |seat: Seat| spans(FIGHTER, Some(seat), first + seat.index() * size, size);
        let world = spans(WORLD, None, offset_of!(State, world), size_of::<World>());
        spans(MATCH, None, 0, first).chain(Seat::ALL.into_iter().flat_map(fighter)).chain(world)
    }

    /// The first field in which two states differ.
    pub fn first_difference(&self, other: &Self) -> Option<Field> {
        let (mine, theirs) = (bytemuck::bytes_of(self), bytemuck::bytes_of(other));
        Self::fields().find(|field| mine[field.bytes()] != theirs[field.bytes()])
    }
}

fn spans(
    offsets: &'static [(&'static str, usize)],
    seat: Option<Seat>,
    base: usize,
    size: usize,
) -> impl Iterator<Item = Field> {
    let ends = offsets.iter().skip(1).map(|(_, offset)| *offset).chain([size]);
    offsets.iter().zip(ends).map(move |(&(name, start), end)| Field {
        seat,
        name,
        bytes: base + start..base + end,
    })
}
