//! The web client that a host serves, which may still be being built.

use std::path::PathBuf;
use std::time::Duration;

use coyote_server::page_progress;

use super::Platform;

const INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Page {
    pub folder: Option<PathBuf>,
    /// How far it has got, until it is built.
    progress: Option<String>,
    waited: Duration,
}

impl Page {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { progress: folder.as_deref().and_then(page_progress), folder, waited: Duration::ZERO }
    }
}

impl Platform {
    /// What to tell a host, on the one call that finds the page newly built.
    pub fn page_news(&mut self, elapsed: Duration) -> Option<String> {
        let page = &mut self.page;
        page.progress.as_ref()?;
        page.waited += elapsed;
        page.waited.checked_sub(INTERVAL)?;
        *page = Page::new(page.folder.take());
        (page.progress.is_none() && self.server.is_some()).then(|| "Browsers can join now.".to_owned())
    }

    /// Why the room that is hosted here cannot be joined from a browser, if it cannot.
    pub fn why_no_browsers(&self) -> Option<String> {
        self.server.as_ref()?;
        match (&self.page.folder, &self.page.progress) {
            (None, _) => Some("Desktop only: this game has no web client to serve.".to_owned()),
            (_, progress) => Some(format!("Browsers cannot join yet. {}", progress.as_ref()?)),
        }
    }
}
