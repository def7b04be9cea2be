//! Plants one blunder in an even match, and checks that the review ranks it among the three
//! costliest moments.

use std::sync::Arc;

use pacscope::unstable::{
    answer_line, possible_commands, win_chances, Command, Moment, PacId, PerPlayer, Player, Random,
    Reply, Snapshot, Study, Turn,
};

use crate::matches::{review, share, study, CHAMPION};

/// A match is even while the win chance is this near to a half.
const EVEN: f64 = 0.15;
const QUIET_TURNS: usize = 3;
/// Each plays itself. These are their names and presets.
const PLAYERS: [(&str, &str); 2] = [("classic", "classic"), ("champion-1", CHAMPION)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Blunder {
    /// A pac walks away from its route for three turns.
    WrongWay,
    /// It stands for three turns instead.
    Standing,
    /// A pac gives a command with which an enemy in sight kills it.
    Suicide,
}

/// Which pacs a quiet blunder is planted on.
#[derive(Clone, Copy, PartialEq)]
pub enum Victims {
    AboutToEat,
    /// Also those on their way over empty cells, for which it may cost little.
    AllWalking,
}

/// A planted blunder's place among the moments of its review.
struct Found {
    blunder: Blunder,
    player: &'static str,
    rank: Option<usize>,
}

pub fn plant(first_seed: i64, count: usize, victims: Victims) {
    let kinds = [Blunder::WrongWay, Blunder::Suicide, Blunder::WrongWay, Blunder::Standing];
    let (mut seeds, mut found) = (first_seed.., Vec::new());
    for (index, blunder) in kinds.into_iter().cycle().take(count).enumerate() {
        let (player, preset) = PLAYERS[index / kinds.len() % PLAYERS.len()];
        let (planted, turn, pac) = seeds
            .find_map(|seed| plant_one(&study([preset; 2], seed), blunder, victims, seed))
            .unwrap();
        let last =
            if blunder == Blunder::Suicide { turn } else { turn.offset(QUIET_TURNS as isize - 1) };
        let moments = review(&planted).moments;
        let rank = moments.iter().position(|moment| {
            moment.pac == Some(pac) && moment.turn <= last && turn <= moment.last_turn
        });
        if rank.is_none_or(|rank| rank >= 3) {
            println!(
                "Missed: {blunder:?} by pac {pac} on turn {turn} of {}",
                planted.replay.turn_count()
            );
            for Moment { turn, cost, text, .. } in &moments {
                println!("  turn {turn}, {:.0} points: {text}", 100.0 * cost.mean);
            }
        }
        found.push(Found { blunder, player, rank });
    }
    for kind in [Blunder::WrongWay, Blunder::Standing, Blunder::Suicide] {
        report(&format!("{kind:?}"), found.iter().filter(|found| found.blunder == kind).collect());
    }
    for (player, _) in PLAYERS {
        report(player, found.iter().filter(|found| found.player == player).collect());
    }
    report("All", found.iter().collect());
}

fn report(title: &str, found: Vec<&Found>) {
    let within = |places| {
        share(
            found.iter().filter(|found| found.rank.is_some_and(|rank| rank < places)).count(),
            found.len(),
        )
    };
    println!(
        "{title}: among the three costliest {}; listed at all {}",
        within(3),
        within(usize::MAX)
    );
}

/// The match with the blunder on a random turn that allows it. No debug log is kept, as with
/// anybody's bot.
fn plant_one(
    ours: &Study,
    blunder: Blunder,
    victims: Victims,
    seed: i64,
) -> Option<(Study, Turn, PacId)> {
    let chances = win_chances(ours);
    let even =
        ours.replay.turns().take(40).filter(|turn| (chances[turn.index()] - 0.5).abs() <= EVEN);
    let mut places: Vec<(Turn, PacId)> =
        even.flat_map(|turn| PacId::ALL.map(|pac| (turn, pac))).collect();
    Random::new(seed).shuffle(&mut places);
    let (turn, pac, commands) = places
        .into_iter()
        .find_map(|(turn, pac)| Some((turn, pac, commands(ours, blunder, victims, turn, pac)?)))?;

    let theirs = Study::new(ours.replay.clone(), Player::Blue);
    let Snapshot { mut game, mut bots } =
        Snapshot::new(PerPlayer([ours, &theirs]), turn, PerPlayer([ours.weights_at(turn); 2]))?;
    let mut record = ours.replay.truth.as_ref()?.record.clone();
    record.turns.truncate(turn.index());
    record
        .turns
        .iter_mut()
        .flat_map(|replies| &mut replies.0)
        .for_each(|reply| reply.stderr.clear());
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
    Some((Study::new(Arc::new(record.rebuild().unwrap()), Player::Red), turn, pac))
}

/// The commands of the blunder, if the pac can make it on this turn.
fn commands(
    study: &Study,
    blunder: Blunder,
    victims: Victims,
    turn: Turn,
    id: PacId,
) -> Option<Vec<Command>> {
    let (played, truth, tables) =
        (study.pac_turn(turn, id)?, study.replay.true_turn(turn)?, &study.tables);
    let (mut pac, points) = (played.pac, &truth.game.board().points);
    let route = &study.rerun(turn)?.plan.decision(id)?.route.cells;
    let is_victim = played
        .walked
        .first()
        .is_some_and(|&cell| victims == Victims::AllWalking || points[cell] > 0);
    match blunder {
        _ if played.death.is_some() => None,
        Blunder::Standing => is_victim.then(|| vec![Command::Wait; QUIET_TURNS]),
        Blunder::WrongWay => {
            let (avoided, mut commands) = (*route.first().filter(|_| is_victim)?, Vec::new());
            for _ in 0..QUIET_TURNS {
                for _ in 0..pac.stride() {
                    let away = tables.maze.neighbours(pac.cell).iter().copied();
                    let mut away = away.filter(|&next| {
                        tables.distance(avoided, next) > tables.distance(avoided, pac.cell)
                    });
                    pac.cell = away.find(|&next| points[next] == 0)?;
                }
                commands.push(Command::Move(tables.maze.pos(pac.cell)));
                pac.tick();
            }
            Some(commands)
        }
        Blunder::Suicide => {
            let seen = study.replay.observation(Player::Red, turn)?;
            seen.enemies().find(|enemy| {
                enemy.kind.beats(pac.kind) && tables.distance(enemy.cell, pac.cell) <= 4
            })?;
            let dies = |&command: &Command| {
                let (mut game, mut orders) =
                    (truth.game.clone(), truth.report.answers[Player::Red].orders);
                orders[id] = command;
                let answer = answer_line(seen.my_pacs().map(|pac| pac.id), &orders);
                game.play_turn(PerPlayer([
                    Some(&answer),
                    study
                        .replay
                        .view_turn(Player::Blue, turn)
                        .and_then(|view| view.answer.as_deref()),
                ]));
                !game.board().teams[Player::Red][id.index()].is_alive()
            };
            possible_commands(tables, &pac).into_iter().find(dies).map(|command| vec![command])
        }
    }
}
