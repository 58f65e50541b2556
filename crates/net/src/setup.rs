//! What the host starts a match with, and the checks that it passes on each machine.

use coyote_bot::Level;
use coyote_core::{Checksum, MatchSetup};
use coyote_gauntlet::Stage;
use coyote_replay::FINGERPRINT;
use coyote_rollback::{Journal, Simulation};
use coyote_session::Setup;
use serde::{Deserialize, Serialize};

use crate::NetError;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OnlineSetup {
    /// The players' names, by seat.
    pub names: Vec<String>,
    /// The level of each seat that is a bot's.
    pub bots: Vec<Option<Level>>,
    pub stage: Option<Stage>,
    pub frames: Option<u32>,
    /// A [`MatchSetup`] as JSON, so that rules which fail their checks can be reported as such.
    pub rules: String,
    pub rules_hash: Checksum,
}

impl OnlineSetup {
    pub fn new(names: Vec<String>, frames: Option<u32>, setup: &MatchSetup) -> Self {
        let rules = to_json(setup);
        Self { names, bots: Vec::new(), stage: None, frames, rules_hash: hash(&rules), rules }
    }
}

impl Setup for OnlineSetup {
    type Game = Journal;

    /// The host's rules pass the same checks as a file's.
    fn build(&self, seats: usize) -> Result<Journal, String> {
        let setup: MatchSetup = serde_json::from_str(&self.rules).map_err(|it| it.to_string())?;
        if hash(&to_json(&setup)) != self.rules_hash {
            return Err(NetError::OtherVersion.to_string());
        }
        if seats != setup.seats().count() || seats != self.names.len() {
            return Err("its players and its fighters differ in number".to_owned());
        }
        Ok(Journal::new(Simulation::new(setup), self.frames))
    }
}

fn to_json(setup: &MatchSetup) -> String {
    serde_json::to_string(setup).expect("a setup has only text for keys")
}

/// A checksum of the rules as this build understands them, and of how it plays them.
fn hash(rules: &str) -> Checksum {
    Checksum(xxhash_rust::xxh3::xxh3_64_with_seed(rules.as_bytes(), FINGERPRINT.0))
}
