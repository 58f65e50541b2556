//! Training, the list of replays, and the pause menu with its tools.

use bevy::prelude::*;
use coyote_core::Seat;

use super::action::MenuAction;
use super::page::{Item, Page, Panel, column};
use super::parts::{PageContext, back_to, page_turner, switch};
use super::registry::add_page;
use super::room_panels::{pause_item, say_item};
use crate::display::{MatchDisplay, Purpose};
use crate::flow::{
    ChosenPhrase, CurrentDisplay, LabAction, LessonAction, Online, PickTarget, Playback,
    REPLAYS_PER_PAGE, ReplayAction, ReplayList, RoomAction, Screen, Tool, TrainingConfig,
    TrainingMatch, format_time, speed_name,
};
use crate::platform::{IS_WEB, Storage};
use crate::words::tr;

pub(super) fn plugin(app: &mut App) {
    add_page(app, Screen::Training, training);
    add_page(app, Screen::Replays, replays);
    add_page(app, Screen::Pause, pause);
}

fn training(training: Res<TrainingConfig>, context: PageContext) -> Page {
    let [ping, loss] = link_items(&training);
    let arena = context.picks.of(PickTarget::Arena);
    let rows = column([
        Item::button(tr!("train"), MenuAction::Lab(LabAction::Train)),
        context.fighter_item(tr!("fighter"), PickTarget::Own, 0),
        context.fighter_item(tr!("opponent"), PickTarget::Foe, 1),
        context.arena_item(arena, &default()),
        switch(tr!("items"), training.has_items, MenuAction::Lab(LabAction::Items)),
        Item::button(tr!("practise"), MenuAction::Lab(LabAction::Practise)),
        ping,
        loss,
        back_to(Screen::Title),
    ]);
    let panels = vec![
        context.arena_panel(arena),
        context.fighter_panel(context.picks.of(PickTarget::Own), 0),
    ];
    Page {
        heading: vec![tr!("heading-training")],
        subheading: tr!("training-about"),
        rows,
        panels,
        back: Some(MenuAction::Open(Screen::Title)),
        ..default()
    }
}

