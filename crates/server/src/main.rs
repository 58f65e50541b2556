//! `coyote-server`: serves the page and introduces the peers in a room.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use coyote_server::{DEFAULT_PORT, DEFAULT_WEB, Server, web_folder};
use tracing_subscriber::EnvFilter;

/// Serves Coyote Clash's page, and introduces the peers in a room to each other.
#[derive(Parser)]
#[command(name = "coyote-server", version)]
struct Args {
    /// The address and port to answer on.
    #[arg(long, value_name = "ADDR", default_value_t = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    listen: SocketAddr,
    /// The folder with the web client [default: dist/web, if it is there]
    #[arg(long, value_name = "DIR", value_parser = web_folder)]
    web: Option<PathBuf>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    tracing_subscriber::fmt().with_env_filter(EnvFilter::from_default_env()).with_writer(std::io::stderr).init();
    match serve(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve(Args { listen, web }: Args) -> anyhow::Result<()> {
    let web = web.or_else(|| web_folder(DEFAULT_WEB).ok());
    if web.is_none() {
        eprintln!("There is no web client, so only desktop players can join. Run `cargo xtask web` to build one.");
    }
    let server = Server::bind(listen).with_context(|| format!("cannot listen on {listen}"))?.with_web(web).spawn()?;
    for (index, origin) in server.origins().iter().enumerate() {
        println!("{} {origin}", if index == 0 { "Play at" } else { "On your network:" });
    }
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(tokio::signal::ctrl_c())?;
    Ok(())
}
