//! The overlay shows what the rules tested, and changes nothing.

use coyote_content::Content;
use coyote_core::Button::{Heavy, Jump, Light, Special};
use coyote_core::data::Volume;
use coyote_core::view::Timing;
use coyote_core::{Event, Events, ProbeShape, Reason, TimerKind};
use coyote_lab::{Overlay, VerdictFeed};
use coyote_mechanics::SolidId;
use coyote_mechanics::Verdict;
use coyote_tests::Dojo;

use super::{DUMMY, PLAYER, Recording};
use crate::assert_near;

const PILLAR: &str = "Cylinder(center: (2, 1.5, 0), radius: 0.4, height: 3)";

/// The overlay of each frame.
fn overlays(dojo: &Dojo, frames: u32) -> Vec<Overlay> {
    let (simulation, script) = dojo.prepare();
    let mut state = simulation.first_state();
    let next = |frame| {
        let overlay = Overlay::new(&simulation, &state, &script.inputs(frame));
        state = overlay.state;
        overlay
    };
    (0..frames).map(next).collect()
}

fn attack_probes(overlay: &Overlay) -> Vec<ProbeShape> {
    overlay.probes.iter().filter(|probe| probe.move_id.is_some()).map(|probe| probe.shape).collect()
}

fn timer(overlay: &Overlay, kind: TimerKind) -> Option<(u16, u16)> {
    overlay.timers.iter().find(|timer| timer.kind == kind).map(|timer| (timer.left, timer.length))
}

#[test]
fn the_overlay_changes_no_checksum_and_plain_steps_collect_no_probes() {
    let mut kinds = std::collections::HashSet::new();
    // Bots seldom leave fire on the ground, so the second match is all of those who can.
    for Recording { simulation, inputs, states } in
        [Recording::brawl(4000), Recording::of(&Content::stock(), &["ranger"; 4], 9000)]
    {
        for (inputs, pair) in inputs.iter().zip(states.windows(2)) {
            let overlay = Overlay::new(&simulation, &pair[0], inputs);
            assert_eq!(overlay.state.checksum(), pair[1].checksum(), "frame {}", pair[0].frame());
            let between = Overlay::between(&simulation, &pair[0], &pair[1]);
            assert_eq!((between.state, &between.probes), (pair[1], &overlay.probes));
            kinds.extend(overlay.probes.iter().map(|probe| std::mem::discriminant(&probe.shape)));

            let (mut state, mut events) = (pair[0], Events::explaining());
            simulation.step(&mut state, inputs, &mut events);
            assert_eq!((events.probes(), events.as_slice()), (&[][..], &*overlay.events));
        }
        assert!(states[4000].round() > 1);
    }
    assert_eq!(kinds.len(), 7, "the matches use every kind of test");
}

#[test]
fn a_sweep_runs_from_last_frames_blade_to_this_frames() {
    let frames = overlays(&Dojo::duel("duelist", 5.0).tap(0, 0, Light), 12);
    let hitbox = |frame: usize| frames[frame].fighters[0].hitboxes[0];
    assert_eq!(
        [5, 6, 10, 11].map(|frame| hitbox(frame).timing),
        [Timing::Coming, Timing::Live, Timing::Live, Timing::Spent]
    );
    assert_eq!([5, 11].map(|frame| attack_probes(&frames[frame])), [[], []]);
    assert_eq!(attack_probes(&frames[6]), [ProbeShape::Volume(hitbox(6).volume)]);
    let mut blade = hitbox(6).volume;
    for (frame, overlay) in frames.iter().enumerate().take(11).skip(7) {
        for slice in attack_probes(overlay) {
            let ProbeShape::Sweep { from, to, .. } = slice else { panic!("{slice:?}") };
            assert_eq!(Volume::Blade(from), blade);
            blade = Volume::Blade(to);
        }
        assert_eq!(blade, hitbox(frame).volume);
    }
}

#[test]
fn a_cone_shows_its_clear_rays_and_those_that_a_pillar_cuts() {
    let dojo = Dojo::duel("warden", 4.0).foe([3.0, 0.0, 2.0]).solid(PILLAR).tap(0, 0, Special);
    let overlay = &overlays(&dojo, 18)[17];
    let probes = attack_probes(overlay);
    assert!(
        matches!(probes[0], ProbeShape::Volume(Volume::Area(cone)) if cone.degrees.round() == 90)
    );
    let hurtboxes = overlay.fighters[1..]
        .iter()
        .flat_map(|outline| outline.hurtboxes.iter().map(|at| (outline.seat, at)));
    assert_eq!(probes.len(), 5);
    for ((seat, hurtbox), probe) in hurtboxes.zip(&probes[1..]) {
        let ProbeShape::Sight { to, blocked, .. } = *probe else { panic!("{probe:?}") };
        assert_eq!(
            (to, blocked.map(|touch| touch.solid)),
            (hurtbox.center(), (seat == DUMMY).then_some(SolidId(1)))
        );
        blocked.into_iter().for_each(|touch| assert_near(touch.point.x.to_num(), 1.6, 0.001));
    }
    let [verdict] = &*overlay.verdicts else { panic!("{:?}", overlay.verdicts) };
    assert_eq!(
        (verdict.seat, verdict.target, &*verdict.text),
        (PLAYER, Some(DUMMY), "shockwave: blocked by solid 1")
    );
}

