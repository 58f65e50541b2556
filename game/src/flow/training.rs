//! Training against a dummy, practice under lag, and taking over a replay.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use coyote_bot::Level;
use coyote_content::{Content, Document, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{MatchSetup, Seat};
use coyote_lab::{Dummy, LabError, LinkFaults, Practice, Scenario, ScenarioRun, Training};
use coyote_rollback::{Match, Simulation};

use super::activation::{Activated, Step};
use super::config::MatchConfig;
use super::library::Library;
use super::local::SHORT_COUNTDOWN_FRAMES;
use super::playback::{self, Playback};
use super::screen::{AdvanceSet, CurrentDisplay, FlowCommands, PlayTime, Screen};
use super::tools::{SPEEDS, Tool, export};
use crate::controls::{Controls, InputDevice};
use crate::display::{MatchDisplay, Purpose};
use crate::settings::Settings;
use crate::words::{content_text, tr};

const PLAYER: Seat = Seat::ALL[0];
const PINGS_MS: [u16; 8] = [0, 30, 60, 100, 150, 200, 250, 350];
const LOSSES_PERCENT: [u8; 6] = [0, 1, 5, 10, 15, 30];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(on_action).add_observer(use_tool).add_observer(take_over);
    app.add_systems(Update, (advance_training, advance_practice).in_set(AdvanceSet));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabAction {
    Train,
    Practise,
    Items,
    Ping,
    Loss,
    BackToReplay,
}

/// The choices on the Training screen, other than the player's fighter and the arena.
#[derive(Resource)]
pub struct TrainingConfig {
    pub foe: String,
    pub has_items: bool,
    pub ping_ms: u16,
    pub loss_percent: u8,
}

impl TrainingConfig {
    pub fn new(content: &Content) -> Self {
        Self {
            foe: content.fighter_names()[0].to_owned(),
            has_items: false,
            ping_ms: 150,
            loss_percent: 5,
        }
    }

    fn faults(&self) -> LinkFaults {
        let ping = Duration::from_millis(self.ping_ms.into());
        LinkFaults {
            round_trip: ping,
            jitter: ping / 10,
            loss: f64::from(self.loss_percent) / 100.0,
        }
    }
}

/// The activity of training against a dummy.
#[derive(Component, Deref, DerefMut)]
pub struct TrainingMatch {
    #[deref]
    training: Training,
    /// The replay that was taken over, to go back to.
    device: Option<Playback>,
    /// Whether the rules came from a replay or a scenario, so that content changes do not reload
    /// them.
    has_fixed_rules: bool,
}

/// The activity of fighting a bot over a simulated network link.
#[derive(Component, Deref, DerefMut)]
pub struct PracticeMatch(Practice);

impl TrainingMatch {
    pub fn is_takeover(&self) -> bool {
        self.device.is_some()
    }

    pub fn is_decided(&self) -> bool {
        is_decided(self.game())
    }

    pub fn dummy_name(&self) -> String {
        if self.is_recording() {
            tr!("recording")
        } else if self.is_following() {
            tr!("as-recorded")
        } else if self.dummy() == Dummy::Playback && !self.has_recording() {
            tr!("nothing-recorded")
        } else {
            content_text("habit", self.dummy().name(), self.dummy().name())
        }
    }
}

/// The resources that decide the fighters and the arena of training and practice.
#[derive(SystemParam)]
pub(super) struct TrainingSetup<'w> {
    library: Res<'w, Library>,
    settings: Res<'w, Settings>,
    config: Res<'w, MatchConfig>,
    training: Res<'w, TrainingConfig>,
}

impl TrainingSetup<'_> {
    fn simulation(&self) -> Result<Simulation, LabError> {
        let fighters = [self.settings.fighter(&self.library), &self.training.foe];
        let mut rules = self.library.rules(self.config.arena(&self.library), fighters)?;
        self.library.apply_ruleset(&mut rules, &Ruleset::new(None, self.training.has_items));
        rules.options.kind = MatchKind::Endless;
        rules.options.countdown_frames = SHORT_COUNTDOWN_FRAMES;
        Ok(Simulation::new(MatchSetup::new(rules)?))
    }

    fn display(&self, purpose: Purpose, game: &Match, foe: &str) -> MatchDisplay {
        let name =
            Some(coyote_net::clean_name(self.settings.name())).filter(|name| !name.is_empty());
        let players =
            [(name.unwrap_or_else(|| tr!("player", number = 1)), true), (foe.to_owned(), false)];
        MatchDisplay::new(purpose, game.simulation(), game.state(), players.into_iter())
    }
}

