//! Training, the list of replays, and the pause menu with its tools.

use std::collections::BTreeMap;

use bevy::prelude::*;
use coyote_core::Seat;

use super::act::Act;
use super::book::add_page;
use super::page::{Item, Line, Page, Panel, column};
use super::parts::{Guide, back_to, page_turner, switch};
use crate::controls::BindingSet;
use crate::flow::{
    Drill, LabAct, LessonAct, OnShow, Playback, REPLAYS_PER_PAGE, ReplayAct, RoomAct, Screen,
    Shelf, Subject, Tool, TrainingPlan, clock, speed_name,
};
use crate::platform::{IS_WEB, Storage};
use crate::settings::Settings;
use crate::show::{Purpose, Show};
use crate::words::{titled, tr};

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Training, training);
    add_page(app, Screen::Replays, replays);
    add_page(app, Screen::Pause, pause);
}

fn training(training: Res<TrainingPlan>, guide: Guide) -> Page {
    let [ping, loss] = link_items(&training);
    let arena = guide.picks.of(Subject::Arena);
    let rows = column([
        Item::button(tr!("train"), Act::Lab(LabAct::Train)),
        guide.fighter_item(tr!("fighter"), Subject::Own, 0),
        guide.fighter_item(tr!("opponent"), Subject::Foe, 1),
        guide.arena_item(arena, &default()),
        switch(tr!("items"), training.has_items, Act::Lab(LabAct::Items)),
        Item::button(tr!("practise"), Act::Lab(LabAct::Practise)),
        ping,
        loss,
        back_to(Screen::Title),
    ]);
    let panels =
        vec![guide.arena_panel(arena), guide.fighter_panel(guide.picks.of(Subject::Own), 0)];
    Page {
        heading: vec![tr!("heading-training")],
        subheading: tr!("training-about"),
        rows,
        panels,
        back: Some(Act::Open(Screen::Title)),
        ..default()
    }
}

fn replays(shelf: Res<Shelf>, storage: Res<Storage>) -> Page {
    let Shelf { names, page } = &*shelf;
    let back = Act::Open(Screen::Title);
    let row = |(place, name): (usize, &String)| {
        let play = Item::button(
            name.replace('_', " ").chars().take(36).collect::<String>(),
            Act::Replay(ReplayAct::Play(place)),
        );
        let mut row = vec![play];
        if IS_WEB {
            row.push(Item::aside(tr!("save"), Act::Replay(ReplayAct::Download(place))));
        }
        row
    };
    let mut rows: Vec<_> = names
        .iter()
        .enumerate()
        .skip(page * REPLAYS_PER_PAGE)
        .take(REPLAYS_PER_PAGE)
        .map(row)
        .collect();
    let pages = names.len().div_ceil(REPLAYS_PER_PAGE);
    if pages > 1 {
        rows.push(vec![page_turner(*page, pages, Act::Replay(ReplayAct::Page))]);
    }
    if IS_WEB {
        rows.push(vec![Item::button(tr!("open-file"), Act::Replay(ReplayAct::ChooseFile))]);
    }
    rows.push(vec![Item::button(tr!("back"), back)]);
    let subheading = if names.is_empty() { tr!("replays-none") } else { tr!("replays-order") };
    let panels = vec![Panel::text(tr!("replays-where"), storage.where_replays_are())];
    Page {
        heading: vec![tr!("heading-replays")],
        subheading,
        rows,
        panels,
        back: Some(back),
        ..default()
    }
}

fn pause(
    show: Res<OnShow>,
    (guide, plan): (Guide, Res<TrainingPlan>),
    (drill, playback): (Option<Single<&Drill>>, Option<Single<&Playback>>),
) -> Page {
    let mut rows = column([Item::button(tr!("resume"), Act::Open(Screen::Match))]);
    if guide.library.faults().next().is_some() {
        rows.push(vec![Item::button(tr!("dismiss"), Act::Use(Tool::Dismiss))]);
    }
    if Tool::Overlay.is_offered(&show) {
        rows.push(vec![switch(tr!("overlay"), show.insight.is_on, Act::Use(Tool::Overlay))]);
    }
    if let Some(drill) = &drill {
        rows.extend(training_rows(drill));
    }
    if let Some(playback) = &playback {
        rows.extend(playback_rows(playback));
    }
    if show.purpose == Purpose::Practice {
        rows.extend(column(link_items(&plan)));
    }
    if Tool::Export.is_offered(&show) {
        rows.push(vec![Item::button(tr!("export"), Act::Use(Tool::Export))]);
    }
    if show.purpose == Purpose::Lesson {
        rows.push(vec![Item::button(tr!("skip-task"), Act::Lesson(LessonAct::SkipTask))]);
    }
    rows.push(vec![
        way_out(&show, drill.is_some_and(|drill| drill.is_takeover())),
        Item::aside(tr!("settings"), Act::Open(Screen::Settings)),
    ]);
    let mut panels = Vec::new();
    if show.is_played_here() && !guide.layout.is_touch {
        panels.push(controls_panel(&guide.settings));
    }
    let own =
        show.setup().rules().roster.iter().zip(&show.players).filter(|(_, player)| player.is_local);
    let fighters: BTreeMap<_, _> =
        own.map(|(entrant, _)| (&entrant.kind, &entrant.fighter)).collect();
    for (name, fighter) in fighters {
        panels.push(guide.moves_panel(titled(name), fighter));
    }
    let is_online = show.purpose == Purpose::Online;
    Page {
        heading: vec![if is_online { tr!("heading-menu") } else { tr!("heading-paused") }],
        subheading: if is_online { tr!("match-goes-on") } else { String::new() },
        rows,
        panels,
        back: Some(Act::Open(Screen::Match)),
        ..default()
    }
}

