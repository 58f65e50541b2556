//! What must hold after every frame. Each is worked out from the inputs, the events and what a
//! player could see, and not from the state's own bookkeeping.

use coyote_core::{Action, Button, Event, Inputs, LiveArena, Outcome, Seat, State};
use coyote_mechanics::geometry::Capsule;
use coyote_mechanics::{Collision, Fx, Vec3};
use coyote_rollback::Simulation;

/// The mover sinks into a solid by 2 mm at most.
const DEEPEST: Fx = Fx::ratio(25, 10_000);
const ITEM_RADIUS: Fx = Fx::ratio(3, 10);

type Check = Result<(), String>;

/// One frame of a match.
pub struct Step<'a> {
    pub simulation: &'a Simulation,
    pub before: &'a State,
    pub after: &'a State,
    pub inputs: Inputs,
    pub events: &'a [Event],
}

impl Step<'_> {
    fn arena(&self) -> LiveArena<'_> {
        LiveArena::new(self.after, self.simulation.setup(), self.simulation.colliders())
    }

    /// Whether the fighter in `seat` was put on a spawn.
    fn has_entered(&self, seat: Seat) -> bool {
        self.after.round() != self.before.round()
            || self.events.contains(&Event::Respawn { actor: seat })
    }

    fn is_frozen(&self, seat: Seat) -> bool {
        self.before.fighter(seat).hitstop().is_running()
    }
}

/// Remembers, for each seat, what the invariants need of earlier frames.
#[derive(Default)]
pub struct Watcher([Memory; 4]);

#[derive(Default)]
struct Memory {
    input: coyote_core::Input,
    /// The frames since Jump was pressed, and since any attack or dodge was. Hitstop does not
    /// count.
    since_jump: u32,
    since_attack: u32,
    /// How far away the fighter that it holds was caught.
    caught_from: Fx,
    was_sprung: bool,
    /// Who last hit or held the fighter, and how many frames ago.
    attacker: Option<(Seat, u16)>,
}

impl Watcher {
    pub fn check(&mut self, step: &Step) -> Check {
        items_keep_out_of_solids(step)?;
        for (seat, memory) in Seat::ALL.into_iter().zip(&mut self.0) {
            fighter_keeps_out_of_solids(step, seat)
                .and_then(|()| memory.hold_has_reach_and_sight(step, seat))
                .and_then(|()| memory.only_presses_act(step, seat))
                .and_then(|()| memory.spring_fires_once(step, seat))
                .and_then(|()| memory.credit_follows_the_rule(step, seat))
                .map_err(|fault| format!("seat {seat} {fault}"))?;
        }
        Ok(())
    }
}

/// `shape` is in no solid, and its middle met no still one on its way `from` where it was.
fn is_clear(arena: &LiveArena, shape: Capsule, from: Option<Vec3>) -> Check {
    if let Some(overlap) = arena.depth(&shape).filter(|overlap| overlap.depth > DEEPEST) {
        return Err(format!("is {} m inside a solid at {:?}", overlap.depth, shape.center()));
    }
    match from.and_then(|from| arena.still().sight(from, shape.center()).err()) {
        Some(wall) => Err(format!("went through a solid: {wall}")),
        None => Ok(()),
    }
}

fn fighter_keeps_out_of_solids(step: &Step, seat: Seat) -> Check {
    let body = |state: &State| {
        step.simulation.setup().fighter(seat).body.at(state.fighter(seat).position())
    };
    if step.after.fighter(seat).action() == Action::Out {
        return Ok(());
    }
    let from = (!step.has_entered(seat)).then(|| body(step.before).center());
    is_clear(&step.arena(), body(step.after), from)
}

fn items_keep_out_of_solids(step: &Step) -> Check {
    for item in step.after.items() {
        // An item is known by its age. One that is only announced, or new, has not moved yet.
        let mut earlier = step.before.items().filter(|old| old.life == item.life + 1);
        let Some(old) = earlier.next().filter(|_| earlier.next().is_none()) else { continue };
        let [from, to] = [old, item].map(|item| item.position + Vec3::up(ITEM_RADIUS));
        let was_clear = step
            .arena()
            .still()
            .depth(&Capsule::sphere(from, ITEM_RADIUS))
            .is_none_or(|overlap| overlap.depth <= DEEPEST);
        is_clear(&step.arena(), Capsule::sphere(to, ITEM_RADIUS), was_clear.then_some(from))
            .map_err(|fault| format!("an item {fault}"))?;
    }
    Ok(())
}

impl Memory {
    /// A hold, and the throw that ends it, are never from further than a metre beyond the catch, or
    /// through a solid.
    fn hold_has_reach_and_sight(&mut self, step: &Step, seat: Seat) -> Check {
        let (setup, holder) = (step.simulation.setup(), step.after.fighter(seat));
        let apart = |held| (step.after.fighter(held).position() - holder.position()).length();
        let Some(held) = step.before.fighter(seat).holding() else {
            self.caught_from = holder.holding().map_or(Fx::ZERO, apart);
            return Ok(());
        };
        let is_throw = |event: &Event| {
            matches!(event, Event::Hit(hit) if hit.actor == seat && hit.target == held
                && step.before.fighter(seat).action() == Action::Attack(hit.move_id))
        };
        if holder.holding() != Some(held) && !step.events.iter().any(is_throw) {
            return Ok(());
        }
        let touching = setup.fighter(seat).body.radius + setup.fighter(held).body.radius;
        if apart(held) > self.caught_from.max(touching) + Fx::ONE {
            return Err(format!("holds seat {held} from {} m away", apart(held)));
        }
        let chest = setup.fighter(seat).body.chest_at(holder.position());
        let hurtboxes = step.after.fighter(held).hurtboxes(setup.fighter(held));
        let mut points = hurtboxes.flat_map(|hurtbox| [hurtbox.from, hurtbox.center(), hurtbox.to]);
        if !points.any(|point| step.arena().sight(chest, point).is_ok()) {
            return Err(format!("holds seat {held} through a solid"));
        }
        Ok(())
    }

