//! The table of matches: folders, batches, arena results, filters and stepping.

use std::cmp::Ordering;
use std::path::Path;

use egui::Key;
use tempfile::TempDir;

use super::{sample, Window};
use crate::analysis::incidents::Kind;
use crate::app::action::Action;
use crate::app::model::dialog::{FilePurpose, NewMatch};
use crate::app::model::match_list::{Column, Filter, MatchRow};
use crate::app::Launch;
use crate::game::pac::Player;

impl Window {
    fn rows(&self) -> Vec<MatchRow> {
        let table = self.state().library.table().unwrap();
        (0..table.row_count()).map(|place| table.row(place).unwrap().clone()).collect()
    }

    fn open_three_in_one_file(&mut self) -> &mut Self {
        let text = ["freeze.json", "duel.json", "ambush.json"]
            .map(|name| std::fs::read_to_string(sample(name)).unwrap());
        let path = self.path("three.json");
        std::fs::write(&path, text.concat()).unwrap();
        self.type_path(&path)
    }
}

#[test]
fn a_folder_opens_as_a_table() {
    let mut window = Window::new();
    let rows = window.type_path(&sample("")).set_weight("predator_3", 0.0).rows();
    let freeze =
        rows.iter().find(|row| row.name == "freeze.json").unwrap().summary.as_ref().unwrap();
    assert_eq!((freeze.opponent.as_str(), freeze.margin()), ("hunter", -2));
    assert!(freeze.count(Kind::Freeze) > 0 && freeze.changed > Some(0));
    assert_eq!(window.click("duel.json").state().open.document.source.name(), "duel.json");
}

#[test]
fn a_batch_is_listed_filtered_sorted_and_stepped_through() {
    let mut window = Window::new();
    let players = ["classic", "hunter"].map(str::to_owned);
    let form = NewMatch {
        seed: "1".to_owned(),
        count: 10,
        league: Default::default(),
        players,
        turn_ms: 50,
    };
    let all = window.act(Action::PlayNew(form)).rows();
    assert_eq!(
        [&all[8].name, &all[9].name],
        ["10-seeds-from-1.json #9", "10-seeds-from-1.json #10"]
    );

    let margin = |row: &MatchRow| row.summary.as_ref().unwrap().margin();
    let lost = window
        .act(Action::FilterMatches(Filter {
            result: Some(Ordering::Less),
            column: Column::Margin,
            ..Filter::default()
        }))
        .rows();
    assert_eq!(lost.len(), all.iter().filter(|row| margin(row) < 0).count());
    assert!(lost.len() > 1 && lost.iter().map(margin).is_sorted());
    window.click(&lost[0].name);
    assert_eq!(window.key(Key::PageDown).state().open.document.source.name(), lost[1].name);
    assert_eq!(window.key(Key::PageUp).state().open.document.source.name(), lost[0].name);
    assert_eq!(
        window.restarted().state().preferences.new_match.as_ref().unwrap().players[1],
        "hunter"
    );
}

#[test]
fn a_click_in_a_file_of_many_matches_does_not_read_it_again() {
    let mut window = Window::new();
    let path = window.open_three_in_one_file().path("three.json");
    std::fs::remove_file(path).unwrap();
    assert_eq!(window.key(Key::PageDown).state().open.replay().names[Player::Blue], "classic");
}

#[test]
fn one_match_is_never_saved_over_the_file_of_three() {
    let mut window = Window::new();
    window.open_three_in_one_file().save_as(FilePurpose::SaveReplay, "three.json");
    assert!(window.notice().contains("holds other matches too") && !window.shows("already exists"));
}

#[test]
fn arena_results_list_their_games_and_open_each_on_the_tested_side() {
    let results = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/arena.jsonl");
    let launch = Launch { files: vec![results], match_number: Some(2), ..Launch::default() };
    let window = Window::launch(launch, None, TempDir::new().unwrap());
    let scores = window.state().open.replay().scores();
    assert_eq!(window.state().open.cursor().side, Player::Blue);
    assert_eq!(
        window.rows()[1].summary.as_ref().unwrap().scores,
        [scores[Player::Blue], scores[Player::Red]]
    );
}