fn controls_panel(settings: &Settings) -> Panel {
    let hints =
        settings.hints(BindingSet::Keyboard).into_iter().zip(settings.hints(BindingSet::Gamepad));
    let lines = hints.map(|([left, key], [_, button])| Line {
        left,
        right: format!("{key}  /  {button}"),
        ..default()
    });
    Panel {
        title: format!("{} / {}", tr!("keyboard"), tr!("gamepad")),
        lines: lines.collect(),
        ..default()
    }
}

fn way_out(show: &Show, is_takeover: bool) -> Item {
    let (label, act) = match show.purpose {
        Purpose::Training if is_takeover => (tr!("back-to-replay"), Act::Lab(LabAct::BackToReplay)),
        Purpose::Training | Purpose::Practice => {
            (tr!("leave-training"), Act::Open(Screen::Training))
        }
        Purpose::Lesson => (tr!("leave-lesson"), Act::Open(Screen::Title)),
        Purpose::Replay => (tr!("leave-replay"), Act::Open(Screen::Replays)),
        Purpose::Online if show.is_played_here() => {
            (tr!("leave-match"), Act::Room(RoomAct::LeaveMatch))
        }
        Purpose::Online => (tr!("stop-watching"), Act::Room(RoomAct::LeaveMatch)),
        Purpose::Sparring => (tr!("leave-match"), Act::Open(Screen::Lobby)),
        Purpose::Local | Purpose::Backdrop => (tr!("leave-match"), Act::Open(Screen::Local)),
    };
    Item::button(label, act)
}

fn link_items(plan: &TrainingPlan) -> [Item; 2] {
    [
        Item::choice(
            tr!("ping"),
            tr!("milliseconds", count = plan.ping_ms),
            Act::Lab(LabAct::Ping),
        ),
        Item::choice(tr!("loss"), format!("{}%", plan.loss_percent), Act::Lab(LabAct::Loss)),
    ]
}

fn tool(label: String, value: impl Into<String>, tool: Tool) -> Item {
    Item::choice(label, value, Act::Use(tool))
}

fn time_rows(is_frozen: bool, speed: f64, frame: u32) -> Vec<Vec<Item>> {
    column([
        tool(tr!("time"), if is_frozen { tr!("frozen") } else { tr!("running") }, Tool::Freeze),
        tool(tr!("speed"), speed_name(speed), Tool::Speed),
        tool(tr!("frame"), frame.to_string(), Tool::Frame),
    ])
}

fn training_rows(training: &Drill) -> Vec<Vec<Item>> {
    let mut rows =
        time_rows(training.is_paused(), training.speed(), training.game().state().frame());
    let positions =
        [(tr!("save"), Tool::Save), (tr!("restore"), Tool::Restore), (tr!("reset"), Tool::Reset)];
    rows.push(positions.map(|(label, tool)| Item::button(label, Act::Use(tool))).into());
    let record = if training.is_recording() { tr!("stop-recording") } else { tr!("record-dummy") };
    rows.extend(column([
        tool(tr!("dummy"), training.dummy_name(), Tool::Dummy),
        Item::button(record, Act::Use(Tool::Record)),
    ]));
    rows
}

fn playback_rows(playback: &Playback) -> Vec<Vec<Item>> {
    let mut rows = time_rows(playback.is_frozen, playback.speed, playback.position());
    rows.extend(column([
        tool(tr!("seek"), clock(playback.position()), Tool::Seek),
        tool(tr!("jump-to"), tr!("a-hit"), Tool::Hit),
        tool(tr!("jump-to"), tr!("a-knockout"), Tool::Knockout),
    ]));
    let seats = playback.replay.simulation().setup().seats();
    let take =
        |seat: Seat| Item::aside((seat.index() + 1).to_string(), Act::Use(Tool::TakeOver(seat)));
    rows.push([Item::label(tr!("take-over"), None)].into_iter().chain(seats.map(take)).collect());
    rows
}
