//! Puts the parser's errors into a designer's words.
//!
//! The parser stops where it can no longer go on, which may be well after the real mistake. So
//! slips of typing and of brackets are looked for first, and its own error is the last resort.
//!
//! Invariant: this runs only on a file that failed to parse, so no guess here refuses a good file.

mod brackets;
mod typing;

use coyote_core::data::Problem;
use ron::Error as Syntax;
use ron::error::{Position, SpannedError};
use serde::de::IgnoredAny;
use serde_path_to_error::{Path, Segment};

use crate::document::{MAX_SCENARIO_FRAMES, options};
use crate::error::{nearest_name, position_of, unknown_name, unknown_name_with};
use crate::tokens::{Token, tokens};

const LONGEST_ECHO: usize = 32;
const WHOLE_NUMBER: &str = "a whole number from 0 up";

/// The parser's error, and the field that it was reading.
pub(crate) struct Failure {
    pub error: SpannedError,
    pub path: Path,
}

impl Failure {
    /// The byte offset in `text` that the parser had read up to.
    pub fn stop(&self, text: &str) -> usize {
        offset_of(text, self.error.span.end)
    }
}

/// Parses a changed copy of the file, and gives the offset where that fails, if it does.
type StopIn<'a> = &'a dyn Fn(&str) -> Option<usize>;

/// What is wrong, and at which byte offset.
pub(crate) struct Cause {
    pub offset: usize,
    pub message: String,
}

impl Cause {
    fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }
}

/// Says why `text` failed to parse.
pub(crate) fn explain(text: &str, failure: &Failure, stop_in: StopIn) -> Cause {
    let in_field = |message: String| {
        let path = failure.path.to_string();
        let field = path.trim_end_matches(['.', '?']);
        let separator = if field.is_empty() { "" } else { ": " };
        Cause::new(
            offset_of(text, failure.error.span.start),
            format!("{field}{separator}{message}"),
        )
    };
    let untyped = options().from_str::<IgnoredAny>(text);
    if untyped.is_err_and(|error| error.code == Syntax::ExceededRecursionLimit) {
        return in_field("brackets are nested too deeply; remove the extra ones".to_owned());
    }
    let tokens: Vec<_> = tokens(text).collect();
    let stop = failure.stop(text);
    if let Some(cause) = typing::find(&tokens, stop) {
        return cause;
    }
    if failure.error.code == Syntax::UnclosedBlockComment {
        let before = &tokens[..tokens.partition_point(|token| token.start < stop)];
        let from = before.last().map_or(0, Token::end);
        let start = from + text[from..].find("/*").unwrap_or_default();
        return Cause::new(start, "this comment is never closed; end it with */");
    }
    let is_at_end = tokens.last().is_none_or(|last| last.start < stop)
        || failure.error.code == Syntax::ExpectedStringEnd;
    if is_at_end && (tokens.is_empty() || brackets::left_open(&tokens) > 0) {
        let message =
            "the file ends too soon, so it may be cut off or lack its last closing bracket";
        return Cause::new(text.trim_end().len(), message);
    }
    brackets::find(text, &tokens, stop, stop_in).unwrap_or_else(|| {
        let found = value_around(text, stop);
        in_field(match &failure.error.code {
            Syntax::NoSuchStructField { expected, found, .. } => {
                let hint = nearest_name(found, expected)
                    .filter(|field| value_fits(text, &tokens, stop, field, stop_in));
                unknown_name_with("field", found, hint, expected)
            }
            code => bad_number(code, found, &tokens, stop, &failure.path)
                .unwrap_or_else(|| reworded(code, found)),
        })
    })
}

/// Whether the value of the unknown field that ends at `stop` would do for `field`.
fn value_fits(text: &str, tokens: &[Token], stop: usize, field: &str, stop_in: StopIn) -> bool {
    let name = tokens.partition_point(|token| token.end() < stop);
    let [name, _colon, value, ..] = &tokens[name..] else { return true };
    let renamed = [&text[..name.start], field, &text[name.end()..]].concat();
    let value_start = value.start - name.text.len() + field.len();
    stop_in(&renamed).is_none_or(|stop| stop > value_start)
}

/// The message for `found`, at the offset `stop`, if a number should have been there.
fn bad_number(
    code: &Syntax,
    found: &str,
    tokens: &[Token],
    stop: usize,
    path: &Path,
) -> Option<String> {
    let is_number = found.parse::<f64>().is_ok();
    let read = &tokens[..tokens.partition_point(|token| token.start < stop)];
    // The parser takes the digits that a value starts with for all of it, and stops after them. By
    // then it has left the field, so `path` lacks the last step.
    let is_half_read = matches!(code, Syntax::ExpectedComma | Syntax::ExpectedStructLikeEnd)
        && read.last().is_some_and(|last| last.is_number() && last.end() > stop);
    let mut path: Vec<_> = path.iter().cloned().collect();
    if is_half_read {
        path.push(match read {
            [.., field, colon, _] if colon.text == ":" => {
                Segment::Map { key: field.text.to_owned() }
            }
            _ => Segment::Seq { index: 0 },
        });
    }
    let range = range_at(&path);
    let what = match code {
        Syntax::Message(_) if is_number && range.is_some() => {
            format!("{} is out of range", echo(found))
        }
        Syntax::IntegerOutOfBounds if !found.starts_with('-') => {
            let range = range.unwrap_or("a smaller whole number".to_owned());
            return Some(format!("{} is out of range; use {range}", echo(found)));
        }
        Syntax::IntegerOutOfBounds
        | Syntax::ExpectedInteger
        | Syntax::InvalidIntegerDigit { .. } => must_be(WHOLE_NUMBER, found),
        _ if is_half_read => {
            must_be(if is_number { WHOLE_NUMBER } else { "a plain number" }, found)
        }
        Syntax::ExpectedFloat | Syntax::FloatUnderscore | Syntax::UnderscoreAtBeginning => {
            must_be("a number", found)
        }
        _ => return None,
    };
    Some(match range {
        Some(range) => format!("{what}; use {range}"),
        None => what,
    })
}

