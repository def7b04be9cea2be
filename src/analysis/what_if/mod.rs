//! What an engine would do with other weights, other code, or in another position.

pub mod changes;
pub mod engine;
pub mod flips;
pub mod pins;
pub mod position;
