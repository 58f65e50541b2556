//! Names for the state's bytes, so that a desync can be pinned to a field.

use alloc::vec::Vec;
use core::fmt;
use core::mem::offset_of;
use core::ops::Range;

use coyote_mechanics::mover::Walker;

use super::{FighterState, State, World};
use crate::Seat;

/// The name and the offset of each field of a struct, in order.
pub(super) type Offsets = &'static [(&'static str, usize)];

/// Declares a struct of the state, and lists its fields in `OFFSETS`. So a new field gets its name
/// in desync reports with no other change.
macro_rules! with_field_names {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type,)*
        }

        impl $name {
            pub(in crate::state) const OFFSETS: crate::state::fields::Offsets =
                &[$((stringify!($field), core::mem::offset_of!($name, $field))),*];
        }
    };
}
pub(super) use with_field_names;

/// A walker's private fields follow its velocity.
const WALKER: Offsets = &[
    ("position", offset_of!(Walker, feet)),
    ("velocity", offset_of!(Walker, velocity)),
    ("footing", offset_of!(Walker, velocity) + size_of::<coyote_mechanics::Vec3>()),
];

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
    /// Where the field lies in `bytemuck::bytes_of(&state)`.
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
    /// Every field, in order. Together they cover every byte.
    pub fn fields() -> impl Iterator<Item = Field> {
        let mut fields = Vec::new();
        list(State::OFFSETS, None, 0..size_of::<State>(), &mut fields);
        fields.into_iter()
    }

    /// The first field in which two states differ.
    pub fn first_difference(&self, other: &Self) -> Option<Field> {
        let (mine, theirs) = (bytemuck::bytes_of(self), bytemuck::bytes_of(other));
        Self::fields().find(|field| mine[field.bytes()] != theirs[field.bytes()])
    }
}

/// Adds the fields of the struct that lies in `whole`, and of the structs within it.
fn list(offsets: Offsets, seat: Option<Seat>, whole: Range<usize>, fields: &mut Vec<Field>) {
    let ends = offsets.iter().skip(1).map(|(_, offset)| *offset).chain([whole.len()]);
    for (&(name, start), end) in offsets.iter().zip(ends) {
        let bytes = whole.start + start..whole.start + end;
        match name {
            "fighters" => {
                for seat in Seat::ALL {
                    let start = bytes.start + seat.index() * size_of::<FighterState>();
                    let bytes = start..start + size_of::<FighterState>();
                    list(FighterState::OFFSETS, Some(seat), bytes, fields);
                }
            }
            "world" => list(World::OFFSETS, seat, bytes, fields),
            "walker" => list(WALKER, seat, bytes, fields),
            _ => fields.push(Field { seat, name, bytes }),
        }
    }
}
