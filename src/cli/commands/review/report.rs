//! All that `review` says about one match. The JSON and the text come from the same fields.

use std::fmt;

use serde::Serialize;

use crate::analysis::review::account::PacFigures;
use crate::analysis::review::estimate::Estimate;
use crate::analysis::review::moment::{Moment, MomentKind, Theme};
use crate::analysis::review::options::OptionChance;
use crate::analysis::review::Review;
use crate::analysis::study::Study;
use crate::analysis::words::percent;
use crate::cli::common::output::columns;
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::Problem;
use crate::support::label::{inline, label};

/// The text gives the win chance on about so many turns.
const CHANCES_SHOWN: usize = 10;

/// Where a match is.
#[derive(Clone, Serialize)]
pub struct Source {
    pub file: String,
    #[serde(rename = "match")]
    pub number: usize,
}

#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    source: &'a Source,
    names: &'a PerPlayer<String>,
    scores: PerPlayer<u16>,
    player: Player,
    has_truth: bool,
    problems: &'a [Problem],
    summary: &'a str,
    win_chance: &'a [f64],
    moments: Vec<MomentReport>,
    account: Vec<AccountEntry>,
    pacs: &'a [PacFigures],
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<Vec<OptionReport>>,
}

#[derive(Serialize)]
pub struct MomentReport {
    pub turn: Turn,
    last_turn: Turn,
    pac: Option<PacId>,
    kind: MomentKind,
    theme: Theme,
    better: Option<String>,
    pub cost: f64,
    interval: [f64; 2],
    pub text: String,
}

#[derive(Serialize)]
struct AccountEntry {
    label: &'static str,
    points: i32,
}

#[derive(Serialize)]
struct OptionReport {
    r#move: String,
    played: bool,
    win_chance: f64,
    interval: [f64; 2],
}

impl<'a> Report<'a> {
    pub fn new(
        source: &'a Source,
        study: &'a Study,
        review: &'a Review,
        options: Option<&[OptionChance]>,
    ) -> Self {
        let option = |&OptionChance {
                          action,
                          is_played,
                          win_chance: Estimate { mean, low, high },
                      }: &OptionChance| {
            OptionReport {
                r#move: action.to_string(),
                played: is_played,
                win_chance: mean,
                interval: [low, high],
            }
        };
        Self {
            source,
            names: &study.replay.names,
            scores: study.replay.scores(),
            player: study.side,
            has_truth: review.has_truth,
            problems: &study.replay.problems,
            summary: &review.summary,
            win_chance: &review.win_chance,
            moments: review.moments.iter().map(MomentReport::new).collect(),
            account: review
                .account
                .entries()
                .map(|(label, points)| AccountEntry { label, points })
                .into(),
            pacs: &review.account.pacs,
            options: options.map(|options| options.iter().map(option).collect()),
        }
    }
}

impl MomentReport {
    pub fn new(moment: &Moment) -> Self {
        Self {
            turn: moment.turn,
            last_turn: moment.last_turn,
            pac: moment.pac,
            kind: moment.kind(),
            theme: moment.theme,
            better: moment.better.map(|better| better.to_string()),
            cost: moment.cost.mean,
            interval: [moment.cost.low, moment.cost.high],
            text: moment.text.clone(),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&inline(&self.file))?;
        if self.number > 1 {
            write!(f, ", match {}", self.number)?;
        }
        Ok(())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([red, blue], [red_score, blue_score]) =
            (self.names.0.each_ref().map(|name| label(name)), self.scores.0);
        writeln!(
            f,
            "{}: {red} {red_score} : {blue_score} {blue}, reviewed for player {}",
            self.source,
            self.player.index()
        )?;
        self.problems
            .iter()
            .try_for_each(|problem| writeln!(f, "  Problem: {}", inline(&problem.to_string())))?;
        writeln!(f, "  {}", inline(self.summary))?;
        let chances = Turn::all()
            .zip(self.win_chance)
            .step_by(self.win_chance.len().div_ceil(CHANCES_SHOWN).max(1));
        let chances: Vec<String> =
            chances.map(|(turn, &chance)| format!("{turn}: {}", percent(chance))).collect();
        writeln!(f, "  Win chance by turn  {}", chances.join("  "))?;
        for MomentReport { turn, kind, cost, interval, text, .. } in &self.moments {
            let [cost, low, high] = [*cost, interval[0], interval[1]].map(|chance| 100.0 * chance);
            let cost = format!("-{cost:.0} ({low:.0} to {high:.0})");
            writeln!(f, "  Turn {turn:>3}  {:<8}  {cost:<16}  {}", kind.label(), inline(text))?;
        }
        let row = |pac: &PacFigures| {
            [pac.pac.index(), pac.points, pac.empty_steps, pac.idle_turns, pac.turns_dead]
                .map(|figure| figure.to_string())
        };
        let table = columns(
            ["Pac", "Points", "Empty steps", "Idle turns", "Turns dead"],
            self.pacs.iter().map(row),
        );
        table.lines().try_for_each(|line| writeln!(f, "  {line}"))?;
        for OptionReport { r#move, played, win_chance, interval } in self.options.iter().flatten() {
            let [chance, low, high] = [*win_chance, interval[0], interval[1]].map(percent);
            let interval = if low == high { String::new() } else { format!(" ({low} to {high})") };
            writeln!(
                f,
                "  Option {move:<16}{chance:>4}{interval}{}",
                if *played { ", as played" } else { "" }
            )?;
        }
        Ok(())
    }
}
