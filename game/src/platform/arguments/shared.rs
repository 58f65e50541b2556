//! The launch options that the desktop and the page both have, with their limits and their help.

use std::ops::RangeInclusive;

use coyote_content::Ruleset;
use coyote_core::{FRAMES_PER_SECOND, Mode};

use super::Kind::{List, Switch, Value};
use super::{SharedOption, number};
use crate::options::Options;

pub const DEFAULT_PLAYERS: u8 = 2;
pub const PLAYERS: RangeInclusive<i64> = 2..=4;
pub const FRAMES: RangeInclusive<i64> = 1..=10_000_000;
const ROUND_SECONDS: RangeInclusive<i64> = 1..=500;

/// Every shared option, in the order of `--help`.
pub(super) fn shared_options() -> Vec<SharedOption> {
    let option = |name, help: &str, kind| SharedOption { name, help: help.to_owned(), kind };
    let players_help = format!("Wait for this many players [default: {DEFAULT_PLAYERS}]");
    let mode_help = format!(
        "How a match is won: {} [default: rounds for two, lives for more]",
        Mode::choices()
    );
    vec![
        option(
            "spectate",
            "Watch the room's matches, and take no seat",
            Switch(|options| options.spectate = true),
        ),
        option(
            "relay",
            "Hide your address: play through the server, or on the internet through your TURN server",
            Switch(|options| options.relay = true),
        ),
        option("training", "Go straight to training", Switch(|options| options.training = true)),
        option(
            "bot",
            "Let a bot drive your fighter, ready up and start",
            Switch(|options| options.bot = true),
        ),
        option(
            "players",
            &players_help,
            Value("N", |options, text, _| {
                options.terms.players = number(text, PLAYERS)?;
                Ok(())
            }),
        ),
        option(
            "frames",
            "Play exactly this many frames online, print the result as JSON and quit",
            Value("N", |options, text, _| {
                options.terms.frames = Some(number(text, FRAMES)?);
                Ok(())
            }),
        ),
        option(
            "round-seconds",
            "How long a round lasts [default: 60]",
            Value("N", |options, text, _| {
                let seconds: u16 = number(text, ROUND_SECONDS)?;
                options.terms.round_frames = Some(seconds * FRAMES_PER_SECOND);
                Ok(())
            }),
        ),
        option(
            "name",
            "Your name",
            Value("NAME", |options, text, _| {
                options.name = Some(text.to_owned());
                Ok(())
            }),
        ),
        option(
            "fighter",
            "Your fighter",
            Value("NAME", |options, text, content| {
                content.fighter(text)?;
                options.fighter = Some(text.to_owned());
                Ok(())
            }),
        ),
        option(
            "arena",
            "The arena to ask for",
            Value("NAME", |options, text, content| {
                content.arena(text)?;
                options.terms.arena = Some(text.to_owned());
                Ok(())
            }),
        ),
        option(
            "tour",
            "Play each round in the next arena",
            Switch(|options| ruleset(options).tour = true),
        ),
        option(
            "mode",
            &mode_help,
            Value("MODE", |options, text, _| {
                ruleset(options).mode = Some(text.parse()?);
                Ok(())
            }),
        ),
        option("no-items", "Let no items appear", Switch(|options| ruleset(options).items = false)),
        option(
            "quality",
            "`low` turns off shadows and smoothed edges, for weak machines",
            Value("high|low", |options, text, _| {
                options.quality = Some(text.parse()?);
                Ok(())
            }),
        ),
        option(
            "language",
            "The language of the interface [default: the one in the settings, or the system's]",
            Value("en|ko", |options, text, _| {
                options.language = Some(text.parse()?);
                Ok(())
            }),
        ),
        option(
            "via",
            "A Nostr relay for rooms that you host on the internet. It may be given again \
             [default: eight public ones]",
            List("RELAY", |options, urls| {
                options.internet = options.internet.clone().with_relays(urls)?;
                Ok(())
            }),
        ),
        option(
            "ice",
            "A STUN or TURN server for those rooms, or `none`. It may be given again \
             [default: two public STUN servers]",
            List("URL", |options, urls| {
                options.internet = options.internet.clone().with_ice(urls)?;
                Ok(())
            }),
        ),
        option(
            "verbose",
            "Log every screen, menu item and cue",
            Switch(|options| options.verbose = true),
        ),
        option(
            "log-frames",
            "Log each frame that is submitted, with how high it draws the first fighter",
            Switch(|options| options.log_frames = true),
        ),
    ]
}

fn ruleset(options: &mut Options) -> &mut Ruleset {
    options.terms.ruleset.get_or_insert_default()
}
