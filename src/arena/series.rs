//! One player against a list of opponents, on each seed from both sides.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::outcome::{FreezeCounter, Outcome, Showing};
use super::pool::{core_count, run_in_order};
use super::table::{Conditions, Seat, Table};
use crate::analysis::progress::Progress;
use crate::bot::channel::Detail;
use crate::game::command::Orders;
use crate::game::league::League;
use crate::game::observation::Observation;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::match_file::{Match, Reply};

/// Who plays whom, and by which rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub player: Entrant,
    pub opponents: Vec<Entrant>,
    #[serde(flatten)]
    pub rules: Rules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub league: League,
    /// A longer limit than the official one for a program's answers.
    pub turn_ms: Option<u64>,
}

/// The games of one seed: for each opponent in turn, one from each side.
pub type Round = Vec<Outcome>;

/// The means of a run, none of which changes its results.
#[derive(Clone, Debug)]
pub struct Workers {
    pub jobs: NonZeroUsize,
    /// Cancelling it ends the run with an error.
    pub progress: Progress,
}

impl Workers {
    /// All cores but one, which keeps a window smooth.
    pub fn in_background(progress: Progress) -> Self {
        Self { jobs: NonZeroUsize::new(core_count().get() - 1).unwrap_or(NonZeroUsize::MIN), progress }
    }

    /// Plays every one of `series` on each seed. `take` gets a round of each, seed by seed, until it breaks.
    pub fn play(
        &self,
        series: &[Series],
        seeds: impl Iterator<Item = Seed> + Send,
        mut take: impl FnMut(Vec<Round>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        ensure!(series.iter().all(|series| !series.opponents.is_empty()), "there is no opponent to play");
        let games_per_seed: usize = series.iter().map(Series::games_per_seed).sum();
        let games = seeds.flat_map(|seed| {
            series
                .iter()
                .flat_map(move |series| series.fixtures().map(move |fixture| (series, seed, fixture)))
        });
        let play =
            |(series, seed, (opponent, side))| Series::play(series, seed, opponent, side, &self.progress);
        let mut finished = Vec::new();
        run_in_order(self.jobs, games, play, |outcome| {
            finished.push(outcome);
            if finished.len() < games_per_seed {
                return Ok(ControlFlow::Continue(()));
            }
            take(series.iter().map(|series| finished.drain(..series.games_per_seed()).collect()).collect())
        })
    }
}

impl Series {
    pub fn games_per_seed(&self) -> usize {
        2 * self.opponents.len()
    }

    /// The opponent and our side in each game of a round.
    pub fn fixtures(&self) -> impl Iterator<Item = (usize, Player)> {
        (0..self.opponents.len()).flat_map(|opponent| Player::BOTH.map(|side| (opponent, side)))
    }

    pub fn opponent_name(&self, outcome: &Outcome) -> String {
        self.opponents.get(outcome.opponent).map(Entrant::name).unwrap_or_default()
    }

    /// Plays a finished game again, with debug records. Programs are not run: their stored answers are used.
    pub fn rebuild(&self, outcome: &Outcome, progress: &Progress) -> Result<Match> {
        let Outcome { seed, opponent, side, ours, theirs, .. } = outcome;
        let opponent = self.opponents.get(*opponent).context("the game's opponent is unknown")?;
        let mut table = self.table(*seed, opponent, *side, Detail::Compact, progress);
        let seat = |entrant: &Entrant, showing: &Showing| match entrant {
            Entrant::Engine { .. } => entrant.sit_at(&table),
            Entrant::Program { .. } => {
                Ok(Box::new(StoredAnswers { showing: showing.clone(), turns_played: 0 }) as _)
            }
        };
        let [mut us, mut them] = [seat(&self.player, ours)?, seat(opponent, theirs)?];
        table.play_out(by_side(*side, &mut *us, &mut *them), |_| {})?;
        ensure!(
            table.game.board().scores == by_side(*side, ours.score, theirs.score),
            "played again, the game does not end {} : {} as it did; another version of the engine played it",
            ours.score,
            theirs.score
        );
        Ok(table.record)
    }

    fn play(&self, seed: Seed, opponent: usize, side: Player, progress: &Progress) -> Result<Outcome> {
        let rival = &self.opponents[opponent];
        let mut table = self.table(seed, rival, side, Detail::Off, progress);
        let [mut us, mut them] = [self.player.sit_at(&table)?, rival.sit_at(&table)?];
        let mut counter = FreezeCounter::default();
        table.play_out(by_side(side, &mut *us, &mut *them), |report| counter.watch(report))?;
        let showing = |player, entrant| Showing::of(&table, player, entrant, counter.freezes[player]);
        let (ours, theirs) = (showing(side, &self.player), showing(side.opponent(), rival));
        Ok(Outcome { seed, opponent, side, turns: table.game.turns_played(), ours, theirs })
    }

    fn table(&self, seed: Seed, rival: &Entrant, side: Player, detail: Detail, progress: &Progress) -> Table {
        let Rules { league, turn_ms } = self.rules;
        let conditions = Conditions {
            league,
            detail,
            turn_time: turn_ms.map(Duration::from_millis),
            progress: progress.clone(),
        };
        Table::new(seed, by_side(side, self.player.name(), rival.name()), conditions)
    }
}

fn by_side<T>(our_side: Player, ours: T, theirs: T) -> PerPlayer<T> {
    PerPlayer(if our_side == Player::Red { [ours, theirs] } else { [theirs, ours] })
}

/// Stands in for a program by repeating what it said.
struct StoredAnswers {
    showing: Showing,
    turns_played: usize,
}

impl Seat for StoredAnswers {
    fn reply(&mut self, _: &Observation) -> Reply {
        let answer = self.showing.answers.as_ref().and_then(|answers| answers.get(self.turns_played));
        self.turns_played += 1;
        answer
            .map_or_else(|| Reply { reason: self.showing.timeout.clone(), ..Reply::default() }, Reply::saying)
    }

    fn recall(&mut self, _: &Observation, _: &Orders) {
        self.turns_played += 1;
    }
}
