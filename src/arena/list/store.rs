//! Keeps the experiments in the configuration folder, each in a numbered folder with its games.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::SystemTime;

use anyhow::{bail, ensure, Context, Result};

use super::experiment::{Experiment, Kind};
use super::version::{Copies, Version};
use crate::arena::experiments::field::Field;
use crate::arena::experiments::game_result::StderrBudget;
use crate::arena::experiments::results_file::Results;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::test::Test;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::random::Seed;
use crate::replay::json::JsonFile;
use crate::replay::migrations;
use crate::replay::stored::Stored;
use crate::support::process::prune_copies;
use crate::support::progress::Progress;
use crate::support::save::{save, Existing};
use crate::support::text::read_text;

/// The oldest entries beyond this many are removed.
const MAX_EXPERIMENTS: usize = 500;
/// The oldest entries lose their games, and keep their findings, once all games take up more.
const MAX_GAMES_BYTES: u64 = 500 << 20;
const ENTRY_NAME: &str = "experiment.json";
/// Each test takes its seeds from a block of its own, so that a series of edits is not fitted to
/// one set.
const SEED_BLOCK: Seed = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct ExperimentList {
    config: PathBuf,
}

/// The entries that could be read, the newest first, and a sentence about each that could not.
#[derive(Clone, Debug, Default)]
pub struct Entries {
    pub experiments: Vec<Experiment>,
    pub problems: Vec<String>,
}

/// One version of one experiment, written `12.1`. Version 0 is the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VersionNumber {
    pub experiment: u32,
    pub version: usize,
}

impl fmt::Display for VersionNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.experiment, self.version)
    }
}

impl FromStr for VersionNumber {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (experiment, version) = text.split_once('.').unwrap_or((text, "1"));
        let (Ok(experiment), Ok(version)) = (experiment.parse(), version.parse()) else {
            bail!("write an experiment's number and a version's, as in 12.1");
        };
        Ok(Self { experiment, version })
    }
}

/// A first seed that no earlier test is likely to have used.
pub fn fresh_seed() -> Seed {
    let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    (millis as Seed % 100_000_000 + 1) * SEED_BLOCK
}

/// What the user must be told after [`ExperimentList::save`].
pub fn warnings_of(saved: Result<Vec<String>>) -> Vec<String> {
    saved.unwrap_or_else(|error| {
        vec![format!("this run is not in the list of experiments: {error:#}")]
    })
}

impl ExperimentList {
    pub fn in_folder(config: &Path) -> Self {
        Self { config: config.to_owned() }
    }

    /// Where copies of programs are kept.
    pub fn copies_folder(&self) -> PathBuf {
        self.config.join("baselines")
    }

    /// The result file with the games of a version, counted from 1, if they are still kept.
    pub fn games_file(&self, number: u32, version: usize) -> Option<PathBuf> {
        Some(self.games_path(number, version)).filter(|path| path.is_file())
    }

    /// When an entry was last added, extended or removed, by any process.
    pub fn last_change(&self) -> Option<SystemTime> {
        self.change_mark().metadata().ok()?.modified().ok()
    }

    pub fn entries(&self) -> Entries {
        let mut entries = Entries::default();
        for number in self.numbers().into_iter().rev() {
            match self.read(number) {
                Ok(experiment) => entries.experiments.push(experiment),
                Err(error) => entries.problems.push(format!("{error:#}")),
            }
        }
        match self.past_tests() {
            Ok(past) => entries.experiments.extend(past),
            Err(error) => entries.problems.push(format!("{error:#}")),
        }
        entries
    }

    pub fn get(&self, number: u32) -> Result<Experiment> {
        if self.numbers().contains(&number) {
            return self.read(number);
        }
        let past = self.past_tests()?.into_iter().find(|past| past.number == number);
        past.with_context(|| format!("there is no experiment {number}"))
    }

    /// Stores `experiment` with the games of `test`. A new one gets the next number, and copies of
    /// its versions. It returns a warning for each program of which no copy could be kept.
    pub fn save(&self, experiment: &mut Experiment, test: &Test) -> Result<Vec<String>> {
        let mut copies = Copies::default();
        if experiment.number == 0 {
            experiment.number = self.claim_number()?;
            let store = self.copies_folder();
            let mut copied = |player| Version::copied(player, &test.guard, &store, &mut copies);
            experiment.versions = test.lineup.versions.iter().map(&mut copied).collect();
            experiment.baseline = test.lineup.baseline.as_ref().map(&mut copied);
            for (kept, opponent) in experiment.opponents.iter_mut().zip(&test.lineup.opponents) {
                if test.lineup.baseline.as_ref() == Some(opponent) {
                    *kept = copied(opponent);
                }
            }
        }
        let mut budget = StderrBudget::default();
        for (version, trial) in (1..).zip(&test.trials) {
            if !trial.results.rounds.is_empty() {
                let text = trial.results.to_text(&mut budget)?;
                save(&self.games_path(experiment.number, version), text, Existing::Replace)?;
            }
        }
        let path = self.folder(experiment.number).join(ENTRY_NAME);
        save(&path, experiment.to_pretty_json()?, Existing::Replace)?;
        self.tidy();
        save(&self.change_mark(), "", Existing::Replace)?;
        Ok(copies.warnings)
    }

