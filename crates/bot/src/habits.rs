//! What another fighter has been seen to do, and from how far.

use std::collections::VecDeque;

use coyote_core::data::MoveId;
use coyote_core::{Action, FighterState};
use coyote_mechanics::Fx;
use fastrand::Rng;

use crate::number;
use crate::repertoire::Repertoire;

const REMEMBERED: usize = 32;
/// Standing free or guarding for this long counts as a choice of its own.
const SPELL: i32 = 24;

/// Something that a free fighter chooses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deed {
    Attack(MoveId),
    Guard,
    Dodge,
    Jump,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Episode {
    pub deed: Deed,
    pub distance: f32,
    /// How long it had been free since it last landed.
    pub delay: i32,
    /// How long it had been in the air, if it was.
    pub aloft: Option<i32>,
    /// Whether it kept up a guard until then.
    pub out_of_guard: bool,
    /// Whether it had just guarded a hit.
    after_guard: bool,
    /// What it had chosen before.
    follows: Deed,
}

#[derive(Clone, Debug)]
pub(crate) struct Habits {
    /// Oldest first.
    episodes: VecDeque<Episode>,
    last: (Action, u16),
    /// How long it has been in the air, if it is.
    pub aloft: Option<i32>,
    /// The frames since it was last bound or last landed, and since its last episode.
    pub free_for: i32,
    spell: i32,
    since_guard: u8,
    pub after_guard: bool,
    /// Whether it kept its button down, the last time that it could have let a charge go.
    pub charges: bool,
}

impl Habits {
    /// Until it has been seen to do otherwise, a fighter is expected to do a bit of everything.
    pub fn expected_of(repertoire: &Repertoire) -> Self {
        let episode = |deed, distance| Episode {
            deed,
            distance,
            delay: SPELL,
            aloft: None,
            out_of_guard: false,
            after_guard: false,
            follows: Deed::Nothing,
        };
        let attacks = repertoire.on_ground().map(|opener| &opener.profile);
        let attacks = attacks
            .map(|profile| episode(Deed::Attack(profile.move_id), profile.range().clamp(1.5, 6.0)));
        let others = [(Deed::Guard, 2.0), (Deed::Nothing, 3.0), (Deed::Nothing, 7.0)];
        let episodes =
            attacks.chain(others.map(|(deed, distance)| episode(deed, distance))).collect();
        Self {
            episodes,
            last: (Action::Free, 0),
            aloft: None,
            free_for: 0,
            spell: 0,
            since_guard: u8::MAX,
            after_guard: false,
            charges: false,
        }
    }

