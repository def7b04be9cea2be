//! Times the Test of a few edits of `champion`: two small ones and a large one. It plays on one
//! thread, so that its time is that of the CPU.

use std::num::NonZeroUsize;
use std::time::Instant;

use pacscope::unstable::{
    load_preset, Field, Length, PlayerSpec, Progress, Rules, Test, Weights, Workers,
};

pub fn measure(first_seed: i64, seeds: usize) {
    let weights = load_preset("champion").unwrap();
    let edits = [
        ("territory=0.07", Weights { territory: 0.07, ..weights.clone() }),
        ("replans=0", Weights { replans: 0, ..weights.clone() }),
        ("doubt=0", Weights { doubt: 0.0, ..weights.clone() }),
    ];
    let workers = Workers { jobs: NonZeroUsize::MIN, progress: Progress::default() };
    for (edit, edited) in edits {
        let mut test = Test::new(
            PlayerSpec::engine("unedited", weights.clone()),
            vec![PlayerSpec::engine("edited", edited)],
            &Field::default().opponents,
            Rules::default(),
            first_seed,
            &workers.progress,
        )
        .unwrap();
        let started = Instant::now();
        test.play(Length { seeds, may_stop_early: true }, &workers, |_| {}).unwrap();
        let seconds = started.elapsed().as_secs_f64();
        println!("{edit}: {seconds:.1} s. {}", test.trials[0].conclusion());
    }
}
