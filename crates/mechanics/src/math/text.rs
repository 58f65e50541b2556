//! Reads and writes [`Fx`] as an ordinary decimal.

use core::fmt;

use super::Fx;
use super::convert::whole;

/// With no precision, it has the fewest digits that read back as the same value.
impl fmt::Display for Fx {
    #[expect(clippy::float_arithmetic)]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = self.to_f64();
        let mut rounded =
            [1.0, 1e1, 1e2, 1e3, 1e4, 1e5].into_iter().map(|scale| whole(exact * scale) / scale);
        let shortest = rounded.find(|near| Self::checked_from_f64(*near) == Some(*self));
        fmt::Display::fmt(
            &shortest.filter(|_| formatter.precision().is_none()).unwrap_or(exact),
            formatter,
        )
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(feature = "serde")]
mod with_serde {
    use core::fmt;

    use serde::de::{Error, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Fx;

    impl Serialize for Fx {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_f64(self.to_f64())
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
            Fx::checked_from_f64(value).ok_or_else(|| {
                E::custom(format_args!(
                    "{value:?} is out of range; use a number from -32767 to 32767"
                ))
            })
        }

        fn visit_i64<E: Error>(self, value: i64) -> Result<Fx, E> {
            self.visit_f64(value as f64)
        }

        fn visit_u64<E: Error>(self, value: u64) -> Result<Fx, E> {
            self.visit_f64(value as f64)
        }
    }
}
