//! The kinds of moment that recur in many losses, costliest first, each with its examples.

use egui::Ui;

use super::review::{figure, method, progress_ui, BADGE_WIDTH};
use super::rows::{list, Row};
use crate::analysis::review::moment::{Moment, MomentKind, Theme};
use crate::analysis::review::recurring::Recurring;
use crate::analysis::words::count;
use crate::app::action::{Action, Outbox};
use crate::app::model::document::source::Spot;
use crate::app::model::library::Library;
use crate::app::model::match_list::MatchRow;
use crate::app::model::reviews::Ranking;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{right_aligned, strong};
use crate::game::turn::Turn;

#[derive(Default)]
pub struct Page {
    /// The theme whose examples are listed.
    open: Option<(MomentKind, Theme)>,
}

/// A row of the page.
enum Entry<'a> {
    Theme(&'a Recurring),
    Example(usize, &'a Moment),
}

impl Page {
    pub fn ui(&mut self, ui: &mut Ui, library: &Library, turn: Turn, out: &mut Outbox) {
        let task = &library.losses;
        let nothing_yet = Ranking::default();
        let Some(losses) = task.key() else {
            ui.weak(
                "Open a folder or arena results, and press Review the losses in the Matches tab.",
            );
            return;
        };
        let ranking = task.result().map_or(&nothing_yet, |computed| &*computed.value);
        ui.horizontal(|ui| {
            ui.label(strong(format!(
                "{} of {} lost matches reviewed",
                ranking.reviewed.len(),
                losses.rows.len()
            )));
            if !ranking.failures.is_empty() {
                let warning = format!("{} could not be", ranking.failures.len());
                ui.colored_label(Palette::of(ui).warning, warning)
                    .on_hover_text(ranking.failures.join("\n"));
            }
            if let Some(fraction) = task.progress() {
                right_aligned(ui, |ui| progress_ui(ui, out, fraction, Action::StopReviewOfLosses));
            }
        });

        let mut entries = Vec::new();
        for recurring in &ranking.themes {
            entries.push(Entry::Theme(recurring));
            if self.open == Some((recurring.kind, recurring.theme)) {
                entries.extend(
                    recurring.examples.iter().map(|(index, moment)| Entry::Example(*index, moment)),
                );
            }
        }
        list(ui, entries.len(), None, |ui, place| match entries[place] {
            Entry::Theme(recurring) => self.theme_ui(ui, recurring),
            Entry::Example(index, moment) => {
                example_ui(ui, library, turn, &ranking.reviewed[index], moment, out)
            }
        });
    }

    fn theme_ui(&mut self, ui: &mut Ui, recurring: &Recurring) {
        let &Recurring { kind, theme, total_cost, lost_steps, .. } = recurring;
        let is_open = self.open == Some((kind, theme));
        let is_priced = recurring.examples.iter().any(|(_, moment)| moment.price().is_some());
        let mut totals = Vec::new();
        if is_priced {
            totals.push(format!("{:+.0}", 100.0 * total_cost));
        }
        if lost_steps > 0 {
            totals.push(count(lost_steps, "step"));
        }
        let row = Row {
            is_selected: is_open,
            lead: count(recurring.examples.len(), "time"),
            badge: Some((kind.label(), Palette::of(ui).moment(kind))),
            text: theme.label(),
            figure: Some(strong(format!("{} in all", totals.join(" and ")))),
        };
        if row.ui(ui, BADGE_WIDTH).clicked() {
            self.open = if is_open { None } else { Some((kind, theme)) };
        }
    }
}

fn example_ui(
    ui: &mut Ui,
    library: &Library,
    turn: Turn,
    lost: &MatchRow,
    moment: &Moment,
    out: &mut Outbox,
) {
    let row = Row {
        is_selected: library.open_row.as_ref() == Some(&lost.source) && turn == moment.turn,
        lead: String::new(),
        badge: None,
        text: &format!("{}, turn {}: {}", lost.name, moment.turn, moment.text),
        figure: Some(figure(Palette::of(ui), moment)),
    };
    if row.ui(ui, BADGE_WIDTH).on_hover_text(method(moment)).clicked() {
        let spot = Spot { turn: Some(moment.turn), pac: moment.pac, ..Spot::default() };
        out.send(Action::OpenListed(lost.source.clone(), spot));
    }
}
