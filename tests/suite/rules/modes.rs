//! R2 to R5.

use coyote_content::{Content, Length, Ruleset};
use coyote_core::Button::{Guard, Heavy};
use coyote_core::data::{Rules, Solid, TourArena};
use coyote_core::{Event, Goal, MatchSetup, Mode, Outcome, Seat, Team};
use coyote_mechanics::{Fx, Vec3};
use coyote_tests::{Dojo, Trace};

use super::rounds::{endings, in_rounds};

const FATAL: &str = "damage: 100, stun: 1";
const EVERYWHERE: &str = "shape: Blast(origin: (0, 1, 0), radius: 9)";

fn playing_for(goal: Goal, frames: u16, dojo: Dojo) -> Dojo {
    in_rounds(dojo)
        .edit(move |rules| (rules.options.goal, rules.options.round_frames) = (goal, frames))
}

fn returns(trace: &Trace) -> Vec<u32> {
    trace.when(|event| matches!(event, Event::Respawn { .. }))
}

/// Seat 0 knocks seat 1 out on frame 12, wherever that is.
fn duel(goal: Goal) -> Dojo {
    playing_for(goal, 600, Dojo::duel("duelist", 1.5))
        .shape(0, 1, FATAL, EVERYWHERE)
        .tap(0, 10, Heavy)
}

#[test]
fn r2_a_fighter_comes_back_whole_and_far_from_its_foe_until_its_lives_are_gone() {
    let spread = |rules: &mut Rules| rules.arena.spawns[2].at = Vec3::Z * Fx::int(5);
    let trace = duel(Goal::Lives(2)).edit(spread).tap(0, 250, Heavy).run(255);
    assert_eq!((returns(&trace), endings(&trace)), (vec![72], vec![(252, Some(Team(0)))]));
    assert_eq!((trace.pos(72, 1), trace.fighter(72, 1).health()), ([0.0, 0.0, 5.0], 100));
    assert_eq!([11, 12, 72, 252].map(|frame| trace.state(frame).lives(Seat::ALL[1])), [2, 1, 1, 0]);
}

#[test]
fn r2_it_is_then_safe_for_two_seconds_or_until_it_attacks() {
    let second = |dojo: Dojo, frame| dojo.tap(0, frame, Heavy).run(200).outcomes()[1];
    assert_eq!(
        [189, 190].map(|frame| second(duel(Goal::Lives(3)), frame)),
        [Outcome::Invulnerable, Outcome::Hit]
    );
    assert_eq!(
        second(
            duel(Goal::Lives(3)).heavy(1, "startup: 1, active: 1, recovery: 1").tap(1, 80, Heavy),
            100
        ),
        Outcome::Hit
    );
}

#[test]
fn r2_on_time_out_lives_count_before_health() {
    let trace = duel(Goal::Lives(2)).edit(|rules| rules.roster[0].health = Some(1)).run(612);
    assert_eq!(endings(&trace), [(609, Some(Team(0)))]);
}

#[test]
fn r2_on_time_out_one_who_is_about_to_come_back_counts_as_whole() {
    let dojo = duel(Goal::Lives(3)).shape(1, 1, FATAL, EVERYWHERE).tap(1, 580, Heavy);
    let trace = dojo.edit(|rules| rules.roster[1].health = Some(5)).run(612);
    assert_eq!(trace.fighter(609, 0).health(), 0);
    assert_eq!(endings(&trace), [(609, Some(Team(0)))]);
}

#[test]
fn r2_a_spawn_is_passed_over_while_it_has_no_ground() {
    let spread = |rules: &mut Rules| {
        rules.arena.solids =
            vec![Solid::cuboid(-Vec3::up(Fx::int(6)), Vec3::from([Fx::int(12); 3]))];
        (rules.arena.spawns[2].at, rules.arena.spawns[3].at) =
            (Vec3::Z * Fx::int(5), Vec3::Z * Fx::int(8));
    };
    assert_eq!(duel(Goal::Lives(2)).edit(spread).run(73).pos(72, 1), [0.0, 0.0, 5.0]);
}

