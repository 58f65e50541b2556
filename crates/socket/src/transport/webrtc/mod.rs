//! Data channels on the real network: the browser's own in a page, and on a desktop matchbox's, or
//! those of webrtc-rs where matchbox will not do.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod lookups;
#[cfg(not(target_arch = "wasm32"))]
mod matchbox;
#[cfg(not(target_arch = "wasm32"))]
mod panics;
mod queues;
#[cfg(not(target_arch = "wasm32"))]
mod webrtc_rs;

#[cfg(target_arch = "wasm32")]
pub(super) use browser::webrtc;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use desktop::webrtc;

use super::Side;

/// The ids of the unreliable channel that `side` sends on, and of the one that it receives on.
///
/// Each direction has its own. On a desktop, a channel that gets data in the instant that it opens
/// stays reliable, and then holds back what is sent on it for seconds whenever a message is lost twice.
fn channel_ids(side: Side) -> [u16; 2] {
    match side {
        Side::Caller => [0, 1],
        Side::Callee => [1, 0],
    }
}
