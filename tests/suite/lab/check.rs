//! `coyote check`: its output, its exit status and its warnings.

use std::fs;

use coyote_content::{Added, Content};
use coyote_lab::{Finding, check_content};
use coyote_tests::{Finished, coyote, program};
use serde_json::json;

use super::{Folder, assets};

const DUELIST: &str = "fighters/duelist.ron";
const RANGER: &str = "fighters/ranger.ron";
const CANYON: &str = "arenas/canyon.ron";
const CLOISTER: &str = "arenas/cloister.ron";

fn check(folder: &Folder, options: &[&str]) -> Finished {
    Finished::of(program("coyote").arg("check").args(options).current_dir(folder.path()))
}

fn warnings(folder: &Folder) -> Vec<Finding> {
    let report = check_content(Some(folder.path())).unwrap();
    assert_eq!(report.errors, []);
    report.warnings
}

/// Checks that `finding` has `words`, and points at the text `at` in `file`.
#[track_caller]
fn assert_points(folder: &Folder, finding: &Finding, file: &str, at: &str, words: &str) {
    assert!(finding.file.ends_with(file) && finding.message.contains(words), "{finding:?}");
    let text = folder.read(file);
    let line = text.lines().nth(finding.line.unwrap() - 1).unwrap();
    assert!(
        line[finding.column.unwrap() - 1..].starts_with(at),
        "{finding:?} does not point at {at} in {line}"
    );
}

#[track_caller]
fn assert_warns(folder: &Folder, file: &str, at: &str, words: &str) {
    let [warning] = &*warnings(folder) else {
        panic!("expected one warning, not {:?}", warnings(folder))
    };
    assert_points(folder, warning, file, at, words);
}

#[test]
fn the_stock_content_passes_with_no_warning() {
    for finished in [coyote(["check".as_ref(), assets().as_os_str()]), coyote(["check"])] {
        assert_eq!(
            (finished.status, &*finished.stdout),
            (Some(0), "31 files checked: 0 errors, 0 warnings\n")
        );
    }
}

#[test]
fn every_broken_file_is_reported_with_its_first_parse_error_or_all_its_broken_rules() {
    let folder = Folder::dojo()
        .edit(DUELIST, "damage: 10", "damge: 10")
        .edit(DUELIST, "damage: 5", "damge: 5")
        .edit(RANGER, "weight: 0.9", "weight: 0")
        .edit(RANGER, "light: \"kick\"", "light: \"kik\"")
        .edit(CLOISTER, "at: (4, 0, 0)", "at: (3.2, 0, 3)")
        .write("arenas/empty.ron", "");
    let report = check_content(Some(folder.path())).unwrap();
    let [typo, weight, button, empty] = &*report.errors else { panic!("{report}") };
    assert_points(&folder, typo, DUELIST, "damge: 10", "did you mean \"damage\"?");
    assert_points(&folder, weight, RANGER, "0,", "weight: is 0; use 0.25 to 10");
    assert_points(&folder, button, RANGER, "\"kik\"", "did you mean \"kick\"?");
    assert!(empty.message.contains("is empty") && empty.line.is_none(), "{empty:?}");

    let text = check(&folder, &["."]);
    text.assert_fails(1, &["cannot be loaded"]);
    assert!(
        text.stdout.contains("fighters/ranger.ron:6:13: error: weight: is 0;"),
        "{}",
        text.stdout
    );
    assert!(text.stdout.contains("cloister.ron:8:14: warning: spawns[1].at:"), "{}", text.stdout);
    assert!(text.stdout.ends_with("8 files checked: 4 errors, 1 warning\n"), "{}", text.stdout);

    let data = check(&folder, &["--json", "--content", "."]);
    let weight = json!({"file": "./fighters/ranger.ron", "line": 6, "column": 13, "message": weight.message});
    assert_eq!((data.status, &data.json()["errors"][1]), (Some(1), &weight));
}

#[test]
fn a_warning_passes_and_a_folder_that_is_not_there_is_bad_input() {
    let folder = Folder::dojo().edit(DUELIST, "rehit_frames: 6", "rehit_frames: 60");
    let finished = check(&folder, &[".", "--json"]);
    assert_eq!(
        (finished.status, finished.json()["warnings"].as_array().unwrap().len()),
        (Some(0), 1)
    );
    check(&folder, &["nowhere"]).assert_fails(2, &["nowhere is not a folder"]);
}

