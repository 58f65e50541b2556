//! What is likely wrong with an arena, found by standing and walking in it.

use coyote_core::data::Key::{Field, Index};
use coyote_core::data::{Arena, Fighter, Mode, Rules, Spawn, Tuning};
use coyote_core::{Action, Button, Events, FighterState, Fx, Input, MAX_FIGHTERS, MatchSetup, Seat, Stage, Vec3};
use coyote_rollback::Venue;

use super::Doubt;
use crate::LabError;

/// How long a fighter is followed. That takes the slowest stock one 100 m.
const FRAMES: u32 = 1200;
const WAYS: i32 = 8;

pub(super) fn doubts(arena: &Arena, tuning: &Tuning, fighters: &[&Fighter]) -> Result<Vec<Doubt>, LabError> {
    let (mut doubts, mut cut) = (Vec::new(), None);
    for (index, spawn) in arena.spawns.iter().enumerate() {
        let mut rules = Rules::new(*tuning, "", arena.clone());
        rules.options.mode = Mode::Sandbox;
        rules.enter("fighter", fighters[0].clone()).start = Some(*spawn);
        let venue = Venue::new(MatchSetup::new(rules)?);
        let falls = ends_out(&venue, Input::default()).is_some();
        let doubt = buried(venue.stage(), spawn, fighters)
            .or_else(|| falls.then(|| "has no ground under it, so a fighter falls out; move it over a solid".into()))
            .or_else(|| crowded(spawn, &arena.spawns[..index], fighters));
        doubts.extend(doubt.map(|message| (vec![Field("spawns"), Index(index), Field("at")], message)));
        cut = cut.or_else(|| (!falls).then(|| cut_by_bounds(&venue, arena)).flatten());
    }
    doubts.extend(cut.map(|message| (vec![Field("bounds")], message)));
    Ok(doubts)
}

fn buried(stage: &dyn Stage, spawn: &Spawn, fighters: &[&Fighter]) -> Option<String> {
    let depths = fighters.iter().filter_map(|fighter| {
        // A round foot that is set on the steepest slope sinks in by this much, which is no mistake.
        let allowed = fighter.body.radius * Fx::HALF;
        stage.depth(&fighter.body.at(spawn.at)).map(|overlap| overlap.depth).filter(|depth| *depth > allowed)
    });
    Some(format!("puts a fighter {:.2} m inside a solid; move it into the open", depths.max()?))
}

fn crowded(spawn: &Spawn, earlier: &[Spawn], fighters: &[&Fighter]) -> Option<String> {
    let overlaps = |other: &Spawn| {
        fighters.iter().any(|fighter| fighter.body.at(spawn.at).gap_to(&fighter.body.at(other.at)).touches())
    };
    let other = earlier.iter().position(overlaps)?;
    Some(format!("puts a fighter inside the one at spawns[{other}]; move them apart"))
}

/// Runs from the spawn in every direction, and jumps on it.
fn cut_by_bounds(venue: &Venue, arena: &Arena) -> Option<String> {
    let runs = (0..WAYS).map(|way| Input::default().with_stick(Vec3::X.turned(Fx::int(360 * way / WAYS))));
    let on_ground = runs.filter_map(|run| ends_out(venue, run)).find(FighterState::is_grounded);
    let in_jump = || ends_out(venue, Input::default().with(Button::Jump));
    if let Some(Vec3 { x, y, z }) = on_ground.map(|fighter| fighter.position()) {
        Some(format!("cut the floor, so a fighter who stands at ({x:.1}, {y:.1}, {z:.1}) is out; widen them"))
    } else {
        let is_above = in_jump()?.position().y > arena.bounds.max.y;
        is_above.then(|| "are so low that a fighter who jumps is out; raise max".to_owned())
    }
}

/// Holds `input`, and gives the fighter as it goes out, if it does before it comes to rest.
fn ends_out(venue: &Venue, input: Input) -> Option<FighterState> {
    let (mut state, mut events) = (venue.first_state(), Events::default());
    for _ in 0..FRAMES {
        let before = state.fighter(Seat::ALL[0]).position();
        venue.step(&mut state, &[input; MAX_FIGHTERS], &mut events);
        let fighter = state.fighter(Seat::ALL[0]);
        if fighter.action() == Action::Out {
            return Some(*fighter);
        } else if fighter.is_grounded() && fighter.position() == before {
            break;
        }
    }
    None
}
