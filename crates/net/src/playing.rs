//! One online match as a room sees it: whose seat is whose, and who stands in for a leaver.

use std::collections::BTreeMap;
use std::time::Duration;

use coyote_bot::{Bot, Level};
use coyote_core::{Input, MAX_FIGHTERS, Seat, State};
use coyote_rollback::{Mesh, News, Peer, Simulation, Summary};
use serde::Serialize;

use crate::lines::{Lines, spacing_for};
use crate::messages::{Engagement, Message, Start, Vacancy};
use crate::{NetError, Route, clean_name};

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
    /// How often a seat was seen to be left.
    pub leavers: u32,
    /// How often a seat was seen to be taken back.
    pub rejoins: u32,
}

/// The input delay, in frames, that suits a round trip: one more for every 60 ms, from 1 to 6.
/// That hides about half of the way there, and rollback hides the rest.
fn delay_for(ping: Duration) -> u8 {
    1 + ((ping.as_millis() + 20) / 60).min(5) as u8
}

pub(crate) struct Playing {
    pub start: Start,
    pub mesh: Mesh,
    /// The players' names, by seat.
    pub names: Vec<String>,
    pub news: Vec<News>,
    me: Peer,
    stand_ins: [Option<Bot>; MAX_FIGHTERS],
    links: [Option<(Peer, Route)>; MAX_FIGHTERS],
    /// Who has each seat, or had it last.
    holders: Vec<Peer>,
    leavers: u32,
    rejoins: u32,
    age: Duration,
    next_packets_at: Duration,
    /// What had been sent to each other player when it was first seen, and what has been since.
    traffic: BTreeMap<Peer, (u64, u64)>,
}

impl Playing {
    /// Plays `start`, or with a `source`, follows it from there.
    pub fn new(start: Start, me: Peer, source: Option<Peer>) -> Result<Self, NetError> {
        let (simulation, seats) = (
            Simulation::new(start.setup()?),
            Vec::from_iter(start.seats.iter().map(|seat| seat.peer)),
        );
        let mesh = match source {
            Some(source) => Mesh::watch(simulation, start.id, &seats, me, source),
            None => Mesh::play(simulation, start.id, &seats, me),
        };
        let names = start.seats.iter().map(|seat| clean_name(&seat.name)).collect();
        let (mesh, (news, stand_ins, links, leavers, rejoins, age, next_packets_at, traffic)) =
            (mesh.ending_at(start.frames), Default::default());
        Ok(Self {
            start,
            mesh,
            names,
            news,
            me,
            stand_ins,
            links,
            holders: seats,
            leavers,
            rejoins,
            age,
            next_packets_at,
            traffic,
        })
    }

    pub fn own_seats(&self) -> Vec<Seat> {
        Seat::ALL.into_iter().filter(|seat| self.mesh.holder(*seat) == Some(self.me)).collect()
    }

    pub fn vacancies(&self) -> impl Iterator<Item = (Seat, Vacancy)> {
        let seats = Seat::ALL.into_iter().zip(self.start.seats.iter().zip(&self.holders));
        let vacant = seats.filter(|(seat, _)| self.mesh.holder(*seat).is_none());
        vacant.map(|(seat, (seating, leaver))| {
            (seat, Vacancy { badge: seating.badge, leaver: *leaver })
        })
    }

    pub fn engagement(&self) -> Engagement {
        let (is_seated, vacancies) =
            (self.mesh.is_seated(), self.vacancies().map(|(_, vacancy)| vacancy).collect());
        let players = self.mesh.others().into_iter().chain(is_seated.then_some(self.me)).collect();
        Engagement { id: self.start.id, is_seated, players, vacancies }
    }

    /// Plays for `elapsed`, and gives the end of the match when it comes.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        delay: Option<u8>,
        lines: &mut Lines,
        mut input: impl FnMut(Seat, &State, &Simulation) -> Input,
    ) -> Option<Result<Outcome, NetError>> {
        // A player who is still receiving large rules is not yet a silent one.
        let is_receiving = |peer: &Peer| lines.is_backed_up(*peer);
        if self.age.is_zero() && self.mesh.others().iter().any(is_receiving) {
            return None;
        }
        let slowest = self.mesh.others().into_iter().filter_map(|peer| lines.ping(peer)).max();
        self.mesh.set_delay(delay.unwrap_or_else(|| delay_for(slowest.unwrap_or_default())));
        let (simulation, holders) =
            (self.mesh.game().simulation().clone(), Seat::ALL.map(|seat| self.mesh.holder(seat)));
        let result = self.mesh.advance(elapsed, |seat, state| {
            if holders[seat.index()] == Some(self.me) {
                return input(seat, state, &simulation);
            }
            let bot = self.stand_ins[seat.index()]
                .get_or_insert_with(|| Bot::new(seat, Level::Normal, state.frame().into()));
            bot.input(state, simulation.setup(), simulation.colliders())
        });
        self.age += elapsed;
        if self.age >= self.next_packets_at {
            for (peer, packet) in self.mesh.take_packets() {
                lines.send_packet(peer, packet);
                self.next_packets_at = self.age + spacing_for(slowest.unwrap_or_default());
            }
        }
        self.mesh
            .take_notes()
            .into_iter()
            .for_each(|(peer, note)| lines.say(peer, &Message::Note(note)));
        for (link, holder) in self.links.iter_mut().zip(holders) {
            *link = holder.and_then(|peer| Some((peer, lines.route(peer)?))).or(*link);
        }
        self.holders
            .iter_mut()
            .zip(holders)
            .for_each(|(last, holder)| *last = holder.unwrap_or(*last));
        for (peer, total) in
            self.mesh.others().into_iter().filter_map(|peer| Some((peer, lines.sent_bytes(peer)?)))
        {
            let (before, since) = self.traffic.entry(peer).or_insert((total, 0));
            *since = total.saturating_sub(*before);
        }
        self.take_in_news();
        match result {
            Ok(()) => self.mesh.game().is_over().then(|| Ok(self.outcome())),
            Err(error) => Some(Err(error.into())),
        }
    }

    fn take_in_news(&mut self) {
        for news in self.mesh.take_news() {
            match news {
                News::Left(_) => self.leavers += 1,
                News::Returned(seat) => {
                    (self.rejoins, self.stand_ins[seat.index()]) = (self.rejoins + 1, None)
                }
                _ => {}
            }
            self.news.push(news);
        }
    }

    fn outcome(&self) -> Outcome {
        let mut links: Vec<_> = self.links.into_iter().flatten().collect();
        links.dedup_by_key(|(peer, _)| *peer);
        let sent = self.traffic.values().map(|(_, since)| *since).max().unwrap_or_default();
        Outcome {
            summary: self.mesh.game().summary().clone(),
            links: links.into_iter().map(|(_, route)| route).collect(),
            seats: self.own_seats(),
            stalled_percent: self.mesh.stalled_percent(),
            longest_stall_ms: self.mesh.longest_stall().as_millis() as u32,
            sent_bytes_per_second: (sent as f64 / self.age.as_secs_f64()) as u64,
            leavers: self.leavers,
            rejoins: self.rejoins,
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
