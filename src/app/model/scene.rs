//! What the board shows in one frame, with no colours or pixels yet.

use super::heat::Heat;
use super::settings::Layer;
use super::State;
use crate::analysis::misbeliefs::{believed_pellets, Misbeliefs};
use crate::analysis::study::Rerun;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellSet};
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{Pac, PacId, PacRef, Player};

#[derive(Default)]
pub struct Scene {
    pub in_sight: CellSet,
    pub pellets: Vec<(Cell, Pellet)>,
    pub heat: Option<Heat>,
    pub tracks: Vec<Track>,
    pub figures: Vec<Figure>,
    pub mistakes: Misbeliefs,
    /// The cells that the selected pac's verdict names.
    pub named: Vec<Cell>,
    /// Where our pacs are about to die.
    pub graves: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pellet {
    Known,
    Believed,
    Super,
}

/// A route on the board.
pub struct Track {
    pub pac: PacId,
    /// The pac's own cell, then the route.
    pub cells: Vec<Cell>,
    /// For each step, its weight as a share of the first step's.
    pub strengths: Vec<f32>,
    pub is_what_if: bool,
}

/// A pac on the board.
pub struct Figure {
    pub player: Player,
    pub pac: Pac,
    pub presence: Presence,
    /// The cells that it is about to enter, for playback.
    pub walk: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Solid,
    /// Remembered here by the bot.
    Ghost,
    /// Really here, but unknown to the bot.
    Hidden,
}

impl Scene {
    pub fn of(state: &State) -> Self {
        let (study, turn) = (state.study(), state.cursor.turn);
        let Some(rerun) = state.rerun() else { return Self::default() };
        let observation = study.replay.observation(study.side, turn);
        let in_sight = observation.map(|seen| seen.sight(&study.tables.maze)).unwrap_or_default();
        let mut scene =
            Self { in_sight: in_sight.into_iter().collect(), heat: Heat::of(state), ..Self::default() };

        let board = study.replay.true_turn(turn).map(|truth| truth.game.board());
        match board.filter(|_| state.shows_truth()) {
            Some(board) => scene.add_truth(state, board),
            None => scene.add_belief(state, rerun),
        }
        if let Some(board) = board.filter(|_| state.preferences.shows(Layer::Mistakes)) {
            scene.add_mistakes(state, rerun, board);
        }
        if state.preferences.shows(Layer::Routes) {
            scene.add_tracks(state, rerun);
        }
        if let Some(explanation) = state
            .turn_explanation()
            .zip(state.cursor.pac)
            .and_then(|(turn_explanation, pac)| turn_explanation.pac(pac))
        {
            let verdict = explanation
                .would
                .as_ref()
                .filter(|_| state.what_if().is_some())
                .unwrap_or(&explanation.happened);
            scene.named.clone_from(&verdict.sentence.cells);
        }
        scene.graves = study.pac_turns(turn).iter().filter_map(|pac_turn| Some(pac_turn.death?.at)).collect();
        scene
    }

    fn add_truth(&mut self, state: &State, board: &Board) {
        let pellet = |points| if points == SUPER_POINTS { Pellet::Super } else { Pellet::Known };
        self.pellets = board
            .points
            .entries()
            .filter(|(_, &points)| points > 0)
            .map(|(cell, &points)| (cell, pellet(points)))
            .collect();
        for (player, pac) in board.pacs().filter(|(_, pac)| pac.is_alive()) {
            self.add_figure(state, player, pac, Presence::Solid);
        }
    }

    fn add_belief(&mut self, state: &State, Rerun { memory, .. }: &Rerun) {
        for cell in believed_pellets(memory).iter() {
            self.pellets
                .push((cell, if self.in_sight.contains(cell) { Pellet::Known } else { Pellet::Believed }));
        }
        self.pellets.extend(memory.supers.iter().map(|&cell| (cell, Pellet::Super)));
        let side = state.study().side;
        for enemy in
            memory.enemies.iter().filter(|enemy| !enemy.is_ghost() || state.preferences.shows(Layer::Ghosts))
        {
            self.add_figure(
                state,
                side.opponent(),
                enemy.pac,
                if enemy.is_ghost() { Presence::Ghost } else { Presence::Solid },
            );
        }
        for &pac in &memory.pacs {
            self.add_figure(state, side, pac, Presence::Solid);
        }
    }

    fn add_mistakes(&mut self, state: &State, rerun: &Rerun, board: &Board) {
        let side = state.study().side;
        let mistakes = Misbeliefs::between(&rerun.memory, board, side);
        let real =
            mistakes.unseen_enemies.iter().chain(mistakes.misplaced_ghosts.iter().map(|(_, real)| real));
        for &pac in real.filter(|_| !state.shows_truth()) {
            self.add_figure(state, side.opponent(), pac, Presence::Hidden);
        }
        self.mistakes = mistakes;
    }

    fn add_figure(&mut self, state: &State, player: Player, pac: Pac, presence: Presence) {
        let is_walking = state.playback.is_some() && presence != Presence::Ghost;
        let end = is_walking.then(|| next_cell(state, PacRef { player, id: pac.id })).flatten();
        let walk = end.into_iter().flat_map(|end| state.study().tables.path(pac.cell, end)).take(2).collect();
        self.figures.push(Figure { player, pac, presence, walk });
    }

    /// Logged routes are solid. The engine's are dashed, where they are other than those.
    fn add_tracks(&mut self, state: &State, rerun: &Rerun) {
        let (study, turn) = (state.study(), state.cursor.turn);
        for decision in &rerun.plan.decisions {
            let (pac, weights) = (decision.pac.id, &decision.problem.step_weights);
            let track = |start, route: &[Cell], is_what_if| {
                let strength = |step| weights.get(step).map_or(0.0, |weight| (weight / weights[1]) as f32);
                Track {
                    pac,
                    cells: [&[start], route].concat(),
                    strengths: (1..=route.len()).map(strength).collect(),
                    is_what_if,
                }
            };
            let logged = study
                .view_turn(turn)
                .and_then(|entry| entry.plan(pac)?.route.as_ref())
                .zip(study.pac_turn(turn, pac));
            let logged = logged.map(|(route, pac_turn)| track(pac_turn.pac.cell, route, false));
            let engines = track(decision.pac.cell, &decision.route.cells, true);
            let is_news = |logged: &Track| {
                logged.cells != engines.cells && (study.is_ours() || state.what_if().is_some())
            };
            let engines = logged.as_ref().is_none_or(is_news).then_some(engines);
            self.tracks.extend(logged.into_iter().chain(engines));
        }
    }
}

/// Where a pac stands after the shown turn, if that is known.
fn next_cell(state: &State, name: PacRef) -> Option<Cell> {
    let (study, turn) = (state.study(), state.cursor.turn);
    if let Some(truth) = &study.replay.truth {
        let after = study.replay.true_turn(turn.next()).map_or(truth.end.board(), |next| next.game.board());
        return Some(after.pac(name)?.cell);
    }
    if name.player == study.side {
        return Some(study.pac_turn(turn, name.id)?.end());
    }
    Some(study.replay.observation(study.side, turn.next())?.enemies().find(|enemy| enemy.id == name.id)?.cell)
}
