//! Matches on this machine alone: local play, sparring, and the bots behind the menus.

use bevy::prelude::*;
use coyote_bot::{Bot, Level};
use coyote_content::{Content, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{MAX_FIGHTERS, MatchSetup, Seat, Team};
use coyote_gauntlet::Stage;
use coyote_rollback::{Match, Simulation};

use super::activation::{Activated, TEAMS};
use super::config::{MatchConfig, PlayerKind, Slot, slots};
use super::library::Library;
use super::online::Online;
use super::screen::{
    AdvanceSet, CurrentDisplay, FlowCommands, Paused, PlayTime, Screen, ScreenOpened,
};
use crate::controls::{Controls, InputDevice};
use crate::display::{MatchDisplay, Purpose};
use crate::options::Options;
use crate::platform::Storage;
use crate::session::Recording;
use crate::settings::Settings;
use crate::words::tr;

/// The countdown before an endless match, such as sparring or training.
pub(super) const SHORT_COUNTDOWN_FRAMES: u16 = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(on_action).add_observer(ensure_backdrop).add_systems(
        Update,
        (follow_arena, pause_if_unplugged, advance).chain().in_set(AdvanceSet),
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalAction {
    Start,
    /// Fight a bot at once, whatever has been set up.
    Quick,
    /// Fight a bot while waiting in a room.
    Spar,
    PlayerKind(usize),
    Team(usize),
}

/// The activity of a match that is played on this machine alone.
#[derive(Component)]
struct LocalMatch {
    game: Match,
    seats: Vec<InputSource>,
    recording: Recording,
}

/// Where a seat's input comes from.
enum InputSource {
    Devices(Vec<InputDevice>),
    Bot(Box<Bot>),
}

fn on_action(
    activated: On<Activated<LocalAction>>,
    mut commands: Commands,
    mut config: ResMut<MatchConfig>,
    controls: Res<Controls>,
) {
    let Activated { action, step } = *activated;
    match action {
        LocalAction::Start => commands.run_system_cached_with(start, Purpose::Local),
        LocalAction::Quick => commands.run_system_cached(start_quick_fight),
        LocalAction::Spar => commands.run_system_cached_with(start, Purpose::Sparring),
        LocalAction::PlayerKind(index) => {
            let humans = [InputDevice::Keyboard]
                .into_iter()
                .chain(controls.plugged_pads())
                .chain([InputDevice::SecondKeys])
                .map(PlayerKind::Human);
            let bots = Level::ALL.iter().copied().map(PlayerKind::Bot);
            let is_taken = |human: &PlayerKind| {
                (0..MAX_FIGHTERS)
                    .any(|other| other != index && config.slots[other].player_kind == *human)
            };
            let humans = humans.filter(|human| !is_taken(human));
            let player_kinds: Vec<_> =
                [PlayerKind::Empty].into_iter().chain(bots).chain(humans).collect();
            config.cycle(index, step, &player_kinds, |slot| &mut slot.player_kind);
        }
        LocalAction::Team(index) => config.cycle(index, step, &TEAMS, |slot| &mut slot.team),
    }
}

/// Starts a bot match behind any menu that has no match of its own. This also draws every material
/// once, so that no real match waits for a shader.
fn ensure_backdrop(
    opened: On<ScreenOpened>,
    mut commands: Commands,
    local_matches: Query<(), With<LocalMatch>>,
    (display, paused): (Option<Res<CurrentDisplay>>, Res<Paused>),
) {
    let keeps_match = paused.0 || matches!(opened.0, Screen::Match | Screen::Results);
    let has_backdrop = !local_matches.is_empty()
        && display.is_some_and(|display| display.purpose == Purpose::Backdrop);
    if !keeps_match && !has_backdrop {
        commands.end_activity();
        commands.run_system_cached_with(start, Purpose::Backdrop);
    }
}

/// Has the match behind the lobby be in the arena of the next.
fn follow_arena(
    mut commands: Commands,
    (online, library): (If<Res<Online>>, Res<Library>),
    display: If<Res<CurrentDisplay>>,
    mut tried: Local<(u32, String)>,
) {
    if display.purpose == Purpose::Backdrop {
        let wanted = (display.scene_id, online.room.plan(&library).arena);
        if display.arena().0 != wanted.1 && *tried != wanted {
            *tried = wanted;
            commands.run_system_cached_with(start, Purpose::Backdrop);
        }
    }
}

/// Starts a local match, sparring or the backdrop.
pub(super) fn start(
    In(purpose): In<Purpose>,
    mut commands: Commands,
    (config, library): (Res<MatchConfig>, Res<Library>),
    (options, settings, online): (Res<Options>, Res<Settings>, Option<Res<Online>>),
) {
    let player = (PlayerKind::Human(InputDevice::Keyboard), Some(settings.fighter(&library)));
    let slots = match purpose {
        Purpose::Backdrop if !options.draws => return,
        Purpose::Backdrop => {
            slots(&library, (PlayerKind::Bot(Level::Normal), None), Level::Normal, 3)
        }
        Purpose::Sparring => slots(&library, player, Level::Normal, 2),
        _ => config.slots.clone(),
    };
    let mut config = MatchConfig { slots, terms: config.terms.clone() };
    config.terms.arena = online.map(|it| it.room.plan(&library).arena).or(config.terms.arena);
    commands.run_system_cached_with(play, Request::new(purpose, config));
}

fn start_quick_fight(
    mut commands: Commands,
    (config, library): (Res<MatchConfig>, Res<Library>),
    (options, settings): (Res<Options>, Res<Settings>),
) {
    let config = config.quick(&library, &options, &settings);
    let request = Request { is_quick_fight: true, ..Request::new(Purpose::Local, config) };
    commands.run_system_cached_with(play, request);
}

/// A match to start.
pub(super) struct Request {
    pub purpose: Purpose,
    pub config: MatchConfig,
    pub is_quick_fight: bool,
    pub stage: Option<Stage>,
}

impl Request {
    pub fn new(purpose: Purpose, config: MatchConfig) -> Self {
        Self { purpose, config, is_quick_fight: false, stage: None }
    }
}

pub(super) fn play(
    In(Request { purpose, config, is_quick_fight, stage }): In<Request>,
    mut commands: Commands,
    (library, settings): (Res<Library>, Res<Settings>),
    (storage, controls): (Res<Storage>, Res<Controls>),
) {
    let mut local = match LocalMatch::new(purpose, &config, &library) {
        Ok(local) => local,
        Err(cause) => return commands.notify(cause),
    };
    if let Some(notice) = local.missing_gamepad(&controls) {
        return commands.notify(notice);
    }
    let mut display = MatchDisplay::new(
        purpose,
        local.game.simulation(),
        local.game.state(),
        config.players(&settings),
    );
    display.is_quick_fight = is_quick_fight;
    display.stage = stage;
    if purpose == Purpose::Local {
        local.recording = Recording::start(&storage, &mut display);
    }
    commands.start_activity(display, local);
}

impl LocalMatch {
    fn new(purpose: Purpose, config: &MatchConfig, content: &Content) -> Result<Self, String> {
        let human = |slot: &Slot| {
            if let PlayerKind::Human(device) = slot.player_kind { Some(device) } else { None }
        };
        let humans: Vec<_> = config.taken().filter_map(human).collect();
        let fighters = config.taken().map(|slot| &slot.fighter);
        let mut rules =
            content.rules(config.arena(content), fighters).map_err(|error| error.to_string())?;
        for (entrant, slot) in rules.roster.iter_mut().zip(config.taken()) {
            entrant.team = slot.team.map_or(entrant.team, Team::chosen);
        }
        if rules.roster.iter().all(|entrant| entrant.team == rules.roster[0].team) {
            return Err(tr!("two-sides"));
        }
        let seed = fastrand::u64(..);
        rules.seed = seed;
        let mut ruleset = config.ruleset();
        if purpose != Purpose::Local {
            ruleset = Ruleset::new(None, ruleset.items);
        }
        content.apply_ruleset(&mut rules, &ruleset);
        rules.options.round_frames =
            config.terms.round_frames.unwrap_or(rules.options.round_frames);
        if purpose != Purpose::Local {
            rules.options.kind = MatchKind::Endless;
            rules.options.countdown_frames = SHORT_COUNTDOWN_FRAMES;
        }
        let setup = MatchSetup::new(rules).map_err(|problem| problem.to_string())?;
        let input_source = |(seat, slot): (Seat, &Slot)| match slot.player_kind {
            PlayerKind::Bot(level) => InputSource::Bot(Bot::new(seat, level, seed).into()),
            PlayerKind::Human(InputDevice::Keyboard) => InputSource::Devices(
                InputDevice::all()
                    .filter(|device| *device == InputDevice::Keyboard || !humans.contains(device))
                    .collect(),
            ),
            PlayerKind::Human(device) => InputSource::Devices(vec![device]),
            PlayerKind::Empty => InputSource::Devices(Vec::new()),
        };
        let seats = Seat::ALL.into_iter().zip(config.taken()).map(input_source).collect();
        Ok(Self {
            game: Match::local(Simulation::new(setup)).map_err(|error| error.to_string())?,
            seats,
            recording: default(),
        })
    }

    fn humans(&self) -> impl Iterator<Item = &[InputDevice]> {
        self.seats.iter().filter_map(|input_source| {
            if let InputSource::Devices(devices) = input_source { Some(&devices[..]) } else { None }
        })
    }

    /// A message for the player if a seat's gamepad is unplugged.
    fn missing_gamepad(&self, controls: &Controls) -> Option<String> {
        self.humans().find_map(|devices| match *devices {
            [InputDevice::Pad(pad)] if !controls.plugged[pad] => {
                Some(tr!("unplugged", number = pad + 1))
            }
            _ => None,
        })
    }
}

fn pause_if_unplugged(
    mut commands: Commands,
    local: Single<&LocalMatch>,
    (controls, screen): (Res<Controls>, Res<State<Screen>>),
) {
    if let Some(reason) = local.missing_gamepad(&controls).filter(|_| *screen == Screen::Match) {
        commands.interrupt_with(Screen::Pause);
        commands.notify(reason);
    }
}

/// Plays the ticks that are due, copies the result into the display, and records it.
fn advance(
    mut commands: Commands,
    mut local: Single<&mut LocalMatch>,
    mut display: If<ResMut<CurrentDisplay>>,
    mut controls: ResMut<Controls>,
    time: PlayTime,
) {
    let LocalMatch { game, seats, recording } = &mut **local;
    let simulation = game.simulation().clone();
    let result = game.advance(time.delta(), |seat, state| match &mut seats[seat.index()] {
        InputSource::Devices(devices) => controls.sample(seat, devices.iter().copied()),
        InputSource::Bot(bot) => bot.input(state, simulation.setup(), simulation.colliders()),
    });
    if let Err(error) = result {
        return commands.abort_activity(error);
    }
    let frames = display.sync_with(game, |seat| match seats.get(seat.index())? {
        InputSource::Devices(devices) => Some(controls.peek(seat, devices.iter().copied())),
        InputSource::Bot(_) => None,
    });
    let mut notice = recording.record(&mut display, &frames);
    if game.is_over() {
        notice = notice.or(recording.finish(&mut display));
        commands.end_activity();
        commands.open_screen(Screen::Results);
    }
    if let Some(notice) = notice {
        commands.notify(notice);
    }
}
