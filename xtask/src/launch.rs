//! `play`, `serve` and `synctest`: build a program, then hand the terminal to it.

use std::ffi::OsString;
use std::process::Command;
use std::{env, fmt};

use crate::{Project, Result, system, web};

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
    if env::consts::OS == "linux" && env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        eprintln!("There is no display, so the game is served for a browser instead.");
        return serve(project, &[]);
    }
    system::install(&project.sh, system::TO_OPEN_A_WINDOW)?;
    project.build()?;
    let (no_web, args): (Vec<_>, Vec<_>) = args.iter().cloned().partition(|arg| arg == "--no-web");
    let web = if no_web.is_empty() { web_option(project)? } else { Vec::new() };
    launch(project, "coyote-clash", web, &args)
}

pub fn serve(project: &Project, args: &[String]) -> Result {
    project.build()?;
    launch(project, "coyote-server", web_option(project)?, args)
}

pub fn synctest(project: &Project, args: &[String]) -> Result {
    project.build()?;
    launch(project, "coyote", vec!["synctest".into()], args)
}

fn web_option(project: &Project) -> Result<Vec<OsString>> {
    Ok(vec!["--web".into(), web::quick(project)?.into()])
}

fn launch(project: &Project, name: &str, own: Vec<OsString>, users: &[String]) -> Result {
    let status = Command::new(project.program(name)).args(own).args(users).current_dir(&project.invoked_in).status()?;
    if status.success() {
        Ok(())
    } else {
        Err(Exited(status.code().and_then(|code| code.try_into().ok()).unwrap_or(1)).into())
    }
}
