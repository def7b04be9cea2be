//! What can come of one pac meeting one enemy: chases, duels and a turn of fighting.

pub mod chase;
pub mod duel;
pub mod fight;
