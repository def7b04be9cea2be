//! What each cell is worth to one pac.
//!
//! To add a term:
//! 1. Give it a weight in `weights/table.rs`, whose `classic` value switches it off.
//! 2. Add a variant to `value_map::Term`, and add the term to the map in `terms.rs`.
//! 3. The compiler then asks for its words, in the matches on `Term` in `analysis/explain`.

pub mod encounter;
pub mod lateness;
pub mod mate_shares;
pub mod situation;
pub mod super_pellets;
pub mod terms;
pub mod traffic;
pub mod value_map;
