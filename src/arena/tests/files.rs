//! The arena's own files: as version 0.1.0 wrote them, and damaged.

use std::path::Path;

use crate::analysis::what_if::pins::Pins;
use crate::arena::experiments::field::Field;
use crate::arena::experiments::results_file::Results;
use crate::arena::experiments::verdict::Verdict;
use crate::arena::list::experiment::Experiment;
use crate::arena::list::store::ExperimentList;
use crate::arena::tuning::state::Tuning;
use crate::game::turn::Turn;
use crate::replay::json::JsonFile;
use crate::replay::migrations;
use crate::replay::preset::PresetFile;
use crate::replay::tests::corruption::corrupt;
use crate::support::progress::Progress;
use crate::support::text::read_text;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn fixture(name: &str) -> String {
    read_text(&Path::new(FIXTURES).join(name)).unwrap()
}

#[test]
fn an_old_history_opens_whole() {
    let past = ExperimentList::in_folder(Path::new(FIXTURES)).get(1).unwrap();
    assert_eq!(
        (&*past.title, past.games(), past.findings[0].verdict()),
        ("predator_1 -15 → -5", 4, Verdict::Unclear)
    );
    let values = past.versions[0].player.values_for(&Default::default()).unwrap();
    assert_eq!(values.0["predator_1"], -5.0);
}

#[test]
fn the_files_of_a_program_open_whole() {
    let mut past = migrations::history::experiments(&fixture("history-program.json")).unwrap();
    let past: Experiment = serde_json::from_value(past.remove(0)).unwrap();
    assert_eq!(past.title, "cmd:PAC_zeal=9 ./bot against cmd:./bot");
    assert!(past.findings[0].conclusion.contains("forfeited 1 of 8"));
    assert!(Pins::from_json(&fixture("pins-foreign.json")).unwrap().pins[0].is_foreign);
    let Tuning { goal, suggestion, .. } =
        Tuning::from_json(&fixture("program.json.checkpoint")).unwrap();
    assert!(suggestion.unwrap().0.contains_key("zeal"));
    assert_eq!((goal.command.as_deref(), goal.start.0["zeal"]), (Some("sh bot.sh"), 4.0));

    let results = Results::parse(&fixture("arena-baseline.jsonl")).unwrap();
    let (game, replay) =
        (results.game(2).unwrap(), results.replay(2, &Progress::default()).unwrap());
    assert!(
        results.problems.is_empty() && results.header.builds.is_known() && game.baseline.is_some()
    );
    assert_eq!(replay.view_turn(game.side, Turn::FIRST).unwrap().plans[0].score, Some(9.0));
}

#[test]
fn results_open_on_their_first_good_game() {
    let results =
        Results::parse(&fixture("arena.jsonl").replacen("\"score\":103", "\"score\":1", 1))
            .unwrap();
    let (number, replay) = results.first_replay(&Progress::default()).unwrap();
    assert!(number == 2 && replay.problems[0].text.starts_with("game 1 does not open"));
}

#[test]
fn damaged_results_are_refused_or_hold_whole_rounds() {
    corrupt(&fixture("arena.jsonl"), |text| {
        let Ok(results) = Results::parse(text) else { return };
        let games = results.rounds.len() * results.header.series.games_per_seed();
        assert_eq!(results.standings().total.games(), games as u64);
        assert!(results.replay(games + 1, &Progress::default()).is_err());
    });
}

#[test]
fn a_damaged_document_is_refused_or_can_be_saved_again() {
    fn check<D: JsonFile>(name: &str) {
        corrupt(&fixture(name), |text| {
            let Ok(document) = D::from_json(text) else { return };
            assert!(D::from_json(&document.to_pretty_json().unwrap()).is_ok());
        });
    }
    check::<PresetFile>("preset.json");
    check::<Field>("field.json");
    check::<Tuning>("tuned.json.checkpoint");
}
