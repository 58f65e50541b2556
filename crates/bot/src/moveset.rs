//! What a fighter can do: the commands that start its moves, and a profile of each from its trial.
//!
//! Invariant: a call of [`Moveset::update`] runs one survey or one trial, so no frame is long.

use coyote_core::data::StickDirection::{Aside, Away, Still, Toward};
use coyote_core::data::{Fighter, MoveId};
use coyote_core::{Action, Button, FighterState, Input, Seat};
use coyote_mechanics::Vec3;

use crate::plan::Command;
use crate::sandbox::Sandbox;
use crate::{seconds, trial};

/// The places in a moveset of the profiles that are not moves.
pub(crate) const STAND: usize = 0;
pub(crate) const HURT: usize = 1;
pub(crate) const GUARD: usize = 2;
pub(crate) const DODGE: usize = 3;
/// For how long a button is held, to see what that changes. A guard is held half as long.
pub(crate) const HOLD_FRAMES: i32 = 36;
/// A fighter that keeps changing is surveyed only this often.
const SURVEY_FRAMES: u32 = 30;
/// A held move that sinks at such a speed, in metres a second, is a glide.
const GLIDE_SINK: std::ops::Range<f32> = 0.1..3.0;

/// Where a target's feet must be for a move to hit it on one frame, measured from the attacker's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub frame: i32,
    pub near: f32,
    pub far: f32,
    pub bottom: f32,
    pub top: f32,
    /// Whether the hit is a projectile or a ray.
    pub is_ranged: bool,
}

impl Reach {
    pub fn union(self, other: Self) -> Self {
        let (near, far) = (self.near.min(other.near), self.far.max(other.far));
        let (bottom, top) = (self.bottom.min(other.bottom), self.top.max(other.top));
        Self { near, far, bottom, top, ..self }
    }
}

/// What was seen of a command in the sandbox. Its frames count from the press.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub id: u32,
    pub seat: Seat,
    pub command: Command,
    /// The fighter before each frame, and how far ahead and up it is after each.
    pub frames: Vec<FighterState>,
    pub path: Vec<(f32, f32)>,
    /// Each move that began, with its first frame.
    pub moves: Vec<(MoveId, i32)>,
    /// Earliest first.
    pub hits: Vec<Reach>,
    /// A frame on which the move touches a target, and where that target stands.
    pub contact: Option<(i32, Vec3)>,
    /// The frames until the fighter is free.
    pub duration: i32,
    /// How far the move reaches from where it began, and how high it lifts the fighter.
    pub range: f32,
    pub rise: f32,
    /// Whether the move takes over from gravity.
    pub sets_height: bool,
    /// The harm that the move does with its follow-ups, and the worth of what it goes on doing.
    pub value: f32,
    pub lasting_value: f32,
}

impl Profile {
    pub fn before(&self, frame: i32) -> &FighterState {
        &self.frames[(frame.max(0) as usize).min(self.frames.len() - 1)]
    }

    /// How far ahead and how far up the fighter has gone by the end of `frame`.
    pub fn offset(&self, frame: i32) -> (f32, f32) {
        usize::try_from(frame).map_or((0.0, 0.0), |it| self.path[it.min(self.path.len() - 1)])
    }

    /// How far ahead the fighter comes to rest.
    pub fn travel(&self) -> f32 {
        self.offset(i32::MAX).0
    }

    pub fn starts(&self, id: MoveId) -> bool {
        self.moves.first().is_some_and(|(first, _)| *first == id)
    }

    pub fn is_ranged(&self) -> bool {
        self.hits.first().is_some_and(|hit| hit.is_ranged)
    }

