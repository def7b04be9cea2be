//! Finds edits of an engine's weights that make it stronger, and proves each of them by games.
//!
//! A round has three stages, each on seeds of its own:
//!
//! 1. `candidates` draws edits of one weight, or of two that only work together, and `race` drops
//!    the worse half of them again and again.
//! 2. `proof` measures the gain of each that is left. Only those that are clearly stronger go on.
//!    The others that look good are then measured as one edit, since small gains add up.
//! 3. A test compares the start with all edits so far. If it bears them out, they are kept.
//!
//! In the first two, every game tries several edits at once, so it says something about each.

mod candidates;
mod games;
mod proof;
mod race;
pub mod state;
mod time_limit;
pub mod tuner;
