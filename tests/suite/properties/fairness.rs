//! S1 and S2.

use coyote_core::{Button, Outcome, Seat};
use coyote_tests::Dojo;

use super::{Gesture, KINDS, between, gestures, perform, seeds};

const FRAMES: u32 = 300;

#[test]
fn s1_reordering_the_seats_reorders_the_trace_and_nothing_else() {
    let (mut hits, mut grabs) = (0, 0);
    for (seed, mut rng) in seeds(40) {
        let entrant = |_| {
            let (kind, at) = (
                KINDS[rng.usize(..KINDS.len())],
                [between(&mut rng, -2.0, 2.0), 0.0, between(&mut rng, -2.0, 2.0)],
            );
            (kind, at, format!("team: {}", rng.u8(0..4)), gestures(&mut rng, FRAMES, Button::ALL))
        };
        let entrants: Vec<_> = (0..4).map(entrant).collect();
        let mut order = [0, 1, 2, 3];
        rng.shuffle(&mut order);
        let play = |order: [usize; 4]| {
            let arena = Dojo::flat()
                .stock()
                .solid("Cylinder(center: (3, 1, 0), radius: 0.5, height: 3)")
                .edit(move |rules| rules.options.aim_assist = seed % 2 == 0);
            let seat = |dojo: Dojo, (seat, who): (usize, usize)| {
                let (kind, at, team, gestures) = &entrants[who];
                perform(dojo.fighter_with(kind, *at, team), seat, gestures)
            };
            order.into_iter().enumerate().fold(arena, seat).run(FRAMES)
        };
        let (straight, shuffled) = (play([0, 1, 2, 3]), play(order));
        hits += straight.contacts().len();
        grabs += straight.outcomes().iter().filter(|outcome| **outcome == Outcome::Grabbed).count();
        assert_eq!(straight.contacts().len(), shuffled.contacts().len(), "seed {seed}");
        for frame in straight.frames() {
            let views =
                [&straight, &shuffled].map(|trace| trace.simulation.view(trace.state(frame)));
            for (seat, who) in order.into_iter().enumerate() {
                let mut moved = views[1].fighters[seat].clone();
                moved.aim_target = moved.aim_target.map(|target| Seat::ALL[order[target.index()]]);
                moved.holding = moved.holding.map(|target| Seat::ALL[order[target.index()]]);
                assert_eq!(views[0].fighters[who], moved, "seed {seed}, frame {frame}");
            }
        }
    }
    assert!(hits > 200 && grabs > 5, "only {hits} contacts and {grabs} grabs were tried");
}

#[test]
fn s2_mirroring_a_movement_scenario_mirrors_its_trace() {
    let mut heights = std::collections::BTreeSet::new();
    for (seed, mut rng) in seeds(60) {
        let mut corner = |low, high| {
            [
                between(&mut rng, -5.0, 5.0),
                between(&mut rng, low, high),
                between(&mut rng, -5.0, 5.0),
            ]
        };
        let blocks: Vec<_> = (0..8).map(|_| (corner(-1.0, -0.5), corner(0.05, 1.6))).collect();
        let starts = [corner(2.0, 3.0), corner(2.0, 3.0)];
        let moves = [(); 2].map(|()| gestures(&mut rng, FRAMES, &[Button::Jump, Button::Dodge]));
        let play = |[x, z]: [f64; 2]| {
            let flip = |at: [f64; 3]| [at[0] * x, at[1], at[2] * z];
            let mut dojo = blocks
                .iter()
                .fold(Dojo::flat(), |dojo, (min, max)| dojo.block(flip(*min), flip(*max)));
            for seat in 0..2 {
                let flipped: Vec<_> = moves[seat]
                    .iter()
                    .map(|old| Gesture { stick: [old.stick[0] * x, old.stick[1] * z], ..*old })
                    .collect();
                dojo = perform(
                    dojo.fighter_with(
                        KINDS[seat],
                        flip(starts[seat]),
                        &format!("facing: ({x}, 0)"),
                    ),
                    seat,
                    &flipped,
                );
            }
            let trace = dojo.run(FRAMES);
            trace
                .frames()
                .flat_map(|frame| [0, 1].map(|seat| flip(trace.pos(frame, seat))))
                .collect::<Vec<_>>()
        };
        let original = play([1.0, 1.0]);
        heights.extend(original.iter().map(|at| (at[1] * 100.0) as i32));
        for mirror in [[-1.0, 1.0], [1.0, -1.0]] {
            for (index, (a, b)) in original.iter().zip(play(mirror)).enumerate() {
                assert!(
                    (0..3).all(|axis| (a[axis] - b[axis]).abs() <= 0.001),
                    "seed {seed}, frame {}: {a:?} and {b:?}",
                    index / 2
                );
            }
        }
    }
    assert!(heights.len() > 200, "the fighters hardly left the floor");
}

#[test]
fn s2_mirroring_a_fight_of_grabs_throws_and_rises_mirrors_its_trace() {
    let mut throws = 0;
    for (seed, mut rng) in seeds(40) {
        let starts = [-0.6, 0.6].map(|x| [x, 0.0, between(&mut rng, -0.3, 0.3)]);
        let buttons = [Button::Grab, Button::Grab, Button::Special, Button::Guard, Button::Jump];
        let moves = [(); 2].map(|()| gestures(&mut rng, 120, &buttons));
        let play = |z: f64| {
            let enter = |dojo: Dojo, seat: usize| {
                let flip = |old: &Gesture| Gesture {
                    stick: [old.stick[0] * 0.3, old.stick[1] * z * 0.3],
                    ..*old
                };
                let dojo = dojo.fighter("grappler", [starts[seat][0], 0.0, starts[seat][2] * z]);
                perform(dojo, seat, &moves[seat].iter().map(flip).collect::<Vec<_>>())
            };
            (0..2).fold(Dojo::flat().stock(), enter).run(120)
        };
        let (original, mirrored) = (play(1.0), play(-1.0));
        throws +=
            original.outcomes().iter().filter(|outcome| **outcome == Outcome::Grabbed).count();
        assert_eq!(original.outcomes(), mirrored.outcomes(), "seed {seed}");
        for ([x, y, z], image) in (0..2).map(|seat| (original.end(seat), mirrored.end(seat))) {
            [x, y, -z]
                .into_iter()
                .zip(image)
                .for_each(|(one, other)| crate::assert_near(one, other, 0.001));
        }
    }
    assert!(throws > 10, "only {throws} grabs were tried");
}
