//! `test` and `shots`: both drive the real programs, through the harness in `tests/`.

use xshell::cmd;

use crate::{Project, Result, platformer, step, system, web};

pub fn test(project: &Project, args: &[String]) -> Result {
    prepare(project)?;
    install_relays(project)?;
    step::run("Building the tests", cmd!(project.sh, "cargo test --locked --workspace --no-run"))?;
    step::run("Building the Bevy example", project.cargo_in_bevy("build").arg("--all-targets"))?;
    platformer::without_window(project)?;
    let threads = project.sh.var("RUST_TEST_THREADS").unwrap_or_else(|_| threads().to_string());
    let mut have_passed = true;
    for tests in
        [cmd!(project.sh, "cargo test --locked --workspace"), project.cargo_in_bevy("test")]
    {
        let mut tests = step::as_if_typed(tests.arg("--no-fail-fast").args(args));
        have_passed &= tests.env("RUST_TEST_THREADS", &threads).status()?.success();
    }
    if have_passed { Ok(()) } else { Err("some tests failed".into()) }
}

/// Two Nostr relays that others wrote, for the tests to meet through.
fn install_relays(project: &Project) -> Result {
    let (sh, folder, list) =
        (&project.sh, project.target.join("relays"), "tests/relays/requirements.txt");
    let (python, installed) = (folder.join("bin/python"), folder.join("requirements.txt"));
    if !python.exists() || sh.read_file(&installed).ok() != Some(sh.read_file(list)?) {
        cmd!(sh, "python3 -m venv --clear {folder}").run()?;
        cmd!(
            sh,
            "{python} -m pip install --quiet --disable-pip-version-check --requirement {list}"
        )
        .run()?;
        sh.copy_file(list, installed)?;
    }
    Ok(())
}

/// More than there are cores, since the tests that run in real time mostly wait.
fn threads() -> usize {
    4 * std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn shots(project: &Project, args: &[String]) -> Result {
    prepare(project)?;
    let program = project.program("coyote-shots");
    Ok(cmd!(project.sh, "{program} dist/shots {args...}").run()?)
}

pub fn prepare(project: &Project) -> Result {
    system::install(
        &project.sh,
        &[system::TO_COMPILE, system::TO_OPEN_A_WINDOW, system::TO_TEST].concat(),
    )?;
    project.build()?;
    web::quick(project)
}
