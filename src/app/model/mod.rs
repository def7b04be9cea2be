//! The window's state, and what follows from it.
//!
//! | Owner | Holds | Lives |
//! |---|---|---|
//! | [`document::Document`] | The match with its lines, notes and undo | While the match is open |
//! | [`view::View`] | The cursor, playback, camera and filters | The same, and is never undone |
//! | [`setup::EngineSetup`] | The attached bot, edited weights and pins | Across matches |
//! | [`library::Library`] | Recent files, the table of matches, experiments | Across matches |
//!
//! [`shown::Shown`] is what they come to on the shown turn. It is made anew for each frame.

pub mod camera;
pub mod dialog;
pub mod document;
pub mod experiments;
pub mod flips;
pub mod heat;
pub mod heat_scale;
pub mod improve;
pub mod library;
pub mod log;
pub mod match_list;
pub mod open_match;
pub mod opening;
pub mod option_rows;
pub mod queries;
pub mod result;
pub mod reviews;
pub mod scene;
pub mod search;
pub mod settings;
pub mod setup;
pub mod shared;
pub mod shown;
pub mod state;
pub mod test_run;
pub mod view;
pub mod viewpoint;
pub mod what_if;
