//! Reads text that was copied from the site's console, where blocks of stderr, stdout and summary alternate.
//!
//! A block does not name its player, but a bot's stderr comes right before its own stdout.

use anyhow::Result;

use super::stderr::read_stderr;
use crate::game::answer::parse_answer;
use crate::game::pac::{Pac, PacId, PacType};
use crate::replay::Replay;

const STDERR_HEADING: &str = "Standard Error Stream:";
const STDOUT_HEADING: &str = "Standard Output Stream:";
const OTHER_HEADINGS: [&str; 2] = ["Game Summary:", "Game information:"];

/// One block of stderr, and the answer that followed it.
#[derive(Default)]
struct Block<'a> {
    /// Each with its index among the lines of the whole text.
    lines: Vec<(usize, &'a str)>,
    answer: Option<&'a str>,
}

pub fn is_console(text: &str) -> bool {
    text.lines().any(|line| heading(line).is_some())
}

/// The view of each bot that wrote to stderr: two, if one's own bot played both sides.
pub fn read_console(text: &str) -> Result<Vec<Replay>> {
    let blocks = blocks(text);
    let bot_count = if blocks.get(..2).is_some_and(|first| first.iter().all(opens_match)) { 2 } else { 1 };
    let mut replays = Vec::new();
    for bot in 0..bot_count {
        let own: Vec<&Block> = blocks.iter().skip(bot).step_by(bot_count).collect();
        let mut views = read_stderr(&joined(&own))?;
        // If a turn has no block, or a block no turn, there is no telling which answer is whose.
        let is_aligned = views.iter().map(Replay::turn_count).sum::<usize>() == own.len();
        let mut answers = own.iter().map(|block| block.answer.filter(|_| is_aligned));
        views.iter_mut().for_each(|replay| complete(replay, &mut answers));
        replays.extend(views);
    }
    Ok(replays)
}

fn heading(line: &str) -> Option<&'static str> {
    let mut headings = [STDERR_HEADING, STDOUT_HEADING].into_iter().chain(OTHER_HEADINGS);
    headings.find(|heading| line.trim().eq_ignore_ascii_case(heading))
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    // A selection may begin below the first heading.
    let (mut blocks, mut section) = (vec![Block::default()], STDERR_HEADING);
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        match (heading(line), blocks.last_mut()) {
            (Some(STDERR_HEADING), _) => blocks.push(Block::default()),
            (None, Some(block)) if section == STDERR_HEADING => block.lines.push((index, line)),
            (None, Some(block)) if section == STDOUT_HEADING => drop(block.answer.get_or_insert(line)),
            _ => {}
        }
        section = heading(line).unwrap_or(section);
    }
    // Or it may begin with some of the page, which is not a turn of its own.
    if blocks.len() > 1 && !opens_match(&blocks[0]) {
        let page = blocks.remove(0);
        blocks[0].lines.splice(..0, page.lines);
    }
    blocks.retain(|block| !block.lines.is_empty());
    blocks
}

fn opens_match(block: &Block) -> bool {
    read_stderr(&joined(&[block])).is_ok_and(|views| !views.is_empty())
}

/// The blocks as one text, with blank lines in place of the others so that problems have the right line.
fn joined(blocks: &[&Block]) -> String {
    let (mut text, mut line_count) = (String::new(), 0);
    for &(index, line) in blocks.iter().flat_map(|block| &block.lines) {
        text.extend(std::iter::repeat_n("\n", index - line_count).chain([line, "\n"]));
        line_count = index + 1;
    }
    text
}

/// Drops the blank lines again, and gives each turn the line that was really sent.
fn complete<'a>(replay: &mut Replay, answers: &mut impl Iterator<Item = Option<&'a str>>) {
    for turn in replay.views.0.iter_mut().flatten().flat_map(|view| &mut view.turns) {
        turn.stderr = turn.stderr.split_inclusive('\n').filter(|line| *line != "\n").collect();
        let (Some(answer), Some(seen)) = (answers.next().flatten(), &turn.observation) else { continue };
        let dead = |id| Pac { id, cell: Default::default(), kind: PacType::Dead, boost: 0, cooldown: 0 };
        let team = PacId::ALL.map(|id| seen.my_pacs().find(|pac| pac.id == id).unwrap_or_else(|| dead(id)));
        let parsed = parse_answer(&replay.maze, &team, answer);
        if parsed.invalid.is_none() || turn.answer.is_none() {
            (turn.answer, turn.orders) = (Some(answer.to_owned()), Some(parsed.orders));
        }
    }
}
