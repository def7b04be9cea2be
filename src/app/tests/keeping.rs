//! Whatever the user typed or played is on disk, or they are told before it goes.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Event, Key, ViewportEvent, ViewportId};

use super::{sample, Window};
use crate::app::action::Action;
use crate::app::model::dialog::FilePurpose;
use crate::app::model::document::annotations::LineId;
use crate::app::Launch;
use crate::game::turn::Turn;

impl Window {
    /// A window on a copy of a sample, and that copy.
    fn on_own_file() -> (Self, PathBuf) {
        let mut window = Self::new();
        let path = window.path("mine.json");
        fs::copy(sample("duel.json"), &path).unwrap();
        window.type_path(&path);
        (window, path)
    }

    /// Another window with the same configuration folder.
    fn second_window(&self, path: &Path) -> Self {
        let launch = Launch { files: vec![path.to_owned()], ..Launch::default() };
        Self::launch(launch, None, self.home.clone())
    }

    fn note(&mut self, turn: usize, text: &str) -> &mut Self {
        self.act(Action::GoTo(Turn::nearest(turn))).key(Key::M).submit(text)
    }

    fn notes(&self) -> Vec<&str> {
        let notes = &self.state().open.tree().annotations.notes;
        notes.iter().map(|note| note.text.as_str()).collect()
    }

    fn save_over(&mut self, name: &str) -> &mut Self {
        self.save_as(FilePurpose::SaveReplay, name).click("Replace")
    }

    fn break_autosave(&mut self) -> &mut Self {
        fs::write(self.path("autosave"), "a file where the folder should be").unwrap();
        self
    }

    pub(super) fn request_close(&mut self) -> &mut Self {
        let viewports = &mut self.harness.input_mut().viewports;
        viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        self.settle()
    }
}

#[test]
fn notes_come_back_with_their_match_and_a_deleted_one_does_not() {
    let (mut window, path) = Window::on_own_file();
    window.note(3, "saved").save_over("mine.json").note(5, "not saved");
    assert!(window.type_path(&sample("ambush.json")).notes().is_empty());
    assert_eq!(window.type_path(&path).notes(), ["saved", "not saved"]);

    window.note(3, " ").type_path(&sample("ambush.json"));
    assert_eq!(window.type_path(&path).notes(), ["not saved"]);
}

#[test]
fn an_old_autosave_does_not_hide_the_notes_of_a_newer_file() {
    let (mut window, path) = Window::on_own_file();
    window.note(3, "old").type_path(&sample("ambush.json"));
    let mut elsewhere = Window::new();
    elsewhere.type_path(&path).note(3, "new").note(7, "newer");
    elsewhere.act(Action::AskForPath(FilePurpose::SaveReplay)).submit(&path.display().to_string());
    elsewhere.click("Replace");

    assert_eq!(window.type_path(&path).notes(), ["new / old", "newer"]);
    window.save_over("mine.json");
    assert_eq!(Window::new().type_path(&path).notes(), ["new / old", "newer"]);
}

#[test]
fn two_windows_on_one_match_keep_the_notes_of_both() {
    let (mut first, path) = Window::on_own_file();
    first.note(1, "shared");
    let mut second = first.second_window(&path);
    second.note(2, "second");
    first.note(3, "first");
    drop(second);
    assert_eq!(first.restarted().notes(), ["shared", "second", "first"]);
}

#[test]
fn a_note_that_another_window_saves_arrives_in_this_one() {
    let (mut first, path) = Window::on_own_file();
    let mut second = first.second_window(&path);
    first.note(3, "first");
    second.note(2, "second").save_over("mine.json");
    first.run_until(|window| window.notes().len() == 2);
    assert_eq!(first.notes(), ["second", "first"]);
}

#[test]
fn the_notes_of_a_file_that_is_replaced_are_kept_under_recent_files() {
    let (mut window, path) = Window::on_own_file();
    window.note(3, "on the old match").save_over("mine.json");
    fs::copy(sample("ambush.json"), &path).unwrap();
    window.run_until(|window| window.notice().contains("held another match"));
    assert!(window.notes().is_empty());
    let copy = window.state().library.recent[0].clone();
    assert_eq!(window.type_path(&copy).notes(), ["on the old match"]);
}

#[test]
fn saved_notes_outlive_a_rewrite_of_the_file_with_the_plain_match() {
    let (mut window, path) = Window::on_own_file();
    let plain = fs::read(&path).unwrap();
    window.note(3, "saved").save_over("mine.json");
    fs::write(&path, plain).unwrap();
    window.run_until(|window| window.state().open.document.in_source.notes.is_empty());
    window.settle();
    assert_eq!(window.restarted().notes(), ["saved"]);
}

