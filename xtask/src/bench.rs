//! `bench`: our rollback against bevy_ggrs over Avian's solver, and then in a browser.

use xshell::cmd;

use crate::{Project, Result, step, system, web};

/// They run in turns, so that whatever else the machine is doing slows both alike.
const TURNS: usize = 5;

pub fn bench(project: &Project, args: &[String]) -> Result {
    let (sh, coyote) = (&project.sh, project.release("coyote-cli", "coyote")?);
    let cargo = cmd!(sh, "cargo build --locked --release --manifest-path xtask/baseline/Cargo.toml");
    step::run("Building the baseline", cargo)?;
    let baseline = project.program_of("release", "baseline");
    let (mut speedups, mut growths) = (Vec::new(), Vec::new());
    for _ in 0..TURNS {
        let ours = cmd!(sh, "{coyote} bench --json").read()?;
        let theirs = cmd!(sh, "{baseline}").read()?;
        let crowded = cmd!(sh, "{coyote} bench --json --solids 240").read()?;
        println!("ours        {ours}\nbaseline    {theirs}\n240 solids  {crowded}");
        speedups.push(figure(&theirs, "rollback_p50_ns")? / figure(&ours, "rollback_p50_ns")?);
        growths.push(figure(&crowded, "step_ns")? / figure(&ours, "step_ns")?);
    }
    println!("A rollback is {:.1} times cheaper than the baseline's.", median(speedups));
    println!("With ten times the solids, a step costs {:.2} times as much.", median(growths));
    if args.is_empty() {
        system::install(sh, system::TO_TEST)?;
        project.build()?;
        web::release(project)?;
        let in_page = project.program("coyote-page-bench");
        println!("in wasm     {}", cmd!(sh, "{in_page} dist/web").read()?);
    }
    Ok(())
}

fn figure(line: &str, key: &str) -> Result<f64> {
    let (_, rest) = line.split_once(&format!("\"{key}\":")).ok_or_else(|| format!("there is no {key} in {line}"))?;
    Ok(rest.split([',', '}']).next().unwrap_or_default().parse()?)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
