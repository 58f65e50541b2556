//! Test my connection: runs the socket's doctor, and keeps what it has found.

use bevy::prelude::*;
use coyote_net::{Diagnosis, Doctor};

use super::screen::{AdvanceSet, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(AdvanceSet).run_if(resource_exists::<ConnectionTest>));
    app.add_systems(OnExit(Screen::Doctor), |mut commands: Commands| {
        commands.remove_resource::<ConnectionTest>();
    });
}

#[derive(Resource)]
pub enum ConnectionTest {
    Running(Doctor),
    Done(Diagnosis),
}

fn advance(mut test: ResMut<ConnectionTest>, time: Res<Time<Real>>) {
    if let ConnectionTest::Running(doctor) = &mut *test
        && let Some(diagnosis) = doctor.update(time.delta())
    {
        debug!("verdict: {:?}", diagnosis.verdict);
        *test = ConnectionTest::Done(diagnosis);
    }
}
