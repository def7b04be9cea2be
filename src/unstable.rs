//! The internals that `benches/` measures. Nothing here is covered by any promise of stability.

pub use crate::analysis::progress::Progress;
pub use crate::analysis::study::Study;
pub use crate::analysis::what_if::{changes_by_weights, rerun_turn};
#[cfg(feature = "gui")]
pub use crate::app::{App, Launch};
pub use crate::arena::entrant::{play_match, Entrant};
pub use crate::arena::table::Conditions;
pub use crate::bot::exhaustive::best_route as exhaustive_route;
pub use crate::game::pac::{PerPlayer, Player};
pub use crate::game::referee::Game;
pub use crate::replay::preset::load_preset;
