//! Files of several matches, some of them damaged.

use std::sync::Arc;

use super::example_match::{all_formats, inputs, log, open_all, problems, truth, TURNS};
use crate::bot::io::debug_log::Detail;
use crate::replay::read::open::ReplayFile;
use crate::replay::Replay;
use crate::support::progress::Progress;

fn is_whole(read: &Result<Replay, String>, whole: &[String]) -> bool {
    read.as_ref().is_ok_and(|replay| inputs(replay) == whole && replay.turn_count() == TURNS)
}

#[test]
fn a_damaged_document_keeps_its_number_and_hides_no_other() {
    let whole = inputs(&truth());
    for (format, text) in &all_formats()[..3] {
        let middle = text.floor_char_boundary(text.len() / 2);
        let after_turn = text.find("}],\n").map_or(middle, |at| at + 4);
        for damaged in [&text[..middle], &text[..after_turn], &text.replacen("\"std", "std", 1)] {
            let matches = open_all(&format!("{text}\n{damaged}\n{text}\n{text}"));
            let found: Vec<bool> = matches.iter().map(|read| is_whole(read, &whole)).collect();
            assert_eq!(found, [true, false, true, true], "{format}");
        }
    }
}

#[test]
fn the_turns_after_a_cut_or_lost_header_are_not_spliced_onto_the_match_before() {
    let log = log(Detail::Compact);
    let (header, turns) = log.split_once('\n').unwrap();
    let short: String = log.split_inclusive('\n').take(4).collect();
    for kept in [0, 8, 60] {
        let matches = open_all(&format!("{short}{}\n{turns}{log}", &header[..kept]));
        let [Ok(first), Err(error), Ok(third)] = &matches[..] else {
            panic!("{kept}: {}", matches.len())
        };
        assert_eq!((first.turn_count(), third.turn_count()), (3, TURNS));
        assert!(error.starts_with("match 2, from line") && error.contains("no header"), "{error}");
    }
}

#[test]
fn a_stretch_that_was_pasted_twice_is_not_another_match() {
    let lines: Vec<String> = log(Detail::Compact).split_inclusive('\n').map(String::from).collect();
    let [Ok(replay)] = &open_all(&[&lines[..6], &lines[3..]].concat().concat())[..] else {
        panic!("one match")
    };
    assert_eq!(
        problems(replay),
        ["line 7: a second record of turn 3 is left out (and 2 more like it)"]
    );
}

#[test]
fn the_first_readable_match_says_what_was_left_out_before_it() {
    let (log, progress) = (log(Detail::Compact), Progress::default());
    let file =
        ReplayFile::from_text(format!("{}\n{log}", log.lines().next().unwrap()), None, &progress)
            .unwrap();
    let (index, replay) = file.read_first(&progress).unwrap();
    assert!(
        index == 1
            && problems(&replay)[0].starts_with("another match is left out: match 1, from line 1")
    );
}

#[test]
fn threads_share_a_file_and_cancelling_stops_them() {
    let (text, cancelled) = (log(Detail::Compact).repeat(2), Progress::default());
    cancelled.cancel();
    assert!(ReplayFile::from_text(text.clone(), None, &cancelled).is_err());
    let file = Arc::new(ReplayFile::from_text(text, None, &Progress::default()).unwrap());
    assert!(file.read(0, &cancelled).is_err());
    let reader =
        std::thread::spawn(move || file.read(1, &Progress::default()).unwrap().turn_count());
    assert_eq!(reader.join().unwrap(), TURNS);
}
