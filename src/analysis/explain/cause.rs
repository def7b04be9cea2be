//! The reasons why a pac did or did not move.

/// Where several hold, the earliest variant is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Moved,
    Ability,
    BlockedByEnemy,
    BlockedByMate,
    /// Every route scores 0 or less, and would not but for an enemy or some other term.
    Repelled,
    /// Its way is reserved by a team-mate that would block it anyway.
    MateInWay,
    Reserved,
    Duel,
    NothingInReach,
    /// A rule chose standing still over the best route.
    Held,
    Cooldown,
    OwnType,
    OwnCell,
    NoAbilities,
    /// Somebody else's bot sent WAIT.
    Wait,
    NoCommand,
    Out,
    /// The file has the pac's input but not its command.
    Unrecorded,
}

impl Cause {
    /// The name in JSON and in totals.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moved => "moved",
            Self::Ability => "ability",
            Self::BlockedByEnemy => "blocked_by_enemy",
            Self::BlockedByMate => "blocked_by_mate",
            Self::Repelled => "repelled",
            Self::MateInWay => "mate_in_way",
            Self::Reserved => "reserved",
            Self::Duel => "duel",
            Self::NothingInReach => "nothing_in_reach",
            Self::Held => "held",
            Self::Cooldown => "cooldown",
            Self::OwnType => "own_type",
            Self::OwnCell => "own_cell",
            Self::NoAbilities => "no_abilities",
            Self::Wait => "wait",
            Self::NoCommand => "no_command",
            Self::Out => "out",
            Self::Unrecorded => "unrecorded",
        }
    }
}
