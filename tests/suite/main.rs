//! The integration tests that run as fast as they can, in one binary so that the engine is linked
//! once.

mod bot_judgement;
mod bot_learning;
mod bot_rival;
mod bots;
mod combos;
mod commands;
mod cookbook;
mod files;
mod gauntlet;
mod goldens;
mod hosting;
mod lab;
mod looks;
mod mesh;
mod modes;
mod properties;
mod replays;
mod rollback;
mod rules;
mod server;
mod wayfinding;

/// Checks that two numbers are within `tolerance` of each other.
#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
