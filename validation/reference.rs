//! Plays a moment out again, independently of the review: in another loop, with other seeds, and
//! with the real players varied in other ways.

use std::time::Duration;

use pacscope::unstable::{
    answer_line, fraction, load_preset, quick_plan, random, result, Belief, Bot, Estimate,
    ForcedMove, Game, Moment, Move, Observation, Orders, PacId, PerPlayer, Plan, Player, Progress,
    Random, RunningProgram, Study, Turn, Weights,
};

/// No review uses seeds as high as this.
const FIRST_SEED: u64 = 1 << 40;
const PATIENCE: Duration = Duration::from_secs(5);

/// A match with its truth, in which red was reviewed.
pub struct Reference<'a> {
    pub studies: PerPlayer<&'a Study>,
    /// A preset for each side, or for red a `cmd:` program.
    pub players: PerPlayer<&'a str>,
    pub pairs: u64,
}

enum Agent {
    Engine(Box<Bot>),
    Program(Box<RunningProgram>),
}

impl Reference<'_> {
    /// What the moment's better move gains, from the truth or from positions drawn from `belief`.
    pub fn gain(&self, moment: &Moment, belief: Option<&Belief<'_>>) -> Estimate {
        let mut gains = Vec::new();
        for seed in FIRST_SEED..FIRST_SEED + self.pairs {
            let better = self.play(moment, moment.better(), belief, seed);
            gains.push(better - self.play(moment, None, belief, seed));
        }
        Estimate::of(&gains)
    }

    /// Red's result, with the move `instead` of the one played.
    fn play(
        &self,
        moment: &Moment,
        instead: Option<Move>,
        belief: Option<&Belief<'_>>,
        seed: u64,
    ) -> f64 {
        let ours = self.studies[Player::Red];
        let pac = moment.pac.unwrap();
        let (mut game, mut agents) = self.start(moment.turn, belief, &mut random(seed));
        let wanted = instead.or_else(|| self.direction_played(moment, pac));
        let mut forced = wanted.map(|wanted| ForcedMove::new(pac, wanted));
        for turn in moment.turn.through(Turn::LAST) {
            let is_first = turn == moment.turn;
            let mut answers: PerPlayer<String> = PerPlayer::default();
            for player in Player::BOTH {
                let seen = game.observe(player);
                let (mut orders, plan) = agents[player].decide(&seen, is_first);
                let recorded = self.studies[player].view_turn(turn).and_then(|entry| entry.orders);
                let is_red = player == Player::Red;
                if is_first && (is_red || belief.is_none()) {
                    orders = recorded.unwrap();
                } else if is_red && instead.is_none() && moment.covers(turn) && plan.is_some() {
                    // A standstill is a part of the move that is priced.
                    orders[pac] = recorded.unwrap()[pac];
                }
                if let (Some(forced), true) = (&mut forced, is_red) {
                    forced.steer(&ours.tables, &seen, plan.as_ref(), &mut orders);
                }
                if let Agent::Engine(bot) = &mut agents[player] {
                    bot.sent = orders;
                }
                answers[player] = answer_line(seen.my_pacs().map(|pac| pac.id), &orders);
            }
            game.play_turn(PerPlayer::from_fn(|player| Some(answers[player].as_str())));
            if game.is_over() {
                break;
            }
        }
        result(game.board(), Player::Red)
    }

    /// A varied engine is held to the direction that was played, as it is to the better one.
    fn direction_played(&self, moment: &Moment, pac: PacId) -> Option<Move> {
        let ours = self.studies[Player::Red];
        let pac_turn = ours.pac_turn(moment.turn, pac)?;
        let maze = &ours.tables.maze;
        let direction = Move::of(maze, &pac_turn.pac, pac_turn.command?);
        let is_one_corridor = direction.cells(maze, &pac_turn.pac).starts_with(&pac_turn.walked);
        let is_engine = !self.players[Player::Red].starts_with("cmd:");
        (is_engine && is_one_corridor && !pac_turn.walked.is_empty()).then_some(direction)
    }

    fn start(
        &self,
        turn: Turn,
        belief: Option<&Belief<'_>>,
        random: &mut Random,
    ) -> (Game, PerPlayer<Agent>) {
        let ours = self.agent(Player::Red, turn, random);
        let Some(belief) = belief else {
            let game = self.studies[Player::Red].replay.true_turn(turn).unwrap().game.clone();
            return (game, PerPlayer([ours, self.agent(Player::Blue, turn, random)]));
        };
        let game = belief.draw(random);
        let weights = varied(self.players[Player::Blue], random);
        let theirs = belief.draw_enemy_bot(&game, weights, random);
        (game, PerPlayer([ours, Agent::Engine(Box::new(theirs))]))
    }

    /// An engine has taken in the input of `turn`, and a program all input before it.
    fn agent(&self, player: Player, turn: Turn, random: &mut Random) -> Agent {
        let study = self.studies[player];
        let Some(command) = self.players[player].strip_prefix("cmd:") else {
            let mut bot = study.bot_before(turn, &varied(self.players[player], random));
            bot.observe(study.replay.observation(player, turn).unwrap());
            return Agent::Engine(Box::new(bot));
        };
        let mut program = RunningProgram::start(command, study.replay.maze.clone()).unwrap();
        for earlier in Turn::first(turn.index()) {
            let input = study.replay.observation(player, earlier).unwrap();
            program.ask(input, PATIENCE, &Progress::default()).unwrap();
        }
        Agent::Program(Box::new(program))
    }
}

impl Agent {
    fn decide(&mut self, seen: &Observation, is_first: bool) -> (Orders, Option<Plan>) {
        match self {
            Self::Engine(bot) => {
                if !is_first {
                    bot.observe(seen);
                }
                let plan = quick_plan(&bot.memory, &bot.weights);
                (plan.orders(), Some(plan))
            }
            Self::Program(program) => {
                let reply = program.ask(seen, PATIENCE, &Progress::default()).unwrap();
                (program.parse(&reply.answer.unwrap_or_default()).orders, None)
            }
        }
    }
}

/// The preset with another discount, other claims and reservations, and another depth.
fn varied(preset: &str, random: &mut Random) -> Weights {
    let mut weights = load_preset(preset).unwrap();
    if weights.discount > 0.0 {
        weights.discount += 0.08 * (fraction(random) - 0.5);
    } else if random.below(2) == 0 {
        weights.discount = 0.7 + 0.2 * fraction(random);
    }
    weights.claim_strength = 0.7 + 0.3 * fraction(random);
    weights.reserve_steps = weights.reserve_steps - 2 + random.below(5);
    weights.shallow_depth = weights.shallow_depth - 2 + random.below(5);
    weights
}
