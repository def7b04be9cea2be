//! Prints what a series of games came to, for people or as JSON.

use anyhow::Result;
use serde_json::{json, Value};

use super::output::{columns, print_json, print_line, print_note};
use crate::arena::experiments::forfeits::{forfeits, Forfeits};
use crate::arena::experiments::results_file::Header;
use crate::arena::experiments::series::Series;
use crate::arena::experiments::standings::{FlippedGame, SideTotals, Standings, Tally};
use crate::arena::experiments::verdict::{conclusion, Verdict};

/// The text lists this many flipped games. The JSON has them all.
const FLIPS_SHOWN: usize = 20;

/// Prints the result, and warns of games that were decided by a failure.
pub fn print(header: &Header, standings: &Standings, as_json: bool) -> Result<()> {
    let Header { series, sprt, .. } = header;
    warn_of_failures(series, standings);
    if as_json {
        return print_json(&to_json(header, standings));
    }
    print_line(tables(series, standings))?;
    if let Some(baseline) = &standings.baseline {
        print_line(gain_table(series, standings, baseline))?;
        print_line(flipped_games(series, &standings.flipped))?;
    }
    print_line(conclusion(series, *sprt, standings))
}

pub fn warn_of_failures(series: &Series, standings: &Standings) {
    for Forfeits { player, totals, games, .. } in forfeits(series, standings) {
        let SideTotals { timeouts, crashes, invalid_answers, first_failure, .. } = totals;
        let crashed = if *crashes > 0 {
            format!(" (it crashed in {crashes} of those)")
        } else {
            String::new()
        };
        let (name, first) = (player.label(), first_failure.as_deref().unwrap_or_default());
        print_note(format_args!(
            "warning: {name} timed out in {timeouts}{crashed} and was disqualified in {invalid_answers} of {games} \
             games, first on {first}"
        ));
    }
}

/// Each opponent's name and tally, and the total's if there are several.
fn rows<'a>(series: &Series, standings: &'a Standings) -> Vec<(String, &'a Tally)> {
    let mut rows: Vec<_> =
        series.opponents.iter().map(|player| player.name()).zip(&standings.against).collect();
    if rows.len() > 1 {
        rows.push(("total".to_owned(), &standings.total));
    }
    rows
}

/// The table of strength, then the table of incidents.
pub fn tables(series: &Series, standings: &Standings) -> String {
    let tallies = rows(series, standings);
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
    let strength = columns(
        ["Against", "Games", "Wins", "Draws", "Losses", "Score % (95%)", "Elo (95%)"],
        strength,
    );
    let titles = [
        "Against",
        "Margin",
        "Deaths a game",
        "Freezes a game",
        "Turn 200",
        "Timeouts",
        "Slowest ms",
    ];
    format!("{strength}\n{}", columns(titles, incidents))
}

fn gain_table(series: &Series, standings: &Standings, baseline: &Standings) -> String {
    let score = |tally: &Tally| format!("{:.1}", tally.sample.score().percent().value);
    let row = |((name, new), (_, old)): ((String, &Tally), (String, &Tally))| {
        [name, score(new), score(old), format!("{:+.1}", new.gain())]
    };
    let rows = rows(series, standings).into_iter().zip(rows(series, baseline)).map(row);
    columns(["Against", "Score %", "Baseline %", "Gain (95%)"], rows)
}

fn flipped_games(series: &Series, flipped: &[FlippedGame]) -> String {
    if flipped.is_empty() {
        return "No game's result flipped.\n".to_owned();
    }
    let row = |game: &FlippedGame| {
        [
            game.number.to_string(),
            game.seed.to_string(),
            game.side.index().to_string(),
            series.opponents[game.opponent].name(),
            format!("{:+}", game.baseline_margin),
            format!("{:+}", game.margin),
            game.parts_on.map(|turn| turn.to_string()).unwrap_or_default(),
        ]
    };
    let titles =
        ["Game", "Seed", "Side", "Against", "Baseline's margin", "Margin", "They part on turn"];
    let better = flipped.iter().filter(|game| game.margin > game.baseline_margin).count();
    let surplus = if flipped.len() > FLIPS_SHOWN {
        format!(". The first {FLIPS_SHOWN}; --json lists all")
    } else {
        String::new()
    };
    let table = columns(titles, flipped.iter().take(FLIPS_SHOWN).map(row));
    format!(
        "Results that flipped: {better} for the better, {} for the worse{surplus}:\n{table}",
        flipped.len() - better
    )
}

fn to_json(header: &Header, standings: &Standings) -> Value {
    let Header { series, sprt, .. } = header;
    let sample = &standings.total.sample;
    let against = series.opponents.iter().zip(&standings.against);
    let mut report = tally_json(series.player.name(), &standings.total);
    report["opponents"] =
        against.map(|(player_spec, tally)| tally_json(player_spec.name(), tally)).collect();
    report["sprt"] = json!(sprt.map(|sprt| json!({
        "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": sprt.log_likelihood_ratio(sample), "answer": sprt.answer(sample),
    })));
    report["conclusion"] = conclusion(series, *sprt, standings).into();
    if let Some((player, baseline)) = series.baseline.as_ref().zip(standings.baseline.as_ref()) {
        let flip = |game: &FlippedGame| {
            json!({
                "game": game.number, "seed": game.seed.to_string(), "opponent": series.opponents[game.opponent].name(),
                "side": game.side, "margin": game.margin, "baseline_margin": game.baseline_margin, "parts_on": game.parts_on,
            })
        };
        let gain = standings.total.gain();
        report["baseline"] = tally_json(player.name(), &baseline.total);
        report["gain"] = gain.value.into();
        report["gain_interval"] = json!([gain.low, gain.high]);
        report["verdict"] = json!(Verdict::of(gain));
        report["flipped"] = standings.flipped.iter().map(flip).collect();
    }
    report
}

fn tally_json(name: String, tally: &Tally) -> Value {
    let (score, elo) = (tally.sample.score(), tally.sample.elo());
    let totals = |totals: &SideTotals| {
        json!({
            "deaths": totals.deaths, "freezes": totals.freezes, "timeouts": totals.timeouts, "crashes": totals.crashes,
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
