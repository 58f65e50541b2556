//! What a fighter can do: each of its moves from start to finish, and the inputs that start them.

use coyote_core::data::{
    Branch, Condition, Fighter, FrameRange, ItemId, Move, MoveId, StickDirection, Window,
};
use coyote_core::{Button, MatchSetup, Seat};

use crate::reach::{Blow, Kind, blows, course};
use crate::{Scene, number};

/// Branches are followed this far, which also ends any loop.
const DEEPEST: u8 = 3;

/// A move as it goes by itself, with whatever it turns into when it has nothing to hit with.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub move_id: MoveId,
    /// Earliest first.
    pub blows: Vec<Blow>,
    /// The frames until its fighter is free.
    pub length: i32,
    /// What landing it is worth, in health, with some of what can follow.
    pub worth: f32,
    /// How far ahead it ends.
    pub travel: f32,
    /// The frames in which it is off the ground by its own motion.
    pub aloft: Option<FrameRange>,
    /// How far up it goes.
    pub rise: f32,
    /// Whether it goes down by its own motion.
    pub dives: bool,
    pub covers: Vec<(FrameRange, Cover)>,
    /// What it is worth for leaving a zone or a summon behind, even if it hits nobody.
    pub legacy: f32,
}

/// What protects a fighter in a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cover {
    Invulnerable,
    Shield,
    Armour(u16),
    /// With the worth of the answer.
    Counter(f32),
}

/// One way to start a move from being free.
#[derive(Clone, Debug)]
pub(crate) struct Opener {
    pub button: Button,
    pub lean: StickDirection,
    pub in_air: bool,
    /// How long the button stays down.
    pub hold: i32,
    /// The item that it needs.
    pub item: Option<ItemId>,
    pub profile: Profile,
}

