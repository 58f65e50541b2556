//! The one text that opens a match in a browser, on the desktop and on the command line.

use std::fmt;
use std::str::FromStr;

use coyote_protocol::{LONGEST_ROOM_NAME, is_room_name};
use url::Url;

use crate::internet::{Internet, MARKER, RoomSecret, name_of, secret_in};
use crate::keys::random;

const EXAMPLE: &str = "a link looks like http://HOST:PORT/#ROOM, and a code like net1_ROOM";
const LONGEST: usize = 16 * 1024;
/// No vowels, so that no name spells a word, and nothing that is easily misread.
const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
/// What a sentence or a chat puts around a link.
const PUNCTUATION: &str =
    ".,;:!?\"'`<>()[]{}*\u{2018}\u{2019}\u{201c}\u{201d}\u{2026}\u{3002}\u{200b}\u{feff}";

/// A room on a server: `http://HOST:PORT/#ROOM`, or https. Where the page is on a static host, a
/// `?server=ADDRESS` before the `#` names the server. Or a room on the [`Internet`]: a code that
/// starts with `net1_`, alone or after a page's `#`.
///
/// Punctuation around it is left out, and a `#` that was lost or sent as `%23` is put back.
///
/// ```
/// let link: coyote_net::Link = " http://localhost:3536/?bot#Friday-Night ".parse()?;
/// assert_eq!(link.to_string(), "http://localhost:3536/#friday-night");
/// # Ok::<(), coyote_net::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    place: Place,
    room: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Server { page: Box<Url>, server: Box<Url> },
    Internet(Box<Internet>, RoomSecret),
}

/// Why some text is no [`Link`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// Its code fails its check.
    #[error("a letter of it is wrong or missing; check the link, or ask for it again")]
    Mistyped,
    /// A list of relays or of ICE servers cannot be used.
    #[error("{0}")]
    BadList(String),
    /// No link is this long.
    #[error("it is over {LONGEST} characters long")]
    TooLong,
}

impl Link {
    /// A link to a room with a new random name, on the server whose page is at `page`.
    pub fn new_room(page: &str) -> Result<Self, LinkError> {
        // 57 of these bits end up in the name.
        let mut random = u128::from_le_bytes(random());
        let mut letter = |_| {
            let place = random % LETTERS.len() as u128;
            random /= LETTERS.len() as u128;
            char::from(LETTERS[place as usize])
        };
        let mut group = || (0..4).map(&mut letter).collect::<String>();
        Self::in_room(page, &[group(), group(), group()].join("-"))
    }

    /// A link to `room`, on the server whose page is at `page`.
    pub fn in_room(page: &str, room: &str) -> Result<Self, LinkError> {
        format!("{}#{room}", page.split('#').next().unwrap_or_default()).parse()
    }

    pub(crate) fn on_internet(internet: Internet, secret: RoomSecret) -> Self {
        Self { room: name_of(&secret), place: Place::Internet(internet.into(), secret) }
    }

    /// The room's name, in lower case.
    pub fn room(&self) -> &str {
        &self.room
    }

    /// The third parties that joining it contacts, unless it is a room on a server.
    pub fn internet(&self) -> Option<&Internet> {
        match &self.place {
            Place::Server { .. } => None,
            Place::Internet(internet, _) => Some(internet),
        }
    }

    pub(crate) fn place(&self) -> &Place {
        &self.place
    }

    fn from_code(page: Option<&str>, code: &str) -> Result<Self, LinkError> {
        let (name, lists) = code.split_once('&').unwrap_or((code, ""));
        let secret = secret_in(&name.to_ascii_lowercase()).ok_or(LinkError::Mistyped)?;
        let internet =
            page.into_iter().try_fold(Internet::from_lists_in_code(lists)?, Internet::with_page)?;
        Ok(Self::on_internet(internet, secret))
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        if text.len() > LONGEST {
            return Err(LinkError::TooLong);
        }
        let text = text
            .trim_matches(|letter: char| letter.is_whitespace() || PUNCTUATION.contains(letter));
        let (page, room) = split(text);
        if is_code(room) {
            return Self::from_code(Some(page).filter(|page| !page.is_empty()), room);
        }
        let mut page = address(if page.is_empty() { text } else { page })?;
        let named = page
            .query_pairs()
            .find(|(key, _)| key == "server")
            .map(|(_, server)| address(&server))
            .transpose()?;
        if !is_room_name(room) {
            return Err(if room.is_empty() { LinkError::NoRoom } else { LinkError::BadRoom });
        }
        page.set_query(None);
        named
            .iter()
            .for_each(|server| _ = page.query_pairs_mut().append_pair("server", server.as_str()));
        let place = Place::Server {
            server: named.unwrap_or_else(|| page.clone()).into(),
            page: page.into(),
        };
        Ok(Self { place, room: room.to_ascii_lowercase() })
    }
}

