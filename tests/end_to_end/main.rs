//! Runs the real binary, each test in a fresh folder. It is one test binary, to keep builds short.

mod arena;
#[cfg(unix)]
mod builds;
mod diagnosing;
mod examples;
mod exports;
mod files;
mod frozen;
mod inspecting;
mod layout;
mod new_formats;
#[cfg(unix)]
mod own_bot;
mod playing;
#[cfg(unix)]
mod programs;
mod reviewing;
#[cfg(unix)]
mod safeguards;
mod sandbox;
