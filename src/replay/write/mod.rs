//! Writers of other programs' formats.

pub mod game_json;
