//! The subcommands, one file or folder each.

pub mod arena;
pub mod bot;
pub mod bundle;
pub mod check;
pub mod diagnose;
pub mod experiments;
pub mod field;
pub mod fix;
pub mod inputs;
pub mod inspect;
pub mod params;
pub mod play;
pub mod play_on;
pub mod referee;
pub mod results;
pub mod review;
pub mod site;
pub mod test;
pub mod tune;
pub mod window;
