//! Who leaves a simulated match and who comes back.

use coyote_core::Seat;
use coyote_rollback::Simulation;

use crate::LabError;

/// One player's time away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Absence {
    /// The player's seat.
    pub seat: Seat,
    /// The frame at which the player's machine crashes.
    pub leave: u32,
    /// The frame at which the player opens the link again, if ever.
    pub rejoin: Option<u32>,
}

impl Absence {
    /// Gives each of `leaves` the next of `rejoins` for its seat. Both are seats and frames.
    pub fn pair(leaves: &[(Seat, u32)], rejoins: &[(Seat, u32)]) -> Result<Vec<Self>, LabError> {
        let leaves = leaves.iter().map(|&(seat, frame)| (frame, false, seat));
        let rejoins = rejoins.iter().map(|&(seat, frame)| (frame, true, seat));
        let mut changes: Vec<_> = leaves.chain(rejoins).collect();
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
                    return Err(LabError::Invalid(format!(
                        "seat {seat} cannot rejoin at frame {frame}, as it has not left"
                    )));
                }
                (Some(_), false) => {
                    return Err(LabError::Invalid(format!(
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
            return Err(LabError::Invalid(format!(
                "frame {last} is past the last frame; use 0 to {}, or raise --frames",
                frames - 1
            )));
        } else if absences.iter().filter(|absence| absence.covers(leave)).count()
            >= simulation.setup().seats().count()
        {
            return Err(LabError::Invalid(format!(
                "nobody would be left to play frame {leave}; one player must stay"
            )));
        }
    }
    Ok(())
}
