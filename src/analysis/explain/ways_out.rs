//! For a pac that stands still: each way out, with what shuts it, in words and by place.

use super::cause::Cause;
use super::fight_matrix::{EnemyReplies, Outcomes};
use super::ledger::{first_barrier, Ledger};
use super::obstacles::Obstacle;
use super::reasoning::Reasoning;
use crate::analysis::words::{a_chance, count, number, percent, signed, Phrase};
use crate::bot::belief::blocks::Phase;
use crate::bot::combat::fight::Odds;
use crate::bot::evaluation::encounter::Stance;
use crate::bot::evaluation::value_map::Term;
use crate::bot::forced_move::Move;
use crate::bot::plan::decision::Rule;
use crate::bot::search::barrier::{Barrier, Reason};
use crate::bot::search::route::{Route, SearchKind};
use crate::game::cell::{Cell, Direction};
use crate::game::command::Command;
use crate::game::pac::PacId;

#[derive(Clone, Debug, PartialEq)]
pub struct WayOut {
    pub direction: Direction,
    /// The cell that it begins with.
    pub first: Cell,
    /// It takes all of them to shut it. There is always one.
    pub causes: Vec<WayCause>,
    /// The route that the pac would take that way without them.
    pub freed_route: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WayCause {
    /// `None` if the way leads to nothing of value, or if the referee stopped the pac.
    pub obstacle: Option<Obstacle>,
    pub kind: Cause,
    /// Where it is.
    pub cell: Cell,
    /// A few words for the board.
    pub label: String,
    /// Words that can follow "going left".
    pub clause: Phrase,
    /// One or two sentences, with the figures.
    pub detail: String,
}

/// One way out that is being put into words.
struct Way<'a> {
    direction: Direction,
    first: Cell,
    freed: &'a Route,
}

impl WayOut {
    /// Whether the weight of this name sets something that shuts the way.
    pub fn is_shut_by(&self, weight: &str) -> bool {
        let obstacles = self.causes.iter().flat_map(|cause| cause.obstacle);
        obstacles.flat_map(Obstacle::weight_prefixes).any(|start| weight.starts_with(start))
    }
}

impl WayCause {
    /// The name in JSON.
    pub fn name(&self) -> &'static str {
        match self.obstacle {
            Some(Obstacle::Barriers(_)) if self.kind == Cause::Duel => "off_limits",
            Some(Obstacle::Barriers(_)) => self.kind.name(),
            Some(Obstacle::Term(Term::Enemy(_))) => "enemy",
            Some(Obstacle::Term(_)) => "term",
            Some(Obstacle::DuelRule) => "duel",
            Some(Obstacle::Death) => "death",
            Some(Obstacle::Block) => "block",
            Some(Obstacle::KillByWaiting) => "kill_by_waiting",
            Some(Obstacle::BetterWay) => "better_way",
            None => self.kind.name(),
        }
    }
}

