//! Finds the slips of typing that the parser reports as something else: quotes that are curly or
//! missing, and numbers with a comma or a space in them.

use super::{Cause, echo};
use crate::tokens::{Token, string_length};

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '«', '»', '‘', '’'];

/// The first such slip among `tokens` that explains why the parser stopped at the offset `stop`.
pub(super) fn find(tokens: &[Token], stop: usize) -> Option<Cause> {
    let read = tokens.partition_point(|token| token.start <= stop);
    (0..read)
        .find_map(|index| bad_quote(&tokens[index..]).or_else(|| split_number(tokens, index, stop)))
        .or_else(|| comma_in_point(tokens, stop))
}

/// What is wrong with the quotes of the first of `tokens`.
fn bad_quote(tokens: &[Token]) -> Option<Cause> {
    let token = tokens.first()?;
    let touching = tokens.get(1).filter(|next| token.touches(next));
    if token.text.starts_with(CURLY_QUOTES) {
        let message = format!("{} is a curly quote; type a straight \" on both sides", token.text);
        return Some(Cause::new(token.start, message));
    }
    if token.text == "'" || token.text == "`" {
        let message = format!("{} does not quote a text; type \" on both sides", token.text);
        return Some(Cause::new(token.start, message));
    }
    if token.is_word() && touching.is_some_and(|next| next.text.starts_with('"')) {
        return Some(Cause::new(token.start, "this text lacks its opening quote; add a \""));
    }
    if !token.text.starts_with('"') {
        return None;
    }
    // A text that is not closed runs on to the end of the file, or to the start of the next text.
    let is_closed = string_length(token.text).is_some();
    let runs_on = touching.is_some_and(|next| !",:)]};".contains(next.text));
    if is_closed && !runs_on {
        return None;
    }
    let line = token.text.lines().next()?;
    if let Some((offset, quote)) = line.rmatch_indices(['”', '“', '»']).next() {
        let message =
            format!("{quote} is a curly quote, which does not end a text; type a straight \"");
        Some(Cause::new(token.start + offset, message))
    } else if line != token.text {
        Some(Cause::new(token.start, "this text lacks its closing quote; add a \""))
    } else if is_closed {
        let message = "this text lacks its closing quote, or has a quote inside it; \
                       end it with \", and write one inside it as \\\"";
        Some(Cause::new(token.start, message))
    } else {
        // The file is cut off in the middle of the text.
        None
    }
}

/// Whether the field whose name is `tokens[index]` has a number with a comma or a space in it.
fn split_number(tokens: &[Token], index: usize, stop: usize) -> Option<Cause> {
    let [field, colon, whole, next, after, ..] = &tokens[index..] else { return None };
    // A parser that stops before the number wanted something else there, such as a bracket.
    if colon.text != ":" || !whole.is_number() || whole.end() > stop {
        return None;
    }
    let advice = if next.text == "," && whole.touches(next) && after.is_number() {
        comma_advice(whole, after)
    } else if next.is_number() || next.text == "'" && after.is_number() {
        "this number has a gap or a mark in it; write its digits together".to_owned()
    } else {
        return None;
    };
    Some(Cause::new(whole.start, format!("{}: {advice}", echo(field.text))))
}

/// A decimal comma in the group of numbers that the parser stopped in, as in `(0, 1,2, 0)`. It is
/// known by having no space after it, where other commas of the group have one.
fn comma_in_point(tokens: &[Token], stop: usize) -> Option<Cause> {
    let is_part = |token: &Token| token.is_number() || token.text == ",";
    let read = tokens.partition_point(|token| token.start < stop);
    let opener = tokens[..read].iter().rposition(|token| !is_part(token))?;
    let length = tokens[opener + 1..].iter().take_while(|token| is_part(token)).count();
    if tokens[opener].text != "(" || opener + 1 + length <= read {
        return None;
    }
    let group = &tokens[opener + 1..][..length];
    let commas = || group.windows(3).filter(|three| three[1].text == ",");
    let tight = commas().find(|three| three[1].touches(&three[2]))?;
    let has_spaced = commas().any(|three| !three[1].touches(&three[2]));
    has_spaced.then(|| Cause::new(tight[0].start, comma_advice(&tight[0], &tight[2])))
}

fn comma_advice(whole: &Token, fraction: &Token) -> String {
    let [whole, fraction] = [whole.text, fraction.text].map(echo);
    let may_be_thousands = fraction.len() == 3 && whole.trim_start_matches('-') != "0";
    let advice = if may_be_thousands {
        format!("write {whole}{fraction}, or {whole}.{fraction} if the comma is a decimal one")
    } else {
        format!("write {whole}.{fraction}, with a point")
    };
    format!("{whole},{fraction} has a comma in it, which ends a value; {advice}")
}
