//! Signs in by the device flow: the user approves a code in a browser, while pacscope polls.

use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Context, Result};
use serde_json::json;

use super::access::{Access, Token};
use super::client::{quoted, Client, Refusal};
use crate::support::progress::Progress;

/// Reading games and starting test games. Submitting is another scope.
const SCOPES: &str = "challenge:read challenge:play";
const GRANT_TYPE: &str = "urn:ietf:params:oauth:grant-type:device_code";
const USUAL_INTERVAL_SECS: u64 = 5;
const USUAL_LIFE_SECS: u64 = 900;
const EXPIRED: &str = "the code has expired; sign in again";

/// A request to sign in that the user has yet to approve.
pub struct Login {
    pub address: String,
    pub user_code: String,
    device_code: String,
    interval_secs: u64,
    life: Duration,
    started: Instant,
}

impl Login {
    pub fn begin(access: &Access, progress: &Progress) -> Result<Self> {
        let request = json!({ "client_name": "pacscope", "scope": SCOPES });
        let answer = Client::anonymous(access, progress).post("/auth/device", &request)?;
        let address = quoted(&answer["verification_uri_complete"]);
        let address = address.or_else(|| quoted(&answer["verification_uri"]));
        let device_code = answer["device_code"].as_str().map(str::to_owned);
        let (Some(address), Some(user_code), Some(device_code)) =
            (address, quoted(&answer["user_code"]), device_code)
        else {
            bail!("CodinGame's answer has no code to sign in with");
        };
        Ok(Self {
            address,
            user_code,
            device_code,
            interval_secs: answer["interval"].as_u64().unwrap_or(USUAL_INTERVAL_SECS),
            life: Duration::from_secs(answer["expires_in"].as_u64().unwrap_or(USUAL_LIFE_SECS)),
            started: Instant::now(),
        })
    }

    /// Waits for the user's approval, and saves the token.
    pub fn finish(mut self, access: &Access, progress: &Progress) -> Result<()> {
        let mut client = Client::anonymous(access, progress);
        let request = json!({ "device_code": self.device_code, "grant_type": GRANT_TYPE });
        loop {
            client.pause(Duration::from_secs(self.interval_secs))?;
            let refusal = match client.poll("/auth/token", Some(&request)) {
                Ok(answer) => {
                    let token = Token::new(answer["access_token"].as_str().unwrap_or_default());
                    return access.save_token(&token.context("cannot use CodinGame's answer")?);
                }
                Err(error) => error.downcast::<Refusal>()?,
            };
            match refusal.body["error"].as_str() {
                Some("authorization_pending") => {}
                Some("slow_down") => {
                    let slower = self.interval_secs.saturating_add(USUAL_INTERVAL_SECS);
                    self.interval_secs = refusal.body["interval"].as_u64().unwrap_or(slower);
                }
                Some("access_denied") => bail!("signing in was refused in the browser"),
                Some("expired_token" | "invalid_grant") => bail!(EXPIRED),
                _ => bail!(refusal),
            }
            ensure!(self.started.elapsed() < self.life, EXPIRED);
        }
    }
}
