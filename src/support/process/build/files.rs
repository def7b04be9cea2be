//! Lists the files that a bot is made of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};
use ignore::WalkBuilder;
use same_file::Handle;

use super::named::{head, is_pacscope_file, named_by, Named, Role, FILES_VARIABLE};
use crate::support::config::config_folder;
use crate::support::process::command_line::CommandLine;

/// The most that a bot's folders may hold. A bot that lies in a home folder is over both.
const MAX_ENTRIES: usize = 5_000;
const MAX_BYTES: u64 = 100 << 20;

/// Logs and caches, which are left out even where no `.gitignore` names them.
const OUTPUT_EXTENSIONS: [&str; 3] = ["log", "pyc", "tmp"];
/// Whatever the command names, a file of these kinds is code.
const CODE_EXTENSIONS: [&str; 5] = ["class", "py", "js", "mjs", "cjs"];

/// The file by which a kept copy is known. It is locked while the copy is in use.
pub(super) const COPY_MARK: &str = ".pacscope-lock";

/// The files of one command, as they are now.
#[derive(Clone, Debug)]
pub struct BotFiles {
    pub line: CommandLine,
    /// By their real paths.
    pub(super) files: BTreeMap<PathBuf, Content>,
    pub(super) named: Vec<Named>,
    /// The folder that holds too much to be a bot. Only the code directly in it is listed then.
    oversized: Option<PathBuf>,
    /// The files that the bot was seen to write, each by its [`output_key`].
    outputs: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// What the command runs, and the files of the same kind.
    Code,
    /// Anything else. The bot may read it, or have nothing to do with it.
    Data,
}

impl BotFiles {
    pub fn of(line: &CommandLine) -> Self {
        Self::list(line.clone(), BTreeSet::new())
    }

    /// The files of the same command, looked for again.
    pub fn relisted(&self) -> Self {
        Self::list(self.line.clone(), self.outputs.clone())
    }

    /// Leaves out the files that the bot itself writes, and those that differ only in a number.
    pub fn without_outputs(&self, outputs: &[PathBuf]) -> Self {
        Self::list(self.line.clone(), outputs.iter().map(|path| output_key(path)).collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// The files that are not code, any of which might be the bot's own output.
    pub fn data_paths(&self) -> impl Iterator<Item = &Path> {
        self.paths().filter(|&path| self.files[path] == Content::Data)
    }

    /// Says so if a folder holds too much to tell the bot's files from the rest.
    pub fn excess(&self) -> Option<String> {
        Some(format!(
            "{} holds over {MAX_ENTRIES} files or {} MiB. Give the bot a folder of its own, or {}",
            self.oversized.as_ref()?.display(),
            MAX_BYTES >> 20,
            advice_to_name_files()
        ))
    }

    /// Fails unless these are all of the bot's files.
    pub(super) fn ensure_whole(&self) -> Result<()> {
        if let Some(excess) = self.excess() {
            bail!("{excess}");
        }
        if let Some(missing) = self.named.iter().find(|named| !named.path.exists()) {
            bail!("there is no file {}", missing.path.display());
        }
        ensure!(!self.files.is_empty(), "its command has no file; {}", advice_to_name_files());
        Ok(())
    }

    /// The innermost folder that holds all the files.
    pub(super) fn common_folder(&self) -> PathBuf {
        common_folder(self.paths().filter_map(Path::parent))
    }

    fn list(line: CommandLine, outputs: BTreeSet<String>) -> Self {
        let named = named_by(&line);
        let mut listing =
            Self { line, files: BTreeMap::new(), named: named.clone(), oversized: None, outputs };
        for Named { path, role } in &named {
            let Ok(real) = path.canonicalize() else { continue };
            match role {
                Role::Folder | Role::WholeFolder => listing.add_folder(&real, *role),
                Role::Script => listing.add_folder(real.parent().unwrap_or(&real), Role::Folder),
                Role::File | Role::Argument => {}
            }
            if real.is_file() {
                listing.add_named_file(real, *role);
            }
        }
        listing
    }

    /// A file that is named belongs to the bot even if git ignores it.
    fn add_named_file(&mut self, path: PathBuf, role: Role) {
        let is_main = !self.files.values().any(|&content| content == Content::Code);
        if role == Role::File || is_main || self.is_code(&path) {
            self.files.insert(path, Content::Code);
        } else if !self.outputs.contains(&output_key(&path)) {
            self.files.insert(path, Content::Data);
        }
    }

    fn add_folder(&mut self, folder: &Path, role: Role) {
        let mut walk = walk_of(folder, role);
        if let Some(paths) = self.files_within_limits(&walk) {
            for path in paths {
                let content = if self.is_code(&path) { Content::Code } else { Content::Data };
                self.files.entry(path).or_insert(content);
            }
            return;
        }
        self.oversized = Some(folder.to_owned());
        for entry in walk.max_depth(Some(1)).build().flatten().take(MAX_ENTRIES) {
            if self.is_code(entry.path()) && entry.path().is_file() {
                self.files.insert(entry.into_path(), Content::Code);
            }
        }
    }

    fn files_within_limits(&self, walk: &WalkBuilder) -> Option<Vec<PathBuf>> {
        let mut paths = Vec::new();
        let mut bytes = 0;
        for (count, entry) in walk.build().flatten().enumerate() {
            let path = entry.into_path();
            if path.is_file() && (self.is_code(&path) || !self.is_output(&path)) {
                bytes += path.metadata().map_or(0, |file| file.len());
                paths.push(path);
            }
            if count > MAX_ENTRIES || bytes > MAX_BYTES {
                return None;
            }
        }
        Some(paths)
    }

    fn is_code(&self, path: &Path) -> bool {
        let Some(extension) = path.extension() else { return false };
        let main_script = self.named.iter().find(|named| named.role == Role::Script);
        CODE_EXTENSIONS.iter().any(|code| extension == *code)
            || main_script.is_some_and(|script| script.path.extension() == Some(extension))
    }

    fn is_output(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        OUTPUT_EXTENSIONS.iter().any(|output| extension == *output)
            || self.outputs.contains(&output_key(path))
            || is_pacscope_file(&head(path))
            || is_our_own_output(path)
    }
}

fn advice_to_name_files() -> String {
    format!("name its files, as in \"cmd:{FILES_VARIABLE}=bot.py,lib python3 bot.py\"")
}

/// The innermost folder that holds all these folders.
pub(super) fn common_folder<'a>(mut folders: impl Iterator<Item = &'a Path>) -> PathBuf {
    let mut common = folders.next().map(Path::to_owned).unwrap_or_default();
    for folder in folders {
        while !folder.starts_with(&common) && common.pop() {}
    }
    common
}

/// It passes over pacscope's own folders, which may lie among a bot's files.
fn walk_of(folder: &Path, role: Role) -> WalkBuilder {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(role != Role::WholeFolder).hidden(true);
    walk.require_git(false).follow_links(true);
    let config = config_folder().ok().and_then(|config| config.canonicalize().ok());
    walk.filter_entry(move |entry| {
        let path = entry.path();
        let is_ours = config.as_deref() == Some(path) || path.join(COPY_MARK).exists();
        entry.depth() == 0 || !is_ours
    });
    walk
}

/// Whether our stdout or stderr goes to this file, as after `> report.txt`.
fn is_our_own_output(path: &Path) -> bool {
    let Ok(file) = Handle::from_path(path) else { return false };
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|stream| stream == file)
}

/// A path without the digits of its last part, which are often a time or a process's number.
fn output_key(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(name.replace(|c: char| c.is_ascii_digit(), "")).display().to_string()
}
