//! Each player's statistics for a match, from final frames only, and the awards that follow.

use coyote_core::view::HillView;
use coyote_core::{Action, Event, Outcome, Phase};
use coyote_mechanics::JumpKind;
use coyote_rollback::{Frame, Simulation};

use super::Player;

#[derive(Clone, Copy, Default)]
pub struct PlayerStats {
    pub hits: u32,
    pub damage: u32,
    /// The frames for which this fighter itself stood on the hill while its side held it.
    pub hill_frames: u32,
    combo: u32,
    blocks: u32,
    grabs: u32,
    late_jumps: u32,
    items: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Award {
    Combo,
    Coyote,
    Wall,
    Wrestler,
    Scavenger,
    Bruiser,
}

impl Award {
    /// The awards in order of precedence. A player gets only the first that they have earned.
    pub const ALL: [Self; 6] =
        [Self::Combo, Self::Coyote, Self::Wall, Self::Wrestler, Self::Scavenger, Self::Bruiser];

    /// The statistic that this award is for, and the least value that earns it.
    fn count(self, stats: &PlayerStats) -> (u32, u32) {
        match self {
            Self::Combo => (stats.combo, 3),
            Self::Coyote => (stats.late_jumps, 1),
            Self::Wall => (stats.blocks, 2),
            Self::Wrestler => (stats.grabs, 2),
            Self::Scavenger => (stats.items, 2),
            Self::Bruiser => (stats.damage, 1),
        }
    }
}

/// The first award for which the player at this index leads outright, with their count.
pub fn award(players: &[Player], index: usize) -> Option<(Award, u32)> {
    Award::ALL.into_iter().find_map(|award| {
        let (count, least) = award.count(&players[index].stats);
        let leaders = players.iter().filter(|player| award.count(&player.stats).0 >= count);
        (count >= least && leaders.count() == 1).then_some((award, count))
    })
}

/// Adds the events of a final `frame` to the players' statistics.
pub(super) fn count(players: &mut [Player], frame: &Frame, simulation: &Simulation) {
    count_hill_frames(players, frame, simulation);
    for event in &frame.events {
        match *event {
            Event::Hit(hit) if hit.outcome.hurts() => {
                let stats = &mut players[hit.actor.index()].stats;
                stats.hits += 1;
                stats.damage += u32::from(hit.damage);
                stats.combo = stats
                    .combo
                    .max(simulation.view(&frame.state).fighters[hit.target.index()].combo.into());
            }
            Event::Hit(hit) if hit.outcome == Outcome::Grabbed => {
                players[hit.actor.index()].stats.grabs += 1
            }
            Event::Hit(hit) if hit.outcome != Outcome::Invulnerable => {
                players[hit.target.index()].stats.blocks += 1
            }
            Event::Jump { actor, how: JumpKind::Coyote, .. } => {
                players[actor.index()].stats.late_jumps += 1
            }
            Event::Pickup { actor, .. } => players[actor.index()].stats.items += 1,
            _ => {}
        }
    }
}

fn count_hill_frames(players: &mut [Player], frame: &Frame, simulation: &Simulation) {
    let setup = simulation.setup();
    // This spares the other modes a view of each frame.
    if HillView::new(setup, 1, 0).is_none() {
        return;
    }
    let view = simulation.view(&frame.state);
    let is_last = frame.events.iter().any(|event| matches!(event, Event::RoundEnd { .. }));
    let hill = HillView::new(setup, view.round, view.time);
    let Some(hill) = hill.filter(|_| view.phase == Phase::Fight || is_last) else { return };
    for (seat, fighter) in setup.seats().zip(&view.fighters) {
        let is_on_it = fighter.action != Action::Out && hill.now.contains(fighter.position);
        if is_on_it && view.hill_holder == Some(setup.team(seat)) {
            players[seat.index()].stats.hill_frames += 1;
        }
    }
}
