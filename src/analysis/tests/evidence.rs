//! The evidence that is shown agrees with the engine and with the referee, on every turn of real
//! matches.

use super::{classic_study, log_of, study_of, study_of_log};
use crate::analysis::activity::{lanes, Activity};
use crate::analysis::explain::explanation::{Question, TurnExplanation};
use crate::analysis::explain::fight_matrix::Outcomes;
use crate::analysis::explain::search_layer::SearchLayer;
use crate::analysis::study::Study;
use crate::analysis::trails::{meals, Trails};
use crate::game::pac::{PacRef, Player};
use crate::game::turn::Turn;

fn explanations(study: &Study) -> impl Iterator<Item = (Turn, TurnExplanation)> + '_ {
    let explain =
        |turn| TurnExplanation::new(study, &Question { turn, ..Question::default() }).unwrap();
    study.replay.turns().map(move |turn| (turn, explain(turn)))
}

fn champion_study() -> Study {
    study_of(["champion-1", "classic"], 4, Player::Red)
}

#[test]
fn the_terms_between_two_options_add_up_to_the_difference_of_their_scores() {
    for study in [champion_study(), classic_study(36)] {
        for pac in explanations(&study).flat_map(|(_, explanation)| explanation.pacs) {
            let chosen = pac.options[0].valuation.as_ref().unwrap();
            assert_eq!(
                pac.options.iter().map(|option| option.is_chosen).rposition(|is| is),
                Some(0)
            );
            assert_eq!(chosen.command, pac.command);
            for comparison in pac.options.iter().filter_map(|option| pac.compare(option)) {
                let sum: f64 = comparison.terms.iter().map(|term| term.1).sum();
                let size = 1.0 + chosen.score.abs() + comparison.margin.abs();
                assert!((sum - comparison.margin).abs() < 1e-12 * size, "{comparison:?}");
                assert!(comparison.margin >= 0.0 || pac.rule != "follow the route");
            }
            let text = pac.happened.text();
            assert!(!text.contains(|c: char| c == '(' && !text.contains('%')), "{text}");
        }
    }
}

#[test]
fn the_matrix_gives_the_engine_s_own_odds() {
    let (study, mut rows) = (champion_study(), 0);
    let trap_gain = study.weights_at(Turn::FIRST).trap_gain;
    for fight in explanations(&study).flat_map(|(_, turn)| turn.pacs).filter_map(|pac| pac.fight) {
        for (row, command) in fight.commands.iter().enumerate() {
            let expected = |part: &dyn Fn(&Outcomes) -> f64| -> f64 {
                let replies = fight.enemies.iter().flat_map(|enemy| &enemy.replies);
                replies.map(|reply| reply.chance * part(&reply.outcomes[row])).sum()
            };
            assert!(
                (expected(&|end| end.kills + trap_gain * end.traps) - command.odds.kill).abs()
                    < 1e-9
            );
            assert!((expected(&|end| end.blocked) - command.odds.blocked).abs() < 1e-9);
            rows += 1;
        }
    }
    assert!(rows > 100);
}

#[test]
fn every_living_enemy_is_guessed_at_and_mostly_near_where_it_is() {
    let (study, mut near, mut hidden) = (champion_study(), 0, 0);
    for (turn, explanation) in explanations(&study) {
        let board = study.replay.true_turn(turn).unwrap().game.board();
        assert_eq!(
            explanation.enemies.len(),
            board.teams[Player::Blue].iter().filter(|pac| pac.is_alive()).count()
        );
        assert_eq!(explanation.order.len(), explanation.pacs.len());
        for guess in explanation.enemies {
            let real = board.pac(PacRef { player: Player::Blue, id: guess.id }).unwrap();
            assert_eq!(guess.in_sight, guess.last_seen == Some((turn, real)));
            hidden += usize::from(!guess.in_sight);
            near += usize::from(
                !guess.in_sight && study.tables.distance(guess.places[0].0, real.cell) <= 2,
            );
        }
    }
    assert!(2 * near > hidden, "{near} of {hidden}");
}

#[test]
fn the_search_layer_peaks_on_the_chosen_route() {
    let study = classic_study(2);
    let decision = &study.rerun(Turn::nearest(5)).unwrap().plan.decisions[0];
    let (layer, best) = (SearchLayer::new(&study.tables, decision), decision.route.score);
    assert!(decision
        .route
        .cells
        .iter()
        .all(|&cell| cell == decision.pac.cell || layer.best_through[cell] == Some(best)));
    assert!(layer.best_through.iter().flatten().all(|&score| score <= best));
    assert!(
        !layer.runners_up.is_empty()
            && layer.runners_up.iter().all(|route| *route != decision.route)
    );
    assert!(0 < layer.walks_tried && layer.walks_tried < layer.walks_pruned);
}

#[test]
fn trails_and_lanes_account_for_every_point_with_or_without_the_truth() {
    let study = classic_study(42);
    let log = study_of_log(&log_of(&study));
    let points = |study: &Study| -> u16 {
        let eaten = Trails::new(study).eaten;
        eaten
            .iter()
            .flatten()
            .filter(|meal| meal.pac.player == Player::Red)
            .map(|meal| u16::from(meal.points))
            .sum()
    };
    assert_eq!(
        [points(&study), points(&log)],
        [&study, &log].map(|study| study.replay.scores()[Player::Red])
    );
    let lane = lanes(&study, &[]).remove(2).turns;
    use Activity::{Ability, Dead, Eating, Trouble};
    assert_eq!(lane[..5], [Ability, Eating, Eating, Trouble, Dead]);
    assert_eq!(
        meals(&log, Turn::nearest(4))
            .iter()
            .filter(|meal| meal.points == 10 && meal.pac.id.index() == 2)
            .count(),
        1
    );
}
