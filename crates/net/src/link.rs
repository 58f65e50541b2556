//! The one text that opens a match in a browser, on the desktop and on the command line.

use std::fmt;
use std::str::FromStr;

use coyote_protocol::{LONGEST_ROOM_NAME, is_room_name};
use url::Url;
use uuid::Uuid;

const EXAMPLE: &str = "a link looks like http://HOST:PORT/#ROOM";

/// A room on a server: `http://HOST:PORT/#ROOM`, or https. Where the page is on a static host, a
/// `?server=ADDRESS` before the `#` names the server.
///
/// ```
/// let link: coyote_net::Link = " http://localhost:3536/?bot#Friday-Night ".parse()?;
/// assert_eq!(link.to_string(), "http://localhost:3536/#friday-night");
/// # Ok::<(), coyote_net::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    page: Url,
    server: Url,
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
    #[error("a room's name is 1 to {LONGEST_ROOM_NAME} letters, digits or dashes")]
    BadRoom,
}

impl Link {
    /// A link to a room with a new random name, on the server whose page is at `page`.
    pub fn new_room(page: &str) -> Result<Self, LinkError> {
        // No vowels, so that no name spells a word, and nothing that is easily misread.
        const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
        // These 62 bits come from the system's secure source, and 57 of them end up in the name.
        let mut random = Uuid::new_v4().as_u64_pair().1 & (u64::MAX >> 2);
        let mut letter = |_| {
            let place = random % LETTERS.len() as u64;
            random /= LETTERS.len() as u64;
            char::from(LETTERS[place as usize])
        };
        let mut group = || (0..4).map(&mut letter).collect::<String>();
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
        &self.server[url::Position::BeforeHost..url::Position::AfterPort]
    }

    /// The room's websocket. It is relative to the server's address, so a proxy may put it under a prefix.
    pub(crate) fn websocket(&self) -> String {
        let room = self.server.join(&format!("rooms/{}", self.room)).expect("a room's name is a valid path");
        room.as_str().replacen("http", "ws", 1)
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let mut page = address(text)?;
        let named =
            page.query_pairs().find(|(key, _)| key == "server").map(|(_, server)| address(&server)).transpose()?;
        let room = page.fragment().filter(|room| !room.is_empty()).ok_or(LinkError::NoRoom)?.to_ascii_lowercase();
        if !is_room_name(&room) {
            return Err(LinkError::BadRoom);
        }
        page.set_fragment(None);
        page.set_query(None);
        named.iter().for_each(|server| _ = page.query_pairs_mut().append_pair("server", server.as_str()));
        Ok(Self { server: named.unwrap_or_else(|| page.clone()), page, room })
    }
}

fn address(text: &str) -> Result<Url, LinkError> {
    let address = Url::parse(text.trim()).map_err(|error| LinkError::Address(error.to_string()))?;
    if ["http", "https"].contains(&address.scheme()) { Ok(address) } else { Err(LinkError::Scheme) }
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
    fn a_link_from_a_static_host_keeps_its_server() {
        let link = Link::in_room("https://pages.example/clash/?bot&server=https://play.example/eu/", "a").unwrap();
        assert_eq!((&*link.websocket(), link.server()), ("wss://play.example/eu/rooms/a", "play.example"));
        assert_eq!(link.to_string().parse(), Ok(link));
        assert_eq!("http://host/?server=ftp://other#a".parse::<Link>(), Err(LinkError::Scheme));
    }

    #[test]
    fn new_rooms_differ_in_every_letter() {
        let rooms: Vec<_> = (0..200).map(|_| Link::new_room("http://host/").unwrap().room.replace('-', "")).collect();
        for place in 0..12 {
            let letters: std::collections::BTreeSet<_> = rooms.iter().map(|room| room.as_bytes()[place]).collect();
            assert!(letters.len() > 15, "letter {place} is one of only {letters:?}");
        }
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
