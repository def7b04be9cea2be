//! The subcommands, one file or folder each.

pub mod arena;
pub mod bot;
pub mod bundle;
pub mod check;
pub mod field;
pub mod inputs;
pub mod inspect;
pub mod params;
pub mod play;
pub mod referee;
pub mod results;
pub mod tune;
pub mod window;
