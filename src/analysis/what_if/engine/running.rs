//! Anybody's bot as a child process that is given a turn's input and answers it.

use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{bail, Context, Result};

use super::settings::ensure_taken;
use crate::game::answer::{parse_answer, ParsedAnswer};
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacId, PacType};
use crate::replay::match_file::{Failure, FailureKind, Reply};
use crate::support::label::{end_of_stderr, label};
use crate::support::process::{CommandLine, NoAnswer, Process, MAX_LINE_BYTES};
use crate::support::progress::Progress;

pub struct RunningProgram {
    name: String,
    line: CommandLine,
    process: Process,
    maze: Arc<Maze>,
    team: Vec<Pac>,
    turns_asked: usize,
}

impl RunningProgram {
    pub fn start(command: &str, maze: Arc<Maze>) -> Result<Self> {
        let name = label(command);
        let started = CommandLine::parse(command).and_then(|line| Self::start_line(line, maze));
        let program = started.with_context(|| format!("cannot start `{name}`"))?;
        Ok(Self { name, ..program })
    }

    pub(super) fn start_line(line: CommandLine, maze: Arc<Maze>) -> Result<Self> {
        let process = Process::start(&line).map_err(|error| with_hint(error, &line))?;
        process.send(maze.to_input());
        let name = label(&line.words.join(" "));
        Ok(Self { name, line, process, maze, team: Vec::new(), turns_asked: 0 })
    }

    pub fn is_on_first_turn(&self) -> bool {
        self.turns_asked == 0
    }

    /// Its reply within `limit`. A crash is a reply too. The error is for a bot that turns out not
    /// to exist, or not to take a weight that its command sets.
    pub fn ask(
        &mut self,
        observation: &Observation,
        limit: Duration,
        progress: &Progress,
    ) -> Result<Reply> {
        self.turns_asked += 1;
        update_team(&mut self.team, observation);
        let input = observation.to_input(&self.maze);
        let asked = Instant::now();
        self.process.send(input);
        let received = self.process.next_line(asked, limit, progress);
        let stderr = self.process.take_stderr();
        if self.turns_asked == 1 {
            ensure_taken(&self.line, &stderr)
                .with_context(|| format!("`{}` did not take a weight", self.name))?;
        }
        match received {
            Ok(line) => {
                let millis = line.arrived.duration_since(asked).as_micros() as f64 / 1e3;
                Ok(Reply { stderr, ms: Some(millis), ..Reply::saying(line.text) })
            }
            Err(NoAnswer::Closed(Some(status))) if self.failed_to_start(status, &stderr) => {
                bail!("cannot start `{}`{}", self.name, end_of_stderr(&stderr))
            }
            Err(no_answer) => {
                Ok(Reply { failure: Some(failure(&no_answer, limit)), stderr, ..Reply::default() })
            }
        }
    }

    /// What the referee makes of its latest answer.
    pub fn parse(&self, answer: &str) -> ParsedAnswer {
        parse_answer(&self.maze, &self.team, answer)
    }

    /// Whether a shell or an interpreter did start, only to find that the bot is not there.
    fn failed_to_start(&self, status: ExitStatus, stderr: &str) -> bool {
        if self.turns_asked != 1 || status.success() {
            return false;
        }
        let is_unknown_to_shell = matches!(status.code(), Some(126 | 127 | 9009));
        is_unknown_to_shell || self.line.words[1..].iter().any(|word| self.misses(word, stderr))
    }

    /// Whether `word` names a file that is not there, and `stderr` complains of it.
    fn misses(&self, word: &str, stderr: &str) -> bool {
        let Some(extension) = Path::new(word).extension() else { return false };
        extension.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
            && !self.line.resolve(word).exists()
            && stderr.contains(word.trim_start_matches("./"))
    }
}

/// Keeps the team as the referee has it: in id order, with the dead, whom the lower leagues do not
/// list.
fn update_team(team: &mut Vec<Pac>, observation: &Observation) {
    for pac in team.iter_mut() {
        pac.kind = PacType::Dead;
    }
    for pac in observation.my_pacs() {
        let missing = PacId::ALL.into_iter().take(pac.id.index() + 1).skip(team.len());
        team.extend(missing.map(|id| Pac { id, kind: PacType::Dead, ..pac }));
        team[pac.id.index()] = pac;
    }
}

fn with_hint(error: anyhow::Error, line: &CommandLine) -> anyhow::Error {
    let is_file = line.resolve(&line.words[0]).is_file();
    match error.downcast_ref::<std::io::Error>().map(std::io::Error::kind) {
        Some(ErrorKind::PermissionDenied) if is_file => error
            .context("that file is not executable; compile it, or name its interpreter before it"),
        Some(ErrorKind::ExecutableFileBusy) => error.context("it is still being written"),
        _ => error,
    }
}

fn failure(no_answer: &NoAnswer, limit: Duration) -> Failure {
    let kind = match no_answer {
        NoAnswer::Late | NoAnswer::Overlong => FailureKind::Timeout,
        NoAnswer::Closed(_) => FailureKind::Crash,
    };
    let reason = match no_answer {
        NoAnswer::Late => format!("no answer within {} ms", limit.as_millis()),
        NoAnswer::Overlong => format!("its answer is longer than {MAX_LINE_BYTES} bytes"),
        NoAnswer::Closed(Some(status)) => format!("it ended with {status}"),
        NoAnswer::Closed(None) => "it closed its stdout".to_owned(),
    };
    Failure { kind, reason }
}
