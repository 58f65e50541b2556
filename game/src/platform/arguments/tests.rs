//! Each option is tried as a flag and in a query.

use clap::error::ErrorKind;
use coyote_content::Ruleset;
use coyote_core::Mode;
use coyote_net::Terms;

use super::*;
use crate::options::Quality;
use crate::platform::desktop::args::command;
use crate::words::Language;

const JOIN: &str = "--join http://localhost/#room";

fn match_flags(line: &str) -> Result<clap::ArgMatches, clap::Error> {
    command().try_get_matches_from(["coyote-clash"].into_iter().chain(line.split_whitespace()))
}

fn from_flags(line: &str) -> Result<Options, String> {
    Arguments::from_flags(&match_flags(line).unwrap())
        .to_options(&Content::stock(), Internet::default())
}

fn from_query(query: &str) -> Result<Options, String> {
    Arguments::from_query(&format!("http://localhost/?{query}").parse().unwrap())
        .to_options(&Content::stock(), Internet::default())
}

#[test]
fn with_no_options_two_players_meet_with_items() {
    for options in [from_flags(""), from_query("")].map(Result::unwrap) {
        let ruleset = Some(Ruleset::new(None, true));
        let terms = Terms { players: 2, ruleset, ..Terms::default() };
        assert_eq!(
            format!("{options:?}"),
            format!("{:?}", Options { terms, ..Options::default() })
        );
    }
}

#[test]
fn flags_and_a_query_set_the_same_options() {
    let flags = from_flags(&format!(
        "{JOIN} --spectate --relay --bot --players 3 --frames 900 --round-seconds 5 --name Ann \
         --fighter warden --arena canyon --mode hill --no-items --quality low --language ko \
         --via wss://a.example --via wss://b.example --ice none --verbose --log-frames"
    ));
    let query = from_query(
        "spectate&relay&bot&players=3&frames=900&round-seconds=5&name=%41nn&fighter=warden\
         &arena=canyon&mode=hill&no-items&quality=low&language=ko&via=wss://a.example\
         &via=wss://b.example&ice=none&verbose&log-frames",
    );
    let relays = ["wss://a.example".into(), "wss://b.example".into()];
    let internet = Internet::default().with_relays(&relays).unwrap();
    let expected = Options {
        spectate: true,
        relay: true,
        bot: true,
        terms: Terms {
            players: 3,
            arena: Some("canyon".into()),
            frames: Some(900),
            round_frames: Some(300),
            ruleset: Some(Ruleset::new(Some(Mode::Hill), false)),
            ..Terms::default()
        },
        name: Some("Ann".into()),
        fighter: Some("warden".into()),
        quality: Some(Quality::Low),
        language: Some(Language::Korean),
        internet: internet.with_ice(&["none".into()]).unwrap(),
        verbose: true,
        log_frames: true,
        ..Options::default()
    };
    for options in [flags, query].map(Result::unwrap) {
        assert_eq!(format!("{options:?}"), format!("{expected:?}"));
    }
    for options in [from_flags("--training --tour"), from_query("training&tour")] {
        let options = options.unwrap();
        assert!(options.training && options.terms.ruleset.unwrap().tour);
    }
}

#[test]
fn a_number_is_accepted_up_to_its_limits() {
    for (name, least, most) in
        [("players", 2, 4), ("frames", 1, 10_000_000), ("round-seconds", 1, 500)]
    {
        for (value, is_ok) in [(least - 1, false), (least, true), (most, true), (most + 1, false)] {
            assert_eq!(from_flags(&format!("{JOIN} --{name} {value}")).is_ok(), is_ok);
            assert_eq!(from_query(&format!("{name}={value}")).is_ok(), is_ok);
        }
    }
}

#[test]
fn an_error_repeats_the_option_as_it_was_written_and_gives_advice() {
    for (name, value, advice) in [
        ("players", "9", "use 2 to 4"),
        ("round-seconds", "soon", "use 1 to 500"),
        ("mode", "tag", "use rounds, lives"),
        ("quality", "best", "use high or low"),
        ("language", "xx", "use en or ko"),
        ("fighter", "wardn", "did you mean \"warden\"?"),
        ("arena", "canyn", "did you mean \"canyon\"?"),
    ] {
        let flag = format!("--{name} {value}");
        let pair = format!("{name}={value}");
        for (written, result) in [(&flag, from_flags(&flag)), (&pair, from_query(&pair))] {
            let error = result.unwrap_err();
            assert!(
                error.starts_with(&format!("{written}: ")) && error.contains(advice),
                "{error}"
            );
        }
    }
    assert_eq!(from_query("players").unwrap_err(), "players=\"\": use 2 to 4");
}

#[test]
fn a_bad_list_is_named_without_its_values() {
    assert!(
        from_flags("--via https://a.example").unwrap_err().starts_with("--via: relay 1 is not")
    );
    assert!(from_query("via=https://a.example").unwrap_err().starts_with("via: relay 1 is not"));
}

#[test]
fn a_page_ignores_unknown_keys_desktop_flags_and_repeats() {
    let noisy = from_query("fbclid=x&help&window=1x1&page=bad&join=bad&players=3&players=9");
    assert_eq!(format!("{:?}", noisy.unwrap()), format!("{:?}", from_query("players=3").unwrap()));
}

#[test]
fn only_the_desktop_refuses_options_that_make_no_sense_together() {
    for (line, kind) in [
        ("--spectate", ErrorKind::MissingRequiredArgument),
        ("--training --bot", ErrorKind::ArgumentConflict),
        ("--tour --arena canyon", ErrorKind::ArgumentConflict),
        ("--replay a.coyote --training", ErrorKind::ArgumentConflict),
        ("--players 2 --players 3", ErrorKind::ArgumentConflict),
        ("--draw off", ErrorKind::UnknownArgument),
    ] {
        assert_eq!(match_flags(line).unwrap_err().kind(), kind, "{line}");
    }
    // Only the host's frames count, and a host makes the room from the menus.
    assert!(match_flags("--frames 60").is_ok());
    assert!(from_query("spectate&frames=60&training&bot&tour&arena=canyon").is_ok());
}
