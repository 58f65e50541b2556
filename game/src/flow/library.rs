//! The fighters, the arenas and the tuning that can be played, and how each looks.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use coyote_content::Content;
use coyote_content::look::{ArenaLook, FighterLook};
use coyote_core::Seat;
use coyote_core::data::{Fighter, Move, Shape};

use crate::display::MatchDisplay;

/// An arena with no look of its own gets one of these, picked by a hash of its name.
const FALLBACK_ARENA_LOOKS: [&str; 3] = ["canyon", "cloister", "terraces"];

/// The loaded content. Dereferences to the host's content in someone else's room, and otherwise to
/// the player's own.
#[derive(Resource)]
pub struct Library {
    /// The player's own content.
    pub content: Content,
    /// The host's content, while in someone else's room.
    hosts: Option<Arc<Content>>,
    pub(super) stock: Content,
    /// A counter that goes up whenever the content changes.
    pub revision: u32,
    /// The error of each file or folder that failed to load.
    errors: BTreeMap<Origin, String>,
}

/// Where content came from.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Folder,
    /// A file of this name that was dropped or chosen.
    Opened(String),
}

impl std::ops::Deref for Library {
    type Target = Content;

    fn deref(&self) -> &Content {
        self.hosts.as_deref().unwrap_or(&self.content)
    }
}

impl Library {
    pub(super) fn new(content: Content) -> Self {
        Self { content, hosts: None, stock: Content::stock(), revision: 0, errors: BTreeMap::new() }
    }

    pub(super) fn follow_host(&mut self, hosts: Option<Arc<Content>>) {
        if hosts.as_ref().map(Arc::as_ptr) != self.hosts.as_ref().map(Arc::as_ptr) {
            self.revision += 1;
        }
        self.hosts = hosts;
    }

    /// The name of a fighter's look: its own, or the stock one that suits its moves.
    pub fn fighter_look_name<'a>(&self, name: &'a str, fighter: &Fighter) -> &'a str {
        let count = |is_such: fn(&Move) -> bool| {
            fighter.moves.iter().filter(|attack| is_such(attack)).count()
        };
        let mut hitboxes =
            fighter.moves.iter().flat_map(|attack| &attack.hits).flat_map(|group| &group.hitboxes);
        if Content::fighter_look(self, name).is_some() {
            name
        } else if count(|attack| attack.shield.is_some()) > 0 {
            "warden"
        } else if count(|attack| attack.hits.iter().any(|group| group.hold.is_some())) > 2 {
            "grappler"
        } else if count(Move::rises) > 2 {
            "tumbler"
        } else if hitboxes.any(|hitbox| matches!(hitbox.shape, Shape::Ray { .. })) {
            "ranger"
        } else {
            "duelist"
        }
    }

    /// The look called `name`, or a stock one. `name` comes from
    /// [`fighter_look_name`](Self::fighter_look_name), though the content may have changed
    /// since.
    pub fn fighter_look(&self, name: &str) -> &FighterLook {
        let stock = || self.stock.fighter_look(name).or(self.stock.fighter_look("duelist"));
        Content::fighter_look(self, name)
            .or_else(stock)
            .expect("the stock content has fighter looks")
    }

    /// The name of the look of the fighter in `seat`.
    pub fn fighter_look_name_in<'a>(&self, display: &'a MatchDisplay, seat: Seat) -> &'a str {
        let entrant = &display.setup().rules().roster[seat.index()];
        self.fighter_look_name(&entrant.kind, &entrant.fighter)
    }

    pub fn fighter_look_in(&self, display: &MatchDisplay, seat: Seat) -> &FighterLook {
        self.fighter_look(self.fighter_look_name_in(display, seat))
    }

    pub fn arena_look(&self, arena: &str) -> &ArenaLook {
        let fallback = FALLBACK_ARENA_LOOKS
            [arena.bytes().map(usize::from).sum::<usize>() % FALLBACK_ARENA_LOOKS.len()];
        let stock = || self.stock.arena_look(arena).or(self.stock.arena_look(fallback));
        Content::arena_look(self, arena).or_else(stock).expect("the stock content has arena looks")
    }

    /// Whether an arena uses another's look, whose props at exact positions would not fit it.
    pub fn is_arena_look_borrowed(&self, arena: &str) -> bool {
        Content::arena_look(self, arena).is_none()
    }

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.errors.values().map(String::as_str)
    }

    pub(super) fn record_error(&mut self, origin: Origin, error: &dyn std::error::Error) {
        debug!("content fault: {error}");
        self.errors.insert(origin, error.to_string());
    }

    /// Drops the errors of the origins for which `is_over` is true.
    pub(super) fn dismiss(&mut self, is_over: impl Fn(&Origin) -> bool) {
        self.errors.retain(|origin, _| !is_over(origin));
    }
}
