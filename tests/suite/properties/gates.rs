//! No gate lets a hit through early, and none that is open holds one back.

use coyote_core::Button;
use coyote_tests::Dojo;

use super::{between, gestures, perform, seeds};

#[test]
fn g2_no_hit_comes_before_its_interval_whoever_else_is_hit() {
    let mut repeats = 0;
    for (seed, mut rng) in seeds(30) {
        let (interval, hitstop) = (rng.u16(1..12), rng.u16(0..6));
        let hit = format!(
            "damage: 0, stun: 2, hitstop: {hitstop}, knockback: 3, targets: 3, rehit_frames: {interval}"
        );
        let mut dojo = Dojo::flat().fighter("duelist", [0.0; 3]).shape(
            0,
            200,
            &hit,
            "shape: Sphere(center: (0, 1, 0), radius: 2)",
        );
        for seat in 1..4 {
            dojo = dojo.foe([between(&mut rng, -3.0, 3.0), 0.0, between(&mut rng, -3.0, 3.0)]);
            dojo = perform(dojo, seat, &gestures(&mut rng, 200, &[Button::Jump, Button::Dodge]));
        }
        let trace = dojo.tap(0, 0, Button::Heavy).run(200);
        for seat in 1..4 {
            let ticks: Vec<_> = trace
                .hits_on(seat)
                .iter()
                .map(|frame| trace.fighter(*frame, 0).action_frame())
                .collect();
            assert!(
                ticks.windows(2).all(|pair| pair[1] - pair[0] >= interval),
                "seed {seed}: {ticks:?} with interval {interval}"
            );
            repeats += ticks.len().saturating_sub(1);
        }
    }
    assert!(repeats > 200, "only {repeats} repeated hits were tried");
}