#[test]
fn a_ray_shows_where_a_solid_ends_it() {
    let end = |dojo: Dojo| match attack_probes(&overlays(&dojo.tap(0, 0, Heavy), 18)[17])[1] {
        ProbeShape::Ray { whole, blocked, .. } => {
            blocked.map_or(whole.to, |touch| touch.point).x.to_num()
        }
        other => panic!("{other:?}"),
    };
    assert_near(end(Dojo::duel("ranger", 6.0)), 20.3, 0.001);
    assert_near(end(Dojo::duel("ranger", 6.0).solid(PILLAR)), 1.6, 0.001);
}

#[test]
fn the_ground_probe_and_the_coyote_timer_agree_with_the_jump() {
    let ledge = Dojo::default()
        .block([-5.0, -1.0, -5.0], [0.0, 0.0, 5.0])
        .fighter("duelist", [-1.0, 0.0, 0.0]);
    let walk = ledge.steer(0, 0..=60, [1.0, 0.0]);
    let frames = overlays(&walk, 40);
    for overlay in &frames {
        let [probe] = &*overlay.probes else { panic!("{:?}", overlay.probes) };
        let ProbeShape::Ground { from, to, found, .. } = probe.shape else { panic!("{probe:?}") };
        assert_eq!(
            (found.is_some(), to.y < from.y),
            (overlay.state.fighter(PLAYER).is_grounded(), true)
        );
    }
    let running: Vec<_> =
        frames.iter().filter_map(|overlay| timer(overlay, TimerKind::Coyote)).collect();
    assert_eq!(running, [7, 6, 5, 4, 3, 2, 1].map(|left| (left, 7)));

    let last =
        frames.iter().rposition(|overlay| timer(overlay, TimerKind::Coyote).is_some()).unwrap()
            as u32;
    assert_eq!(walk.clone().tap(0, last + 1, Jump).run(40).jumps().len(), 1);
    let late = overlays(&walk.tap(0, last + 2, Jump), last + 3).pop().unwrap();
    assert_eq!(late.verdicts[0].text, "jump 1 frame after coyote time");
    assert_eq!(timer(&late, TimerKind::Buffer(Jump)), Some((7, 7)));
}

#[test]
fn a_buffered_attack_shows_the_frames_that_it_may_still_wait() {
    let frames = overlays(&Dojo::duel("duelist", 9.0).tap(0, 0, Heavy).tap(0, 5, Light), 12);
    let left = frames
        .iter()
        .map(|overlay| timer(overlay, TimerKind::Buffer(Light)).map_or(0, |(left, _)| left));
    assert_eq!(left.collect::<Vec<_>>(), [0, 0, 0, 0, 0, 5, 4, 3, 2, 1, 0, 0]);
}

#[test]
fn a_gate_timer_runs_out_exactly_when_the_next_hit_lands() {
    let gates = |hit: &str| {
        let frames = overlays(&Dojo::duel("duelist", 1.2).jab(0, 5, hit).tap(0, 0, Heavy), 7);
        let gate = |overlay: &Overlay| match &*overlay.timers {
            [timer] => {
                let TimerKind::Gate { target: DUMMY, hits, reopens, .. } = timer.kind else {
                    panic!("{timer:?}")
                };
                assert_eq!(timer.seat, PLAYER);
                (timer.left, timer.length, hits, reopens)
            }
            other => panic!("{other:?}"),
        };
        frames[2..].iter().map(gate).collect::<Vec<_>>()
    };
    let multi = [(3, 1), (2, 1), (1, 1), (3, 2), (2, 2)].map(|(left, hits)| (left, 3, hits, true));
    assert_eq!(gates("damage: 1, stun: 9, rehit_frames: 3"), multi);
    assert_eq!(gates("damage: 1, stun: 9"), [10, 9, 8, 7, 6].map(|left| (left, 12, 1, false)));

    let ember = overlays(&Dojo::duel("ranger", 3.0).tap(0, 0, Special), 60);
    assert!(
        ember
            .iter()
            .flat_map(|overlay| &overlay.timers)
            .any(|timer| (timer.left, timer.length) == (18, 18))
    );
}

#[test]
fn the_feed_keeps_the_nearest_miss_of_an_attack_that_never_connects() {
    let follow = |frames: &[Overlay]| {
        let mut feed = VerdictFeed::default();
        frames.iter().for_each(|overlay| feed.follow(overlay));
        feed.verdicts().to_vec()
    };
    let whiff = overlays(&Dojo::duel("duelist", 2.7).tap(0, 0, Light), 200);
    let [nearest] = &*follow(&whiff[..30]) else { panic!("{:?}", follow(&whiff[..30])) };
    assert_eq!(nearest.text, "slash: out of range by 0.30 m");
    assert_eq!(follow(&whiff), []);

    let hit = overlays(&Dojo::duel("duelist", 1.8).tap(0, 0, Light), 30);
    let mut events = hit.iter().flat_map(|overlay| &overlay.events);
    assert!(events.any(|event| matches!(
        event,
        Event::Miss { reason: Reason::Verdict(Verdict::OutOfRange { .. }), .. }
    )));
    assert_eq!(follow(&hit), []);
}
