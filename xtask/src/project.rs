//! Where the checkout and its build products are.

use std::env;
use std::path::PathBuf;

use xshell::{Cmd, Shell, cmd};

use crate::{Result, step, system};

pub struct Project {
    /// A shell whose folder is the checkout's root.
    pub sh: Shell,
    /// Cargo's target folder.
    pub target: PathBuf,
    /// The folder that the user is in, which their arguments are relative to.
    pub invoked_in: PathBuf,
}

impl Project {
    pub fn find() -> Result<Self> {
        let (sh, invoked_in) = (Shell::new()?, env::current_dir()?);
        let manifest = PathBuf::from(
            cmd!(sh, "cargo locate-project --workspace --message-format plain").read()?,
        );
        sh.change_dir(manifest.parent().ok_or("the workspace's manifest is in no folder")?);
        // This program is TARGET/debug/xtask, wherever the user has told Cargo to put TARGET.
        let target = env::current_exe()?
            .ancestors()
            .nth(2)
            .ok_or("xtask must be run as `cargo xtask`")?
            .to_owned();
        sh.set_var("CARGO_TARGET_DIR", &target);
        Ok(Self { sh, target, invoked_in })
    }

    /// Builds every native program.
    pub fn build(&self) -> Result {
        system::install(&self.sh, system::TO_COMPILE)?;
        step::run("Building the programs", self.cargo_build(&[])).map(drop)
    }

    /// Builds only `programs`, unless there are none, but with the features of the whole workspace.
    pub fn cargo_build(&self, programs: &[&str]) -> Cmd<'_> {
        let programs = programs.iter().flat_map(|name| ["--bin", name]);
        // Windows cannot replace a program that is running, as this one is.
        cmd!(self.sh, "cargo build --locked --workspace --exclude xtask {programs...}")
    }

    /// Runs a `verb` of Cargo's on the Bevy adapter and its example, with no renderer. They are a
    /// workspace of their own.
    pub fn cargo_in_bevy(&self, verb: &str) -> Cmd<'_> {
        cmd!(self.sh, "cargo {verb} --locked --manifest-path bevy/Cargo.toml --workspace")
            .args(["--no-default-features", "--features=coyote-bevy/avian,platformer/view"])
    }

    /// Builds one package for release, alone, exactly as `cargo install` would. Gives its
    /// `program`.
    pub fn release(&self, package: &str, program: &str) -> Result<PathBuf> {
        self.build_release(package, None)?;
        Ok(self.program_of("release", program))
    }

    /// The same for the system of `triple`, or else for this one.
    pub fn build_release(&self, package: &str, triple: Option<&str>) -> Result {
        system::install(&self.sh, system::TO_COMPILE)?;
        let target = triple.map(|triple| format!("--target={triple}"));
        let cargo = cmd!(self.sh, "cargo build --locked --release --package {package} {target...}");
        step::run(&format!("Building {package} for release"), cargo).map(drop)
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.program_of("debug", name)
    }

    pub fn program_of(&self, profile: &str, name: &str) -> PathBuf {
        self.target.join(profile).join(name).with_extension(env::consts::EXE_EXTENSION)
    }
}
