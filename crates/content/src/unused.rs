//! Finds what lies in a content folder, was meant to be read, and is not.
//!
//! Invariant: what does not look like content, such as notes, scenarios and hidden files, gets no
//! warning.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::error::nearest_name;
use crate::folder::{Folder, is_ron, stem};
use crate::kind::FileKind;
use crate::{ContentError, Document};

/// The warning that the file or folder at `path` is skipped.
pub(crate) fn not_used(path: &Path, why: impl Display) -> ContentError {
    ContentError::new(path.display(), format_args!("is not used, since {why}"))
}

/// A warning for each misnamed or misplaced file and subfolder under `root`.
pub(crate) fn find(root: &Path) -> Vec<ContentError> {
    let subfolders: Vec<_> = FileKind::ALL.into_iter().filter_map(FileKind::subfolder).collect();
    let mut unused = Vec::new();
    for path in entries(root) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !path.is_dir() {
            unused.extend(misplaced_file(root, &path));
        } else if let Some(meant) = nearest_name(&name, &subfolders)
            && !is_same(&path, &root.join(meant))
        {
            unused.push(not_used(
                &path,
                format_args!("the folder must be called {meant}; rename it"),
            ));
        }
    }
    for subfolder in subfolders {
        for path in entries(&root.join(subfolder)) {
            if entries(&path).iter().any(|inner| is_ron(inner)) {
                let why = format!("only files directly in {subfolder} are read; move its files up");
                unused.push(not_used(&path, why));
            } else if !is_ron(&path) {
                unused.extend(wrong_ending(&path));
            }
        }
    }
    unused.extend(looks_of_nothing(root, FileKind::FighterLook, FileKind::Fighter));
    unused.extend(looks_of_nothing(root, FileKind::ArenaLook, FileKind::Arena));
    unused
}

/// The entries of `folder`, sorted, without hidden files and editors' backups.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let is_shown = |name: &str| !name.starts_with(['.', '#']) && !name.ends_with('~');
    let all = folder.read_dir().into_iter().flatten().flatten();
    let shown = all.filter(|entry| is_shown(&entry.file_name().to_string_lossy()));
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Whether two paths lead to one file, as `Items` and `items` do where case does not matter.
fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().ok() == other.canonicalize().ok()
}

fn kind_of(path: &Path) -> Option<FileKind> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return None;
    }
    FileKind::of(Document::open(path).ok()?.text())
}

/// The warning for a file of content at the top of the folder, where only `tuning.ron` belongs.
fn misplaced_file(root: &Path, path: &Path) -> Option<ContentError> {
    let kind = kind_of(path).filter(|kind| *kind != FileKind::Scenario)?;
    let home = kind.path(stem(path).trim_end_matches(".ron"));
    if is_same(path, &root.join(&home)) {
        return None;
    }
    Some(not_used(path, format_args!("{kind} is read only as {home}; rename or move it")))
}

/// The warning for a file of content whose name does not end in `.ron`.
fn wrong_ending(path: &Path) -> Option<ContentError> {
    let stem = stem(path);
    // An editor may add an ending of its own, and hide it.
    let name = if is_ron(Path::new(&stem)) {
        stem
    } else {
        kind_of(path)?;
        format!("{stem}.ron")
    };
    Some(not_used(path, format_args!("its name does not end in .ron; rename it to {name}")))
}

/// A warning for each `look` that is named after no `owner`. One with the name of a stock look gets
/// none, since owners that have no look borrow those.
fn looks_of_nothing(root: &Path, look: FileKind, owner: FileKind) -> Vec<ContentError> {
    let files = |kind: FileKind| {
        let folder = root.join(kind.subfolder().unwrap_or_default());
        entries(&folder).into_iter().filter(|path| is_ron(path))
    };
    let owners: Vec<_> = files(owner).map(|path| stem(&path)).collect();
    let owners: Vec<_> = owners.iter().map(String::as_str).collect();
    let mut unused = Vec::new();
    for path in files(look) {
        let name = stem(&path);
        if owners.contains(&&*name) || Folder::Stock.file(look.path(&name)).is_ok() {
            continue;
        }
        let advice = match nearest_name(&name, &owners) {
            Some(meant) => format!("did you mean {meant}.ron?"),
            None => format!("name it after {owner}"),
        };
        unused.push(not_used(&path, format_args!("there is no {}; {advice}", owner.path(&name))));
    }
    unused
}
