//! The browser: the page's query, and what `game/web/page.js` does for the game.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use bevy::prelude::*;
use coyote_bot::Level;
use coyote_content::Content;
use coyote_core::FRAMES_PER_SECOND;
use coyote_lab::{Bots, Lineup, Soak};
use coyote_net::Link;
use url::Url;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::NewRoom;
use crate::flow::{Game, SharedGame};
use crate::options::{FRAMES, Options, PLAYERS, ROUND_SECONDS};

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
    #[wasm_bindgen(js_name = canSound)]
    fn can_sound() -> bool;
}

thread_local! {
    static GAME: OnceCell<SharedGame> = const { OnceCell::new() };
}

/// Keeps the lobby and the match going while the tab draws no frames.
#[wasm_bindgen]
pub fn tick_while_hidden(milliseconds: f64) {
    GAME.with(|game| {
        if let Some(mut game) = game.get().and_then(|game| game.try_borrow_mut().ok()) {
            game.update_unseen(std::time::Duration::from_secs_f64(milliseconds.max(0.0) / 1000.0));
        }
    });
}

pub fn start() -> Result<SharedGame, AppExit> {
    let (content, query) = (Content::stock(), Query(address().parse().expect("a page has an address")));
    let launched = match query.text("synctest") {
        Some(_) => query.synctest(&content).map(|()| None),
        None => query.options(&content).map(|options| Some(Game::start(options, content, Platform))),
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

struct Query(Url);

impl Query {
    fn text(&self, key: &str) -> Option<String> {
        self.0.query_pairs().find(|(name, _)| name == key).map(|(_, value)| value.into_owned())
    }

    fn number<T: TryFrom<i64>>(&self, key: &str, range: RangeInclusive<i64>) -> Result<Option<T>, String> {
        let read = |text: String| {
            let number =
                text.parse().ok().filter(|number| range.contains(number)).and_then(|number| T::try_from(number).ok());
            number.ok_or_else(|| format!("{key} is {text:?}; use {} to {}", range.start(), range.end()))
        };
        self.text(key).map(read).transpose()
    }

    fn options(&self, content: &Content) -> Result<Options, String> {
        let has_room = self.0.fragment().is_some_and(|room| !room.is_empty());
        let mut options = Options {
            join: has_room.then(|| self.0.as_str().parse::<Link>()).transpose().map_err(|error| error.to_string())?,
            bot: self.text("bot").is_some(),
            name: self.text("name"),
            fighter: self.text("fighter"),
            quality: self.text("quality").map(|text| text.parse()).transpose()?,
            draws: self.text("draw").is_none_or(|draw| draw != "off"),
            verbose: self.text("verbose").is_some(),
            ..default()
        };
        options.terms.players = self.number("players", PLAYERS)?.unwrap_or(2);
        options.terms.frames = self.number("frames", FRAMES)?;
        options.terms.arena = self.text("arena");
        options.terms.round_frames =
            self.number("round-seconds", ROUND_SECONDS)?.map(|seconds: u16| seconds * FRAMES_PER_SECOND);
        options.check(content).map_err(|error| error.to_string())?;
        Ok(options)
    }

    /// Does what `coyote synctest` does, once for each seed, so that the checksums can be compared.
    fn synctest(&self, content: &Content) -> Result<(), String> {
        let players = self.number("players", PLAYERS)?.unwrap_or(2);
        let soak = Soak::of(self.number("frames", FRAMES)?.unwrap_or(3600));
        let first: u64 = self.number("seed", 0..=i64::MAX)?.unwrap_or(0);
        for seed in first..first + self.number("seeds", 1..=100)?.unwrap_or(1) {
            let venue = Lineup::new(players, seed).venue(content).map_err(|error| error.to_string())?;
            let mut bots = Bots::new(&venue, Level::Hard, seed);
            let summary = coyote_lab::synctest(&venue, soak, 7, |seat, state| bots.input(seat, state));
            report(
                &serde_json::to_string(&summary.map_err(|error| error.to_string())?)
                    .map_err(|error| error.to_string())?,
            );
        }
        fail("The synctest is over. Its results are in the console.");
        Ok(())
    }
}

pub struct Platform;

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

    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), String> {
        self.store(new_name, &self.load(name)?.unwrap_or_default())?;
        forget(&key(name)).map_err(refused)
    }

    /// Names a room on the server that this page came from.
    pub fn host(&mut self) -> Result<NewRoom, String> {
        let own = Link::new_room(&address()).map_err(|error| error.to_string())?;
        Ok(NewRoom { invitation: own.clone(), own })
    }

    pub fn serves_page(&self) -> bool {
        true
    }

    pub fn show_link(&mut self, link: Option<&Link>) {
        show_link(&link.map(Link::to_string).unwrap_or_default());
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

    pub fn can_sound(&self) -> bool {
        can_sound()
    }

    pub fn has_started(&self) {
        ready();
    }
}
