//! The interface's text, from a folder of Fluent files for each language in `game/languages`.
//!
//! Invariant: the current language is thread-local, so text is asked for only on the main thread.

use std::cell::Cell;
use std::str::FromStr;

use coyote_bot::Level;
use coyote_core::data::Fighter;
use coyote_core::{Button, MAX_FIGHTERS, Mode, Team};
use coyote_gauntlet::Stage;
pub use fluent_bundle::FluentValue as Value;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use serde::{Deserialize, Serialize};

/// The message of this id, with its variables filled in: `tr!("frames", count = 20)`.
macro_rules! tr {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::message($id, vec![$((stringify!($name), $crate::words::Value::from($value))),*])
    };
}
pub(crate) use tr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ko")]
    Korean,
}

thread_local! {
    static BUNDLES: [FluentBundle<FluentResource>; 2] = Language::ALL.map(Language::bundle);
    static CURRENT: Cell<Language> = Cell::default();
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    /// The language of a locale such as `ko-KR`, or English if there is no translation for it.
    pub fn of(locale: &str) -> Self {
        locale.split(['-', '_']).next().and_then(|code| code.parse().ok()).unwrap_or_default()
    }

    /// Makes this the language of all later text.
    pub fn set_current(self) {
        CURRENT.set(self);
    }

    /// The language's code, and the text of its Fluent files.
    pub fn source(self) -> (&'static str, &'static str) {
        macro_rules! folder {
            ($code:literal) => {{
                let text = concat!(
                    include_str!(concat!("../languages/", $code, "/game.ftl")),
                    include_str!(concat!("../languages/", $code, "/room.ftl")),
                );
                ($code, text)
            }};
        }
        match self {
            Self::English => folder!("en"),
            Self::Korean => folder!("ko"),
        }
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        let (code, file) = self.source();
        let mut bundle = FluentBundle::new(vec![code.parse().expect("it is a language's code")]);
        bundle.set_use_isolating(false);
        let resource =
            FluentResource::try_new(file.to_owned()).expect("a test reads every language");
        bundle.add_resource(resource).expect("no id is given twice");
        bundle
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|language| language.source().0 == text);
        found.ok_or_else(|| "use en or ko".to_owned())
    }
}

/// The message of this id, if the language has one.
pub fn translation(id: &str, variables: Vec<(&str, Value)>) -> Option<String> {
    BUNDLES.with(|bundles| {
        let bundle = &bundles[CURRENT.get() as usize];
        let pattern = bundle.get_message(id)?.value()?;
        let variables = FluentArgs::from_iter(variables);
        Some(bundle.format_pattern(pattern, Some(&variables), &mut Vec::new()).into_owned())
    })
}

/// The message of this id, which every language must have. Use it through `tr!`.
pub fn message(id: &str, variables: Vec<(&str, Value)>) -> String {
    translation(id, variables)
        .unwrap_or_else(|| panic!("a test checks that every language has {id}"))
}

/// The message for an enum's variant. The id is made from `kind` and the variant's `Debug` name, as
/// in `control-jump`.
pub fn variant_text(kind: &str, value: impl std::fmt::Debug) -> String {
    message(&format!("{kind}-{value:?}").to_lowercase(), Vec::new())
}

/// One of a mode's messages, such as `length-hill`.
pub fn mode_text(kind: &str, mode: Mode, count: u16) -> String {
    tr!(&format!("{kind}-{}", mode.name()), count = count)
}

pub fn button(button: Button) -> String {
    variant_text("control", button)
}

/// A translation of text from a content file, or that `english` text if the language has none. Only
/// stock content is translated.
pub fn content_text(kind: &str, name: &str, english: &str) -> String {
    let id = format!("{kind}-{name}").to_lowercase().replace(' ', "-");
    translation(&id, Vec::new()).unwrap_or_else(|| english.to_owned())
}

/// The name to show for a fighter, an arena or an item: translated, or else capitalised.
pub fn display_name(name: &str) -> String {
    let mut letters = name.chars();
    content_text(
        "name",
        name,
        &String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters)),
    )
}

pub fn move_name(name: &str) -> String {
    content_text("move", name, name)
}

/// Says why a move or a jump failed. `fighter` is the one who tried it.
pub fn verdict(verdict: &coyote_lab::VerdictLine, fighter: &Fighter) -> String {
    match (reason("verdict", verdict.reason), verdict.move_id) {
        (Some(reason), Some(move_id)) => format!("{}: {reason}", move_name(&fighter[move_id].name)),
        (reason, _) => reason.unwrap_or_else(|| verdict.text.clone()),
    }
}

/// The message for a miss reason. Its id and its variables come from the reason's JSON form.
pub fn reason(kind: &str, reason: coyote_core::Reason) -> Option<String> {
    let json = serde_json::to_value(reason).ok()?;
    let numbers =
        json.as_object()?.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_f64()?)));
    let variables =
        numbers.map(|(name, number)| (name, Value::from((number * 100.0).round() / 100.0)));
    translation(
        &format!("{kind}-{}", json["reason"].as_str()?.replace('_', "-")),
        variables.collect(),
    )
}

/// The name of a team that players can choose, or the word for fighting alone.
pub fn team(number: Option<u8>) -> String {
    number.map_or_else(
        || tr!("alone"),
        |number| tr!("team", letter = char::from(b'A' + number % 26).to_string()),
    )
}

/// The name of a team in a match, unless it is only a fighter on its own.
pub fn chosen_team(Team(number): Team) -> Option<String> {
    number.checked_sub(MAX_FIGHTERS as u8).map(|number| team(Some(number)))
}

/// The name of the bot in `seat`, if `levels` has one there. A bot is called by its level, and
/// numbered only if another has that.
pub fn bot_name(levels: &[Option<Level>], seat: usize) -> Option<String> {
    let name = variant_text("bot", levels[seat]?);
    let alike = |levels: &[Option<Level>], level| levels.iter().filter(|it| **it == level).count();
    let is_alone = alike(levels, levels[seat]) == 1;
    Some(if is_alone { name } else { format!("{name} {}", alike(&levels[..=seat], levels[seat])) })
}

pub fn stage_title(stage: Stage) -> String {
    tr!("stage-of", number = stage.number(), count = Stage::all().len())
}

/// Joins names with the language's "and".
pub fn join_names(names: &[&str]) -> String {
    names
        .iter()
        .map(ToString::to_string)
        .reduce(|one, other| tr!("and", one = one, other = other))
        .unwrap_or_default()
}
