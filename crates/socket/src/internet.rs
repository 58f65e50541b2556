//! The third parties through which peers meet with no server of ours, and the code that names a
//! room among them.
//!
//! Invariant: a code names the least that its players use. One with no relays of its own means the
//! stock ones of whichever version opens it, so the list can follow the world.

use crate::Ice;
use data_encoding::BASE32_NOPAD;
use serde::Deserialize;
use url::{Url, form_urlencoded};

use crate::keys::{digest, random};
use crate::link::{Link, LinkError, address};

pub(crate) const MARKER: &str = "net1_";
const STOCK: &str = include_str!("../internet.json");
const FORMAT: u32 = 1;
const MOST_RELAYS: usize = 8;
const LONGEST_RELAY: usize = 128;
/// In place of a list of ICE servers.
const NO_ICE: &str = "none";

/// What a room's topic and key come from.
pub(crate) type RoomSecret = [u8; 16];

/// The Nostr relays and the ICE servers of a room on the internet, and the page that its link
/// opens. The default has the stock lists and no page.
///
/// ```
/// let link =
///     coyote_socket::Internet::default().with_page("https://pages.example/clash/")?.new_room();
/// assert!(link.to_string().starts_with("https://pages.example/clash/#net1_"));
/// # Ok::<(), coyote_socket::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Internet {
    pub(crate) relays: Vec<Url>,
    /// The player's own relays, which are used too but are no part of a link.
    more_relays: Vec<Url>,
    pub(crate) ice: Ice,
    pub(crate) page: Option<Url>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    #[serde(default)]
    relays: Vec<String>,
    ice: Option<Vec<String>>,
    page: Option<String>,
}

impl Default for Internet {
    fn default() -> Self {
        let empty =
            Self { relays: Vec::new(), more_relays: Vec::new(), ice: Ice::default(), page: None };
        empty.with_file(STOCK).expect("the stock lists are well formed")
    }
}

impl Internet {
    /// The same with whatever the text of an `internet.json` sets.
    pub fn with_file(self, json: &str) -> Result<Self, LinkError> {
        let file: File =
            serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(bad_list)?;
        if file.format != FORMAT {
            return Err(bad_list(format!(
                "it is in format {}, and this version reads {FORMAT}",
                file.format
            )));
        }
        let ice = file.ice.map(|ice| if ice.is_empty() { vec![NO_ICE.to_owned()] } else { ice });
        let internet = self.with_relays(&file.relays)?.with_ice(&ice.unwrap_or_default())?;
        file.page.iter().try_fold(internet, |internet, page| internet.with_page(page))
    }

    /// The same with these relays in place of its own, unless there are none.
    pub fn with_relays(self, urls: &[String]) -> Result<Self, LinkError> {
        if urls.len() > MOST_RELAYS {
            return Err(bad_list(format!("there may be at most {MOST_RELAYS} relays")));
        }
        let read = |(number, text): (u32, &String)| {
            let is_fit = |url: &Url| {
                ["ws", "wss"].contains(&url.scheme())
                    && url.fragment().is_none()
                    && url.as_str().len() <= LONGEST_RELAY
            };
            let wrong = || {
                format!(
                    "relay {number} is not wss://HOST[:PORT][/PATH] in {LONGEST_RELAY} characters or fewer"
                )
            };
            Url::parse(text).ok().filter(is_fit).ok_or_else(|| bad_list(wrong()))
        };
        let relays: Vec<_> = (1..).zip(urls).map(read).collect::<Result<_, _>>()?;
        Ok(if relays.is_empty() { self } else { Self { relays, ..self } })
    }

    /// The same with these STUN and TURN servers, unless there are none. The one word `none` leaves
    /// it without any.
    pub fn with_ice(self, urls: &[String]) -> Result<Self, LinkError> {
        match urls {
            [] => Ok(self),
            [word] if word == NO_ICE => Ok(Self { ice: Ice::default(), ..self }),
            _ => Ok(Self {
                ice: urls.to_vec().try_into().map_err(|error| bad_list(format!("ICE: {error}")))?,
                ..self
            }),
        }
    }

    /// The same with links that open the page at `url`. With no page, a link is a code to paste.
    pub fn with_page(self, url: &str) -> Result<Self, LinkError> {
        let mut page = address(url)?;
        page.set_query(None);
        page.set_fragment(None);
        Ok(Self { page: Some(page), ..self })
    }

    /// Whether its links open a page.
    pub fn has_page(&self) -> bool {
        self.page.is_some()
    }

    /// The relays' addresses.
    pub fn relays(&self) -> impl Iterator<Item = &str> {
        self.all_relays().map(|relay| relay.as_str().trim_end_matches('/'))
    }

    pub(crate) fn all_relays(&self) -> impl Iterator<Item = &Url> {
        self.relays.iter().chain(&self.more_relays)
    }

    /// The same with the relays of `own` too, unless those are only the stock ones.
    pub(crate) fn with_more_relays(self, own: &Self) -> Self {
        let is_chosen = own.relays != Self::default().relays;
        let more = own.relays.iter().filter(|relay| is_chosen && !self.relays.contains(relay));
        Self { more_relays: more.cloned().collect(), ..self }
    }

    /// The STUN and TURN servers.
    pub fn ice(&self) -> &Ice {
        &self.ice
    }

