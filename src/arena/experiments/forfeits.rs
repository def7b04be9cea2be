//! Says when games that were lost by a crash, a timeout or an invalid command could explain a
//! result.

use std::cmp::Ordering;

use super::series::Series;
use super::standings::{SideTotals, Standings};
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;

/// How often one player forfeited.
pub struct Forfeits<'a> {
    pub player: &'a PlayerSpec,
    pub totals: &'a SideTotals,
    pub games: u64,
    /// Whether they make the player under test look stronger (`Greater`) or weaker (`Less`).
    effect: Ordering,
}

/// Every player of `series` that has forfeited a game.
pub fn forfeits<'a>(series: &'a Series, standings: &'a Standings) -> Vec<Forfeits<'a>> {
    let mut all = in_games_of(&series.player, series, standings, Ordering::Less);
    if let (Some(baseline), Some(standings)) = (&series.baseline, &standings.baseline) {
        all.extend(in_games_of(baseline, series, standings, Ordering::Greater));
    }
    all.retain(|forfeits| forfeits.totals.forfeits() > 0);
    all
}

/// What a reader of the result should know: who forfeited, and who does not repeat itself.
pub fn warnings(series: &Series, standings: &Standings) -> Vec<String> {
    let mut warnings: Vec<String> = forfeits(series, standings).iter().map(warning).collect();
    for (opponent, tally) in series.opponents.iter().zip(&standings.against) {
        if tally.erratic_games > 0 {
            warnings.push(format!(
                "{} does not repeat itself: it answered the same input in two ways. Playing the \
                 same seeds then cancels less luck, and a flipped game may be its doing",
                opponent.label()
            ));
        }
    }
    warnings
}

/// `player` and its opponents. `effect` is that of the player's own forfeits.
fn in_games_of<'a>(
    player: &'a PlayerSpec,
    series: &'a Series,
    Standings { against, total, .. }: &'a Standings,
    effect: Ordering,
) -> Vec<Forfeits<'a>> {
    let mut all = vec![Forfeits { player, totals: &total.ours, games: total.games(), effect }];
    let effect = effect.reverse();
    for (player, tally) in series.opponents.iter().zip(against) {
        all.push(Forfeits { player, totals: &tally.theirs, games: tally.games(), effect });
    }
    all
}

fn warning(Forfeits { player, totals, games, .. }: &Forfeits<'_>) -> String {
    let SideTotals { timeouts, crashes, invalid_answers, first_failure, .. } = totals;
    let mut text = format!("{} timed out in {timeouts}", player.label());
    if *crashes > 0 {
        text += &format!(" (it crashed in {crashes} of those)");
    }
    let first = first_failure.as_deref().unwrap_or_default();
    format!("{text} and was disqualified in {invalid_answers} of {games} games, first on {first}")
}

/// The end of a verdict's sentence, if other results in the forfeited games could have changed the
/// verdict.
///
/// `lead` is in shares of a win a game, with 0 for no difference.
pub fn caveat(series: &Series, standings: &Standings, lead: Estimate) -> Option<String> {
    let mut suspects = forfeits(series, standings);
    let mut room = 0.0;
    if lead.low > 0.0 {
        room = lead.low;
        suspects.retain(|forfeits| forfeits.effect == Ordering::Greater);
    } else if lead.high < 0.0 {
        room = -lead.high;
        suspects.retain(|forfeits| forfeits.effect == Ordering::Less);
    }
    let count: u64 = suspects.iter().map(|forfeits| forfeits.totals.forfeits()).sum();
    let could_explain = count > 0 && count as f64 >= room * standings.total.games() as f64;
    could_explain.then(|| format!(", but {}, which could explain it", in_words(&suspects)))
}

/// `cmd:./bot forfeited 4 of 8 games`.
fn in_words(suspects: &[Forfeits<'_>]) -> String {
    let mut sums: Vec<(&PlayerSpec, u64, u64)> = Vec::new();
    for Forfeits { player, totals, games, .. } in suspects {
        match sums.iter_mut().find(|(known, ..)| known == player) {
            Some((_, lost, played)) => {
                *lost += totals.forfeits();
                *played += games;
            }
            None => sums.push((player, totals.forfeits(), *games)),
        }
    }
    let parts = sums.iter().map(|(player, lost, played)| {
        format!("{} forfeited {lost} of {played} games", player.label())
    });
    parts.collect::<Vec<_>>().join(" and ")
}
