//! From a lost match to a tested fix.

use egui::Key;

use super::Window;
use crate::analysis::review::moment::MomentKind;
use crate::analysis::review::Effort;
use crate::analysis::tests::played;
use crate::app::action::Action;
use crate::app::model::settings::Tab;
use crate::app::ui_command::UiCommand;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use egui_kittest::kittest::Queryable;

/// A match file in which pac 0 walks into a predator, with enough pellets to win behind it.
fn suicide() -> String {
    let study = played(&["#............R p      .#"], &[["MOVE 0 14 0", "MOVE 0 14 0"]]);
    study.replay.to_file_text().unwrap()
}

#[test]
fn the_review_leads_from_a_mistake_to_its_better_line_and_to_a_weight_that_makes_the_move() {
    let mut window = Window::new();
    window.prefer(|preferences| preferences.analyses_unasked = true);
    let review = window.state().shown().review.answer.value.unwrap();
    assert!(review.is_finished && window.shows(&review.summary));

    let place =
        review.moments.iter().position(|moment| moment.kind == MomentKind::Mistake).unwrap();
    let moment = &review.moments[place];
    let better = review.moments[place].better().unwrap();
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
    window.act(Action::OpenPasted(suicide()));
    window.send(Action::Do(UiCommand::Review)).harness.step();
    let answer = window.act(Action::StopReview).state().shown().review.answer;
    // So small a match may be reviewed before the review is stopped.
    if !answer.is_complete {
        window.click("Start the review");
    }
    assert!(window.state().shown().review.answer.value.unwrap().is_finished);
    assert!(window.click("Breakdown").shows("empty steps"));
}

#[test]
fn a_price_is_the_same_on_the_curve_and_in_the_panel_and_a_playout_opens_as_a_line() {
    let mut window = Window::new();
    window.act(Action::OpenPasted(suicide())).act(Action::Do(UiCommand::Review)).key(Key::R);
    let state = window.state();
    let review = state.shown().review;
    assert_eq!(review.win_chances(&state.open)[0], (Turn::FIRST, 0.0));
    assert!(window.shows("Going left may have been better"));
    assert!(window.shows(&review.moments()[0].figure()));
    assert!(window.shows("That wins 100%, and the move played 0%."));

    let open = &window.click("Watch a playout").state().open;
    assert_eq!(open.tree().branches()[0].name, "a playout of pac 0 left");
    assert!(open.line().outline.margin(Player::Red) > 0);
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
    let folder = window.path("losses");
    std::fs::create_dir(&folder).unwrap();
    for name in ["one.json", "two.json"] {
        std::fs::write(folder.join(name), suicide()).unwrap();
    }
    window.type_path(&folder).click("Review the losses");
    let ranking = window.state().library.losses.result().unwrap().value.clone();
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
    let review = state.shown().review.answer.value.unwrap();
    assert_eq!(review.effort, Effort::Brief, "the ranking's review is shown, and not made again");
}
