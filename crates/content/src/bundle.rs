//! Content on its way to another machine.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Document;
use crate::folder::Folder;

/// The files of some [`Content`](crate::Content), for any serde format. A stock file is only named.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle(BTreeMap<String, Option<String>>);

impl Bundle {
    /// `path` is relative to the content folder.
    pub(crate) fn add(&mut self, path: String, document: &Document) {
        let is_stock = Folder::Stock.file(&path).is_ok_and(|stock| stock.text() == document.text());
        self.0.insert(path, (!is_stock).then(|| document.text().to_owned()));
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(Path::new)
    }

    /// The text of a file that is not a stock one.
    pub(crate) fn own_text(&self, path: &Path) -> Option<&str> {
        self.0.get(path.to_str()?)?.as_deref()
    }
}
