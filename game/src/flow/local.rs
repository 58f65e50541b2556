//! Matches on this machine alone: local play, sparring, and the bots behind the menus.

use bevy::prelude::*;
use bevy::window::WindowFocused;
use coyote_bot::{Bot, Level};
use coyote_content::{Content, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{MAX_FIGHTERS, MatchSetup, Seat, Team};
use coyote_net::{Terms, clean_name};
use coyote_rollback::{Match, Simulation};

use super::choice::{Chosen, Step, TEAMS};
use super::library::Library;
use super::screen::{Advance, Flow, OnShow, Opened, Paused, PlayTime, Screen};
use crate::controls::{Controls, InputDevice};
use crate::options::Options;
use crate::platform::Storage;
use crate::session::Recording;
use crate::settings::Settings;
use crate::show::{Purpose, Show};
use crate::words::tr;

/// The countdown before an endless match, such as sparring or training.
pub(super) const SHORT_COUNTDOWN_FRAMES: u16 = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act)
        .add_observer(keep_a_backdrop)
        .add_systems(Update, (wait_for_people, play).chain().in_set(Advance));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalAct {
    Start,
    /// Fight a bot while waiting in a room.
    Spar,
    Driver(usize),
    Team(usize),
}

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    Empty,
    /// A player on this device. The keyboard's player also gets every device that has no seat.
    Person(InputDevice),
    Bot(Level),
}

/// The choices for one seat of a local match.
#[derive(Clone, Debug)]
pub struct Slot {
    pub driver: Driver,
    pub fighter: String,
    pub team: Option<u8>,
}

/// The choices for the next match, as set in the menus.
#[derive(Resource, Clone, Debug)]
pub struct Plan {
    /// The arena and the rules, which are also used online and in training.
    pub terms: Terms,
    pub slots: [Slot; MAX_FIGHTERS],
}

impl Plan {
    /// One player against a bot, which is easy for a newcomer. With `--bot`, bots fill every seat.
    pub fn new(content: &Content, options: &Options, settings: &Settings) -> Self {
        let first = if options.bot {
            Driver::Bot(Level::Hard)
        } else {
            Driver::Person(InputDevice::Keyboard)
        };
        let mut slots = slots(
            content,
            first,
            Some(settings.fighter(content)),
            options.terms.players.max(2).into(),
        );
        if !options.bot && !settings.has_played {
            slots[1].driver = Driver::Bot(Level::Easy);
        }
        let mut terms = options.terms.clone();
        terms.ruleset.get_or_insert_default();
        Self { terms, slots }
    }

    pub fn ruleset(&self) -> Ruleset {
        self.terms.ruleset.unwrap_or_default()
    }

    /// What each seat of a local match is called, and whether a person plays it.
    pub fn players<'a>(
        &'a self,
        settings: &'a Settings,
    ) -> impl Iterator<Item = (String, bool)> + 'a {
        let seat_of =
            |wanted: fn(Driver) -> bool| self.taken().position(|slot| wanted(slot.driver));
        let owner = seat_of(|driver| driver == Driver::Person(InputDevice::Keyboard))
            .or(seat_of(|driver| matches!(driver, Driver::Person(_))));
        self.taken().enumerate().map(move |(seat, slot)| match slot.driver {
            Driver::Person(_) if Some(seat) == owner && !settings.name().is_empty() => {
                (clean_name(settings.name()), true)
            }
            Driver::Person(_) => (tr!("player", number = seat + 1), true),
            _ => (tr!("bot-number", number = seat + 1), false),
        })
    }

    pub fn arena<'a>(&'a self, content: &'a Content) -> &'a str {
        self.terms
            .arena
            .as_deref()
            .filter(|name| content.arena(name).is_ok())
            .unwrap_or(content.arena_names()[0])
    }

    /// The side that a slot will be on, counted as [`Show::side`] counts it.
    pub fn side(&self, seat: usize) -> usize {
        let team = self.slots[seat].team;
        let before = self.slots[..seat].iter().filter(|slot| slot.driver != Driver::Empty);
        before.take_while(|slot| team.is_none() || slot.team != team).count()
    }

    /// Steps a slot's `field` through `values`, past those that would leave a match with one side.
    fn cycle<T: PartialEq + Copy>(
        &mut self,
        seat: usize,
        step: Step,
        values: &[T],
        field: fn(&mut Slot) -> &mut T,
    ) {
        for _ in values {
            let value = field(&mut self.slots[seat]);
            *value = step.through(values, *value);
            if (0..MAX_FIGHTERS)
                .any(|seat| self.slots[seat].driver != Driver::Empty && self.side(seat) > 0)
            {
                return;
            }
        }
    }

    fn taken(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.driver != Driver::Empty)
    }
}

