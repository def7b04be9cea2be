//! Names the engine's rules, terms and barriers.

use crate::bot::evaluation::value_map::Term;
use crate::bot::plan::decision::Rule;
use crate::bot::search::barrier::{Barrier, Reason};

/// A short name for the rule.
pub fn rule_name(rule: &Rule) -> &'static str {
    match rule {
        Rule::Cornered { .. } => "cornered",
        Rule::LookAhead(_) => "look-ahead",
        Rule::Duel(..) => "duel",
        Rule::Speed => "speed",
        Rule::PressKill(_) => "press a kill",
        Rule::FollowRoute => "follow the route",
        Rule::NoRoute => "no route",
    }
}

/// A term's heading in the ledger and under the pointer.
pub fn term_label(term: Term) -> String {
    match term {
        Term::Claim(id) | Term::Mate(id) | Term::Enemy(id) => format!("{} {id}", term.name()),
        _ => term.name().to_owned(),
    }
}

/// What a barrier does, as words that can follow "is".
pub fn barrier_effect(barrier: &Barrier) -> String {
    match barrier.reason {
        Reason::ReservedBy(id) => format!("reserved by pac {id}"),
        Reason::LeftDuel => "off limits after the duel there".to_owned(),
    }
}
