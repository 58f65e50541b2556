//! `coyote check`: reports everything that is wrong with a content folder.

use std::path::{Path, PathBuf};

use crate::output::{Failure, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The folder. If left out, that of --content, or else the stock content.
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn check(args: &Args, content: Option<&Path>, output: &mut Output) -> Result<(), Failure> {
    let folder = args.folder.as_deref().or(content);
    if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
        let message = format!(
            "{} is not a folder; give one with tuning.ron, fighters/ and arenas/",
            folder.display()
        );
        return Err(Failure::BadInput(message));
    }
    let report = coyote_lab::check_content(folder)?;
    output.print(&report, &report)?;
    output.finish("\n")?;
    if report.errors.is_empty() {
        Ok(())
    } else {
        Err(Failure::Failed("the content cannot be loaded".to_owned()))
    }
}
