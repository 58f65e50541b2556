//! Training against a dummy, practice under lag, and taking over a replay.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use coyote_bot::Level;
use coyote_content::{Content, Document, Ruleset};
use coyote_core::data::MatchKind;
use coyote_core::{MatchSetup, Phase, Seat};
use coyote_lab::{Dummy, LabError, LinkFaults, Practice, Scenario, ScenarioRun, Training};
use coyote_rollback::{Match, Simulation};

use super::choice::{Chosen, Step};
use super::library::Library;
use super::local::{Plan, SHORT_COUNTDOWN_FRAMES};
use super::playback::{self, Playback};
use super::screen::{Advance, Flow, OnShow, PlayTime, Screen};
use super::tools::{SPEEDS, Tool, export};
use crate::controls::{Controls, InputDevice};
use crate::settings::Settings;
use crate::show::{Purpose, Show};
use crate::words::{of_content, tr};

const PLAYER: Seat = Seat::ALL[0];
const PINGS_MS: [u16; 8] = [0, 30, 60, 100, 150, 200, 250, 350];
const LOSSES_PERCENT: [u8; 6] = [0, 1, 5, 10, 15, 30];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act).add_observer(use_tool).add_observer(take_over);
    app.add_systems(Update, (train, practise).in_set(Advance));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabAct {
    Train,
    Practise,
    Items,
    Ping,
    Loss,
    BackToReplay,
}

/// The choices on the Training screen, other than the player's fighter and the arena.
#[derive(Resource)]
pub struct TrainingPlan {
    pub foe: String,
    pub has_items: bool,
    pub ping_ms: u16,
    pub loss_percent: u8,
}

impl TrainingPlan {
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
pub struct Drill {
    #[deref]
    training: Training,
    /// The replay that was taken over, to go back to.
    source: Option<Playback>,
    /// Whether the rules came from a replay or a scenario, so that content changes do not reload
    /// them.
    has_own_rules: bool,
}

/// The activity of fighting a bot over a simulated network link.
#[derive(Component, Deref, DerefMut)]
pub struct Lagged(Practice);

impl Drill {
    pub fn is_takeover(&self) -> bool {
        self.source.is_some()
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
            of_content("habit", self.dummy().name(), self.dummy().name())
        }
    }
}

/// The resources that decide the fighters and the arena of training and practice.
#[derive(SystemParam)]
pub(super) struct Duel<'w> {
    library: Res<'w, Library>,
    settings: Res<'w, Settings>,
    plan: Res<'w, Plan>,
    training: Res<'w, TrainingPlan>,
}

impl Duel<'_> {
    fn simulation(&self) -> Result<Simulation, LabError> {
        let fighters = [self.settings.fighter(&self.library), &self.training.foe];
        let mut rules = self.library.rules(self.plan.arena(&self.library), fighters)?;
        self.library.apply_ruleset(&mut rules, &Ruleset::new(None, self.training.has_items));
        rules.options.kind = MatchKind::Endless;
        rules.options.countdown_frames = SHORT_COUNTDOWN_FRAMES;
        Ok(Simulation::new(MatchSetup::new(rules)?))
    }

    fn show(&self, purpose: Purpose, game: &Match, foe: &str) -> Show {
        let name =
            Some(coyote_net::clean_name(self.settings.name())).filter(|name| !name.is_empty());
        let players =
            [(name.unwrap_or_else(|| tr!("player", number = 1)), true), (foe.to_owned(), false)];
        Show::new(purpose, game.simulation(), game.state(), players.into_iter())
    }
}

fn act(
    chosen: On<Chosen<LabAct>>,
    mut commands: Commands,
    mut plan: ResMut<TrainingPlan>,
    (lagged, drill): (Option<Single<&mut Lagged>>, Option<Single<&mut Drill>>),
) {
    let Chosen { act, step } = *chosen;
    match act {
        LabAct::Train => commands.run_system_cached(start_training),
        LabAct::Practise => commands.run_system_cached(start_practice),
        LabAct::Items => plan.has_items = !plan.has_items,
        LabAct::Ping => plan.ping_ms = step.through(&PINGS_MS, plan.ping_ms),
        LabAct::Loss => plan.loss_percent = step.through(&LOSSES_PERCENT, plan.loss_percent),
        LabAct::BackToReplay => match drill.and_then(|mut drill| drill.source.take()) {
            Some(source) => playback::resume(&mut commands, source.frozen()),
            None => commands.open(Screen::Training),
        },
    }
    if let Some(mut lagged) = lagged.filter(|_| matches!(act, LabAct::Ping | LabAct::Loss)) {
        lagged.set_faults(plan.faults()).unwrap_or_else(|error| commands.apologise(error));
    }
}

fn start_training(mut commands: Commands, duel: Duel) {
    match duel.simulation().and_then(|simulation| Training::new(&simulation, PLAYER)) {
        Ok(training) => {
            commands.put_on(
                duel.show(Purpose::Training, training.game(), &tr!("dummy")),
                Drill { training, source: None, has_own_rules: false },
            );
        }
        Err(error) => commands.apologise(error),
    }
}

fn start_practice(mut commands: Commands, duel: Duel) {
    let faults = duel.training.faults();
    let seed = fastrand::u64(..);
    match duel
        .simulation()
        .and_then(|simulation| Practice::new(&simulation, PLAYER, Level::Normal, faults, seed))
    {
        Ok(practice) => commands.put_on(
            duel.show(Purpose::Practice, practice.game(), &tr!("bot-normal")),
            Lagged(practice),
        ),
        Err(error) => commands.apologise(error),
    }
}

