//! Puts into words why one option beat another, by the factors without which it would have lost.

use std::collections::BTreeMap;

use super::factor::Factor;
use super::fight_matrix::{EnemyReplies, Outcomes};
use super::options::Valuation;
use super::reasoning::Reasoning;
use crate::analysis::words::{a_chance, count, doing, number, percent, Phrase};
use crate::bot::evaluation::encounter::Stance;
use crate::bot::evaluation::value_map::Term;
use crate::bot::forced_move::Move;
use crate::bot::geometry::timing::Timetable;
use crate::game::cell::{Cell, Direction};
use crate::game::pac::PacId;

/// A choice is a close call if its margin is below this share of its score.
const CLOSE_CALL: f64 = 0.02;

/// One of two options that are compared, with the words that tell it from the other.
struct Side<'a> {
    valued: &'a Valuation,
    /// "going left"
    doing: String,
    /// "on the left"
    place: String,
}

impl Reasoning<'_> {
    pub fn why_better(&self, chosen: &Valuation, rival: &Valuation) -> Phrase {
        let ours = self.side(chosen, rival);
        let theirs = self.side(rival, chosen);
        if rival.is_ruled_out && !chosen.is_ruled_out && rival.score >= chosen.score {
            return self.ruled_out(&ours, &theirs);
        }
        let factors = deciding_factors(chosen, rival);
        if factors.is_empty() {
            return Phrase::new(
                format!("it scores the same as {}, and wins the tie", theirs.doing),
                [],
            );
        }
        let is_close = chosen.score - rival.score < CLOSE_CALL * chosen.score.abs();
        let clauses = factors.into_iter().map(|factor| self.clause(factor, &ours, &theirs));
        Phrase::joined(clauses, ", and ")
            .reworded(|text| format!("{}{text}", if is_close { "a close call: " } else { "" }))
    }

    fn side<'a>(&self, valued: &'a Valuation, other: &Valuation) -> Side<'a> {
        let maze = self.maze();
        let pac = &self.decision.pac;
        let (doing, place) = match Move::of(maze, pac, valued.command) {
            action @ Move::Go(way) if !action.is_made_by(maze, pac, other.command) => {
                (format!("going {}", way.name()), place(way).to_owned())
            }
            _ => {
                let doing = doing(maze, pac, valued.command);
                (doing.clone(), format!("after {doing}"))
            }
        };
        Side { valued, doing, place }
    }

    fn ruled_out(&self, ours: &Side<'_>, theirs: &Side<'_>) -> Phrase {
        let death = ours.valued.odds.unwrap_or_default().death;
        let caveat = match death >= 0.1 {
            true => {
                format!(", though that leaves {} of a trap or an unseen killer", a_chance(death))
            }
            false => String::new(),
        };
        self.fought_enemy(theirs, |enemy, outcomes| f64::from(enemy.in_sight) * outcomes.dies)
            .reworded(|enemy| {
                format!(
                    "{enemy} could kill it this very turn after {}, but not after {}{caveat}",
                    theirs.doing, ours.doing
                )
            })
    }

    /// What `factor` says for our option, or against theirs.
    fn clause(&self, factor: Factor, ours: &Side<'_>, theirs: &Side<'_>) -> Phrase {
        let our_cells = self.cells_of(factor, ours);
        let their_cells = self.cells_of(factor, theirs);
        let [our_odds, their_odds] =
            [ours, theirs].map(|side| side.valued.odds.unwrap_or_default());
        let here = &ours.place;
        let there = &theirs.place;
        let this = &ours.doing;
        let that = &theirs.doing;
        match factor {
            Factor::Pellets => Phrase::new(self.more_pellets(ours, theirs), our_cells),
            Factor::SuperPellets if their_cells.is_empty() => {
                Phrase::new("it is heading for a super pellet", our_cells)
            }
            Factor::SuperPellets => {
                Phrase::new(format!("{this} is the better way to a super pellet"), our_cells)
            }
            Factor::Doubt => {
                Phrase::new(format!("the pellets {there} are more likely to be gone"), their_cells)
            }
            Factor::EnemyFirst => self
                .racer(&their_cells, true)
                .reworded(|enemy| format!("it expects {enemy} to be first to the pellets {there}"))
                .showing(their_cells),
            Factor::AheadOfEnemy => self
                .racer(&our_cells, false)
                .reworded(|enemy| format!("it expects to beat {enemy} to the pellets {here}"))
                .showing(our_cells),
            Factor::CanWait => Phrase::new(
                format!("the pellets {there} can wait, as it is nearer than any enemy"),
                their_cells,
            ),
            Factor::Mate => self
                .main_mate(ours, theirs)
                .reworded(|mate| format!("it leaves the pellets {there} to {mate}"))
                .showing(their_cells),
            Factor::DeadEnd => {
                Phrase::new(format!("pellets {there} lie in a dead end"), their_cells)
            }
            Factor::Territory => Phrase::new(
                format!("the ground further ahead is richer {here} than {there}"),
                our_cells,
            ),
            Factor::Danger => {
                Phrase::new(format!("{that} risks meeting an enemy that beats it"), their_cells)
            }
            Factor::Ambush => {
                Phrase::new(format!("{here} it may meet an enemy that it beats"), our_cells)
            }
            Factor::Enemy(id) => self.ring(id, ours, theirs),
            Factor::Death => self
                .fought_enemy(theirs, |_, outcomes| outcomes.dies + outcomes.trapped)
                .reworded(|enemy| {
                    format!(
                        "{that} has {} of death against {enemy}{}",
                        a_chance(their_odds.death),
                        unlike(our_odds.death, ours)
                    )
                }),
            Factor::Kill => self
                .fought_enemy(ours, |_, outcomes| outcomes.kills + outcomes.traps)
                .reworded(|enemy| {
                    format!(
                        "{this} has {} to kill {enemy}{}",
                        a_chance(our_odds.kill),
                        unlike(their_odds.kill, theirs)
                    )
                }),
            Factor::Block => {
                self.fought_enemy(theirs, |_, outcomes| outcomes.blocked).reworded(|enemy| {
                    format!(
                        "{that} has {} of being blocked by {enemy}",
                        a_chance(their_odds.blocked)
                    )
                })
            }
            Factor::Waiting => Phrase::new("waiting would lose a turn", []),
            Factor::ShortStep => Phrase::new(format!("{that} would waste half of a fast move"), []),
            Factor::Speed => Phrase::new("SPEED gains more now than later", []),
            Factor::Switch => Phrase::new("a SWITCH would use up its ability", []),
        }
    }

    /// The cells of a side's route on which `factor` counts.
    fn cells_of(&self, factor: Factor, side: &Side<'_>) -> Vec<Cell> {
        let steps = side.valued.ledger.steps.iter().filter(|step| {
            let has_super = self.situation.memory.supers.contains(&step.cell);
            step.terms.iter().any(|&(term, amount)| Factor::of(term, amount, has_super) == factor)
        });
        steps.map(|step| step.cell).collect()
    }

    fn more_pellets(&self, ours: &Side<'_>, theirs: &Side<'_>) -> String {
        let memory = self.situation.memory;
        let chances = if self.situation.weights.doubt > 0.0 {
            memory.pellet_chances()
        } else {
            self.maze().filled(1.0)
        };
        let [our_cells, their_cells] =
            [ours, theirs].map(|side| self.cells_of(Factor::Pellets, side));
        let [our_count, their_count] = [&our_cells, &their_cells]
            .map(|cells| cells.iter().map(|&cell| chances[cell]).sum::<f64>().round() as usize);
        let most_valued =
            |cells: &[Cell]| cells.iter().map(|&cell| memory.pellets[cell]).fold(1.0, f64::max);
        let here = &ours.place;
        let there = &theirs.place;
        let late_value = number(most_valued(&our_cells));
        if most_valued(&our_cells) > most_valued(&their_cells) {
            format!("a pellet {here} counts as {late_value}, from being in sight late in the game")
        } else if most_valued(&our_cells) > 1.0 {
            format!(
                "it is after a pellet that counts as {late_value}, from being in sight late in the \
                 game, and expects more from its route {here} than {there}"
            )
        } else if our_count > their_count {
            format!(
                "its route {here} promises {}, against {their_count} {there}",
                count(our_count, "pellet")
            )
        } else {
            format!("it expects pellets sooner {here} than {there}")
        }
    }

    fn ring(&self, id: PacId, ours: &Side<'_>, theirs: &Side<'_>) -> Phrase {
        let encounter =
            self.decision.encounters.iter().find(|encounter| encounter.enemy.pac.id == id);
        let kind = match encounter.map(|encounter| &encounter.stance) {
            Some(Stance::Predator) => "which beats it",
            Some(Stance::LikelyKill(_)) => "which it expects to catch",
            Some(Stance::Prey) => "which it beats but may not catch",
            _ => "which would block it",
        };
        self.enemy(id).reworded(|enemy| match ours.valued.part(Factor::Enemy(id)) > 0.0 {
            true => format!("it is going for {enemy}, {kind}"),
            false => format!("{} leads nearer to {enemy}, {kind}", theirs.doing),
        })
    }

    /// The enemy that is most expected on `cells`, either before the pac or after it.
    fn racer(&self, cells: &[Cell], is_before: bool) -> Phrase {
        let pac = &self.decision.pac;
        let timetable = Timetable::of(&self.decision.pac);
        let visits = self.forecast.visits.iter().filter(|visit| {
            cells.contains(&visit.cell)
                && is_before
                    == (visit.tick
                        < timetable.arrival(self.tables().distance(pac.cell, visit.cell)))
        });
        let enemy = largest(visits.map(|visit| (visit.enemy, visit.chance)));
        enemy.map_or_else(|| Phrase::new("an enemy", []), |id| self.enemy(id))
    }

    /// The team-mate that takes most from their route and least from ours.
    fn main_mate(&self, ours: &Side<'_>, theirs: &Side<'_>) -> Phrase {
        let steps = [(ours, 1.0), (theirs, -1.0)]
            .into_iter()
            .flat_map(|(side, sign)| side.valued.ledger.steps.iter().map(move |step| (step, sign)));
        let shares = steps.flat_map(|(step, sign)| {
            step.terms.iter().filter_map(move |&(term, amount)| match term {
                Term::Claim(id) | Term::Mate(id) => Some((id, sign * amount * step.weight)),
                _ => None,
            })
        });
        largest(shares).map_or_else(|| Phrase::new("a team-mate", []), |id| self.mate(id))
    }

    /// The enemy behind a `risk` of a side's command.
    fn fought_enemy(&self, side: &Side<'_>, risk: fn(&EnemyReplies, &Outcomes) -> f64) -> Phrase {
        let command = side.valued.command;
        let phrase = self.enemy_behind(command, risk);
        phrase.showing(Move::Command(command).cells(self.maze(), &self.decision.pac))
    }
}

