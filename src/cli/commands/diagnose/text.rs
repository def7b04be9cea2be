//! A diagnosis for people.

use super::files::Files;
use crate::arena::diagnose::profile::Measure;
use crate::arena::diagnose::report::{Profiles, Report, NOT_TOLD};
use crate::arena::diagnose::trial::Trial;
use crate::arena::players::part::Phase;
use crate::cli::common::output::columns;
use crate::support::label::inline;

/// The most examples that are named of each part.
const EXAMPLES_SHOWN: usize = 4;

pub fn report(report: &Report, files: &Files<'_>) -> String {
    let mut sections = vec![
        report.setting() + "\n",
        ranking(report),
        definitions(report),
        profile_table(&report.profiles),
    ];
    if let Some(belief) = &report.belief {
        sections.push(belief.to_string());
    }
    sections.push(examples(report, files));
    sections.push(format!("{}\n{NOT_TOLD}\n", report.conclusion()));
    sections.join("\n")
}

fn ranking(report: &Report) -> String {
    let rows = report.trials().map(|trial| {
        [
            trial.name().to_owned(),
            trial.gain().map_or("not measured".to_owned(), |gain| format!("{gain:+.1}")),
            trial.margin_change().map_or("-".to_owned(), |change| format!("{change:+.1}")),
            (trial.games.len() - trial.left_out).to_string(),
        ]
    });
    columns(["champion decides", "Gain in win rate (95%)", "Change in margin", "Games"], rows)
}

fn definitions(report: &Report) -> String {
    let lines =
        report.parts.iter().map(|trial| format!("{:10} {}\n", trial.name(), trial.definition()));
    lines.collect()
}

fn profile_table(profiles: &Profiles) -> String {
    let rows = Measure::ALL.into_iter().map(|measure| {
        let [opening, harvest, endgame] =
            Phase::ALL.map(|phase| profiles.side_by_side(measure, phase));
        [measure.label().to_owned(), opening, harvest, endgame]
    });
    columns(["The bot / its opponent / champion", "Opening", "Harvest", "Endgame"], rows)
}

fn examples(report: &Report, files: &Files<'_>) -> String {
    let Some(own) = files.own_path() else {
        return "The Experiments page of the window opens the games that flipped.\n".to_owned();
    };
    let mut text = format!(
        "The bot's own games are in {}. These end better with champion, and open where the two \
         part:\n",
        inline(&own.to_string_lossy())
    );
    text.extend(report.parts.iter().filter_map(|trial| example_line(trial, files)));
    text
}

fn example_line(trial: &Trial, files: &Files<'_>) -> Option<String> {
    let path = inline(&files.path_of(trial.part?)?.to_string_lossy());
    let path = shlex::try_quote(&path).ok()?;
    let numbers: Vec<String> =
        trial.examples().take(EXAMPLES_SHOWN).map(|(number, _)| number.to_string()).collect();
    let (first, others) = numbers.split_first()?;
    let mut line = format!("  pacscope {path} --match {first}");
    if !others.is_empty() {
        line += &format!("   (or {})", others.join(", "));
    }
    Some(line + "\n")
}
