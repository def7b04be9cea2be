//! Everything that is drawn. A view reads the state and sends actions.

mod board;
mod dialogs;
mod drawer;
pub mod export;
mod gain;
mod notice;
mod panels;
mod scale;
pub mod theme;
mod timeline;
mod widgets;
pub mod window;
