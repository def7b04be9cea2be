//! Says why a pac did what it did, from the engine's own evidence.

pub mod cause;
mod contrast;
pub mod enemies;
pub mod evidence;
pub mod explanation;
pub mod factor;
pub mod fight_matrix;
pub mod ledger;
pub mod options;
mod reasoning;
mod reasons;
pub mod search_layer;
mod standstill;
pub mod verdict;
