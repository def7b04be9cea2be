//! The tree of lines: playing on, comparing, renaming, deleting, and notes.

use std::path::PathBuf;

use egui::{Key, Modifiers};

use super::{sample, Window};
use crate::app::action::Action;
use crate::app::model::dialog::FilePurpose;
use crate::app::model::document::annotations::LineId;
use crate::app::model::document::source::Source;
use crate::app::ui_command::UiCommand;
use crate::game::turn::Turn;

impl Window {
    pub(super) fn play_on_from(&mut self, turn: usize) -> &mut Self {
        self.act(Action::GoTo(Turn::nearest(turn))).key(Key::B)
    }

    fn autosave(&self) -> PathBuf {
        self.state().open.document.autosave_path.clone().unwrap()
    }

    /// Each branch's name, the name of its parent, and its fork turn.
    pub(super) fn branches(&self) -> Vec<(&str, &str, usize)> {
        let tree = self.state().open.tree();
        tree.branches()
            .iter()
            .map(|branch| {
                (branch.name.as_str(), tree.line_name(branch.parent), branch.fork_turn.number())
            })
            .collect()
    }
}

#[test]
fn playing_on_with_nothing_edited_repeats_the_match() {
    let mut window = Window::new();
    assert!(window.key(Key::B).shows("no change: lost 113 : 115") && window.shows("reproduces"));
}

#[test]
fn each_line_forks_from_the_line_that_owns_its_position_and_none_is_replaced() {
    let mut window = Window::new();
    let original = window.state().open.replay().to_file_text().unwrap();
    window.set_weight("predator_3", 0.0).play_on_from(12);
    assert_eq!(window.obstacle(UiCommand::Test), None, "on its line, an edit is still an edit");
    window.set_weight("mate_range", 9.0).play_on_from(20).play_on_from(5);
    let expected = [
        ("predator_3 0", "Original", 12),
        ("mate_range 9", "predator_3 0", 20),
        ("mate_range 9, predator_3 0", "Original", 5),
    ];
    assert_eq!(window.branches(), expected);

    let tree = window.state().open.tree();
    assert_eq!(tree.original.replay.to_file_text().unwrap(), original);
    assert_eq!(
        tree.branches()[1].line.record().fork.unwrap().original_scores,
        tree.branches()[0].line.outline.scores
    );
}

#[test]
fn playing_on_from_an_autosaved_file_leaves_that_file_alone() {
    let mut window = Window::new();
    let copy = window.set_weight("predator_3", 0.0).key(Key::B).autosave();
    let text = std::fs::read_to_string(&copy).unwrap();
    window.act(Action::Open(Source::file(&copy))).set_weight("mate_range", 9.0).play_on_from(12);
    assert_ne!(window.autosave(), copy);
    assert_eq!(std::fs::read_to_string(&copy).unwrap(), text);
}

#[test]
fn a_line_that_finishes_late_is_not_given_to_the_next_match() {
    let mut window = Window::new();
    let opened = window.opening(&sample("duel.json"));
    window.send(Action::Do(UiCommand::PlayOn)).act(opened);
    assert_eq!(
        (window.state().open.document.source.name().as_str(), window.branches()),
        ("duel.json", vec![])
    );
}

#[test]
fn a_line_that_cannot_be_autosaved_is_kept_with_a_warning() {
    let mut window = Window::new();
    std::fs::write(window.path("autosave"), "a file where the folder should be").unwrap();
    assert_eq!(window.key(Key::B).branches().len(), 1);
    assert!(window.notice().contains("no copy on disk"), "{}", window.notice());
}

#[test]
fn lines_are_compared_renamed_and_deleted_with_undo() {
    let mut window = Window::new();
    window
        .set_weight("predator_3", 0.0)
        .play_on_from(12)
        .set_weight("mate_range", 9.0)
        .play_on_from(20);
    window.act(Action::CompareLine(Some(LineId::ORIGINAL)));
    assert!(window.shows("Compared line"));
    assert!(!window.key(Key::V).shows("Compared line"));

    window.click("Lines 2").click("Rename").submit("wider").act(Action::DeleteLine(LineId(1)));
    assert_eq!(window.branches(), [("predator_3 0, then wider on turn 20", "Original", 12)]);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(
        window.branches(),
        [("predator_3 0", "Original", 12), ("wider", "predator_3 0", 20)]
    );
    assert_eq!(window.key(Key::L).state().open.cursor().line, LineId::ORIGINAL);
}

#[test]
fn a_note_is_listed_and_leads_to_its_turn() {
    let mut window = Window::new();
    window.key(Key::M).submit("why not down?").key(Key::Home);
    assert_eq!(window.click("why not down?").state().open.cursor().turn.number(), 12);
    assert!(!window
        .key(Key::M)
        .press(Modifiers::COMMAND, Key::A)
        .key(Key::Delete)
        .key(Key::Enter)
        .shows("why not down?"));
}

#[test]
fn a_saved_match_keeps_its_lines_notes_and_edits_and_a_plain_one_stays_plain() {
    let mut window = Window::new();
    window.save_as(FilePurpose::SaveReplay, "plain.json");
    let [saved, original] = [window.path("plain.json"), sample("freeze.json")].map(std::fs::read);
    assert!(saved.unwrap() == original.unwrap());

    window.set_weight("predator_3", 0.0).play_on_from(12).key(Key::M).submit("free at last");
    let path = window.path("tree.json");
    let scores = window.state().open.replay().scores();
    window.save_as(FilePurpose::SaveReplay, "tree.json");

    let mut other = Window::new();
    assert_eq!(other.type_path(&path).branches(), [("predator_3 0", "Original", 12)]);
    let state = other.state();
    assert_eq!(state.open.tree().branches()[0].line.outline.scores, scores);
    assert_eq!(
        (
            state.open.tree().annotations.notes[0].text.as_str(),
            state.what_if().has_edited_weights()
        ),
        ("free at last", true)
    );
}

#[test]
fn lines_come_back_after_a_restart() {
    let mut window = Window::new();
    window.set_weight("predator_3", 0.0).play_on_from(12);
    assert_eq!(window.restarted().branches(), [("predator_3 0", "Original", 12)]);
}

#[test]
fn only_the_lines_in_use_are_studied() {
    let mut window = Window::new();
    for turn in 40..48 {
        window.play_on_from(turn);
    }
    let studied = |window: &Window| {
        let tree = window.state().open.tree();
        tree.line_ids().filter(|&id| tree.handle(id).if_studied().is_some()).count()
    };
    assert_eq!(studied(&window), 5, "the original and the last four");

    let mut window = window.restarted();
    assert_eq!(studied(&window), 2, "the original and the one shown");
    window.act(Action::ShowLine(LineId(2), Some(Turn::nearest(41))));
    assert_eq!(window.state().open.line().fork().unwrap().turn.number(), 41);
    assert_eq!(window.state().open.cursor().turn.number(), 41);
}