/// Turns a replay into training from its current frame, with the player in the chosen seat.
fn take_over(
    chosen: On<Chosen<Tool>>,
    mut commands: Commands,
    playback: Single<(Entity, &mut Playback)>,
    show: Res<OnShow>,
) {
    let Tool::TakeOver(seat) = chosen.act else { return };
    if !chosen.act.is_offered(&show) {
        return;
    }
    let (entity, mut playback) = playback.into_inner();
    let position = playback.position();
    let timeline = match playback.timeline() {
        Ok(timeline) => timeline,
        Err(message) => return commands.say(message),
    };
    let mut training = match timeline.take_over(position, seat) {
        Ok(training) if is_decided(training.game()) => {
            return commands.say(tr!("takeover-too-late"));
        }
        Ok(training) => training,
        Err(error) => return commands.apologise(error),
    };
    training.set_paused(playback.is_frozen);
    let players = Seat::ALL
        .into_iter()
        .zip(&show.players)
        .map(|(other, player)| (player.name.clone(), other == seat));
    let show = Show::new(
        Purpose::Training,
        training.game().simulation(),
        training.game().state(),
        players,
    );
    commands.queue(move |world: &mut World| {
        let source = world.entity_mut(entity).take();
        world.commands().put_on(show, Drill { training, source, has_own_rules: true });
    });
}

/// Whether the match has been won, so that no fighter will move again.
fn is_decided(game: &Match) -> bool {
    let (setup, state) = (game.simulation().setup(), game.state());
    let has_won =
        |seat| state.fighter(seat).wins() >= u16::from(setup.rules().options.rounds_to_win);
    let is_won = setup.rules().options.kind == MatchKind::Match && setup.seats().any(has_won);
    is_won || matches!(state.phase(), Phase::MatchOver(_))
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
    let show = Show::new(
        Purpose::Training,
        training.game().simulation(),
        training.game().state(),
        players,
    );
    commands.put_on(show, Drill { training, source: None, has_own_rules: true });
    commands.say(tr!("scenario-frozen"));
    for message in scenario.checksum_warning.iter().cloned().chain(run.failures()) {
        commands.say(message);
    }
    Ok(())
}

/// Reloads running training with the current content. Returns whether there was any to reload.
pub(super) fn retrain(
    duel: Duel,
    drill: Option<Single<&mut Drill>>,
    show: Option<ResMut<OnShow>>,
) -> Result<bool, LabError> {
    let (Some(mut drill), Some(mut show)) = (drill.filter(|drill| !drill.has_own_rules), show)
    else {
        return Ok(false);
    };
    drill.reload(&duel.simulation()?)?;
    show.simulation = drill.game().simulation().clone();
    show.insight.forget();
    show.cut_to(drill.game().simulation().view(drill.game().state()));
    show.renew();
    Ok(true)
}

fn use_tool(
    chosen: On<Chosen<Tool>>,
    mut commands: Commands,
    mut drill: Single<&mut Drill>,
    mut controls: ResMut<Controls>,
) {
    match chosen.act {
        Tool::Export => commands.run_system_cached_with(export, drill.export()),
        Tool::Save => {
            drill.save();
            commands.say(tr!("position-saved"));
        }
        tool => steer(&mut drill, tool, chosen.step, &mut controls)
            .unwrap_or_else(|error| commands.apologise(error)),
    }
}

fn steer(
    training: &mut Training,
    tool: Tool,
    step: Step,
    controls: &mut Controls,
) -> Result<(), LabError> {
    match tool {
        Tool::Freeze => training.set_paused(!training.is_paused()),
        Tool::Frame if step == Step::Back => drop(training.step_back()?),
        Tool::Frame => training.step_forward(controls.sample_step(training.driven()))?,
        Tool::Speed => training.set_speed(step.through(&SPEEDS, training.speed())),
        Tool::Restore => training.restore()?,
        Tool::Reset => training.reset()?,
        Tool::Dummy if training.is_following() => training.stop_following(),
        Tool::Dummy => training.set_dummy(step.through(Dummy::ALL, training.dummy())),
        Tool::Record if training.is_recording() => training.stop_recording(),
        Tool::Record => training.start_recording()?,
        _ => {}
    }
    Ok(())
}

fn train(
    mut commands: Commands,
    mut drill: Single<&mut Drill>,
    show: If<ResMut<OnShow>>,
    mut controls: ResMut<Controls>,
    time: PlayTime,
) {
    if let Err(error) =
        drill.advance(time.delta(), |seat, _| controls.sample(seat, InputDevice::all()))
    {
        return commands.give_up(error);
    }
    let OnShow(show) = show.0.into_inner();
    show.follow(drill.game_mut());
    show.share = drill.share_of_tick();
    // Training can go back in time, so even final frames can be undone.
    for (player, fighter) in show.players.iter_mut().zip(&show.view.fighters) {
        player.rounds = fighter.wins;
    }
    show.winner = None;
    show.insight.see(drill.overlay().clone());
    show.insight.tell(drill.verdicts());
}

fn practise(
    mut commands: Commands,
    mut lagged: Single<&mut Lagged>,
    mut show: If<ResMut<OnShow>>,
    mut controls: ResMut<Controls>,
    time: PlayTime,
) {
    match lagged.advance(time.delta(), |seat, _| controls.sample(seat, InputDevice::all())) {
        Ok(()) => drop(show.follow(lagged.game_mut())),
        Err(error) => commands.give_up(error),
    }
}