    /// The test of a stored experiment, ready to play more seeds.
    pub fn reopen(&self, experiment: &Experiment, progress: &Progress) -> Result<Test> {
        ensure!(
            experiment.diagnosis.is_none(),
            "a diagnosis is not extended; run it again with more games"
        );
        let mut games = Vec::new();
        for version in 1..=experiment.versions.len() {
            let path = self.games_file(experiment.number, version);
            let path = path.context("its games are not kept; compare its versions anew")?;
            games.push(Results::read(&path)?);
        }
        for version in experiment.all_players() {
            version.ensure_unchanged(progress)?;
        }
        let is_thinned = games.first().context("it has no version")?.header.series.is_thinned;
        let lineup = experiment.lineup(is_thinned);
        let agrees =
            |results: &Results| results.header.series.opponents.len() == lineup.opponents.len();
        ensure!(games.iter().all(agrees), "its games are against other opponents");
        let guard = RebuildGuard::new(lineup.players(), progress);
        Ok(Test::resumed(lineup, guard, games))
    }

    /// A new test of one version against another.
    pub fn comparison(
        &self,
        baseline: VersionNumber,
        version: VersionNumber,
        field: &[PlayerSpec],
        rules: Rules,
        progress: &Progress,
    ) -> Result<(Experiment, Test)> {
        let title = format!("{version} against {baseline}");
        let baseline = self.player(baseline, progress)?;
        let version = self.player(version, progress)?;
        let test = Test::new(baseline, vec![version], field, rules, fresh_seed(), progress)?;
        Ok((Experiment::of(Kind::Test, title, &test), test))
    }

    pub fn remove(&self, number: u32) -> Result<()> {
        if !self.numbers().contains(&number) {
            self.get(number)?;
            bail!("experiment {number} is in {}; delete it there", self.history_path().display());
        }
        std::fs::remove_dir_all(self.folder(number))?;
        self.prune_copies();
        save(&self.change_mark(), "", Existing::Replace)
    }

    /// Removes the copies of programs that nothing refers to, unless that cannot be known.
    pub fn prune_copies(&self) {
        let Ok(field) = Field::load(&self.config) else { return };
        let mut texts: Vec<String> =
            field.opponents.iter().filter_map(PlayerSpec::command).map(str::to_owned).collect();
        for number in self.numbers() {
            let Ok(text) = read_text(&self.folder(number).join(ENTRY_NAME)) else { return };
            texts.push(text);
        }
        texts.extend(read_text(&self.history_path()));
        prune_copies(&self.copies_folder(), &texts);
    }

    fn player(&self, number: VersionNumber, progress: &Progress) -> Result<PlayerSpec> {
        let experiment = self.get(number.experiment)?;
        let kept = experiment.version(number.version);
        let kept = kept.with_context(|| format!("there is no version {number}"))?;
        // A version of the linked engine is its weights, which today's engine can play too.
        if kept.player.command().is_some() {
            kept.ensure_unchanged(progress)?;
        }
        Ok(kept.player.renamed(format!("{number} {}", kept.player.name())))
    }

    fn folder(&self, number: u32) -> PathBuf {
        self.config.join("experiments").join(number.to_string())
    }

    fn games_path(&self, number: u32, version: usize) -> PathBuf {
        self.folder(number).join(format!("games-{version}.jsonl"))
    }

    fn change_mark(&self) -> PathBuf {
        self.config.join("experiments").join("changed")
    }

    fn history_path(&self) -> PathBuf {
        self.config.join(migrations::history::FILE_NAME)
    }

    /// Of the finished entries, from the oldest.
    fn numbers(&self) -> Vec<u32> {
        let folders = self.config.join("experiments").read_dir().into_iter().flatten().flatten();
        let names = folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok());
        let mut numbers: Vec<u32> =
            names.filter(|&number| self.folder(number).join(ENTRY_NAME).exists()).collect();
        numbers.sort_unstable();
        numbers
    }

    fn read(&self, number: u32) -> Result<Experiment> {
        let path = self.folder(number).join(ENTRY_NAME);
        let experiment = read_text(&path).and_then(|text| Experiment::from_json(&text));
        let experiment = experiment.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Experiment { number, ..experiment })
    }

    /// The tests in `history.json`, the newest first. They have the lowest numbers.
    fn past_tests(&self) -> Result<Vec<Experiment>> {
        let path = self.history_path();
        if !path.exists() {
            return Ok(Vec::new());
        }
        let read = read_text(&path).and_then(|text| migrations::history::experiments(&text));
        let documents = read.with_context(|| format!("cannot read {}", path.display()))?;
        let mut past = Vec::new();
        for (number, document) in (1..=documents.len() as u32).rev().zip(documents) {
            past.push(Experiment { number, ..serde_json::from_value(document)? });
        }
        Ok(past)
    }

    /// Making a folder fails if it exists, so two processes never take one number.
    fn claim_number(&self) -> Result<u32> {
        let parent = self.config.join("experiments");
        std::fs::create_dir_all(&parent)
            .with_context(|| format!("cannot create {}", parent.display()))?;
        let past = self.past_tests().map_or(0, |past| past.len() as u32);
        let mut number = self.numbers().pop().unwrap_or(0).max(past);
        loop {
            number = number.checked_add(1).context("the list has no number left")?;
            match std::fs::create_dir(self.folder(number)) {
                Ok(()) => return Ok(number),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => bail!("cannot write to {}: {error}", parent.display()),
            }
        }
    }

    /// Keeps the list within its limits. What cannot be removed now is tried again next time.
    fn tidy(&self) {
        let mut bytes = 0;
        for (age, number) in self.numbers().into_iter().rev().enumerate() {
            if age >= MAX_EXPERIMENTS {
                let _ = std::fs::remove_dir_all(self.folder(number));
            }
            for path in (1..).map_while(|version| self.games_file(number, version)) {
                bytes += path.metadata().map_or(0, |file| file.len());
                if bytes > MAX_GAMES_BYTES && age > 0 {
                    let _ = std::fs::remove_file(path);
                }
            }
        }
        self.prune_copies();
    }
}
