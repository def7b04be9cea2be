//! Runs the rounds of a tuning, within a budget of games.

use std::ops::ControlFlow;

use anyhow::{ensure, Result};

use super::candidates::{self, Recording};
use super::games::Setting;
use super::state::{Goal, Reached, TestedEdit, Tuning};
use super::time_limit::is_quick_enough;
use super::{proof, race};
use crate::analysis::what_if::engine::{Engine, Values, Weight};
use crate::arena::experiments::forfeits::forfeits;
use crate::arena::experiments::lineup::Lineup;
use crate::arena::experiments::schedule::{Schedule, THINNING};
use crate::arena::experiments::standings::Standings;
use crate::arena::experiments::test::{with_itself, Length, Test};
use crate::arena::experiments::variants::{changes_in_words, edit_name, rounded};
use crate::arena::experiments::verdict::Verdict;
use crate::arena::experiments::workers::Workers;
use crate::arena::list::experiment::{Experiment, Finding, Kind};
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::random::{Random, Seed};

/// The usual budget, which takes about a minute on two cores. A program's games are slower.
const QUICK_ENGINE_GAMES: u64 = 17_000;
const PROGRAM_GAMES: u64 = 4_000;
/// A round takes half of the budget, within these bounds, until one proves nothing.
const LEAST_ROUND_GAMES: u64 = 600;
const MOST_ROUND_GAMES: u64 = 5_000;
/// How a round's games are shared out. The test of all edits together has the rest.
const RACE_SHARE: f64 = 0.36;
const PROOF_SHARE: f64 = 0.36;
const BUNDLE_SHARE: f64 = 0.17;
/// The seeds that show which opponents are lopsided, at the start of a round.
const SURVEY_SEEDS: Seed = 10;
const LEAST_CONFIRM_SEEDS: usize = 30;
/// The games on which an edit must change a move to be worth racing.
const RECORDINGS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub games: u64,
    /// The seeds on which all edits together are compared with the start, if not a share of a
    /// round.
    pub confirm_seeds: Option<usize>,
}

pub struct Tuner<'a> {
    pub tuning: Tuning,
    /// The test that bore out the proven edits, if this run made it.
    confirmation: Option<Test>,
    engine: &'a Engine,
    /// The starting version, and then the goal's opponents.
    opponents: Vec<PlayerSpec>,
    guard: RebuildGuard,
    budget: Budget,
    workers: &'a Workers,
}

/// What a watcher is shown as the games come in.
pub struct Status<'a> {
    pub reached: &'a Reached,
    /// The edits whose gains are being measured.
    pub testing: &'a [TestedEdit],
}

impl Budget {
    pub fn usual(engine: &Engine) -> Self {
        let games = if engine.abilities().is_quick { QUICK_ENGINE_GAMES } else { PROGRAM_GAMES };
        Self { games, confirm_seeds: None }
    }
}

impl<'a> Tuner<'a> {
    /// Training uses the seeds below `first_seed`.
    pub fn new(
        engine: &'a Engine,
        goal: Goal,
        first_seed: Seed,
        budget: Budget,
        workers: &'a Workers,
    ) -> Result<Self> {
        engine.table().ensure_any()?;
        let mut far_ends = Values::default();
        for name in &goal.weight_names {
            let weight = engine.table().find(name)?;
            far_ends
                .set(weight, if weight.default == weight.max { weight.min } else { weight.max });
        }
        engine.ensure_takes(&far_ends, &workers.progress)?;

        let start = PlayerSpec::of(engine, &goal.start, "the start");
        let opponents = with_itself(&start, &goal.opponents);
        let guard = RebuildGuard::new(opponents.iter(), &workers.progress);
        let builds = guard.builds(opponents.iter());
        ensure!(first_seed > Seed::MIN / 2, "there are too few seeds below {first_seed}");
        let progress = Reached { next_seed: first_seed, ..Reached::default() };
        let tuning = Tuning { goal, builds, suggestion: None, progress };
        Ok(Self { tuning, confirmation: None, engine, opponents, guard, budget, workers })
    }

