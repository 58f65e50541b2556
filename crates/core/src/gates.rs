//! The mechanics' hit gates, with keys as small as four fighters allow.

use bytemuck::{Pod, Zeroable};

use crate::{GateStatus, Timer};

/// What a gate stands between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct GateKey {
    /// One use of a move, or one projectile.
    pub attack: u16,
    /// The hit group within that attack. All its hitboxes share the gate.
    pub group: u8,
    /// The character who is touched, whichever of its hurtboxes that is. For more than 256, use
    /// [`coyote_mechanics::HitGates`].
    pub target: u8,
}

/// One entry of [`HitGates`].
pub type Gate = coyote_mechanics::Gate<GateKey>;

/// A dictionary of up to `N` gates, which rolls back with the state that holds it.
///
/// A gate keeps its slot, even once it has opened again, until [`end_attack`](Self::end_attack)
/// frees it. Call that for every attack, since a full table refuses new hits.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct HitGates<const N: usize>(coyote_mechanics::HitGates<N, GateKey>);

impl<const N: usize> HitGates<N> {
    /// The gates in use, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Gate> {
        self.0.iter()
    }

    /// Whether a touch on `key` may become a hit now.
    pub fn status(&self, key: GateKey) -> GateStatus {
        self.0.status(key)
    }

    /// Lets a hit through if the gate is open, and closes it for `interval`: use
    /// [`Timer::FOREVER`] for a single hit. Returns how many hits came before this one, or `None`
    /// if the gate is closed or the table is full; [`status`](Self::status) says which.
    pub fn try_hit(&mut self, key: GateKey, interval: Timer) -> Option<u16> {
        self.0.try_hit(key, interval).ok()
    }

    /// Notes that the target dodged, and leaves the gate open. True only the first time, and
    /// never if the table has no room for the key.
    pub fn note_dodge(&mut self, key: GateKey) -> bool {
        self.0.note_dodge(key)
    }

    /// The targets that a hit group has hit so far.
    pub fn targets(&self, attack: u16, group: u8) -> impl Iterator<Item = u8> {
        let keys = self.iter().filter(|gate| gate.hits() > 0).map(Gate::key);
        keys.filter(move |key| key.attack == attack && key.group == group).map(|key| key.target)
    }

    /// Lets one tick of an attack's own clock pass. Skip it while that attack is in hitstop.
    pub fn tick(&mut self, attack: u16) {
        self.0.tick(|key| key.attack == attack);
    }

    /// Frees the gates of an attack that is over.
    pub fn end_attack(&mut self, attack: u16) {
        self.0.end(|key| key.attack == attack);
    }
}
