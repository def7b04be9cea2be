//! What the board shows in one frame, with no colours or pixels yet.

use std::sync::Arc;

use super::heat::Heat;
use super::settings::Layer;
use super::viewpoint::{Alternative, Viewpoint};
use crate::analysis::explain::enemies::guesses;
use crate::analysis::explain::search_layer::SearchLayer;
use crate::analysis::misbeliefs::Misbeliefs;
use crate::analysis::study::Rerun;
use crate::bot::belief::memory::Memory;
use crate::bot::forced_move::Move;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellSet, Direction, Pos};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{Pac, PacId, PacRef, PacType, Player};
use crate::game::path::Stride;
use crate::game::turn::Turn;
use crate::replay::ViewTurn;

/// A second place of one enemy is drawn if it has at least this chance.
const LEAST_RIVAL_CHANCE: f64 = 0.25;

pub struct Scene {
    pub maze: Arc<Maze>,
    /// The side whose view it is.
    pub side: Player,
    pub selected: Option<PacId>,
    pub playback: Option<f32>,
    pub shows_truth: bool,
    pub in_sight: CellSet,
    pub pellets: Vec<(Cell, Pellet)>,
    pub heat: Option<Heat>,
    /// The selected pac's search, with the cell where it starts. It takes the place of the heat.
    pub search: Option<(Cell, SearchLayer)>,
    pub trails: Option<TrailMarks>,
    pub routes: Vec<RouteLine>,
    pub pacs: Vec<PacMark>,
    pub mistakes: Misbeliefs,
    /// The cells of the enemies that the selected pac's verdict names.
    pub named: Vec<Cell>,
    /// The commands of a what-if that have no route to draw, each at its pac.
    pub standing_alternatives: Vec<(Cell, Command)>,
    /// Whether the alternative of the selected pac is the review's better move.
    pub shows_better_move: bool,
    /// Whether the file lacks this turn.
    pub is_missing: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pellet {
    /// With the chance that it is there.
    Small(f32),
    Super,
}

pub struct RouteLine {
    pub pac: PacId,
    /// The pac's own cell, then the route.
    pub cells: Vec<Cell>,
    pub is_alternative: bool,
}

/// Where the pacs have been so far, and what they ate.
pub struct TrailMarks {
    /// Each step's pac, the cell that it left, the cell that it entered, and how many turns ago that was.
    pub steps: Vec<(PacRef, Cell, Cell, usize)>,
    pub eaten: Vec<(Cell, PacRef)>,
}

/// A pac on the board.
pub struct PacMark {
    pub player: Player,
    pub pac: Pac,
    pub presence: Presence,
    pub facing: Direction,
    /// The cells that it enters on this turn, as far as that is known.
    pub walk: Vec<Cell>,
    pub dies: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Solid,
    /// The bot believes it to be here, with this chance. With none, this is where it was last seen.
    Guessed(Option<f32>),
    /// Really here, but unknown to the bot.
    Hidden,
    /// Here in the line that is compared.
    Compared,
}

impl Scene {
    pub fn of(view: &Viewpoint<'_>) -> Self {
        let (study, shows) = (view.study(), |layer| view.preferences.shows(layer));
        let maze = study.tables.maze.clone();
        let observation =
            study.replay.observation(study.side, view.cursor.turn).filter(|_| shows(Layer::Fog));
        let mut scene = Self {
            side: study.side,
            selected: view.cursor.pac,
            playback: view.playback,
            shows_truth: view.shows_truth,
            in_sight: observation.iter().flat_map(|seen| seen.sight(&maze)).collect(),
            pellets: Vec::new(),
            heat: view.search.is_none().then(|| Heat::of(view)).flatten(),
            search: view
                .search
                .zip(view.rerun().and_then(|rerun| rerun.memory.pac(view.cursor.pac?)))
                .map(|(layer, pac)| (pac.cell, layer.clone())),
            trails: shows(Layer::Trails).then(|| TrailMarks::of(view)),
            routes: Vec::new(),
            pacs: Vec::new(),
            mistakes: Misbeliefs::default(),
            named: named_enemies(view),
            standing_alternatives: Vec::new(),
            shows_better_move: false,
            is_missing: false,
            maze,
        };
        scene.add_compared(view);
        match (view.true_board().filter(|_| view.shows_truth), view.rerun()) {
            (Some(board), _) => scene.add_truth(view, board),
            (None, Some(rerun)) => scene.add_belief(view, rerun),
            (None, None) => scene.is_missing = true,
        }
        if let Some((board, rerun)) = view.true_board().zip(view.rerun()).filter(|_| shows(Layer::Mistakes)) {
            scene.add_mistakes(view, rerun, board);
        }
        if shows(Layer::Routes) {
            scene.add_played_routes(view);
            scene.add_alternatives(view);
        }
        if !shows(Layer::Pellets) {
            scene.pellets.clear();
        }
        scene
    }

