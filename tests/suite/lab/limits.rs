//! Files that break every rule at once. Each line's comment names the fields that are wrong on it.

use coyote_content::Content;
use coyote_core::MatchSetup;
use coyote_lab::check_content;
use coyote_replay::{Recorder, Replay};
use coyote_rollback::Simulation;

use super::Folder;

const FIGHTER: &str = r#"(format: 1,
    about: "LONG", // about
    health: 0, weight: 11, run_speed: 61, jump_speed: -1, // health weight run_speed jump_speed
    body: (radius: 0.4, height: 1.8, chest: 1.5), // chest
    hurtboxes: [
        (bottom: 0, top: 1, radius: 3), // radius
        (bottom: 7, top: 9, radius: 1), // bottom
        (bottom: 0, top: 1, radius: 1), // top
    ],
    dodge: (frames: 601, invulnerable: (3, 2), speed: 61), // frames invulnerable speed
    air_dodge: (frames: 5, invulnerable: (0, 5), speed: 1), // invulnerable
    moves: [
        (name: "", startup: 601, active: 0, recovery: 601), // name startup active recovery
        (name: "a", startup: 1, active: 1, recovery: 1, lunge: 61, steer: 2, chain: "b", // lunge steer chain
            shield: (center: (11, 0, 0), radius: 3, height: 9)), // center radius
        (name: "a", startup: 1, active: 2, recovery: 1, // name
            shield: (center: (1, 0, 0), radius: 1, height: 1), // height
            hits: [
                (hit: (damage: 10001, stun: 601, hitstop: 61, knockback: 61, // damage stun hitstop knockback
                    lift: 61, targets: 4, rehit_frames: 0), // lift targets rehit_frames
                    hitboxes: []), // hitboxes
                (hit: (damage: 1, stun: 1), hitboxes: [
                    (shape: Sphere(center: (11, 0, 0), radius: 0), frames: (0, 2)), // center radius frames
                    (shape: Capsule(from: (11, 0, 0), to: (0, 11, 0), radius: 11)), // from to radius
                    (shape: Box(center: (0, 0, 11), size: (0, 1, 1)), frames: (2, 2)), // center size frames
                    (shape: Sweep(hilt: (6, 0, 0), tip: (0, 6, 0), radius: 0)), // hilt tip radius
                    (shape: Ray(origin: (11, 0, 0), range: 51, radius: -1)), // origin range radius
                    (shape: Blast(origin: (11, 0, 0), radius: 51), path: [POSES]), // origin radius path
                    (shape: Cone(origin: (11, 0, 0), radius: 0, degrees: 361), // origin radius degrees
                        path: [(shift: (11, 0, 0), tilt: 361, turn: 1441)]), // shift tilt turn
                ]),
            ]),
        (name: "c", startup: 1, active: 1, recovery: 1, hits: [GROUPS], // hits
            projectile: (from: (11, 0, 0), velocity: (201, 0, 0), gravity: -1, // from velocity gravity
                radius: 0, frames: 0, hit: (damage: 10001, stun: 1), // radius frames damage
                zone: (radius: 51, frames: 0, hit: (damage: 1, stun: 601)))), // radius frames stun
    ],
    buttons: (light: "w", heavy: "x", special: "y", air: "z"), // light heavy special air
)"#;

/// The rules that another fault of the first fighter hides.
const BARE_FIGHTER: &str = r#"(format: 1, health: 1, weight: 1, run_speed: 1, jump_speed: 1,
    body: BODY
    hurtboxes: [], // hurtboxes
    dodge: (frames: 1, invulnerable: (0, 0), speed: 1), air_dodge: (frames: 1, invulnerable: (0, 0), speed: 1),
    moves: [], // moves
    buttons: (light: "w", heavy: "x", special: "y", air: "z"), // light heavy special air
)"#;

const ARENA: &str = r#"(format: 1,
    about: "LONG", // about
    bounds: (min: (-501, 0, 0), max: (501, -1, 0)), // min max max
    spawns: [ // spawns
        (at: (0, 9, 0), facing: (0, 0)), // at facing
        (at: (0, 9, 0), facing: (501, 0)), // at facing
    ],
    solids: [
        Box(center: (501, 0, 0), degrees: (361, 0, 0), size: (0, 1, 1)), // center degrees size
        Ramp(center: (0, 0, 0), size: (1001, 1, 1)), // size
        Cylinder(center: (0, 0, 0), radius: 0, height: 0), // radius height
    ],
)"#;

const CROWDED_ARENA: &str = r#"(format: 1, bounds: (min: (0, 0, 0), max: (1, 1, 1)),
    spawns: [], // spawns
    solids: [SOLIDS], // solids
)"#;

