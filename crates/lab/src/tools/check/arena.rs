//! What is likely wrong with an arena, found by standing and walking in it.

use coyote_bot::{Bot, Level};
use coyote_core::data::Key::{Field, Index};
use coyote_core::data::{Arena, Fighter, Hill, MatchKind, Rules, Spawn, Tuning};
use coyote_core::{
    Action, Button, Event, Events, FighterState, Goal, Input, LiveArena, MAX_FIGHTERS, MatchSetup,
    OutCause, Seat,
};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};
use coyote_rollback::Simulation;

use super::Doubt;
use crate::LabError;

/// How long a fighter is followed. That takes the slowest stock one 100 m.
const FRAMES: u32 = 1200;
/// How long a bot gets to reach a hill.
const CLIMB_FRAMES: u32 = 2400;
const WAYS: i32 = 8;

pub(super) fn doubts(
    arena: &Arena,
    tuning: &Tuning,
    fighters: &[&Fighter],
) -> Result<Vec<Doubt>, LabError> {
    let (mut doubts, mut cut) = (Vec::new(), None);
    for (index, spawn) in arena.spawns.iter().enumerate() {
        let simulation = alone(arena.clone(), tuning, fighters[0], *spawn, Goal::Rounds)?;
        let fate = fate(&simulation, arena);
        let is_sound = fate.is_none();
        let doubt = buried(
            &LiveArena::new(&simulation.first_state(), simulation.setup(), simulation.colliders()),
            spawn,
            fighters,
        )
        .or(fate)
        .or_else(|| crowded(spawn, &arena.spawns[..index], fighters));
        doubts.extend(
            doubt.map(|message| (vec![Field("spawns"), Index(index), Field("at")], message)),
        );
        cut = cut.or_else(|| is_sound.then(|| cut_by_bounds(&simulation, arena)).flatten());
    }
    doubts.extend(cut.map(|message| (vec![Field("bounds")], message)));
    for (index, hill) in arena.hills.iter().enumerate() {
        if !is_reached(*hill, arena, tuning, fighters)? {
            let message = "cannot be reached from the first spawn by any fighter; put it on a floor, with a way there";
            doubts.push((vec![Field("hills"), Index(index), Field("at")], message.to_owned()));
        }
    }
    let simulation = alone(arena.clone(), tuning, fighters[0], arena.spawns[0], Goal::Rounds)?;
    for (index, spot) in arena.item_spots.iter().enumerate() {
        doubts.extend(
            wasted(*spot, &simulation)
                .map(|message| (vec![Field("item_spots"), Index(index)], message.to_owned())),
        );
    }
    Ok(doubts)
}

fn alone(
    arena: Arena,
    tuning: &Tuning,
    fighter: &Fighter,
    start: Spawn,
    goal: Goal,
) -> Result<Simulation, LabError> {
    let mut rules = Rules::new(*tuning, "", arena);
    (rules.options.kind, rules.options.goal) = (MatchKind::Sandbox, goal);
    rules.enter("fighter", fighter.clone()).start = Some(start);
    Ok(Simulation::new(MatchSetup::new(rules)?))
}

/// What befalls a fighter who stays on its spawn.
fn fate(simulation: &Simulation, arena: &Arena) -> Option<String> {
    let (mut state, mut events) = (simulation.first_state(), Events::default());
    let has_stood = state.fighter(Seat::ALL[0]).is_grounded();
    (0..FRAMES).find_map(|_| {
        simulation.step(&mut state, &Default::default(), &mut events);
        events.as_slice().iter().find_map(|event| match *event {
            Event::HazardHit { hazard, .. } => Some(format!(
                "leaves a fighter in {:?}; move it clear of that",
                arena.hazards[usize::from(hazard)].name
            )),
            Event::Out { cause: OutCause::Crushed, .. } => {
                Some("is where a platform crushes; move it clear of that".into())
            }
            Event::Out { .. } if has_stood => {
                Some("does not keep its ground, so a fighter falls out; move it".into())
            }
            Event::Out { .. } => {
                Some("has no ground under it, so a fighter falls out; move it over a solid".into())
            }
            _ => None,
        })
    })
}

