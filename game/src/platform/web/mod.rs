//! The browser, and the functions that `game/web/page.js` calls.

mod checks;
mod page;
mod query;
mod speaker;
mod storage;
mod text;

use std::cell::RefCell;

use bevy::log::tracing_subscriber::{filter::Targets, layer::SubscriberExt, registry};
use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use coyote_net::Link;
use wasm_bindgen::prelude::wasm_bindgen;

pub use page::{
    can_share, catch_back, hide_text_field, is_handheld, is_page_fullscreen, place_controls,
    ready as hide_loading_screen, report, share, show_text_field, stay_awake,
    toggle_page_fullscreen, vibrate,
};
pub use query::launch;
pub use speaker::{Clip, Speaker, Voice};
pub use storage::Storage;
pub use text::plugin as fallback_text_plugin;

use super::arguments::Arguments;
use super::{NewRoom, PlatformEvent};

thread_local! {
    static BETWEEN_FRAMES: RefCell<Box<dyn FnMut() -> bool>> = RefCell::new(Box::new(|| false));
    static PENDING_EVENTS: RefCell<Vec<PlatformEvent>> = const { RefCell::new(Vec::new()) };
    static EVENT_LOOP: RefCell<Option<EventLoopProxy<WinitUserEvent>>> = const { RefCell::new(None) };
    static CLAIMED_KEYS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Keeps the lobby and the match going while the tab draws few frames, or none. Returns whether
/// the player is in a room.
#[wasm_bindgen]
pub fn tick_between_frames() -> bool {
    BETWEEN_FRAMES.with_borrow_mut(|task| task())
}

/// Opens a file that was dropped on the page, or chosen.
#[wasm_bindgen]
pub fn open_file(name: String, bytes: Vec<u8>) {
    if !Arguments::from_query(&query::address()).has("synctest") {
        send(PlatformEvent::File { name, bytes: Ok(bytes) });
    } else if let Err(error) = checks::synctest_file(&name, &bytes) {
        page::fail(&error.to_string());
    }
}

/// Receives text that was pasted into the page.
#[wasm_bindgen]
pub fn take_paste(text: String) {
    send(PlatformEvent::Pasted(text));
}

/// Receives the whole text of the page's text field.
#[wasm_bindgen]
pub fn take_text(text: String, cause: String) {
    send(PlatformEvent::Typed { text, cause });
}

/// Receives a click on one of the page's own buttons.
#[wasm_bindgen]
pub fn take_click(id: String, x: f32, y: f32) {
    send(PlatformEvent::Clicked { id, at: Vec2::new(x, y) });
}

/// Receives a press of the browser's Back button.
#[wasm_bindgen]
pub fn take_back() {
    send(PlatformEvent::Back);
}

/// Queues `event` for the next frame, and has a dozing menu draw that at once.
fn send(event: PlatformEvent) {
    PENDING_EVENTS.with_borrow_mut(|events| events.push(event));
    EVENT_LOOP
        .with_borrow(|proxy| _ = proxy.as_ref().map(|it| it.send_event(WinitUserEvent::WakeUp)));
}

/// Whether the player has bound this key to a control.
#[wasm_bindgen]
pub fn is_bound(key: String) -> bool {
    CLAIMED_KEYS.with_borrow(|keys| keys.contains(&key))
}

/// Has `task` run every few milliseconds, whether or not frames come. While it returns false, it
/// runs only twice a second.
pub fn between_frames(task: impl FnMut() -> bool + 'static) {
    BETWEEN_FRAMES.set(Box::new(task));
}

/// Keeps the browser from acting on these keys.
pub fn claim_keys(keys: Vec<String>) {
    CLAIMED_KEYS.set(keys);
}

pub fn plugin(app: &mut App) {
    EVENT_LOOP.set(app.world().get_resource::<EventLoopProxyWrapper>().map(|it| (**it).clone()));
    app.init_resource::<Clipboard>().add_systems(PreUpdate, |mut commands: Commands| {
        for event in PENDING_EVENTS.take() {
            commands.trigger(event);
        }
    });
}

/// Logs what passes `filter` to the console. Bevy's own log would bring a regex engine along.
pub fn start_log(_: &mut App, filter: String) {
    let filter: Targets = filter.parse().expect("the game's own filter is well formed");
    let config =
        tracing_wasm::WASMLayerConfigBuilder::new().set_report_logs_in_timings(false).build();
    let log = registry().with(filter).with(tracing_wasm::WASMLayer::new(config));
    tracing::subscriber::set_global_default(log).expect("the log is started once");
}

/// Logs why nothing can be drawn, and returns how the game ends. The page reloads, and offers to
/// start again.
pub fn cannot_draw(cause: &str) -> AppExit {
    error!("{cause}");
    page::stop("it could not draw");
    AppExit::error()
}

/// Builds the app with `open`. `page.js` has already checked that there is WebGL.
pub fn open_window(open: impl FnOnce() -> App) -> Result<App, AppExit> {
    Ok(open())
}

/// Puts the room that the player is in into the page's address.
pub fn show_link(link: Option<&Link>) {
    page::show_link(&link.map(Link::to_string).unwrap_or_default());
}

/// A room on another server is joined from that server's page. Returns whether the browser is
/// navigating there.
pub fn navigate_to(link: &Link) -> bool {
    link.internet().is_none() && page::navigate_to(&link.to_string())
}

/// The server that this page came from.
#[derive(Resource)]
pub struct Host;

impl Host {
    pub fn open_room(&mut self) -> Result<NewRoom, String> {
        let own = Link::new_room(&page::address()).map_err(|error| error.to_string())?;
        Ok(NewRoom { invitation: own.clone(), own })
    }

    /// Whether there is a server for rooms. A page on a static host may have none.
    pub fn has_server(&self) -> bool {
        page::has_server()
    }

    pub fn stop(&mut self) {}

    pub fn why_no_browsers(&self) -> Option<String> {
        None
    }
}

#[derive(Resource, Default)]
pub struct Clipboard;

impl Clipboard {
    pub fn copy(&mut self, text: &str) -> bool {
        page::copy(text)
    }

    /// A page may not read the clipboard, so the player is shown a field to paste into.
    pub fn paste(&mut self, _: &mut Commands) {
        page::ask_for_paste();
    }
}
