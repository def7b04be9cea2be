//! Decisions from real matches whose sentences must name what really decided them.

use super::{classic_study, log_of, study_of, study_of_log};
use crate::analysis::explain::cause::Cause;
use crate::analysis::explain::explanation::{Question, Standing, TurnExplanation};
use crate::analysis::explain::verdict::{of_turn, Verdict};
use crate::analysis::study::Study;
use crate::bot::plan::decision::Rule;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;

fn champion_study(seed: i64) -> Study {
    study_of(["champion-1", "classic"], seed, Player::Red)
}

fn verdict(study: &Study, turn: usize, pac: usize) -> Verdict {
    of_turn(study, Turn::nearest(turn), PacId::ALL[pac]).unwrap()
}

#[test]
fn a_route_turned_down_for_its_danger_gives_the_chance_of_death() {
    let study = champion_study(4);
    let Verdict { headline, reason, .. } = verdict(&study, 25, 3);
    assert_eq!(
        [headline, reason.text],
        ["Pac 3 stayed", "Going up has a 98% chance of death against enemy 1."]
    );
    let places: Vec<String> =
        reason.cells.iter().map(|&cell| study.tables.maze.pos(cell).to_string()).collect();
    assert_eq!(places, ["(31,6)", "(31,8)"]);
}

#[test]
fn a_switch_made_for_a_kill_gives_the_chance_of_it() {
    let text = "Pac 0 switched to ROCK. SWITCH ROCK has a 94% chance to kill enemy 2.";
    assert_eq!(verdict(&champion_study(15), 43, 0).text(), text);
}

#[test]
fn putting_off_a_death_does_not_read_as_choosing_the_deadlier_move() {
    let text = "Enemy 1 could kill it this very turn after SPEED, but not after SWITCH SCISSORS, \
                though that leaves a 99% chance of a trap or an unseen killer.";
    assert_eq!(verdict(&champion_study(14), 1, 3).reason.text, text);
}

#[test]
fn a_short_step_names_the_danger_of_the_long_one() {
    let text =
        "Pac 3 went one cell down. Going down then right has a 12% chance of death against unseen enemy 1.";
    assert_eq!(verdict(&champion_study(10), 28, 3).text(), text);
}

#[test]
fn a_look_ahead_that_changed_nothing_describes_no_fight() {
    let (study, mut checked) = (champion_study(4), 0);
    for (turn, rerun) in study.reruns() {
        for decision in rerun
            .plan
            .decisions
            .iter()
            .filter(|decision| matches!(decision.rule, Rule::LookAhead(_)))
        {
            let (pac, best) = (decision.pac, decision.problem.best_route(&study.tables));
            if !pac.ability_ready() && !pac.is_fast() && decision.intended_walk() == best.cells {
                let text = of_turn(&study, turn, pac.id).unwrap().text();
                assert!(!text.contains("chance"), "turn {turn}: {text}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn a_chase_is_never_called_certain() {
    let study = study_of(["classic"; 2], 36, Player::Blue);
    let explanation =
        TurnExplanation::new(&study, &Question { turn: Turn::nearest(47), ..Question::default() });
    let text = "it expects to catch enemy 3 within 4 turns, and that cannot SWITCH for 4 turns; it may still get away";
    assert_eq!(explanation.unwrap().pac(PacId::ALL[1]).unwrap().evidence[0].text, text);
}

#[test]
fn a_team_mate_that_would_block_anyway_is_not_called_a_reservation() {
    let verdict = verdict(&classic_study(43), 38, 2);
    let text =
        "Going left would bump into pac 0, and going right is off limits after the duel there.";
    assert_eq!((verdict.cause, verdict.reason.text.as_str()), (Cause::MateInWay, text));
}

#[test]
fn the_last_turn_of_a_log_is_only_what_would_happen() {
    let study = study_of_log(&log_of(&classic_study(2)));
    let last = study.view_turns().len();
    assert!(verdict(&study, last - 1, 0).headline.starts_with("Pac 0 went"));
    assert!(verdict(&study, last, 0).headline.starts_with("Pac 0 would go"));
}

#[test]
fn for_another_bot_the_engine_gives_only_a_second_opinion() {
    let mut record = classic_study(2).replay.truth.as_ref().unwrap().record.clone();
    record.turns.iter_mut().for_each(|replies| replies[Player::Red].stderr.clear());
    let study = Study::new(record.rebuild().unwrap().into(), Player::Red);
    let explanation =
        TurnExplanation::new(&study, &Question { turn: Turn::nearest(2), ..Question::default() });
    let pac = &explanation.unwrap().pacs[0];
    assert_eq!((pac.standing, pac.happened.reason.text.as_str()), (Standing::SecondOpinion, ""));
    assert!(pac.would.as_ref().unwrap().headline.starts_with("Pac 0 would"));
}
