//! Rebuilds a match's truth and both views, by playing its answers through the referee.

use anyhow::{ensure, Result};

use super::drawn_start::DrawnStart;
use super::match_file::{answers, Match, Reply};
use super::position_edit::PositionEdit;
use super::read::debug_log;
use super::{Problem, Replay, TrueTurn, Truth, View, ViewTurn};
use crate::game::answer::parse_answer;
use crate::game::command::Orders;
use crate::game::observation::Observation;
use crate::game::pac::{PerPlayer, Player};
use crate::game::referee::Game;
use crate::game::turn::Turn;

/// Far more than the 10,000 bytes that the platform accepts.
const MAX_ANSWER_BYTES: usize = 1 << 16;

impl Match {
    /// Plays the answers through the referee, and reads each player's debug records.
    pub fn rebuild(self) -> Result<Replay> {
        let is_about_to_play = self.drawn_start().is_some() && self.unfinished.is_some();
        ensure!(!self.turns.is_empty() || is_about_to_play, "the match has no turns");
        let replies = self.turns.iter().chain(&self.unfinished).flat_map(|replies| &replies.0);
        let lines = replies.filter_map(|reply| reply.answer.as_deref());
        let longest = lines.map(str::len).max().unwrap_or(0);
        ensure!(longest <= MAX_ANSWER_BYTES, "an answer is longer than {MAX_ANSWER_BYTES} bytes");

        let mut game = self.new_game();
        let mut views = self.views_of_past()?;
        let mut turns = Vec::new();
        let mut problems = Vec::new();
        let numbered = (0..).map(Turn::from_index).zip(&self.turns);
        for (turn, replies) in numbered.skip(game.turns_played()) {
            if game.is_over() {
                let text = format!(
                    "the game ends on turn {}; later answers are left out",
                    game.turns_played()
                );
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
                game.turns_played()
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
            owner: self.drawn_start().map(|drawn| drawn.player),
            truth: Some(Truth { record: self, turns, end: game }),
            views: PerPlayer(views.0.map(Some)),
            console: None,
            problems,
        })
    }

    /// The turns before the first true one, of which only one player's side is known.
    fn views_of_past(&self) -> Result<PerPlayer<View>> {
        let mut views: PerPlayer<View> = PerPlayer::default();
        let Some(drawn) = self.drawn_start() else { return Ok(views) };
        let past = drawn.past()?;
        ensure!(past.len() <= self.turns.len(), "the match has fewer turns than inputs");
        for (observation, replies) in past.into_iter().zip(&self.turns) {
            let Reply { answer, stderr, ms: millis, .. } = replies[drawn.player].clone();
            let orders = observation.as_ref().zip(answer.as_deref());
            let orders = orders.map(|(seen, line)| past_orders(drawn, seen, line));
            let turn =
                ViewTurn { observation, answer, orders, stderr, millis, ..ViewTurn::default() };
            views[drawn.player].turns.push(turn);
            views[drawn.player.opponent()].turns.push(ViewTurn::default());
        }
        Ok(views)
    }
}

fn past_orders(drawn: &DrawnStart, seen: &Observation, line: &str) -> Orders {
    let mut team = drawn.position.board.teams[drawn.player].clone();
    for pac in &mut team {
        *pac = seen.my_pacs().find(|then| then.id == pac.id).unwrap_or(*pac);
    }
    parse_answer(&drawn.position.maze, &team, line).orders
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
