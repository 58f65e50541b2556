//! What a bot could do next without falling off, and what each is worth apart from its odds.

use coyote_core::data::StickDirection;
use coyote_core::{Action, Button};
use coyote_mechanics::{Fx, Vec3};
use fastrand::Rng;

use crate::foe::{Foe, Outlook};
use crate::odds::{Choice, Odds};
use crate::repertoire::Profile;
use crate::{Scene, chance, dangers, errands, ground, hazards, number};

/// After this many frames in which nobody has been hurt, it is as bold as it gets.
pub(crate) const PATIENCE: u16 = 240;

/// Angles are in degrees from the foe.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Plan {
    #[default]
    Wait,
    Approach,
    /// To this ground.
    Go(Vec3),
    Run(i32),
    Jump(i32),
    Dodge(i32),
    Guard,
    /// An opener, by its place.
    Open(usize),
    /// A press that goes on from its move, or breaks a grab.
    Press(Button, StickDirection),
}

/// A plan, what it is to the odds, and what it is worth beyond those.
type Candidate<'a> = (Plan, Choice<'a>, f32);

/// How the fight has been going.
pub(crate) struct Mood<'a> {
    /// The frames since anyone was hurt.
    pub lull: u16,
    pub is_leading: bool,
    /// By how much each opener has done better than expected.
    pub surprises: &'a [f32],
}

impl Mood<'_> {
    /// What getting on with it is worth.
    fn urge(&self) -> f32 {
        let boldness = f32::from(self.lull.min(PATIENCE)) / f32::from(PATIENCE);
        1.0 + boldness * if self.is_leading { 2.5 } else { 3.5 }
    }
}

pub(crate) fn candidates<'a>(
    foe: &Foe,
    scene: &Scene<'a>,
    odds: &Odds,
    guesses: &[Outlook],
    mood: &Mood,
    rng: &mut Rng,
) -> Vec<Candidate<'a>> {
    let mut candidates = footwork(foe, scene, mood.urge(), if chance(rng, 50) { 1 } else { -1 });
    if let Some(errand) = errands::best(scene, Some(foe.footing)) {
        let heading = (errand.spot - scene.me.position()).flat().direction().unwrap_or_default();
        // An easier bot's choices are more blurred, and it should still play to win.
        let worth = errand.worth * scene.level.pick([5.0, 1.6, 1.0]);
        candidates.push((
            Plan::Go(errand.spot),
            Choice::Run(number(heading.dot(foe.toward))),
            worth,
        ));
    }
    if foe.seen.action().is_free() && foe.seen.is_invulnerable(foe.data) {
        return candidates;
    }
    let hurry = if scene.me.is_grounded() && dangers::is_hop_due(scene) { 3.0 } else { 0.0 };
    let has_summon = scene.seen.summons(scene.setup).any(|summon| summon.owner == scene.seat);
    let is_on_other_floor = match scene.me.is_grounded() {
        true => foe.floor() > 0.5 || foe.floor() < -0.5 && foe.distance > 1.3,
        false => foe.floor() > 0.5 && foe.distance > 1.3,
    };
    let openers = scene.own().openers.iter().enumerate();
    for (place, opener) in openers
        .filter(|(_, opener)| opener.in_air != scene.me.is_grounded() && opener.is_at_hand(scene))
    {
        let (profile, data) = (&opener.profile, &scene.data[opener.profile.move_id]);
        let is_fresh = scene.me.repeats_of(Action::Attack(profile.move_id)) == 0;
        let legacy = profile.legacy
            * f32::from(is_fresh && foe.in_sight && !(has_summon && data.summon.is_some()));
        // Whatever has kept its blows from landing for so long will go on doing so, until it gets
        // nearer.
        let is_futile = mood.lull > PATIENCE
            && (is_on_other_floor || profile.blows.iter().all(|blow| blow.is_thrown));
        let may_land = guesses
            .iter()
            .flat_map(Outlook::guesses)
            .any(|guess| odds.contact(profile, guess).is_some());
        let is_useful =
            may_land || profile.blows.is_empty() && (legacy > 0.0 || !profile.covers.is_empty());
        if is_useful
            && !is_futile
            && (scene.me.can_rise() || !data.rises())
            && ends_on_ground(profile, foe, scene)
        {
            let bonus =
                mood.surprises[place] + legacy + mood.urge() * 0.4 * f32::from(may_land) - hurry;
            candidates.push((Plan::Open(place), Choice::Attack(profile), bonus));
        }
    }
    candidates
}

