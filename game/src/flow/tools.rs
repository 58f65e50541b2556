//! The lab's tools, which a shortcut and the pause menu reach alike.

use coyote_core::{FRAMES_PER_SECOND, Seat};
use coyote_lab::{Dummy, LabError, Training};

use super::acts::next;
use super::recording::dated;
use super::{Activity, Game, Playback, Purpose};
use crate::controls::{Controls, Source};

const SPEEDS: [f64; 4] = [1.0, 0.5, 0.25, 0.1];
const PINGS_MS: [u16; 8] = [0, 30, 60, 100, 150, 200, 250, 350];
const LOSSES_PERCENT: [u8; 6] = [0, 1, 5, 10, 15, 30];
const SEEK_FRAMES: i64 = 5 * FRAMES_PER_SECOND as i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Overlay,
    Freeze,
    Frame,
    Speed,
    Export,
    Save,
    Restore,
    Reset,
    Dummy,
    Record,
    Seek,
    Hit,
    Knockout,
    TakeOver(Seat),
    Ping,
    Loss,
}

/// A key or a gamepad's button, its tool, and the direction. A binding of the same key comes first.
pub const SHORTCUTS: &[(&str, Tool, isize)] = &[
    ("KeyH", Tool::Overlay, 0),
    ("KeyP", Tool::Freeze, 0),
    ("Comma", Tool::Frame, -1),
    ("Period", Tool::Frame, 1),
    ("KeyM", Tool::Speed, 0),
    ("KeyT", Tool::Save, 0),
    ("KeyR", Tool::Restore, 0),
    ("Select", Tool::Restore, 0),
    ("KeyF", Tool::Dummy, 0),
    ("KeyG", Tool::Record, 0),
    ("BracketLeft", Tool::Knockout, -1),
    ("BracketRight", Tool::Knockout, 1),
    ("Digit1", Tool::TakeOver(Seat::ALL[0]), 0),
    ("Digit2", Tool::TakeOver(Seat::ALL[1]), 0),
    ("Digit3", Tool::TakeOver(Seat::ALL[2]), 0),
    ("Digit4", Tool::TakeOver(Seat::ALL[3]), 0),
    ("KeyX", Tool::Export, 0),
];

impl Game {
    /// Whether `tool` does anything in the match on show.
    pub fn offers(&self, tool: Tool) -> bool {
        let Some(show) = &self.show else { return false };
        match tool {
            Tool::Overlay => show.is_open_to_study(),
            Tool::Freeze | Tool::Frame | Tool::Speed | Tool::Export => {
                matches!(show.purpose, Purpose::Training | Purpose::Replay)
            }
            Tool::Save | Tool::Restore | Tool::Reset | Tool::Dummy | Tool::Record => show.purpose == Purpose::Training,
            Tool::Seek | Tool::Hit | Tool::Knockout => show.purpose == Purpose::Replay,
            Tool::TakeOver(seat) => show.purpose == Purpose::Replay && seat.index() < show.players.len(),
            Tool::Ping | Tool::Loss => true,
        }
    }

    pub(super) fn shortcut(&mut self, name: &str) {
        let found = SHORTCUTS.iter().find(|(key, ..)| *key == name);
        found.into_iter().for_each(|(_, tool, step)| self.use_tool(*tool, *step));
    }

    /// `step` is -1 or 1 for back or forth, and 0 for a press.
    pub fn use_tool(&mut self, tool: Tool, step: isize) {
        let plan = &mut self.training_plan;
        match tool {
            Tool::Ping => plan.ping_ms = next(&PINGS_MS, plan.ping_ms, step),
            Tool::Loss => plan.loss_percent = next(&LOSSES_PERCENT, plan.loss_percent, step),
            _ if !self.offers(tool) => return,
            _ => {}
        }
        let result = match (tool, &mut self.activity) {
            (Tool::Overlay, _) => return self.show.iter_mut().for_each(|show| show.insight.is_on ^= true),
            (Tool::Export, _) => self.export(),
            (Tool::TakeOver(seat), _) => self.take_over(seat),
            (_, Some(Activity::Drill(drill))) => in_training(&mut drill.training, tool, step, &mut self.controls),
            (_, Some(Activity::Playback(playback))) => return in_playback(playback, tool, step),
            (_, Some(Activity::Practice(practice))) => practice.set_faults(self.training_plan.faults()),
            _ => return,
        };
        self.say_if_failed(result);
        if tool == Tool::Save {
            self.say("Position saved.".to_owned());
        }
    }

    fn export(&mut self) -> Result<(), LabError> {
        let text = match &self.activity {
            Some(Activity::Drill(drill)) => drill.training.export()?,
            Some(Activity::Playback(playback)) => playback
                .timeline
                .as_ref()
                .map_err(|cause| LabError::Unfit(cause.clone()))?
                .export(playback.position())?,
            _ => return Ok(()),
        };
        let saved = self.platform.export(&dated("moment"), &text);
        self.say(saved.unwrap_or_else(|error| format!("The scenario could not be saved: {error}")));
        Ok(())
    }
}

fn in_training(training: &mut Training, tool: Tool, step: isize, controls: &mut Controls) -> Result<(), LabError> {
    match tool {
        Tool::Freeze => training.set_paused(!training.is_paused()),
        Tool::Frame if step < 0 => drop(training.step_back()?),
        Tool::Frame => training.step_forward(controls.sample(Source::all()))?,
        Tool::Speed => training.set_speed(next(&SPEEDS, training.speed(), step)),
        Tool::Save => training.save(),
        Tool::Restore => training.restore()?,
        Tool::Reset => training.reset()?,
        Tool::Dummy if training.is_following() => training.stop_following(),
        Tool::Dummy => training.set_dummy(next(Dummy::ALL, training.dummy(), step)),
        Tool::Record if training.is_recording() => training.stop_recording(),
        Tool::Record => training.start_recording()?,
        _ => {}
    }
    Ok(())
}

fn in_playback(playback: &mut Playback, tool: Tool, step: isize) {
    let (position, direction) = (i64::from(playback.position()), if step < 0 { -1 } else { 1 });
    match tool {
        Tool::Freeze => playback.is_frozen ^= true,
        Tool::Frame => {
            playback.is_frozen = true;
            playback.seek(position + direction);
        }
        Tool::Speed => playback.speed = next(&SPEEDS, playback.speed, step),
        Tool::Seek => playback.seek(position + direction * SEEK_FRAMES),
        Tool::Hit | Tool::Knockout => playback.jump(step, tool == Tool::Knockout),
        _ => {}
    }
}
