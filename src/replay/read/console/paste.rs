//! What a paste says each player did, turn by turn.

use anyhow::{ensure, Result};

use super::blocks::blocks;
use super::summary;
use super::turns::{turns, ConsoleTurn};
use crate::game::pac::{PerPlayer, Player};
use crate::game::MAX_TURNS;
use crate::replay::match_file::Reply;
use crate::replay::read::excerpt::Excerpt;
use crate::replay::read::stderr::split_stderr;
use crate::replay::{Console, Problem};
use crate::support::progress::Progress;

pub struct Paste {
    pub names: Option<PerPlayer<String>>,
    /// The turns that the referee played. A missing answer is a timeout.
    pub turns: Vec<PerPlayer<Reply>>,
    /// The turn in which the text stops.
    pub unfinished: Option<PerPlayer<Reply>>,
    /// Each player's stderr, with blank lines in place of all else so that its lines keep their
    /// numbers.
    pub stderr: PerPlayer<String>,
    pub console: Console,
    /// What had to be assumed about the answers.
    pub problems: Vec<Problem>,
}

impl Paste {
    pub fn read(source: Excerpt, progress: &Progress) -> Result<Self> {
        let mut blocks = blocks(source).peekable();
        // Above the first heading is either the start of the match or some of the page.
        let has_maze = |text| split_stderr(text, progress).is_ok_and(|parts| !parts.is_empty());
        blocks.next_if(|top| !has_maze(top.body));
        let mut turns: Vec<ConsoleTurn> = turns(blocks).take(2 * MAX_TURNS).collect();
        turns.retain(|turn| !turn.is_empty());
        ensure!(
            turns.len() <= MAX_TURNS,
            "this console text has more than {MAX_TURNS} turns after one maze"
        );

        let has_counters = turns.iter().any(|turn| turn.frame.is_some());
        let begins_with_blue = has_counters && turns[0].is_ambiguous();
        if begins_with_blue {
            turns[0].stderr.0.reverse();
            turns[0].stdout.0.reverse();
            turns[0].frame = Some(1);
        }
        let summaries = || turns.iter().flat_map(|turn| &turn.summaries);
        let names = summaries().find_map(|text| summary::names(text));
        let mut last_summaries = turns.last().into_iter().flat_map(|last| &last.summaries);
        let has_timeout = last_summaries.any(|text| text.contains(summary::TIMEOUT));

        let mut replies: Vec<PerPlayer<Reply>> = turns.iter().map(replies).collect();
        let is_finished =
            turns.last().is_none_or(|last| !last.summaries.is_empty() && !last.is_ambiguous());
        let mut unfinished = if is_finished { None } else { replies.pop() };
        // The text may stop right after a heading.
        for reply in unfinished.iter_mut().flat_map(|replies| &mut replies.0) {
            reply.answer.take_if(|line| line.is_empty());
        }

        let mut problems = Vec::new();
        if let (Some(first), Some(names)) = (replies.first_mut(), &names) {
            if let (None, Some(text)) = (&first[Player::Red].answer, turns[0].summaries.first()) {
                first[Player::Red].answer = Some(summary::first_answer(text, &names[Player::Red]));
                problems.push(Problem::new(
                    "the paste lacks player 0's first answer, so it is taken from the summary",
                ));
            }
        }
        let has_timed_out = settle_silences(&mut replies, has_timeout && is_finished);

        let mut final_scores = PerPlayer::default();
        let winner = summaries().find_map(|text| summary::winner(text));
        if let (Some((winner, score)), Some(names)) = (winner, &names) {
            for player in Player::BOTH {
                if names[player] == winner && names[player.opponent()] != winner {
                    final_scores[player] = Some(score);
                }
            }
        }
        Ok(Self {
            names,
            turns: replies,
            unfinished,
            stderr: PerPlayer::from_fn(|player| numbered_stderr(&turns, player, source.first_line)),
            console: Console { text: source.text.to_owned(), final_scores, has_timed_out },
            problems,
        })
    }
}

fn replies(turn: &ConsoleTurn) -> PerPlayer<Reply> {
    let mut replies: PerPlayer<Reply> = PerPlayer::default();
    for player in Player::BOTH {
        if !turn.is_ambiguous() {
            replies[player].answer = turn.stdout[player].map(str::to_owned);
        }
        if let Some(block) = turn.stderr[player] {
            replies[player].stderr = format!("{}\n", block.body.text.trim_end());
        }
    }
    replies
}

/// No output is a timeout if the last summary says so, and else an empty answer. Gives who timed
/// out.
fn settle_silences(turns: &mut [PerPlayer<Reply>], has_timeout: bool) -> PerPlayer<bool> {
    for reply in turns.iter_mut().flat_map(|replies| &mut replies.0) {
        reply.answer.get_or_insert_default();
    }
    let mut has_timed_out = PerPlayer::default();
    if let (Some(last), true) = (turns.last_mut(), has_timeout) {
        for player in Player::BOTH {
            has_timed_out[player] = last[player].answer.take_if(|line| line.is_empty()).is_some();
        }
    }
    has_timed_out
}

fn numbered_stderr(turns: &[ConsoleTurn], player: Player, first_line: usize) -> String {
    let mut text = String::new();
    let mut next_line = first_line;
    for block in turns.iter().filter_map(|turn| turn.stderr[player]) {
        let body = block.body.text.trim_end();
        text += &"\n".repeat(block.body.first_line.saturating_sub(next_line));
        text += body;
        text.push('\n');
        next_line = block.body.first_line + body.matches('\n').count() + 1;
    }
    text
}
