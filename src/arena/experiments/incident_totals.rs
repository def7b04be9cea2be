//! Totals the incidents of the player under test over a whole run, so that each total leads to its
//! games.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use super::game_result::GameResult;
use super::series::Series;
use super::workers::Workers;
use crate::analysis::incidents::{self, Incident, Kind};
use crate::analysis::study::Study;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::Problem;
use crate::support::progress::Progress;
use crate::support::thread_pool::run_in_order;

#[derive(Clone, Debug, Default, Serialize)]
pub struct IncidentTotals {
    /// How many games have been looked at.
    pub games: usize,
    /// Those in the most lost games come first, and kills, which are no trouble, last.
    pub totals: Vec<IncidentTotal>,
    /// The games that could not be played again.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize)]
pub struct IncidentTotal {
    pub kind: Kind,
    pub cause: &'static str,
    pub count: usize,
    pub games: Vec<Occurrence>,
}

/// The first incident of its kind and cause in one game.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Occurrence {
    /// The game's number, counted from 1.
    pub game: usize,
    pub turn: Turn,
    pub pac: Option<PacId>,
    pub lost: bool,
}

impl IncidentTotals {
    /// Plays each of `games` again, showing `watch` the totals after each.
    pub fn find(
        series: &Series,
        games: &[&GameResult],
        workers: &Workers,
        mut watch: impl FnMut(&Self),
    ) -> Result<Self> {
        let mut all = Self::default();
        let progress = &workers.progress;
        run_in_order(
            workers.jobs,
            games.iter(),
            |game| Ok((game, incidents_in(series, game, progress))),
            |(game, found)| {
                progress.check()?;
                all.add_game(game, found);
                progress.set(all.games, games.len());
                watch(&all);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(all)
    }

    fn add_game(&mut self, game: &GameResult, found: Result<Vec<Incident>>) {
        self.games += 1;
        match found {
            Ok(incidents) => {
                for incident in &incidents {
                    self.add(incident, game.margin() < 0);
                }
            }
            Err(error) => {
                let text = format!("game {} is left out: {error:#}", self.games);
                self.problems.push(Problem::new(text));
            }
        }
        self.totals.sort_by_cached_key(|total| {
            let weight = Reverse((total.lost_games(), total.count));
            (total.kind == Kind::Kill, weight, total.kind, total.cause)
        });
    }

    fn add(&mut self, &Incident { kind, cause, turn, pac, .. }: &Incident, lost: bool) {
        let here = Occurrence { game: self.games, turn, pac, lost };
        match self.totals.iter_mut().find(|total| (total.kind, total.cause) == (kind, cause)) {
            Some(total) => {
                total.count += 1;
                if total.games.last().is_some_and(|last| last.game != here.game) {
                    total.games.push(here);
                }
            }
            None => self.totals.push(IncidentTotal { kind, cause, count: 1, games: vec![here] }),
        }
    }
}

impl IncidentTotal {
    pub fn lost_games(&self) -> usize {
        self.games.iter().filter(|occurrence| occurrence.lost).count()
    }
}

fn incidents_in(series: &Series, game: &GameResult, progress: &Progress) -> Result<Vec<Incident>> {
    let replay = series.rebuild(game, progress)?.rebuild()?;
    Ok(incidents::find(&Study::new(Arc::new(replay), game.side)))
}
