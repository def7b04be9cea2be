//! The arena's own files: as version 0.1.0 wrote them, and damaged.

use std::path::Path;

use crate::analysis::progress::Progress;
use crate::arena::field::Field;
use crate::arena::history::History;
use crate::arena::results::Results;
use crate::arena::stored::Stored;
use crate::arena::trial::Verdict;
use crate::arena::tune::Tuning;
use crate::replay::json::Document;
use crate::replay::preset::PresetFile;
use crate::replay::tests::corruption::corrupt;
use crate::replay::text::read_text;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn fixture(name: &str) -> String {
    read_text(&Path::new(FIXTURES).join(name)).unwrap()
}

#[test]
fn an_old_history_opens_whole() {
    let [trial] = &History::load(Path::new(FIXTURES)).unwrap().trials[..] else { panic!("it has one trial") };
    let changes: Vec<_> =
        trial.edited.differences(&trial.unedited).map(|(spec, to)| (spec.name, to)).collect();
    assert_eq!((changes, trial.games, trial.verdict()), (vec![("predator_1", -5.0)], 4, Verdict::Unclear));
}

#[test]
fn damaged_results_are_refused_or_hold_whole_rounds() {
    corrupt(&fixture("arena.jsonl"), |text| {
        let Ok(results) = Results::parse(text) else { return };
        let games = results.rounds.len() * results.header.series.games_per_seed();
        assert_eq!(results.standings().total.games(), games as u64);
        assert!(results.rebuild(games + 1, &Progress::default()).is_err());
    });
}

#[test]
fn a_damaged_document_is_refused_or_can_be_saved_again() {
    fn check<D: Document>(name: &str) {
        corrupt(&fixture(name), |text| {
            let Ok(document) = D::from_json(text) else { return };
            assert!(D::from_json(&document.to_pretty_json().unwrap()).is_ok());
        });
    }
    check::<PresetFile>("preset.json");
    check::<Field>("field.json");
    check::<History>("history.json");
    check::<Tuning>("tuned.json.checkpoint");
}