#[test]
fn the_notes_of_a_file_that_was_replaced_while_closed_are_kept_too() {
    let (mut window, path) = Window::on_own_file();
    window.note(3, "on the old match").type_path(&sample("freeze.json"));
    fs::copy(sample("ambush.json"), &path).unwrap();
    assert!(window.type_path(&path).notice().contains("held another match"));
    let copy = window.state().library.recent[1].clone();
    assert_eq!(window.type_path(&copy).notes(), ["on the old match"]);
}

#[test]
fn work_that_cannot_be_written_is_not_dropped_unasked() {
    let mut window = Window::new();
    window.break_autosave().note(3, "precious");
    assert!(window.notice().contains("no copy on disk") && window.shows("not on disk"));

    assert!(window.request_close().shows("Your work on this match is not on disk"));
    assert!(window.click("Cancel").type_path(&sample("duel.json")).shows("Lose it"));
    assert_eq!(window.click("Cancel").notes(), ["precious"]);

    window.save_as(FilePurpose::SaveReplay, "kept.json").type_path(&sample("duel.json"));
    assert_eq!(window.state().open.document.source.name(), "duel.json");
}

#[test]
fn a_paste_that_cannot_be_written_is_not_dropped_unasked() {
    let mut window = Window::new();
    let log = fs::read_to_string(sample("reserved.log")).unwrap();
    assert!(window.break_autosave().event(Event::Paste(log)).notice().contains("no copy on disk"));
    window.type_path(&sample("duel.json"));
    window.click("Lose it");
    assert_eq!(window.state().open.document.source.name(), "duel.json");
}

#[test]
fn a_note_that_is_being_typed_is_kept_on_quitting() {
    let mut window = Window::new();
    window.key(Key::M).event(Event::Text("half a thought".to_owned())).request_close();
    assert_eq!(window.restarted().notes(), ["half a thought"]);
}

#[test]
fn deleting_a_parent_line_keeps_the_notes_on_turns_that_another_line_shares() {
    let mut window = Window::new();
    window.set_weight("predator_3", 0.0).play_on_from(12);
    window.note(5, "before").note(15, "shared with the child").note(30, "its own");
    window.set_weight("mate_range", 9.0).play_on_from(20).act(Action::DeleteLine(LineId(1)));

    let notes = &window.state().open.tree().annotations.notes;
    let places: Vec<_> = notes.iter().map(|note| (note.line, note.turn.number())).collect();
    assert_eq!(places, [(LineId::ORIGINAL, 5), (LineId(2), 15)]);
    assert!(window.notice().contains("1 note"));
}

#[test]
fn a_restart_comes_back_to_the_same_line() {
    let mut window = Window::new();
    window.set_weight("predator_3", 0.0).play_on_from(12).act(Action::GoTo(Turn::nearest(14)));
    let cursor = window.state().open.cursor();
    assert_eq!(cursor.line, LineId(1));
    assert_eq!(window.restarted().state().open.cursor(), cursor);
}

#[test]
fn a_form_acts_on_the_turn_on_which_it_was_opened() {
    let mut window = Window::new();
    window.key(Key::Home).key(Key::Space).key(Key::P);
    let turn = window.state().open.cursor().turn;
    window.harness.run_steps(40);
    assert_eq!(window.key(Key::Enter).state().setup.pins.pins[0].turn(), turn);
}

#[cfg(unix)]
#[test]
fn a_log_is_followed_behind_a_link_and_in_a_folder_that_is_made_again() {
    let mut window = Window::new();
    let log = fs::read_to_string(sample("reserved.log")).unwrap();
    let folder = window.path("build");
    let write_turns = |turns: usize| {
        fs::create_dir_all(&folder).unwrap();
        let text: String = log.split_inclusive('\n').take(1 + turns).collect();
        fs::write(folder.join("bot.log"), text).unwrap();
    };
    write_turns(3);
    let link = window.path("link.log");
    std::os::unix::fs::symlink(folder.join("bot.log"), &link).unwrap();
    window.type_path(&link);

    write_turns(5);
    window.run_until(|window| window.state().open.replay().turn_count() == 5);
    fs::remove_dir_all(&folder).unwrap();
    write_turns(7);
    window.run_until(|window| window.state().open.replay().turn_count() == 7);
}
