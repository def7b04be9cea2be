//! Numbers that say how a side plays, phase by phase. They are counted from the referee's events.

use serde::{Deserialize, Serialize};

use crate::arena::players::part::Phase;
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::{PacRef, Player};
use crate::game::referee::TurnReport;
use crate::game::step::EventKind;
use crate::game::turn::Turn;
use crate::replay::match_file::{answers, Match};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    PelletsAStep,
    StepsOverEatenCells,
    SuperPelletsWon,
    SpeedUnused,
    FastTurnsWithOneStep,
    BlocksByTeamMates,
    DeathsBySeenEnemies,
    DeathsByUnseenEnemies,
}

/// One side of some games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub games: u32,
    by_phase: [Counts; Phase::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Counts {
    /// One for each living pac on each turn.
    pac_turns: u32,
    steps: u32,
    /// Super pellets included.
    pellets: u32,
    supers_won: u32,
    supers_lost: u32,
    speed_unused: u32,
    fast_turns: u32,
    fast_turns_with_one_step: u32,
    blocks_by_mates: u32,
    deaths_by_seen: u32,
    deaths_by_unseen: u32,
}

impl Measure {
    pub const ALL: [Self; 8] = [
        Self::PelletsAStep,
        Self::StepsOverEatenCells,
        Self::SuperPelletsWon,
        Self::SpeedUnused,
        Self::FastTurnsWithOneStep,
        Self::BlocksByTeamMates,
        Self::DeathsBySeenEnemies,
        Self::DeathsByUnseenEnemies,
    ];

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::PelletsAStep => "pellets_a_step",
            Self::StepsOverEatenCells => "steps_over_eaten_cells",
            Self::SuperPelletsWon => "super_pellets_won",
            Self::SpeedUnused => "speed_unused",
            Self::FastTurnsWithOneStep => "fast_turns_with_one_step",
            Self::BlocksByTeamMates => "blocks_by_team_mates",
            Self::DeathsBySeenEnemies => "deaths_by_seen_enemies",
            Self::DeathsByUnseenEnemies => "deaths_by_unseen_enemies",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::PelletsAStep => "Pellets a step",
            Self::StepsOverEatenCells => "Steps over eaten cells, a game",
            Self::SuperPelletsWon => "Super pellet races won, %",
            Self::SpeedUnused => "SPEED ready and unused, % of turns",
            Self::FastTurnsWithOneStep => "Fast turns with one step, %",
            Self::BlocksByTeamMates => "Blocks by team-mates, a game",
            Self::DeathsBySeenEnemies => "Deaths by seen enemies, a game",
            Self::DeathsByUnseenEnemies => "Deaths by unseen enemies, a game",
        }
    }

    /// A value of this measure, with as many digits as mean something.
    pub fn format(self, value: Option<f64>) -> String {
        let Some(value) = value else { return "-".to_owned() };
        if self.is_percentage() || self == Self::StepsOverEatenCells {
            format!("{value:.0}")
        } else {
            format!("{value:.2}")
        }
    }

    fn is_percentage(self) -> bool {
        matches!(self, Self::SuperPelletsWon | Self::SpeedUnused | Self::FastTurnsWithOneStep)
    }

    /// The phases for which it is worth a figure.
    pub fn phases(self) -> &'static [Phase] {
        match self {
            Self::SuperPelletsWon => &[Phase::Opening],
            _ => &Phase::ALL,
        }
    }
}

impl Profile {
    /// Adds what `side` did in a whole game.
    pub fn add_game(&mut self, record: &Match, side: Player) {
        self.games += 1;
        let mut game = record.new_game();
        for (turn, replies) in Turn::all().zip(&record.turns) {
            let seen = game.observe(side);
            let counts = &mut self.by_phase[Phase::of(game.maze(), turn, &seen) as usize];
            let report = game.play_turn(answers(replies));
            counts.add_events(&report, side, &seen);
            // The last turn may end after its first step.
            if !game.is_over() {
                counts.add_pac_turns(&report, side, &seen);
            }
        }
    }

    /// `None` if there was no occasion to measure it.
    pub fn value(&self, measure: Measure, phase: Phase) -> Option<f64> {
        let counts = &self.by_phase[phase as usize];
        let (amount, occasions) = match measure {
            Measure::PelletsAStep => (counts.pellets, counts.steps),
            Measure::StepsOverEatenCells => {
                (counts.steps.saturating_sub(counts.pellets), self.games)
            }
            Measure::SuperPelletsWon => {
                (counts.supers_won, counts.supers_won.saturating_add(counts.supers_lost))
            }
            Measure::SpeedUnused => (counts.speed_unused, counts.pac_turns),
            Measure::FastTurnsWithOneStep => (counts.fast_turns_with_one_step, counts.fast_turns),
            Measure::BlocksByTeamMates => (counts.blocks_by_mates, self.games),
            Measure::DeathsBySeenEnemies => (counts.deaths_by_seen, self.games),
            Measure::DeathsByUnseenEnemies => (counts.deaths_by_unseen, self.games),
        };
        let scale = if measure.is_percentage() { 100.0 } else { 1.0 };
        (occasions > 0).then(|| scale * f64::from(amount) / f64::from(occasions))
    }
}

impl Counts {
    fn add_events(&mut self, report: &TurnReport, side: Player, seen: &Observation) {
        for event in report.events() {
            if event.pac.player != side {
                let is_super = matches!(event.what, EventKind::Ate { points: SUPER_POINTS, .. });
                self.supers_lost += u32::from(is_super);
                continue;
            }
            match event.what {
                EventKind::Moved { .. } => self.steps += 1,
                EventKind::Ate { points, .. } => {
                    self.pellets += 1;
                    self.supers_won += u32::from(points == SUPER_POINTS);
                }
                EventKind::Killed { by, .. } if seen.enemies().any(|enemy| enemy.id == by.id) => {
                    self.deaths_by_seen += 1;
                }
                EventKind::Killed { .. } => self.deaths_by_unseen += 1,
                _ => {}
            }
        }
    }

    fn add_pac_turns(&mut self, report: &TurnReport, side: Player, seen: &Observation) {
        for pac in seen.my_pacs() {
            let name = PacRef { player: side, id: pac.id };
            let mut steps = 0;
            let mut has_used_ability = false;
            let mut is_blocked_by_mate = false;
            let mut was_stopped = false;
            for event in report.events().filter(|event| event.pac == name) {
                match event.what {
                    EventKind::Moved { .. } => steps += 1,
                    EventKind::Used(_) => has_used_ability = true,
                    EventKind::Blocked { by, .. } => {
                        is_blocked_by_mate |= by.player == side;
                        was_stopped = true;
                    }
                    EventKind::Killed { .. } => was_stopped = true,
                    _ => {}
                }
            }
            self.pac_turns += 1;
            self.speed_unused += u32::from(pac.ability_ready() && !has_used_ability);
            self.blocks_by_mates += u32::from(is_blocked_by_mate);
            self.fast_turns += u32::from(pac.is_fast());
            self.fast_turns_with_one_step += u32::from(pac.is_fast() && steps == 1 && !was_stopped);
        }
    }
}
