//! Matches on this machine alone: local play, sparring, and the bots behind the menus.

use std::time::Duration;

use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_core::data::Mode;
use coyote_core::{Input, MAX_FIGHTERS, MatchSetup, Seat, Team};
use coyote_lab::LabError;
use coyote_rollback::{Match, Venue};

use super::{Activity, Game, Purpose, Show};
use crate::controls::Source;
use crate::options::Options;

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    Empty,
    /// The keyboard also stands for every gamepad that has no seat of its own.
    Person(Source),
    Bot(Level),
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub driver: Driver,
    pub fighter: String,
    pub team: Option<u8>,
}

/// What the Play local screen has been set to.
#[derive(Clone, Debug)]
pub struct LocalPlan {
    pub arena: String,
    pub slots: [Slot; MAX_FIGHTERS],
}

impl LocalPlan {
    /// One person against a bot; or with `--bot`, as many bots as there are to be players.
    pub fn new(content: &Content, options: &Options) -> Self {
        let kinds = content.fighter_names();
        let first = kinds.iter().position(|kind| Some(*kind) == options.fighter.as_deref()).unwrap_or_default();
        let slots = std::array::from_fn(|seat| {
            let driver = match seat {
                0 if options.bot => Driver::Bot(Level::Hard),
                0 => Driver::Person(Source::Keyboard),
                _ if seat < usize::from(options.terms.players.max(2)) => Driver::Bot(Level::Normal),
                _ => Driver::Empty,
            };
            Slot { driver, fighter: kinds[(first + seat) % kinds.len()].to_owned(), team: None }
        });
        Self { arena: options.terms.arena.clone().unwrap_or_else(|| content.arena_names()[0].to_owned()), slots }
    }

    fn taken(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.driver != Driver::Empty)
    }
}

pub struct Bout {
    game: Match,
    seats: Vec<Seated>,
}

enum Seated {
    Person(Vec<Source>),
    Bot(Box<Bot>),
}

impl Game {
    pub(super) fn start_local(&mut self) {
        self.start_bout(Purpose::Local, &self.plan.clone());
    }

    pub(super) fn start_sparring(&mut self) {
        let mut plan =
            LocalPlan::new(&self.content, &Options { fighter: Some(self.fighter().to_owned()), ..Options::default() });
        plan.arena = self.options.terms.arena.clone().unwrap_or(plan.arena);
        self.start_bout(Purpose::Sparring, &plan);
    }

    /// The backdrop also gets every material drawn once, before any match needs it.
    pub(super) fn start_backdrop(&mut self) {
        let mut plan = LocalPlan::new(&self.content, &Options::default());
        plan.slots.iter_mut().take(3).for_each(|slot| slot.driver = Driver::Bot(Level::Normal));
        plan.arena = self.options.terms.arena.clone().unwrap_or(plan.arena);
        (self.activity, self.recording) = (None, None);
        if self.options.draws {
            self.start_bout(Purpose::Backdrop, &plan);
        }
    }

    fn start_bout(&mut self, purpose: Purpose, plan: &LocalPlan) {
        let bout = match self.bout_for(purpose, plan) {
            Ok(bout) => bout,
            Err(cause) => return self.notice = Some(cause),
        };
        let name = |(seat, slot): (usize, &Slot)| match slot.driver {
            Driver::Person(_) if seat == 0 && !self.name().is_empty() => (coyote_net::clean_name(self.name()), true),
            Driver::Person(_) => (format!("Player {}", seat + 1), true),
            _ => (format!("Bot {}", seat + 1), false),
        };
        let show = Show::new(purpose, bout.game.venue(), bout.game.state(), plan.taken().enumerate().map(name));
        self.put_on(show, Some(Activity::Bout(bout.into())));
    }

    fn bout_for(&self, purpose: Purpose, plan: &LocalPlan) -> Result<Bout, String> {
        let people: Vec<_> = plan
            .taken()
            .filter_map(|slot| if let Driver::Person(source) = slot.driver { Some(source) } else { None })
            .collect();
        if people.iter().enumerate().any(|(index, source)| people[..index].contains(source)) {
            return Err("Two players have the same keyboard or gamepad.".to_owned());
        }
        let mut rules = self
            .content
            .rules(&plan.arena, plan.taken().map(|slot| &slot.fighter))
            .map_err(|error| error.to_string())?;
        for (entrant, slot) in rules.roster.iter_mut().zip(plan.taken()) {
            entrant.team = slot.team.map_or(entrant.team, Team::chosen);
        }
        if rules.roster.iter().all(|entrant| entrant.team == rules.roster[0].team) {
            return Err("A match needs two sides or more.".to_owned());
        }
        rules.options.round_frames = self.options.terms.round_frames.unwrap_or(rules.options.round_frames);
        if purpose != Purpose::Local {
            (rules.options.mode, rules.options.countdown_frames) = (Mode::Endless, 30);
        }
        let setup = MatchSetup::new(rules).map_err(|problem| problem.to_string())?;
        let seed = fastrand::u64(..);
        let seated = |(seat, slot): (Seat, &Slot)| match slot.driver {
            Driver::Bot(level) => Seated::Bot(Bot::new(seat, level, seed).into()),
            Driver::Person(Source::Keyboard) => Seated::Person(
                Source::all().filter(|source| *source == Source::Keyboard || !people.contains(source)).collect(),
            ),
            Driver::Person(source) => Seated::Person(vec![source]),
            Driver::Empty => Seated::Person(Vec::new()),
        };
        let seats = Seat::ALL.into_iter().zip(plan.taken()).map(seated).collect();
        Ok(Bout { game: Match::local(Venue::new(setup)).map_err(|error| error.to_string())?, seats })
    }

    pub(super) fn update_bout(&mut self, elapsed: Duration) -> Result<(), LabError> {
        let (Some(Activity::Bout(bout)), Some(show)) = (&mut self.activity, &mut self.show) else { return Ok(()) };
        let (venue, controls) = (bout.game.venue().clone(), &mut self.controls);
        bout.game.advance(elapsed, |seat, state| -> Input {
            match &mut bout.seats[seat.index()] {
                Seated::Person(sources) => controls.sample(sources.iter().copied()),
                Seated::Bot(bot) => bot.input(state, venue.setup(), venue.stage()),
            }
        })?;
        let (frames, is_over) = (show.follow(&mut bout.game), bout.game.is_over());
        self.record(&frames);
        if is_over {
            self.activity = None;
            self.finish_match();
        }
        Ok(())
    }
}
