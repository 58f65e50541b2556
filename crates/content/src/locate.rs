//! Finds the line and column of a value from its path.
//!
//! The parser reports a position only with an error, so this reads up to the value and raises one.

use std::fmt;

use coyote_core::data::Key;
use ron::Options;
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The line and column where the value at `path` starts. For a value that was left out, they are
/// where its surroundings end.
pub(crate) fn position(options: &Options, text: &str, path: &[Key]) -> (usize, usize) {
    let stop = options.from_str_seed(text, Seek(path)).err();
    stop.map_or((1, 1), |stop| (stop.span.end.line, stop.span.end.col))
}

/// The names of the top-level fields that come before any syntax error.
pub(crate) fn top_fields(options: &Options, text: &str) -> Vec<String> {
    let mut names = Vec::new();
    // `Document::parse` reports the error.
    let _ = options.from_str_seed(text, Names(&mut names));
    names
}

/// Collects the names of a struct's fields.
struct Names<'a>(&'a mut Vec<String>);

impl<'de> DeserializeSeed<'de> for Names<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Names<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a struct")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key()? {
            self.0.push(name);
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

/// Reads up to the value at its path, and fails there.
struct Seek<'a>(&'a [Key]);

fn stop<E: Error>() -> Result<(), E> {
    Err(E::custom("found"))
}

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.0.is_empty() { stop() } else { deserializer.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a struct or a list")
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let [Key::Field(wanted), rest @ ..] = self.0 else { return stop() };
        while let Some(name) = fields.next_key::<String>()? {
            if name == *wanted {
                return fields.next_value_seed(Seek(rest));
            }
            fields.next_value::<IgnoredAny>()?;
        }
        stop()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let [Key::Index(wanted), rest @ ..] = self.0 else { return stop() };
        for _ in 0..*wanted {
            items.next_element::<IgnoredAny>()?;
        }
        items.next_element_seed(Seek(rest))?;
        stop()
    }
}
