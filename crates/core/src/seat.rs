//! Seats and teams, which identify the fighters and the sides of a match.

use core::fmt;

use serde::{Deserialize, Serialize};

/// The most fighters in one match.
pub const MAX_FIGHTERS: usize = 4;

/// A fighter's index in the roster, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Seat(u8);

impl Seat {
    /// Every seat, in order.
    pub const ALL: [Self; MAX_FIGHTERS] = [Self(0), Self(1), Self(2), Self(3)];

    /// The seat's number, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn number(self) -> u8 {
        self.0
    }
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let seat = Self::ALL.get(usize::from(u8::deserialize(deserializer)?));
        seat.copied().ok_or_else(|| serde::de::Error::custom("there is no such seat; use 0 to 3"))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A side. Fighters with the same team win together; in a free-for-all each has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Team(pub u8);

impl Team {
    /// The `number`th team that players can choose to share. It is none of the teams that
    /// [`Rules::enter`](crate::data::Rules::enter) gives to those who fight alone.
    pub const fn chosen(number: u8) -> Self {
        Self(number.saturating_add(MAX_FIGHTERS as u8))
    }
}
