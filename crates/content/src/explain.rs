//! Puts the parser's errors into a designer's words.

use std::ops::Range;

use ron::Error as Syntax;
use ron::error::{Position, SpannedError};
use serde::de::IgnoredAny;

use crate::document::options;
use crate::error::unknown_name;

const LONGEST_ECHO: usize = 32;

/// Says what went wrong in `text`, and where a number should have been if that is it. A fault in
/// the brackets explains more than whatever it led to.
pub(crate) fn explain(text: &str, error: SpannedError) -> (String, Option<Range<usize>>) {
    let is_cut_off = |fault: &SpannedError| {
        matches!(fault.code, Syntax::Eof | Syntax::ExpectedStringEnd)
            || text[offset(text, fault.span.end)..].trim().is_empty()
    };
    let untyped = options().from_str::<IgnoredAny>(text).err();
    let place = value_around(text, offset(text, error.span.end));
    let found = &text[place.clone()];
    let number = |message: String| (message, Some(place.clone()));
    let message = match (untyped, error.code) {
        (Some(fault), _) if fault.code == Syntax::ExceededRecursionLimit => {
            "brackets are nested too deeply; remove the extra ones".to_owned()
        }
        (Some(fault), _) if is_cut_off(&fault) => {
            "the file ends too soon, so it may be cut off or lack a closing bracket or quote".to_owned()
        }
        (_, Syntax::NoSuchStructField { expected, found, .. }) => unknown_name("field", &found, expected),
        (_, Syntax::NoSuchEnumVariant { expected, found, .. }) => unknown_name("choice", &found, expected),
        (_, Syntax::MissingStructField { field, .. }) => format!("the field {field:?} is missing; add it"),
        (_, Syntax::DuplicateStructField { field, .. }) => format!("the field {field:?} is given twice; keep one"),
        (_, Syntax::Message(message)) if message.contains("is out of range") => return number(message),
        (_, Syntax::IntegerOutOfBounds) if !found.starts_with('-') => {
            return number(format!("{} is out of range; use a smaller whole number", described(found)));
        }
        (_, Syntax::IntegerOutOfBounds | Syntax::ExpectedInteger | Syntax::InvalidIntegerDigit { .. }) => {
            return number(must_be("a whole number from 0 up", found));
        }
        (None, Syntax::ExpectedComma | Syntax::ExpectedStructLikeEnd) if is_decimal(text, error.span.end) => {
            return number(must_be("a whole number from 0 up", found));
        }
        (_, Syntax::ExpectedFloat | Syntax::FloatUnderscore | Syntax::UnderscoreAtBeginning) => {
            return number(must_be("a number", found));
        }
        (_, Syntax::ExpectedString) if found.starts_with(['[', '(']) => must_be("one name or text", found),
        (_, Syntax::ExpectedString) => "this is a name or a text; put it in double quotes".to_owned(),
        (_, Syntax::ExpectedBoolean) => must_be("true or false", found),
        (_, Syntax::ExpectedArray) => must_be("a list in square brackets", found),
        (_, Syntax::ExpectedStructLike | Syntax::ExpectedNamedStructLike(_))
        | (_, Syntax::ExpectedDifferentStructName { .. }) => must_be("a group in round brackets", found),
        (_, Syntax::ExpectedIdentifier) => {
            "a word is missing, such as a field's name or the Box of Box(...)".to_owned()
        }
        (_, Syntax::ExpectedComma) => "a comma or a closing bracket is missing before this".to_owned(),
        (_, Syntax::ExpectedMapColon) => "a colon must come between a field's name and its value".to_owned(),
        (_, Syntax::ExpectedArrayEnd) => "a closing square bracket should come here".to_owned(),
        (_, Syntax::TrailingCharacters) => "this comes after the last closing bracket; remove one of them".to_owned(),
        (_, Syntax::ExpectedStructLikeEnd) => {
            "a closing bracket should come here; a point is (x, y, z), and a stick or a facing is (x, z)".to_owned()
        }
        (_, Syntax::ExpectedDifferentLength { found, .. }) => {
            format!("this has {found} parts, which is too few; a point is (x, y, z), and a range is (first, last)")
        }
        (_, code) => code.to_string(),
    };
    (message, None)
}

fn must_be(kind: &str, found: &str) -> String {
    format!("this must be {kind}, not {}", described(found))
}

fn described(value: &str) -> String {
    match value.chars().next() {
        None => "nothing".to_owned(),
        Some('[') => "a list".to_owned(),
        Some('(') => "a group".to_owned(),
        Some('"') => "a text in quotes".to_owned(),
        Some(_) => value.chars().take(LONGEST_ECHO).flat_map(char::escape_debug).collect(),
    }
}

/// The parser takes the digits before a point as a whole number, and stops at the point.
fn is_decimal(text: &str, stop: Position) -> bool {
    text[offset(text, stop)..].starts_with('.')
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize =
        text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    line + text[line..]
        .chars()
        .take(position.col.saturating_sub(1))
        .map(char::len_utf8)
        .sum::<usize>()
}

/// The value that the parser stopped before, in or just after. One in brackets ends at the first
/// closing one.
fn value_around(text: &str, stop: usize) -> Range<usize> {
    let is_plain = |letter: char| !letter.is_whitespace() && !",:()[]/".contains(letter);
    let start = text[..stop].trim_end_matches(is_plain).len();
    let rest = &text[start..];
    let length = if rest.starts_with(['(', '[']) {
        rest.find([')', ']']).map_or(rest.len(), |end| end + 1)
    } else {
        rest.len() - rest.trim_start_matches(is_plain).len()
    };
    start..start + length
}
