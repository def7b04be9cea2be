//! Plays on from the middle of a recorded match, into a new match that shares its beginning.

use anyhow::{ensure, Context, Result};

use super::match_runner::{Conditions, MatchRunner};
use super::players::seat::{Occupant, Seat};
use crate::analysis::study::Study;
use crate::bot::forced_move::{ForcedMove, Move};
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::match_file::{Forced, Fork, Match};
use crate::replay::position_edit::{PositionEdit, TurnEdits};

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

/// Plays the branch to its end. The `parent` match is only read.
pub fn play_branch(
    parent: PerPlayer<&Study>,
    plan: &BranchPlan,
    conditions: &Conditions,
) -> Result<Match> {
    let BranchPlan { turn, player, .. } = *plan;
    let rival = player.opponent();
    let replay = &parent[player].replay;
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
    check_forced_move(plan, &game)?;
    let conditions = Conditions { league: record.league, ..conditions.clone() };

    let mut our_seat = Seat::new(parent[player], turn, &plan.ours, &conditions);
    our_seat.forced = plan.forced.map(|(pac, wanted)| ForcedMove::new(pac, wanted));
    for made in record.edits.iter().filter(|made| made.turn == turn && made.player == player) {
        our_seat.edits.extend(made.in_maze(game.maze())?);
    }
    let mut their_seat = Seat::new(parent[rival], turn, &plan.opponent, &conditions);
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
