//! Anybody's bot as a child process that is given a turn's input and answers it.

use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{bail, Context, Result};

use crate::game::answer::{parse_answer, ParsedAnswer};
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacId, PacType};
use crate::replay::match_file::{Failure, FailureKind, Reply};
use crate::support::label::{end_of_stderr, label};
use crate::support::process::{CommandLine, NoAnswer, Process, MAX_LINE_BYTES};
use crate::support::progress::Progress;

pub struct RunningProgram {
    command: String,
    line: CommandLine,
    process: Process,
    maze: Arc<Maze>,
    team: Vec<Pac>,
    turns_asked: usize,
}

impl RunningProgram {
    pub fn start(command: &str, maze: Arc<Maze>) -> Result<Self> {
        let command_label = label(command);
        let failure = || format!("cannot start `{command_label}`");
        let line = CommandLine::parse(command).with_context(failure)?;
        let process =
            Process::start(&line).map_err(|error| with_hint(error, &line)).with_context(failure)?;
        process.send(maze.to_input());
        Ok(Self { command: command_label, line, process, maze, team: Vec::new(), turns_asked: 0 })
    }

    pub fn is_on_first_turn(&self) -> bool {
        self.turns_asked == 0
    }

    /// Its reply within `limit`. A crash is a reply too; the error is for a bot that turns out not
    /// to exist.
    pub fn ask(
        &mut self,
        observation: &Observation,
        limit: Duration,
        progress: &Progress,
    ) -> Result<Reply> {
        self.turns_asked += 1;
        update_team(&mut self.team, observation);
        let (input, asked) = (observation.to_input(&self.maze), Instant::now());
        self.process.send(input);
        let received = self.process.next_line(asked, limit, progress);
        let stderr = self.process.take_stderr();
        match received {
            Ok(line) => {
                let millis = line.arrived.duration_since(asked).as_micros() as f64 / 1e3;
                Ok(Reply { stderr, ms: Some(millis), ..Reply::saying(line.text) })
            }
            Err(NoAnswer::Closed(Some(status))) if self.failed_to_start(status, &stderr) => {
                bail!("cannot start `{}`{}", self.command, end_of_stderr(&stderr))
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
        let is_missing_file = |word: &String| {
            let path = Path::new(word);
            let has_file_type = path
                .extension()
                .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
            has_file_type && !path.exists() && stderr.contains(word.trim_start_matches("./"))
        };
        let is_unknown_to_shell = matches!(status.code(), Some(126 | 127 | 9009));
        self.turns_asked == 1
            && !status.success()
            && (is_unknown_to_shell || self.line.words[1..].iter().any(is_missing_file))
    }
}

/// Keeps the team as the referee has it: in id order, with the dead, whom the lower leagues do not
/// list.
fn update_team(team: &mut Vec<Pac>, observation: &Observation) {
    team.iter_mut().for_each(|pac| pac.kind = PacType::Dead);
    for pac in observation.my_pacs() {
        let missing = PacId::ALL.into_iter().take(pac.id.index() + 1).skip(team.len());
        team.extend(missing.map(|id| Pac { id, kind: PacType::Dead, ..pac }));
        team[pac.id.index()] = pac;
    }
}

fn with_hint(error: anyhow::Error, line: &CommandLine) -> anyhow::Error {
    let is_file = Path::new(&line.words[0]).is_file();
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
