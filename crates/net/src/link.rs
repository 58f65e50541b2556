//! The one text that opens a match in a browser, on the desktop and on the command line.

use std::fmt;
use std::str::FromStr;

use url::Url;

const LONGEST_ROOM: usize = 32;
const EXAMPLE: &str = "a link looks like http://HOST:PORT/#ROOM";

/// A room on a server: `http://HOST:PORT/#ROOM`, or https.
///
/// ```
/// let link: coyote_net::Link = " http://localhost:3536/?bot#Friday-Night ".parse()?;
/// assert_eq!(link.to_string(), "http://localhost:3536/#friday-night");
/// # Ok::<(), coyote_net::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    page: Url,
    room: String,
}

/// Why some text is no [`Link`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// It is no web address.
    #[error("this is no web address ({0}); {EXAMPLE}")]
    Address(String),
    /// It is neither http nor https.
    #[error("it must start with http:// or https://; {EXAMPLE}")]
    Scheme,
    /// It names no room.
    #[error("there is no room after the #; {EXAMPLE}")]
    NoRoom,
    /// Its room has a name that is not allowed.
    #[error("a room's name is 1 to {LONGEST_ROOM} letters, digits or dashes")]
    BadRoom,
}

impl Link {
    /// A link to a room with a new random name, on the server whose page is at `page`.
    pub fn new_room(page: &str) -> Result<Self, LinkError> {
        // No vowels, so that no name spells a word, and nothing that is easily misread.
        const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
        let group = || (0..4).map(|_| char::from(LETTERS[fastrand::usize(..LETTERS.len())])).collect::<String>();
        Self::in_room(page, &[group(), group(), group()].join("-"))
    }

    /// A link to `room`, on the server whose page is at `page`.
    pub fn in_room(page: &str, room: &str) -> Result<Self, LinkError> {
        format!("{}#{room}", page.split('#').next().unwrap_or_default()).parse()
    }

    /// The room's name, in lower case.
    pub fn room(&self) -> &str {
        &self.room
    }

    /// The server's host and port.
    pub(crate) fn server(&self) -> &str {
        &self.page[url::Position::BeforeHost..url::Position::AfterPort]
    }

    /// The room's websocket. It is relative to the page, so a proxy may put both under a prefix.
    pub(crate) fn websocket(&self) -> String {
        let room = self.page.join(&format!("rooms/{}", self.room)).expect("a room's name is a valid path");
        room.as_str().replacen("http", "ws", 1)
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let mut page = Url::parse(text.trim()).map_err(|error| LinkError::Address(error.to_string()))?;
        if !["http", "https"].contains(&page.scheme()) {
            return Err(LinkError::Scheme);
        }
        let room = page.fragment().filter(|room| !room.is_empty()).ok_or(LinkError::NoRoom)?.to_ascii_lowercase();
        if room.len() > LONGEST_ROOM || !room.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(LinkError::BadRoom);
        }
        page.set_fragment(None);
        page.set_query(None);
        Ok(Self { page, room })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}#{}", self.page, self.room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_websocket_sits_beside_the_page() {
        let websocket = |text: &str| text.parse::<Link>().unwrap().websocket();
        assert_eq!(websocket("http://127.0.0.1:9/#A-1"), "ws://127.0.0.1:9/rooms/a-1");
        assert_eq!(websocket("http://[::1]:9#a"), "ws://[::1]:9/rooms/a");
        assert_eq!(websocket("https://games.example/clash/index.html?bot#a"), "wss://games.example/clash/rooms/a");
    }

    #[test]
    fn each_kind_of_bad_link_has_its_own_error() {
        let error = |text: &str| text.parse::<Link>().unwrap_err();
        assert!(matches!(error("nonsense"), LinkError::Address(_)));
        assert_eq!(error("ftp://host/#a"), LinkError::Scheme);
        assert_eq!(error("http://host/#"), LinkError::NoRoom);
        assert_eq!(error("http://host/#a/b"), LinkError::BadRoom);
        assert_eq!(error(&format!("http://host/#{}", "a".repeat(33))), LinkError::BadRoom);
        assert!(format!("http://host/#{}", "a".repeat(32)).parse::<Link>().is_ok());
    }
}
