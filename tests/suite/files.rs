//! Files as people really save them, and as they get them wrong.
//!
//! `samples/format-1` holds files as the first release wrote them. They must open in every later
//! one, so they are never edited.

use std::fs;
use std::path::{Path, PathBuf};

use coyote_content::{Content, Document};
use coyote_lab::Scenario;
use coyote_tests::{Finished, program};
use tempfile::TempDir;

const FILES: [&str; 6] = [
    "scenario.ron",
    "tuning.ron",
    "arenas/canyon.ron",
    "fighters/duelist.ron",
    "fighters/ranger.ron",
    "fighters/warden.ron",
];

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/format-1")
}

/// Runs the sample scenario on a copy of the sample content, each file of which `change` may
/// rewrite.
fn run_changed<T: AsRef<[u8]>>(change: impl Fn(&str, String) -> T) -> Finished {
    let folder = TempDir::new().unwrap();
    for name in FILES {
        let copy = folder.path().join(name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, change(name, fs::read_to_string(samples().join(name)).unwrap())).unwrap();
    }
    Finished::of(
        program("coyote")
            .args(["run", "scenario.ron", "--json", "--content", "."])
            .current_dir(folder.path()),
    )
}

/// Runs it with `from` replaced by `to` in one file, and gives the line of that change too.
fn run_edited(file: &str, from: &str, to: &str) -> (Finished, usize) {
    let line = fs::read_to_string(samples().join(file))
        .unwrap()
        .lines()
        .position(|line| line.contains(from));
    (
        run_changed(|name, text| if name == file { text.replacen(from, to, 1) } else { text }),
        line.expect("the sample has the text") + 1,
    )
}

