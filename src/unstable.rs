//! The internals that `benches/` and `validation/` measure. Nothing here is covered by any promise
//! of stability.

pub use crate::analysis::explain::explanation::{Question, TurnExplanation};
pub use crate::analysis::explain::obstacles::Obstacle;
pub use crate::analysis::explain::verdict::of_turn as verdict;
pub use crate::analysis::fix::FixSearch;
pub use crate::analysis::pac_turn::possible_commands;
pub use crate::analysis::review::belief::{fraction, random, Belief};
pub use crate::analysis::review::estimate::Estimate;
pub use crate::analysis::review::moment::Moment;
pub use crate::analysis::review::price::Price;
pub use crate::analysis::review::win_chance::{
    features, logistic, result, win_chance, win_chances, FEATURE_COUNT,
};
pub use crate::analysis::review::{Effort, Review};
pub use crate::analysis::study::{Rerun, Study};
pub use crate::analysis::what_if::changes::{rerun_side, Reference};
pub use crate::analysis::what_if::engine::{Engine, RunningProgram, Values};
pub use crate::analysis::what_if::flips::Probe;
pub use crate::analysis::what_if::position::{rerun_turn, EditedTurn};
#[cfg(feature = "gui")]
pub use crate::app::{App, Launch};
pub use crate::arena::experiments::field::Field;
pub use crate::arena::experiments::series::Rules;
pub use crate::arena::experiments::test::{Length, Test};
pub use crate::arena::experiments::workers::Workers;
pub use crate::arena::match_runner::Conditions;
pub use crate::arena::players::player_spec::{play_match, PlayerSpec};
pub use crate::arena::players::seat::Occupant;
pub use crate::bot::evaluation::value_map::Term;
pub use crate::bot::forced_move::{ForcedMove, Move};
pub use crate::bot::geometry::maze_tables::MazeTables;
pub use crate::bot::plan::decision::{Decision, Rule};
pub use crate::bot::plan::team::{quick_plan, Plan};
pub use crate::bot::search::barrier::Reason;
pub use crate::bot::search::exhaustive::best_route as exhaustive_route;
pub use crate::bot::search::route::Query;
pub use crate::bot::weights::presets::PRESETS;
pub use crate::bot::weights::Weights;
pub use crate::bot::Bot;
pub use crate::game::cell::Cell;
pub use crate::game::command::{answer_line, Command, Orders};
pub use crate::game::observation::Observation;
pub use crate::game::pac::{Pac, PacId, PerPlayer, Player};
pub use crate::game::random::Random;
pub use crate::game::referee::Game;
pub use crate::game::turn::Turn;
pub use crate::replay::match_file::Reply;
pub use crate::replay::preset::load_preset;
pub use crate::replay::read::open::ReplayFile;
pub use crate::replay::Replay;
pub use crate::support::progress::Progress;