const TUNING: &str = r#"(format: 1,
    jump: (coyote_frames: 61, buffer_frames: 61, release_keeps: 2), // coyote_frames buffer_frames release_keeps
    movement: (gravity: 0, max_fall_speed: 0, ground_acceleration: 0, // gravity max_fall_speed ground_acceleration
        air_acceleration: -1, stun_friction: -1, stun_drag: -1, // air_acceleration stun_friction stun_drag
        max_slope: 61, step_height: 2, // max_slope step_height
        ground_probe: 0, ceiling_nudge: 2), // ground_probe ceiling_nudge
    combat: (buffer_frames: 61, aim_assist_degrees: 181, // buffer_frames aim_assist_degrees
        max_knockback: 61, damage_falloff: 2, // max_knockback damage_falloff
        min_damage: 2, stun_falloff: 0), // min_damage stun_falloff
    guard: (meter: 0, regain: -1, stun: 601, push: 61, break_stun: 601, // meter regain stun push break_stun
        parry_frames: 61, parry_lock: 601, stagger: 601), // parry_frames parry_lock stagger
)"#;

#[test]
fn every_rule_that_a_file_breaks_is_reported_on_its_own_line() {
    for (file, text) in [
        ("fighters/bad.ron", FIGHTER.to_owned()),
        (
            "fighters/bad.ron",
            BARE_FIGHTER.replace("BODY", "(radius: 3, height: 7, chest: 3), // radius"),
        ),
        (
            "fighters/bad.ron",
            BARE_FIGHTER.replace("BODY", "(radius: 1, height: 1, chest: 1), // height"),
        ),
        ("arenas/bad.ron", ARENA.to_owned()),
        ("arenas/bad.ron", CROWDED_ARENA.to_owned()),
        ("tuning.ron", TUNING.to_owned()),
    ] {
        let text = text
            .replace("LONG", &"x".repeat(201))
            .replace("POSES", &"(turn: 0),".repeat(17))
            .replace("GROUPS", &"(hit: (damage: 1, stun: 1), hitboxes: []),".repeat(9))
            .replace("SOLIDS", &"Box(center: (0, 0, 0), size: (1, 1, 1)),".repeat(1025));
        let comments = (1..)
            .zip(text.lines())
            .filter_map(|(line, text)| Some((line, text.split_once("// ")?.1)));
        let expected: Vec<_> = comments
            .flat_map(|(line, fields)| fields.split(' ').map(move |field| (Some(line), field)))
            .collect();

        let folder = Folder::dojo().write(file, &text);
        let errors = check_content(Some(folder.path())).unwrap().errors;
        let found = errors.iter().map(|error| {
            assert!(error.file.ends_with(file), "{error:?}");
            (error.line, error.message.split(':').next().unwrap().rsplit('.').next().unwrap())
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "{file}");
    }
}

#[test]
fn the_largest_fighters_can_be_recorded_and_one_more_hitbox_is_refused() {
    let with_moves = |extra: &str| {
        let hitbox = format!(
            "(shape: Sweep(hilt: (0.11, 1.11, 0.11), tip: (1.11, 1.11, 0.11), radius: 0.11), path: [{}]),",
            "(turn: 11.11),".repeat(7)
        );
        let group = format!("(hit: (damage: 1, stun: 1), hitboxes: [{}]),", hitbox.repeat(8));
        let moves = format!(
            "moves: [(name: \"a\", startup: 1, active: 1, recovery: 1, hits: [{}]), {extra}])",
            group.repeat(8)
        );
        let duelist = include_str!("../../../assets/fighters/duelist.ron");
        let rest = r#"buttons: (light: "a", heavy: "a", special: "a", air: "a"),"#;
        let mut content = Content::stock();
        content
            .add_file(
                "big.ron",
                format!("{}{rest}{moves}", duelist.split("buttons:").next().unwrap()),
            )
            .map(|_| content)
    };
    let setup =
        MatchSetup::new(with_moves("").unwrap().rules("canyon", ["big"; 4]).unwrap()).unwrap();
    let file = Recorder::new(Vec::new(), &Simulation::new(setup.clone()), &[])
        .and_then(Recorder::finish)
        .unwrap();
    assert_eq!(*Replay::read(&file).unwrap().simulation().setup(), setup);
    let more = "(name: \"b\", startup: 1, active: 1, recovery: 1, hits: [(hit: (damage: 1, stun: 1), hitboxes: [(shape: Blast(origin: (0, 0, 0), radius: 1))])])";
    assert!(with_moves(more).unwrap_err().to_string().contains("513 hitboxes and poses"));
}
