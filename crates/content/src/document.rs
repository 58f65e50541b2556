//! One RON file: its limits, its version and the place of anything wrong in it.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::marker::PhantomData;
use std::path::Path;

use coyote_core::data::Key;
use ron::Options;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::position_of;
use crate::explain::{Failure, explain};
use crate::kind::FileKind;
use crate::lookalikes::{self, Lookalike};
use crate::{ContentError, locate};

/// The most frames that a scenario may last: an hour of play.
pub const MAX_SCENARIO_FRAMES: u32 = 216_000;
/// The largest stock file is under 5 kB.
const MAX_BYTES: usize = 1 << 20;
/// The parser's recursion limit. The deepest stock value needs under half of it.
const MAX_NESTING: usize = 64;

/// The text of a RON file, and the name that errors call it by.
#[derive(Clone, Debug)]
pub struct Document {
    name: String,
    text: String,
    lookalikes: Vec<Lookalike>,
}

impl Document {
    /// A document from text that is already in memory.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        // The parser ends a comment only at a line feed, and some files have only carriage returns.
        let text = if text.contains('\n') { text } else { &text.replace('\r', "\n") };
        let (text, lookalikes) = lookalikes::clean(text);
        Self { name: name.into(), text, lookalikes }
    }

    /// Writes `value` as RON that [`parse`](Self::parse) reads back. Whatever lies more than
    /// `depth` brackets deep is kept on one line.
    pub fn write(value: &impl Serialize, depth: usize) -> Result<String, ContentError> {
        let layout = PrettyConfig::new().new_line("\n").depth_limit(depth);
        options()
            .to_string_pretty(value, layout)
            .map_err(|error| ContentError::new("the new file", error))
    }

    /// Reads a UTF-8 file of at most 1 MiB.
    pub fn open(path: &Path) -> Result<Self, ContentError> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| ContentError::new(&name, format_args!("cannot be read: {error}")))?;
        Self::decode(name, &bytes)
    }

    /// A document from the bytes of a UTF-8 file of at most 1 MiB.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, ContentError> {
        let name = name.into();
        check_size(&name, bytes.len())?;
        let text = str::from_utf8(bytes).map_err(|error| {
            let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
            ContentError::new(&name, "is not UTF-8 text; save it as UTF-8")
                .at(position_of(&valid, valid.len()))
        })?;
        Ok(Self::new(name, text))
    }

    /// Parses the document, which must state the version `format`.
    pub fn parse<T: DeserializeOwned>(&self, format: u32) -> Result<T, ContentError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }

        check_size(&self.name, self.text.len())?;
        if self.text.trim().is_empty() {
            return Err(ContentError::new(
                &self.name,
                format_args!("is empty; it should begin with `(format: {format},`"),
            ));
        }
        // The version comes first: a newer file's unknown fields are not typos.
        if let Some(header) =
            options().from_str::<Header>(&self.text).ok().filter(|header| header.format != format)
        {
            let message =
                format!("is {}, but this version of the game reads format {format}", header.format);
            return Err(self.error_at(&[Key::Field("format")], message));
        }
        deserialize(&self.text).map_err(|failure| {
            let stop_in = |text: &str| deserialize::<T>(text).err().map(|again| again.stop(text));
            let cause = explain(&self.text, &failure, &stop_in);
            ContentError::new(&self.name, cause.message).at(position_of(&self.text, cause.offset))
        })
    }

    /// An error about the value at `path`, with its line and column.
    pub fn error_at(&self, path: &[Key], message: impl Display) -> ContentError {
        let step = |key: &Key| match key {
            Key::Field(name) => format!(".{name}"),
            Key::Index(index) => format!("[{index}]"),
        };
        let field: String = path.iter().map(step).collect();
        let at = locate::position(&options(), &self.text, path);
        ContentError::new(&self.name, format_args!("{}: {message}", field.trim_start_matches('.')))
            .at(at)
    }

    /// Whether it looks more like a scenario than like a fighter, an arena or a tuning.
    pub fn is_scenario(&self) -> bool {
        FileKind::of(&self.text) == Some(FileKind::Scenario)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// A warning for each character that was read as a plainer one, at its first place.
    pub(crate) fn lookalikes(&self) -> impl Iterator<Item = ContentError> {
        self.lookalikes.iter().map(|&Lookalike { offset, typed, plain, name }| {
            let message = format!(
                "this is {name} (U+{:04X}), which is read as {plain:?}; type that in its place",
                u32::from(typed)
            );
            ContentError::new(&self.name, message).at(position_of(&self.text, offset))
        })
    }
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, Box<Failure>> {
    let mut track = serde_path_to_error::Track::new();
    let result = options().from_str_seed(text, Tracked(&mut track, PhantomData));
    result.map_err(|error| Box::new(Failure { error, path: track.path() }))
}

/// Deserializes a `T`, and keeps the path of the field that fails.
struct Tracked<'a, T>(&'a mut serde_path_to_error::Track, PhantomData<T>);

impl<'de, T: Deserialize<'de>> serde::de::DeserializeSeed<'de> for Tracked<'_, T> {
    type Value = T;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::deserialize(serde_path_to_error::Deserializer::new(deserializer, self.0))
    }
}

pub(crate) fn options() -> Options {
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_NESTING)
}

fn check_size(name: &str, bytes: usize) -> Result<(), ContentError> {
    if bytes > MAX_BYTES {
        Err(ContentError::new(name, "is larger than the limit of 1 MiB"))
    } else {
        Ok(())
    }
}
