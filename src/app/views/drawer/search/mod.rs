//! The Search page: the selected pac's search as a tree, linked to the board and the ledger.

mod tree;

use egui::{RichText, ScrollArea, Ui};

use crate::analysis::explain::ledger::search_name;
use crate::analysis::words::{count, grouped};
use crate::app::action::{Action, Outbox};
use crate::app::model::search::ShownSearch;
use crate::app::model::settings::Layer;
use crate::app::model::shown::Shown;
use crate::app::model::view::SearchView;
use crate::app::views::widgets::{right_aligned, toggle, toggle_group};
use crate::bot::search::route::SearchKind;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let Some(search) = ShownSearch::of(shown) else {
        ui.weak(match shown.selected_pac() {
            None => "Select a living pac to see its search.",
            Some(_) if shown.shows_engine() => "Searching…",
            Some(_) => {
                "This bot logged no route for this pac. The routes and alternatives that it logs \
                 appear here as a tree."
            }
        });
        return;
    };
    if shown.preferences.shows(Layer::Walks) {
        out.walks = search.tried_walks();
    }
    if let Some(picked) = search.picked_branch() {
        out.preview_route(search.start, picked.best_route());
    }
    ui.horizontal(|ui| controls_ui(ui, &search, &shown.open.view.search, out));
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    let height = ui.available_height();
    area.animated(false).show(ui, |ui| tree::ui(ui, shown, &search, height, out));
}

fn controls_ui(ui: &mut Ui, search: &ShownSearch, view: &SearchView, out: &mut Outbox) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().button_padding.y = 1.0;
    let Some(kind) = search.kind else {
        let routes = count(search.tree.walks_tried, "route");
        ui.label(RichText::new(format!("The {routes} that the bot logged")).small().weak());
        return;
    };
    let mut wanted = view.clone();
    toggle_group(ui, |ui| {
        let searches = [
            (SearchKind::Shallow, "It may enter a cell again, so it can come out of a dead end"),
            (SearchKind::Deep, "It enters no cell twice, which lets it look further"),
        ];
        for (other, help) in searches.into_iter().filter(|(it, _)| search.kinds.contains(it)) {
            if toggle(ui, kind == other, search_name(other)).on_hover_text(help).clicked() {
                wanted = SearchView { kind: Some(other), ..SearchView::default() };
            }
        }
    });
    if kind == SearchKind::Shallow {
        let turning_back = toggle(ui, view.shows_turning_back, "Turning back");
        wanted.shows_turning_back ^= turning_back
            .on_hover_text("Also fork wherever the pac could turn back in mid-corridor")
            .clicked();
    }
    if wanted != *view {
        out.send(Action::LookAtSearch(wanted));
    }
    let tried = search.tree.walks_tried;
    let mut text = format!("Walks tried: {}", grouped(tried));
    if let Some(in_all) = search.walks_in_all {
        text += &format!(", cut: {}", grouped(in_all.saturating_sub(tried)));
    }
    right_aligned(ui, |ui| ui.label(RichText::new(text).small().weak()));
}
