//! Prints what a series of games came to, for people or as JSON.

use anyhow::Result;
use serde_json::{json, Value};

use super::output::{columns, print_json, print_line, warn_of};
use crate::arena::experiments::forfeits::warnings;
use crate::arena::experiments::results_file::Header;
use crate::arena::experiments::series::Series;
use crate::arena::experiments::standings::{FlippedGame, SideTotals, Standings, Tally};
use crate::arena::experiments::verdict::{conclusion, Verdict};
use crate::arena::stats::score::Estimate;
use crate::arena::stats::seed_means::SeedMeans;

/// The text lists this many flipped games. The JSON has them all.
const FLIPS_SHOWN: usize = 20;

/// The games against one opponent, or against all of them.
struct Row<'a> {
    name: String,
    opponent: Option<usize>,
    standings: &'a Standings,
}

/// Prints the result, and warns of games that were decided by a failure.
pub fn print(header: &Header, standings: &Standings, as_json: bool) -> Result<()> {
    let Header { series, sprt, .. } = header;
    warn_of(warnings(series, standings));
    if as_json {
        return print_json(&to_json(header, standings));
    }
    let mut rows = opponent_rows(series, standings);
    if rows.len() > 1 {
        rows.push(Row { name: "total".to_owned(), opponent: None, standings });
    }
    let titles = ["Against", "Games", "Wins", "Draws", "Losses", "Score % (95%)", "Elo (95%)"];
    print_line(columns(titles, rows.iter().map(Row::strength)))?;
    let titles = [
        "Against",
        "Margin (95%)",
        "Deaths a game",
        "Freezes a game",
        "Turn 200",
        "Timeouts",
        "Slowest ms",
    ];
    print_line(columns(titles, rows.iter().map(Row::incidents)))?;
    if series.baseline.is_some() {
        let titles = ["Against", "Score %", "Baseline %", "Gain (95%)", "Margin gain (95%)"];
        print_line(columns(titles, rows.iter().map(Row::gains)))?;
        print_line(flipped_games(series, &standings.flipped))?;
    }
    print_line(conclusion(series, *sprt, standings))
}

fn opponent_rows<'a>(series: &Series, standings: &'a Standings) -> Vec<Row<'a>> {
    let opponents = series.opponents.iter().enumerate();
    opponents
        .map(|(index, player)| Row { name: player.name(), opponent: Some(index), standings })
        .collect()
}

impl Row<'_> {
    fn tally(&self) -> &Tally {
        self.opponent.map_or(&self.standings.total, |opponent| &self.standings.against[opponent])
    }

    fn mean(&self, means: &SeedMeans) -> Estimate {
        self.opponent.map_or_else(|| means.overall(), |opponent| means.against(opponent))
    }

    fn strength(&self) -> [String; 7] {
        let tally = self.tally();
        [
            self.name.clone(),
            tally.games().to_string(),
            tally.wins.to_string(),
            tally.draws.to_string(),
            tally.losses.to_string(),
            format!("{:.1}", tally.sample.score().percent()),
            format!("{:+.0}", tally.sample.elo()),
        ]
    }

    fn incidents(&self) -> [String; 7] {
        let tally = self.tally();
        let Tally { ours, theirs, .. } = tally;
        [
            self.name.clone(),
            format!("{:+.1}", self.mean(&self.standings.margins)),
            format!("{:.2} : {:.2}", tally.per_game(ours.deaths), tally.per_game(theirs.deaths)),
            format!("{:.2} : {:.2}", tally.per_game(ours.freezes), tally.per_game(theirs.freezes)),
            tally.turn_limits.to_string(),
            format!("{} : {}", ours.timeouts, theirs.timeouts),
            format!("{:.1} : {:.1}", ours.slowest_ms, theirs.slowest_ms),
        ]
    }

    fn gains(&self) -> [String; 5] {
        let score = self.tally().sample.score().percent().value;
        let gain = self.mean(&self.standings.gains);
        [
            self.name.clone(),
            format!("{score:.1}"),
            format!("{:.1}", score - gain.value),
            format!("{gain:+.1}"),
            format!("{:+.1}", self.mean(&self.standings.margin_gains)),
        ]
    }

    fn to_json(&self) -> Value {
        let tally = self.tally();
        let score = tally.sample.score();
        let elo = tally.sample.elo();
        let margin = self.mean(&self.standings.margins);
        json!({
            "name": self.name,
            "games": tally.games(),
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "score": score.value,
            "score_interval": score.interval(),
            "elo": elo.value,
            "elo_interval": elo.interval(),
            "mean_margin": margin.value,
            "margin_interval": margin.interval(),
            "turn_limits": tally.turn_limits,
            "ours": totals_json(&tally.ours),
            "theirs": totals_json(&tally.theirs),
        })
    }
}

