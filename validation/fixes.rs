//! Measures how often `fix` finds an edit, where one weight is known to give the move, and how long
//! it takes.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use pacscope::unstable::{
    rerun_side, EditedTurn, Engine, FixSearch, Move, PacId, Probe, Progress, Random, Reference,
    Study, Turn, Values,
};

use crate::matches::study;

/// Each weight is set to this many random values, which have nothing to do with those that `fix`
/// tries.
const VALUES_PER_WEIGHT: usize = 2;
const MOVES_PER_MATCH: usize = 15;

pub fn measure(first_seed: i64, matches: usize) {
    let (mut found, mut times, jobs) = (0, Vec::new(), NonZeroUsize::new(2).unwrap());
    for seed in (first_seed..).take(matches) {
        let study = study(["champion", "classic"], seed);
        let (values, mut random) = (Values::from(study.weights_at(Turn::FIRST)), Random::new(seed));
        let mut moves = reachable_moves(&study, &values, &mut random);
        random.shuffle(&mut moves);
        for (turn, pac, wanted) in moves.into_iter().take(MOVES_PER_MATCH) {
            let position = EditedTurn { study: &study, turn, edits: &[] };
            let probe = Probe { engine: &Engine::Linked, position, pac, values: &values };
            let started = Instant::now();
            let search = FixSearch { probe, wanted, pins: &[], budget: Duration::ZERO, jobs };
            match search.run(&Progress::default()).unwrap().obstacle {
                None => found += 1,
                Some(obstacle) => println!("seed {seed}, turn {turn}: {obstacle}"),
            }
            times.push(started.elapsed());
        }
    }
    times.sort();
    let [median, slow, slowest] =
        [50, 90, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("fix found an edit for {found} of {} moves", times.len());
    println!("median {median:.2?}, nine in ten within {slow:.2?}, slowest {slowest:.2?}");
}

/// Each other move that a random value of one weight gives. A move counts once, however many values
/// give it.
fn reachable_moves(
    study: &Study,
    values: &Values,
    random: &mut Random,
) -> Vec<(Turn, PacId, Move)> {
    let mut moves = BTreeMap::new();
    for weight in Engine::Linked.table().iter().flat_map(|weight| [weight; VALUES_PER_WEIGHT]) {
        let value = weight.min + weight.span() * random.below(100_001) as f64 / 100_000.0;
        let rerun = rerun_side(
            study,
            &Engine::Linked,
            &values.with(weight, value),
            Reference::Recorded,
            &Progress::default(),
            |_| {},
        );
        for change in rerun.unwrap().changes {
            let pac = study.pac_turn(change.turn, change.pac).unwrap().pac;
            let [old, new] =
                [change.from, change.to].map(|command| Move::of(&study.tables.maze, &pac, command));
            if old != new {
                moves.insert((change.turn, pac.id, new.to_string()), (change.turn, pac.id, new));
            }
        }
    }
    moves.into_values().collect()
}
