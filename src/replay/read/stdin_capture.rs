//! Reads a plain capture of a bot's stdin, as bots that echo their input leave it in their stderr.
//!
//! Other lines may come anywhere, and every line may have a prefix such as a timestamp.

use anyhow::{bail, ensure, Result};

use super::debug_log;
use super::excerpt::{check_match_count, Excerpt, Line};
use crate::game::maze::{Maze, MAX_SIDE};
use crate::game::observation::Observation;
use crate::game::pac::PacType;
use crate::game::turn::Turn;
use crate::game::MAX_TURNS;
use crate::replay::{Problem, Replay, View, ViewTurn};
use crate::support::progress::Progress;

/// A longer line is not input, whatever its prefix.
const MAX_LINE_BYTES: usize = 300;
/// The most lines of one match that may look like input. The largest maze gives a fifth of it.
const MAX_INPUT_LINES: usize = 1_000_000;

/// The offset of each maze, which starts another match.
pub fn find_mazes(source: Excerpt, progress: &Progress) -> Result<Vec<usize>> {
    let mut offsets = Vec::new();
    let mut previous: Option<Line> = None;
    for line in short_lines(source).filter(|line| !is_blank(line)) {
        progress.check()?;
        let size =
            previous.replace(line).filter(|size| prefix_of_maze(size.text, line.text).is_some());
        offsets.extend(size.map(|size| size.offset));
        check_match_count(offsets.len())?;
    }
    Ok(offsets)
}

/// If these lines are a maze's size and its top wall, the prefix that they are written with.
fn prefix_of_maze<'a>(size: &str, wall: &'a str) -> Option<&'a str> {
    let prefix = wall.trim_end().strip_suffix("###")?.trim_end_matches('#');
    let mut numbers = without_prefix(size, prefix).split_whitespace().map(str::parse::<usize>);
    let (Some(Ok(width)), Some(Ok(_)), None) = (numbers.next(), numbers.next(), numbers.next())
    else {
        return None;
    };
    (width == wall.trim_end().len() - prefix.len()).then_some(prefix)
}

/// Takes off `prefix`, or else as many words as it has, since a timestamp changes from line to
/// line.
fn without_prefix<'a>(line: &'a str, prefix: &str) -> &'a str {
    let without_word = |rest: &'a str, _| Some(rest.trim_start().split_once([' ', '\t'])?.1);
    line.strip_prefix(prefix)
        .or_else(|| (line == prefix.trim_end()).then_some(""))
        .or_else(|| prefix.split_whitespace().try_fold(line, without_word))
        .unwrap_or(line)
}

/// Reads the one match in `source`, which begins with its maze.
pub fn read_capture(source: Excerpt) -> Result<Replay> {
    let mut written = short_lines(source).filter(|line| !is_blank(line));
    let (Some(size), Some(wall)) = (written.next(), written.next()) else {
        bail!("the maze has no rows")
    };
    let prefix = prefix_of_maze(size.text, wall.text).unwrap_or_default();
    let lines = short_lines(source)
        .skip(1)
        .map(|line| Line { text: without_prefix(line.text, prefix), ..line });
    let width = wall.text.trim_end().len() - prefix.len();
    let maze = read_maze(without_prefix(size.text, prefix), width, lines.clone())?;

    let is_input = |line: &Line| !is_blank(line) && (is_numbers(line.text) || is_pac(line.text));
    let input: Vec<Line> = lines.filter(is_input).take(MAX_INPUT_LINES + 1).collect();
    ensure!(
        input.len() <= MAX_INPUT_LINES,
        "the match has more than {MAX_INPUT_LINES} lines of numbers"
    );
    // A turn is known by its first pac, which follows the scores and the number of pacs.
    let is_start = |&index: &usize| is_pac(input[index + 2].text) && !is_pac(input[index + 1].text);
    let starts: Vec<usize> = (0..input.len().saturating_sub(2)).filter(is_start).collect();
    ensure!(!starts.is_empty(), "the input has a maze, but no turn after it");

    let (mut view, mut problems) = (View::default(), Vec::new());
    let mut unclaimed = 0;
    for (turn, &start) in Turn::all().zip(&starts) {
        let read =
            Observation::read(&maze, &mut input[start..].iter().map(|line| line.text.to_owned()));
        let report = |error| {
            let text = format!(
                "turn {turn} is left out, so the re-search after it is approximate: {error}"
            );
            problems.push(Problem::at(input[start].number, text));
        };
        let end =
            starts.get(turn.index() + 1).map_or(source.text.len(), |&next| input[next].offset);
        let stderr = source.text[std::mem::replace(&mut unclaimed, end)..end].to_owned();
        view.turns.push(ViewTurn {
            observation: read.map_err(report).ok(),
            stderr,
            ..ViewTurn::default()
        });
    }
    if let Some(&start) = starts.get(MAX_TURNS) {
        problems.push(Problem::at(
            input[start].number,
            format!("the turns after turn {MAX_TURNS} are left out"),
        ));
    }
    let in_text = |problem: Problem| Problem {
        line: problem.line.map(|line| line + size.number - 1),
        ..problem
    };
    problems.extend(debug_log::enrich(&maze, &mut view).into_iter().map(in_text));
    Ok(Replay::from_view(maze, view, problems))
}

/// A row with no wall is all spaces. A shorter blank line counts as one only if rows are missing
/// without it.
fn read_maze<'a>(
    size: &str,
    width: usize,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Maze> {
    let before_pacs = lines.take_while(|line| !is_pac(line.text));
    let rows = before_pacs.filter(|line| line.text.chars().all(|symbol| "# ".contains(symbol)));
    let read = |rows: &mut dyn Iterator<Item = Line>| {
        let rows = rows.take(MAX_SIDE).map(|row| row.text.trim_end());
        Maze::read(&mut std::iter::once(size).chain(rows).map(str::to_owned))
    };
    let mut whole_rows = rows.clone().filter(|row| !is_blank(row) || row.text.len() >= width);
    let has_bottom_wall = |maze: &Maze| maze.rows(' ').last().is_some_and(|row| !row.contains(' '));
    Ok(read(&mut whole_rows).or_else(|error| {
        read(&mut rows.skip_while(is_blank)).ok().filter(has_bottom_wall).ok_or(error)
    })?)
}

fn short_lines(source: Excerpt<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    source.lines().filter(|line| line.text.len() <= MAX_LINE_BYTES)
}

fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

fn is_numbers(line: &str) -> bool {
    line.split_whitespace().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_pac(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().take(8).collect();
    matches!(words[..], [id, _, _, _, kind, _, _] if is_numbers(id) && PacType::parse(kind).is_ok())
}
