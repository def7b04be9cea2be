//! `pacscope arena`

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{ensure, Context, Result};

use crate::arena::experiments::game_result::{GameResult, StderrBudget};
use crate::arena::experiments::lineup::Lineup;
use crate::arena::experiments::results_file::{Header, Results};
use crate::arena::experiments::results_writer::ResultsWriter;
use crate::arena::experiments::schedule::Schedule;
use crate::arena::experiments::series::Series;
use crate::arena::experiments::standings::Standings;
use crate::arena::experiments::test::{ensure_different, Test};
use crate::arena::experiments::workers::Workers;
use crate::arena::list::experiment::{Experiment, Kind};
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::sprt::Sprt;
use crate::cli::common::experiments::add_to_list;
use crate::cli::common::many_games::{edited, opponents, parse_seeds, progress_bar, RunOptions};
use crate::cli::common::options::Destination;
use crate::cli::common::output::{print_note, warn_of};
use crate::cli::common::{interrupt, standings};
use crate::game::random::Seed;
use crate::support::save::Existing;

const DEFAULT_GAMES: u64 = 200;
/// A sequential test has no natural end if the truth lies midway between its bounds.
const DEFAULT_SPRT_GAMES: u64 = 40_000;
/// The list of experiments keeps only the findings of a longer run, so that memory stays bounded.
const MAX_LISTED_GAMES: u64 = 10_000;

const EXAMPLES: &str = "\
Examples:
  pacscope arena classic greedy hunter --games 1000 -o run.jsonl
  pacscope arena classic classic --set predator_1=-5 --sprt
  pacscope arena \"cmd:./my-bot\"                  Against the saved field
  pacscope arena cmd:./new champion --baseline cmd:./old";

/// Play the first player against each of the others, and say which is stronger
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The player under test: a preset's name, a preset file, or cmd:COMMAND
    player: String,
    /// Its opponents; by default the saved field
    #[arg(value_name = "OPPONENT")]
    opponents: Vec<String>,
    /// Let this version play the same games, and report the first player's gain over it
    #[arg(long, value_name = "PLAYER", conflicts_with = "sprt")]
    baseline: Option<String>,
    /// Change one weight of the first player; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Games against each opponent, two on each seed [default: 200, or at most 40000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The seeds to play, both ends included; by default from 1 up
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, allow_hyphen_values = true)]
    seeds: Option<RangeInclusive<Seed>>,
    #[command(flatten)]
    run_options: RunOptions,
    /// Stop once it is clear whether the first player leads by --elo0 or by --elo1
    #[arg(long)]
    sprt: bool,
    /// A lead that should fail the test
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 0.0,
        requires = "sprt",
        allow_negative_numbers = true
    )]
    elo0: f64,
    /// A lead that should pass the test
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 10.0,
        requires = "sprt",
        allow_negative_numbers = true
    )]
    elo1: f64,
    #[command(flatten)]
    destination: Destination,
    /// Keep the games that the output file already has, and play the rest
    #[arg(long, requires = "output", conflicts_with = "force")]
    resume: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let series = self.series()?;
        let lineup = Lineup::of(&series);
        let workers = self.run_options.workers(series.players())?;
        let seeds = self.seeds();
        let _lock = self.destination.lock()?;
        let guard = RebuildGuard::new(series.players(), &workers.progress);
        warn_of(guard.warnings());
        ensure_different(&lineup, &guard)?;
        let sprt = if self.sprt { Some(Sprt::new(self.elo0, self.elo1)?) } else { None };
        let header = Header { builds: guard.builds(series.players()), series, sprt };
        let (earlier, writer) = self.open_results(&header, &seeds)?;
        let is_resumed = !earlier.rounds.is_empty();

        let mut run = Run::new(earlier, writer);
        let played = run.play(&lineup, &guard, seeds, &workers);
        if played.is_ok() || interrupt::has_happened() {
            if let (Some(path), true) = (&self.destination.output, is_resumed) {
                // Games are numbered by seed, and the new seeds may lie among the old.
                run.standings = Results::read(path)?.standings();
            }
            standings::print(&header, &run.standings, self.json)?;
        }
        let games = run.standings.total.games();
        if played.is_ok() {
            run.add_to_list(lineup, guard);
        }
        self.explain_end(played, games)
    }

    fn series(&self) -> Result<Series> {
        let field = if self.opponents.is_empty() { opponents(&[])? } else { Vec::new() };
        let typed: Vec<&String> =
            [&self.player].into_iter().chain(&self.opponents).chain(&self.baseline).collect();
        let mut players = PlayerSpec::parse_all(&typed, &field)?;
        let baseline = if self.baseline.is_some() { players.pop() } else { None };
        Ok(Series {
            player: edited(players.remove(0), &self.set)?,
            baseline,
            opponents: [players, field].concat(),
            rules: self.run_options.rules(),
            is_thinned: false,
        })
    }

    fn seeds(&self) -> RangeInclusive<Seed> {
        let (first, last) = self.seeds.clone().map_or((1, Seed::MAX), RangeInclusive::into_inner);
        let default = if self.sprt { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let games = match (self.games, &self.seeds) {
            (Some(games), _) => games,
            (None, Some(_)) => return first..=last,
            (None, None) => default,
        };
        if games % 2 == 1 {
            print_note(format_args!("Games come in pairs, so {games} is rounded up."));
        }
        first..=last.min(first.saturating_add_unsigned(games.div_ceil(2) - 1))
    }

    /// The games that are played already, and the file to add the others to.
    fn open_results(
        &self,
        header: &Header,
        seeds: &RangeInclusive<Seed>,
    ) -> Result<(Results, Option<ResultsWriter>)> {
        let mut results = Results::new(header.clone());
        let Some(path) = &self.destination.output else { return Ok((results, None)) };
        let shown = path.display();
        let may_replace = self.resume || self.destination.force;
        ensure!(may_replace || !path.exists(), "{shown} already exists; add --resume or --force");
        if self.resume && path.exists() {
            results = Results::read(path)?;
            let knows_builds = results.header.builds.is_known();
            results.header.reconcile(header).with_context(|| format!("cannot resume {shown}"))?;
            if !knows_builds {
                print_note(format_args!(
                    "{shown} does not say which builds played; today's are assumed"
                ));
            }
            for problem in &results.problems {
                print_note(format_args!("{shown}: {problem}"));
            }
            results.forget_unfinished(seeds);
        }
        let existing = if may_replace { Existing::Replace } else { Existing::Keep };
        let writer = ResultsWriter::new(path, &results, existing)?;
        Ok((results, Some(writer)))
    }

    fn explain_end(&self, run: Result<()>, games: u64) -> Result<()> {
        let (Some(path), 1..) = (&self.destination.output, games) else { return run };
        let advice = if interrupt::has_happened() { "; --resume goes on" } else { "" };
        run.with_context(|| format!("stopped with {games} games in {}{advice}", path.display()))
    }
}

