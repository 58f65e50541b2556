//! A scenario's rows of inputs, and what they add up to on each frame.

use coyote_core::{Button, Input, MAX_FIGHTERS};
use coyote_mechanics::{Fx, Vec3};
use serde::Deserialize;

use super::{FieldError, MAX_FRAMES, Script, entry_error, field_error};

/// The most rows in a scenario, counting each repeat of a row.
const MAX_ROWS: usize = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InputRow {
    seat: usize,
    from: u32,
    to: u32,
    #[serde(default)]
    stick: (Fx, Fx),
    #[serde(default)]
    hold: Vec<Button>,
    every: Option<u32>,
    times: Option<u32>,
}

/// The script of a scenario that lasts for `frames`.
pub(super) fn script(rows: &[InputRow], seats: usize, frames: u32) -> Result<Script, FieldError> {
    if rows.len() > MAX_ROWS {
        return Err(field_error(
            "inputs",
            format!("has {} entries; give at most {MAX_ROWS}", rows.len()),
        ));
    }
    // Each row is a change where it starts and the opposite one after it ends, so long rows cost no
    // more.
    let mut changes = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        row.check(seats)
            .map_err(|(field, message)| entry_error("inputs", index, field, message))?;
        for delay in row.delays(frames) {
            let [from, to] = [row.from, row.to].map(|frame| frame.saturating_add(delay));
            changes.extend([(from, 1, row), (to.saturating_add(1), -1, row)]);
            if changes.len() > 2 * MAX_ROWS {
                return Err(field_error(
                    "inputs",
                    format!("has over {MAX_ROWS} entries with its repeats; give fewer"),
                ));
            }
        }
    }
    changes.sort_by_key(|(frame, sign, _)| (*frame, *sign));
    let last = changes.last().map_or(0, |(frame, ..)| frame - 1).min(MAX_FRAMES);
    let mut changes = changes.into_iter().peekable();
    let mut held = [RowSum::default(); MAX_FIGHTERS];
    let frames = (0..=last).map(|frame| {
        while let Some((_, sign, row)) = changes.next_if(|(at, ..)| *at == frame) {
            held[row.seat].add(row, sign);
        }
        held.map(RowSum::input)
    });
    Ok(Script(frames.collect()))
}

impl InputRow {
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// How many frames after the row's first turn each of its turns comes.
    fn delays(&self, frames: u32) -> impl Iterator<Item = u32> {
        let later =
            self.every.into_iter().flat_map(move |every| (every..frames).step_by(every as usize));
        [0].into_iter().chain(later).take(self.times.map_or(usize::MAX, |times| times as usize))
    }

    fn check(&self, fighters: usize) -> Result<(), (&'static str, String)> {
        let (x, z) = self.stick;
        if self.seat >= fighters {
            Err((
                "seat",
                format!("is {}; seats count from 0, so use 0 to {}", self.seat, fighters - 1),
            ))
        } else if self.to < self.from {
            Err(("to", format!("is {}, which is before from; use {} or more", self.to, self.from)))
        } else if ![x, z].iter().all(|part| (Fx::int(-100)..=Fx::int(100)).contains(part)) {
            Err((
                "stick",
                format!(
                    "is ({x}, {z}); use -100 to 100 for each part, where length 1 is full tilt"
                ),
            ))
        } else if let Some(every) = self.every.filter(|every| *every <= self.to - self.from) {
            Err((
                "every",
                format!(
                    "is {every}, so the row would overlap itself; use more than {}",
                    self.to - self.from
                ),
            ))
        } else if self.times.is_some() && (self.every.is_none() || self.times == Some(0)) {
            Err((
                "times",
                "counts the turns of a row that has every; give both, and use 1 or more".to_owned(),
            ))
        } else {
            Ok(())
        }
    }
}

/// The sum of the rows that cover one frame of one seat.
#[derive(Clone, Copy, Default)]
struct RowSum {
    stick: [f64; 2],
    buttons: [i32; Button::ALL.len()],
}

impl RowSum {
    fn add(&mut self, row: &InputRow, sign: i32) {
        // Sums of fixed-point values are exact in f64, so a row that ends leaves nothing behind.
        self.stick[0] += f64::from(sign) * row.stick.0.to_num::<f64>();
        self.stick[1] += f64::from(sign) * row.stick.1.to_num::<f64>();
        for (count, button) in self.buttons.iter_mut().zip(Button::ALL) {
            *count += sign * i32::from(row.hold.contains(button));
        }
    }

    fn input(self) -> Input {
        let largest = self.stick[0].abs().max(self.stick[1].abs()).max(1.0);
        let [x, z] = self.stick.map(|part| Fx::from_num(part / largest));
        let held = Button::ALL.iter().zip(self.buttons).filter(|(_, count)| *count > 0);
        held.fold(Input::default().with_stick(Vec3::level(x, z)), |input, (button, _)| {
            input.with(*button)
        })
    }
}