#[test]
fn faults_of_the_folder_and_of_whole_files_are_errors() {
    let folder = Folder::dojo()
        .write(&format!("fighters/{}.ron", "x".repeat(33)), "")
        .write("fighters/a.ron", [0xff, 0xfe])
        .write("fighters/b.ron", " ".repeat((1 << 20) + 1))
        .write("fighters/c.ron", "(format: 2)")
        .write("fighters/d.ron", "(format: 1, health: 1");
    fs::remove_file(folder.path().join("tuning.ron")).unwrap();
    fs::remove_dir_all(folder.path().join("arenas")).unwrap();
    fs::create_dir(folder.path().join("arenas")).unwrap();
    let errors = check_content(Some(folder.path())).unwrap().errors;
    let causes = [
        "cannot be read",
        "UTF-8",
        "1 MiB",
        "reads format 1",
        "cut off",
        "too long a name",
        "has 0 .ron files",
    ];
    assert_eq!(errors.len(), causes.len(), "{errors:?}");
    for (error, cause) in errors.iter().zip(causes) {
        assert!(error.message.contains(cause), "expected {cause} in {error:?}");
    }
}

#[test]
fn a_hitbox_that_is_never_active_is_reported() {
    assert_eq!(warnings(&Folder::dojo().edit(DUELIST, "frames: (24, 26)", "frames: (26, 26)")), []);
    for frames in ["(27, 27)", "(26, 24)"] {
        let folder = Folder::dojo().edit(DUELIST, "(24, 26)", frames);
        let errors = check_content(Some(folder.path())).unwrap().errors;
        assert_points(&folder, &errors[0], DUELIST, frames, "this hitbox is never active");
    }
    let unchained = Folder::dojo().edit(DUELIST, "chain: \"cleave\",", "");
    assert_warns(&unchained, DUELIST, "\"cleave\"", "its hitboxes are never active");
}

#[test]
fn a_rehit_interval_that_outlasts_its_hit_gets_a_warning() {
    // The spin's first group is live on active frames 0 to 20, and the zone for 100 frames.
    for (file, stock, longest, lasts) in
        [(DUELIST, 6, 20, "only 21 frames"), (RANGER, 18, 99, "only 100 frames")]
    {
        let with = |frames: u32| {
            Folder::dojo().edit(
                file,
                &format!("rehit_frames: {stock}"),
                &format!("rehit_frames: {frames}"),
            )
        };
        assert_eq!(warnings(&with(longest)), []);
        assert_warns(&with(longest + 1), file, &(longest + 1).to_string(), lasts);
    }
    let flight = Folder::dojo().edit(RANGER, "knockback: 1.5", "knockback: 1.5, rehit_frames: 45");
    assert_warns(&flight, RANGER, "45", "projectile.hit.rehit_frames");
}

#[test]
fn a_spawn_inside_a_solid_gets_a_warning() {
    let at = |place: &str| Folder::dojo().edit(CLOISTER, "at: (4, 0, 0)", &format!("at: {place}"));
    for inside in ["(3.2, 0, 3)", "(6.8, 0, -1.5)", "(4, -0.25, 0)"] {
        assert_warns(&at(inside), CLOISTER, inside, "inside a solid");
    }
    for open in ["(4.2, 0, 3)", "(4, -0.15, 0)"] {
        assert_eq!(warnings(&at(open)), []);
    }
}

#[test]
fn a_spawn_over_a_pit_or_on_another_gets_a_warning() {
    let at = |place: &str| Folder::dojo().edit(CANYON, "at: (0, 0, 4)", &format!("at: {place}"));
    assert_warns(&at("(0, 0, 9)"), CANYON, "(0, 0, 9)", "has no ground under it");
    for taken in ["(-3.5, 0.0, 1)", "(-3.5, 0, 1.7)"] {
        assert_warns(&at(taken), CANYON, taken, "inside the one at spawns[0]");
    }
    for fine in ["(0, 5, 4)", "(-3.5, 0, 1.9)"] {
        assert_eq!(warnings(&at(fine)), []);
    }
}

#[test]
fn bounds_that_cut_the_floor_or_a_jump_get_a_warning() {
    let up_to =
        |max: &str| Folder::dojo().edit(CANYON, "max: (24, 30, 20)", &format!("max: {max}"));
    assert_warns(&up_to("(24, 30, 5)"), CANYON, "(min", "cut the floor");
    assert_warns(&up_to("(24, 1.9, 20)"), CANYON, "(min", "a fighter who jumps is out");
    assert_eq!(warnings(&up_to("(24, 5, 7)")), []);
}

