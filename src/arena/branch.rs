//! Plays on from the middle of a recorded match, into a new match that shares its beginning.

use anyhow::{ensure, Context, Result};

use super::match_runner::{Agent, Conditions, MatchRunner};
use super::players::linked_engine::EngineAgent;
use super::players::player_spec::PlayerSpec;
use super::players::program::ProgramAgent;
use crate::analysis::study::Study;
use crate::arena::players::builds::engine_build;
use crate::bot::forced_move::{ForcedMove, Move};
use crate::bot::io::debug_log::{weights_record, Detail};
use crate::bot::Bot;
use crate::game::observation::Observation;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::{Forced, Fork, Match, Reply};
use crate::replay::position_edit::{PositionEdit, TurnEdits};
use crate::replay::ViewTurn;

/// What is to be different from the fork turn on.
#[derive(Clone, Debug)]
pub struct BranchPlan {
    pub turn: Turn,
    /// The side that `ours` takes over.
    pub player: Player,
    pub ours: PlayerSpec,
    pub forced: Option<(PacId, Move)>,
    /// Changes to the true board, made from `player`'s side. Our engine knows even those that are
    /// out of sight.
    pub edits: Vec<PositionEdit>,
    pub opponent: Opponent,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Opponent {
    /// Repeats the recorded commands, whatever it sees.
    Recorded,
    /// Is told the history first, then plays for itself.
    Live(PlayerSpec),
}

impl Opponent {
    /// Our engine goes on as it was. Anyone else's commands are repeated, since no command is run
    /// unasked.
    pub fn as_it_was(study: &Study, turn: Turn) -> Self {
        if !study.is_ours() {
            return Self::Recorded;
        }
        Self::Live(PlayerSpec::engine(
            &study.replay.names[study.side],
            study.weights_at(turn).clone(),
        ))
    }
}

/// Plays the branch to its end. The `parent` match is only read.
pub fn play_branch(
    parent: PerPlayer<&Study>,
    plan: &BranchPlan,
    conditions: &Conditions,
) -> Result<Match> {
    let BranchPlan { turn, player, .. } = *plan;
    let (replay, rival) = (&*parent[player].replay, player.opponent());
    let truth =
        replay.truth.as_ref().context("only a whole match can be played on; a log has no truth")?;
    ensure!(turn <= replay.last_turn(), "the match has no turn {turn}");
    // The turn in which a paste stops was never played, and starts where the truth ends.
    let mut game = replay.true_turn(turn).map_or(&truth.end, |played| &played.game).clone();
    let mut record = truth.record.up_to(turn);
    if !plan.edits.is_empty() {
        let edits = TurnEdits::new(&replay.maze, turn, player, &plan.edits);
        edits.apply(&mut game)?;
        record.edits.push(edits);
    }
    if let Some((id, wanted)) = plan.forced {
        let pac = game.observe(player).my_pacs().find(|pac| pac.id == id);
        let pac = pac.with_context(|| {
            format!("player {} has no living pac {id} on turn {turn}", player.index())
        })?;
        wanted.check(game.maze(), &pac)?;
    }
    let conditions = Conditions { league: record.league, ..conditions.clone() };
    let mut runner = MatchRunner::resume(game, record, conditions);

    let forced = plan.forced.map(|(pac, wanted)| ForcedMove::new(pac, wanted));
    let mut ours = take_over(&mut runner, parent[player], turn, &plan.ours, forced)?;
    let mut recorded =
        RecordedAgent { turns: parent[rival].view_turns(), turn, diverges_from: None };
    let mut live = match &plan.opponent {
        Opponent::Recorded => None,
        Opponent::Live(opponent) => {
            Some(take_over(&mut runner, parent[rival], turn, opponent, None)?)
        }
    };
    let theirs: &mut dyn Agent = match &mut live {
        Some(agent) => agent.as_mut(),
        None => &mut recorded,
    };
    let mut first_orders = None;
    runner.play_out(PerPlayer::by_side(player, ours.as_mut(), theirs), |report| {
        first_orders.get_or_insert(report.answers[player].orders);
    })?;

    let unreliable_from = match &plan.opponent {
        Opponent::Recorded => recorded.diverges_from,
        // A program believes that its own answers to the history were played.
        Opponent::Live(opponent) => opponent.is_program().then_some(turn),
    };
    let forced = plan
        .forced
        .zip(first_orders)
        .map(|((pac, _), orders)| Forced { pac, command: orders[pac] });
    let fork = Fork { turn, player, forced, original_scores: replay.scores(), unreliable_from };
    Ok(Match { fork: Some(fork), ..runner.record })
}

/// Seats `player` on the side of `parent`, knowing all that came before `turn`.
fn take_over(
    runner: &mut MatchRunner,
    parent: &Study,
    turn: Turn,
    player: &PlayerSpec,
    forced: Option<ForcedMove>,
) -> Result<Box<dyn Agent>> {
    runner.record.names[parent.side] = player.name();
    match player {
        PlayerSpec::Engine { weights, .. } => {
            let mut agent = engine_agent(
                parent,
                turn,
                parent.bot_before(turn, weights),
                runner.conditions.detail,
            );
            agent.forced = forced;
            for made in runner
                .record
                .edits
                .iter()
                .filter(|made| (made.turn, made.player) == (turn, parent.side))
            {
                agent.edits.extend(made.in_maze(runner.game.maze())?);
            }
            Ok(Box::new(agent))
        }
        PlayerSpec::Program { command } => {
            let mut agent = ProgramAgent::start(runner, command)?;
            for earlier in Turn::first(turn.index())
                .filter_map(|turn| parent.replay.observation(parent.side, turn))
            {
                agent.catch_up(earlier)?;
                runner.conditions.progress.check()?;
            }
            if let Some(forced) = forced {
                agent.force(forced, parent.tables.clone());
            }
            Ok(Box::new(agent))
        }
    }
}

/// An engine that takes over on `turn`, and logs its weights if the log so far has others.
fn engine_agent(parent: &Study, turn: Turn, bot: Bot, detail: Detail) -> EngineAgent {
    let before = turn.previous().and_then(|before| parent.view_turn(before));
    let has_other_weights =
        before.is_some_and(|before| before.weights.as_deref() != Some(&bot.weights));
    let preamble = if has_other_weights {
        weights_record(engine_build(), &bot.weights)
    } else {
        String::new()
    };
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
    fn reply(&mut self, observation: &Observation) -> Result<Reply> {
        let recorded = self.turns.get(self.turn.index());
        if recorded.and_then(|turn| turn.observation.as_ref()) != Some(observation) {
            self.diverges_from.get_or_insert(self.turn);
        }
        self.turn = self.turn.next();
        Ok(match recorded {
            Some(turn) if self.diverges_from.is_none() => Reply {
                answer: turn.answer.clone(),
                failure: None,
                stderr: turn.stderr.clone(),
                ms: turn.millis,
            },
            // Its debug records describe another game by now.
            Some(turn) => Reply { answer: turn.answer.clone(), ..Reply::default() },
            None => Reply::saying(""),
        })
    }
}
