//! `coyote moves`: prints frame data.

use coyote_content::Content;
use coyote_lab::FrameData;

use crate::output::{Failure, Output};

/// The titles of the columns of numbers.
const TITLES: [&str; 7] = ["startup", "active", "recovery", "hits", "damage", "on hit", "on guard"];

#[derive(clap::Args)]
pub struct Args {
    /// The name of a fighter or an item. If left out, every fighter and then every item.
    fighter: Option<String>,
}

pub fn list(args: &Args, content: &Content, output: &mut Output) -> Result<(), Failure> {
    let moves = measure(args.fighter.as_deref(), content)?;
    let widest = |title: &str, name: fn(&FrameData) -> &str| {
        moves.iter().map(|data| name(data).chars().count()).fold(title.len(), usize::max)
    };
    let fighters = widest("fighter", |data| &data.fighter);
    let names = widest("move", |data| &data.name);
    let row = |fighter: &str, name: &str, numbers: [String; 7], notes: &str| {
        let columns =
            numbers.iter().zip(TITLES).map(|(number, title)| format!("{number:>0$}", title.len()));
        let line = format!(
            "{fighter:fighters$}  {name:names$}  {}  {notes}",
            columns.collect::<Vec<_>>().join("  ")
        );
        format!("{}\n", line.trim_end())
    };
    let mut heading = row("fighter", "move", TITLES.map(String::from), "");
    for data in &moves {
        let text = std::mem::take(&mut heading)
            + &row(&data.fighter, &data.name, numbers(data), &data.notes.join("; "));
        output.print(data, text)?;
    }
    Ok(output.finish("")?)
}

/// The moves of the fighter or the item called `wanted`, or else of them all.
fn measure(wanted: Option<&str>, content: &Content) -> Result<Vec<FrameData>, Failure> {
    if let Some(name) = wanted
        && content.item(name).is_err()
    {
        content.fighter(name)?;
    }
    let is_wanted = |name: &&str| wanted.is_none_or(|wanted| wanted == *name);
    let mut moves = Vec::new();
    for name in content.fighter_names().into_iter().filter(is_wanted) {
        moves.extend(coyote_lab::measure_moves(content, name)?);
    }
    for name in content.item_names().into_iter().filter(is_wanted) {
        moves.extend(FrameData::of_item(content, name)?);
    }
    Ok(moves)
}

fn numbers(data: &FrameData) -> [String; 7] {
    let signed = |frames: Option<i32>| {
        frames.map_or_else(|| "none".to_owned(), |frames| format!("{frames:+}"))
    };
    let [startup, active, recovery, hits, damage] =
        [data.startup, data.active, data.recovery, data.hits, data.damage]
            .map(|count| count.to_string());
    [startup, active, recovery, hits, damage, signed(data.advantage), signed(data.guard_advantage)]
}
