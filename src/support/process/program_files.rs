//! The files that a command's program consists of, by which one build is told from the next.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use flate2::Crc;

use super::CommandLine;

/// What an interpreter runs. Other files among the arguments may be ones that the bot writes.
const SCRIPT_EXTENSIONS: [&str; 10] =
    ["dll", "jar", "js", "lua", "php", "pl", "py", "rb", "sh", "ts"];

/// The size and the time of change of each file. It is quicker to take than a checksum.
pub type Stamp = Vec<Option<(u64, SystemTime)>>;

impl CommandLine {
    /// The file that the command runs. If it names none: its Java classes, or else its program on
    /// the PATH.
    pub fn files(&self) -> Vec<PathBuf> {
        let named = Vec::from_iter(self.main_file().map(|index| PathBuf::from(&self.words[index])));
        let found = [named, self.class_files()].into_iter().find(|files| !files.is_empty());
        found.unwrap_or_else(|| self.program_on_path().into_iter().collect())
    }

    /// Which word is the bot's own file: a script, or else the first file that may be a program.
    pub fn main_file(&self) -> Option<usize> {
        let files =
            || self.words.iter().map(Path::new).enumerate().filter(|(_, path)| path.is_file());
        let is_script = |path: &Path| {
            SCRIPT_EXTENSIONS.iter().any(|end| path.extension() == Some(end.as_ref()))
        };
        let is_binary =
            |path: &Path| path.extension().is_none_or(|end| end == "exe" || end == "out");
        let script = files().find(|(_, path)| is_script(path));
        script
            .or_else(|| files().find(|&(index, path)| index == 0 || is_binary(path)))
            .map(|(index, _)| index)
    }

    /// A checksum of the contents of its files.
    pub fn checksum(&self) -> String {
        // A file that cannot be read may still be run, and then only its being there is known.
        checksum(self.files().iter().map(|path| std::fs::read(path).unwrap_or_default()))
    }

    pub fn stamp(&self) -> Stamp {
        let stamp = |path: &PathBuf| {
            path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok()
        };
        self.files().iter().map(stamp).collect()
    }

    /// For `java Player` and `java -cp out Player`: every class in the folder that has the main
    /// one.
    fn class_files(&self) -> Vec<PathBuf> {
        let has_main = |folder: &&Path| {
            self.words.iter().any(|word| folder.join(format!("{word}.class")).is_file())
        };
        let folder = self.words.iter().map(Path::new).chain([Path::new(".")]).find(has_main);
        let entries =
            folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let mut classes: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        classes.retain(|path| path.extension() == Some("class".as_ref()));
        classes.sort();
        classes
    }

    fn program_on_path(&self) -> Option<PathBuf> {
        let name = format!("{}{}", self.words[0], std::env::consts::EXE_SUFFIX);
        let folders = std::env::var_os("PATH")?;
        std::env::split_paths(&folders).map(|folder| folder.join(&name)).find(|path| path.is_file())
    }
}

/// The CRC-32 of all the pieces together, in hexadecimal.
pub fn checksum(pieces: impl Iterator<Item: AsRef<[u8]>>) -> String {
    let mut crc = Crc::new();
    pieces.for_each(|piece| crc.update(piece.as_ref()));
    format!("{:08x}", crc.sum())
}
