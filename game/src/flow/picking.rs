//! Choosing a fighter or an arena: from a gallery, or by stepping to the next.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::choice::{Chosen, Step};
use super::library::Library;
use super::local::{self, Plan};
use super::online::Online;
use super::screen::{Flow, Screen};
use super::training::TrainingPlan;
use crate::settings::Settings;
use crate::show::Purpose;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Gallery { subject: Subject::Own, from: Screen::Title, page: 0 })
        .add_observer(act);
}

/// What is being picked: someone's fighter, or the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The local player's fighter.
    Own,
    /// The opponent in training.
    Foe,
    /// The fighter in a seat of a local match.
    Seat(usize),
    /// The fighter of an extra player on this machine, online.
    Guest(usize),
    Arena,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickAct {
    /// A press opens the gallery. Left or right picks the previous or the next choice.
    Browse(Subject),
    /// Picks the choice at this index.
    Take(usize),
    Page,
}

/// The state of the gallery screen.
#[derive(Resource)]
pub struct Gallery {
    pub subject: Subject,
    /// The screen to go back to.
    pub from: Screen,
    pub page: usize,
}

impl Subject {
    pub fn choices(self, library: &Library) -> Vec<&str> {
        if self == Self::Arena { library.arena_names() } else { library.fighter_names() }
    }

    pub fn per_page(self) -> usize {
        if self == Self::Arena { 9 } else { 6 }
    }
}

/// Looks up the current pick for any [`Subject`].
#[derive(SystemParam)]
pub struct Picks<'w> {
    library: Res<'w, Library>,
    settings: Res<'w, Settings>,
    plan: Res<'w, Plan>,
    training: Res<'w, TrainingPlan>,
    online: Option<Res<'w, Online>>,
}

impl Picks<'_> {
    /// The name that is picked, or the first choice if the content lacks that name.
    pub fn of(&self, subject: Subject) -> &str {
        let members = || self.online.iter().flat_map(|online| online.room.members());
        let wanted = match subject {
            Subject::Own => Some(self.settings.fighter(&self.library).to_owned()),
            Subject::Foe => Some(self.training.foe.clone()),
            Subject::Seat(seat) => Some(self.plan.slots[seat].fighter.clone()),
            Subject::Guest(place) => members()
                .find(|member| member.is_me)
                .and_then(|me| Some(me.profile.guests.get(place)?.fighter.clone())),
            Subject::Arena => Some(self.plan.arena(&self.library).to_owned()),
        };
        let choices = subject.choices(&self.library);
        choices.iter().find(|name| Some(**name) == wanted.as_deref()).unwrap_or(&choices[0])
    }
}

fn act(
    chosen: On<Chosen<PickAct>>,
    mut commands: Commands,
    picks: Picks,
    mut gallery: ResMut<Gallery>,
    screen: Res<State<Screen>>,
) {
    let Chosen { act, step } = *chosen;
    let subject = if let PickAct::Browse(subject) = act { subject } else { gallery.subject };
    let choices = subject.choices(&picks.library);
    let current = picks.of(subject);
    match act {
        PickAct::Browse(_) if step == Step::Press => {
            let page = choices.iter().position(|name| *name == current).unwrap_or_default()
                / subject.per_page();
            *gallery = Gallery { subject, from: **screen, page };
            commands.open(Screen::Gallery);
        }
        PickAct::Browse(_) => commands
            .run_system_cached_with(take, (subject, step.through(&choices, current).to_owned())),
        PickAct::Take(place) => {
            commands.run_system_cached_with(
                take,
                (subject, (*choices.get(place).unwrap_or(&current)).to_owned()),
            );
            commands.open(gallery.from);
        }
        PickAct::Page => {
            gallery.page = step.through(
                &Vec::from_iter(0..choices.len().div_ceil(subject.per_page())),
                gallery.page,
            );
        }
    }
}

fn take(
    In((subject, name)): In<(Subject, String)>,
    mut commands: Commands,
    (mut settings, mut plan, library): (ResMut<Settings>, ResMut<Plan>, Res<Library>),
    (mut training, mut online): (ResMut<TrainingPlan>, Option<ResMut<Online>>),
) {
    match subject {
        // A fighter that only the host has must not replace the player's stored one.
        Subject::Own if library.content.fighter(&name).is_err() => {
            settings.for_this_run.fighter = Some(name)
        }
        Subject::Own => {
            settings.fighter = name;
            settings.for_this_run.fighter = None;
        }
        Subject::Foe => training.foe = name,
        Subject::Seat(seat) => plan.slots[seat].fighter = name,
        Subject::Guest(place) => {
            if let Some(guest) =
                online.as_mut().and_then(|online| online.room.profile_mut().guests.get_mut(place))
            {
                guest.fighter = name;
            }
        }
        Subject::Arena => {
            plan.terms.ruleset.get_or_insert_default().tour = false;
            plan.terms.arena = Some(name);
            commands.run_system_cached_with(local::start, Purpose::Backdrop);
        }
    }
}
