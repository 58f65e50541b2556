//! Shares the machine among the tests that run in real time.

use std::sync::{Condvar, Mutex, PoisonError};

/// How much of the machine a test needs.
#[derive(Clone, Copy)]
pub(crate) enum Load {
    /// Programs that draw nothing, and sleep between their ticks.
    Light = 1,
    /// A browser or a window. With no GPU, drawing takes two cores.
    Heavy = 4,
}

const SHARES_PER_CORE: usize = 3;

static TAKEN: Mutex<usize> = Mutex::new(0);
static FREED: Condvar = Condvar::new();

/// A share of the machine, until it is dropped.
pub(crate) struct Turn(usize);

impl Turn {
    pub fn wait_for(load: Load) -> Self {
        let (all, wanted) = (
            SHARES_PER_CORE * std::thread::available_parallelism().map_or(1, usize::from),
            load as usize,
        );
        let taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        let is_crowded = |taken: &mut usize| *taken > 0 && *taken + wanted > all;
        *FREED.wait_while(taken, is_crowded).unwrap_or_else(PoisonError::into_inner) += wanted;
        Self(wanted)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        FREED.notify_all();
    }
}
