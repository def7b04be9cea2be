//! What two sets of playouts differ in, measured from their events and said in words.

use serde::Serialize;

use crate::analysis::words::count;
use crate::game::cell::{Cell, Pos};
use crate::game::maze::Maze;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{PacId, PerPac, Player};
use crate::game::referee::TurnReport;
use crate::game::step::EventKind;

/// Events are counted for so many turns from the decision. Later ones are mostly chance.
const TURNS: usize = 15;
/// A difference in how often something happens is worth telling from this share of playouts on.
const LEAST_SHARE: f64 = 0.15;

/// What a moment is about: the classes in which moments recur from match to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Forfeit,
    Danger,
    MissedKill,
    SuperRace,
    Detour,
    SharedErrand,
    LeftToEnemy,
    UnusedSpeed,
    StandOff,
    Standing,
    Loop,
    PoorPosition,
}

impl Theme {
    pub fn label(self) -> &'static str {
        match self {
            Self::Forfeit => "Failing to answer",
            Self::Danger => "Losing a pac",
            Self::MissedKill => "Missing a kill",
            Self::SuperRace => "Losing a race for a super pellet",
            Self::Detour => "Walking over empty cells",
            Self::SharedErrand => "Taking a team-mate's pellets",
            Self::LeftToEnemy => "Leaving pellets to the enemy",
            Self::UnusedSpeed => "Walking slowly",
            Self::StandOff => "Stand-offs with an enemy",
            Self::Standing => "Standing still",
            Self::Loop => "Going in circles",
            Self::PoorPosition => "Ending up badly placed",
        }
    }
}

/// What happened soon after the decision, in one playout.
#[derive(Clone, Debug, Default)]
pub struct Events {
    our_deaths: PerPac<bool>,
    enemy_deaths: PerPac<bool>,
    /// Those that our team took.
    super_pellets: Vec<Cell>,
    own_pellets: u16,
    mates_pellets: u16,
    enemy_pellets: u16,
    own_steps: u16,
    own_idle_turns: u16,
    own_turns_blocked_by_enemy: u16,
}

impl Events {
    /// Takes in the turn that is so many `turns_later` than the decision of `side`'s `pac`.
    pub fn add(
        &mut self,
        report: &TurnReport,
        turns_later: usize,
        side: Player,
        pac: Option<PacId>,
    ) {
        if turns_later >= TURNS {
            return;
        }
        let mut is_alive = false;
        let mut is_busy = false;
        let mut is_blocked_by_enemy = false;
        for event in report.events() {
            let is_ours = event.pac.player == side;
            let is_own = is_ours && Some(event.pac.id) == pac;
            is_alive |= is_own;
            match event.what {
                EventKind::Killed { .. } if is_ours => self.our_deaths[event.pac.id] = true,
                EventKind::Killed { .. } => self.enemy_deaths[event.pac.id] = true,
                EventKind::Ate { at, points: SUPER_POINTS } if is_ours => {
                    self.super_pellets.push(at)
                }
                EventKind::Ate { points: SUPER_POINTS, .. } => {}
                EventKind::Ate { .. } if is_own => self.own_pellets += 1,
                EventKind::Ate { .. } if is_ours => self.mates_pellets += 1,
                EventKind::Ate { .. } => self.enemy_pellets += 1,
                EventKind::Moved { .. } if is_own => {
                    self.own_steps += 1;
                    is_busy = true;
                }
                EventKind::Used(_) if is_own => is_busy = true,
                EventKind::Blocked { by, .. } if is_own => is_blocked_by_enemy |= by.player != side,
                _ => {}
            }
        }
        if is_alive && !is_busy {
            self.own_idle_turns += 1;
            self.own_turns_blocked_by_enemy += u16::from(is_blocked_by_enemy);
        }
    }
}

/// The largest thing in which the move played does worse than another.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub theme: Theme,
    /// What follows "As played, ".
    pub text: String,
    /// The pac that dies, the enemy that is not killed, or the index of the super pellet's cell.
    pub subject: Option<usize>,
}

/// The events of the same playouts, as played and with another move of `pac`.
pub struct Comparison<'a> {
    pub maze: &'a Maze,
    pub pac: PacId,
    pub played: Vec<&'a Events>,
    pub other: Vec<&'a Events>,
    /// By how many points a death changes the lead, which ranks it among the other effects.
    pub pac_worth: f64,
    /// By how many points the other move ends further ahead.
    pub margin_gain: f64,
}

/// An effect, and about how many points of the lead it accounts for.
type Finding = (Effect, f64);

