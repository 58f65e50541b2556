//! Effects through rollbacks whose second try differs from the first.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_ggrs::{ConfirmedFrameCount, LoadWorld, RollbackFrameCount};
use coyote_bevy::Effect::{Cancelled, Started};
use coyote_bevy::{Effect, EffectPlugin, Effects};

/// Plays each try from frame 0, with a letter or a dot for each frame, and gives all that is
/// announced.
fn announced(tries: &[&str]) -> Vec<Effect<char>> {
    let (mut app, mut heard) = (App::new(), Vec::new());
    app.add_plugins(EffectPlugin::<char>::default()).insert_resource(ConfirmedFrameCount(0));
    for frames in tries {
        app.insert_resource(RollbackFrameCount(0)).world_mut().run_schedule(LoadWorld);
        for (frame, letter) in (1..).zip(frames.chars()) {
            app.insert_resource(RollbackFrameCount(frame));
            if letter != '.' {
                app.world_mut()
                    .run_system_once(move |mut effects: Effects<char>| effects.fire(letter))
                    .unwrap();
            }
        }
        app.update();
        heard.extend(app.world_mut().resource_mut::<Messages<Effect<char>>>().drain());
    }
    heard
}

#[test]
fn an_effect_that_a_rollback_repeats_starts_once_and_each_of_a_pair_starts() {
    assert_eq!(announced(&["a.b", "a.b.", "a.b......"]), [Started('a'), Started('b')]);
    assert_eq!(announced(&["aa", "aa......"]), [Started('a'); 2]);
}

#[test]
fn an_effect_may_move_by_four_frames_but_not_by_five() {
    assert_eq!(announced(&["a...", "....", "....a....."]), [Started('a')]);
    assert_eq!(announced(&["....a", "a........."]), [Started('a')]);
    assert_eq!(announced(&["a...", ".....a"]), [Started('a'), Started('a'), Cancelled('a')]);
}

#[test]
fn an_effect_that_a_rollback_undoes_is_cancelled_once() {
    assert_eq!(
        announced(&["a", "b....", "b......."]),
        [Started('a'), Started('b'), Cancelled('a')]
    );
    assert_eq!(announced(&["aa", "a......"]), [Started('a'), Started('a'), Cancelled('a')]);
}
