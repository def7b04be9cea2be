//! Stepping, jumping, playing and asking why.

use std::collections::BTreeSet;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::Window;
use crate::app::action::Action;
use crate::app::model::document::source::Source;
use crate::app::model::scene::Presence;
use crate::app::model::settings::{Layer, Tab};
use crate::app::Launch;
use crate::game::cell::Pos;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::replay::samples::SAMPLES;

#[test]
fn the_first_launch_shows_the_first_sample_with_a_hint() {
    let mut window = Window::launch(Launch::default(), None, TempDir::new().unwrap());
    assert_eq!(window.state().open.cursor().turn, SAMPLES[0].turn);
    assert!(
        window.notice().starts_with("A sample freeze")
            && window.key(Key::Escape).notice().is_empty()
    );
}

#[test]
fn a_freeze_is_shown_with_its_reason() {
    let window = Window::new();
    assert!(window.shows("Pac 1 froze, for 2 turns") && window.shows("gave up a duel there"));
    assert!(window.shows("Enemy 2 beats it, and is too near"));
    assert!(window.shows("reproduces"));
    let maze = &window.state().open.study().tables.maze;
    let reasons = window.scene().reasons;
    let places: Vec<_> = reasons.causes.iter().map(|it| (it.cards[0], maze.pos(it.cell))).collect();
    assert_eq!(places, [(1, Pos { x: 17, y: 1 }), (2, Pos { x: 15, y: 6 })]);
    assert_eq!(reasons.barriers[0].cell, reasons.causes[0].cell);
}

#[test]
fn keys_buttons_and_the_timeline_move_through_the_match() {
    let mut window = Window::new();
    let turn = |window: &mut Window| window.state().open.cursor().turn.number();
    assert_eq!(turn(window.key(Key::ArrowRight)), 13);
    assert_eq!(turn(window.press(Modifiers::SHIFT, Key::ArrowLeft)), 3);
    assert_eq!(turn(window.key(Key::Home).key(Key::ArrowLeft)), 1);
    assert_eq!(turn(window.click("Next turn")), 2);
    assert_eq!(turn(window.key(Key::End)), 54);
    assert!(window.key(Key::ArrowRight).key(Key::ArrowRight).shows("Final position"));
    assert_eq!(turn(window.press(Modifiers::COMMAND, Key::G).submit("21")), 21);
    let timeline = window.harness.get_by_label("Timeline").rect();
    assert_eq!(turn(window.drag(timeline.center(), timeline.left_center())), 1);
    assert!(window.shows("Turn 1"));
}

#[test]
fn n_visits_every_incident_and_playback_stops_at_the_end() {
    let mut window = Window::new();
    let incidents: BTreeSet<Turn> =
        window.state().open.side().incidents.iter().map(|incident| incident.turn).collect();
    let count = window.state().open.side().incidents.len();
    assert_eq!(
        (0..count).map(|_| window.key(Key::N).state().open.cursor().turn).collect::<BTreeSet<_>>(),
        incidents
    );

    window
        .act(Action::GoTo(Turn::nearest(52)))
        .key(Key::Space)
        .run_until(|window| window.state().open.view.playback.is_none());
    assert!(window.state().open.is_at_final_position());
}

#[test]
fn the_truth_has_the_enemies_that_the_view_lacks() {
    let mut window = Window::new();
    window.act(Action::Open(Source::Sample("ambush.json".to_owned())));
    let enemies = |window: &mut Window, presence| {
        window
            .scene()
            .pacs
            .iter()
            .filter(|figure| (figure.player, figure.presence) == (Player::Blue, presence))
            .count()
    };
    let seen =
        enemies(&mut window, Presence::Solid) + enemies(&mut window, Presence::Guessed(None));
    let real = enemies(window.click("Truth"), Presence::Solid);
    assert!(seen < real);
    assert!(
        enemies(
            window.click("Your view").prefer(|preferences| preferences.toggle(Layer::Mistakes)),
            Presence::Hidden
        ) >= real - seen
    );
    assert_eq!(window.click("Enemy's").state().open.cursor().side, Player::Blue);
}

#[test]
fn a_click_on_a_cell_asks_why_not_there() {
    let mut window = Window::new();
    let point = window.on_board(Pos { x: 15, y: 6 });
    assert!(window.drag(point, point).shows("WHY NOT THERE?"));
    assert!(!window.key(Key::Escape).shows("WHY NOT"));
    assert_eq!(window.key(Key::Escape).state().open.cursor().pac, None);
    assert_eq!(window.key(Key::Num0).state().open.cursor().pac, Some(PacId::ALL[0]));
}

/// The harness fails on a missing glyph or an input with no name.
#[test]
fn every_page_and_form_draws_on_every_sample() {
    let mut window = Window::new();
    let layers = Layer::ALL.map(|(layer, ..)| layer).into();
    window.prefer(|preferences| preferences.layers = layers);
    for sample in SAMPLES {
        window.click("File").open_submenu("Samples").click(sample.title);
        assert_eq!(window.state().open.cursor().turn, sample.turn);
    }
    let pages = [
        ("Log", "STDERR"),
        ("Matches", "Open a folder"),
        ("Experiments", "Start test"),
        ("Sweep…", "Start sweep"),
        ("Field…", "hunter"),
    ];
    for (tab, text) in pages {
        assert!(window.click(tab).shows(text), "{tab}");
    }
    assert!(!window.shows("Notes") && !window.shows("Pins"), "an empty list has no tab");
    for (tab, text) in [(Tab::Notes, "Notes come back"), (Tab::Pins, "Press P")] {
        assert!(window.prefer(|preferences| preferences.tab = Some(tab)).shows(text), "{tab:?}");
    }
    for (key, text) in
        [(Key::Questionmark, "SYMBOLS"), (Key::M, "Note on turn"), (Key::P, "It must not give")]
    {
        assert!(window.key(key).shows(text), "{text}");
        assert!(!window.key(Key::Escape).shows(text), "{text}");
    }
}

#[test]
fn the_digit_keys_of_an_azerty_keyboard_select_pacs() {
    let mut window = Window::new();
    let event = Event::Key {
        key: Key::Quote,
        physical_key: Some(Key::Num4),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    assert_eq!(window.event(event).state().open.cursor().pac, Some(PacId::ALL[4]));
}

#[test]
fn an_idle_window_does_not_repaint() {
    let mut window = Window::new();
    window.harness.run_steps(60);
    assert!(!window.harness.ctx.has_requested_repaint());
}
