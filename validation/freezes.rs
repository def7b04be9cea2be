//! Audits the causes of freezes. Each is taken away as a user would, by a weight or an edit of the
//! position, and the whole team is planned again.

use std::collections::BTreeMap;
use std::sync::Arc;

use pacscope::unstable::{
    Cell, Command, Obstacle, PacId, Query, Question, Reason, Rerun, Rule, Study, Term, Turn,
    TurnExplanation, Weights, PRESETS,
};

use crate::matches::{share, study};

/// How many were true, and of how many.
#[derive(Default)]
struct Tally {
    hits: usize,
    count: usize,
}

impl Tally {
    fn add(&mut self, is_true: bool) {
        self.hits += usize::from(is_true);
        self.count += 1;
    }
}

pub fn audit(first_seed: i64, matches: usize) {
    let mut by_cause: BTreeMap<String, Tally> = BTreeMap::new();
    let mut all_ways = Tally::default();
    let mut all_freezes = Tally::default();
    for preset in PRESETS {
        let before = all_freezes.count;
        for (seed, opponent) in (first_seed..).take(matches).zip(PRESETS.iter().cycle()) {
            let study = study([preset.name, opponent.name], seed);
            for (turn, pac) in freezes(&study) {
                let question = Question { turn, ..Question::default() };
                let explanation = TurnExplanation::new(&study, &question).unwrap();
                let mut is_all_true = true;
                for way in &explanation.pac(pac).unwrap().ways_out {
                    let causes: Vec<Obstacle> =
                        way.causes.iter().flat_map(|it| it.obstacle).collect();
                    let is_true = holds(study.rerun(turn).unwrap(), pac, way.first, &causes);
                    let names: Vec<&str> = way.causes.iter().map(|cause| cause.name()).collect();
                    by_cause.entry(names.join(" + ")).or_default().add(is_true);
                    all_ways.add(is_true);
                    is_all_true &= is_true;
                    if !is_true {
                        let [name, other] = [preset.name, opponent.name];
                        eprintln!(
                            "{name} v {other}, seed {seed}, turn {turn}, pac {pac}: {names:?}"
                        );
                    }
                }
                all_freezes.add(is_all_true);
            }
        }
        println!("{}: {} freezes", preset.name, all_freezes.count - before);
    }
    for (cause, Tally { hits, count }) in by_cause {
        println!("{cause:<34} {hits} of {count}");
    }
    println!("Ways out whose causes are true: {}", share(all_ways.hits, all_ways.count));
    println!("Freezes with every way right: {}", share(all_freezes.hits, all_freezes.count));
}

/// The first turn of each run of two or more on which a pac is told to wait.
fn freezes(study: &Study) -> Vec<(Turn, PacId)> {
    let mut freezes = Vec::new();
    for (turn, rerun) in study.reruns() {
        for pac in rerun.plan.decisions.iter().map(|decision| decision.pac.id) {
            let has_waited = turn.previous().is_some_and(|before| waits(study, before, pac));
            if waits(study, turn, pac) && waits(study, turn.next(), pac) && !has_waited {
                freezes.push((turn, pac));
            }
        }
    }
    freezes
}

fn waits(study: &Study, turn: Turn, pac: PacId) -> bool {
    study.pac_turn(turn, pac).is_some_and(|pac_turn| pac_turn.command == Some(Command::Wait))
}

/// Without all the `causes` the way is open, and with any one of them left it is shut. With no
/// cause named, it stays shut whatever is taken away.
fn holds(rerun: &Rerun, pac: PacId, first: Cell, causes: &[Obstacle]) -> bool {
    if causes.is_empty() {
        let mut all =
            vec![Obstacle::Barriers(Reason::LeftDuel), Obstacle::Barriers(Reason::ReservedBy(pac))];
        let layers = rerun.plan.decision(pac).unwrap().problem.values.layers().iter();
        let harmful = layers.filter(|layer| layer.amounts.iter().any(|&(_, amount)| amount < 0.0));
        all.extend(harmful.map(|layer| Obstacle::Term(layer.term)));
        return !is_open(&without(rerun, pac, &all), pac, first);
    }
    let is_needed = causes.iter().all(|kept| {
        let others: Vec<Obstacle> = causes.iter().copied().filter(|other| other != kept).collect();
        others.is_empty() || !is_open(&without(rerun, pac, &others), pac, first)
    });
    is_needed && is_open(&without(rerun, pac, causes), pac, first)
}

fn without(rerun: &Rerun, pac: PacId, causes: &[Obstacle]) -> Rerun {
    let mut memory = rerun.memory.clone();
    let mut weights = Weights::clone(&rerun.weights);
    for cause in causes {
        match *cause {
            Obstacle::Barriers(Reason::ReservedBy(_)) => weights.reserve_steps = 0,
            Obstacle::Barriers(Reason::LeftDuel) | Obstacle::DuelRule => memory.duels[pac] = None,
            Obstacle::Term(Term::Enemy(id)) => memory.enemies.retain(|enemy| enemy.pac.id != id),
            Obstacle::Term(term) => switch_off(&mut weights, term),
            Obstacle::Death => {
                weights.death_cost = 0.0;
                weights.safety_first = false;
            }
            Obstacle::KillByWaiting => weights.kill_gain = 0.0,
            // One weight sets the cost of a block and that of waiting.
            Obstacle::Block => weights.block_cost = 0.0,
            Obstacle::BetterWay => weights.block_cost = 1.0,
        }
    }
    Rerun::new(memory, Arc::new(weights))
}

fn switch_off(weights: &mut Weights, term: Term) {
    match term {
        Term::Pellet | Term::Enemy(_) => {}
        Term::Doubt => weights.doubt = 0.0,
        Term::Rival => weights.rival = 0.0,
        Term::CanWait => weights.can_wait = 0.0,
        Term::Claim(_) => weights.claim_strength = 0.0,
        Term::Mate(_) => {
            weights.mate_penalty = 0.0;
            weights.turf = 0.0;
        }
        Term::DeadEnd => weights.dead_end = 0.0,
        Term::Territory => weights.territory = 0.0,
        Term::Danger => weights.danger = 0.0,
        Term::Ambush => weights.ambush = 0.0,
        Term::TooLate => weights.too_late = 0.0,
    }
}

/// Whether the engine now ranks the way by `first` above standing still. A route that only steps
/// there and comes back does not count.
fn is_open(rerun: &Rerun, pac: PacId, first: Cell) -> bool {
    let decision = rerun.plan.decision(pac).unwrap();
    match &decision.rule {
        Rule::LookAhead(look_ahead) => {
            let options = look_ahead.options.iter().map(|option| option.candidate);
            let mut better = options.take_while(|candidate| candidate.command != Command::Wait);
            better.any(|candidate| candidate.action.stride().cells().first() == Some(&first))
        }
        Rule::Duel(..) if decision.command == Command::Wait => false,
        _ => {
            let mut problem = decision.problem.clone();
            problem.close(decision.pac.cell);
            let query = Query { starting_with: &[first], ..Query::default() };
            problem.search(&rerun.memory.tables, query).is_some_and(|route| route.score > 1e-9)
        }
    }
}
