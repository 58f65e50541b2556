//! Schnorr keys. One for each player and room holds a seat, and one for each visit signs for Nostr.

use coyote_rollback::Peer;
use k256::schnorr::{Signature, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

pub(crate) type Digest = [u8; 32];

pub(crate) struct Key(SigningKey);

/// The public half of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Badge(pub [u8; 32]);

/// A hash of `parts` that is of no use for any other `purpose`.
pub(crate) fn digest(purpose: &str, parts: impl Serialize) -> Digest {
    let bytes = postcard::to_stdvec(&("coyote-clash", purpose, parts))
        .expect("nothing hashed has unsized parts");
    Sha256::digest(bytes).into()
}

/// Bytes from the system's secure source.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("every system that the game runs on has random numbers");
    bytes
}

impl Key {
    pub fn from_seed(seed: Digest) -> Self {
        Self(SigningKey::from_bytes(&seed).expect("only one seed in 2^128 is no key"))
    }

    pub fn badge(&self) -> Badge {
        Badge(self.0.verifying_key().to_bytes().into())
    }

    pub fn sign(&self, digest: &Digest) -> Vec<u8> {
        self.0
            .sign_raw(digest, &random())
            .expect("only one nonce in 2^128 is unfit")
            .to_bytes()
            .to_vec()
    }
}

impl Badge {
    pub fn has_signed(&self, digest: &Digest, signature: &[u8]) -> bool {
        let check = || {
            VerifyingKey::from_bytes(&self.0)?.verify_raw(digest, &Signature::try_from(signature)?)
        };
        // The parser panics on a short one.
        signature.len() == Signature::BYTE_SIZE && check().is_ok()
    }

    /// The number of the visit whose key this is.
    pub fn peer(&self) -> Peer {
        let [a, b, c, d, ..] = self.0;
        Peer(u32::from_be_bytes([a, b, c, d]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_holds_for_its_key_and_its_digest_only() {
        let ([key, other], [said, unsaid]) =
            ([[1; 32], [2; 32]].map(Key::from_seed), [0, 1].map(|n| digest("test", n)));
        let signature = key.sign(&said);
        assert!(key.badge().has_signed(&said, &signature));
        assert!(
            !key.badge().has_signed(&unsaid, &signature)
                && !other.badge().has_signed(&said, &signature)
        );
        assert!((0..64).all(|length| !key.badge().has_signed(&said, &signature[..length])));
    }
}
