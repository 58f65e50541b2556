//! A fighter's hit gates, which record whom each of its attacks has hit.

use bytemuck::{Pod, Zeroable};
use coyote_mechanics::Gate;

use super::FighterState;

/// Names a gate: one hit group of one attack, against one target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct GateKey {
    /// The number of one use of a move, or of one projectile.
    pub attack_id: u16,
    /// The hit group within that attack. All its hitboxes share the gate.
    pub group: u8,
    /// The seat of the fighter who is touched, whichever of its hurtboxes that is.
    pub target: u8,
}

impl FighterState {
    /// The gates of the fighter's attacks, projectiles and zones.
    pub fn gates(&self) -> impl Iterator<Item = &Gate<GateKey>> {
        self.gates.iter()
    }

    /// The seats that a hit group has hit so far.
    pub(crate) fn targets_hit(&self, attack_id: u16, group: u8) -> impl Iterator<Item = u8> {
        let keys = self.gates().filter(|gate| gate.hits() > 0).map(Gate::key);
        keys.filter(move |key| key.attack_id == attack_id && key.group == group)
            .map(|key| key.target)
    }

    /// Lets one frame pass for an attack's gates. The caller skips this during hitstop.
    pub(crate) fn tick_gates(&mut self, attack_id: u16) {
        self.gates.tick(|key| key.attack_id == attack_id);
    }

    /// Frees the gates of an attack that is over.
    pub(crate) fn free_gates(&mut self, attack_id: u16) {
        self.gates.end(|key| key.attack_id == attack_id);
    }
}
