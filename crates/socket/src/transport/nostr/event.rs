//! NIP-01's messages, and the sealing of an announcement into an event.
//!
//! Invariant: an announcement is read only if it was sealed with the room's key, by the key that signed
//! its event.

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, XNonce};
use data_encoding::{BASE64, HEXLOWER};
use k256::schnorr::{Signature, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};

use super::announcements::Announcement;
use crate::internet::RoomSecret;
use crate::keys::{Digest, digest, random};
use crate::transport::websocket::{LARGEST_MESSAGE, quoted};
use crate::{Identity, PublicKey};

/// Kinds from 20000 to 29999 are ephemeral: relays pass them on, and keep them for minutes at most.
const KIND: u16 = 25361;
/// The start of what is sealed. It changes whenever two sockets would misunderstand each other.
const FORMAT: &[u8] = b"coyote3";
/// The name of the subscription that asks for a relay's latest events.
pub(super) const CLOCK: &str = "clock";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Event {
    pub id: String,
    pub pubkey: String,
    pub created_at: u64,
    kind: u16,
    tags: Vec<Vec<String>>,
    content: String,
    sig: String,
}

/// What a relay says.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Event {
        subscription: String,
        event: Event,
    },
    /// All of a subscription's stored events have come.
    End {
        subscription: String,
    },
    Accepted {
        id: String,
    },
    Refused {
        id: String,
        reason: String,
    },
    /// A subscription has been ended.
    Closed {
        subscription: String,
        reason: String,
    },
    Notice(String),
}

/// What an event of this room held.
pub(super) enum Opened {
    Announcement(Identity, Announcement),
    OtherVersion,
}

/// One socket's means to write to a room, and to read what is written there.
pub(super) struct Seal {
    topic: String,
    cipher: XChaCha20Poly1305,
    /// New for each stay. Its public half is the salt of our identity.
    signer: SigningKey,
    identity: Identity,
}

impl Seal {
    pub fn new(secret: &RoomSecret, seed: [u8; 32], key: PublicKey) -> Self {
        let signer = SigningKey::from_bytes(&seed).expect("only one seed in 2^128 is no key");
        Self {
            topic: HEXLOWER.encode(&digest("topic", secret)[..16]),
            cipher: XChaCha20Poly1305::new(&digest("letters", secret).into()),
            identity: Identity { key, salt: signer.verifying_key().to_bytes().into() },
            signer,
        }
    }

    pub fn identity(&self) -> Identity {
        self.identity
    }

    pub fn has_signed(&self, event: &Event) -> bool {
        hex(&event.pubkey) == Some(self.identity.salt)
    }

    /// It names no time, since no clock can be trusted. It asks for one stored event, since some
    /// relays do not confirm a request for none.
    pub fn subscription(&self) -> String {
        json!(["REQ", "room", {"kinds": [KIND], "#t": [self.topic], "limit": 1}]).to_string()
    }

    /// An event's content: the announcement's serial, and then the announcement, encrypted.
    pub fn close(&self, announcement: &Announcement) -> String {
        let plain = postcard::to_extend(&(self.identity.key, announcement), FORMAT.to_vec())
            .expect("an announcement has no unsized parts");
        let sealed = self
            .cipher
            .encrypt(&nonce(self.identity.salt, announcement.serial), &plain[..])
            .expect("an announcement is short");
        BASE64.encode(&[&announcement.serial.to_be_bytes()[..], &sealed].concat())
    }

    pub fn event(&self, content: &str, created_at: u64) -> Event {
        let (pubkey, tags) =
            (HEXLOWER.encode(&self.identity.salt), vec![vec!["t".to_owned(), self.topic.clone()]]);
        let (id, sig, content) = (String::new(), String::new(), content.to_owned());
        let event = Event { id, pubkey, created_at, kind: KIND, tags, content, sig };
        let signature = self.signer.sign_raw(&event.digest(), &random());
        let signature = signature.expect("only one nonce in 2^128 is unfit").to_bytes();
        Event { id: HEXLOWER.encode(&event.digest()), sig: HEXLOWER.encode(&signature), ..event }
    }

