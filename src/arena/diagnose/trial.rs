//! The games in which `champion` decides one part, or all, and what they gain over the bot's own.

use std::sync::Arc;

use super::paired::PairedSample;
use crate::arena::experiments::game_result::{GameResult, SideResult};
use crate::arena::experiments::series::{Round, Series};
use crate::arena::experiments::standings::Standings;
use crate::arena::players::part::Part;
use crate::arena::stats::score::Estimate;

/// A part is not measured if the bot forfeits this share of its games more than it does alone.
const MOST_EXTRA_FORFEITS: f64 = 0.1;
/// So many examples keep the bot's stderr, which has its routes and can be large.
const EXAMPLES_WITH_STDERR: usize = 8;
/// How far two margins on one map usually lie apart, in points.
const TYPICAL_MARGIN_CHANGE: f64 = 30.0;

#[derive(Clone, Debug)]
pub struct Trial {
    /// `None` is all the parts together, which is `champion` alone.
    pub part: Option<Part>,
    /// Its baseline is the bot as it is. It names and rebuilds `games`.
    pub series: Arc<Series>,
    /// Seed by seed, each with the bot's own game as its baseline.
    pub games: Vec<GameResult>,
    /// It counts every game, forfeits too.
    pub standings: Standings,
    /// The games that count for nothing, since somebody forfeited them or their baselines.
    pub left_out: usize,
    results: PairedSample,
    margins: PairedSample,
}

impl Trial {
    pub(super) fn new(part: Option<Part>, series: Series) -> Self {
        Self {
            part,
            standings: Standings::new(&series),
            series: Arc::new(series),
            games: Vec::new(),
            left_out: 0,
            results: PairedSample::default(),
            margins: PairedSample::default(),
        }
    }

    pub(super) fn add_round(&mut self, round: Round) {
        self.standings.add_round(&round);
        let mut results = Vec::new();
        let mut margins = Vec::new();
        for mut game in round {
            match fair_baseline(&game) {
                Some(own) => {
                    results.push(50.0 * (game.half_points() as f64 - own.half_points() as f64));
                    margins.push(f64::from(game.margin() - own.margin()));
                }
                None => self.left_out += 1,
            }
            if !is_example(&game) || self.examples().nth(EXAMPLES_WITH_STDERR - 1).is_some() {
                drop_stderr(&mut game);
            }
            self.games.push(game);
        }
        self.results.add_seed(&results);
        self.margins.add_seed(&margins);
    }

    pub fn name(&self) -> &'static str {
        self.part.map_or("all", Part::name)
    }

    pub fn definition(&self) -> &'static str {
        self.part.map_or("All five parts together", Part::definition)
    }

    /// The change in win rate, in percentage points. `None` if it cannot be measured.
    pub fn gain(&self) -> Option<Estimate> {
        if self.breaks_the_bot() {
            return None;
        }
        Some(self.results.mean(100.0)?.map(|gain| gain.clamp(-100.0, 100.0)))
    }

    /// The change in the final lead, in points a game.
    pub fn margin_change(&self) -> Option<Estimate> {
        if self.breaks_the_bot() {
            return None;
        }
        self.margins.mean(TYPICAL_MARGIN_CHANGE)
    }

    /// The games in which the bot crashed, timed out or sent an invalid command.
    pub fn forfeits(&self) -> u64 {
        self.standings.total.ours.forfeits()
    }

    /// Whether the bot often fails when these commands are replaced. The games that it survives
    /// are then no fair sample.
    pub fn breaks_the_bot(&self) -> bool {
        let alone = self.standings.baseline.as_ref().map_or(0, |own| own.total.ours.forfeits());
        self.forfeits().saturating_sub(alone) as f64 > MOST_EXTRA_FORFEITS * self.games.len() as f64
    }

    /// The games that end better with `champion`, each with its number, counted from 1.
    pub fn examples(&self) -> impl Iterator<Item = (usize, &GameResult)> {
        (1..).zip(&self.games).filter(|(_, game)| is_example(game))
    }
}

fn is_example(game: &GameResult) -> bool {
    fair_baseline(game).is_some_and(|own| game.result() > own.result())
}

/// The bot's own game, unless anybody forfeited it or `game`.
fn fair_baseline(game: &GameResult) -> Option<&GameResult> {
    let own = game.baseline.as_deref()?;
    let sides = [&game.ours, &game.theirs, &own.ours, &own.theirs];
    if sides.into_iter().any(SideResult::has_forfeited) {
        return None;
    }
    Some(own)
}

fn drop_stderr(game: &mut GameResult) {
    game.ours.stderr = None;
    game.theirs.stderr = None;
    if let Some(own) = &mut game.baseline {
        drop_stderr(own);
    }
}
