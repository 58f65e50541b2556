//! Where the checkout and its build products are.

use std::env;
use std::path::PathBuf;

use xshell::{Shell, cmd};

use crate::{Result, system};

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
        let manifest = PathBuf::from(cmd!(sh, "cargo locate-project --workspace --message-format plain").read()?);
        sh.change_dir(manifest.parent().ok_or("the workspace's manifest is in no folder")?);
        // This program is TARGET/debug/xtask, wherever the user has told Cargo to put TARGET.
        let target = env::current_exe()?.ancestors().nth(2).ok_or("xtask must be run as `cargo xtask`")?.to_owned();
        sh.set_var("CARGO_TARGET_DIR", &target);
        Ok(Self { sh, target, invoked_in })
    }

    /// Builds every native program.
    pub fn build(&self) -> Result {
        system::install(&self.sh, system::TO_COMPILE)?;
        // Windows cannot replace a program that is running, as this one is.
        Ok(cmd!(self.sh, "cargo build --locked --workspace --exclude xtask").run()?)
    }

    /// Builds one package for release, alone, exactly as `cargo install` would. Gives its `program`.
    pub fn release(&self, package: &str, program: &str) -> Result<PathBuf> {
        system::install(&self.sh, system::TO_COMPILE)?;
        cmd!(self.sh, "cargo build --locked --release --package {package}").run()?;
        Ok(self.target.join("release").join(program).with_extension(env::consts::EXE_EXTENSION))
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.target.join("debug").join(name).with_extension(env::consts::EXE_EXTENSION)
    }
}
