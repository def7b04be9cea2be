//! Plays on from the middle of a recorded match, into a new match that shares its beginning.

use anyhow::{ensure, Context, Result};

use super::engine::EngineSeat;
use super::entrant::Entrant;
use super::table::{Conditions, Seat, Table};
use crate::bot::channel::params_record;
use crate::bot::params::Params;
use crate::game::command::Orders;
use crate::game::observation::Observation;
use crate::game::pac::{PerPlayer, Player};
use crate::replay::match_file::{Forced, Fork, Match, Reply};
use crate::replay::{Replay, ViewTurn};

/// What is to be different from the fork turn on.
#[derive(Clone, Debug)]
pub struct BranchPlan {
    pub turn: usize,
    /// The side that our engine plays with `params`.
    pub player: Player,
    pub params: Params,
    pub forced: Option<Forced>,
    pub opponent: Opponent,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Opponent {
    /// Repeats the recorded commands, whatever it sees.
    Recorded,
    /// Is told the history first, then plays for itself.
    Live(Entrant),
}

/// Plays the branch to its end. The original is only read.
pub fn play_branch(original: &Replay, plan: &BranchPlan, conditions: &Conditions) -> Result<Match> {
    let truth = original.truth.as_ref().context("only a match file can be played on; a log has no truth")?;
    ensure!((1..=truth.turns.len()).contains(&plan.turn), "the match has no turn {}", plan.turn);
    let conditions = Conditions { league: truth.record.league, ..conditions.clone() };
    let mut table = Table::new(truth.record.seed, original.names.clone(), conditions);
    let rival = plan.player.opponent();

    let mut ours = engine_seat(original, &table, plan.turn, plan.player, &plan.params);
    ours.forced = plan.forced;
    let mut echo = Echo {
        turns: original.views[rival].as_ref().map_or(&[], |view| &view.turns),
        turn: 0,
        astray_from: None,
    };
    let mut live: Option<Box<dyn Seat>> = match &plan.opponent {
        Opponent::Recorded => None,
        Opponent::Live(Entrant::Engine { params, .. }) => {
            Some(Box::new(engine_seat(original, &table, plan.turn, rival, params)))
        }
        Opponent::Live(program) => Some(program.sit_at(&table)?),
    };
    let mut seats: PerPlayer<&mut dyn Seat> =
        PerPlayer([&mut ours, live.as_deref_mut().map_or(&mut echo, |seat| seat)]);
    seats.0.rotate_left(plan.player.index());

    for (replies, turn) in truth.record.turns.iter().zip(&truth.turns).take(plan.turn - 1) {
        for player in Player::BOTH {
            seats[player].recall(&table.game.observe(player), &turn.report.answers[player].orders);
        }
        table.conditions.progress.check()?;
        table.play_turn(replies.clone());
    }
    table.play_out(seats, |_| {})?;

    let mut unreliable_from = echo.astray_from;
    if let Opponent::Live(entrant) = &plan.opponent {
        table.record.names[rival] = entrant.name();
        // A program believes that its own answers to the history were played.
        unreliable_from = (!matches!(entrant, Entrant::Engine { .. })).then_some(plan.turn);
    }
    let BranchPlan { turn, player, forced, .. } = *plan;
    let fork = Fork { turn, player, forced, original_scores: original.scores(), unreliable_from };
    Ok(Match { fork: Some(fork), ..table.record })
}

/// An engine that takes over `player` on `turn`, and logs its parameters if the log so far has others.
fn engine_seat(original: &Replay, table: &Table, turn: usize, player: Player, params: &Params) -> EngineSeat {
    let mut seat = EngineSeat::new(table, params.clone());
    let logged = original.view_turn(player, turn - 1).map(|before| before.params.as_deref());
    if logged.is_some_and(|logged| logged != Some(params)) {
        seat.preamble = params_record(params);
    }
    seat
}

/// Repeats a recorded player, and notes when it first sees something that the real one did not.
struct Echo<'a> {
    turns: &'a [ViewTurn],
    turn: usize,
    astray_from: Option<usize>,
}

impl Seat for Echo<'_> {
    fn reply(&mut self, observation: &Observation) -> Reply {
        let recorded = self.turns.get(self.turn);
        self.turn += 1;
        if recorded.and_then(|turn| turn.observation.as_ref()) != Some(observation) {
            self.astray_from.get_or_insert(self.turn);
        }
        match recorded {
            Some(turn) if self.astray_from.is_none() => Reply {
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

    fn recall(&mut self, _: &Observation, _: &Orders) {
        self.turn += 1;
    }
}
