//! Tests, the list of experiments, and branches.

use crate::analysis::what_if::engine::{Engine, Values};
use crate::arena::experiments::lineup::Lineup;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::test::{Length, Test};
use crate::arena::experiments::variants::sweep;
use crate::arena::experiments::verdict::Verdict;
use crate::arena::experiments::workers::Workers;
use crate::arena::list::experiment::{Experiment, Kind};
use crate::arena::list::store::ExperimentList;
use crate::arena::list::version::{Copies, Version};
use crate::arena::players::assisted::Assistance;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::part::Part;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::bot::weights::{Kind as WeightKind, Weights};
use crate::game::turn::Turn;
use crate::support::progress::Progress;

/// A version that searches little, to keep the tests fast.
fn quick() -> Weights {
    Weights::classic_with(&[("shallow_depth", 0.0), ("deep_depth", 8.0)])
}

fn test_of(edited: &[Weights], field: &[PlayerSpec]) -> Test {
    let versions = edited.iter().map(|weights| PlayerSpec::engine("edited", weights.clone()));
    let baseline = PlayerSpec::engine("unedited", quick());
    Test::new(baseline, versions.collect(), field, Rules::default(), 1, &Progress::default())
        .unwrap()
}

fn slow_rival() -> [PlayerSpec; 1] {
    [PlayerSpec::engine("slow", Weights { use_speed: false, ..quick() })]
}

fn workers() -> Workers {
    Workers::beside_window([], Progress::default())
}

fn play(test: &mut Test, seeds: usize) {
    test.play(Length { seeds, may_stop_early: true }, &workers(), |_| {}).unwrap();
}

#[test]
fn a_version_is_never_compared_with_itself() {
    let same = || PlayerSpec::engine("same", quick());
    let refusal = Test::new(same(), vec![same()], &[], Rules::default(), 1, &Progress::default());
    assert!(refusal.unwrap_err().to_string().contains("nothing to compare"));

    // With no look-ahead, this weight plays no part.
    let mut test = test_of(&[Weights { death_cost: 3.0, ..quick() }], &[]);
    play(&mut test, 24);
    assert!(test.trials[0].conclusion().starts_with("Nothing to compare"));
    assert!(test.trials[0].results.rounds.len() < 24);
}

#[test]
fn a_harmful_edit_is_found_out_early_while_another_plays_on() {
    let edits = [Weights { deep_depth: 0, ..quick() }, Weights { deep_depth: 7, ..quick() }];
    let mut test = test_of(&edits, &[]);
    play(&mut test, 40);
    let [harmful, small] = &test.trials[..] else { panic!("it has two versions") };
    assert_eq!(Verdict::of(harmful.gain()), Verdict::Weaker);
    assert!(harmful.conclusion().contains("stopped as soon as"), "{}", harmful.conclusion());
    assert!(harmful.results.rounds.len() < small.results.rounds.len());
}

#[test]
fn sharing_turns_with_the_baseline_changes_no_game() {
    // The second remembers otherwise than the baseline, so it has to observe for itself.
    let edits = [Weights { mate_penalty: 0.7, ..quick() }, Weights { late_factor: 3.0, ..quick() }];
    let mut shared = test_of(&edits, &slow_rival());
    play(&mut shared, 4);
    let lineup = Lineup { baseline: None, ..shared.lineup.clone() };
    let mut alone = Test::of(lineup, RebuildGuard::default(), 1);
    play(&mut alone, 4);
    for (shared, alone) in shared.trials.iter().zip(&alone.trials) {
        assert!(shared.results.games().any(|game| game.parts_on > Some(Turn::nearest(3))));
        for (game, twin) in shared.results.games().zip(alone.results.games()) {
            assert_eq!(
                (game.turns, game.margin(), game.ours.freezes),
                (twin.turns, twin.margin(), twin.ours.freezes)
            );
        }
    }
}

#[test]
fn an_opponent_that_is_always_beaten_is_played_less_often() {
    let idle = PlayerSpec::engine("idle", Weights { deep_depth: 0, ..quick() });
    let mut test = test_of(&[Weights { deep_depth: 7, ..quick() }], &[idle]);
    test.play(Length { seeds: 40, may_stop_early: false }, &workers(), |_| {}).unwrap();
    let [close, lopsided] = &test.trials[0].standings.against[..] else { panic!("it has two") };
    assert!(close.games() >= 80 && lopsided.games() < close.games() - 16);
}

#[test]
fn a_listed_test_opens_as_games_and_goes_on_where_it_stopped() {
    let edited = [Weights { deep_depth: 5, ..quick() }];
    let folder = tempfile::tempdir().unwrap();
    let list = ExperimentList::in_folder(folder.path());
    let mut test = test_of(&edited, &slow_rival());
    play(&mut test, 4);
    list.save(&mut Experiment::of(Kind::Test, "shallow".to_owned(), &test), &test).unwrap();

    let mut reopened = list.reopen(&list.get(1).unwrap(), &Progress::default()).unwrap();
    let results = &reopened.trials[0].results;
    let replay = results.replay(4, &Progress::default()).unwrap();
    let side = results.game(4).unwrap().side;
    assert_eq!(replay.view_turn(side, Turn::FIRST).unwrap().weights.as_deref(), Some(&edited[0]));
    assert!(replay.problems.is_empty() && replay.names[side.opponent()] == "slow");

    play(&mut reopened, 6);
    play(&mut test, 6);
    assert_eq!(reopened.trials[0].gain(), test.trials[0].gain());
}

