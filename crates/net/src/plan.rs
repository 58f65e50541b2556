//! The next match, as it follows from who is seated and from the host's terms. The lobby shows the
//! same [`Plan`] that the host starts.

use coyote_bot::Level;
use coyote_content::{Content, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{MAX_FIGHTERS, MatchSetup, Team};
use coyote_gauntlet::{Bout, FOES, FRIENDS, Stage};
use coyote_rollback::MatchError;

use crate::profile::start_of;
use crate::setup::OnlineSetup;
use crate::{BotSeat, MAX_NAME_LENGTH, Member, Terms, Who};

/// The next match of a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The arena's name.
    pub arena: String,
    /// Its rules, with each seat's handicap.
    pub ruleset: Ruleset,
    /// People first, and then bots.
    pub seats: Vec<PlannedSeat>,
    /// The stage of the gauntlet that it is, if any.
    pub stage: Option<Stage>,
}

/// One seat of a [`Plan`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedSeat {
    /// Whose it is.
    pub who: Who,
    /// Their name. A bot's is in English.
    pub name: String,
    /// Their fighter's name.
    pub fighter: String,
    /// Their team, or none to fight alone.
    pub team: Option<u8>,
    /// The level, if it is a bot's.
    pub level: Option<Level>,
}

impl Plan {
    /// Resolves the host's `terms` against its `content`. A name that the content lacks stands for
    /// its first arena or fighter.
    pub fn new(members: &[Member], terms: &Terms, content: &Content) -> Self {
        let seated = members.iter().filter(|member| member.has_seat);
        let mut plan = Self {
            arena: terms.arena.clone().unwrap_or_default(),
            ruleset: terms.ruleset.unwrap_or_default(),
            seats: seated.flat_map(seats_of).collect(),
            stage: terms.stage,
        };
        if let Some(stage) = terms.stage {
            plan.enter(stage.bout(plan.seats.len()), content);
        } else {
            plan.add_bots(terms.bots.iter().cloned(), content);
            let handicap =
                |seat| plan.seats.get(seat).map_or(0, |it: &PlannedSeat| terms.handicap(it.who));
            let handicaps = std::array::from_fn(handicap);
            plan.ruleset.set_handicaps(plan.seats.len(), handicaps);
        }
        let known = |name: &str, names: Vec<&str>| {
            (*names.iter().find(|it| **it == name).unwrap_or(&names[0])).to_owned()
        };
        plan.arena = known(&plan.arena, content.arena_names());
        for seat in &mut plan.seats {
            seat.fighter = known(&seat.fighter, content.fighter_names());
        }
        plan
    }

    /// Whether it has anyone to fight.
    pub fn has_two_sides(&self) -> bool {
        (0..self.seats.len()).any(|seat| self.side(seat) > 0)
    }

    /// The lowest seat on the team of `seat`.
    pub fn side(&self, seat: usize) -> usize {
        let team = self.seats[seat].team;
        self.seats.iter().position(|it| team.is_some() && it.team == team).unwrap_or(seat)
    }

    pub(crate) fn setup(
        &self,
        terms: &Terms,
        content: &Content,
        seed: u64,
    ) -> Result<OnlineSetup, MatchError> {
        let fighters = self.seats.iter().map(|seat| &seat.fighter);
        let mut rules = content.rules(&self.arena, fighters).map_err(bad_setup)?;
        for (entrant, seat) in rules.roster.iter_mut().zip(&self.seats) {
            entrant.team = seat.team.map_or(entrant.team, Team::chosen);
        }
        rules.seed = seed;
        content.apply_ruleset(&mut rules, &self.ruleset);
        rules.options.kind =
            if terms.frames.is_some() { MatchKind::Endless } else { MatchKind::Match };
        rules.options.round_frames = terms.round_frames.unwrap_or(rules.options.round_frames);
        let setup = MatchSetup::new(rules).map_err(bad_setup)?;
        let names = self.seats.iter().map(|seat| seat.name.clone()).collect();
        let bots = self.seats.iter().map(|seat| seat.level).collect();
        Ok(OnlineSetup { bots, stage: self.stage, ..OnlineSetup::new(names, terms.frames, &setup) })
    }

    fn enter(&mut self, Bout { arena, ruleset, foes }: Bout, content: &Content) {
        arena.clone_into(&mut self.arena);
        self.ruleset = ruleset;
        for seat in &mut self.seats {
            seat.team = Some(FRIENDS);
        }
        let bots = foes.into_iter().map(|foe| BotSeat {
            level: foe.level,
            fighter: Some(foe.fighter),
            team: Some(FOES),
        });
        self.add_bots(bots, content);
    }

    fn add_bots(&mut self, bots: impl Iterator<Item = BotSeat>, content: &Content) {
        let free = MAX_FIGHTERS.saturating_sub(self.seats.len());
        for (index, BotSeat { level, fighter, team }) in (0..).zip(bots.take(free)) {
            let is_free = |name: &&str| self.seats.iter().all(|seat| seat.fighter != *name);
            let unused = content.fighter_names().into_iter().find(is_free).map(str::to_owned);
            self.seats.push(PlannedSeat {
                who: Who::Bot(index),
                name: format!("Bot {}", self.seats.len() + 1),
                fighter: fighter.or(unused).unwrap_or_default(),
                team,
                level: Some(level),
            });
        }
    }
}

/// A member's own seat, and then their guests'.
fn seats_of(Member { key, profile, .. }: &Member) -> impl Iterator<Item = PlannedSeat> {
    let guests = profile.guests.iter().map(|guest| (&guest.fighter, guest.team));
    let choices = [(&profile.fighter, profile.team)].into_iter().chain(guests);
    (0..).zip(choices).map(|(number, (fighter, team))| PlannedSeat {
        who: Who::Person(*key, number),
        name: match number {
            0 => profile.name.clone(),
            _ => format!("{} +{number}", start_of(&profile.name, MAX_NAME_LENGTH - 3)),
        },
        fighter: fighter.clone(),
        team,
        level: None,
    })
}

fn bad_setup(error: impl ToString) -> MatchError {
    MatchError::BadSetup(error.to_string())
}
