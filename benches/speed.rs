//! The figures of `docs/performance.md`.
#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::fs::File;
use std::hint::black_box;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use criterion::{criterion_group, criterion_main, Criterion, Throughput};
use flate2::read::GzDecoder;
use pacscope::unstable::{
    exhaustive_route, load_preset, play_match, rerun_side, rerun_turn, win_chances, Conditions,
    EditedTurn, Effort, Engine, FixSearch, Game, Move, PerPlayer, Player, PlayerSpec, Probe,
    Progress, Reference, Review, Study, Values,
};
use serde_json::Value;

/// Red's side of the first `count` self-play matches that start with five pacs and pass `keep`.
fn five_pac_studies(preset: &str, count: usize, keep: fn(&Game) -> bool) -> Vec<Study> {
    let player_spec: PlayerSpec = preset.parse().unwrap();
    let seeds = (0..)
        .filter(|&seed| Game::new(seed, Default::default()).board().teams[Player::Red].len() == 5);
    let runners = seeds.map(|seed| {
        play_match(seed, PerPlayer([&player_spec; 2]), &Conditions::default()).unwrap()
    });
    let replays =
        runners.filter(|runner| keep(&runner.game)).map(|runner| runner.record.rebuild().unwrap());
    replays.take(count).map(|replay| Study::new(Arc::new(replay), Player::Red)).collect()
}

/// Each iteration is the next turn of ten matches on which all five pacs are alive.
fn turn(criterion: &mut Criterion) {
    for preset in ["classic", "champion"] {
        let (studies, weights) =
            (five_pac_studies(preset, 10, |_| true), load_preset(preset).unwrap());
        let turns = studies
            .iter()
            .flat_map(|study| study.reruns().map(move |(turn, rerun)| (study, turn, rerun)));
        let turns: Vec<_> = turns.filter(|(_, _, rerun)| rerun.plan.decisions.len() == 5).collect();
        let mut turns = turns.iter().cycle();
        criterion.bench_function(&format!("turn/{preset}"), |bencher| {
            bencher.iter(|| {
                turns.next().and_then(|&(study, turn, _)| rerun_turn(study, turn, &weights, &[]))
            });
        });
    }
}

/// Each iteration is every search of ten matches.
fn search(criterion: &mut Criterion) {
    let studies = five_pac_studies("classic", 10, |_| true);
    let decisions = studies.iter().flat_map(|study| {
        study
            .reruns()
            .flat_map(|(_, rerun)| &rerun.plan.decisions)
            .map(|decision| (&*study.tables, &decision.problem))
    });
    let searches: Vec<_> = decisions.collect();
    let mut group = criterion.benchmark_group("search");
    group.sample_size(20).throughput(Throughput::Elements(searches.len() as u64));
    group.bench_function("pruned", |bencher| {
        bencher.iter(|| {
            searches.iter().map(|(tables, problem)| problem.best_route(tables).score).sum::<f64>()
        });
    });
    group.bench_function("exhaustive", |bencher| {
        bencher.iter(|| {
            searches
                .iter()
                .map(|(tables, problem)| exhaustive_route(tables, problem).score)
                .sum::<f64>()
        });
    });
}

/// A match of 200 turns that all five pacs survive.
fn longest_study() -> Study {
    let is_longest = |game: &Game| {
        game.turns_played() == 200
            && game.board().teams[Player::Red].iter().all(|pac| pac.is_alive())
    };
    five_pac_studies("classic", 1, is_longest).remove(0)
}

fn whole_match(criterion: &mut Criterion) {
    let study = longest_study();
    let values = Values::from(&load_preset("classic").unwrap());
    let progress = Progress::default();
    criterion.bench_function("match/200 turns", |bencher| {
        bencher.iter(|| {
            rerun_side(&study, &Engine::Linked, &values, Reference::Unedited, &progress, |_| {})
        });
    });
}

/// A program that logs its routes: reading those 200 turns from a file, and in a re-run.
fn rerun(criterion: &mut Criterion) {
    let (study, progress) = (longest_study(), Progress::default());
    let (program, arguments) = (env!("CARGO_BIN_EXE_pacscope"), ["bot", "--preset", "classic"]);
    let (maze, mut input) = (&study.tables.maze, tempfile::NamedTempFile::new().unwrap());
    let turns = study
        .view_turns()
        .iter()
        .flat_map(|turn| &turn.observation)
        .map(|seen| seen.to_input(maze));
    write!(input, "{}{}", maze.to_input(), turns.collect::<String>()).unwrap();
    criterion.bench_function("rerun/the bot alone", |bencher| {
        let mut command = Command::new(program);
        command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
        bencher.iter(|| command.stdin(input.reopen().unwrap()).status().unwrap());
    });
    let (engine, values) =
        Engine::program(&format!("\"{program}\" {}", arguments.join(" ")), &progress).unwrap();
    criterion.bench_function("rerun/200 turns", |bencher| {
        bencher.iter(|| {
            rerun_side(&study, &engine, &values, Reference::Recorded, &progress, |_| {}).unwrap()
        });
    });
}

