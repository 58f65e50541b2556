//! NIP-01's messages, and the sealing of a letter into an event.
//!
//! Invariant: a letter is read only if it was sealed with the room's key, by the key that signed
//! its event.

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, XNonce};
use data_encoding::{BASE64, HEXLOWER};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};

use super::letters::Letter;
use crate::internet::RoomSecret;
use crate::keys::{Badge, Digest, Key, digest};
use crate::wires::websocket::{LARGEST_MESSAGE, quoted};

/// Kinds from 20000 to 29999 are ephemeral: relays pass them on, and keep none.
const KIND: u16 = 25361;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Event {
    pub id: String,
    pub pubkey: String,
    created_at: u64,
    kind: u16,
    tags: Vec<Vec<String>>,
    content: String,
    sig: String,
}

/// What a relay says.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Event(Event),
    Accepted,
    Refused {
        id: String,
        reason: String,
    },
    /// Our subscription has ended.
    Closed(String),
    Notice(String),
}

/// One visit's means to write to a room, and to read what is written there.
pub(super) struct Seal {
    topic: String,
    cipher: XChaCha20Poly1305,
    key: Key,
}

impl Seal {
    pub fn new(secret: &RoomSecret, key: Key) -> Self {
        let cipher = XChaCha20Poly1305::new(&digest("letters", secret).into());
        Self { topic: HEXLOWER.encode(&digest("topic", secret)[..16]), cipher, key }
    }

    pub fn badge(&self) -> Badge {
        self.key.badge()
    }

    pub fn has_signed(&self, event: &Event) -> bool {
        hex(&event.pubkey) == Some(self.badge().0)
    }

    /// It asks for no span of time, since no clock can be trusted.
    pub fn subscription(&self) -> String {
        json!(["REQ", "room", {"kinds": [KIND], "#t": [self.topic]}]).to_string()
    }

    /// An event's content: the letter's serial, and then the letter, encrypted.
    pub fn close(&self, letter: &Letter) -> String {
        let plain = postcard::to_stdvec(letter).expect("a letter has no unsized parts");
        let sealed = self
            .cipher
            .encrypt(&nonce(self.badge(), letter.serial), &plain[..])
            .expect("a letter is short");
        BASE64.encode(&[&letter.serial.to_be_bytes()[..], &sealed].concat())
    }

    pub fn event(&self, content: &str, created_at: u64) -> Event {
        let (pubkey, tags) =
            (HEXLOWER.encode(&self.badge().0), vec![vec!["t".to_owned(), self.topic.clone()]]);
        let (id, sig, content) = (String::new(), String::new(), content.to_owned());
        let event = Event { id, pubkey, created_at, kind: KIND, tags, content, sig };
        Event {
            id: HEXLOWER.encode(&event.digest()),
            sig: HEXLOWER.encode(&self.key.sign(&event.digest())),
            ..event
        }
    }

    /// The letter in `event`, and who wrote it. `is_news` spares the signature's check for a
    /// repeat.
    pub fn open(
        &self,
        event: &Event,
        is_news: impl FnOnce(Badge, u32) -> bool,
    ) -> Option<(Badge, Letter)> {
        let (from, content) =
            (Badge(hex(&event.pubkey)?), BASE64.decode(event.content.as_bytes()).ok()?);
        let (serial, sealed) = content
            .split_first_chunk()
            .map(|(serial, rest)| (u32::from_be_bytes(*serial), rest))?;
        is_news(from, serial).then_some(())?;
        let letter: Letter =
            postcard::from_bytes(&self.cipher.decrypt(&nonce(from, serial), sealed).ok()?).ok()?;
        (letter.serial == serial && from.has_signed(&event.digest(), &hex::<64>(&event.sig)?))
            .then_some((from, letter))
    }
}

impl Event {
    pub fn message(&self) -> String {
        json!(["EVENT", self]).to_string()
    }

    fn digest(&self) -> Digest {
        Sha256::digest(
            json!([0, self.pubkey, self.created_at, self.kind, self.tags, self.content])
                .to_string(),
        )
        .into()
    }
}

