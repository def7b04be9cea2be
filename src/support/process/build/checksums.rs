//! Tells one build of a bot from another, by the contents of its files.

use std::collections::BTreeMap;
use std::path::Path;

use flate2::Crc;
use serde::{Deserialize, Serialize};

use super::files::{BotFiles, Content};

/// The checksums of a bot's files at one time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredBuild", into = "StoredBuild")]
pub struct Build {
    /// Of all its code together.
    code: String,
    /// Of each other file, by its path within the bot.
    data: BTreeMap<String, String>,
}

/// What sets one build apart from another.
#[derive(Debug, PartialEq, Eq)]
pub enum Difference<'a> {
    Code,
    Data(&'a str),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredBuild {
    Code(String),
    WithData { code: String, data: BTreeMap<String, String> },
}

impl Build {
    pub fn of(files: &BotFiles) -> Self {
        let folder = files.common_folder();
        let mut code = Vec::new();
        let mut data = BTreeMap::new();
        for (path, content) in &files.files {
            // A file that cannot be read may still be run, and then only its being there is known.
            let bytes = std::fs::read(path).unwrap_or_default();
            if *content == Content::Code {
                code.push(bytes);
            } else if !bytes.is_empty() {
                data.insert(name_within(&folder, path), checksum([bytes]));
            }
        }
        Self { code: checksum(code), data }
    }

    /// A build that is known by the checksum of its code alone.
    pub fn of_code(code: String) -> Self {
        Self { code, data: BTreeMap::new() }
    }

    /// Eight characters that name this build.
    pub fn id(&self) -> String {
        let data = self.data.iter().flat_map(|(name, checksum)| [name, checksum]);
        checksum([&self.code].into_iter().chain(data))
    }

    /// A data file that only one of the two has is no difference. Reports and notes come and go
    /// beside a bot, and code that begins to read a new file has changed itself.
    pub fn difference(&self, other: &Self) -> Option<Difference<'_>> {
        if self.code != other.code {
            return Some(Difference::Code);
        }
        for (name, checksum) in &self.data {
            if other.data.get(name).is_some_and(|theirs| theirs != checksum) {
                return Some(Difference::Data(name));
            }
        }
        None
    }
}

impl From<StoredBuild> for Build {
    fn from(stored: StoredBuild) -> Self {
        match stored {
            StoredBuild::Code(code) => Self::of_code(code),
            StoredBuild::WithData { code, data } => Self { code, data },
        }
    }
}

impl From<Build> for StoredBuild {
    fn from(Build { code, data }: Build) -> Self {
        if data.is_empty() {
            return Self::Code(code);
        }
        Self::WithData { code, data }
    }
}

/// The CRC-32 of all the pieces together, in hexadecimal.
pub fn checksum(pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut crc = Crc::new();
    for piece in pieces {
        crc.update(piece.as_ref());
    }
    format!("{:08x}", crc.sum())
}

/// The same on every system, so that shards from several machines agree.
fn name_within(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).display().to_string().replace('\\', "/")
}