impl Reasoning<'_> {
    /// Empty unless the engine has the pac stand still.
    pub fn ways_out(&self) -> Vec<WayOut> {
        if self.decision.command != Command::Wait {
            return Vec::new();
        }
        let mut ways = Vec::new();
        for direction in Direction::ALL {
            let Some(first) = self.maze().step(self.decision.pac.cell, direction) else { continue };
            let shut = self.obstacles(first);
            let freed = shut.route.unwrap_or_default();
            let way = Way { direction, first, freed: &freed };
            let mut causes: Vec<WayCause> =
                shut.obstacles.iter().map(|&obstacle| self.way_cause(obstacle, &way)).collect();
            if causes.is_empty() {
                causes.push(self.nothing_there(&way));
            }
            ways.push(WayOut { direction, first, causes, freed_route: freed.cells });
        }
        ways
    }

    /// The main cause of a standstill, and a clause that goes through the ways out.
    pub fn standstill(&self) -> (Cause, Phrase) {
        let ways = self.ways_out();
        let kinds = ways.iter().flat_map(|way| &way.causes).map(|cause| cause.kind);
        let cause = kinds.min().unwrap_or(Cause::NothingInReach);
        if cause == Cause::NothingInReach {
            let text =
                format!("it knows of nothing of value within {}", count(self.depth(), "step"));
            return (cause, Phrase::new(text, []));
        }
        // Ways with the same causes share one clause.
        let mut groups: Vec<(Vec<&str>, Phrase)> = Vec::new();
        for way in ways {
            let result = Phrase::joined(way.causes.into_iter().map(|cause| cause.clause), " and ");
            match groups.iter_mut().find(|(_, other)| other.text == result.text) {
                Some((directions, other)) => {
                    directions.push(way.direction.name());
                    other.cells.extend(result.cells);
                }
                None => groups.push((vec![way.direction.name()], result)),
            }
        }
        let clauses = groups.into_iter().map(|(directions, result)| {
            result.reworded(|result| format!("going {} {result}", directions.join(" or ")))
        });
        (cause, Phrase::joined(clauses, ", and "))
    }

    fn depth(&self) -> usize {
        let problem = &self.decision.problem;
        problem.pass(SearchKind::Shallow).depth.max(problem.pass(SearchKind::Deep).depth)
    }

    fn way_cause(&self, obstacle: Obstacle, way: &Way<'_>) -> WayCause {
        let cause = match obstacle {
            Obstacle::Barriers(reason) => self.barrier_cause(reason, way),
            Obstacle::Term(term) => self.term_cause(term, way),
            Obstacle::DuelRule => self.duel_cause(way),
            Obstacle::Death => self.death_cause(way),
            Obstacle::Block => self.block_cause(way),
            Obstacle::KillByWaiting => self.kill_cause(),
            Obstacle::BetterWay => self.better_way_cause(way),
        };
        WayCause { obstacle: Some(obstacle), ..cause }
    }

    fn nothing_there(&self, way: &Way<'_>) -> WayCause {
        let depth = count(self.depth(), "step");
        let turning_back = match self.decision.problem.pass(SearchKind::Shallow).depth {
            shallow if 0 < shallow && shallow < self.depth() => {
                format!(", or {shallow} if it turns back")
            }
            _ => String::new(),
        };
        cause(
            Cause::NothingInReach,
            way.first,
            format!("Nothing to eat within {depth}"),
            Phrase::new("finds nothing of value", []),
            format!("It finds nothing of value this way within {depth}{turning_back}."),
        )
    }

    fn barrier_cause(&self, reason: Reason, way: &Way<'_>) -> WayCause {
        let mut problem = self.decision.problem.clone();
        problem.barriers.retain(|barrier| barrier.reason == reason);
        let at_the_door = Barrier { cell: way.first, first_step: 1, last_step: 1, reason };
        let barrier = first_barrier(&problem, way.freed).unwrap_or(at_the_door);
        let is_first = barrier.cell == way.first;
        let verb = if is_first { "is" } else { "leads to a cell that is" };
        let subject = if is_first { "The next cell" } else { "The way on" };
        match reason {
            Reason::LeftDuel => {
                let duel = self.situation.memory.duels[self.decision.pac.id];
                let time = match duel.map(|duel| duel.phase) {
                    Some(Phase::Leaving { turns_left }) => count(turns_left, "more turn"),
                    _ => "now".to_owned(),
                };
                cause(
                    Cause::Duel,
                    barrier.cell,
                    format!("Off limits for {time}: it gave up a duel here"),
                    Phrase::new(format!("{verb} off limits after the duel there"), [barrier.cell]),
                    format!("{subject} is off limits for {time}, since it gave up a duel there."),
                )
            }
            Reason::ReservedBy(id) if self.mate_blocks(id, way.first) => cause(
                Cause::MateInWay,
                way.first,
                format!("Its team-mate, pac {id}, is in the way"),
                self.mate(id)
                    .reworded(|mate| format!("would bump into {mate}"))
                    .showing([way.first]),
                format!("It would bump into pac {id}, which was planned first."),
            ),
            Reason::ReservedBy(id) => {
                let until = format!("reserved by pac {id} until step {}", barrier.last_step);
                cause(
                    Cause::Reserved,
                    barrier.cell,
                    format!("Reserved by pac {id} until step {}", barrier.last_step),
                    Phrase::new(format!("{verb} reserved by pac {id}"), [barrier.cell]),
                    format!("{subject} is {until}."),
                )
            }
        }
    }

    /// Whether that team-mate ends its first step on `first`, or comes from there onto the pac's
    /// own cell. It would then be in the way with no reservation too.
    fn mate_blocks(&self, id: PacId, first: Cell) -> bool {
        let problem = &self.decision.problem;
        let [now, next] = [0, 1].map(|step| {
            let mut reserved =
                problem.barriers.iter().filter(|it| it.reason == Reason::ReservedBy(id));
            reserved.find(|barrier| barrier.first_step == step).map(|barrier| barrier.cell)
        });
        next.or(now) == Some(first) || (now, next) == (Some(first), Some(problem.start))
    }

    fn term_cause(&self, term: Term, way: &Way<'_>) -> WayCause {
        let ledger = Ledger::new(&self.decision.problem, way.freed);
        let mut cost = 0.0;
        let mut worst = (way.first, 0.0);
        for step in &ledger.steps {
            for &(_, amount) in step.terms.iter().filter(|(other, _)| *other == term) {
                cost += amount * step.weight * ledger.factor;
                if amount * step.weight < worst.1 {
                    worst = (step.cell, amount * step.weight);
                }
            }
        }
        let (source, label) = self.term_source(term);
        let cell = match term {
            Term::Enemy(_) => source.cells.first().copied().unwrap_or(worst.0),
            _ => worst.0,
        };
        let detail = format!(
            "{label}: {}. Without that, the way is worth {}.",
            signed(cost),
            signed(way.freed.score)
        );
        let clause = source.reworded(|source| format!("is not worth it because of {source}"));
        cause(Cause::Repelled, cell, label, clause, detail)
    }

    /// What lies behind a term: as words that can follow "because of", and as a label.
    fn term_source(&self, term: Term) -> (Phrase, String) {
        let (source, label) = match term {
            Term::Enemy(id) => return (self.enemy(id), self.enemy_label(id)),
            Term::Claim(id) => {
                let source = self.mate(id).reworded(|mate| format!("the claim of {mate}"));
                return (source, format!("The pellets are left to pac {id}"));
            }
            Term::Mate(id) => {
                let source = self.mate(id).reworded(|mate| format!("the nearness of {mate}"));
                return (source, format!("The pellets are nearer to pac {id}"));
            }
            Term::Pellet => ("the pellets", "The pellets count against it"),
            Term::Doubt => ("the chance that pellets are gone", "The pellets are likely gone"),
            Term::Rival | Term::TooLate => {
                ("the race with the enemies for pellets", "An enemy would get there first")
            }
            Term::Territory => ("the ground further on", "The ground further on is bad"),
            Term::DeadEnd => ("the dead end", "It avoids dead ends"),
            Term::Ambush => ("the chance of meeting prey", "It avoids meeting prey"),
            Term::CanWait => ("the pellets that can wait", "The pellets can wait"),
            Term::Danger => {
                ("the risk of meeting a predator", "It may meet an enemy that beats it")
            }
        };
        (Phrase::new(source, []), label.to_owned())
    }

    fn enemy_label(&self, id: PacId) -> String {
        let mut encounters = self.decision.encounters.iter();
        let Some(encounter) = encounters.find(|encounter| encounter.enemy.pac.id == id) else {
            return format!("Enemy {id} is too near");
        };
        let nearness = if encounter.enemy.is_ghost() { "may still be near" } else { "is too near" };
        match encounter.stance {
            Stance::Predator => format!("Enemy {id} beats it, and {nearness}"),
            Stance::Prey | Stance::LikelyKill(_) => format!("It keeps away from enemy {id}"),
            _ => format!("Enemy {id} would block it, and {nearness}"),
        }
    }

    fn duel_cause(&self, way: &Way<'_>) -> WayCause {
        let contested = match &self.decision.rule {
            Rule::Duel(duel, _) => duel.contested,
            _ => way.first,
        };
        cause(
            Cause::Duel,
            contested,
            "A duel: it waits for this enemy to SWITCH first".to_owned(),
            Phrase::new("would leave the duel", [contested]),
            "It is waiting out a duel, since the enemy can still SWITCH.".to_owned(),
        )
    }

    fn death_cause(&self, way: &Way<'_>) -> WayCause {
        let (command, odds) = self.fight_command(way);
        let enemy = self.enemy_behind(command, |_, outcomes| outcomes.dies + outcomes.trapped);
        let cell = enemy.cells.first().copied().unwrap_or(way.first);
        let chance = a_chance(odds.death);
        let name = &enemy.text;
        let label = format!("{} risk of death by {name}", percent(odds.death));
        let detail = format!("It reckons on {chance} of being killed or trapped by {name}.");
        let clause = enemy.reworded(|enemy| format!("has {chance} of death against {enemy}"));
        cause(Cause::Held, cell, label, clause, detail)
    }

    fn block_cause(&self, way: &Way<'_>) -> WayCause {
        let (command, odds) = self.fight_command(way);
        let enemy = self.enemy_behind(command, |_, outcomes| outcomes.blocked);
        let cell = enemy.cells.first().copied().unwrap_or(way.first);
        let chance = a_chance(odds.blocked);
        let name = &enemy.text;
        let label = format!("{} risk of being blocked by {name}", percent(odds.blocked));
        let detail = format!("It reckons on {chance} of being blocked by {name}.");
        let clause = enemy.reworded(|enemy| format!("has {chance} of being blocked by {enemy}"));
        cause(Cause::Held, cell, label, clause, detail)
    }

    fn kill_cause(&self) -> WayCause {
        let mut candidates = self.situation.fight.candidates.iter();
        let waiting = candidates.find(|candidate| candidate.command == Command::Wait);
        let kill = waiting.map_or(0.0, |waiting| waiting.odds.kill);
        let enemy = self.enemy_behind(Command::Wait, |_, outcomes| outcomes.kills + outcomes.traps);
        let cell = enemy.cells.first().copied().unwrap_or(self.decision.pac.cell);
        let name = &enemy.text;
        let label = format!("It lies in wait: {} chance to kill {name}", percent(kill));
        let detail = format!("By standing it reckons on {} to kill {name}.", a_chance(kill));
        let clause = enemy.reworded(|enemy| format!("gives up a chance to kill {enemy}"));
        cause(Cause::Held, cell, label, clause, detail)
    }

    fn better_way_cause(&self, way: &Way<'_>) -> WayCause {
        let mut best_way = self.maze().directions(self.decision.pac.cell, &self.best.cells);
        let own = number(way.freed.score);
        let (label, detail) = match best_way.next() {
            Some(best_way) if best_way != way.direction => (
                format!("Poorer than waiting to go {}", best_way.name()),
                format!(
                    "Its route scores {own}. It would rather wait for the one {}, which scores {}.",
                    best_way.name(),
                    number(self.best.score)
                ),
            ),
            Some(_) => (
                "Its safe move here is poorer than waiting".to_owned(),
                format!("The safe move this way leads to a route of only {own}."),
            ),
            None => {
                ("Worth less than standing".to_owned(), format!("Its route scores only {own}."))
            }
        };
        cause(Cause::Held, way.first, label, Phrase::new("is poorer than waiting", []), detail)
    }

    /// The look-ahead's command that begins the freed route, with its odds.
    fn fight_command(&self, way: &Way<'_>) -> (Command, Odds) {
        let candidates = self.situation.fight.candidates.iter().filter(|candidate| {
            Move::Go(way.direction).is_made_by(self.maze(), &self.decision.pac, candidate.command)
        });
        let on_route = candidates.max_by_key(|candidate| {
            let stride = candidate.action.stride();
            (way.freed.cells.starts_with(stride.cells()), stride.cells().len())
        });
        on_route.map(|candidate| (candidate.command, candidate.odds)).unwrap_or_default()
    }

    /// The enemy that adds most to a `risk` of `command`.
    pub(super) fn enemy_behind(
        &self,
        command: Command,
        risk: fn(&EnemyReplies, &Outcomes) -> f64,
    ) -> Phrase {
        match self.fight.as_ref().and_then(|fight| fight.main_enemy(command, risk)) {
            Some(id) => self.enemy(id),
            None => Phrase::new("an enemy", []),
        }
    }
}

fn cause(kind: Cause, cell: Cell, label: String, clause: Phrase, detail: String) -> WayCause {
    WayCause { obstacle: None, kind, cell, label, clause, detail }
}
