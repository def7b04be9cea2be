//! Debug logs: whole, damaged, and as people save them.

use std::io::Write;

use flate2::write::GzEncoder;
use flate2::Compression;

use super::example_match::{
    all_formats, inputs, log, open_one, problems, refusal, truth, weights, TURNS,
};
use crate::bot::io::debug_log::Detail;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::read::excerpt::MAX_MATCHES;
use crate::replay::read::open::{open_file, open_text};
use crate::support::text::MAX_FILE_BYTES;

const TINY_HEADER: &str = "@pac {\"format\":1,\"maze\":[\"#####\",\"#...#\",\"#####\"]}\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The compact log after `edit` has had its lines. Line 0 is the header, so line n is turn n.
fn edited_log(edit: impl FnOnce(&mut Vec<String>)) -> String {
    let mut lines = log(Detail::Compact).lines().map(String::from).collect();
    edit(&mut lines);
    lines.join("\n")
}

#[test]
fn compact_and_full_logs_give_back_what_was_written() {
    let truth = truth();
    for detail in [Detail::Compact, Detail::Full] {
        let replay = open_one(&log(detail));
        assert_eq!((inputs(&replay), problems(&replay)), (inputs(&truth), vec![]));
        assert_eq!(replay.to_file_text().unwrap(), log(detail));
        for turn in Turn::first(TURNS) {
            let [read, real] =
                [&replay, &truth].map(|replay| replay.view_turn(Player::Blue, turn).unwrap());
            assert_eq!((&read.answer, read.weights.as_deref()), (&real.answer, Some(&weights())));
            assert!(read.plans.iter().all(|plan| plan.route.is_some() && plan.score.is_some()));
            assert_eq!(read.plans[0].heat.is_empty(), detail == Detail::Compact);
        }
    }
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("負けた match.txt");
    for (format, text) in all_formats() {
        let utf16 =
            |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let variants: [Vec<u8>; 9] = [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            utf16(format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
            utf16(format!("\u{feff}{text}"), u16::to_be_bytes),
            text.replace(' ', "\u{a0}").into(),
            text.replace('\n', "\n\n").into(),
            text.replace('\n', " \n").into(),
            text.trim_end().into(),
            format!("warning: unused variable\n{{'a': 1}}\n{text}\nDone.\n").into(),
            gzip(text.as_bytes()),
        ];
        let clean = open_one(&text);
        assert_eq!(inputs(&clean), inputs(&truth()), "{format}");
        for (index, bytes) in variants.iter().enumerate() {
            std::fs::write(&path, bytes).unwrap();
            let replay = &open_file(&path, None).unwrap()[0];
            assert_eq!(
                (inputs(replay), problems(replay)),
                (inputs(&clean), problems(&clean)),
                "{format}, {index}"
            );
        }
    }
}

#[test]
fn timestamps_wrapping_and_pretty_printing_change_nothing() {
    let stamp = |text: &str| -> String {
        text.lines()
            .enumerate()
            .map(|(index, line)| format!("[12:00:{index} INFO] {line}\n"))
            .collect()
    };
    let wrapped = edited_log(|lines| lines.iter_mut().for_each(|line| line.insert(80, '\n')));
    let pretty = edited_log(|lines| {
        for line in lines {
            *line = format!("@pac {:#}", line[5..].parse::<serde_json::Value>().unwrap());
        }
    });
    for text in [stamp(&log(Detail::Compact)), stamp(&inputs(&truth()).concat()), wrapped, pretty] {
        let replay = open_one(&text);
        assert_eq!((inputs(&replay), problems(&replay)), (inputs(&truth()), vec![]));
    }
}

#[test]
fn other_lines_are_kept_as_their_turn_s_text() {
    let replay = open_one(&edited_log(|lines| {
        lines.insert(3, "thinking about @pac 2".into());
        lines.insert(5, r#"{"frames": 3}"#.into());
        lines.push("thread 'main' panicked".into());
    }));
    let stderr = |number| &replay.view_turn(Player::Blue, Turn::nearest(number)).unwrap().stderr;
    assert!(stderr(3).starts_with("thinking") && stderr(TURNS).ends_with("panicked"));
    assert_eq!(replay.problems, []);
}

#[test]
fn gaps_and_cuts_are_listed_by_line() {
    let replay = open_one(&edited_log(|lines| {
        lines[TURNS].truncate(50);
        lines.swap(5, 6);
        lines.drain(2..4);
    }));
    let expected = [
        "line 3: the input of turns 2 to 3 is missing, so the re-search after that is approximate",
        "line 7: the record is cut off",
    ];
    assert_eq!(problems(&replay), expected);
    assert_eq!(inputs(&replay)[3..], inputs(&truth())[3..TURNS - 1]);
}

#[test]
fn a_cut_off_match_or_archive_opens_as_far_as_it_can() {
    let text = &all_formats()[0].1;
    let replay = open_one(&text[..text.len() - 40]);
    assert_eq!(
        (replay.turn_count(), &*problems(&replay)[0]),
        (TURNS - 1, "line 9: the file is cut off")
    );

    let (file, archive) =
        (tempfile::NamedTempFile::new().unwrap(), gzip(log(Detail::Full).as_bytes()));
    std::fs::write(&file, &archive[..archive.len() / 2]).unwrap();
    assert!((1..TURNS).contains(&open_file(file.path(), None).unwrap()[0].turn_count()));
}

#[test]
fn a_file_with_several_matches_offers_each() {
    for (format, text) in all_formats() {
        let replays = open_text(&format!("{text}\n{text}"), None).unwrap();
        assert_eq!(
            replays.iter().map(inputs).collect::<Vec<_>>(),
            vec![inputs(&truth()); 2],
            "{format}"
        );
    }
}

#[test]
fn a_flaw_in_a_record_costs_only_its_own_part() {
    let pacs = r#""pacs":[[0,1,1,1,"ROCK",0,0],[1,1,3,1,"ROCK",0,0]]"#;
    let plans = r#""plans":[{"pac":0,"route":"RU"},{"pac":1,"route":[[2,1]],"heat":{"h":[1,2,3]},"note":"hi"}]"#;
    let replay = open_one(&format!(
        "{TINY_HEADER}@pac {{\"turn\":1,{pacs},{plans}}}\n@pac {{\"turn\":201}}"
    ));
    let expected = [
        "line 2: turn 1: pac 0: its route hits a wall at (2,1)",
        "line 3: turns run from 1 to 200, so turn 201 is left out",
    ];
    assert_eq!(problems(&replay), expected);
    let [plan] = &replay.view_turn(Player::Red, Turn::FIRST).unwrap().plans[..] else {
        panic!("one plan is left")
    };
    assert_eq!(
        (&*plan.heat[0].1.to_map(&replay.maze), plan.note.as_deref()),
        (&[1.0, 2.0, 3.0][..], Some("hi"))
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_the_reason() {
    assert!(refusal(&edited_log(|lines| drop(lines.remove(0)))).contains("no header"));
    for (_, text) in
        all_formats().iter().filter(|(format, _)| ["match", "compact log"].contains(format))
    {
        assert!(
            refusal(&text.replacen("\"format\":", "\"format\":9", 1)).contains("upgrade pacscope")
        );
    }
    assert!(refusal(r#"{"pacscope":"preset","format":1,"params":{}}"#)
        .contains("a pacscope preset file"));
    assert!(refusal("https://www.codingame.com/replay/123456").contains("F12"));
    assert!(refusal("hello").contains("it is not a match file"));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert!(refusal(&format!("{{\"frames\":{}", "[".repeat(200) + &"]".repeat(200) + "}"))
        .contains("recursion limit"));
    assert!(refusal(&format!("{{\"frames\":[{}0]}}", "0,".repeat(1_000_000)))
        .contains("1000000 values"));
    assert!(refusal(&format!("65 1\n{}\n", "#".repeat(65))).contains("not 65 by 1"));
    assert!(refusal(&TINY_HEADER.repeat(MAX_MATCHES + 1)).contains("more than 1000 matches"));

    let file = tempfile::NamedTempFile::new().unwrap();
    let error = || format!("{:#}", open_file(file.path(), None).map(drop).unwrap_err());
    std::fs::write(&file, gzip(&[b' '; 1 << 20]).repeat(257)).unwrap();
    assert!(error().contains("cannot gunzip it: it is larger than the limit"));
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(error().contains("256 MiB"));
}