#[test]
fn a_cancelled_test_stops_and_keeps_its_games() {
    let workers = workers();
    let mut test = test_of(&[Weights { deep_depth: 7, ..quick() }], &[]);
    let length = Length { seeds: usize::MAX, may_stop_early: false };
    let error = test.play(length, &workers, |_| workers.progress.cancel()).unwrap_err();
    assert!(error.to_string() == "cancelled" && !test.trials[0].results.rounds.is_empty());
}

#[test]
fn a_sweep_keeps_its_values_apart_in_a_narrow_range() {
    let mut weight = Engine::Linked.table().find("deep_depth").unwrap().clone();
    let points = |weight: &_, range| -> Vec<f64> {
        let swept = sweep(weight, range, &Values::default());
        swept.iter().map(|values| values.0["deep_depth"]).collect()
    };
    assert_eq!(points(&weight, 0.0..=2.0), [1.0, 2.0]);
    weight.kind = WeightKind::Real;
    let narrow = points(&weight, 0.99991..=0.99997);
    assert_eq!(narrow, [0.99991, 0.99992, 0.99993, 0.99994, 0.99995, 0.99996, 0.99997]);
}

#[cfg(unix)]
#[test]
fn a_program_in_a_branch_is_fed_the_history_first() {
    use std::sync::Arc;

    use crate::analysis::study::Study;
    use crate::arena::branch::{play_branch, BranchPlan};
    use crate::arena::match_runner::Conditions;
    use crate::arena::players::seat::Occupant;
    use crate::game::pac::{PerPlayer, Player};

    let command = format!("python3 '{}/examples/nearest_pellet.py'", env!("CARGO_MANIFEST_DIR"));
    let (ours, theirs) = (PlayerSpec::engine("quick", quick()), PlayerSpec::program(command));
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

    let opponent = Occupant::Live(theirs);
    let plan = BranchPlan {
        turn: Turn::nearest(9),
        player: Player::Red,
        ours: Occupant::Live(ours),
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
fn one_script_with_two_files_of_one_name_is_two_versions() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bot.sh"), "cat \"$1\"").unwrap();
    let [old, new] = ["old", "new"].map(|name| {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        std::fs::write(folder.path().join(name).join("moves"), name).unwrap();
        let folder = folder.path().display();
        PlayerSpec::program(format!("PACSCOPE_DIR='{folder}' sh bot.sh {name}/moves"))
    });
    let guard = RebuildGuard::new([&old, &new].into_iter(), &Progress::default());
    assert!(!guard.are_same(&old, &new) && guard.are_same(&old, &old));
}

#[test]
fn a_program_with_a_part_replaced_is_another_version() {
    let plain = PlayerSpec::program("./bot");
    let name = "champion".to_owned();
    let weights = Box::new(crate::replay::preset::default_weights());
    let assistance = Assistance { part: Part::ALL[0], name, weights };
    let assisted = PlayerSpec::Assisted { player: Box::new(plain.clone()), assistance };
    let guard = RebuildGuard::default();
    assert!(!guard.are_same(&plain, &assisted) && guard.are_same(&assisted, &assisted));
}

#[cfg(unix)]
#[test]
fn a_program_of_which_no_copy_can_be_kept_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("bot.sh");
    std::fs::write(&script, format!("cd '{}'; echo WAIT 0", folder.path().display())).unwrap();
    let player = PlayerSpec::program(format!("sh '{}'", script.display()));
    let guard = RebuildGuard::new([&player].into_iter(), &Progress::default());
    let mut copies = Copies::default();
    Version::copied(&player, &guard, &folder.path().join(".kept"), &mut copies);
    assert!(copies.warnings[0].starts_with("no copy of `sh "), "{:?}", copies.warnings);
}

#[cfg(unix)]
#[test]
fn a_kept_copy_stays_the_old_bot_when_a_second_file_is_edited() {
    let folder = tempfile::tempdir().unwrap();
    let progress = Progress::default();
    let script = folder.path().join("my bot.sh");
    let header = r#"@pac {"weights":{"fear":{"value":'${PAC_fear:-$fear}',"min":0,"max":9}}}"#;
    let source = format!(". \"$(dirname \"$0\")/fear.sh\"; echo '{header}' >&2; echo WAIT 0");
    std::fs::write(&script, source).unwrap();
    std::fs::write(folder.path().join("fear.sh"), "fear=2").unwrap();
    let (engine, values) =
        Engine::program(&format!("PAC_fear=5 sh '{}'", script.display()), &progress).unwrap();
    let copy = engine.copied(&folder.path().join(".kept"), &progress).unwrap();
    assert_eq!(engine.reopened(&progress).unwrap(), engine);
    let [original, kept] = [&engine, &copy].map(|engine| PlayerSpec::of(engine, &values, ""));
    let guard = RebuildGuard::new([&original, &kept].into_iter(), &progress);
    assert!(guard.are_same(&original, &kept) && kept.name() == original.name());

    std::fs::write(folder.path().join("fear.sh"), "fear=3").unwrap();
    let rebuilt = engine.reopened(&progress).unwrap();
    let (kept, kept_values) = kept.open_engine(&progress).unwrap();
    assert_ne!(rebuilt, engine);
    assert_eq!([&kept, &rebuilt].map(|engine| engine.table().0[0].default), [2.0, 3.0]);
    assert_eq!(kept_values, values);
}
