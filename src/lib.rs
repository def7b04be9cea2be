//! pacscope: a replay debugger, arena and tuner for CodinGame Spring Challenge 2020 bots.
//!
//! The product is the program, so the library exports only its entry point. `docs/architecture.md` is the
//! map of the code.

mod analysis;
mod arena;
mod bot;
mod bundle;
mod cli;
mod game;
mod replay;

/// Runs the program on this process's arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
