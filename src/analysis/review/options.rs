//! What each thing that one pac could have done on one turn gains over what it did.

use anyhow::Result;

use super::playout::Playouts;
use super::price::{price_moves, PricedMove};
use crate::analysis::pac_turn::{possible_commands, CommandResult};
use crate::bot::forced_move::Move;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// `None` if the file does not say. The others are then measured against the bot's stand-in.
    pub played: Option<Move>,
    /// Best first.
    pub others: Vec<PricedMove>,
}

impl Options {
    /// Prices each direction, waiting, each ability that is ready, and `also`.
    pub fn new(
        playouts: &Playouts<'_>,
        turn: Turn,
        pac: PacId,
        also: Option<Move>,
    ) -> Result<Self> {
        let tables = &playouts.study.tables;
        let pac_turn = playouts.study.living_pac(turn, pac)?;
        let as_move = |command| Move::of(&tables.maze, &pac_turn.pac, command);
        let played = match pac_turn.result {
            CommandResult::Out => None,
            CommandResult::Ignored(_) => Some(Move::WAIT),
            _ => pac_turn.given_command(&tables.maze).map(as_move),
        };
        let mut actions = Vec::new();
        for action in possible_commands(tables, &pac_turn.pac).into_iter().map(as_move).chain(also)
        {
            if Some(action) != played && !actions.contains(&action) {
                actions.push(action);
            }
        }
        let mut others = price_moves(playouts, turn, pac, &actions)?;
        others.sort_by(|a, b| b.price.gain.mean.total_cmp(&a.price.gain.mean));
        Ok(Self { played, others })
    }

    /// The best move, if it is clearly better than the one played.
    pub fn better(&self) -> Option<&PricedMove> {
        self.others.iter().find(|other| other.price.is_clearly_better())
    }
}
