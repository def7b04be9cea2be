//! The internals that `benches/` and `validation/` measure. Nothing here is covered by any promise of stability.

pub use crate::analysis::explain::explanation::{Question, TurnExplanation};
pub use crate::analysis::explain::verdict::of_turn as verdict;
pub use crate::analysis::fix::FixSearch;
pub use crate::analysis::study::Study;
pub use crate::analysis::what_if::changes::{changes_by_weights, rerun_turn};
pub use crate::analysis::what_if::engine::{Engine, Values};
pub use crate::analysis::what_if::flips::Probe;
pub use crate::analysis::what_if::position::EditedTurn;
pub use crate::analysis::what_if::rerun::rerun_side;
#[cfg(feature = "gui")]
pub use crate::app::{App, Launch};
pub use crate::arena::match_runner::Conditions;
pub use crate::arena::players::player_spec::{play_match, PlayerSpec};
pub use crate::bot::forced_move::Move;
pub use crate::bot::plan::decision::{Decision, Rule};
pub use crate::bot::search::exhaustive::best_route as exhaustive_route;
pub use crate::bot::weights::Weights;
pub use crate::game::command::Command;
pub use crate::game::pac::{PacId, PerPlayer, Player};
pub use crate::game::random::Random;
pub use crate::game::referee::Game;
pub use crate::game::turn::Turn;
pub use crate::replay::preset::load_preset;
pub use crate::support::progress::Progress;
