//! Follows the review's advice against the real opponent, and checks that losses are given a cause.

use pacscope::unstable::{
    play_branch, possible_commands, result, BranchPlan, Conditions, Moment, MomentKind, Move,
    Occupant, PerPlayer, Player, Random, Study,
};

use crate::matches::{in_percent, play, review, share, study, CHAMPION};

/// The first is the one reviewed.
const PAIRS: [[&str; 2]; 4] =
    [["classic", "classic"], [CHAMPION, "classic"], ["classic", CHAMPION], ["hunter", "classic"]];

/// What came of one moment. Each gain is in results, against that of the match.
struct Followed {
    kind: MomentKind,
    was_won: bool,
    claimed: f64,
    advised: f64,
    at_random: f64,
}

pub fn follow(first_seed: i64, matches: usize) {
    let mut all = Vec::new();
    for (seed, pair) in (first_seed..).zip(PAIRS.into_iter().cycle()).take(matches) {
        let ours = study(pair, seed);
        let theirs = Study::new(ours.replay.clone(), Player::Blue);
        let mut random = Random::new(seed);
        all.extend(
            review(&ours)
                .moments
                .iter()
                .filter_map(|moment| follow_one(PerPlayer([&ours, &theirs]), moment, &mut random)),
        );
    }
    let report = |title: &str, keep: &dyn Fn(&Followed) -> bool| {
        let kept = || all.iter().filter(|followed| keep(followed));
        let figure = |of: fn(&Followed) -> f64| in_percent(kept().map(of));
        println!("{title}: {}", kept().count());
        println!("  claimed {}, realised {}", figure(|one| one.claimed), figure(|one| one.advised));
        println!(
            "  at random {}, advice less random {}",
            figure(|one| one.at_random),
            figure(|one| one.advised - one.at_random)
        );
    };
    report("Mistakes", &|one| one.kind == MomentKind::Mistake);
    report("Mistakes in won matches", &|one| one.kind == MomentKind::Mistake && one.was_won);
    report("Mistakes in other matches", &|one| one.kind == MomentKind::Mistake && !one.was_won);
    report("Bad luck", &|one| one.kind == MomentKind::BadLuck);
}

fn follow_one(
    studies: PerPlayer<&Study>,
    moment: &Moment,
    random: &mut Random,
) -> Option<Followed> {
    let (ours, turn, id, better) = (studies[Player::Red], moment.turn, moment.pac?, moment.better?);
    let was = result(ours.replay.truth.as_ref()?.end.board(), Player::Red);
    let gain = |forced: Move| {
        let plan = BranchPlan {
            turn,
            player: Player::Red,
            ours: Occupant::Recorded,
            forced: Some((id, forced)),
            edits: Vec::new(),
            opponent: Occupant::Recorded,
        };
        let branch =
            play_branch(studies, &plan, &Conditions::default()).unwrap().rebuild().unwrap();
        result(branch.truth.unwrap().end.board(), Player::Red) - was
    };
    let (pac_turn, maze) = (ours.pac_turn(turn, id)?, &ours.tables.maze);
    let mut others: Vec<Move> = Vec::new();
    for other in possible_commands(&ours.tables, &pac_turn.pac)
        .into_iter()
        .map(|command| Move::of(maze, &pac_turn.pac, command))
    {
        if !other.is_made_by(maze, &pac_turn.pac, pac_turn.command?) && !others.contains(&other) {
            others.push(other);
        }
    }
    // Any move but the one played, so the draw may well be the advice itself.
    let at_random = gain(others[random.below(others.len())]);
    Some(Followed {
        kind: moment.kind(),
        was_won: was == 1.0,
        claimed: moment.cost.mean,
        advised: gain(better),
        at_random,
    })
}

pub fn explain_losses(first_seed: i64, losses: usize) {
    let replays = (first_seed..).map(|seed| play([CHAMPION, "classic"], seed));
    let lost =
        replays.filter(|replay| replay.scores()[Player::Red] < replay.scores()[Player::Blue]);
    let reviews: Vec<_> =
        lost.take(losses).map(|replay| review(&Study::new(replay.into(), Player::Red))).collect();
    let with = |keep: fn(&Moment) -> bool| {
        let is_found = |moment: &Moment| keep(moment) && moment.cost.mean >= 0.05;
        share(reviews.iter().filter(|review| review.moments.iter().any(is_found)).count(), losses)
    };
    println!("With a moment of 5 points or more: {}", with(|_| true));
    println!("With such a mistake: {}", with(|moment| moment.kind() == MomentKind::Mistake));
}
