//! Plays on from the middle of a recorded match, into a new match that shares its beginning.

use anyhow::{Context, Result};

use super::match_runner::{Agent, Conditions, MatchRunner};
use super::players::linked_engine::EngineAgent;
use super::players::player_spec::PlayerSpec;
use crate::analysis::snapshot::Snapshot;
use crate::analysis::study::Study;
use crate::bot::io::debug_log::{weights_record, Detail};
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::observation::Observation;
use crate::game::pac::{PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::{Forced, Fork, Match, Reply};
use crate::replay::ViewTurn;

/// What is to be different from the fork turn on.
#[derive(Clone, Debug)]
pub struct BranchPlan {
    pub turn: Turn,
    /// The side that our engine plays with `params`.
    pub player: Player,
    pub weights: Weights,
    pub forced: Option<Forced>,
    pub opponent: Opponent,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Opponent {
    /// Repeats the recorded commands, whatever it sees.
    Recorded,
    /// Is told the history first, then plays for itself.
    Live(PlayerSpec),
}

/// Plays the branch to its end. The `parent` match is only read.
pub fn play_branch(parent: PerPlayer<&Study>, plan: &BranchPlan, conditions: &Conditions) -> Result<Match> {
    let BranchPlan { turn, player, forced, .. } = *plan;
    let (replay, rival) = (&*parent[player].replay, player.opponent());
    let truth = replay.truth.as_ref().context("only a match file can be played on; a log has no truth")?;
    let mut weights = PerPlayer::from_fn(|side| parent[side].weights_at(turn));
    weights[player] = &plan.weights;
    if let Opponent::Live(PlayerSpec::Engine { weights: theirs, .. }) = &plan.opponent {
        weights[rival] = theirs;
    }
    let Snapshot { game, bots } =
        Snapshot::new(parent, turn, weights).with_context(|| format!("the match has no turn {turn}"))?;
    let mut record = truth.record.clone();
    record.turns.truncate(turn.index());
    let conditions = Conditions { league: record.league, ..conditions.clone() };
    let mut runner = MatchRunner::resume(game, record, conditions);

    let engine =
        |side: Player| engine_agent(parent[side], turn, bots[side].clone(), runner.conditions.detail);
    let mut ours = engine(player);
    ours.forced = forced;
    let mut recorded = RecordedAgent { turns: parent[rival].view_turns(), turn, diverges_from: None };
    let mut live: Option<Box<dyn Agent>> = match &plan.opponent {
        Opponent::Recorded => None,
        Opponent::Live(PlayerSpec::Engine { .. }) => Some(Box::new(engine(rival))),
        Opponent::Live(program) => Some(program.start(&runner)?),
    };
    let theirs: &mut dyn Agent = match &mut live {
        Some(agent) => agent.as_mut(),
        None => &mut recorded,
    };
    for observation in Turn::first(turn.index()).filter_map(|earlier| replay.observation(rival, earlier)) {
        theirs.catch_up(observation);
        runner.conditions.progress.check()?;
    }
    runner.play_out(PerPlayer::by_side(player, &mut ours, theirs), |_| {})?;

    let mut unreliable_from = recorded.diverges_from;
    if let Opponent::Live(opponent) = &plan.opponent {
        runner.record.names[rival] = opponent.name();
        // A program believes that its own answers to the history were played.
        unreliable_from = matches!(opponent, PlayerSpec::Program { .. }).then_some(turn);
    }
    let fork = Fork { turn, player, forced, original_scores: replay.scores(), unreliable_from };
    Ok(Match { fork: Some(fork), ..runner.record })
}

/// An engine that takes over on `turn`, and logs its weights if the log so far has others.
fn engine_agent(parent: &Study, turn: Turn, bot: Bot, detail: Detail) -> EngineAgent {
    let before = turn.previous().and_then(|before| parent.view_turn(before));
    let has_other_weights = before.is_some_and(|before| before.weights.as_deref() != Some(&bot.weights));
    let preamble = if has_other_weights { weights_record(&bot.weights) } else { String::new() };
    let mut agent = EngineAgent::new(bot, detail);
    agent.preamble = preamble;
    agent
}

/// Repeats a recorded player, and notes when it first sees something that the real one did not.
struct RecordedAgent<'a> {
    turns: &'a [ViewTurn],
    turn: Turn,
    diverges_from: Option<Turn>,
}

impl Agent for RecordedAgent<'_> {
    fn reply(&mut self, observation: &Observation) -> Reply {
        let recorded = self.turns.get(self.turn.index());
        if recorded.and_then(|turn| turn.observation.as_ref()) != Some(observation) {
            self.diverges_from.get_or_insert(self.turn);
        }
        self.turn = self.turn.next();
        match recorded {
            Some(turn) if self.diverges_from.is_none() => Reply {
                answer: turn.answer.clone(),
                reason: None,
                stderr: turn.stderr.clone(),
                ms: turn.millis,
            },
            // Its debug records describe another game by now.
            Some(turn) => Reply { answer: turn.answer.clone(), ..Reply::default() },
            None => Reply::saying(""),
        }
    }
}
