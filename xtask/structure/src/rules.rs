//! The rules. Each gives its faults in words.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::source::{Crate, ItemPath};

const MOST_FILES_FOR_A_TYPE: usize = 2;

/// For each import, the two sibling modules that it goes between, and a file that makes it. A
/// module stands for all that is inside it, and what goes between a module and its own children is
/// left out.
fn imports(code: &Crate) -> BTreeMap<(ItemPath, ItemPath), &Path> {
    let paths = code
        .modules
        .iter()
        .flat_map(|(from, module)| module.paths.iter().map(move |path| (from, module, path)));
    let between = paths.filter_map(|(from, module, path)| {
        let to = code.resolve(from, path);
        let fork = from.iter().zip(&to).position(|(one, other)| one != other)?;
        let siblings = (from[..=fork].to_vec(), to[..=fork].to_vec());
        code.modules.contains_key(&siblings.1).then_some((siblings, &*module.file))
    });
    between.collect()
}

pub fn against_layers(code: &Crate, layers: &[&[&str]]) -> Vec<String> {
    let layer =
        |module: &ItemPath| layers.iter().position(|layer| layer.contains(&module[0].as_str()));
    let unplaced = code.modules.iter().filter(|(path, _)| path.len() == 1 && layer(path).is_none());
    let unplaced = unplaced
        .map(|(_, module)| format!("{} has no layer in xtask/structure", module.file.display()));
    let backward = imports(code)
        .into_iter()
        .filter(|((from, to), _)| from.len() == 1 && layer(to) >= layer(from));
    let backward = backward.map(|((from, to), file)| {
        format!(
            "{}: `{}` imports `{}`, which is not in an earlier layer",
            file.display(),
            from[0],
            to[0]
        )
    });
    unplaced.chain(backward).collect()
}

/// Modules that import each other, directly or through others.
pub fn circles(code: &Crate) -> Vec<String> {
    let imports = imports(code);
    let leads_to = |start: &ItemPath, goal: &ItemPath| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(module) = waiting.pop() {
            waiting.extend(
                imports
                    .keys()
                    .filter(|(from, to)| from == module && seen.insert(to))
                    .map(|(_, to)| to),
            );
        }
        seen.contains(goal)
    };
    let circular = imports.iter().filter(|((from, to), _)| leads_to(to, from));
    circular
        .map(|((_, to), file)| {
            format!("{} imports `{}`, which leads back to it", file.display(), to.join("::"))
        })
        .collect()
}

pub fn scattered_types(code: &Crate) -> Vec<String> {
    let mut files = BTreeMap::<_, BTreeSet<_>>::new();
    for (path, module) in &code.modules {
        for own in &module.implements {
            files
                .entry(code.resolve(path, own))
                .or_default()
                .insert(module.file.display().to_string());
        }
    }
    let scattered = files.into_iter().filter(|(_, files)| files.len() > MOST_FILES_FOR_A_TYPE);
    scattered
        .map(|(own, files)| {
            format!("`{}` has methods in more than two files: {files:?}", own.join("::"))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(files: &[(&str, &str)]) -> Crate {
        let read = |file: &Path| {
            files
                .iter()
                .find(|(name, _)| Path::new(name) == file)
                .map(|(_, text)| (*text).to_owned())
        };
        Crate::parse(Path::new(""), "lib.rs", &read).unwrap()
    }

    #[test]
    fn an_import_from_a_later_layer_is_found_however_it_is_written() {
        let faults = |low| {
            let code = code(&[
                ("lib.rs", "mod low; mod high; pub use high::Top;"),
                ("low.rs", low),
                ("high.rs", "use crate::low;"),
            ]);
            against_layers(&code, &[&["low"], &["high"]]).len()
        };
        let backward = [
            "use crate::high::Top;",
            "use super::{high as up};",
            "use crate::Top;",
            "fn f() { crate::high::g() }",
        ];
        assert_eq!(backward.map(faults), [1; 4]);
        assert_eq!(
            ["use std::high;", "#[cfg(test)] mod tests { use crate::high; }"].map(faults),
            [0; 2]
        );
    }

    #[test]
    fn a_module_with_no_layer_is_a_fault() {
        assert_eq!(against_layers(&code(&[("lib.rs", "mod new;"), ("new.rs", "")]), &[]).len(), 1);
    }

    #[test]
    fn a_circle_is_found_through_a_third_module_and_a_parents_export() {
        let faults = |last| {
            let parent = ("hud/mod.rs", "mod a; mod b; mod c; pub use a::A; struct Shared;");
            let ring = [
                ("hud/a.rs", "use super::b;"),
                ("hud/b.rs", "use crate::hud::c::C;"),
                ("hud/c.rs", last),
            ];
            circles(&code(&[&[("lib.rs", "mod hud;"), parent], &ring[..]].concat())).len()
        };
        assert_eq!(["use super::A;", "use super::Shared;"].map(faults), [3, 0]);
    }

    #[test]
    fn a_type_may_have_methods_in_two_files_and_not_in_three() {
        let faults = |last| {
            let files = [
                ("lib.rs", "mod a; mod b; struct T; impl T {}"),
                ("a.rs", "use super::T; impl T {}"),
                ("b.rs", last),
            ];
            scattered_types(&code(&files)).len()
        };
        assert_eq!(["impl crate::T {}", "struct T; impl T {}"].map(faults), [1, 0]);
    }
}