#[test]
fn the_samples_of_format_1_open_whole() {
    let content = Content::from_dir(&samples()).unwrap();
    let moves = content
        .fighter_names()
        .iter()
        .map(|name| content.fighter(name).unwrap().moves.len())
        .collect::<Vec<_>>();
    assert_eq!((moves, content.arena("canyon").unwrap().solids.len()), (vec![6, 4, 4], 8));
    let finished = run_changed(|_, text| text);
    assert_eq!((finished.status, finished.stdout.lines().count()), (Some(0), 120));
    assert!(
        finished.stdout.contains(r#""outcome":"hit""#)
            && finished.stdout.contains(r#""kind":"jump""#)
    );
    // The fighters end exactly where the first release left them.
    let last = finished.stdout.lines().last().unwrap();
    for position in ["[1.853424072265625,0.0,0.0]", "[4.4599456787109375,0.0,0.0]"] {
        assert!(last.contains(position), "{last}");
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = run_changed(|_, text| text).stdout;
    let variants: [fn(String) -> String; 10] = [
        |text| text.replace('\n', "\r"),
        |text| text.replace(": ", ":\u{a0}").replace("    ", "\u{3000}\u{200b}"),
        |text| text.replace("(-", "(\u{2013}").replace(" -", " \u{2212}"),
        |text| text.replace(", ", "，").replace(": (", "：（"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace("    ", "\t"),
        |text| {
            text.replace(",\n", ", // 코요테 ذئب 🐺\n/* пустыня */") + "// no newline at the end"
        },
        |text| {
            text.replace("center: (0, ", "center: (0.0, ")
                .replace("gravity: 30", "gravity: 30.000")
                .replace("run_speed: 6,", "run_speed: 6.0,")
        },
        |text| format!("\n\n  {}", text.replace(": ", " :  ").replace(",\n)", "\n)")),
    ];
    for (index, variant) in variants.into_iter().enumerate() {
        let finished = run_changed(|_, text| variant(text));
        assert!(finished.stdout == clean, "variant {index}: {}", finished.stderr);
    }
}

#[test]
fn a_file_that_cannot_be_read_exits_2_with_its_cause() {
    type Damage = fn(String) -> Vec<u8>;
    let damages: [(Damage, &str); 6] = [
        (|_| Vec::new(), "is empty"),
        (|text| text[..text.len() * 2 / 3].into(), "cut off"),
        (|_| "(".repeat(100_000).into(), "nested too deeply"),
        (
            |text| {
                text.replacen("format: 1", &format!("format: {}", "[".repeat(100_000)), 1).into()
            },
            "nested too deeply",
        ),
        (|text| (text + &" ".repeat(1 << 20)).into(), "limit of 1 MiB"),
        (
            |text| text.encode_utf16().chain([0xfeff]).flat_map(u16::to_le_bytes).collect(),
            "save it as UTF-8",
        ),
    ];
    for file in ["scenario.ron", "tuning.ron", "arenas/canyon.ron", "fighters/duelist.ron"] {
        for (damage, cause) in damages {
            run_changed(|name, text| if name == file { damage(text) } else { text.into() })
                .assert_fails(2, &[file, cause]);
        }
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_its_field_and_a_way_to_mend_it() {
    for (file, from, to, message) in [
        (
            "fighters/duelist.ron",
            "rehit_frames: 6",
            "rehit_frames: 0",
            "moves[4].hits[0].hit.rehit_frames: is 0; use 1 to 600, or leave it out",
        ),
        ("fighters/duelist.ron", "damage: 10", "damge: 10", "did you mean \"damage\"?"),
        ("fighters/duelist.ron", "Sweep(", "Swep(", "did you mean \"Sweep\"?"),
        (
            "fighters/duelist.ron",
            "chain: \"cleave\"",
            "chain: \"cleve\"",
            "moves[1].chain: there is no move called \"cleve\"; did you mean \"cleave\"?",
        ),
        ("fighters/duelist.ron", "frames: (24, 26)", "frames: (24, 27)", "from 0 to 26"),
        (
            "fighters/ranger.ron",
            "radius: 1.7",
            "radius: 51",
            "projectile.zone.radius: is 51; use 0.01 to 50",
        ),
        ("fighters/warden.ron", "degrees: 90", "degrees: 1e30", "out of range"),
        ("fighters/warden.ron", "weight: 1.3", "weight: NaN", "weight: NaN is out of range"),
        (
            "fighters/warden.ron",
            "format: 1",
            "format: 2, wings: 2",
            "format: is 2, but this version of the game reads format 1",
        ),
        (
            "fighters/warden.ron",
            "startup: 8",
            "startup: 8.5",
            "this must be a whole number from 0 up, not 8.5; use 0 to 600",
        ),
        ("tuning.ron", "gravity: 30", "gravity: -30", "movement.gravity: is -30; use 1 to 200"),
        (
            "arenas/canyon.ron",
            "size: (4, 2, 7)",
            "size: (4, 0, 7)",
            "solids[1].size: is (4, 0, 7); use 0.01 to 1000",
        ),
        (
            "arenas/canyon.ron",
            "at: (0, 0, 4)",
            "at: (0, 0, 400)",
            "spawns[3].at: is outside the arena's bounds",
        ),
        (
            "scenario.ron",
            "\"warden\"",
            "\"Wardin\"",
            "fighters[1].kind: there is no fighter called \"Wardin\"; did you mean \"warden\"?",
        ),
        ("scenario.ron", "[Jump]", "[jump]", "did you mean \"Jump\"?"),
        ("scenario.ron", "seat: 1", "seat: 2", "seats count from 0, so use 0 to 1"),
        ("scenario.ron", "from: 10", "from: -1", "whole number from 0 up"),
        ("scenario.ron", "stick: (1, 0)", "stick: (1, 0, 0)", "a stick or a facing is (x, z)"),
        ("scenario.ron", "\"duelist\"", "duelist", "double quotes"),
        ("scenario.ron", "Ramp(", "(", "the Box of Box(...)"),
        ("scenario.ron", "to: 30", "to: 3", "before from"),
        ("scenario.ron", "facing: (1, 0)", "facing: (0, 0)", "fighters[0].facing: is (0, 0)"),
        ("scenario.ron", "frames: 120", "frames: 4000000000", "use 1 to 216000"),
        ("scenario.ron", "solids: [", "arena: \"canyon\", solids: [", "keep one of them"),
    ] {
        let (finished, line) = run_edited(file, from, to);
        finished.assert_fails(2, &[&format!("{file}:{line}:"), message]);
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_told_its_fields_type_and_range() {
    const DUELIST: &str = "fighters/duelist.ron";
    for (file, from, to, message) in [
        (
            DUELIST,
            "damage: 10",
            "damage: -5",
            "damage: this must be a whole number from 0 up, not -5; use 0 to 10000",
        ),
        (DUELIST, "damage: 10", "damage: 70000", "damage: 70000 is out of range; use 0 to 10000"),
        (DUELIST, "damage: 10", "damage: \"ten\"", "not a text in quotes; use 0 to 10000"),
        (
            DUELIST,
            "targets: 3",
            "targets: all",
            "targets: this must be a whole number from 0 up, not all; use 1 to 3",
        ),
        (
            DUELIST,
            "weight: 1",
            "weight: heavy",
            "weight: this must be a number, not heavy; use 0.25 to 10",
        ),
        (DUELIST, "weight: 1", "weight: 1e9", "is out of range; use 0.25 to 10"),
        (
            DUELIST,
            "lunge: 5",
            "lunge: (1, 2)",
            "lunge: this must be a number, not a group; use -60 to 60",
        ),
        (
            DUELIST,
            "tip: (1.9,",
            "tip: (far,",
            "this must be a number, not far; use -5 to 5 for each part",
        ),
        (
            DUELIST,
            "chain: \"cleave\"",
            "chain: [\"a\", \"b\"]",
            "chain: this must be one name or text, not a list",
        ),
        (
            DUELIST,
            "path: [(turn: -60), (turn: 60)]",
            "path: (turn: 6)",
            "must be a list in square brackets, not a group",
        ),
        (
            DUELIST,
            "frames: (0, 20)",
            "frames: 20",
            "frames: this must be a group in round brackets, not 20",
        ),
        (DUELIST, "tip: (1.9, 1.15, 0)", "tip: (1.9, 1.15)", "a point is (x, y, z)"),
        (
            "tuning.ron",
            "buffer_frames: 7.2",
            "buffer_frames: 7, released_press_counts: 1",
            "true or false, not 1",
        ),
        (DUELIST, "startup: ", "startup: 8f, //", "a whole number from 0 up, not 8f; use 0 to 600"),
        (
            "arenas/canyon.ron",
            "size: (4, 2, 7)",
            "size: (4m, 2, 7)",
            "use 0.01 to 1000 for each part",
        ),
        (DUELIST, "weight: 1", "weight: 1kg", "must be a plain number, not 1kg; use 0.25 to 10"),
        ("tuning.ron", "gravity: 30", "gravity: high", "not high; use 1 to 200"),
        ("scenario.ron", "frames: 120", "frames: -1", "not -1; use 1 to 216000"),
    ] {
        let (finished, line) = run_edited(file, from, to);
        finished.assert_fails(2, &[&format!("{file}:{line}:"), message]);
    }
}

#[test]
fn an_unknown_field_gets_the_list_of_fields_and_a_hint_only_if_it_is_a_slip() {
    for (file, from, to, hint, listed) in [
        ("arenas/canyon.ron", "format: 1", "format: 1, zones: []", None, "bounds, spawns, solids"),
        ("fighters/duelist.ron", "chain:", "charge:", None, "lunge, steer, chain"),
        ("fighters/duelist.ron", "damage: 10", "damage: 10, slow: 0.5", None, "rehit_frames, low"),
        ("fighters/duelist.ron", "damage: 10", "damage: 10, slow: true", None, "rehit_frames, low"),
        ("fighters/duelist.ron", "damage: 10", "damage: 10, lows: 0.5", None, "rehit_frames, low"),
        ("fighters/duelist.ron", "damage: 10", "damage: 10, lows: true", Some("\"low\"?"), "low"),
        ("fighters/duelist.ron", "chain:", "hcain:", Some("\"chain\"?"), "lunge, steer, chain"),
        ("fighters/duelist.ron", "chain:", "chian:", Some("\"chain\"?"), "lunge, steer, chain"),
    ] {
        let (finished, _) = run_edited(file, from, to);
        finished.assert_fails(2, &[listed]);
        let hinted = finished
            .stderr
            .split_once("did you mean ")
            .and_then(|(_, rest)| rest.split(' ').next());
        assert_eq!(hinted, hint);
    }
}

fn typed(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("typed").join(name)).unwrap()
}

/// The error for `text`, as a scenario if it is one and as content otherwise.
fn error_in(text: &str, is_scenario: bool) -> coyote_content::ContentError {
    thread_local!(static STOCK: Content = Content::stock());
    let mut content = STOCK.with(Content::clone);
    let error = if is_scenario {
        Scenario::read(&Document::new("x.ron", text), &content).err()
    } else {
        content.add_file("x.ron", text).err()
    };
    error.unwrap_or_else(|| panic!("this was read without an error: {text}"))
}

#[test]
fn each_mistyped_fighter_gets_its_real_cause_at_its_place() {
    for (file, message) in [
        ("decimal-comma.ron", "4:25: weight: 0,8 has a comma in it, which ends a value; write 0.8"),
        (
            "thousands-comma.ron",
            "4:13: health: 1,000 has a comma in it, which ends a value; write 1000",
        ),
        ("curly-quotes.ron", "3:12: “ is a curly quote"),
        ("curly-closing-quote.ron", "3:44: ” is a curly quote, which does not end a text"),
        (
            "missing-bracket.ron",
            "16:127: a closing bracket is missing, so the ( at line 15, column 9",
        ),
    ] {
        let error = error_in(&typed(file), false).to_string();
        assert!(error.starts_with(&format!("x.ron:{message}")), "{file}: {error}");
    }
}

#[test]
fn a_lookalike_is_read_as_the_plain_character_except_in_a_text() {
    let read = |text: String| {
        let mut content = Content::stock();
        content.add_file("x.ron", text).unwrap();
        content.fighter("x").unwrap().clone()
    };
    let clean = typed("clean.ron");
    assert_eq!(read(typed("non-breaking-space.ron")), read(clean.clone()));
    assert_eq!(read(clean.replace("up: -1", "up: –1")), read(clean.clone()));
    let about = "“Ha” – he\u{a0}said，(1,5";
    for quoted in [format!("\"{about}\""), format!("/* \" /* */ */ r#\"{about}\"#")] {
        assert_eq!(
            read(clean.replace("\"Boomerangs, blinks and poisons.\"", &quoted)).about,
            about
        );
    }
}

#[test]
fn a_slip_of_typing_is_named_at_its_line_and_column_in_every_kind_of_file() {
    const SCENARIO: &str = "scenario.ron";
    const DUELIST: &str = "fighters/duelist.ron";
    // The § marks the place that the error must point at.
    for (file, from, to, words) in [
        (SCENARIO, "frames: 120", "frames: §1,200", "write 1200, or 1.200"),
        (SCENARIO, "frames: 120", "frames: §1\u{a0}200", "write its digits together"),
        (SCENARIO, "stick: (1, 0)", "stick: (§0,5, 0)", "write 0.5"),
        (SCENARIO, "\"duelist\"", "§“duelist”", "curly quote"),
        (SCENARIO, "\"duelist\"", "\"duelist§”", "curly quote"),
        (SCENARIO, "\"duelist\"", "§'duelist'", "does not quote a text"),
        (SCENARIO, "\"duelist\"", "§\"duelist", "lacks its closing quote"),
        (SCENARIO, "\"duelist\"", "§duelist\"", "lacks its opening quote"),
        (SCENARIO, "[Jump]", "[Jump§", "add ] here"),
        (SCENARIO, "[Jump]", "§Jump]", "add [ here"),
        (SCENARIO, "[Jump]", "[Jump]§]", "one closing bracket too many"),
        ("tuning.ron", "buffer_frames: 7.2", "buffer_frames: §7,2", "write 7.2"),
        ("tuning.ron", "gravity: 30", "§/* gravity: 30", "comment is never closed"),
        ("arenas/canyon.ron", "size: (4, 2, 7)", "size: (4, §2,5, 7)", "write 2.5"),
        ("items/bomb.ron", "damage: 22", "damage: §2,200", "write 2200"),
        ("figures/gale.ron", "ears: 0.6", "ears: §0,6", "write 0.6"),
        ("figures/gale.ron", "\"#10e010\"", "§„#10e010“", "curly quote"),
        ("places/moor.ron", "tempo: 96", "tempo: §96,5", "write 96.5"),
        (DUELIST, "chain: \"cleave\"", "chain: §\"the \"big\" one\"", "has a quote inside it"),
        (DUELIST, "tip: (1.9, 1.15, 0)", "tip: (1.9, 1.15, 0§", "add ) here"),
    ] {
        let marked = fs::read_to_string(samples().join(file)).unwrap().replacen(from, to, 1);
        let before = marked.split_once('§').expect("the sample has the text").0;
        let line = before.rsplit('\n').next().unwrap();
        let place = (before.split('\n').count(), line.chars().count() + 1);
        let error = error_in(&marked.replace('§', ""), file == SCENARIO);
        assert!(error.message().contains(words), "{to}: {error}");
        assert_eq!(error.position(), Some(place), "{to}: {error}");
    }
}

#[test]
fn any_closing_bracket_that_is_left_out_is_missed_on_its_own_line_or_the_one_before() {
    let clean = typed("clean.ron");
    let inner = clean.trim_end().strip_suffix(')').unwrap();
    for (offset, _) in inner.match_indices([')', ']']) {
        let error = error_in(&[&clean[..offset], &clean[offset + 1..]].concat(), false);
        let line = clean[..offset].split('\n').count();
        assert!(error.message().starts_with("a closing bracket is missing"), "{error}");
        assert!((line - 1..=line).contains(&error.position().unwrap().0), "{line}: {error}");
    }
}

#[test]
fn an_earlier_mistake_is_not_blamed_on_a_later_bracket_or_quote() {
    for file in ["missing-bracket.ron", "curly-closing-quote.ron", "decimal-comma.ron"] {
        let error = error_in(&typed(file).replace("about:", "abut:"), false).to_string();
        assert!(error.starts_with("x.ron:3:5: abut: there is no field"), "{error}");
    }
}

#[test]
fn a_file_with_any_character_damaged_is_read_or_gets_an_error_inside_it() {
    let clean = typed("clean.ron");
    let marks = ["\"", "”", "\u{a0}", "é", ",", "/*", "r#\"", "\\", ")", "[", "–", "\r"];
    let mut content = Content::stock();
    let mut errors = 0;
    for (offset, mark) in (0..clean.len()).zip(marks.into_iter().cycle()) {
        let end = if offset % 5 == 0 { offset + 1 } else { clean.len() };
        let text = [&clean[..offset], mark, &clean[offset + 1..end]].concat();
        if let Err(error) = content.add_file("x.ron", &text) {
            assert!(error.position().is_none_or(|(line, _)| line <= text.split('\n').count()));
            errors += 1;
        }
    }
    assert!(errors > clean.len() / 2, "{errors}");
}
