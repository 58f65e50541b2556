//! A fighter's list of moves. What each does is read from its data, so a designer's fighter has one
//! too.

use bevy::prelude::default;
use coyote_core::Button;
use coyote_core::data::{Branch, Condition, Fighter, HitData, Move, MoveId, Shape, Window};
use coyote_mechanics::Fx;

use super::page::{Line, Panel};
use crate::words::{move_name, tr, variant_text};

/// A move with at most this many frames of startup is called quick.
const QUICK_STARTUP: u16 = 8;
/// A move with at least this many is called slow.
const SLOW_STARTUP: u16 = 18;
/// A hit with at least this much lift is said to launch.
const LAUNCH_LIFT: i32 = 9;
/// Starts the line of a move that follows another.
const FOLLOW_UP: &str = "› ";

/// The panel of `fighter`'s moves, each followed by those that it leads to. `key` names what the
/// player presses for a button.
pub(super) fn moves_panel(
    title: String,
    fighter: &Fighter,
    key: impl Fn(Button) -> String,
) -> Panel {
    let mut list = MoveList { fighter, key: &key, lines: Vec::new(), followed: Vec::new() };
    let plain = [Button::Light, Button::Heavy, Button::Special, Button::Grab]
        .map(|button| (String::new(), Some(button), fighter.move_on(button, true)));
    let in_air = (tr!("in-the-air"), Some(Button::Light), fighter.move_on(Button::Light, false));
    let variants =
        fighter.variants.iter().map(|it| (situation(it), it.press(), fighter.find_move(&it.to)));
    let mut openers = Vec::from_iter(plain.into_iter().chain([in_air]).chain(variants));
    let situations = Vec::from_iter(openers.iter().map(|(situation, ..)| situation.clone()));
    openers.sort_by_key(|(situation, ..)| situations.iter().position(|it| it == situation));
    for (situation, button, id) in openers {
        if let Some((button, id)) = button.zip(id) {
            let lead = if situation.is_empty() { situation } else { format!("{situation}: ") };
            list.add(&lead, &[button], id, Vec::new());
        }
    }
    Panel { title, lines: list.lines, ..default() }
}

struct MoveList<'a> {
    fighter: &'a Fighter,
    key: &'a dyn Fn(Button) -> String,
    lines: Vec<Line>,
    /// The moves whose follow-ups are listed already. Moves may lead to each other in a circle.
    followed: Vec<MoveId>,
}

impl MoveList<'_> {
    /// Lists a move that `presses` reach, if `conditions` hold, and then its follow-ups.
    fn add(&mut self, lead: &str, presses: &[Button], id: MoveId, conditions: Vec<String>) {
        let fighter = self.fighter;
        let attack = &fighter[id];
        let keys = String::from_iter(presses.iter().map(|it| key_cap(&(self.key)(*it)) + " "));
        let left = format!("{lead}{keys}{}", move_name(&attack.name));
        let facts = facts(attack, lead != FOLLOW_UP).join(", ");
        let right = if conditions.is_empty() {
            facts
        } else {
            format!("{}: {facts}", conditions.join(", "))
        };
        self.lines.push(Line { left, right, ..default() });
        if self.followed.contains(&id) {
            return;
        }
        self.followed.push(id);
        let chain = attack.chain.iter().map(|to| (to, presses.last().copied(), Vec::new()));
        let branches = attack.next.iter().map(|it| (&it.to, it.press(), conditions_of(it, attack)));
        for (to, press, conditions) in chain.chain(branches) {
            if let Some(next) = fighter.find_move(to) {
                let presses = Vec::from_iter(presses.iter().copied().chain(press));
                self.add(FOLLOW_UP, &presses, next, conditions);
            }
        }
    }
}

/// A key's label in brackets, or in quotes if it is a bracket itself.
fn key_cap(label: &str) -> String {
    if matches!(label, "[" | "]") { format!("“{label}”") } else { format!("[{label}]") }
}

/// What a variant needs besides its button: being in the air, or a stick direction.
fn situation(variant: &Branch) -> String {
    match (
        variant.when.contains(&Condition::InAir),
        variant.stick_direction().map(|direction| variant_text("lean", direction)),
    ) {
        (true, Some(direction)) => format!("{}, {}", tr!("in-the-air"), direction.to_lowercase()),
        (true, None) => tr!("in-the-air"),
        (false, direction) => direction.unwrap_or_else(|| tr!("on-the-ground")),
    }
}

