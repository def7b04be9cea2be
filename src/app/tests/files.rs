//! Opening, saving, reloading and coming back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers};
use tempfile::TempDir;

use super::{sample, Window};
use crate::app::action::{Action, Job};
use crate::app::frame::Stage;
use crate::app::model::dialog::FilePurpose;
use crate::app::model::settings::{Layer, Preferences, Settings, Tab};
use crate::app::{App, Launch};
use crate::bot::weights::Weights;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;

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
    let name = |window: &mut Window| window.settle().state().open.document.source.name();
    assert_eq!(name(window.type_path(&sample("duel.json"))), "duel.json");
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(sample("ambush.json"))));
    assert_eq!(name(&mut window), "ambush.json");
    assert_eq!(
        name(window.event(Event::Paste(std::fs::read_to_string(sample("reserved.log")).unwrap()))),
        "pasted.txt"
    );
    assert_eq!(window.state().library.recent[1..], [sample("ambush.json"), sample("duel.json")]);
    assert_eq!(name(&mut window.restarted()), "pasted.txt");
}

#[test]
fn a_bad_file_is_named_and_loses_nothing() {
    let mut window = Window::new();
    window.set_weight("super_value", 3.0);
    std::fs::write(window.path("empty.log"), "").unwrap();
    for (name, cause) in [("empty.log", "it is empty"), ("missing.log", "os error 2")] {
        let path = window.path(name);
        let notice = window.type_path(&path).notice();
        assert!(notice.contains(name) && notice.contains(cause), "{notice}");
    }
    let state = window.state();
    assert_eq!(
        (
            state.open.document.source.name().as_str(),
            state.open.cursor().turn.number(),
            state.what_if().values().to_weights().super_value
        ),
        ("freeze.json", 12, 3.0)
    );
}

#[test]
fn a_restart_comes_back_to_the_same_place_and_damaged_settings_to_the_defaults() {
    let launch = Launch {
        files: vec![sample("duel.json")],
        turn: Some(Turn::nearest(9)),
        pac: Some(PacId::ALL[1]),
        ..Launch::default()
    };
    let mut window = Window::launch(launch, None, TempDir::new().unwrap());
    window.key(Key::S).set_weight("mate_range", 7.0);
    let window = window.restarted();
    let state = window.state();
    let cursor = window.state().open.cursor();
    assert_eq!(
        (state.open.document.source.path(), cursor.turn.number(), cursor.pac),
        (Some(&*sample("duel.json")), 9, Some(PacId::ALL[1]))
    );
    assert_eq!((cursor.side, state.what_if().values().to_weights().mate_range), (Player::Blue, 7));

    let saved = state.settings_to_save().into_json();
    let typo = Launch { files: vec!["typo.json".into()], ..Launch::default() };
    let window = Window::launch(typo, Some(&saved), TempDir::new().unwrap());
    assert!(window.notice().contains("typo.json") && window.state().open.cursor() == cursor);

    assert_eq!(Settings::from_json("{\"place\": 7", None), Settings::default());
}

#[test]
fn a_file_that_changes_on_disk_reloads_in_place() {
    let mut window = Window::new();
    let path = window.path("live.json");
    std::fs::copy(sample("freeze.json"), &path).unwrap();
    window.type_path(&path).act(Action::GoTo(Turn::nearest(5)));
    std::fs::copy(sample("ambush.json"), &path).unwrap();
    window.run_until(|window| window.state().open.replay().turn_count() != 54);
    assert_eq!(
        (window.state().open.cursor().turn.number(), window.state().open.replay().turn_count()),
        (5, 52)
    );
}

#[test]
fn a_new_match_is_played_saved_and_never_replaces_a_file_unasked() {
    let mut window = Window::new();
    assert_eq!(
        window
            .press(Modifiers::COMMAND, Key::N)
            .key(Key::Enter)
            .state()
            .open
            .document
            .source
            .name(),
        "seed-220.json"
    );
    std::fs::write(window.path("m.json"), "precious").unwrap();
    assert!(window.save_as(FilePurpose::SaveReplay, "m.json").shows("already exists"));
    assert_eq!(std::fs::read_to_string(window.path("m.json")).unwrap(), "precious");
    window.click("Replace");
    let saved = crate::replay::read::open::open_file(&window.path("m.json"), None).unwrap();
    assert_eq!(saved[0].scores(), window.state().open.replay().scores());
}