#[test]
fn r2_a_spawn_is_passed_over_while_the_drop_from_it_ends_in_a_hazard() {
    let over_a_bed = |dojo: Dojo| {
        let high = |rules: &mut Rules| {
            rules.arena.spawns[2].at = Vec3::new(Fx::ZERO, Fx::int(3), Fx::int(9))
        };
        dojo.edit(high).run(73).pos(72, 1)[2]
    };
    let lava = "area: Box(center: (0, 0.1, 9), size: (4, 0.3, 4)), hit: (damage: 9, stun: 1)";
    assert_eq!(over_a_bed(duel(Goal::Lives(2))), 9.0);
    assert!(over_a_bed(duel(Goal::Lives(2)).hazard(lava)) < 2.0);
    let beam =
        |y| format!("area: Box(center: (0, {y}, 9), size: (4, 0.2, 4)), hit: (damage: 9, stun: 1)");
    let is_taken = |y| over_a_bed(duel(Goal::Lives(2)).hazard(&beam(y))) == 9.0;
    assert_eq!([4.8, 5.0].map(is_taken), [false, true], "its head is at 4.8");
}

#[test]
fn a5_a_zone_burns_for_its_whole_time_though_its_owner_comes_back() {
    let fire = "startup: 0, active: 1, recovery: 1, projectile: (from: (0, 1, 0), velocity: (0, 0, 0), radius: 0.1, frames: 5, \
        hit: (damage: 0, stun: 0), zone: (radius: 3, frames: 150, hit: (damage: 1, stun: 0, rehit_frames: 25)))";
    let burns = |dojo: Dojo| dojo.heavy(1, fire).tap(1, 10, Heavy).run(200);
    let undisturbed = burns(playing_for(Goal::Lives(2), 600, Dojo::duel("duelist", 1.5)));
    let knocked_out = burns(duel(Goal::Lives(2)));
    assert!(returns(&knocked_out) == [72] && undisturbed.hits_on(0).len() == 6);
    assert_eq!(knocked_out.hits_on(0), undisturbed.hits_on(0));
}

#[test]
fn i1_a_button_that_is_held_through_a_knockout_is_no_press_unless_it_is_still_in_the_buffer() {
    let held_from = |frame| duel(Goal::Lives(2)).hold(1, frame..=90, Heavy).run(90).starts(1);
    assert_eq!([20, 67, 68, 73].map(held_from), [vec![], vec![], vec![73], vec![73]]);
}

#[test]
fn r2_of_two_who_come_back_together_either_may_have_the_better_spawn() {
    let takes_it = |frame: u32| {
        let trio = Dojo::duel("duelist", 1.5).fighter_with("duelist", [-1.5, 0.0, 0.0], "");
        let dojo = playing_for(Goal::Lives(2), 600, trio)
            .shape(0, 1, &format!("{FATAL}, targets: 2"), EVERYWHERE)
            .tap(0, frame, Heavy);
        let trace = dojo.edit(|rules| rules.arena.spawns[2].at = Vec3::Z * Fx::int(15)).run(80);
        (1..3).find(|seat| trace.pos(79, *seat)[2] > 14.0)
    };
    let takers = [10, 11, 12].map(takes_it);
    assert!(takers.contains(&Some(1)) && takers.contains(&Some(2)), "{takers:?}");
}

#[test]
fn r2_a_fall_after_the_round_is_decided_costs_no_life() {
    let both = Dojo::flat().fighter_with("duelist", [0.0, 8.0, 0.0], "").fighter_with(
        "duelist",
        [3.0, 0.0, 0.0],
        "",
    );
    let void = |rules: &mut Rules| {
        rules.arena.solids = vec![Solid::cuboid(Vec3::Z * Fx::int(9), Vec3::from([Fx::ONE; 3]))];
        (rules.arena.bounds.min.y, rules.options.pause_frames) = (-Fx::int(3), 200);
    };
    let trace = playing_for(Goal::Lives(1), 600, both).edit(void).run(150);
    assert_eq!((trace.fighter(149, 0).health(), trace.state(149).lives(Seat::ALL[0])), (0, 1));
}

#[test]
fn r2_nobody_who_is_out_for_good_watches_for_over_30_seconds() {
    let trio = Dojo::duel("duelist", 1.5).fighter_with("duelist", [20.0, 0.0, 0.0], "health: 50");
    let ends = |lives| {
        endings(
            &playing_for(Goal::Lives(lives), 2000, trio.clone())
                .jab(0, 1, FATAL)
                .tap(0, 10, Heavy)
                .run(2012),
        )
    };
    assert_eq!([1, 2].map(|lives| ends(lives)[0]), [(1811, Some(Team(0))), (2009, Some(Team(0)))]);
}

/// With no hills of its own, an arena has them on its spawns.
fn on_hill(target: u16, others: &[(f64, &str)]) -> Dojo {
    let first = Dojo::flat().fighter_with("duelist", [0.0; 3], "team: 7");
    let dojo = others
        .iter()
        .fold(first, |dojo, (x, fields)| dojo.fighter_with("duelist", [*x, 0.0, 0.0], fields));
    playing_for(Goal::Hill(target), 1000, dojo)
        .edit(|rules| rules.arena.spawns.iter_mut().for_each(|spawn| spawn.at = Vec3::ZERO))
}

