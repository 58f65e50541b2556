//! The page's address: the options that the desktop lacks, and what the options start.

use std::error::Error;

use bevy::prelude::AppExit;
use coyote_content::Content;
use coyote_net::{Internet, Link};
use url::Url;

use super::{Host, Storage, checks, page};
use crate::options::{INTERNET_FILE, Options};
use crate::platform::arguments::Arguments;
use crate::platform::{BAD_INPUT, Launch};
use crate::words::Language;

pub fn address() -> Url {
    page::address().parse().expect("a page has an address")
}

/// Reads the page's address, or shows why the game does not start.
pub fn launch() -> Result<Launch, AppExit> {
    let address = address();
    let arguments = Arguments::from_query(&address);
    let content = Content::stock();
    if arguments.has("synctest") {
        checks::synctest(&arguments, &content).map_err(refuse)?;
        return Err(AppExit::Success);
    }
    if arguments.has("bench") {
        checks::bench(&content).map_err(refuse)?;
        return Err(AppExit::Success);
    }
    Ok(Launch {
        options: options(&address, &arguments, &content).map_err(refuse)?,
        content,
        replay: None,
        storage: Storage,
        host: Host,
        key_labels: key_labels(),
    })
}

fn refuse(error: Box<dyn Error>) -> AppExit {
    page::fail(&format!("This link cannot be opened: {error}"));
    AppExit::from_code(BAD_INPUT)
}

fn options(
    address: &Url,
    arguments: &Arguments,
    content: &Content,
) -> Result<Options, Box<dyn Error>> {
    let has_room = address.fragment().is_some_and(|room| !room.is_empty());
    let link = has_room.then(|| address.as_str().parse::<Link>());
    Ok(Options {
        join: link.clone().and_then(Result::ok),
        bad_link: link.and_then(Result::err),
        are_from_link: true,
        starts_low: page::is_handheld() || page::has_lost_graphics(),
        locale: Language::of(&page::locale()),
        draws: arguments.value("draw") != Some("off"),
        ..arguments.to_options(content, internet()?)?
    })
}

/// The stock servers with links that open this page, overridden by the file beside the page.
fn internet() -> Result<Internet, String> {
    let with_page = page::public_address().and_then(|url| Internet::default().with_page(&url).ok());
    let internet = with_page.unwrap_or_default();
    match page::internet_file() {
        Some(text) => {
            internet.with_file(&text).map_err(|error| format!("{INTERNET_FILE}: {error}"))
        }
        None => Ok(internet),
    }
}

fn key_labels() -> Vec<(String, String)> {
    page::key_labels().chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect()
}
