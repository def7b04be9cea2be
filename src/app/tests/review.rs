//! From a lost match to a tested fix.

use egui::Key;

use super::Window;
use crate::analysis::review::moment::MomentKind;
use crate::app::action::Action;
use crate::app::model::dialog::NewMatch;
use crate::app::model::settings::Tab;
use crate::app::ui_command::UiCommand;
use crate::game::pac::Player;
use egui_kittest::kittest::Queryable;

#[test]
fn the_review_leads_from_a_mistake_to_its_better_line_and_to_a_weight_that_makes_the_move() {
    let mut window = Window::new();
    window.prefer(|preferences| preferences.analyses_unasked = true);
    let review = window.state().shown().review.answer.value.unwrap();
    assert!(!review.is_provisional && window.shows(&review.summary));

    let place =
        review.moments.iter().position(|moment| moment.kind() == MomentKind::Mistake).unwrap();
    let moment = &review.moments[place];
    let better = review.moments[place].better.unwrap();
    window.prefer(|preferences| preferences.tab = Some(Tab::Log));
    window.key(Key::End);
    for _ in 0..=place {
        window.key(Key::R);
    }
    assert!(window.shows(&review.summary));
    let state = window.state();
    assert_eq!((state.open.cursor().turn, state.open.cursor().pac), (moment.turn, moment.pac));
    assert!(window.scene().shows_better_move);
    assert!(state.shown().options()[1].action == better);
    assert!(window.shows("THESE DECIDE THIS MOVE"));

    window.prefer(|preferences| preferences.analyses_unasked = false);
    let line = window.key(Key::B).state().open.tree().branches()[0].name.clone();
    assert_eq!(line, format!("pac {} {better}", moment.pac.unwrap()));
    assert!(window.shows("This line forces that move"));
    let state = window.state();
    let pac = window.state().shown().selected_pac().unwrap();
    let routes = window.scene().routes;
    let played = routes.iter().find(|route| route.pac == pac.id && !route.is_alternative).unwrap();
    assert_eq!(played.cells[1], better.cells(&state.open.replay().maze, &pac)[0]);

    let button = format!("Make it {}…", window.key(Key::L).state().shown().deed(better));
    window.click(&button);
    window.harness.get_all_by_label("Apply").next().unwrap().click();
    let pac = window.settle().state().shown().selected_pac().unwrap();
    let command = window.command();
    assert!(better.is_made_by(&window.state().open.replay().maze, &pac, command));
}

#[test]
fn a_review_can_be_stopped_and_started_again_and_has_an_account() {
    let mut window = Window::new();
    window.send(Action::Do(UiCommand::Review)).harness.step();
    window.act(Action::StopReview);
    assert!(window.state().shown().review.answer.value.is_none_or(|review| review.is_provisional));
    assert!(
        !window
            .click("Start the review")
            .state()
            .shown()
            .review
            .answer
            .value
            .unwrap()
            .is_provisional
    );
    assert!(window.click("Breakdown").shows("empty steps"));
}

#[test]
fn the_win_chance_of_a_lost_match_ends_at_nothing() {
    let window = Window::new();
    let outline = &window.state().open.line().outline;
    let chances: Vec<f64> = outline.win_chances(Player::Red).map(|(_, chance)| chance).collect();
    assert_eq!(
        (chances.len(), chances.last()),
        (window.state().open.replay().turn_count() + 1, Some(&0.0))
    );
}

#[test]
fn the_themes_of_many_losses_lead_to_their_examples() {
    let mut window = Window::new();
    let players = ["classic", "champion"].map(str::to_owned);
    let form = NewMatch {
        seed: "1".to_owned(),
        count: 2,
        league: Default::default(),
        players,
        turn_ms: 50,
    };
    let ranking = window
        .act(Action::PlayNew(form))
        .click("Review the losses")
        .state()
        .library
        .losses
        .result();
    let ranking = ranking.unwrap().value.clone();
    let (index, moment) = &ranking.themes[0].examples[0];
    let name = &ranking.reviewed[*index].name;

    window
        .click(moment.theme.label())
        .click(&format!("{name}, turn {}: {}", moment.turn, moment.text));
    let state = window.state();
    assert_eq!(
        (&state.open.document.source.name(), state.open.cursor().turn, state.open.cursor().pac),
        (name, moment.turn, moment.pac)
    );
}
