//! `coyote moves`, against the move data and against fighters who really act.

use coyote_content::Content;
use coyote_core::{Button, Outcome};
use coyote_tests::{Dojo, Finished, coyote, program};
use serde_json::{Value, json};

use super::Folder;

const PRESS: u32 = 70;
const END: u32 = 520;

fn lines(finished: &Finished) -> Vec<Value> {
    assert_eq!(finished.status, Some(0), "{finished:?}");
    finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The line of each stock fighter's own moves.
fn fighters_moves() -> Vec<Value> {
    let mut all = lines(&coyote(["moves", "--json"]));
    all.retain(|line| line.get("item").is_none());
    all
}

/// The printed move used once, from the printed distance, on a fighter of the same kind.
fn staged(line: &Value, guards: bool) -> Dojo {
    let (kind, name) =
        (line["fighter"].as_str().unwrap(), line["move"].as_str().unwrap().to_owned());
    let mut dojo = Dojo::flat()
        .stock()
        .fighter(kind, [0.0; 3])
        .fighter_with(kind, [line["distance"].as_f64().unwrap(), 0.0, 0.0], "facing: (-1, 0)")
        .edit(move |rules| {
            let fighter = &mut rules.roster[0].fighter;
            fighter.buttons.heavy.clone_from(&name);
            fighter.variants.clear();
            fighter.moves.iter_mut().for_each(|attack| attack.next.clear());
        })
        .tap(0, PRESS, Button::Heavy);
    if let Some(lead) = line["jump_lead"].as_u64() {
        dojo = dojo.hold(0, PRESS - lead as u32..=PRESS, Button::Jump);
    }
    if guards { dojo.hold(1, 0..=END, Button::Guard) } else { dojo }
}

/// Presses Dodge so often that one press is always in the buffer, and fires on the first free
/// frame.
fn mashing(dojo: Dojo, seat: usize, from: u32) -> Dojo {
    (from..END).step_by(2).fold(dojo, |dojo, frame| dojo.tap(seat, frame, Button::Dodge))
}

#[test]
fn every_stock_move_has_the_printed_advantage_when_both_fighters_act_on_their_first_free_frame() {
    let lines = fighters_moves();
    let landing: Vec<_> = lines.iter().filter(|line| line["hits"] != 0).collect();
    assert_eq!(
        lines.len() - landing.len(),
        5,
        "only a counter, a charge, a drop and two flips have nothing to hit with"
    );
    for line in landing {
        for (key, outcome) in [("advantage", Outcome::Hit), ("guard_advantage", Outcome::Guarded)] {
            let dojo = staged(line, outcome == Outcome::Guarded);
            let passive = dojo.run(END);
            let (contact, first) = *passive
                .contacts()
                .iter()
                .find(|(_, hit)| hit.outcome != Outcome::Grabbed)
                .unwrap();
            if line[key].is_null() {
                let notes = line["notes"].to_string();
                assert!(
                    !passive.hits_on(1).is_empty()
                        && (notes.contains("low") || notes.contains("grab")),
                    "{line}"
                );
                continue;
            }
            assert_eq!(first.outcome, outcome, "{line}");
            if outcome == Outcome::Hit {
                let lost = passive.fighter(0, 1).health() - passive.last(1).health();
                assert_eq!(
                    (&line["damage"], &line["hits"]),
                    (&json!(lost), &json!(passive.hits_on(1).len()))
                );
            }
            let eager = mashing(mashing(dojo, 0, PRESS + 1), 1, contact + 1).run(END);
            let (attacker, target) = (eager.starts(0)[1], eager.starts(1)[0]);
            assert_eq!(
                line[key],
                json!(i64::from(target) - i64::from(attacker)),
                "{key} of {line}"
            );
        }
    }
}

#[test]
fn the_measured_frames_of_every_stock_move_are_those_of_its_file() {
    let content = Content::stock();
    for line in fighters_moves() {
        let fighter = content.fighter(line["fighter"].as_str().unwrap()).unwrap();
        let attack = &fighter[fighter.find_move(line["move"].as_str().unwrap()).unwrap()];
        let measured = json!([line["startup"], line["active"], line["recovery"]]);
        assert_eq!(measured, json!([attack.startup, attack.active, attack.recovery]), "{line}");
    }
}

#[test]
fn frames_are_measured_and_not_copied() {
    let folder = Folder::dojo()
        .edit("fighters/warden.ron", "degrees: 90)", "degrees: 90), frames: (1, 1)")
        .edit(
            "fighters/warden.ron",
            "Blast(origin: (0, 0.3, 0), radius: 3)",
            "Blast(origin: (0, 9, 0), radius: 1)",
        );
    let lines = lines(&Finished::of(
        program("coyote").args(["moves", "warden", "--json", "--content"]).arg(folder.path()),
    ));
    let [_, slam, shockwave, _] = &*lines else { panic!("{lines:?}") };
    assert_eq!(
        json!([shockwave["startup"], shockwave["active"], shockwave["recovery"]]),
        json!([18, 1, 25])
    );
    assert_eq!(
        json!([slam["damage"], slam["advantage"], slam["distance"]]),
        json!([0, null, null])
    );
}

#[test]
fn the_table_has_a_row_for_each_move_and_an_unknown_fighter_is_bad_input() {
    let table = coyote([
        "moves".as_ref(),
        "ranger".as_ref(),
        "--content".as_ref(),
        Dojo::folder().as_os_str(),
    ])
    .stdout;
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), &rows[0][..3]), (5, &["fighter", "move", "startup"][..]), "{table}");
    assert_eq!(rows[1], ["ranger", "kick", "5", "3", "12", "1", "11", "+2", "-7"]);
    let notes = ["grab, no break", "armour 6-25 to 11 damage", "low", "pulls", "rises"];
    let grappler = coyote(["moves", "grappler"]).stdout;
    assert!(notes.iter().all(|note| grappler.contains(note)), "{grappler}");
    coyote(["moves", "rangr"]).assert_fails(2, &["did you mean \"ranger\"?"]);
}

