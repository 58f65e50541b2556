//! The options and the messages of a program in a terminal. `browser.rs` has the same for a page.

use clap::Parser;
use coyote_socket::Link;

use crate::Options;

pub fn options() -> Result<Options, String> {
    Ok(Options::parse())
}

pub fn say(line: &str) {
    println!("{line}");
}

pub fn complain(line: &str) {
    eprintln!("{line}");
}

/// Fails unless the player agrees to what `notice` says.
pub fn ask_consent(options: &Options, notice: &str) -> Result<(), String> {
    if !options.agree {
        return Err(format!("nothing was contacted. {notice} To go ahead, add --agree."));
    }
    say(notice);
    Ok(())
}

/// Tells the player how others can come to the room of `link`.
pub fn invite(options: &Options, link: &Link) {
    say(&format!("Others join with --players {} --join \"{link}\"", options.players));
}
