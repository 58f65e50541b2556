//! `coyote`: everything in Coyote Clash that runs without a window.
//!
//! Results go to standard output and everything else to standard error. The exit status is 0 when
//! all is well, 1 when a check failed or a match could not be played, and 2 for bad input.

// These panic when an output is full or closed.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod balance;
mod bench;
mod check;
#[cfg(feature = "peer")]
mod doctor;
#[cfg(feature = "peer")]
mod invite;
mod moves;
mod output;
#[cfg(feature = "peer")]
mod peer;
mod recording;
mod replay;
mod ruleset;
mod run;
mod soak;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use coyote_content::Content;
use tracing_subscriber::EnvFilter;

use output::{Failure, Output, remark};

/// Runs scenarios, soaks and bot peers for Coyote Clash.
#[derive(Parser)]
#[command(name = "coyote", version)]
struct Args {
    #[command(subcommand)]
    command: Command,
    /// Print results as JSON.
    #[arg(long, global = true)]
    json: bool,
    /// Use the fighters, arenas and tuning in this folder instead of the stock ones.
    #[arg(long, global = true, value_name = "DIR")]
    content: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scenario and print what happens.
    Run(run::Args),
    /// Roll back on every frame of a bot match or a scenario, and check that nothing changes.
    Synctest(soak::SynctestArgs),
    /// Print a link to a new room on the internet. It contacts nobody.
    #[cfg(feature = "peer")]
    Invite(invite::Args),
    /// Test whether friends will reach this machine. It contacts the relays and ICE servers.
    #[cfg(feature = "peer")]
    Doctor(invite::Servers),
    /// Join a room as a bot or a spectator, for one match.
    #[cfg(feature = "peer")]
    Peer(peer::Args),
    /// Play bots against each other as real peers over a simulated bad link.
    Netsim(soak::NetsimArgs),
    /// Describe or verify a replay.
    #[command(subcommand)]
    Replay(replay::Command),
    /// Print each move's frame data, measured by running it.
    Moves(moves::Args),
    /// Report every error in a content folder, and warn of likely mistakes.
    Check(check::Args),
    /// Play the hardest bots against each other, and check that the fighters are evenly matched.
    Balance(balance::Args),
    /// Time a step, a rollback and a seek.
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let args = Args::parse();
    let filter =
        EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("coyote=warn"));
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .log_internal_errors(false)
        .init();
    dispatch(args).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch(args: Args) -> Result<(), Failure> {
    let warn_of_unused = |content: &Content| {
        for file in content.unused() {
            remark!("warning: {file}");
        }
    };
    let content = || Content::from_dir_or_stock(args.content.as_deref()).inspect(warn_of_unused);
    let output = &mut Output::new(args.json);
    match args.command {
        Command::Run(run) => run::run(&run, &content()?, output),
        Command::Synctest(soak) => soak::synctest(&soak, &content()?, output),
        #[cfg(feature = "peer")]
        Command::Invite(invite) => invite::print(&invite, output),
        #[cfg(feature = "peer")]
        Command::Doctor(servers) => doctor::run(&servers, output),
        #[cfg(feature = "peer")]
        Command::Peer(peer) => peer::play(peer, content()?, output),
        Command::Netsim(soak) => soak::netsim(&soak, &content()?, output),
        Command::Replay(command) => replay::run(&command, output),
        Command::Moves(moves) => moves::list(&moves, &content()?, output),
        Command::Check(check) => check::check(&check, args.content.as_deref(), output),
        Command::Bench(bench) => bench::measure(&bench, &content()?, output),
        Command::Balance(balance) => balance::measure(&balance, &content()?, output),
    }
}
