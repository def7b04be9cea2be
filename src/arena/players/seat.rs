//! One side of a branch: its recorded commands while they still fit, and then a live player.

use anyhow::{bail, Result};

use super::engine_source::engine_build;
use super::linked_engine::EngineAgent;
use super::player_spec::PlayerSpec;
use super::program::ProgramAgent;
use crate::analysis::stand_in::StandIn;
use crate::analysis::study::Study;
use crate::arena::match_runner::{Agent, Conditions};
use crate::bot::forced_move::ForcedMove;
use crate::bot::io::debug_log::{weights_record, Detail};
use crate::bot::weights::Weights;
use crate::game::observation::Observation;
use crate::game::turn::Turn;
use crate::replay::match_file::{Reply, Takeover};
use crate::replay::position_edit::PositionEdit;

/// Who plays one side of a branch.
#[derive(Clone, Debug, PartialEq)]
pub enum Occupant {
    /// The recorded commands, for as long as the input is exactly the recorded one. Then the linked
    /// engine goes on if it played, and otherwise a stand-in: no command is run unasked.
    Recorded,
    /// The same, but this player takes over.
    RecordedThen(PlayerSpec),
    /// Is told the history first, then plays for itself.
    Live(PlayerSpec),
}

pub struct Seat<'a> {
    parent: &'a Study,
    occupant: &'a Occupant,
    conditions: Conditions,
    /// The turn whose input is due.
    turn: Turn,
    /// Overrides one pac's commands from the first turn on.
    pub forced: Option<ForcedMove>,
    /// Edits to the first turn's position, which the linked engine knows even out of sight.
    pub edits: Vec<PositionEdit>,
    /// Who has taken over, once somebody has.
    takeover: Option<Takeover>,
    live: Option<Box<dyn Agent>>,
    /// Whether the live player is known to play otherwise than the real one.
    is_unreliable: bool,
}

impl Occupant {
    /// `player`, who keeps to the recorded commands at first if it is the program that gave them.
    pub fn chosen(player: PlayerSpec, parent: &Study) -> Self {
        if player.command().is_some() && player.name() == parent.replay.names[parent.side] {
            return Self::RecordedThen(player);
        }
        Self::Live(player)
    }
}

impl<'a> Seat<'a> {
    pub fn new(
        parent: &'a Study,
        turn: Turn,
        occupant: &'a Occupant,
        conditions: &Conditions,
    ) -> Self {
        Self {
            parent,
            occupant,
            conditions: conditions.clone(),
            turn,
            forced: None,
            edits: Vec::new(),
            takeover: None,
            live: None,
            is_unreliable: false,
        }
    }

    /// Who played this side last, and the turn from which it may not play as the real player would
    /// have. A stand-in whose commands were repeated from the parent line counts too.
    pub fn finish(self) -> (Option<Takeover>, Option<Turn>) {
        if let Some(earlier) = self.earlier_stand_in() {
            if matches!(self.occupant, Occupant::Recorded) {
                return (Some(earlier.clone()), Some(earlier.turn));
            }
            return (self.takeover.clone().or(Some(earlier.clone())), Some(earlier.turn));
        }
        match self.takeover {
            Some(Takeover { turn, .. }) if self.is_unreliable => (self.takeover, Some(turn)),
            takeover => (takeover, None),
        }
    }

    fn earlier_stand_in(&self) -> Option<&Takeover> {
        let fork = self.parent.replay.truth.as_ref()?.record.fork.as_ref()?;
        let earlier = fork.takeovers[self.parent.side].as_ref()?;
        (earlier.is_stand_in() && earlier.turn < self.turn).then_some(earlier)
    }

    /// What the real player replied on this turn, if it had this very input and nothing overrides
    /// it.
    fn recorded_reply(&self, observation: &Observation) -> Option<Reply> {
        let is_overridden = self.forced.is_some() || !self.edits.is_empty();
        if is_overridden || matches!(self.occupant, Occupant::Live(_)) {
            return None;
        }
        let Study { replay, side, .. } = self.parent;
        if replay.observation(*side, self.turn) != Some(observation) {
            return None;
        }
        let replies = replay.truth.as_ref()?.record.turns.get(self.turn.index())?;
        Some(replies[*side].clone())
    }

    fn take_over(&mut self) -> Result<Box<dyn Agent>> {
        let mut agreement = None;
        let player = match self.occupant {
            Occupant::Live(player) | Occupant::RecordedThen(player) => player.clone(),
            Occupant::Recorded if self.parent.is_built_in() => {
                let name = &self.parent.replay.names[self.parent.side];
                PlayerSpec::engine(name, self.parent.weights_at(self.turn).clone())
            }
            Occupant::Recorded => {
                let stand_in = StandIn::for_side(self.parent);
                agreement = Some(stand_in.agreement);
                self.is_unreliable = true;
                // With our engine's records in it, the side would pass for one that it played
                // whole.
                self.conditions.detail = Detail::Off;
                PlayerSpec::engine(stand_in.preset.name, stand_in.preset.weights())
            }
        };
        self.takeover = Some(Takeover { turn: self.turn, name: player.name(), agreement });
        match &player {
            PlayerSpec::Engine { weights, .. } => Ok(Box::new(self.linked_engine(weights))),
            PlayerSpec::Program { command, .. } => Ok(Box::new(self.program(command)?)),
            PlayerSpec::Assisted { .. } => bail!("{} plays whole games only", player.label()),
        }
    }

    /// The engine logs its weights first, if the log so far has others.
    fn linked_engine(&mut self, weights: &Weights) -> EngineAgent {
        let bot = self.parent.bot_before(self.turn, weights);
        let mut agent = EngineAgent::new(bot, self.conditions.detail);
        agent.turn = self.parent.engine_turn(self.turn);
        let before = self.turn.previous().and_then(|before| self.parent.view_turn(before));
        let has_other_weights = before.is_some_and(|turn| turn.weights.as_deref() != Some(weights));
        if has_other_weights && self.conditions.detail != Detail::Off {
            agent.preamble = weights_record(engine_build(), weights);
        }
        agent.forced = self.forced.take();
        agent.edits = std::mem::take(&mut self.edits);
        agent
    }

    /// A program believes that its own answers to the history were played, so it is unreliable if
    /// they are not the recorded ones.
    fn program(&mut self, command: &str) -> Result<ProgramAgent> {
        let maze = self.parent.replay.maze.clone();
        let mut agent = ProgramAgent::start(command, maze, &self.conditions)?;
        for earlier in self.parent.view_turns().iter().take(self.turn.index()) {
            let Some(observation) = &earlier.observation else { continue };
            let orders = agent.catch_up(observation)?;
            self.is_unreliable |= orders != earlier.orders;
            self.conditions.progress.check()?;
        }
        if let Some(forced) = self.forced.take() {
            agent.force(forced, self.parent.tables.clone());
        }
        Ok(agent)
    }
}

impl Agent for Seat<'_> {
    fn reply(&mut self, observation: &Observation) -> Result<Reply> {
        if let Some(live) = &mut self.live {
            return live.reply(observation);
        }
        if let Some(reply) = self.recorded_reply(observation) {
            self.turn = self.turn.next();
            return Ok(reply);
        }
        let live = self.take_over()?;
        self.live.insert(live).reply(observation)
    }
}
