//! `coyote bench`: times a step, a rollback and a seek.

use coyote_content::Content;
use coyote_lab::BENCH_SOLIDS;

use crate::output::{Failure, Output, remark};

#[derive(clap::Args)]
pub struct Args {
    /// How many solids the arena has.
    #[arg(long, value_name = "N", default_value_t = BENCH_SOLIDS, value_parser = clap::value_parser!(u16).range(1..=1000))]
    solids: u16,
    /// Fight in this arena instead of among pillars.
    #[arg(long, value_name = "NAME", conflicts_with = "solids")]
    arena: Option<String>,
}

pub fn measure(args: &Args, content: &Content, output: &mut Output) -> Result<(), Failure> {
    if cfg!(debug_assertions) {
        remark!("This is a debug build, so it is slow. `cargo xtask bench` times a release build.");
    }
    let timings = coyote_lab::bench(content, args.arena.as_deref(), args.solids)?;
    output.print(&timings, &timings)?;
    Ok(output.finish("")?)
}
