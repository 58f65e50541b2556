//! Runs a task whose panic is only a failure, and is logged as one.
//!
//! matchbox panics when a handshake fails, as when the other peer gives up an attempt after DTLS
//! has connected and before the channel has opened. Only a panic hook can keep that off the
//! terminal.
//!
//! Invariant: every panic on any other thread goes to the hook that the program had before.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

use crate::transport::websocket::spawn;

thread_local! {
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
}

/// Runs `task` on a thread of its own. If it panics, it is dropped and its thread ends.
pub(super) fn spawn_quietly(task: impl Future<Output = ()> + Send + 'static) {
    static WRAP_HOOK: Once = Once::new();
    spawn(async {
        WRAP_HOOK.call_once(wrap_hook);
        IS_QUIET.set(true);
        task.await;
    });
}

fn wrap_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_QUIET.get() {
            tracing::debug!("WebRTC gave up: {}", panic.payload_as_str().unwrap_or_default());
        } else {
            usual_hook(panic);
        }
    }));
}
