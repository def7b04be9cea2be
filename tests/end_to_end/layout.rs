//! Holds the source to the layering of `docs/architecture.md`.
#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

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
