//! Abilities, blocking, moving and killing: the part of a turn that the referee and the bot's
//! look-ahead share.

use super::cell::Cell;
use super::command::Command;
use super::pac::{Pac, PacRef, PacType, Player, BOOST_TURNS, COOLDOWN_TURNS, MAX_PACS};
use super::path::Stride;

/// Something that happened to one pac.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub pac: PacRef,
    pub what: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// Its SPEED or SWITCH worked.
    Used(Command),
    Ignored(NoEffect),
    Moved {
        from: Cell,
        to: Cell,
    },
    Blocked {
        by: PacRef,
        at: Cell,
    },
    Killed {
        by: PacRef,
        at: Cell,
    },
    Ate {
        at: Cell,
        points: u8,
    },
}

/// Why a command did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoEffect {
    NoCommand,
    /// The league has no abilities.
    NoAbilities,
    Cooldown(u8),
    OwnType,
    /// The target is the pac's own cell, or a wall to which no cell is nearer.
    OwnCell,
}

/// A pac during the steps of one turn.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub player: Player,
    pub pac: Pac,
    /// The cells that it has entered this turn.
    pub advanced: usize,
    stride: Stride,
    /// Where it counts as having come from, when kills by crossing are judged.
    origin: Cell,
}

impl Walker {
    /// A pac that sets out on `stride`, having entered `last_advance` cells on the previous turn.
    ///
    /// The referee does not reset its place in the route between turns. So until the pac moves, its
    /// origin lies that far along the new route, which allows kills without contact.
    pub fn new(player: Player, pac: Pac, stride: Stride, last_advance: usize) -> Self {
        let origin =
            stride.cells().iter().take(last_advance).next_back().copied().unwrap_or(pac.cell);
        Self { player, pac, advanced: 0, stride, origin }
    }

    pub fn name(&self) -> PacRef {
        PacRef { player: self.player, id: self.pac.id }
    }

    /// Carries out `command` if it is an ability, and says what came of a command that starts no
    /// move.
    pub fn start_command(&mut self, command: Command) -> Option<EventKind> {
        let pac = &mut self.pac;
        let no_effect = match command {
            Command::Wait => NoEffect::NoCommand,
            Command::Move(_) if self.stride.cells().is_empty() => NoEffect::OwnCell,
            Command::Move(_) => return None,
            _ if pac.kind == PacType::Neutral => NoEffect::NoAbilities,
            _ if pac.cooldown > 0 => NoEffect::Cooldown(pac.cooldown),
            Command::Switch(kind) if kind == pac.kind => NoEffect::OwnType,
            Command::Switch(kind) => {
                *pac = Pac { kind, cooldown: COOLDOWN_TURNS, ..*pac };
                return Some(EventKind::Used(command));
            }
            Command::Speed => {
                *pac = Pac { boost: BOOST_TURNS + 1, cooldown: COOLDOWN_TURNS, ..*pac };
                return Some(EventKind::Used(command));
            }
        };
        Some(EventKind::Ignored(no_effect))
    }

    fn next_cell(&self) -> Option<Cell> {
        if !self.pac.is_alive() {
            return None;
        }
        self.stride.cells().get(self.advanced).copied()
    }

    /// Whether it has met or crossed `prey` in this step, and beats it.
    fn catches(&self, prey: &Self) -> bool {
        let has_crossed = self.pac.cell == prey.origin && prey.pac.cell == self.origin;
        (self.pac.cell == prey.pac.cell || has_crossed) && self.beats(prey)
    }

    /// Whether it cannot enter `target`, when `other` is about to be on `other_target`.
    fn is_blocked_by(&self, target: Cell, other: &Self, other_target: Cell) -> bool {
        let is_crossing = target == other.pac.cell && other_target == self.pac.cell;
        // Prey that meets its hunter is not stopped: it walks in and dies.
        let is_meeting = target == other_target && !other.beats(self);
        (is_crossing || is_meeting) && other.pac.is_alive() && !self.beats(other)
    }

    fn beats(&self, other: &Self) -> bool {
        self.player != other.player && self.pac.kind.beats(other.pac.kind)
    }
}

/// Readies `walkers` for a second step, and says whether there is one.
pub fn begin_second_step(walkers: &mut [Walker]) -> bool {
    for walker in walkers.iter_mut().filter(|walker| !walker.pac.is_fast()) {
        walker.stride = Stride::default();
        walker.origin = walker.pac.cell;
    }
    walkers.iter().any(|walker| walker.pac.is_alive() && walker.stride.cells().len() == 2)
}

/// Resolves one step for the pacs of both players: blocks, then moves, then kills.
pub fn resolve_step(walkers: &mut [Walker], report: &mut impl FnMut(Event)) {
    let targets = unblocked_targets(walkers, report);
    for (walker, target) in walkers.iter_mut().zip(targets) {
        let Some(to) = target else { continue };
        report(Event { pac: walker.name(), what: EventKind::Moved { from: walker.pac.cell, to } });
        walker.origin = walker.pac.cell;
        walker.pac.cell = to;
        walker.advanced += 1;
    }

    // All kills happen at once: a pac that dies in this step still kills.
    let mut killers = [None; 2 * MAX_PACS];
    for (prey, killer) in walkers.iter().zip(&mut killers) {
        *killer = walkers.iter().find(|hunter| hunter.catches(prey)).map(Walker::name);
    }
    for (prey, killer) in walkers.iter_mut().zip(killers) {
        let Some(by) = killer else { continue };
        prey.pac.kind = PacType::Dead;
        report(Event { pac: prey.name(), what: EventKind::Killed { by, at: prey.pac.cell } });
    }
}

/// The cell that each walker enters in this step, if it wants to move and is not blocked.
fn unblocked_targets(
    walkers: &[Walker],
    report: &mut impl FnMut(Event),
) -> [Option<Cell>; 2 * MAX_PACS] {
    let mut targets = std::array::from_fn(|index| walkers.get(index).and_then(Walker::next_cell));
    loop {
        let before: [Option<Cell>; 2 * MAX_PACS] = targets;
        for (index, mover) in walkers.iter().enumerate() {
            let Some(target) = before[index] else { continue };
            let blocker = walkers.iter().enumerate().find(|&(other_index, other)| {
                let other_target = before[other_index].unwrap_or(other.pac.cell);
                other_index != index && mover.is_blocked_by(target, other, other_target)
            });
            if let Some((_, blocker)) = blocker {
                targets[index] = None;
                report(Event {
                    pac: mover.name(),
                    what: EventKind::Blocked { by: blocker.name(), at: target },
                });
            }
        }
        if targets == before {
            return targets;
        }
    }
}
