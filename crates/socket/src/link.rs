//! The one text that opens a match in a browser, on the desktop and on the command line.

use std::fmt;
use std::str::FromStr;

use crate::protocol::{LONGEST_ROOM_NAME, is_room_name};
use url::Url;

use crate::internet::{Internet, MARKER, RoomSecret, name_before_lists, name_of, secret_in};
use crate::keys::{digest, random};
use crate::{Options, PublicKey};

const EXAMPLE: &str = "a link looks like http://HOST:PORT/#ROOM, and a code like net1_ROOM";
const LONGEST: usize = 16 * 1024;
/// No vowels, so that no name spells a word, and nothing that is easily misread.
const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
/// How much of a room's random name, and of its secret, stays when its maker is put into it.
const NAME_SALT: usize = "bcdf-".len();
const SECRET_SALT: usize = 8;
/// What a sentence or a chat puts around a link.
const PUNCTUATION: &str =
    ".,;:!?\"'`<>()[]{}*\u{2018}\u{2019}\u{201c}\u{201d}\u{2026}\u{3002}\u{200b}\u{feff}";

/// A room on a server: `http://HOST:PORT/#ROOM`, or https. Where the page is on a static host, a
/// `?server=ADDRESS` before the `#` names the server. Or a room on the [`Internet`]: a code that
/// starts with `net1_`, alone or after a page's `#`.
///
/// Words and punctuation around it are left out, and a `#` that was lost or sent as `%23` is put back.
///
/// ```
/// let link: coyote_socket::Link = " http://localhost:3536/?bot#Friday-Night ".parse()?;
/// assert_eq!(link.to_string(), "http://localhost:3536/#friday-night");
/// # Ok::<(), coyote_socket::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    rendezvous: Rendezvous,
    room: String,
}

/// Where the peers of a room find each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rendezvous {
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
    /// Its code was made with lists of its own, and they are missing.
    #[error("it was cut short at its &; copy the whole link, or ask for it again")]
    CutShort,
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
        Self::in_room(page, &random_name(random()))
    }

    /// The link to a new room, changed so that it names the player with `options` as the room's
    /// maker. Every peer can then tell who that is, and nobody else can pass for them. A room whose
    /// name was chosen by hand has no maker, and its link is not changed.
    ///
    /// ```
    /// use coyote_socket::{Internet, MemoryNetwork, Options};
    ///
    /// let options = Options::new("my-game");
    /// let link = Internet::default().new_room().made_by(&options);
    /// let socket = MemoryNetwork::new(0).join(&link, &options)?;
    /// assert!(link.is_maker(socket.key()));
    /// # Ok::<(), coyote_socket::Error>(())
    /// ```
    #[must_use]
    pub fn made_by(&self, options: &Options) -> Self {
        self.naming(options.secret_key(self).public()).unwrap_or_else(|| self.clone())
    }

    /// The same room, to be joined through the relays of `own` too. So a page or a player with newer
    /// relays keeps an old link alive. The link's text stays as it is.
    #[must_use]
    pub fn with_more_relays(&self, own: &Internet) -> Self {
        let Rendezvous::Internet(internet, secret) = &self.rendezvous else { return self.clone() };
        Self::on_internet(Internet::clone(internet).with_more_relays(own), *secret)
    }

    /// A room with a new random name, on the same server or with the same third parties.
    #[must_use]
    pub fn another_room(&self) -> Self {
        match &self.rendezvous {
            Rendezvous::Server { .. } => Self { room: random_name(random()), ..self.clone() },
            Rendezvous::Internet(internet, _) => internet.new_room(),
        }
    }

    /// The [room](Self::room) with this name, on the same server or with the same third parties.
    pub fn with_room(&self, room: &str) -> Result<Self, LinkError> {
        match &self.rendezvous {
            Rendezvous::Server { .. } => is_room_name(room)
                .then(|| Self { room: room.to_ascii_lowercase(), ..self.clone() })
                .ok_or(LinkError::BadRoom),
            Rendezvous::Internet(internet, _) => secret_in(room)
                .map(|secret| Self::on_internet(Internet::clone(internet), secret))
                .ok_or(LinkError::Mistyped),
        }
    }

    /// Whether the player with `key` [made](Self::made_by) this room.
    pub fn is_maker(&self, key: PublicKey) -> bool {
        self.naming(key).is_some_and(|link| link.room == self.room)
    }

    /// The link whose room starts as this one's does, and ends with a hash of `maker`.
    fn naming(&self, maker: PublicKey) -> Option<Self> {
        let hash = *digest("maker", maker).first_chunk::<16>()?;
        match &self.rendezvous {
            Rendezvous::Server { .. } => is_random_name(&self.room).then(|| Self {
                room: [&self.room[..NAME_SALT], &random_name(hash)[NAME_SALT..]].concat(),
                rendezvous: self.rendezvous.clone(),
            }),
            Rendezvous::Internet(internet, secret) => {
                let mut named = hash;
                named[..SECRET_SALT].copy_from_slice(&secret[..SECRET_SALT]);
                Some(Self::on_internet(Internet::clone(internet), named))
            }
        }
    }

    /// What makes a player's key in this room differ from their keys in others. It leaves out the
    /// part that may name the maker's key.
    pub(crate) fn key_salt(&self) -> &[u8] {
        match &self.rendezvous {
            Rendezvous::Internet(_, secret) => &secret[..SECRET_SALT],
            _ if is_random_name(&self.room) => &self.room.as_bytes()[..NAME_SALT],
            _ => self.room.as_bytes(),
        }
    }

    /// A link to `room`, on the server whose page is at `page`.
    pub fn in_room(page: &str, room: &str) -> Result<Self, LinkError> {
        format!("{}#{room}", page.split('#').next().unwrap_or_default()).parse()
    }

    pub(crate) fn on_internet(internet: Internet, secret: RoomSecret) -> Self {
        Self { room: name_of(&secret), rendezvous: Rendezvous::Internet(internet.into(), secret) }
    }

    /// The room's name, in lower case.
    pub fn room(&self) -> &str {
        &self.room
    }

    /// The third parties that joining it contacts, unless it is a room on a server.
    pub fn internet(&self) -> Option<&Internet> {
        match &self.rendezvous {
            Rendezvous::Server { .. } => None,
            Rendezvous::Internet(internet, _) => Some(internet),
        }
    }

    pub(crate) fn rendezvous(&self) -> &Rendezvous {
        &self.rendezvous
    }

    fn from_code(page: Option<&str>, code: &str) -> Result<Self, LinkError> {
        let (name, lists) = code.split_once('&').unwrap_or((code, ""));
        let name = name.to_ascii_lowercase();
        let secret = secret_in(&name).ok_or(LinkError::Mistyped)?;
        let own_lists = Internet::from_lists_in_code(lists)?;
        if name == name_before_lists(&secret) && !lists.contains('=') {
            return Err(LinkError::CutShort);
        }
        let internet = page.into_iter().try_fold(own_lists, Internet::with_page)?;
        Ok(Self::on_internet(internet, secret))
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        if text.len() > LONGEST {
            return Err(LinkError::TooLong);
        }
        let text = link_in(text);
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
        if let Some(server) = &named {
            page.query_pairs_mut().append_pair("server", server.as_str());
        }
        let rendezvous = Rendezvous::Server {
            server: named.unwrap_or_else(|| page.clone()).into(),
            page: page.into(),
        };
        Ok(Self { rendezvous, room: room.to_ascii_lowercase() })
    }
}

