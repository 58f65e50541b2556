//! The browser: what `game/web/page.js` does for the game, and what it asks of it.

mod files;
mod query;
mod speaker;

use std::cell::OnceCell;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use coyote_content::{Content, ContentError};
use coyote_net::Link;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use query::Query;
pub use speaker::{Speaker, Voice};

use super::NewRoom;
use crate::controls::Hardware;
use crate::flow::{Game, SharedGame};

#[wasm_bindgen(js_namespace = coyote)]
extern "C" {
    fn address() -> String;
    #[wasm_bindgen(js_name = showLink)]
    fn show_link(link: &str);
    fn report(line: &str);
    fn fail(text: &str);
    fn ready();
    #[wasm_bindgen(catch)]
    fn load(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    fn store(key: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    fn forget(key: &str) -> Result<(), JsValue>;
    fn copy(text: &str) -> bool;
    fn stop(cause: &str);
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file();
}

thread_local! {
    static GAME: OnceCell<SharedGame> = const { OnceCell::new() };
}

/// Keeps the lobby and the match going while the tab draws few frames, or none.
#[wasm_bindgen]
pub fn tick_between_frames() {
    with_game(Game::update_unseen);
}

/// Opens a file that was dropped on the page, or chosen.
#[wasm_bindgen]
pub fn open_file(name: &str, bytes: &[u8]) {
    with_game(|game| game.open_file(name, bytes));
}

/// Whether the player has given this key to a control.
#[wasm_bindgen]
pub fn is_bound(key: &str) -> bool {
    with_game(|game| game.settings.bindings.control(Hardware::Keyboard, key)).flatten().is_some()
}

fn with_game<T>(act: impl FnOnce(&mut Game) -> T) -> Option<T> {
    GAME.with(|game| game.get().and_then(|game| game.try_borrow_mut().ok()).map(|mut game| act(&mut game)))
}

/// The page itself takes dropped files. Bevy quits if it cannot draw, which would leave a page frozen.
pub fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(|_, _, _| {
        stop("it could not draw");
        RenderErrorPolicy::StopRendering
    }));
}

/// The page has checked that there is WebGL.
pub fn opened(open: impl FnOnce() -> App) -> Result<App, AppExit> {
    Ok(open())
}

pub fn start() -> Result<SharedGame, AppExit> {
    let (content, query) = (Content::stock(), Query(address().parse().expect("a page has an address")));
    let launched = match (query.text("synctest"), query.text("bench")) {
        (Some(_), _) => query.synctest(&content).map(|()| None),
        (_, Some(_)) => query::bench(&content).map(|()| None),
        _ => query.options(&content).map(|options| Some(Game::start(options, content, Platform::default()))),
    };
    match launched {
        Ok(Some(game)) => Ok(GAME.with(|slot| slot.get_or_init(|| game).clone())),
        Ok(None) => Err(AppExit::Success),
        Err(message) => {
            fail(&format!("This link cannot be opened: {message}"));
            Err(AppExit::from_code(2))
        }
    }
}

#[derive(Default)]
pub struct Platform {
    replays: Vec<files::Kept>,
}

fn key(name: &str) -> String {
    format!("coyote-clash/{name}")
}

fn refused(_: JsValue) -> String {
    "the browser does not allow storage here".to_owned()
}

impl Platform {
    pub fn load(&self, name: &str) -> Result<Option<String>, String> {
        // Storage that cannot be read holds nothing that could be lost.
        Ok(load(&key(name)).unwrap_or_default())
    }

    pub fn store(&self, name: &str, text: &str) -> Result<(), String> {
        store(&key(name), text).map_err(refused)
    }

    /// Storage has no lock, and nobody changes settings in two tabs within one call.
    pub fn exclusively(&self, change: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
        change()
    }

    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), String> {
        self.store(new_name, &self.load(name)?.unwrap_or_default())?;
        forget(&key(name)).map_err(refused)
    }

    /// Names a room on the server that this page came from.
    pub fn host(&mut self) -> Result<NewRoom, String> {
        let own = Link::new_room(&address()).map_err(|error| error.to_string())?;
        Ok(NewRoom { invitation: own.clone(), own })
    }

    /// A page has no folder to watch.
    pub fn changed_content(&mut self, _: Duration) -> Option<Result<Content, ContentError>> {
        None
    }

    pub fn page_news(&mut self, _: Duration) -> Option<String> {
        None
    }

    pub fn why_no_browsers(&self) -> Option<String> {
        None
    }

    pub fn show_link(&self, link: &Link) {
        show_link(&link.to_string());
    }

    /// All that a page has of a room is its address.
    pub fn stop_hosting(&mut self) {
        show_link("");
    }

    pub fn copy(&mut self, text: &str) -> bool {
        copy(text)
    }

    /// A link is opened in a browser rather than pasted into the game.
    pub fn paste(&mut self) -> Option<String> {
        None
    }

    pub fn report(&self, line: &str) {
        report(line);
    }

    pub fn has_started(&self) {
        ready();
    }
}