impl Opener {
    /// Whether its button starts it, with what the bot carries now.
    pub fn is_at_hand(&self, scene: &Scene) -> bool {
        let takes_over = |item: &ItemId| {
            scene.setup.weapon(scene.seat, *item).is_some_and(|(own, _)| own == self.button)
        };
        self.item == scene.me.item().map(|(item, _)| item).filter(takes_over)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Repertoire {
    /// By move, as each goes when its button is only tapped.
    pub profiles: Vec<Profile>,
    pub openers: Vec<Opener>,
}

impl Profile {
    fn of(move_id: MoveId, data: &Fighter, gravity: f32, is_held: bool, depth: u8) -> Self {
        let (attack, follow) = (&data[move_id], |to: &str| {
            Some(Self::of(data.find_move(to)?, data, gravity, is_held, depth.checked_sub(1)?))
        });
        let course = course(attack, gravity);
        let sequels = attack
            .next
            .iter()
            .filter(|branch| branch.when.contains(&Condition::Hit))
            .map(|branch| &branch.to);
        let sequel = attack
            .chain
            .iter()
            .chain(sequels)
            .next()
            .and_then(|to| follow(to))
            .map_or(0.0, |next| next.worth);
        let answers = attack.next.iter().find(|branch| branch.when.contains(&Condition::Countered));
        let answer = answers.and_then(|branch| follow(&branch.to)).map_or(0.0, |next| next.worth);
        let aloft = || (0..).zip(&course).filter(|(_, (_, up))| *up > 0.0).map(|(frame, _)| frame);
        let mut profile = Self {
            move_id,
            blows: blows(attack, data, &course),
            length: attack.duration().into(),
            worth: damage(attack) + sequel * 0.7,
            travel: course.last().map_or(0.0, |(ahead, _)| *ahead),
            aloft: aloft().next().zip(aloft().last()).map(|(first, last)| FrameRange(first, last)),
            rise: course.iter().fold(0.0, |most, (_, up)| most.max(*up)),
            dives: course.iter().any(|(_, up)| *up < 0.0) && !attack.rises(),
            covers: covers(attack, answer),
            legacy: legacy(attack),
        };
        let unasked = attack
            .next
            .iter()
            .filter(|branch| attack.is_harmless() && comes_unasked(branch, is_held));
        let unasked = unasked
            .map(|branch| (branch.frames_in(attack).0.max(1), branch))
            .min_by_key(|(frame, _)| *frame);
        if let Some((frame, next)) =
            unasked.and_then(|(frame, branch)| Some((frame, follow(&branch.to)?)))
        {
            let later = |blow: &Blow| Blow { frame: blow.frame + i32::from(frame), ..*blow };
            (profile.blows, profile.length) =
                (next.blows.iter().map(later).collect(), next.length + i32::from(frame));
            (profile.worth, profile.travel) = (next.worth, profile.travel + next.travel);
        }
        profile
    }

    /// What protects its fighter on `frame`.
    pub fn cover_on(&self, frame: i32) -> Option<Cover> {
        let frame = u16::try_from(frame).ok()?;
        self.covers.iter().find(|(frames, _)| frames.contains(frame)).map(|(_, cover)| *cover)
    }

    pub fn is_aloft_on(&self, frame: i32) -> bool {
        self.aloft
            .zip(u16::try_from(frame).ok())
            .is_some_and(|(aloft, frame)| aloft.contains(frame))
    }

    /// Whether a grab loses to it on `frame`.
    pub fn beats_grabs_on(&self, frame: i32) -> bool {
        frame >= 0
            && self
                .blows
                .iter()
                .any(|blow| blow.frame >= frame && blow.kind != Kind::Grab && !blow.is_thrown)
    }

    /// How far ahead it reaches.
    pub fn range(&self) -> f32 {
        self.blows.iter().fold(0.0, |far, blow| far.max(blow.far))
    }
}

fn comes_unasked(branch: &Branch, is_held: bool) -> bool {
    let own = if is_held { Condition::Held } else { Condition::Released };
    branch.when.iter().all(|condition| [own, Condition::Grounded].contains(condition))
}

fn damage(attack: &Move) -> f32 {
    let times = |interval: Option<_>| {
        interval.map_or(1.0, |frames| (f32::from(attack.active) / number(frames)).max(1.0))
    };
    let struck = attack
        .hits
        .iter()
        .map(|group| f32::from(group.hit.damage) * times(group.hit.rehit_frames).min(3.0));
    let blast =
        attack.projectile.and_then(|shot| shot.zone).filter(|zone| zone.hit.rehit_frames.is_none());
    struck.sum::<f32>()
        + blast.map_or(0.0, |zone| f32::from(zone.hit.damage))
        + attack.projectile.map_or(0.0, |shot| f32::from(shot.hit.damage))
}

fn legacy(attack: &Move) -> f32 {
    let has_zone = attack.projectile.is_some_and(|shot| shot.zone.is_some());
    f32::from(has_zone) + 6.0 * f32::from(attack.summon.is_some())
}

fn covers(attack: &Move, answer: f32) -> Vec<(FrameRange, Cover)> {
    let windows = attack.windows.iter().filter_map(|window| match *window {
        Window::Invulnerable { frames, .. } => Some((frames, Cover::Invulnerable)),
        Window::Armour { frames, damage, .. } => Some((frames, Cover::Armour(damage))),
        Window::Counter { frames, .. } => Some((frames, Cover::Counter(answer))),
        _ => None,
    });
    windows
        .chain(
            attack
                .shield
                .map(|_| (FrameRange(0, attack.startup + attack.active - 1), Cover::Shield)),
        )
        .collect()
}

impl Repertoire {
    pub fn of(seat: Seat, setup: &MatchSetup) -> Self {
        let data = setup.fighter(seat);
        let gravity = number(setup.rules().tuning.movement.gravity);
        let profile = |move_id, is_held| Profile::of(move_id, data, gravity, is_held, DEEPEST);
        let moves = (0..data.moves.len()).filter_map(|index| data.move_at(index));
        let profiles: Vec<_> = moves.map(|move_id| profile(move_id, false)).collect();
        let mut openers = Vec::<Opener>::new();
        for (button, in_air) in
            Button::ALL.iter().flat_map(|button| [(*button, false), (*button, true)])
        {
            for lean in [
                StickDirection::Toward,
                StickDirection::Still,
                StickDirection::Away,
                StickDirection::Aside,
            ] {
                let Some(move_id) = started_by(data, button, lean, in_air) else { continue };
                if openers
                    .iter()
                    .any(|known| (known.profile.move_id, known.in_air) == (move_id, in_air))
                {
                    continue;
                }
                openers.push(Opener {
                    button,
                    lean,
                    in_air,
                    hold: 1,
                    item: None,
                    profile: profiles[move_id.index()].clone(),
                });
                if data[move_id]
                    .next
                    .iter()
                    .any(|branch| branch.when.contains(&Condition::Released))
                {
                    let hold = data[move_id].duration().into();
                    openers.push(Opener {
                        button,
                        lean,
                        in_air,
                        hold,
                        item: None,
                        profile: profile(move_id, true),
                    });
                }
            }
        }
        for item in (0..setup.rules().items.len() as u8).map(ItemId) {
            let Some((button, move_id)) = setup.weapon(seat, item) else { continue };
            let (lean, item) = (StickDirection::Toward, Some(item));
            openers.extend([false, true].map(|in_air| Opener {
                button,
                lean,
                in_air,
                hold: 1,
                item,
                profile: profiles[move_id.index()].clone(),
            }));
        }
        Self { profiles, openers }
    }

    /// How a move goes if its button is kept down, if that makes a difference.
    pub fn charged(&self, move_id: MoveId) -> Option<&Opener> {
        self.openers.iter().find(|opener| opener.profile.move_id == move_id && opener.hold > 1)
    }

    /// The move that lifts it highest from the air, wherever the stick points.
    pub fn riser(&self) -> Option<&Opener> {
        let risers = self.openers.iter().filter(|opener| {
            opener.in_air
                && opener.item.is_none()
                && opener.lean == StickDirection::Toward
                && opener.profile.rise > 0.0
        });
        risers.max_by(|one, other| one.profile.rise.total_cmp(&other.profile.rise))
    }

    pub fn on_ground(&self) -> impl Iterator<Item = &Opener> {
        self.openers.iter().filter(|opener| !opener.in_air && opener.item.is_none())
    }
}

fn started_by(
    data: &Fighter,
    button: Button,
    lean: StickDirection,
    in_air: bool,
) -> Option<MoveId> {
    let footing = if in_air { Condition::InAir } else { Condition::Grounded };
    let facts = [Condition::Press(button), Condition::Stick(lean), footing];
    let variant = data
        .variants
        .iter()
        .find(|variant| variant.when.iter().all(|condition| facts.contains(condition)));
    variant.map_or_else(|| data.move_on(button, !in_air), |variant| data.find_move(&variant.to))
}
