//! The frame meter: what each frame was spent on, who recovered first, and what a combo came to.

use coyote_core::data::Fighter;
use coyote_core::{
    Action, Event, FighterState, Hit, MAX_FIGHTERS, MatchSetup, Outcome, Seat, State,
};

use crate::Overlay;

/// A hit that comes after more free frames than this begins a new combo.
const LONGEST_GAP: u16 = 20;

/// What a fighter spent one frame on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeterCell {
    /// Free to act.
    Free,
    /// Holding Guard, and free to act.
    Guard,
    /// A move, before its active frames.
    Startup,
    /// A move's active frames.
    Active,
    /// A move after its active frames, or the part of a dodge that can be hit.
    Recovery,
    /// The part of a dodge or a move that cannot be hit.
    Invulnerable,
    /// Frozen by a hit, given or taken.
    Hitstop,
    /// Stunned by a hit, a parry or a broken guard, or held.
    Stun,
    /// Stunned by a guarded hit.
    GuardStun,
    /// Out of play.
    Out,
}

/// Hits on one fighter in quick succession.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combo {
    /// The fighter who took the hits.
    pub victim: Seat,
    /// The number of hits.
    pub hits: u16,
    /// The total damage, after fall-off.
    pub damage: u32,
    /// The frames between the first hit and the last on which the victim could have acted.
    pub free_frames: u16,
}

impl Combo {
    /// Whether the victim could have guarded, dodged or jumped somewhere in the combo.
    pub fn is_escapable(&self) -> bool {
        self.free_frames > 0
    }
}

/// The frame meter of the player and one other fighter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meter {
    /// Whoever last traded a blow with the player, or else the first other seat.
    pub foe: Option<Seat>,
    /// The player's frames, oldest first. They stop at the last frame on which either fighter was
    /// busy, so that an exchange stays there to be read.
    pub player_cells: Vec<MeterCell>,
    /// The same frames of the foe. Empty if there is none.
    pub foe_cells: Vec<MeterCell>,
    /// By how many frames the player was free before the foe after their latest contact, once both
    /// are free.
    pub advantage: Option<i32>,
    /// The latest combo that the player dealt or took.
    pub combo: Option<Combo>,
}

impl Meter {
    pub(super) fn read<'a>(
        history: impl DoubleEndedIterator<Item = &'a MeterState> + Clone,
        frames: usize,
    ) -> Self {
        let MeterState { player, foe, advantage, combo, .. } =
            *history.clone().next_back().expect("the history is never empty");
        let is_idle = |cells: &[MeterCell; MAX_FIGHTERS]| {
            foe.into_iter()
                .chain([player])
                .all(|seat| matches!(cells[seat.index()], MeterCell::Free | MeterCell::Guard))
        };
        let latest: Vec<_> = history
            .rev()
            .filter_map(|meter| meter.cells)
            .skip_while(is_idle)
            .take(frames)
            .collect();
        let row =
            |seat: Seat| latest.iter().rev().map(|cells| cells[seat.index()]).collect::<Vec<_>>();
        Self {
            foe,
            player_cells: row(player),
            foe_cells: foe.map(row).unwrap_or_default(),
            advantage,
            combo,
        }
    }
}

/// What the meter knows after one frame.
#[derive(Clone, Copy)]
pub(super) struct MeterState {
    player: Seat,
    foe: Option<Seat>,
    /// Each seat's cell for this frame. `None` until a frame has been played.
    cells: Option<[MeterCell; MAX_FIGHTERS]>,
    /// While a contact plays out: the first free frames of the player and the foe, as they come.
    recovering: Option<[Option<u32>; 2]>,
    advantage: Option<i32>,
    combo: Option<Combo>,
    /// The frames on which the combo's victim has been free since its last hit.
    gap: u16,
}

impl MeterState {
    pub fn new(setup: &MatchSetup, player: Seat) -> Self {
        let foe = setup.seats().find(|seat| *seat != player);
        Self { player, foe, cells: None, recovering: None, advantage: None, combo: None, gap: 0 }
    }

    /// Takes in the frame that follows `before`.
    pub fn follow(&mut self, setup: &MatchSetup, before: &State, overlay: &Overlay) {
        let mut cells = [MeterCell::Out; MAX_FIGHTERS];
        for seat in setup.seats() {
            cells[seat.index()] =
                cell(before.fighter(seat), overlay.state.fighter(seat), setup.fighter(seat));
        }
        self.cells = Some(cells);

        let was_free = |seat: Seat| before.fighter(seat).is_free_next_frame(setup.fighter(seat));
        if let (Some(foe), Some(first_free)) = (self.foe, &mut self.recovering) {
            for (seat, first_free) in [self.player, foe].into_iter().zip(&mut *first_free) {
                if first_free.is_none() && was_free(seat) {
                    *first_free = Some(before.frame());
                }
            }
            if let [Some(player), Some(foe)] = *first_free {
                self.advantage = Some(foe.wrapping_sub(player).cast_signed());
                self.recovering = None;
            }
        }
        if self.combo.is_some_and(|combo| was_free(combo.victim)) {
            self.gap = self.gap.saturating_add(1);
        }
        for event in &overlay.events {
            match *event {
                Event::Hit(hit) if hit.outcome != Outcome::Invulnerable => self.note(&hit),
                Event::Out { actor, .. } if actor == self.player || Some(actor) == self.foe => {
                    self.recovering = None;
                    self.gap = u16::MAX;
                }
                _ => {}
            }
        }
    }

    fn note(&mut self, hit: &Hit) {
        if hit.actor != self.player && hit.target != self.player {
            return;
        }
        self.foe = Some(if hit.actor == self.player { hit.target } else { hit.actor });
        self.recovering = Some([None; 2]);
        self.advantage = None;
        if hit.outcome.hurts() {
            let running =
                self.combo.filter(|combo| combo.victim == hit.target && self.gap <= LONGEST_GAP);
            let mut combo =
                running.unwrap_or(Combo { victim: hit.target, hits: 0, damage: 0, free_frames: 0 });
            combo.hits = combo.hits.saturating_add(1);
            combo.damage = combo.damage.saturating_add(hit.damage.into());
            combo.free_frames =
                running.map_or(0, |combo| combo.free_frames.saturating_add(self.gap));
            self.combo = Some(combo);
            self.gap = 0;
        }
    }
}

fn cell(before: &FighterState, after: &FighterState, data: &Fighter) -> MeterCell {
    match after.action() {
        Action::Out => MeterCell::Out,
        _ if before.hitstop().is_running() => MeterCell::Hitstop,
        _ if after.is_invulnerable(data) => MeterCell::Invulnerable,
        Action::Attack(move_id) if data[move_id].is_recovering(after.action_frame()) => {
            MeterCell::Recovery
        }
        Action::Attack(move_id) if data[move_id].active_frame(after.action_frame()).is_some() => {
            MeterCell::Active
        }
        Action::Attack(_) => MeterCell::Startup,
        Action::Guard => MeterCell::Guard,
        Action::GuardStun => MeterCell::GuardStun,
        action if action.is_stunned() => MeterCell::Stun,
        action if action.is_free() => MeterCell::Free,
        _ => MeterCell::Recovery,
    }
}
