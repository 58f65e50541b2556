//! Hit gates: contact is not damage. A gate decides whether a touch may become a hit.
//!
//! Invariant: no gate opens early. When the table is full, a new key is refused rather than an
//! old one evicted, since a lost hit is fairer than a doubled one.

use bytemuck::{Pod, Zeroable};

use crate::Timer;

/// What a gate stands between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct GateKey {
    /// One use of a move, or one projectile.
    pub attack: u16,
    /// The hit group within that attack. All its hitboxes share the gate.
    pub group: u8,
    /// The character who is touched, whichever of its hurtboxes that is. In a game with more than
    /// 256, use a number that no other character in this attack's reach has.
    pub target: u8,
}

/// One entry of [`HitGates`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Gate {
    key: GateKey,
    closed: Timer,
    hits: u16,
    dodged: u16,
}

impl Gate {
    /// What the gate stands between.
    pub fn key(&self) -> GateKey {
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

/// Whether a touch may become a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GateStatus {
    /// It may.
    Open,
    /// Not until this timer runs out, which for a single hit is never.
    Closed(Timer),
    /// The table has no room to remember the hit, so it may not happen.
    Full,
}

/// A dictionary of up to `N` gates, which rolls back with the state that holds it.
///
/// A gate keeps its slot, even once it has opened again, until [`end_attack`](Self::end_attack) frees it.
/// Call that for every attack, since a full table refuses new hits.
///
/// ```
/// use coyote_core::{Fx, GateKey, HitGates, Timer};
///
/// let mut gates = HitGates::<8>::default();
/// let key = GateKey { attack: 1, group: 0, target: 2 };
/// let mut hit_on = Vec::new();
/// for tick in 0..7 {
///     gates.tick(key.attack);
///     if gates.try_hit(key, Timer::new(Fx::int(3))).is_some() {
///         hit_on.push(tick);
///     }
/// }
/// assert_eq!(hit_on, [0, 3, 6]);
/// gates.end_attack(key.attack);
/// assert_eq!(gates.iter().count(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct HitGates<const N: usize>(
    /// Used entries come first and the rest are zeroed, so equal tables have equal bytes.
    [Gate; N],
);

impl<const N: usize> Default for HitGates<N> {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl<const N: usize> HitGates<N> {
    /// The gates in use, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Gate> {
        self.0.iter().take_while(|gate| gate.is_used())
    }

    /// Whether a touch on `key` may become a hit now.
    pub fn status(&self, key: GateKey) -> GateStatus {
        match self.slot(key).map(|slot| self.0[slot].closed) {
            None => GateStatus::Full,
            Some(closed) if closed.is_running() => GateStatus::Closed(closed),
            Some(_) => GateStatus::Open,
        }
    }

    /// Lets a hit through if the gate is open, and closes it for `interval`: use
    /// [`Timer::FOREVER`] for a single hit. Returns how many hits came before this one, or `None`
    /// if the gate is closed or the table is full; [`status`](Self::status) says which.
    pub fn try_hit(&mut self, key: GateKey, interval: Timer) -> Option<u16> {
        let gate = &mut self.0[self.slot(key)?];
        if gate.closed.is_running() {
            return None;
        }
        let earlier = gate.hits;
        *gate = Gate { key, closed: interval, hits: earlier.saturating_add(1), ..*gate };
        Some(earlier)
    }

    /// Notes that the target dodged, and leaves the gate open. True only the first time, and
    /// never if the table has no room for the key.
    pub fn note_dodge(&mut self, key: GateKey) -> bool {
        let Some(slot) = self.slot(key) else { return false };
        let gate = &mut self.0[slot];
        gate.key = key;
        core::mem::replace(&mut gate.dodged, 1) == 0
    }

    /// The targets that a hit group has hit so far.
    pub fn targets(&self, attack: u16, group: u8) -> impl Iterator<Item = u8> {
        self.iter()
            .filter(move |gate| gate.key.attack == attack && gate.key.group == group && gate.hits > 0)
            .map(|gate| gate.key.target)
    }

    /// Lets one tick of an attack's own clock pass. Skip it while that attack is in hitstop.
    pub fn tick(&mut self, attack: u16) {
        let used = self.0.iter_mut().take_while(|gate| gate.is_used());
        used.filter(|gate| gate.key.attack == attack).for_each(|gate| gate.closed.tick());
    }

    /// Frees the gates of an attack that is over.
    pub fn end_attack(&mut self, attack: u16) {
        let mut kept = 0;
        for slot in 0..self.iter().count() {
            let gate = core::mem::take(&mut self.0[slot]);
            if gate.key.attack != attack {
                self.0[kept] = gate;
                kept += 1;
            }
        }
    }

    /// Where `key` is, or else the first free slot.
    fn slot(&self, key: GateKey) -> Option<usize> {
        self.0.iter().position(|gate| !gate.is_used() || gate.key == key)
    }
}