impl Reply {
    /// `None` for what is malformed, or of no concern.
    pub fn read(text: &str) -> Option<Self> {
        let parts: Vec<Value> =
            (text.len() <= LARGEST_MESSAGE).then(|| serde_json::from_str(text).ok())??;
        let words =
            |place: usize| quoted(parts.get(place).and_then(Value::as_str).unwrap_or_default());
        match parts.first()?.as_str()? {
            "EVENT" => Event::deserialize(parts.get(2)?).ok().map(Self::Event),
            // Those two say that it had the event already, and that nobody was listening.
            "OK" if parts.get(2)?.as_bool()?
                || ["duplicate", "mute"].iter().any(|word| words(3).starts_with(word)) =>
            {
                Some(Self::Accepted)
            }
            "OK" => Some(Self::Refused { id: words(1), reason: words(3) }),
            "CLOSED" => Some(Self::Closed(words(2))),
            "NOTICE" => Some(Self::Notice(words(1))),
            _ => None,
        }
    }
}

/// Each visit has a key of its own and counts its letters, so no nonce is used twice.
fn nonce(from: Badge, serial: u32) -> XNonce {
    digest("nonce", (from, serial))[..24].iter().copied().collect()
}

fn hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    HEXLOWER.decode(text.as_bytes()).ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wires::nostr::letters::Letters;

    fn seal(room: u8, visit: u8) -> Seal {
        Seal::new(&[room; 16], Key::from_seed([visit; 32]))
    }

    fn first_event(seal: &Seal) -> Event {
        seal.event(&seal.close(&Letters::new(seal.badge()).write().unwrap()), 1_800_000_000)
    }

    #[test]
    fn a_letter_opens_only_in_its_room_and_under_its_writers_signature() {
        let (writer, reader) = (seal(1, 1), seal(1, 2));
        let (event, open) =
            (first_event(&writer), |seal: &Seal, event: &Event| seal.open(event, |_, _| true));
        assert_eq!(open(&reader, &event).map(|(from, _)| from), Some(writer.badge()));
        assert!(open(&seal(2, 2), &event).is_none(), "in another room");
        assert!(
            open(&reader, &seal(1, 3).event(&event.content, 0)).is_none(),
            "signed by someone else"
        );
        let forged = Event { sig: first_event(&seal(1, 3)).sig, ..event };
        assert!(open(&reader, &forged).is_none(), "in the writer's name, by someone with the link");
    }

    #[test]
    fn each_answer_of_a_relay_is_understood() {
        for (text, reply) in [
            (r#"["OK","ab",true,""]"#, Some(Reply::Accepted)),
            (r#"["OK","ab",false,"duplicate: have it"]"#, Some(Reply::Accepted)),
            (
                r#"["OK","ab",false,"blocked:\n no"]"#,
                Some(Reply::Refused { id: "ab".into(), reason: "blocked: no".into() }),
            ),
            (
                r#"["CLOSED","room","auth-required: who?"]"#,
                Some(Reply::Closed("auth-required: who?".into())),
            ),
            (r#"["NOTICE","slow down"]"#, Some(Reply::Notice("slow down".into()))),
            (r#"["EOSE","room"]"#, None),
            (&"[".repeat(60_000), None),
        ] {
            assert_eq!(Reply::read(text), reply);
        }
    }

    #[test]
    fn whatever_a_relay_does_to_an_event_no_other_letter_comes_of_it() {
        let (writer, reader, mut rng) = (seal(1, 1), seal(1, 2), fastrand::Rng::with_seed(1));
        let event = first_event(&writer);
        let (honest, mut parsed) = (json!(["EVENT", "room", event]).to_string(), 0);
        for _ in 0..3000 {
            let mut bytes = honest.clone().into_bytes();
            let at = rng.usize(..bytes.len());
            match rng.u8(..4) {
                0 => bytes.truncate(at),
                1 => drop(bytes.drain(at..bytes.len().min(at + rng.usize(1..70)))),
                2 => bytes[at] = rng.u8(..),
                _ => bytes[at] = rng.digit(16) as u8,
            }
            if let Some(Reply::Event(altered)) = Reply::read(&String::from_utf8_lossy(&bytes)) {
                let is_whole = Event { id: event.id.clone(), ..altered.clone() } == event;
                assert_eq!(reader.open(&altered, |_, _| true).is_some(), is_whole, "{altered:?}");
                parsed += 1;
            }
        }
        assert!(parsed > 500);
    }
}
