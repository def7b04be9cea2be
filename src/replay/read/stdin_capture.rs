//! Reads a plain capture of a bot's stdin, as bots that echo their input leave it in their stderr.
//!
//! Other lines may come anywhere, and every line may have a prefix such as a timestamp. In a
//! string of many lines in source code, the quotes at its two ends are passed over.

use anyhow::{bail, Result};

use super::debug_log;
use super::excerpt::{check_match_count, Excerpt, Line};
use crate::game::maze::{Maze, MAX_SIDE};
use crate::game::observation::Observation;
use crate::game::pac::PacType;
use crate::game::turn::Turn;
use crate::game::MAX_TURNS;
use crate::replay::{Problem, Replay, View, ViewTurn};
use crate::support::progress::Progress;

const QUOTES: [char; 3] = ['"', '\'', '`'];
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
        if let Some(size) = previous.replace(line) {
            if prefix_of_maze(size.text, line.text).is_some() {
                offsets.push(size.offset);
            }
        }
        check_match_count(offsets.len())?;
    }
    Ok(offsets)
}

/// If these lines are a maze's size and its top wall, the prefix that they are written with.
fn prefix_of_maze<'a>(size: &str, wall: &'a str) -> Option<&'a str> {
    let prefix = wall.trim_end().strip_suffix("###")?.trim_end_matches('#');
    let words: Vec<&str> = size_in(size, prefix).split_whitespace().collect();
    let [width, height] = words[..] else { return None };
    let is_size = width.parse() == Ok(wall.trim_end().len() - prefix.len()) && is_numbers(height);
    is_size.then_some(prefix)
}

/// A maze's size follows the opening quote, if its line has one.
fn size_in<'a>(line: &'a str, prefix: &str) -> &'a str {
    let has_quote = line.contains(QUOTES) && !prefix.contains(QUOTES);
    match line.rsplit_once(QUOTES) {
        Some((_, size)) if has_quote => size.trim_start_matches('('),
        _ => without_prefix(line, prefix),
    }
}

/// A line of numbers ends before the closing quote, if it has one.
fn before_quote(line: &str) -> &str {
    let Some((before, _)) = line.split_once(QUOTES) else { return line };
    // A raw string of C++ ends with `)"`.
    let numbers = before.trim_end_matches(')');
    if is_numbers(numbers) {
        numbers
    } else {
        line
    }
}

/// Takes off `prefix`, or else as many words as it has, since a timestamp changes from line to
/// line.
fn without_prefix<'a>(line: &'a str, prefix: &str) -> &'a str {
    if let Some(rest) = line.strip_prefix(prefix) {
        return rest;
    }
    if line == prefix.trim_end() {
        return "";
    }
    let mut rest = line;
    for _ in prefix.split_whitespace() {
        let Some((_, later)) = rest.trim_start().split_once([' ', '\t']) else { return line };
        rest = later;
    }
    rest
}

/// Reads the one match in `source`, which begins with its maze.
pub fn read_capture(source: Excerpt) -> Result<Replay> {
    let mut written = short_lines(source).filter(|line| !is_blank(line));
    let (Some(size), Some(wall)) = (written.next(), written.next()) else {
        bail!("the maze has no rows")
    };
    let prefix = prefix_of_maze(size.text, wall.text).unwrap_or_default();
    let lines = short_lines(source).skip(1).map(|line| {
        let text = before_quote(without_prefix(line.text, prefix));
        Line { text, ..line }
    });
    let width = wall.text.trim_end().len() - prefix.len();
    let maze = read_maze(size_in(size.text, prefix), width, lines.clone())?;

    let is_input = |line: &Line| !is_blank(line) && (is_numbers(line.text) || is_pac(line.text));
    let input: Vec<Line> = lines.clone().filter(is_input).take(MAX_INPUT_LINES + 1).collect();
    if input.len() > MAX_INPUT_LINES {
        bail!("the match has more than {MAX_INPUT_LINES} lines of numbers");
    }
    // A turn is known by its first pac, which follows the scores and the number of pacs.
    let is_start = |&index: &usize| is_pac(input[index + 2].text) && !is_pac(input[index + 1].text);
    let starts: Vec<usize> = (0..input.len().saturating_sub(2)).filter(is_start).collect();
    if starts.is_empty() {
        let flaw = lines.filter_map(flaw_of_pac).next();
        let cause = flaw.map(|flaw| format!("; {flaw}")).unwrap_or_default();
        bail!("the input has a maze, but no turn that can be read after it{cause}");
    }

    let (mut view, mut problems) = read_turns(source, &maze, &input, &starts);
    for mut problem in debug_log::enrich(&maze, &mut view) {
        problem.line = problem.line.map(|line| line + size.number - 1);
        problems.push(problem);
    }
    Ok(Replay::from_view(maze, view, problems))
}

