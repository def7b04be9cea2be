//! The line under the toolbar: a notice, a running job, or what to know about the board shown.
//!
//! It is there even when it is empty, so that the maze does not jump under a dragged pac.

use egui::{Color32, Label, ProgressBar, RichText, Ui};

use crate::app::action::{Action, Job, Outbox};
use crate::app::model::shown::Shown;
use crate::app::model::state::Notice;
use crate::app::views::notice;
use crate::app::views::theme::Palette;
use crate::replay::drawn_start::DrawnStart;

pub fn ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    notice: Option<&Notice>,
    jobs: &[(Job, f32)],
    out: &mut Outbox,
) {
    if let Some(notice) = notice {
        notice::ui(ui, notice, out);
    }
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.horizontal(|ui| match jobs.iter().find(|(job, _)| !job.is_silent()) {
            Some(&(job, fraction)) => job_ui(ui, job, fraction, out),
            None => remark_ui(ui, shown, out),
        });
    });
}

fn job_ui(ui: &mut Ui, job: Job, fraction: f32, out: &mut Outbox) {
    say(ui, Palette::of(ui).ink, job.label());
    ui.add(ProgressBar::new(fraction).desired_width(140.0).desired_height(6.0));
    if link(ui, "Cancel") {
        out.send(Action::Cancel(job));
    }
}

fn remark_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let open = shown.open;
    if !open.position_edits().is_empty() {
        say(
            ui,
            palette.accent,
            "Edited position: this never happened. Press B to play on from it.",
        );
        if link(ui, "Reset position") {
            out.send(Action::ResetPosition);
        }
    } else if open.view.compared.is_some() {
        if link(ui, "Stop comparing") {
            out.send(Action::CompareLine(None));
        }
    } else if let Some(remark) = line_remark(shown) {
        say(ui, palette.warning, &remark);
    } else if !open.study().is_built_in() && !shown.shows_truth() {
        say(ui, palette.faint, "What is out of sight is pacscope's guess from this bot's input");
    }
}

/// Who plays in this line, once that is no longer simply the recorded players.
fn line_remark(shown: &Shown<'_>) -> Option<String> {
    let fork = shown.open.line().fork().filter(|fork| shown.cursor.turn >= fork.turn)?;
    let rival = fork.who_played(fork.player.opponent());
    let drawn = shown.open.replay().drawn_start().map(DrawnStart::caveat);
    let sentences: Vec<String> = drawn.into_iter().chain(rival).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn say(ui: &mut Ui, colour: Color32, text: &str) {
    ui.add(Label::new(RichText::new(text).small().color(colour)).truncate());
}

/// Says whether it was clicked.
fn link(ui: &mut Ui, text: &str) -> bool {
    ui.link(RichText::new(text).small().underline()).clicked()
}
