//! `dist`: an archive with the three programs and the page, and one with the page alone.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::{ARCH, OS};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use xshell::cmd;

use crate::{Project, Result, web};

const PROGRAMS: [(&str, &str); 3] = [
    ("coyote-cli", "coyote"),
    ("coyote-server", "coyote-server"),
    ("coyote-clash", "coyote-clash"),
];
const LEGAL: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE.md"];

/// With any argument, it packs the page that is in `dist/web` already.
pub fn dist(project: &Project, args: &[String]) -> Result {
    if args.is_empty() {
        web::release(project)?;
    } else if !project.sh.path_exists("dist/web/index.html") {
        return Err("there is no page in dist/web; `cargo xtask web` builds it".into());
    }
    let (sh, licences) = (&project.sh, third_party_licences(project)?);
    let pack = |name: &str, fill: &dyn Fn(&Path) -> Result| -> Result {
        let (name, staging) =
            (format!("coyote-clash-{}-{name}", env!("CARGO_PKG_VERSION")), sh.create_temp_dir()?);
        let (staging, folder) = (staging.path(), sh.create_dir(staging.path().join(&name))?);
        fill(&folder)?;
        LEGAL.iter().try_for_each(|file| sh.copy_file(file, &folder))?;
        sh.write_file(folder.join("THIRD-PARTY.txt"), &licences)?;
        Ok(cmd!(sh, "tar -czf dist/{name}.tar.gz -C {staging} {name}").run()?)
    };
    pack("web", &|folder| copy_tree(project, Path::new("dist/web"), folder))?;
    pack(&format!("{OS}-{ARCH}"), &|folder| {
        for (package, program) in PROGRAMS {
            sh.copy_file(project.release(package, program)?, folder)?;
        }
        for (from, to) in
            [("dist/web", "web"), ("assets", "assets"), ("docs", "docs"), ("deploy", "deploy")]
        {
            copy_tree(project, Path::new(from), &folder.join(to))?;
        }
        let lists = ["dist/internet.json", "game/web/internet.json"]
            .into_iter()
            .find(|file| sh.path_exists(file));
        lists.into_iter().try_for_each(|file| sh.copy_file(file, folder))?;
        sh.copy_file("CHANGELOG.md", folder)?;
        Ok(sh.copy_file("README.md", folder)?)
    })
}

fn copy_tree(project: &Project, from: &Path, to: &Path) -> Result {
    project.sh.create_dir(to)?;
    project.sh.read_dir(from)?.iter().try_for_each(|path| {
        match path.file_name().filter(|_| path.is_dir()) {
            Some(name) => copy_tree(project, path, &to.join(name)),
            None => Ok(project.sh.copy_file(path, to)?),
        }
    })
}

/// Every crate that is compiled in, and the licence files that each comes with.
fn third_party_licences(project: &Project) -> Result<String> {
    let (sh, format, wasm) = (&project.sh, "{p}|{l}", web::TARGET);
    let packages = PROGRAMS.map(|(package, _)| format!("--package={package}"));
    let tree = "tree --locked --edges normal,no-proc-macro --prefix none".split(' ');
    let (packages, native_tree) = (packages.iter(), tree.clone());
    let listed = [
        cmd!(sh, "cargo {native_tree...} --format {format} {packages...}").read()?,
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
