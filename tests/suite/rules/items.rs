//! E1 to E5.

use std::collections::BTreeSet;

use coyote_core::Button::{Grab, Heavy, Light};
use coyote_core::Event;
use coyote_tests::{Dojo, Trace};

use super::BALL;
use crate::assert_near;

/// In a sandbox the first item is announced on this frame, and is there on this one.
const ANNOUNCED: u32 = 179;
const THERE: u32 = 299;
const SPOT: [f64; 3] = [0.0, 1.0, 0.0];

fn club() -> String {
    let swing = format!(
        "name: \"swing\", startup: 2, active: 1, recovery: 5, hits: [(hit: (damage: 9, stun: 1), {BALL})]"
    );
    format!("weapon: (button: Light, uses: 2, grip: 10, moves: [({swing})])")
}

fn pickups(trace: &Trace) -> Vec<(u32, usize)> {
    trace.find(
        |event| if let Event::Pickup { actor, .. } = event { Some(actor.index()) } else { None },
    )
}

#[test]
fn e1_an_item_is_announced_then_drops_and_in_time_goes() {
    let trace = Dojo::flat().fighter("duelist", [9.0, 0.0, 0.0]).item("heal: 5", SPOT).run(1100);
    assert_eq!(
        trace.when(|event| matches!(event, Event::ItemComing { .. })),
        [ANNOUNCED, ANNOUNCED + 480]
    );
    assert_eq!([THERE - 1, THERE].map(|frame| trace.view(frame).items[0].due), [1, 0]);
    assert_near(trace.view(400).items[0].position.y.to_num(), 0.0, 0.002);
    assert_eq!([THERE + 779, THERE + 780].map(|frame| trace.view(frame).items.len()), [2, 1]);
}

