//! Measures the gain of each of a few edits, on seeds that took no part in choosing them.
//!
//! Each board is played twice. A coin gives each edit to one of the two games, so the board shows
//! every edit's effect: the game with it, less the game without.

use anyhow::Result;

use super::games::{Deal, Hand, Setting};
use super::state::{Reached, TestedEdit};
use crate::analysis::what_if::engine::Values;
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::variants::changes_in_words;
use crate::arena::stats::seed_means::{Scale, SeedMeans};
use crate::game::random::{Random, Seed};

/// What the boards so far say about one edit.
struct Evidence {
    gains: SeedMeans,
    margins: SeedMeans,
    /// The gains and the margins of the seed that is being played, by opponent.
    seed_gains: Vec<(usize, f64)>,
    seed_margins: Vec<(usize, f64)>,
    games: u64,
    forfeits_with: u64,
    forfeits_without: u64,
}

/// Plays about `games` games, showing `watch` the edits after each seed.
pub fn run(
    setting: &Setting<'_>,
    edits: &[Values],
    games: usize,
    random: &mut Random,
    reached: &mut Reached,
    watch: &mut impl FnMut(&Reached, &[TestedEdit]),
) -> Result<Vec<TestedEdit>> {
    let boards = setting.boards(reached, games.div_ceil(2));
    let deals =
        boards.iter().map(|&board| Deal { board, hands: toss(edits.len(), random) }).collect();
    let mut next_seeds = boards.iter().skip(1).map(|board| board.seed);
    let mut evidence: Vec<Evidence> =
        edits.iter().map(|_| Evidence::new(setting.opponents.len())).collect();
    let mut tested = Vec::new();
    setting.play(edits, deals, reached, |deal, games, reached| {
        for (own, hand) in deal.hands.iter().enumerate() {
            for &edit in hand {
                evidence[edit].add(&games[own], &games[1 - own]);
            }
        }
        let next_seed: Option<Seed> = next_seeds.next();
        if next_seed != Some(deal.board.seed) {
            let pairs = evidence.iter_mut().zip(edits);
            tested = pairs.map(|(evidence, edit)| evidence.close_seed(setting, edit)).collect();
            watch(reached, &tested);
        }
    })?;
    Ok(tested)
}

/// Measures those of the `tested` edits that only look good as one edit, on top of those that are
/// stronger. If it is stronger too, it takes their place.
pub fn bundle(
    mut setting: Setting<'_>,
    mut tested: Vec<TestedEdit>,
    games: usize,
    random: &mut Random,
    reached: &mut Reached,
    watch: &mut impl FnMut(&Reached, &[TestedEdit]),
) -> Result<Vec<TestedEdit>> {
    let stronger: Vec<TestedEdit> =
        tested.iter().filter(|edit| edit.is_stronger()).cloned().collect();
    for edit in &stronger {
        setting.values = setting.values.overlaid(&edit.set);
    }
    let mut set = Values::default();
    for edit in tested.iter().filter(|edit| edit.looks_good()) {
        set = set.overlaid(&edit.set);
    }
    if set.0.is_empty() {
        return Ok(tested);
    }
    let measured = run(&setting, &[set], games, random, reached, &mut |reached, testing| {
        watch(reached, &[&stronger, testing].concat());
    })?;
    for bundle in measured.into_iter().filter(TestedEdit::is_stronger) {
        tested.retain(|edit| !edit.looks_good());
        tested.push(bundle);
    }
    Ok(tested)
}

/// Two hands, with each edit in one of them.
fn toss(edits: usize, random: &mut Random) -> Vec<Hand> {
    let mut hands = vec![Hand::new(); 2];
    for edit in 0..edits {
        hands[random.below(2)].push(edit);
    }
    hands
}

impl Evidence {
    fn new(opponents: usize) -> Self {
        Self {
            gains: SeedMeans::new(Scale::GAIN, opponents),
            margins: SeedMeans::new(Scale::MARGIN, opponents),
            seed_gains: Vec::new(),
            seed_margins: Vec::new(),
            games: 0,
            forfeits_with: 0,
            forfeits_without: 0,
        }
    }

    fn add(&mut self, with: &GameResult, without: &GameResult) {
        self.seed_gains.push((with.opponent, with.percent() - without.percent()));
        self.seed_margins.push((with.opponent, (with.margin() - without.margin()).into()));
        self.games += 2;
        self.forfeits_with += u64::from(with.ours.has_forfeited());
        self.forfeits_without += u64::from(without.ours.has_forfeited());
    }

    /// Counts the seed that has just been played, and gives the edit as it now stands.
    fn close_seed(&mut self, setting: &Setting<'_>, edit: &Values) -> TestedEdit {
        self.gains.add_seed(&std::mem::take(&mut self.seed_gains));
        self.margins.add_seed(&std::mem::take(&mut self.seed_margins));
        let edited = setting.values.overlaid(edit);
        TestedEdit {
            changes: changes_in_words(setting.engine.table(), &setting.values, &edited),
            set: edit.clone(),
            games: self.games,
            gain: self.gains.overall(),
            margin: self.margins.overall(),
            // A busy machine makes a bot late now and then, with the edit or without.
            causes_forfeits: self.forfeits_with > 2 * self.forfeits_without + 2,
        }
    }
}