#[test]
fn a_file_that_looks_like_content_and_is_not_used_is_named() {
    for (file, cause) in [
        ("fighters/duelist.RON", "duelist.ron has the same name"),
        ("arenas/pit.ron.txt", "pit.ron"),
    ] {
        let folder = Folder::dojo().write(file, "").write("fighters/notes.txt", "");
        let [warning] = &*warnings(&folder) else { panic!("{:?}", warnings(&folder)) };
        assert!(warning.file.ends_with(file) && warning.message.contains(cause), "{warning:?}");
        let moves = Finished::of(
            program("coyote").args(["moves", "ranger", "--content"]).arg(folder.path()),
        );
        moves.assert_fails(0, &[file, "is not used"]);
    }
}

#[test]
fn a_move_that_combos_into_itself_without_end_gets_a_warning() {
    let kick = |stun: u32| {
        Folder::dojo().edit(RANGER, "damage: 11, stun: 16", &format!("damage: 11, stun: {stun}"))
    };
    assert_warns(
        &kick(60).edit("tuning.ron", "stun_falloff: 0.06", "stun_falloff: 0.01"),
        RANGER,
        "\"kick\"",
        "combos into itself without end",
    );
    // This links into itself a few times, until its stun has fallen off.
    assert_eq!(warnings(&kick(24)), []);
    assert_eq!(warnings(&Folder::dojo().edit(RANGER, "damage: 11", "damage: 1000")), []);

    // A ray freezes only its target, until that too has fallen off.
    let freezing = Folder::dojo().edit(
        RANGER,
        "damage: 15, stun: 18, hitstop: 6",
        "damage: 0, stun: 0, hitstop: 60",
    );
    assert_eq!(warnings(&freezing), []);
}

#[test]
fn a_branch_or_a_variant_that_is_never_taken_gets_a_warning() {
    let kick = |fields: &str| Folder::dojo().edit(RANGER, "lunge: 4,", fields);
    let two = |second: &str| {
        kick(&format!(
            "next: [(when: [Hit], frames: (5, 9), to: \"ember\"), ({second}, to: \"longshot\")],"
        ))
    };
    assert_warns(
        &two("when: [Hit, Held], frames: (6, 9)"),
        RANGER,
        "(when: [Hit, Held]",
        "the one to \"ember\" always comes first",
    );
    assert_eq!(warnings(&two("when: [Hit, Held], frames: (6, 10)")), []);
    assert_warns(
        &kick("next: [(when: [Countered], to: \"ember\")],"),
        RANGER,
        "[Countered]",
        "has no Counter window",
    );
    assert_warns(
        &kick("windows: [Counter(frames: (0, 3))],"),
        RANGER,
        "[Counter",
        "nothing answers the hit",
    );
    let variants = "variants: [(when: [Press(Heavy)], to: \"kick\"), (when: [Press(Heavy), InAir], to: \"ember\")], moves: [";
    assert_warns(
        &Folder::dojo().edit(RANGER, "moves: [", variants),
        RANGER,
        "(when: [Press(Heavy), InAir]",
        "never taken",
    );
}

#[test]
fn parts_that_cannot_work_together_are_errors() {
    for (fields, at, words) in [
        ("next: [(to: \"kick\")],", "\"kick\")", "might never end"),
        ("next: [(when: [Press(Light)], to: \"kik\")],", "\"kik", "did you mean \"kick\"?"),
        ("next: [(when: [Press(Jump)], to: \"kick\")],", "[Press", "use Light, Heavy"),
        ("next: [(when: [Held, Released], to: \"ember\")],", "[Held", "never hold together"),
        ("next: [(frames: (0, 0), to: \"ember\")],", "(0, 0)", "1 or later"),
        ("windows: [Armour(frames: (0, 20), damage: 5)],", "(0, 20)", "from 0 to 19"),
        ("windows: [Motion(frames: (0, 2), up: 61)],", "61", "use -60 to 60"),
        ("volley: [()],", "[()]", "nothing to throw"),
        (
            "summon: (at: (1, 0, 0), frames: 60, does: \"kick\"),",
            "\"kick\")",
            "more than a summon can do",
        ),
    ] {
        let folder = Folder::dojo().edit(RANGER, "lunge: 4,", fields);
        let [error] = &*check_content(Some(folder.path())).unwrap().errors else {
            panic!("{fields}")
        };
        assert_points(&folder, error, RANGER, at, words);
    }
    assert_eq!(
        warnings(&Folder::dojo().edit(
            RANGER,
            "lunge: 4,",
            "next: [(when: [Held], frames: (19, 19), to: \"kick\")],"
        )),
        []
    );
}

