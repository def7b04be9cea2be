//! Tests of the readers and writers, and of the referee against recorded games.

mod golden;
