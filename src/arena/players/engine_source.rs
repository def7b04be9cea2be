//! The linked engine's own source, which names its build and which a submission is cut from.

use std::sync::LazyLock;

use include_dir::{include_dir, Dir};

use crate::support::process::checksum;

// These files are also modules of this crate, so editing, adding or removing one rebuilds the copy.
pub static ENGINE_SOURCES: [(&str, Dir); 2] = [
    ("game", include_dir!("$CARGO_MANIFEST_DIR/src/game")),
    ("bot", include_dir!("$CARGO_MANIFEST_DIR/src/bot")),
];

/// The linked engine's version and the checksum of its source, as in `0.2.0+1a2b3c4d`.
pub fn engine_build() -> &'static str {
    static BUILD: LazyLock<String> = LazyLock::new(|| {
        let sources = ENGINE_SOURCES.iter().flat_map(|(_, folder)| sources_in(folder));
        format!("{}+{}", env!("CARGO_PKG_VERSION"), checksum(sources))
    });
    &BUILD
}

/// The text of every file but the tests, without the line ends that a checkout may change.
fn sources_in(folder: &'static Dir) -> Vec<&'static str> {
    let own = folder.files().filter_map(|file| file.contents_utf8()).flat_map(str::lines);
    let inner = folder.dirs().filter(|inner| !inner.path().ends_with("tests")).flat_map(sources_in);
    own.chain(inner).collect()
}
