//! Choices without a branch, for the inner loops, where the processor would often guess one wrong.

pub fn select<T: Copy>(condition: bool, then: T, otherwise: T) -> T {
    [otherwise, then][usize::from(condition)]
}

/// `max` without its care for NaN, which no value is.
pub fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if a > b {
        a
    } else {
        b
    }
}

pub fn smaller<T: PartialOrd>(a: T, b: T) -> T {
    if a < b {
        a
    } else {
        b
    }
}
