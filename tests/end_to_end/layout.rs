//! Holds the source to the layering of `docs/architecture.md`.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::Visit;
use syn::{UseName, UseRename, UseTree};

use crate::sandbox::project_file;

const LAYERS: [&str; 10] =
    ["game", "bot", "support", "replay", "analysis", "arena", "bundle", "site", "app", "cli"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_says_what_it_is_for_and_imports_only_from_the_layers_before_its_own() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for path in sources(Path::new(&project_file(&format!("src/{layer}")))) {
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(text.starts_with("//! "), "{} has no opening comment", path.display());
            for later in &LAYERS[index + 1..] {
                assert!(
                    !text.contains(&format!("crate::{later}")),
                    "{} imports {later}",
                    path.display()
                );
            }
        }
    }
}

/// A module, as its names from `src`.
type Module = Vec<String>;
/// For each file or folder, the others in its folder that it imports.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn module_of(path: &Path) -> Module {
    let inner = path.strip_prefix(project_file("src")).unwrap().with_extension("");
    let names = inner.iter().map(|name| name.to_string_lossy().into_owned());
    names.filter(|name| name != "mod").collect()
}

fn is_module(names: &[String]) -> bool {
    let path = PathBuf::from(project_file(&format!("src/{}", names.join("/"))));
    // Some file systems ignore case, and a type is often named after its module.
    let is_lower_case = names.iter().all(|name| !name.contains(char::is_uppercase));
    is_lower_case && (path.is_dir() || path.with_extension("rs").is_file())
}

/// Collects the paths that a file names, in its imports and in its code, but not in its tests.
#[derive(Default)]
struct Paths {
    prefix: Vec<String>,
    found: Vec<Vec<String>>,
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    /// `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_use_tree(&mut self, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => {
                self.prefix.push(path.ident.to_string());
                self.visit_use_tree(&path.tree);
                self.prefix.pop();
            }
            UseTree::Name(UseName { ident }) | UseTree::Rename(UseRename { ident, .. }) => {
                self.found.push([&self.prefix[..], &[ident.to_string()]].concat());
            }
            UseTree::Glob(_) => self.found.push(self.prefix.clone()),
            UseTree::Group(group) => self.visit_use_group(group),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.found.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

/// The module of ours that `path` leads into, when it is written in `module`.
fn resolve(module: &Module, path: &[String]) -> Module {
    let mut resolved = module.clone();
    for name in path {
        match name.as_str() {
            "crate" => resolved.clear(),
            "self" => {}
            "super" => resolved.truncate(resolved.len() - 1),
            _ if is_module(&[&resolved[..], std::slice::from_ref(name)].concat()) => {
                resolved.push(name.clone());
            }
            _ => break,
        }
    }
    resolved
}

/// The member of the folder at `depth` that `module` lies in. A folder's `mod.rs` is a member too.
fn member(module: &Module, depth: usize) -> String {
    match module.get(..=depth) {
        Some(names) => names.join("/"),
        None => module.join("/") + "/mod",
    }
}

fn import_graph() -> Graph {
    let mut graph = Graph::new();
    for file in sources(Path::new(&project_file("src"))) {
        let module = module_of(&file);
        if module.iter().any(|name| name == "tests") {
            continue;
        }
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap());
        for path in paths.found {
            let used = resolve(&module, &path);
            if used != module {
                // Where the two part, they lead into two members of one folder.
                let depth = module.iter().zip(&used).take_while(|(a, b)| a == b).count();
                graph.entry(member(&module, depth)).or_default().insert(member(&used, depth));
            }
        }
    }
    graph
}

fn is_on_a_cycle(graph: &Graph, start: &String) -> bool {
    let mut reached = BTreeSet::new();
    let mut frontier = vec![start];
    while let Some(name) = frontier.pop() {
        for used in graph.get(name).into_iter().flatten() {
            if reached.insert(used) {
                frontier.push(used);
            }
        }
    }
    reached.contains(start)
}

#[test]
fn no_files_or_folders_import_each_other_in_a_cycle() {
    let mut graph = import_graph();
    let on_cycles: Vec<_> = graph.keys().filter(|name| is_on_a_cycle(&graph, name)).collect();
    assert!(on_cycles.is_empty(), "there are cycles among {on_cycles:#?}");

    // It sees imports between folders, between files and from a `mod.rs`.
    for (user, used) in [
        ("bot/plan", "bot/search"),
        ("bot/search/searcher", "bot/search/problem"),
        ("bot/weights/mod", "bot/weights/table"),
    ] {
        graph.entry(used.to_owned()).or_default().insert(user.to_owned());
        assert!(is_on_a_cycle(&graph, &user.to_owned()), "{user}");
    }
}

/// `cargo install` leaves the tests' dependencies out, and fails on a feature that names one.
#[test]
fn no_feature_names_a_dependency_of_the_tests() {
    let manifest = std::fs::read_to_string(project_file("Cargo.toml")).unwrap();
    let table = |name| manifest.split(name).nth(1).unwrap().split("\n[").next().unwrap();
    let names: Vec<&str> = table("[dev-dependencies]")
        .lines()
        .filter_map(|line| Some(line.split_once(" = ")?.0))
        .collect();
    assert!(names.contains(&"egui_kittest"));
    assert!(!names.iter().any(|name| table("[features]").contains(name)));
}
