//! Gives a turn of a log a true board, so that it can be played on.
//!
//! The hidden enemies and pellets are drawn from the tracker's belief. The draw depends on the turn
//! alone, so that two lines from one turn differ only in what the user changed.

use anyhow::{Context, Result};

use crate::analysis::review::belief::{random, Belief};
use crate::analysis::study::Study;
use crate::game::league::League;
use crate::game::observation::Observation;
use crate::game::pac::{PacType, PerPlayer, Player};
use crate::game::random::Random;
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::drawn_start::DrawnStart;
use crate::replay::match_file::{Match, Reply, Start};
use crate::replay::position::Position;
use crate::replay::position_edit::{Contents, PositionEdit, TurnEdits};
use crate::replay::preset::default_weights;
use crate::replay::{Replay, ViewTurn};

/// A draw is made again if it puts two pacs on one cell, or an enemy where the user's edits go.
const MOST_DRAWS: usize = 200;

/// The log up to `turn`, which is unfinished and has a board on which `edits` can be made.
pub fn possible_game(study: &Study, turn: Turn, edits: &[PositionEdit]) -> Result<Replay> {
    let Study { replay, side, .. } = study;
    let beliefs = Belief::by_turn(study);
    let belief = beliefs.get(turn.index()).and_then(Option::as_ref);
    let belief = belief.with_context(|| format!("the file lacks the input of turn {turn}"))?;
    let mut random = random(turn.index() as u64);
    let game = draw(belief, *side, &TurnEdits::new(&replay.maze, turn, *side, edits), &mut random)?;

    let (past, rest) = study.view_turns().split_at(turn.index());
    let position = Position { maze: replay.maze.clone(), board: game.board().clone() };
    let start = DrawnStart::new(*side, past.iter().map(|it| it.observation.as_ref()), position);
    let replies = |entry: &ViewTurn| {
        let ViewTurn { answer, stderr, millis: ms, .. } = entry.clone();
        PerPlayer::by_side(*side, Reply { answer, stderr, ms, failure: None }, Reply::default())
    };
    let known = known_to_rival(belief, &game, &mut random);
    let record = Match {
        turns: past.iter().map(replies).collect(),
        unfinished: rest.first().map(replies),
        edits: vec![TurnEdits::new(&replay.maze, turn, side.opponent(), &known)],
        ..Match::new(Start::Drawn(Box::new(start)), league(belief.seen), replay.names.clone())
    };
    record.rebuild()
}

fn draw(belief: &Belief, side: Player, edits: &TurnEdits, random: &mut Random) -> Result<Game> {
    let mut draw_once = || {
        let mut game = belief.draw(random);
        let mut board = game.board().clone();
        // The input also says where the dead lie.
        for listed in &belief.seen.pacs {
            let owner = if listed.mine { side } else { side.opponent() };
            board.teams[owner][listed.pac.id.index()] = listed.pac;
        }
        game.set_board(board);
        edits.apply(&mut game.clone()).map(|()| game)
    };
    (1..MOST_DRAWS).find_map(|_| draw_once().ok()).map_or_else(draw_once, Ok)
}

/// The cells that the rival knows to be empty. It is about as well informed as the log's bot.
fn known_to_rival(belief: &Belief, game: &Game, random: &mut Random) -> Vec<PositionEdit> {
    let pellets = belief.draw_enemy_bot(game, default_weights(), random).memory.pellets;
    let is_known_empty = |&cell: &_| pellets[cell] == 0.0 && game.board().points[cell] == 0;
    let cells = game.maze().cells().filter(is_known_empty);
    cells.map(|cell| PositionEdit::Contents(cell, Contents::Nothing)).collect()
}

/// A log does not name its league, but shows whether pacs have types.
fn league(seen: &Observation) -> League {
    match seen.my_pacs().any(|pac| pac.kind == PacType::Neutral) {
        true => League::Wood1,
        false => League::Silver,
    }
}
