//! Several versions of a player against the same opponents, and against one baseline.

use anyhow::Result;

use super::game_result::GameResult;
use super::played_game::{play_together, PlayedGame, Substitute};
use super::series::{Rules, Series};
use crate::arena::match_runner::{MatchRunner, SharedTables};
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::io::debug_log::Detail;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::support::progress::Progress;

#[derive(Clone, Debug)]
pub struct Lineup {
    pub versions: Vec<PlayerSpec>,
    /// Its games are played once, however many versions there are.
    pub baseline: Option<PlayerSpec>,
    pub opponents: Vec<PlayerSpec>,
    pub rules: Rules,
    /// As in [`Series::is_thinned`].
    pub is_thinned: bool,
}

/// One opponent on one seed, which is what one thread takes on.
pub(super) struct Meeting {
    pub seed: Seed,
    pub opponent: usize,
    pub tables: SharedTables,
}

/// One version's games in a meeting, from the red side and from the blue.
pub(super) type Pair = [GameResult; 2];

impl Lineup {
    pub fn of(series: &Series) -> Self {
        let Series { player, baseline, opponents, rules, is_thinned } = series.clone();
        Self { versions: vec![player], baseline, opponents, rules, is_thinned }
    }

    /// The part of it that one version plays.
    pub fn series(&self, version: usize) -> Series {
        let Self { versions, baseline, opponents, rules, is_thinned } = self.clone();
        Series { player: versions[version].clone(), baseline, opponents, rules, is_thinned }
    }

    pub fn players(&self) -> impl Iterator<Item = &PlayerSpec> {
        self.versions.iter().chain(&self.opponents).chain(&self.baseline)
    }

    /// A pair of games for each version.
    pub(super) fn play(&self, meeting: &Meeting, progress: &Progress) -> Result<Vec<Pair>> {
        let start = self.rules.runner(meeting.seed, Detail::Off, progress).sharing(&meeting.tables);
        let rival = &self.opponents[meeting.opponent];
        let mut pairs = match &self.baseline {
            None => self.play_alone(meeting, &start)?,
            Some(baseline) if baseline.plays_like(rival) => self.play_baseline(meeting, &start)?,
            Some(baseline) => self.play_beside(baseline, meeting, &start)?,
        };
        for game in pairs.iter_mut().flatten() {
            game.drop_needless_stderr();
        }
        Ok(pairs)
    }

    fn play_alone(&self, meeting: &Meeting, start: &MatchRunner) -> Result<Vec<Pair>> {
        let rival = &self.opponents[meeting.opponent];
        let mut pairs = Vec::new();
        for version in &self.versions {
            let red = PlayedGame::play(start.clone(), PerPlayer([version, rival]))?;
            let blue = PlayedGame::play(start.clone(), PerPlayer([rival, version]))?;
            pairs.push([meeting.result(&red, Player::Red), meeting.result(&blue, Player::Blue)]);
        }
        Ok(pairs)
    }

    /// Each version takes the baseline's place against the opponent.
    fn play_beside(
        &self,
        baseline: &PlayerSpec,
        meeting: &Meeting,
        start: &MatchRunner,
    ) -> Result<Vec<Pair>> {
        let rival = &self.opponents[meeting.opponent];
        let mut by_side: PerPlayer<Vec<GameResult>> = PerPlayer::default();
        for side in Player::BOTH {
            let leaders = PerPlayer::by_side(side, baseline, rival);
            let games = play_together(start, leaders, &self.substitutes(&[side]), true)?;
            for game in &games.substitutes {
                by_side[side].push(meeting.compared(game, games.leading.as_ref(), side));
            }
        }
        let [red, blue] = by_side.0;
        Ok(red.into_iter().zip(blue).map(Pair::from).collect())
    }

    /// The opponent is the baseline itself, whose two games are one, seen from both sides.
    fn play_baseline(&self, meeting: &Meeting, start: &MatchRunner) -> Result<Vec<Pair>> {
        let leaders = PerPlayer([&self.opponents[meeting.opponent]; 2]);
        let substitutes = self.substitutes(&Player::BOTH);
        let games = play_together(start, leaders, &substitutes, !self.is_thinned)?;
        let control = if self.is_thinned { None } else { games.leading.as_ref() };
        let mut pairs = Vec::new();
        for [red, blue] in games.substitutes.as_chunks().0 {
            let mut pair = [
                meeting.compared(red, control, Player::Red),
                meeting.compared(blue, control, Player::Blue),
            ];
            if control.is_none() {
                // The two games are alike until the version differs from the baseline in either.
                for game in &mut pair {
                    game.parts_on = red.first_difference(blue);
                }
            }
            pairs.push(pair);
        }
        Ok(pairs)
    }

    /// Each version on each of `sides`.
    fn substitutes(&self, sides: &[Player]) -> Vec<Substitute<'_>> {
        let mut all = Vec::new();
        for player in &self.versions {
            all.extend(sides.iter().map(|&side| Substitute { side, player }));
        }
        all
    }
}

impl Meeting {
    fn result(&self, game: &PlayedGame, side: Player) -> GameResult {
        game.result(self.seed, self.opponent, side)
    }

    /// `game` with the baseline's game in its place, if that was played.
    fn compared(
        &self,
        game: &PlayedGame,
        control: Option<&PlayedGame>,
        side: Player,
    ) -> GameResult {
        let mut result = self.result(game, side);
        if let Some(control) = control {
            result.baseline = Some(Box::new(self.result(control, side)));
            result.parts_on = game.first_difference(control);
            result.is_opponent_erratic = game.is_erratic(control, side.opponent());
        }
        result
    }
}
