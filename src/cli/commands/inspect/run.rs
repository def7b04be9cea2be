//! What `inspect` says about a whole file of arena results.

use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::arena::experiments::incident_totals::{IncidentTotal, IncidentTotals, Occurrence};
use crate::arena::experiments::results_file::Results;
use crate::arena::experiments::workers::Workers;
use crate::cli::common::interrupt;
use crate::cli::common::many_games::progress_bar;
use crate::cli::common::output::{print_json, print_line};
use crate::support::label::inline;
use crate::support::thread_pool::core_count;

/// The text gives this many games for each total. The JSON has them all.
const GAMES_SHOWN: usize = 5;

pub fn print_totals(path: &Path, results: &Results, as_json: bool) -> Result<()> {
    let series = &results.header.series;
    let games = Vec::from_iter(results.games());
    let workers = Workers { jobs: core_count(), progress: interrupt::progress() };
    let bar = progress_bar("games", 0, games.len() as u64)?;
    let IncidentTotals { totals, problems, .. } =
        IncidentTotals::find(series, &games, &workers, |_| bar.inc(1))?;
    drop(bar);

    let file = path.display().to_string();
    let problems = [&results.problems[..], &problems].concat();
    let lost = games.iter().filter(|game| game.margin() < 0).count();
    if as_json {
        let name = series.player.name();
        return print_json(&json!({
            "file": file,
            "name": name,
            "games": games.len(),
            "losses": lost,
            "totals": totals,
            "problems": problems,
        }));
    }
    let file = inline(&file);
    let name = series.player.label();
    print_line(format_args!(
        "{file}: the incidents of {name} in {} games, of which it lost {lost}",
        games.len()
    ))?;
    for problem in &problems {
        print_line(format_args!("  Problem: {}", inline(&problem.to_string())))?;
    }
    let Some(first) = totals.first() else { return Ok(()) };
    print_line(format_args!(
        "{:>6}{:>7}{:>6}  {:<22}{:<20}Game:turn, lost ones first",
        "Count", "Games", "Lost", "Kind", "Cause"
    ))?;
    for total @ IncidentTotal { kind, cause, count, games } in &totals {
        let places: Vec<String> =
            examples(total).map(|example| format!("{}:{}", example.game, example.turn)).collect();
        let games = games.len();
        let lost = total.lost_games();
        let kind = kind.label();
        print_line(format_args!(
            "{count:>6}{games:>7}{lost:>6}  {kind:<22}{cause:<19} {}",
            places.join(" ")
        ))?;
    }
    let Some(&Occurrence { game, turn, .. }) = examples(first).next() else { return Ok(()) };
    print_line(format_args!("To see one: pacscope {file} --match {game} --turn {turn}"))
}

fn examples(total: &IncidentTotal) -> impl Iterator<Item = &Occurrence> {
    let that = |lost| total.games.iter().filter(move |occurrence| occurrence.lost == lost);
    that(true).chain(that(false)).take(GAMES_SHOWN)
}
