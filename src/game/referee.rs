//! Runs a game turn by turn from the players' answer lines, and reports what happened.

use std::fmt;
use std::sync::Arc;

use super::answer::{parse_answer, InvalidPart, ParsedAnswer};
use super::board::Board;
use super::generator::generate;
use super::league::League;
use super::maze::Maze;
use super::observation::Observation;
use super::pac::{Pac, PerPac, PerPlayer, Player};
use super::path::Stride;
use super::random::Seed;
use super::step::{begin_second_step, resolve_step, Event, EventKind, Walker};
use super::MAX_TURNS;

/// A game in progress, paused at the moment when the players must answer.
#[derive(Clone, Debug)]
pub struct Game {
    maze: Arc<Maze>,
    league: League,
    board: Board,
    turns_played: usize,
    out: PerPlayer<Option<Out>>,
    is_over: bool,
    /// The cells that each pac entered on the previous turn.
    last_advance: PerPlayer<PerPac<usize>>,
}

/// The first reason why a player is out of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Out {
    Timeout,
    Invalid(InvalidPart),
    Wiped,
}

impl fmt::Display for Out {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Timeout => f.write_str("timed out"),
            Self::Invalid(part) => write!(f, "was disqualified: {part}"),
            Self::Wiped => f.write_str("lost its last pac"),
        }
    }
}

/// What one turn came to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TurnReport {
    pub answers: PerPlayer<ParsedAnswer>,
    /// The events of the first step, abilities included, and of the second if there was one.
    pub steps: Vec<Vec<Event>>,
    /// Whether the official viewer shows one more frame, for the result.
    pub has_closing_frame: bool,
}

impl TurnReport {
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.steps.iter().flatten()
    }
}

impl Game {
    pub fn new(seed: Seed, league: League) -> Self {
        let (maze, board) = generate(seed, league);
        Self::from_position(Arc::new(maze), league, board)
    }

    /// A game that starts from any position.
    pub fn from_position(maze: Arc<Maze>, league: League, board: Board) -> Self {
        Self {
            maze,
            league,
            board,
            turns_played: 0,
            out: PerPlayer::default(),
            is_over: false,
            last_advance: PerPlayer::default(),
        }
    }

    /// The same position, later in the game.
    pub fn after_turns(self, turns_played: usize) -> Self {
        Self { turns_played, ..self }
    }

    pub fn maze(&self) -> &Arc<Maze> {
        &self.maze
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn turns_played(&self) -> usize {
        self.turns_played
    }

    pub fn out(&self, player: Player) -> Option<&Out> {
        self.out[player].as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Goes on from another position with the same teams. A pac that was put elsewhere has not
    /// walked there.
    pub fn set_board(&mut self, board: Board) {
        for ((player, old), (_, new)) in self.board.pacs().zip(board.pacs()) {
            if old.cell != new.cell {
                self.last_advance[player][old.id] = 0;
            }
        }
        self.board = board;
    }

    /// The input that `player` gets for the coming turn.
    pub fn observe(&self, player: Player) -> Observation {
        self.board.observe(&self.maze, self.league, player)
    }

    /// Plays one turn of a game that is not over. `None` is a timeout.
    pub fn play_turn(&mut self, lines: PerPlayer<Option<&str>>) -> TurnReport {
        self.turns_played += 1;
        let answers = PerPlayer::from_fn(|player| self.read_answer(player, lines[player]));
        let mut walkers = Vec::with_capacity(10);
        let mut events = Vec::with_capacity(32);
        for (player, pac) in self.board.pacs().filter(|(_, pac)| pac.is_alive()) {
            let command = answers[player].orders[pac.id];
            let stride = Stride::of(&self.maze, &pac, command);
            let mut walker = Walker::new(player, pac, stride, self.last_advance[player][pac.id]);
            if let Some(what) = walker.start_command(command) {
                events.push(Event { pac: walker.name(), what });
            }
            walkers.push(walker);
        }

        let is_last_turn = self.turns_played == MAX_TURNS;
        let mut steps = vec![self.step(&mut walkers, events)];
        if !self.is_over && !is_last_turn && begin_second_step(&mut walkers) {
            steps.push(self.step(&mut walkers, Vec::with_capacity(16)));
        }
        let has_closing_frame = self.is_over && !is_last_turn && self.close();
        self.is_over |= is_last_turn;
        if !self.is_over {
            for pac in self.board.teams.0.iter_mut().flatten() {
                if pac.is_alive() {
                    pac.tick();
                }
            }
        }
        TurnReport { answers, steps, has_closing_frame }
    }

    fn read_answer(&mut self, player: Player, line: Option<&str>) -> ParsedAnswer {
        let Some(line) = line else {
            self.out[player] = Some(Out::Timeout);
            return ParsedAnswer::default();
        };
        let answer = parse_answer(&self.maze, &self.board.teams[player], line);
        self.out[player] = answer.invalid.clone().map(Out::Invalid);
        answer
    }

    /// Moves, kills, eats, and checks for the end.
    fn step(&mut self, walkers: &mut [Walker], mut events: Vec<Event>) -> Vec<Event> {
        resolve_step(walkers, &mut |event| events.push(event));
        for walker in walkers {
            let Walker { player, pac, .. } = *walker;
            self.board.teams[player][pac.id.index()] = pac;
            self.last_advance[player][pac.id] = walker.advanced;
            if pac.is_alive() && self.board.points[pac.cell] > 0 {
                let points = std::mem::take(&mut self.board.points[pac.cell]);
                self.board.scores[player] += u16::from(points);
                events.push(Event {
                    pac: walker.name(),
                    what: EventKind::Ate { at: pac.cell, points },
                });
            }
        }
        for player in Player::BOTH {
            if !self.board.teams[player].iter().any(Pac::is_alive) {
                self.out[player].get_or_insert(Out::Wiped);
            }
        }
        let left = self.board.points_left();
        let lead = self.board.scores[Player::Red].abs_diff(self.board.scores[Player::Blue]);
        self.is_over = self.out.0.iter().any(Option::is_some) || left == 0 || lead > left;
        events
    }

    /// Gives a sole survivor what is left, and says whether there is a closing frame: not if both
    /// are out.
    fn close(&mut self) -> bool {
        let standing: Vec<Player> =
            Player::BOTH.into_iter().filter(|&player| self.out[player].is_none()).collect();
        if let [survivor] = standing[..] {
            self.board.scores[survivor] += self.board.points_left();
        }
        !standing.is_empty()
    }
}
