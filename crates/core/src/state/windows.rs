//! The windows that are open in a state: coyote time, buffers, grab breaks and closed gates.

use alloc::vec::Vec;

use super::{FighterState, ShotPhase, State};
use crate::data::{Fighter, HitData, MoveId};
use crate::{Action, Button, GateKey, MatchSetup, Seat};
use coyote_mechanics::{Fx, Gate, Stopwatch, Timer};

/// A timer that is running, for drawing as a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningTimer {
    /// Whose it is. For a gate, that is the attacker.
    pub seat: Seat,
    /// What it times.
    pub kind: TimerKind,
    /// The frames that are left of it, at least 1.
    pub left: u16,
    /// The frames that it has in all.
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
        /// The move.
        move_id: MoveId,
        /// How many hits the gate has let through.
        hits: u16,
        /// Whether it opens again. If not, the timer is what remains of the attack.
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
            let window = |kind, since: Stopwatch, window: Fx| {
                let length: u16 = window.to_num();
                Some(RunningTimer {
                    seat,
                    kind,
                    left: length.saturating_sub(since.elapsed()?.to_num()),
                    length,
                })
            };
            if !fighter.is_grounded() {
                timers.extend(window(
                    TimerKind::Coyote,
                    fighter.jump.since_ground(),
                    tuning.jump.coyote_frames,
                ));
            }
            let jump = TimerKind::Buffer(Button::Jump);
            timers.extend(window(jump, fighter.jump.since_press(), tuning.jump.buffer_frames));
            if let Some(button) = fighter.buffered() {
                timers.extend(window(
                    TimerKind::Buffer(button),
                    fighter.since_press.age(),
                    tuning.combat.buffer_frames,
                ));
            }
            if let Some((victim, hold)) = fighter.hold(setup.fighter(seat)) {
                let (left, length) =
                    (hold.break_frames.saturating_sub(fighter.hold_age), hold.break_frames);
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
    let Keeper { move_id, strike, age, life } =
        keeper(fighter, data, gate).filter(|_| gate.closed().is_running())?;
    let (left, length) = match strike.rehit_frames {
        Some(interval) => (gate.closed().frames_left(), Timer::new(interval).frames_left()),
        None => (life.saturating_sub(age), life),
    };
    let target = *Seat::ALL.get(usize::from(gate.key().target))?;
    let kind = TimerKind::Gate {
        target,
        move_id,
        hits: gate.hits(),
        reopens: strike.rehit_frames.is_some(),
    };
    Some(RunningTimer { seat, kind, left, length })
}

/// The move, projectile, zone or summon that a gate belongs to.
struct Keeper<'a> {
    move_id: MoveId,
    strike: &'a HitData,
    age: u16,
    life: u16,
}

fn keeper<'a>(
    fighter: &FighterState,
    data: &'a Fighter,
    gate: &Gate<GateKey>,
) -> Option<Keeper<'a>> {
    let key = gate.key();
    if let Action::Attack(move_id) = fighter.action()
        && fighter.attack == key.attack
    {
        let strike = &data[move_id].hits.get(usize::from(key.group))?.hit;
        return Some(Keeper {
            move_id,
            strike,
            age: fighter.action_frame,
            life: data[move_id].duration(),
        });
    }
    let shot = fighter.shots.iter().find(|shot| shot.attack == key.attack)?;
    if let Some((_, move_id)) = shot.summon(data) {
        let strike = &data[move_id].hits.first()?.hit;
        return Some(Keeper {
            move_id,
            strike,
            age: shot.zone_age,
            life: data[move_id].duration(),
        });
    }
    let (phase, projectile) = shot.describe(data)?;
    Some(match (phase, &projectile.zone) {
        (ShotPhase::Zone, Some(zone)) => Keeper {
            move_id: shot.move_id(),
            strike: &zone.hit,
            age: shot.zone_age,
            life: zone.frames,
        },
        _ => Keeper {
            move_id: shot.move_id(),
            strike: &projectile.hit,
            age: shot.age,
            life: projectile.frames,
        },
    })
}