fn on_action(
    activated: On<Activated<LabAction>>,
    mut commands: Commands,
    mut config: ResMut<TrainingConfig>,
    (practice, training): (Option<Single<&mut PracticeMatch>>, Option<Single<&mut TrainingMatch>>),
) {
    let Activated { action, step } = *activated;
    match action {
        LabAction::Train => commands.run_system_cached(start_training),
        LabAction::Practise => commands.run_system_cached(start_practice),
        LabAction::Items => config.has_items = !config.has_items,
        LabAction::Ping => config.ping_ms = step.cycle(&PINGS_MS, config.ping_ms),
        LabAction::Loss => config.loss_percent = step.cycle(&LOSSES_PERCENT, config.loss_percent),
        LabAction::BackToReplay => match training.and_then(|mut training| training.device.take()) {
            Some(device) => playback::resume(&mut commands, device.frozen()),
            None => commands.open_screen(Screen::Training),
        },
    }
    if let Some(mut practice) =
        practice.filter(|_| matches!(action, LabAction::Ping | LabAction::Loss))
    {
        practice.set_faults(config.faults()).unwrap_or_else(|error| commands.report_error(error));
    }
}

fn start_training(mut commands: Commands, setup: TrainingSetup) {
    match setup.simulation().and_then(|simulation| Training::new(&simulation, PLAYER)) {
        Ok(training) => {
            commands.start_activity(
                setup.display(Purpose::Training, training.game(), &tr!("dummy")),
                TrainingMatch { training, device: None, has_fixed_rules: false },
            );
        }
        Err(error) => commands.report_error(error),
    }
}

fn start_practice(mut commands: Commands, setup: TrainingSetup) {
    let faults = setup.training.faults();
    let seed = fastrand::u64(..);
    match setup
        .simulation()
        .and_then(|simulation| Practice::new(&simulation, PLAYER, Level::Normal, faults, seed))
    {
        Ok(practice) => commands.start_activity(
            setup.display(Purpose::Practice, practice.game(), &tr!("bot-normal")),
            PracticeMatch(practice),
        ),
        Err(error) => commands.report_error(error),
    }
}

/// Turns a replay into training from its current frame, with the player in the chosen seat.
fn take_over(
    activated: On<Activated<Tool>>,
    mut commands: Commands,
    playback: Single<(Entity, &mut Playback)>,
    display: Res<CurrentDisplay>,
) {
    let Tool::TakeOver(seat) = activated.action else { return };
    if !activated.action.is_offered(&display) {
        return;
    }
    let (entity, mut playback) = playback.into_inner();
    let position = playback.position();
    let timeline = match playback.timeline() {
        Ok(timeline) => timeline,
        Err(message) => return commands.notify(message),
    };
    let mut training = match timeline.take_over(position, seat) {
        Ok(training) if is_decided(training.game()) => {
            return commands.notify(tr!("takeover-too-late"));
        }
        Ok(training) => training,
        Err(error) => return commands.report_error(error),
    };
    training.set_paused(playback.is_frozen);
    let players = Seat::ALL
        .into_iter()
        .zip(&display.players)
        .map(|(other, player)| (player.name.clone(), other == seat));
    let display = MatchDisplay::new(
        Purpose::Training,
        training.game().simulation(),
        training.game().state(),
        players,
    );
    commands.queue(move |world: &mut World| {
        let device = world.entity_mut(entity).take();
        world
            .commands()
            .start_activity(display, TrainingMatch { training, device, has_fixed_rules: true });
    });
}

/// Plays a scenario through, and hands its first seat to the player, with time frozen at its end.
pub(super) fn open_scenario(
    commands: &mut Commands,
    document: &Document,
    content: &Content,
) -> Result<(), LabError> {
    let scenario = Scenario::read(document, content)?;
    let mut run = ScenarioRun::new(&scenario);
    let inputs = run.finish();
    let mut training = Training::take_over(scenario.simulation(), *run.state(), PLAYER, &inputs)?;
    training.set_paused(true);
    let players = scenario
        .setup
        .seats()
        .map(|seat| (tr!("player", number = seat.index() + 1), seat == PLAYER));
    let display = MatchDisplay::new(
        Purpose::Training,
        training.game().simulation(),
        training.game().state(),
        players,
    );
    commands
        .start_activity(display, TrainingMatch { training, device: None, has_fixed_rules: true });
    commands.notify(tr!("scenario-frozen"));
    for message in scenario.checksum_warning.iter().cloned().chain(run.failures()) {
        commands.notify(message);
    }
    Ok(())
}

