//! The views that frame the board.

pub mod decision;
pub mod header;
pub mod weights;
