//! One long step, most often a run of Cargo, which says what it is for and how far it has got.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Result;

const REPORT_EVERY: Duration = Duration::from_secs(20);
const WATCH_EVERY: Duration = Duration::from_millis(250);

/// Told what is being done and how far that has got, several times a second. It may stop the step.
pub type Watcher<'a> = &'a mut dyn FnMut(&str) -> ControlFlow<()>;

/// How a step that did not fail ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Clean,
    /// The compiler warned of something, now or when it last compiled that package.
    Warned,
    Stopped,
}

/// What a line from Cargo says.
#[derive(Debug, PartialEq, Eq)]
enum Line {
    /// So many units of so many are done.
    Progress(u32, u32),
    /// That a crate was started or fetched, which the count already tells.
    Chatter,
    /// That a package had warnings.
    Tally,
    Other,
}

pub fn run(title: &str, cargo: impl Into<Command>) -> Result<Ending> {
    watched(title, cargo, &mut |_| ControlFlow::Continue(()))
}

pub fn watched(title: &str, cargo: impl Into<Command>, watch: Watcher) -> Result<Ending> {
    eprintln!("{title}...");
    let mut cargo = as_if_typed(cargo);
    // Its progress bar is the only place where Cargo gives the total.
    cargo.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");
    cargo.env("CARGO_TERM_COLOR", if io::stderr().is_terminal() { "always" } else { "never" });
    let mut child =
        cargo.stderr(Stdio::piped()).spawn().map_err(|error| format!("{title}: {error}"))?;
    let lines = lines_of(child.stderr.take().expect("it is piped"));
    let (began, mut reported) = (Instant::now(), Instant::now());
    let (mut progress, mut ending) = (title.to_owned(), Ending::Clean);
    loop {
        match lines.recv_timeout(WATCH_EVERY) {
            Ok(text) => match Line::of(&text) {
                Line::Progress(done, all) => progress = format!("{title}: {done} of {all} parts"),
                Line::Chatter => {}
                line => {
                    eprintln!("{text}");
                    ending = if line == Line::Tally { Ending::Warned } else { ending };
                }
            },
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if reported.elapsed() >= REPORT_EVERY {
            let seconds = began.elapsed().as_secs();
            eprintln!("{progress}, after {}:{:02}", seconds / 60, seconds % 60);
            reported = Instant::now();
        }
        if watch(&progress).is_break() {
            return Ok(child.kill().and_then(|()| child.wait()).map(|_| Ending::Stopped)?);
        }
    }
    if child.wait()?.success() {
        Ok(ending)
    } else {
        Err(format!("this step failed: {title}").into())
    }
}

/// Drops what `cargo run` told xtask about its own package. Some build scripts watch those
/// variables, so they would run again whenever a developer changed between xtask and plain Cargo.
pub fn as_if_typed(cargo: impl Into<Command>) -> Command {
    let mut cargo = cargo.into();
    let is_about_xtask =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_about_xtask))
    {
        cargo.env_remove(name);
    }
    cargo
}

/// A progress bar ends in a carriage return, and so counts as a line too.
fn lines_of(output: impl Read + Send + 'static) -> mpsc::Receiver<String> {
    let ((sender, lines), mut output) = (mpsc::channel(), BufReader::new(output));
    thread::spawn(move || {
        let mut line = Vec::new();
        while let Ok(bytes @ [_, ..]) = output.fill_buf() {
            for &byte in bytes {
                match byte {
                    b'\r' | b'\n' => drop(
                        sender.send(String::from_utf8_lossy(&std::mem::take(&mut line)).into()),
                    ),
                    _ => line.push(byte),
                }
            }
            let length = bytes.len();
            output.consume(length);
        }
    });
    lines
}

impl Line {
    fn of(text: &str) -> Self {
        let text = without_colour(text);
        let count = || {
            let (done, rest) = text.split_once("] ")?.1.split_once('/')?;
            Some(Self::Progress(done.parse().ok()?, rest.split([':', ' ']).next()?.parse().ok()?))
        };
        match text.split_whitespace().next() {
            Some("Building") => count().unwrap_or(Self::Chatter),
            None | Some("Compiling" | "Downloading" | "Downloaded") => Self::Chatter,
            Some("warning:") if text.contains(") generated ") => Self::Tally,
            Some(_) => Self::Other,
        }
    }
}

fn without_colour(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next();
    let rest = parts
        .filter_map(|part| Some(part.split_once(|letter: char| letter.is_ascii_alphabetic())?.1));
    first.into_iter().chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Builds a package of its own whose library is `source`.
    fn build(source: &str, watch: Watcher) -> Result<Ending> {
        let folder = xshell::Shell::new()?.create_temp_dir()?;
        let manifest = "[package]\nname = \"probe\"\nedition = \"2024\"\n[lib]\npath = \"lib.rs\"\n[workspace]";
        fs::write(folder.path().join("Cargo.toml"), manifest)?;
        fs::write(folder.path().join("lib.rs"), source)?;
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--target-dir", "target"]).current_dir(folder.path());
        cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
        watched("Probing", cargo, watch)
    }

    #[test]
    fn a_real_build_ends_clean_warned_by_clippy_failed_or_stopped() {
        let ending = |source| build(source, &mut |_| ControlFlow::Continue(())).ok();
        assert_eq!(ending("pub fn one() -> u8 { 1 }"), Some(Ending::Clean));
        assert_eq!(ending("pub fn one() -> u8 { return 1; }"), Some(Ending::Warned));
        assert_eq!(ending("pub fn one() -> u8 {}"), None);
        assert_eq!(build("", &mut |_| ControlFlow::Break(())).ok(), Some(Ending::Stopped));
    }

    #[test]
    fn the_progress_bar_is_read_with_or_without_colour() {
        for bar in [
            "    Building [=>   ] 12/608: syn, naga",
            "\x1b[1m\x1b[96m    Building\x1b[0m [=>  ] 12/608   ",
        ] {
            assert_eq!(Line::of(bar), Line::Progress(12, 608));
        }
    }
}