/// What a `branch` out of `owner` needs besides a press.
fn conditions_of(branch: &Branch, owner: &Move) -> Vec<String> {
    // A charge ends by itself, unless another branch is taken by letting go.
    let is_charge = branch.when.is_empty()
        && owner.next.iter().any(|other| other.when.contains(&Condition::Released));
    let conditions = branch.when.iter().copied().chain(is_charge.then_some(Condition::Held));
    let text = |condition| match condition {
        Condition::Press(_) => None,
        Condition::Stick(direction) => Some(variant_text("lean", direction).to_lowercase()),
        Condition::InAir => Some(tr!("in-the-air").to_lowercase()),
        Condition::Grounded => Some(tr!("when-grounded")),
        Condition::Held => Some(tr!("when-held")),
        Condition::Released => Some(tr!("when-released")),
        Condition::Hit => Some(tr!("when-hit")),
        Condition::Guarded => Some(tr!("when-guarded")),
        Condition::Missed => Some(tr!("when-missed")),
        Condition::Countered => Some(tr!("when-countered")),
    };
    conditions.filter_map(text).collect()
}

/// What a player should know of a move. Its speed matters only if it `is_opener`.
fn facts(attack: &Move, is_opener: bool) -> Vec<String> {
    let hits = || {
        attack.hits.iter().map(|group| &group.hit).chain(attack.projectile.iter().map(|it| &it.hit))
    };
    let has_hit = |is_such: fn(&HitData) -> bool| hits().any(is_such);
    let has_window = |is_such: fn(&Window) -> bool| attack.windows.iter().any(is_such);
    let has_shape = |is_such: fn(&Shape) -> bool| {
        attack.hits.iter().flat_map(|group| &group.hitboxes).any(|hitbox| is_such(&hitbox.shape))
    };
    let hold = attack.hits.iter().find_map(|group| group.hold);
    let is_timed = is_opener && hold.is_none() && hits().next().is_some();
    let repeats = has_hit(|hit| hit.rehit_frames.is_some());
    let dives =
        has_window(|it| matches!(it, Window::Motion { up: Some(up), .. } if *up <= -Fx::ONE));
    let moves = attack.lunge != Fx::ZERO || has_window(|it| matches!(it, Window::Motion { .. }));
    let shots = attack.launches().len();
    let damage: u32 = hits().map(|hit| u32::from(hit.damage)).sum();
    let facts = [
        (is_timed && attack.startup <= QUICK_STARTUP, tr!("fact-quick")),
        (is_timed && attack.startup >= SLOW_STARTUP, tr!("fact-slow")),
        (hold.is_some_and(|hold| hold.break_frames > 0), tr!("fact-grab")),
        (hold.is_some_and(|hold| hold.break_frames == 0), tr!("fact-sure-grab")),
        (has_hit(|hit| hit.low), tr!("fact-low")),
        (shots > 0, tr!("fact-shots", count = shots)),
        (attack.projectile.is_some_and(|it| it.zone.is_some()), tr!("fact-zone")),
        (attack.summon.is_some(), tr!("fact-summon")),
        (has_shape(|it| matches!(it, Shape::Ray { .. })), tr!("fact-far")),
        (has_shape(|it| matches!(it, Shape::Blast { .. } | Shape::Cone { .. })), tr!("fact-wide")),
        (attack.shield.is_some(), tr!("fact-shield")),
        (has_window(|it| matches!(it, Window::Counter { .. })), tr!("fact-counter")),
        (has_window(|it| matches!(it, Window::Armour { .. })), tr!("fact-armour")),
        (has_window(|it| matches!(it, Window::Invulnerable { .. })), tr!("fact-invulnerable")),
        (attack.rises(), tr!("fact-rises")),
        (dives, tr!("fact-dives")),
        (moves && attack.is_harmless() && !attack.rises() && !dives, tr!("fact-dash")),
        (has_hit(|hit| hit.knockback < Fx::ZERO), tr!("fact-pulls")),
        (!attack.rises() && has_hit(|hit| hit.lift >= Fx::int(LAUNCH_LIFT)), tr!("fact-launches")),
        (repeats, tr!("fact-repeats")),
        (damage > 0 && !repeats, tr!("fact-damage", count = damage)),
    ];
    let facts = Vec::from_iter(facts.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)));
    match (facts.is_empty(), attack.next.is_empty() && attack.chain.is_none()) {
        (false, _) => facts,
        (true, false) => vec![tr!("fact-wind-up")],
        (true, true) => vec![tr!("fact-feint")],
    }
}
