//! All that `review` says about one match. The JSON and the text come from the same fields.

use std::fmt;

use serde::Serialize;

use crate::analysis::review::account::{Account, PacFigures};
use crate::analysis::review::moment::{Moment, MomentKind, Theme};
use crate::analysis::review::options::Options;
use crate::analysis::review::price::Price;
use crate::analysis::review::win_chance::pass_through;
use crate::analysis::review::Review;
use crate::analysis::study::Study;
use crate::analysis::words::percent;
use crate::bot::forced_move::Move;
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
    win_chance: Vec<Option<f64>>,
    moments: Vec<MomentReport>,
    account: Vec<AccountEntry>,
    pacs: &'a [PacFigures],
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<Vec<OptionReport>>,
    /// A price that shows how they all were measured.
    #[serde(skip)]
    any_price: Option<Price>,
}

#[derive(Serialize)]
pub struct MomentReport {
    pub turn: Turn,
    last_turn: Turn,
    pac: Option<PacId>,
    kind: MomentKind,
    theme: Theme,
    better: Option<String>,
    cost: f64,
    interval: [f64; 2],
    pub playouts: usize,
    lost_steps: usize,
    pub text: String,
    method: Option<String>,
    #[serde(skip)]
    pub figure: String,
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
    gain: f64,
    gain_interval: [f64; 2],
    win_chance: f64,
    interval: [f64; 2],
    #[serde(skip)]
    figure: String,
}

impl<'a> Report<'a> {
    pub fn new(source: &'a Source, study: &'a Study, review: &'a Review) -> Self {
        let entries = review.account.iter().flat_map(Account::entries);
        Self {
            source,
            names: &study.replay.names,
            scores: study.replay.scores(),
            player: study.side,
            has_truth: review.has_truth,
            problems: &study.replay.problems,
            summary: &review.summary,
            win_chance: review.win_chance.clone(),
            moments: review.costliest_first().into_iter().map(MomentReport::new).collect(),
            account: entries.map(|(label, points)| AccountEntry { label, points }).collect(),
            pacs: review.account.as_ref().map_or(&[], |account| &account.pacs),
            options: None,
            any_price: review.moments.iter().find_map(Moment::price).copied(),
        }
    }

    pub fn add_options(&mut self, turn: Turn, options: &Options) {
        let Some(chance) = options.others.first().map(|other| other.price.played_share) else {
            self.options = Some(Vec::new());
            return;
        };
        pass_through(&mut self.win_chance, &[(turn, chance)]);
        let mut reports = Vec::new();
        if let Some(played) = options.played {
            reports.push(OptionReport::new(played, None, chance));
        }
        for other in &options.others {
            reports.push(OptionReport::new(other.action, Some(&other.price), chance));
            self.any_price.get_or_insert(other.price);
        }
        reports.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        self.options = Some(reports);
    }

    fn write_win_chance(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = Turn::all().zip(&self.win_chance);
        let known: Vec<_> = turns.filter_map(|(turn, &chance)| Some((turn, chance?))).collect();
        write!(f, "  Win chance by turn")?;
        for &(turn, chance) in known.iter().step_by(known.len().div_ceil(CHANCES_SHOWN).max(1)) {
            write!(f, "  {turn}: {}", percent(chance))?;
        }
        writeln!(f)
    }

    fn write_pacs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles = ["Pac", "Points", "Empty steps", "Idle turns", "Turns dead"];
        let rows = self.pacs.iter().map(|pac| {
            [pac.pac.index(), pac.points, pac.empty_steps, pac.idle_turns, pac.turns_dead]
                .map(|figure| figure.to_string())
        });
        for line in columns(titles, rows).lines() {
            writeln!(f, "  {line}")?;
        }
        Ok(())
    }
}

impl MomentReport {
    pub fn new(moment: &Moment) -> Self {
        let price = moment.price();
        Self {
            turn: moment.turn,
            last_turn: moment.last_turn,
            pac: moment.pac,
            kind: moment.kind,
            theme: moment.theme,
            better: moment.better().map(|better| better.to_string()),
            cost: moment.priced_cost(),
            interval: price.map_or([0.0; 2], Price::interval),
            playouts: price.map_or(0, |price| price.playouts),
            lost_steps: moment.lost_steps(),
            text: moment.text.clone(),
            method: price.map(Price::method),
            figure: moment.figure(),
        }
    }
}

impl OptionReport {
    /// The move played has no `price`. `chance` is the one that was measured for it.
    fn new(action: Move, price: Option<&Price>, chance: f64) -> Self {
        let gain = price.map_or(0.0, |price| price.gain.mean);
        let gain_interval = price.map_or([0.0; 2], Price::interval);
        let with_gain = |gain: f64| (chance + gain).clamp(0.0, 1.0);
        Self {
            r#move: action.to_string(),
            played: price.is_none(),
            gain,
            gain_interval,
            win_chance: with_gain(gain),
            interval: gain_interval.map(with_gain),
            figure: price.map_or("as played".to_owned(), Price::figure),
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
        let [red, blue] = self.names.0.each_ref().map(|name| label(name));
        let PerPlayer([red_score, blue_score]) = self.scores;
        writeln!(
            f,
            "{}: {red} {red_score} : {blue_score} {blue}, reviewed for player {}",
            self.source,
            self.player.index()
        )?;
        writeln!(f, "  {}", inline(self.summary))?;
        for problem in self.problems {
            writeln!(f, "  Problem: {}", inline(&problem.to_string()))?;
        }
        self.write_win_chance(f)?;
        for MomentReport { turn, kind, figure, text, .. } in &self.moments {
            writeln!(f, "  Turn {turn:>3}  {:<8}  {figure:>9}  {}", kind.label(), inline(text))?;
        }
        for OptionReport { r#move, figure, .. } in self.options.iter().flatten() {
            writeln!(f, "  Option {move:<16}{figure:>9}")?;
        }
        if let Some(price) = &self.any_price {
            writeln!(f, "  A figure is the gain in points of win chance. {}", price.set_up())?;
        }
        if !self.pacs.is_empty() {
            self.write_pacs(f)?;
        }
        Ok(())
    }
}
