//! Builds the web client, with whichever compiler can target wasm.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use xshell::{Cmd, cmd};

use crate::step::{self, Ending, Watcher};
use crate::{Project, Result};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// The oldest compiler that is new enough and has a wasm library on conda-forge.
const CONDA_RUST: &str = "1.96.0";
/// While a web folder has this file, the server and the game show its text in place of the page.
const PENDING: &str = "pending.txt";

/// A Cargo that can build for wasm.
pub struct WasmCargo {
    /// The folder of a second toolchain's programs, if the usual one will not do.
    programs: Option<PathBuf>,
    pub target: PathBuf,
}

impl WasmCargo {
    /// Adds the target to the usual toolchain, or else fetches a toolchain that has it.
    pub fn set_up(project: &Project) -> Result<Self> {
        let (sh, conda) = (&project.sh, project.target.join("conda-rust"));
        let is_installed =
            Path::new(&cmd!(sh, "rustc --print target-libdir --target {TARGET}").read()?).is_dir();
        let has_conda = conda.join("lib/rustlib").join(TARGET).is_dir();
        if is_installed || !has_conda && cmd!(sh, "rustup target add {TARGET}").run().is_ok() {
            return Ok(Self { programs: None, target: project.target.clone() });
        }
        if !has_conda {
            eprintln!(
                "rustup could not add the wasm target, so a toolchain that has it is fetched from conda-forge."
            );
            cmd!(
                sh,
                "micromamba create -q -y -p {conda} -c conda-forge rust={CONDA_RUST} rust-std-{TARGET}={CONDA_RUST}"
            )
            .run()
            .map_err(|error| format!("there is no wasm compiler ({error}); run `rustup target add {TARGET}`"))?;
        }
        // Two compilers in one target folder would keep rebuilding each other's build scripts.
        Ok(Self { programs: Some(conda.join("bin")), target: project.target.join("conda-target") })
    }

    /// One of this toolchain's programs.
    pub fn program(&self, name: &str) -> PathBuf {
        self.programs.as_ref().map_or(name.into(), |programs| programs.join(name))
    }

    /// Builds the client for wasm.
    pub fn build<'a>(&self, project: &'a Project, profile: &str) -> Result<Cmd<'a>> {
        let command = self.build_package(project, "coyote-clash", profile)?;
        Ok(command.args((profile == "web").then_some("--features=smallest")))
    }

    /// Builds any `package` for wasm.
    pub fn build_package<'a>(
        &self,
        project: &'a Project,
        package: &str,
        profile: &str,
    ) -> Result<Cmd<'a>> {
        let (cargo, usual) = (self.program("cargo"), env::var_os("PATH").unwrap_or_default());
        let path = env::join_paths(self.programs.iter().cloned().chain(env::split_paths(&usual)))?;
        let command = cmd!(
            project.sh,
            "{cargo} build --locked --package {package} --target {TARGET} --profile {profile}"
        );
        Ok(command.env("PATH", path).env("CARGO_TARGET_DIR", &self.target).env_remove("CARGO"))
    }
}

/// The folder of the client that is quick to build.
pub fn quick_folder(project: &Project) -> PathBuf {
    project.target.join("web-client")
}

/// Builds that client.
pub fn quick(project: &Project) -> Result {
    build(project, "web-quick", &quick_folder(project), Command::from, &mut |_| {
        ControlFlow::Continue(())
    })
    .map(drop)
}

/// Builds the client that is smallest to download.
pub fn release(project: &Project) -> Result {
    build(
        project,
        "web",
        Path::new("dist/web"),
        Command::from,
        &mut |_| ControlFlow::Continue(()),
    )?;
    crate::notices::write(project, Path::new("dist/web"), None)
}

/// The quick client, built behind a game that already serves its folder.
pub struct Pending<'a>(&'a Project);

impl<'a> Pending<'a> {
    /// Keeps whatever is in the folder from being served, since it may be of another version.
    pub fn begin(project: &'a Project) -> Result<Self> {
        let pending = Self(project);
        project.sh.create_dir(quick_folder(project))?;
        pending.say("Building the page").map(|()| pending)
    }

    /// Builds it for as long as `is_wanted` lets it. The game plays on without it if that fails.
    pub fn build(self, is_wanted: &mut dyn FnMut() -> ControlFlow<()>) -> Result {
        let mut said = String::new();
        let mut watch = |progress: &str| {
            if said != progress && self.say(progress).is_ok() {
                progress.clone_into(&mut said);
            }
            is_wanted()
        };
        match build(self.0, "web-quick", &quick_folder(self.0), yielding, &mut watch) {
            Ok(Ending::Stopped) => {}
            Ok(_) => eprintln!("The page is built, so browsers can join."),
            Err(error) => {
                eprintln!("error: {error}");
                self.say("The page could not be built; the terminal says why")?;
            }
        }
        Ok(())
    }

    fn say(&self, progress: &str) -> Result {
        Ok(fs::write(quick_folder(self.0).join(PENDING), progress)?)
    }
}

/// Puts the game first, but not so far that one which draws without a GPU would starve the build.
fn yielding(command: Cmd) -> Command {
    let command = Command::from(command);
    if !cfg!(unix) {
        return command;
    }
    let mut nice = Command::new("nice");
    nice.args(["-n", "5"]).arg(command.get_program()).args(command.get_args());
    nice.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => nice.env(name, value),
            None => nice.env_remove(name),
        };
    }
    nice
}

fn build<'a>(
    project: &'a Project,
    profile: &str,
    folder: &Path,
    prepare: fn(Cmd<'a>) -> Command,
    watch: Watcher,
) -> Result<Ending> {
    let cargo = WasmCargo::set_up(project)?;
    let (wasm, bundle) = (
        cargo.target.join(TARGET).join(profile).join("coyote-clash.wasm"),
        project.program("xtask-bundle"),
    );
    let compression = if profile == "web" { "smallest" } else { "quick" };
    for (title, command) in [
        ("Building the page", cargo.build(project, profile)?),
        ("Building the page's packer", project.cargo_build(&["xtask-bundle"])),
        ("Packing the page", cmd!(project.sh, "{bundle} {wasm} game/web {folder} {compression}")),
    ] {
        if step::watched(title, prepare(command), watch)? == Ending::Stopped {
            return Ok(Ending::Stopped);
        }
    }
    project.sh.remove_path(folder.join(PENDING))?;
    Ok(Ending::Clean)
}