/// The games of a run, as they come in.
struct Run {
    standings: Standings,
    /// For the list of experiments. It is emptied once the run is too long for that.
    kept: Results,
    stderr_budget: StderrBudget,
    writer: Option<ResultsWriter>,
}

impl Run {
    fn new(earlier: Results, writer: Option<ResultsWriter>) -> Self {
        let standings = earlier.standings();
        Self { standings, kept: earlier, stderr_budget: StderrBudget::default(), writer }
    }

    /// Plays those of `seeds` that are not played yet.
    fn play(
        &mut self,
        lineup: &Lineup,
        guard: &RebuildGuard,
        seeds: RangeInclusive<Seed>,
        workers: &Workers,
    ) -> Result<()> {
        if self.is_decided() {
            return Ok(());
        }
        let played: BTreeSet<Seed> = self.kept.rounds.keys().copied().collect();
        let seeds_left = (seeds.size_hint().0 - played.range(seeds.clone()).count()) as u64;
        let games_left = seeds_left.saturating_mul(self.kept.header.series.games_per_seed() as u64);
        let games = self.standings.total.games();
        let bar = progress_bar("games", games, games_left.saturating_add(games))?;
        let schedule = Schedule::full(lineup.opponents.len());
        let fixtures =
            seeds.filter(|seed| !played.contains(seed)).map(|seed| schedule.fixture(seed));
        workers.play(lineup, guard, fixtures, |rounds| {
            self.add(&rounds[0])?;
            bar.set_position(self.standings.total.games());
            bar.set_message(format!("Elo {:+.0}", self.standings.total.sample.elo()));
            if self.is_decided() {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    fn add(&mut self, round: &[GameResult]) -> Result<()> {
        if let Some(writer) = &mut self.writer {
            writer.append(round)?;
        }
        self.standings.add_round(round);
        if self.standings.total.games() > MAX_LISTED_GAMES {
            self.kept.rounds.clear();
        } else {
            let games = round.iter().map(|game| self.stderr_budget.admit(game));
            self.kept.rounds.insert(round[0].seed, games.collect());
        }
        Ok(())
    }

    fn is_decided(&self) -> bool {
        let sample = &self.standings.total.sample;
        self.kept.header.sprt.is_some_and(|sprt| sprt.answer(sample).is_some())
    }

    fn add_to_list(self, lineup: Lineup, guard: RebuildGuard) {
        let opponents: Vec<String> = lineup.opponents.iter().map(PlayerSpec::name).collect();
        let title = format!("{} against {}", lineup.versions[0].name(), opponents.join(", "));
        let mut test = Test::resumed(lineup, guard, vec![self.kept]);
        test.trials[0].standings = self.standings;
        add_to_list(&mut Experiment::of(Kind::Arena, title, &test), &test);
    }
}
