//! `coyote invite`: a link to a new room on the internet.

use coyote_net::Internet;

use crate::output::{Failure, Output};

#[derive(clap::Args)]
pub struct Args {
    /// A Nostr relay to meet through: wss://HOST. It may be given again [default: five public
    /// ones]
    #[arg(long, value_name = "RELAY")]
    via: Vec<String>,
    /// stun:HOST[:PORT], turn:USER:PASSWORD@HOST[:PORT] or `none`. It may be given again
    /// [default: two public STUN servers]
    #[arg(long, value_name = "URL")]
    ice: Vec<String>,
    /// The published page that the link opens [default: none, which makes it a code to paste]
    #[arg(long, value_name = "URL")]
    page: Option<String>,
}

pub fn print(args: &Args, output: &mut Output) -> Result<(), Failure> {
    let blame = |flag: &'static str| move |error| Failure::BadInput(format!("{flag}: {error}"));
    let internet = Internet::default().with_relays(&args.via).map_err(blame("--via"))?;
    let internet = internet.with_ice(&args.ice).map_err(blame("--ice"))?;
    let internet = args.page.iter().try_fold(internet, |internet, page| internet.with_page(page));
    let link = internet.map_err(blame("--page"))?.new_room().to_string();
    output.print(&serde_json::json!({"link": link}), &link)?;
    Ok(output.finish("\n")?)
}
