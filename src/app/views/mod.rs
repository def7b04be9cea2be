//! Everything that is drawn. A view reads the state and sends actions.

pub mod board;
pub mod dialogs;
pub mod drawer;
pub mod panels;
pub mod theme;
pub mod widgets;
