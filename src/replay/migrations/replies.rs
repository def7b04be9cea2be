//! Version 0.1.0 stored why an answer was missing in words alone.

/// How it began the reason for a crash.
const CRASH_REASONS: [&str; 2] = ["it ended with", "it closed its stdout"];

/// Whether `reason`, which was stored with nothing beside it, tells of a crash.
pub fn is_crash(reason: &str) -> bool {
    CRASH_REASONS.iter().any(|start| reason.starts_with(start))
}
