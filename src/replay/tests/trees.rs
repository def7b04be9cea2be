//! Matches with edited positions, and files that keep a match with its lines.

use super::corruption::corrupt;
use super::example_match::{
    inputs, log, open_all, open_one, problems, record, refusal, truth, TURNS,
};
use crate::bot::io::debug_log::Detail;
use crate::game::league::League;
use crate::game::pac::{Pac, PacId, PacType, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::{Match, Reply};
use crate::replay::position_edit::{Contents, PositionEdit, TurnEdits};
use crate::replay::read::open::ReplayFile;
use crate::replay::tree_file::{Note, PositionEdits, TreeFile, WeightValues};
use crate::replay::Replay;
use crate::support::progress::Progress;

const THIRD: Turn = Turn::nearest(3);

/// `parent` up to `turn`, then `edits` by player 1, and then a turn that player 0 answers with `line` and a timeout.
fn line_from(parent: &Replay, turn: Turn, edits: &[PositionEdit], line: &str) -> Match {
    let mut record = parent.truth.as_ref().unwrap().record.up_to(turn);
    record.edits.extend(
        (!edits.is_empty()).then(|| TurnEdits::new(&parent.maze, turn, Player::Blue, edits)),
    );
    record.turns.extend(
        [Reply::saying(line), Reply::default()].map(|red| PerPlayer([red, Reply::saying("")])),
    );
    record
}

fn teams(replay: &Replay, turn: Turn) -> PerPlayer<Vec<Pac>> {
    replay.true_turn(turn).unwrap().game.board().teams.clone()
}

fn example_tree() -> (TreeFile, Vec<Match>) {
    let original = record(Detail::Off, League::Silver).rebuild().unwrap();
    let first =
        line_from(&original, THIRD, &[PositionEdit::RemoveEnemy(PacId::ALL[1])], "MOVE 0 1 1");
    let second = line_from(&first.clone().rebuild().unwrap(), THIRD.next(), &[], "MOVE 2 1 1");
    let mut tree = TreeFile::new(&original).unwrap();
    assert_eq!(
        tree.add_line("no \"1\"\n".into(), 0, &first, [("fear".into(), 0.1)].into()).unwrap(),
        1
    );
    assert_eq!(tree.add_line("左".into(), 1, &second, WeightValues::new()).unwrap(), 2);
    tree.notes.push(Note {
        line: 2,
        turn: THIRD,
        text: "here\u{a0}it {\"pacscope\": fails".into(),
    });
    tree.weight_edits.insert("predator_1".into(), -0.025);
    let edits = TurnEdits::new(
        &original.maze,
        THIRD,
        Player::Red,
        &[PositionEdit::Mine(teams(&original, THIRD)[Player::Red][0])],
    );
    tree.position_edits.push(PositionEdits { line: 0, edits });
    (tree, vec![original.truth.unwrap().record, first, second])
}

fn read_tree(text: &str) -> Option<TreeFile> {
    ReplayFile::from_text(text.to_owned(), None, &Progress::default()).ok()?.tree().cloned()
}

#[test]
fn a_match_with_an_edited_position_rebuilds_saves_and_opens() {
    let original = truth();
    let PerPlayer([red, blue]) = teams(&original, THIRD);
    let moved = Pac { cell: red[1].cell, kind: PacType::Paper, boost: 2, ..blue[0] };
    let edits = [
        PositionEdit::RemoveEnemy(red[1].id),
        PositionEdit::Mine(moved),
        PositionEdit::Contents(blue[0].cell, Contents::SuperPellet),
    ];
    let text = line_from(&original, THIRD, &edits, "").to_json().unwrap();
    assert!(text.starts_with(r#"{"pacscope":"match","format":2,"seed":"#));
    let edited = open_one(&text);
    assert_eq!(teams(&edited, Turn::nearest(2)), teams(&original, Turn::nearest(2)));
    let PerPlayer([new_red, new_blue]) = teams(&edited, THIRD);
    assert_eq!((new_red[1].kind, new_blue[0]), (PacType::Dead, moved));
    assert!(edited.observation(Player::Red, THIRD).unwrap().supers.contains(&blue[0].cell));
    assert_eq!(edited.view_turn(Player::Blue, THIRD).unwrap().edits, edits);

    let back = Pac { cell: blue[0].cell, ..red[1] };
    let revived =
        line_from(&edited, THIRD.next(), &[PositionEdit::Enemy(back)], "").rebuild().unwrap();
    assert_eq!(teams(&revived, THIRD.next())[Player::Red][1], back);
    assert!(line_from(&edited, Turn::nearest(2), &[], "").edits.is_empty());
}

#[test]
fn a_position_that_no_game_can_have_is_refused_with_the_cause() {
    let error = |original: &Replay, edits: &[PositionEdit]| {
        format!("{:#}", line_from(original, THIRD, edits, "").rebuild().map(drop).unwrap_err())
    };
    let original = truth();
    let PerPlayer([red, blue]) = teams(&original, THIRD);
    for (edits, cause) in [
        (
            vec![PositionEdit::Mine(Pac { cell: red[0].cell, ..blue[1] })],
            "0's pac 0 and player 1's pac 1 would both",
        ),
        (vec![PositionEdit::Contents(red[0].cell, Contents::Pellet)], "so no pellet can lie there"),
        (vec![PositionEdit::Mine(Pac { boost: 6, ..blue[0] })], "a boost lasts at most 5"),
        (PacId::ALL.map(PositionEdit::RemoveEnemy).into(), "player 0 would have no pac left"),
    ] {
        assert!(error(&original, &edits).contains(cause), "{cause}");
    }
    let wood = record(Detail::Off, League::Wood2).rebuild().unwrap();
    let enemy = teams(&wood, THIRD)[Player::Red][0];
    assert!(error(&wood, &[PositionEdit::Enemy(Pac { id: PacId::ALL[1], ..enemy })])
        .contains("has no pac 1"));
    assert!(error(&wood, &[PositionEdit::Enemy(Pac { kind: PacType::Rock, ..enemy })])
        .contains("in this league"));
}

#[test]
fn a_tree_opens_whole_and_its_lines_are_the_file_s_matches() {
    let (tree, records) = example_tree();
    let text = tree.to_file_text().unwrap();
    assert_eq!(text.matches("[{\"answer\"").count(), TURNS + 2 + 2, "shared turns are stored once");
    assert_eq!(read_tree(&text), Some(tree));
    let opened: Vec<Match> =
        open_all(&text).into_iter().map(|read| read.unwrap().truth.unwrap().record).collect();
    assert_eq!(opened, records);
}

#[test]
fn a_tree_with_nothing_added_is_saved_as_the_plain_match_or_log() {
    for original in [truth(), open_one(&log(Detail::Compact))] {
        let mut tree = TreeFile::new(&original).unwrap();
        assert_eq!(tree.to_file_text().unwrap(), original.to_file_text().unwrap());
        tree.notes.push(Note { line: 0, turn: THIRD, text: "why?".into() });
        let text = tree.to_file_text().unwrap();
        assert_eq!((read_tree(&text), inputs(&open_one(&text))), (Some(tree), inputs(&original)));
    }
}

#[test]
fn a_damaged_tree_opens_as_far_as_it_can_or_says_why_not() {
    let text = example_tree().0.to_file_text().unwrap();
    let cut = open_all(&text[..text.find("MOVE 2 1 1").unwrap()]);
    assert!(
        cut.len() == 2 && problems(cut[1].as_ref().unwrap())[0].ends_with("the file is cut off")
    );
    assert!(refusal(&text.replace("\"parent\":1", "\"parent\":2")).contains("no earlier match"));
    assert!(
        refusal(&text.replace("\"line\":2", "\"line\":3")).contains("line 3, which does not exist")
    );
    assert!(refusal(&text.replacen("\"format\":1", "\"format\":2", 1)).contains("upgrade pacscope"));
    corrupt(&text, |damaged| {
        let Some(tree) = read_tree(damaged) else { return };
        assert_eq!(read_tree(&tree.to_file_text().unwrap()).as_ref().unwrap_or(&tree), &tree);
        let replays = (0..=tree.lines().len()).flat_map(|line| tree.replay(line));
        assert!(replays.into_iter().all(|replay| replay.turn_count() > 0));
    });
}
