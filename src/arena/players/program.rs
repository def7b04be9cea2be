//! Anybody's bot as a player: a child process that is held to the platform's limits.

use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{bail, Context, Result};

use super::process::{split, NoAnswer, Process, MAX_LINE_BYTES};
use crate::arena::match_runner::{Agent, Conditions, MatchRunner};
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::{FIRST_TURN_MS, TURN_MS};
use crate::replay::match_file::Reply;

const FIRST_TURN_TIME: Duration = Duration::from_millis(FIRST_TURN_MS);
const TURN_TIME: Duration = Duration::from_millis(TURN_MS);

pub struct ProgramAgent {
    command: String,
    words: Vec<String>,
    process: Process,
    maze: Arc<Maze>,
    conditions: Conditions,
    turns_asked: usize,
    /// Its failure during the history, which becomes its first reply.
    early_failure: Option<Reply>,
    /// Why it turned out not to have started after all.
    start_failure: Option<String>,
}

impl ProgramAgent {
    pub fn start(runner: &MatchRunner, command: &str) -> Result<Self> {
        let failure = || format!("cannot start `{command}`");
        let words = split(command).with_context(failure)?;
        let process = Process::start(&words).with_context(failure)?;
        let maze = runner.game.maze().clone();
        process.send(maze.to_input());
        let (command, conditions) = (command.to_owned(), runner.conditions.clone());
        Ok(Self {
            command,
            words,
            process,
            maze,
            conditions,
            turns_asked: 0,
            early_failure: None,
            start_failure: None,
        })
    }

    fn ask(&mut self, observation: &Observation) -> Reply {
        self.turns_asked += 1;
        let official = if self.turns_asked == 1 { FIRST_TURN_TIME } else { TURN_TIME };
        let limit = official.max(self.conditions.turn_time.unwrap_or_default());
        let (input, asked) = (observation.to_input(&self.maze), Instant::now());
        self.process.send(input);
        let received = self.process.next_line(asked, limit, &self.conditions.progress);
        let stderr = self.process.take_stderr();
        match received {
            Ok(line) => {
                let millis = line.arrived.duration_since(asked).as_micros() as f64 / 1e3;
                Reply { stderr, ms: Some(millis), ..Reply::saying(line.text) }
            }
            Err(no_answer) => {
                if matches!(no_answer, NoAnswer::Closed(Some(status)) if self.failed_to_start(status, &stderr))
                {
                    self.start_failure = Some(stderr.trim().lines().take(5).collect::<Vec<_>>().join("\n"));
                }
                Reply { reason: Some(reason(&no_answer, limit)), stderr, ..Reply::default() }
            }
        }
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
            && (is_unknown_to_shell || self.words[1..].iter().any(is_missing_file))
    }
}

impl Agent for ProgramAgent {
    fn reply(&mut self, observation: &Observation) -> Reply {
        self.early_failure.take().unwrap_or_else(|| self.ask(observation))
    }

    /// The protocol cannot tell a bot what was played for it, so its answer is thrown away.
    fn catch_up(&mut self, observation: &Observation) {
        self.early_failure = Some(self.reply(observation)).filter(|reply| reply.answer.is_none());
    }

    fn check(&self) -> Result<()> {
        match &self.start_failure {
            Some(complaint) => bail!("cannot start `{}`: {complaint}", self.command),
            None => Ok(()),
        }
    }
}

fn reason(no_answer: &NoAnswer, limit: Duration) -> String {
    match no_answer {
        NoAnswer::Late => format!("no answer within {} ms", limit.as_millis()),
        NoAnswer::Overlong => format!("its answer is longer than {MAX_LINE_BYTES} bytes"),
        NoAnswer::Closed(Some(status)) => format!("it ended with {status}"),
        NoAnswer::Closed(None) => "it closed its stdout".to_owned(),
    }
}
