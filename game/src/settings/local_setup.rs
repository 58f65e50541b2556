//! The last setup of a local match, as it is stored.
//!
//! Invariant: a part that cannot be read is only forgotten. It never makes the settings count as
//! damaged, since another version or another content folder may have written it.

use coyote_content::Ruleset;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

/// The choices under Play local. A part is empty until the player has changed it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LocalSetup {
    #[serde(deserialize_with = "or_default")]
    pub seats: Vec<StoredSeat>,
    #[serde(deserialize_with = "or_default")]
    pub arena: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub ruleset: Option<Ruleset>,
}

/// One slot of the local menu.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredSeat {
    /// Who plays it, such as `keyboard`, `gamepad 2`, `easy bot` or `nobody`.
    pub player: String,
    pub fighter: String,
    pub team: Option<u8>,
}

/// Reads a `T`, or gives its default for anything else.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    let text = serde_json::Value::deserialize(deserializer)?.to_string();
    Ok(serde_json::from_str(&text).unwrap_or_default())
}
