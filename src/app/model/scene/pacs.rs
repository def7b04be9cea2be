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
            let is_rival = |&&(cell, chance): &&(Cell, f64)| {
                chance >= LEAST_RIVAL_CHANCE && memory.tables.distance(first, cell) > 1
            };
            for &(cell, chance) in [(first, best)].iter().chain(guess.places.iter().find(is_rival))
            {
                self.add_pac(
                    view,
                    self.side.opponent(),
                    Pac { cell, ..pac },
                    Presence::Guessed(Some(chance as f32)),
                );
            }
        }
    }

    /// Only the pacs that stand elsewhere in the other line are drawn.
    pub(super) fn add_compared(&mut self, view: &Viewpoint<'_>) {
        let Some((other, here)) =
            view.compared.and_then(|line| line.true_board(view.cursor.turn)).zip(view.true_board())
        else {
            return;
        };
        for ((player, pac), (_, same)) in other.pacs().zip(here.pacs()) {
            if pac.is_alive() && pac != same && (player == self.side || view.shows_truth) {
                self.add_pac(view, player, pac, Presence::Compared);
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
        let name = PacRef { player, id: pac.id };
        let turn = view.cursor.turn;
        let study = view.study();
        let tables = &view.study().tables;
        let known = |turn| known_pac(view, name, turn);
        let is_as_recorded = matches!(presence, Presence::Solid | Presence::Hidden)
            && known(turn).is_some_and(|recorded| recorded.cell == pac.cell);
        let ours = study.pac_turn(turn, pac.id).filter(|_| player == study.side);
        let after = known(turn.next()).filter(|_| is_as_recorded);
        let walk: Vec<Cell> = match ours {
            Some(pac_turn) if is_as_recorded => pac_turn.walked.clone(),
            _ => after
                .iter()
                .flat_map(|after| tables.path(pac.cell, after.cell))
                .take(pac.stride())
                .collect(),
        };
        // In the bot's own view, an enemy's heading must not give away what it does next.
        let may_foresee = player == study.side || view.shows_truth || view.playback.is_some();
        let ahead = self.maze.directions(pac.cell, &walk).next().filter(|_| may_foresee);
        let behind = || {
            let before = known(turn.previous()?).filter(|_| is_as_recorded)?;
            self.maze.direction(tables.path(pac.cell, before.cell).next()?, pac.cell)
        };
        let inwards = if self.maze.pos(pac.cell).x * 2 < self.maze.width() {
            Direction::Right
        } else {
            Direction::Left
        };
        let dies = is_as_recorded
            && (after.is_some_and(|after| !after.is_alive())
                || ours.is_some_and(|pac_turn| pac_turn.death.is_some()));
        self.pacs.push(PacMark {
            player,
            pac,
            presence,
            facing: ahead.or_else(behind).unwrap_or(inwards),
            walk,
            dies,
        });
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