    fn add_truth(&mut self, view: &Viewpoint<'_>, board: &Board) {
        let pellet = |points| if points == SUPER_POINTS { Pellet::Super } else { Pellet::Small(1.0) };
        self.pellets = board
            .points
            .entries()
            .filter(|(_, &points)| points > 0)
            .map(|(cell, &points)| (cell, pellet(points)))
            .collect();
        for (player, pac) in board.pacs().filter(|(_, pac)| pac.is_alive()) {
            self.add_pac(view, player, pac, Presence::Solid);
        }
    }

    fn add_belief(&mut self, view: &Viewpoint<'_>, Rerun { memory, .. }: &Rerun) {
        let chances = memory.pellet_chances();
        self.pellets.extend(
            chances
                .entries()
                .filter(|(_, &chance)| chance > 0.0)
                .map(|(cell, &chance)| (cell, Pellet::Small(chance as f32))),
        );
        self.pellets.extend(memory.supers.iter().map(|&cell| (cell, Pellet::Super)));
        let enemy = self.side.opponent();
        if view.preferences.shows(Layer::Ghosts) {
            self.add_guesses(view, memory);
        }
        for pac in memory.enemies_in_sight() {
            self.add_pac(view, enemy, pac, Presence::Solid);
        }
        for &pac in &memory.pacs {
            self.add_pac(view, self.side, pac, Presence::Solid);
        }
    }

    /// Each hidden enemy stands at its likeliest place, and at any other that is nearly as likely.
    fn add_guesses(&mut self, view: &Viewpoint<'_>, memory: &Memory) {
        for guess in guesses(view.study(), view.cursor.turn, memory).iter().filter(|guess| !guess.in_sight) {
            let Some(pac) = guess.likeliest else { continue };
            let Some(&(first, best)) = guess.places.first() else {
                self.add_pac(view, self.side.opponent(), pac, Presence::Guessed(None));
                continue;
            };
            let is_rival = |&&(cell, chance): &&(Cell, f64)| {
                chance >= LEAST_RIVAL_CHANCE && memory.tables.distance(first, cell) > 1
            };
            for &(cell, chance) in [(first, best)].iter().chain(guess.places.iter().find(is_rival)) {
                self.add_pac(
                    view,
                    self.side.opponent(),
                    Pac { cell, ..pac },
                    Presence::Guessed(Some(chance as f32)),
                );
            }
        }
    }

    fn add_mistakes(&mut self, view: &Viewpoint<'_>, rerun: &Rerun, board: &Board) {
        let mistakes = Misbeliefs::between(&rerun.memory, board, self.side);
        let real =
            mistakes.unseen_enemies.iter().chain(mistakes.misplaced_ghosts.iter().map(|(_, real)| real));
        for &pac in real.filter(|_| !view.shows_truth) {
            self.add_pac(view, self.side.opponent(), pac, Presence::Hidden);
        }
        self.mistakes = mistakes;
    }

