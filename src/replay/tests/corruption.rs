//! Cuts and corrupts each format at random, from a fixed seed. Reading may fail, but must not
//! panic.

use proptest::prelude::*;
use proptest::sample::{select, Index};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::example_match::all_formats;
use super::golden::golden_folder;
use crate::game::MAX_TURNS;
use crate::replay::read::open::{files_in, ReplayFile};
use crate::support::progress::Progress;
use crate::support::text::{decode, read_text};

const SPLINTERS: &[&str] = &[
    "",
    "0",
    "-1",
    "9",
    "255",
    "99999999999999999999",
    "1e999",
    "null",
    "\"",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ",",
    " ",
    "\n",
    "\u{a0}",
    "あ",
    "#",
    "@pac {",
    "{\"pacscope\":",
    "\nStandard Output Stream:\n",
    "\nGame Summary:\n",
    "\n01\n20\n",
    "DEAD",
    "\nStandard Error Stream:\n",
    "\n3 1\n###\n",
];

/// Calls `read` on many damaged copies of `text`.
pub fn corrupt(text: &str, read: impl Fn(&str)) {
    let edit = (any::<Index>(), prop_oneof![0..3_usize, 0..500_usize], select(SPLINTERS));
    let damage = (prop::collection::vec(edit, 0..4), prop::option::weighted(0.3, any::<Index>()));
    let config = Config {
        cases: 250,
        rng_seed: RngSeed::Fixed(2020),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&damage, |(edits, cut)| {
        let mut bytes = text.as_bytes().to_vec();
        for (place, length, splinter) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), splinter.bytes());
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len() + 1)));
        decode(&bytes[..], &Progress::default()).iter().for_each(|text| read(text));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_damaged_replay_is_refused_or_keeps_its_promises() {
    let runner_s =
        read_text(&files_in(&golden_folder().join("sdk")).unwrap().pop().unwrap()).unwrap();
    for text in all_formats().into_iter().map(|(_, text)| text).chain([runner_s]) {
        corrupt(&text, |damaged| {
            let progress = Progress::default();
            let Ok(file) = ReplayFile::from_text(damaged.to_owned(), None, &progress) else {
                return;
            };
            for replay in (0..file.match_count()).flat_map(|index| file.read(index, &progress)) {
                assert!((1..=MAX_TURNS).contains(&replay.turn_count()));
                assert!(replay.views[replay.home_side()].is_some());
                assert!(replay.to_file_text().is_ok());
            }
        });
    }
}
