//! What the board shows in one frame, with no colours or pixels yet.

mod pacs;
pub mod reasons;
mod routes;

use std::sync::Arc;

use super::heat::{FitScale, Heat};
use super::heat_scale::HeatScale;
use super::settings::Layer;
use super::shared::Shared;
use super::shown::Shown;
use super::viewpoint::Viewpoint;
use crate::analysis::misbeliefs::Misbeliefs;
use crate::analysis::study::Rerun;
use crate::bot::belief::memory::Memory;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellMap, CellSet, Direction};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{Pac, PacId, PacRef, Player};
use reasons::Reasons;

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
    pub shows_numbers: bool,
    pub shows_rulers: bool,
    pub trails: Option<TrailMarks>,
    pub routes: Vec<RouteLine>,
    pub pacs: Vec<PacMark>,
    pub mistakes: Misbeliefs,
    /// Whether the belief that is drawn is the one that the bot had, and not pacscope's guess.
    pub is_own_belief: bool,
    /// Where the belief that the bot has logged has hidden enemies, with each chance.
    pub suspected_enemies: Vec<(Cell, f32)>,
    pub reasons: Reasons,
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
    /// For how many turns the pac is still fast.
    pub boost: u8,
}

/// Where the pacs have been so far, and what they ate.
pub struct TrailMarks {
    /// Each step's pac, the cell that it left, the cell that it entered, and how many turns ago
    /// that was.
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
}

impl RouteLine {
    /// `route` is the cells after the pac's own.
    fn new(pac: &Pac, route: &[Cell], is_alternative: bool) -> Self {
        Self { pac: pac.id, cells: [&[pac.cell], route].concat(), is_alternative, boost: pac.boost }
    }

    /// Whether the pac ends a turn of two steps with this one.
    pub fn ends_fast_turn(&self, step: usize) -> bool {
        step > 0 && step.is_multiple_of(2) && step <= 2 * usize::from(self.boost)
    }
}

impl Scene {
    /// What the window shows now.
    pub fn of_shown(shown: &Shown<'_>) -> Self {
        Self::of(&Viewpoint { heat_scale: Self::heat_scale(shown), ..Viewpoint::of(shown) })
    }

    /// It is fitted to the original, so that all lines share it.
    pub fn heat_scale(shown: &Shown<'_>) -> Option<Arc<HeatScale>> {
        let is_bot_run = shown.what_if.bot.is_some() && shown.side_rerun.is_complete;
        let fit = FitScale {
            study: shown.open.tree().original.side(shown.cursor.side).study.clone(),
            bot_run: if is_bot_run { shown.side_rerun.value.clone().map(Shared) } else { None },
            choice: shown.preferences.heat.clone(),
        };
        shown.open.cache.ask(fit).value
    }

    /// `cells` as an alternative route of the selected pac, if there are any.
    pub fn route_of_selected(&self, cells: &[Cell]) -> Option<RouteLine> {
        let mut marks = self.pacs.iter();
        let mark =
            marks.find(|it| it.player == self.side && Some(&it.pac.cell) == cells.first())?;
        Some(RouteLine::new(&mark.pac, &cells[1..], true))
    }

    pub fn of(view: &Viewpoint<'_>) -> Self {
        let study = view.study();
        let shows = |layer| view.preferences.shows(layer);
        let maze = study.tables.maze.clone();
        let observation = study.replay.observation(study.side, view.cursor.turn);
        let mut scene = Self {
            side: study.side,
            selected: view.cursor.pac,
            playback: view.playback,
            shows_truth: view.shows_truth,
            in_sight: observation.iter().flat_map(|seen| seen.sight(&maze)).collect(),
            pellets: Vec::new(),
            heat: Heat::of(view),
            shows_numbers: shows(Layer::Numbers),
            shows_rulers: shows(Layer::Coordinates),
            trails: shows(Layer::Trails).then(|| TrailMarks::of(view)),
            routes: Vec::new(),
            pacs: Vec::new(),
            mistakes: Misbeliefs::default(),
            is_own_belief: study.is_built_in() || view.own_belief().is_some(),
            suspected_enemies: Vec::new(),
            reasons: Reasons::of(view),
            standing_alternatives: Vec::new(),
            shows_better_move: false,
            is_missing: false,
            maze,
        };
        match (view.true_board(), view.rerun()) {
            (Some(board), _) if view.shows_truth => scene.add_truth(view, board),
            (_, Some(rerun)) => scene.add_belief(view, rerun),
            (_, None) => scene.is_missing = true,
        }
        if let (Some(board), Some(rerun), true) =
            (view.true_board(), view.rerun(), shows(Layer::Mistakes))
        {
            scene.add_mistakes(view, rerun, board);
        }
        if shows(Layer::Routes) {
            scene.add_played_routes(view);
            scene.add_alternatives(view);
        }
        if !shows(Layer::Sight) {
            scene.in_sight = CellSet::default();
        }
        if !shows(Layer::Pellets) {
            scene.pellets.clear();
        }
        scene
    }

