//! What a fighter can do: a summary of each move's frame data, and the commands that start moves.

use coyote_core::data::{
    Branch, Condition, Fighter, FrameRange, HitData, ItemId, Move, MoveId, StickDirection, Window,
};
use coyote_core::{Button, MatchSetup, Seat};

use crate::hit_ranges::{self, HitKind, HitRange};
use crate::{Observation, float};

/// Branches are followed this deep, which also ends any loop.
const MAX_BRANCH_DEPTH: u8 = 3;
/// The share of a follow-up's value that counts toward the move before it.
const FOLLOW_UP_SHARE: f32 = 0.7;
/// A multi-hit is expected to hit at most this many times.
const MAX_REHITS: f32 = 3.0;
const ZONE_VALUE: f32 = 1.0;
const SUMMON_VALUE: f32 = 6.0;

/// A move's frame data. For a move with no hit of its own, such as a charge, this includes the move
/// that it turns into.
#[derive(Clone, Debug)]
pub(crate) struct MoveProfile {
    pub move_id: MoveId,
    /// Earliest first.
    pub hits: Vec<HitRange>,
    /// The frames until the attacker is free.
    pub duration: i32,
    /// The move's damage, plus a share of its follow-up's.
    pub value: f32,
    /// The value of the zone or summon that the move leaves, even if it hits nobody.
    pub setup_value: f32,
    /// How far ahead the attacker ends.
    pub travel: f32,
    /// The frames in which the move's own motion keeps the attacker off the ground.
    pub airborne: Option<FrameRange>,
    /// How high the move lifts the attacker.
    pub rise: f32,
    /// Whether the move drives the attacker down.
    pub dives: bool,
    pub defences: Vec<(FrameRange, Defence)>,
}

/// What protects a fighter during a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Defence {
    Invulnerable,
    Shield,
    /// Absorbs a hit of up to this damage.
    Armour(u16),
    /// Answers a hit with a counterattack of this value.
    Counter(f32),
}

/// An input with which a free fighter starts a move.
#[derive(Clone, Debug)]
pub(crate) struct MoveCommand {
    pub button: Button,
    pub stick: StickDirection,
    pub in_air: bool,
    /// How long the button stays down: 1 for a tap, and more for a charge.
    pub hold_frames: i32,
    /// The weapon that the fighter must carry.
    pub item: Option<ItemId>,
    pub profile: MoveProfile,
}

