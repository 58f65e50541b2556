//! The table of times to rejoin. GGRS has no row, since it cannot take a player back.

use std::time::Duration;

use crate::library::{Library, Pacing, Timing};
use crate::trial::{Rejoin, Trial};
use crate::{PLAYERS, REJOIN_LINKS, Result, SEEDS, at_once};

/// fortress-rollback's defaults. Its hot-join allows no input delay.
const NO_DELAY: Option<Timing> = Some(Timing { window: 8, delay: 0 });
const CASES: [(&str, Library, Option<Timing>, Duration); 4] = [
    ("fortress-rollback", Library::Fortress(Pacing::Skip), None, Duration::ZERO),
    ("Ours, at that window and delay", Library::Ours, NO_DELAY, Duration::ZERO),
    ("Ours, at its defaults", Library::Ours, None, Duration::ZERO),
    ("Ours, 10 minutes in", Library::Ours, None, Duration::from_secs(600)),
];

pub fn report() -> Result {
    println!("\nRejoining. Each cell is the time to play / the others' stalls, in ms.\n");
    let titles = CASES.map(|(title, ..)| title).join(" | ");
    println!("| Link | Players | {titles} |\n|{}", "---|".repeat(2 + CASES.len()));
    let rows: Vec<_> = REJOIN_LINKS.iter().flat_map(|link| PLAYERS.map(|it| (*link, it))).collect();
    // One case at a time, so that playing ten minutes at once slows no match in real time.
    let columns = CASES.map(|(_, library, timing, skipped)| {
        at_once(&rows, |&(link, players)| {
            let rejoins = at_once(&SEEDS, |&seed| {
                Trial { library, link, players, timing, seed }.rejoin(skipped)
            });
            cell(library, rejoins)
        })
    });
    for (index, (link, players)) in rows.iter().enumerate() {
        let cells = columns.iter().map(|column| column[index].as_deref());
        let cells = cells.collect::<std::result::Result<Vec<_>, _>>();
        let cells = cells.map_err(|error| format!("{}: {error}", link.name))?;
        println!("| {} | {players} | {} |", link.name, cells.join(" | "));
    }
    Ok(())
}

/// The means of the rejoins that worked, and how many did not.
fn cell(library: Library, rejoins: Vec<Result<Rejoin>>) -> Result<String> {
    let mut worked = Vec::new();
    for rejoin in rejoins {
        match rejoin {
            Ok(rejoin) => worked.push(rejoin),
            Err(error) if library == Library::Ours => return Err(error),
            Err(error) => eprintln!("a rejoin failed: {library:?}: {error}"),
        }
    }
    let mean = |figure: fn(&Rejoin) -> Duration| {
        worked.iter().map(figure).sum::<Duration>().as_millis() / worked.len().max(1) as u128
    };
    let means = format!("{} / {}", mean(|it| it.time), mean(|it| it.pause));
    Ok(match SEEDS.len() - worked.len() {
        0 => means,
        _ if worked.is_empty() => "Failed".to_owned(),
        failed => format!("{means}, and {failed} failed"),
    })
}
