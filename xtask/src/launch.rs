//! `play`, `serve` and `synctest`: build one program and no more, then hand the terminal to it.

use std::ops::ControlFlow;
use std::process::{Child, Command};
use std::{env, fmt};

use xshell::cmd;

use crate::{Project, Result, step, system, web};

/// What `synctest` builds: the command line without `peer`, which is all that needs WebRTC.
pub const OFFLINE_CLI: [&str; 3] = ["--package", "coyote-cli", "--no-default-features"];

/// A launched program failed with this status, and has already said why.
#[derive(Debug)]
pub struct Exited(pub u8);

impl fmt::Display for Exited {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "exit status {}", self.0)
    }
}

impl std::error::Error for Exited {}

pub fn play(project: &Project, args: &[String]) -> Result {
    if env::consts::OS == "linux" && env::var_os("DISPLAY").is_none_or(|display| display.is_empty())
    {
        eprintln!("There is no display, so the game is served for a browser instead.");
        return serve(project, &[]);
    }
    system::install(&project.sh, &[system::TO_COMPILE, system::TO_OPEN_A_WINDOW].concat())?;
    step::run("Building the desktop game", project.cargo_build(&["coyote-clash"]))?;
    let (no_web, args): (Vec<_>, Vec<_>) = args.iter().cloned().partition(|arg| arg == "--no-web");
    let mut game = Command::new(project.program("coyote-clash"));
    if !no_web.is_empty() {
        return finish(start(project, &mut game, &args)?);
    }
    let page = web::Pending::begin(project)?;
    let mut game = start(project, game.arg("--web").arg(web::quick_folder(project)), &args)?;
    page.build(&mut || match game.try_wait() {
        Ok(None) => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    })?;
    finish(game)
}

pub fn serve(project: &Project, args: &[String]) -> Result {
    system::install(&project.sh, system::TO_LINK)?;
    step::run("Building the server", project.cargo_build(&["coyote-server"]))?;
    web::quick(project)?;
    let mut server = Command::new(project.program("coyote-server"));
    finish(start(project, server.arg("--web").arg(web::quick_folder(project)), args)?)
}

pub fn synctest(project: &Project, args: &[String]) -> Result {
    system::install(&project.sh, system::TO_LINK)?;
    step::run(
        "Building the simulation",
        cmd!(project.sh, "cargo build --locked --profile sim {OFFLINE_CLI...}"),
    )?;
    finish(start(project, Command::new(project.program_of("sim", "coyote")).arg("synctest"), args)?)
}

fn start(project: &Project, program: &mut Command, users: &[String]) -> Result<Child> {
    Ok(program.args(users).current_dir(&project.invoked_in).spawn()?)
}

fn finish(mut program: Child) -> Result {
    let status = program.wait()?;
    if status.success() {
        Ok(())
    } else {
        Err(Exited(status.code().and_then(|code| code.try_into().ok()).unwrap_or(1)).into())
    }
}