    /// Takes in one frame of `fighter`, who faces `rival`.
    pub fn watch(&mut self, fighter: &FighterState, rival: &FighterState, repertoire: &Repertoire) {
        let (action, frame) = (fighter.action(), fighter.action_frame());
        let (before, frame_before) = std::mem::replace(&mut self.last, (action, frame));
        if fighter.is_grounded() && self.aloft.is_some() {
            self.free_for = 0;
        }
        self.aloft = (!fighter.is_grounded())
            .then(|| self.aloft.map_or(0, |frames| frames.saturating_add(1)));
        let is_new = action != before || frame < frame_before;
        self.spell += 1;
        if let Action::Attack(move_id) = before
            && let Some(charged) = repertoire.charged(move_id)
        {
            let is_long = i32::from(frame_before) * 2 > charged.hold;
            self.charges = is_long || self.charges && !is_new;
        }
        let deed = match action {
            Action::Attack(move_id)
                if is_new
                    && repertoire
                        .openers
                        .iter()
                        .any(|opener| opener.profile.move_id == move_id) =>
            {
                Some(Deed::Attack(move_id))
            }
            Action::Dodge | Action::AirDodge if is_new => Some(Deed::Dodge),
            Action::Guard if is_new || self.spell >= SPELL => Some(Deed::Guard),
            Action::Free if self.aloft == Some(0) && fighter.velocity().y > Fx::ZERO => {
                Some(Deed::Jump)
            }
            Action::Free if self.spell >= SPELL => Some(Deed::Nothing),
            _ => None,
        };
        if let Some(deed) = deed {
            let distance = number((fighter.position() - rival.position()).flat().length());
            let (aloft, follows) = (self.aloft.filter(|_| deed != Deed::Jump), self.latest());
            let (delay, after_guard) = (self.free_for, self.after_guard);
            let episode =
                Episode { deed, distance, delay, aloft, out_of_guard: false, after_guard, follows };
            // A jump with an attack right behind it is one choice, and so is a short guard with
            // either.
            let is_sudden =
                matches!(deed, Deed::Attack(_)) && aloft.is_some_and(|frames| frames < SPELL / 2);
            let leaves_guard = matches!(deed, Deed::Attack(_) | Deed::Jump)
                && self.since_guard < 4
                && !after_guard;
            let leads_in = |last: &mut Episode| match last.deed {
                Deed::Jump => is_sudden,
                Deed::Guard => leaves_guard,
                _ => false,
            };
            let joined = self.episodes.pop_back_if(leads_in).map(|first| {
                let out_of_guard = first.out_of_guard || first.deed == Deed::Guard;
                Episode { deed, aloft, delay, out_of_guard, ..first }
            });
            self.episodes.push_back(joined.unwrap_or(episode));
            self.episodes.drain(..self.episodes.len().saturating_sub(REMEMBERED));
            (self.spell, self.after_guard) = (0, false);
        }
        self.since_guard =
            if action == Action::Guard { 0 } else { self.since_guard.saturating_add(1) };
        if action.is_free() {
            self.free_for = self.free_for.saturating_add(1);
        } else {
            (self.free_for, self.spell, self.after_guard) = (0, 0, action == Action::GuardStun);
        }
    }

    /// Its latest choice to do something. A guard that is still up may yet turn out to be the start
    /// of another.
    fn latest(&self) -> Deed {
        let deeds = self
            .episodes
            .iter()
            .rev()
            .skip((self.since_guard == 0).into())
            .map(|episode| episode.deed);
        { deeds }.find(|deed| *deed != Deed::Nothing).unwrap_or(Deed::Nothing)
    }

    /// `count` episodes, drawn so that those come most often that are recent, followed its latest
    /// choice, were from about this `distance`, and were from the air if it `is_aloft`.
    pub fn recall(
        &self,
        distance: f32,
        is_aloft: bool,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<Episode> {
        let latest = self.latest();
        let weight = |(place, episode): (usize, &Episode)| {
            let off =
                (episode.distance.min(8.0) - distance.min(8.0)) / (0.6 + distance.min(8.0) * 0.3);
            // What follows a jump at once is as sudden as anything from the ground.
            let fits = episode.aloft.map_or(!is_aloft, |frames| is_aloft || frames < SPELL / 2);
            let likeness = if fits { 1.0 } else { 0.05 }
                * if episode.after_guard == self.after_guard { 1.0 } else { 0.3 };
            let likeness = likeness * if episode.follows == latest { 1.0 } else { 0.2 };
            (4 + place) as f32 * likeness / (1.0 + off * off * off * off)
        };
        let weights: Vec<f32> = self.episodes.iter().enumerate().map(weight).collect();
        // Evenly spaced draws from one random start give a fairer spread than as many random ones.
        let stride = weights.iter().sum::<f32>() / count as f32;
        let (mut next, mut drawn) = (stride * rng.f32(), Vec::with_capacity(count));
        for (episode, weight) in self.episodes.iter().zip(weights) {
            next -= weight;
            while next < 0.0 && drawn.len() < count {
                drawn.push(*episode);
                next += stride;
            }
        }
        drawn
    }

    /// The share of its latest eight choices that `counts`.
    pub fn share(&self, counts: impl Fn(Deed) -> bool) -> f32 {
        self.episodes.iter().rev().take(8).filter(|episode| counts(episode.deed)).count() as f32
            / 8.0
    }
}
