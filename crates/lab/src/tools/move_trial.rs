//! A bare floor on which one move is tried against a fighter of the same kind.
//!
//! Invariant: whatever this reports was seen in a run of `step`. Only of a move that has no hits,
//! and so shows nothing in its active frames, does it read the timing from the data.

use coyote_core::data::{
    Arena, Buttons, Condition, Fighter, MatchKind, Move, MoveId, Rules, Solid, Spawn, Tuning,
};
use coyote_core::{
    Button, Event, Events, Input, Inputs, MatchSetup, Outcome, ProbeShape, Seat, State,
};
use coyote_mechanics::{Fx, Vec3};
use coyote_rollback::Simulation;

use crate::LabError;

const ATTACKER: Seat = Seat::ALL[0];
const TARGET: Seat = Seat::ALL[1];
/// The frame of the press. By then a Guard that was held from the start is past any parry.
const PRESS: u32 = 64;
/// Longer than any move, with the flight of its projectile and the life of its zone.
const LAST_FRAME: u32 = PRESS + 3600;
const MOST_HEALTH: u16 = 10_000;
/// The gap between the two bodies at the first distance that is tried.
const NEAREST_GAP: Fx = Fx::ratio(1, 5);
const FURTHEST: Fx = Fx::int(60);
/// Each distance that is tried is further than the last by this share, or by half a metre.
const DISTANCE_GROWTH: Fx = Fx::ratio(1, 8);
/// An air attack is tried this many frames later in the jump each time.
const LEAD_STEP: usize = 4;
const FLOOR_SIZE: [i32; 3] = [800, 2, 100];
const WALL_SIZE: [i32; 3] = [2, 200, 100];

/// How the attacker meets its target.
#[derive(Clone, Copy)]
pub(crate) struct Approach {
    pub distance: Fx,
    /// How many frames before the press it jumps, for a move that is only used in the air.
    pub jump_lead: Option<u32>,
}

/// What came of one use of the move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exchange {
    pub contacts: u32,
    pub damage: u32,
    /// Whether any of the contacts was a hit, rather than guarded.
    pub hurts: bool,
    /// The target's first free frame after the first contact, less the attacker's after the press.
    pub advantage: Option<i32>,
}

/// One move of a fighter, ready to be tried.
pub(crate) struct MoveTrial {
    tuning: Tuning,
    /// The fighter, with the move on Heavy, which works on the ground and in the air.
    fighter: Fighter,
    move_id: MoveId,
    in_air: bool,
}

/// The names in `first`, and those of all the `moves` that they lead to.
pub(crate) fn names_reached<'a>(
    moves: &'a [Move],
    first: impl IntoIterator<Item = &'a String>,
) -> Vec<&'a String> {
    let mut waiting = Vec::from_iter(first);
    let mut reached = Vec::new();
    while let Some(name) = waiting.pop() {
        if let Some(attack) =
            moves.iter().find(|attack| attack.name == *name && !reached.contains(&name))
        {
            reached.push(name);
            waiting
                .extend(attack.chain.iter().chain(attack.summon.iter().map(|summon| &summon.does)));
            waiting.extend(attack.next.iter().map(|branch| &branch.to));
        }
    }
    reached
}

/// The moves that a player can bring about, from anywhere or `only_from_ground`.
fn reached(fighter: &Fighter, only_from_ground: bool) -> Vec<MoveId> {
    let Buttons { light, heavy, special, air, grab } = &fighter.buttons;
    let mut first = vec![light, heavy, special];
    first.extend(grab);
    if !only_from_ground {
        first.push(air);
    }
    for variant in &fighter.variants {
        if !only_from_ground || !variant.when.contains(&Condition::InAir) {
            first.push(&variant.to);
        }
    }
    let names = names_reached(&fighter.moves, first);
    names.into_iter().filter_map(|name| fighter.find_move(name)).collect()
}

/// The moves that a player can bring about.
pub(crate) fn usable_moves(fighter: &Fighter) -> Vec<MoveId> {
    reached(fighter, false)
}

