//! Plays a match on from one decision, many times over, as it was played or with one move changed.
//!
//! On the decision's turn every other pac does what it really did. From then on the bots play,
//! varied afresh for each seed. Playouts with one seed share their bots and their drawn position,
//! so that much of the luck cancels out of their difference.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

use super::belief::{random, Belief};
use super::effect::Events;
use super::players::{make_quick, vary, Identity, PlayerModel, Variation};
use super::win_chance::{logistic, result, win_chance};
use crate::analysis::pac_turn::CommandResult;
use crate::analysis::study::Study;
use crate::bot::forced_move::{ForcedMove, Move};
use crate::bot::plan::team::quick_plan;
use crate::bot::Bot;
use crate::game::command::{answer_line, Command};
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacId, PerPlayer, Player};
use crate::game::referee::Game;
use crate::game::turn::Turn;
use crate::replay::match_file::Reply;
use crate::support::progress::Progress;
use crate::support::thread_pool::run_in_order;

/// How many pairs of playouts make a price, at full effort and with quick bots.
const PAIRS: u64 = 160;
/// No further move is priced once a review has played so many turns for each of those pairs.
const TURNS_PER_PAIR: u64 = 1200;
/// A pac stops repeating the match once the enemies this near to it are not as they were.
const NOTICE_DISTANCE: usize = 4;
/// A final margin of so many points counts as 73% of a win in [`Ending::promise`].
const CLOSE_MARGIN: f64 = 4.0;

/// How many playouts a review spends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Full,
    /// For a ranking over many matches, where it is the sum that counts.
    Brief,
}

/// Where playouts start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Truth,
    /// Positions drawn from what the side could know.
    Belief,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    ToTheEnd,
    /// So many turns, by quick bots. It is only for choosing what to play to the end.
    Glance(usize),
}

/// A way to go on from a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Continuation {
    pub turn: Turn,
    pub choice: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// The pac makes its recorded move, for as long as that really lasted.
    AsPlayed(PacId),
    Instead(PacId, Move),
    /// The side's bot decides for the whole team, in place of an answer that failed.
    Answered,
}

/// How one playout ended for the studied side.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// 1 for a win, 0.5 for a draw and 0 for a loss.
    pub result: f64,
    /// A smoother measure on the same scale, which tells moves apart in fewer playouts. It never
    /// enters a price.
    pub promise: f64,
    pub margin: f64,
    pub events: Events,
}

pub struct Playouts<'a> {
    pub study: &'a Study,
    pub progress: &'a Progress,
    /// Only with the truth.
    opponent: Option<(Study, PlayerModel)>,
    ours: PlayerModel,
    beliefs: Vec<Option<Belief<'a>>>,
    effort: Effort,
    threads: NonZeroUsize,
    turns_played: AtomicUsize,
}

impl<'a> Playouts<'a> {
    pub fn new(
        study: &'a Study,
        effort: Effort,
        threads: NonZeroUsize,
        progress: &'a Progress,
    ) -> Self {
        let mut opponent = None;
        if study.replay.truth.is_some() {
            let theirs = Study::new(study.replay.clone(), study.side.opponent());
            let model = PlayerModel::new(&theirs);
            opponent = Some((theirs, model));
        }
        Self {
            study,
            progress,
            opponent,
            ours: PlayerModel::new(study),
            beliefs: Belief::by_turn(study),
            effort,
            threads,
            turns_played: AtomicUsize::new(0),
        }
    }

    /// Who plays the studied side, and who its opponent.
    pub fn identities(&self) -> [Identity; 2] {
        let theirs = self.opponent.as_ref().map_or(Identity::Unknown, |(_, model)| model.identity);
        [self.ours.identity, theirs]
    }

    /// `amount` of playouts or of moves to try, cut down to the effort.
    pub fn scaled(&self, amount: usize) -> usize {
        match self.effort {
            Effort::Full => amount,
            Effort::Brief => amount.div_ceil(2),
        }
    }

    /// How many pairs of playouts make a price.
    pub fn pairs(&self) -> u64 {
        let is_opponent_slow = self.opponent.as_ref().is_some_and(|(_, model)| model.is_slow());
        let pairs = if self.ours.is_slow() || is_opponent_slow { PAIRS * 3 / 5 } else { PAIRS };
        self.scaled(pairs as usize) as u64
    }

    /// Work is counted in turns and not in time, so that a review is the same on any machine.
    pub fn has_spent_budget(&self) -> bool {
        self.turns_played.load(Ordering::Relaxed) as u64 > TURNS_PER_PAIR * self.pairs()
    }

