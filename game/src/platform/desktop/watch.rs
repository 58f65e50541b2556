//! Notices when the content folder changes.
//!
//! It looks, rather than waits for the system's events: those differ with every editor's way of
//! saving, and never come from a network drive or a folder that was replaced.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use coyote_content::{Content, ContentError};

use super::Platform;

const INTERVAL: Duration = Duration::from_millis(250);

type Listing = Vec<(PathBuf, SystemTime, u64)>;

pub(super) struct Watch {
    folder: PathBuf,
    listing: Listing,
    waited: Duration,
}

fn list(folder: &Path) -> Listing {
    let entries =
        ["", "fighters", "arenas"].into_iter().flat_map(|part| folder.join(part).read_dir()).flatten().flatten();
    let describe = |path: PathBuf| {
        let file =
            path.metadata().ok().filter(|_| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron")))?;
        Some((path, file.modified().ok()?, file.len()))
    };
    entries.filter_map(|entry| describe(entry.path())).collect()
}

impl Platform {
    pub fn watching(self, folder: Option<PathBuf>) -> Self {
        Self { watch: folder.map(|folder| Watch { listing: list(&folder), folder, waited: Duration::ZERO }), ..self }
    }

    /// The content as it is now, if a file of it has changed.
    pub fn changed_content(&mut self, elapsed: Duration) -> Option<Result<Content, ContentError>> {
        let watch = self.watch.as_mut()?;
        watch.waited += elapsed;
        watch.waited.checked_sub(INTERVAL)?;
        watch.waited = Duration::ZERO;
        let before = std::mem::replace(&mut watch.listing, list(&watch.folder));
        (before != watch.listing).then(|| Content::from_dir(&watch.folder))
    }
}
