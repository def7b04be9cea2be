//! The views that frame the board.

pub mod decision;
mod ledger;
pub mod menu;
pub mod status;
pub mod timeline;
pub mod toolbar;
mod weight_row;
pub mod weights;
