//! `coyote balance`: checks that the fighters are evenly matched, and that no cheap strategy wins.

use coyote_content::Content;
use coyote_lab::BalanceOptions;

use crate::output::{Failure, Output};
use crate::ruleset::RulesetArgs;

const DEFAULT_MATCHES: u32 = 1200;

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
    let options = BalanceOptions {
        fighters: args.fighters.clone(),
        arena: args.arena.clone(),
        seed: args.seed,
        ruleset: args.ruleset.ruleset(content, None)?,
    };
    let matches = args.matches.unwrap_or(DEFAULT_MATCHES);
    let failures = if args.players > 2 {
        let result =
            coyote_lab::measure_free_for_all(content, &options, args.players.into(), matches)?;
        output.print(&result, &result)?;
        result.failures()
    } else {
        let mut balance = coyote_lab::measure_pairings(content, &options, matches)?;
        let is_default_run = args.matches.is_none() && options.ruleset.is_none();
        let turns = args.cheap.unwrap_or(if is_default_run { 1 } else { 0 });
        if turns > 0 {
            balance.cheap = coyote_lab::measure_cheap(content, &options, turns)?;
        }
        output.print(&balance, &balance)?;
        balance.failures()
    };
    output.finish("\n")?;
    if failures.is_empty() { Ok(()) } else { Err(Failure::Failed(failures.join("; "))) }
}
