//! Written by `cargo run --release --no-default-features --example validate -- fit 120 100000`.

/// One for each feature of the win chance.
pub const COEFFICIENTS: [f64; 6] = [0.835, 1.484, 1.296, 0.262, 0.212, 1.065];
