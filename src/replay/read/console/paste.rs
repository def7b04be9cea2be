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
        let has_timeout = turns
            .last()
            .is_some_and(|last| last.summaries.iter().any(|text| text.contains(summary::TIMEOUT)));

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
        if let Some(((winner, score), names)) =
            summaries().find_map(|text| summary::winner(text)).zip(names.as_ref())
        {
            final_scores = PerPlayer::from_fn(|player| {
                (names[player] == winner && names[player.opponent()] != winner).then_some(score)
            });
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
    PerPlayer::from_fn(|player| Reply {
        answer: turn.stdout[player].filter(|_| !turn.is_ambiguous()).map(str::to_owned),
        stderr: turn.stderr[player]
            .map(|block| block.body.text.trim_end().to_owned() + "\n")
            .unwrap_or_default(),
        ..Reply::default()
    })
}

/// No output is a timeout if the last summary says so, and else an empty answer. Gives who timed
/// out.
fn settle_silences(turns: &mut [PerPlayer<Reply>], has_timeout: bool) -> PerPlayer<bool> {
    for reply in turns.iter_mut().flat_map(|replies| &mut replies.0) {
        reply.answer.get_or_insert_default();
    }
    let Some(last) = turns.last_mut().filter(|_| has_timeout) else { return PerPlayer::default() };
    PerPlayer::from_fn(|player| last[player].answer.take_if(|line| line.is_empty()).is_some())
}

fn numbered_stderr(turns: &[ConsoleTurn], player: Player, first_line: usize) -> String {
    let (mut text, mut next_line) = (String::new(), first_line);
    for block in turns.iter().filter_map(|turn| turn.stderr[player]) {
        let body = block.body.text.trim_end();
        text.extend(
            std::iter::repeat_n("\n", block.body.first_line.saturating_sub(next_line))
                .chain([body, "\n"]),
        );
        next_line = block.body.first_line + body.matches('\n').count() + 1;
    }
    text
}