/// Fills the first `players` seats: `first` plays `fighter`, and bots play the fighters after it.
fn slots(
    content: &Content,
    first: Driver,
    fighter: Option<&str>,
    players: usize,
) -> [Slot; MAX_FIGHTERS] {
    let kinds = content.fighter_names();
    let place = kinds.iter().position(|kind| Some(*kind) == fighter).unwrap_or_default();
    std::array::from_fn(|seat| {
        let driver = match seat {
            0 => first,
            _ if seat < players => Driver::Bot(Level::Normal),
            _ => Driver::Empty,
        };
        Slot { driver, fighter: kinds[(place + seat) % kinds.len()].to_owned(), team: None }
    })
}

/// The activity of a match that is played on this machine alone.
#[derive(Component)]
struct Bout {
    game: Match,
    seats: Vec<Seated>,
    recording: Recording,
}

/// Where a seat's input comes from.
enum Seated {
    Person(Vec<InputDevice>),
    Bot(Box<Bot>),
}

fn act(
    chosen: On<Chosen<LocalAct>>,
    mut commands: Commands,
    mut plan: ResMut<Plan>,
    controls: Res<Controls>,
) {
    let Chosen { act, step } = *chosen;
    match act {
        LocalAct::Start => commands.run_system_cached_with(start, Purpose::Local),
        LocalAct::Spar => commands.run_system_cached_with(start, Purpose::Sparring),
        LocalAct::Driver(seat) => {
            let people = [InputDevice::Keyboard]
                .into_iter()
                .chain(controls.plugged_pads())
                .chain([InputDevice::SecondKeys])
                .map(Driver::Person);
            let bots = Level::ALL.iter().copied().map(Driver::Bot);
            let is_taken = |person: &Driver| {
                (0..MAX_FIGHTERS).any(|other| other != seat && plan.slots[other].driver == *person)
            };
            let people = people.filter(|person| !is_taken(person));
            let drivers: Vec<_> = [Driver::Empty].into_iter().chain(bots).chain(people).collect();
            plan.cycle(seat, step, &drivers, |slot| &mut slot.driver);
        }
        LocalAct::Team(seat) => plan.cycle(seat, step, &TEAMS, |slot| &mut slot.team),
    }
}

/// Starts a bot match behind any menu that has no match of its own. This also draws every material
/// once, so that no real match waits for a shader.
fn keep_a_backdrop(
    opened: On<Opened>,
    mut commands: Commands,
    bouts: Query<(), With<Bout>>,
    (show, paused): (Option<Res<OnShow>>, Res<Paused>),
) {
    let has_own_picture = paused.0 || matches!(opened.0, Screen::Match | Screen::Results);
    let has_backdrop =
        !bouts.is_empty() && show.is_some_and(|show| show.purpose == Purpose::Backdrop);
    if !has_own_picture && !has_backdrop {
        commands.end_activity();
        commands.run_system_cached_with(start, Purpose::Backdrop);
    }
}

/// Starts a local match, sparring or the backdrop.
pub(super) fn start(
    In(purpose): In<Purpose>,
    mut commands: Commands,
    (plan, library, settings): (Res<Plan>, Res<Library>, Res<Settings>),
    (options, storage, controls): (Res<Options>, Res<Storage>, Res<Controls>),
) {
    let slots = match purpose {
        Purpose::Backdrop if !options.draws => return,
        Purpose::Backdrop => slots(&library, Driver::Bot(Level::Normal), None, 3),
        Purpose::Sparring => slots(
            &library,
            Driver::Person(InputDevice::Keyboard),
            Some(settings.fighter(&library)),
            2,
        ),
        _ => plan.slots.clone(),
    };
    let plan = Plan { slots, terms: plan.terms.clone() };
    let mut bout = match Bout::new(purpose, &plan, &library) {
        Ok(bout) => bout,
        Err(cause) => return commands.say(cause),
    };
    if let Some(absence) = bout.absence(&controls) {
        return commands.say(absence);
    }
    let mut show =
        Show::new(purpose, bout.game.simulation(), bout.game.state(), plan.players(&settings));
    if purpose == Purpose::Local {
        bout.recording = Recording::start(&storage, &mut show);
    }
    commands.put_on(show, bout);
}