/// Reloads running training with the current content. Returns whether there was any to reload.
pub(super) fn reload_training(
    setup: TrainingSetup,
    training: Option<Single<&mut TrainingMatch>>,
    display: Option<ResMut<CurrentDisplay>>,
) -> Result<bool, LabError> {
    let (Some(mut training), Some(mut display)) =
        (training.filter(|training| !training.has_fixed_rules), display)
    else {
        return Ok(false);
    };
    training.reload(&setup.simulation()?)?;
    display.simulation = training.game().simulation().clone();
    display.overlay.clear();
    display.cut_to(training.game().simulation().view(training.game().state()));
    display.invalidate_scene();
    Ok(true)
}

fn use_tool(
    activated: On<Activated<Tool>>,
    mut commands: Commands,
    mut training: Single<&mut TrainingMatch>,
    mut controls: ResMut<Controls>,
) {
    match activated.action {
        Tool::Export => commands.run_system_cached_with(export, training.export()),
        Tool::Save => {
            training.save();
            commands.notify(tr!("position-saved"));
        }
        tool => apply_tool(&mut training, tool, activated.step, &mut controls)
            .unwrap_or_else(|error| commands.report_error(error)),
    }
}

fn apply_tool(
    training: &mut Training,
    tool: Tool,
    step: Step,
    controls: &mut Controls,
) -> Result<(), LabError> {
    match tool {
        Tool::Freeze => training.set_paused(!training.is_paused()),
        Tool::Frame if step == Step::Previous => drop(training.step_back()?),
        Tool::Frame => training.step_forward(controls.sample_step(training.driven()))?,
        Tool::Speed => training.set_speed(step.cycle(&SPEEDS, training.speed())),
        Tool::Restore => training.restore()?,
        Tool::Reset => training.reset()?,
        Tool::Dummy if training.is_following() => training.stop_following(),
        Tool::Dummy => training.set_dummy(step.cycle(Dummy::ALL, training.dummy())),
        Tool::Record if training.is_recording() => training.stop_recording(),
        Tool::Record => training.start_recording()?,
        _ => {}
    }
    Ok(())
}

fn advance_training(
    mut commands: Commands,
    mut training: Single<&mut TrainingMatch>,
    display: If<ResMut<CurrentDisplay>>,
    mut controls: ResMut<Controls>,
    time: PlayTime,
) {
    if let Err(error) =
        training.advance(time.delta(), |seat, _| controls.sample(seat, InputDevice::all()))
    {
        return commands.abort_activity(error);
    }
    let CurrentDisplay(display) = display.0.into_inner();
    let driven = training.driven();
    let held = |seat| (seat == driven).then(|| controls.peek(seat, InputDevice::all()));
    display.sync_with(training.game_mut(), held);
    if training.is_paused() {
        display.tick_offset = 0.0;
    }
    // Training can go back in time, so even final frames can be undone.
    for (player, fighter) in display.players.iter_mut().zip(&display.view.fighters) {
        player.rounds_won = fighter.wins;
    }
    display.winner = None;
    display.overlay.push(training.overlay().clone());
    display.overlay.set_verdicts(training.verdicts());
}

fn advance_practice(
    mut commands: Commands,
    mut practice: Single<&mut PracticeMatch>,
    mut display: If<ResMut<CurrentDisplay>>,
    mut controls: ResMut<Controls>,
    time: PlayTime,
) {
    match practice.advance(time.delta(), |seat, _| controls.sample(seat, InputDevice::all())) {
        Ok(()) => drop(display.sync_with(practice.game_mut(), |_| None)),
        Err(error) => commands.abort_activity(error),
    }
}

/// Whether no fighter will move again.
fn is_decided(game: &Match) -> bool {
    coyote_core::is_match_decided(game.state(), game.simulation().setup())
}