    pub fn resume(&mut self, checkpoint: Tuning) -> Result<()> {
        self.tuning.resume(checkpoint, self.opponents.iter())
    }

    /// A sentence for each program whose edits may go unnoticed.
    pub fn warnings(&self) -> Vec<String> {
        self.guard.warnings()
    }

    /// The entry for the list of experiments, with its games, if this run has proven anything.
    pub fn experiment(&self) -> Option<(Experiment, &Test)> {
        let test = self.confirmation.as_ref()?;
        let title = edit_name(self.engine.table(), &self.tuning.goal.start, &self.tuning.best());
        Some((Experiment::of(Kind::Tune, title, test), test))
    }

    pub fn is_done(&self) -> bool {
        let Reached { games, has_no_edit_to_try, .. } = self.tuning.progress;
        let is_spent = games > 0 && self.budget.games.saturating_sub(games) < LEAST_ROUND_GAMES;
        (is_spent || has_no_edit_to_try) && self.tuning.suggestion.is_none()
    }

    /// Plays one round. If it fails or is cancelled, nothing is lost but that round's games.
    pub fn play_round(&mut self, watch: &mut impl FnMut(Status<'_>)) -> Result<()> {
        let mut reached = self.tuning.progress.clone();
        let played = match self.tuning.suggestion.clone() {
            Some(suggestion) => self.weigh_suggestion(&suggestion, &mut reached, watch),
            None => self.search(&mut reached, watch),
        };
        if played.is_err() {
            self.tuning.progress.forfeits = reached.forfeits;
            return played;
        }
        self.tuning.suggestion = None;
        self.tuning.progress = reached;
        Ok(())
    }

    fn search(&mut self, reached: &mut Reached, watch: &mut impl FnMut(Status<'_>)) -> Result<()> {
        let games = self.round_games();
        let tested = self.find_and_prove(games, reached, watch)?;
        let (mut stronger, mut others): (Vec<_>, Vec<_>) =
            tested.into_iter().partition(TestedEdit::is_stronger);
        if stronger.is_empty() || !self.confirm(&stronger, games, reached, watch)? {
            others.append(&mut stronger);
            reached.barren_rounds += 1;
        }
        others.sort_by(|a, b| b.gain.value.total_cmp(&a.gain.value));
        stronger.sort_by(|a, b| b.gain.value.total_cmp(&a.gain.value));
        reached.proven.append(&mut stronger);
        reached.unproven = others;
        Ok(())
    }

    /// What is left is spent whole, if it would not make a round and a half.
    fn round_games(&self) -> f64 {
        let Reached { games, barren_rounds, .. } = self.tuning.progress;
        let first = (self.budget.games / 2).clamp(LEAST_ROUND_GAMES, MOST_ROUND_GAMES);
        let planned = first << barren_rounds.min(8);
        let left = self.budget.games.saturating_sub(games);
        (if left < planned + planned / 2 { left } else { planned }) as f64
    }

    fn find_and_prove(
        &self,
        games: f64,
        reached: &mut Reached,
        watch: &mut impl FnMut(Status<'_>),
    ) -> Result<Vec<TestedEdit>> {
        // Neighbouring seeds would give this generator similar first draws.
        let mut random = Random::new(reached.next_seed.wrapping_mul(0x2545_F491_4F6C_DD1D));
        let setting = Setting {
            engine: self.engine,
            values: self.tuning.best(),
            opponents: &self.opponents,
            schedule: self.survey(reached)?,
            rules: self.tuning.goal.rules,
            guard: &self.guard,
            workers: self.workers,
        };
        let mut recordings = Vec::new();
        for _ in 0..RECORDINGS {
            let boards = setting.boards(reached, 1);
            recordings.push(Recording::play(&setting, boards[random.below(boards.len())])?);
        }
        let mut edits = candidates::draw(&setting, &self.weights()?, &recordings, &mut random)?;
        // A gain that was likely but not clear gets another chance.
        let likely = reached.unproven.iter().filter(|edit| edit.looks_good());
        edits.extend(likely.map(|edit| edit.set.clone()));
        if edits.is_empty() {
            reached.has_no_edit_to_try = true;
            return Ok(Vec::new());
        }

        let race_games = (RACE_SHARE * games) as usize;
        let mut watch_race = |reached: &Reached| watch(Status { reached, testing: &[] });
        let ranked =
            race::run(&setting, &edits, race_games, &mut random, reached, &mut watch_race)?;
        let finalists = self.within_time_limit(&setting.values, ranked, &recordings);
        let proof_games = (PROOF_SHARE * games) as usize;
        let mut watch_proof =
            |reached: &Reached, testing: &[TestedEdit]| watch(Status { reached, testing });
        let tested =
            proof::run(&setting, &finalists, proof_games, &mut random, reached, &mut watch_proof)?;
        let bundle_games = (BUNDLE_SHARE * games) as usize;
        proof::bundle(setting, tested, bundle_games, &mut random, reached, &mut watch_proof)
    }

    /// Plays the best version so far on a few seeds, to find which opponents are lopsided.
    fn survey(&self, reached: &mut Reached) -> Result<Schedule> {
        let lineup = Lineup { baseline: None, ..self.lineup(&self.tuning.best()) };
        let series = lineup.series(0);
        let mut standings = Standings::new(&series);
        let full = Schedule::full(self.opponents.len());
        reached.next_seed -= SURVEY_SEEDS;
        let first = reached.next_seed;
        let fixtures = (first..first + SURVEY_SEEDS).map(|seed| full.fixture(seed));
        self.workers.play(&lineup, &self.guard, fixtures, |rounds| {
            standings.add_round(&rounds[0]);
            Ok(ControlFlow::Continue(()))
        })?;
        count(&lineup, &standings, reached);
        Ok(Schedule::after(self.opponents.len(), [&standings].into_iter()))
    }

    /// Those of `edits` that keep the engine in time, all together. A program's late answers are
    /// forfeits, which its proof counts.
    fn within_time_limit(
        &self,
        values: &Values,
        edits: Vec<Values>,
        recordings: &[Recording],
    ) -> Vec<Values> {
        if PlayerSpec::of(self.engine, values, "").can_time_out() {
            return edits;
        }
        let mut together = values.clone();
        let mut kept = Vec::new();
        for edit in edits {
            let edited = together.overlaid(&edit);
            if is_quick_enough(&values.to_weights(), &edited.to_weights(), recordings) {
                together = edited;
                kept.push(edit);
            }
        }
        kept
    }

    /// Whether the start with all edits so far and these is stronger than the start, and not
    /// clearly weaker than without these.
    fn confirm(
        &mut self,
        edits: &[TestedEdit],
        round_games: f64,
        reached: &mut Reached,
        watch: &mut impl FnMut(Status<'_>),
    ) -> Result<bool> {
        let mut values = self.tuning.best();
        for edit in edits {
            values = values.overlaid(&edit.set);
        }
        let test = self.compare_with_start(&values, round_games, edits, reached, watch)?;
        let finding = Finding::of(&test.trials[0]);
        let earlier_gain = reached.together.as_ref().map_or(0.0, |earlier| earlier.gain.value);
        if finding.verdict() != Verdict::Stronger || finding.gain.high < earlier_gain {
            return Ok(false);
        }
        reached.together = Some(finding);
        self.confirmation = Some(test);
        Ok(true)
    }

    /// A suggestion is proven if it is stronger, is dropped if it is weaker, and is otherwise only
    /// the place to go on from.
    fn weigh_suggestion(
        &mut self,
        suggestion: &Values,
        reached: &mut Reached,
        watch: &mut impl FnMut(Status<'_>),
    ) -> Result<()> {
        let start = self.tuning.goal.start.clone();
        let mut set = Values::default();
        for (weight, _, value) in
            self.engine.table().differences(&start, &start.overlaid(suggestion))
        {
            set.set(weight, rounded(weight, value, weight.span() / 1000.0));
        }
        let values = start.overlaid(&set);
        let test = self.compare_with_start(&values, self.round_games(), &[], reached, watch)?;
        let finding = Finding::of(&test.trials[0]);
        let edit = TestedEdit {
            changes: changes_in_words(self.engine.table(), &start, &values),
            set,
            games: finding.games,
            gain: finding.gain,
            margin: finding.margin.unwrap_or_default(),
            causes_forfeits: false,
        };
        match finding.verdict() {
            Verdict::Stronger => reached.proven.push(edit),
            Verdict::Unclear => reached.inherited = edit.set,
            Verdict::Weaker => return Ok(()),
        }
        reached.together = Some(finding);
        self.confirmation = Some(test);
        Ok(())
    }

    /// An unclear gain that leans the right way is given as many seeds again.
    fn compare_with_start(
        &self,
        values: &Values,
        round_games: f64,
        testing: &[TestedEdit],
        reached: &mut Reached,
        watch: &mut impl FnMut(Status<'_>),
    ) -> Result<Test> {
        let games = (1.0 - RACE_SHARE - PROOF_SHARE - BUNDLE_SHARE) * round_games;
        // Both versions play both sides of each opponent, but the start does not play itself.
        let games_per_seed = 4 * self.opponents.len() - 2;
        let usual_seeds = (games as usize / games_per_seed).max(LEAST_CONFIRM_SEEDS);
        let seeds = self.budget.confirm_seeds.unwrap_or(usual_seeds);
        let lengths = [seeds, 2 * seeds];
        reached.next_seed -= seeds_to_reserve(lengths[1]);
        let mut test = Test::of(self.lineup(values), self.guard.clone(), reached.next_seed);
        let mut shown = reached.clone();
        for seeds in lengths {
            test.play(Length { seeds, may_stop_early: false }, self.workers, |test| {
                shown.games = reached.games + games_in(&test.trials[0].standings);
                watch(Status { reached: &shown, testing });
            })?;
            let gain = test.trials[0].gain();
            if gain.low > 0.0 || gain.value <= 0.0 {
                break;
            }
        }
        count(&test.lineup, &test.trials[0].standings, reached);
        Ok(test)
    }

    /// The engine with `values` against the opponents, with the start as its baseline.
    fn lineup(&self, values: &Values) -> Lineup {
        Lineup {
            versions: vec![PlayerSpec::of(self.engine, values, "tuned")],
            baseline: Some(self.opponents[0].clone()),
            opponents: self.opponents.clone(),
            rules: self.tuning.goal.rules,
            is_thinned: true,
        }
    }

    fn weights(&self) -> Result<Vec<&Weight>> {
        self.tuning.goal.weight_names.iter().map(|name| self.engine.table().find(name)).collect()
    }
}

/// More seeds than a test of this `length` can play, so that training never uses one of them.
fn seeds_to_reserve(length: usize) -> Seed {
    const SPARE_SEEDS: Seed = 100;
    // Thinned opponents make a test play up to so many times its length.
    THINNING * length as Seed + SPARE_SEEDS
}

/// Adds the games and the forfeits of a lineup of one version.
fn count(lineup: &Lineup, standings: &Standings, reached: &mut Reached) {
    reached.games += games_in(standings);
    for forfeit in forfeits(&lineup.series(0), standings) {
        let first = forfeit.totals.first_failure.clone().unwrap_or_default();
        reached.forfeits.add(forfeit.player.name(), forfeit.totals.forfeits(), first);
    }
}

fn games_in(standings: &Standings) -> u64 {
    standings.total.games() + standings.baseline.as_deref().map_or(0, games_in)
}