/// The word of a message that is a link or a code, or else the whole message.
fn link_in(message: &str) -> &str {
    fn bare(text: &str) -> &str {
        text.trim_matches(|letter: char| letter.is_whitespace() || PUNCTUATION.contains(letter))
    }
    let mut words = message.split_whitespace().map(bare);
    words.find(|word| is_code(word) || word.contains("://")).unwrap_or(bare(message))
}

/// What is before the `#`, or where that should have been, and what is after it.
fn split(text: &str) -> (&str, &str) {
    let (folder, last) = text.split_at(text.rfind('/').map_or(0, |slash| slash + 1));
    let unmarked = (is_code(last) || is_random_name(last)).then_some((folder, last));
    let whole = is_code(text).then_some(("", text));
    whole.or(text.split_once('#')).or(unmarked).or(text.split_once("%23")).unwrap_or((text, ""))
}

/// Three groups of four letters, which hold 57 of the bits of `random`.
fn random_name(random: [u8; 16]) -> String {
    let mut random = u128::from_le_bytes(random);
    let mut letter = |_| {
        let place = random % LETTERS.len() as u128;
        random /= LETTERS.len() as u128;
        char::from(LETTERS[place as usize])
    };
    let mut group = || (0..4).map(&mut letter).collect::<String>();
    [group(), group(), group()].join("-")
}

fn is_random_name(name: &str) -> bool {
    let is_group =
        |group: &str| group.len() == 4 && group.bytes().all(|letter| LETTERS.contains(&letter));
    name.len() == 14 && name.split('-').all(is_group)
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
        match &self.rendezvous {
            Rendezvous::Server { page, .. } => write!(formatter, "{page}#{}", self.room),
            Rendezvous::Internet(internet, secret) => {
                internet.page.iter().try_for_each(|page| write!(formatter, "{page}#"))?;
                match internet.lists_in_code() {
                    lists if lists.is_empty() => write!(formatter, "{}", self.room),
                    lists => write!(formatter, "{}{lists}", name_before_lists(secret)),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
