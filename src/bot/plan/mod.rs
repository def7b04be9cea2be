//! Decides a turn: the order in which the pacs plan, and the command of each.

mod choose_command;
pub mod decision;
mod look_ahead;
mod reservations;
pub mod team;
