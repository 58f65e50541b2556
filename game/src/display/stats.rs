//! Each player's statistics for a match, from final frames only, and the awards that follow.

use coyote_core::{Event, Outcome};
use coyote_mechanics::JumpKind;
use coyote_rollback::{Frame, Simulation};

use super::Player;

#[derive(Clone, Copy, Default)]
pub struct PlayerStats {
    pub hits: u32,
    pub damage: u32,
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