/// `starts` has the index in `input` of each turn's first line.
fn read_turns(
    source: Excerpt,
    maze: &Maze,
    input: &[Line],
    starts: &[usize],
) -> (View, Vec<Problem>) {
    let mut view = View::default();
    let mut problems = Vec::new();
    let mut unclaimed = 0;
    for (turn, &start) in Turn::all().zip(starts) {
        let mut lines = input[start..].iter().map(|line| line.text.to_owned());
        let observation = Observation::read(maze, &mut lines);
        if let Err(error) = &observation {
            let text = format!(
                "turn {turn} is left out, so the re-search after it is approximate: {error}"
            );
            problems.push(Problem::at(input[start].number, text));
        }
        let end = match starts.get(turn.index() + 1) {
            Some(&next) => input[next].offset,
            None => source.text.len(),
        };
        let stderr = source.text[unclaimed..end].to_owned();
        view.turns.push(ViewTurn { observation: observation.ok(), stderr, ..ViewTurn::default() });
        unclaimed = end;
    }
    if let Some(&start) = starts.get(MAX_TURNS) {
        let text = format!("the turns after turn {MAX_TURNS} are left out");
        problems.push(Problem::at(input[start].number, text));
    }
    (view, problems)
}

/// What is wrong with a line that has much of the shape of a pac's.
fn flaw_of_pac(line: Line) -> Option<Problem> {
    let words: Vec<&str> = line.text.split_whitespace().collect();
    if words.len() < 4 || !is_numbers(words[0]) {
        return None;
    }
    let text = match words[..] {
        [_, _, _, _, kind, _, _] if PacType::parse(kind).is_ok() => return None,
        [_, _, _, _, kind, _, _] => {
            format!("a pac's type is a word (ROCK, PAPER, SCISSORS, NEUTRAL or DEAD), not `{kind}`")
        }
        _ => format!(
            "a pac's line has 7 fields (id, mine, x, y, type, boost and cooldown), not {}",
            words.len()
        ),
    };
    Some(Problem::at(line.number, text))
}

/// A row with no wall is all spaces. A shorter blank line counts as one only if rows are missing
/// without it.
fn read_maze<'a>(
    size: &'a str,
    width: usize,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Maze> {
    let before_pacs = lines.take_while(|line| !is_pac(line.text));
    let rows = before_pacs.filter(|line| line.text.chars().all(|symbol| "# ".contains(symbol)));
    let whole_rows = rows.clone().filter(|row| !is_blank(row) || row.text.len() >= width);
    let error = match maze_of(size, whole_rows) {
        Ok(maze) => return Ok(maze),
        Err(error) => error,
    };
    match maze_of(size, rows.skip_while(is_blank)) {
        Ok(maze) if maze.rows(' ').last().is_some_and(|bottom| !bottom.contains(' ')) => Ok(maze),
        _ => Err(error),
    }
}

fn maze_of<'a>(size: &'a str, rows: impl Iterator<Item = Line<'a>>) -> Result<Maze> {
    let rows = rows.take(MAX_SIDE).map(|row| row.text.trim_end());
    Ok(Maze::read(&mut std::iter::once(size).chain(rows).map(str::to_owned))?)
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
    let [id, _, _, _, kind, _, _] = words[..] else { return false };
    is_numbers(id) && PacType::parse(kind).is_ok()
}