    pub fn belief(&self, turn: Turn) -> Option<&Belief<'a>> {
        self.beliefs.get(turn.index())?.as_ref()
    }

    /// The truth where the file has it.
    pub fn best_basis(&self, turn: Turn) -> Basis {
        self.study.replay.true_turn(turn).map_or(Basis::Belief, |_| Basis::Truth)
    }

    /// For each continuation, the ending with each seed.
    pub fn run(
        &self,
        continuations: &[(Continuation, Basis)],
        length: Length,
        seeds: Range<u64>,
    ) -> Result<Vec<Vec<Ending>>> {
        let indices = 0..continuations.len();
        let tasks = indices.flat_map(|index| seeds.clone().map(move |seed| (index, seed)));
        let work = |(index, seed): (usize, u64)| {
            let (continuation, basis) = continuations[index];
            Ok((index, self.play(continuation, basis, length, seed, |_| {})?))
        };
        let mut endings = vec![Vec::new(); continuations.len()];
        run_in_order(self.threads, tasks, work, |(index, ending)| {
            endings[index].push(ending);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(endings)
    }

    /// The replies of one playout from the truth, from its first turn on.
    pub fn replies(&self, continuation: Continuation, seed: u64) -> Result<Vec<PerPlayer<Reply>>> {
        let mut replies = Vec::new();
        self.play(continuation, Basis::Truth, Length::ToTheEnd, seed, |answers| {
            replies.push(PerPlayer(answers.0.map(Reply::saying)));
        })?;
        Ok(replies)
    }

    fn play(
        &self,
        continuation: Continuation,
        basis: Basis,
        length: Length,
        seed: u64,
        mut on_answers: impl FnMut(PerPlayer<String>),
    ) -> Result<Ending> {
        self.progress.check()?;
        let Continuation { turn: first, choice } = continuation;
        let side = self.study.side;
        let start = self.start(first, basis, length, seed);
        let (mut game, mut bots) =
            start.with_context(|| format!("the file lacks the input of turn {first}"))?;
        let last = match length {
            Length::ToTheEnd => Turn::LAST,
            Length::Glance(turns) => first.offset(turns as isize - 1).min(Turn::LAST),
        };
        let mut hold = Hold::new(self.study, continuation);
        let mut events = Events::default();
        let mut turn = first;
        while turn <= last && !game.is_over() {
            let mut answers: PerPlayer<String> = PerPlayer::default();
            for player in Player::BOTH {
                let bot = &mut bots[player];
                let seen = game.observe(player);
                if turn > first {
                    bot.observe(&seen);
                }
                let plan = quick_plan(&bot.memory, &bot.weights);
                bot.sent = plan.orders();
                if turn == first {
                    self.repeat_recorded_turn(bot, player, continuation, basis);
                }
                if player == side {
                    match &mut hold {
                        Hold::Forced(forced) => {
                            forced.steer(&self.study.tables, &seen, Some(&plan), &mut bot.sent);
                        }
                        Hold::Recorded(recorded) => recorded.steer(self.study, turn, &seen, bot),
                        Hold::Free => {}
                    }
                }
                answers[player] = answer_line(seen.my_pacs().map(|pac| pac.id), &bot.sent);
            }
            let report = game.play_turn(PerPlayer(answers.0.each_ref().map(|line| Some(&**line))));
            events.add(&report, turn.since(first), side, choice.pac());
            on_answers(answers);
            turn = turn.next();
        }
        self.turns_played.fetch_add(turn.since(first), Ordering::Relaxed);

        let board = game.board();
        let margin = f64::from(board.scores[side]) - f64::from(board.scores[side.opponent()]);
        let promise = if game.is_over() || turn > Turn::LAST {
            logistic(margin / CLOSE_MARGIN)
        } else {
            win_chance(&self.study.tables, board, turn, side)
        };
        Ok(Ending { result: result(board, side), promise, margin, events })
    }

    /// The game at the start of `turn`, and both bots after its input.
    fn start(
        &self,
        turn: Turn,
        basis: Basis,
        length: Length,
        seed: u64,
    ) -> Option<(Game, PerPlayer<Bot>)> {
        let random = &mut random(seed << 8 | turn.index() as u64);
        let ours = self.ours.bot(turn)?.clone();
        let recorded = self.opponent.as_ref().and_then(|(_, model)| model.bot(turn));
        let (game, theirs) = match basis {
            Basis::Truth => (self.study.replay.true_turn(turn)?.game.clone(), recorded?.clone()),
            Basis::Belief => {
                let belief = self.belief(turn)?;
                let game = belief.draw(random);
                let weights = recorded.unwrap_or(&ours).weights.clone();
                let theirs = belief.draw_enemy_bot(&game, weights, random);
                (game, theirs)
            }
        };
        let mut bots = [ours, theirs];
        for (bot, identity) in bots.iter_mut().zip(self.identities()) {
            vary(bot, identity, Variation::of_seed(seed), random);
            if length != Length::ToTheEnd {
                make_quick(bot);
            }
        }
        let [ours, theirs] = bots;
        let bots = PerPlayer::by_side(self.study.side, ours, theirs);
        Some((game, bots))
    }

    /// Gives `player`'s pacs the commands that they really got, as far as the basis knows them.
    fn repeat_recorded_turn(
        &self,
        bot: &mut Bot,
        player: Player,
        from: Continuation,
        basis: Basis,
    ) {
        let study = match &self.opponent {
            _ if from.choice == Choice::Answered => return,
            _ if player == self.study.side => self.study,
            Some((theirs, _)) if basis == Basis::Truth => theirs,
            _ => return,
        };
        for pac_turn in study.pac_turns(from.turn) {
            if pac_turn.result == CommandResult::Out {
                continue;
            }
            if let Some(command) = pac_turn.given_command(&study.tables.maze) {
                bot.sent[pac_turn.pac.id] = command;
            }
        }
    }
}

impl Choice {
    fn pac(self) -> Option<PacId> {
        match self {
            Self::AsPlayed(pac) | Self::Instead(pac, _) => Some(pac),
            Self::Answered => None,
        }
    }
}

/// What keeps one pac to its move after the first turn, when its bot might undo it.
enum Hold {
    Forced(ForcedMove),
    Recorded(RecordedMove),
    Free,
}

struct RecordedMove {
    pac: PacId,
    /// `None` once the pac is let go.
    last_turn: Option<Turn>,
}

impl Hold {
    fn new(study: &Study, Continuation { turn, choice }: Continuation) -> Self {
        match choice {
            Choice::AsPlayed(pac) => {
                let last_turn = Some(last_turn_of_move(study, turn, pac));
                Self::Recorded(RecordedMove { pac, last_turn })
            }
            Choice::Instead(pac, wanted) => Self::Forced(ForcedMove::new(pac, wanted)),
            Choice::Answered => Self::Free,
        }
    }
}

impl RecordedMove {
    fn steer(&mut self, study: &Study, turn: Turn, seen: &Observation, bot: &mut Bot) {
        match self.command(study, turn, seen) {
            Some(command) => bot.sent[self.pac] = command,
            None => self.last_turn = None,
        }
    }

    /// The recorded command, if the move lasts until `turn` and the pac finds things as they were.
    fn command(&self, study: &Study, turn: Turn, seen: &Observation) -> Option<Command> {
        let recorded = study.pac_turn(turn, self.pac)?;
        let recorded_input = study.replay.observation(study.side, turn)?;
        let is_near =
            |enemy: &Pac| study.tables.distance(recorded.pac.cell, enemy.cell) <= NOTICE_DISTANCE;
        let is_as_it_was = seen.my_pacs().any(|pac| pac == recorded.pac)
            && seen.enemies().filter(is_near).eq(recorded_input.enemies().filter(is_near));
        if turn > self.last_turn? || !is_as_it_was || recorded.result == CommandResult::Out {
            return None;
        }
        recorded.given_command(&study.tables.maze)
    }
}

/// The last turn of the move that `pac` began on `turn`. It walked as far as the next junction, or
/// it stood until it walked again.
pub fn last_turn_of_move(study: &Study, turn: Turn, pac: PacId) -> Turn {
    let maze = &study.tables.maze;
    let Some(first) = study.pac_turn(turn, pac) else { return turn };
    let corridor = match maze.directions(first.pac.cell, &first.walked).next() {
        Some(direction) => Move::Go(direction).cells(maze, &first.pac),
        None if matches!(first.result, CommandResult::Used(_)) => return turn,
        None => Vec::new(),
    };
    let mut ahead = corridor.get(first.walked.len()..).unwrap_or_default();
    let mut last = turn;
    while let Some(next) = study.pac_turn(last.next(), pac) {
        let is_known = !next.is_predicted && next.result != CommandResult::Out;
        let uses_ability = matches!(next.result, CommandResult::Used(_));
        let goes_on = match (next.walked.first(), ahead.first()) {
            (None, None) => corridor.is_empty(),
            (None, Some(_)) => uses_ability,
            (entered, expected) => entered == expected,
        };
        if !is_known || !goes_on {
            break;
        }
        ahead = ahead.get(next.walked.len()..).unwrap_or_default();
        last = last.next();
    }
    last
}
