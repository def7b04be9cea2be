//! Reads the debug log: on its own, or from a player's stderr in a match.

mod damage;
mod fields;
mod plan;
mod reader;
mod record;
mod scan;
pub mod split;
mod tally;

use std::sync::Arc;

use anyhow::{anyhow, bail, Result};

use super::excerpt::Excerpt;
use crate::bot::io::debug_log::FORMAT_VERSION;
use crate::game::command::{answer_line, Orders};
use crate::game::maze::Maze;
use crate::game::pac::{PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::declared_weight::DeclaredWeight;
use crate::replay::json::check_version;
use crate::replay::{Problem, Replay, View, ViewTurn};
use crate::support::progress::Progress;
use reader::{read_declarations, Reader};
use record::Record;
use scan::find_records;
use split::MAX_RECORDS;

/// Reads the one match in `source`.
pub fn read_log(source: Excerpt, progress: &Progress) -> Result<Replay> {
    let maze = read_maze(source)?;
    let mut view = View::default();
    let mut reader = Reader::new(&maze, &mut view);
    let mut unclaimed = 0;
    let mut lines = Vec::new();
    for found in find_records(source) {
        progress.check()?;
        let (record, end) = found.parse();
        if let Some(turn) = reader.take(found.line, record) {
            reader.view.turns[turn.index()].stderr = source.text[unclaimed..end].to_owned();
            unclaimed = end;
            lines.push((turn, found.line));
        }
    }
    let mut problems = reader.into_problems();
    let Some(last) = view.turns.last_mut() else {
        let cause = problems.first().map(|problem| format!("; {problem}")).unwrap_or_default();
        bail!("the log has a header, but no complete turn after it{cause}");
    };
    last.stderr += &source.text[unclaimed..];
    problems.extend(missing_turns(&view, &lines));
    problems.sort_by_key(|problem| problem.line);
    view.turns.iter_mut().for_each(infer_answer);
    Ok(Replay::from_view(maze, view, problems))
}

/// The maze in the header, which comes before the first turn.
fn read_maze(source: Excerpt) -> Result<Maze> {
    let (mut damage, mut has_format) = (None, false);
    for found in find_records(source) {
        match found.parse::<Record>().0 {
            Ok(record) => {
                check_format(&record)?;
                has_format |= record.format.is_some();
                if let Some(rows) = record.maze.filter(|_| record.format.is_some()) {
                    return Ok(Maze::from_rows(&rows)?);
                }
                if record.turn.is_some() {
                    break;
                }
            }
            Err(error) => drop(damage.get_or_insert(Problem::at(found.line, error.to_string()))),
        }
    }
    Err(match damage {
        Some(damage) => anyhow!("the log has no header that can be read; {damage}"),
        None if has_format => {
            anyhow!("the header has no maze, which a log needs to open on its own")
        }
        None => anyhow!("the log has no header; copy it from turn 1, which has the maze"),
    })
}

fn check_format(record: &Record) -> Result<()> {
    check_version(record.format.unwrap_or_default().0, FORMAT_VERSION)
}

/// Adds what a player's stderr says to a view that has its input already.
///
/// The turns' stderr is read as one text, so a record that the platform cut in two is whole again.
pub fn enrich(maze: &Maze, view: &mut View) -> Vec<Problem> {
    let text = view.turns.iter().map(|turn| turn.stderr.as_str()).collect::<Vec<_>>().concat();
    let turn_count = view.turns.len();
    let mut reader = Reader::new(maze, view);
    let mut refusal = None;
    for found in find_records(Excerpt::whole(&text)).take(MAX_RECORDS) {
        let record = found.parse().0;
        if let Some(Err(error)) = record.as_ref().ok().map(check_format) {
            refusal = Some(Problem::at(found.line, error.to_string()));
            break;
        }
        reader.take(found.line, record);
    }
    let problems = reader.into_problems().into_iter().chain(refusal).collect();
    view.turns.truncate(turn_count);
    problems
}

/// The weights that a bot declares in `stderr`, and what is wrong with the declaration.
pub fn declared_weights(stderr: &str) -> (Vec<DeclaredWeight>, Vec<Problem>) {
    let mut problems = Vec::new();
    for found in find_records(Excerpt::whole(stderr)).take(MAX_RECORDS) {
        match found.parse().0 {
            Ok(Record { declared_weights: Some(declarations), .. }) => {
                let mut errors = Vec::new();
                let weights = read_declarations(&declarations, &mut errors);
                return (
                    weights,
                    errors.into_iter().map(|text| Problem::at(found.line, text)).collect(),
                );
            }
            Err(damage) if found.first_line().contains("weights") && problems.is_empty() => {
                problems.push(Problem::at(found.line, damage.to_string()));
            }
            _ => {}
        }
    }
    (Vec::new(), problems)
}

impl Replay {
    /// A replay that has only one player's view.
    pub fn from_view(maze: Maze, view: View, problems: Vec<Problem>) -> Self {
        // The input never says which player reads it, but player 1 reads an enemy before its own
        // twin.
        let mut pairs = view
            .turns
            .iter()
            .flat_map(|turn| &turn.observation)
            .flat_map(|seen| seen.pacs.windows(2));
        let is_second = pairs.any(|pair| pair[0].pac.id == pair[1].pac.id && pair[1].mine);
        let side = if is_second { Player::Blue } else { Player::Red };
        let names =
            PerPlayer::from_fn(|player| if player == side { "bot" } else { "opponent" }.to_owned());
        let mut views = PerPlayer::default();
        views[side] = Some(view);
        Self {
            maze: Arc::new(maze),
            names,
            truth: None,
            views,
            owner: Some(side),
            console: None,
            problems,
        }
    }
}

/// One problem for each run of turns with no input, at the line of the first record that follows
/// it.
fn missing_turns(view: &View, lines: &[(Turn, usize)]) -> Vec<Problem> {
    let missing: Vec<Turn> = Turn::all()
        .zip(&view.turns)
        .filter(|(_, turn)| turn.observation.is_none())
        .map(|(n, _)| n)
        .collect();
    let describe = |run: &[Turn]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let turns = if first == last {
            format!("turn {first}")
        } else {
            format!("turns {first} to {last}")
        };
        let line = lines.iter().filter(|(turn, _)| *turn >= first).min().map(|&(_, line)| line);
        Problem {
            line,
            text: format!(
                "the input of {turns} is missing, so the re-search after that is approximate"
            ),
        }
    };
    missing.chunk_by(|a, b| a.next() == *b).map(describe).collect()
}

/// A log does not hold the answer line, but it follows from the logged commands.
fn infer_answer(turn: &mut ViewTurn) {
    let mut orders = Orders::default();
    let commanded: Vec<_> =
        turn.plans.iter().filter_map(|plan| Some((plan.pac, plan.command?))).collect();
    for &(pac, command) in &commanded {
        orders[pac] = command;
    }
    if !commanded.is_empty() {
        turn.answer = Some(answer_line(commanded.iter().map(|&(pac, _)| pac), &orders));
        turn.orders = Some(orders);
    }
}
