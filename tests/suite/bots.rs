//! Bots: fair, lively, and ordered by level.

use std::collections::BTreeSet;

use coyote_bot::{Bot, Level};
use coyote_content::Content;
use coyote_core::{Button, Event, Events, Input, JumpKind, Outcome, Seat, Team};
use coyote_lab::{Bots, Lineup};
use coyote_rollback::Venue;
use coyote_tests::Dojo;

/// Plays `frames` frames, and gives every event.
fn events_of(venue: &Venue, frames: u32, mut input: impl FnMut(Seat, &coyote_core::State) -> Input) -> Vec<Event> {
    let (mut state, mut events) = (venue.first_state(), Events::default());
    let step = |_| {
        let inputs = Seat::ALL.map(|seat| input(seat, &state));
        venue.step(&mut state, &inputs, &mut events);
        events.as_slice().to_vec()
    };
    (0..frames).flat_map(step).collect()
}

#[test]
fn bots_land_a_hit_within_600_frames() {
    let content = Content::stock();
    for (players, seed) in (2..=4).flat_map(|players| (0..27).map(move |seed| (players, seed))) {
        let venue = Lineup::new(players, seed).venue(&content).unwrap();
        let mut bots = Bots::new(&venue, Level::Hard, seed);
        let events = events_of(&venue, 600, |seat, state| bots.input(seat, state));
        assert!(
            events.iter().any(|event| matches!(event, Event::Hit(hit) if hit.damage > 0)),
            "{players} players, seed {seed}"
        );
    }
}

#[test]
fn bots_of_every_level_use_every_move_and_every_mechanic() {
    let content = Content::stock();
    for level in Level::ALL {
        let (mut moves, mut mechanics) = (BTreeSet::new(), BTreeSet::new());
        for seed in 0..9 {
            let venue = Lineup::new(3, seed).venue(&content).unwrap();
            let mut bots = Bots::new(&venue, *level, seed);
            for event in events_of(&venue, 6000, |seat, state| bots.input(seat, state)) {
                match event {
                    Event::Attack { actor, with, .. } => {
                        moves.extend([venue.setup().fighter(actor)[with].name.clone()])
                    }
                    Event::Hit(hit) => mechanics.extend([format!("{:?}", hit.outcome)]),
                    Event::Jump { how, .. } => mechanics.extend([format!("{how:?}")]),
                    _ => {}
                }
            }
        }
        let stock_moves: usize =
            content.fighter_names().iter().map(|name| content.fighter(name).unwrap().moves.len()).sum();
        assert_eq!(moves.len(), stock_moves, "{level:?} used only {moves:?}");
        assert_eq!(
            Vec::from_iter(mechanics),
            ["Buffered", "Coyote", "Ground", "Guarded", "Hit", "Invulnerable", "Parried"],
            "{level:?}"
        );
    }
}

#[test]
fn a_bot_jumps_a_gap_to_reach_its_foe_sometimes_early_and_sometimes_late() {
    let islands = Dojo::default().block([-9.0, -1.0, -4.0], [0.0, 0.0, 4.0]).block([2.4, -1.0, -4.0], [14.0, 0.0, 4.0]);
    let (venue, _) = islands.fighter("duelist", [-6.0, 0.0, 0.0]).foe([10.0, 0.0, 0.0]).prepare();
    let mut late = 0;
    for seed in 0..12 {
        let mut bot = Bot::new(Seat::ALL[0], Level::Hard, seed);
        let events = events_of(&venue, 600, |seat, state| {
            if seat.index() == 0 { bot.input(state, venue.setup(), venue.stage()) } else { Input::default() }
        });
        let hit = events.iter().position(|event| matches!(event, Event::Hit(hit) if hit.outcome == Outcome::Hit));
        let before_it = &events[..hit.unwrap_or_else(|| panic!("seed {seed} never got across"))];
        late += usize::from(before_it.iter().any(|event| matches!(event, Event::Jump { how: JumpKind::Coyote, .. })));
    }
    assert!((1..12).contains(&late), "{late} of 12 jumped late");
}

#[test]
fn the_hardest_bot_reacts_after_15_frames_and_no_sooner() {
    // The bot watches two versions of a fight, in one of which a slam starts on frame 40.
    let calm = Dojo::duel("warden", 2.5);
    let [calm, slam] = [calm.clone(), calm.tap(0, 40, Button::Heavy)].map(|dojo| dojo.run(60));
    let first_difference = |seed| {
        let mut bots = [(); 2].map(|()| Bot::new(Seat::ALL[1], Level::Hard, seed));
        let mut input = |bot: usize, trace: &coyote_tests::Trace, frame| {
            bots[bot].input(trace.state(frame), trace.venue.setup(), trace.venue.stage())
        };
        (0..60).find(|frame| input(0, &calm, *frame) != input(1, &slam, *frame))
    };
    assert_eq!((0..20).filter_map(first_difference).min(), Some(55));
}

#[test]
fn a_harder_bot_beats_an_easier_one() {
    let content = Content::stock();
    for pair in Level::ALL.windows(2) {
        let mut rounds = [0, 0];
        for seed in 0..18 {
            let mut lineup = Lineup::new(2, seed);
            lineup.fighters = vec![content.fighter_names()[seed as usize % 3].to_owned()];
            let venue = lineup.venue(&content).unwrap();
            let mut bots = [0, 1].map(|side| Bots::new(&venue, pair[side], seed));
            for event in events_of(&venue, 12_000, |seat, state| bots[seat.index() % 2].input(seat, state)) {
                if let Event::RoundEnd { winner: Some(Team(side)), .. } = event {
                    rounds[usize::from(side)] += 1;
                }
            }
        }
        assert!(rounds[1] * 4 > rounds[0] * 5, "{pair:?} won {rounds:?} rounds");
    }
}
