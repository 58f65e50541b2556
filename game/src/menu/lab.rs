//! Training, the list of replays, and the pause menu with its tools.

use std::collections::BTreeMap;

use bevy::prelude::*;
use coyote_core::Seat;

use super::act::Act;
use super::book::add_page;
use super::page::{Item, Line, Page, Panel, column};
use super::parts::{Guide, on_or_off};
use crate::flow::{
    Drill, LabAct, LocalAct, OnShow, Plan, Playback, REPLAYS_PER_PAGE, ReplayAct, RoomAct, Screen, Shelf, Tool,
    TrainingPlan, clock, speed_name,
};
use crate::platform::{IS_WEB, Storage};
use crate::show::{Purpose, Show};
use crate::theme::titled;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Training, training);
    add_page(app, Screen::Replays, replays);
    add_page(app, Screen::Pause, pause);
}

fn training(plan: Res<Plan>, training: Res<TrainingPlan>, guide: Guide) -> Page {
    let [ping, loss] = link_items(&training);
    let rows = column([
        Item::button("Train against a dummy", Act::Lab(LabAct::Train)),
        guide.fighter_item(),
        Item::choice("Opponent", titled(&training.foe), Act::Lab(LabAct::Foe)),
        Item::choice("Arena", titled(plan.arena(&guide.library)), Act::Local(LocalAct::Arena)),
        Item::choice("Items", on_or_off(training.has_items), Act::Lab(LabAct::Items)),
        Item::button("Fight a bot under lag", Act::Lab(LabAct::Practise)),
        ping,
        loss,
        Item::button("Back", Act::Open(Screen::Title)),
    ]);
    let panels = vec![guide.arena_panel(plan.arena(&guide.library)), guide.fighter_panel(guide.own_fighter())];
    let subheading = "See every hitbox, and learn why it missed.".into();
    Page { heading: &["TRAINING"], subheading, rows, panels, back: Some(Act::Open(Screen::Title)), ..default() }
}

fn replays(shelf: Res<Shelf>, storage: Res<Storage>) -> Page {
    let (Shelf { names, page }, back) = (&*shelf, Act::Open(Screen::Title));
    let row = |(place, name): (usize, &String)| {
        let play = Item::button(
            name.replace('_', " ").chars().take(36).collect::<String>(),
            Act::Replay(ReplayAct::Play(place)),
        );
        [play].into_iter().chain(IS_WEB.then(|| Item::aside("Save", Act::Replay(ReplayAct::Download(place))))).collect()
    };
    let mut rows: Vec<_> =
        names.iter().enumerate().skip(page * REPLAYS_PER_PAGE).take(REPLAYS_PER_PAGE).map(row).collect();
    let pages = names.len().div_ceil(REPLAYS_PER_PAGE);
    rows.extend(column(
        (pages > 1).then(|| Item::choice("Page", format!("{} of {pages}", page + 1), Act::Replay(ReplayAct::Page))),
    ));
    rows.extend(column(IS_WEB.then(|| Item::button("Open a file...", Act::Replay(ReplayAct::ChooseFile)))));
    rows.push(vec![Item::button("Back", back)]);
    let subheading =
        if names.is_empty() { "None yet. Every match is recorded." } else { "The newest first. Times are UTC." };
    let panels = vec![Panel::text("Where they are", storage.where_replays_are())];
    Page { heading: &["REPLAYS"], subheading: subheading.into(), rows, panels, back: Some(back), ..default() }
}

