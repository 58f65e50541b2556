//! One online match as a room sees it: the bots in its open and vacant seats, and the figures.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_bot::{Bot, Level};
use coyote_core::{FRAMES_PER_SECOND, Input, MAX_FIGHTERS, Phase, Seat, State};
use coyote_gauntlet::Stage;
use coyote_rollback::{DesyncReport, Journal, MAX_INPUT_DELAY, Match, PeerId, Simulation, Summary};
use coyote_session::{self as session, Mesh, Session};
use serde::Serialize;

use crate::ledger::{MatchResult, SeatResult};
use crate::setup::OnlineSetup;
use crate::{NetError, Route, clean_name};

/// Something in a match that the players should be told.
#[derive(Clone, Debug)]
pub enum News {
    /// A bot stands in for a seat's player, or has its own seat again.
    Left {
        /// Which seat.
        seat: Seat,
        /// From which frame on.
        frame: u32,
        /// Whether the player is known to have left. Otherwise we have only lost touch.
        is_certain: bool,
    },
    /// A seat has its player again, or someone has taken a bot's.
    Returned {
        /// Which seat.
        seat: Seat,
        /// From which frame on.
        frame: u32,
    },
    /// The machines disagreed, and have gone back to the last frame on which they did not.
    Desync(Box<DesyncReport>),
}

/// How an online match ended. It serializes to the JSON line of `coyote peer`.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// Its figures, and its first desync if it had any.
    #[serde(flatten)]
    pub summary: Summary,
    /// The last route to each other machine that played, in order of seats.
    pub links: Vec<Route>,
    /// The seats that were this machine's at the end. A spectator has none.
    pub seats: Vec<Seat>,
    /// The share of its ticks that waited for another player, from 0 to 100.
    pub stalled_percent: f64,
    /// The longest that it waited for one at a stretch, in milliseconds.
    pub longest_stall_ms: u32,
    /// The most that it sent to any one other player during the match, all framing of ours
    /// included.
    pub sent_bytes_per_second: u64,
    /// How often a seat was left.
    pub leavers: u32,
    /// How often a seat was taken back, or taken from a bot.
    pub rejoins: u32,
}

/// The input delay, in frames, that suits a round trip: one more for every 60 ms, from 1 to 6.
/// That hides about half of the way there, and rollback hides the rest.
fn delay_for(ping: Duration) -> u8 {
    1 + ((ping.as_millis() + 20) / 60).min(5) as u8
}

pub(crate) struct Playing {
    /// The players' names, by seat. A bot's seat has the name of whoever last dropped into it.
    pub names: Vec<String>,
    /// The level of each seat that is a bot's unless someone has dropped into it.
    pub levels: [Option<Level>; MAX_FIGHTERS],
    pub stage: Option<Stage>,
    pub news: Vec<News>,
    stand_ins: [Option<Bot>; MAX_FIGHTERS],
    links: [Option<(PeerId, Route)>; MAX_FIGHTERS],
    age: Duration,
    /// What had been sent to each other player when it was first seen, and what has been since.
    traffic: BTreeMap<PeerId, (u64, u64)>,
}

impl Playing {
    pub fn new(setup: &OnlineSetup) -> Self {
        Self {
            names: setup.names.iter().map(|name| clean_name(name)).collect(),
            levels: std::array::from_fn(|seat| setup.bots.get(seat).copied().flatten()),
            stage: setup.stage,
            news: Vec::new(),
            stand_ins: Default::default(),
            links: Default::default(),
            age: Duration::ZERO,
            traffic: BTreeMap::new(),
        }
    }

