//! One RON file: its limits, its version and the place of anything wrong in it.

use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use coyote_core::data::Key;
use ron::Options;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::explain::explain;
use crate::{ContentError, locate};

/// The largest stock file is under 5 kB.
const MAX_BYTES: usize = 1 << 20;
/// In the parser's own count, of which the deepest stock value uses under half.
const MAX_NESTING: usize = 64;

/// The text of a RON file, and the name that errors call it by.
#[derive(Clone, Debug)]
pub struct Document {
    name: String,
    text: String,
}

impl Document {
    /// A document from text that is already in memory.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self { name: name.into(), text: text.trim_start_matches('\u{feff}').to_owned() }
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
            ContentError::new(&name, format_args!("is not UTF-8 text ({error}); save it as UTF-8"))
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
        let mut track = serde_path_to_error::Track::new();
        options().from_str_seed(&self.text, Tracked(&mut track, std::marker::PhantomData)).map_err(
            |error| {
                let (at, field) = (error.span.start, track.path().to_string());
                let field = field.trim_end_matches(['.', '?']);
                let separator = if field.is_empty() { "" } else { ": " };
                let (message, bad_number) = explain(&self.text, error);
                let mut error =
                    ContentError::new(&self.name, format_args!("{field}{separator}{message}"))
                        .at(at);
                error.bad_number = bad_number;
                error
            },
        )
    }

    /// If `error` says that a number should have been somewhere, adds the range that it must be in.
    /// Only the checks know that, so `faults` is asked about a copy with a far too large one there.
    pub fn with_range(
        &self,
        error: ContentError,
        faults: impl Fn(&Self) -> Vec<ContentError>,
    ) -> ContentError {
        let advice = |too_large: &str| {
            let mut copy = self.clone();
            copy.text.replace_range(error.bad_number.clone()?, too_large);
            let fault = faults(&copy).into_iter().find(|fault| {
                fault.bad_number.is_none()
                    && fault.message().split("; ").next().is_some_and(|is| is.contains(too_large))
            })?;
            Some(fault.message().rsplit_once("; ")?.1.to_owned())
        };
        // Each is nearly the most that fits a field of some width.
        ["4294967291", "32749", "251"]
            .into_iter()
            .find_map(advice)
            .map_or(error.clone(), |advice| error.clone().advising(&advice))
    }

    /// An error about the value at `path`, with its line and column.
    pub fn error_at(&self, path: &[Key], message: impl Display) -> ContentError {
        let mut field = String::new();
        for key in path {
            let _ = match key {
                Key::Field(name) => write!(field, ".{name}"),
                Key::Index(index) => write!(field, "[{index}]"),
            };
        }
        let at = locate::position(&options(), &self.text, path);
        ContentError::new(&self.name, format_args!("{}: {message}", field.trim_start_matches('.')))
            .at(at)
    }

    /// Whether it looks more like a scenario than like a fighter, an arena or a tuning.
    pub fn is_scenario(&self) -> bool {
        self.sort() == Sort::Scenario
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The sort of file that has the most of its top-level fields, so that one wrong name does not
    /// decide.
    pub(crate) fn sort(&self) -> Sort {
        let fields = locate::top_fields(&options(), &self.text);
        let known = |names: &str| {
            names.split(' ').filter(|name| fields.iter().any(|field| field == name)).count()
        };
        SORTS
            .into_iter()
            .max_by_key(|(_, names)| known(names))
            .map_or(Sort::Fighter, |(sort, _)| sort)
    }
}

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Figure,
    Place,
    Scenario,
    Tuning,
    Item,
    Arena,
    Fighter,
}

/// The top-level fields of each. A tie goes to the later one.
const SORTS: [(Sort, &str); 7] = [
    (Sort::Figure, "fur girth ears grip tip head torso weapon shield sounds"),
    (Sort::Place, "sky floor raised wall edge sun to_sun ambient surface horizon motes props tune"),
    (Sort::Scenario, "frames arena solids fighters rules inputs recorded checksum seed expect"),
    (Sort::Tuning, "jump movement combat guard repeats"),
    (Sort::Item, "heal weapon"),
    (Sort::Arena, "bounds spawns solids platforms hazards hills item_spots"),
    (
        Sort::Fighter,
        "health weight run_speed jump_speed body hurtboxes dodge air_dodge buttons variants moves",
    ),
];

/// Deserializes a `T`, and keeps the path of the field that fails.
struct Tracked<'a, T>(&'a mut serde_path_to_error::Track, std::marker::PhantomData<T>);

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
