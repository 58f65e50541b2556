//! The content checker: every error in a folder, and warnings of what is allowed but likely wrong.

mod arena;

use std::fmt;
use std::path::Path;

use coyote_content::{Content, ContentError, Sound, Survey};
use coyote_core::data::Key::{Field, Index};
use coyote_core::data::{Branch, Condition, Fighter, HitData, Item, Key, Move, Tuning, Window};
use coyote_mechanics::Fx;
use serde::Serialize;

use crate::LabError;
use crate::tools::rig::{Rig, names_reached, usable_moves};

/// What is wrong with a content folder. It serializes to the line of `coyote check --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// How many files were looked at.
    pub files: usize,
    /// What keeps the folder from loading.
    pub errors: Vec<Finding>,
    /// Likely mistakes in the files that have no error.
    pub warnings: Vec<Finding>,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The file or folder.
    pub file: String,
    /// The line, counted from 1, unless it is about the whole file.
    pub line: Option<usize>,
    /// The column, likewise.
    pub column: Option<usize>,
    /// The field, what is wrong with it and how to mend it.
    pub message: String,
}

impl From<ContentError> for Finding {
    fn from(error: ContentError) -> Self {
        let (line, column) = error.position().unzip();
        Self {
            file: error.file().unwrap_or_default().to_owned(),
            line,
            column,
            message: error.message().to_owned(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, findings) in [("error", &self.errors), ("warning", &self.warnings)] {
            for Finding { file, line, column, message } in findings {
                let position = line.zip(*column).map(|(line, column)| format!(":{line}:{column}"));
                writeln!(out, "{file}{}: {kind}: {message}", position.unwrap_or_default())?;
            }
        }
        let count = |count: usize, what: &str| {
            format!("{count} {what}{}", if count == 1 { "" } else { "s" })
        };
        let (errors, warnings) =
            (count(self.errors.len(), "error"), count(self.warnings.len(), "warning"));
        write!(out, "{} checked: {errors}, {warnings}", count(self.files, "file"))
    }
}

/// Checks the folder at `path`, or the stock content if there is no path.
pub fn check_content(path: Option<&Path>) -> Result<Report, LabError> {
    let survey = Survey::of(path);
    // Stock parts stand in for broken ones, so that one bad file does not hide another's warnings.
    let stock = Content::stock();
    let tuning = survey.tuning.unwrap_or(*stock.tuning());
    let mut fighters: Vec<_> = survey.fighters.iter().map(|file| &file.value).collect();
    if fighters.is_empty() {
        fighters.push(stock.fighter(stock.fighter_names()[0])?);
    }
    let mut warnings: Vec<_> = survey.unused.into_iter().map(Finding::from).collect();
    for file in &survey.fighters {
        warnings.extend(placed(file, doubt_fighter(&file.value, &tuning)?));
    }
    for file in &survey.arenas {
        warnings.extend(placed(file, arena::doubts(&file.value, &tuning, &fighters)?));
    }
    for file in &survey.items {
        warnings.extend(placed(file, doubt_item(&file.value)));
    }
    Ok(Report {
        files: survey.files,
        errors: survey.errors.into_iter().map(Finding::from).collect(),
        warnings,
    })
}

/// A value that is likely wrong, and why.
type Doubt = (Vec<Key>, String);

fn placed<T>(file: &Sound<T>, doubts: Vec<Doubt>) -> impl Iterator<Item = Finding> {
    doubts.into_iter().map(move |(path, message)| file.document.error_at(&path, message).into())
}

fn doubt_fighter(fighter: &Fighter, tuning: &Tuning) -> Result<Vec<Doubt>, LabError> {
    let (usable, mut doubts) = (usable_moves(fighter), Vec::new());
    for rig in Rig::for_each_move(tuning, fighter) {
        let (attack, name) = (&fighter[rig.move_id()], &fighter[rig.move_id()].name);
        let mut of_move = doubt_rehits(attack);
        of_move.extend(doubt_branches(attack));
        if !usable.contains(&rig.move_id()) {
            let advice =
                "name it in buttons, variants, a chain, a branch or a summon, or remove it";
            let message =
                format!("nothing starts {name:?}, so its hitboxes are never active; {advice}");
            of_move.push((vec![Field("name")], message));
        }
        if rig.combos_without_end()? {
            let message = format!(
                "{name:?} combos into itself without end: a fighter held against a wall is never free again; \
                 give it less stun or hitstop, or more startup or recovery"
            );
            of_move.push((vec![Field("name")], message));
        }
        let place = [Field("moves"), Index(rig.move_id().index())];
        doubts.extend(
            of_move.into_iter().map(|(path, message)| ([&place, &*path].concat(), message)),
        );
    }
    doubts.extend(shadowed(&fighter.variants, "variants", |_, _| true));
    Ok(doubts)
}

fn doubt_item(item: &Item) -> Vec<Doubt> {
    let moves = item.weapon.as_ref().map_or(&[][..], |weapon| &weapon.moves);
    let reached = names_reached(moves, moves.first().map(|first| &first.name));
    let doubts = moves.iter().enumerate().flat_map(|(index, attack @ Move { name, .. })| {
        let is_idle = !reached.contains(&name);
        let idle = format!(
            "nothing starts {name:?}; name it in a chain, a branch or a summon, or remove it"
        );
        let idle = Vec::from_iter(is_idle.then(|| (vec![Field("name")], idle)));
        let (place, doubts) = (
            [Field("weapon"), Field("moves"), Index(index)],
            [doubt_branches(attack), doubt_rehits(attack), idle],
        );
        doubts
            .into_iter()
            .flatten()
            .map(move |(path, message)| ([&place, &*path].concat(), message))
    });
    doubts.collect()
}

/// The branches of a move that can never be taken, and a counter window that leads nowhere.
fn doubt_branches(attack: &Move) -> Vec<Doubt> {
    let has_counter = attack.windows.iter().any(|window| matches!(window, Window::Counter { .. }));
    let cannot_hold = |condition: &&Condition| match condition {
        Condition::Hit | Condition::Guarded => attack.hits.is_empty(),
        Condition::Countered => !has_counter,
        _ => false,
    };
    let mut doubts = shadowed(&attack.next, "next", |earlier, later| {
        let [earlier, later] = [earlier, later].map(|branch| branch.frames_in(attack));
        earlier.contains(later.0) && earlier.contains(later.1)
    });
    for (index, branch) in attack.next.iter().enumerate() {
        if let Some(condition) = branch.when.iter().find(cannot_hold) {
            let lack = if *condition == Condition::Countered { "Counter window" } else { "hits" };
            let message = format!(
                "asks for {condition:?}, but the move has no {lack}, so this is never taken"
            );
            doubts.push((vec![Field("next"), Index(index), Field("when")], message));
        }
    }
    if has_counter && !attack.next.iter().any(|branch| branch.when.contains(&Condition::Countered))
    {
        let message = "has a Counter, but nothing answers the hit; add a branch with `when: [Countered]` to next";
        doubts.push((vec![Field("windows")], message.to_owned()));
    }
    doubts
}

/// The `branches` that an earlier one always beats: it asks for no more, and `covers` their frames.
fn shadowed(
    branches: &[Branch],
    list: &'static str,
    covers: impl Fn(&Branch, &Branch) -> bool,
) -> Vec<Doubt> {
    let doubt = |(index, later): (usize, &Branch)| {
        let beats = |earlier: &&Branch| {
            earlier.when.iter().all(|one| later.when.contains(one)) && covers(earlier, later)
        };
        let earlier = branches[..index].iter().find(beats)?;
        let message = format!(
            "is never taken, since the one to {:?} always comes first; swap them",
            earlier.to
        );
        Some((vec![Field(list), Index(index)], message))
    };
    branches.iter().enumerate().filter_map(doubt).collect()
}

/// The multi-hits of a move that are over before their gate opens again.
fn doubt_rehits(attack: &Move) -> Vec<Doubt> {
    let mut strikes: Vec<(Vec<Key>, &HitData, u16)> = Vec::new();
    for (index, group) in attack.hits.iter().enumerate() {
        let ranges = group.hitboxes.iter().map(|hitbox| hitbox.frames_in(attack));
        let (first, last) = ranges
            .fold((u16::MAX, 0), |(first, last), range| (first.min(range.0), last.max(range.1)));
        strikes.push((vec![Field("hits"), Index(index)], &group.hit, last - first + 1));
    }
    if let Some(projectile) = &attack.projectile {
        strikes.push((vec![Field("projectile")], &projectile.hit, projectile.frames));
        if let Some(zone) = &projectile.zone {
            strikes.push((vec![Field("projectile"), Field("zone")], &zone.hit, zone.frames));
        }
    }
    let doubt = |(mut path, strike, frames): (Vec<Key>, &HitData, u16)| {
        let interval = strike.rehit_frames.filter(|interval| *interval > Fx::from(frames - 1))?;
        path.extend([Field("hit"), Field("rehit_frames")]);
        let advice = "shorten it, or leave it out for a single hit";
        Some((
            path,
            format!(
                "is {interval}, but the hit lasts only {frames} frames, so it never hits twice; {advice}"
            ),
        ))
    };
    strikes.into_iter().filter_map(doubt).collect()
}
