//! The gauntlet on this machine, and the best run, wherever that was played.
//!
//! Invariant: a stage counts as lost until it is won, so leaving it ends the run.

use bevy::prelude::*;
use coyote_core::Phase;
use coyote_gauntlet::{Bout, FOES, FRIENDS, MOST_FRIENDS, Stage};
use coyote_net::Terms;

use super::activation::Activated;
use super::config::{MatchConfig, PlayerKind, Slot};
use super::library::Library;
use super::local::{self, Request};
use super::screen::{CurrentDisplay, FlowCommands, Screen, ScreenOpened};
use crate::controls::{Controls, InputDevice};
use crate::display::Purpose;
use crate::options::Options;
use crate::settings::Settings;
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gauntlet>().add_observer(on_action).add_observer(count_result);
}

/// The run on this machine.
#[derive(Resource, Default)]
pub struct Gauntlet {
    /// The stage that is played next.
    pub stage: Stage,
    /// The fighters of the players beside the first.
    pub friends: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GauntletAction {
    Play,
    /// Changes the number of players.
    Friends,
}

impl Gauntlet {
    /// The next stage as a local match. A fighter that the content lacks gives way to its first.
    pub fn config(
        &self,
        library: &Library,
        settings: &Settings,
        controls: &Controls,
    ) -> MatchConfig {
        let Bout { arena, ruleset, foes } = self.stage.bout(1 + self.friends.len());
        let slot = |player_kind, fighter: &str, team| {
            let known = library.fighter(fighter).map_or(library.fighter_names()[0], |_| fighter);
            Slot { player_kind, fighter: known.to_owned(), team: Some(team) }
        };
        let own =
            slot(PlayerKind::Human(InputDevice::Keyboard), settings.fighter(library), FRIENDS);
        // A friend whose gamepad is gone is given one that is not there, so that the match says so.
        let missing = (controls.plugged_pads().count()..).map(InputDevice::Pad);
        let devices = controls.guest_devices(self.friends.len()).into_iter().chain(missing);
        let friends =
            devices.zip(&self.friends).map(|(it, name)| slot(PlayerKind::Human(it), name, FRIENDS));
        let foes = foes.iter().map(|foe| slot(PlayerKind::Bot(foe.level), &foe.fighter, FOES));
        let mut slots = [own].into_iter().chain(friends).chain(foes);
        MatchConfig {
            terms: Terms { arena: Some(arena.to_owned()), ruleset: Some(ruleset), ..default() },
            slots: std::array::from_fn(|_| {
                slots.next().unwrap_or(slot(PlayerKind::Empty, "", FOES))
            }),
        }
    }
}

fn on_action(
    activated: On<Activated<GauntletAction>>,
    mut commands: Commands,
    mut gauntlet: ResMut<Gauntlet>,
    (library, settings): (Res<Library>, Res<Settings>),
    (controls, options): (Res<Controls>, Res<Options>),
) {
    let Activated { action, step } = *activated;
    match action {
        GauntletAction::Play => {
            let mut config = gauntlet.config(&library, &settings, &controls);
            config.terms.round_frames = options.terms.round_frames;
            let request =
                Request { stage: Some(gauntlet.stage), ..Request::new(Purpose::Local, config) };
            commands.run_system_cached_with(local::play, request);
        }
        GauntletAction::Friends => {
            let most = controls.guest_devices(MOST_FRIENDS - 1).len();
            let count = step.cycle(&Vec::from_iter(0..=most), gauntlet.friends.len());
            gauntlet.friends.resize(count, settings.fighter(&library).to_owned());
            if count > controls.plugged_pads().count() {
                commands.notify(tr!("guest-on-keys"));
            }
        }
    }
}

fn count_result(
    opened: On<ScreenOpened>,
    display: If<Res<CurrentDisplay>>,
    (mut gauntlet, mut settings): (ResMut<Gauntlet>, ResMut<Settings>),
) {
    let Some(stage) = display.stage.filter(|_| display.has_local_player()) else { return };
    let is_over = opened.0 == Screen::Results && matches!(display.view.phase, Phase::MatchOver(_));
    if is_over && stage.cleared(display.winner) > settings.best_run {
        settings.best_run = stage.cleared(display.winner);
    }
    if display.purpose == Purpose::Local && (is_over || opened.0 == Screen::Match) {
        gauntlet.stage = stage.after(display.winner).filter(|_| is_over).unwrap_or_default();
    }
}
