//! Imports CodinGame's replays, from the SDK's runner, from the site, or as codingame-arena saves
//! them.
//!
//! They hold neither the league nor the players' input, so the referee plays the game again from
//! the seed and the answers, and the outcome is checked against the recorded scores.

pub mod api;
pub(super) mod api_text;
mod frames;
mod recording;
mod trace;

use anyhow::{bail, ensure, Result};

use super::excerpt::Excerpt;
use super::stderr::read_first;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::{Game, Out};
use crate::game::MAX_TURNS;
use crate::replay::match_file::{answers, Match, Start};
use crate::replay::{Problem, Replay, View};
use crate::support::progress::Progress;
use crate::support::text::normalise;
use recording::Recording;

/// How the game goes by one league's rules.
struct Attempt {
    league: League,
    end: Game,
    /// Whether every input that a player logged is the one that the referee gives.
    matches_logs: bool,
    /// Whether it ends on the recorded turn, with the recorded scores.
    fits: bool,
}

/// `league` overrides whatever the replay says or suggests.
pub fn import(json: &str, league: Option<League>) -> Result<Replay> {
    let Recording { seed, names, scores, turns, title, league: titled, owner } =
        Recording::read(&serde_json::from_str(json)?)?;
    let refusal = match title {
        Some(title) => format!("this is a replay of another game ({title})"),
        None => "this is a replay of another game".to_owned(),
    };
    ensure!(
        !turns.is_empty(),
        "{refusal}, or of no game at all: it has no turn on which two players answer"
    );
    let Some(seed) = seed else { bail!("{refusal}, or it has lost its `seed=` line") };
    ensure!(turns.len() <= 2 * MAX_TURNS, "{refusal}: it has {} turns", turns.len());
    let mut record = Match { turns, ..Match::new(Start::Seed(seed), League::default(), names) };

    let logs = PerPlayer::from_fn(|player| logged_view(&record, player));
    let attempts: Vec<Attempt> = League::ALL
        .into_iter()
        .map(|league| Attempt::new(seed, &record, league, &logs, scores))
        .collect();
    drop(logs);
    let has_objection = |attempt: &Attempt| !attempt.fits && attempt.objection().is_some();
    if attempts.iter().all(has_objection) {
        if let Some(objection) = attempts.last().and_then(Attempt::objection) {
            bail!("{refusal}, or its seed is wrong: on turn 1, a player {objection}");
        }
    }

    // Among equals the last wins, which is the highest league.
    let given = league.or(titled);
    let allowed =
        attempts.iter().filter(|attempt| given.is_none_or(|league| league == attempt.league));
    let Some(best) = allowed.max_by_key(|attempt| attempt.merit()) else {
        bail!("there is no such league")
    };
    let is_settled_by_logs =
        best.matches_logs && attempts.iter().filter(|attempt| attempt.matches_logs).count() == 1;

    let mut problems = Vec::new();
    if given.is_none() && !is_settled_by_logs {
        let why = if best.fits { "the highest that fits" } else { "though none fits" };
        problems.push(format!("league {} is assumed, {why}; --league sets another", best.league));
    }
    problems.extend(best.differences(scores));
    record.league = best.league;
    let mut replay = record.rebuild()?;
    replay.problems.splice(..0, problems.into_iter().map(Problem::new));
    Ok(Replay { owner, ..replay })
}

/// The input that `player` wrote to its stderr, as debug records or as an echo.
fn logged_view(record: &Match, player: Player) -> View {
    let written: String = record.turns.iter().map(|turn| turn[player].stderr.as_str()).collect();
    let stderr = normalise(&written);
    let logged = read_first(Excerpt::whole(&stderr), &Progress::default()).ok().flatten();
    logged.and_then(|replay| replay.views.0.into_iter().flatten().next()).unwrap_or_default()
}

impl Attempt {
    fn new(
        seed: Seed,
        record: &Match,
        league: League,
        logs: &PerPlayer<View>,
        scores: Option<PerPlayer<f64>>,
    ) -> Self {
        let mut game = Game::new(seed, league);
        let mut matches_logs = true;
        for (index, replies) in record.turns.iter().enumerate() {
            if game.is_over() {
                break;
            }
            for player in Player::BOTH {
                // A bot may log its pacs and leave out the pellets, and the pacs tell the leagues
                // apart.
                let logged =
                    logs[player].turns.get(index).and_then(|turn| turn.observation.as_ref());
                matches_logs &=
                    logged.is_none_or(|logged| logged.pacs == game.observe(player).pacs);
            }
            game.play_turn(answers(replies));
        }
        let mut attempt = Self { league, end: game, matches_logs, fits: false };
        attempt.fits = attempt.end.turns_played() == record.turns.len()
            && scores.is_none_or(|scores| scores == attempt.scores());
        attempt
    }

    fn merit(&self) -> (bool, bool, usize) {
        (self.fits, self.matches_logs, self.end.turns_played())
    }

    fn scores(&self) -> PerPlayer<f64> {
        PerPlayer(self.end.board().scores.0.map(f64::from))
    }

    /// Why the very first answers cannot be this game's.
    fn objection(&self) -> Option<&Out> {
        let mut outs = Player::BOTH.into_iter().filter_map(|player| self.end.out(player));
        outs.find(|out| matches!(out, Out::Invalid(_)) && self.end.turns_played() == 1)
    }

    fn differences(&self, recorded: Option<PerPlayer<f64>>) -> Vec<String> {
        let league = self.league;
        let PerPlayer([red, blue]) = self.scores();
        let mut differences = Vec::new();
        match recorded {
            Some(recorded) if recorded == self.scores() => {}
            Some(PerPlayer([was_red, was_blue])) => differences.push(format!(
                "rebuilt in league {league}, the game ends {red} : {blue}, which differs from the \
                 recorded {was_red} : {was_blue}"
            )),
            None => differences
                .push("the replay has no scores to check the rebuilt game against".to_owned()),
        }
        if !self.matches_logs {
            differences.push(format!("the logged input differs from that of league {league}"));
        }
        differences
    }
}
