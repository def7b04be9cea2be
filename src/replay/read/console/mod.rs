//! Reads text that was copied from the site's console.
//!
//! It has both players' answers and one player's input, from which the referee rebuilds the whole
//! match. If that game does not agree with the input, the paste gives only the view of the bot that
//! wrote to stderr.

mod blocks;
mod paste;
mod summary;
mod truth;
mod turns;

use anyhow::{anyhow, ensure, Result};

use super::excerpt::{Excerpt, Span};
use super::stderr::read_first;
use crate::game::answer::parse_answer;
use crate::game::cell::Cell;
use crate::game::league::League;
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacId, PacType, PerPlayer, Player, MAX_PACS};
use crate::replay::match_file::Reply;
use crate::replay::{Problem, Replay, View, ViewTurn};
use crate::support::progress::Progress;
use paste::Paste;

/// Ten times what the site shows of two bots that write all they may.
const MAX_PASTE_BYTES: usize = 16 << 20;

pub fn is_console(source: Excerpt) -> bool {
    source.text.lines().any(|line| blocks::heading(line).is_some())
}

/// Each later turn with one of the `maze_lines` starts another match.
pub fn split_console(source: Excerpt, maze_lines: &[usize]) -> Vec<Span> {
    let mut mazes =
        source.lines().filter(|line| maze_lines.binary_search(&line.number).is_ok()).peekable();
    let mut blocks = blocks::blocks(source).peekable();
    blocks.next_if(|top| !maze_lines.first().is_some_and(|&line| top.has_line(line)));
    let mut turns = turns::turns(blocks).peekable();
    let mut starts = Vec::new();
    while mazes.peek().is_some() {
        let Some(turn) = turns.next() else { break };
        let end = turns.peek().map_or(source.text.len(), |next| next.offset);
        let Some(maze) = mazes.next_if(|maze| maze.offset < end) else { continue };
        // Both players may log the maze.
        while mazes.next_if(|maze| maze.offset < end).is_some() {}
        // A paste that begins below its heading has run into the last block of the one before.
        let has_heading = turn.stderr.0.iter().flatten().any(|block| block.has_line(maze.number));
        let is_first_turn = has_heading && turn.frame.is_none_or(|frame| frame == 1);
        starts.push(if is_first_turn { turn.offset } else { maze.offset });
    }
    // Whatever comes before the first maze belongs to its match.
    match starts.first_mut() {
        Some(first) => *first = 0,
        None => starts.push(0),
    }
    source.split_at(&starts)
}

/// Reads the one match in `source`. `league` overrides the one that its input suggests.
pub fn read_console(
    source: Excerpt,
    league: Option<League>,
    progress: &Progress,
) -> Result<Replay> {
    let limit = MAX_PASTE_BYTES >> 20;
    ensure!(
        source.text.len() <= MAX_PASTE_BYTES,
        "console text of one match is limited to {limit} MiB"
    );
    let paste = Paste::read(source, progress)?;
    let mut logged = logged_views(&paste, source.first_line, progress)?;
    let mut replay = match truth::find_match(&paste, &logged, league) {
        Ok(record) => Replay { owner: logged.owner, ..record.rebuild()? },
        Err(error) => {
            for (player, view) in Player::BOTH.into_iter().zip(&mut logged.views.0) {
                if let Some(view) = view {
                    add_replies(&logged.maze, view, &paste, player);
                }
            }
            let problem = Problem::new(format!("nothing behind the fog is known: {error}"));
            logged.problems.insert(0, problem);
            return Ok(Replay { console: Some(paste.console), ..logged });
        }
    };
    replay.problems.splice(..0, paste.problems);
    let rebuilt = replay.scores();
    replay.console = Some(paste.console);
    if replay.scores() != rebuilt {
        let PerPlayer([red, blue]) = rebuilt;
        let PerPlayer([stated_red, stated_blue]) = replay.scores();
        replay.problems.push(Problem::new(format!(
            "by the summary the game ends {stated_red} : {stated_blue}, but rebuilt it ends \
             {red} : {blue}"
        )));
    }
    Ok(replay)
}

/// The view of each bot that logged its input: two, if one's own bot played both sides.
fn logged_views(paste: &Paste, first_line: usize, progress: &Progress) -> Result<Replay> {
    let mut logs = Vec::new();
    let mut first_error = None;
    for player in Player::BOTH {
        match read_first(Excerpt { text: &paste.stderr[player], first_line }, progress) {
            Ok(Some(log)) => logs.push(Replay { owner: Some(player), ..log }),
            Ok(None) => {}
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    let mut logs = logs.into_iter();
    let Some(mut replay) = logs.next() else {
        let empty = anyhow!("this console text has neither debug records nor echoed input");
        return Err(first_error.unwrap_or(empty));
    };

    let side = replay.owner.unwrap_or_default();
    let only_view = |views: PerPlayer<Option<View>>| views.0.into_iter().flatten().next();
    let other = logs.find(|other| other.maze == replay.maze);
    let other = other.and_then(|other| only_view(other.views));
    replay.views = PerPlayer::by_side(side, only_view(replay.views), other);
    replay.names =
        paste.names.clone().unwrap_or(PerPlayer::by_side(side, "bot".into(), "opponent".into()));
    Ok(replay)
}

/// Gives each turn of a view its own block of stderr, and the line that was really sent.
fn add_replies(maze: &Maze, view: &mut View, paste: &Paste, player: Player) {
    let mut replies: Vec<&Reply> =
        paste.turns.iter().chain(&paste.unfinished).map(|turn| &turn[player]).collect();
    replies.pop_if(|last| last.answer.is_none() && last.stderr.is_empty());
    let may_lack_input = replies.last().is_some_and(|last| last.answer.is_none());
    if view.turns.len() + usize::from(may_lack_input) == replies.len() {
        view.turns.resize_with(replies.len(), ViewTurn::default);
    }
    if view.turns.len() != replies.len() {
        // A turn has no block, or a block no turn, so there is no telling which answer is whose.
        for turn in &mut view.turns {
            turn.stderr = turn.stderr.split_inclusive('\n').filter(|line| *line != "\n").collect();
        }
        return;
    }
    for (turn, reply) in view.turns.iter_mut().zip(replies) {
        turn.stderr.clone_from(&reply.stderr);
        let (Some(answer), Some(seen)) = (&reply.answer, &turn.observation) else { continue };
        let parsed = parse_answer(maze, &whole_team(seen), answer);
        if parsed.invalid.is_none() || turn.answer.is_none() {
            turn.answer = Some(answer.clone());
            turn.orders = Some(parsed.orders);
        }
    }
    if paste.console.has_timed_out[player] {
        if let Some(last) = view.turns.last_mut() {
            last.answer = None;
            last.orders = None;
        }
    }
}

/// A pac for every id, in order. Those that are not listed are dead.
fn whole_team(seen: &Observation) -> [Pac; MAX_PACS] {
    let dead = |id| Pac { id, cell: Cell::default(), kind: PacType::Dead, boost: 0, cooldown: 0 };
    PacId::ALL.map(|id| seen.my_pacs().find(|pac| pac.id == id).unwrap_or(dead(id)))
}
