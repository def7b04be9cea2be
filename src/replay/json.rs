//! How the engine's types are written in JSON, and the stamp that each of our files begins with.
//!
//! The types live in modules that must not know serde, so their conversions are here.

use anyhow::{bail, Context, Result};
use serde::de::{DeserializeOwned, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::game::command::Command;
use crate::game::league::League;
use crate::game::pac::{PacId, PacType, PerPlayer, Player};
use crate::game::turn::Turn;

/// One of our own kinds of JSON file. Its documents begin `{"pacscope":KIND,"format":VERSION`.
pub trait JsonFile: Serialize + DeserializeOwned {
    const KIND: &'static str;
    /// The version that this program writes, which is the newest that it reads.
    const VERSION: u32;
    /// Brings a document of an earlier version up to date, if that takes any change.
    const MIGRATION: Option<Migration> = None;

    /// The document with its stamp, ready to be written.
    fn stamped(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Stamped<'a, T> {
            pacscope: &'static str,
            format: u32,
            #[serde(flatten)]
            body: &'a T,
        }
        Stamped { pacscope: Self::KIND, format: Self::VERSION, body: self }
    }

    /// The text of a file that people may want to edit.
    fn to_pretty_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(&self.stamped())? + "\n")
    }

    /// Reads a file that a person may have typed, with comments and commas after last items.
    fn from_json(text: &str) -> Result<Self> {
        Self::from_plain_json(&without_comments(text))
    }

    /// Checks the stamp, then reads the rest.
    fn from_plain_json(text: &str) -> Result<Self> {
        let stamp = match serde_json::from_str(text) {
            Err(error) if error.is_data() => Stamp::default(),
            stamp => stamp.context("it is not valid JSON")?,
        };
        let version = stamp.check::<Self>()?;
        let document = match Self::MIGRATION {
            Some(migrate) if version < Self::VERSION.into() => {
                let mut json = serde_json::from_str(text)?;
                migrate(&mut json, version);
                serde_json::from_value(json)
            }
            _ => serde_json::from_str(text),
        };
        document.with_context(|| format!("this {} file is damaged", Self::KIND))
    }
}

/// A function of [`super::migrations`]. It is given the document and the version that it has.
pub type Migration = fn(&mut Value, u64);

/// `text` with spaces in place of comments and last commas, so that lines keep their numbers.
pub fn without_comments(text: &str) -> String {
    let mut plain = text.to_owned();
    // It stops at a stray slash, which the parser then reports with its line.
    let _ = json_strip_comments::strip(&mut plain);
    plain
}

#[derive(Default, Deserialize)]
struct Stamp {
    pacscope: Option<String>,
    #[serde(default)]
    format: Value,
}

impl Stamp {
    /// Gives the version, if this is a file of that kind which can be read.
    fn check<T: JsonFile>(&self) -> Result<u64> {
        match &self.pacscope {
            Some(kind) if kind == T::KIND => {}
            Some(kind) => bail!("this is a pacscope {kind} file, not a {} file", T::KIND),
            None => bail!("this is not a pacscope {} file", T::KIND),
        }
        let version = self
            .format
            .as_u64()
            .context("its `format` version is missing, or not a whole number")?;
        check_version(version, T::VERSION)?;
        Ok(version)
    }
}

/// The members of an object in their order, with those kept that have the same name.
pub struct Members<T>(pub Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Members<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Members<T> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// What a parser's error says, without its line and column.
pub fn error_cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause).to_owned()
}

/// Compact JSON in which the characters that reading would normalise are escaped.
///
/// They can matter: a no-break space makes an answer invalid.
pub fn one_line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?.replace('\u{a0}', "\\u00a0").replace('\u{feff}', "\\ufeff"))
}

/// Like [`one_line`], but each turn of a match begins a line, and the text ends with one.
pub fn turn_per_line(value: &impl Serialize) -> Result<String> {
    // Within a string the quotes would be escaped, so this finds only the starts of turns.
    Ok(one_line(value)?.replace("[{\"answer\"", "\n[{\"answer\"") + "\n")
}

pub fn check_version(found: u64, newest: u32) -> Result<()> {
    if found > u64::from(newest) {
        bail!(
            "it has format version {found}, and this pacscope reads up to version {newest}; \
             upgrade pacscope"
        );
    }
    Ok(())
}

/// For `#[serde(with)]`: a value as a string. Seeds need it, since many readers round large
/// numbers.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(
        value: &impl Display,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(|error| D::Error::custom(format!("cannot read `{text}`: {error}")))
    }
}

/// Writes a type as the plain value that `$to` gives, and reads it back with `$from`.
macro_rules! written_as {
    ($type:ty, $plain:ty, $to:expr, $from:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $to(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $from(<$plain>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

written_as!(League, u64, League::number, |number: u64| number.to_string().parse());
written_as!(PacId, usize, PacId::index, PacId::new);
written_as!(PacType, String, PacType::name, |name: String| PacType::parse(&name));
written_as!(Turn, usize, Turn::number, Turn::new);
written_as!(Player, usize, Player::index, player_numbered);
written_as!(Command, String, |command: Command| command.to_string(), |text: String| text.parse());

pub fn player_numbered(number: usize) -> Result<Player> {
    Player::BOTH.get(number).copied().with_context(|| format!("the player is 0 or 1, not {number}"))
}

impl<T: Serialize> Serialize for PerPlayer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for PerPlayer<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(Self)
    }
}
