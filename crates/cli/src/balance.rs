//! `coyote balance`: checks that the fighters are evenly matched, and that no cheap strategy wins.

use coyote_content::Content;
use coyote_lab::Field;

use crate::output::{Failure, Output};
use crate::ruleset::RulesetArgs;

#[derive(clap::Args)]
pub struct Args {
    /// How many matches the bots play against each other. [default: 1200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: Option<u32>,
    /// The seed of the first match.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Only these fighters meet, and only their cheap strategies are tried.
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    fighters: Vec<String>,
    /// Only this arena is used.
    #[arg(long, value_name = "NAME")]
    arena: Option<String>,
    #[command(flatten)]
    ruleset: RulesetArgs,
    /// With 3 or 4, it measures seats, spawns and time out of play instead.
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=4), conflicts_with = "cheap")]
    players: u8,
    /// How often each cheap strategy meets each foe on each arena, in plain rounds. [default: 1,
    /// or 0 with --matches, --mode or --items]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=100))]
    cheap: Option<u32>,
}

pub fn measure(args: &Args, content: &Content, output: &mut Output) -> Result<(), Failure> {
    let mut field = Field::default();
    (field.fighters, field.arena, field.seed) =
        (args.fighters.clone(), args.arena.clone(), args.seed);
    field.ruleset = args.ruleset.ruleset(content, None)?;
    let matches = args.matches.unwrap_or(1200);
    let shortfalls = if args.players > 2 {
        let crowd = coyote_lab::measure_crowd(content, &field, args.players.into(), matches)?;
        output.print(&crowd, &crowd)?;
        crowd.shortfalls()
    } else {
        let mut balance = coyote_lab::measure_pairings(content, &field, matches)?;
        let turns =
            args.cheap.unwrap_or((args.matches.is_none() && field.ruleset.is_none()).into());
        if turns > 0 {
            balance.cheap = coyote_lab::measure_cheap(content, &field, turns)?;
        }
        output.print(&balance, &balance)?;
        balance.shortfalls()
    };
    output.finish("\n")?;
    if shortfalls.is_empty() { Ok(()) } else { Err(Failure::Failed(shortfalls.join("; "))) }
}