impl Comparison<'_> {
    pub fn main_effect(&self) -> Effect {
        let mut findings = Vec::new();
        for id in PacId::ALL {
            findings.extend(self.death(id));
            findings.extend(self.missed_kill(id));
        }
        let mut supers: Vec<Cell> =
            self.other.iter().flat_map(|events| events.super_pellets.clone()).collect();
        supers.sort();
        supers.dedup();
        findings.extend(supers.into_iter().filter_map(|cell| self.lost_race(cell)));
        findings.extend(self.fewer_pellets());
        findings.extend(self.more_for_enemy());
        let largest = findings.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        largest.map_or_else(|| self.later_loss(), |(effect, _)| effect)
    }

    /// The mean of some `figure`, as played and with the other move.
    fn means<T: Into<f64>>(&self, figure: impl Fn(&Events) -> T) -> [f64; 2] {
        [&self.played, &self.other].map(|all| {
            all.iter().map(|events| figure(events).into()).sum::<f64>() / all.len() as f64
        })
    }

    /// How much larger `figure` is with the other move.
    fn gain(&self, figure: impl Fn(&Events) -> u16) -> f64 {
        let [played, other] = self.means(figure);
        other - played
    }

    fn death(&self, id: PacId) -> Option<Finding> {
        let [played, other] = self.means(|events| events.our_deaths[id]);
        let who = if id == self.pac { "it".to_owned() } else { format!("pac {id}") };
        let text = format!("{who} dies {}", how_often(played, other));
        let effect = Effect { theme: Theme::Danger, text, subject: Some(id.index()) };
        (played - other >= LEAST_SHARE).then_some((effect, (played - other) * self.pac_worth))
    }

    fn missed_kill(&self, id: PacId) -> Option<Finding> {
        let [played, other] = self.means(|events| events.enemy_deaths[id]);
        let text = format!("enemy {id} is killed {}", how_often(played, other));
        let effect = Effect { theme: Theme::MissedKill, text, subject: Some(id.index()) };
        (other - played >= LEAST_SHARE).then_some((effect, (other - played) * self.pac_worth))
    }

    fn lost_race(&self, cell: Cell) -> Option<Finding> {
        let [played, other] = self.means(|events| events.super_pellets.contains(&cell));
        let [count_played, count_other] = self.means(|events| events.super_pellets.len() as u16);
        // One that the team takes in place of another is no loss.
        let loss = (other - played).min(count_other - count_played);
        let place = place_name(self.maze, cell);
        let text = format!("the team gets the super pellet {place} {}", how_often(played, other));
        let effect = Effect { theme: Theme::SuperRace, text, subject: Some(cell.index()) };
        (loss >= LEAST_SHARE).then_some((effect, loss * 2.0 * f64::from(SUPER_POINTS)))
    }

    fn fewer_pellets(&self) -> Option<Finding> {
        let own = self.gain(|events| events.own_pellets);
        let mates = self.gain(|events| events.mates_pellets);
        let idle_turns = -self.gain(|events| events.own_idle_turns);
        let blocked_turns = -self.gain(|events| events.own_turns_blocked_by_enemy);
        let steps = self.gain(|events| events.own_steps);
        if own + mates < 1.0 {
            return None;
        }
        let (theme, cause) = if mates > own {
            (Theme::SharedErrand, "its team-mates find less to eat".to_owned())
        } else if blocked_turns >= 1.0 {
            (Theme::StandOff, format!("an enemy blocks it for {}", more(blocked_turns, "turn")))
        } else if idle_turns >= 0.75 {
            (Theme::Standing, format!("it stands for {}", more(idle_turns, "turn")))
        } else if steps >= own / 2.0 {
            (Theme::UnusedSpeed, format!("it walks {}", fewer(steps, "step")))
        } else {
            (Theme::Detour, format!("it takes {} over empty cells", more(own - steps, "step")))
        };
        let pellets = fewer(own + mates, "pellet");
        let text = format!("{cause}, and the team eats {pellets} in {TURNS} turns");
        Some((Effect { theme, text, subject: None }, own + mates))
    }

    fn more_for_enemy(&self) -> Option<Finding> {
        let pellets = -self.gain(|events| events.enemy_pellets);
        let text = format!("the enemy eats {} in {TURNS} turns", more(pellets, "pellet"));
        (pellets >= 1.0)
            .then_some((Effect { theme: Theme::LeftToEnemy, text, subject: None }, pellets))
    }

    fn later_loss(&self) -> Effect {
        let ending = match self.margin_gain.round() {
            points @ 1.0.. => format!("the match ends {} worse", count(points as usize, "point")),
            _ => "close endings go to the enemy more often".to_owned(),
        };
        let text = format!("the team eats as much for {TURNS} turns, but {ending}");
        Effect { theme: Theme::PoorPosition, text, subject: None }
    }
}

fn how_often(played: f64, other: f64) -> String {
    format!("in {:.0} of 10 playouts, against {:.0} of 10", 10.0 * played, 10.0 * other)
}

fn more(amount: f64, noun: &str) -> String {
    count(amount.round().max(1.0) as usize, &format!("more {noun}"))
}

fn fewer(amount: f64, noun: &str) -> String {
    count(amount.round().max(1.0) as usize, &format!("fewer {noun}"))
}

/// `at the top left (3,1)`
fn place_name(maze: &Maze, cell: Cell) -> String {
    let pos @ Pos { x, y } = maze.pos(cell);
    let row = if 2 * y < maze.height() { "top" } else { "bottom" };
    let column = if 2 * x < maze.width() { "left" } else { "right" };
    format!("at the {row} {column} {pos}")
}
