//! `coyote balance`: checks that the fighters are evenly matched.

use coyote_content::Content;

use crate::output::{Failure, Output};

#[derive(clap::Args)]
pub struct Args {
    /// How many matches to play.
    #[arg(long, value_name = "N", default_value_t = 324, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// The seed of the first match.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn measure(args: &Args, content: &Content, output: &mut Output) -> Result<(), Failure> {
    let balance = coyote_lab::measure_balance(content, args.matches, args.seed)?;
    output.print(&balance, &balance)?;
    output.finish("\n")?;
    let shortfalls = balance.shortfalls();
    if shortfalls.is_empty() { Ok(()) } else { Err(Failure::Failed(shortfalls.join("; "))) }
}
