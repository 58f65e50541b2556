//! The tables of stalls and traffic, and the verdict on the target: half the stalls of the better
//! of the others, with no more bytes.

use std::time::Duration;

use crate::library::{Library, Pacing, Timing};
use crate::link::Link;
use crate::trial::{Play, Trial};
use crate::{LINKS, PLAYERS, Result, SEEDS, at_once};

/// What coyote-socket adds to each packet: a nonce, an authentication tag and framing.
const SEAL_BYTES: f64 = 25.0;
const TIMINGS: [(&str, Option<Timing>); 3] = [
    ("A window of 8 and a delay of 2", Some(Timing { window: 8, delay: 2 })),
    ("A window of 12 and a delay of 2", Some(Timing { window: 12, delay: 2 })),
    ("Each one's defaults", None),
];
const LIBRARIES: [Library; 5] = [
    Library::Ours,
    Library::Ggrs(Pacing::SlowDown),
    Library::Ggrs(Pacing::Skip),
    Library::Fortress(Pacing::SlowDown),
    Library::Fortress(Pacing::Skip),
];

pub fn report() -> Result {
    let rows: Vec<_> = LINKS.iter().flat_map(|link| PLAYERS.map(|it| (*link, it))).collect();
    for (title, timing) in TIMINGS {
        println!("\n{title}. Each cell is ours / GGRS / fortress-rollback.\n");
        println!(
            "| Link | Players | Stalls, % | On a full window, % | Speed, % | Bytes a second \
             | Ours, sealed | Packets a second | Target |\n|{}",
            "---|".repeat(9)
        );
        let measured = at_once(&rows, |(link, players)| measure(*link, *players, timing));
        let mut lateness = Duration::ZERO;
        for ((link, players), plays) in rows.iter().zip(measured) {
            let plays = plays.map_err(|error| format!("{}: {error}", link.name))?;
            lateness = plays.iter().flatten().map(|it| it.lateness).fold(lateness, Duration::max);
            println!("| {} | {players} | {} |", link.name, cells(&plays).join(" | "));
        }
        println!("\nNo thread woke more than {} ms late.", lateness.as_millis());
    }
    Ok(())
}

/// Ours, and each of the others with the pacing that stalls it less, unless neither could play.
fn measure(link: Link, players: usize, timing: Option<Timing>) -> Result<[Option<Play>; 3]> {
    let plays = at_once(&LIBRARIES, |&library| {
        let plays = at_once(&SEEDS, |&seed| Trial { library, link, players, timing, seed }.play());
        let mut finished = Vec::new();
        for (seed, play) in SEEDS.iter().zip(plays) {
            match play {
                Ok(play) => finished.push(play),
                Err(error) if library == Library::Ours => return Err(error),
                Err(error) => eprintln!(
                    "left out: {library:?}, {}, {players} players, seed {seed}: {error}",
                    link.name
                ),
            }
        }
        Ok(mean(&finished))
    })
    .into_iter()
    .collect::<Result<Vec<_>>>()?;
    let better = |pair: &[Option<Play>]| pair.iter().flatten().copied().min_by(by_stalls);
    Ok([plays[0], better(&plays[1..3]), better(&plays[3..])])
}

fn by_stalls(one: &Play, other: &Play) -> std::cmp::Ordering {
    one.stalls.total_cmp(&other.stalls)
}

fn mean(plays: &[Play]) -> Option<Play> {
    let of = |figure: fn(&Play) -> f64| plays.iter().map(figure).sum::<f64>() / plays.len() as f64;
    Some(Play {
        lateness: plays.iter().map(|it| it.lateness).max()?,
        stalls: of(|it| it.stalls),
        waits: of(|it| it.waits),
        speed: of(|it| it.speed),
        bytes: of(|it| it.bytes),
        packets: of(|it| it.packets),
    })
}

fn sealed(play: &Play) -> f64 {
    play.bytes + SEAL_BYTES * play.packets
}

fn cells(plays: &[Option<Play>; 3]) -> [String; 7] {
    let cell = |plays: &[Option<Play>], digits: usize, figure: fn(&Play) -> f64| {
        let show = |play: &Option<Play>| {
            play.map_or("failed".to_owned(), |play| format!("{:.digits$}", figure(&play)))
        };
        plays.iter().map(show).collect::<Vec<_>>().join(" / ")
    };
    [
        cell(plays, 2, |it| 100.0 * it.stalls),
        cell(plays, 2, |it| 100.0 * it.waits),
        cell(plays, 1, |it| 100.0 * it.speed),
        cell(plays, 0, |it| it.bytes),
        cell(&plays[..1], 0, sealed),
        cell(plays, 0, |it| it.packets),
        verdict(plays).to_owned(),
    ]
}

/// Ours is judged with its seal, against the fewest stalls and the fewest bytes of either other.
fn verdict([ours, others @ ..]: &[Option<Play>; 3]) -> &'static str {
    let least = |figure: fn(&Play) -> f64| others.iter().flatten().map(figure).reduce(f64::min);
    match (ours, least(|it| it.stalls), least(|it| it.bytes)) {
        (Some(ours), Some(stalls), Some(bytes)) => {
            match (ours.stalls <= stalls / 2.0, sealed(ours) <= bytes) {
                (true, true) if stalls == 0.0 => "No stalls",
                (true, true) => "Met",
                (false, true) => "Missed: stalls",
                (true, false) => "Missed: bytes",
                (false, false) => "Missed: both",
            }
        }
        _ => "Nothing to compare",
    }
}
