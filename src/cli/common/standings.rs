//! Prints what a series of games came to, for people or as JSON.

use anyhow::Result;
use serde_json::{json, Value};

use super::output::{columns, print_json, print_line, print_note};
use crate::arena::experiments::ab_test::Verdict;
use crate::arena::experiments::results_file::Header;
use crate::arena::experiments::series::Series;
use crate::arena::experiments::standings::{SideTotals, Standings, Tally};
use crate::arena::stats::sprt::{Answer, Sprt};

/// Prints the result, and warns of games that were decided by a failure.
pub fn print(header: &Header, standings: &Standings, as_json: bool) -> Result<()> {
    warn_of_failures(&header.series, standings);
    if as_json {
        return print_json(&to_json(header, standings));
    }
    print_line(format_args!("{}\n{}", tables(&header.series, standings), conclusion(header, standings)))
}

pub fn warn_of_failures(series: &Series, standings: &Standings) {
    let theirs = standings.against.iter().map(|tally| (tally, &tally.theirs));
    let ours = (&series.player, (&standings.total, &standings.total.ours));
    for (player_spec, (tally, totals)) in std::iter::once(ours).chain(series.opponents.iter().zip(theirs)) {
        let SideTotals { timeouts, invalid_answers, first_failure: Some(first), .. } = totals else {
            continue;
        };
        let (name, games) = (player_spec.name(), tally.games());
        print_note(format_args!(
            "warning: {name} timed out in {timeouts} and was disqualified in {invalid_answers} of {games} games, \
             first on {first}"
        ));
    }
}

/// The table of strength, then the table of incidents.
pub fn tables(series: &Series, standings: &Standings) -> String {
    let mut tallies: Vec<_> =
        series.opponents.iter().map(|player_spec| player_spec.name()).zip(&standings.against).collect();
    if tallies.len() > 1 {
        tallies.push(("total".to_owned(), &standings.total));
    }
    let strength = tallies.iter().map(|(name, tally)| {
        let [games, wins, draws, losses] =
            [tally.games(), tally.wins, tally.draws, tally.losses].map(|n| n.to_string());
        let (score, elo) = (tally.sample.score().percent(), tally.sample.elo());
        [name.clone(), games, wins, draws, losses, format!("{score:.1}"), format!("{elo:+.0}")]
    });
    let incidents = tallies.iter().map(|(name, tally @ Tally { ours, theirs, .. })| {
        [
            name.clone(),
            format!("{:+.1}", tally.mean_margin()),
            format!("{:.2} : {:.2}", tally.per_game(ours.deaths), tally.per_game(theirs.deaths)),
            format!("{:.2} : {:.2}", tally.per_game(ours.freezes), tally.per_game(theirs.freezes)),
            tally.turn_limits.to_string(),
            format!("{} : {}", ours.timeouts, theirs.timeouts),
            format!("{:.1} : {:.1}", ours.slowest_ms, theirs.slowest_ms),
        ]
    });
    let strength =
        columns(["Against", "Games", "Wins", "Draws", "Losses", "Score % (95%)", "Elo (95%)"], strength);
    let titles =
        ["Against", "Margin", "Deaths a game", "Freezes a game", "Turn 200", "Timeouts", "Slowest ms"];
    format!("{strength}\n{}", columns(titles, incidents))
}

fn conclusion(header: &Header, standings: &Standings) -> String {
    let Series { player, opponents, .. } = &header.series;
    let player = player.name();
    let rivals = if let [only] = &opponents[..] { only.name() } else { "its opponents".to_owned() };
    let (sample, games) = (&standings.total.sample, standings.total.games());
    let finding = match header.sprt.map(|sprt| (sprt, sprt.answer(sample))) {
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
    format!("{finding}, at {:+.0} Elo after {games} games.", sample.elo())
}

fn to_json(header: &Header, standings: &Standings) -> Value {
    let Header { series, sprt } = header;
    let sample = &standings.total.sample;
    let against = series.opponents.iter().zip(&standings.against);
    let mut report = tally_json(series.player.name(), &standings.total);
    report["opponents"] = against.map(|(player_spec, tally)| tally_json(player_spec.name(), tally)).collect();
    report["sprt"] = json!(sprt.map(|sprt| json!({
        "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": sprt.log_likelihood_ratio(sample), "answer": sprt.answer(sample),
    })));
    report["conclusion"] = conclusion(header, standings).into();
    report
}

fn tally_json(name: String, tally: &Tally) -> Value {
    let (score, elo) = (tally.sample.score(), tally.sample.elo());
    let totals = |totals: &SideTotals| {
        json!({
            "deaths": totals.deaths, "freezes": totals.freezes, "timeouts": totals.timeouts,
            "invalid_answers": totals.invalid_answers, "slowest_ms": totals.slowest_ms,
        })
    };
    json!({
        "name": name, "games": tally.games(), "wins": tally.wins, "draws": tally.draws, "losses": tally.losses,
        "score": score.value, "score_interval": [score.low, score.high],
        "elo": elo.value, "elo_interval": [elo.low, elo.high],
        "mean_margin": tally.mean_margin(), "turn_limits": tally.turn_limits,
        "ours": totals(&tally.ours), "theirs": totals(&tally.theirs),
    })
}