    /// A link to a room with a new secret. Nothing is contacted until it is joined.
    pub fn new_room(&self) -> Link {
        Link::on_internet(self.clone(), random())
    }

    /// What follows a room's name in its code: the lists that are not the stock ones.
    pub(crate) fn lists_in_code(&self) -> String {
        let (stock, mut pairs) = (Self::default(), form_urlencoded::Serializer::new(String::new()));
        if self.relays != stock.relays {
            pairs.extend_pairs(self.relays.iter().map(|relay| ("via", relay.as_str())));
        }
        if self.ice != stock.ice {
            let ice = Vec::from(self.ice.clone());
            pairs.extend_pairs(
                ice.iter()
                    .map(String::as_str)
                    .chain(ice.is_empty().then_some(NO_ICE))
                    .map(|url| ("ice", url)),
            );
        }
        // A full stop or a star at the end would be taken for a sentence's.
        let mut pairs = pairs.finish();
        if let Some(last) = pairs.chars().next_back().filter(|last| matches!(last, '.' | '*')) {
            pairs.replace_range(pairs.len() - 1.., &format!("%{:02X}", u32::from(last)));
        }
        Some(pairs)
            .filter(|pairs| !pairs.is_empty())
            .map(|pairs| format!("&{pairs}"))
            .unwrap_or_default()
    }

    pub(crate) fn from_lists_in_code(text: &str) -> Result<Self, LinkError> {
        let list = |name: &str| {
            let pairs = form_urlencoded::parse(text.as_bytes()).filter(|(key, _)| key == name);
            pairs.map(|(_, value)| value.into_owned()).collect::<Vec<_>>()
        };
        Self::default().with_relays(&list("via"))?.with_ice(&list("ice"))
    }
}

/// It ends with a check, so that a wrong letter is an error and not another room.
pub(crate) fn name_of(secret: &RoomSecret) -> String {
    checked_name(secret, "check")
}

/// How a code starts if lists follow. Its check differs, so that a code which has lost its lists is
/// an error, and not the same room on the stock relays.
pub(crate) fn name_before_lists(secret: &RoomSecret) -> String {
    checked_name(secret, "check before lists")
}

fn checked_name(secret: &RoomSecret, check: &str) -> String {
    let bytes = [&secret[..], &digest(check, secret)[..4]].concat();
    format!("{MARKER}{}", BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
}

pub(crate) fn secret_in(name: &str) -> Option<RoomSecret> {
    let bytes =
        BASE32_NOPAD.decode(name.strip_prefix(MARKER)?.to_ascii_uppercase().as_bytes()).ok()?;
    let is_checked = |secret: &_| name_of(secret) == name || name_before_lists(secret) == name;
    bytes.first_chunk().copied().filter(is_checked)
}

fn bad_list(cause: impl ToString) -> LinkError {
    LinkError::BadList(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_code_has_eight_relays_of_which_some_were_in_the_first_release() {
        let stock = Internet::default();
        let first = [
            "wss://relay.damus.io",
            "wss://nos.lol",
            "wss://relay.primal.net",
            "wss://nostr.mom",
            "wss://offchain.pub",
        ];
        assert_eq!(stock.relays().count(), 8);
        assert!(stock.relays().filter(|relay| first.contains(relay)).count() >= 2);
    }

    #[test]
    fn a_players_own_relays_are_added_to_a_links_and_stay_out_of_its_text() {
        let with = |relay: &str| Internet::default().with_relays(&[relay.to_owned()]).unwrap();
        let link = with("wss://old.example").new_room();
        for (own, relays) in [
            (Internet::default(), &["wss://old.example"][..]),
            (with("wss://old.example"), &["wss://old.example"]),
            (with("wss://new.example"), &["wss://old.example", "wss://new.example"]),
        ] {
            let joined = link.with_more_relays(&own);
            assert_eq!(Vec::from_iter(joined.internet().unwrap().relays()), relays);
            assert_eq!(joined.to_string(), link.to_string());
        }
    }

    #[test]
    fn a_file_of_the_first_format_opens_however_it_was_saved() {
        let sample = include_str!("../samples/internet-1.json");
        for text in [sample.to_owned(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
            let internet = Internet::default().with_file(&text).unwrap();
            assert_eq!(
                internet.relays().collect::<Vec<_>>(),
                ["wss://one.example", "wss://two.example/nostr"]
            );
            assert_eq!(internet.ice.urls(), ["stun:stun.example:3478", "turn:turn.example:3478"]);
            assert!(
                internet.new_room().to_string().starts_with("https://pages.example/clash/#net1_")
            );
        }
    }

    #[test]
    fn a_file_keeps_the_stock_list_that_it_leaves_out_and_a_fault_in_it_is_named() {
        let read = |text: &str| Internet::default().with_file(text);
        assert_eq!(
            read(r#"{"format": 1, "ice": []}"#),
            Ok(Internet { ice: Ice::default(), ..Internet::default() })
        );
        for (text, cause) in [
            (r#"{"format": 2}"#, "format 2"),
            (r#"{"format": 1, "relay": []}"#, "unknown field `relay`"),
            (r#"{"format": 1, "relays": ["wss://one.example", "https://two.example"]}"#, "relay 2"),
            (r#"{"format": 1, "ice": ["turn:one.example"]}"#, "USER:PASSWORD"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
