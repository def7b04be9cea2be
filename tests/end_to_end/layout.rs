//! Holds the source to the layering of `docs/architecture.md`.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::sandbox::project_file;

const LAYERS: [&str; 8] = ["game", "bot", "replay", "analysis", "arena", "bundle", "app", "cli"];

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
                assert!(!text.contains(&format!("crate::{later}")), "{} imports {later}", path.display());
            }
        }
    }
}

/// Whether `text` has a path that leads from `parent` into `module`.
fn imports(text: &str, parent: &str, module: &str) -> bool {
    text.split(parent).skip(1).any(|rest| {
        let paths = rest
            .strip_prefix('{')
            .map_or(vec![rest], |list| list.split('}').next().unwrap().split(',').collect());
        paths
            .iter()
            .any(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next() == Some(module))
    })
}

#[test]
fn the_modules_of_a_layer_do_not_import_each_other_in_a_cycle() {
    for layer in LAYERS {
        let folder = PathBuf::from(project_file(&format!("src/{layer}")));
        // Each module's text, in which every path to a sibling starts in the same way.
        let mut modules: BTreeMap<String, String> = BTreeMap::new();
        for path in sources(&folder) {
            let inner = path.strip_prefix(&folder).unwrap().with_extension("");
            let mut text =
                std::fs::read_to_string(&path).unwrap().replace(&format!("crate::{layer}::"), "sibling::");
            if inner.iter().count() == 1 || inner.ends_with("mod") {
                text = text.replace("super::", "sibling::");
            }
            *modules.entry(inner.iter().next().unwrap().to_string_lossy().into()).or_default() += &text;
        }
        let imports_another = |name: &String, modules: &BTreeMap<String, String>| {
            modules.keys().any(|other| other != name && imports(&modules[name], "sibling::", other))
        };
        while let Some(leaf) = modules.keys().find(|name| !imports_another(name, &modules)).cloned() {
            modules.remove(&leaf);
        }
        assert!(modules.is_empty(), "{layer} has a cycle among {:?}", modules.keys());
    }
}

/// `cargo install` leaves the tests' dependencies out, and fails on a feature that names one.
#[test]
fn no_feature_names_a_dependency_of_the_tests() {
    let manifest = std::fs::read_to_string(project_file("Cargo.toml")).unwrap();
    let table = |name| manifest.split(name).nth(1).unwrap().split("\n[").next().unwrap();
    let names: Vec<&str> =
        table("[dev-dependencies]").lines().filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    assert!(names.contains(&"egui_kittest"));
    assert!(!names.iter().any(|name| table("[features]").contains(name)));
}