fn flipped_games(series: &Series, flipped: &[FlippedGame]) -> String {
    if flipped.is_empty() {
        return "No game's result flipped.\n".to_owned();
    }
    let better = flipped.iter().filter(|game| game.margin > game.baseline_margin).count();
    let worse = flipped.len() - better;
    let mut text = format!("Results that flipped: {better} for the better, {worse} for the worse");
    if flipped.len() > FLIPS_SHOWN {
        text += &format!(". The first {FLIPS_SHOWN}; --json lists all");
    }
    let titles =
        ["Game", "Seed", "Side", "Against", "Baseline's margin", "Margin", "They part on turn"];
    let rows = flipped.iter().take(FLIPS_SHOWN).map(|game| flipped_row(series, game));
    format!("{text}:\n{}", columns(titles, rows))
}

fn flipped_row(series: &Series, game: &FlippedGame) -> [String; 7] {
    [
        game.number.to_string(),
        game.seed.to_string(),
        game.side.index().to_string(),
        series.opponents[game.opponent].name(),
        format!("{:+}", game.baseline_margin),
        format!("{:+}", game.margin),
        game.parts_on.map(|turn| turn.to_string()).unwrap_or_default(),
    ]
}

fn to_json(header: &Header, standings: &Standings) -> Value {
    let Header { series, sprt, .. } = header;
    let mut report = Row { name: series.player.name(), opponent: None, standings }.to_json();
    report["opponents"] = opponent_rows(series, standings).iter().map(Row::to_json).collect();
    report["sprt"] = Value::Null;
    if let Some(sprt) = sprt {
        report["sprt"] = json!({
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "llr": sprt.log_likelihood_ratio(&standings.total.sample),
            "answer": sprt.answer(&standings.total.sample),
        });
    }
    report["conclusion"] = conclusion(series, *sprt, standings).into();
    if let (Some(player), Some(baseline)) = (&series.baseline, &standings.baseline) {
        let gain = standings.gain();
        let margin_gain = standings.margin_gains.overall();
        report["baseline"] =
            Row { name: player.name(), opponent: None, standings: baseline }.to_json();
        report["gain"] = gain.value.into();
        report["gain_interval"] = json!(gain.interval());
        report["margin_gain"] = margin_gain.value.into();
        report["margin_gain_interval"] = json!(margin_gain.interval());
        report["verdict"] = json!(Verdict::of(gain));
        report["flipped"] =
            standings.flipped.iter().map(|game| flipped_json(series, game)).collect();
    }
    report
}

fn flipped_json(series: &Series, game: &FlippedGame) -> Value {
    json!({
        "game": game.number,
        "seed": game.seed.to_string(),
        "opponent": series.opponents[game.opponent].name(),
        "side": game.side,
        "margin": game.margin,
        "baseline_margin": game.baseline_margin,
        "parts_on": game.parts_on,
    })
}

fn totals_json(totals: &SideTotals) -> Value {
    json!({
        "deaths": totals.deaths,
        "freezes": totals.freezes,
        "timeouts": totals.timeouts,
        "crashes": totals.crashes,
        "invalid_answers": totals.invalid_answers,
        "slowest_ms": totals.slowest_ms,
    })
}