/// A `champion` match of about 50 turns and four pacs. Each iteration is another decision, or
/// another open way.
fn fix(criterion: &mut Criterion) {
    let study = ordinary_study();
    let (maze, values, progress) = (&study.tables.maze, Values::default(), Progress::default());
    let mut questions = Vec::new();
    for (turn, rerun) in study.reruns().step_by(5) {
        let (position, decision) =
            (EditedTurn { study: &study, turn, edits: &[] }, &rerun.plan.decisions[0]);
        let is_other = |way: &Move| {
            way.check(maze, &decision.pac).is_ok()
                && !way.is_made_by(maze, &decision.pac, decision.command)
        };
        let way = ["left", "right", "up", "down"]
            .into_iter()
            .map(|way| way.parse().unwrap())
            .find(is_other);
        let probe =
            Probe { engine: &Engine::Linked, position, pac: decision.pac.id, values: &values };
        questions.extend(way.map(|wanted| (probe, wanted)));
    }
    let (mut questions, two_cores) = (questions.into_iter().cycle(), NonZeroUsize::new(2).unwrap());
    let mut group = criterion.benchmark_group("decision");
    group.sample_size(20);
    group.bench_function("flips", |bencher| {
        bencher.iter(|| {
            questions
                .next()
                .map(|(probe, _)| probe.flips(NonZeroUsize::MIN, &progress, |_| {}).unwrap())
        });
    });
    let search = |(probe, wanted)| FixSearch {
        probe,
        wanted,
        pins: &[],
        budget: Duration::ZERO,
        jobs: two_cores,
    };
    group.bench_function("fix", |bencher| {
        bencher.iter(|| questions.next().map(|question| search(question).run(&progress).unwrap()));
    });
}

/// A match of `champion` against itself, with four pacs each and about 50 turns.
fn ordinary_study() -> Study {
    let champion: PlayerSpec = "champion".parse().unwrap();
    let seeds = (0..)
        .filter(|&seed| Game::new(seed, Default::default()).board().teams[Player::Red].len() == 4);
    let mut runners = seeds
        .map(|seed| play_match(seed, PerPlayer([&champion; 2]), &Conditions::default()).unwrap());
    let record =
        runners.find(|runner| (48..=55).contains(&runner.game.turns_played())).unwrap().record;
    Study::new(Arc::new(record.rebuild().unwrap()), Player::Red)
}

fn review(criterion: &mut Criterion) {
    let (study, two_cores) = (ordinary_study(), NonZeroUsize::new(2).unwrap());
    let mut group = criterion.benchmark_group("review");
    group.sample_size(10);
    group.bench_function("curve", |bencher| bencher.iter(|| win_chances(&study)));
    group.bench_function("whole", |bencher| {
        bencher.iter(|| {
            Review::new(&study, Effort::Full, two_cores, &Progress::default(), |_| {}).unwrap()
        })
    });
}

/// The golden games, map generation and both players' observations included.
fn referee(criterion: &mut Criterion) {
    let folder =
        std::env::var_os("PACSCOPE_GOLDEN").map_or(PathBuf::from("tests/golden"), PathBuf::from);
    let text =
        std::io::read_to_string(GzDecoder::new(File::open(folder.join("games.jsonl.gz")).unwrap()))
            .unwrap();
    let read = |line| {
        let game: Value = serde_json::from_str(line).unwrap();
        let answers =
            |turn: &Value| [0, 1].map(|player| turn["out"][player].as_str().map(str::to_owned));
        let turns: Vec<_> = game["turns"].as_array().unwrap().iter().map(answers).collect();
        (
            game["seed"].as_str().unwrap().parse().unwrap(),
            game["league"].to_string().parse().unwrap(),
            turns,
        )
    };
    let games: Vec<_> = text.lines().map(read).collect();
    let mut group = criterion.benchmark_group("referee");
    group
        .sample_size(20)
        .throughput(Throughput::Elements(games.iter().map(|(.., turns)| turns.len() as u64).sum()));
    group.bench_function("golden turns", |bencher| {
        bencher.iter(|| {
            for (seed, league, turns) in &games {
                let mut game = Game::new(*seed, *league);
                for answers in turns {
                    black_box(Player::BOTH.map(|player| game.observe(player)));
                    black_box(game.play_turn(PerPlayer(answers.each_ref().map(Option::as_deref))));
                }
            }
        });
    });
}

/// The whole window on its first sample, from input to triangles. It shows the default layers.
#[cfg(feature = "gui")]
fn frame(criterion: &mut Criterion) {
    use pacscope::unstable::{App, Launch};

    let ctx = egui::Context::default();
    let mut app = App::new(&ctx, Launch::default(), None, None);
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0)));
    let frame = |app: &mut App| {
        let mut output =
            ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| app.show(ui));
        output.textures_delta.clear();
        ctx.tessellate(output.shapes, output.pixels_per_point)
    };
    while !app.is_idle() {
        frame(&mut app);
    }
    criterion.bench_function("frame/1920x1080", |bencher| bencher.iter(|| frame(&mut app)));
}

#[cfg(not(feature = "gui"))]
fn frame(_: &mut Criterion) {}

criterion_group!(benches, turn, search, whole_match, rerun, fix, review, referee, frame);
criterion_main!(benches);
