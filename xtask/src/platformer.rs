//! `platformer`: builds the page of the Bevy example.

use std::path::Path;

use xshell::{Cmd, cmd};

use crate::web::{TARGET, WasmCargo};
use crate::{Project, Result, step, system};

pub fn platformer(project: &Project, args: &[String]) -> Result {
    system::install(&project.sh, system::TO_COMPILE)?;
    if args.is_empty() { with_window(project) } else { without_window(project) }
}

fn with_window(project: &Project) -> Result {
    let cargo = WasmCargo::set_up(project)?;
    let wasm = cargo.target.join(TARGET).join("release/platformer.wasm");
    page(project, build(project, &cargo, "release")?, &wasm, Path::new("dist/platformer"))
}

/// Builds the page that the tests open. It is unoptimised, and only bots play in it.
pub fn without_window(project: &Project) -> Result {
    let cargo = WasmCargo::set_up(project)?;
    let wasm = cargo.target.join(TARGET).join("debug/platformer.wasm");
    let folder = project.target.join("platformer-page");
    page(project, build_without_window(project, &cargo)?, &wasm, &folder)
}

/// Compiles the code of that page.
pub fn build_without_window<'a>(project: &'a Project, cargo: &WasmCargo) -> Result<Cmd<'a>> {
    Ok(build(project, cargo, "dev")?.arg("--no-default-features"))
}

fn build<'a>(project: &'a Project, cargo: &WasmCargo, profile: &str) -> Result<Cmd<'a>> {
    Ok(cargo.build_package(project, "platformer", profile)?.arg("--manifest-path=bevy/Cargo.toml"))
}

fn page(project: &Project, build: Cmd, wasm: &Path, folder: &Path) -> Result {
    let (sh, bundle) = (&project.sh, project.program("xtask-bundle"));
    step::run("Building the example's page", build)?;
    step::run("Building the page's packer", project.cargo_build(&["xtask-bundle"]))?;
    step::run("Packing the example's page", cmd!(sh, "{bundle} {wasm} {folder}"))?;
    sh.copy_file("bevy/platformer/index.html", folder)?;
    eprintln!("The example's page is in {}.", folder.display());
    Ok(())
}