    /// Whoever jumps, or starts a move or a dodge of its own accord, has pressed a button lately.
    fn only_presses_act(&mut self, step: &Step, seat: Seat) -> Check {
        let (previous, input) = (self.input, step.inputs[seat.index()]);
        self.input = input;
        let is_pressed = |button: &Button| input.holds(*button) && !previous.holds(*button);
        let age = |since: u32, buttons: &[Button]| {
            if buttons.iter().any(is_pressed) {
                0
            } else {
                since + u32::from(!step.is_frozen(seat))
            }
        };
        self.since_jump = age(self.since_jump, &[Button::Jump]);
        self.since_attack = age(
            self.since_attack,
            &[Button::Light, Button::Heavy, Button::Special, Button::Grab, Button::Dodge],
        );
        let may_branch = matches!(step.before.fighter(seat).action(), Action::Attack(_));
        for event in step.events {
            let is_stale = match *event {
                Event::Jump { actor, .. } => actor == seat && self.since_jump > 7,
                Event::Dodge { actor } => actor == seat && self.since_attack > 5,
                Event::Attack { actor, .. } => {
                    actor == seat && self.since_attack > 5 && !may_branch
                }
                _ => false,
            };
            if is_stale {
                return Err(format!("acts on a button that was only held: {event:?}"));
            }
        }
        Ok(())
    }

    /// A spring never throws a fighter on two frames running, unless a hit has changed its course.
    fn spring_fires_once(&mut self, step: &Step, seat: Seat) -> Check {
        let is_sprung = step.events.contains(&Event::Spring { actor: seat });
        let was_sprung = std::mem::replace(&mut self.was_sprung, is_sprung);
        // A ceiling just above a spring sends a fighter straight back down onto it.
        let fighter = step.after.fighter(seat);
        let above = step.simulation.setup().fighter(seat).body.at(fighter.position());
        let has_room = step.arena().cast(&above, Vec3::up(Fx::HALF)).is_none();
        let was_free_to_rise = step.before.fighter(seat).velocity().y > Fx::ZERO
            && step.before.fighter(seat).action() != Action::Held;
        let has_new_move = step
            .events
            .iter()
            .any(|event| matches!(event, Event::Attack { actor, .. } if *actor == seat));
        if is_sprung && was_sprung && has_room && was_free_to_rise && !has_new_move {
            return Err("is thrown by a spring on two frames running".into());
        }
        Ok(())
    }

    /// A knockout goes to whoever last held the fighter, or dealt most to it or its guard on one
    /// frame.
    fn credit_follows_the_rule(&mut self, step: &Step, seat: Seat) -> Check {
        if let Some((_, frames_ago)) = &mut self.attacker {
            *frames_ago += u16::from(!step.is_frozen(seat));
        }
        let was_held_by = |other: &Seat| step.before.fighter(*other).holding() == Some(seat);
        if step.before.fighter(seat).action() == Action::Held
            && let Some(holder) = Seat::ALL.into_iter().find(was_held_by)
        {
            self.attacker = Some((holder, 0));
        }
        let mut dealt = [None; 4];
        let mut catcher = None;
        for event in step.events {
            match *event {
                Event::Hit(hit) if hit.target != seat => {}
                Event::Hit(hit) if hit.outcome == Outcome::Grabbed => catcher = Some(hit.actor),
                Event::Hit(hit) if hit.outcome.hurts() || hit.outcome == Outcome::Guarded => {
                    *dealt[hit.actor.index()].get_or_insert(0) += hit.damage;
                }
                _ => {}
            }
        }
        let most = dealt.into_iter().flatten().max();
        let leaders: Vec<_> = Seat::ALL
            .into_iter()
            .filter(|other| most.is_some() && dealt[other.index()] == most)
            .collect();
        let catcher =
            catcher.filter(|_| leaders.is_empty() || step.after.fighter(seat).health() > 0);
        if let Some(attacker) = catcher.or((leaders.len() == 1).then(|| leaders[0])) {
            self.attacker = Some((attacker, 0));
        }
        let window = step.simulation.setup().rules().options.credit_frames;
        // Whether the frame on which a hold ends counts as part of it cannot be seen from outside.
        let is_at_edge = self.attacker.is_some_and(|(_, frames_ago)| frames_ago + 1 == window);
        let due = self.attacker.filter(|(_, frames_ago)| *frames_ago < window).map(|(by, _)| by);
        for event in step.events {
            if let Event::Out { actor, by, .. } = *event
                && actor == seat
                && by != due
                && !(is_at_edge && by.is_none())
            {
                return Err(format!("is knocked out by {by:?}, where the rule says {due:?}"));
            }
        }
        if step.has_entered(seat) {
            self.attacker = None;
        }
        Ok(())
    }
}
