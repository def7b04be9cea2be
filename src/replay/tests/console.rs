//! Pastes from the site's console.

use super::example_match::{
    console, inputs, open_all, open_one, problems, record, refusal, truth, TURNS,
};
use crate::bot::io::debug_log::Detail;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::{Match, Reply};
use crate::replay::samples::SAMPLES;
use crate::replay::Replay;

/// The paste of a bot that echoes its input, and then prints numbers that look like a frame
/// counter.
fn echoing(replay: &Replay, owner: Player) -> String {
    console(replay, |index, player| {
        let maze = if index == 0 { replay.maze.to_input() } else { String::new() };
        let input =
            maze + &replay.observation(player, Turn::from_index(index))?.to_input(&replay.maze);
        let echo: String = input.lines().map(|line| format!("[in] {line}\n")).collect();
        let crashes = replay.view_turn(player, Turn::from_index(index))?.answer.is_none();
        (player == owner)
            .then(|| echo + if crashes { "TypeError: no plan\nat line 85\n" } else { "3\n7\n" })
    })
}

fn assert_same_game(read: &Replay, real: &Replay) {
    let boards = |replay: &Replay| -> Vec<_> {
        let truth = replay.truth.as_ref().unwrap();
        truth
            .turns
            .iter()
            .map(|turn| &turn.game)
            .chain([&truth.end])
            .map(|game| game.board().clone())
            .collect()
    };
    assert_eq!(
        (boards(read), &read.names, inputs(read)),
        (boards(real), &real.names, inputs(real))
    );
}

fn with_record(edit: impl FnOnce(&mut Match)) -> Replay {
    let mut record = record(Detail::Off, League::Silver);
    edit(&mut record);
    record.rebuild().unwrap()
}

