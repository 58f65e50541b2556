//! `coyote moves`: prints frame data.

use coyote_content::Content;
use coyote_lab::FrameData;

use crate::output::{Failure, Output};

const FIGURES: [&str; 7] =
    ["startup", "active", "recovery", "hits", "damage", "on hit", "on guard"];

#[derive(clap::Args)]
pub struct Args {
    /// The fighter's name. If left out, every fighter.
    fighter: Option<String>,
}

pub fn list(args: &Args, content: &Content, output: &mut Output) -> Result<(), Failure> {
    let mut moves = Vec::new();
    for name in args.fighter.as_deref().map_or_else(|| content.fighter_names(), |name| vec![name]) {
        moves.extend(coyote_lab::measure_moves(content, name)?);
    }
    let widest = |title: &str, name: fn(&FrameData) -> &str| {
        moves.iter().map(|data| name(data).chars().count()).fold(title.len(), usize::max)
    };
    let (fighters, names) =
        (widest("fighter", |data| &data.fighter), widest("move", |data| &data.name));
    let row = |fighter: &str, name: &str, figures: [String; 7], notes: &str| {
        let columns =
            figures.iter().zip(FIGURES).map(|(figure, title)| format!("{figure:>0$}", title.len()));
        let line = format!(
            "{fighter:fighters$}  {name:names$}  {}  {notes}",
            columns.collect::<Vec<_>>().join("  ")
        );
        format!("{}\n", line.trim_end())
    };
    let mut heading = row("fighter", "move", FIGURES.map(String::from), "");
    for data in &moves {
        let text = std::mem::take(&mut heading)
            + &row(&data.fighter, &data.name, figures(data), &data.notes.join("; "));
        output.print(data, text)?;
    }
    Ok(output.finish("")?)
}

fn figures(data: &FrameData) -> [String; 7] {
    let signed = |frames: Option<i32>| {
        frames.map_or_else(|| "none".to_owned(), |frames| format!("{frames:+}"))
    };
    let [startup, active, recovery, hits, damage] =
        [data.startup, data.active, data.recovery, data.hits, data.damage]
            .map(|count| count.to_string());
    [startup, active, recovery, hits, damage, signed(data.advantage), signed(data.guard_advantage)]
}
