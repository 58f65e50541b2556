//! Reads and writes [`Fx`] as an ordinary decimal.
//!
//! This is the one place where core names a float. It only converts, which is exact in one
//! direction and correctly rounded in the other, and `step` never comes here.

use core::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Fx;

impl Serialize for Fx {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_num())
    }
}

impl<'de> Deserialize<'de> for Fx {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(Number)
    }
}

struct Number;

impl Visitor<'_> for Number {
    type Value = Fx;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Fx, E> {
        Fx::checked_from_num(value)
            .ok_or_else(|| E::custom(format_args!("{value:?} is out of range; use a number from -32767 to 32767")))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Fx, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Fx, E> {
        self.visit_f64(value as f64)
    }
}
