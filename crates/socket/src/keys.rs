//! Hashes, random bytes and a player's secret key.

use curve25519_dalek::MontgomeryPoint;
use serde::Serialize;
use sha2::{Digest as _, Sha256};

use crate::PublicKey;

/// The start of everything that is hashed. The check at the end of a `net1_` code depends on it.
const DOMAIN: &str = "coyote-clash";

pub(crate) type Digest = [u8; 32];

/// The secret half of a [`PublicKey`].
#[derive(Clone)]
pub(crate) struct SecretKey(pub [u8; 32]);

/// A hash of `parts` that is of no use for any other `purpose`.
pub(crate) fn digest(purpose: &str, parts: impl Serialize) -> Digest {
    let bytes =
        postcard::to_stdvec(&(DOMAIN, purpose, parts)).expect("nothing hashed has unsized parts");
    Sha256::digest(bytes).into()
}

/// Bytes from the system's secure source.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("every system that a game runs on has random numbers");
    bytes
}

impl SecretKey {
    pub fn public(&self) -> PublicKey {
        PublicKey(MontgomeryPoint::mul_base_clamped(self.0).to_bytes())
    }
}