    /// What is in `event`. `is_news` spares the signature's check for a repeat.
    pub fn open(
        &self,
        event: &Event,
        is_news: impl FnOnce(Identity, u32) -> bool,
    ) -> Option<Opened> {
        let salt = hex(&event.pubkey)?;
        let content = BASE64.decode(event.content.as_bytes()).ok()?;
        let (serial, sealed) = content.split_first_chunk()?;
        let serial = u32::from_be_bytes(*serial);
        let plain = self.cipher.decrypt(&nonce(salt, serial), sealed).ok()?;
        let Some(plain) = plain.strip_prefix(FORMAT) else { return Some(Opened::OtherVersion) };
        let (key, announcement): (_, Announcement) = postcard::from_bytes(plain).ok()?;
        let from = Identity { key, salt };
        if announcement.serial != serial || !is_news(from, serial) {
            return None;
        }
        let signature = Signature::try_from(&hex::<64>(&event.sig)?[..]).ok()?;
        VerifyingKey::from_bytes(&salt).ok()?.verify_raw(&event.digest(), &signature).ok()?;
        Some(Opened::Announcement(from, announcement))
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
            "EVENT" => Event::deserialize(parts.get(2)?)
                .ok()
                .map(|event| Self::Event { subscription: words(1), event }),
            "EOSE" => Some(Self::End { subscription: words(1) }),
            // Those two say that it had the event already, and that nobody was listening.
            "OK" if parts.get(2)?.as_bool()?
                || ["duplicate", "mute"].iter().any(|word| words(3).starts_with(word)) =>
            {
                Some(Self::Accepted { id: words(1) })
            }
            "OK" => Some(Self::Refused { id: words(1), reason: words(3) }),
            "CLOSED" => Some(Self::Closed { subscription: words(1), reason: words(2) }),
            "NOTICE" => Some(Self::Notice(words(1))),
            _ => None,
        }
    }
}

/// Asks for a relay's latest public notes, of which only the times are read.
pub(super) fn clock_request() -> String {
    json!(["REQ", CLOCK, {"kinds": [1], "limit": super::clock::MOST_SAMPLES}]).to_string()
}

pub(super) fn clock_request_end() -> String {
    json!(["CLOSE", CLOCK]).to_string()
}

/// Each stay has a key of its own and counts its announcements, so no nonce is used twice.
fn nonce(from: [u8; 32], serial: u32) -> XNonce {
    digest("nonce", (from, serial))[..24].iter().copied().collect()
}

fn hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    HEXLOWER.decode(text.as_bytes()).ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transport::nostr::announcements::Announcements;

    fn seal(room: u8, stay: u8) -> Seal {
        Seal::new(&[room; 16], [stay; 32], PublicKey([9; 32]))
    }

    fn first_event(seal: &Seal) -> Event {
        seal.event(
            &seal.close(&Announcements::new(seal.identity().id(), 1).write().unwrap().0),
            1_800_000_000,
        )
    }

    #[test]
    fn an_announcement_opens_only_in_its_room_and_under_its_authors_signature() {
        let (author, reader) = (seal(1, 1), seal(1, 2));
        let (event, open) =
            (first_event(&author), |seal: &Seal, event: &Event| seal.open(event, |_, _| true));
        let opened = open(&reader, &event);
        assert!(matches!(opened, Some(Opened::Announcement(from, _)) if from == author.identity()));
        assert!(open(&seal(2, 2), &event).is_none(), "in another room");
        assert!(
            open(&reader, &seal(1, 3).event(&event.content, 0)).is_none(),
            "signed by someone else"
        );
        let forged = Event { sig: first_event(&seal(1, 3)).sig, ..event };
        assert!(open(&reader, &forged).is_none(), "in the author's name, by someone with the link");
    }

    #[test]
    fn each_answer_of_a_relay_is_understood() {
        for (text, reply) in [
            (r#"["OK","ab",true,""]"#, Some(Reply::Accepted { id: "ab".into() })),
            (
                r#"["OK","ab",false,"duplicate: have it"]"#,
                Some(Reply::Accepted { id: "ab".into() }),
            ),
            (
                r#"["OK","ab",false,"blocked:\n no"]"#,
                Some(Reply::Refused { id: "ab".into(), reason: "blocked: no".into() }),
            ),
            (
                r#"["CLOSED","room","auth-required: who?"]"#,
                Some(Reply::Closed {
                    subscription: "room".into(),
                    reason: "auth-required: who?".into(),
                }),
            ),
            (r#"["NOTICE","slow down"]"#, Some(Reply::Notice("slow down".into()))),
            (r#"["EOSE","room"]"#, Some(Reply::End { subscription: "room".into() })),
            (r#"["AUTH","challenge"]"#, None),
            (&"[".repeat(60_000), None),
        ] {
            assert_eq!(Reply::read(text), reply);
        }
    }

    #[test]
    fn whatever_a_relay_does_to_an_event_no_other_announcement_comes_of_it() {
        let (author, reader, mut rng) = (seal(1, 1), seal(1, 2), fastrand::Rng::with_seed(1));
        let event = first_event(&author);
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
            if let Some(Reply::Event { event: altered, .. }) =
                Reply::read(&String::from_utf8_lossy(&bytes))
            {
                let is_whole = Event { id: event.id.clone(), ..altered.clone() } == event;
                assert_eq!(reader.open(&altered, |_, _| true).is_some(), is_whole, "{altered:?}");
                parsed += 1;
            }
        }
        assert!(parsed > 500);
    }
}
