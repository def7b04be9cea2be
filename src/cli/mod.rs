//! The command line: one small file for each subcommand.
//!
//! Results go to stdout, and progress and errors to stderr. Failure is a non-zero exit.

mod commands;
mod common;
mod help;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{
    arena, bot, bundle, check, diagnose, experiments, field, fix, inputs, inspect, params, play,
    play_on, referee, results, review, site, test, tune, window,
};
use common::{interrupt, output};

/// A replay debugger, arena and tuner for CodinGame Spring Challenge 2020 bots
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    Bot(bot::Args),
    Play(play::Args),
    PlayOn(play_on::Args),
    Inspect(inspect::Args),
    Review(review::Args),
    Fix(fix::Args),
    Inputs(inputs::Args),
    Arena(arena::Args),
    Test(test::Args),
    Experiments(experiments::Args),
    Diagnose(diagnose::Args),
    Results(results::Args),
    Field(field::Args),
    Tune(tune::Args),
    Bundle(bundle::Args),
    Site(site::Args),
    Referee(referee::Args),
    Check(check::Args),
    Params(params::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(pacscope completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let arguments = referee::with_long_options(std::env::args_os());
    let matches = help::with_groups(Cli::command()).get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = interrupt::listen().and_then(|()| run(cli));
    crate::support::process::end_all();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::print_error(&error);
            if interrupt::has_happened() {
                interrupt::EXIT_CODE.into()
            } else {
                ExitCode::FAILURE
            }
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    let Some(command) = cli.command else { return cli.window.run() };
    match command {
        Command::Bot(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::PlayOn(args) => args.run(),
        Command::Inspect(args) => args.run(),
        Command::Review(args) => args.run(),
        Command::Fix(args) => args.run(),
        Command::Inputs(args) => args.run(),
        Command::Arena(args) => args.run(),
        Command::Test(args) => args.run(),
        Command::Experiments(args) => args.run(),
        Command::Diagnose(args) => args.run(),
        Command::Results(args) => args.run(),
        Command::Field(args) => args.run(),
        Command::Tune(args) => args.run(),
        Command::Bundle(args) => args.run(),
        Command::Site(args) => args.run(),
        Command::Referee(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Params(args) => args.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pacscope", &mut script);
            output::print_line(String::from_utf8_lossy(&script).trim_end())
        }
    }
}
