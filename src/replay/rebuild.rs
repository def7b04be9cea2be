//! Rebuilds a match's truth and both views, by playing its answers through the referee.

use anyhow::{ensure, Result};

use super::match_file::{answers, Match, Reply};
use super::position_edit::PositionEdit;
use super::read::debug_log;
use super::{Problem, Replay, TrueTurn, Truth, View, ViewTurn};
use crate::game::answer::parse_answer;
use crate::game::pac::{PerPlayer, Player};
use crate::game::referee::Game;
use crate::game::turn::Turn;

/// Far more than the 10,000 bytes that the platform accepts.
const MAX_ANSWER_BYTES: usize = 1 << 16;

impl Match {
    /// Plays the answers through the referee, and reads each player's debug records.
    pub fn rebuild(self) -> Result<Replay> {
        ensure!(!self.turns.is_empty(), "the match has no turns");
        let replies = self.turns.iter().chain(&self.unfinished).flat_map(|replies| &replies.0);
        let lines = replies.filter_map(|reply| reply.answer.as_deref());
        let longest = lines.map(str::len).max().unwrap_or(0);
        ensure!(longest <= MAX_ANSWER_BYTES, "an answer is longer than {MAX_ANSWER_BYTES} bytes");

        let mut game = self.new_game();
        let mut views: PerPlayer<View> = PerPlayer::default();
        let mut turns = Vec::new();
        let mut problems = Vec::new();
        for (turn, replies) in (0..).map(Turn::from_index).zip(&self.turns) {
            if game.is_over() {
                let text =
                    format!("the game ends on turn {}; later answers are left out", turns.len());
                problems.push(Problem::new(text));
                break;
            }
            let mut edits: PerPlayer<Vec<PositionEdit>> = PerPlayer::default();
            for made in self.edits.iter().filter(|made| made.turn == turn) {
                made.apply(&mut game)?;
                edits[made.player].extend(made.in_maze(game.maze())?);
            }
            let before = game.clone();
            let report = game.play_turn(answers(replies));
            for player in Player::BOTH {
                views[player].turns.push(ViewTurn {
                    orders: Some(report.answers[player].orders),
                    edits: std::mem::take(&mut edits[player]),
                    ..view_turn(&before, player, &replies[player])
                });
            }
            turns.push(TrueTurn { game: before, report });
        }
        if !game.is_over() {
            problems.push(Problem::new(format!(
                "the answers stop after turn {}, before the game ends",
                turns.len()
            )));
            if let Some(replies) = &self.unfinished {
                for player in Player::BOTH {
                    views[player].turns.push(unfinished_turn(&game, player, &replies[player]));
                }
            }
        }
        for player in Player::BOTH {
            for problem in debug_log::enrich(game.maze(), &mut views[player]) {
                let text = format!("stderr of player {}, {problem}", player.index());
                problems.push(Problem::new(text));
            }
        }
        Ok(Replay {
            maze: game.maze().clone(),
            names: self.names.clone(),
            truth: Some(Truth { record: self, turns, end: game }),
            views: PerPlayer(views.0.map(Some)),
            owner: None,
            console: None,
            problems,
        })
    }
}

fn view_turn(game: &Game, player: Player, reply: &Reply) -> ViewTurn {
    let Reply { answer, stderr, ms: millis, .. } = reply.clone();
    ViewTurn {
        observation: Some(game.observe(player)),
        answer,
        stderr,
        millis,
        ..ViewTurn::default()
    }
}

/// An answer that does not parse may only have been cut off with the text, so it gives no orders.
fn unfinished_turn(game: &Game, player: Player, reply: &Reply) -> ViewTurn {
    let mut turn = view_turn(game, player, reply);
    if let Some(line) = &reply.answer {
        let parsed = parse_answer(game.maze(), &game.board().teams[player], line);
        if parsed.invalid.is_none() {
            turn.orders = Some(parsed.orders);
        }
    }
    turn
}
