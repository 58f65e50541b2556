//! One frame as the rules saw it: the shapes that they tested, their timers and their verdicts.
//!
//! Invariant: an overlay comes from stepping a copy of the state, so it cannot change a match.

use coyote_core::view::HitboxView;
use coyote_core::{Action, Event, Events, Inputs, Probe, RunningTimer, Seat, State};
use coyote_mechanics::geometry::Capsule;
use coyote_rollback::{Match, Simulation};

use crate::VerdictLine;

/// A plain description of one frame, in world space.
#[derive(Clone, Debug)]
pub struct Overlay {
    /// The state after the frame.
    pub state: State,
    /// The fighters who are not out.
    pub fighters: Vec<FighterShapes>,
    /// What the rules tested. An attack tests nothing while it is frozen in hitstop.
    pub probes: Vec<Probe>,
    /// The coyote, buffer and gate timers that are running.
    pub timers: Vec<RunningTimer>,
    /// What happened, misses included.
    pub events: Vec<Event>,
    /// Why each of those misses failed.
    pub verdicts: Vec<VerdictLine>,
}

/// The shapes of one fighter.
#[derive(Clone, Debug)]
pub struct FighterShapes {
    /// The fighter's seat.
    pub seat: Seat,
    /// The capsule that meets walls and other bodies.
    pub body: Capsule,
    /// The capsules that attacks are tested against.
    pub hurtboxes: Vec<Capsule>,
    /// Whether the fighter cannot be hit.
    pub invulnerable: bool,
    /// The fighter's shield, while a move raises one.
    pub shield: Option<Capsule>,
    /// Every hitbox of the fighter's move: coming, live or spent.
    pub hitboxes: Vec<HitboxView>,
}

impl Overlay {
    /// The frame that follows `before`, when everyone presses `inputs`.
    pub fn new(simulation: &Simulation, before: &State, inputs: &Inputs) -> Self {
        let mut state = *before;
        let mut events = Events::probing();
        simulation.step(&mut state, inputs, &mut events);
        let verdict = |event| VerdictLine::of(event, before.frame(), simulation.setup());
        Self {
            probes: events.probes().to_vec(),
            events: events.as_slice().to_vec(),
            verdicts: events.as_slice().iter().filter_map(verdict).collect(),
            ..Self::still(simulation, &state)
        }
    }

    /// The frame that led from `before` to `after`, for a caller who has no inputs at hand.
    pub fn between(simulation: &Simulation, before: &State, after: &State) -> Self {
        if after.frame() != before.frame().wrapping_add(1) {
            return Self::still(simulation, after);
        }
        // A state keeps the inputs that it last read.
        Self::new(simulation, before, &Seat::ALL.map(|seat| after.fighter(seat).input()))
    }

    /// The latest frame of a match, which may rest on predicted inputs.
    pub fn latest(game: &Match) -> Self {
        Self::between(game.simulation(), game.previous_state(), game.state())
    }

    /// The shapes and timers of `state` alone, with no probes, events or verdicts.
    pub(crate) fn still(simulation: &Simulation, state: &State) -> Self {
        let setup = simulation.setup();
        let present = setup
            .seats()
            .zip(simulation.view(state).fighters)
            .filter(|(_, view)| view.action != Action::Out);
        let fighters = present.map(|(seat, view)| FighterShapes {
            seat,
            body: setup.fighter(seat).body.at(view.position),
            hurtboxes: state.fighter(seat).hurtboxes(setup.fighter(seat)).collect(),
            invulnerable: view.invulnerable,
            shield: view.shield,
            hitboxes: view.hitboxes,
        });

        Self {
            state: *state,
            fighters: fighters.collect(),
            timers: state.timers(setup),
            probes: Vec::new(),
            events: Vec::new(),
            verdicts: Vec::new(),
        }
    }
}
