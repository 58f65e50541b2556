//! What is wrong at a relay, and how its refusals are told apart.

use serde::Serialize;

/// Why a relay is of no use just now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "fault", content = "cause", rename_all = "snake_case")]
pub enum RelayFault {
    /// There is no connection to it.
    #[error("{0}")]
    Unreachable(String),
    /// It limits the rate of events, or has a passing error. These are its words.
    #[error("it is busy: {0}")]
    Busy(String),
    /// It has banned this address, or wants a payment, a login or proof of work.
    #[error("it refused: {0}")]
    Refused(String),
    /// It takes no event with this machine's time, or with any that was tried in its place.
    #[error("this device's clock seems wrong, so set its date, time and time zone ({0})")]
    WrongClock(String),
}

impl RelayFault {
    /// The meaning of a relay's `reason`, which by NIP-01 starts with a word for its kind.
    pub(super) fn of_refusal(reason: String) -> Self {
        let words = reason.to_ascii_lowercase();
        let has = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
        let about_time = ["created_at", "time", "date", "expired", "too old", "future"];
        // A ban may name the rate that led to it.
        if has(&["banned", "blocked"]) {
            Self::Refused(reason)
        } else if words.starts_with("error") || is_about_rate(&words) {
            Self::Busy(reason)
        } else if words.starts_with("invalid") && has(&about_time) {
            Self::WrongClock(reason)
        } else {
            Self::Refused(reason)
        }
    }
}

pub(super) fn is_about_rate(words: &str) -> bool {
    let words = words.to_ascii_lowercase();
    ["rate-limit", "rate limit", "too fast", "slow down"].iter().any(|sign| words.contains(sign))
}

#[cfg(test)]
mod tests {
    use super::RelayFault::{self, *};

    #[test]
    fn a_refusal_is_told_by_its_words() {
        type Kind = fn(String) -> RelayFault;
        let cases: [(_, Kind); 9] = [
            ("rate-limited: you are noting too much", Busy),
            ("error: could not connect to the database", Busy),
            ("banned: too many rate-limit violations, try again later", Refused),
            ("pow: 28 bits needed", Refused),
            ("auth-required: who are you?", Refused),
            ("invalid: event too large", Refused),
            ("invalid: ephemeral event expired", WrongClock),
            ("invalid: created_at too late", WrongClock),
            ("", Refused),
        ];
        for (reason, fault) in cases {
            assert_eq!(RelayFault::of_refusal(reason.to_owned()), fault(reason.to_owned()));
        }
    }
}
