//! Finds the waste of a pac that stood, or walked over empty cells, while pellets lay within its
//! reach.

use super::moment::{Moment, Theme};
use super::price::Prices;
use super::waste;
use crate::analysis::words::count;
use crate::bot::forced_move::Move;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// Less than this is ordinary play.
const LEAST_TURNS: usize = 2;
const LEAST_PELLETS: f64 = 0.5;

/// One moment for each slip with which such a stretch starts or goes on.
pub fn find(prices: &Prices<'_>) -> Vec<Moment> {
    let decisions =
        prices.rollouts.study.replay.turns().flat_map(|turn| PacId::ALL.map(|pac| (turn, pac)));
    decisions.filter_map(|(turn, pac)| starting_on(prices, turn, pac)).collect()
}

fn starting_on(prices: &Prices<'_>, turn: Turn, pac: PacId) -> Option<Moment> {
    let (study, opinion) = (prices.rollouts.study, &prices.opinion);
    opinion.of_played(turn, pac).filter(|played| played.is_slip())?;
    let turns_alive =
        opinion.turns_until_blunder(turn, pac).map_while(|turn| opinion.of_played(turn, pac));
    let turns =
        (LEAST_TURNS..=turns_alive.count()).rfind(|&turns| prices.meals(turn, pac, turns) == 0)?;
    let best = Move::Command(prices.opinion.ratings(turn, pac).first()?.command);
    let gains = prices.gains(turn, pac, best).filter(|gains| gains.pellets >= LEAST_PELLETS)?;
    let last_turn = turn.offset(turns as isize - 1);
    let pac_turns: Vec<_> =
        turn.through(last_turn).filter_map(|turn| study.pac_turn(turn, pac)).collect();
    let cells: Vec<_> =
        pac_turns.iter().flat_map(|pac_turn| pac_turn.walked.iter().copied()).collect();
    let (theme, deed) =
        match pac_turns.iter().filter(|pac_turn| !pac_turn.walked.is_empty()).count() {
            0 => (Theme::Standing, "stood"),
            walking if walking == turns => (Theme::Detour, "walked over empty cells"),
            _ => (Theme::Detour, "ate nothing"),
        };
    let text = format!(
        "Pac {pac} {deed} for {}; another way may have had {}.",
        count(turns, "turn"),
        count(gains.pellets.round() as usize, "more pellet")
    );
    let cost = waste::cost(prices.positions, turn, gains.wasted());
    Some(Moment { turn, last_turn, pac: Some(pac), theme, better: None, cells, cost, text })
}
