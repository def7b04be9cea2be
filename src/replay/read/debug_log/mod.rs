//! Puts the records of the debug log together into a player's view.

pub mod record;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{bail, Context, Result};

use crate::bot::io::debug_log::FORMAT_VERSION;
use crate::bot::weights::Weights;
use crate::game::command::{answer_line, Orders};
use crate::game::maze::Maze;
use crate::game::pac::{PerPlayer, Player};
use crate::game::turn::Turn;
use crate::game::MAX_TURNS;
use crate::replay::json::check_version;
use crate::replay::preset::set_weight;
use crate::replay::{Problem, Replay, View, ViewTurn};
use record::{find_records, Found, Record};

/// Reads the one match whose `records`, header first, lie in `span` of `text`.
pub fn read_log(text: &str, span: std::ops::Range<usize>, records: &[Found]) -> Result<Replay> {
    let Ok(header) = &records[0].record else { bail!("the header is damaged") };
    check_version(header.format.unwrap_or_default(), FORMAT_VERSION)?;
    let maze = Maze::from_rows(header.maze.as_ref().context("the header has no maze")?)?;
    let mut view = View::default();
    let mut reader = Reader::new(&maze, &mut view);
    let mut unclaimed = span.start;
    let mut lines = Vec::new();
    for found in records {
        if let Some(turn) = reader.take(found) {
            reader.view.turns[turn.index()].stderr += &text[unclaimed..found.end];
            unclaimed = found.end;
            lines.push((turn, found.line));
        }
    }
    let mut problems = reader.problems;
    let last = view.turns.last_mut().context("the log has a header, but no complete turn after it")?;
    last.stderr += &text[unclaimed..span.end];
    problems.extend(missing_turns(&view, &lines));
    problems.sort_by_key(|problem| problem.line);
    view.turns.iter_mut().for_each(infer_answer);
    Ok(Replay::from_view(maze, view, problems))
}

/// Adds what a player's stderr says to a view that the referee has rebuilt.
///
/// The turns' stderr is read as one text, so a record that the platform cut in two is whole again.
pub fn enrich(maze: &Maze, view: &mut View) -> Vec<Problem> {
    let text: String = view.turns.iter().map(|turn| turn.stderr.as_str()).collect();
    let turn_count = view.turns.len();
    let mut reader = Reader::new(maze, view);
    for found in find_records(&text) {
        let version = found.record.as_ref().ok().and_then(|record| record.format);
        if let Err(error) = check_version(version.unwrap_or_default(), FORMAT_VERSION) {
            reader.problems.push(Problem::at(found.line, format!("the debug records are left out: {error}")));
            break;
        }
        reader.take(&found);
    }
    let problems = reader.problems;
    view.turns.truncate(turn_count);
    problems
}

impl Replay {
    /// A replay that has only one player's view.
    pub fn from_view(maze: Maze, view: View, problems: Vec<Problem>) -> Self {
        // The input never says which player reads it, but player 1 reads an enemy before its own twin.
        let mut pairs =
            view.turns.iter().flat_map(|turn| &turn.observation).flat_map(|seen| seen.pacs.windows(2));
        let is_second = pairs.any(|pair| pair[0].pac.id == pair[1].pac.id && pair[1].mine);
        let side = if is_second { Player::Blue } else { Player::Red };
        let names = PerPlayer::from_fn(|player| if player == side { "bot" } else { "opponent" }.to_owned());
        let mut views = PerPlayer::default();
        views[side] = Some(view);
        Self { maze: Arc::new(maze), names, truth: None, views, owner: Some(side), problems }
    }
}

struct Reader<'a> {
    maze: &'a Maze,
    view: &'a mut View,
    weights: Option<Arc<Weights>>,
    recorded_turns: BTreeSet<Turn>,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn new(maze: &'a Maze, view: &'a mut View) -> Self {
        Self { maze, view, weights: None, recorded_turns: BTreeSet::new(), problems: Vec::new() }
    }

    /// Takes in one record, and gives its turn if it is a turn record.
    fn take(&mut self, found: &Found) -> Option<Turn> {
        let mut errors = Vec::new();
        let turn = match &found.record {
            Ok(record) => {
                self.take_settings(record, &mut errors);
                record.turn.and_then(|number| self.take_turn(number, record, &mut errors))
            }
            Err(error) => {
                errors.push(error.to_string());
                None
            }
        };
        self.problems.extend(errors.into_iter().map(|text| Problem::at(found.line, text)));
        turn
    }

    fn take_settings(&mut self, record: &Record, errors: &mut Vec<String>) {
        if record.engine.is_some() {
            self.view.engine.clone_from(&record.engine);
            self.weights = Some(Arc::new(Weights::CLASSIC));
        }
        if let (Some(values), Some(_)) = (&record.weights, &self.view.engine) {
            let mut weights = Weights::CLASSIC;
            let failures =
                values.iter().filter_map(|(name, value)| set_weight(&mut weights, name, value).err());
            errors.extend(failures.map(|error| format!("a logged weight is left out: {error}")));
            self.weights = Some(Arc::new(weights));
        }
    }

    fn take_turn(&mut self, number: usize, record: &Record, errors: &mut Vec<String>) -> Option<Turn> {
        let Ok(turn) = Turn::new(number) else {
            errors.push(format!("turns run from 1 to {MAX_TURNS}, so turn {number} is left out"));
            return None;
        };
        if !self.recorded_turns.insert(turn) {
            errors.push(format!("a second record of turn {turn} is left out"));
            return None;
        }
        self.view.turns.resize_with(self.view.turns.len().max(turn.number()), ViewTurn::default);
        let entry = &mut self.view.turns[turn.index()];
        let mut report = |error: anyhow::Error| errors.push(format!("turn {turn}: {error:#}"));
        if entry.observation.is_none() {
            entry.observation = record.observation(self.maze).map_err(&mut report).unwrap_or_default();
        }
        let plans = record.plans(self.maze, entry.observation.as_ref()).into_iter();
        entry.plans = plans.filter_map(|plan| plan.map_err(&mut report).ok()).collect();
        entry.weights.clone_from(&self.weights);
        entry.millis = entry.millis.or(record.ms);
        Some(turn)
    }
}

/// One problem for each run of turns with no input, at the line of the first record that follows it.
fn missing_turns(view: &View, lines: &[(Turn, usize)]) -> Vec<Problem> {
    let missing: Vec<Turn> =
        Turn::all().zip(&view.turns).filter(|(_, turn)| turn.observation.is_none()).map(|(n, _)| n).collect();
    let describe = |run: &[Turn]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let turns = if first == last { format!("turn {first}") } else { format!("turns {first} to {last}") };
        let line = lines.iter().filter(|(turn, _)| *turn >= first).min().map(|&(_, line)| line);
        Problem {
            line,
            text: format!("the input of {turns} is missing, so the re-search after that is approximate"),
        }
    };
    missing.chunk_by(|a, b| a.next() == *b).map(describe).collect()
}

/// A log does not hold the answer line, but it follows from the logged commands.
fn infer_answer(turn: &mut ViewTurn) {
    let mut orders = Orders::default();
    let commanded: Vec<_> = turn.plans.iter().filter_map(|plan| Some((plan.pac, plan.command?))).collect();
    for &(pac, command) in &commanded {
        orders[pac] = command;
    }
    if !commanded.is_empty() {
        turn.answer = Some(answer_line(commanded.iter().map(|&(pac, _)| pac), &orders));
        turn.orders = Some(orders);
    }
}
