//! Any player, with one part of its decisions made by the linked engine. The player is not told.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::assisted_log::with_plans;
use super::part::{Part, Phase, FIGHT_RANGE, FIGHT_TURNS};
use crate::arena::match_runner::{Agent, MatchRunner};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::io::debug_log::Detail;
use crate::bot::plan::decision::Decision;
use crate::bot::plan::team::quick_plan;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::answer::parse_answer;
use crate::game::cell::Cell;
use crate::game::command::{answer_line, Command, Orders};
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacId, PacType, PerPac};
use crate::game::turn::Turn;
use crate::replay::match_file::Reply;

/// Which part the engine decides, and with which weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assistance {
    pub part: Part,
    /// The name of the engine's preset.
    pub name: String,
    #[serde(rename = "params")]
    pub weights: Box<Weights>,
}

pub struct AssistedAgent {
    player: Box<dyn Agent>,
    assistance: Assistance,
    /// It watches every turn, and knows what was really sent.
    assistant: Bot,
    tables: Arc<MazeTables>,
    /// Whether the assistant's routes are written into the player's debug records.
    shows_routes: bool,
    team_size: usize,
    last_sightings: PerPac<Option<(Turn, Cell)>>,
}

impl AssistedAgent {
    pub fn new(player: Box<dyn Agent>, assistance: &Assistance, runner: &MatchRunner) -> Self {
        Self {
            player,
            assistance: assistance.clone(),
            assistant: Bot::new(runner.tables(), Weights::clone(&assistance.weights)),
            tables: runner.tables(),
            shows_routes: runner.conditions.detail != Detail::Off,
            team_size: runner.game.board().teams.0[0].len(),
            last_sightings: PerPac::default(),
        }
    }

    /// The commands in `answer`, unless it puts the player out.
    fn read_orders(&self, observation: &Observation, answer: &str) -> Option<Orders> {
        let dead =
            |id| Pac { id, cell: Cell::default(), kind: PacType::Dead, boost: 0, cooldown: 0 };
        let mut team: Vec<Pac> = PacId::ALL.into_iter().take(self.team_size).map(dead).collect();
        for pac in observation.my_pacs() {
            team[pac.id.index()] = pac;
        }
        let parsed = parse_answer(&self.tables.maze, &team, answer);
        parsed.invalid.is_none().then_some(parsed.orders)
    }

    fn note_enemies(&mut self, turn: Turn, observation: &Observation) {
        for enemy in observation.enemies() {
            self.last_sightings[enemy.id] = Some((turn, enemy.cell));
        }
        for enemy in observation.dead_enemies() {
            self.last_sightings[enemy.id] = None;
        }
    }

    fn is_fighting(&self, turn: Turn, pac: &Pac) -> bool {
        self.last_sightings.0.iter().flatten().any(|&(seen_on, cell)| {
            turn.since(seen_on) < FIGHT_TURNS && self.tables.distance(pac.cell, cell) <= FIGHT_RANGE
        })
    }

    /// Whether the assistant has any say in what `pac` does on this turn.
    fn has_a_say(&self, turn: Turn, phase: Phase, pac: &Pac, own: Command) -> bool {
        match self.assistance.part {
            part if self.is_fighting(turn, pac) => part == Part::Fights,
            Part::Abilities => pac.ability_ready() || own.is_ability(),
            part => part == phase.part() && !own.is_ability(),
        }
    }

    /// The command that replaces the player's `own`, if the assistant's `decision` gives one.
    fn replacement(&self, decision: &Decision, own: Command) -> Option<Command> {
        let advice = decision.command;
        match self.assistance.part {
            Part::Fights => Some(advice),
            Part::Abilities if advice.is_ability() || own.is_ability() => Some(advice),
            Part::Abilities => None,
            // The player has chosen to walk, and the assistant only says where.
            _ if advice.is_ability() => {
                Some(decision.route.command(&self.tables.maze, &decision.pac))
            }
            _ => Some(advice),
        }
    }
}

impl Agent for AssistedAgent {
    fn reply(&mut self, observation: &Observation) -> Result<Reply> {
        let mut reply = self.player.reply(observation)?;
        let own = reply.answer.as_ref().and_then(|answer| self.read_orders(observation, answer));
        // A forfeit stands, and ends the game.
        let Some(mut orders) = own else { return Ok(reply) };
        let turn = self.assistant.memory.next_turn();
        self.assistant.observe(observation);
        self.note_enemies(turn, observation);

        let phase = Phase::of(&self.tables.maze, turn, observation);
        let mut pacs: Vec<Pac> = observation.my_pacs().collect();
        pacs.retain(|pac| self.has_a_say(turn, phase, pac, orders[pac.id]));
        let mut replaced = Vec::new();
        if !pacs.is_empty() {
            let plan = quick_plan(&self.assistant.memory, &self.assistant.weights);
            for decision in pacs.iter().filter_map(|pac| plan.decision(pac.id)) {
                if let Some(command) = self.replacement(decision, orders[decision.pac.id]) {
                    orders[decision.pac.id] = command;
                    replaced.push(Decision { command, ..decision.clone() });
                }
            }
            reply.answer = Some(answer_line(observation.my_pacs().map(|pac| pac.id), &orders));
        }
        self.assistant.sent = orders;
        if self.shows_routes {
            let Assistance { part, name, .. } = &self.assistance;
            let note = format!("{name} decides the {}", part.name());
            reply.stderr = with_plans(&reply.stderr, &self.tables.maze, turn, &replaced, &note);
        }
        Ok(reply)
    }
}
