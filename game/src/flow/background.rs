//! Keeps an online room running in a browser tab that draws few frames or none.
//!
//! At the end of each frame, the session and the controls move out of the world to where a timer
//! can reach them. At the start of the next they move back, so systems see plain resources.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::online::Online;
use crate::controls::Controls;
use crate::platform;

pub fn plugin(app: &mut App) {
    let background =
        BackgroundSession(Arc::new(Mutex::new(Parked { frame_at: Instant::now(), parts: None })));
    app.insert_resource(background.clone())
        .add_systems(First, take_back)
        .add_systems(Last, hand_over);
    platform::between_frames(move || {
        let waited = background.lock().frame_at.elapsed();
        background.wait_for_frame(waited);
        background.lock().parts.is_some()
    });
}

/// Where the session and the controls are kept between frames. The timer shares it.
#[derive(Resource, Clone)]
pub struct BackgroundSession(Arc<Mutex<Parked>>);

struct Parked {
    /// When the last frame began.
    frame_at: Instant,
    parts: Option<(Online, Controls)>,
}

impl BackgroundSession {
    /// Advances the session, given that the last frame began `waited` ago.
    pub fn wait_for_frame(&self, waited: Duration) {
        if let Some((online, controls)) = &mut self.lock().parts {
            online.wait_for_frame(waited, controls);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Parked> {
        self.0.lock().expect("the game ends at its first panic")
    }
}

/// Moves the session and the controls out of the world, if the player is in a room.
pub(super) fn hand_over(world: &mut World) {
    if let Some(background) = world.get_resource::<BackgroundSession>().cloned() {
        background.lock().parts =
            world.remove_resource().and_then(|online| Some((online, world.remove_resource()?)));
    }
}

fn take_back(world: &mut World) {
    let parked = std::mem::replace(
        &mut *world.resource::<BackgroundSession>().lock(),
        Parked { frame_at: Instant::now(), parts: None },
    );
    if let Some((online, controls)) = parked.parts {
        world.insert_resource(online);
        world.insert_resource(controls);
    }
}
