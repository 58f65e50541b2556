//! What is likely wrong with the moves of a fighter or an item.

use coyote_core::data::Key::{Field, Index};
use coyote_core::data::{Branch, Condition, Fighter, HitData, Item, Key, Move, Tuning, Window};
use coyote_mechanics::Fx;

use super::Warning;
use crate::LabError;
use crate::tools::move_trial::{MoveTrial, names_reached, usable_moves};

pub(super) fn check_fighter(fighter: &Fighter, tuning: &Tuning) -> Result<Vec<Warning>, LabError> {
    let usable = usable_moves(fighter);
    let mut warnings = Vec::new();
    for trial in MoveTrial::for_each_move(tuning, fighter) {
        let attack = &fighter[trial.move_id()];
        let name = &attack.name;
        let mut of_move = check_move(attack, &fighter.moves);
        if !usable.contains(&trial.move_id()) {
            let message = format!(
                "nothing starts {name:?}, so its hitboxes are never active; \
                 name it in buttons, variants, a chain, a branch or a summon, or remove it"
            );
            of_move.push(Warning::new([Field("name")], message));
        }
        if trial.combos_without_end()? {
            let message = format!(
                "{name:?} combos into itself without end: a fighter held against a wall is never \
                 free again; give it less stun or hitstop, or more startup or recovery"
            );
            of_move.push(Warning::new([Field("name")], message));
        }
        let path = [Field("moves"), Index(trial.move_id().index())];
        warnings.extend(of_move.into_iter().map(|warning| warning.inside(&path)));
    }
    warnings.extend(shadowed_branches(&fighter.variants, "variants", |_, _| true));
    Ok(warnings)
}

pub(super) fn check_item(item: &Item) -> Vec<Warning> {
    let Some(weapon) = &item.weapon else { return Vec::new() };
    let reached = names_reached(&weapon.moves, weapon.moves.first().map(|first| &first.name));
    let mut warnings = Vec::new();
    for (index, attack @ Move { name, .. }) in weapon.moves.iter().enumerate() {
        let mut of_move = check_move(attack, &weapon.moves);
        if !reached.contains(&name) {
            let message = format!(
                "nothing starts {name:?}; name it in a chain, a branch or a summon, or remove it"
            );
            of_move.push(Warning::new([Field("name")], message));
        }
        let path = [Field("weapon"), Field("moves"), Index(index)];
        warnings.extend(of_move.into_iter().map(|warning| warning.inside(&path)));
    }
    warnings
}

/// The warnings that need only the data of `attack`, and of the `moves` that it may name.
fn check_move(attack: &Move, moves: &[Move]) -> Vec<Warning> {
    let mut warnings = slow_rehits(attack);
    warnings.extend(dead_branches(attack));
    warnings.extend(second_rises(attack, moves));
    warnings
}

/// The branches of a move that can never be taken, and a counter window that leads nowhere.
fn dead_branches(attack: &Move) -> Vec<Warning> {
    let has_counter = attack.windows.iter().any(|window| matches!(window, Window::Counter { .. }));
    let mut warnings = shadowed_branches(&attack.next, "next", |earlier, later| {
        let [earlier, later] = [earlier, later].map(|branch| branch.frames_in(attack));
        earlier.contains(later.0) && earlier.contains(later.1)
    });
    for (index, branch) in attack.next.iter().enumerate() {
        let unmet = branch.when.iter().find_map(|condition| match condition {
            Condition::Hit | Condition::Guarded if attack.hits.is_empty() => {
                Some((condition, "hits"))
            }
            Condition::Countered if !has_counter => Some((condition, "Counter window")),
            _ => None,
        });
        if let Some((condition, lack)) = unmet {
            let message = format!(
                "asks for {condition:?}, but the move has no {lack}, so this is never taken"
            );
            warnings.push(Warning::new([Field("next"), Index(index), Field("when")], message));
        }
    }
    let is_answered = attack.next.iter().any(|branch| branch.when.contains(&Condition::Countered));
    if has_counter && !is_answered {
        let message = "has a Counter, but nothing answers the hit; \
                       add a branch with `when: [Countered]` to next";
        warnings.push(Warning::new([Field("windows")], message));
    }
    warnings
}

/// The chain and the branches that lead to a move that rises, after this one has already risen.
fn second_rises(attack: &Move, moves: &[Move]) -> Vec<Warning> {
    let is_barred = |to: &str, first_frame: u16| {
        let mut so_far = attack.clone();
        // No branch is taken on frame 0.
        so_far.windows.retain(|window| window.frames().0 < first_frame.max(1));
        so_far.rises() && moves.iter().any(|other| other.name == to && other.rises())
    };
    let message = |to: &str| {
        format!(
            "is never taken in the air, since this move and {to:?} both rise, and a fighter rises \
             only once until it lands; give one of them a Motion with an up of -1 or less"
        )
    };
    let mut warnings = Vec::new();
    if let Some(to) = &attack.chain
        && is_barred(to, attack.startup + attack.active)
    {
        warnings.push(Warning::new([Field("chain")], message(to)));
    }
    for (index, branch) in attack.next.iter().enumerate() {
        let has_landed = branch.when.contains(&Condition::Grounded);
        if !has_landed && is_barred(&branch.to, branch.frames_in(attack).0) {
            warnings.push(Warning::new([Field("next"), Index(index)], message(&branch.to)));
        }
    }
    warnings
}

/// The `branches` that an earlier one always beats: it asks for no more, and `covers` their frames.
fn shadowed_branches(
    branches: &[Branch],
    field: &'static str,
    covers: impl Fn(&Branch, &Branch) -> bool,
) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for (index, later) in branches.iter().enumerate() {
        let beats = |earlier: &&Branch| {
            earlier.when.iter().all(|one| later.when.contains(one)) && covers(earlier, later)
        };
        if let Some(Branch { to, .. }) = branches[..index].iter().find(beats) {
            let message =
                format!("is never taken, since the one to {to:?} always comes first; swap them");
            warnings.push(Warning::new([Field(field), Index(index)], message));
        }
    }
    warnings
}

/// The multi-hits of a move that are over before they may hit again.
fn slow_rehits(attack: &Move) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut check = |path: &[Key], hit: &HitData, frames: u16| {
        if let Some(interval) = hit.rehit_frames
            && interval > Fx::from(frames - 1)
        {
            let message = format!(
                "is {interval}, but the hit lasts only {frames} frames, so it never hits twice; \
                 shorten it, or leave it out for a single hit"
            );
            warnings
                .push(Warning::new([Field("hit"), Field("rehit_frames")], message).inside(path));
        }
    };
    for (index, group) in attack.hits.iter().enumerate() {
        let ranges = || group.hitboxes.iter().map(|hitbox| hitbox.frames_in(attack));
        let first = ranges().map(|range| range.0).min().unwrap_or_default();
        let last = ranges().map(|range| range.1).max().unwrap_or_default();
        check(&[Field("hits"), Index(index)], &group.hit, last - first + 1);
    }
    if let Some(projectile) = &attack.projectile {
        check(&[Field("projectile")], &projectile.hit, projectile.frames);
        if let Some(zone) = &projectile.zone {
            check(&[Field("projectile"), Field("zone")], &zone.hit, zone.frames);
        }
    }
    warnings
}
