//! A bare floor on which a bot runs `step`, to learn what moves do and what comes of two that meet.
//!
//! Invariant: the bot knows no rule of combat. What stops a hit, and for how long, is seen here.

use std::collections::HashMap;

use coyote_core::data::{Arena, MatchKind, Rules};
use coyote_core::{
    BareFloor, Event, Events, FighterState, Input, MatchSetup, Outcome, Seat, State,
};
use coyote_mechanics::{Fx, Vec3};
use rustc_hash::FxBuildHasher;

use crate::float;
use crate::moveset::Profile;

/// Nobody is knocked out in the sandbox.
const HEALTH: u16 = 10_000;
/// A hit that has not touched its target after this many frames has passed it by.
const TOUCH_FRAMES: i32 = 2;
/// For how long a counter is watched for its answer.
const ANSWER_FRAMES: i32 = 24;
/// A move in the air is tried from about the top of a jump, and met from just above the floor.
const AIR_HEIGHT: Fx = Fx::ratio(19, 10);
const JUST_AIRBORNE: Fx = Fx::ratio(1, 10);

/// What came of an attack that touched a defender.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub outcome: Outcome,
    pub damage: f32,
    pub guard_loss: f32,
    /// The damage that the attacker took in answer.
    pub answer: f32,
    /// The frames until the attacker can act, and until the defender can.
    pub attacker_busy: i32,
    pub defender_busy: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Sandbox {
    /// The match's fighters in their own seats, each on its own side. A lone one has a twin.
    pub setup: MatchSetup,
    pub first_state: State,
    /// A state with every fighter removed.
    pub empty: State,
    pub events: Events,
    /// By the attack's id, the defence's id, the defence's frame and whether that is in the air.
    meetings: HashMap<[u32; 4], Option<Meeting>, FxBuildHasher>,
    pub trials: u32,
}

impl Sandbox {
    pub fn new(setup: &MatchSetup) -> Self {
        let real = setup.rules();
        let mut rules = Rules::new(real.tuning, "", Arena::from_solids(Vec::new()));
        rules.items.clone_from(&real.items);
        rules.options.kind = MatchKind::Sandbox;
        for entrant in real.roster.iter().cycle().take(real.roster.len().max(2)) {
            rules.enter(&entrant.kind, entrant.fighter.clone()).fighter.health = HEALTH;
        }
        let setup = MatchSetup::new(rules).expect("the match's own content has passed its checks");
        let first_state = State::new(&setup, &BareFloor);
        let mut empty = first_state;
        setup.seats().for_each(|seat| empty.remove_fighter(seat, &setup));
        let (events, meetings) = Default::default();
        Self { setup, first_state, empty, events, meetings, trials: 0 }
    }

    /// The seat that stands in as the target of `seat`.
    pub fn dummy(&self, seat: Seat) -> Seat {
        Seat::ALL[(seat.index() + 1) % self.setup.seats().count()]
    }

    /// A state with `fighter` at the origin or above it. A distant dummy gives the stick its meaning.
    pub fn start(&self, seat: Seat, fighter: &FighterState, in_air: bool) -> State {
        let (mut state, dummy) = (self.empty, self.dummy(seat));
        self.stage(&mut state, seat, fighter, Vec3::up(if in_air { AIR_HEIGHT } else { Fx::ZERO }));
        self.stage(&mut state, dummy, self.first_state.fighter(dummy), Vec3::X * Fx::int(300));
        state
    }

    /// Adds `fighter` to `state` at `feet`. It faces the origin, or east if it is right above that.
    pub fn stage(&self, state: &mut State, seat: Seat, fighter: &FighterState, feet: Vec3) {
        state.set_fighter(seat, fighter);
        let facing = if feet.x > Fx::ZERO { -Vec3::X } else { Vec3::X };
        state.place_fighter(seat, [feet, facing], &self.setup, &BareFloor);
    }

    /// Steps `state`, with no input for any seat that `inputs` leaves out.
    pub fn step(&mut self, state: &mut State, inputs: &[(Seat, Input)]) {
        let mut all = [Input::default(); Seat::ALL.len()];
        inputs.iter().for_each(|(seat, input)| all[seat.index()] = *input);
        coyote_core::step(state, &all, &self.setup, &BareFloor, &mut self.events);
    }

    /// What comes of an attack reaching a fighter on `frame` of its defence, unless it passes by.
    pub fn meet(&mut self, sides: [&Profile; 2], frame: i32, in_air: bool) -> Option<Meeting> {
        let [attack, defence] = sides;
        let frame = frame.min(defence.frames.len() as i32 - 2).max(0);
        let key = [attack.id, defence.id, frame as u32, in_air.into()];
        if let Some(known) = self.meetings.get(&key) {
            return *known;
        }
        let (hit_frame, spot) = attack.contact?;
        let mut state = self.empty;
        state.set_fighter(attack.seat, attack.before(hit_frame));
        let feet = Vec3 { y: if in_air { spot.y.max(JUST_AIRBORNE) } else { spot.y }, ..spot };
        self.stage(&mut state, defence.seat, defence.before(frame), feet);
        let meeting = self.watch(state, [(attack, hit_frame), (defence, frame)]);
        *self.meetings.entry(key).or_insert(meeting)
    }

    /// Plays on an attack and a defence, each from its own frame, and notes what the attack does.
    fn watch(&mut self, mut state: State, sides: [(&Profile, i32); 2]) -> Option<Meeting> {
        let [attacker, defender] = sides.map(|(profile, _)| profile.seat);
        let guard = state.fighter(defender).guard();
        let hit = (0..TOUCH_FRAMES).find_map(|age| {
            let inputs = sides.map(|(profile, frame)| {
                (profile.seat, profile.command.input(frame + age, state.fighter(profile.seat)))
            });
            self.step(&mut state, &inputs);
            self.events.as_slice().iter().find_map(|event| match event {
                Event::Hit(hit) if hit.actor == attacker => Some(*hit),
                _ => None,
            })
        });
        let hit = hit.filter(|hit| hit.outcome != Outcome::Invulnerable)?;
        let [attacker_busy, defender_busy] = [attacker, defender]
            .map(|seat| state.fighter(seat).frames_until_free(self.setup.fighter(seat)).into());
        let guard_loss = float(guard - state.fighter(defender).guard());
        if hit.outcome == Outcome::Countered {
            (0..ANSWER_FRAMES).for_each(|_| self.step(&mut state, &[]));
        }
        let answer = HEALTH.saturating_sub(state.fighter(attacker).health()).into();
        let (outcome, damage) = (hit.outcome, hit.damage.into());
        Some(Meeting { outcome, damage, guard_loss, answer, attacker_busy, defender_busy })
    }
}
