//! Choosing a fighter or an arena: from a gallery, or by stepping to the next.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::activation::{Activated, Step};
use super::config::MatchConfig;
use super::gauntlet::Gauntlet;
use super::library::Library;
use super::local;
use super::online::Online;
use super::ruleset::NextTerms;
use super::screen::{FlowCommands, Screen};
use super::training::TrainingConfig;
use crate::display::Purpose;
use crate::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Gallery { target: PickTarget::Own, from: Screen::Title, page: 0 })
        .add_observer(on_action);
}

/// What is being picked: someone's fighter, or the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickTarget {
    /// The local player's fighter.
    Own,
    /// The opponent in training.
    Foe,
    /// The fighter in a seat of a local match.
    Seat(usize),
    /// The fighter of an extra player on this machine, in a room or in the gauntlet.
    Guest(usize),
    Arena,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickAction {
    /// A press opens the gallery. Left or right picks the previous or the next choice.
    Browse(PickTarget),
    /// Picks the choice at this index.
    Take(usize),
    Page,
}

/// The state of the gallery screen.
#[derive(Resource)]
pub struct Gallery {
    pub target: PickTarget,
    /// The screen to go back to.
    pub from: Screen,
    pub page: usize,
}

impl PickTarget {
    pub fn choices(self, library: &Library) -> Vec<&str> {
        if self == Self::Arena { library.arena_names() } else { library.fighter_names() }
    }

    pub fn per_page(self) -> usize {
        if self == Self::Arena { 9 } else { 6 }
    }
}

/// Looks up the current pick for any [`PickTarget`].
#[derive(SystemParam)]
pub struct Picks<'w> {
    library: Res<'w, Library>,
    settings: Res<'w, Settings>,
    config: Res<'w, MatchConfig>,
    training: Res<'w, TrainingConfig>,
    gauntlet: Res<'w, Gauntlet>,
    online: Option<Res<'w, Online>>,
}

impl Picks<'_> {
    /// The name that is picked, or the first choice if the content lacks that name.
    pub fn of(&self, target: PickTarget) -> &str {
        let members = || self.online.iter().flat_map(|online| online.room.members());
        let wanted = match target {
            PickTarget::Own => Some(self.settings.fighter(&self.library).to_owned()),
            PickTarget::Foe => Some(self.training.foe.clone()),
            PickTarget::Seat(seat) => Some(self.config.slots[seat].fighter.clone()),
            PickTarget::Guest(index) if self.online.is_none() => {
                self.gauntlet.friends.get(index).cloned()
            }
            PickTarget::Guest(index) => members()
                .find(|member| member.is_me)
                .and_then(|me| Some(me.profile.guests.get(index)?.fighter.clone())),
            PickTarget::Arena => match &self.online {
                Some(online) => online.room.terms().arena.clone(),
                None => Some(self.config.arena(&self.library).to_owned()),
            },
        };
        let choices = target.choices(&self.library);
        choices.iter().find(|name| Some(**name) == wanted.as_deref()).unwrap_or(&choices[0])
    }
}

fn on_action(
    activated: On<Activated<PickAction>>,
    mut commands: Commands,
    picks: Picks,
    mut gallery: ResMut<Gallery>,
    screen: Res<State<Screen>>,
) {
    let Activated { action, step } = *activated;
    let target = if let PickAction::Browse(target) = action { target } else { gallery.target };
    let choices = target.choices(&picks.library);
    let current = picks.of(target);
    match action {
        PickAction::Browse(_) if step == Step::Press => {
            let page = choices.iter().position(|name| *name == current).unwrap_or_default()
                / target.per_page();
            *gallery = Gallery { target, from: **screen, page };
            commands.open_screen(Screen::Gallery);
        }
        PickAction::Browse(_) => commands
            .run_system_cached_with(apply_pick, (target, step.cycle(&choices, current).to_owned())),
        PickAction::Take(index) => {
            commands.run_system_cached_with(
                apply_pick,
                (target, (*choices.get(index).unwrap_or(&current)).to_owned()),
            );
            commands.open_screen(gallery.from);
        }
        PickAction::Page => {
            gallery.page = step
                .cycle(&Vec::from_iter(0..choices.len().div_ceil(target.per_page())), gallery.page);
        }
    }
}

fn apply_pick(
    In((target, name)): In<(PickTarget, String)>,
    mut commands: Commands,
    (mut settings, mut next, library): (ResMut<Settings>, NextTerms, Res<Library>),
    (mut training, mut gauntlet): (ResMut<TrainingConfig>, ResMut<Gauntlet>),
) {
    let NextTerms { config, online } = &mut next;
    match target {
        // A fighter that only the host has must not replace the player's stored one.
        PickTarget::Own if library.content.fighter(&name).is_err() => {
            settings.for_this_run.fighter = Some(name)
        }
        PickTarget::Seat(seat) if Some(seat) != config.own_slot() => {
            config.slots[seat].fighter = name
        }
        // The player has one fighter, in their local seat as in Fight now, training and rooms.
        PickTarget::Own | PickTarget::Seat(_) => {
            if let Some(own) = config.own_slot() {
                config.slots[own].fighter.clone_from(&name);
            }
            settings.fighter = name;
            settings.for_this_run.fighter = None;
        }
        PickTarget::Foe => training.foe = name,
        PickTarget::Guest(index) => {
            let fighter = match online {
                Some(online) => {
                    online.room.profile_mut().guests.get_mut(index).map(|it| &mut it.fighter)
                }
                None => gauntlet.friends.get_mut(index),
            };
            if let Some(fighter) = fighter {
                *fighter = name;
            }
        }
        PickTarget::Arena => {
            next.change(|terms| {
                terms.ruleset.get_or_insert_default().tour = false;
                terms.arena = Some(name);
            });
            commands.run_system_cached_with(local::start, Purpose::Backdrop);
        }
    }
}
