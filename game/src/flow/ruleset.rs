//! The host's choices for a match: its mode, length, items, friendly fire and handicaps, or online,
//! the gauntlet.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use coyote_content::Length;
use coyote_core::Mode;
use coyote_net::Terms;

use super::activation::Activated;
use super::config::MatchConfig;
use super::library::Library;
use super::online::Online;

const HANDICAPS: [u8; 5] = [0, 15, 30, 45, 60];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(on_action);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleAction {
    Mode,
    Length,
    Items,
    FriendlyFire,
    Tour,
    Gauntlet,
    Handicap { seat: usize, players: usize },
}

/// The terms of the next match: a room's while the player is in one, and otherwise local play's.
#[derive(SystemParam)]
pub(super) struct NextTerms<'w> {
    pub config: ResMut<'w, MatchConfig>,
    pub online: Option<ResMut<'w, Online>>,
}

impl NextTerms<'_> {
    /// Changes them. The arena and the rules that a host chooses are also kept for the next visit.
    pub fn change(&mut self, change: impl FnOnce(&mut Terms)) {
        let Some(online) = &mut self.online else { return change(&mut self.config.terms) };
        if !online.room.is_host() {
            return;
        }
        change(online.room.terms_mut());
        let Terms { arena, ruleset, .. } = online.room.terms().clone();
        self.config.terms = Terms { arena, ruleset, ..self.config.terms.clone() };
    }
}

fn on_action(activated: On<Activated<RuleAction>>, mut next: NextTerms, library: Res<Library>) {
    let Activated { action, step } = *activated;
    let plan = next.online.as_ref().map(|online| online.room.plan(&library));
    next.change(|terms| {
        let ruleset = terms.ruleset.get_or_insert_default();
        match (action, plan) {
            (RuleAction::Mode, _) => {
                let modes: Vec<_> =
                    [None].into_iter().chain(Mode::ALL.iter().copied().map(Some)).collect();
                ruleset.mode = step.cycle(&modes, ruleset.mode);
            }
            (RuleAction::Length, _) => ruleset.length = step.cycle(Length::ALL, ruleset.length),
            (RuleAction::Items, _) => ruleset.items = !ruleset.items,
            (RuleAction::FriendlyFire, _) => ruleset.friendly_fire = !ruleset.friendly_fire,
            (RuleAction::Tour, _) => ruleset.tour = !ruleset.tour,
            (RuleAction::Gauntlet, _) => terms.stage = terms.stage.is_none().then(default),
            // In a room, seats shift as people come and go, so a handicap goes with its player.
            (RuleAction::Handicap { seat, .. }, Some(plan)) => {
                if let Some(who) = plan.seats.get(seat).map(|seat| seat.who) {
                    terms.set_handicap(who, step.cycle(&HANDICAPS, terms.handicap(who)));
                }
            }
            (RuleAction::Handicap { seat, players }, None) => {
                let mut handicaps = ruleset.handicaps_for(players);
                handicaps[seat] = step.cycle(&HANDICAPS, handicaps[seat]);
                ruleset.set_handicaps(players, handicaps);
            }
        }
    });
}
