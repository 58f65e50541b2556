//! Finds where a bracket is missing or is one too many, by trying repairs just before the place
//! where the parser stopped. The repair that lets it read furthest is the one reported.

use std::ops::Range;

use super::{Cause, StopIn, position_of};
use crate::tokens::Token;

/// The parser notices a wrong bracket within a few tokens. Repairs are tried this far back.
const LOOK_BACK: usize = 6;
/// A repair must take the parser past this many more tokens, or it mended nothing.
const LEAST_PROGRESS: usize = 3;
/// The most closing brackets that one repair adds.
const MOST_ADDED: usize = 3;

/// A change to the text, and what to tell the designer if it is the right one.
struct Repair {
    range: Range<usize>,
    replacement: String,
    message: String,
}

/// How many more brackets `tokens` open than they close.
pub(super) fn left_open(tokens: &[Token]) -> isize {
    tokens.iter().map(|token| isize::from(is_opener(token)) - isize::from(is_closer(token))).sum()
}

/// The missing or extra bracket that made the parser stop at the offset `stop`.
pub(super) fn find(text: &str, tokens: &[Token], stop: usize, stop_in: StopIn) -> Option<Cause> {
    let read = tokens.partition_point(|token| token.start < stop);
    let surplus = left_open(tokens);
    let mut furthest = tokens.get(read + LEAST_PROGRESS).map_or(text.len(), Token::end);
    let mut best = None;
    for index in (read.saturating_sub(LOOK_BACK)..tokens.len().min(read + 1)).rev() {
        let repairs = match surplus {
            0 => return None,
            1.. => closings(text, &tokens[..index]),
            _ => openings_and_removal(&tokens[index]),
        };
        for Repair { range, replacement, message } in repairs {
            let repaired = [&text[..range.start], &replacement, &text[range.end..]].concat();
            let reached = stop_in(&repaired)
                .map_or(usize::MAX, |stop| (stop + range.len()).saturating_sub(replacement.len()));
            if reached > furthest {
                furthest = reached;
                best = Some(Cause::new(range.start, message));
            }
        }
    }
    best
}

/// The repairs that close the innermost open brackets after the tokens `before`.
fn closings(text: &str, before: &[Token]) -> Vec<Repair> {
    let mut open = Vec::new();
    for token in before {
        if is_opener(token) {
            open.push(token);
        } else if is_closer(token) {
            open.pop();
        }
    }
    let end = before.last().map_or(0, Token::end);
    let mut closers = String::new();
    let mut repairs = Vec::new();
    for opener in open.iter().rev().take(MOST_ADDED) {
        closers.push(match opener.text {
            "(" => ')',
            "[" => ']',
            _ => '}',
        });
        let (line, column) = position_of(text, opener.start);
        let message = format!(
            "a closing bracket is missing, so the {} at line {line}, column {column} stays open; \
             add {closers} here",
            opener.text
        );
        repairs.push(Repair { range: end..end, replacement: closers.clone(), message });
    }
    repairs
}

/// The repairs that open a bracket before `token`, or remove it if it closes one.
fn openings_and_removal(token: &Token) -> Vec<Repair> {
    let mut repairs = Vec::from(["(", "[", "{"].map(|opener| Repair {
        range: token.start..token.start,
        replacement: opener.to_owned(),
        message: format!("an opening bracket is missing; add {opener} here"),
    }));
    if is_closer(token) {
        repairs.push(Repair {
            range: token.start..token.end(),
            replacement: String::new(),
            message: format!("this {} is one closing bracket too many; remove it", token.text),
        });
    }
    repairs
}

fn is_opener(token: &Token) -> bool {
    matches!(token.text, "(" | "[" | "{")
}

fn is_closer(token: &Token) -> bool {
    matches!(token.text, ")" | "]" | "}")
}