#[test]
fn r3_a_side_scores_while_it_alone_is_on_the_hill() {
    let won = |others: &[(f64, &str)]| endings(&on_hill(50, others).run(62));
    assert_eq!((won(&[(2.01, "")]), won(&[(1.99, "")])), (vec![(59, Some(Team(7)))], vec![]));
    assert_eq!(
        won(&[(1.0, "team: 7"), (5.0, "")]),
        [(59, Some(Team(7)))],
        "two of a side score as one"
    );
}

#[test]
fn r3_on_time_out_the_longer_hold_wins_and_whoever_is_out_comes_back() {
    let dojo =
        on_hill(900, &[(5.0, "")]).shape(1, 1, FATAL, EVERYWHERE).steer(0, 100..=125, [-1.0, 0.0]);
    let trace = [20, 300]
        .into_iter()
        .fold(dojo, |dojo, frame| dojo.tap(1, frame, Heavy))
        .steer(0, 370..=400, [-1.0, 0.0])
        .run(1011);
    assert_eq!((returns(&trace), endings(&trace)), (vec![82, 362], vec![(1009, Some(Team(7)))]));
}

#[test]
fn r3_the_hill_moves_every_15_seconds_counted_from_the_start_of_the_countdown() {
    let apart = |rules: &mut Rules| {
        [1, 3].into_iter().for_each(|odd| rules.arena.spawns[odd].at = Vec3::X * Fx::int(5))
    };
    let trace = on_hill(2000, &[(5.0, "")]).edit(apart).run(905);
    let holders = [898, 899].map(|frame| trace.view(frame).hill_holder);
    assert_eq!(trace.when(|event| *event == Event::HillMove), [899]);
    assert!(holders[0] != holders[1] && holders.iter().all(Option::is_some), "{holders:?}");
}

fn credits(dojo: Dojo, frames: u16) -> (Vec<Option<Seat>>, u16) {
    let trace = dojo
        .edit(move |rules| {
            (rules.options.credit_frames, rules.arena.bounds.max.x) = (frames, Fx::int(6))
        })
        .run(100);
    let outs = trace.find(|event| if let Event::Out { by, .. } = event { Some(*by) } else { None });
    (outs.into_iter().map(|(_, by)| by).collect(), trace.view(99).fighters[0].knockouts)
}

#[test]
fn r4_a_knockout_is_credited_to_whoever_struck_last_if_that_was_not_too_long_ago() {
    let shoved = Dojo::duel("duelist", 1.5)
        .jab(0, 1, "damage: 1, stun: 1")
        .tap(0, 10, Heavy)
        .steer(1, 20..=99, [1.0, 0.0]);
    let fell = shoved
        .clone()
        .edit(|rules| rules.arena.bounds.max.x = Fx::int(6))
        .run(100)
        .when(|event| matches!(event, Event::Out { .. }))[0];
    let (credited, unexplained) = ((vec![Some(Seat::ALL[0])], 1), (vec![None], 0));
    assert_eq!(
        [11, 12].map(|before| credits(shoved.clone(), fell as u16 - before)),
        [credited.clone(), unexplained]
    );
    assert_eq!(credits(shoved.hold(1, 0..=19, Guard), 300), credited, "a guarded hit counts");
}

#[test]
fn r4_of_two_who_strike_at_once_it_is_the_one_who_dealt_more_or_neither() {
    let by = |first: &str, last: &str| {
        let trio = Dojo::duel("duelist", 1.5).fighter_with("duelist", [3.0, 0.0, 0.0], "");
        let near = "shape: Blast(origin: (0, 1, 0), radius: 2)";
        let dojo = trio.shape(0, 1, first, near).shape(2, 1, last, near);
        credits(dojo.tap(0, 10, Heavy).tap(2, 10, Heavy), 300).0
    };
    let less = "damage: 99, stun: 1";
    let expected = [Some(Seat::ALL[0]), Some(Seat::ALL[2]), None].map(|seat| vec![seat]);
    assert_eq!([by(FATAL, less), by(less, FATAL), by(FATAL, FATAL)], expected);
}