    /// Plays the match of `session` for `elapsed`. `players` are the peers that play or are about to.
    pub fn advance(
        &mut self,
        session: &mut Session<OnlineSetup>,
        elapsed: Duration,
        (delay, players): (Option<u8>, &[PeerId]),
        mut input: impl FnMut(Seat, &State, &Simulation) -> Input,
    ) {
        self.age += elapsed;
        let holders = (0..MAX_FIGHTERS).filter_map(|seat| session.mesh()?.holder(seat));
        let pings =
            holders.chain(players.iter().copied()).filter_map(|it| session.socket().peer(it)?.ping);
        let slowest = pings.max().unwrap_or_default();
        for (seat, link) in self.links.iter_mut().enumerate() {
            let holder = session.mesh().and_then(|mesh| mesh.holder(seat));
            let Some(peer) = holder.and_then(|holder| session.socket().peer(holder)) else {
                continue;
            };
            *link = peer.route.map(|route| (peer.id, route)).or(*link);
            let (before, since) = self.traffic.entry(peer.id).or_insert((peer.sent_bytes, 0));
            *since = peer.sent_bytes.saturating_sub(*before);
        }
        let Some(mesh) = session.mesh_mut() else { return };
        mesh.set_delay(delay.unwrap_or_else(|| delay_for(slowest)).min(MAX_INPUT_DELAY));
        let own_seats = mesh.rightful_seats();
        let simulation = Match::of(mesh).simulation().clone();
        session.advance(elapsed, |index, state| {
            let seat = Seat::ALL[index];
            if own_seats.contains(&index) {
                return input(seat, state, &simulation);
            }
            let (level, seed) =
                (self.levels[index].unwrap_or_default(), simulation.setup().rules().seed);
            let bot = self.stand_ins[index]
                .get_or_insert_with(|| Bot::new(seat, level, seed ^ u64::from(state.frame())));
            bot.input(state, simulation.setup(), simulation.colliders())
        });
        if let Some(mesh) = session.mesh_mut().filter(|mesh| mesh.is_catching_up()) {
            // Nobody wants to hear a minute of hits at once.
            Match::of(mesh).take_cues();
        }
    }

    /// Takes in the mesh's news, and gives the end of the match if that is what it is.
    pub fn take_in(
        &mut self,
        news: session::News<Journal>,
        mesh: &Mesh<Journal>,
    ) -> Option<Result<Outcome, NetError>> {
        self.news.push(match news {
            session::News::Left { seat, frame } => {
                News::Left { seat: Seat::ALL[seat], frame, is_certain: mesh.has_left(seat) }
            }
            session::News::Returned { seat, frame } => {
                self.stand_ins[seat] = None;
                News::Returned { seat: Seat::ALL[seat], frame }
            }
            session::News::Desync(report) => News::Desync(Box::new((*report).into())),
            session::News::Finished => return Some(Ok(self.outcome(mesh))),
            session::News::Failed(error) => return Some(Err(error.into())),
            session::News::Rewound => return None,
        });
        None
    }

    /// Who has won a match that is over. A bot's seat counts for whoever held it at the end.
    pub fn result(&self, mesh: &Mesh<Journal>) -> MatchResult {
        let setup = mesh.rollback().game().simulation().setup();
        let phase = mesh.rollback().final_state().phase();
        let winner = if let Phase::MatchOver(winner) = phase { winner } else { None };
        let seat_result = |seat: Seat| {
            let index = seat.index();
            let is_person = self.levels[index].is_none() || mesh.holder(index).is_some();
            let key = mesh.holders_key(index).filter(|_| is_person);
            let person = key.map(|key| (key, self.names[index].clone()));
            let was_open = self.levels[index].is_some();
            SeatResult { person, was_open, has_won: Some(setup.team(seat)) == winner }
        };
        let seats = setup.seats().map(seat_result).collect();
        MatchResult { id: mesh.id(), stage: self.stage, winner, seats }
    }

    fn outcome(&self, mesh: &Mesh<Journal>) -> Outcome {
        let mut links: Vec<_> = self.links.into_iter().flatten().collect();
        links.dedup_by_key(|(peer, _)| *peer);
        let sent = self.traffic.values().map(|(_, since)| *since).max().unwrap_or_default();
        let stalls = mesh.rollback().stalls();
        Outcome {
            summary: mesh.into(),
            links: links.into_iter().map(|(_, route)| route).collect(),
            seats: Seat::ALL[mesh.own_seats()].to_vec(),
            stalled_percent: stalls.percent(),
            longest_stall_ms: stalls.longest * 1000 / u32::from(FRAMES_PER_SECOND),
            sent_bytes_per_second: (sent as f64 / self.age.as_secs_f64()) as u64,
            leavers: mesh.leavers(),
            rejoins: mesh.returners(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_delay_grows_by_a_frame_for_every_60_ms_of_ping() {
        assert_eq!(
            [0, 39, 40, 100, 279, 280, 9000].map(|ping| delay_for(Duration::from_millis(ping))),
            [1, 1, 2, 3, 5, 6, 6]
        );
    }
}
