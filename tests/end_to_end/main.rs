//! Runs the real binary, each test in a fresh folder. It is one test binary, to keep builds short.

mod arena;
mod exports;
mod files;
mod frozen;
mod inspecting;
mod layout;
mod playing;
#[cfg(unix)]
mod programs;
mod sandbox;
