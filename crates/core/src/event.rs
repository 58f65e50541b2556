//! What happened during a step.
//!
//! Invariant: events are output, never state. No rule reads them, so explaining cannot change a
//! checksum.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::data::{ItemId, MoveId};
use crate::{Probe, Reason, Seat, Team};
use coyote_mechanics::{JumpKind, Vec3};

/// More than a step can report with explaining off: 168 contacts, and a few events a fighter and a
/// platform.
const CAPACITY: usize = 320;

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A fighter took off.
    Jump {
        /// The fighter who jumped.
        actor: Seat,
        /// Whether the jump needed coyote time or the buffer.
        how: JumpKind,
    },
    /// A fighter reached the ground.
    Land {
        /// The fighter who landed.
        actor: Seat,
    },
    /// A fighter began a move.
    Attack {
        /// The attacker.
        actor: Seat,
        /// The move that began.
        #[serde(rename = "move_index")]
        move_id: MoveId,
    },
    /// A fighter began a dodge.
    Dodge {
        /// The fighter who dodged.
        actor: Seat,
    },
    /// A contact passed its gate.
    Hit(Hit),
    /// A fighter's guard meter ran out.
    GuardBreak {
        /// The fighter whose guard broke.
        actor: Seat,
    },
    /// A grab was broken, or met another.
    GrabBreak {
        /// The fighter who got away.
        actor: Seat,
        /// The fighter who grabbed.
        from: Seat,
    },
    /// A spring launched a fighter.
    Spring {
        /// The fighter who was launched.
        actor: Seat,
    },
    /// A floor gave way.
    Crumble {
        /// The floor's index in the arena's platforms.
        platform: u8,
    },
    /// A hazard hit a fighter.
    HazardHit {
        /// The fighter who was hit.
        target: Seat,
        /// The hazard's index in the arena's list.
        hazard: u8,
        /// The damage dealt.
        damage: u16,
    },
    /// An item was announced.
    ItemComing {
        /// The item that will drop.
        item: ItemId,
    },
    /// A fighter picked an item up.
    Pickup {
        /// The fighter who took the item.
        actor: Seat,
        /// The item that was taken.
        item: ItemId,
    },
    /// A hit knocked a fighter's item loose.
    ItemLost {
        /// The fighter who lost the item.
        actor: Seat,
        /// The item that was lost.
        item: ItemId,
    },
    /// The hill moved to its next position.
    HillMove,
    /// A fighter who was out came back within the round.
    Respawn {
        /// The fighter who came back.
        actor: Seat,
    },
    /// A fighter is out, for the round or until it comes back.
    Out {
        /// The fighter who is out.
        actor: Seat,
        /// What put the fighter out.
        cause: OutCause,
        /// The fighter who is credited with the knockout.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<Seat>,
    },
    /// The countdown ended.
    RoundStart {
        /// The round, counted from 1.
        round: u16,
    },
    /// A round was decided.
    RoundEnd {
        /// The side that won the round; nobody in a draw.
        winner: Option<Team>,
    },
    /// The match was decided.
    MatchEnd {
        /// The side that won the match; nobody in a draw.
        winner: Option<Team>,
    },
    /// Something did not work. Reported only while explaining.
    #[serde(skip_deserializing)]
    Miss {
        /// The fighter whose attempt failed.
        actor: Seat,
        /// The fighter whom an attack missed; nobody for a jump, a press or a parry.
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Seat>,
        /// The move that missed, if it was an attack.
        #[serde(skip)]
        move_id: Option<MoveId>,
        /// Why the attempt failed, and by how much.
        #[serde(flatten)]
        reason: Reason,
    },
}

/// A contact that passed its gate, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hit {
    /// The attacker.
    pub actor: Seat,
    /// The fighter who was touched.
    pub target: Seat,
    /// What came of the contact.
    pub outcome: Outcome,
    /// The damage dealt, after combo fall-off. Zero unless the outcome [hurts](Outcome::hurts).
    pub damage: u16,
    /// The attacker's move.
    #[serde(rename = "move_index")]
    pub move_id: MoveId,
    /// How many times this gate let a contact through before. Above zero only in a multi-hit.
    #[serde(rename = "repeat")]
    pub earlier_hits: u16,
    /// The point at which the target was touched.
    pub at: Vec3,
}

/// What a contact came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The target could not be touched, as in a dodge.
    Invulnerable,
    /// The target had just pressed Guard.
    Parried,
    /// The target guarded, or its shield took the blow.
    Guarded,
    /// The target was hurt.
    Hit,
    /// The target was in a counter window.
    Countered,
    /// The target was hurt, but its armour let it carry on.
    Armoured,
    /// The target was caught by a grab. The throw is a hit of its own.
    Grabbed,
}

impl Outcome {
    /// Whether the target loses health.
    pub fn hurts(self) -> bool {
        matches!(self, Self::Hit | Self::Armoured)
    }
}

/// Why a fighter is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutCause {
    /// The fighter's health reached zero.
    Knockout,
    /// The fighter left the arena's bounds.
    Bounds,
    /// The fighter was squeezed between a platform and another solid.
    Crushed,
}

/// The events of the latest step. Reuse one value, and `step` never has to allocate.
#[derive(Clone, Debug)]
pub struct Events {
    list: Vec<Event>,
    explaining: bool,
    probes: Option<Vec<Probe>>,
}

impl Default for Events {
    fn default() -> Self {
        Self { list: Vec::with_capacity(CAPACITY), explaining: false, probes: None }
    }
}

impl Events {
    /// A list that also collects a [`Miss`](Event::Miss) for whatever fails.
    pub fn explaining() -> Self {
        Self { explaining: true, ..Self::default() }
    }

    /// A list that explains, and also collects a [`Probe`] for each test that the rules run.
    pub fn probing() -> Self {
        Self { probes: Some(Vec::new()), ..Self::explaining() }
    }

    /// What the latest step tested, if this list is [`probing`](Self::probing).
    pub fn probes(&self) -> &[Probe] {
        self.probes.as_deref().unwrap_or_default()
    }

    /// What the latest step reported, in order.
    pub fn as_slice(&self) -> &[Event] {
        &self.list
    }

    pub(crate) fn clear(&mut self) {
        self.list.clear();
        if let Some(probes) = &mut self.probes {
            probes.clear();
        }
    }

    pub(crate) fn push(&mut self, event: Event) {
        self.list.push(event);
    }

    pub(crate) fn is_explaining(&self) -> bool {
        self.explaining
    }

    pub(crate) fn is_probing(&self) -> bool {
        self.probes.is_some()
    }

    pub(crate) fn probe(&mut self, probe: Probe) {
        if let Some(probes) = &mut self.probes {
            probes.push(probe);
        }
    }

    /// Says why a fighter's own press did not work.
    pub(crate) fn refuse(&mut self, actor: Seat, reason: Reason) {
        if self.explaining {
            self.push(Event::Miss { actor, target: None, move_id: None, reason });
        }
    }

    /// Says why an attack did not hit `target`.
    pub(crate) fn miss(&mut self, actor: Seat, target: Seat, move_id: MoveId, reason: Reason) {
        if self.explaining {
            self.push(Event::Miss { actor, target: Some(target), move_id: Some(move_id), reason });
        }
    }
}
