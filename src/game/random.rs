//! The random numbers of `java.util.Random`, from which the official maps are drawn.

/// A game's seed. It must never pass through a float, so files hold it as a string.
pub type Seed = i64;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const STATE_MASK: u64 = (1 << 48) - 1;

#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: Seed) -> Self {
        Self { state: (seed as u64 ^ MULTIPLIER) & STATE_MASK }
    }

    fn next_31_bits(&mut self) -> u64 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(11) & STATE_MASK;
        self.state >> 17
    }

    /// A number from 0 up to, but without, `bound`, which must be positive.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        if bound.is_power_of_two() {
            return ((bound * self.next_31_bits()) >> 31) as usize;
        }
        loop {
            let draw = self.next_31_bits();
            // A draw from the last, incomplete run of `bound` numbers would favour small results.
            if draw - draw % bound + (bound - 1) < 1 << 31 {
                return (draw % bound) as usize;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for count in (2..=items.len()).rev() {
            items.swap(count - 1, self.below(count));
        }
    }
}
