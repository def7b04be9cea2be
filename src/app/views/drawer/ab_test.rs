//! The Test page: the edited weights against the unedited ones and the field, live.

use egui::{vec2, ComboBox, Label, RichText, Ui};
use egui_plot::{FilledArea, HLine, Line};

use super::runs::{quiet_plot, run_ui, seeds_ui, subject_ui};
use super::table::{sortable_table, Entry, Sorting};
use crate::analysis::words::differences;
use crate::app::action::{Action, ExperimentAction, Outbox};
use crate::app::model::State;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::command_button;
use crate::arena::experiments::ab_test::AbTestReport;
use crate::arena::experiments::game_result::{GameResult, FILTERS};

/// The curve is thinned to about this many points.
const PLOTTED_POINTS: usize = 300;

#[derive(Default)]
pub struct GameList {
    filter: usize,
    sorting: Sorting,
}

pub fn ui(ui: &mut Ui, state: &State, list: &mut GameList, out: &mut Outbox) {
    let (palette, run) = (Palette::of(ui), state.experiments.test.as_ref().map(|(_, run)| run));
    ui.horizontal(|ui| match run.and_then(|run| run.progress()) {
        Some(fraction) => run_ui(ui, out, fraction, ExperimentAction::CancelTest),
        None => {
            command_button(ui, state, out, UiCommand::Test, "Start test");
            seeds_ui(ui, state, out);
            let verdict = match run.and_then(|run| Some((run.is_complete, run.latest.as_ref()?))) {
                Some((true, report)) => {
                    RichText::new(report.conclusion()).color(palette.verdict(report.verdict()))
                }
                Some((false, _)) => RichText::new("Stopped early, so there is no verdict").weak(),
                None => RichText::new("Edit a weight, then test whether it really wins more").weak(),
            };
            ui.add(Label::new(verdict).wrap());
        }
    });
    if let Some((ab_test, _)) = &state.experiments.test {
        subject_ui(ui, &differences(&ab_test.unedited, &ab_test.edited), ab_test.edited == state.weights());
    }
    let Some(report) = run.and_then(|run| run.latest.as_ref()) else { return };
    let size = ui.available_size();
    ui.horizontal_top(|ui| {
        ui.allocate_ui(vec2(size.x * 0.5, size.y), |ui| ui.vertical(|ui| plot_ui(ui, report)));
        ui.allocate_ui(vec2(ui.available_width(), size.y), |ui| {
            ui.vertical(|ui| games_ui(ui, report, list, out))
        });
    });
}

fn plot_ui(ui: &mut Ui, report: &AbTestReport) {
    let (palette, gain) = (Palette::of(ui), report.gain());
    let games_per_seed = report.series.games_per_seed() as f64;
    let points = (1..).zip(&report.curve).collect::<Vec<(u32, _)>>();
    let points: Vec<_> = points.iter().rev().step_by(points.len() / PLOTTED_POINTS + 1).rev().collect();
    let games: Vec<f64> = points.iter().map(|(seeds, _)| f64::from(*seeds) * games_per_seed).collect();
    let (lows, highs): (Vec<f64>, Vec<f64>) = points.iter().map(|(_, gain)| (gain.low, gain.high)).unzip();
    let curve: Vec<[f64; 2]> =
        games.iter().zip(&points).map(|(&games, (_, gain))| [games, gain.value]).collect();
    // The first intervals are huge, and would hide the last ones.
    let reach = (2.5 * gain.low.abs().max(gain.high.abs())).clamp(5.0, 100.0);
    ui.label(
        RichText::new(format!("Gain in score {gain:+.1} percentage points, by games played")).small().weak(),
    );

    quiet_plot(ui, "gain").show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=report.games.len().max(1) as f64);
        plot.set_plot_bounds_y(-reach..=reach);
        plot.add(
            FilledArea::new("95% interval", &games, &lows, &highs)
                .fill_color(palette.edited.gamma_multiply(0.25)),
        );
        plot.hline(HLine::new("no difference", 0.0).color(palette.faint));
        plot.line(Line::new("gain", curve).color(palette.edited).width(2.0));
    });
}

fn games_ui(ui: &mut Ui, report: &AbTestReport, list: &mut GameList, out: &mut Outbox) {
    let games: Vec<&GameResult> = report.games.iter().filter(|game| FILTERS[list.filter].1(game)).collect();
    ui.horizontal(|ui| {
        let filter =
            ComboBox::from_id_salt("filter")
                .show_index(ui, &mut list.filter, FILTERS.len(), |index| FILTERS[index].0);
        filter.on_hover_text("Which games to list");
        ui.weak(format!("{}; click one to open it", games.len()));
    });
    let row = |game: &&GameResult| {
        let counts = [game.ours.deaths, game.ours.freezes].map(|count| Entry::count(count.into()));
        [Entry::Number(game.margin().into()), Entry::Text(report.series.opponent_name(game))]
            .into_iter()
            .chain(counts)
            .collect()
    };
    let rows: Vec<Vec<Entry>> = games.iter().map(row).collect();
    if let Some(index) =
        sortable_table(ui, &mut list.sorting, &["Margin", "Opponent", "Deaths", "Freezes"], &rows, None)
    {
        out.send(Action::Experiments(ExperimentAction::OpenGame(
            report.series.clone(),
            Box::new(games[index].clone()),
        )));
    }
}