fn replays(replay_list: Res<ReplayList>, storage: Res<Storage>) -> Page {
    let ReplayList { names, page } = &*replay_list;
    let back = MenuAction::Open(Screen::Title);
    let row = |(index, name): (usize, &String)| {
        let play = Item::button(
            name.replace('_', " ").chars().take(36).collect::<String>(),
            MenuAction::Replay(ReplayAction::Play(index)),
        );
        let mut row = vec![play];
        if IS_WEB {
            row.push(Item::narrow_button(
                tr!("save"),
                MenuAction::Replay(ReplayAction::Download(index)),
            ));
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
        rows.push(vec![page_turner(*page, pages, MenuAction::Replay(ReplayAction::Page))]);
    }
    if IS_WEB {
        rows.push(vec![Item::button(
            tr!("open-file"),
            MenuAction::Replay(ReplayAction::ChooseFile),
        )]);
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
    display: Res<CurrentDisplay>,
    (context, config): (PageContext, Res<TrainingConfig>),
    (training, playback): (Option<Single<&TrainingMatch>>, Option<Single<&Playback>>),
    (online, phrase): (Option<Res<Online>>, Res<ChosenPhrase>),
) -> Page {
    let mut rows = column([Item::button(tr!("resume"), MenuAction::Open(Screen::Match))]);
    if let Some(room) = online.as_ref().map(|online| &online.room) {
        let items = pause_item(room).into_iter().chain(say_item(&room.members(), &phrase));
        rows.extend(column(items));
    }
    if display.has_local_player() {
        rows.push(vec![Item::button(tr!("moves-and-keys"), MenuAction::Open(Screen::Moves))]);
    }
    if context.library.errors().next().is_some() {
        rows.push(vec![Item::button(tr!("dismiss"), MenuAction::Use(Tool::Dismiss))]);
    }
    if Tool::Overlay.is_offered(&display) {
        rows.push(vec![switch(
            tr!("overlay"),
            display.overlay.is_on,
            MenuAction::Use(Tool::Overlay),
        )]);
    }
    if let Some(training) = &training {
        rows.extend(training_rows(training));
    }
    if let Some(playback) = &playback {
        rows.extend(playback_rows(playback));
    }
    if display.purpose == Purpose::Practice {
        rows.extend(column(link_items(&config)));
    }
    if Tool::Export.is_offered(&display) {
        rows.push(vec![Item::button(tr!("export"), MenuAction::Use(Tool::Export))]);
    }
    if display.purpose == Purpose::Lesson {
        rows.push(vec![Item::button(tr!("skip-task"), MenuAction::Lesson(LessonAction::SkipTask))]);
    }
    rows.push(vec![
        leave_button(&display, training.is_some_and(|training| training.is_takeover())),
        Item::narrow_button(tr!("settings"), MenuAction::Open(Screen::Settings)),
    ]);
    let is_online = display.purpose == Purpose::Online;
    Page {
        heading: vec![if is_online { tr!("heading-menu") } else { tr!("heading-paused") }],
        subheading: display
            .pause_caption()
            .or(is_online.then(|| tr!("match-goes-on")))
            .unwrap_or_default(),
        rows,
        back: Some(MenuAction::Open(Screen::Match)),
        is_under_cards: display.pauses_under_cards(),
        ..default()
    }
}

fn leave_button(display: &MatchDisplay, is_takeover: bool) -> Item {
    let (label, action) = match display.purpose {
        Purpose::Training if is_takeover => {
            (tr!("back-to-replay"), MenuAction::Lab(LabAction::BackToReplay))
        }
        Purpose::Training | Purpose::Practice => {
            (tr!("leave-training"), MenuAction::Open(Screen::Training))
        }
        Purpose::Lesson => (tr!("leave-lesson"), MenuAction::Open(Screen::Title)),
        Purpose::Replay => (tr!("leave-replay"), MenuAction::Open(Screen::Replays)),
        Purpose::Online if display.has_local_player() => {
            (tr!("leave-match"), MenuAction::Room(RoomAction::LeaveMatch))
        }
        Purpose::Online => (tr!("stop-watching"), MenuAction::Room(RoomAction::LeaveMatch)),
        Purpose::Sparring => (tr!("leave-match"), MenuAction::Open(Screen::Lobby)),
        Purpose::Local if display.stage.is_some() => {
            (tr!("end-run"), MenuAction::Open(Screen::Gauntlet))
        }
        Purpose::Local if display.is_quick_fight => {
            (tr!("leave-match"), MenuAction::Open(Screen::Title))
        }
        Purpose::Local | Purpose::Backdrop => (tr!("leave-match"), MenuAction::Open(Screen::Local)),
    };
    Item::button(label, action)
}

fn link_items(config: &TrainingConfig) -> [Item; 2] {
    [
        Item::choice(
            tr!("ping"),
            tr!("milliseconds", count = config.ping_ms),
            MenuAction::Lab(LabAction::Ping),
        ),
        Item::choice(
            tr!("loss"),
            format!("{}%", config.loss_percent),
            MenuAction::Lab(LabAction::Loss),
        ),
    ]
}

fn tool(label: String, value: impl Into<String>, tool: Tool) -> Item {
    Item::choice(label, value, MenuAction::Use(tool))
}

fn time_rows(is_frozen: bool, speed: f64, frame: u32) -> Vec<Vec<Item>> {
    column([
        tool(tr!("time"), if is_frozen { tr!("frozen") } else { tr!("running") }, Tool::Freeze),
        tool(tr!("speed"), speed_name(speed), Tool::Speed),
        tool(tr!("frame"), frame.to_string(), Tool::Frame),
    ])
}

fn training_rows(training: &TrainingMatch) -> Vec<Vec<Item>> {
    let mut rows =
        time_rows(training.is_paused(), training.speed(), training.game().state().frame());
    let positions =
        [(tr!("save"), Tool::Save), (tr!("restore"), Tool::Restore), (tr!("reset"), Tool::Reset)];
    rows.push(positions.map(|(label, tool)| Item::button(label, MenuAction::Use(tool))).into());
    let record = if training.is_recording() { tr!("stop-recording") } else { tr!("record-dummy") };
    rows.extend(column([
        tool(tr!("dummy"), training.dummy_name(), Tool::Dummy),
        Item::button(record, MenuAction::Use(Tool::Record)),
    ]));
    rows
}

fn playback_rows(playback: &Playback) -> Vec<Vec<Item>> {
    let mut rows = time_rows(playback.is_frozen, playback.speed, playback.position());
    rows.extend(column([
        tool(tr!("seek"), format_time(playback.position()), Tool::Seek),
        tool(tr!("jump-to"), tr!("a-hit"), Tool::SeekHit),
        tool(tr!("jump-to"), tr!("a-knockout"), Tool::Knockout),
    ]));
    let seats = playback.replay.simulation().setup().seats();
    let take = |seat: Seat| {
        Item::narrow_button((seat.index() + 1).to_string(), MenuAction::Use(Tool::TakeOver(seat)))
    };
    rows.push([Item::label(tr!("take-over"), None)].into_iter().chain(seats.map(take)).collect());
    rows
}
