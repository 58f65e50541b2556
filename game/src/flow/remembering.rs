//! Carries the choices for a match from one visit to the next.
//!
//! Invariant: only what the player changes is stored. So a launch option holds for one run, and a
//! fighter that this run's content lacks is not forgotten until its seat is set up again.

use bevy::prelude::*;
use coyote_bot::Level;
use coyote_content::{Content, Ruleset};

use super::activation::TEAMS;
use super::config::{MatchConfig, PlayerKind, Slot};
use super::screen::AdvanceSet;
use crate::controls::InputDevice;
use crate::options::Options;
use crate::settings::{LocalSetup, Settings, StoredSeat};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, remember.run_if(resource_changed::<MatchConfig>).before(AdvanceSet));
}

/// The last visit's choices, as far as `content` has them and `options` ask for no others.
pub(super) fn recall(content: &Content, options: &Options, settings: &Settings) -> MatchConfig {
    let mut config = MatchConfig::new(content, options, settings);
    if options.bot {
        return config;
    }
    let LocalSetup { seats, arena, ruleset } = &settings.local;
    let asks_for_rules = options.terms.ruleset.is_some_and(|it| it != Ruleset::new(None, true));
    if let Some(mut ruleset) = ruleset.filter(|_| !asks_for_rules) {
        ruleset.tour &= options.terms.arena.is_none();
        config.terms.ruleset = Some(ruleset);
    }
    let arena = arena.clone().filter(|arena| content.arena(arena).is_ok());
    config.terms.arena = config.terms.arena.or(arena);

    let mut seated = config.clone();
    for (slot, seat) in seated.slots.iter_mut().zip(seats) {
        let kind = player_kinds().find(|kind| stored_name(*kind) == seat.player);
        slot.player_kind = kind.unwrap_or(PlayerKind::Bot(Level::Easy));
        slot.team = seat.team.filter(|_| TEAMS.contains(&seat.team));
        if content.fighter(&seat.fighter).is_ok() {
            slot.fighter.clone_from(&seat.fighter);
        }
    }
    if let Some((own, fighter)) = seated.own_slot().zip(options.fighter.as_ref()) {
        seated.slots[own].fighter.clone_from(fighter);
    }
    let shares_a_device = InputDevice::all().any(|device| {
        seated.taken().filter(|slot| slot.player_kind == PlayerKind::Human(device)).count() > 1
    });
    let can_play = seated.has_two_sides() && !shares_a_device;
    if can_play && options.terms.players <= 2 { seated } else { config }
}

fn remember(
    config: Res<MatchConfig>,
    mut settings: ResMut<Settings>,
    mut last: Local<Option<LocalSetup>>,
) {
    let seat = |slot: &Slot| StoredSeat {
        player: stored_name(slot.player_kind),
        fighter: slot.fighter.clone(),
        team: slot.team,
    };
    let now = LocalSetup {
        seats: config.slots.iter().map(seat).collect(),
        arena: config.terms.arena.clone(),
        ruleset: config.terms.ruleset,
    };
    let Some(before) = last.replace(now.clone()) else { return };
    if now.seats != before.seats {
        settings.local.seats = now.seats;
    }
    if now.arena != before.arena {
        settings.local.arena = now.arena;
    }
    if now.ruleset != before.ruleset {
        settings.local.ruleset = now.ruleset;
    }
}

fn player_kinds() -> impl Iterator<Item = PlayerKind> {
    let bots = Level::ALL.iter().copied().map(PlayerKind::Bot);
    InputDevice::all().map(PlayerKind::Human).chain(bots).chain([PlayerKind::Empty])
}

fn stored_name(kind: PlayerKind) -> String {
    match kind {
        PlayerKind::Empty => "nobody".to_owned(),
        PlayerKind::Human(InputDevice::Keyboard) => "keyboard".to_owned(),
        PlayerKind::Human(InputDevice::SecondKeys) => "second keys".to_owned(),
        PlayerKind::Human(InputDevice::Touch) => "touch".to_owned(),
        PlayerKind::Human(InputDevice::Pad(pad)) => format!("gamepad {}", pad + 1),
        PlayerKind::Bot(level) => format!("{level:?} bot").to_lowercase(),
    }
}