impl MoveTrial {
    /// A trial for each of the fighter's moves, in order.
    pub fn for_each_move<'a>(
        tuning: &'a Tuning,
        fighter: &'a Fighter,
    ) -> impl Iterator<Item = Self> + 'a {
        let on_ground = reached(fighter, true);
        let usable = usable_moves(fighter);
        fighter.moves.iter().filter_map(|attack| fighter.find_move(&attack.name)).map(
            move |move_id| {
                let mut rebound = fighter.clone();
                rebound.buttons.heavy.clone_from(&fighter[move_id].name);
                rebound.variants.clear();
                Self {
                    tuning: *tuning,
                    fighter: rebound,
                    move_id,
                    in_air: usable.contains(&move_id) && !on_ground.contains(&move_id),
                }
            },
        )
    }

    /// The fighter without the move's branches. The moves that those start have their own trials.
    fn isolated(&self) -> Fighter {
        let mut fighter = self.fighter.clone();
        fighter.moves[self.move_id.index()].next.clear();
        fighter
    }

    pub fn move_id(&self) -> MoveId {
        self.move_id
    }

    /// The startup, active and recovery frames of the move when it meets nobody. The active ones
    /// run from the first to the last on which it tests a hitbox or throws its projectile.
    pub fn timing(&self) -> Result<[u32; 3], LabError> {
        let mut alone = self.isolated();
        // A long dash could end out of bounds, and a summon's hitboxes are not this move's.
        let attack = &mut alone.moves[self.move_id.index()];
        attack.lunge = Fx::ZERO;
        attack.summon = None;
        attack.windows.clear();
        let simulation = self.simulation(&[(&alone, Fx::ZERO)], None)?;
        let mut state = simulation.first_state();
        let mut events = Events::probing();
        let mut active = None;
        while state.frame() == 0
            || (!is_free(&simulation, &state, ATTACKER) && state.frame() < LAST_FRAME)
        {
            let frame = state.frame();
            simulation.step(
                &mut state,
                &pair(held(Button::Heavy, frame == 0), Input::default()),
                &mut events,
            );
            for probe in events.probes() {
                let is_active = match probe.shape {
                    ProbeShape::Volume(_) | ProbeShape::Sweep { .. } | ProbeShape::Ray { .. } => {
                        true
                    }
                    ProbeShape::Flight(path) => {
                        path.from == alone.body.chest_at(state.fighter(ATTACKER).position())
                    }
                    _ => false,
                };
                if is_active {
                    active = Some((active.map_or(frame, |(first, _)| first), frame + 1));
                }
            }
        }
        let attack = &self.fighter[self.move_id];
        let (first, end) =
            active.unwrap_or((attack.startup.into(), (attack.startup + attack.active).into()));
        Ok([first, end - first, state.frame() - end])
    }

    /// The nearest approach from which the move touches a target that stands still, and the result.
    pub fn nearest_contact(&self) -> Result<Option<(Approach, Exchange)>, LabError> {
        if self.fighter[self.move_id].is_harmless() {
            return Ok(None);
        }
        let leads: Vec<_> = if self.in_air {
            (1..PRESS).step_by(LEAD_STEP).map(Some).collect()
        } else {
            vec![None]
        };
        let mut distance = Fx::int(2) * self.fighter.body.radius + NEAREST_GAP;
        while distance <= FURTHEST {
            for &jump_lead in &leads {
                let approach = Approach { distance, jump_lead };
                let exchange = self.exchange(approach, false)?;
                if exchange.contacts > 0 {
                    return Ok(Some((approach, exchange)));
                }
            }
            distance += Fx::HALF.max(distance * DISTANCE_GROWTH);
        }
        Ok(None)
    }

    /// Uses the move once, on a target that does nothing or only `guards`.
    pub fn exchange(&self, approach: Approach, guards: bool) -> Result<Exchange, LabError> {
        let mut sturdy = self.fighter.clone();
        sturdy.health = MOST_HEALTH;
        let simulation =
            self.simulation(&[(&self.isolated(), Fx::ZERO), (&sturdy, approach.distance)], None)?;
        let mut state = simulation.first_state();
        let mut events = Events::default();
        let mut exchange = Exchange::default();
        let mut attacker_free = None;
        let mut target_free = None;
        for frame in 0..LAST_FRAME {
            if frame > PRESS && is_free(&simulation, &state, ATTACKER) {
                attacker_free.get_or_insert(frame);
            }
            if exchange.contacts > 0 && is_free(&simulation, &state, TARGET) {
                target_free.get_or_insert(frame);
            }
            let is_settled =
                attacker_free.is_some() && (target_free.is_some() || exchange.contacts == 0);
            let is_clear = state.shots(simulation.setup()).count()
                + state.summons(simulation.setup()).count()
                == 0;
            if is_settled && is_clear {
                break;
            }
            let mut input = held(Button::Heavy, frame == PRESS);
            if approach.jump_lead.is_some_and(|lead| frame + lead >= PRESS) {
                input = input.with(Button::Jump);
            }
            simulation.step(&mut state, &pair(input, held(Button::Guard, guards)), &mut events);
            for event in events.as_slice() {
                if let Event::Hit(hit) = event
                    && hit.outcome != Outcome::Grabbed
                {
                    exchange.contacts += 1;
                    if hit.outcome.hurts() {
                        exchange.hurts = true;
                    }
                    exchange.damage += u32::from(hit.damage);
                }
            }
        }
        exchange.advantage = target_free
            .zip(attacker_free)
            .map(|(target, attacker)| target as i32 - attacker as i32);
        Ok(exchange)
    }

    /// Whether mashing the move's button holds a target against a wall, with no free frame, until
    /// it is knocked out or a minute has passed. A jump ends, so a move in the air never does.
    pub fn combos_without_end(&self) -> Result<bool, LabError> {
        let approach = if self.in_air { None } else { self.nearest_contact()? };
        let Some((Approach { distance, .. }, _)) = approach else { return Ok(false) };
        let wall = distance + self.fighter.body.radius;
        let simulation =
            self.simulation(&[(&self.fighter, Fx::ZERO), (&self.fighter, distance)], Some(wall))?;
        let mut state = simulation.first_state();
        let mut events = Events::default();
        let mut uses = 0;
        let mut caught = false;
        while state.frame() < LAST_FRAME && state.fighter(TARGET).health() > 0 {
            if caught && is_free(&simulation, &state, TARGET) {
                return Ok(false);
            }
            let input = held(Button::Heavy, state.frame().is_multiple_of(2));
            let input = if caught { input.with_stick(Vec3::X) } else { input };
            simulation.step(&mut state, &pair(input, Input::default()), &mut events);
            for event in events.as_slice() {
                match event {
                    Event::Hit(_) => caught = true,
                    Event::Attack { move_id, .. } if *move_id == self.move_id => uses += 1,
                    _ => {}
                }
            }
        }
        Ok(caught && uses > 1)
    }

    /// A sandbox with the `fighters` facing each other along x, and a wall from x = `wall` on.
    fn simulation(
        &self,
        fighters: &[(&Fighter, Fx)],
        wall: Option<Fx>,
    ) -> Result<Simulation, LabError> {
        let block = |center, size: [i32; 3]| Solid::cuboid(center, size.map(Fx::int).into());
        let floor = block(-Vec3::Y, FLOOR_SIZE);
        let wall = wall.map(|wall| block(Vec3::X * (wall + Fx::ONE), WALL_SIZE));
        let mut rules = Rules::new(
            self.tuning,
            "",
            Arena::from_solids([floor].into_iter().chain(wall).collect()),
        );
        rules.options.kind = MatchKind::Sandbox;
        rules.options.aim_assist = false;
        for (&(fighter, x), facing) in fighters.iter().zip([Vec3::X, -Vec3::X]) {
            rules.enter("fighter", fighter.clone()).start = Some(Spawn::new(Vec3::X * x, facing));
        }
        Ok(Simulation::new(MatchSetup::new(rules)?))
    }
}

fn is_free(simulation: &Simulation, state: &State, seat: Seat) -> bool {
    state.fighter(seat).is_free_next_frame(simulation.setup().fighter(seat))
}

fn held(button: Button, is_held: bool) -> Input {
    if is_held { Input::default().with(button) } else { Input::default() }
}

fn pair(attacker: Input, target: Input) -> Inputs {
    [attacker, target, Input::default(), Input::default()]
}
