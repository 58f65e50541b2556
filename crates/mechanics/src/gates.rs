//! Hit gates: contact is not damage. A gate decides whether a touch may become a hit.
//!
//! Invariant: no gate opens early. When the table is full, a new key is refused rather than an
//! old one evicted, since a lost hit is fairer than a doubled one.

use bytemuck::{Pod, Zeroable};

use crate::{Timer, Verdict};

/// What a gate stands between, unless you bring a key of your own. [`HitGates`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct HitKey {
    /// Whose attack it is.
    pub attacker: u64,
    /// Who is touched, whichever of its hurtboxes that is.
    pub target: u64,
    /// One use of a move, or one projectile.
    pub attack: u32,
    /// The hit group within that attack. All its hitboxes share the gate.
    pub group: u32,
}

/// One entry of [`HitGates`], which has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(serialize = "K: serde::Serialize + Copy"))
)]
// Packed, so that it has no padding whatever the key.
#[repr(C, packed)]
pub struct Gate<K = HitKey> {
    key: K,
    closed: Timer,
    hits: u16,
    dodged: u16,
}

impl<K: Copy> Gate<K> {
    /// What the gate stands between.
    pub fn key(&self) -> K {
        self.key
    }

    /// How long it stays closed.
    pub fn closed(&self) -> Timer {
        self.closed
    }

    /// How many hits it has let through.
    pub fn hits(&self) -> u16 {
        self.hits
    }

    fn is_used(&self) -> bool {
        self.hits > 0 || self.dodged > 0
    }
}

/// Whether a touch may become a hit. [`HitGates`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GateStatus {
    /// It may.
    Open,
    /// Not until this timer runs out, which for a single hit is never.
    Closed(Timer),
    /// The table has no room to remember the hit, so it may not happen.
    Full,
}

impl GateStatus {
    /// Why not, unless it is open.
    pub fn verdict(self) -> Result<(), Verdict> {
        match self {
            Self::Open => Ok(()),
            Self::Closed(Timer::FOREVER) => Err(Verdict::AlreadyHit),
            Self::Closed(timer) => Err(Verdict::GateClosed { frames: timer.frames_left() }),
            Self::Full => Err(Verdict::GatesFull),
        }
    }
}

/// A dictionary of up to `N` gates, which rolls back with the state that holds it. A key is any
/// `Pod` value.
///
/// A gate keeps its slot, even once it has opened again, until [`end`](Self::end) frees it. Call
/// that for every attack, since a full table refuses new hits. Each call looks through the gates in
/// use, so give each attacker a table of its own; then nobody can crowd out another's hits either.
///
/// ```
/// use coyote_mechanics::{Fx, GateStatus, HitGates, HitKey, Timer, Verdict};
///
/// let mut gates = HitGates::<8>::default();
/// let key = HitKey { attacker: 70_000, target: 259, attack: 1, group: 0 };
/// let every_third = |_: &u8| {
///     gates.tick(|_| true);
///     gates.try_hit(key, Timer::new(Fx::int(3))).is_ok()
/// };
/// assert_eq!(Vec::from_iter((0..7).filter(every_third)), [0, 3, 6]);
/// assert_eq!(gates.try_hit(key, Timer::FOREVER), Err(Verdict::GateClosed { frames: 3 }));
/// assert_eq!(gates.status(HitKey { target: 3, ..key }), GateStatus::Open);
/// assert_eq!(gates.iter().next().unwrap().hits(), 3);
///
/// gates.end(|key| key.attack == 1);
/// assert_eq!(gates.iter().count(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct HitGates<const N: usize, K = HitKey>(
    /// Used entries come first and the rest are zeroed, so equal tables have equal bytes.
    [Gate<K>; N],
)
where
    K: Copy;

impl<const N: usize, K: Pod> Default for HitGates<N, K> {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl<const N: usize, K: Pod + Eq> HitGates<N, K> {
    /// The gates in use, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Gate<K>> {
        self.0.iter().take_while(|gate| gate.is_used())
    }

    /// Whether a touch on `key` may become a hit now.
    pub fn status(&self, key: K) -> GateStatus {
        self.slot(key).map_or(GateStatus::Full, |slot| self.status_of(slot))
    }

    /// Lets a hit through if the gate is open, and closes it for `interval`: use
    /// [`Timer::FOREVER`] for a single hit. Returns how many hits came before this one.
    pub fn try_hit(&mut self, key: K, interval: Timer) -> Result<u16, Verdict> {
        let slot = self.slot(key).ok_or(Verdict::GatesFull)?;
        self.status_of(slot).verdict()?;
        let earlier = self.0[slot];
        self.0[slot] =
            Gate { key, closed: interval, hits: earlier.hits.saturating_add(1), ..earlier };
        Ok(earlier.hits)
    }

    /// Notes that the target dodged, and leaves the gate open. True only the first time, and
    /// never if the table has no room for the key.
    pub fn note_dodge(&mut self, key: K) -> bool {
        let Some(slot) = self.slot(key) else { return false };
        let earlier = self.0[slot];
        self.0[slot] = Gate { key, dodged: 1, ..earlier };
        earlier.dodged == 0
    }

    /// Lets one tick pass for the gates that `is_running`. An attack that is in hitstop is not.
    pub fn tick(&mut self, is_running: impl Fn(K) -> bool) {
        for gate in
            self.0.iter_mut().take_while(|gate| gate.is_used()).filter(|gate| is_running(gate.key))
        {
            let mut closed = gate.closed;
            closed.tick();
            gate.closed = closed;
        }
    }

    /// Frees the gates whose attack `is_over`.
    pub fn end(&mut self, is_over: impl Fn(K) -> bool) {
        let mut kept = 0;
        for slot in 0..self.iter().count() {
            let gate = core::mem::replace(&mut self.0[slot], Gate::zeroed());
            if !is_over(gate.key) {
                self.0[kept] = gate;
                kept += 1;
            }
        }
    }

    /// Where `key` is, or else the first free slot.
    fn slot(&self, key: K) -> Option<usize> {
        self.0.iter().position(|gate| !gate.is_used() || gate.key() == key)
    }

    fn status_of(&self, slot: usize) -> GateStatus {
        let closed = self.0[slot].closed;
        if closed.is_running() { GateStatus::Closed(closed) } else { GateStatus::Open }
    }
}

/// A table is written as the list of its gates in use.
#[cfg(feature = "serde")]
mod with_serde {
    use core::fmt;

    use bytemuck::Pod;
    use serde::de::{Error, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Gate, HitGates};

    impl<const N: usize, K: Pod + Eq + Serialize> Serialize for HitGates<N, K> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.0[..self.iter().count()].serialize(serializer)
        }
    }

    impl<'de, const N: usize, K: Pod + Eq + Deserialize<'de>> Deserialize<'de> for HitGates<N, K> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_seq(Filling(Self::default()))
        }
    }

    struct Filling<const N: usize, K: Copy>(HitGates<N, K>);

    impl<'de, const N: usize, K: Pod + Eq + Deserialize<'de>> Visitor<'de> for Filling<N, K> {
        type Value = HitGates<N, K>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(formatter, "a list of at most {N} gates")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut gates = self.0;
            while let Some(gate) = list.next_element::<Gate<K>>()? {
                let slot =
                    gates.slot(gate.key).ok_or_else(|| A::Error::invalid_length(N + 1, &self))?;
                if gate.is_used() {
                    gates.0[slot] = gate;
                }
            }
            Ok(gates)
        }
    }
}
