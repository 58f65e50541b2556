//! Times each command of the given `coyote` program, on a usual input and on one ten times as large.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use coyote_tests::{Finished, pillar_arena};
use tempfile::TempDir;

const TURNS: usize = 3;
/// Each command line, with the size of its usual input. In a line, `N` is the size, and `DIR` is a
/// folder with inputs of that size. A replay is made before it is read.
const COMMANDS: [(&str, u32); 9] = [
    ("run DIR/N.ron", 3600),
    ("synctest --players 4 --frames N", 3600),
    ("netsim --players 4 --frames N --replay DIR/N.coyote", 3600),
    ("replay info DIR/N.coyote", 3600),
    ("replay verify DIR/N.coyote", 3600),
    ("check DIR/copies-N", 1),
    ("check DIR/solids-N", 24),
    ("moves --content DIR/copies-N", 1),
    ("balance --fighters duelist,warden --cheap 0 --matches N", 28),
];

fn main() {
    let program = std::env::args().nth(1).expect("the first argument is the `coyote` program");
    let folder = TempDir::new().expect("there is a folder for temporary files");
    for scale in [1, 10] {
        write_inputs(folder.path(), scale).expect("the inputs can be written");
    }
    println!("{:58}{:>7}{:>10}{:>10}{:>7}", "coyote", "N", "ms", "10 N, ms", "times");
    for (line, size) in COMMANDS {
        let time = |size: u32| {
            let fill = |word: &str| {
                let word = word.replace('N', &size.to_string());
                word.replace("DIR", &folder.path().to_string_lossy())
            };
            let start = Instant::now();
            let finished = Finished::of(Command::new(&program).args(line.split(' ').map(fill)));
            // A few matches prove no balance, and that is status 1.
            let worst = i32::from(line.starts_with("balance"));
            assert!(finished.status.is_some_and(|status| status <= worst), "{line}: {finished:?}");
            start.elapsed().as_secs_f64() * 1000.0
        };
        let turns = [(); TURNS].map(|()| [size, 10 * size].map(time));
        let best = |column: usize| turns.iter().map(|turn| turn[column]).fold(f64::MAX, f64::min);
        println!("{line:58}{size:7}{:10.0}{:10.0}{:7.1}", best(0), best(1), best(1) / best(0));
    }
}

fn write_inputs(folder: &Path, scale: u32) -> std::io::Result<()> {
    let frames = 3600 * scale;
    let presses = (0..frames / 30).map(|press| {
        let (seat, from, way) = (press % 2, press * 30, [1, -1][press as usize / 2 % 2]);
        format!(
            "(seat: {seat}, from: {from}, to: {}, stick: ({way}, 0), hold: [Light]),\n",
            from + 9
        )
    });
    let scenario = format!(
        "(format: 2, frames: {frames}, solids: [Box(center: (0, -0.5, 0), size: (700, 1, 700))],
        fighters: [(kind: \"warden\", at: (0, 0, 0)), (kind: \"duelist\", at: (0, 0, 9), team: 1)],
        inputs: [{}])",
        presses.collect::<String>()
    );
    fs::write(folder.join(format!("{frames}.ron")), scenario)?;
    copy_stock(&folder.join(format!("copies-{scale}")), scale)?;
    let crowded = folder.join(format!("solids-{}", 24 * scale));
    copy_stock(&crowded, 1)?;
    fs::write(crowded.join("arenas/pillars.ron"), pillar_arena(24 * scale))
}

/// Fills `folder` with the stock content, in which each fighter and arena is there `copies` times.
fn copy_stock(folder: &Path, copies: u32) -> std::io::Result<()> {
    let stock = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets"));
    for kind in ["fighters", "figures", "arenas", "places", "items"] {
        fs::create_dir_all(folder.join(kind))?;
        for file in stock.join(kind).read_dir()? {
            let file = file?.path();
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            for copy in 0..if kind == "items" { 1 } else { copies } {
                let number = if copy == 0 { String::new() } else { copy.to_string() };
                fs::copy(&file, folder.join(kind).join(format!("{name}{number}.ron")))?;
            }
        }
    }
    fs::copy(stock.join("tuning.ron"), folder.join("tuning.ron")).map(drop)
}
