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

use anyhow::{ensure, Context, Result};

use super::excerpt::{Excerpt, Span};
use super::stderr::read_first;
use crate::game::answer::parse_answer;
use crate::game::league::League;
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacId, PacType, PerPlayer, Player};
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
    while let Some(turn) = mazes.peek().and_then(|_| turns.next()) {
        let end = turns.peek().map_or(source.text.len(), |next| next.offset);
        // Both players may log the maze.
        let in_turn: Vec<_> =
            std::iter::from_fn(|| mazes.next_if(|maze| maze.offset < end)).collect();
        let Some(maze) = in_turn.first() else { continue };
        // A paste that begins below its heading has run into the last block of the one before.
        let has_heading = turn.stderr.0.iter().flatten().any(|block| block.has_line(maze.number));
        let is_first_turn = has_heading && turn.frame.is_none_or(|frame| frame == 1);
        starts.push(if is_first_turn { turn.offset } else { maze.offset });
    }
    starts.splice(..starts.len().min(1), [0]);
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
                view.iter_mut().for_each(|view| add_replies(&logged.maze, view, &paste, player));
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
        let (PerPlayer([red, blue]), PerPlayer([stated_red, stated_blue])) =
            (rebuilt, replay.scores());
        replay.problems.push(Problem::new(format!(
            "by the summary the game ends {stated_red} : {stated_blue}, but rebuilt it ends {red} : {blue}"
        )));
    }
    Ok(replay)
}

/// The view of each bot that logged its input: two, if one's own bot played both sides.
fn logged_views(paste: &Paste, first_line: usize, progress: &Progress) -> Result<Replay> {
    let read = |player: Player| {
        let log = read_first(Excerpt { text: &paste.stderr[player], first_line }, progress)
            .transpose()?;
        Some(log.map(|log| Replay { owner: Some(player), ..log }))
    };
    let (logs, errors): (Vec<_>, Vec<_>) =
        Player::BOTH.into_iter().filter_map(read).partition(Result::is_ok);
    let mut logs = logs.into_iter();
    let first = logs.next().or(errors.into_iter().next());
    let mut replay =
        first.context("this console text has neither debug records nor echoed input")??;

    let side = replay.owner.unwrap_or_default();
    let only_view = |views: PerPlayer<Option<View>>| views.0.into_iter().flatten().next();
    let other = logs
        .flatten()
        .find(|other| other.maze == replay.maze)
        .and_then(|other| only_view(other.views));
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
        let dead =
            |id| Pac { id, cell: Default::default(), kind: PacType::Dead, boost: 0, cooldown: 0 };
        let team = PacId::ALL
            .map(|id| seen.my_pacs().find(|pac| pac.id == id).unwrap_or_else(|| dead(id)));
        let parsed = parse_answer(maze, &team, answer);
        if parsed.invalid.is_none() || turn.answer.is_none() {
            (turn.answer, turn.orders) = (Some(answer.clone()), Some(parsed.orders));
        }
    }
    if let Some(last) = view.turns.last_mut().filter(|_| paste.console.has_timed_out[player]) {
        (last.answer, last.orders) = (None, None);
    }
}
