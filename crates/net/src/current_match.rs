//! Who is in each seat of a room's match, and how they are reached.

use std::time::Duration;

use coyote_bot::Level;
use coyote_core::{MAX_FIGHTERS, Seat};
use coyote_gauntlet::Stage;
use coyote_rollback::Journal;
use coyote_session::Mesh;
use coyote_socket::Socket;

use crate::playing::Playing;
use crate::{Pause, Route};

/// A room's match in progress, or the one whose outcome has not been taken yet.
#[derive(Clone, Copy)]
pub struct CurrentMatch<'a> {
    pub(crate) playing: &'a Playing,
    pub(crate) mesh: &'a Mesh<Journal>,
    pub(crate) socket: &'a Socket,
}

impl CurrentMatch<'_> {
    /// The seats that this machine holds, or is on its way to.
    pub fn rightful_seats(self) -> &'static [Seat] {
        &Seat::ALL[self.mesh.rightful_seats()]
    }

    /// Whether a bot stands in for the player of `seat`.
    pub fn is_vacant(self, seat: Seat) -> bool {
        seat.index() < self.playing.names.len()
            && self.playing.levels[seat.index()].is_none()
            && self.mesh.holder(seat.index()).is_none()
    }

    /// The level of the bot that has `seat` as its own, unless someone has dropped into it.
    pub fn bot_in(self, seat: Seat) -> Option<Level> {
        self.playing.levels[seat.index()].filter(|_| self.mesh.holder(seat.index()).is_none())
    }

    /// The level of each seat that was a bot's when the match started.
    pub fn bot_levels(self) -> [Option<Level>; MAX_FIGHTERS] {
        self.playing.levels
    }

    /// The stage of the gauntlet that the match is, if any.
    pub fn stage(self) -> Option<Stage> {
        self.playing.stage
    }

    /// The pause that the match is in.
    pub fn pause(self) -> Option<Pause> {
        self.mesh.pause()
    }

    /// How many more pauses the local player may call.
    pub fn pauses_left(self) -> u8 {
        self.mesh.pauses_left()
    }

    /// The route and the round trip to the machine in `seat`, if that is another one.
    pub fn connection(self, seat: Seat) -> Option<(Route, Duration)> {
        let peer = self.socket.peer(self.mesh.holder(seat.index())?)?;
        peer.route.zip(peer.ping)
    }

    /// For how long the machine in `seat` has not answered, if that is another one.
    pub fn silence(self, seat: Seat) -> Option<Duration> {
        let holder = self.mesh.holder(seat.index()).filter(|it| *it != self.socket.id())?;
        Some(self.socket.peer(holder).map_or(Duration::MAX, |peer| peer.silence))
    }
}
