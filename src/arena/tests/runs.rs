//! Tests, sweeps, the history and branches.

use crate::analysis::what_if::engine::{Engine, Values};
use crate::arena::experiments::ab_test::{AbTest, AbTestReport};
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::history::History;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::sweep::{spread, Sweep};
use crate::arena::experiments::verdict::Verdict;
use crate::arena::experiments::workers::Workers;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::bot::weights::Weights;
use crate::game::turn::Turn;
use crate::replay::stored::Stored;
use crate::support::progress::Progress;

/// A version that searches little, to keep the tests fast.
fn quick() -> Weights {
    Weights::classic_with(&[("shallow_depth", 0.0), ("deep_depth", 8.0)])
}

fn ab_test(edited: Weights) -> AbTest {
    let field = vec![
        PlayerSpec::engine("slow", Weights { use_speed: false, ..quick() }),
        PlayerSpec::engine("same", quick()),
    ];
    let (edited, unedited) =
        (PlayerSpec::engine("edited", edited), PlayerSpec::engine("unedited", quick()));
    AbTest { edited, unedited, field, rules: Rules::default(), seeds: 1..=6 }
}

fn workers() -> Workers {
    Workers::beside_window([], Progress::default())
}

#[test]
fn a_trial_finds_no_gain_in_no_edit_and_its_interval_narrows() {
    let report = ab_test(quick()).run(&workers(), |_| {}).unwrap();
    assert!(report.curve.iter().all(|gain| gain.value == 0.0));
    assert!(report.curve.is_sorted_by(|before, after| after.high < before.high));
    assert_eq!(
        (report.verdict(), report.curve.len(), report.games.len()),
        (Verdict::Unclear, 6, 24)
    );
}

#[test]
fn a_harmful_edit_is_found_out_reopened_and_remembered() {
    let edited = Weights { deep_depth: 0, ..quick() };
    let ab_test = ab_test(edited.clone());
    let report = ab_test.run(&workers(), |_| {}).unwrap();
    assert!(report.conclusion().starts_with("Weaker"), "{}", report.conclusion());

    let game = &report.games[3];
    let replay = report.series.rebuild(game, &Progress::default()).unwrap().rebuild().unwrap();
    assert_eq!(
        (replay.scores()[game.side], &*replay.names[game.side.opponent()]),
        (game.ours.score, "slow")
    );
    assert_eq!(replay.view_turn(game.side, Turn::FIRST).unwrap().weights.as_deref(), Some(&edited));

    assert!(
        replay.problems.is_empty()
            && replay.view_turn(game.side, Turn::FIRST).unwrap().millis.is_none()
    );

    let folder = tempfile::tempdir().unwrap();
    let record = |history: &mut History| {
        history.record(&ab_test, &report);
        Ok(())
    };
    History::change(folder.path(), record).unwrap();
    let past = &History::load(folder.path()).unwrap().tests[0];
    assert_eq!((&*past.subject(), past.verdict()), ("deep_depth 8 to 0", Verdict::Weaker));
}

#[test]
fn deferring_the_unedited_versions_games_against_itself_changes_neither_the_gain_nor_the_flips() {
    let ab_test = ab_test(Weights { deep_depth: 7, ..quick() });
    let deferred = ab_test.run(&workers(), |_| {}).unwrap();
    let whole = ab_test.run_every_seed(&workers(), |_| {}).unwrap();
    assert_eq!(deferred.curve, whole.curve);
    assert!(deferred.games.iter().all(|game| game.baseline.is_none() == (game.opponent == 0)));
    let against_the_field =
        |report: &AbTestReport| report.standings.baseline.as_ref().unwrap().against[1].wins;
    assert_eq!(against_the_field(&deferred), against_the_field(&whole));

    let margins = |games: &[GameResult]| -> Vec<i32> {
        games.iter().map(|game| game.baseline.as_ref().unwrap().margin()).collect()
    };
    let completed = deferred.games_with_baselines(&workers()).unwrap();
    assert_eq!(margins(completed), margins(&whole.games));
    assert!(completed.iter().any(|game| game.opponent == 0 && game.is_flipped()));
}

