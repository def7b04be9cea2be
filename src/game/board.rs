//! Everything on the board at one moment, and the part of it that a player sees.

use super::cell::{Cell, CellMap, CellSet};
use super::league::League;
use super::maze::Maze;
use super::observation::{Observation, Sighting, SUPER_POINTS};
use super::pac::{Pac, PacRef, PerPlayer, Player, MAX_PACS};

/// The true state of a game, with no fog.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// Each player's pacs in id order, dead ones included. Both teams are equally large.
    pub teams: PerPlayer<Vec<Pac>>,
    /// The points lying on each cell.
    pub points: CellMap<u8>,
    pub scores: PerPlayer<u16>,
}

impl Board {
    /// Every pac in the referee's order: by id, then by player.
    pub fn pacs(&self) -> impl Iterator<Item = (Player, Pac)> + '_ {
        let [red, blue] = &self.teams.0;
        red.iter().zip(blue).flat_map(|(&red, &blue)| [(Player::Red, red), (Player::Blue, blue)])
    }

    pub fn pac(&self, name: PacRef) -> Option<Pac> {
        self.teams[name.player].get(name.id.index()).copied()
    }

    pub fn points_left(&self) -> u16 {
        self.points.iter().map(|&points| u16::from(points)).sum()
    }

    /// The input that `viewer` gets.
    pub fn observe(&self, maze: &Maze, league: League, viewer: Player) -> Observation {
        let mut sight: Vec<Cell> = if league.has_types() {
            maze.sight(self.teams[viewer].iter().filter(|pac| pac.is_alive()).map(|pac| pac.cell))
        } else {
            maze.cells().collect()
        };
        let seen: CellSet = sight.iter().copied().collect();
        let mut pacs = Vec::with_capacity(2 * MAX_PACS);
        for (player, pac) in self.pacs() {
            let is_listed =
                if pac.is_alive() { seen.contains(pac.cell) } else { league.lists_the_dead() };
            if is_listed {
                pacs.push(Sighting { mine: player == viewer, pac });
            }
        }
        // As in the search for the cells in sight, writing every one is faster than a branch.
        let mut count = 0;
        for index in 0..sight.len() {
            sight[count] = sight[index];
            count += usize::from(self.points[sight[index]] == 1);
        }
        sight.truncate(count);
        Observation {
            my_score: self.scores[viewer],
            enemy_score: self.scores[viewer.opponent()],
            pacs,
            pellets: sight,
            supers: self.supers(),
        }
    }

    fn supers(&self) -> Vec<Cell> {
        // This test is much faster than the search, and the super pellets go early.
        if !self.points.contains(&SUPER_POINTS) {
            return Vec::new();
        }
        let supers = self.points.entries().filter(|(_, &points)| points == SUPER_POINTS);
        supers.map(|(cell, _)| cell).collect()
    }
}
