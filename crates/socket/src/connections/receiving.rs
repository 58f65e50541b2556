//! Opens the datagrams that have come, and gives their frames to the connections.

use std::time::Duration;

use super::connection::{Delivery, Path};
use super::datagram::{Body, Datagram, Frame, Hop, encode};
use super::noise::Opened;
use super::{Connections, Event, Lane};
use crate::transport::{Outgoing, Received};
use crate::{PeerId, protocol};

impl Connections {
    /// Reads the datagrams in `received`. The server may have joined several.
    pub(super) fn unpack(
        &mut self,
        sender: PeerId,
        path: Path,
        received: &Received,
        read_at: Duration,
    ) {
        let (mut bytes, waited) = (&received.bytes[..], read_at.saturating_sub(received.at));
        if bytes.len() > protocol::LARGEST_MESSAGE {
            return;
        }
        while let Ok((Datagram { hop, body }, rest)) = postcard::take_from_bytes(bytes) {
            bytes = rest;
            match (hop, path) {
                (Hop::Straight, _) => self.receive_body(sender, path, &body, waited),
                (Hop::From(origin), Path::Direct) => {
                    self.receive_body(origin, Path::Via(sender), &body, waited)
                }
                (Hop::For(target), Path::Direct) => {
                    let forwarded = encode(&Datagram { hop: Hop::From(sender), body });
                    self.outgoing.push(Outgoing::Direct(target, forwarded));
                }
                _ => {}
            }
        }
    }

    fn receive_body(&mut self, from: PeerId, path: Path, body: &Body, waited: Duration) {
        let Some(peer) = self.peers.get_mut(&from) else { return };
        let frames = match peer.noise.open(body, self.now, &self.credentials) {
            Opened::Nothing => return,
            Opened::Respond(response) => {
                return self.outgoing.push(peer.address(from, path, response));
            }
            Opened::Established(frames) => {
                self.connect(from, path);
                frames
            }
            Opened::Frames(frames) => frames,
        };
        for frame in postcard::from_bytes::<Vec<Frame>>(&frames).unwrap_or_default() {
            let Some(connection) = self.connection(from) else { return };
            for delivery in connection.receive(path, frame, waited) {
                match delivery {
                    Delivery::Packet(Lane::Ggrs, packet) => self.ggrs_packets.push((from, packet)),
                    Delivery::Packet(_, packet) => self.events.push(Event::Packet(from, packet)),
                    Delivery::Message(bytes) => self.receive_message(from, &bytes),
                }
            }
        }
    }
}
