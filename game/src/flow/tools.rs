//! The lab's tools, which shortcuts and the pause menu both trigger. Each activity handles the
//! tools that apply to it.

use bevy::prelude::*;
use coyote_core::{FRAMES_PER_SECOND, Seat};
use coyote_lab::LabError;

use super::activation::{Activated, Step};
use super::screen::{CurrentDisplay, FlowCommands};
use crate::display::{MatchDisplay, Purpose};
use crate::platform::Storage;
use crate::session::dated;
use crate::words::tr;

pub(super) const SPEEDS: [f64; 4] = [1.0, 0.5, 0.25, 0.1];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(switch_overlay);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Overlay,
    Freeze,
    /// Steps one frame back or forward.
    Frame,
    Speed,
    Export,
    Save,
    Restore,
    Reset,
    Dummy,
    Record,
    Seek,
    /// Jumps to the previous or the next hit of a replay.
    SeekHit,
    /// Jumps to the previous or the next knockout of a replay.
    Knockout,
    TakeOver(Seat),
    /// Puts away the errors of broken files.
    Dismiss,
}

/// Each shortcut's key or gamepad button, its tool and its direction. A key that is bound to a
/// control is no shortcut.
pub const SHORTCUTS: &[(&str, Tool, Step)] = &[
    ("KeyH", Tool::Overlay, Step::Press),
    ("KeyP", Tool::Freeze, Step::Press),
    ("Comma", Tool::Frame, Step::Previous),
    ("Period", Tool::Frame, Step::Next),
    ("KeyM", Tool::Speed, Step::Press),
    ("KeyT", Tool::Save, Step::Press),
    ("KeyR", Tool::Restore, Step::Press),
    ("Select", Tool::Restore, Step::Press),
    ("KeyF", Tool::Dummy, Step::Press),
    ("KeyG", Tool::Record, Step::Press),
    ("BracketLeft", Tool::Knockout, Step::Previous),
    ("BracketRight", Tool::Knockout, Step::Next),
    ("Digit1", Tool::TakeOver(Seat::ALL[0]), Step::Press),
    ("Digit2", Tool::TakeOver(Seat::ALL[1]), Step::Press),
    ("Digit3", Tool::TakeOver(Seat::ALL[2]), Step::Press),
    ("Digit4", Tool::TakeOver(Seat::ALL[3]), Step::Press),
    ("KeyX", Tool::Export, Step::Press),
    ("Backspace", Tool::Dismiss, Step::Press),
];

impl Tool {
    /// Whether this tool does anything in `display`.
    pub fn is_offered(self, display: &MatchDisplay) -> bool {
        match self {
            Self::Overlay => display.allows_overlay(),
            Self::Freeze | Self::Frame | Self::Speed | Self::Export => {
                matches!(display.purpose, Purpose::Training | Purpose::Replay)
            }
            Self::Save | Self::Restore | Self::Reset | Self::Dummy | Self::Record => {
                display.purpose == Purpose::Training
            }
            // The error message itself names this tool's key.
            Self::Dismiss => false,
            Self::Seek | Self::SeekHit | Self::Knockout => display.purpose == Purpose::Replay,
            Self::TakeOver(seat) => {
                display.purpose == Purpose::Replay && seat.index() < display.players.len()
            }
        }
    }
}

fn switch_overlay(activated: On<Activated<Tool>>, mut display: If<ResMut<CurrentDisplay>>) {
    if activated.action == Tool::Overlay && Tool::Overlay.is_offered(&display) {
        display.overlay.is_on = !display.overlay.is_on;
    }
}

/// Saves a scenario, and says how that went.
pub(super) fn export(
    In(text): In<Result<String, LabError>>,
    mut commands: Commands,
    storage: Res<Storage>,
) {
    match text.map(|text| storage.export(&dated("moment"), &text)) {
        Ok(saved) => commands
            .notify(saved.unwrap_or_else(|error| tr!("export-failed", cause = error.to_string()))),
        Err(error) => commands.report_error(error),
    }
}

pub fn speed_name(speed: f64) -> String {
    format!("{:.0}%", speed * 100.0)
}

/// Formats a number of frames as minutes and seconds, rounded down.
pub fn format_time(frames: u32) -> String {
    let seconds = frames / u32::from(FRAMES_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