/// The range of the number at `path`, in words.
fn range_at(path: &[Segment]) -> Option<String> {
    let names = path.iter().filter_map(|segment| match segment {
        Segment::Map { key: name } | Segment::Enum { variant: name } => Some(name.as_str()),
        Segment::Seq { .. } | Segment::Unknown => None,
    });
    let names: Vec<_> = names.collect();
    // Only a scenario has `frames` at its top, and core knows nothing of scenarios.
    if names == ["frames"] {
        return Some(format!("1 to {MAX_SCENARIO_FRAMES}"));
    }
    let is_part = matches!(path.last()?, Segment::Seq { .. });
    let each = if is_part { " for each part" } else { "" };
    Problem::range_at(&names).map(|range| format!("{range}{each}"))
}

/// The message for any other error. `found` is the value that the parser stopped at.
fn reworded(code: &Syntax, found: &str) -> String {
    match code {
        _ if found.starts_with('#')
            && !matches!(code, Syntax::ExpectedString | Syntax::Message(_)) =>
        {
            "# does not start a comment; use //".into()
        }
        Syntax::NoSuchEnumVariant { expected, found, .. } => {
            unknown_name("choice", found, expected)
        }
        Syntax::MissingStructField { field, .. } => {
            format!("the field {field:?} is missing; add it")
        }
        Syntax::DuplicateStructField { field, .. } => {
            format!("the field {field:?} is given twice; keep one")
        }
        Syntax::SuggestRawIdentifier(word) => {
            format!("a name should come here, not {}; join a name's words with _", echo(word))
        }
        Syntax::ExpectedString if found.starts_with(['[', '(']) => {
            must_be("one name or text", found)
        }
        Syntax::ExpectedString => "this is a name or a text; put it in double quotes".into(),
        Syntax::ExpectedBoolean => must_be("true or false", found),
        Syntax::ExpectedArray => must_be("a list in square brackets", found),
        Syntax::ExpectedStructLike
        | Syntax::ExpectedNamedStructLike(_)
        | Syntax::ExpectedDifferentStructName { .. } => must_be("a group in round brackets", found),
        Syntax::ExpectedIdentifier => {
            "a word is missing, such as a field's name or the Box of Box(...)".into()
        }
        Syntax::ExpectedComma => "a comma or a closing bracket is missing before this".into(),
        Syntax::ExpectedMapColon => "a colon must come between a field's name and its value".into(),
        Syntax::ExpectedArrayEnd => "a closing square bracket should come here".into(),
        Syntax::TrailingCharacters => {
            "this comes after the last closing bracket; remove one of them".into()
        }
        Syntax::ExpectedStructLikeEnd => "a closing bracket should come here; \
            a point is (x, y, z), and a stick or a facing is (x, z)"
            .into(),
        Syntax::ExpectedDifferentLength { found, .. } => format!(
            "this has {found} parts, which is too few; \
             a point is (x, y, z), and a range is (first, last)"
        ),
        _ => code.to_string(),
    }
}

fn must_be(kind: &str, found: &str) -> String {
    let found = match found.chars().next() {
        None => "nothing".to_owned(),
        Some('[') => "a list".to_owned(),
        Some('(') => "a group".to_owned(),
        Some('"') => "a text in quotes".to_owned(),
        Some(_) => echo(found),
    };
    format!("this must be {kind}, not {found}")
}

/// A piece of the file, made short and printable for a message.
fn echo(text: &str) -> String {
    text.chars().take(LONGEST_ECHO).flat_map(char::escape_debug).collect()
}

fn offset_of(text: &str, position: Position) -> usize {
    let lines_before = text.split_inclusive('\n').take(position.line.saturating_sub(1));
    let line_start: usize = lines_before.map(str::len).sum();
    let chars_before = text[line_start..].chars().take(position.col.saturating_sub(1));
    line_start + chars_before.map(char::len_utf8).sum::<usize>()
}

fn is_value_char(letter: char) -> bool {
    !letter.is_whitespace() && !",:;()[]/".contains(letter)
}

/// The value that the parser stopped before, in or just after. Of a group or a list, this is only
/// the opening bracket.
fn value_around(text: &str, stop: usize) -> &str {
    let rest = &text[text[..stop].trim_end_matches(is_value_char).len()..];
    if rest.starts_with(['(', '[']) {
        &rest[..1]
    } else {
        &rest[..rest.len() - rest.trim_start_matches(is_value_char).len()]
    }
}
