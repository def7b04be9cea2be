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
    let mut all = Vec::new();
    let baseline = series.baseline.as_ref().zip(standings.baseline.as_deref());
    let runs = [(Some((&series.player, standings)), Ordering::Less), (baseline, Ordering::Greater)];
    for (run, effect) in runs {
        let Some((player, Standings { against, total, .. })) = run else { continue };
        all.push(Forfeits { player, totals: &total.ours, games: total.games(), effect });
        for (player, tally) in series.opponents.iter().zip(against) {
            all.push(Forfeits {
                player,
                totals: &tally.theirs,
                games: tally.games(),
                effect: effect.reverse(),
            });
        }
    }
    all.retain(|forfeits| forfeits.totals.forfeits() > 0);
    all
}

/// The end of a verdict's sentence, if other results in the forfeited games could have changed the
/// verdict.
///
/// `lead` is in shares of a win a game, with 0 for no difference.
pub fn caveat(series: &Series, standings: &Standings, lead: Estimate) -> Option<String> {
    let (direction, room) = match (lead.low > 0.0, lead.high < 0.0) {
        (true, _) => (Some(Ordering::Greater), lead.low),
        (_, true) => (Some(Ordering::Less), -lead.high),
        _ => (None, 0.0),
    };
    let mut suspects = forfeits(series, standings);
    suspects.retain(|forfeits| direction.is_none_or(|direction| direction == forfeits.effect));
    let count: u64 = suspects.iter().map(|forfeits| forfeits.totals.forfeits()).sum();
    let could_explain = count > 0 && count as f64 >= room * standings.total.games() as f64;
    could_explain.then(|| format!(", but {}, which could explain it", in_words(&suspects)))
}

/// `cmd:./bot forfeited 4 of 8 games`.
pub fn in_words(suspects: &[Forfeits<'_>]) -> String {
    let mut sums: Vec<(&PlayerSpec, u64, u64)> = Vec::new();
    for Forfeits { player, totals, games, .. } in suspects {
        match sums.iter_mut().find(|(known, ..)| known == player) {
            Some((_, lost, played)) => {
                (*lost, *played) = (*lost + totals.forfeits(), *played + games)
            }
            None => sums.push((player, totals.forfeits(), *games)),
        }
    }
    let parts = sums.iter().map(|(player, lost, played)| {
        format!("{} forfeited {lost} of {played} games", player.label())
    });
    parts.collect::<Vec<_>>().join(" and ")
}
