//! The attempts to reach each peer directly.
//!
//! Invariant: a channel that is open stays in use until a later attempt has opened. And nothing is
//! sent until both ends are open: a desktop's WebRTC that gets data before it is ready takes the
//! channel for a reliable one, and from then on holds everything back for a second whenever a
//! message is lost twice.

use std::collections::BTreeMap;

use coyote_protocol::{Handshake, Ice, Signal};
use coyote_rollback::Peer;

use super::{Carrier, Channel, Incoming, Report, Side};

pub(super) struct Calls {
    carrier: Box<dyn Carrier>,
    /// The player's own TURN servers.
    turn: Ice,
    ice: Ice,
    offers: u32,
    calls: BTreeMap<Peer, Call>,
}

#[derive(Default)]
struct Call {
    latest: u32,
    /// By their attempts: the one that is open, and the latest two. On a lossy path a handshake
    /// can be slow and still succeed.
    channels: BTreeMap<u32, Attempt>,
    open: Option<u32>,
}

struct Attempt {
    channel: Box<dyn Channel>,
    is_open_here: bool,
    is_open_there: bool,
}

impl Calls {
    pub fn new(carrier: Box<dyn Carrier>, turn: Ice) -> Self {
        Self { carrier, ice: turn.clone(), turn, offers: 0, calls: BTreeMap::new() }
    }

    /// All TURN servers must have one login, so the player's own take the place of the room's.
    pub fn use_ice(&mut self, ice: &Ice) {
        let is_kept =
            |url: &String| self.turn.login().is_none() || url.trim_start().starts_with("stun:");
        let urls = Vec::from(self.turn.clone())
            .into_iter()
            .chain(Vec::from(ice.clone()).into_iter().filter(is_kept));
        let urls: Vec<_> = urls.collect();
        let fitting =
            (0..=urls.len()).rev().find_map(|count| urls[..count].to_vec().try_into().ok());
        self.ice = fitting.unwrap_or_default();
        self.carrier.prepare(&self.ice);
    }

    pub fn call(&mut self, peer: Peer) {
        self.offers += 1;
        self.begin(peer, Side::Caller, self.offers);
    }

    /// The server cleans signals too, but it need not be ours, and a relay cannot.
    pub fn accept(&mut self, from: Peer, handshake: &Handshake) {
        let Some(Handshake { attempt, signal }) = handshake.cleaned() else { return };
        if matches!(signal, Signal::Offer(_)) {
            if self.calls.get(&from).is_some_and(|call| call.latest >= attempt) {
                return;
            }
            self.begin(from, Side::Callee, attempt);
        }
        match self.calls.get_mut(&from).and_then(|call| call.channels.get_mut(&attempt)) {
            Some(attempt) if signal == Signal::Opened => attempt.is_open_there = true,
            Some(attempt) => attempt.channel.signal(signal),
            None => {}
        }
    }

    pub fn hang_up(&mut self, peer: Peer) {
        self.calls.remove(&peer);
    }

    pub fn send(&mut self, to: Peer, bytes: Vec<u8>) {
        if let Some(attempt) =
            self.calls.get_mut(&to).and_then(|call| call.channels.get_mut(&call.open?))
        {
            attempt.channel.send(bytes);
        }
    }

    /// What the channels have for the visit. What they have for the meeting goes to `pass_on`.
    pub fn receive(&mut self, mut pass_on: impl FnMut(Peer, Handshake)) -> Vec<Incoming> {
        let mut incoming = Vec::new();
        for (&peer, call) in &mut self.calls {
            for (&number, attempt) in &mut call.channels {
                let mut tell = |signal| pass_on(peer, Handshake { attempt: number, signal });
                for report in attempt.channel.take_reports() {
                    match report {
                        Report::Signal(signal) if number == call.latest => {
                            signal.cleaned().into_iter().for_each(&mut tell)
                        }
                        Report::Signal(_) => {}
                        Report::Opened => {
                            attempt.is_open_here = true;
                            tell(Signal::Opened);
                        }
                        Report::Closed => {
                            attempt.is_open_here = false;
                            incoming.extend(
                                call.open
                                    .take_if(|open| *open == number)
                                    .map(|_| Incoming::Closed(peer)),
                            );
                        }
                        Report::Bytes(bytes) => {
                            attempt.is_open_there = true;
                            incoming.push(Incoming::Carried(peer, bytes));
                        }
                    }
                }
                if attempt.is_open_here && attempt.is_open_there && call.open < Some(number) {
                    call.open = Some(number);
                    incoming.push(Incoming::Opened(peer));
                }
            }
            call.drop_outdated();
        }
        incoming
    }

    fn begin(&mut self, peer: Peer, side: Side, attempt: u32) {
        let call = self.calls.entry(peer).or_default();
        call.latest = attempt;
        let channel = self.carrier.open(peer, side, &self.ice);
        call.channels
            .insert(attempt, Attempt { channel, is_open_here: false, is_open_there: false });
        call.drop_outdated();
    }
}

impl Call {
    fn drop_outdated(&mut self) {
        let oldest = self.channels.keys().nth_back(1).copied().max(self.open);
        self.channels.retain(|attempt, _| Some(*attempt) >= oldest || Some(*attempt) == self.open);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use super::*;

    /// A channel that opens at once, and counts what it is given to send.
    #[derive(Clone, Default)]
    struct Eager {
        has_opened: bool,
        sent: Arc<Mutex<u32>>,
    }

    impl Carrier for Eager {
        fn open(&mut self, _: Peer, _: Side, _: &Ice) -> Box<dyn Channel> {
            Box::new(self.clone())
        }
    }

    impl Channel for Eager {
        fn signal(&mut self, _: Signal) {}

        fn send(&mut self, _: Vec<u8>) {
            *self.sent.lock().unwrap() += 1;
        }

        fn take_reports(&mut self) -> Vec<Report> {
            Vec::from_iter(
                (!std::mem::replace(&mut self.has_opened, true)).then_some(Report::Opened),
            )
        }
    }

    #[test]
    fn nothing_is_sent_until_the_other_end_has_said_that_it_is_open() {
        let (carrier, peer, mut told) = (Eager::default(), Peer(1), Vec::new());
        let mut calls = Calls::new(Box::new(carrier.clone()), Ice::default());
        calls.call(peer);
        for sent in [0, 1] {
            calls.receive(|_, handshake| told.push(handshake));
            calls.send(peer, vec![7]);
            assert_eq!(*carrier.sent.lock().unwrap(), sent);
            calls.accept(peer, &Handshake { attempt: 1, signal: Signal::Opened });
        }
        assert_eq!(told, [Handshake { attempt: 1, signal: Signal::Opened }]);
    }
}
