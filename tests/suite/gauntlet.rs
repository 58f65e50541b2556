//! The gauntlet: every stage can be played by any party, and it gets harder as it goes.

use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_core::{Events, Input, MAX_FIGHTERS, MatchSetup, Phase, Seat, Team};
use coyote_gauntlet::{FOES, FRIENDS, MOST_FRIENDS, Stage};
use coyote_rollback::Simulation;

use crate::properties::scaled;

/// Plays a stage with Normal bots as the `friends`, and gives its winner. The seed also picks their
/// fighters.
fn play(stage: Stage, friends: usize, seed: u64) -> Option<Team> {
    let (content, bout) = (Content::stock(), stage.bout(friends));
    let names = content.fighter_names();
    let friends =
        (0..friends).map(|it| (names[(seed as usize + it) % names.len()], Level::Normal, FRIENDS));
    let foes = bout.foes.iter().map(|foe| (foe.fighter.as_str(), foe.level, FOES));
    let seats = Vec::from_iter(friends.chain(foes));
    let mut rules = content.rules(bout.arena, seats.iter().map(|(fighter, ..)| fighter)).unwrap();
    for (entrant, (.., team)) in rules.roster.iter_mut().zip(&seats) {
        entrant.team = Team::chosen(*team);
    }
    rules.seed = seed;
    content.apply_ruleset(&mut rules, &bout.ruleset);
    let simulation = Simulation::new(MatchSetup::new(rules).unwrap());
    let bots =
        Seat::ALL.into_iter().zip(&seats).map(|(seat, (_, level, _))| Bot::new(seat, *level, seed));
    let (mut bots, mut state) = (Vec::from_iter(bots), simulation.first_state());
    loop {
        if let Phase::MatchOver(winner) = state.phase() {
            return winner;
        }
        let mut inputs = [Input::default(); MAX_FIGHTERS];
        for (input, bot) in inputs.iter_mut().zip(&mut bots) {
            *input = bot.input(&state, simulation.setup(), simulation.colliders());
        }
        simulation.step(&mut state, &inputs, &mut Events::default());
    }
}

/// The share of `tries` in which one Normal bot clears `stage`.
fn clear_rate(stage: Stage, tries: u64) -> f64 {
    let wins = (0..tries).filter(|seed| stage.cleared(play(stage, 1, *seed)) == stage.number());
    let rate = wins.count() as f64 / tries as f64;
    println!("stage {}: {rate:.2} of {tries}", stage.number());
    rate
}

#[test]
fn a_normal_bot_clears_the_first_three_stages_and_rarely_the_last() {
    let stages = Vec::from_iter(Stage::all());
    let first_three: f64 =
        stages[..3].iter().map(|stage| clear_rate(*stage, scaled(20).into())).product();
    assert!(first_three >= 0.85, "{first_three}");
    assert!(clear_rate(stages[stages.len() - 1], scaled(10).into()) <= 0.1);
}

#[test]
#[ignore = "it plays 500 matches, for the table of docs/figures.md"]
fn each_third_of_the_gauntlet_is_harder_than_the_one_before() {
    let rates = Vec::from_iter(Stage::all().map(|stage| clear_rate(stage, 50)));
    let means = rates.chunks(3).map(|rates| rates.iter().sum::<f64>() / rates.len() as f64);
    assert!(means.is_sorted_by(|earlier, later| earlier > later), "{rates:?}");
}

#[test]
fn every_stage_has_stock_names_and_a_foe_for_any_number_of_friends() {
    let content = Content::stock();
    for (stage, friends) in Stage::all().flat_map(|it| (1..=MOST_FRIENDS).map(move |n| (it, n))) {
        let bout = stage.bout(friends);
        assert!((1..=MAX_FIGHTERS - friends).contains(&bout.foes.len()));
        content
            .rules(bout.arena, bout.foes.iter().map(|foe| &foe.fighter).cycle().take(2))
            .unwrap();
        // Friends lose health only where there are too few seats for all their foes.
        let is_outnumbering = bout.foes.len() < friends * stage.bout(1).foes.len();
        let handicap = bout.ruleset.handicaps_for(friends + bout.foes.len())[0];
        assert_eq!(handicap > 0, is_outnumbering, "{stage:?} for {friends}");
    }
    assert!(play(Stage::default(), MOST_FRIENDS, 0).is_some());
}

#[test]
fn a_win_leads_on_a_draw_is_played_again_and_a_loss_or_the_last_win_ends_the_run() {
    let [first, second] = [0, 1].map(|index| Stage::all().nth(index).unwrap());
    let [won, lost] = [FRIENDS, FOES].map(|team| Some(Team::chosen(team)));
    assert_eq!([won, None, lost].map(|it| first.after(it)), [Some(second), Some(first), None]);
    assert_eq!([won, None, lost].map(|it| second.cleared(it)), [2, 1, 1]);
    assert_eq!(Stage::all().last().unwrap().after(won), None);
}
