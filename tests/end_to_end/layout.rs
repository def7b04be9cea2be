//! Holds the source to the layering of `docs/architecture.md`.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::sandbox::project_file;

const LAYERS: [&str; 9] =
    ["game", "bot", "support", "replay", "analysis", "arena", "bundle", "app", "cli"];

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

/// The module that a file is, as a path from `src`.
fn module_of(path: &Path) -> Vec<String> {
    let inner = path.strip_prefix(project_file("src")).unwrap().with_extension("");
    inner
        .iter()
        .map(|name| name.to_string_lossy().into_owned())
        .filter(|name| name != "mod")
        .collect()
}

/// The paths that a file names through `crate::` or `super::`, each from `src`.
fn imports_of(path: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path).unwrap();
    let resolve = |word: &str| {
        let mut names = word.split("::").filter(|name| !name.is_empty()).peekable();
        let mut resolved =
            if names.next_if_eq(&"crate").is_some() { Vec::new() } else { module_of(path) };
        while names.next_if_eq(&"super").is_some() {
            resolved.pop();
        }
        resolved.extend(names.map(str::to_owned));
        resolved
    };
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    words
        .filter(|word| word.starts_with("crate::") || word.starts_with("super::"))
        .map(resolve)
        .collect()
}

/// The files of one folder may use each other freely.
#[test]
fn folders_do_not_import_each_other_in_a_cycle() {
    let root = PathBuf::from(project_file("src"));
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for path in sources(&root) {
        let module = module_of(&path);
        for import in imports_of(&path) {
            // Where the two paths part, they lead into two members of one folder.
            let depth =
                module.iter().zip(&import).take_while(|(ours, theirs)| ours == theirs).count();
            let folder = |names: &[String]| {
                Some(names.get(..=depth)?.join("/")).filter(|name| root.join(name).is_dir())
            };
            if let Some((user, used)) = folder(&module).zip(folder(&import)) {
                uses.entry(user).or_default().insert(used);
            }
        }
    }
    assert!(uses["bot/plan"].contains("bot/search"));
    let is_leaf = |uses: &BTreeMap<String, BTreeSet<String>>, name: &String| {
        uses[name].iter().all(|used| !uses.contains_key(used))
    };
    while let Some(leaf) = uses.keys().find(|name| is_leaf(&uses, name)).cloned() {
        uses.remove(&leaf);
    }
    assert!(uses.is_empty(), "there is a cycle among {uses:?}");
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
