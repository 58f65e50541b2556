//! `cargo xtask`: sets up, builds, launches and checks the project.
//!
//! Invariant: every debug build selects the whole workspace, even to build one program. Cargo
//! unifies features per command, so selecting one package would compile Bevy's crates a second
//! time.

mod bench;
mod dist;
mod launch;
mod lint;
mod notices;
mod platformer;
mod project;
mod step;
mod system;
mod test;
mod web;

use std::process::ExitCode;

use project::Project;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const HELP: &str = "\
Sets up what is missing, then builds, launches or checks Coyote Clash.

Usage: cargo xtask COMMAND [ARGS]

  play [--no-web] [ARGS]  Start the desktop game with ARGS, then build its page; with no display, do `serve`
  serve [ARGS]            Build the web client, start coyote-server with ARGS and print the links
  test [FILTER]           Run every test, browser and WebRTC included
  synctest [ARGS]         Build the simulation alone, and run `coyote synctest` with ARGS
  build                   Build coyote, coyote-server and coyote-clash into the target folder's debug/
  web                     Build the smallest web client, compressed, into dist/web/
  platformer [--bots]     Build the Bevy example's page into dist/platformer/, or the tests' one with no renderer
  lint                    Check formatting, Clippy, the layering, the scripts and the workflows
  shots [WORDS]           Capture the game's screens into dist/shots/: `shots menus 390x844 ko`
  bench [--no-web]        Time a rollback and two other designs in turns, then each command, the netcode and the page
  bench --page [DIR]      Only measure the page in Chromium, in turns with another one in DIR
  bench --net             Only compare the netcode with GGRS and fortress-rollback on simulated links
  dist [--keep-web] [--target TRIPLE]
                          Pack the web archive, and this system's or another's, into dist/";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (verb, rest) =
        args.split_first().map_or(("--help", &[][..]), |(verb, rest)| (verb.as_str(), rest));
    let task: fn(&Project, &[String]) -> Result = match (verb, rest.is_empty()) {
        ("play", _) => launch::play,
        ("serve", _) => launch::serve,
        ("synctest", _) => launch::synctest,
        ("test", _) => test::test,
        ("shots", _) => test::shots,
        ("bench", _) if rest.is_empty() || rest == ["--no-web"] => bench::bench,
        ("bench", _) if rest == ["--net"] => |project, _| bench::netcode(project),
        ("bench", false) if rest[0] == "--page" && rest.len() <= 2 => {
            |project, args| bench::page(project, args.get(1))
        }
        ("dist", _) => dist::dist,
        ("platformer", _) if rest.is_empty() || rest == ["--bots"] => platformer::platformer,
        ("build", true) => |project, _| project.build(),
        ("web", true) => |project, _| web::release(project),
        ("lint", true) => |project, _| lint::lint(project),
        ("--help" | "-h" | "help", _) => return say(HELP),
        ("--version" | "-V", _) => return say(concat!("xtask ", env!("CARGO_PKG_VERSION"))),
        _ => {
            eprintln!("error: `{}` is not a command\n\n{HELP}", args.join(" "));
            return ExitCode::from(2);
        }
    };
    match Project::find().and_then(|project| task(&project, rest)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => error.downcast_ref::<launch::Exited>().map_or_else(
            || {
                eprintln!("error: {error}");
                ExitCode::FAILURE
            },
            |exited| exited.0.into(),
        ),
    }
}

fn say(text: &str) -> ExitCode {
    println!("{text}");
    ExitCode::SUCCESS
}