/// Whether the hardest bot comes to stand on `hill` as any of `fighters`.
fn is_reached(
    hill: Hill,
    arena: &Arena,
    tuning: &Tuning,
    fighters: &[&Fighter],
) -> Result<bool, LabError> {
    let (mut only_this, seat) = (arena.clone(), Seat::ALL[0]);
    only_this.hills = vec![hill];
    for fighter in fighters.iter().take(8) {
        let simulation = alone(only_this.clone(), tuning, fighter, arena.spawns[0], Goal::Hill(1))?;
        let (mut state, mut events, mut bot) =
            (simulation.first_state(), Events::default(), Bot::new(seat, Level::Hard, 0));
        for _ in 0..CLIMB_FRAMES {
            let input = bot.input(&state, simulation.setup(), simulation.colliders());
            simulation.step(&mut state, &[input; MAX_FIGHTERS], &mut events);
            if state.fighter(seat).is_grounded() && hill.contains(state.fighter(seat).position()) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Why no item that drops from `spot` can be had.
fn wasted(spot: Vec3, simulation: &Simulation) -> Option<&'static str> {
    let live_arena =
        LiveArena::new(&simulation.first_state(), simulation.setup(), simulation.colliders());
    let lands = |frames: u32| {
        let floor =
            live_arena.later(frames).ray(spot, Vec3 { y: live_arena.arena().bounds.min.y, ..spot });
        let mut lasting = live_arena.arena().hazards.iter().filter(|hazard| hazard.cycle.is_none());
        floor.is_some_and(|floor| {
            !lasting.any(|hazard| hazard.covers(floor.point, Fx::ONE, Fx::ZERO))
        })
    };
    if live_arena.still().depth(&Capsule::sphere(spot, Fx::ratio(1, 4))).is_some() {
        Some("is in a solid, or on its surface; put it about a metre above a floor")
    } else {
        (!(0..FRAMES).step_by(20).any(lands))
            .then_some("has no safe ground under it, so its items are lost; move it")
    }
}

fn buried(colliders: &dyn Collision, spawn: &Spawn, fighters: &[&Fighter]) -> Option<String> {
    let depths = fighters.iter().filter_map(|fighter| {
        // A round foot that is set on the steepest slope sinks in by this much, which is no
        // mistake.
        let allowed = fighter.body.radius * Fx::HALF;
        colliders
            .depth(&fighter.body.at(spawn.at))
            .map(|overlap| overlap.depth)
            .filter(|depth| *depth > allowed)
    });
    Some(format!("puts a fighter {:.2} m inside a solid; move it into the open", depths.max()?))
}

fn crowded(spawn: &Spawn, earlier: &[Spawn], fighters: &[&Fighter]) -> Option<String> {
    let overlaps = |other: &Spawn| {
        fighters
            .iter()
            .any(|fighter| fighter.body.at(spawn.at).gap_to(&fighter.body.at(other.at)).touches())
    };
    let other = earlier.iter().position(overlaps)?;
    Some(format!("puts a fighter inside the one at spawns[{other}]; move them apart"))
}

/// Runs from the spawn in every direction, and jumps on it.
fn cut_by_bounds(simulation: &Simulation, arena: &Arena) -> Option<String> {
    let runs =
        (0..WAYS).map(|way| Input::default().with_stick(Vec3::X.turned(Fx::int(360 * way / WAYS))));
    let on_ground = runs
        .filter_map(|run| ends_out(simulation, run))
        .find(|fighter| fighter.is_grounded() && !arena.bounds.contains(fighter.position()));
    let in_jump = || ends_out(simulation, Input::default().with(Button::Jump));
    if let Some(Vec3 { x, y, z }) = on_ground.map(|fighter| fighter.position()) {
        Some(format!(
            "cut the floor, so a fighter who stands at ({x:.1}, {y:.1}, {z:.1}) is out; widen them"
        ))
    } else {
        let is_above = in_jump()?.position().y > arena.bounds.max.y;
        is_above.then(|| "are so low that a fighter who jumps is out; raise max".to_owned())
    }
}

/// Holds `input`, and gives the fighter as it goes out, if it does before it comes to rest.
fn ends_out(simulation: &Simulation, input: Input) -> Option<FighterState> {
    let (mut state, mut events) = (simulation.first_state(), Events::default());
    for _ in 0..FRAMES {
        let before = state.fighter(Seat::ALL[0]).position();
        simulation.step(&mut state, &[input; MAX_FIGHTERS], &mut events);
        let fighter = state.fighter(Seat::ALL[0]);
        if fighter.action() == Action::Out {
            return Some(*fighter);
        } else if fighter.is_grounded() && fighter.position() == before {
            break;
        }
    }
    None
}
