//! Reads the debug log: on its own, or from a player's stderr in a match.

mod belief;
mod damage;
mod fields;
mod plan;
mod reader;
mod record;
mod scan;
pub mod split;
mod tally;

use anyhow::{bail, Result};

use super::excerpt::Excerpt;
use crate::bot::io::debug_log::FORMAT_VERSION;
use crate::game::command::{answer_line, Orders};
use crate::game::maze::Maze;
use crate::game::turn::Turn;
use crate::replay::declared_weight::DeclaredWeight;
use crate::replay::json::check_version;
use crate::replay::{Problem, Replay, View, ViewTurn};
use crate::support::progress::Progress;
use reader::{read_declarations, Reader};
use record::Record;
use scan::{find_records, Parsed};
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
        let Parsed { record, end } = found.parse();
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
    for turn in &mut view.turns {
        infer_answer(turn);
    }
    Ok(Replay::from_view(maze, view, problems))
}

/// The maze in the header, which comes before the first turn.
fn read_maze(source: Excerpt) -> Result<Maze> {
    let mut first_damage = None;
    let mut has_format = false;
    for found in find_records(source) {
        let record: Record = match found.parse().record {
            Ok(record) => record,
            Err(damage) => {
                first_damage.get_or_insert(Problem::at(found.line, damage.to_string()));
                continue;
            }
        };
        check_format(&record)?;
        if record.format.is_some() {
            has_format = true;
            if let Some(rows) = record.maze {
                return Ok(Maze::from_rows(&rows)?);
            }
        }
        if record.turn.is_some() {
            break;
        }
    }
    match first_damage {
        Some(damage) => bail!("the log has no header that can be read; {damage}"),
        None if has_format => bail!("the header has no maze, which a log needs to open on its own"),
        None => bail!("the log has no header; copy it from turn 1, which has the maze"),
    }
}

fn check_format(record: &Record) -> Result<()> {
    check_version(record.format.unwrap_or_default().0, FORMAT_VERSION)
}

/// Adds what a player's stderr says to a view that has its input already.
///
/// The turns' stderr is read as one text, so a record that the platform cut in two is whole again.
pub fn enrich(maze: &Maze, view: &mut View) -> Vec<Problem> {
    let text: String = view.turns.iter().map(|turn| turn.stderr.as_str()).collect();
    let turn_count = view.turns.len();
    let mut reader = Reader::new(maze, view);
    let mut refusal = None;
    for found in find_records(Excerpt::whole(&text)).take(MAX_RECORDS) {
        let record = found.parse().record;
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
        match found.parse().record {
            Ok(Record { declared_weights: Some(declarations), .. }) => {
                let mut errors = Vec::new();
                let weights = read_declarations(&declarations, &mut errors);
                let problems = errors.into_iter().map(|text| Problem::at(found.line, text));
                return (weights, problems.collect());
            }
            Err(damage) if found.first_line().contains("weights") && problems.is_empty() => {
                problems.push(Problem::at(found.line, damage.to_string()));
            }
            _ => {}
        }
    }
    (Vec::new(), problems)
}

/// One problem for each run of turns with no input, at the line of the first record that follows
/// it.
fn missing_turns(view: &View, lines: &[(Turn, usize)]) -> Vec<Problem> {
    let is_missing = |turn: &Turn| view.turns[turn.index()].observation.is_none();
    let missing: Vec<Turn> = Turn::first(view.turns.len()).filter(is_missing).collect();
    let mut problems = Vec::new();
    for run in missing.chunk_by(|a, b| a.next() == *b) {
        let turns = match run {
            [first, .., last] => format!("turns {first} to {last}"),
            _ => format!("turn {}", run[0]),
        };
        let next_record = lines.iter().filter(|(turn, _)| *turn >= run[0]).min();
        let text =
            format!("the input of {turns} is missing, so the re-search after that is approximate");
        problems.push(Problem { line: next_record.map(|&(_, line)| line), text });
    }
    problems
}

/// A log does not hold the answer line, but it follows from the logged commands.
fn infer_answer(turn: &mut ViewTurn) {
    let mut orders = Orders::default();
    let mut commanded = Vec::new();
    for plan in &turn.plans {
        if let Some(command) = plan.command {
            orders[plan.pac] = command;
            commanded.push(plan.pac);
        }
    }
    if !commanded.is_empty() {
        turn.answer = Some(answer_line(commanded.into_iter(), &orders));
        turn.orders = Some(orders);
    }
}
