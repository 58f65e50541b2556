//! Who leaves a simulated match and who comes back.

use coyote_core::Seat;
use coyote_rollback::Simulation;

use crate::LabError;

/// One player's time away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Absence {
    /// Whose.
    pub seat: Seat,
    /// The frame at which their machine crashes.
    pub leave: u32,
    /// The frame at which they open the link again, if they do.
    pub rejoin: Option<u32>,
}

impl Absence {
    /// Gives each of `leaves` the next of `rejoins` for its seat. Both are seats and frames.
    pub fn pair(leaves: &[(Seat, u32)], rejoins: &[(Seat, u32)]) -> Result<Vec<Self>, LabError> {
        let marked = |list: &[(Seat, u32)], returns| {
            list.iter().map(|(seat, frame)| (*frame, returns, *seat)).collect()
        };
        let mut changes =
            [marked(leaves, false), marked(rejoins, true)].map(|list: Vec<_>| list).concat();
        changes.sort();
        let mut absences = Vec::<Self>::new();
        for (frame, returns, seat) in changes {
            let open = absences
                .iter_mut()
                .find(|absence| absence.seat == seat && absence.rejoin.is_none());
            match (open, returns) {
                (Some(open), true) => open.rejoin = Some(frame),
                (None, false) => absences.push(Self { seat, leave: frame, rejoin: None }),
                (None, true) => {
                    return Err(fault(format!(
                        "seat {seat} cannot rejoin at frame {frame}, as it has not left"
                    )));
                }
                (Some(_), false) => {
                    return Err(fault(format!(
                        "seat {seat} cannot leave at frame {frame}, as it is away"
                    )));
                }
            }
        }
        Ok(absences)
    }

    fn covers(&self, frame: u32) -> bool {
        frame >= self.leave && self.rejoin.is_none_or(|rejoin| frame <= rejoin)
    }
}

pub(super) fn check(
    absences: &[Absence],
    simulation: &Simulation,
    frames: u32,
) -> Result<(), LabError> {
    for &Absence { seat, leave, rejoin } in absences {
        let last = rejoin.unwrap_or(leave);
        crate::check_seat(simulation, seat)?;
        if last >= frames {
            return Err(fault(format!(
                "frame {last} is past the last frame; use 0 to {}, or raise --frames",
                frames - 1
            )));
        } else if absences.iter().filter(|absence| absence.covers(leave)).count()
            >= simulation.setup().seats().count()
        {
            return Err(fault(format!(
                "nobody would be left to play frame {leave}; one player must stay"
            )));
        }
    }
    Ok(())
}

fn fault(text: String) -> LabError {
    LabError::Unfit(text)
}
