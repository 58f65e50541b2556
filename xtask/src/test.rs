//! `test` and `shots`: both drive the real programs, through the harness in `tests/`.

use xshell::cmd;

use crate::{Project, Result, system, web};

pub fn test(project: &Project, args: &[String]) -> Result {
    prepare(project)?;
    Ok(cmd!(project.sh, "cargo test --locked --workspace --no-fail-fast {args...}").run()?)
}

pub fn shots(project: &Project, _: &[String]) -> Result {
    prepare(project)?;
    let program = project.program("coyote-shots");
    Ok(cmd!(project.sh, "{program} dist/shots").run()?)
}

fn prepare(project: &Project) -> Result {
    system::install(&project.sh, &[system::TO_COMPILE, system::TO_OPEN_A_WINDOW, system::TO_TEST].concat())?;
    project.build()?;
    web::quick(project).map(drop)
}
