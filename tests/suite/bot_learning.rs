//! Bots learn moves that no stock fighter has: the hexer's blink and glide.

use coyote_bot::{Bot, Level};
use coyote_content::{Content, Document, Ruleset};
use coyote_core::data::{Arena, FORMAT, Fighter, Rules};
use coyote_core::{Action, Event, Events, Inputs, Mode, Seat};
use coyote_tests::Dojo;

use crate::bots::{play_duel, win_rate};

const ME: Seat = Seat::ALL[0];

/// The hexer, in which each of the moves called `lacking` does nothing.
fn hexer(lacking: &[&str]) -> Fighter {
    let text = include_str!("../content/extra/hexer.ron");
    let mut hexer: Fighter = Document::new("hexer", text).parse(FORMAT).unwrap();
    for attack in hexer.moves.iter_mut().filter(|it| lacking.contains(&it.name.as_str())) {
        attack.windows.clear();
        attack.next.clear();
    }
    hexer
}

/// The frame on which a bot that plays `fighter` first hits an idle foe, if it does, and the names
/// of the moves that it started.
fn hunt(dojo: Dojo, fighter: Fighter, level: Level) -> (Option<u32>, Vec<String>) {
    let (simulation, _) =
        dojo.edit(move |rules| rules.roster[0].fighter = fighter.clone()).prepare();
    let (mut state, mut events) = (simulation.first_state(), Events::default());
    let (mut bot, mut used) = (Bot::new(ME, level, 0), Vec::new());
    while state.frame() < 3000 {
        let mut inputs = Inputs::default();
        inputs[0] = bot.input(&state, simulation.setup(), simulation.colliders());
        simulation.step(&mut state, &inputs, &mut events);
        assert_ne!(state.fighter(ME).action(), Action::Out, "{level:?} fell");
        for event in events.as_slice() {
            match *event {
                Event::Attack { move_id, .. } => {
                    used.push(simulation.setup().fighter(ME)[move_id].name.clone());
                }
                Event::Hit(_) => return (Some(state.frame()), used),
                _ => {}
            }
        }
    }
    (None, used)
}

#[test]
fn a_bot_blinks_to_a_distant_foe_and_gets_there_sooner() {
    let road = || {
        let floor = Dojo::default().block([-30.0, -1.0, -4.0], [30.0, 0.0, 4.0]);
        floor.fighter("duelist", [-26.0, 0.0, 0.0]).foe([26.0, 0.0, 0.0])
    };
    for &level in &Level::ALL[1..] {
        let (with, used) = hunt(road(), hexer(&[]), level);
        let (without, _) = hunt(road(), hexer(&["blink"]), level);
        assert!(used.contains(&"blink".to_owned()), "{level:?} used {used:?}");
        assert!(with.unwrap() + 120 < without.unwrap(), "{level:?}: {with:?} and {without:?}");
    }
}

#[test]
fn a_bot_glides_over_a_gap_that_no_jump_crosses() {
    let islands = || {
        let near = Dojo::default().block([-8.0, -2.0, -3.0], [0.0, 0.0, 3.0]);
        let both = near.block([6.5, -2.0, -3.0], [20.0, 0.0, 3.0]);
        both.fighter("duelist", [-5.0, 0.0, 0.0]).foe([18.0, 0.0, 0.0])
    };
    for &level in Level::ALL {
        let (with, used) = hunt(islands(), hexer(&[]), level);
        assert!(with.is_some() && used.contains(&"glide".to_owned()), "{level:?} used {used:?}");
        assert_eq!(hunt(islands(), hexer(&["glide"]), level).0, None, "{level:?}");
    }
}

/// Duels for the hill between a whole hexer and one that is `lacking` a move, on these `solids`. The
/// two start 32 m apart, with the hills at these values of x between them.
fn hill_duels(solids: &str, [west, east]: [i32; 2], lacking: &str) -> Vec<Rules> {
    let spawns = "(at: (0, 0, -16), facing: (0, 1)), (at: (0, 0, 16), facing: (0, -1)),".repeat(2);
    let text = format!(
        "(format: 1, bounds: (min: (-40, -8, -30), max: (40, 30, 30)), spawns: [{spawns}], solids: [{solids}],
        hills: [(at: ({west}, 0, 0), radius: 2), (at: ({east}, 0, 0), radius: 2)])"
    );
    let arena: Arena = Document::new("arena", &text).parse(FORMAT).unwrap();
    let content = Content::stock();
    let duel = |seed| {
        let mut rules = Rules::new(*content.tuning(), "", arena.clone());
        rules.enter("hexer", hexer(&[]));
        rules.enter("hexer", hexer(&[lacking]));
        content.apply_ruleset(&mut rules, &Ruleset::new(Some(Mode::Hill), false));
        Rules { seed, ..rules }
    };
    (0..40).map(duel).collect()
}

#[test]
fn a_hexer_takes_the_hill_from_one_that_cannot_blink_or_cannot_glide() {
    let field = "Box(center: (0, -1, 0), size: (70, 2, 40))";
    let islands = "Box(center: (0, -1, 0), size: (16, 2, 14)),
        Box(center: (0, -1, -16), size: (8, 2, 5)), Box(center: (0, -1, 16), size: (8, 2, 5))";
    for (lacking, solids, hills) in [("blink", field, [-26, 26]), ("glide", islands, [-3, 3])] {
        let is_won = |rules| play_duel(rules, [Level::Hard; 2], |_, _, input| input).0;
        let label = format!("against a hexer with no {lacking}, a whole one");
        assert!(win_rate(&label, hill_duels(solids, hills, lacking), is_won) >= 70.0);
    }
}
