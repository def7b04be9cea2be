//! Reads a plain capture of a bot's stdin, as bots that echo their input leave it in their stderr.
//!
//! Other lines may come anywhere, and every line may have a prefix such as a timestamp.

use anyhow::{bail, ensure, Context, Result};

use super::debug_log;
use super::many_matches::readable;
use crate::game::maze::{Maze, MAX_SIDE};
use crate::game::observation::Observation;
use crate::game::pac::PacType;
use crate::game::turn::Turn;
use crate::game::MAX_TURNS;
use crate::replay::{Problem, Replay, View, ViewTurn};

/// The longest prefix that is looked for, so that the work on a line is bounded.
const MAX_PREFIX_BYTES: usize = 200;

/// A line that is not blank.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    /// Where it starts in the whole text.
    offset: usize,
    text: &'a str,
}

/// Each maze starts another match; text with no maze gives none.
pub fn read_captures(text: &str) -> Result<Vec<Replay>> {
    let offsets = std::iter::once(0).chain(text.match_indices('\n').map(|(end, _)| end + 1));
    let lines =
        (1..).zip(offsets).zip(text.lines()).map(|((number, offset), text)| Line { number, offset, text });
    let lines: Vec<Line> = lines.filter(|line| !line.text.trim().is_empty()).collect();

    let maze_start =
        |(index, pair): (usize, &[Line<'_>])| prefix_of_maze(pair[0].text, pair[1].text).map(|_| index);
    let starts: Vec<usize> = lines.windows(2).enumerate().filter_map(maze_start).collect();
    let read = |(index, &start): (usize, &usize)| {
        let end = starts.get(index + 1).copied().unwrap_or(lines.len());
        let text = &text[..lines.get(end).map_or(text.len(), |line| line.offset)];
        read_capture(text, &lines[start..end]).with_context(|| format!("line {}", lines[start].number))
    };
    readable(starts.iter().enumerate().map(read))
}

/// If these lines are a maze's size and its top wall, the prefix that they are written with.
fn prefix_of_maze<'a>(size: &str, wall: &'a str) -> Option<&'a str> {
    let prefix = wall.trim_end().trim_end_matches('#');
    let mut numbers = without_prefix(size, prefix).split_whitespace().map(str::parse::<usize>);
    let (Some(Ok(width)), Some(Ok(_)), None) = (numbers.next(), numbers.next(), numbers.next()) else {
        return None;
    };
    (width >= 3 && prefix.len() <= MAX_PREFIX_BYTES && width == wall.trim_end().len() - prefix.len())
        .then_some(prefix)
}

/// Takes off `prefix`, or else as many words as it has, since a timestamp changes from line to line.
fn without_prefix<'a>(line: &'a str, prefix: &str) -> &'a str {
    let without_word = |rest: &'a str, _| Some(rest.trim_start().split_once([' ', '\t'])?.1);
    line.strip_prefix(prefix)
        .or_else(|| prefix.split_whitespace().try_fold(line, without_word))
        .unwrap_or(line)
}

/// Reads the match that begins with `lines` and ends with `text`.
fn read_capture(text: &str, lines: &[Line]) -> Result<Replay> {
    let [size, wall, ..] = lines else { bail!("the maze has no rows") };
    let prefix = prefix_of_maze(size.text, wall.text).unwrap_or_default();
    let lines = lines.iter().map(|&line| Line { text: without_prefix(line.text, prefix), ..line });
    let is_row = |line: &Line| line.text.chars().all(|symbol| "# ".contains(symbol));
    let rows = lines.clone().take(1).chain(lines.clone().filter(is_row).take(MAX_SIDE));
    let maze = Maze::read(&mut rows.map(|line| line.text.trim_end().to_owned()))?;

    let input: Vec<Line> = lines.skip(1).filter(|line| is_numbers(line.text) || is_pac(line.text)).collect();
    // A turn is known by its first pac, which follows the scores and the number of pacs.
    let is_start = |&index: &usize| is_pac(input[index + 2].text) && !is_pac(input[index + 1].text);
    let starts: Vec<usize> = (0..input.len().saturating_sub(2)).filter(is_start).collect();
    ensure!(!starts.is_empty(), "the input has a maze, but no turn after it");

    let (mut view, mut problems) = (View::default(), Vec::new());
    let mut unclaimed = size.offset;
    for (turn, &start) in Turn::all().zip(&starts) {
        let read = Observation::read(&maze, &mut input[start..].iter().map(|line| line.text.to_owned()));
        let report = |error| {
            let text = format!("turn {turn} is left out, so the re-search after it is approximate: {error}");
            problems.push(Problem::at(input[start].number, text));
        };
        let end = starts.get(turn.index() + 1).map_or(text.len(), |&next| input[next].offset);
        let stderr = text[std::mem::replace(&mut unclaimed, end)..end].to_owned();
        view.turns.push(ViewTurn { observation: read.map_err(report).ok(), stderr, ..ViewTurn::default() });
    }
    if let Some(&start) = starts.get(MAX_TURNS) {
        problems
            .push(Problem::at(input[start].number, format!("the turns after turn {MAX_TURNS} are left out")));
    }
    let in_text =
        |problem: Problem| Problem { line: problem.line.map(|line| line + size.number - 1), ..problem };
    problems.extend(debug_log::enrich(&maze, &mut view).into_iter().map(in_text));
    Ok(Replay::from_view(maze, view, problems))
}

fn is_numbers(line: &str) -> bool {
    line.split_whitespace().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_pac(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().take(8).collect();
    matches!(words[..], [id, _, _, _, kind, _, _] if is_numbers(id) && PacType::parse(kind).is_ok())
}