impl MoveCommand {
    /// Whether the button starts this move, given the weapon that the bot carries.
    pub fn is_available(&self, obs: &Observation) -> bool {
        let takes_over_button = |item: &ItemId| {
            obs.setup.weapon(obs.seat, *item).is_some_and(|(button, _)| button == self.button)
        };
        self.item == obs.me.item().map(|(item, _)| item).filter(takes_over_button)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Moveset {
    /// By move id, for a tap of the button.
    pub profiles: Vec<MoveProfile>,
    pub commands: Vec<MoveCommand>,
}

impl Moveset {
    pub fn new(seat: Seat, setup: &MatchSetup) -> Self {
        use StickDirection::{Aside, Away, Still, Toward};

        let data = setup.fighter(seat);
        let gravity = float(setup.rules().tuning.movement.gravity);
        let profile = |id, is_held| MoveProfile::new(id, data, gravity, is_held, MAX_BRANCH_DEPTH);
        let move_ids = (0..data.moves.len()).filter_map(|index| data.move_at(index));
        let profiles: Vec<_> = move_ids.map(|id| profile(id, false)).collect();
        let tap = |id: MoveId, button, stick, in_air| {
            let profile = profiles[id.index()].clone();
            MoveCommand { button, stick, in_air, hold_frames: 1, item: None, profile }
        };

        let mut commands = Vec::<MoveCommand>::new();
        for (button, in_air) in Button::ALL.iter().flat_map(|it| [(*it, false), (*it, true)]) {
            for stick in [Toward, Still, Away, Aside] {
                let Some(id) = move_started_by(data, button, stick, in_air) else { continue };
                if commands.iter().any(|it| it.profile.move_id == id && it.in_air == in_air) {
                    continue;
                }
                commands.push(tap(id, button, stick, in_air));
                if branch_on(&data[id], Condition::Released).is_some() {
                    commands.push(MoveCommand {
                        hold_frames: data[id].duration().into(),
                        profile: profile(id, true),
                        ..tap(id, button, stick, in_air)
                    });
                }
            }
        }
        for item in (0..setup.rules().items.len() as u8).map(ItemId) {
            let Some((button, id)) = setup.weapon(seat, item) else { continue };
            for in_air in [false, true] {
                commands.push(MoveCommand { item: Some(item), ..tap(id, button, Toward, in_air) });
            }
        }
        Self { profiles, commands }
    }

    /// Whether a free fighter can start the move, as opposed to reaching it from another move.
    pub fn has_command(&self, move_id: MoveId) -> bool {
        self.commands.iter().any(|command| command.profile.move_id == move_id)
    }

    /// The command that charges the move, if it can be charged.
    pub fn charged(&self, move_id: MoveId) -> Option<&MoveCommand> {
        self.commands.iter().find(|it| it.profile.move_id == move_id && it.hold_frames > 1)
    }

    /// The air move that lifts the fighter highest, among those that need no special direction.
    pub fn recovery_move(&self) -> Option<&MoveCommand> {
        let rising = self.commands.iter().filter(|command| {
            command.in_air
                && command.item.is_none()
                && command.stick == StickDirection::Toward
                && command.profile.rise > 0.0
        });
        rising.max_by(|one, other| one.profile.rise.total_cmp(&other.profile.rise))
    }

    /// The moves that the fighter can start on the ground with no weapon.
    pub fn ground_attacks(&self) -> impl Iterator<Item = &MoveProfile> {
        let commands = self.commands.iter().filter(|it| !it.in_air && it.item.is_none());
        commands.map(|command| &command.profile)
    }
}

impl MoveProfile {
    /// Profiles a move whose button `is_held` or tapped, following branches `depth` deep.
    fn new(move_id: MoveId, data: &Fighter, gravity: f32, is_held: bool, depth: u8) -> Self {
        let attack = &data[move_id];
        let profile_of = |name: &str| {
            Some(Self::new(data.find_move(name)?, data, gravity, is_held, depth.checked_sub(1)?))
        };
        let value_of = |name: Option<&str>| name.and_then(profile_of).map_or(0.0, |it| it.value);
        let follow_up = attack.chain.as_deref().or(branch_on(attack, Condition::Hit));
        let motion = hit_ranges::root_motion(attack, gravity);
        let is_up = |moved: &hit_ranges::Displacement| moved.up > 0.0;
        let airborne = motion.iter().position(is_up).zip(motion.iter().rposition(is_up));
        let mut profile = Self {
            move_id,
            hits: hit_ranges::of_move(attack, data, &motion),
            duration: attack.duration().into(),
            value: damage(attack) + value_of(follow_up) * FOLLOW_UP_SHARE,
            setup_value: setup_value(attack),
            travel: motion.last().map_or(0.0, |moved| moved.ahead),
            airborne: airborne.map(|(first, last)| FrameRange(first as u16, last as u16)),
            rise: motion.iter().fold(0.0, |highest, moved| highest.max(moved.up)),
            dives: motion.iter().any(|moved| moved.up < 0.0) && !attack.rises(),
            defences: defences(attack, value_of(branch_on(attack, Condition::Countered))),
        };

        let opens_on = |branch: &&Branch| branch.frames_in(attack).0.max(1);
        let automatic = attack.next.iter().filter(|branch| is_automatic(branch, is_held));
        if attack.is_harmless()
            && let Some(branch) = automatic.min_by_key(opens_on)
            && let Some(next) = profile_of(&branch.to)
        {
            let delay = i32::from(opens_on(&branch));
            let delayed = |hit: &HitRange| HitRange { frame: hit.frame + delay, ..*hit };
            profile.hits = next.hits.iter().map(delayed).collect();
            profile.duration = next.duration + delay;
            profile.value = next.value;
            profile.travel += next.travel;
        }
        profile
    }

    pub fn defence_on(&self, frame: i32) -> Option<Defence> {
        let frame = u16::try_from(frame).ok()?;
        self.defences.iter().find(|(frames, _)| frames.contains(frame)).map(|(_, defence)| *defence)
    }

    pub fn is_airborne_on(&self, frame: i32) -> bool {
        let Ok(frame) = u16::try_from(frame) else { return false };
        self.airborne.is_some_and(|frames| frames.contains(frame))
    }

    /// Whether a grab loses to this move on `frame`, since a melee hit is still to come.
    pub fn beats_grabs_on(&self, frame: i32) -> bool {
        let is_melee = |hit: &HitRange| hit.kind != HitKind::Grab && !hit.is_ranged;
        frame >= 0 && self.hits.iter().any(|hit| hit.frame >= frame && is_melee(hit))
    }

    /// How far ahead the move reaches.
    pub fn range(&self) -> f32 {
        self.hits.iter().fold(0.0, |far, hit| far.max(hit.far))
    }
}

/// The name of the first move that `attack` branches to on `condition`.
fn branch_on(attack: &Move, condition: Condition) -> Option<&str> {
    let branch = attack.next.iter().find(|branch| branch.when.contains(&condition))?;
    Some(&branch.to)
}

/// Whether `branch` is taken with no further press.
fn is_automatic(branch: &Branch, is_held: bool) -> bool {
    let button = if is_held { Condition::Held } else { Condition::Released };
    branch.when.iter().all(|condition| [button, Condition::Grounded].contains(condition))
}

/// The expected damage of all of a move's hitboxes, its projectile, and that projectile's blast.
fn damage(attack: &Move) -> f32 {
    let times = |hit: &HitData| match hit.rehit_frames {
        Some(frames) => (f32::from(attack.active) / float(frames)).clamp(1.0, MAX_REHITS),
        None => 1.0,
    };
    let melee = attack.hits.iter().map(|group| f32::from(group.hit.damage) * times(&group.hit));
    let zone = attack.projectile.and_then(|shot| shot.zone);
    let blast = zone.filter(|zone| zone.hit.rehit_frames.is_none());
    melee.sum::<f32>()
        + blast.map_or(0.0, |zone| f32::from(zone.hit.damage))
        + attack.projectile.map_or(0.0, |shot| f32::from(shot.hit.damage))
}

fn setup_value(attack: &Move) -> f32 {
    let zone = attack.projectile.and_then(|shot| shot.zone);
    zone.map_or(0.0, |_| ZONE_VALUE) + attack.summon.as_ref().map_or(0.0, |_| SUMMON_VALUE)
}

fn defences(attack: &Move, counter_value: f32) -> Vec<(FrameRange, Defence)> {
    let windows = attack.windows.iter().filter_map(|window| match *window {
        Window::Invulnerable { frames, .. } => Some((frames, Defence::Invulnerable)),
        Window::Armour { frames, damage, .. } => Some((frames, Defence::Armour(damage))),
        Window::Counter { frames, .. } => Some((frames, Defence::Counter(counter_value))),
        _ => None,
    });
    let mut defences: Vec<_> = windows.collect();
    if attack.shield.is_some() {
        defences.push((FrameRange(0, attack.startup + attack.active - 1), Defence::Shield));
    }
    defences
}

fn move_started_by(
    data: &Fighter,
    button: Button,
    stick: StickDirection,
    in_air: bool,
) -> Option<MoveId> {
    let stance = if in_air { Condition::InAir } else { Condition::Grounded };
    let facts = [Condition::Press(button), Condition::Stick(stick), stance];
    match data.variants.iter().find(|variant| variant.when.iter().all(|it| facts.contains(it))) {
        Some(variant) => data.find_move(&variant.to),
        None => data.move_on(button, !in_air),
    }
}
