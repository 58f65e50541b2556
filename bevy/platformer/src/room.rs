//! Joins the room that the options name, or a new one on the internet.
//!
//! Invariant: no relay or STUN server of an internet link is contacted before the player agrees.

use std::error::Error;

use coyote_socket::{Internet, Socket};

use crate::{Options, platform};

/// Only sockets with the same name connect to each other, so give your own game its own.
const GAME: &str = "coyote-platformer";

/// Returns no socket if the options ask for no room.
pub fn join(options: &Options) -> Result<Option<Socket>, Box<dyn Error>> {
    let link = match &options.join {
        Some(link) => link.clone(),
        None if options.internet => {
            Internet::default().with_relays(&options.relay)?.with_ice(&options.stun)?.new_room()
        }
        None => return Ok(None),
    };
    if let Some(internet) = link.internet() {
        platform::ask_consent(options, &notice(internet))?;
    }
    let socket = Socket::join(&link, &coyote_socket::Options::new(GAME))?;
    platform::invite(options, &link);
    Ok(Some(socket))
}

fn notice(internet: &Internet) -> String {
    let parties: Vec<_> =
        internet.relays().chain(internet.ice().urls().iter().map(String::as_str)).collect();
    format!(
        "A room on the internet shows your IP address to the other players, and to these relays \
         and STUN servers: {}.",
        parties.join(", ")
    )
}
