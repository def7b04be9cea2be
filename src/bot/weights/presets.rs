//! The built-in sets of weights, each given by how it differs from classic.

use super::Weights;

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub about: &'static str,
    values: &'static [(&'static str, f64)],
}

impl Preset {
    pub fn named(name: &str) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.name == name)
    }

    /// The preset that has exactly these values.
    pub fn matching(weights: &Weights) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.weights() == *weights)
    }

    pub fn weights(&self) -> Weights {
        Weights::classic_with(self.values)
    }
}

pub static PRESETS: &[Preset] = &[
    Preset { name: "classic", about: "The write-up's bot, as published", values: &[] },
    Preset {
        name: "champion",
        about: "Tracks the enemies, plans as a team and looks ahead in fights",
        values: CHAMPION,
    },
    Preset {
        name: "greedy",
        about: "Collects the nearest pellets and ignores enemies",
        values: GREEDY,
    },
    Preset { name: "hunter", about: "Chases every enemy that it beats", values: HUNTER },
    Preset {
        name: "champion-1",
        about: "The champion of version 0.1.0, which never changes",
        values: CHAMPION_1,
    },
];

const CHAMPION: &[(&str, f64)] = &[
    ("shallow_depth", 15.0),
    ("deep_depth", 0.0),
    ("discount", 0.88),
    ("territory", 0.064),
    ("territory_reach", 0.89),
    ("dead_end", 0.36),
    ("reserve_steps", 2.0),
    ("claim_strength", 0.91),
    ("mate_range", 10.0),
    ("turf", 0.42),
    ("threatened_first", 1.0),
    ("replans", 1.0),
    ("super_value", 30.0),
    ("super_value_others", 1.0),
    ("super_race", 1.0),
    ("predator_0", -1.2),
    ("predator_1", -1.0),
    ("predator_2", -0.3),
    ("predator_3", 0.0),
    ("equal_1", -0.9),
    ("prey_0", -1.35),
    ("prey_1", -0.5),
    ("kill_0", 6.0),
    ("kill_1", 1.5),
    ("kill_2", 1.5),
    ("kill_3", 1.0),
    ("doubt", 1.0),
    ("rival", 1.0),
    ("contest", 0.7),
    ("too_late", 0.9),
    ("can_wait", 0.34),
    ("ambush", 0.01),
    ("forecast_steps", 16.0),
    ("switch_when_cornered", 0.0),
    ("look_ahead", 1.0),
    ("safety_first", 1.0),
    ("death_cost", 1.45),
    ("kill_gain", 0.35),
    ("caution", 0.75),
    ("blind_caution", 0.15),
    ("trap_risk", 0.45),
    ("blind_trap_risk", 0.3),
    ("trap_gain", 0.55),
    ("block_cost", 0.15),
    ("speed_bonus", 0.06),
    ("switch_cost", 0.4),
    ("duel_patience", 20.0),
    ("duel_jitter", 7.0),
    ("duel_counts_pauses", 1.0),
    ("duel_keep_off", 3.0),
    ("guesses", 100.0),
    ("reaction_turns", 4.0),
    ("enemy_foresight", 12.0),
    ("enemy_hope", 0.3),
    ("fitted_tracking", 1.0),
    ("ghost_turns", 0.0),
    ("late_share", 0.8),
    ("late_factor", 1.0),
];

const CHAMPION_1: &[(&str, f64)] = &[
    ("shallow_depth", 15.0),
    ("deep_depth", 0.0),
    ("discount", 0.86),
    ("territory", 0.042),
    ("territory_reach", 0.89),
    ("dead_end", 0.13),
    ("reserve_steps", 2.0),
    ("claim_strength", 0.91),
    ("mate_range", 10.0),
    ("turf", 0.36),
    ("threatened_first", 1.0),
    ("replans", 1.0),
    ("super_value", 28.0),
    ("super_value_others", 1.0),
    ("super_race", 1.0),
    ("predator_0", -1.2),
    ("predator_1", -0.6),
    ("predator_2", 0.0),
    ("predator_3", 0.0),
    ("prey_0", -1.35),
    ("prey_1", -0.5),
    ("kill_0", 6.0),
    ("kill_1", 1.5),
    ("kill_2", 1.5),
    ("kill_3", 1.0),
    ("doubt", 1.0),
    ("rival", 0.95),
    ("contest", 0.4),
    ("can_wait", 0.3),
    ("ambush", 0.045),
    ("switch_when_cornered", 0.0),
    ("look_ahead", 1.0),
    ("safety_first", 1.0),
    ("death_cost", 1.25),
    ("kill_gain", 0.45),
    ("caution", 0.75),
    ("blind_caution", 0.1),
    ("trap_risk", 0.55),
    ("blind_trap_risk", 0.3),
    ("block_cost", 0.1),
    ("speed_bonus", 0.025),
    ("switch_cost", 0.2),
    ("duel_patience", 10.0),
    ("duel_keep_off", 3.0),
    ("guesses", 100.0),
    ("ghost_turns", 0.0),
    ("late_factor", 1.0),
];

const GREEDY: &[(&str, f64)] = &[
    ("shallow_depth", 6.0),
    ("super_value_others", 5.0),
    ("predator_0", 0.0),
    ("predator_1", 0.0),
    ("predator_2", 0.0),
    ("predator_3", 0.0),
    ("kill_cornered", 0.0),
    ("kill_run_down", 0.0),
    ("switch_when_cornered", 0.0),
    ("duel_patience", 1.0),
    ("late_retention", 0.0),
];

const HUNTER: &[(&str, f64)] = &[
    ("equal_0", 2.0),
    ("equal_1", 1.0),
    ("prey_0", 20.0),
    ("prey_1", 10.0),
    ("prey_2", 6.0),
    ("prey_3", 3.0),
    ("ghost_strength", 0.8),
    ("ghost_turns", 3.0),
    ("late_retention", 0.0),
];

#[cfg(test)]
mod tests {
    use super::super::{WeightSpec, TABLE};
    use super::*;

    #[test]
    fn presets_name_real_parameters_with_allowed_values() {
        for &(name, value) in PRESETS.iter().flat_map(|preset| preset.values) {
            assert_eq!(
                WeightSpec::named(name).map(|spec| spec.nearest(value)),
                Some(value),
                "{name}"
            );
        }
    }

    #[test]
    fn every_row_of_the_table_is_complete() {
        for spec in TABLE {
            assert_eq!(spec.value_in(&Weights::CLASSIC), spec.classic, "{}", spec.name);
            assert_eq!(spec.nearest(spec.classic), spec.classic, "{}", spec.name);
            assert!(spec.min < spec.max && !spec.help.is_empty(), "{}", spec.name);
        }
    }
}
