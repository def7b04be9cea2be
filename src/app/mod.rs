//! The window.
//!
//! `model` holds the state. The `views` only read it, and send [`action::Action`]s. `control`
//! applies those, and runs slow work as `tasks`, off the UI thread. `frame` is the loop that ties
//! them together.

mod action;
mod control;
mod frame;
mod model;
mod native;
mod tasks;
mod ui_command;
mod views;

#[cfg(test)]
mod tests;

pub use control::launch::Launch;
pub use frame::App;
pub use native::run;