#[test]
fn e1_the_seed_decides_which_and_where() {
    let first = |seed: u64| {
        let dojo = Dojo::flat()
            .fighter("duelist", [9.0, 0.0, 0.0])
            .item("heal: 5", SPOT)
            .item("heal: 6", [4.0, 1.0, 0.0]);
        let item = dojo.edit(move |rules| rules.seed = seed).run(200).view(199).items[0];
        (item.item, item.position.x)
    };
    assert_eq!((0..24).map(first).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn e1_an_item_rides_a_platform() {
    let raft = "solid: Box(center: (0, 0.2, 0), size: (3, 0.4, 3)), route: [(wait: 350, to: (5, 1, 0), frames: 100), (wait: 200, to: (0, 0, 0), frames: 100)]";
    let trace = Dojo::flat()
        .fighter("duelist", [-9.0, 0.0, 0.0])
        .platform(raft)
        .item("heal: 5", SPOT)
        .run(460);
    let at = trace.view(459).items[0].position;
    [(at.x, 5.0), (at.y, 1.4)]
        .into_iter()
        .for_each(|(actual, wanted)| assert_near(actual.to_num(), wanted, 0.002));
}

/// A healing item that drops from `spot`, and a fighter who is far from it.
fn dropped(dojo: Dojo, spot: [f64; 3]) -> Dojo {
    dojo.block([-20.0, -1.0, -1.0], [-18.0, 0.0, 1.0])
        .fighter("duelist", [-19.0, 0.0, 0.0])
        .item("heal: 5", spot)
}

/// Where the first item is on each frame that it is there, as (x, y).
fn path(trace: &Trace) -> Vec<(f64, f64)> {
    let items = trace.frames().filter_map(|frame| trace.state(frame).items().next());
    items.map(|item| (item.position.x.to_num(), item.position.y.to_num())).collect()
}

#[test]
fn e1_an_item_that_a_platform_pushes_against_a_wall_is_crushed_and_never_passes() {
    let ram = "solid: Box(center: (-1.5, 1, 0), size: (1, 2, 2)), route: [(wait: 340, to: (3, 0, 0), frames: 90), (wait: 600, to: (0, 0, 0), frames: 90)]";
    let pushed = |wall: f64| {
        dropped(Dojo::flat().platform(ram).block([wall, 0.0, -9.0], [wall + 0.3, 4.0, 9.0]), SPOT)
            .run(450)
    };
    assert_near(path(&pushed(2.7)).last().unwrap().0, 2.3, 0.002);
    let crushed = pushed(2.0);
    assert!(crushed.view(449).items.is_empty() && path(&crushed).iter().all(|(x, _)| *x < 1.71));
}

#[test]
fn e1_a_wall_scrapes_an_item_off_its_platform() {
    let ferry = "solid: Box(center: (0, -0.2, 0), size: (1, 0.4, 1)), route: [(wait: 340, to: (5.5, 0, 0), frames: 90), (wait: 600, to: (0, 0, 0), frames: 90)]";
    let walled = Dojo::default().platform(ferry).block([1.5, 0.05, -9.0], [3.5, 4.0, 9.0]);
    let path = path(&dropped(walled, SPOT).run(450));
    assert!(path.iter().all(|(x, y)| *x < 1.21 || *y < -0.1) && path.last().unwrap().1 < -3.0);
}

#[test]
fn e1_an_item_slides_down_a_steep_face_and_rests_on_a_gentle_one() {
    let end = |length: f64| {
        let ramp = format!("Ramp(center: (0, 1.5, 0), size: ({length}, 3, 6))");
        *path(&dropped(Dojo::flat().solid(ramp), [0.0, 4.0, 0.0]).run(420)).last().unwrap()
    };
    assert_near(end(2.5).1, 0.0, 0.002);
    assert!(end(3.5).0 == 0.0 && end(3.5).1 > 1.5);
}

#[test]
fn e1_an_item_whose_spot_is_inside_a_solid_comes_out_of_it() {
    let buried = Dojo::flat().block([-4.0, 0.0, -4.0], [4.0, 1.2, 4.0]);
    assert_near(path(&dropped(buried, SPOT).run(320)).last().unwrap().1, 1.2, 0.002);
}

#[test]
fn e2_it_is_picked_up_by_touch_but_not_through_a_wall_and_heals_up_to_full_health() {
    let near = |x, health: u16| {
        Dojo::flat()
            .fighter_with("duelist", [x, 0.0, 0.0], &format!("health: {health}"))
            .item("heal: 25", SPOT)
    };
    let health = |dojo: Dojo| dojo.run(340).last(0).health();
    assert_eq!([near(0.99, 50), near(1.01, 50), near(0.0, 90)].map(health), [75, 50, 100]);
    assert_eq!(pickups(&near(0.0, 50).run(340)), [(THERE, 0)]);
    assert_eq!(health(near(0.9, 50).block([0.4, 0.0, -2.0], [0.45, 3.0, 2.0])), 50);
}

#[test]
fn e3_two_who_reach_it_on_one_frame_both_get_it() {
    let both = |second: f64| {
        let trace = Dojo::flat()
            .fighter("duelist", [-0.9, 0.0, 0.0])
            .foe([second, 0.0, 0.0])
            .item(&club(), SPOT)
            .run(340);
        [0, 1].map(|seat| trace.last(seat).item().is_some())
    };
    assert_eq!((both(0.9), both(1.1)), ([true, true], [true, false]));
}

#[test]
fn e4_a_weapon_takes_over_its_button_until_it_is_used_up() {
    let dojo = [310, 330, 350]
        .into_iter()
        .fold(Dojo::duel("duelist", 1.5), |dojo, frame| dojo.tap(0, frame, Light));
    let trace = dojo.item(&club(), SPOT).tap(0, 200, Light).run(352);
    let names: Vec<_> = trace.moves(0).into_iter().map(|(_, name)| name).collect();
    assert_eq!(names, ["slash", "test/swing", "test/swing", "slash"]);
    assert_eq!(
        [309, 310, 330].map(|frame| trace.fighter(frame, 0).item().map(|(_, uses)| uses)),
        [Some(2), Some(1), None]
    );
}

#[test]
fn e4_a_fighter_carries_one_weapon_at_a_time() {
    let trace = Dojo::flat().fighter("duelist", [0.0; 3]).item(&club(), SPOT).run(900);
    assert_eq!((pickups(&trace), trace.view(899).items.len()), (vec![(THERE, 0)], 1));
}

#[test]
fn e5_a_hit_of_more_than_its_grip_knocks_it_loose_with_the_uses_that_it_has() {
    let struck = |damage: u16| {
        let dojo = Dojo::duel("duelist", 1.5).item(&club(), SPOT).jab(
            1,
            1,
            &format!("damage: {damage}, stun: 5"),
        );
        dojo.tap(0, 305, Light).tap(1, 330, Heavy).run(420)
    };
    let lost = |trace: &Trace| trace.when(|event| matches!(event, Event::ItemLost { .. }));
    let trace = struck(11);
    assert_eq!(
        (lost(&struck(10)), lost(&trace), trace.fighter(361, 0).item()),
        (vec![], vec![332], None)
    );
    assert_eq!(
        (pickups(&trace)[1], trace.last(0).item().map(|(_, uses)| uses)),
        ((362, 0), Some(1))
    );
}

#[test]
fn a_wall_stops_the_blast_of_the_stock_bomb() {
    let bomb = coyote_content::Content::stock().item("bomb").unwrap().clone();
    let dojo = Dojo::flat()
        .fighter("duelist", [0.0; 3])
        .foe([7.0, 0.0, 1.5])
        .item("heal: 1", SPOT)
        .tap(0, 310, Grab);
    let dojo = dojo.edit(move |rules| rules.items[0].item = bomb.clone());
    let walled = dojo.clone().block([3.0, 0.0, 0.7], [10.0, 3.0, 0.8]);
    assert_eq!([dojo, walled].map(|dojo| dojo.run(400).last(1).health()), [78, 100]);
}
