//! Where the site is, and where the user's token is kept.

use std::io::{ErrorKind, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{ensure, Context, Result};
use tempfile::NamedTempFile;

use crate::support::text::read_text;

const SITE: &str = "https://www.codingame.com";
const API: &str = "/api/v1";

#[derive(Clone, Debug)]
pub struct Access {
    /// It ends in the API's path, with no slash.
    base: String,
    token_file: PathBuf,
}

/// It has no `Debug` or `Display`, so that it cannot end up in a message.
#[derive(Clone, PartialEq)]
pub struct Token(String);

impl Token {
    pub fn new(text: &str) -> Result<Self> {
        let text = text.trim();
        ensure!(!text.is_empty() && text.bytes().all(|c| c.is_ascii_graphic()), "it is no token");
        Ok(Self(text.to_owned()))
    }

    pub(super) fn secret(&self) -> &str {
        &self.0
    }
}

impl Access {
    /// The real site, or the stand-in that `PACSCOPE_SITE_URL` names.
    pub fn from_environment() -> Result<Self> {
        let home = std::env::home_dir().context("there is no home folder to keep a token in")?;
        let token_file = home.join(".config").join("codingame").join("token");
        match std::env::var("PACSCOPE_SITE_URL") {
            Ok(url) if !url.trim().is_empty() => Self::of_stand_in(&url, token_file),
            _ => Ok(Self { base: format!("{SITE}{API}"), token_file }),
        }
    }

    /// A stand-in must be on this machine, since it is sent the token.
    pub fn of_stand_in(url: &str, token_file: PathBuf) -> Result<Self> {
        let origin = url.trim().trim_end_matches('/').trim_end_matches(API);
        let host = origin.strip_prefix("http://").unwrap_or_default();
        let address = host.replacen("localhost:", "127.0.0.1:", 1).parse::<SocketAddr>().ok();
        let address = address.filter(|address| address.ip().is_loopback()).context(
            "PACSCOPE_SITE_URL must be on the loopback address, as in http://127.0.0.1:8000",
        )?;
        Ok(Self { base: format!("http://{address}{API}"), token_file })
    }

    pub(super) fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    pub fn token(&self) -> Result<Option<Token>> {
        if !self.token_file.exists() {
            return Ok(None);
        }
        let token = read_text(&self.token_file).and_then(|text| Token::new(&text));
        let failure = || format!("cannot read {}; sign in again", self.token_file.display());
        Ok(Some(token.with_context(failure)?))
    }

    /// A temporary file can be read by its owner alone, and keeps that mode when it is renamed.
    pub fn save_token(&self, token: &Token) -> Result<()> {
        let failure = || format!("cannot save {}", self.token_file.display());
        let folder = self.token_file.parent().with_context(failure)?;
        std::fs::create_dir_all(folder).with_context(failure)?;
        let mut file = NamedTempFile::new_in(folder).with_context(failure)?;
        file.write_all(token.secret().as_bytes()).with_context(failure)?;
        file.persist(&self.token_file).with_context(failure)?;
        Ok(())
    }

    /// Says whether there was one.
    pub fn remove_token(&self) -> Result<bool> {
        match std::fs::remove_file(&self.token_file) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => {
                Err(error).with_context(|| format!("cannot remove {}", self.token_file.display()))
            }
        }
    }
}
