//! The choices for the next match: who plays which fighter, where, and by which rules.

use bevy::prelude::*;
use coyote_bot::Level;
use coyote_content::{Content, Ruleset};
use coyote_core::MAX_FIGHTERS;
use coyote_net::{Terms, clean_name};

use super::activation::Step;
use crate::controls::InputDevice;
use crate::options::Options;
use crate::settings::Settings;
use crate::words::{bot_name, tr};

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Empty,
    /// A player on this device. The keyboard's player also gets every device that has no seat.
    Human(InputDevice),
    Bot(Level),
}

impl PlayerKind {
    fn level(self) -> Option<Level> {
        if let Self::Bot(level) = self { Some(level) } else { None }
    }
}

/// The choices for one slot of the local menu. Empty slots are skipped when seats are numbered.
#[derive(Clone, Debug)]
pub struct Slot {
    pub player_kind: PlayerKind,
    pub fighter: String,
    pub team: Option<u8>,
}

/// The choices for the next match, as set in the menus.
#[derive(Resource, Clone, Debug)]
pub struct MatchConfig {
    /// The arena and the rules, which training also uses, and a room starts with.
    pub terms: Terms,
    pub slots: [Slot; MAX_FIGHTERS],
}

impl MatchConfig {
    /// One player against an easy bot. With `--bot`, bots fill every seat.
    pub fn new(content: &Content, options: &Options, settings: &Settings) -> Self {
        let (first, level) = if options.bot {
            (PlayerKind::Bot(Level::Hard), Level::Normal)
        } else {
            (PlayerKind::Human(InputDevice::Keyboard), Level::Easy)
        };
        let players = options.terms.players.max(2).into();
        let slots = slots(content, (first, Some(settings.fighter(content))), level, players);
        let mut terms = options.terms.clone();
        terms.ruleset.get_or_insert_default();
        Self { terms, slots }
    }

    /// What Fight now plays: the player against a bot, by the usual rules. Of the choices in `self`
    /// it takes only the arena and the bot's level.
    pub(super) fn quick(&self, content: &Content, options: &Options, settings: &Settings) -> Self {
        let mut quick = Self::new(content, options, settings);
        quick.terms.arena.clone_from(&self.terms.arena);
        quick.slots[1].player_kind = PlayerKind::Bot(self.bot_level());
        quick
    }

    /// The level of the first bot, or Easy if there is none.
    pub fn bot_level(&self) -> Level {
        self.slots.iter().find_map(|slot| slot.player_kind.level()).unwrap_or(Level::Easy)
    }

    pub fn ruleset(&self) -> Ruleset {
        self.terms.ruleset.unwrap_or_default()
    }

    /// What each seat of a local match is called, and whether a person plays it. People are
    /// numbered among people.
    pub fn players<'a>(
        &'a self,
        settings: &'a Settings,
    ) -> impl Iterator<Item = (String, bool)> + 'a {
        let levels = self.slots.each_ref().map(|slot| slot.player_kind.level());
        let name = move |(index, slot): (usize, &Slot)| {
            let is_person = |slot: &&Slot| matches!(slot.player_kind, PlayerKind::Human(_));
            let number = self.slots[..=index].iter().filter(is_person).count();
            match slot.player_kind {
                PlayerKind::Empty | PlayerKind::Bot(_) => Some((bot_name(&levels, index)?, false)),
                _ if Some(index) == self.own_slot() && !settings.name().is_empty() => {
                    Some((clean_name(settings.name()), true))
                }
                PlayerKind::Human(_) => Some((tr!("player", number = number), true)),
            }
        };
        self.slots.iter().enumerate().filter_map(name)
    }

    /// The slot of the player whose name and fighter are in the settings: the keyboard's, or else
    /// the first person's.
    pub(super) fn own_slot(&self) -> Option<usize> {
        let kinds = || self.slots.iter().map(|slot| slot.player_kind);
        kinds()
            .position(|kind| kind == PlayerKind::Human(InputDevice::Keyboard))
            .or(kinds().position(|kind| matches!(kind, PlayerKind::Human(_))))
    }

    pub fn arena<'a>(&'a self, content: &'a Content) -> &'a str {
        self.terms
            .arena
            .as_deref()
            .filter(|name| content.arena(name).is_ok())
            .unwrap_or(content.arena_names()[0])
    }

    /// The side that a slot will be on, counted as `MatchDisplay::side` counts it.
    pub fn side(&self, index: usize) -> usize {
        let team = self.slots[index].team;
        let before =
            self.slots[..index].iter().filter(|slot| slot.player_kind != PlayerKind::Empty);
        before.take_while(|slot| team.is_none() || slot.team != team).count()
    }

    /// Steps a slot's `field` through `values`, past those that would leave a match with one side.
    pub(super) fn cycle<T: PartialEq + Copy>(
        &mut self,
        index: usize,
        step: Step,
        values: &[T],
        field: fn(&mut Slot) -> &mut T,
    ) {
        for _ in values {
            let value = field(&mut self.slots[index]);
            *value = step.cycle(values, *value);
            if self.has_two_sides() {
                return;
            }
        }
    }

    pub(super) fn has_two_sides(&self) -> bool {
        (0..MAX_FIGHTERS)
            .any(|index| self.slots[index].player_kind != PlayerKind::Empty && self.side(index) > 0)
    }

    pub(super) fn taken(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.player_kind != PlayerKind::Empty)
    }
}

/// Fills the first `players` seats: `first` plays `fighter`, and bots of this `level` play the
/// fighters after it.
pub(super) fn slots(
    content: &Content,
    (first, fighter): (PlayerKind, Option<&str>),
    level: Level,
    players: usize,
) -> [Slot; MAX_FIGHTERS] {
    let kinds = content.fighter_names();
    let first_kind = kinds.iter().position(|kind| Some(*kind) == fighter).unwrap_or_default();
    std::array::from_fn(|index| {
        let player_kind = match index {
            0 => first,
            _ if index < players => PlayerKind::Bot(level),
            _ => PlayerKind::Empty,
        };
        Slot {
            player_kind,
            fighter: kinds[(first_kind + index) % kinds.len()].to_owned(),
            team: None,
        }
    })
}
