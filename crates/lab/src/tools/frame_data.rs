//! Frame data, measured by running each move.

use coyote_content::Content;
use coyote_core::data::{Buttons, Fighter, FrameRange, Move, Tuning, Window};
use coyote_mechanics::Fx;
use serde::Serialize;

use crate::LabError;
use crate::tools::move_trial::MoveTrial;

/// One move, used on a fighter of the same kind from the nearest distance at which it connects.
/// It serializes to a line of `coyote moves --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FrameData {
    /// The fighter's name.
    pub fighter: String,
    /// The item that lends the move to the fighter, if one does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// The move's name. That of an item's move is `ITEM/MOVE`.
    #[serde(rename = "move")]
    pub name: String,
    /// The frames before it can hit, the frame of the press included.
    pub startup: u32,
    /// The frames from the first to the last on which it can hit or throws its projectile.
    pub active: u32,
    /// The frames after those, until the fighter is free.
    pub recovery: u32,
    /// How often it hits a target that does nothing.
    pub hits: u32,
    /// The damage of all those hits, after fall-off.
    pub damage: u32,
    /// By how many frames the attacker is free before the target is first free after a hit.
    /// Nothing if the move hits from no distance, or knocks any target out.
    pub advantage: Option<i32>,
    /// The advantage against a target that holds Guard. Nothing if a guard does not stop the move.
    pub guard_advantage: Option<i32>,
    /// How far apart the two stood.
    pub distance: Option<Fx>,
    /// For a move that is only used in the air: how many frames after the jump it was pressed.
    pub jump_lead: Option<u32>,
    /// What else its data says of it, such as `low` or `armour 3-14`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl FrameData {
    /// Measures every move of the item called `name`, as the first fighter of `content` uses it.
    pub fn of_item(content: &Content, name: &str) -> Result<Vec<Self>, LabError> {
        let Some(weapon) = &content.item(name)?.weapon else { return Ok(Vec::new()) };
        let holder_name = content.fighter_names()[0];
        let first = || weapon.moves[0].name.clone();
        let holder = Fighter {
            moves: weapon.moves.clone(),
            buttons: Buttons {
                light: first(),
                heavy: first(),
                special: first(),
                air: first(),
                grab: None,
            },
            variants: Vec::new(),
            ..content.fighter(holder_name)?.clone()
        };
        let mut moves = measure_fighter(content.tuning(), holder_name, &holder)?;
        for data in &mut moves {
            data.item = Some(name.to_owned());
            data.name = format!("{name}/{}", data.name);
        }
        Ok(moves)
    }
}

/// Measures every move of the fighter called `name`, in the order of its file.
pub fn measure_moves(content: &Content, name: &str) -> Result<Vec<FrameData>, LabError> {
    measure_fighter(content.tuning(), name, content.fighter(name)?)
}

fn measure_fighter(
    tuning: &Tuning,
    name: &str,
    fighter: &Fighter,
) -> Result<Vec<FrameData>, LabError> {
    let measure = |trial: MoveTrial| {
        let attack = &fighter[trial.move_id()];
        let [startup, active, recovery] = trial.timing()?;
        let (approach, exchange) = trial.nearest_contact()?.unzip();
        let guarded = approach.map(|approach| trial.exchange(approach, true)).transpose()?;
        let exchange = exchange.unwrap_or_default();
        Ok(FrameData {
            fighter: name.to_owned(),
            item: None,
            name: attack.name.clone(),
            startup,
            active,
            recovery,
            hits: exchange.contacts,
            damage: exchange.damage,
            advantage: exchange.advantage,
            guard_advantage: guarded
                .filter(|guarded| !guarded.hurts)
                .and_then(|guarded| guarded.advantage),
            distance: approach.map(|approach| approach.distance),
            jump_lead: approach.and_then(|approach| approach.jump_lead),
            notes: notes(attack),
        })
    };
    MoveTrial::for_each_move(tuning, fighter).map(measure).collect()
}

fn notes(attack: &Move) -> Vec<String> {
    let thrown = attack
        .projectile
        .iter()
        .flat_map(|shot| [shot.hit].into_iter().chain(shot.zone.map(|zone| zone.hit)));
    let hits: Vec<_> = attack.hits.iter().map(|group| group.hit).chain(thrown).collect();
    let holds =
        attack.hits.iter().filter_map(|group| group.hold).map(|hold| match hold.break_frames {
            0 => "grab, no break".to_owned(),
            frames => format!("grab, break in {frames}"),
        });
    let kinds = [
        hits.iter().any(|hit| hit.low).then(|| "low".to_owned()),
        hits.iter().any(|hit| hit.knockback < Fx::ZERO).then(|| "pulls".to_owned()),
        attack.rises().then(|| "rises".to_owned()),
        (attack.volley.len() > 1).then(|| format!("{} shots", attack.volley.len())),
        attack.summon.as_ref().map(|summon| format!("summons {}", summon.does)),
    ];
    let windows = attack.windows.iter().filter_map(|window| {
        let FrameRange(first, last) = window.frames();
        match window {
            Window::Invulnerable { .. } => Some(format!("invulnerable {first}-{last}")),
            Window::Armour { damage, .. } => {
                Some(format!("armour {first}-{last} to {damage} damage"))
            }
            Window::Counter { .. } => Some(format!("counter {first}-{last}")),
            _ => None,
        }
    });
    let branches = attack.next.iter().map(|branch| format!("to {}", branch.to));
    holds.chain(kinds.into_iter().flatten()).chain(windows).chain(branches).collect()
}
