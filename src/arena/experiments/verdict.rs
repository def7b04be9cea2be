//! What a series of games comes to, in one sentence.

use serde::{Deserialize, Serialize};

use super::forfeits::caveat;
use super::series::Series;
use super::standings::Standings;
use crate::arena::stats::score::Estimate;
use crate::arena::stats::sprt::{Answer, Sprt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Stronger,
    Weaker,
    Unclear,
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

/// How the player compares with its baseline, or without one, with its opponents.
pub fn conclusion(series: &Series, sprt: Option<Sprt>, standings: &Standings) -> String {
    if series.baseline.is_some() {
        return gain_conclusion(series, standings, standings.gain());
    }
    let player = series.player.label();
    let rivals =
        if let [only] = &series.opponents[..] { only.label() } else { "its opponents".to_owned() };
    let sample = &standings.total.sample;
    let games = standings.total.games();
    let answer = sprt.map(|sprt| (sprt, sprt.answer(sample)));
    let finding = match answer {
        Some((Sprt { elo0: 0.0, .. }, Some(Answer::Passed))) => {
            format!("Passed: {player} is stronger than {rivals}")
        }
        Some((Sprt { elo0, .. }, Some(Answer::Passed))) => {
            format!("Passed: {player} leads {rivals} by more than {elo0} Elo")
        }
        Some((Sprt { elo1, .. }, Some(Answer::Failed))) => {
            format!("Failed: {player} is not {elo1} Elo stronger than {rivals}")
        }
        Some((_, None)) => "Undecided: the test needs more games".to_owned(),
        None => match Verdict::of(sample.elo()) {
            Verdict::Stronger => format!("{player} is stronger than {rivals}"),
            Verdict::Weaker => format!("{player} is weaker than {rivals}"),
            Verdict::Unclear => format!("No clear difference between {player} and {rivals}"),
        },
    };
    // A sequential test stops as soon as it can, so a single game may have decided it.
    let by_a_hair = |value| Estimate { value, low: value, high: value };
    let lead = match answer {
        Some((_, Some(Answer::Passed))) => by_a_hair(f64::EPSILON),
        Some((_, Some(Answer::Failed))) => by_a_hair(-f64::EPSILON),
        Some((_, None)) => Estimate::default(),
        None => sample.score().map(|score| score - 0.5),
    };
    let caveat = caveat(series, standings, lead).unwrap_or_default();
    format!("{finding}, at {:+.0} Elo after {games} games{caveat}.", sample.elo())
}

pub(super) fn gain_conclusion(series: &Series, standings: &Standings, gain: Estimate) -> String {
    let games = standings.total.games();
    if standings.parted_games == 0 && games > 0 {
        return format!(
            "Nothing to compare: the two versions gave the same commands in all {games} games."
        );
    }
    let verdict = Verdict::of(gain).label();
    let lead = standings.gain().map(|percent| percent / 100.0);
    let caveat = caveat(series, standings, lead).unwrap_or_default();
    format!(
        "{verdict}: the win rate changes by {gain:+.1} percentage points over {games} \
         games{caveat}."
    )
}
