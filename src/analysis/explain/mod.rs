//! Says why a pac did what it did, from the engine's own evidence.

mod blocked;
pub mod cause;
mod contrast;
pub mod enemies;
mod evidence;
pub mod explanation;
pub mod factor;
pub mod fight_matrix;
pub mod ledger;
pub mod names;
pub mod obstacles;
pub mod options;
mod reasoning;
mod reasons;
pub mod search_layer;
pub mod search_tree;
pub mod verdict;
pub mod ways_out;
