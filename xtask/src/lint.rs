//! `lint`: formatting, Clippy, and the layering that the compiler does not enforce.

use xshell::cmd;

use crate::web::WasmCargo;
use crate::{Project, Result, system};

/// A dependency, and the only packages that may name it.
const CONFINED: &[(&str, &[&str])] = &[
    ("avian3d", &["coyote-physics", "coyote-tests"]),
    ("bevy", &["coyote-clash"]),
    ("ggrs", &["coyote-rollback"]),
    ("matchbox_socket", &["coyote-net"]),
];
/// Packages that must build in seconds, so no engine may be anywhere below them.
const ENGINE_FREE: &[&str] = &["coyote-core", "coyote-content", "coyote-bot", "coyote-server", "xtask"];

pub fn lint(project: &Project) -> Result {
    let sh = &project.sh;
    system::install(sh, system::TO_COMPILE)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo fmt --check --manifest-path xtask/baseline/Cargo.toml").run()?;
    layering(project)?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    Ok(WasmCargo::set_up(project)?.command(project, "clippy")?.args(["--", "-D", "warnings"]).run()?)
}

fn layering(project: &Project) -> Result {
    let sh = &project.sh;
    let mut faults = misplaced(
        &cmd!(sh, "cargo tree --locked --workspace --edges normal --no-dedupe --depth 1 --prefix depth").read()?,
    );
    for package in ENGINE_FREE {
        let tree = cmd!(sh, "cargo tree --locked --package {package} --prefix none").read()?;
        faults.extend(engine_in(&tree).map(|engine| format!("{package} must not need an engine, but needs {engine}")));
    }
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
        let (dependency, allowed) = CONFINED.iter().find(|(confined, _)| name.strip_prefix('1') == Some(confined))?;
        (!allowed.contains(&package))
            .then(|| format!("{package} names {dependency}, which is for {} alone", allowed[0]))
    });
    faults.collect()
}

fn engine_in(tree: &str) -> Option<&str> {
    names(tree).find(|name| ["bevy", "avian", "parry"].iter().any(|engine| name.starts_with(engine)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confined_dependency_is_allowed_only_in_its_own_package() {
        let tree = "0coyote-physics v0.1.0\n1avian3d v0.7.0\n\n0coyote-bot v0.1.0\n1fastrand v2.0.0\n1avian3d v0.7.0\n";
        assert_eq!(misplaced(tree), ["coyote-bot names avian3d, which is for coyote-physics alone"]);
    }

    #[test]
    fn an_engine_is_found_at_any_depth() {
        assert_eq!(engine_in("coyote-core v0.1.0\nfixed v1.0.0\nbevy_math v0.19.1\n"), Some("bevy_math"));
        assert_eq!(engine_in("coyote-core v0.1.0\nfixed v1.0.0\n"), None);
    }
}