impl Bout {
    fn new(purpose: Purpose, plan: &Plan, content: &Content) -> Result<Self, String> {
        let person = |slot: &Slot| {
            if let Driver::Person(source) = slot.driver { Some(source) } else { None }
        };
        let people: Vec<_> = plan.taken().filter_map(person).collect();
        let fighters = plan.taken().map(|slot| &slot.fighter);
        let mut rules =
            content.rules(plan.arena(content), fighters).map_err(|error| error.to_string())?;
        for (entrant, slot) in rules.roster.iter_mut().zip(plan.taken()) {
            entrant.team = slot.team.map_or(entrant.team, Team::chosen);
        }
        if rules.roster.iter().all(|entrant| entrant.team == rules.roster[0].team) {
            return Err(tr!("two-sides"));
        }
        let seed = fastrand::u64(..);
        rules.seed = seed;
        let mut ruleset = plan.ruleset();
        if purpose != Purpose::Local {
            ruleset = Ruleset::new(None, ruleset.items);
        }
        content.apply_ruleset(&mut rules, &ruleset);
        rules.options.round_frames = plan.terms.round_frames.unwrap_or(rules.options.round_frames);
        if purpose != Purpose::Local {
            rules.options.kind = MatchKind::Endless;
            rules.options.countdown_frames = SHORT_COUNTDOWN_FRAMES;
        }
        let setup = MatchSetup::new(rules).map_err(|problem| problem.to_string())?;
        let seated = |(seat, slot): (Seat, &Slot)| match slot.driver {
            Driver::Bot(level) => Seated::Bot(Bot::new(seat, level, seed).into()),
            Driver::Person(InputDevice::Keyboard) => Seated::Person(
                InputDevice::all()
                    .filter(|source| *source == InputDevice::Keyboard || !people.contains(source))
                    .collect(),
            ),
            Driver::Person(source) => Seated::Person(vec![source]),
            Driver::Empty => Seated::Person(Vec::new()),
        };
        let seats = Seat::ALL.into_iter().zip(plan.taken()).map(seated).collect();
        Ok(Self {
            game: Match::local(Simulation::new(setup)).map_err(|error| error.to_string())?,
            seats,
            recording: default(),
        })
    }

    fn people(&self) -> impl Iterator<Item = &[InputDevice]> {
        self.seats.iter().filter_map(|seated| {
            if let Seated::Person(sources) = seated { Some(&sources[..]) } else { None }
        })
    }

    /// A message for the player if a seat's gamepad is unplugged.
    fn absence(&self, controls: &Controls) -> Option<String> {
        self.people().find_map(|sources| match *sources {
            [InputDevice::Pad(pad)] if !controls.plugged[pad] => {
                Some(tr!("unplugged", number = pad + 1))
            }
            _ => None,
        })
    }
}

/// Pauses the match when a gamepad is unplugged or the window loses focus.
fn wait_for_people(
    mut commands: Commands,
    mut focus: MessageReader<WindowFocused>,
    bout: Option<Single<&Bout>>,
    (controls, screen): (Res<Controls>, Res<State<Screen>>),
) {
    let is_away = focus.read().filter(|change| !change.focused).count() > 0;
    let Some(bout) = bout.filter(|bout| *screen == Screen::Match && bout.people().next().is_some())
    else {
        return;
    };
    if let Some(reason) = bout.absence(&controls).or(is_away.then(|| tr!("away"))) {
        commands.spring(Screen::Pause);
        commands.say(reason);
    }
}

/// Plays the ticks that are due, copies the result into the display, and records it.
fn play(
    mut commands: Commands,
    mut bout: Single<&mut Bout>,
    mut show: If<ResMut<OnShow>>,
    mut controls: ResMut<Controls>,
    time: PlayTime,
) {
    let Bout { game, seats, recording } = &mut **bout;
    let simulation = game.simulation().clone();
    let result = game.advance(time.delta(), |seat, state| match &mut seats[seat.index()] {
        Seated::Person(sources) => controls.sample(seat, sources.iter().copied()),
        Seated::Bot(bot) => bot.input(state, simulation.setup(), simulation.colliders()),
    });
    if let Err(error) = result {
        return commands.give_up(error);
    }
    let frames = show.follow(game);
    let mut complaint = recording.record(&mut show, &frames);
    if game.is_over() {
        complaint = complaint.or(recording.finish(&mut show));
        commands.end_activity();
        commands.open(Screen::Results);
    }
    if let Some(complaint) = complaint {
        commands.say(complaint);
    }
}
