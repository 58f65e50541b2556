//! `lint`: formatting, Clippy, the workflows, the page's scripts, and the layering that the compiler
//! does not enforce.

use std::path::Path;

use xshell::{Cmd, cmd};

use crate::launch::OFFLINE_CLI;
use crate::step::{self, Ending};
use crate::web::WasmCargo;
use crate::{Project, Result, platformer, system};

/// A dependency, and the only packages that may name it.
const CONFINED: &[(&str, &[&str])] = &[
    ("avian3d", &["coyote-physics", "coyote-tests"]),
    ("bevy", &["coyote-clash"]),
    ("ggrs", &["coyote-session", "coyote-socket"]),
    ("matchbox_socket", &["coyote-socket"]),
];
/// Packages that must build in seconds, so no engine may be anywhere below them.
const ENGINE_FREE: &[&str] = &[
    "coyote-mechanics",
    "coyote-core",
    "coyote-content",
    "coyote-bot",
    "coyote-server",
    "coyote-socket",
    "coyote-session",
    "xtask",
];
const ENGINES: &[&str] = &["bevy", "avian", "parry"];
/// How the names of crates start that draw, open windows, speak WebRTC or serve.
const NOT_FOR_SYNCTEST: &[&str] =
    &["bevy_render", "wgpu", "winit", "matchbox", "rtc", "webrtc", "axum", "tokio"];

pub fn lint(project: &Project) -> Result {
    let sh = &project.sh;
    system::install(sh, system::TO_COMPILE)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    for folder in ["bevy", "xtask/baseline", "xtask/netbench", "xtask/rapier"] {
        cmd!(sh, "cargo fmt --all --check --manifest-path {folder}/Cargo.toml").run()?;
    }
    // rustfmt does not follow the modules that a macro declares.
    cmd!(sh, "rustfmt --check --edition 2024").args(sh.read_dir("crates/core/src/mode")?).run()?;
    layering(project)?;
    workflows(project)?;
    scripts(project)?;
    cmd!(sh, "cargo build --quiet --locked --workspace --bin xtask-structure").run()?;
    sh.cmd(project.target.join("debug/xtask-structure")).run()?;
    let native = cmd!(sh, "cargo build --locked --workspace --all-targets");
    clippy(
        "native",
        unoptimised(project, native, "dev")?,
        Path::new("clippy-driver"),
        &project.target,
    )?;
    let adapter = project.cargo_in_bevy("build").arg("--all-targets");
    clippy("Bevy adapter's", adapter, Path::new("clippy-driver"), &project.target)?;
    let wasm = WasmCargo::set_up(project)?;
    let example = platformer::build_without_window(project, &wasm)?;
    clippy("Bevy example's wasm", example, &wasm.program("clippy-driver"), &wasm.target)?;
    let page = unoptimised(project, wasm.build(project, "web-quick")?, "web-quick")?;
    clippy("wasm", page, &wasm.program("clippy-driver"), &wasm.target)
}

/// What Clippy builds is never run, so our own packages need no optimising.
fn unoptimised<'a>(project: &Project, build: Cmd<'a>, profile: &str) -> Result<Cmd<'a>> {
    let members =
        cmd!(project.sh, "cargo tree --locked --workspace --depth 0 --prefix none").read()?;
    Ok(build.args(names(&members).filter(|member| !member.is_empty()).flat_map(|member| {
        ["opt-level=0", "debug=false"]
            .map(|setting| format!("--config=profile.{profile}.package.{member}.{setting}"))
    })))
}

/// Has `build` compile our own packages with Clippy, apart from the real programs. `cargo clippy`
/// would check every dependency anew, which takes minutes, and a build finds them compiled.
fn clippy(name: &str, build: Cmd, driver: &Path, target: &Path) -> Result {
    let build = build.env("RUSTC_WORKSPACE_WRAPPER", driver);
    let build =
        build.env("CARGO_BUILD_BUILD_DIR", target).env("CARGO_TARGET_DIR", target.join("lint"));
    match step::run(&format!("Running Clippy on the {name} code"), build)? {
        Ending::Clean => Ok(()),
        _ => Err(format!("Clippy has warnings about the {name} code").into()),
    }
}

