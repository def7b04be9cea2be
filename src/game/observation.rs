//! What a player is told each turn.

use super::cell::{Cell, Pos};
use super::maze::Maze;
use super::pac::{Pac, PacId, PacType};
use super::{next_fields, parse_field, ProtocolError};

/// The points that a super pellet gives.
pub const SUPER_POINTS: u8 = 10;

/// One turn's input. Every list is in the referee's order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observation {
    pub my_score: u16,
    pub enemy_score: u16,
    pub pacs: Vec<Sighting>,
    /// The ordinary pellets in sight.
    pub pellets: Vec<Cell>,
    /// Every remaining super pellet.
    pub supers: Vec<Cell>,
}

/// A listed pac. In league 4 the dead are listed too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub mine: bool,
    pub pac: Pac,
}

impl Observation {
    /// Reads one turn's lines.
    pub fn read(
        maze: &Maze,
        lines: &mut impl Iterator<Item = String>,
    ) -> Result<Self, ProtocolError> {
        let [mine, theirs] = next_fields(lines, "the two scores")?;
        let my_score = parse_field(&mine, "score")?;
        let enemy_score = parse_field(&theirs, "score")?;
        let mut observation = Self { my_score, enemy_score, ..Self::default() };

        let [count] = next_fields(lines, "the number of pacs")?;
        for _ in 0..parse_field::<u8>(&count, "number of pacs")? {
            let [id, mine, x, y, kind, boost, cooldown] = next_fields(lines, "a pac")?;
            let pac = Pac {
                id: PacId::new(parse_field(&id, "pac id")?)?,
                cell: parse_cell(maze, &x, &y)?,
                kind: PacType::parse(&kind)?,
                boost: parse_field(&boost, "boost")?,
                cooldown: parse_field(&cooldown, "cooldown")?,
            };
            observation.add_pac(Sighting { mine: mine != "0", pac })?;
        }

        let [count] = next_fields(lines, "the number of pellets")?;
        for _ in 0..parse_field::<u16>(&count, "number of pellets")? {
            let [x, y, points] = next_fields(lines, "a pellet")?;
            let is_super = parse_field::<u8>(&points, "pellet value")? == SUPER_POINTS;
            let list = if is_super { &mut observation.supers } else { &mut observation.pellets };
            list.push(parse_cell(maze, &x, &y)?);
        }
        Ok(observation)
    }

    /// Lists one more pac, unless it is listed already.
    pub fn add_pac(&mut self, sighting: Sighting) -> Result<(), ProtocolError> {
        let is_same =
            |other: &Sighting| other.mine == sighting.mine && other.pac.id == sighting.pac.id;
        if self.pacs.iter().any(is_same) {
            return Err(ProtocolError(format!("pac {} is listed twice", sighting.pac.id)));
        }
        self.pacs.push(sighting);
        Ok(())
    }

    /// The player's own living pacs.
    pub fn my_pacs(&self) -> impl Iterator<Item = Pac> + '_ {
        self.pacs.iter().filter(|seen| seen.mine && seen.pac.is_alive()).map(|seen| seen.pac)
    }

    /// The living enemies in sight.
    pub fn enemies(&self) -> impl Iterator<Item = Pac> + '_ {
        self.pacs.iter().filter(|seen| !seen.mine && seen.pac.is_alive()).map(|seen| seen.pac)
    }

    /// The enemies that are listed as dead.
    pub fn dead_enemies(&self) -> impl Iterator<Item = Pac> + '_ {
        self.pacs.iter().filter(|seen| !seen.mine && !seen.pac.is_alive()).map(|seen| seen.pac)
    }

    /// The cells that this observation covers, in the order in which their pellets are listed.
    ///
    /// The league is never sent, but exactly those without types are without fog.
    pub fn sight(&self, maze: &Maze) -> Vec<Cell> {
        if self.my_pacs().any(|pac| pac.kind == PacType::Neutral) {
            return maze.cells().collect();
        }
        maze.sight(self.my_pacs().map(|pac| pac.cell))
    }

    /// The exact lines that the player gets.
    #[cfg(not(submission))]
    pub fn to_input(&self, maze: &Maze) -> String {
        use std::fmt::Write;

        let mut text = format!("{} {}\n{}\n", self.my_score, self.enemy_score, self.pacs.len());
        // Writing to a `String` cannot fail.
        for &Sighting { mine, pac: Pac { id, cell, kind, boost, cooldown } } in &self.pacs {
            let Pos { x, y } = maze.pos(cell);
            let _ = writeln!(text, "{id} {} {x} {y} {kind} {boost} {cooldown}", u8::from(mine));
        }
        let _ = writeln!(text, "{}", self.pellets.len() + self.supers.len());
        for (cells, points) in [(&self.pellets, 1), (&self.supers, SUPER_POINTS)] {
            for Pos { x, y } in cells.iter().map(|&cell| maze.pos(cell)) {
                let _ = writeln!(text, "{x} {y} {points}");
            }
        }
        text
    }
}

fn parse_cell(maze: &Maze, x: &str, y: &str) -> Result<Cell, ProtocolError> {
    maze.floor_at(Pos { x: parse_field(x, "x")?, y: parse_field(y, "y")? })
}
