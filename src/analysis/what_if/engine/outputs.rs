//! Finds the files that a program writes as it plays, which are no part of its build.

use std::path::PathBuf;
use std::time::Duration;

use super::running::RunningProgram;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::referee::Game;
use crate::support::process::{BotFiles, CommandLine, Stamps};
use crate::support::progress::Progress;

/// How long a trial game may go on.
const TRIAL_TIME: Duration = Duration::from_secs(2);

/// The files that the bot of `line` is made of.
///
/// If any of them is not code, the bot plays a trial game, to show whether it writes that file.
pub fn bot_files(line: &CommandLine, progress: &Progress) -> BotFiles {
    let files = BotFiles::of(line);
    if files.data_paths().next().is_none() {
        return files;
    }
    let mut outputs = changed_by_a_game(&files, progress);
    if !outputs.is_empty() {
        // The user may have saved a file just then, but hardly both times.
        let again = changed_by_a_game(&files, progress);
        outputs.retain(|path| again.contains(path));
    }
    files.without_outputs(&outputs)
}

fn changed_by_a_game(files: &BotFiles, progress: &Progress) -> Vec<PathBuf> {
    let stamps = Stamps::of(files);
    play_trial(&files.line, &progress.child_within(TRIAL_TIME));
    stamps.changed()
}

/// Plays against pacs that stand still. A failure is left to the real run to report.
fn play_trial(line: &CommandLine, progress: &Progress) {
    let mut game = Game::new(1, League::default());
    let Ok(mut program) = RunningProgram::start_line(line.clone(), game.maze().clone()) else {
        return;
    };
    while !game.is_over() && !progress.is_cancelled() {
        let Ok(reply) = program.ask(&game.observe(Player::Red), TRIAL_TIME, progress) else {
            return;
        };
        game.play_turn(PerPlayer([reply.answer.as_deref(), Some("")]));
    }
}
