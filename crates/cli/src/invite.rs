//! `coyote invite`: a link to a new room on the internet.

use coyote_net::{Internet, LinkError};

use crate::output::{Failure, Output};

#[derive(clap::Args)]
pub struct Servers {
    /// A Nostr relay to meet through: wss://HOST. It may be given again [default: eight public
    /// ones]
    #[arg(long, value_name = "RELAY")]
    via: Vec<String>,
    /// stun:HOST[:PORT], turn:USER:PASSWORD@HOST[:PORT] or `none`. It may be given again
    /// [default: two public STUN servers]
    #[arg(long, value_name = "URL")]
    ice: Vec<String>,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    servers: Servers,
    /// The published page that the link opens [default: none, which makes it a code to paste]
    #[arg(long, value_name = "URL")]
    page: Option<String>,
}

impl Servers {
    pub fn internet(&self) -> Result<Internet, Failure> {
        let internet = Internet::default().with_relays(&self.via).map_err(blame("--via"))?;
        internet.with_ice(&self.ice).map_err(blame("--ice"))
    }
}

fn blame(flag: &str) -> impl Fn(LinkError) -> Failure {
    move |error| Failure::BadInput(format!("{flag}: {error}"))
}

pub fn print(args: &Args, output: &mut Output) -> Result<(), Failure> {
    let internet = args.servers.internet()?;
    let internet = args.page.iter().try_fold(internet, |internet, page| internet.with_page(page));
    let link = internet.map_err(blame("--page"))?.new_room().to_string();
    output.print(&serde_json::json!({"link": link}), &link)?;
    Ok(output.finish("\n")?)
}
