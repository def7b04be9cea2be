//! Keeps copies of builds, so that an old one can still play after the bot has been edited.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure, Context, Result};

use super::checksums::{checksum, Build};
use super::files::{common_folder, BotFiles, Content, COPY_MARK};
use super::named::Role;
use super::watch::Stamps;
use crate::support::process::command_line::CommandLine;

/// A copy of one build. It is not pruned while this, or a clone of it, lives.
#[derive(Clone, Debug)]
pub struct KeptCopy {
    /// Runs the copy.
    pub line: CommandLine,
    _lock: Arc<File>,
}

/// Where the original's paths lie in a copy.
struct Layout {
    original: PathBuf,
    copy: PathBuf,
}

impl KeptCopy {
    /// Copies `files` into a folder of their own in `store`. They must still be as `stamps` has
    /// them.
    pub fn make(files: &BotFiles, stamps: &Stamps, store: &Path) -> Result<Self> {
        files.ensure_whole()?;
        ensure_self_contained(files)?;
        let store = std::path::absolute(store)?;
        std::fs::create_dir_all(&store)
            .with_context(|| format!("cannot create {}", store.display()))?;

        // The working folder is mirrored too, so that relative paths lead where they did.
        let working_folder = files.line.folder().canonicalize()?;
        let original = common_folder([&*files.common_folder(), &working_folder].into_iter());
        let places = files.paths().map(|path| path.display().to_string());
        let name =
            checksum(places.chain([Build::of(files).id(), working_folder.display().to_string()]));
        let layout = Layout { original, copy: store.join(name) };
        if !layout.copy.join(COPY_MARK).exists() {
            write_copy(files, stamps, &layout, &working_folder)?;
        }
        ensure!(stamps.changed().is_empty(), "the bot has changed since it was last run");

        let lock = File::open(layout.copy.join(COPY_MARK))?;
        lock.lock_shared()?;
        Ok(Self { line: layout.command(files, &working_folder)?, _lock: Arc::new(lock) })
    }
}

/// Whether `line` runs a kept copy, which never changes.
pub fn is_copy(line: &CommandLine) -> bool {
    line.folder().ancestors().any(|folder| folder.join(COPY_MARK).exists())
}

/// Removes each copy in `store` that is not in use, and that none of `texts` names.
pub fn prune_copies(store: &Path, texts: &[String]) {
    for entry in store.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_copy = name.len() == 8 && name.chars().all(|c| c.is_ascii_hexdigit());
        if !is_copy || texts.iter().any(|text| text.contains(&name)) {
            continue;
        }
        let lock = File::open(entry.path().join(COPY_MARK));
        if lock.is_ok_and(|lock| lock.try_lock().is_err()) {
            continue;
        }
        // A copy that cannot be removed now is tried again next time.
        let _ = std::fs::remove_dir_all(entry.path());
    }
}

impl Layout {
    fn place_of(&self, path: &Path) -> Result<PathBuf> {
        let within = path.strip_prefix(&self.original).ok().filter(|within| within.is_relative());
        Ok(self.copy.join(within.context("the bot's files are on several drives")?))
    }

    /// The original's command, with each path that it names leading into the copy.
    fn command(&self, files: &BotFiles, working_folder: &Path) -> Result<CommandLine> {
        let mut line = files.line.clone();
        for word in &mut line.words {
            *word = self.redirected(word, files)?;
        }
        for (_, value) in &mut line.variables {
            *value = self.redirected(value, files)?;
        }
        let main = files.named.first().filter(|main| main.path.is_file());
        if let (Some(main), false) = (main, files.line.has_program_path()) {
            // A bot that is installed on the PATH.
            if main.path.file_stem() == Path::new(&line.words[0]).file_stem() {
                line.words[0] = self.place_of(&main.path.canonicalize()?)?.display().to_string();
            }
        }
        line.set_folder(&self.place_of(working_folder)?);
        Ok(line)
    }

    fn redirected(&self, word: &str, files: &BotFiles) -> Result<String> {
        let whole = files.line.resolve(word);
        if let (Ok(real), false) = (whole.canonicalize(), word.is_empty()) {
            let is_copied = files.paths().any(|path| path.starts_with(&real));
            let is_direct = Path::new(word).is_relative() && real == normalised(&whole);
            if is_copied && !is_direct && real.starts_with(&self.original) {
                return Ok(self.place_of(&real)?.display().to_string());
            }
            if is_copied {
                return Ok(word.to_owned());
            }
            // An interpreter that lies beside the bot, as in a virtual environment, is not copied.
            if word.contains(std::path::is_separator) {
                return Ok(whole.display().to_string());
            }
        }
        let folder = files.common_folder();
        if folder.parent().is_none() {
            return Ok(word.to_owned());
        }
        let place = self.place_of(&folder)?;
        Ok(word.replace(&*folder.to_string_lossy(), &place.to_string_lossy()))
    }
}

/// `path` with its `.` and `..` worked out, as if it held no symbolic link.
fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == std::path::Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// Writes the copy under another name first, so that nobody finds half of one.
fn write_copy(
    files: &BotFiles,
    stamps: &Stamps,
    layout: &Layout,
    working_folder: &Path,
) -> Result<()> {
    let scratch = tempfile::tempdir_in(layout.copy.parent().unwrap_or(&layout.copy))?;
    let draft = Layout { original: layout.original.clone(), copy: scratch.path().join("copy") };
    std::fs::create_dir_all(draft.place_of(working_folder)?)?;
    for path in files.paths() {
        let place = draft.place_of(path)?;
        std::fs::create_dir_all(place.parent().unwrap_or(&draft.copy))?;
        std::fs::copy(path, &place).with_context(|| format!("cannot copy {}", path.display()))?;
    }
    File::create(draft.copy.join(COPY_MARK))?;
    ensure!(stamps.changed().is_empty(), "the bot changed while it was being copied");
    match std::fs::rename(&draft.copy, &layout.copy) {
        // Another pacscope has just kept the same build.
        Err(_) if layout.copy.join(COPY_MARK).exists() => Ok(()),
        renamed => Ok(renamed?),
    }
}

/// Fails if a script names one of the bot's folders by its full path, since its copy would then
/// reach back to the original.
fn ensure_self_contained(files: &BotFiles) -> Result<()> {
    let mut spellings = Vec::new();
    for named in &files.named {
        let real = named.path.canonicalize()?;
        let reach = match named.role {
            Role::Script => real.parent().unwrap_or(&real),
            _ => &real,
        };
        spellings.extend(full_spellings(reach));
    }
    for (path, content) in &files.files {
        let is_named =
            files.named.iter().any(|named| named.role == Role::Script && named.path == *path);
        if *content != Content::Code && !is_named {
            continue;
        }
        let Ok(text) = std::fs::read_to_string(path) else { continue };
        // Its first line may name an interpreter that lies beside it.
        let mut lines = text.lines().filter(|line| !line.starts_with("#!"));
        if let Some(found) = lines.find_map(|line| spellings.iter().find(|x| line.contains(*x))) {
            bail!("{} has the path {found}, so a copy would run the original", path.display());
        }
    }
    Ok(())
}

/// The ways in which a script may write `path` so that it leads there from anywhere.
fn full_spellings(path: &Path) -> Vec<String> {
    let mut spellings = vec![path.display().to_string()];
    let home = std::env::home_dir().unwrap_or_default();
    if let Ok(within) = path.strip_prefix(home) {
        for home in ["~", "$HOME", "${HOME}", "$HOME\""] {
            spellings.push(format!("{home}/{}", within.display()));
        }
    }
    spellings
}
