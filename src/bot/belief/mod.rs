//! What the bot believes: its memory of the board, and where the hidden enemies may be and go.

pub mod assumptions;
pub mod blocks;
mod duels;
pub mod enemy_model;
pub mod forecast;
pub mod memory;
mod observe;
pub mod track;
mod tracker;
