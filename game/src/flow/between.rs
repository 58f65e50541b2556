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
    let loan = Loan(Arc::new(Mutex::new(Lent { frame_at: Instant::now(), parts: None })));
    app.insert_resource(loan.clone()).add_systems(First, take_back).add_systems(Last, lend);
    platform::between_frames(move || {
        let waited = loan.lock().frame_at.elapsed();
        loan.wait_for_frame(waited);
    });
}

/// Where the session and the controls are kept between frames. The timer shares it.
#[derive(Resource, Clone)]
pub struct Loan(Arc<Mutex<Lent>>);

struct Lent {
    /// When the last frame began.
    frame_at: Instant,
    parts: Option<(Online, Controls)>,
}

impl Loan {
    /// Advances the session, given that the last frame began `waited` ago.
    pub fn wait_for_frame(&self, waited: Duration) {
        if let Some((online, controls)) = &mut self.lock().parts {
            online.wait_for_frame(waited, controls);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Lent> {
        self.0.lock().expect("the game ends at its first panic")
    }
}

/// Moves the session and the controls out of the world, if the player is in a room.
pub(super) fn lend(world: &mut World) {
    if let Some(loan) = world.get_resource::<Loan>().cloned() {
        loan.lock().parts =
            world.remove_resource().and_then(|online| Some((online, world.remove_resource()?)));
    }
}

fn take_back(world: &mut World) {
    let lent = std::mem::replace(
        &mut *world.resource::<Loan>().lock(),
        Lent { frame_at: Instant::now(), parts: None },
    );
    if let Some((online, controls)) = lent.parts {
        world.insert_resource(online);
        world.insert_resource(controls);
    }
}
