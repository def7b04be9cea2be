//! The things that an option's score is made of, under names that a competitor would use.

use crate::bot::evaluation::value_map::Term;
use crate::game::pac::PacId;

/// They are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    Pellets,
    SuperPellets,
    Doubt,
    EnemyFirst,
    AheadOfEnemy,
    CanWait,
    Mate,
    DeadEnd,
    Territory,
    Danger,
    Ambush,
    Enemy(PacId),
    // The rest come from the look-ahead.
    Death,
    Kill,
    Block,
    Waiting,
    ShortStep,
    Speed,
    Switch,
}

impl Factor {
    /// The factor that `amount` of a term counts towards, on a cell that `has_super` or has not.
    pub fn of(term: Term, amount: f64, has_super: bool) -> Self {
        match term {
            Term::Pellet if has_super => Self::SuperPellets,
            Term::Pellet => Self::Pellets,
            Term::Doubt => Self::Doubt,
            Term::Rival if amount < 0.0 => Self::EnemyFirst,
            Term::TooLate => Self::EnemyFirst,
            Term::Rival => Self::AheadOfEnemy,
            Term::CanWait => Self::CanWait,
            Term::Claim(_) | Term::Mate(_) => Self::Mate,
            Term::DeadEnd => Self::DeadEnd,
            Term::Territory => Self::Territory,
            Term::Danger => Self::Danger,
            Term::Ambush => Self::Ambush,
            Term::Enemy(id) => Self::Enemy(id),
        }
    }

    pub fn is_of_look_ahead(self) -> bool {
        self >= Self::Death
    }

    pub fn label(self) -> String {
        let label = match self {
            Self::Pellets => "pellets",
            Self::SuperPellets => "super pellets",
            Self::Doubt => "may be eaten already",
            Self::EnemyFirst => "enemy gets there first",
            Self::AheadOfEnemy => "taken from an enemy",
            Self::CanWait => "can wait until later",
            Self::Mate => "left to a team-mate",
            Self::DeadEnd => "dead end",
            Self::Territory => "territory beyond",
            Self::Danger => "may meet a predator",
            Self::Ambush => "may meet prey",
            Self::Enemy(id) => return format!("near enemy {id}"),
            Self::Death => "chance of death",
            Self::Kill => "chance to kill",
            Self::Block => "chance of a block",
            Self::Waiting => "a turn spent waiting",
            Self::ShortStep => "half a fast move",
            Self::Speed => "SPEED now",
            Self::Switch => "ability spent on SWITCH",
        };
        label.to_owned()
    }
}
