//! P1 to P3.

use coyote_content::Content;
use coyote_core::Button::{Dodge, Heavy, Jump, Light};
use coyote_core::Seat;
use coyote_mechanics::Fx;
use coyote_tests::Dojo;

use crate::assert_near;

const RULE: &str = "frames: 200, move_loss: 0.1, move_lag: 2, dodge_loss: 3, dodge_lag: 4";

fn damages(dojo: Dojo, presses: &[u32]) -> Vec<u16> {
    let dojo = presses.iter().fold(dojo, |dojo, frame| dojo.tap(0, *frame, Heavy));
    dojo.run(300).contacts().iter().map(|(_, hit)| hit.damage).collect()
}

fn jabbing() -> Dojo {
    Dojo::duel("duelist", 1.5).jab(0, 1, "damage: 10, stun: 10").repeats(RULE)
}

#[test]
fn p1_a_move_loses_damage_for_each_of_up_to_four_uses_that_are_remembered() {
    assert_eq!(damages(jabbing(), &[0, 30, 60, 90, 120, 150]), [10, 9, 8, 7, 6, 6]);
    assert_eq!([199, 200].map(|again| damages(jabbing(), &[0, again])), [[10, 9], [10, 10]]);
    assert_eq!(damages(jabbing().edit(|rules| rules.tuning.repeats = None), &[0, 30]), [10, 10]);
    assert_eq!(
        damages(
            jabbing().tap(0, 0, Light).steer(0, 0..=0, [-0.1, 0.0]).steer(0, 40..=40, [0.1, 0.0]),
            &[40]
        ),
        [10]
    );
}

#[test]
fn p1_a_repeat_stuns_for_less_and_recovers_later() {
    let trace = jabbing().tap(0, 0, Heavy).tap(0, 50, Heavy).run(70);
    let waits = |frame| {
        [0, 1].map(|seat| {
            trace
                .fighter(frame, seat)
                .frames_until_free(trace.simulation.setup().fighter(Seat::ALL[seat]))
        })
    };
    assert_eq!([2, 52].map(waits), [[5, 10], [7, 9]]);
    assert_eq!([59, 60].map(|frame| trace.fighter(frame, 0).action().is_free()), [false, true]);
}

#[test]
fn p1_what_follows_from_a_repeat_is_as_weak() {
    let shot = "projectile: (from: (0.5, 1, 0), velocity: (20, 0, 0), radius: 0.2, frames: 30, hit: (damage: 10, stun: 1))";
    let moves = format!(
        r#"(name: "draw", startup: 3, active: 1, recovery: 0, next: [(frames: (2, 2), to: "loose")]),
        (name: "loose", startup: 1, active: 1, recovery: 1, {shot})"#
    );
    assert_eq!(
        damages(Dojo::duel("duelist", 8.0).moves(0, &moves).repeats(RULE), &[0, 60]),
        [10, 9]
    );
}

#[test]
fn p2_a_repeated_dodge_protects_for_less_and_ends_later() {
    let dojo = Dojo::flat()
        .fighter("duelist", [0.0; 3])
        .repeats(RULE)
        .steer(0, 0..=0, [1.0, 0.0])
        .steer(0, 50..=50, [1.0, 0.0]);
    let trace = dojo.tap(0, 0, Dodge).tap(0, 50, Dodge).run(100);
    let data = trace.simulation.setup().fighter(Seat::ALL[0]);
    let spent = |first: u32| {
        let frames = || (first..first + 50).map(|frame| trace.fighter(frame, 0));
        [
            frames().filter(|me| me.is_invulnerable(data)).count(),
            frames().filter(|me| !me.action().is_free()).count(),
        ]
    };
    assert_eq!([0, 50].map(spent), [[13, 22], [10, 26]]);
    assert_near(2.0 * trace.pos(49, 0)[0] - trace.end(0)[0], 3.0 * 11.0 / 60.0, 0.01);
}

#[test]
fn p3_only_the_part_of_a_run_that_leads_away_from_the_nearest_foe_is_slowed() {
    let dojo =
        Dojo::duel("ranger", 40.0).edit(|rules| rules.tuning.movement.retreat = Some(Fx::HALF));
    let speed = |stick| dojo.clone().steer(0, 0..=9, stick).run(10).vel(9, 0);
    for (stick, [x, z]) in [
        ([1.0, 0.0], [6.5, 0.0]),
        ([0.0, 1.0], [0.0, 6.5]),
        ([-1.0, 0.0], [-3.0, 0.0]),
        ([-0.8, 0.6], [-3.0, 3.9]),
    ] {
        assert_near(speed(stick)[0], x, 0.1);
        assert_near(speed(stick)[2], z, 0.1);
    }
}

#[test]
fn p3_no_stock_fighter_gets_away_from_any_other_by_running_jumping_or_dodging() {
    let content = Content::stock();
    let kinds = content.fighter_names();
    for (chaser, runner) in
        kinds.iter().flat_map(|chaser| kinds.iter().map(move |runner| (chaser, runner)))
    {
        for buttons in [&[][..], &[Jump], &[Dodge], &[Jump, Dodge]] {
            let dojo =
                Dojo::flat().stock().fighter(chaser, [0.0; 3]).fighter(runner, [6.0, 0.0, 0.0]);
            let dojo = dojo.steer(0, 0..=180, [1.0, 0.0]).steer(1, 0..=180, [1.0, 0.0]);
            let taps = (0..180)
                .step_by(4)
                .flat_map(|frame| buttons.iter().map(move |button| (frame, *button)));
            let trace =
                taps.fold(dojo, |dojo, (frame, button)| dojo.tap(1, frame, button)).run(180);
            assert!(
                trace.end(1)[0] - trace.end(0)[0] < 6.0,
                "{runner} outruns {chaser} with {buttons:?}"
            );
        }
    }
}
