//! With `--bot`, readies up and asks for rematches in the player's place.

use std::time::Duration;

use bevy::prelude::*;

use super::activation::Activated;
use super::kill_cam::KillCam;
use super::local::LocalAction;
use super::online::{Online, PendingExit, RoomAction};
use super::screen::{AdvanceSet, Screen, ScreenAge};
use crate::options::Options;

/// The results stay up this long before a rematch.
const REMATCH_DELAY: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_going.before(AdvanceSet));
}

fn keep_going(
    mut commands: Commands,
    options: Res<Options>,
    (screen, age): (Res<State<Screen>>, Res<ScreenAge>),
    (online, pending_exit): (Option<Res<Online>>, Option<Res<PendingExit>>),
    kill_cam: Query<&KillCam>,
) {
    let has_seen_results =
        *screen == Screen::Results && **age > REMATCH_DELAY && options.terms.frames.is_none();
    match online {
        _ if !options.bot || pending_exit.is_some() || !kill_cam.is_empty() => {}
        Some(_) if has_seen_results || *screen == Screen::Lobby => {
            commands.trigger(Activated::pressed(RoomAction::Rematch))
        }
        None if has_seen_results => commands.trigger(Activated::pressed(LocalAction::Start)),
        _ => {}
    }
}
