//! The fighters, the arenas and the tuning that can be played, and how each looks.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use coyote_content::Content;
use coyote_content::look::{ArenaLook, FighterLook};
use coyote_core::Seat;
use coyote_core::data::{Fighter, Move, Shape};

use crate::show::Show;

/// An arena with no look of its own gets one of these, picked by a hash of its name.
const SPARE_PLACES: [&str; 3] = ["canyon", "cloister", "terraces"];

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
    pub edition: u32,
    /// The error of each file or folder that failed to load.
    faults: BTreeMap<Origin, String>,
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
        Self { content, hosts: None, stock: Content::stock(), edition: 0, faults: BTreeMap::new() }
    }

    pub(super) fn follow_host(&mut self, hosts: Option<Arc<Content>>) {
        if hosts.as_ref().map(Arc::as_ptr) != self.hosts.as_ref().map(Arc::as_ptr) {
            self.edition += 1;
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
    pub fn fighter_look_name_in<'a>(&self, show: &'a Show, seat: Seat) -> &'a str {
        let entrant = &show.setup().rules().roster[seat.index()];
        self.fighter_look_name(&entrant.kind, &entrant.fighter)
    }

    pub fn fighter_look_in(&self, show: &Show, seat: Seat) -> &FighterLook {
        self.fighter_look(self.fighter_look_name_in(show, seat))
    }

    pub fn arena_look(&self, arena: &str) -> &ArenaLook {
        let spare =
            SPARE_PLACES[arena.bytes().map(usize::from).sum::<usize>() % SPARE_PLACES.len()];
        let stock = || self.stock.arena_look(arena).or(self.stock.arena_look(spare));
        Content::arena_look(self, arena).or_else(stock).expect("the stock content has arena looks")
    }

    /// Whether an arena uses another's look, whose props at exact positions would not fit it.
    pub fn is_arena_look_borrowed(&self, arena: &str) -> bool {
        Content::arena_look(self, arena).is_none()
    }

    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.faults.values().map(String::as_str)
    }

    pub(super) fn keep_last_good(&mut self, origin: Origin, error: &dyn std::error::Error) {
        debug!("content fault: {error}");
        self.faults.insert(origin, error.to_string());
    }

    /// Drops the errors of the origins for which `is_over` is true.
    pub(super) fn dismiss(&mut self, is_over: impl Fn(&Origin) -> bool) {
        self.faults.retain(|origin, _| !is_over(origin));
    }
}
