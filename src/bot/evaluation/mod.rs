//! What each cell is worth to one pac.

pub mod encounter;
pub mod lateness;
pub mod mate_shares;
pub mod situation;
pub mod super_pellets;
pub mod terms;
pub mod traffic;
pub mod value_map;
