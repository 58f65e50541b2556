//! The options and the messages of a page, through the `page` object of `index.html`.
//!
//! Invariant: nothing in the page's address can stand in for the player's consent.

use clap::Parser;
use coyote_socket::Link;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Options;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = page)]
    fn flags() -> Vec<String>;
    #[wasm_bindgen(js_namespace = page)]
    pub fn say(line: &str);
    #[wasm_bindgen(js_namespace = page)]
    pub fn complain(line: &str);
    /// Puts `fragment` into the page's address, and returns that address.
    #[wasm_bindgen(js_namespace = page)]
    fn enter(fragment: &str) -> String;
    fn confirm(question: &str) -> bool;
}

pub fn options() -> Result<Options, String> {
    Options::try_parse_from(["platformer".to_owned()].into_iter().chain(flags()))
        .map_err(|error| error.to_string().trim_start_matches("error: ").to_owned())
}

/// Fails unless the player agrees to what `notice` says.
pub fn ask_consent(_: &Options, notice: &str) -> Result<(), String> {
    let agrees = confirm(&format!("{notice} Go ahead?"));
    if agrees { Ok(()) } else { Err("nothing was contacted; reload to be asked again".to_owned()) }
}

/// Tells the player how others can come to the room of `link`.
pub fn invite(_: &Options, link: &Link) {
    let link = link.to_string();
    let fragment = link.split_once('#').map_or(&*link, |(_, fragment)| fragment);
    say(&format!("Others join at {}", enter(fragment)));
}