    /// The frame of the first hit, or the duration if there is none.
    pub fn startup(&self) -> i32 {
        self.hits.first().map_or(self.duration, |hit| hit.frame)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Moveset {
    /// A profile keeps its place for the whole match.
    pub profiles: Vec<Profile>,
    /// The fighter that was last surveyed, on which frame, and each move that it could start with
    /// whether that was in the air.
    surveyed: Option<(FighterState, u32)>,
    available: Vec<(MoveId, bool)>,
    untried: Vec<Command>,
}

impl Moveset {
    pub fn new(seat: Seat, sandbox: &mut Sandbox) -> Self {
        let fresh = *sandbox.first_state.fighter(seat);
        let guard = |hold_frames| Command { hold_frames, ..Command::default() };
        let dodge = Command::tap(Button::Dodge, Toward);
        let stances = [guard(0), guard(0), guard(HOLD_FRAMES / 2), dodge];
        let profiles = stances.map(|command| trial::run(seat, &fresh, command, sandbox)).into();
        Self { profiles, surveyed: None, available: Vec::new(), untried: Vec::new() }
    }

    /// Learns a little more about `fighter`, as it is on `frame`. Returns whether there was more.
    pub fn update(&mut self, fighter: &FighterState, frame: u32, sandbox: &mut Sandbox) -> bool {
        let seat = self.profiles[STAND].seat;
        if fighter.action() == Action::Hurt && self.profiles[HURT].frames[0].action().is_free() {
            self.profiles[HURT].frames.fill(fighter.with_input(Input::default()));
        }
        if let Some((rested, then)) = &self.surveyed {
            if let Some(command) = self.untried.pop() {
                self.add(trial::run(seat, rested, command, sandbox), sandbox.setup.fighter(seat));
                return true;
            } else if frame.wrapping_sub(*then) < SURVEY_FRAMES {
                return false;
            }
        }
        let rested = fighter.rested(sandbox.first_state.fighter(seat));
        let has_changed = self.surveyed.replace((rested, frame)).is_none_or(|(it, _)| it != rested);
        if has_changed {
            self.available.clear();
            [true, false].into_iter().for_each(|in_air| self.survey(&rested, in_air, sandbox));
        }
        has_changed
    }

    /// Presses each button with the stick each way, to see which moves `fighter` can start.
    fn survey(&mut self, fighter: &FighterState, in_air: bool, sandbox: &mut Sandbox) {
        let seat = self.profiles[STAND].seat;
        let start = sandbox.start(seat, fighter, in_air);
        let taps = |it: &Button| [Toward, Still, Away, Aside].map(|way| Command::tap(*it, way));
        for command in Button::ALL.iter().flat_map(taps).map(|it| Command { in_air, ..it }) {
            let mut state = start;
            sandbox.step(&mut state, &[(seat, command.input(0, start.fighter(seat)))]);
            let Action::Attack(id) = state.fighter(seat).action() else { continue };
            if !self.available.contains(&(id, in_air)) {
                self.available.push((id, in_air));
                let known = self.profiles.iter().any(|it| it.command == command && it.starts(id));
                self.untried.extend((!known).then_some(command));
            }
        }
    }

    /// Keeps `profile` if it is news. If its move leads on to others, those are tried next.
    fn add(&mut self, profile: Profile, data: &Fighter) {
        let (command, Some(&(id, _))) = (profile.command, profile.moves.first()) else { return };
        if command.hold_frames == 1 && command.then.is_none() && !data[id].next.is_empty() {
            self.untried.push(Command { hold_frames: HOLD_FRAMES, ..command });
            for branch in &data[id].next {
                let then = branch.press().map(|it| (branch.frames_in(&data[id]).0.into(), it));
                self.untried.extend(then.map(|_| Command { then, ..command }));
            }
        }
        let same = |it: &Profile| it.moves == profile.moves && it.command.in_air == command.in_air;
        if !self.profiles.iter().any(same) {
            self.profiles.push(profile);
        }
    }

    /// The moves that the fighter can start on the ground or `in_air`, each with its place.
    pub fn moves(&self, in_air: bool) -> impl Iterator<Item = (usize, &Profile)> {
        self.profiles.iter().enumerate().skip(DODGE + 1).filter(move |(_, it)| {
            it.command.in_air == in_air && self.available.contains(&(it.moves[0].0, in_air))
        })
    }

    /// The profile that best fits a fighter who is in a move, and the frame at which that begins.
    pub fn find(&self, id: MoveId, in_air: bool, is_held: bool) -> Option<(&Profile, i32)> {
        let start = |it: &Profile| Some(it.moves.iter().find(|(other, _)| *other == id)?.1);
        let misfit = |it: Command| ((it.hold_frames > 1) != is_held, it.in_air != in_air);
        let found = self.profiles.iter().filter_map(|it| Some((it, start(it)?)));
        found.min_by_key(|(it, _)| misfit(it.command))
    }

    /// The value of the best melee attack that lands within `frames` on a fighter who is `distance`
    /// away, after a run at `speed`.
    pub fn punish(&self, distance: f32, frames: i32, speed: f32) -> f32 {
        let lands = |it: &&Profile| {
            let spare = frames - it.startup();
            spare > 0 && distance < it.range + speed * seconds(spare) && !it.is_ranged()
        };
        self.moves(false).map(|(_, it)| it).filter(lands).map(|it| it.value).fold(0.0, f32::max)
    }

    /// The air move that lifts the fighter highest, among those that need no special direction.
    pub fn recovery_move(&self) -> Option<&Profile> {
        let moves = self.moves(true).map(|(_, it)| it);
        let rising = moves.filter(|it| it.rise > 0.0 && it.command.stick == Toward);
        rising.max_by(|one, other| one.rise.total_cmp(&other.rise))
    }

    /// The button of a glide, and how fast that sinks.
    pub fn glide(&self) -> Option<(Button, f32)> {
        let held = |it: &Profile| it.command.hold_frames > 1 && it.command.stick == Toward;
        let mut glides = self.moves(true).filter(|(_, it)| held(it)).map(|(_, it)| {
            (it.command.button, -it.offset(HOLD_FRAMES - 1).1 / seconds(HOLD_FRAMES))
        });
        glides.find(|(_, sink)| GLIDE_SINK.contains(sink))
    }
}
