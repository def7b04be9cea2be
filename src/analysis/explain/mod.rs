//! Says why a pac did what it did, from the engine's own evidence.

pub mod cause;
pub mod evidence;
pub mod explanation;
pub mod ledger;
mod standstill;
pub mod verdict;
