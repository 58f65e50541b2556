//! `bench`: our rollback against Rapier's controller and bevy_ggrs over Avian's solver, our netcode
//! against GGRS and fortress-rollback, and then our rollback in a browser.

use xshell::cmd;

use crate::{Project, Result, step, system, web};

/// They run in turns, so that whatever else the machine is doing slows both alike.
const TURNS: usize = 5;

pub fn bench(project: &Project, args: &[String]) -> Result {
    let (sh, coyote) = (&project.sh, project.release("coyote-cli", "coyote")?);
    for peer in ["rapier", "baseline"] {
        let cargo =
            cmd!(sh, "cargo build --locked --release --manifest-path xtask/{peer}/Cargo.toml");
        step::run(&format!("Building xtask/{peer}"), cargo)?;
    }
    let [rapier, baseline] =
        ["rapier-peer", "baseline"].map(|name| project.program_of("release", name));
    let mut ratios = [const { Vec::new() }; 3];
    for _ in 0..TURNS {
        let ours = cmd!(sh, "{coyote} bench --json").read()?;
        let (moved, solved) = (cmd!(sh, "{rapier}").read()?, cmd!(sh, "{baseline}").read()?);
        let crowded = cmd!(sh, "{coyote} bench --json --solids 240").read()?;
        println!(
            "ours        {ours}\nRapier      {moved}\nbaseline    {solved}\n240 solids  {crowded}"
        );
        let compared =
            [(&moved, "rollback_p50_ns"), (&solved, "rollback_p50_ns"), (&crowded, "step_ns")];
        for (ratios, (line, key)) in ratios.iter_mut().zip(compared) {
            ratios.push(figure(line, key)? / figure(&ours, key)?);
        }
    }
    let [to_rapier, to_baseline, growth] = ratios.map(median);
    println!(
        "A rollback is {to_rapier:.1} times cheaper than Rapier's, and {to_baseline:.1} times than the baseline's."
    );
    println!("With ten times the solids, a step costs {growth:.2} times as much.");
    cmd!(sh, "cargo bench --quiet --locked --package coyote-mechanics --bench crowd")
        .quiet()
        .run()?;
    netcode(project)?;
    if args.is_empty() {
        system::install(sh, system::TO_TEST)?;
        project.build()?;
        web::release(project)?;
        let in_page = project.program("coyote-page-bench");
        println!("in wasm     {}", cmd!(sh, "{in_page} dist/web").read()?);
    }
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