    /// Only the pacs that stand elsewhere in the other line are drawn.
    fn add_compared(&mut self, view: &Viewpoint<'_>) {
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

    fn add_pac(&mut self, view: &Viewpoint<'_>, player: Player, pac: Pac, presence: Presence) {
        let (name, turn) = (PacRef { player, id: pac.id }, view.cursor.turn);
        let (study, tables) = (view.study(), &view.study().tables);
        let known = |turn| known_pac(view, name, turn);
        let is_as_recorded = matches!(presence, Presence::Solid | Presence::Hidden)
            && known(turn).is_some_and(|recorded| recorded.cell == pac.cell);
        let ours = study.pac_turn(turn, pac.id).filter(|_| player == study.side);
        let after = known(turn.next()).filter(|_| is_as_recorded);
        let walk: Vec<Cell> = match ours {
            Some(pac_turn) if is_as_recorded => pac_turn.walked.clone(),
            _ => {
                after.iter().flat_map(|after| tables.path(pac.cell, after.cell)).take(pac.stride()).collect()
            }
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

    fn add_played_routes(&mut self, view: &Viewpoint<'_>) {
        let (study, turn) = (view.study(), view.cursor.turn);
        for pac_turn in study.pac_turns(turn) {
            let pac = pac_turn.pac;
            let route =
                study.view_turn(turn).and_then(|entry| route_of(&self.maze, entry, pac, pac_turn.command));
            self.routes.extend(route.map(|route| RouteLine {
                pac: pac.id,
                cells: [vec![pac.cell], route].concat(),
                is_alternative: false,
            }));
        }
    }

    /// The picked option, and whatever the attached bot or the edited engine would do otherwise.
    fn add_alternatives(&mut self, view: &Viewpoint<'_>) {
        let (study, turn) = (view.study(), view.cursor.turn);
        if let Some((pac, Alternative { action, cells, is_better })) =
            view.cursor.pac.zip(view.alternative.as_ref())
        {
            self.shows_better_move = *is_better;
            match *action {
                Move::Go(_) | Move::Command(Command::Move(_)) => {
                    self.routes.push(RouteLine { pac, cells: cells.clone(), is_alternative: true })
                }
                Move::Command(command) => self.standing_alternatives.push((cells[0], command)),
            }
        }
        let played = |pac: Pac| study.pac_turn(turn, pac.id).and_then(|pac_turn| pac_turn.command);
        let Some(rerun) = view.rerun() else { return };
        if let Some(answered) = view.bot_turn {
            for &pac in &rerun.memory.pacs {
                let command = answered.orders.unwrap_or_default()[pac.id];
                if Some(command) != played(pac) {
                    let route = route_of(&self.maze, answered, pac, Some(command)).unwrap_or_default();
                    self.add_alternative(pac, command, &route, played(pac));
                }
            }
        } else if study.is_ours() || view.what_if().is_some() {
            for decision in &rerun.plan.decisions {
                self.add_alternative(
                    decision.pac,
                    decision.command,
                    &decision.route.cells,
                    played(decision.pac),
                );
            }
        }
    }

    fn add_alternative(&mut self, pac: Pac, command: Command, route: &[Cell], played: Option<Command>) {
        let cells = [&[pac.cell], route].concat();
        let is_drawn = self.routes.iter().any(|other| {
            other.pac == pac.id && other.cells == cells && (other.is_alternative || played == Some(command))
        });
        match command {
            Command::Move(_) if !is_drawn => {
                self.routes.push(RouteLine { pac: pac.id, cells, is_alternative: true })
            }
            Command::Move(_) => {}
            _ => self.standing_alternatives.extend((played != Some(command)).then_some((pac.cell, command))),
        }
    }
}

impl TrailMarks {
    /// In the bot's own view, they are only those of its own team.
    fn of(view: &Viewpoint<'_>) -> Self {
        let (trails, now) = (&view.side().trails, view.cursor.turn);
        let is_shown =
            |pac: PacRef, turn: Turn| turn < now && (view.shows_truth || pac.player == view.study().side);
        let mut steps = Vec::new();
        for pac in Player::BOTH.into_iter().flat_map(|player| PacId::ALL.map(|id| PacRef { player, id })) {
            let shown = trails.steps[pac.player][pac.id].iter().filter(|&&(turn, ..)| is_shown(pac, turn));
            steps.extend(shown.map(|&(turn, from, to)| (pac, from, to, now.since(turn))));
        }
        let meals = trails.eaten.iter().flatten().filter(|meal| is_shown(meal.pac, meal.turn));
        Self { steps, eaten: meals.map(|meal| (meal.cell, meal.pac)).collect() }
    }
}

fn named_enemies(view: &Viewpoint<'_>) -> Vec<Cell> {
    let (Some(explanation), Some(rerun)) = (view.selected(), view.rerun()) else { return Vec::new() };
    let verdict =
        explanation.would.as_ref().filter(|_| view.what_if().is_some()).unwrap_or(&explanation.happened);
    rerun
        .memory
        .enemies
        .iter()
        .map(|enemy| enemy.pac.cell)
        .filter(|cell| verdict.reason.cells.contains(cell))
        .collect()
}

/// A pac at the start of `turn`, by the truth if the file has it, and else as it was listed in the input.
fn known_pac(view: &Viewpoint<'_>, name: PacRef, turn: Turn) -> Option<Pac> {
    if let Some(board) = view.line.true_board(turn) {
        return board.pac(name);
    }
    let (study, is_mine) = (view.study(), name.player == view.study().side);
    let mut listed = study.replay.observation(study.side, turn)?.pacs.iter();
    listed.find(|seen| (seen.mine, seen.pac.id) == (is_mine, name.id)).map(|seen| seen.pac)
}

/// The route that the bot logged. Without one, the way that the referee sends its MOVE.
fn route_of(maze: &Maze, entry: &ViewTurn, pac: Pac, command: Option<Command>) -> Option<Vec<Cell>> {
    entry.plan(pac.id).and_then(|plan| plan.route.clone()).or_else(|| match command? {
        Command::Move(target) => Some(whole_path(maze, pac.cell, target)),
        _ => None,
    })
}

/// The cells that the referee leads a slow pac over, if it is sent the same MOVE on every turn.
fn whole_path(maze: &Maze, start: Cell, target: Pos) -> Vec<Cell> {
    let step = |&cell: &Cell| {
        let pac = Pac { id: PacId::default(), cell, kind: PacType::Neutral, boost: 0, cooldown: 0 };
        Stride::of(maze, &pac, Command::Move(target)).cells().first().copied()
    };
    std::iter::successors(step(&start), step).take(maze.cell_count()).collect()
}