#[test]
fn one_wrong_field_does_not_make_a_file_another_kind() {
    let (folder, mut content) = (Folder::dojo(), Content::stock());
    for (file, from, to) in [
        (DUELIST, "jump_speed:", "jump:"),
        (DUELIST, "moves:", "solids:"),
        (CANYON, "about:", "guard:"),
    ] {
        let error = content
            .add_file("new.ron", folder.read(file).replace(from, to))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(&format!("there is no field called {:?}", to.trim_end_matches(':'))),
            "{error}"
        );
    }
}

#[test]
fn a_file_without_a_folder_is_added_by_what_it_holds_and_a_broken_one_changes_nothing() {
    let (folder, mut content) = (Folder::dojo(), Content::stock());
    let heavy = folder.read(DUELIST).replace("weight: 1,", "weight: 2,");
    assert_eq!(content.add_file("gale.ron", &heavy), Ok(Added::Fighter("gale".into())));
    assert_eq!(
        content.add_file("yard.ron", folder.read(CLOISTER)),
        Ok(Added::Arena("yard".into()))
    );
    let floaty = folder.read("tuning.ron").replace("gravity: 30", "gravity: 10");
    assert_eq!(content.add_file("tuning (1).ron", &floaty), Ok(Added::Tuning));

    let error =
        content.add_file("gale.ron", heavy.replace("weight: 2,", "weight: 0,")).unwrap_err();
    assert!(error.to_string().starts_with("gale.ron:6:13: weight: is 0"), "{error}");
    let error =
        content.add_file("yard.ron", folder.read(CLOISTER).replace("Box(", "Bax(")).unwrap_err();
    assert!(error.to_string().contains("did you mean \"Box\"?"), "{error}");

    let rules = content.rules("yard", ["gale"]).unwrap();
    assert_eq!(
        (rules.roster[0].fighter.weight.round(), rules.tuning.movement.gravity.round()),
        (2, 10)
    );
}

/// The dojo's content, with more fields in its canyon.
fn canyon_with(fields: &str) -> Folder {
    Folder::dojo().edit(CANYON, "    solids: [", &format!("    {fields},\n    solids: ["))
}

#[test]
fn a_hill_that_nobody_can_reach_and_an_item_spot_over_a_pit_are_warned_of() {
    assert_eq!(
        warnings(&canyon_with("hills: [(at: (11, 0, 0), radius: 1)], item_spots: [(0, 1, 0)]")),
        []
    );
    assert_warns(
        &canyon_with("hills: [(at: (0, 9, 0), radius: 1)]"),
        CANYON,
        "(0, 9, 0)",
        "cannot be reached",
    );
    assert_warns(&canyon_with("item_spots: [(20, 1, 0)]"), CANYON, "(20, 1, 0)", "no safe ground");
    assert_warns(&canyon_with("item_spots: [(0, -1, 0)]"), CANYON, "(0, -1, 0)", "is in a solid");
}

#[test]
fn a_weapons_move_that_nothing_starts_is_warned_of() {
    let with = |chains: [&str; 3]| {
        let timed =
            |(name, chain)| format!("(name: {name:?}, {chain} startup: 1, active: 1, recovery: 1)");
        let moves =
            Vec::from_iter(["one", "two", "three"].into_iter().zip(chains).map(timed)).join(", ");
        Folder::dojo().write(
            "items/rod.ron",
            format!("(format: 1, weapon: (button: Heavy, uses: 1, moves: [{moves}]))"),
        )
    };
    let [to_two, to_three] = ["chain: \"two\",", "chain: \"three\","];
    assert_eq!(warnings(&with([to_two, to_three, ""])), []);
    assert_warns(&with([to_two, "", ""]), "items/rod.ron", "\"three\"", "nothing starts");
    assert_eq!(
        warnings(&with(["", to_three, ""])).len(),
        2,
        "only an idle move leads to the third"
    );
}

