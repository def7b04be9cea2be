//! Opening, saving, reloading and coming back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers};
use tempfile::TempDir;

use super::Window;
use crate::app::action::Action;
use crate::app::model::dialog::FilePurpose;
use crate::app::Launch;
use crate::bot::weights::{WeightSpec, Weights};
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("replays").join(name)
}

fn type_path<'a>(window: &'a mut Window, path: &Path) -> &'a mut Window {
    window.press(Modifiers::COMMAND, Key::L).submit(&path.display().to_string())
}

fn save_as<'a>(window: &'a mut Window, purpose: FilePurpose, name: &str) -> &'a mut Window {
    let path = window.path(name).display().to_string();
    window.act(Action::AskForPath(purpose)).submit(&path)
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_file_opens_by_typed_path_drop_paste_and_recent_list() {
    let mut window = Window::new();
    let name = |window: &mut Window| window.settle().state().document().name();
    assert_eq!(name(type_path(&mut window, &sample("duel.json"))), "duel.json");
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(sample("ambush.json"))));
    assert_eq!(name(&mut window), "ambush.json");
    assert_eq!(
        name(window.event(Event::Paste(std::fs::read_to_string(sample("reserved.log")).unwrap()))),
        "pasted"
    );
    assert_eq!(window.state().recent, [sample("ambush.json"), sample("duel.json")]);
    assert_eq!(name(&mut window.restarted()), "pasted");
}

#[test]
fn a_bad_file_is_named_and_loses_nothing() {
    let mut window = Window::new();
    window.act(Action::SetWeight(WeightSpec::named("super_value").unwrap(), 3.0));
    std::fs::write(window.path("empty.log"), "").unwrap();
    for (name, cause) in [("empty.log", "it is empty"), ("missing.log", "os error 2")] {
        let path = window.path(name);
        let notice = type_path(&mut window, &path).notice();
        assert!(notice.contains(name) && notice.contains(cause), "{notice}");
    }
    let state = window.state();
    assert_eq!(
        (state.document().name().as_str(), state.cursor.turn.number(), state.weights().super_value),
        ("freeze.json", 12, 3.0)
    );
}

#[test]
fn a_restart_comes_back_to_the_same_place_and_damaged_settings_to_the_sample() {
    let launch = Launch {
        files: vec![sample("duel.json")],
        turn: Some(Turn::nearest(9)),
        pac: Some(PacId::ALL[1]),
        ..Launch::default()
    };
    let mut window = Window::launch(launch, None, TempDir::new().unwrap());
    window.key(Key::S).act(Action::SetWeight(WeightSpec::named("mate_range").unwrap(), 7.0));
    let window = window.restarted();
    let (state, cursor) = (window.state(), window.state().cursor);
    assert_eq!(
        (state.open_path(), cursor.turn.number(), cursor.pac),
        (Some(&sample("duel.json")), 9, Some(PacId::ALL[1]))
    );
    assert_eq!((cursor.side, state.weights().mate_range), (Player::Blue, 7));

    let (saved, typo) = (
        state.settings_to_save().into_json(),
        Launch { files: vec!["typo.json".into()], ..Launch::default() },
    );
    let window = Window::launch(typo, Some(&saved), TempDir::new().unwrap());
    assert!(window.notice().contains("typo.json") && window.state().cursor == cursor);

    let window = Window::launch(Launch::default(), Some("{\"place\": 7"), TempDir::new().unwrap());
    assert_eq!(window.state().document().name(), "freeze.json");
}

#[test]
fn a_file_that_changes_on_disk_reloads_in_place() {
    let mut window = Window::new();
    let path = window.path("live.json");
    std::fs::copy(sample("freeze.json"), &path).unwrap();
    type_path(&mut window, &path).act(Action::GoTo(Turn::nearest(5)));
    std::fs::copy(sample("ambush.json"), &path).unwrap();
    window.run_until(|window| window.state().turn_count() != 54);
    assert_eq!((window.state().cursor.turn.number(), window.state().turn_count()), (5, 52));
}

#[test]
fn a_new_match_is_played_saved_and_never_replaces_a_file_unasked() {
    let mut window = Window::new();
    assert_eq!(
        window.press(Modifiers::COMMAND, Key::N).key(Key::Enter).state().document().name(),
        "seed 220"
    );
    std::fs::write(window.path("m.json"), "precious").unwrap();
    assert!(save_as(&mut window, FilePurpose::SaveReplay, "m.json").shows("already exists"));
    assert_eq!(std::fs::read_to_string(window.path("m.json")).unwrap(), "precious");
    window.click("Replace");
    let saved = crate::replay::read::open::open_file(&window.path("m.json"), None).unwrap();
    assert_eq!(saved[0].scores(), window.state().document().replay.scores());
}

#[test]
fn weights_go_out_as_a_preset_and_a_bot_and_come_back() {
    let mut window = Window::new();
    window.act(Action::SetWeight(WeightSpec::named("super_value").unwrap(), 12.25));
    save_as(save_as(&mut window, FilePurpose::SavePreset, "p.json"), FilePurpose::ExportBot, "bot.rs");
    assert!(std::fs::read_to_string(window.path("bot.rs")).unwrap().contains("12.25"));
    window.click("Reset");
    let weights = save_as(&mut window, FilePurpose::LoadPreset, "p.json").state().weights();
    assert_eq!(weights, Weights { super_value: 12.25, ..Weights::CLASSIC });
}

#[test]
fn a_folder_opens_as_a_table() {
    let mut window = Window::new();
    type_path(&mut window, &sample("")).act(Action::SetWeight(WeightSpec::named("predator_3").unwrap(), 0.0));
    let rows = window.state().derived.match_list(&window.state().match_list).unwrap();
    let freeze =
        rows.iter().find(|row| row.source.name() == "freeze.json").unwrap().summary.as_ref().unwrap();
    assert_eq!((rows.len(), freeze.opponent.as_str(), freeze.margin), (4, "hunter", -2));
    assert!(freeze.freezes > 0 && freeze.changed > Some(0));
    assert_eq!(window.click("duel.json").state().document().name(), "duel.json");
}

#[test]
fn arena_results_list_their_games_and_open_each_on_the_tested_side() {
    let results = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/arena.jsonl");
    let launch = Launch { files: vec![results], match_number: Some(2), ..Launch::default() };
    let window = Window::launch(launch, None, TempDir::new().unwrap());
    let (state, scores) = (window.state(), window.state().original.replay.scores());
    let listed = state.derived.match_list(&state.match_list).unwrap()[1].summary.as_ref().unwrap();
    assert_eq!(state.cursor.side, Player::Blue);
    assert_eq!(listed.margin, i32::from(scores[Player::Blue]) - i32::from(scores[Player::Red]));
}
