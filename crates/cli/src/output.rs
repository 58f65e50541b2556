//! Results on standard output, and failures as a message and an exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::process::ExitCode;

use coyote_content::ContentError;
use coyote_lab::LabError;
use coyote_rollback::Summary;
use serde::Serialize;

/// Writes a line to standard error. Unlike `eprintln!`, it ignores an output that is full or
/// closed.
macro_rules! remark {
    ($($text:tt)*) => {
        _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{}\n", format_args!($($text)*)))
    };
}
pub(crate) use remark;

pub struct Output {
    json: bool,
    stdout: BufWriter<Stdout>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, stdout: BufWriter::new(io::stdout()) }
    }

    /// Prints `value` as a line of JSON, or else `text` as it is.
    pub fn print(&mut self, value: &impl Serialize, text: impl Display) -> io::Result<()> {
        if self.json {
            serde_json::to_writer(&mut self.stdout, value)?;
            writeln!(self.stdout)
        } else {
            write!(self.stdout, "{text}")
        }
    }

    /// Ends the output, with `text` unless it is JSON.
    pub fn finish(&mut self, text: impl Display) -> io::Result<()> {
        if !self.json {
            write!(self.stdout, "{text}")?;
        }
        self.stdout.flush()
    }

    /// Prints the last line of a run, and fails if that run had a desync.
    pub fn conclude(
        &mut self,
        line: &impl Serialize,
        summary: &Summary,
        more: impl Display,
    ) -> Result<(), Failure> {
        self.print(line, format_args!("{summary}\n"))?;
        self.finish(more)?;
        summary.desync.as_ref().map_or(Ok(()), |desync| Err(Failure::Failed(desync.to_string())))
    }
}

pub enum Failure {
    /// A check failed, or the match could not be played.
    Failed(String),
    BadInput(String),
    /// Whoever reads the output has seen enough, as `head` does.
    ReaderLeft,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Failed(message) => (1, message),
            Self::BadInput(message) => (2, message),
            Self::ReaderLeft => return ExitCode::SUCCESS,
        };
        remark!("error: {message}");
        status.into()
    }
}

impl From<ContentError> for Failure {
    fn from(error: ContentError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<LabError> for Failure {
    fn from(error: LabError) -> Self {
        match error {
            LabError::Content(_) | LabError::Rules(_) | LabError::Invalid(_) => {
                Self::BadInput(error.to_string())
            }
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ReaderLeft,
            _ => Self::Failed(format!("cannot write the results: {error}")),
        }
    }
}