/// Debian has no `actionlint`, so unless it is installed it comes from conda-forge.
fn workflows(project: &Project) -> Result {
    let (sh, fetched) = (&project.sh, project.target.join("actionlint"));
    let is_installed = cmd!(sh, "actionlint -version").quiet().ignore_stdout().run().is_ok();
    let program = if is_installed { "actionlint".into() } else { fetched.join("bin/actionlint") };
    if !is_installed && !program.exists() {
        let fetch =
            cmd!(sh, "micromamba create -q -y -p {fetched} -c conda-forge actionlint").run();
        fetch.map_err(|error| {
            format!("install actionlint, or micromamba to fetch it with ({error})")
        })?;
    }
    Ok(sh.cmd(program).args(sh.read_dir(".github/workflows")?).run()?)
}

/// ESLint reads only what is below its own folder, so the scripts are copied to it.
fn scripts(project: &Project) -> Result {
    let (sh, folder) = (&project.sh, project.target.join("eslint"));
    system::install(sh, system::TO_LINT_SCRIPTS)?;
    sh.remove_path(folder.join("web"))?;
    for (from, to) in [
        ("xtask/scripts", sh.create_dir(&folder)?),
        ("game/web", sh.create_dir(folder.join("web"))?),
    ] {
        for file in sh.read_dir(from)? {
            sh.copy_file(file, &to)?;
        }
    }
    let _inside = sh.push_dir(folder);
    cmd!(sh, "npm install --silent --no-audit --no-fund --ignore-scripts").run()?;
    Ok(cmd!(sh, "node_modules/.bin/eslint --max-warnings 0 web").run()?)
}

fn layering(project: &Project) -> Result {
    let sh = &project.sh;
    let mut faults = misplaced(
        &cmd!(
            sh,
            "cargo tree --locked --workspace --edges normal --no-dedupe --depth 1 --prefix depth"
        )
        .read()?,
    );
    for package in ENGINE_FREE {
        let tree = cmd!(sh, "cargo tree --locked --package {package} --prefix none").read()?;
        let engine = first_of(ENGINES, &tree);
        faults.extend(
            engine.map(|engine| format!("{package} must not need an engine, but needs {engine}")),
        );
    }
    let tree = cmd!(sh, "cargo tree --locked {OFFLINE_CLI...} --edges normal,build --prefix none")
        .read()?;
    faults.extend(
        first_of(NOT_FOR_SYNCTEST, &tree)
            .map(|name| format!("`cargo xtask synctest` would build {name}")),
    );
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn names(tree: &str) -> impl Iterator<Item = &str> {
    tree.lines().filter_map(|line| line.split(' ').next())
}

/// Reads a tree whose lines start with their depth, 0 or 1.
fn misplaced(tree: &str) -> Vec<String> {
    let mut package = "";
    let faults = names(tree).filter_map(|name| {
        package = name.strip_prefix('0').unwrap_or(package);
        let (dependency, allowed) =
            CONFINED.iter().find(|(confined, _)| name.strip_prefix('1') == Some(confined))?;
        (!allowed.contains(&package))
            .then(|| format!("{package} names {dependency}, which is for {} alone", allowed[0]))
    });
    faults.collect()
}

fn first_of<'a>(starts: &[&str], tree: &'a str) -> Option<&'a str> {
    names(tree).find(|name| starts.iter().any(|start| name.starts_with(start)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_dependency_is_allowed_only_in_its_own_package() {
        let tree = "0coyote-physics v0.1.0\n1avian3d v0.7.0\n\n0coyote-bot v0.1.0\n1fastrand v2.0.0\n1avian3d v0.7.0\n";
        assert_eq!(
            misplaced(tree),
            ["coyote-bot names avian3d, which is for coyote-physics alone"]
        );
    }

    #[test]
    fn an_engine_is_found_at_any_depth() {
        assert_eq!(
            first_of(ENGINES, "coyote-core v0.1.0\nfixed v1.0.0\nbevy_math v0.19.1\n"),
            Some("bevy_math")
        );
        assert_eq!(first_of(ENGINES, "coyote-core v0.1.0\nfixed v1.0.0\n"), None);
    }
}