#[test]
fn weights_go_out_as_a_preset_and_a_bot_and_come_back() {
    let mut window = Window::new();
    window.set_weight("super_value", 12.25);
    window.save_as(FilePurpose::SavePreset, "p.json").save_as(FilePurpose::ExportBot, "bot.rs");
    assert!(std::fs::read_to_string(window.path("bot.rs")).unwrap().contains("12.25"));
    window.click("Reset");
    let weights =
        window.save_as(FilePurpose::LoadPreset, "p.json").state().what_if().values().to_weights();
    assert_eq!(weights, Weights { super_value: 12.25, ..Weights::CLASSIC });
}

#[test]
fn a_played_match_can_be_found_again_after_another_is_opened() {
    let mut window = Window::new();
    let scores =
        window.press(Modifiers::COMMAND, Key::N).key(Key::Enter).state().open.replay().scores();
    window.act(Action::OpenPasted(std::fs::read_to_string(sample("reserved.log")).unwrap()));
    window.click("File").open_submenu("Recent files").click("seed-220.json");
    assert_eq!(window.state().open.replay().scores(), scores);
}

#[test]
fn a_growing_log_keeps_undo_and_its_reload_does_not_cancel_an_open() {
    let mut window = Window::new();
    let path = window.path("live.log");
    let log = std::fs::read_to_string(sample("reserved.log")).unwrap();
    let write_turns = |turns: usize| {
        std::fs::write(&path, log.split_inclusive('\n').take(1 + turns).collect::<String>())
            .unwrap()
    };
    write_turns(5);
    window.type_path(&path).set_weight("super_value", 3.0);
    write_turns(9);
    window.run_until(|window| window.state().open.replay().turn_count() == 9);
    assert!(!window.press(Modifiers::COMMAND, Key::Z).state().what_if().has_edited_weights());

    let (release, gate) = std::sync::mpsc::channel::<()>();
    let opened = window.opening(&sample("duel.json"));
    window.control_mut().jobs.replace(Job::Opening, move |_| {
        gate.recv()?;
        Ok(vec![opened])
    });
    write_turns(12);
    window.run_until(|window| window.state().open.replay().turn_count() == 12);
    release.send(()).unwrap();
    assert_eq!(window.settle().state().open.document.source.name(), "duel.json");
}

#[test]
fn the_first_frame_does_not_wait_for_the_match() {
    let app = App::new(&egui::Context::default(), Launch::default(), None, None);
    assert!(matches!(app.stage, Stage::Starting(_)));
}

#[test]
fn an_unknown_setting_costs_only_itself() {
    let saved = r#"{"preferences":{"theme":"Light","tab":"Future","layers":["Routes","Future"],"seeds":7},
        "recent":["a.json"],"place":{"source":"Cloud"},"weights":{"turf":0.5}}"#;
    let Settings { preferences, recent, place, weights, .. } = Settings::from_json(saved, None);
    assert_eq!(
        (preferences.seeds, preferences.tab, preferences.layers),
        (7, Preferences::default().tab, [Layer::Routes].into())
    );
    assert_eq!((recent, place, weights.to_weights().turf), (vec!["a.json".into()], None, 0.5));
}

#[test]
fn the_released_settings_open_whole_with_their_unsaved_match() {
    let home = TempDir::new().unwrap();
    std::fs::copy(sample("duel.json"), home.path().join("unsaved-match")).unwrap();
    let window = Window::launch(
        Launch::default(),
        Some(include_str!("../../../tests/fixtures/settings.json")),
        home,
    );
    let state = window.state();
    let cursor = window.state().open.cursor();
    assert_eq!(
        (state.open.replay().names[Player::Blue].as_str(), cursor.side, cursor.turn.number()),
        ("classic", Player::Blue, 9)
    );
    assert_eq!(
        (
            state.what_if().values().to_weights().mate_range,
            state.preferences.tab,
            state.preferences.seeds
        ),
        (7, Some(Tab::Log), 40)
    );
}

#[test]
fn the_released_settings_with_a_bot_and_an_autosave_lose_no_field() {
    let text = include_str!("../../../tests/fixtures/settings-with-own-bot.json");
    let [released, kept] = [text, &Settings::from_json(text, None).into_json()]
        .map(|text| serde_json::from_str::<serde_json::Value>(text).unwrap());
    for (name, value) in released["preferences"].as_object().unwrap() {
        assert_eq!(&kept["preferences"][name], value, "{name}");
    }
    for name in ["place", "weights", "opponent_weights"] {
        assert_eq!(kept[name], released[name], "{name}");
    }
}
