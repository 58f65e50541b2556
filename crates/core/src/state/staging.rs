//! Setting up a state that no match has reached, to see what `step` makes of it.
//!
//! Invariant: no rule calls these. They are for copies of a state that are then thrown away.

use bytemuck::Zeroable;
use coyote_mechanics::mover::Walker;
use coyote_mechanics::{Stopwatch, Timer, Vec3};

use super::{Action, FighterState, State};
use crate::{Colliders, Input, LiveArena, MatchSetup, Seat};

impl State {
    /// Replaces the fighter in `seat` with one that has played that seat of the same roster.
    pub fn set_fighter(&mut self, seat: Seat, fighter: &FighterState) {
        self.fighters[seat.index()] = *fighter;
    }

    /// Stands the fighter in `seat` at `feet`, at rest and looking along the level unit vector
    /// `facing`. Its action goes on.
    pub fn place_fighter(
        &mut self,
        seat: Seat,
        [feet, facing]: [Vec3; 2],
        setup: &MatchSetup,
        colliders: &dyn Colliders,
    ) {
        let live_arena = LiveArena::new(self, setup, colliders);
        let body = setup.fighter(seat).body.size();
        let fighter = &mut self.fighters[seat.index()];
        fighter.walker = Walker::spawn(&live_arena.scene(), &setup.gait, body, feet);
        fighter.facing = facing;
    }

    /// Puts the fighter in `seat` out, and beyond the bounds, where it costs a step the least.
    pub fn remove_fighter(&mut self, seat: Seat, setup: &MatchSetup) {
        let walker = Walker::at(setup.rules().arena_in(self.round).1.bounds.min - Vec3::Y);
        self.fighters[seat.index()] = FighterState { walker, ..FighterState::zeroed() };
    }
}

impl FighterState {
    /// This fighter with no trace of what its player has pressed, as if it had long held `input`.
    #[must_use]
    pub fn with_input(mut self, input: Input) -> Self {
        self.buffer(None);
        self.jump.forget_press();
        self.since_parry = Stopwatch::STOPPED;
        self.parry_lock = Timer::STOPPED;
        self.held_frames = [0; 8];
        self.input = input;
        self
    }

    /// This fighter, free and with nothing left of the fight: it has the place, health and guard of
    /// a `fresh` one. It keeps what may decide which moves it has, such as its item.
    #[must_use]
    pub fn rested(mut self, fresh: &Self) -> Self {
        self.begin(Action::Free);
        Self {
            walker: fresh.walker,
            facing: fresh.facing,
            guard: fresh.guard,
            jump: fresh.jump,
            since_hit: fresh.since_hit,
            stun: fresh.stun,
            hitstop: fresh.hitstop,
            flags: fresh.flags,
            health: fresh.health,
            last_attack_id: fresh.last_attack_id,
            combo: fresh.combo,
            wins: fresh.wins,
            gates: fresh.gates,
            shots: fresh.shots,
            recent: fresh.recent,
            last_attacker: fresh.last_attacker,
            credit_frames: fresh.credit_frames,
            safe_frames: fresh.safe_frames,
            hazard_cooldown: fresh.hazard_cooldown,
            ..self.with_input(Input::default())
        }
    }
}
