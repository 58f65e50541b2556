//! Whose each seat is, and which are this machine's to play.

use std::ops::Range;

use super::view::{Holder, is_expected, open_place, own_place, seats_of};
use super::{Mesh, Player};
use crate::{Game, PeerId, PublicKey, Seat};

impl<G: Game> Mesh<G> {
    /// The machines that the match started with, and its open seats.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The peer whose player has `seat`, unless a stand-in plays it.
    pub fn holder(&self, seat: Seat) -> Option<PeerId> {
        self.last_holder(seat).filter(|holder| holder.is_present).map(|holder| holder.peer)
    }

    /// The key of whoever has `seat`, or had it last. An open seat has none at first.
    pub fn holders_key(&self, seat: Seat) -> Option<PublicKey> {
        self.last_holder(seat).filter(|holder| !holder.is_nobody()).map(|holder| holder.key)
    }

    /// Whether the player of `seat` is known to have left, and has not only fallen silent.
    pub fn has_left(&self, seat: Seat) -> bool {
        self.last_holder(seat).is_some_and(|holder| self.left.contains(&holder.peer))
    }

    /// The seats that this machine holds, or held at the end.
    pub fn own_seats(&self) -> Range<Seat> {
        let has_played = self.entered.contains(&self.view.id) && self.download().is_none();
        if has_played { self.rightful_seats() } else { 0..0 }
    }

    /// The seats that this machine holds or is on its way to. Any other that it is asked to play
    /// needs a stand-in.
    pub fn rightful_seats(&self) -> Range<Seat> {
        self.own_place().map_or(0..0, |place| seats_of(&self.players, place))
    }

    /// Whether this machine holds seats or is on its way to them, and does not only watch.
    pub fn is_player(&self) -> bool {
        self.own_place().is_some() || self.is_player && self.is_expected()
    }

    /// Says whether a spectator is to take an [open seat](Player::OPEN), as soon as one is vacant.
    /// Once it is on its way to one, it does not turn back.
    pub fn set_drops_in(&mut self, drops_in: bool) {
        // One of the first players must not start to play after watching: it would enter the first
        // view late, and could give other inputs for frames that have been played.
        let is_newcomer = self.players.iter().all(|player| player.peer != self.me);
        if is_newcomer && !self.is_player() {
            self.is_player = drops_in && self.players.iter().any(Player::is_open);
        }
    }

    /// Says whether this machine is still loading. It asks for no seat meanwhile, since its long
    /// frames would then hold the players up.
    pub fn set_loading(&mut self, is_loading: bool) {
        self.is_loading = is_loading;
    }

    pub(super) fn own_place(&self) -> Option<usize> {
        let holders = &self.view.holders;
        let may_drop_in = !self.is_expected() && !self.rollback.is_over();
        own_place(holders, (self.me, self.key), &self.twins)
            .or_else(|| open_place(&self.players, holders).filter(|_| may_drop_in))
            .filter(|_| self.is_player)
    }

    fn is_expected(&self) -> bool {
        is_expected(&self.view.holders, self.key, &self.twins)
    }

    fn last_holder(&self, seat: Seat) -> Option<Holder> {
        let place =
            (0..self.players.len()).find(|it| seats_of(&self.players, *it).contains(&seat))?;
        Some(self.view.holders[place])
    }
}
