//! Puts pacs into a scene: where each stands, which way it faces, and where it walks.

use super::{PacMark, Presence, Scene};
use crate::analysis::explain::enemies::guesses;
use crate::app::model::viewpoint::Viewpoint;
use crate::bot::belief::memory::Memory;
use crate::game::cell::{Cell, Direction};
use crate::game::pac::{Pac, PacRef, Player};
use crate::game::turn::Turn;

/// A second place of one enemy is drawn if it has at least this chance.
const LEAST_RIVAL_CHANCE: f64 = 0.25;

impl Scene {
    /// Each hidden enemy stands at its likeliest place, and at any other that is nearly as likely.
    pub(super) fn add_guesses(&mut self, view: &Viewpoint<'_>, memory: &Memory) {
        for guess in
            guesses(view.study(), view.cursor.turn, memory).iter().filter(|guess| !guess.in_sight)
        {
            let Some(pac) = guess.likeliest else { continue };
            let Some(&(first, best)) = guess.places.first() else {
                self.add_pac(view, self.side.opponent(), pac, Presence::Guessed(None));
                continue;
            };
            let second = guess.places.iter().copied().find(|&(cell, chance)| {
                chance >= LEAST_RIVAL_CHANCE && memory.tables.distance(first, cell) > 1
            });
            for (cell, chance) in [(first, best)].into_iter().chain(second) {
                self.add_pac(
                    view,
                    self.side.opponent(),
                    Pac { cell, ..pac },
                    Presence::Guessed(Some(chance as f32)),
                );
            }
        }
    }

    pub(super) fn add_pac(
        &mut self,
        view: &Viewpoint<'_>,
        player: Player,
        pac: Pac,
        presence: Presence,
    ) {
        let mut mark = PacMark {
            player,
            pac,
            presence,
            facing: self.inwards(pac.cell),
            walk: Vec::new(),
            dies: false,
        };
        let recorded = known_pac(view, PacRef { player, id: pac.id }, view.cursor.turn);
        let is_real = matches!(presence, Presence::Solid | Presence::Hidden);
        if is_real && recorded.is_some_and(|recorded| recorded.cell == pac.cell) {
            mark.add_history(view);
        }
        self.pacs.push(mark);
    }

    /// The way that a pac faces when nothing is known of its steps.
    fn inwards(&self, cell: Cell) -> Direction {
        if self.maze.pos(cell).x * 2 < self.maze.width() {
            Direction::Right
        } else {
            Direction::Left
        }
    }
}

impl PacMark {
    /// Where the pac came from, and what becomes of it on this turn.
    fn add_history(&mut self, view: &Viewpoint<'_>) {
        let study = view.study();
        let maze = &study.tables.maze;
        let turn = view.cursor.turn;
        let name = PacRef { player: self.player, id: self.pac.id };
        let cell = self.pac.cell;

        if let Some(after) = known_pac(view, name, turn.next()) {
            self.walk = study.tables.path(cell, after.cell).take(self.pac.stride()).collect();
            self.dies = !after.is_alive();
        }
        let is_ours = self.player == study.side;
        if let (Some(pac_turn), true) = (study.pac_turn(turn, self.pac.id), is_ours) {
            self.walk.clone_from(&pac_turn.walked);
            self.dies |= pac_turn.death.is_some();
        }

        let before = turn.previous().and_then(|turn| known_pac(view, name, turn));
        if let Some(last_cell) =
            before.and_then(|before| study.tables.path(cell, before.cell).next())
        {
            self.facing = maze.direction(last_cell, cell).unwrap_or(self.facing);
        }
        // In the bot's own view, an enemy's heading must not give away what it does next.
        if is_ours || view.shows_truth || view.playback.is_some() {
            self.facing = maze.directions(cell, &self.walk).next().unwrap_or(self.facing);
        }
    }
}

/// A pac at the start of `turn`, by the truth if the file has it, and else as it was listed in the
/// input.
fn known_pac(view: &Viewpoint<'_>, name: PacRef, turn: Turn) -> Option<Pac> {
    if let Some(board) = view.line.true_board(turn) {
        return board.pac(name);
    }
    let study = view.study();
    let is_mine = name.player == view.study().side;
    let mut listed = study.replay.observation(study.side, turn)?.pacs.iter();
    listed.find(|seen| (seen.mine, seen.pac.id) == (is_mine, name.id)).map(|seen| seen.pac)
}
