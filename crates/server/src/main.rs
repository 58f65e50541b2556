//! `coyote-server`: serves the page and introduces the peers in a room.

// These panic when an output is full or closed.
#![deny(clippy::print_stdout, clippy::print_stderr)]

use std::io::{Write, stderr, stdout};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, value_parser};
use coyote_server::{DEFAULT_PORT, Ice, Server, Turn, find_web_folder, web_folder};
use tracing_subscriber::EnvFilter;

/// Serves Coyote Clash's page, and introduces the peers in a room to each other.
#[derive(Parser)]
#[command(name = "coyote-server", version)]
struct Args {
    /// The address and port to answer on.
    #[arg(long, value_name = "ADDR", default_value_t = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    listen: SocketAddr,
    /// The folder with the web client [default: web beside this program, or dist/web]
    #[arg(long, value_name = "DIR", overrides_with = "web", value_parser = web_folder)]
    web: Option<PathBuf>,
    /// A server for peers to find a direct path with: stun:HOST[:PORT] or
    /// turn:USER:PASSWORD@HOST[:PORT]. It may be given again [default: none]
    #[arg(long, value_name = "URL")]
    ice: Vec<String>,
    /// A TURN server that shares the secret, and for which peers get logins that expire:
    /// turn:HOST[:PORT]. It may be given again
    #[arg(long, value_name = "URL", requires = "turn_secret", value_parser = turn_server)]
    turn: Vec<String>,
    /// The file that holds that secret.
    #[arg(long, value_name = "FILE", requires = "turn", value_parser = secret_in)]
    turn_secret: Option<String>,
    /// How long such a login lasts.
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = value_parser!(u32).range(1..))]
    turn_seconds: u32,
    /// Believe the X-Forwarded-For of the proxy at this address. It may be given again [default:
    /// none]
    #[arg(long, value_name = "IP")]
    trust_proxy: Vec<IpAddr>,
}

fn turn_server(text: &str) -> Result<String, &'static str> {
    let is_fit = !text.contains('@')
        && Ice::try_from(vec![text.replacen(':', ":user:password@", 1)]).is_ok();
    is_fit.then(|| text.to_owned()).ok_or("use turn:HOST[:PORT], with no login")
}

fn secret_in(file: &str) -> Result<String, String> {
    let text = std::fs::read_to_string(file).map_err(|error| error.to_string())?;
    let secret = text.trim_start_matches('\u{feff}').trim();
    if secret.is_empty() { Err("the file is empty".to_owned()) } else { Ok(secret.to_owned()) }
}

fn main() -> ExitCode {
    let args = Args::parse();
    let filter =
        EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("coyote=warn"));
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(stderr)
        .log_internal_errors(false)
        .init();
    let ice = Ice::try_from(args.ice.clone()).unwrap_or_else(|error| {
        Args::command().error(ErrorKind::ValueValidation, format!("--ice: {error}")).exit()
    });
    match serve(args, ice) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve(args: Args, ice: Ice) -> anyhow::Result<()> {
    let Args { listen, web, turn, turn_secret, turn_seconds, trust_proxy, .. } = args;
    let web = web.or_else(find_web_folder);
    if web.is_none() {
        _ = writeln!(
            stderr(),
            "There is no web client, so only desktop players can join. Run `cargo xtask web` in a checkout,\n\
             and start this with `--web CHECKOUT/dist/web`."
        );
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let asked_to_stop = runtime.block_on(async { stop_signal() })?;
    let server = Server::bind(listen).with_context(|| format!("cannot listen on {listen}"))?;
    let mut server = server.with_web(web).with_ice(ice).behind(trust_proxy);
    if let Some(secret) = turn_secret {
        server =
            server.with_turn(Turn::new(turn, secret, Duration::from_secs(turn_seconds.into())));
    }
    let server = server.spawn().context("cannot start")?;
    for (index, origin) in server.origins().iter().enumerate() {
        _ = writeln!(
            stdout(),
            "{} {origin}",
            if index == 0 { "Play at" } else { "On your network:" }
        );
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    std::thread::spawn(keep_returning_memory);
    runtime.block_on(asked_to_stop);
    Ok(())
}

/// Unless it is asked, glibc keeps the memory of rooms that have closed.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the function takes no pointer, and any thread may call it")]
fn keep_returning_memory() {
    unsafe extern "C" {
        safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
    }
    loop {
        std::thread::sleep(std::time::Duration::from_secs(10));
        malloc_trim(0);
    }
}

/// Service managers stop a program with SIGTERM, where there is such a thing.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
