//! pacscope: a replay debugger, arena and tuner for CodinGame Spring Challenge 2020 bots.
//!
//! The product is the program, so the library exports only its entry point. `docs/architecture.md`
//! is the map of the code.

// The build with the window is the one that finds dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "much of it serves the window alone"))]

mod analysis;
#[cfg(feature = "gui")]
mod app;
mod arena;
mod bot;
mod bundle;
mod cli;
mod game;
mod replay;
mod site;
mod support;

/// What the benchmarks need. It is unstable: any release may change or remove it.
#[doc(hidden)]
pub mod unstable;

/// Runs the program on this process's arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
