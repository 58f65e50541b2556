//! The one parser of launch options, for the desktop's flags and for the page's query.
//!
//! Invariant: an option that both have is declared only in [`shared_options`]. Clap splits the
//! command line and prints the help, but stays out of the page, to keep its download small.

mod shared;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::ops::RangeInclusive;

use coyote_content::Content;
use coyote_net::Internet;
use shared::shared_options;
#[cfg(target_arch = "wasm32")]
pub use shared::{DEFAULT_PLAYERS, FRAMES, PLAYERS};

use crate::options::Options;

/// A value that was parsed, or advice on what to give instead.
type Parsed<T> = Result<T, Box<dyn Error>>;

/// An option that is `--name` on the desktop, and `name` in a page's query.
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page has no --help"))]
struct SharedOption {
    name: &'static str,
    help: String,
    kind: Kind,
}

/// What an option takes, and how it changes [`Options`]. The text is the value's name in `--help`.
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page has no --help"))]
enum Kind {
    Switch(fn(&mut Options)),
    Value(&'static str, fn(&mut Options, &str, &Content) -> Parsed<()>),
    /// An option that may be repeated.
    List(&'static str, fn(&mut Options, &[String]) -> Parsed<()>),
}

/// The options that the user gave, still as text.
pub struct Arguments {
    /// Names and values, in order. A switch's value is ignored.
    pairs: Vec<(String, String)>,
    /// What the user wrote before a name, for error messages.
    prefix: &'static str,
    /// What the user wrote between a name and its value.
    separator: char,
}

impl Arguments {
    /// Reads the query of a page's address. Unknown keys are no error: chat apps add their own.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn from_query(address: &url::Url) -> Self {
        Self { pairs: address.query_pairs().into_owned().collect(), prefix: "", separator: '=' }
    }

    /// The shared options as flags, for the desktop's command line.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn flags() -> impl Iterator<Item = clap::Arg> {
        use clap::{Arg, ArgAction};

        shared_options().into_iter().map(|option| {
            let flag = Arg::new(option.name).long(option.name).help(option.help);
            match option.kind {
                Kind::Switch(_) => flag.action(ArgAction::SetTrue),
                Kind::Value(value_name, _) => flag.value_name(value_name),
                Kind::List(value_name, _) => flag.value_name(value_name).action(ArgAction::Append),
            }
        })
    }

    /// Reads what clap matched of [`Self::flags`].
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_flags(matches: &clap::ArgMatches) -> Self {
        let mut pairs = Vec::new();
        for SharedOption { name, kind, .. } in shared_options() {
            if !matches!(kind, Kind::Switch(_)) {
                let values = matches.get_many::<String>(name).unwrap_or_default();
                pairs.extend(values.map(|value| (name.to_owned(), value.clone())));
            } else if matches.get_flag(name) {
                pairs.push((name.to_owned(), String::new()));
            }
        }
        Self { pairs, prefix: "--", separator: ' ' }
    }

    /// Checks the shared options and applies them. `internet` has the servers to use unless the
    /// options name others.
    pub fn to_options(&self, content: &Content, internet: Internet) -> Result<Options, String> {
        let mut options = Options { internet, ..Options::default() };
        options.terms.players = shared::DEFAULT_PLAYERS;
        options.ask_for(None, true, false);
        for SharedOption { name, kind, .. } in shared_options() {
            if !self.has(name) {
                continue;
            }
            match kind {
                Kind::Switch(apply) => apply(&mut options),
                Kind::Value(_, apply) => {
                    self.parse(name, |text| apply(&mut options, text, content))?;
                }
                Kind::List(_, apply) => {
                    let values: Vec<_> = self.values(name).map(str::to_owned).collect();
                    // The values stay out of the message: a TURN server's has a password in it.
                    apply(&mut options, &values)
                        .map_err(|advice| format!("{}{name}: {advice}", self.prefix))?;
                }
            }
        }
        Ok(options)
    }

    /// Whether the option `name` was given, with any value or none.
    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// The first value given for `name`.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// Parses the first value given for `name`. An error repeats the option as the user wrote it.
    pub fn parse<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Parsed<T>,
    ) -> Result<Option<T>, String> {
        let Some(text) = self.value(name) else { return Ok(None) };
        parse(text).map(Some).map_err(|advice| {
            let is_one_word = !text.is_empty() && !text.contains(char::is_whitespace);
            let value = if is_one_word { text.to_owned() } else { format!("{text:?}") };
            format!("{}{name}{}{value}: {advice}", self.prefix, self.separator)
        })
    }

    fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.pairs.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// Parses a whole number within `limits`.
pub fn number<T: TryFrom<i64>>(text: &str, limits: RangeInclusive<i64>) -> Parsed<T> {
    let number = text.parse().ok().filter(|number| limits.contains(number));
    number
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| format!("use {} to {}", limits.start(), limits.end()).into())
}
