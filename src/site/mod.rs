//! CodinGame's public API: signing in, the user's battles, and playing one again.
//!
//! Nothing here connects until the user asks for it. It reads only the user's own games, and it
//! neither submits to the arena nor changes the IDE.

pub mod access;
pub mod battles;
pub mod client;
mod http;
pub mod login;
pub mod rematch;
#[cfg(test)]
#[cfg(feature = "site")]
pub mod tests;
