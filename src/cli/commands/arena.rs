//! `pacscope arena`

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{ensure, Context, Result};

use crate::arena::experiments::results_file::{Header, Results};
use crate::arena::experiments::results_writer::ResultsWriter;
use crate::arena::experiments::series::Series;
use crate::arena::experiments::standings::Standings;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::sprt::Sprt;
use crate::cli::common::engine_options::{apply_assignments, open_engine};
use crate::cli::common::many_games::{opponents, progress_bar, RunOptions};
use crate::cli::common::options::Destination;
use crate::cli::common::output::print_note;
use crate::cli::common::{interrupt, standings};
use crate::game::random::Seed;
use crate::support::save::Existing;
use crate::support::typed::typed_seed;

const DEFAULT_GAMES: u64 = 200;
/// A sequential test has no natural end if the truth lies midway between its bounds.
const DEFAULT_SPRT_GAMES: u64 = 40_000;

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
        let header = self.header()?;
        let Header { series, sprt, .. } = &header;
        let (workers, seeds) = (self.run_options.workers(series.players())?, self.seeds());
        let _lock = self.destination.lock()?;
        let (earlier, mut writer) = self.open_results(&header, &seeds)?;
        let mut standings = earlier.standings();
        let played: BTreeSet<Seed> = earlier.rounds.into_keys().collect();

        let seeds_left = (seeds.size_hint().0 - played.range(seeds.clone()).count()) as u64;
        let games_left = seeds_left.saturating_mul(series.games_per_seed() as u64);
        let bar = progress_bar(
            "games",
            standings.total.games(),
            games_left.saturating_add(standings.total.games()),
        )?;
        let is_clear = |standings: &Standings| {
            sprt.is_some_and(|sprt| sprt.answer(&standings.total.sample).is_some())
        };
        let was_clear = is_clear(&standings);
        let seeds = seeds.take_while(|_| !was_clear).filter(|seed| !played.contains(seed));
        let run = workers.play(std::slice::from_ref(series), seeds, |rounds| {
            writer.as_mut().map(|writer| writer.append(&rounds[0])).transpose()?;
            standings.add_round(&rounds[0]);
            bar.set_position(standings.total.games());
            bar.set_message(format!("Elo {:+.0}", standings.total.sample.elo()));
            Ok(if is_clear(&standings) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        });
        drop(bar);

        if run.is_ok() || interrupt::has_happened() {
            if let Some(path) = self
                .destination
                .output
                .as_ref()
                .filter(|_| !played.is_empty() && series.baseline.is_some())
            {
                // Games are numbered by seed, and the new seeds may lie among the old.
                standings = Results::read(path)?.standings();
            }
            standings::print(&header, &standings, self.json)?;
        }
        self.explain_end(run, &standings)
    }

    fn header(&self) -> Result<Header> {
        let field = if self.opponents.is_empty() { opponents(&[])? } else { Vec::new() };
        let typed: Vec<&String> =
            [&self.player].into_iter().chain(&self.opponents).chain(&self.baseline).collect();
        let mut players = PlayerSpec::parse_all(&typed, &field)?;
        let baseline = players.pop_if(|_| self.baseline.is_some());
        let player = self.edited(players.remove(0))?;
        let series = Series {
            player,
            baseline,
            opponents: [players, field].concat(),
            rules: self.run_options.rules(),
            defers_self_play: false,
        };
        let sprt = self.sprt.then(|| Sprt::new(self.elo0, self.elo1)).transpose()?;
        let guard = RebuildGuard::new(series.players(), &interrupt::progress());
        for warning in guard.warnings() {
            print_note(format_args!("warning: {warning}"));
        }
        Ok(Header { builds: guard.builds(series.players()), series, sprt })
    }

    fn edited(&self, player: PlayerSpec) -> Result<PlayerSpec> {
        if self.set.is_empty() {
            return Ok(player);
        }
        let (engine, mut values) = open_engine(&player)?;
        apply_assignments(&engine, &mut values, &self.set)?;
        Ok(PlayerSpec::of(&engine, &values, player.name() + "*"))
    }

    fn seeds(&self) -> RangeInclusive<Seed> {
        let (first, last) = self.seeds.clone().map_or((1, Seed::MAX), RangeInclusive::into_inner);
        let default = if self.sprt { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let Some(games) = self.games.or(self.seeds.is_none().then_some(default)) else {
            return first..=last;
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
        let (shown, may_replace) = (path.display(), self.resume || self.destination.force);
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
            results
                .problems
                .iter()
                .for_each(|problem| print_note(format_args!("{shown}: {problem}")));
            results.forget_unfinished(seeds);
        }
        let writer = ResultsWriter::new(
            path,
            &results,
            if may_replace { Existing::Replace } else { Existing::Keep },
        )?;
        Ok((results, Some(writer)))
    }

    fn explain_end(&self, run: Result<()>, standings: &Standings) -> Result<()> {
        let games = standings.total.games();
        let Some(path) = self.destination.output.as_ref().filter(|_| games > 0) else { return run };
        let advice = if interrupt::has_happened() { "; --resume goes on" } else { "" };
        run.with_context(|| format!("stopped with {games} games in {}{advice}", path.display()))
    }
}

fn parse_seeds(text: &str) -> Result<RangeInclusive<Seed>> {
    let (first, last) =
        text.split_once("..").context("write the first and the last seed, as in 1..500")?;
    let (first, last) = (typed_seed(first)?, typed_seed(last)?);
    ensure!(first <= last, "the first seed is after the last");
    Ok(first..=last)
}