#[test]
fn a_spawn_in_a_hazard_or_under_a_press_is_warned_of() {
    let vent = "hazards: [(name: \"vent\", area: Box(center: (3.5, 0, 1), size: (1, 1, 1)), hit: (damage: 1, stun: 1), cycle: (rest: 300, warning: 30, strike: 1))]";
    assert_warns(&canyon_with(vent), CANYON, "(3.5, 0, 1), facing", "leaves a fighter in \"vent\"");
    let press = "platforms: [(solid: Box(center: (3.5, 4, 1), size: (2, 1, 2)), route: [(to: (0, -3, 0), frames: 90), (to: (0, 0, 0), frames: 90)])]";
    assert_warns(&canyon_with(press), CANYON, "(3.5, 0, 1), facing", "where a platform crushes");
}

#[test]
fn a_platform_that_is_too_fast_a_hazard_with_no_warning_and_an_idle_item_are_errors() {
    let ferry = |frames| {
        format!(
            "platforms: [(solid: Box(center: (0, 9, 0), size: (1, 1, 1)), route: [(to: (4, 0, 0), frames: {frames}), (to: (0, 0, 0), frames: 99)])]"
        )
    };
    assert_eq!(warnings(&canyon_with(&ferry(60))), []);
    let sudden = "hazards: [(name: \"vent\", area: Box(center: (0, 9, 0), size: (1, 1, 1)), hit: (damage: 1, stun: 1), cycle: (rest: 9, warning: 29, strike: 1))]";
    for (folder, file, at, words) in [
        (canyon_with(&ferry(59)), CANYON, "[(to", "at up to 6.1 m/s"),
        (canyon_with(sudden), CANYON, "29", "use 30 to 600"),
        (
            Folder::dojo().write("items/dud.ron", "(format: 1, heal: 0)"),
            "items/dud.ron",
            "0)",
            "does nothing",
        ),
    ] {
        assert_points(
            &folder,
            &check_content(Some(folder.path())).unwrap().errors[0],
            file,
            at,
            words,
        );
    }
}

#[test]
fn content_under_a_wrong_name_or_in_a_wrong_folder_is_named() {
    let stock = |file: &str| fs::read_to_string(assets().join(file)).unwrap();
    for (file, source, named, words) in [
        ("Items/pear.ron", "items/pear.ron", "Items", "must be called items"),
        ("figure/ranger.ron", "figures/ranger.ron", "figure", "must be called figures"),
        ("fighters/hexer.txt", DUELIST, "hexer.txt", "rename it to hexer.ron"),
        ("fighters/hexer", DUELIST, "hexer", "rename it to hexer.ron"),
        ("fighters/mine/hexer.ron", DUELIST, "mine", "only files directly in fighters"),
        ("hexer.ron", DUELIST, "hexer.ron", "read only as fighters/hexer.ron"),
        ("tuning (1).ron", "tuning.ron", "tuning (1).ron", "read only as tuning.ron"),
        ("figures/rangger.ron", "figures/ranger.ron", "rangger.ron", "did you mean ranger.ron?"),
        ("places/moor.ron", "places/canyon.ron", "moor.ron", "there is no arenas/moor.ron"),
    ] {
        let folder = Folder::dojo().write(file, stock(source));
        let warnings = warnings(&folder);
        // Where case does not matter to the file system, the folder is read.
        if file.starts_with("Items") && folder.path().join("items").exists() {
            assert_eq!(warnings, []);
            continue;
        }
        let [warning] = &*warnings else { panic!("{file}: {warnings:?}") };
        assert!(warning.file.ends_with(named) && warning.message.contains(words), "{warning:?}");
    }
    let tidy = Folder::dojo()
        .write("fighters/duelist.ron~", stock(DUELIST))
        .write("figures/tumbler.ron", stock("figures/tumbler.ron"))
        .write("scenarios/one.ron", "(format: 1, frames: 1)")
        .write("two.ron", "(format: 1, frames: 1)");
    assert_eq!(warnings(&tidy), []);

    let misplaced = Folder::dojo().write("fighters/pit.ron", stock(CANYON));
    let errors = check_content(Some(misplaced.path())).unwrap().errors;
    assert_eq!(errors[0].message, "looks like an arena, not a fighter; move it to arenas");

    let renamed = Folder::dojo();
    fs::rename(renamed.path().join("arenas"), renamed.path().join("arena")).unwrap();
    let error = Content::from_dir(renamed.path()).unwrap_err().to_string();
    assert!(error.contains("the folder must be called arenas"), "{error}");
}

