//! The timers that are running in a state, for drawing: coyote time, buffers, grab breaks and
//! closed gates.

use alloc::vec::Vec;

use super::{FighterState, ShotPhase, State};
use crate::data::{Fighter, HitData, MoveId};
use crate::{Action, Button, GateKey, MatchSetup, Seat};
use coyote_mechanics::{Fx, Gate, Stopwatch, Timer};

/// A timer that is running, for drawing as a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningTimer {
    /// The fighter whom the timer belongs to. For a gate, that is the attacker.
    pub seat: Seat,
    /// What is being timed.
    pub kind: TimerKind,
    /// The frames that are left, at least 1.
    pub left: u16,
    /// The timer's full length in frames.
    pub length: u16,
}

/// What a [`RunningTimer`] times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerKind {
    /// A jump still works, though the ground is gone.
    Coyote,
    /// A press of this button is waiting until it can be acted on.
    Buffer(Button),
    /// A press of Grab still breaks the grab that holds the fighter.
    GrabBreak,
    /// An attack may not hit a fighter again yet.
    Gate {
        /// The fighter who was hit.
        target: Seat,
        /// The move that hit.
        move_id: MoveId,
        /// How many hits the gate has let through.
        hits: u16,
        /// Whether the gate opens again. If not, the timer is what remains of the attack.
        reopens: bool,
    },
}

impl State {
    /// Every coyote, buffer, grab break and gate timer that is running.
    pub fn timers(&self, setup: &MatchSetup) -> Vec<RunningTimer> {
        let tuning = &setup.rules().tuning;
        let mut timers = Vec::new();
        for seat in setup.seats() {
            let fighter = self.fighter(seat);
            let mut add = |kind, since: Stopwatch, window: Fx| {
                if let Some(elapsed) = since.elapsed() {
                    let length: u16 = window.to_num();
                    let left = length.saturating_sub(elapsed.to_num());
                    timers.push(RunningTimer { seat, kind, left, length });
                }
            };
            if !fighter.is_grounded() {
                add(TimerKind::Coyote, fighter.jump.since_ground(), tuning.jump.coyote_frames);
            }
            add(
                TimerKind::Buffer(Button::Jump),
                fighter.jump.since_press(),
                tuning.jump.buffer_frames,
            );
            if let Some(button) = fighter.buffered() {
                add(
                    TimerKind::Buffer(button),
                    fighter.since_press.age(),
                    tuning.combat.buffer_frames,
                );
            }
            if let Some((victim, hold)) = fighter.hold(setup.fighter(seat)) {
                let length = hold.break_frames;
                let left = length.saturating_sub(fighter.hold_age);
                timers.push(RunningTimer {
                    seat: victim,
                    kind: TimerKind::GrabBreak,
                    left,
                    length,
                });
            }
            timers.extend(
                fighter
                    .gates()
                    .filter_map(|gate| gate_timer(seat, fighter, setup.fighter(seat), gate)),
            );
        }
        timers.retain(|timer| timer.left > 0);
        timers
    }
}

fn gate_timer(
    seat: Seat,
    fighter: &FighterState,
    data: &Fighter,
    gate: &Gate<GateKey>,
) -> Option<RunningTimer> {
    if !gate.closed().is_running() {
        return None;
    }
    let GateOwner { move_id, hit, age, life } = gate_owner(fighter, data, gate)?;
    let (left, length) = match hit.rehit_frames {
        Some(interval) => (gate.closed().frames_left(), Timer::new(interval).frames_left()),
        None => (life.saturating_sub(age), life),
    };
    let target = *Seat::ALL.get(usize::from(gate.key().target))?;
    let kind =
        TimerKind::Gate { target, move_id, hits: gate.hits(), reopens: hit.rehit_frames.is_some() };
    Some(RunningTimer { seat, kind, left, length })
}

/// The move, projectile, zone or summon that a gate belongs to.
struct GateOwner<'a> {
    move_id: MoveId,
    hit: &'a HitData,
    age: u16,
    life: u16,
}

fn gate_owner<'a>(
    fighter: &FighterState,
    data: &'a Fighter,
    gate: &Gate<GateKey>,
) -> Option<GateOwner<'a>> {
    let key = gate.key();
    if let Action::Attack(move_id) = fighter.action()
        && fighter.attack_id == key.attack_id
    {
        let hit = &data[move_id].hits.get(usize::from(key.group))?.hit;
        return Some(GateOwner {
            move_id,
            hit,
            age: fighter.action_frame,
            life: data[move_id].duration(),
        });
    }
    let shot = fighter.shots.iter().find(|shot| shot.attack_id == key.attack_id)?;
    if let Some((_, move_id)) = shot.summon(data) {
        let hit = &data[move_id].hits.first()?.hit;
        return Some(GateOwner {
            move_id,
            hit,
            age: shot.phase_age,
            life: data[move_id].duration(),
        });
    }
    let (phase, projectile) = shot.projectile(data)?;
    Some(match (phase, &projectile.zone) {
        (ShotPhase::Zone, Some(zone)) => GateOwner {
            move_id: shot.move_id(),
            hit: &zone.hit,
            age: shot.phase_age,
            life: zone.frames,
        },
        _ => GateOwner {
            move_id: shot.move_id(),
            hit: &projectile.hit,
            age: shot.age,
            life: projectile.frames,
        },
    })
}
