//! `bench`: our rollback against Rapier's controller and bevy_ggrs over Avian's solver, each command on
//! a usual and a large input, our netcode against GGRS and fortress-rollback, and the page.

use std::path::Path;

use xshell::cmd;

use crate::{Project, Result, step, test, web};

/// They run in turns, so that whatever else the machine is doing slows both alike.
const TURNS: usize = 5;

pub fn bench(project: &Project, args: &[String]) -> Result {
    let (sh, coyote) = (&project.sh, project.release("coyote-cli", "coyote")?);
    rollback(project, &coyote)?;
    cmd!(sh, "cargo bench --quiet --locked --package coyote-mechanics --bench crowd")
        .quiet()
        .run()?;
    project.build()?;
    sh.cmd(project.program("coyote-command-bench")).arg(coyote).quiet().run()?;
    print_test(project, "suite", "clocks::")?;
    netcode(project)?;
    if args.is_empty() {
        page(project, None)?;
    }
    Ok(())
}

/// Measures the published page, in turns with the one in the folder `other`, and the frames from a
/// press to its picture.
pub fn page(project: &Project, other: Option<&String>) -> Result {
    test::prepare(project)?;
    web::release(project)?;
    project
        .sh
        .cmd(project.program("coyote-page-bench"))
        .arg("dist/web")
        .args(other)
        .quiet()
        .run()?;
    print_test(project, "live", "latency::")
}

/// Runs the tests of `binary` that have `name` in theirs, for what they print.
fn print_test(project: &Project, binary: &str, name: &str) -> Result {
    let tests = cmd!(project.sh, "cargo test --quiet --locked --workspace --test {binary} {name}");
    Ok(tests.args(["--", "--nocapture"]).quiet().run()?)
}

fn rollback(project: &Project, coyote: &Path) -> Result {
    let sh = &project.sh;
    for peer in ["rapier", "baseline"] {
        let cargo =
            cmd!(sh, "cargo build --locked --release --manifest-path xtask/{peer}/Cargo.toml");
        step::run(&format!("Building xtask/{peer}"), cargo)?;
    }
    let [rapier, baseline] =
        ["rapier-peer", "baseline"].map(|name| project.program_of("release", name));
    let mut ratios = [const { Vec::new() }; 5];
    for _ in 0..TURNS {
        let ours = cmd!(sh, "{coyote} bench --json").read()?;
        let (moved, solved) = (cmd!(sh, "{rapier}").read()?, cmd!(sh, "{baseline}").read()?);
        let crowded = cmd!(sh, "{coyote} bench --json --solids 240").read()?;
        println!(
            "ours        {ours}\nRapier      {moved}\nbaseline    {solved}\n240 solids  {crowded}"
        );
        let (whole, bare, step) = ("rollback_p50_ns", "bare_rollback_p50_ns", "step_ns");
        let compared = [
            (&moved, whole, whole),
            (&solved, whole, whole),
            (&moved, whole, bare),
            (&solved, whole, bare),
            (&crowded, step, step),
        ];
        for (ratios, (line, its_key, our_key)) in ratios.iter_mut().zip(compared) {
            ratios.push(figure(line, its_key)? / figure(&ours, our_key)?);
        }
    }
    let [to_rapier, to_baseline, bare_to_rapier, bare_to_baseline, growth] = ratios.map(median);
    println!(
        "A rollback is {to_rapier:.1} times cheaper than Rapier's, and {to_baseline:.1} times than the baseline's."
    );
    println!("Its bare steps are {bare_to_rapier:.1} and {bare_to_baseline:.1} times cheaper.");
    println!("With ten times the solids, a step costs {growth:.2} times as much.");
    Ok(())
}

/// Plays all three netcodes over the same simulated links, in real time.
pub fn netcode(project: &Project) -> Result {
    let sh = &project.sh;
    let cargo =
        cmd!(sh, "cargo build --locked --release --manifest-path xtask/netbench/Cargo.toml");
    step::run("Building xtask/netbench", cargo)?;
    Ok(sh.cmd(project.program_of("release", "netbench")).quiet().run()?)
}

fn figure(line: &str, key: &str) -> Result<f64> {
    let (_, rest) = line
        .split_once(&format!("\"{key}\":"))
        .ok_or_else(|| format!("there is no {key} in {line}"))?;
    Ok(rest.split([',', '}']).next().unwrap_or_default().parse()?)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