fn pause(
    show: Res<OnShow>,
    (guide, plan): (Guide, Res<TrainingPlan>),
    (drill, playback): (Option<Single<&Drill>>, Option<Single<&Playback>>),
) -> Page {
    let Guide { settings, library, shape } = &guide;
    let mut rows = column([Item::button("Resume", Act::Open(Screen::Match))]);
    rows.extend(column(library.faults().next().map(|_| Item::button("Dismiss the error", Act::Use(Tool::Dismiss)))));
    let overlay = tool("Overlay", on_or_off(show.insight.is_on), Tool::Overlay);
    rows.extend(column(Tool::Overlay.is_offered(&show).then_some(overlay)));
    rows.extend(drill.iter().flat_map(|drill| training_rows(drill)));
    rows.extend(playback.iter().flat_map(|playback| playback_rows(playback)));
    rows.extend(column(link_items(&plan).into_iter().filter(|_| show.purpose == Purpose::Practice)));
    rows.extend(column(
        Tool::Export.is_offered(&show).then(|| Item::button("Export this moment", Act::Use(Tool::Export))),
    ));
    rows.push(vec![
        way_out(&show, drill.is_some_and(|drill| drill.is_takeover())),
        Item::aside("Settings", Act::Open(Screen::Settings)),
    ]);
    let hints = settings.bindings.hints().into_iter();
    let lines = hints.map(|[what, key, button]| Line { left: what, right: format!("{key}  /  {button}"), side: None });
    let controls = Panel { title: "Keyboard / gamepad".into(), lines: lines.collect(), ..default() };
    let own = show.setup().rules().roster.iter().zip(&show.players).filter(|(_, player)| player.is_local);
    let fighters: BTreeMap<_, _> = own.map(|(entrant, _)| (&entrant.kind, &entrant.fighter)).collect();
    let moves = fighters.into_iter().map(|(name, fighter)| guide.moves_panel(name, fighter));
    let is_online = show.purpose == Purpose::Online;
    Page {
        heading: if is_online { &["MENU"] } else { &["PAUSED"] },
        subheading: if is_online { "The match goes on." } else { "" }.into(),
        rows,
        panels: (show.is_played_here() && !shape.is_for_fingers).then_some(controls).into_iter().chain(moves).collect(),
        back: Some(Act::Open(Screen::Match)),
        ..default()
    }
}

fn way_out(show: &Show, is_takeover: bool) -> Item {
    let (label, act) = match show.purpose {
        Purpose::Training if is_takeover => ("Back to the replay", Act::Lab(LabAct::BackToReplay)),
        Purpose::Training | Purpose::Practice => ("Leave training", Act::Open(Screen::Training)),
        Purpose::Replay => ("Leave the replay", Act::Open(Screen::Replays)),
        Purpose::Online if show.is_played_here() => ("Leave the match", Act::Room(RoomAct::LeaveMatch)),
        Purpose::Online => ("Stop watching", Act::Room(RoomAct::LeaveMatch)),
        Purpose::Sparring => ("Leave the match", Act::Open(Screen::Lobby)),
        Purpose::Local | Purpose::Backdrop => ("Leave the match", Act::Open(Screen::Local)),
    };
    Item::button(label, act)
}

fn link_items(plan: &TrainingPlan) -> [Item; 2] {
    [
        Item::choice("Ping", format!("{} ms", plan.ping_ms), Act::Lab(LabAct::Ping)),
        Item::choice("Loss", format!("{}%", plan.loss_percent), Act::Lab(LabAct::Loss)),
    ]
}

fn tool(label: &str, value: impl Into<String>, tool: Tool) -> Item {
    Item::choice(label, value, Act::Use(tool))
}

fn time_rows(is_frozen: bool, speed: f64, frame: u32) -> Vec<Vec<Item>> {
    column([
        tool("Time", if is_frozen { "Frozen" } else { "Running" }, Tool::Freeze),
        tool("Speed", speed_name(speed), Tool::Speed),
        tool("Frame", frame.to_string(), Tool::Frame),
    ])
}

fn training_rows(training: &Drill) -> Vec<Vec<Item>> {
    let mut rows = time_rows(training.is_paused(), training.speed(), training.game().state().frame());
    let positions = [("Save", Tool::Save), ("Restore", Tool::Restore), ("Reset", Tool::Reset)];
    rows.push(positions.map(|(label, tool)| Item::button(label, Act::Use(tool))).into());
    let record = if training.is_recording() { "Stop recording" } else { "Record the dummy" };
    rows.extend(column([
        tool("Dummy", training.dummy_name(), Tool::Dummy),
        Item::button(record, Act::Use(Tool::Record)),
    ]));
    rows
}

fn playback_rows(playback: &Playback) -> Vec<Vec<Item>> {
    let mut rows = time_rows(playback.is_frozen, playback.speed, playback.position());
    rows.extend(column([
        tool("Seek", clock(playback.position()), Tool::Seek),
        tool("Jump to a", "hit", Tool::Hit),
        tool("Jump to a", "knockout", Tool::Knockout),
    ]));
    let seats = playback.replay.venue().setup().seats();
    let take = |seat: Seat| Item::aside(&(seat.index() + 1).to_string(), Act::Use(Tool::TakeOver(seat)));
    rows.push([Item::label("Take over", None)].into_iter().chain(seats.map(take)).collect());
    rows
}
