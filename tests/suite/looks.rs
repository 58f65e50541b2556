//! Files of looks, and content that is sent to another machine.

use coyote_content::look::{Horizon, Occasion};
use coyote_content::{Added, Bundle, Content};

const FIGURE: &str = include_str!("../samples/format-1/figures/gale.ron");
const PLACE: &str = include_str!("../samples/format-1/places/moor.ron");

#[test]
fn the_samples_of_format_1_open_whole_however_they_were_saved() {
    for save in [str::to_owned, |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let mut content = Content::stock();
        assert_eq!(
            content.add_file("gale.ron", save(FIGURE)).unwrap(),
            Added::FighterLook("gale".into())
        );
        assert_eq!(
            content.add_file("moor.ron", save(PLACE)).unwrap(),
            Added::ArenaLook("moor".into())
        );
        let (figure, place) =
            (content.fighter_look("gale").unwrap(), content.arena_look("moor").unwrap());
        assert_eq!(
            (figure.fur.rgb(), figure.torso[0].colour.rgb()),
            (Some([0x10, 0xe0, 0x10]), None)
        );
        assert!(figure.head[0].mirrored && figure.sounds[&Occasion::Attack].layers[0].hiss);
        assert_eq!(
            (place.horizon, place.tune.tempo, &place.props[1].at[..]),
            (Horizon::Hills, 96.0, &[[0.0, 3.0, -7.0]][..])
        );
    }
}

#[test]
fn a_fault_in_a_look_is_named_with_its_place() {
    let crowd = "(parts: [], on_ground: 255),".repeat(8);
    for (text, words) in [
        (FIGURE.replace("#10e010", "green"), &["x.ron:3:", "fur", "#ffb340"][..]),
        (FIGURE.replace("ears: 0.6", "ears: NaN"), &["x.ron:5:", "ears", "0.01 to 1"]),
        (
            FIGURE.replace("(0.5, 0.7, 0.5)", "(0.5, 0, 0.5)"),
            &["x.ron:9:", "torso[0].size", "0.01 to 40"],
        ),
        (
            FIGURE.replace("(0.5, 0.7, 0.5)", "(0.5, 10, 0.5)"),
            &["x.ron:9:", "torso", "10 m; use at most 3"],
        ),
        (FIGURE.replace("seconds: 0.1,", "seconds: 60,"), &["x.ron:13:", "seconds", "0.01 to 1.4"]),
        (FIGURE.replace("girth", "grith"), &["x.ron:4:", "girth"]),
        (PLACE.replace("tempo: 96", "tempo: 0"), &["x.ron:9:", "tune.tempo", "80 to 180"]),
        (PLACE.replace("props: [", &format!("props: [{crowd}")), &["props", "at most 2000"]),
        (PLACE.replace("format: 1", "format: 2"), &["reads format 1"]),
    ] {
        let error = Content::stock().add_file("x.ron", text).unwrap_err().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn a_bundle_carries_only_what_is_not_stock_and_is_checked_like_a_folder() {
    let mut content = Content::stock();
    assert!(serde_json::to_string(content.bundle()).unwrap().len() < 1000);
    content.add_file("gale.ron", FIGURE).unwrap();
    let sent = serde_json::to_string(content.bundle()).unwrap();
    let open = |text: &str| Content::from_bundle(&serde_json::from_str::<Bundle>(text).unwrap());
    let arrived = open(&sent).unwrap();
    assert_eq!(
        (arrived.fighter_look("gale"), arrived.fighter_names()),
        (content.fighter_look("gale"), content.fighter_names())
    );
    assert!(
        open(&sent.replace("#10e010", "")).unwrap_err().to_string().contains("figures/gale.ron:3:")
    );
    assert!(
        open(r#"{"tuning.ron": null, "fighters/../../x.ron": null}"#)
            .unwrap_err()
            .to_string()
            .contains("has 0 .ron files")
    );
}