#[test]
fn a_paste_gives_the_whole_match_in_every_league_and_is_saved_whole() {
    for (league, owner) in League::ALL.into_iter().zip(Player::BOTH.into_iter().cycle()) {
        let real = record(Detail::Off, league).rebuild().unwrap();
        let read = open_one(&echoing(&real, owner));
        assert_same_game(&read, &real);
        assert_eq!((read.home_side(), problems(&read)), (owner, vec![]));

        let saved = read.to_file_text().unwrap();
        assert!(saved.starts_with(r#"{"pacscope":"match","format":2,"start":"#));
        assert_same_game(&open_one(&saved), &real);
        assert_eq!(open_one(&saved).home_side(), owner);
    }
}

#[test]
fn whether_the_dead_are_listed_tells_the_league() {
    let mut record = SAMPLES
        .iter()
        .find(|sample| sample.file_name == "ambush.json")
        .unwrap()
        .open()
        .unwrap()
        .truth
        .unwrap()
        .record;
    record.names = truth().names;
    for league in [League::Bronze, League::Silver] {
        let real = Match { league, ..record.clone() }.rebuild().unwrap();
        let read = open_one(&echoing(&real, Player::Red));
        assert_same_game(&read, &real);
        assert_eq!(read.truth.unwrap().record.league, league);
    }
}

#[test]
fn a_crashed_bot_has_its_exception_and_not_its_opponent_s_answer() {
    for owner in Player::BOTH {
        let real = with_record(|record| {
            record.turns[TURNS - 1] =
                PerPlayer::by_side(owner, Reply::default(), Reply::saying("MOVE 0 1 1"));
        });
        let read = open_one(&echoing(&real, owner));
        assert_same_game(&read, &real);
        assert_eq!(read.view_turn(owner, read.last_turn()).unwrap().answer, None);
        assert_eq!(read.why_out(owner).unwrap(), "crashed (TypeError: no plan)");
    }
    assert_eq!(
        open_one(&echoing(&truth(), Player::Blue)).why_out(Player::Red).unwrap(),
        "timed out"
    );
}

#[test]
fn french_headings_are_read_whatever_the_summary_s_is() {
    let french = echoing(&truth(), Player::Blue)
        .replace("Standard Error Stream:", "Sortie d'erreur\u{a0}:")
        .replace("Standard Output Stream:", "Sortie standard :");
    for heading in ["Résumé du jeu :", "Bilan :"] {
        assert_same_game(&open_one(&french.replace("Game Summary:", heading)), &truth());
    }
}

#[test]
fn a_first_answer_above_the_selection_is_taken_from_the_summary() {
    let text = echoing(&truth(), Player::Blue);
    let read = open_one(&text[text.find("[in]").unwrap()..]);
    assert_same_game(&read, &truth());
    assert_eq!(
        problems(&read),
        ["the paste lacks player 0's first answer, so it is taken from the summary"]
    );
}

#[test]
fn a_paste_that_stops_within_a_turn_keeps_its_input_and_blames_nobody() {
    let text = echoing(&truth(), Player::Red);
    let fourth_answer = text.match_indices("Standard Output Stream:\n").nth(6).unwrap().0;
    for extra in [0, 24, 27] {
        let pasted = open_one(&text[..fourth_answer + extra]);
        for read in [open_one(&pasted.to_file_text().unwrap()), pasted] {
            assert_eq!(inputs(&read), inputs(&truth())[..4]);
            assert_eq!(problems(&read), ["the answers stop after turn 3, before the game ends"]);
            assert!(
                read.why_out(Player::Red).is_none() && read.true_turn(read.last_turn()).is_none()
            );
            assert_eq!(read.view_turn(Player::Red, read.last_turn()).unwrap().orders, None);
        }
    }
}

#[test]
fn a_paste_that_the_referee_disagrees_with_gives_only_its_owner_s_view() {
    let real = truth();
    let rival_s = real.view_turn(Player::Blue, Turn::FIRST).unwrap().answer.as_ref().unwrap();
    let text = echoing(&real, Player::Red).replacen(
        &format!("400\nStandard Output Stream:\n{rival_s}"),
        "400\nStandard Output Stream:\nWAIT 0",
        1,
    );
    let read = open_one(&text);
    assert!(read.truth.is_none() && read.sides().eq([Player::Red]));
    assert!(problems(&read)[0]
        .starts_with("nothing behind the fog is known: the referee's game differs"));
    let answers = |replay: &Replay| -> Vec<_> {
        replay
            .turns()
            .map(|turn| replay.view_turn(Player::Red, turn).unwrap().answer.clone())
            .collect()
    };
    assert_eq!(
        (answers(&read), read.scores(), &read.names),
        (answers(&real), real.scores(), &real.names)
    );
    assert_eq!(
        (
            read.forfeit(Player::Red).map(|forfeit| forfeit.to_string()),
            read.to_file_text().unwrap()
        ),
        (Some("crashed (TypeError: no plan)".into()), text)
    );
}

#[test]
fn the_summary_s_final_score_stands_and_a_difference_is_reported() {
    let score = truth().scores()[Player::Blue];
    let read =
        open_one(&echoing(&truth(), Player::Red).replace(&format!("with {score} "), "with 999 "));
    assert_eq!(read.scores()[Player::Blue], 999);
    assert!(problems(&read)[0].ends_with(&format!(" : {score}")));
}

#[test]
fn a_paste_in_which_both_sides_log_is_one_match_with_both_sides_plans() {
    let (real, record) = (truth(), record(Detail::Compact, League::Silver));
    let read =
        open_one(&console(&real, |index, player| Some(record.turns[index][player].stderr.clone())));
    assert_eq!(read.truth.unwrap().record.turns, record.turns);
    assert!(
        refusal(&console(&real, |_, _| None)).contains("neither debug records nor echoed input")
    );
}

#[test]
fn pastes_one_after_another_are_told_apart_even_without_their_first_heading() {
    let [red, blue] = Player::BOTH.map(|owner| echoing(&truth(), owner));
    let matches = open_all(&[&red, &blue, &red[red.find("[in]").unwrap()..]].concat());
    assert_eq!(matches.len(), 3);
    matches.iter().for_each(|read| assert_same_game(read.as_ref().unwrap(), &truth()));
}
