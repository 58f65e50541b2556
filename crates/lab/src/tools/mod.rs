//! What designers and CI run: soaks, the checker, traces and measurements.

mod balance;
mod bench;
mod check;
mod frame_data;
mod move_trial;
mod netsim;
mod reference;
mod synctest;
mod trace;

pub use balance::{
    Balance, BalanceOptions, CheapResult, FreeForAll, MoveUse, Pairing, measure_cheap,
    measure_free_for_all, measure_pairings,
};
pub use bench::{BENCH_SOLIDS, Timings, bench};
pub use check::{Finding, Report, check_content};
pub use frame_data::{FrameData, measure_moves};
pub use netsim::{Absence, NetSummary, Netsim, NetsimEvent};
pub use synctest::{Soak, synctest, synctest_scenario};
pub use trace::TraceLine;
