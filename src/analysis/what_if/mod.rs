//! What the engine would do with other weights, or in another position.

pub mod changes;
pub mod flips;
pub mod pins;
pub mod position;
