//! The limits on content, which keep `step` bounded and free of overflow.
//!
//! Invariant: files and rules sent by a host pass the same checks. A check never does arithmetic
//! on a value that it has not yet found to be in range.

mod arena;
mod branches;
mod fighter;
mod item;
mod limits;
mod moves;
mod platform;
mod rules;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ops::RangeInclusive;

use super::FORMAT;
use coyote_mechanics::Vec3;
use limits::{Limit, Number};

const LONGEST_NAME: usize = 32;
const LONGEST_ABOUT: usize = 200;

/// One step on the way from the top of a file to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A field of a struct.
    Field(&'static str),
    /// An item of a list, counted from 0.
    Index(usize),
}

/// A value that is not allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The way to the value, from the top of its file.
    pub path: Vec<Key>,
    /// What is wrong, and how to mend it.
    pub message: String,
    /// If the value names a move that does not exist: that name.
    pub unknown_move: Option<String>,
}

impl Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, key) in self.path.iter().enumerate() {
            match key {
                Key::Field(name) if depth == 0 => formatter.write_str(name)?,
                Key::Field(name) => write!(formatter, ".{name}")?,
                Key::Index(index) => write!(formatter, "[{index}]")?,
            }
        }
        write!(formatter, ": {}", self.message)
    }
}

impl core::error::Error for Problem {}

/// Walks a value and collects its problems, each with the path that leads to it.
#[derive(Default)]
struct Checker {
    path: Vec<Key>,
    problems: Vec<Problem>,
}

impl Checker {
    fn run(check: impl FnOnce(&mut Self)) -> Vec<Problem> {
        let mut checker = Self::default();
        check(&mut checker);
        checker.problems
    }

    fn inside(&mut self, field: &'static str, check: impl FnOnce(&mut Self)) {
        self.path.push(Key::Field(field));
        check(self);
        self.path.pop();
    }

    /// Checks the length of a list and then, unless it is too long, each item.
    fn list<T>(
        &mut self,
        field: &'static str,
        items: &[T],
        count: RangeInclusive<usize>,
        mut check: impl FnMut(&mut Self, &T),
    ) {
        if !count.contains(&items.len()) {
            self.fail(
                field,
                format!("has {} entries; give {} to {}", items.len(), count.start(), count.end()),
            );
        }
        if items.len() > *count.end() {
            return;
        }
        self.inside(field, |checker| {
            for (index, item) in items.iter().enumerate() {
                checker.path.push(Key::Index(index));
                check(checker, item);
                checker.path.pop();
            }
        });
    }

    fn fail(&mut self, field: &'static str, message: String) {
        let path = self.path.iter().copied().chain([Key::Field(field)]).collect();
        self.problems.push(Problem { path, message, unknown_move: None });
    }

    /// Checks a number, and returns whether it is in range.
    fn within(&mut self, limit: Limit, value: impl Number) -> bool {
        let is_in_range = limit.contains(value);
        if !is_in_range {
            self.fail(limit.field, format!("is {value}; use {limit}"));
        }
        is_in_range
    }

    fn vector(&mut self, limit: Limit, Vec3 { x, y, z }: Vec3) {
        if ![x, y, z].into_iter().all(|part| limit.contains(part)) {
            self.fail(limit.field, format!("is ({x}, {y}, {z}); use {limit} for each part"));
        }
    }

    fn text(&mut self, field: &'static str, text: &str, lengths: RangeInclusive<usize>) {
        let length = text.chars().count();
        if !lengths.contains(&length) {
            self.fail(
                field,
                format!("has {length} characters; use {} to {}", lengths.start(), lengths.end()),
            );
        }
    }

    fn format(&mut self, format: u32) {
        if format != FORMAT {
            self.fail(
                "format",
                format!("is {format}, but this version of the game reads format {FORMAT}"),
            );
        }
    }
}
