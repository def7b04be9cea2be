//! Answers "did my edit help?": both versions meet the same opponents on the same seeds.
//!
//! The opponents are the unedited version and the field. Comparing seed by seed cancels the luck of the maps.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::game_result::GameResult;
use super::series::{Round, Rules, Series, Workers};
use super::standings::Standings;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::{Estimate, Sample};
use crate::bot::weights::Weights;
use crate::game::random::Seed;

/// What a pair of games gives a version against itself: they are one game, seen from both sides.
const SELF_PLAY_HALF_POINTS: u64 = 2;

#[derive(Clone, Debug)]
pub struct AbTest {
    pub edited: Weights,
    pub unedited: Weights,
    pub field: Vec<PlayerSpec>,
    pub rules: Rules,
    pub seeds: RangeInclusive<Seed>,
}

/// A test's results so far.
#[derive(Clone, Debug)]
pub struct AbTestReport {
    /// The edited version against the unedited one, then the field. It names and rebuilds `games`.
    pub series: Arc<Series>,
    /// The edited version's games.
    pub games: Vec<GameResult>,
    pub standings: Standings,
    /// The gain after each seed: the edited version's score less the unedited one's, in percentage points.
    pub curve: Vec<Estimate>,
    /// The edited version's games, together with the unedited one's as its opponents saw them.
    sample: Sample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Stronger,
    Weaker,
    Unclear,
}

impl AbTest {
    /// Plays every seed, showing `watch` the report after each.
    ///
    /// It never stops early, since stopping when the interval looks good would make it lie.
    pub fn run(&self, workers: &Workers, mut watch: impl FnMut(&AbTestReport)) -> Result<AbTestReport> {
        let series = self.series();
        let (standings, shared) = (Standings::new(&series[0]), Arc::new(series[0].clone()));
        let mut report = AbTestReport {
            series: shared,
            games: Vec::new(),
            standings,
            curve: Vec::new(),
            sample: Sample::default(),
        };
        workers.play(&series, self.seeds.clone(), |rounds| {
            report.add_seed(&rounds);
            workers.progress.set(report.curve.len(), self.seeds.size_hint().0);
            watch(&report);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(report)
    }

    /// The edited version's series, and the unedited one's if it has anyone to play but itself.
    fn series(&self) -> Vec<Series> {
        let unedited = PlayerSpec::engine("unedited", self.unedited.clone());
        let is_unedited = |player_spec: &PlayerSpec| matches!(player_spec, PlayerSpec::Engine { weights, .. } if **weights == self.unedited);
        let field: Vec<PlayerSpec> =
            self.field.iter().filter(|player_spec| !is_unedited(player_spec)).cloned().collect();
        let opponents = std::iter::once(&unedited).chain(&field).cloned().collect();
        let edited = Series {
            player: PlayerSpec::engine("edited", self.edited.clone()),
            opponents,
            rules: self.rules,
        };
        let control = Series { player: unedited, opponents: field, rules: self.rules };
        [edited, control].into_iter().filter(|series| !series.opponents.is_empty()).collect()
    }
}

impl AbTestReport {
    /// The latest point of the curve.
    pub fn gain(&self) -> Estimate {
        self.sample.score().map(|score| 2.0 * score - 1.0).percent()
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.gain())
    }

    /// The verdict in plain words.
    pub fn conclusion(&self) -> String {
        let (gain, games) = (self.gain(), self.games.len());
        format!(
            "{}: the score changes by {gain:+.1} percentage points over {games} games.",
            self.verdict().label()
        )
    }

    fn add_seed(&mut self, rounds: &[Round]) {
        let (edited, control) = (&rounds[0], rounds[1..].iter().flatten());
        let won: u64 = edited.iter().map(GameResult::half_points).sum();
        let conceded: u64 = control.map(|game| 2 - game.half_points()).sum();
        self.sample.add_seed(won + conceded + SELF_PLAY_HALF_POINTS, 2 * self.series.opponents.len());
        self.standings.add_round(edited);
        self.games.extend_from_slice(edited);
        self.curve.push(self.gain());
    }
}

impl Verdict {
    /// What an estimate says, on a scale where 0 is no difference.
    pub fn of(difference: Estimate) -> Self {
        match (difference.low > 0.0, difference.high < 0.0) {
            (true, _) => Self::Stronger,
            (_, true) => Self::Weaker,
            _ => Self::Unclear,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Stronger => "Stronger",
            Self::Weaker => "Weaker",
            Self::Unclear => "No clear difference",
        }
    }
}
