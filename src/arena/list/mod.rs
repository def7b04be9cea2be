//! The list of experiments, which the window and the command line both write to.
//!
//! An [`experiment::Experiment`] says who played whom and what was found. [`store::ExperimentList`]
//! keeps each in a folder with its games, and with copies of the programs that it tested.

pub mod diagnosis;
pub mod experiment;
pub mod store;
pub mod version;
