//! What the lab's screens say: training, the list of replays, and the tools in the pause menu.

use bevy::prelude::default;
use coyote_core::{FRAMES_PER_SECOND, Seat};
use coyote_lab::Training;

use super::{Item, Page, Panel, column};
use crate::flow::{Act, Activity, Game, Playback, REPLAYS_PER_PAGE, Screen, Tool};
use crate::platform::IS_WEB;
use crate::theme::titled;

impl Game {
    pub(super) fn training_page(&self) -> Page {
        let [ping, loss] = self.link_items();
        let rows = column([
            Item::button("Train against a dummy", Act::StartTraining),
            Item::choice("Fighter", titled(self.fighter()), Act::Fighter),
            Item::choice("Opponent", titled(&self.training_plan.foe), Act::Foe),
            Item::choice("Arena", titled(&self.plan.arena), Act::Arena),
            Item::button("Fight a bot under lag", Act::StartPractice),
            ping,
            loss,
            Item::button("Back", Act::Open(Screen::Title)),
        ]);
        let panels = vec![self.arena_panel(&self.plan.arena), self.fighter_panel(self.fighter())];
        let subheading = "See every hitbox, and learn why it missed.".into();
        Page { heading: &["TRAINING"], subheading, rows, panels, back: Some(Act::Open(Screen::Title)), ..default() }
    }

    pub(super) fn replays_page(&self) -> Page {
        let ((names, page), back) = (&self.replays, Act::Open(Screen::Title));
        let row = |(place, name): (usize, &String)| {
            let play =
                Item::button(name.replace('_', " ").chars().take(36).collect::<String>(), Act::PlayReplay(place));
            [play].into_iter().chain(IS_WEB.then(|| Item::aside("Save", Act::DownloadReplay(Some(place))))).collect()
        };
        let mut rows: Vec<_> =
            names.iter().enumerate().skip(page * REPLAYS_PER_PAGE).take(REPLAYS_PER_PAGE).map(row).collect();
        let pages = names.len().div_ceil(REPLAYS_PER_PAGE);
        rows.extend(column(
            (pages > 1).then(|| Item::choice("Page", format!("{} of {pages}", page + 1), Act::ReplayPage)),
        ));
        rows.extend(column(IS_WEB.then(|| Item::button("Open a file...", Act::ChooseFile))));
        rows.push(vec![Item::button("Back", back)]);
        let subheading =
            if names.is_empty() { "None yet. Every match is recorded." } else { "The newest first. Times are UTC." };
        let panels = vec![Panel::text("Where they are", self.platform.where_replays_are())];
        Page { heading: &["REPLAYS"], subheading: subheading.into(), rows, panels, back: Some(back), ..default() }
    }

    pub(super) fn way_out(&self) -> &'static str {
        match &self.activity {
            Some(Activity::Drill(drill)) if drill.source.is_some() => "Back to the replay",
            Some(Activity::Drill(_) | Activity::Practice(_)) => "Leave training",
            Some(Activity::Playback(_)) => "Leave the replay",
            _ if self.offers(Tool::Overlay) => "Stop watching",
            _ => "Leave the match",
        }
    }

    pub(super) fn tool_rows(&self) -> Vec<Vec<Item>> {
        let overlay = self.show.as_ref().is_some_and(|show| show.insight.is_on);
        let mut rows = column(
            self.offers(Tool::Overlay).then(|| tool("Overlay", if overlay { "On" } else { "Off" }, Tool::Overlay)),
        );
        match &self.activity {
            Some(Activity::Drill(drill)) => rows.extend(training_rows(&drill.training)),
            Some(Activity::Playback(playback)) => rows.extend(playback_rows(playback)),
            Some(Activity::Practice(_)) => rows.extend(column(self.link_items())),
            _ => {}
        }
        rows.extend(column(
            self.offers(Tool::Export).then(|| Item::button("Export this moment", Act::Use(Tool::Export))),
        ));
        rows
    }

    fn link_items(&self) -> [Item; 2] {
        let plan = &self.training_plan;
        [
            tool("Ping", format!("{} ms", plan.ping_ms), Tool::Ping),
            tool("Loss", format!("{}%", plan.loss_percent), Tool::Loss),
        ]
    }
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

fn training_rows(training: &Training) -> Vec<Vec<Item>> {
    let mut rows = time_rows(training.is_paused(), training.speed(), training.game().state().frame());
    let positions = [("Save", Tool::Save), ("Restore", Tool::Restore), ("Reset", Tool::Reset)];
    rows.push(positions.map(|(label, tool)| Item::button(label, Act::Use(tool))).into());
    let record = if training.is_recording() { "Stop recording" } else { "Record the dummy" };
    rows.extend(column([
        tool("Dummy", dummy_name(training), Tool::Dummy),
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

pub fn dummy_name(training: &Training) -> &'static str {
    match () {
        () if training.is_recording() => "Recording",
        () if training.is_following() => "As recorded",
        () => training.dummy().name(),
    }
}

pub fn speed_name(speed: f64) -> String {
    format!("{:.0}%", speed * 100.0)
}

/// Minutes and seconds.
pub fn clock(frames: u32) -> String {
    let seconds = frames / u32::from(FRAMES_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
