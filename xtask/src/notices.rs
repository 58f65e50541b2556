//! The licences that go with the programs and with the page.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use xshell::cmd;

use crate::dist::PROGRAMS;
use crate::{Project, Result, web};

const OURS: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE.md"];

/// Puts them into `folder`, for the page and for programs on `triple` or else on this machine.
pub fn write(project: &Project, folder: &Path, triple: Option<&str>) -> Result {
    for file in OURS {
        project.sh.copy_file(file, folder)?;
    }
    let licences = third_party_licences(project, triple)?;
    Ok(project.sh.write_file(folder.join("THIRD-PARTY.txt"), licences)?)
}

/// Every crate that is compiled in, and the licence files that each comes with.
fn third_party_licences(project: &Project, triple: Option<&str>) -> Result<String> {
    let (sh, format, wasm) = (&project.sh, "{p}|{l}", web::TARGET);
    let packages = PROGRAMS.map(|(package, _)| format!("--package={package}"));
    let tree = "tree --locked --edges normal,no-proc-macro --prefix none".split(' ');
    let target = triple.map(|triple| format!("--target={triple}"));
    let (packages, native_tree) = (packages.iter(), tree.clone());
    let listed = [
        cmd!(sh, "cargo {native_tree...} --format {format} {packages...} {target...}").read()?,
        cmd!(sh, "cargo {tree...} --format {format} --package coyote-clash --target {wasm}")
            .read()?,
    ];
    let lines =
        listed.iter().flat_map(|list| list.lines()).filter(|line| !line.starts_with("coyote-"));
    let crates: BTreeSet<_> =
        lines.filter_map(|line| line.trim_end_matches(" (*)").split_once('|')).collect();
    let home =
        env::var_os("CARGO_HOME").map(PathBuf::from).ok_or("xtask must be run as `cargo xtask`")?;
    let (sources, mut texts) =
        (sh.read_dir(home.join("registry/src"))?, BTreeMap::<String, Vec<&str>>::new());
    let mut notice = String::from(
        "These crates are compiled into Coyote Clash. Their licence files follow the list.\n\n",
    );
    for (name, licence) in crates {
        writeln!(notice, "{name}: {licence}")?;
        let files = sources
            .iter()
            .flat_map(|source| source.join(name.replace(" v", "-")).read_dir())
            .flatten()
            .flatten();
        for file in files {
            let title = file.file_name().to_string_lossy().to_uppercase();
            let is_legal = ["LICEN", "COPYING", "NOTICE", "UNLICENSE"]
                .iter()
                .any(|start| title.starts_with(start));
            if is_legal && file.path().is_file() {
                texts
                    .entry(String::from_utf8_lossy(&fs::read(file.path())?).into_owned())
                    .or_default()
                    .push(name);
            }
        }
    }
    texts.iter().try_for_each(|(text, names)| {
        write!(notice, "\n======== {}\n\n{text}", names.join(", "))
    })?;
    Ok(notice)
}
