//! The one [`Replay`] type that every view and report works from, and the files that it is read
//! from.
//!
//! Reading gives a replay *and* its problems: a damaged file opens as far as it can, and says where
//! and why.

pub mod declared_weight;
pub mod drawn_start;
pub mod forfeit;
pub mod json;
mod logged_belief;
mod logged_plan;
pub mod match_file;
pub mod migrations;
pub mod position;
pub mod position_edit;
pub mod preset;
pub mod read;
mod rebuild;
mod reply;
pub mod samples;
pub mod stored;
pub mod tree_file;
pub mod write;

#[cfg(test)]
pub mod tests;

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use crate::bot::weights::Weights;
use crate::game::command::Orders;
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::referee::{Game, TurnReport};
use crate::game::turn::Turn;
use declared_weight::DeclaredWeight;
use drawn_start::DrawnStart;
pub use logged_belief::LoggedBelief;
pub use logged_plan::{Alternative, Heat, LoggedPlan};
use match_file::Match;
use position_edit::PositionEdit;

/// One match, as far as it is known.
#[derive(Clone, Debug)]
pub struct Replay {
    pub maze: Arc<Maze>,
    pub names: PerPlayer<String>,
    /// A debug log has no truth behind the fog.
    pub truth: Option<Truth>,
    /// At least one player has a view.
    pub views: PerPlayer<Option<View>>,
    /// The user's side, if the file says which it is.
    pub owner: Option<Player>,
    pub console: Option<Console>,
    pub problems: Vec<Problem>,
}

/// What really happened, as the referee rebuilds it from the start and the answers.
#[derive(Clone, Debug)]
pub struct Truth {
    pub record: Match,
    /// From the record's first true turn on, without a last turn that is unfinished.
    pub turns: Vec<TrueTurn>,
    /// The game after the last recorded turn.
    pub end: Game,
}

#[derive(Clone, Debug)]
pub struct TrueTurn {
    /// The game at the moment of decision, from which it can be played on.
    pub game: Game,
    pub report: TurnReport,
}

/// The match as one player saw and played it.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// One entry for each turn from the first; a missing turn has an empty one.
    pub turns: Vec<ViewTurn>,
    /// The version of our engine that played. `None` for anybody else's bot.
    pub engine: Option<String>,
    /// The weights that anybody else's bot declared last, in its own order.
    pub declared_weights: Vec<DeclaredWeight>,
}

#[derive(Clone, Debug, Default)]
pub struct ViewTurn {
    pub observation: Option<Observation>,
    /// The edits to this turn's position that were made from this side, which it knows even out of
    /// sight.
    pub edits: Vec<PositionEdit>,
    /// The line that the player sent.
    pub answer: Option<String>,
    /// The commands that the referee took from that line.
    pub orders: Option<Orders>,
    /// What the debug record says about each pac.
    pub plans: Vec<LoggedPlan>,
    /// What it says that the bot believes.
    pub belief: Option<Arc<LoggedBelief>>,
    /// The weights in force, if our engine played.
    pub weights: Option<Arc<Weights>>,
    /// All that the player wrote to stderr, debug records included.
    pub stderr: String,
    pub millis: Option<f64>,
}

/// What a paste from the site's console says beyond the turns. It stands, whatever the rebuilt game
/// comes to.
#[derive(Clone, Debug)]
pub struct Console {
    /// The paste, which is what is saved if the truth cannot be rebuilt.
    pub text: String,
    /// The summary gives the winner's alone.
    pub final_scores: PerPlayer<Option<u16>>,
    /// Who gave no answer on the last turn.
    pub has_timed_out: PerPlayer<bool>,
}

/// Something that is wrong with a file, or that had to be assumed, but that did not keep it from
/// opening.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub line: Option<usize>,
    pub text: String,
}

impl Problem {
    pub fn new(text: impl Into<String>) -> Self {
        Self { line: None, text: text.into() }
    }

