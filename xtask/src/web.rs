//! Builds the web client, with whichever compiler can target wasm.

use std::env;
use std::path::{Path, PathBuf};

use xshell::{Cmd, cmd};

use crate::{Project, Result};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// The oldest compiler that is new enough and has a wasm library on conda-forge.
const CONDA_RUST: &str = "1.96.0";

/// A Cargo that can build for wasm.
pub struct WasmCargo {
    /// The folder of a second toolchain's programs, if the usual one will not do.
    programs: Option<PathBuf>,
    target: PathBuf,
}

impl WasmCargo {
    /// Adds the target to the usual toolchain, or else fetches a toolchain that has it.
    pub fn set_up(project: &Project) -> Result<Self> {
        let (sh, conda) = (&project.sh, project.target.join("conda-rust"));
        let is_installed = Path::new(&cmd!(sh, "rustc --print target-libdir --target {TARGET}").read()?).is_dir();
        let has_conda = conda.join("lib/rustlib").join(TARGET).is_dir();
        if is_installed || !has_conda && cmd!(sh, "rustup target add {TARGET}").run().is_ok() {
            return Ok(Self { programs: None, target: project.target.clone() });
        }
        if !has_conda {
            eprintln!("rustup could not add the wasm target, so a toolchain that has it is fetched from conda-forge.");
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

    /// `cargo VERB` for the client in wasm.
    pub fn command<'a>(&self, project: &'a Project, verb: &str) -> Result<Cmd<'a>> {
        let cargo = self.programs.as_ref().map_or("cargo".into(), |programs| programs.join("cargo"));
        let usual = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(self.programs.iter().cloned().chain(env::split_paths(&usual)))?;
        let command = cmd!(project.sh, "{cargo} {verb} --locked --package coyote-clash --target {TARGET}");
        Ok(command.env("PATH", path).env("CARGO_TARGET_DIR", &self.target).env_remove("CARGO"))
    }
}

/// Builds a client that is quick to build, and gives its folder.
pub fn quick(project: &Project) -> Result<PathBuf> {
    let folder = project.target.join("web-client");
    build(project, "web-quick", &folder, "quick")?;
    Ok(folder)
}

/// Builds the client that is smallest to download.
pub fn release(project: &Project) -> Result {
    project.build()?;
    build(project, "web", Path::new("dist/web"), "smallest")
}

fn build(project: &Project, profile: &str, folder: &Path, compression: &str) -> Result {
    let cargo = WasmCargo::set_up(project)?;
    cargo.command(project, "build")?.args(["--profile", profile]).run()?;
    let (wasm, bundle) =
        (cargo.target.join(TARGET).join(profile).join("coyote-clash.wasm"), project.program("xtask-bundle"));
    Ok(cmd!(project.sh, "{bundle} {wasm} game/web {folder} {compression}").run()?)
}
