//! The views that frame the board.

pub mod decision;
pub mod header;
mod ledger;
mod weight_row;
pub mod weights;