#[test]
fn a_cancelled_trial_stops() {
    let (workers, endless) = (workers(), AbTest { seeds: 1..=i64::MAX, ..ab_test(quick()) });
    assert_eq!(
        endless.run(&workers, |_| workers.progress.cancel()).unwrap_err().to_string(),
        "cancelled"
    );
}

#[test]
fn a_sweep_measures_each_value() {
    let weight = Engine::Linked.table().find("deep_depth").unwrap().clone();
    assert_eq!(spread(&weight, 0.0..=2.0, 9), [0.0, 1.0, 2.0]);
    let (points, field) =
        (spread(&weight, 0.0..=8.0, 2), vec![PlayerSpec::engine("same", quick())]);
    let sweep = Sweep {
        engine: Engine::Linked,
        values: Values::from(&quick()),
        weight,
        points,
        field,
        rules: Rules::default(),
        seeds: 1..=4,
    };
    let mut updates = 0;
    let points = sweep.run(&workers(), |_| updates += 1).unwrap();
    assert_eq!(points.iter().map(|point| point.strength().value).collect::<Vec<_>>(), [0.0, 50.0]);
    assert_eq!(updates, 4);
}

#[cfg(unix)]
#[test]
fn a_program_in_a_branch_is_fed_the_history_first() {
    use std::sync::Arc;

    use crate::analysis::study::Study;
    use crate::arena::branch::{play_branch, BranchPlan, Opponent};
    use crate::arena::match_runner::Conditions;
    use crate::game::pac::{PerPlayer, Player};

    let command = format!("python3 '{}/examples/nearest_pellet.py'", env!("CARGO_MANIFEST_DIR"));
    let (ours, theirs) = (PlayerSpec::engine("quick", quick()), PlayerSpec::Program { command });
    let conditions =
        Conditions { turn_time: Some(std::time::Duration::from_secs(60)), ..Conditions::default() };
    let original =
        play_match(3, PerPlayer([&ours, &theirs]), &conditions).unwrap().record.rebuild().unwrap();
    assert_eq!(original.problems, []);
    let plan = original.view_turn(Player::Blue, Turn::nearest(5)).unwrap().plans[0].clone();
    assert!(!plan.route.unwrap().is_empty(), "the example draws its routes");
    assert!(
        plan.heat[0].0 == "appeal" && plan.heat[0].1.entries().any(|(_, value)| value > 0.0),
        "and its heatmap"
    );

    let opponent = Opponent::Live(theirs);
    let plan = BranchPlan {
        turn: Turn::nearest(9),
        player: Player::Red,
        ours,
        forced: None,
        edits: Vec::new(),
        opponent,
    };
    let original = Arc::new(original);
    let studies = Player::BOTH.map(|side| Study::new(original.clone(), side));
    let branch = play_branch(PerPlayer(studies.each_ref()), &plan, &conditions).unwrap();
    assert_eq!(branch.fork.as_ref().unwrap().unreliable_from, None);
    let branch = branch.rebuild().unwrap();
    assert_eq!(
        (branch.scores(), branch.turn_count(), branch.problems),
        (original.scores(), original.turn_count(), vec![])
    );
}

#[cfg(unix)]
#[test]
fn a_kept_copy_stays_the_old_build_when_the_program_is_rebuilt() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    let script = folder.path().join("my bot.sh");
    let build = |fear: u8| {
        let header = format!(r#"@pac {{"weights":{{"fear":{{"value":{fear},"min":0,"max":9}}}}}}"#);
        std::fs::write(&script, format!("echo '{header}' >&2; echo WAIT 0")).unwrap();
    };
    build(2);
    let (engine, values) =
        Engine::program(&format!("PAC_fear=5 sh '{}'", script.display()), &progress).unwrap();

    let command =
        engine.as_program().unwrap().keep_copy(&folder.path().join(".kept"), &values).unwrap();
    assert_eq!(engine.reopened(&progress).unwrap(), engine);

    build(3);
    let rebuilt = engine.reopened(&progress).unwrap();
    let (kept, kept_values) = PlayerSpec::Program { command }.open_engine(&progress).unwrap();
    assert_ne!(rebuilt, engine);
    assert_eq!(
        ([&kept, &rebuilt].map(|engine| engine.table().0[0].default), kept_values),
        ([2.0, 3.0], values)
    );
}
