//! Where content files come from: the copy of `assets/` inside the program, a folder like it, or a
//! bundle that a host has sent.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::unused::not_used;
use crate::{Bundle, ContentError, Document};

static STOCK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

const LONGEST_NAME: usize = 32;

/// A file's name, and its text or why that cannot be had.
type Entry = (String, Result<Document, ContentError>);

pub(crate) enum Folder<'a> {
    Stock,
    Disk(&'a Path),
    Sent(&'a Bundle),
}

impl Folder<'_> {
    pub fn file(&self, path: impl AsRef<Path>) -> Result<Document, ContentError> {
        let path = path.as_ref();
        match self {
            Self::Disk(root) => Document::open(&root.join(path)),
            Self::Sent(bundle) if let Some(text) = bundle.own_text(path) => {
                Ok(Document::new(path.display().to_string(), text))
            }
            Self::Stock | Self::Sent(_) => {
                let text = STOCK.get_file(path).and_then(|file| file.contents_utf8());
                let text = text.ok_or_else(|| {
                    ContentError::new(path.display(), "is not among the stock files")
                })?;
                Ok(Document::new(path.display().to_string(), text))
            }
        }
    }

    /// Every `NAME.ron` in `subfolder`, by name, without hidden files. Of two files with one name,
    /// such as `a.ron` and `a.RON`, one goes into `unused`.
    pub fn files_in(
        &self,
        subfolder: &str,
        count: RangeInclusive<usize>,
        unused: &mut Vec<ContentError>,
    ) -> Result<Vec<Entry>, ContentError> {
        if count.contains(&0) && matches!(self, Self::Disk(root) if !root.join(subfolder).exists())
        {
            return Ok(Vec::new());
        }
        let (shown_path, mut paths) = self.list(subfolder)?;
        paths.retain(|path| is_ron(path) && !stem(path).starts_with('.'));
        paths.sort();
        let mut by_name = BTreeMap::new();
        for path in &paths {
            if let Some(twin) = by_name.insert(stem(path), path) {
                let used = path.file_name().unwrap_or_default().display();
                let why = format!("{used} has the same name; rename or remove one of them");
                unused.push(not_used(&shown_path.join(twin.file_name().unwrap_or_default()), why));
            }
        }
        let paths: Vec<_> =
            paths.iter().filter(|path| by_name.get(&stem(path)) == Some(path)).collect();
        if !count.contains(&paths.len()) {
            let message = format_args!(
                "has {} .ron files; it needs {} to {}",
                paths.len(),
                count.start(),
                count.end()
            );
            return Err(ContentError::new(shown_path.display(), message));
        }
        Ok(paths
            .iter()
            .map(|path| (stem(path), name_of(path).and_then(|_| self.file(path))))
            .collect())
    }

    /// The subfolder's path for messages, and its entries relative to the root.
    fn list(&self, subfolder: &str) -> Result<(PathBuf, Vec<PathBuf>), ContentError> {
        let root = match self {
            Self::Disk(root) => root,
            Self::Stock => {
                let files = STOCK.get_dir(subfolder).into_iter().flat_map(Dir::files);
                return Ok((subfolder.into(), files.map(|file| file.path().to_owned()).collect()));
            }
            Self::Sent(bundle) => {
                let paths =
                    bundle.paths().filter(|path| path.parent() == Some(Path::new(subfolder)));
                return Ok((subfolder.into(), paths.map(Path::to_owned).collect()));
            }
        };
        let shown_path = root.join(subfolder);
        let entries = shown_path.read_dir().and_then(|entries| {
            entries
                .map(|entry| Ok(Path::new(subfolder).join(entry?.file_name())))
                .collect::<Result<Vec<_>, _>>()
        });
        let entries = entries.map_err(|error| {
            ContentError::new(shown_path.display(), format_args!("cannot be read: {error}"))
        })?;
        Ok((shown_path, entries))
    }
}

/// What the fighter or arena in the file at `path` is called.
pub(crate) fn name_of(path: &Path) -> Result<String, ContentError> {
    let name = stem(path);
    match name.chars().count() {
        0 => Err(ContentError::new(path.display(), "has no name; call it NAME.ron")),
        1..=LONGEST_NAME => Ok(name),
        _ => {
            let message = format!("has too long a name; use at most {LONGEST_NAME} characters");
            Err(ContentError::new(path.display(), message))
        }
    }
}

pub(crate) fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