/// All but attacks. `side` is 1 for what goes to the left, or -1.
fn footwork<'a>(foe: &Foe, scene: &Scene, urge: f32, side: i32) -> Vec<Candidate<'a>> {
    let (feet, is_grounded) = (scene.me.position(), scene.me.is_grounded());
    let is_burning = hazards::zones(scene)
        .any(|(middle, radius)| (middle - feet).flat().length() < radius + Fx::HALF);
    let burn = 3.0 * f32::from(is_burning && is_grounded);
    let is_far = foe.distance > 1.3 || !foe.in_sight || foe.floor().abs() > 0.5;
    let (is_engaged, is_facing) =
        (foe.in_sight && foe.is_over_ground || !is_far, is_grounded && foe.in_sight);
    let (can_jump, is_overhead) =
        (is_grounded && scene.data.jump_speed > Fx::ZERO, foe.distance < 2.0 && foe.floor() > 0.75);
    let share = ((foe.distance - 1.0) / 2.0).clamp(0.2, 1.0);
    let urge = if errands::holds_hill_from(scene, foe.footing) { -3.0 } else { urge };
    // Each has a condition, and the metres of ground that it needs.
    let all = [
        (true, 0.0, (Plan::Approach, Choice::Run(1.0), urge * f32::from(is_far))),
        (is_engaged, 0.0, (Plan::Guard, Choice::Guard, -burn)),
        (is_engaged, 1.5, (Plan::Run(170 * side), Choice::Run(-0.75), 0.0)),
        (can_jump && is_overhead, 0.5, (Plan::Jump(0), Choice::Jump(0.2), urge + 1.0)),
        (is_facing, 0.0, (Plan::Wait, Choice::Run(0.0), -burn)),
        (
            is_facing && can_jump,
            share * 3.5,
            (Plan::Jump(0), Choice::Jump(share), burn + urge * 0.3),
        ),
        (is_facing && can_jump, 3.0, (Plan::Jump(150 * side), Choice::Jump(-0.7), burn)),
        (is_facing, 2.5, (Plan::Dodge(70 * side), Choice::Dodge(0.3), 0.0)),
    ];
    let has_room = |plan, metres| match plan {
        Plan::Run(degrees) | Plan::Jump(degrees) | Plan::Dodge(degrees) => {
            ground::is_safe(scene, foe.toward.turned(Fx::int(degrees)), metres)
        }
        _ => true,
    };
    let open = all
        .into_iter()
        .filter(|(is_open, metres, (plan, ..))| *is_open && has_room(*plan, *metres));
    open.map(|(.., candidate)| candidate).collect()
}

/// Whether there is ground under all of the way that a move would carry it, and under its slide
/// after that.
fn ends_on_ground(profile: &Profile, foe: &Foe, scene: &Scene) -> bool {
    let (is_still, slide) = (profile.travel.abs() < 0.2, profile.travel.signum());
    let metres = match scene.me.is_grounded() && profile.aloft.is_none() {
        true if is_still => return true,
        true => profile.travel + 0.7 * slide,
        false if is_still => profile.travel + 0.6,
        // It keeps its speed for as long as it falls.
        false => profile.travel + (2.0 - foe.floor().min(0.0)) * slide,
    };
    ground::is_safe(scene, foe.toward, metres)
}
