//! A forced move lasts as long as its description says.

use super::scene::Scene;
use crate::bot::forced_move::{ForcedMove, Move};
use crate::game::command::answer_line;
use crate::game::pac::{PacId, PerPlayer, Player};

/// The column of pac 0 after each of `turns` turns.
fn columns(scene: Scene, wanted: &str, turns: usize) -> Vec<usize> {
    let mut played = scene.start();
    let mut forced = ForcedMove::new(PacId::ALL[0], wanted.parse().unwrap());
    let play = |_| {
        let bot = &mut played.bot;
        let game = &mut played.game;
        forced.steer(
            &bot.memory.tables,
            &game.observe(Player::Red),
            Some(&played.plan),
            &mut bot.sent,
        );
        let answer = answer_line([PacId::ALL[0]].into_iter(), &bot.sent);
        game.play_turn(PerPlayer([Some(&answer), Some("")]));
        played.plan = bot.play(&game.observe(Player::Red));
        game.maze().pos(bot.memory.pacs[0].cell).x
    };
    (0..turns).map(play).collect()
}

#[test]
fn a_direction_lasts_to_the_next_junction_and_a_command_for_one_turn() {
    let scene = || Scene::new(&["#     R....#r#", "### ##########"]);
    assert_eq!(columns(scene(), "left", 4), [5, 4, 3, 4]);
    assert_eq!(columns(scene(), "MOVE 1 0", 2), [5, 6]);
    assert_eq!(columns(scene(), "wait", 2), [6, 7]);
}

#[test]
fn a_fast_pac_takes_its_second_step_past_the_junction() {
    assert_eq!(
        columns(Scene::new(&["#..   R.#r#", "### #######"]).mine(0, 5, 9), "left", 2),
        [4, 2]
    );
}

#[test]
fn a_pac_that_sees_an_enemy_near_is_let_go() {
    assert_eq!(columns(Scene::new(&["#p     R....#"]), "left", 3), [6, 5, 6]);
}

#[test]
fn a_move_reads_as_it_is_written_and_says_why_it_cannot_be_made() {
    for text in ["left", "down", "WAIT", "MOVE 3 4", "SPEED", "SWITCH ROCK"] {
        assert_eq!(format!(" {} ", text.to_uppercase()).parse::<Move>().unwrap().to_string(), text);
    }
    assert!("north".parse::<Move>().unwrap_err().0.contains("left, right, up, down"));
    let played = Scene::new(&["#R.r#"]).start();
    let check =
        |text: &str| text.parse::<Move>().unwrap().check(played.game.maze(), &played.pac(0).pac);
    assert_eq!(check("right"), Ok(()));
    assert_eq!(check("left").unwrap_err().0, "pac 0 cannot go left: there is a wall");
    assert_eq!(check("SPEED").unwrap_err().0, "pac 0 cannot SPEED: its cooldown is 9");
}
