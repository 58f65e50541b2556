//! What each file of a crate imports and implements. Code that is only for tests is left out.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Attribute, ItemImpl, ItemMod, ItemUse, Meta, Type, UseTree};

/// From the crate's root, which is the empty one.
pub type ItemPath = Vec<String>;

#[derive(Default)]
pub struct Crate {
    pub modules: BTreeMap<ItemPath, Module>,
}

#[derive(Default)]
pub struct Module {
    pub file: PathBuf,
    /// Every path that it names, as written.
    pub paths: Vec<ItemPath>,
    /// The names that its `use` lines bring in.
    imports: BTreeMap<String, ItemPath>,
    /// The types that it gives methods to, as written.
    pub implements: Vec<ItemPath>,
    children: Vec<String>,
}

impl Crate {
    pub fn read(folder: &Path, root: &str) -> Result<Self, Box<dyn Error>> {
        Self::parse(folder, root, &|file| std::fs::read_to_string(file).ok())
    }

    pub fn parse(
        folder: &Path,
        root: &str,
        read: &dyn Fn(&Path) -> Option<String>,
    ) -> Result<Self, Box<dyn Error>> {
        let (mut code, mut waiting) = (Self::default(), vec![ItemPath::new()]);
        while let Some(path) = waiting.pop() {
            let stem = folder.join(path.join("/"));
            let files = if path.is_empty() {
                vec![folder.join(root)]
            } else {
                vec![stem.with_extension("rs"), stem.join("mod.rs")]
            };
            let found = files.into_iter().find_map(|file| Some((read(&file)?, file)));
            let (text, file) = found.ok_or_else(|| format!("{} cannot be read", stem.display()))?;
            let syntax =
                syn::parse_file(&text).map_err(|error| format!("{}: {error}", file.display()))?;
            let mut module = Module { file, ..Module::default() };
            module.visit_file(&syntax);
            waiting.extend(
                module
                    .children
                    .iter()
                    .map(|child| [&path[..], std::slice::from_ref(child)].concat()),
            );
            code.modules.insert(path, module);
        }
        Ok(code)
    }

    /// Where `path` leads when it is written in the module `from`, through any `use` lines on the
    /// way. The path of something in another crate leads into `from` itself.
    pub fn resolve(&self, from: &[String], path: &[String]) -> ItemPath {
        let mut place = from.to_vec();
        for name in path {
            let import = self.modules.get(&place).and_then(|module| module.imports.get(name));
            match (name.as_str(), import.filter(|import| import[0] != *name)) {
                ("crate", _) => place.clear(),
                ("super", _) => _ = place.pop(),
                ("self", _) => {}
                (_, Some(import)) => place = self.resolve(&place, import),
                (_, None) => place.push(name.clone()),
            }
        }
        place
    }
}

impl Module {
    fn add_imports(&mut self, mut path: ItemPath, tree: &UseTree) {
        let (ident, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_imports(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_imports(path.clone(), tree));
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(leaf) => (&leaf.ident, &leaf.ident),
            UseTree::Rename(leaf) => (&leaf.ident, &leaf.rename),
        };
        path.extend((ident != "self").then(|| ident.to_string()));
        let name = if name == "self" {
            path.last().cloned().unwrap_or_default()
        } else {
            name.to_string()
        };
        self.paths.push(path.clone());
        self.imports.insert(name, path);
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let is_test = |meta: &Meta| matches!(meta, Meta::List(list) if list.path.is_ident("cfg") && list.tokens.to_string() == "test");
    attributes.iter().any(|attribute| is_test(&attribute.meta))
}

fn names(path: &syn::Path) -> ItemPath {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !is_for_tests(&item.attrs) {
            self.children.extend(item.content.is_none().then(|| item.ident.to_string()));
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_imports(Vec::new(), &item.tree);
    }

    fn visit_item_impl(&mut self, item: &ItemImpl) {
        if let Type::Path(own) = &*item.self_ty {
            self.implements.push(names(&own.path));
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name was imported by a `use` line, or is a variable's.
        self.paths.extend(Some(names(path)).filter(|names| names.len() > 1));
        visit::visit_path(self, path);
    }

    fn visit_vis_restricted(&mut self, _: &syn::VisRestricted) {}
}
