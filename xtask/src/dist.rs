//! `dist`: an archive with the three programs and the page, and one with the page alone.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use xshell::cmd;

use crate::{Project, Result, notices, system, web};

pub const PROGRAMS: [(&str, &str); 3] = [
    ("coyote-cli", "coyote"),
    ("coyote-server", "coyote-server"),
    ("coyote-clash", "coyote-clash"),
];
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Both of Apple's processors in one app. It is no target of Rust's.
const UNIVERSAL: &str = "universal-apple-darwin";
const USAGE: &str = "usage: cargo xtask dist [--keep-web] [--target TRIPLE]";

/// The system that an archive is for.
struct Target<'a> {
    /// What Rust compiles for. With none, it compiles for this machine.
    triples: Vec<&'a str>,
    os: &'a str,
    arch: &'a str,
}

pub fn dist(project: &Project, args: &[String]) -> Result {
    let (keeps_web, target) = parse(args)?;
    if !keeps_web {
        web::release(project)?;
    } else if !project.sh.path_exists("dist/web/index.html") {
        return Err("there is no page in dist/web; `cargo xtask web` builds it".into());
    }
    if target.os == "windows" {
        system::install(&project.sh, system::TO_PACK_FOR_WINDOWS)?;
    }
    pack(project, "web", false, |folder| copy_tree(project, Path::new("dist/web"), folder))?;
    pack(project, &format!("{}-{}", target.os, target.arch), target.os != "linux", |folder| {
        for (package, program) in PROGRAMS {
            add_program(project, &target, package, program, folder)?;
        }
        copy_tree(project, Path::new("dist/web"), &folder.join("web"))?;
        for name in ["assets", "docs", "deploy"] {
            copy_tree(project, Path::new(name), &folder.join(name))?;
        }
        let has_own_lists = project.sh.path_exists("dist/internet.json");
        let lists = if has_own_lists { "dist/internet.json" } else { "game/web/internet.json" };
        for file in [lists, "CHANGELOG.md", "README.md"] {
            project.sh.copy_file(file, folder)?;
        }
        notices::write(project, folder, target.triples.first().copied())?;
        if target.os == "macos" { make_app(project, folder) } else { Ok(()) }
    })
}

fn parse(args: &[String]) -> Result<(bool, Target<'_>)> {
    let rest: Vec<_> = args.iter().map(String::as_str).filter(|arg| *arg != "--keep-web").collect();
    let target = match rest[..] {
        [] => Target { triples: Vec::new(), os: OS, arch: ARCH },
        ["--target", UNIVERSAL] => {
            let triples = vec!["aarch64-apple-darwin", "x86_64-apple-darwin"];
            Target { triples, os: "macos", arch: "universal" }
        }
        ["--target", triple] => {
            let systems = [("-windows-", "windows"), ("-darwin", "macos"), ("-linux-", "linux")];
            let (_, os) = systems
                .into_iter()
                .find(|(sign, _)| triple.contains(sign))
                .ok_or_else(|| format!("{triple} is no target for Linux, Windows or macOS"))?;
            Target { triples: vec![triple], os, arch: triple.split('-').next().unwrap_or(triple) }
        }
        _ => return Err(USAGE.into()),
    };
    Ok((rest.len() < args.len(), target))
}

fn add_program(
    project: &Project,
    target: &Target,
    package: &str,
    program: &str,
    folder: &Path,
) -> Result {
    let sh = &project.sh;
    let file = Path::new(program).with_extension(if target.os == "windows" { "exe" } else { "" });
    let build = |triple: &&str| -> Result<PathBuf> {
        cmd!(sh, "rustup target add {triple}").quiet().run()?;
        project.build_release(package, Some(triple))?;
        Ok(project.target.join(triple).join("release").join(&file))
    };
    let packed = folder.join(&file);
    match &target.triples.iter().map(build).collect::<Result<Vec<_>>>()?[..] {
        [] => sh.copy_file(project.release(package, program)?, packed)?,
        [one] => sh.copy_file(one, packed)?,
        several => cmd!(sh, "lipo -create -output {packed} {several...}").run()?,
    }
    Ok(())
}

/// Moves the game into an app, with the files that it looks for beside itself.
fn make_app(project: &Project, folder: &Path) -> Result {
    let (sh, app) = (&project.sh, folder.join("Coyote Clash.app"));
    let programs = sh.create_dir(app.join("Contents/MacOS"))?;
    let resources = sh.create_dir(app.join("Contents/Resources"))?;
    let plist = sh.read_file("game/package/Info.plist")?.replace("{version}", VERSION);
    sh.write_file(app.join("Contents/Info.plist"), plist)?;
    std::fs::rename(folder.join("coyote-clash"), programs.join("coyote-clash"))?;
    copy_tree(project, &folder.join("web"), &resources.join("web"))?;
    std::fs::rename(folder.join("internet.json"), resources.join("internet.json"))?;
    cmd!(sh, "sips -s format icns game/package/icon.png --out {resources}/icon.icns").run()?;
    // A signature allows only programs in their folder.
    cmd!(sh, "ln -s ../Resources/web ../Resources/internet.json {programs}").run()?;
    Ok(cmd!(sh, "codesign --force --sign - {app}").run()?)
}

fn pack(
    project: &Project,
    system: &str,
    is_zip: bool,
    fill: impl FnOnce(&Path) -> Result,
) -> Result {
    let (sh, name) = (&project.sh, format!("coyote-clash-{VERSION}-{system}"));
    let staging = sh.create_temp_dir()?;
    fill(&sh.create_dir(staging.path().join(&name))?)?;
    let ending = if is_zip { "zip" } else { "tar.gz" };
    let archive = sh.current_dir().join(format!("dist/{name}.{ending}"));
    sh.remove_path(&archive)?;
    let _inside = sh.push_dir(staging.path());
    // Windows has no `zip`, but its `tar` makes one.
    if is_zip && !cfg!(windows) {
        cmd!(sh, "zip -qry {archive} {name}").run()?;
    } else {
        cmd!(sh, "tar -caf {archive} {name}").run()?;
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_names_its_archive_and_a_wrong_one_is_refused() {
        let name = |line: &str| {
            let args: Vec<_> = line.split(' ').map(str::to_owned).collect();
            let parsed = parse(&args).map_err(|error| error.to_string());
            parsed.map(|(keeps_web, it)| format!("{keeps_web} {}-{}", it.os, it.arch))
        };
        assert_eq!(name("--target x86_64-pc-windows-gnu").unwrap(), "false windows-x86_64");
        assert_eq!(
            name("--target universal-apple-darwin --keep-web").unwrap(),
            "true macos-universal"
        );
        assert!(name("--target wasm32-unknown-unknown").unwrap_err().contains("no target"));
        assert_eq!(name("--target").unwrap_err(), USAGE);
    }
}