#[test]
fn a_move_with_no_hits_has_its_own_frames_and_is_not_expected_to_land() {
    let dash = "moves: [(name: \"dash\", startup: 4, active: 8, recovery: 20, lunge: 12),";
    let folder = Folder::dojo().edit("fighters/ranger.ron", "moves: [", dash);
    let run = |line: &str| Finished::of(program("coyote").args(line.split(' ')).arg(folder.path()));
    let dash = lines(&run("moves ranger --json --content")).remove(0);
    assert_eq!(
        json!([dash["startup"], dash["active"], dash["recovery"], dash["hits"]]),
        json!([4, 8, 20, 0])
    );
    let balance = run("balance --matches 1 --content");
    assert!(
        balance.stderr.contains("never landed") && !balance.stderr.contains("dash"),
        "{}",
        balance.stderr
    );
}

#[test]
fn a_move_that_goes_round_a_guard_has_no_advantage_on_guard() {
    let folder = Folder::dojo().edit(
        "fighters/warden.ron",
        "Blast(origin: (0, 0.3, 0)",
        "Blast(origin: (2, 0.3, 0)",
    );
    let moves = Finished::of(
        program("coyote").args(["moves", "warden", "--json", "--content"]).arg(folder.path()),
    );
    let slam = lines(&moves).remove(1);
    assert!(
        slam["advantage"].is_i64() && slam.get("guard_advantage") == Some(&Value::Null),
        "{slam}"
    );
}

#[test]
fn every_move_of_every_item_is_listed_with_the_frames_of_its_file() {
    let content = Content::stock();
    let mut expected = Vec::new();
    for item in content.item_names() {
        for attack in content.item(item).unwrap().weapon.iter().flat_map(|weapon| &weapon.moves) {
            let name = format!("{item}/{}", attack.name);
            expected.push(json!([item, name, attack.startup, attack.active, attack.recovery]));
        }
    }
    let all = lines(&coyote(["moves", "--json"]));
    let listed = all
        .iter()
        .filter(|line| line.get("item").is_some())
        .map(|line| json!(["item", "move", "startup", "active", "recovery"].map(|key| &line[key])));
    assert!(!expected.is_empty());
    assert_eq!(listed.collect::<Vec<_>>(), expected);

    let [swing] = &*lines(&coyote(["moves", "mallet", "--json"])) else { panic!("one move") };
    let mallet = content.item("mallet").unwrap().weapon.as_ref().unwrap();
    assert_eq!(swing["damage"], mallet.moves[0].hits[0].hit.damage);
}