#[test]
fn a_character_that_is_read_as_another_gets_one_warning() {
    let file = "fighters/hexer.ron";
    let text = include_str!("../../typed/non-breaking-space.ron").replace("up: ", "up:\u{a0}");
    let folder = Folder::dojo().write(file, text);
    assert_warns(&folder, file, "\u{a0}90", "a non-breaking space (U+00A0)");
}

#[test]
fn a_branch_or_a_chain_to_a_second_rise_gets_a_warning() {
    let file = "fighters/hexer.ron";
    let glide = |up: &str| {
        Folder::dojo().write(file, include_str!("../../typed/clean.ron")).edit(file, "up: -1", up)
    };
    assert_eq!(warnings(&glide("up: -1")), []);
    assert_warns(&glide("up: -0.999"), file, "(when: [Held, InAir]", "never taken in the air");
    assert_eq!(warnings(&glide("up: -0.999").edit(file, "Held, InAir", "Held, Grounded")), []);
    assert_eq!(warnings(&glide("up: -0.999").edit(file, "frames: (0, 9)", "frames: (9, 9)")), []);
    let hop = glide("up: -1").edit(file, "name: \"hop\",", "name: \"hop\", chain: \"hop\",");
    assert_warns(&hop, file, "\"hop\", startup", "rises only once");
}

#[test]
fn each_of_several_hills_gets_its_own_verdict() {
    // The second is too near the floor to be ruled out without a bot, and the third is not.
    let hills = "hills: [(at: (11, 0, 0), radius: 1), (at: (0, -2.8, 0), radius: 1), \
                 (at: (0, 20, 0), radius: 1), (at: (0, -2, 0), radius: 1)]";
    let warnings = warnings(&canyon_with(hills));
    let fields: Vec<_> =
        warnings.iter().map(|one| one.message.split(':').next().unwrap()).collect();
    assert_eq!(fields, ["hills[1].at", "hills[2].at"]);
}

/// The fields that get a warning when the canyon is a plain, 1,000 m wide, with `solids` on it.
fn warned_on_a_plain(solids: &str, hills: &[&str]) -> Vec<String> {
    let hills = Vec::from_iter(hills.iter().map(|at| format!("(at: {at}, radius: 1)"))).join(", ");
    let folder = canyon_with(&format!("hills: [{hills}]"))
        .edit(CANYON, "(-24, -7, -20), max: (24, 30, 20)", "(-500, -7, -500), max: (500, 30, 500)")
        .edit(CANYON, "size: (15, 3, 12)),", &format!("size: (1000, 3, 1000)), {solids}"));
    warnings(&folder).iter().map(|one| one.message.split(':').next().unwrap().into()).collect()
}

#[test]
fn a_hill_on_a_pillar_gets_a_warning_unless_a_ramp_leads_up() {
    let pillars = "Box(center: (0, 3, 20), size: (4, 6, 4)), Box(center: (0, 3, 30), size: (4, 6, 4)), \
                   Ramp(center: (-8, 3, 30), size: (12, 6, 4)),";
    let hills = ["(0, 6, 20)", "(0, 6, 30)", "(0, 6, 20)"];
    assert_eq!(warned_on_a_plain(pillars, &hills), ["hills[0].at", "hills[2].at"]);
}

#[test]
fn a_hill_that_is_walled_in_gets_a_warning_unless_the_far_side_is_open() {
    let three_walls = "Box(center: (0, 6, 17), size: (7, 12, 1)), \
                       Box(center: (-3, 6, 20), size: (1, 12, 7)), \
                       Box(center: (3, 6, 20), size: (1, 12, 7)),";
    let four_walls = format!("{three_walls} Box(center: (0, 6, 23), size: (7, 12, 1)),");
    let hills = ["(0, 0, 20)", "(0, 0, 26)"];
    assert_eq!(warned_on_a_plain(&four_walls, &hills), ["hills[0].at"]);
    assert_eq!(warned_on_a_plain(three_walls, &hills), [""; 0]);
}

#[test]
fn a_far_hill_behind_a_wall_gets_a_warning_only_if_the_run_is_too_long() {
    let wall = "Box(center: (0, 6, 100), size: (10, 12, 1)),";
    assert_eq!(warned_on_a_plain(wall, &["(0, 0, 400)", "(0, 0, 200)"]), ["hills[0].at"]);
}
