//! What a diagnosis has found so far.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::profile::{Measure, Profile};
use super::trial::Trial;
use crate::analysis::belief_score::BeliefScore;
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::results_file::{Header, Results};
use crate::arena::experiments::series::Series;
use crate::arena::experiments::standings::Standings;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::part::Phase;
use crate::support::label::label;

/// With fewer, the interval of a gain is wider than the gaps between the parts.
const LEAST_GAMES_FOR_ADVICE: usize = 60;

/// It belongs beside every result.
pub const NOT_TOLD: &str = "The bot is not told that a command was replaced, and may go on as if \
                            its own had been played.";

#[derive(Clone, Debug)]
pub struct Report {
    /// The bot as it is.
    pub series: Arc<Series>,
    pub guard: RebuildGuard,
    pub games: Vec<GameResult>,
    pub standings: Standings,
    /// One for each part, the largest gain first. Those that are not measured come last.
    pub parts: Vec<Trial>,
    pub all_parts: Trial,
    pub profiles: Profiles,
    /// `None` if the bot logs no belief.
    pub belief: Option<BeliefScore>,
}

/// All three are of the same maps and sides, in games that nobody forfeited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profiles {
    pub bot: Profile,
    /// Its opponents, in the bot's games.
    pub opponent: Profile,
    /// `champion` in the bot's place.
    pub champion: Profile,
}

impl Profiles {
    /// `0.61 / 0.70 / 0.82`: the bot's figure, its opponent's and `champion`'s.
    pub fn side_by_side(&self, measure: Measure, phase: Phase) -> String {
        if !measure.phases().contains(&phase) {
            return String::new();
        }
        let profiles = [&self.bot, &self.opponent, &self.champion];
        profiles.map(|profile| measure.format(profile.value(measure, phase))).join(" / ")
    }
}

impl Report {
    /// The parts, and then all of them together.
    pub fn trials(&self) -> impl Iterator<Item = &Trial> {
        self.parts.iter().chain([&self.all_parts])
    }

    pub fn measured_trials(&self) -> impl Iterator<Item = &Trial> {
        self.trials().filter(|trial| trial.gain().is_some())
    }

    /// The `games` of one of its `series`, as a result file holds them.
    pub fn results(&self, series: &Series, games: &[GameResult]) -> Results {
        let builds = self.guard.builds(series.players());
        let mut results = Results::new(Header { series: series.clone(), sprt: None, builds });
        for round in games.chunks(series.games_per_seed()) {
            results.rounds.insert(round[0].seed, round.to_vec());
        }
        results
    }

    pub(super) fn rank_parts(&mut self) {
        let gain = |trial: &Trial| trial.gain().map_or(f64::MIN, |gain| gain.value);
        self.parts.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
    }

    /// Whom the bot met, and how it did.
    pub fn setting(&self) -> String {
        let Series { player, opponents, .. } = &*self.series;
        let mut names = Vec::new();
        for opponent in opponents {
            let is_copy = opponent.plays_like(player);
            names.push(if is_copy { "its own copy".to_owned() } else { opponent.label() });
        }
        format!(
            "{} has a win rate of {:.0}% in {} games against {}.",
            player.label(),
            self.standings.total.sample.score().percent().value,
            self.games.len(),
            names.join(" and ")
        )
    }

    /// Which part to work on, as far as the games show it.
    pub fn conclusion(&self) -> String {
        let gains: Vec<_> =
            self.parts.iter().filter_map(|trial| Some((trial.name(), trial.gain()?))).collect();
        let Some(&(name, gain)) = gains.iter().find(|(_, gain)| gain.low > 0.0) else {
            return "No part shows a clear gain in these games.".to_owned();
        };
        if self.games.len() < LEAST_GAMES_FOR_ADVICE {
            return format!(
                "{} games are too few to rank the parts. The largest clear gain so far is in the \
                 {name}.",
                self.games.len()
            );
        }
        let advice = format!(
            "Work on the {name} first: with champion's, the win rate rises by {:.0} points \
             ({:.0} to {:.0}).",
            gain.value, gain.low, gain.high
        );
        let close = gains.iter().filter(|other| other.0 != name && other.1.high >= gain.value);
        let close: Vec<&str> = close.map(|&(name, _)| name).collect();
        match close[..] {
            [] => advice,
            [only] => format!("{advice} The {only} may be worth as much."),
            [ref others @ .., last] => {
                format!("{advice} The {} or {last} may be worth as much.", others.join(", "))
            }
        }
    }

    /// A sentence for each way in which games were forfeited.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let own = &self.standings.total.ours;
        if let Some(first) = &own.first_failure {
            warnings.push(format!(
                "As it is, the bot crashed, timed out or was disqualified in {} of {} games, which \
                 are left out. The first was on {first}",
                own.forfeits(),
                self.games.len()
            ));
        }
        for (opponent, tally) in self.series.opponents.iter().zip(&self.standings.against) {
            if tally.theirs.forfeits() > 0 {
                warnings.push(format!(
                    "The opponent {} forfeited {} of {} games, which are left out.",
                    label(&opponent.name()),
                    tally.theirs.forfeits(),
                    tally.games()
                ));
            }
        }
        warnings.extend(self.parts.iter().filter_map(forfeits_under_assistance));
        warnings
    }
}

fn forfeits_under_assistance(trial: &Trial) -> Option<String> {
    let totals = &trial.standings.total.ours;
    let first = totals.first_failure.as_ref()?;
    let counts = [
        ("crashed", totals.crashes),
        ("timed out", totals.timeouts - totals.crashes),
        ("was disqualified", totals.invalid_answers),
    ];
    let happened = counts.iter().filter(|(_, count)| *count > 0);
    let failures: Vec<String> =
        happened.map(|(verb, count)| format!("{verb} in {count}")).collect();
    let effect =
        if trial.breaks_the_bot() { "so that part is not measured" } else { "which are left out" };
    Some(format!(
        "With its {} replaced, the bot {} of {} games, {effect}. The first was on {first}",
        trial.name(),
        failures.join(" and "),
        trial.games.len()
    ))
}
