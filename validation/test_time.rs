//! Times the window's Test on a few edits of a champion: one that hardly matters, a small one and a
//! large one.

use std::time::Instant;

use pacscope::unstable::{
    load_preset, AbTest, Field, PlayerSpec, Progress, Rules, Weights, Workers,
};

pub fn measure(first_seed: i64, seeds: usize) {
    for preset in ["champion", "champion-1"] {
        let weights = load_preset(preset).unwrap();
        let edits = [
            ("territory=0.07", Weights { territory: 0.07, ..weights.clone() }),
            ("replans=0", Weights { replans: 0, ..weights.clone() }),
            ("doubt=0", Weights { doubt: 0.0, ..weights.clone() }),
        ];
        for (edit, edited) in edits {
            let test = AbTest {
                edited: PlayerSpec::engine("edited", edited),
                unedited: PlayerSpec::engine("unedited", weights.clone()),
                field: Field::default().opponents,
                rules: Rules::default(),
                seeds: first_seed..=first_seed + seeds as i64 - 1,
            };
            let started = Instant::now();
            let report =
                test.run(&Workers::beside_window([], Progress::default()), |_| {}).unwrap();
            let (seconds, played) = (started.elapsed().as_secs_f64(), report.curve.len());
            println!(
                "{preset} with {edit}: {seconds:.1} s, {played} seeds. {}",
                report.conclusion()
            );
        }
    }
}