#[test]
fn r4_all_that_a_seat_deals_on_the_frame_counts_together() {
    let by = |each: u16| {
        let group = format!(
            "(hit: (damage: {each}, stun: 1), hitboxes: [(shape: Blast(origin: (0, 1, 0), radius: 2))]),"
        );
        let dojo = Dojo::duel("duelist", 1.5)
            .fighter("duelist", [3.0, 0.0, 0.0])
            .heavy(0, &format!("startup: 2, active: 1, recovery: 5, hits: [{}]", group.repeat(3)))
            .shape(2, 1, "damage: 60, stun: 1", "shape: Blast(origin: (0, 1, 0), radius: 2)");
        credits(dojo.tap(0, 10, Heavy).tap(2, 10, Heavy), 300).0
    };
    let expected = [Some(Seat::ALL[2]), None, Some(Seat::ALL[0])].map(|seat| vec![seat]);
    assert_eq!([19, 20, 21].map(by), expected);
}

#[test]
fn r4_a_teammate_is_named_but_gains_nothing() {
    let mates = Dojo::flat().fighter_with("duelist", [0.0; 3], "team: 1").fighter_with(
        "duelist",
        [1.5, 0.0, 0.0],
        "team: 1",
    );
    let dojo =
        mates.edit(|rules| rules.options.friendly_fire = true).jab(0, 1, FATAL).tap(0, 10, Heavy);
    assert_eq!(credits(dojo, 300), (vec![Some(Seat::ALL[0])], 0));
}

#[test]
fn r5_each_round_of_a_tour_is_in_the_next_arena() {
    let raised = |rules: &mut Rules| {
        let mut arena = rules.arena.clone();
        arena.solids = vec![Solid::cuboid(Vec3::ZERO, Vec3::from([Fx::int(6); 3]))];
        arena.spawns.iter_mut().for_each(|spawn| spawn.at.y = Fx::int(4));
        rules.tour = vec![TourArena::new("block", arena)];
    };
    let trace = in_rounds(Dojo::duel("duelist", 1.5)).edit(raised).run(330);
    assert_eq!(
        [100, 215, 329].map(|frame| (trace.state(frame).round(), trace.pos(frame, 0)[1].round())),
        [(1, 0.0), (2, 3.0), (3, 0.0)]
    );
}

#[test]
fn two_arenas_of_a_tour_or_two_moves_of_a_match_cannot_share_a_name() {
    let content = &Content::stock();
    let problem = |edit: &dyn Fn(&mut Rules)| {
        let mut rules = content.rules("canyon", ["duelist"; 2]).unwrap();
        content.apply_ruleset(&mut rules, &Ruleset::new(None, true));
        edit(&mut rules);
        MatchSetup::new(rules).err().map(|problem| problem.to_string()).unwrap_or_default()
    };
    let stop = |arena| {
        move |rules: &mut Rules| {
            rules.tour.push(TourArena::new("canyon", content.arena(arena).unwrap().clone()))
        }
    };
    assert_eq!(problem(&stop("canyon")), "");
    assert!(problem(&stop("quarry")).contains("also another arena's"));
    assert!(problem(&|rules| rules.items.extend(rules.items.clone())).contains("rename one"));
    let mimic = |rules: &mut Rules| {
        let mut copy = rules.roster[1].fighter.moves[0].clone();
        copy.name = "bomb/throw".to_owned();
        rules.roster[1].fighter.moves.push(copy);
    };
    assert!(problem(&mimic).contains("rename one"));
}

#[test]
fn a_ruleset_sets_the_mode_by_the_number_of_players_and_everything_else_that_a_host_chooses() {
    let content = Content::stock();
    let arranged = |players: usize, ruleset: Ruleset| {
        let mut rules = content.rules("canyon", vec!["duelist"; players]).unwrap();
        content.apply_ruleset(&mut rules, &ruleset);
        MatchSetup::new(rules).unwrap().rules().clone()
    };
    let goals = [2, 3, 4].map(|players| arranged(players, Ruleset::default()).options.goal);
    assert_eq!(goals, [Goal::Rounds, Goal::Lives(3), Goal::Lives(3)]);
    let mut ruleset = Ruleset::new(Some(Mode::Hill), true);
    (ruleset.length, ruleset.friendly_fire, ruleset.tour) = (Length::Long, true, true);
    ruleset.set_handicaps(3, [0, 30, 255, 0]);
    assert_eq!(
        arranged(2, ruleset).roster[1].health,
        None,
        "a handicap must not pass to whoever takes the seat"
    );
    let rules = arranged(3, ruleset);
    assert_eq!((rules.options.goal, rules.options.friendly_fire), (Goal::Hill(1800), true));
    assert_eq!(
        (rules.items.len(), 1 + rules.tour.len()),
        (content.item_names().len(), content.arena_names().len())
    );
    assert_eq!(
        Vec::from_iter(rules.roster.iter().map(|entrant| entrant.health)),
        [None, Some(70), Some(10)]
    );
}