/// The factor most in favour of `chosen`, and the next if the first alone did not decide.
fn deciding_factors(chosen: &Valuation, rival: &Valuation) -> Vec<Factor> {
    let comparison = chosen.compared_with(rival);
    // Pellets that are as good as gone are no reason, so doubt is set off against them first.
    let is_about_pellets =
        |&(factor, _): &(Factor, f64)| matches!(factor, Factor::Pellets | Factor::Doubt);
    let (pellets, mut terms): (Vec<_>, Vec<_>) =
        comparison.terms.into_iter().partition(is_about_pellets);
    terms.extend(
        pellets.first().map(|&(factor, _)| (factor, pellets.iter().map(|term| term.1).sum())),
    );
    terms.sort_by(|a, b| b.1.total_cmp(&a.1));
    terms.retain(|&(_, amount)| amount > 0.0 && comparison.margin > 0.0);
    // Against a route that is at least as good, the terms of the routes have decided nothing.
    let by_look_ahead = rival.odds.is_some() && rival.route.score >= chosen.route.score;
    terms.retain(|(factor, _)| !by_look_ahead || factor.is_of_look_ahead());
    match terms[..] {
        // These two say the same to a reader.
        [(first @ Factor::Pellets, _), (Factor::Territory, _), ..]
        | [(first @ Factor::Territory, _), (Factor::Pellets, _), ..] => vec![first],
        [(first, most), (second, next), ..]
            if most < comparison.margin && (by_look_ahead || next > most / 3.0) =>
        {
            vec![first, second]
        }
        [(first, _), ..] => vec![first],
        [] => Vec::new(),
    }
}

/// The chance on the other side, in brackets, if it is worth naming.
fn unlike(chance: f64, side: &Side<'_>) -> String {
    if chance < 0.005 {
        return String::new();
    }
    format!(" ({} {})", percent(chance), side.doing)
}

fn place(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "on the left",
        Direction::Right => "on the right",
        Direction::Up => "above",
        Direction::Down => "below",
    }
}

/// The pac with the largest sum of amounts.
fn largest(amounts: impl Iterator<Item = (PacId, f64)>) -> Option<PacId> {
    let mut sums: BTreeMap<PacId, f64> = BTreeMap::new();
    for (id, amount) in amounts {
        *sums.entry(id).or_default() += amount;
    }
    sums.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}
