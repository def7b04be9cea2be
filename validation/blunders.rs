//! Plants one blunder in an even match, and checks that the review ranks it among the three
//! costliest moments.

use std::sync::Arc;

use pacscope::unstable::{
    answer_line, possible_commands, win_chances, Command, Effort, Moment, Pac, PacId, PerPlayer,
    Player, Random, Reply, Study, Turn,
};

use crate::matches::{review, share, study};

/// A match is even while the win chance is this near to a half.
const EVEN: f64 = 0.15;
const QUIET_TURNS: usize = 3;
/// It plays itself.
const PLAYER: &str = "classic";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Blunder {
    /// A pac walks away from its route for three turns.
    WrongWay,
    /// It stands for three turns instead.
    Standing,
    /// A pac gives a command with which an enemy in sight kills it.
    Suicide,
}

/// A planted blunder's place among the moments of its review.
struct Found {
    blunder: Blunder,
    rank: Option<usize>,
}

/// A match with a blunder in it.
struct Planted {
    study: Study,
    pac: PacId,
    turn: Turn,
    last_turn: Turn,
}

pub fn plant(first_seed: i64, count: usize) {
    let kinds = [Blunder::WrongWay, Blunder::Suicide, Blunder::Standing];
    let mut seeds = first_seed..;
    let mut found = Vec::new();
    for blunder in kinds.into_iter().cycle().take(count) {
        let planted = seeds.find_map(|seed| plant_one(seed, blunder)).unwrap();
        let review = review(&planted.study, Effort::Full);
        let rank = review.costliest_first().into_iter().position(|moment| planted.is(moment));
        println!("{blunder:?} on turn {}: place {:?}", planted.turn, rank.map(|rank| rank + 1));
        found.push(Found { blunder, rank });
    }
    for kind in kinds {
        report(&format!("{kind:?}"), found.iter().filter(|found| found.blunder == kind).collect());
    }
    report("All", found.iter().collect());
}

impl Planted {
    fn is(&self, moment: &Moment) -> bool {
        moment.pac == Some(self.pac)
            && moment.turn <= self.last_turn
            && self.turn <= moment.last_turn
    }
}

fn report(title: &str, found: Vec<&Found>) {
    let ranks = found.iter().filter_map(|found| found.rank);
    let among_three = share(ranks.clone().filter(|&rank| rank < 3).count(), found.len());
    let listed = share(ranks.count(), found.len());
    println!("{title}: among the three costliest {among_three}; listed at all {listed}");
}

/// The match of `seed`, with the blunder on a random turn that allows it.
fn plant_one(seed: i64, blunder: Blunder) -> Option<Planted> {
    let ours = study([PLAYER; 2], seed);
    let mut places = Vec::new();
    for (turn, chance) in Turn::first(40).zip(win_chances(&ours)) {
        if (chance? - 0.5).abs() <= EVEN {
            places.extend(PacId::ALL.map(|pac| (turn, pac)));
        }
    }
    Random::new(seed).shuffle(&mut places);
    for (turn, pac) in places {
        let Some(commands) = commands(&ours, blunder, turn, pac) else { continue };
        let last_turn = turn.offset(commands.len() as isize - 1);
        return Some(Planted { study: play_on(&ours, turn, pac, commands)?, pac, turn, last_turn });
    }
    None
}

/// The match with these `commands` for `pac` from `turn` on. No debug log is kept, as with
/// anybody's bot.
fn play_on(ours: &Study, turn: Turn, pac: PacId, commands: Vec<Command>) -> Option<Study> {
    let theirs = Study::new(ours.replay.clone(), Player::Blue);
    let mut bots =
        PerPlayer([ours, &theirs].map(|side| side.bot_before(turn, ours.weights_at(turn))));
    let mut game = ours.replay.true_turn(turn)?.game.clone();
    let mut record = ours.replay.truth.as_ref()?.record.up_to(turn);
    for reply in record.turns.iter_mut().flat_map(|replies| &mut replies.0) {
        reply.stderr.clear();
    }
    let mut commands = commands.into_iter();
    while !game.is_over() {
        let replies = PerPlayer::from_fn(|player| {
            let bot = &mut bots[player];
            bot.play(&game.observe(player));
            if player == Player::Red {
                bot.sent[pac] = commands.next().unwrap_or(bot.sent[pac]);
            }
            Reply::saying(answer_line(bot.memory.pacs.iter().map(|pac| pac.id), &bot.sent))
        });
        game.play_turn(PerPlayer::from_fn(|player| replies[player].answer.as_deref()));
        record.turns.push(replies);
    }
    Some(Study::new(Arc::new(record.rebuild().unwrap()), Player::Red))
}

/// The commands of the blunder, if the pac can make it on this turn. A quiet one goes to a pac that
/// was about to eat.
fn commands(study: &Study, blunder: Blunder, turn: Turn, id: PacId) -> Option<Vec<Command>> {
    let played = study.pac_turn(turn, id)?;
    let points = &study.replay.true_turn(turn)?.game.board().points;
    let is_about_to_eat = played.walked.first().is_some_and(|&cell| points[cell] > 0);
    match blunder {
        _ if played.death.is_some() => None,
        Blunder::Suicide => Some(vec![deadly_command(study, turn, played.pac)?]),
        _ if !is_about_to_eat => None,
        Blunder::Standing => Some(vec![Command::Wait; QUIET_TURNS]),
        Blunder::WrongWay => walk_away(study, turn, played.pac),
    }
}

/// Commands that lead over empty cells, away from the one that the pac really entered.
fn walk_away(study: &Study, turn: Turn, mut pac: Pac) -> Option<Vec<Command>> {
    let tables = &study.tables;
    let points = &study.replay.true_turn(turn)?.game.board().points;
    let avoided = *study.pac_turn(turn, pac.id)?.walked.first()?;
    let mut commands = Vec::new();
    for _ in 0..QUIET_TURNS {
        for _ in 0..pac.stride() {
            let distance = tables.distance(avoided, pac.cell);
            let around = tables.maze.neighbours(pac.cell).iter().copied();
            let mut away = around.filter(|&next| tables.distance(avoided, next) > distance);
            pac.cell = away.find(|&next| points[next] == 0)?;
        }
        commands.push(Command::Move(tables.maze.pos(pac.cell)));
        pac.tick();
    }
    Some(commands)
}

/// A command with which a predator in sight kills `pac`, if everybody else plays as recorded.
fn deadly_command(study: &Study, turn: Turn, pac: Pac) -> Option<Command> {
    let truth = study.replay.true_turn(turn)?;
    let seen = study.replay.observation(Player::Red, turn)?;
    let mut predators = seen.enemies().filter(|enemy| enemy.kind.beats(pac.kind));
    predators.find(|enemy| study.tables.distance(enemy.cell, pac.cell) <= 4)?;
    let their_answer = study.replay.view_turn(Player::Blue, turn)?.answer.as_deref();
    possible_commands(&study.tables, &pac).into_iter().find(|&command| {
        let mut orders = truth.report.answers[Player::Red].orders;
        orders[pac.id] = command;
        let answer = answer_line(seen.my_pacs().map(|pac| pac.id), &orders);
        let mut game = truth.game.clone();
        game.play_turn(PerPlayer([Some(&answer), their_answer]));
        !game.board().teams[Player::Red][pac.id.index()].is_alive()
    })
}