/// What is before the `#`, or where that should have been, and what is after it.
fn split(text: &str) -> (&str, &str) {
    let is_made_up = |name: &str| {
        name.len() == 14
            && name.split('-').all(|group| {
                group.len() == 4 && group.bytes().all(|letter| LETTERS.contains(&letter))
            })
    };
    let (folder, last) = text.split_at(text.rfind('/').map_or(0, |slash| slash + 1));
    let unmarked = (is_code(last) || is_made_up(last)).then_some((folder, last));
    let whole = is_code(text).then_some(("", text));
    whole.or(text.split_once('#')).or(unmarked).or(text.split_once("%23")).unwrap_or((text, ""))
}

fn is_code(text: &str) -> bool {
    text.get(..MARKER.len()).is_some_and(|start| start.eq_ignore_ascii_case(MARKER))
}

pub(crate) fn address(text: &str) -> Result<Url, LinkError> {
    let address = Url::parse(text.trim()).map_err(|error| LinkError::Address(error.to_string()))?;
    if ["http", "https"].contains(&address.scheme()) { Ok(address) } else { Err(LinkError::Scheme) }
}

/// A room's websocket. It is relative to the server's address, so a proxy may put it under a
/// prefix.
pub(crate) fn websocket(server: &Url, room: &str) -> String {
    server
        .join(&format!("rooms/{room}"))
        .expect("a room's name is a valid path")
        .as_str()
        .replacen("http", "ws", 1)
}

pub(crate) fn host_and_port(address: &Url) -> &str {
    &address[url::Position::BeforeHost..url::Position::AfterPort]
}

impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Server { page, .. } => write!(formatter, "{page}#{}", self.room),
            Place::Internet(internet, _) => {
                internet.page.iter().try_for_each(|page| write!(formatter, "{page}#"))?;
                write!(formatter, "{}{}", self.room, internet.lists_in_code())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn socket_of(link: &Link) -> String {
        let Place::Server { server, .. } = link.place() else { panic!("{link} names no server") };
        websocket(server, link.room())
    }

    fn own_lists() -> Internet {
        let list = |urls: &[&str]| urls.iter().map(ToString::to_string).collect::<Vec<_>>();
        let internet = Internet::default()
            .with_relays(&list(&["ws://[::1]:7000", "wss://two.example/a?b=c&d."]))
            .unwrap();
        internet.with_ice(&list(&["stun:[::1]", "turn:ann:p&ss#@relay.example"])).unwrap()
    }

    #[test]
    fn an_internet_link_is_short_with_the_stock_lists_and_carries_any_others() {
        assert_eq!(Internet::default().new_room().to_string().len(), 37);
        let without_ice = Internet::default().with_ice(&["none".to_owned()]).unwrap();
        for internet in [
            Internet::default(),
            own_lists(),
            without_ice,
            own_lists().with_page("https://a.example/b/").unwrap(),
        ] {
            let link = internet.new_room();
            assert_eq!(link.to_string().parse(), Ok(link.clone()));
            let code = link.to_string().rsplit('#').next().unwrap().parse::<Link>().unwrap();
            assert_eq!(
                (code.room(), &code.internet().unwrap().relays),
                (link.room(), &internet.relays)
            );
        }
    }

    #[test]
    fn a_link_survives_what_a_chat_does_to_it() {
        let internet = own_lists().with_page("https://pages.example/clash/").unwrap();
        for link in [Link::new_room("http://host:3536/").unwrap(), internet.new_room()] {
            let text = link.to_string();
            for mangled in [
                format!("{text}."),
                format!("(<{text}>), "),
                format!("\u{201c}{text}\u{201d}!\r\n"),
                text.replace('#', "%23"),
                text.replace('#', ""),
            ] {
                assert_eq!(mangled.parse(), Ok(link.clone()), "{mangled}");
            }
        }
    }

    #[test]
    fn a_wrong_or_missing_letter_of_a_code_is_an_error() {
        let code = name_of(&[7; 16]);
        assert_eq!(code.to_uppercase().parse::<Link>().unwrap().room(), code);
        for place in MARKER.len()..code.len() {
            for letter in
                ["", "q", "7"].into_iter().filter(|letter| **letter != code[place..=place])
            {
                let mut typed = code.clone();
                typed.replace_range(place..=place, letter);
                assert_eq!(typed.parse::<Link>(), Err(LinkError::Mistyped), "{typed}");
            }
        }
    }

    #[test]
    fn whatever_a_damaged_link_is_taken_for_is_written_back_the_same() {
        let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
        let links = [
            Link::on_internet(own_lists().with_page("https://a.example/b/").unwrap(), [7; 16])
                .to_string(),
            "http://host/?server=https://other/#den".to_owned(),
        ];
        for _ in 0..5000 {
            let mut letters: Vec<_> = rng.choice(&links).unwrap().chars().collect();
            let (at, letter) = (
                rng.usize(..letters.len()),
                rng.choice("#&%/=:?@[ \0a2\u{e9}\u{1f43a}".chars().collect::<Vec<_>>()),
            );
            letters.splice(at..letters.len().min(at + rng.usize(..4)), letter);
            if let Ok(link) = letters.into_iter().collect::<String>().parse::<Link>() {
                assert_eq!(link.to_string().parse(), Ok(link));
                accepted += 1;
            }
        }
        assert!((500..4500).contains(&accepted), "{accepted}");
    }

    #[test]
    fn the_websocket_sits_beside_the_page() {
        let websocket = |text: &str| socket_of(&text.parse().unwrap());
        assert_eq!(websocket("http://127.0.0.1:9/#A-1"), "ws://127.0.0.1:9/rooms/a-1");
        assert_eq!(websocket("http://[::1]:9#a"), "ws://[::1]:9/rooms/a");
        assert_eq!(
            websocket("https://games.example/clash/index.html?bot#a"),
            "wss://games.example/clash/rooms/a"
        );
    }

    #[test]
    fn a_link_from_a_static_host_keeps_its_server() {
        let link =
            Link::in_room("https://pages.example/clash/?bot&server=https://play.example/eu/", "a")
                .unwrap();
        assert_eq!(socket_of(&link), "wss://play.example/eu/rooms/a");
        assert_eq!(link.to_string().parse(), Ok(link));
        assert_eq!("http://host/?server=ftp://other#a".parse::<Link>(), Err(LinkError::Scheme));
    }

    #[test]
    fn new_rooms_differ_in_every_letter() {
        let rooms: Vec<_> = (0..200)
            .map(|_| Link::new_room("http://host/").unwrap().room.replace('-', ""))
            .collect();
        for place in 0..12 {
            let letters: std::collections::BTreeSet<_> =
                rooms.iter().map(|room| room.as_bytes()[place]).collect();
            assert!(letters.len() > 15, "letter {place} is one of only {letters:?}");
        }
    }

    #[test]
    fn each_kind_of_bad_link_has_its_own_error() {
        let error = |text: &str| text.parse::<Link>().unwrap_err();
        assert!(matches!(error("nonsense"), LinkError::Address(_)));
        assert_eq!(error("ftp://host/#a"), LinkError::Scheme);
        assert_eq!(error("http://host/#"), LinkError::NoRoom);
        assert_eq!(error(&"a".repeat(LONGEST + 1)), LinkError::TooLong);
        assert_eq!(error("http://host/#a/b"), LinkError::BadRoom);
        assert_eq!(error(&format!("http://host/#{}", "a".repeat(33))), LinkError::BadRoom);
        assert!(format!("http://host/#{}", "a".repeat(32)).parse::<Link>().is_ok());
    }
}
