//! What one pac does on one turn, and the evidence that is kept to explain it.

use crate::bot::belief::blocks::Duel;
use crate::bot::combat::chase::Chase;
use crate::bot::combat::duel::DuelMove;
use crate::bot::combat::fight::Candidate;
use crate::bot::evaluation::encounter::Encounter;
use crate::bot::evaluation::terms::Claim;
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::Route;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::pac::{Pac, PacId};

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub pac: Pac,
    pub command: Command,
    /// Where it means to go, even if this turn is spent on an ability.
    pub route: Route,
    pub rule: Rule,
    pub encounters: Vec<Encounter>,
    pub problem: SearchProblem,
}

impl Decision {
    pub fn claim(&self) -> Claim<'_> {
        Claim {
            pac: self.pac.id,
            cells: &self.route.cells,
            depth: self.problem.pass(self.route.search).depth,
        }
    }

    /// The cells that the pac starts to walk now: its route, unless it stays where it is this turn.
    pub fn intended_walk(&self) -> &[Cell] {
        match self.command {
            Command::Move(_) => &self.route.cells,
            _ => &[],
        }
    }
}

/// The rule that chose a command, with its evidence.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// SWITCH, because this enemy beats the pac and has it cornered.
    Cornered {
        by: PacId,
        chase: Chase,
    },
    /// Enemies are near, and this command came out best against their replies.
    LookAhead(LookAhead),
    Duel(Duel, DuelMove),
    Speed,
    /// MOVE although SPEED is ready, because this likely kill would get away.
    PressKill(PacId),
    FollowRoute,
    /// No route scores more than standing still.
    NoRoute,
}

/// A command, the route that goes with it, and why.
pub struct Choice {
    pub command: Command,
    pub route: Route,
    pub rule: Rule,
}

/// The evidence for a command that the look-ahead chose.
#[derive(Clone, Debug, PartialEq)]
pub struct LookAhead {
    /// The enemies, in sight or not, that were played against.
    pub enemies: Vec<PacId>,
    /// Best first. A candidate that a barrier forbids is left out.
    pub options: Vec<ScoredCandidate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoredCandidate {
    pub candidate: Candidate,
    /// The score of the best route that follows, with the cost or gain of waiting or of an ability.
    pub route_score: f64,
    /// The route score, less the cost of a death and a block, plus the gain of a kill, each by its
    /// chance.
    pub worth: f64,
}