    pub fn at(line: usize, text: impl Into<String>) -> Self {
        Self { line: Some(line), text: text.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

impl Replay {
    /// A replay that has only one player's view.
    pub fn from_view(maze: Maze, view: View, mut problems: Vec<Problem>) -> Self {
        if view.starts_midway() {
            let text = "the input begins in the middle of a match; its turns are counted from \
                        there, and nothing is known of those before";
            problems.insert(0, Problem::new(text));
        }
        // The input never says which player reads it, but player 1 reads an enemy before its own
        // twin.
        let inputs = view.turns.iter().flat_map(|turn| &turn.observation);
        let mut pairs = inputs.flat_map(|seen| seen.pacs.windows(2));
        let is_second = pairs.any(|pair| pair[0].pac.id == pair[1].pac.id && pair[1].mine);
        let side = if is_second { Player::Blue } else { Player::Red };
        Self {
            maze: Arc::new(maze),
            names: PerPlayer::by_side(side, "bot".to_owned(), "opponent".to_owned()),
            truth: None,
            views: PerPlayer::by_side(side, Some(view), None),
            owner: Some(side),
            console: None,
            problems,
        }
    }

    pub fn turn_count(&self) -> usize {
        self.views.0.iter().flatten().map(|view| view.turns.len()).max().unwrap_or(0)
    }

    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Turn> + Clone {
        Turn::first(self.turn_count())
    }

    pub fn last_turn(&self) -> Turn {
        Turn::nearest(self.turn_count())
    }

    /// The players whose view is known.
    pub fn sides(&self) -> impl Iterator<Item = Player> + '_ {
        Player::BOTH.into_iter().filter(|&player| self.views[player].is_some())
    }

    /// The side to open on: the user's. Failing that, the one that says most about itself.
    pub fn home_side(&self) -> Player {
        self.sides().min_by_key(|&player| Reverse(self.signs_of_owner(player))).unwrap_or_default()
    }

    /// What suggests that `player` is the user, the strongest sign first.
    fn signs_of_owner(&self, player: Player) -> [bool; 5] {
        let Some(view) = &self.views[player] else { return [false; 5] };
        let is_owner = self.owner == Some(player);
        let is_program = self.names[player].starts_with("cmd:");
        let has_stderr = view.turns.iter().any(|turn| !turn.stderr.is_empty());
        let has_plans = view.turns.iter().any(|turn| !turn.plans.is_empty());
        [is_owner, is_program, has_stderr && view.engine.is_none(), has_plans, has_stderr]
    }

    /// Whether the file's first turn is a position from the middle of a match.
    pub fn starts_midway(&self) -> bool {
        match self.drawn_start() {
            Some(drawn) => self.views[drawn.player].iter().any(View::starts_midway),
            None => self.truth.is_none() && self.views.0.iter().flatten().any(View::starts_midway),
        }
    }

    /// The position from which this match was played on, if a log is all that came before.
    pub fn drawn_start(&self) -> Option<&DrawnStart> {
        self.truth.as_ref()?.record.drawn_start()
    }

    /// Whether `player`'s input is known on every turn from the start of the match.
    pub fn has_whole_history(&self, player: Player) -> bool {
        !self.starts_midway() && self.turns().all(|turn| self.observation(player, turn).is_some())
    }

    pub fn view_turn(&self, player: Player, turn: Turn) -> Option<&ViewTurn> {
        self.views[player].as_ref()?.turns.get(turn.index())
    }

    pub fn observation(&self, player: Player, turn: Turn) -> Option<&Observation> {
        self.view_turn(player, turn)?.observation.as_ref()
    }

    pub fn true_turn(&self, turn: Turn) -> Option<&TrueTurn> {
        let Truth { record, turns, .. } = self.truth.as_ref()?;
        turns.get(turn.index().checked_sub(record.first_true_turn().index())?)
    }

    /// The game at the start of `turn`, which may be the turn after the last that was played.
    pub fn true_game(&self, turn: Turn) -> Option<&Game> {
        let end = &self.truth.as_ref()?.end;
        let played = self.true_turn(turn).map(|played| &played.game);
        played.or((turn.index() == end.turns_played()).then_some(end))
    }

    /// The scores at the start of `turn`.
    pub fn scores_at(&self, turn: Turn) -> Option<PerPlayer<u16>> {
        self.sides().find_map(|side| {
            let seen = self.observation(side, turn)?;
            Some(PerPlayer::by_side(side, seen.my_score, seen.enemy_score))
        })
    }

    /// The final scores. Without the truth, they are the last that were seen.
    pub fn scores(&self) -> PerPlayer<u16> {
        let known = match &self.truth {
            Some(truth) => truth.end.board().scores,
            None => self.turns().rev().find_map(|turn| self.scores_at(turn)).unwrap_or_default(),
        };
        let stated = self.console.as_ref().map(|console| console.final_scores).unwrap_or_default();
        PerPlayer::from_fn(|player| stated[player].unwrap_or(known[player]))
    }

    /// Red's lead at the start of each known turn, and then at the end, which counts as one more
    /// turn.
    pub fn leads(&self) -> impl Iterator<Item = (Turn, i32)> + '_ {
        let during = self.turns().filter_map(|turn| Some((turn, self.scores_at(turn)?)));
        let scores = during.chain([(Turn::from_index(self.turn_count()), self.scores())]);
        scores.map(|(turn, scores)| {
            (turn, i32::from(scores[Player::Red]) - i32::from(scores[Player::Blue]))
        })
    }

    /// The text to save: a match file, or without the truth, the paste or the log itself.
    pub fn to_file_text(&self) -> Result<String> {
        let turns = self.views.0.iter().flatten().flat_map(|view| &view.turns);
        match (&self.truth, &self.console) {
            (Some(truth), _) => truth.record.to_json(),
            (None, Some(console)) => Ok(console.text.clone()),
            (None, None) => Ok(turns.map(|turn| turn.stderr.as_str()).collect()),
        }
    }
}

impl View {
    /// A match begins with no score, no dead pac and no timer running.
    fn starts_midway(&self) -> bool {
        let Some(first) = self.turns.first().and_then(|turn| turn.observation.as_ref()) else {
            return false;
        };
        let mut pacs = first.pacs.iter().map(|seen| seen.pac);
        let has_played = pacs.any(|pac| !pac.is_alive() || pac.boost > 0 || pac.cooldown > 0);
        has_played || first.my_score > 0 || first.enemy_score > 0
    }
}

impl ViewTurn {
    pub fn plan(&self, pac: PacId) -> Option<&LoggedPlan> {
        self.plans.iter().find(|plan| plan.pac == pac)
    }
}
