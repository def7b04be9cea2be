//! Plays on from the middle of a recorded match, into a new match that shares its beginning.

use std::sync::Arc;

use anyhow::{ensure, Context, Result};

use super::match_runner::{Conditions, MatchRunner};
use super::players::player_spec::PlayerSpec;
use super::players::seat::{Occupant, Seat};
use super::possible_game::possible_game;
use crate::analysis::study::Study;
use crate::bot::forced_move::{ForcedMove, Move};
use crate::bot::io::debug_log::Detail;
use crate::bot::weights::presets::Preset;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::match_file::{Forced, Fork, Match};
use crate::replay::position_edit::{PositionEdit, TurnEdits};
use crate::replay::preset::default_weights;

/// What is to be different from the fork turn on.
#[derive(Clone, Debug)]
pub struct BranchPlan {
    pub turn: Turn,
    /// The side that `ours` takes over.
    pub player: Player,
    pub ours: Occupant,
    pub forced: Option<(PacId, Move)>,
    /// Changes to the true board, made from `player`'s side. Our engine knows even those that are
    /// out of sight.
    pub edits: Vec<PositionEdit>,
    pub opponent: Occupant,
}

/// Plays the branch to its end. Where `parent` has no truth, that is one possible game.
pub fn play_branch(
    parent: PerPlayer<&Study>,
    plan: &BranchPlan,
    conditions: &Conditions,
) -> Result<Match> {
    let replay = &parent[plan.player].replay;
    ensure!(plan.turn <= replay.last_turn(), "the match has no turn {}", plan.turn);
    let mut branch = match replay.true_game(plan.turn) {
        Some(_) => play_from_truth(parent, plan, conditions)?,
        None => play_from_log(parent[plan.player], plan, conditions)?,
    };
    if let Some(fork) = &mut branch.fork {
        fork.original_scores = replay.scores();
    }
    Ok(branch)
}

/// Nothing is known of the rival, so the default preset plays it unless the plan names another.
fn play_from_log(log: &Study, plan: &BranchPlan, conditions: &Conditions) -> Result<Match> {
    let possible = Arc::new(possible_game(log, plan.turn, &plan.edits)?);
    let studies = PerPlayer::from_fn(|side| Study::new(possible.clone(), side));
    let mut plan = plan.clone();
    if plan.opponent == Occupant::Recorded {
        let weights = default_weights();
        let name = Preset::matching(&weights).map_or("default", |preset| preset.name);
        plan.opponent = Occupant::Live(PlayerSpec::engine(name, weights));
    }
    play_from_truth(PerPlayer(studies.0.each_ref()), &plan, conditions)
}

fn play_from_truth(
    parent: PerPlayer<&Study>,
    plan: &BranchPlan,
    conditions: &Conditions,
) -> Result<Match> {
    let BranchPlan { turn, player, .. } = *plan;
    let rival = player.opponent();
    let replay = &parent[player].replay;
    let known = replay.truth.as_ref().zip(replay.true_game(turn).cloned());
    let (truth, mut game) = known.with_context(|| format!("turn {turn} has no true board"))?;
    let mut record = truth.record.up_to(turn);
    if !plan.edits.is_empty() {
        let edits = TurnEdits::new(&replay.maze, turn, player, &plan.edits);
        edits.apply(&mut game)?;
        record.edits.push(edits);
    }
    check_forced_move(plan, &game)?;
    // The engine counts the turns of a file that starts midway from 2, so it keeps no log there.
    let detail = if replay.starts_midway() { Detail::Off } else { conditions.detail };
    let conditions = Conditions { league: record.league, detail, ..conditions.clone() };

    let mut our_seat = Seat::new(parent[player], turn, &plan.ours, &conditions);
    our_seat.forced = plan.forced.map(|(pac, wanted)| ForcedMove::new(pac, wanted));
    let mut their_seat = Seat::new(parent[rival], turn, &plan.opponent, &conditions);
    for made in record.edits.iter().filter(|made| made.turn == turn) {
        let seat = if made.player == player { &mut our_seat } else { &mut their_seat };
        seat.edits.extend(made.in_maze(game.maze())?);
    }
    for (side, occupant) in [(player, &plan.ours), (rival, &plan.opponent)] {
        if let Occupant::Live(live) = occupant {
            record.names[side] = live.name();
        }
    }

    let mut runner = MatchRunner::resume(game, record, conditions);
    let mut first_orders = None;
    runner.play_out(PerPlayer::by_side(player, &mut our_seat, &mut their_seat), |report| {
        first_orders.get_or_insert(report.answers[player].orders);
    })?;

    let (our_takeover, _) = our_seat.finish();
    let (their_takeover, unreliable_from) = their_seat.finish();
    let forced = plan.forced.zip(first_orders);
    let fork = Fork {
        turn,
        player,
        forced: forced.map(|((pac, _), orders)| Forced { pac, command: orders[pac] }),
        original_scores: replay.scores(),
        unreliable_from,
        takeovers: PerPlayer::by_side(player, our_takeover, their_takeover),
    };
    Ok(Match { fork: Some(fork), ..runner.record })
}

fn check_forced_move(plan: &BranchPlan, game: &Game) -> Result<()> {
    let Some((id, wanted)) = plan.forced else { return Ok(()) };
    let pac = game.observe(plan.player).my_pacs().find(|pac| pac.id == id);
    let pac = pac.with_context(|| {
        format!("player {} has no living pac {id} on turn {}", plan.player.index(), plan.turn)
    })?;
    Ok(wanted.check(game.maze(), &pac)?)
}
