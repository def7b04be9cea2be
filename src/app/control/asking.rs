//! Asking about one decision: its options, its search and its heat.

use anyhow::Result;

use super::Control;
use crate::app::model::flips::Flips;
use crate::app::model::heat;
use crate::app::model::search::ShownSearch;
use crate::app::model::settings::Tab;
use crate::app::model::view::SearchView;
use crate::app::model::viewpoint::Viewpoint;
use crate::bot::forced_move::Move;
use crate::game::cell::Cell;

impl Control {
    /// Goes `step` places along the branches if the Search page is open, and else along the
    /// options.
    pub(super) fn step_through_options(&mut self, step: isize) {
        let shown = self.state.shown();
        if self.state.preferences.tab == Some(Tab::Search) {
            let stem = ShownSearch::of(&shown).and_then(|search| search.neighbour(step));
            self.state.open.view.search.picked = stem;
            return;
        }
        let mut moves: Vec<Move> =
            shown.ways_out().iter().map(|way| Move::Go(way.direction)).collect();
        if moves.is_empty() {
            moves =
                shown.options().iter().filter(|row| !row.is_played).map(|row| row.action).collect();
        }
        let here = moves.iter().position(|&action| Some(action) == shown.cursor.option);
        let place = here.map_or(0, |here| (here as isize + step).rem_euclid(moves.len() as isize));
        self.state.open.view.pick(moves.get(place as usize).copied());
    }

    pub(super) fn open_picked_way(&mut self) -> Result<()> {
        let shown = self.state.shown();
        let flips = Flips::of(&shown, false).unwrap_or_default();
        match shown.alternative().and_then(|action| flips.smallest_edit(&shown, action)) {
            _ if flips.is_searching => self.tell("The weights are still being tried"),
            Some((weight, value)) => self.set_weight(&weight.name, &value.to_string())?,
            None => self.tell("No one weight was found to do that. W looks for two"),
        }
        Ok(())
    }

    /// "Why not there?" opens the branch that goes there.
    pub(super) fn probe(&mut self, cell: Option<Cell>) {
        self.state.open.view.probe(cell);
        if cell.is_some() && self.state.open.cursor().pac.is_some() {
            self.state.preferences.tab = Some(Tab::Search);
        }
    }

    pub(super) fn toggle_search_page(&mut self) {
        let tab = &mut self.state.preferences.tab;
        *tab = if *tab == Some(Tab::Search) { None } else { Some(Tab::Search) };
    }

    pub(super) fn show_other_search(&mut self) {
        let Some(search) = ShownSearch::of(&self.state.shown()) else { return };
        let kind = search.kinds.iter().copied().find(|&kind| Some(kind) != search.kind);
        self.state.open.view.search = SearchView { kind, ..SearchView::default() };
        self.state.preferences.tab = Some(Tab::Search);
    }

    pub(super) fn click_branch(&mut self, stem: Vec<Cell>) {
        let Some(search) = ShownSearch::of(&self.state.shown()) else { return };
        let is_folded = search.branch(&stem).is_some_and(|branch| branch.children.is_empty());
        let view = &mut self.state.open.view.search;
        if is_folded || search.picked.as_ref() == Some(&stem) {
            toggle(view, &stem);
        }
        view.picked = Some(stem);
    }

    pub(super) fn unfold_picked_branch(&mut self) {
        match ShownSearch::of(&self.state.shown()).and_then(|search| search.picked) {
            Some(stem) => toggle(&mut self.state.open.view.search, &stem),
            None => self.tell("Open the search with D, and pick a branch with Up and Down"),
        }
    }

    pub(super) fn show_next_heat(&mut self) {
        let choices = heat::choices(&Viewpoint::of(&self.state.shown()));
        let heat = &mut self.state.preferences.heat;
        let place = choices.iter().position(|choice| choice == heat).map_or(0, |here| here + 1);
        *heat = choices[place % choices.len()].clone();
    }
}

fn toggle(view: &mut SearchView, stem: &[Cell]) {
    if !view.toggled.remove(stem) {
        view.toggled.insert(stem.to_vec());
    }
}
