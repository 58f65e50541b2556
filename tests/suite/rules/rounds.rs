//! R1.

use coyote_core::Button::Heavy;
use coyote_core::data::MatchKind;
use coyote_core::{Button, Event, OutCause, Phase, Team};
use coyote_mechanics::Fx;
use coyote_tests::{Dojo, Trace};

/// Rounds of 100 frames, after a countdown of 10 and with a pause of 5.
pub(super) fn in_rounds(dojo: Dojo) -> Dojo {
    dojo.edit(|rules| {
        let options = &mut rules.options;
        (options.kind, options.countdown_frames, options.round_frames, options.pause_frames) =
            (MatchKind::Match, 10, 100, 5);
    })
}

fn blow(damage: u16) -> String {
    format!("damage: {damage}, stun: 1")
}

pub(super) fn endings(trace: &Trace) -> Vec<(u32, Option<Team>)> {
    trace
        .find(|event| if let Event::RoundEnd { winner, .. } = event { Some(*winner) } else { None })
}

#[test]
fn r1_nobody_acts_in_the_countdown() {
    let starts =
        |press| in_rounds(Dojo::duel("duelist", 5.0)).tap(0, press, Heavy).run(20).starts(0);
    assert_eq!((starts(9), starts(10)), (vec![], vec![10]));
}

#[test]
fn r1_a_fighter_is_out_at_zero_health_and_two_rounds_take_the_match() {
    let duel = |damage| {
        in_rounds(Dojo::duel("duelist", 1.5))
            .jab(0, 1, &blow(damage))
            .tap(0, 10, Heavy)
            .tap(0, 30, Heavy)
    };
    assert_eq!(endings(&duel(99).run(25)), []);
    let trace = duel(100).run(60);
    assert_eq!(endings(&trace), [(12, Some(Team(0))), (32, Some(Team(0)))]);
    assert_eq!((trace.state(20).round(), trace.fighter(20, 1).health()), (2, 100));
    assert_eq!(
        [36, 37, 59].map(|frame| trace.state(frame).phase() == Phase::MatchOver(Some(Team(0)))),
        [false, true, true]
    );
}

#[test]
fn r1_a_fighter_is_out_on_leaving_the_bounds() {
    let fenced =
        in_rounds(Dojo::duel("duelist", 2.0)).edit(|rules| rules.arena.bounds.max.x = Fx::int(3));
    let trace = fenced.steer(1, 10..=99, [1.0, 0.0]).run(24);
    let outs =
        trace.find(|event| if let Event::Out { cause, .. } = event { Some(*cause) } else { None });
    let [(frame, OutCause::Bounds)] = outs[..] else { panic!("{outs:?}") };
    assert!(trace.pos(frame - 1, 1)[0] <= 3.0 && trace.pos(frame, 1)[0] > 3.0);
    assert_eq!(endings(&trace), [(frame, Some(Team(0)))]);
}

#[test]
fn r1_the_last_side_standing_takes_the_round() {
    let endings_if = |third: &str| {
        let dojo = Dojo::flat()
            .fighter_with("duelist", [0.0; 3], "team: 5")
            .foe([1.5, 0.0, 0.0])
            .fighter_with("ranger", [9.0, 0.0, 0.0], third);
        endings(&in_rounds(dojo).jab(0, 1, &blow(100)).tap(0, 10, Heavy).run(30))
    };
    assert_eq!((endings_if("team: 5"), endings_if("team: 6")), (vec![(12, Some(Team(5)))], vec![]));
}

#[test]
fn r1_on_time_out_the_higher_share_of_health_wins() {
    let winner = |to_big| {
        let dojo = in_rounds(Dojo::duel("duelist", 1.5))
            .edit(|rules| rules.roster[1].fighter.health = 200);
        endings(
            &dojo
                .jab(0, 1, &blow(to_big))
                .jab(1, 1, &blow(10))
                .tap(0, 10, Heavy)
                .tap(1, 10, Heavy)
                .run(112),
        )
    };
    assert_eq!(
        [19, 20, 21].map(winner),
        [[(109, Some(Team(1)))], [(109, None)], [(109, Some(Team(0)))]]
    );
}

#[test]
fn r1_a_double_knockout_is_a_draw() {
    let trace = in_rounds(Dojo::duel("duelist", 1.5))
        .jab(0, 1, &blow(100))
        .jab(1, 1, &blow(100))
        .tap(0, 10, Heavy)
        .tap(1, 10, Heavy)
        .run(30);
    assert_eq!(
        (endings(&trace), trace.last(0).wins(), trace.last(1).wins()),
        (vec![(12, None)], 0, 0)
    );
}

#[test]
fn i1_a_button_that_is_held_through_the_countdown_is_no_press_unless_it_is_still_in_the_buffer() {
    let held_from =
        |frame, button| in_rounds(Dojo::duel("duelist", 9.0)).hold(0, frame..=30, button).run(30);
    assert_eq!([4, 5].map(|frame| held_from(frame, Heavy).starts(0)), [vec![], vec![10]]);
    assert_eq!([2, 3].map(|frame| held_from(frame, Button::Jump).jumps().len()), [0, 1]);
}

#[test]
fn r1_five_drawn_rounds_in_a_row_end_the_match_in_favour_of_whoever_has_won_more() {
    let ending = |dojo: Dojo| {
        let trace = dojo.run(800);
        let draws = endings(&trace).iter().filter(|(_, winner)| winner.is_none()).count();
        (draws, trace.state(799).phase())
    };
    let idle = in_rounds(Dojo::duel("duelist", 1.5));
    assert_eq!(ending(idle.clone()), (5, Phase::MatchOver(None)));
    // The second round is won, so the first one's draw does not count.
    let one_win = idle.jab(0, 1, &blow(100)).tap(0, 130, Heavy);
    assert_eq!(ending(one_win), (6, Phase::MatchOver(Some(Team(0)))));
}
