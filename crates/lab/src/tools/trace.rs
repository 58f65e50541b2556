//! One frame of a run, as a line of JSON or as sentences.

use std::fmt;

use coyote_core::data::{ItemId, MoveId};
use coyote_core::{Event, Hit, MatchSetup, OutCause, Outcome, Seat, State};
use coyote_mechanics::{JumpKind, Vec3};
use serde::{Serialize, Serializer};

/// The state after a frame, and what happened in it. It serializes to a line of
/// `coyote run --json`, and displays as one line of text for each event.
#[derive(Clone, Copy)]
pub struct TraceLine<'a> {
    setup: &'a MatchSetup,
    state: &'a State,
    events: &'a [Event],
}

impl<'a> TraceLine<'a> {
    /// The line of the frame that led to `state`.
    pub fn new(setup: &'a MatchSetup, state: &'a State, events: &'a [Event]) -> Self {
        Self { setup, state, events }
    }

    fn frame(&self) -> u32 {
        self.state.frame().saturating_sub(1)
    }

    fn move_name(&self, actor: Seat, move_id: MoveId) -> &'a str {
        &self.setup.fighter(actor)[move_id].name
    }

    fn move_of(&self, event: &Event) -> Option<&'a str> {
        match *event {
            Event::Attack { actor, move_id, .. }
            | Event::Hit(Hit { actor, move_id, .. })
            | Event::Miss { actor, move_id: Some(move_id), .. } => {
                Some(self.move_name(actor, move_id))
            }
            _ => None,
        }
    }

    fn sentence(&self, event: &Event) -> Option<String> {
        let who = |seat: Seat| format!("{} {seat}", self.setup.rules().roster[seat.index()].kind);
        let move_name = self.move_of(event).unwrap_or_default();
        let rules = self.setup.rules();
        let item_name = |item: ItemId| &rules.items[usize::from(item.0)].name;
        Some(match *event {
            Event::Jump { actor, how: JumpKind::Coyote, .. } => {
                format!("{} jumps in coyote time", who(actor))
            }
            Event::Jump { actor, how: JumpKind::Buffered, .. } => {
                format!("{} jumps from the buffer", who(actor))
            }
            Event::Jump { actor, .. } => format!("{} jumps", who(actor)),
            Event::Land { actor, .. } => format!("{} lands", who(actor)),
            Event::Attack { actor, .. } => format!("{} starts {move_name}", who(actor)),
            Event::Dodge { actor, .. } => format!("{} dodges", who(actor)),
            Event::Hit(hit) => hit_sentence(&hit, &who(hit.actor), &who(hit.target), move_name),
            Event::GuardBreak { actor, .. } => format!("{} has its guard broken", who(actor)),
            Event::GrabBreak { actor, from, .. } => {
                format!("{} breaks the grab of {}", who(actor), who(from))
            }
            Event::Out { actor, cause, by, .. } => {
                let fate = match cause {
                    OutCause::Bounds => "leaves the arena",
                    OutCause::Crushed => "is crushed",
                    OutCause::Knockout => "is knocked out",
                };
                let credit = by.map(|by| format!(", by {}", who(by))).unwrap_or_default();
                format!("{} {fate}{credit}", who(actor))
            }
            Event::Respawn { actor, .. } => format!("{} comes back", who(actor)),
            Event::Spring { actor, .. } => format!("{} is thrown by a spring", who(actor)),
            Event::Crumble { platform, .. } => format!("platform {platform} gives way"),
            Event::HazardHit { target, hazard, damage, .. } => {
                let hazard =
                    rules.arena_in(self.state.round()).1.hazards.get(usize::from(hazard))?;
                format!("{} hits {} for {damage}", hazard.name, who(target))
            }
            Event::ItemComing { item, .. } => format!("{} is announced", item_name(item)),
            Event::Pickup { actor, item, .. } => {
                format!("{} picks up {}", who(actor), item_name(item))
            }
            Event::ItemLost { actor, item, .. } => {
                format!("{} loses {}", who(actor), item_name(item))
            }
            Event::HillMove => "the hill moves".to_owned(),
            Event::RoundStart { round, .. } => format!("round {round} starts"),
            Event::RoundEnd { winner: Some(team), .. } => {
                format!("team {} takes the round", team.0)
            }
            Event::RoundEnd { winner: None, .. } => "the round is drawn".to_owned(),
            Event::MatchEnd { winner: Some(team) } => format!("team {} takes the match", team.0),
            Event::MatchEnd { winner: None } => "the match is drawn".to_owned(),
            Event::Miss { actor, target: Some(target), reason, .. } => {
                format!("{} misses {} with {move_name}: {reason}", who(actor), who(target))
            }
            Event::Miss { actor, reason, .. } => format!("{}: {reason}", who(actor)),
        })
    }
}

fn hit_sentence(hit: &Hit, actor: &str, target: &str, move_name: &str) -> String {
    let damage = hit.damage;
    match hit.outcome {
        Outcome::Invulnerable => format!("{target} dodges through {move_name} of {actor}"),
        Outcome::Parried => format!("{target} parries {move_name} of {actor}"),
        Outcome::Guarded => format!("{target} guards {move_name} of {actor}"),
        Outcome::Countered => format!("{target} counters {move_name} of {actor}"),
        Outcome::Grabbed => format!("{actor} catches {target} with {move_name}"),
        Outcome::Armoured => {
            format!("{target} takes {damage} from {move_name} of {actor} on armour")
        }
        Outcome::Hit => format!("{actor} hits {target} with {move_name} for {damage}"),
    }
}

impl fmt::Display for TraceLine<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sentences = self.events.iter().filter_map(|event| self.sentence(event));
        sentences.try_for_each(|sentence| writeln!(out, "frame {:>4}  {sentence}", self.frame()))
    }
}

impl Serialize for TraceLine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            frame: u32,
            checksum: coyote_core::Checksum,
            fighters: Vec<Fighter>,
            events: Vec<Named<'a>>,
        }
        #[derive(Serialize)]
        struct Fighter {
            pos: Vec3,
            vel: Vec3,
            facing: [coyote_mechanics::Fx; 2],
            grounded: bool,
            health: u16,
        }
        #[derive(Serialize)]
        struct Named<'a> {
            #[serde(flatten)]
            event: &'a Event,
            #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
            move_name: Option<&'a str>,
        }

        let fighters =
            self.setup.seats().map(|seat| self.state.fighter(seat)).map(|fighter| Fighter {
                pos: fighter.position(),
                vel: fighter.velocity(),
                facing: [fighter.facing().x, fighter.facing().z],
                grounded: fighter.is_grounded(),
                health: fighter.health(),
            });
        let events = self
            .events
            .iter()
            .map(|event| Named { event, move_name: self.move_of(event) })
            .collect();
        Line {
            frame: self.frame(),
            checksum: self.state.checksum(),
            fighters: fighters.collect(),
            events,
        }
        .serialize(serializer)
    }
}
