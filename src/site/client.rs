//! Asks the API, within the limits that it reports, and turns its refusals into errors.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Context, Result};
use serde_json::Value;

use super::access::{Access, Token};
use super::http::{send, Request, Response, Unreachable};
use crate::support::label::inline;
use crate::support::progress::Progress;
use crate::support::text::clip;

pub const PUZZLE: &str = "/puzzles/spring-challenge-2020";

/// A limit that lasts longer is reported, and not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(330);
/// A shorter wait is not announced.
const NOTICEABLE_WAIT: Duration = Duration::from_secs(5);
/// How often a request is sent that the site answers with "too many", or a poll that fails.
const ATTEMPTS: usize = 3;
/// The least time from one poll to the next.
pub const POLL_INTERVAL: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 3 });
const WAIT_WITHOUT_ADVICE_SECS: u64 = 60;
const MAX_QUOTED_CHARACTERS: usize = 600;

pub struct Client {
    access: Access,
    token: Option<Token>,
    pub progress: Progress,
    /// Tells the user why nothing seems to happen.
    pub announce: fn(&str),
    /// When the next request may be sent, and when the next test game may be started.
    next_request: Instant,
    next_test_game: Instant,
}

/// An answer that is no success.
#[derive(Debug)]
pub struct Refusal {
    pub status: u16,
    /// The problem's JSON, or null.
    pub body: Value,
}

impl Client {
    pub fn signed_in(access: &Access, progress: &Progress) -> Result<Self> {
        let token = access.token()?.context("you are not signed in; run `pacscope site login`")?;
        Ok(Self { token: Some(token), ..Self::anonymous(access, progress) })
    }

    pub fn anonymous(access: &Access, progress: &Progress) -> Self {
        Self {
            access: access.clone(),
            token: None,
            progress: progress.clone(),
            announce: |_| {},
            next_request: Instant::now(),
            next_test_game: Instant::now(),
        }
    }

    pub fn get(&mut self, path: &str) -> Result<Value> {
        self.ask(path, None)
    }

    pub fn post(&mut self, path: &str, body: &Value) -> Result<Value> {
        self.ask(path, Some(body))
    }

    /// Asks about something that is under way, and asks again after a fault that may pass.
    pub fn poll(&mut self, path: &str, body: Option<&Value>) -> Result<Value> {
        for _ in 1..ATTEMPTS {
            match self.ask(path, body) {
                Err(error) if may_pass(&error) => self.pause(POLL_INTERVAL)?,
                answer => return answer,
            }
        }
        self.ask(path, body)
    }

    pub fn wait_for_test_game_limit(&self) -> Result<()> {
        self.wait_until(self.next_test_game, "test games")
    }

    /// Fails as soon as the work is cancelled.
    pub fn pause(&self, time: Duration) -> Result<()> {
        let started = Instant::now();
        while started.elapsed() < time {
            self.progress.check()?;
            std::thread::sleep(Duration::from_millis(20));
        }
        self.progress.check()
    }

    fn wait_until(&self, moment: Instant, what: &str) -> Result<()> {
        let time = moment.saturating_duration_since(Instant::now());
        let minutes = time.as_secs().div_ceil(60);
        ensure!(time <= LONGEST_WAIT, "CodinGame allows no more {what} for {minutes} minutes");
        if time >= NOTICEABLE_WAIT {
            let secs = time.as_secs();
            (self.announce)(&format!("Waiting {secs} seconds for CodinGame's limit on {what}."));
        }
        self.pause(time)
    }

    fn ask(&mut self, path: &str, body: Option<&Value>) -> Result<Value> {
        let url = self.access.url(path);
        let mut attempts = 0;
        loop {
            self.wait_until(self.next_request, "requests")?;
            let token = self.token.as_ref().map(Token::secret);
            let response = send(&Request { url: &url, token, body: body.map(Value::to_string) })?;
            attempts += 1;
            let json = self.read(&response);
            if (200..300).contains(&response.status) {
                let json = json.context("CodinGame's answer is cut off, or is not JSON")?;
                self.note_limits(&json["limits"]);
                return Ok(json);
            }
            let refusal = Refusal { status: response.status, body: json.unwrap_or_default() };
            if refusal.status == 401 && self.token.is_some() {
                self.drop_token()?;
                return Err(refusal).context("CodinGame refuses the token; sign in again");
            }
            if refusal.status != 429 {
                bail!(refusal);
            }
            let advice = response.retry_after_secs.or(refusal.body["retry_after_seconds"].as_u64());
            let secs = advice.unwrap_or(WAIT_WITHOUT_ADVICE_SECS);
            self.next_request = after(secs);
            if attempts == ATTEMPTS || secs > LONGEST_WAIT.as_secs() {
                return Err(refusal).context(format!("try again in {secs} seconds"));
            }
        }
    }

    /// An answer may quote the token, and would then put it in a message or a file.
    fn read(&self, response: &Response) -> Option<Value> {
        let text = match &self.token {
            Some(token) => &response.body.replace(token.secret(), "[token]"),
            None => &response.body,
        };
        serde_json::from_str(text).ok().filter(Value::is_object)
    }

    /// Another tool may have saved a new token meanwhile, which stays.
    fn drop_token(&self) -> Result<()> {
        if self.access.token().is_ok_and(|saved| saved == self.token) {
            self.access.remove_token()?;
        }
        Ok(())
    }

    fn note_limits(&mut self, limits: &Value) {
        self.next_request = after(secs_until_free(&limits["requests"]));
        if let Some(test_games) = limits.get("test_games") {
            self.next_test_game = after(secs_until_free(test_games));
        }
    }
}

fn may_pass(error: &anyhow::Error) -> bool {
    error.is::<Unreachable>() || Refusal::of(error).is_some_and(|refusal| refusal.status >= 500)
}

/// `limit` is one window, or a list of them.
fn secs_until_free(limit: &Value) -> u64 {
    let windows = limit.as_array().map_or(std::slice::from_ref(limit), Vec::as_slice);
    let full = windows.iter().filter(|window| window["remaining"] == 0);
    full.filter_map(|window| window["resets_in_seconds"].as_u64()).max().unwrap_or(0)
}

fn after(secs: u64) -> Instant {
    Instant::now() + Duration::from_secs(secs.min(u32::MAX.into()))
}

/// A text of the site's, fit to stand in a message.
pub fn quoted(text: &Value) -> Option<String> {
    Some(inline(&clip(text.as_str()?, MAX_QUOTED_CHARACTERS)))
}

impl Refusal {
    pub fn of(error: &anyhow::Error) -> Option<&Self> {
        error.downcast_ref()
    }

    /// Whether the problem has this `code`, or its `type` ends in this slug.
    pub fn is(&self, name: &str) -> bool {
        let slug = self.body["type"].as_str().and_then(|address| address.rsplit('/').next());
        self.body["code"] == name || slug == Some(name)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CodinGame answers {}", self.status)?;
        if (300..400).contains(&self.status) {
            return f.write_str(", a redirect, which is not followed");
        }
        let causes = ["detail", "error_description", "title", "error"];
        if let Some(cause) = causes.into_iter().find_map(|key| quoted(&self.body[key])) {
            write!(f, ": {cause}")?;
        }
        match quoted(&self.body["hint"]) {
            Some(hint) => write!(f, " ({hint})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Refusal {}