    fn add_truth(&mut self, view: &Viewpoint<'_>, board: &Board) {
        for (cell, &points) in board.points.entries() {
            match points {
                0 => {}
                SUPER_POINTS => self.pellets.push((cell, Pellet::Super)),
                _ => self.pellets.push((cell, Pellet::Small(1.0))),
            }
        }
        for (player, pac) in board.pacs().filter(|(_, pac)| pac.is_alive()) {
            self.add_pac(view, player, pac, Presence::Solid);
        }
    }

    fn add_belief(&mut self, view: &Viewpoint<'_>, Rerun { memory, .. }: &Rerun) {
        let own = view.own_belief();
        let mut chances =
            own.and_then(|own| own.pellets.clone()).unwrap_or_else(|| memory.pellet_chances());
        for &cell in &memory.supers {
            chances[cell] = 0.0;
        }
        self.pellets.extend(
            chances
                .entries()
                .filter(|(_, &chance)| chance > 0.0)
                .map(|(cell, &chance)| (cell, Pellet::Small(chance as f32))),
        );
        self.pellets.extend(memory.supers.iter().map(|&cell| (cell, Pellet::Super)));
        let enemy = self.side.opponent();
        if view.preferences.shows(Layer::Guesses) {
            match own.and_then(|own| own.enemies.as_ref()) {
                Some(chances) => self.add_suspects(chances, memory),
                None => self.add_guesses(view, memory),
            }
        }
        for pac in memory.enemies_in_sight() {
            self.add_pac(view, enemy, pac, Presence::Solid);
        }
        for &pac in &memory.pacs {
            self.add_pac(view, self.side, pac, Presence::Solid);
        }
    }

    fn add_suspects(&mut self, chances: &CellMap<f64>, memory: &Memory) {
        for (cell, &chance) in chances.entries() {
            if chance > 0.0 && memory.enemies_in_sight().all(|enemy| enemy.cell != cell) {
                self.suspected_enemies.push((cell, chance as f32));
            }
        }
    }

    fn add_mistakes(&mut self, view: &Viewpoint<'_>, rerun: &Rerun, board: &Board) {
        let mut mistakes = Misbeliefs::between(&rerun.memory, board, self.side);
        if let Some(own) = view.own_belief() {
            mistakes.take_logged(own, &rerun.memory, board, self.side);
        }
        let real = mistakes
            .unseen_enemies
            .iter()
            .chain(mistakes.misplaced_ghosts.iter().map(|(_, real)| real));
        for &pac in real.filter(|_| !view.shows_truth) {
            self.add_pac(view, self.side.opponent(), pac, Presence::Hidden);
        }
        self.mistakes = mistakes;
    }
}

impl TrailMarks {
    /// In the bot's own view, they are only those of its own team.
    fn of(view: &Viewpoint<'_>) -> Self {
        let trails = &view.side().trails;
        let now = view.cursor.turn;
        let side = view.study().side;
        let is_shown = |pac: PacRef, turn| turn < now && (view.shows_truth || pac.player == side);
        let mut steps = Vec::new();
        for pac in
            Player::BOTH.into_iter().flat_map(|player| PacId::ALL.map(|id| PacRef { player, id }))
        {
            let shown =
                trails.steps[pac.player][pac.id].iter().filter(|&&(turn, ..)| is_shown(pac, turn));
            steps.extend(shown.map(|&(turn, from, to)| (pac, from, to, now.since(turn))));
        }
        let meals = trails.eaten.iter().flatten().filter(|meal| is_shown(meal.pac, meal.turn));
        Self { steps, eaten: meals.map(|meal| (meal.cell, meal.pac)).collect() }
    }
}
