//! `coyote balance`: checks that the fighters are evenly matched, and that no cheap strategy wins.

use coyote_content::Content;
use coyote_lab::Field;

use crate::output::{Failure, Output};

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
    /// How often each cheap strategy meets each foe on each arena. [default: 1, or 0 with --matches]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=100))]
    cheap: Option<u32>,
}

pub fn measure(args: &Args, content: &Content, output: &mut Output) -> Result<(), Failure> {
    let mut field = Field::default();
    (field.fighters, field.arena, field.seed) = (args.fighters.clone(), args.arena.clone(), args.seed);
    let mut balance = coyote_lab::measure_pairings(content, &field, args.matches.unwrap_or(1200))?;
    let turns = args.cheap.unwrap_or(args.matches.is_none().into());
    if turns > 0 {
        balance.cheap = coyote_lab::measure_cheap(content, &field, turns)?;
    }
    output.print(&balance, &balance)?;
    output.finish("\n")?;
    let shortfalls = balance.shortfalls();
    if shortfalls.is_empty() { Ok(()) } else { Err(Failure::Failed(shortfalls.join("; "))) }
}
