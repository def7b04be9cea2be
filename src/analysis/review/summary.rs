//! A review in three short sentences: the result, where the margin came from, and what mattered
//! most.

use super::moment::{Moment, MomentKind, Theme};
use super::Review;
use crate::analysis::study::Study;
use crate::analysis::words::{count, percent};

/// A moment that costs this much stands out from the ordinary ups and downs of a match.
const LARGE_COST: f64 = 0.15;
/// A match was lost at the start if, from this turn on, the chance never rose above that.
const OPENING_TURNS: usize = 10;
const SLIM_CHANCE: f64 = 0.25;

pub fn write(study: &Study, review: &Review) -> String {
    let (account, is_over) =
        (&review.account, study.replay.truth.as_ref().is_some_and(|truth| truth.end.is_over()));
    let result = match (account.margin(), is_over) {
        (0, true) => "Drawn".to_owned(),
        (0, false) => "Level when the file ends".to_owned(),
        (margin @ 1.., true) => format!("Won by {margin}"),
        (margin @ 1.., false) => format!("Ahead by {margin} when the file ends"),
        (margin, true) => format!("Lost by {}", -margin),
        (margin, false) => format!("Behind by {} when the file ends", -margin),
    };
    let [supers, small] = [account.super_pellets, account.small_pellets].map(|points| {
        if points == 0 {
            "even".to_owned()
        } else {
            signed(points)
        }
    });
    let remainder = match account.remainder {
        0 => String::new(),
        points => format!(", {} awarded at the end", signed(points)),
    };
    let deaths = match account.pacs.iter().filter(|pac| pac.died).count() {
        0 => "no pac lost".to_owned(),
        deaths => format!("{} lost", count(deaths, "pac")),
    };
    let caveat = if review.has_truth {
        ""
    } else {
        " The file has no truth, so this rests on what the bot could know."
    };
    format!(
        "{result}. Super pellets {supers}, small pellets {small}{remainder}, {deaths}. {}{caveat}",
        cause(review, is_over)
    )
}

fn cause(review: &Review, is_over: bool) -> String {
    if review.is_provisional {
        return "Still looking for the costliest moments.".to_owned();
    }
    let later = review.win_chance.get(OPENING_TURNS - 1..).unwrap_or_default();
    let best_later = later.iter().copied().reduce(f64::max).filter(|&chance| chance < SLIM_CHANCE);
    let is_lost = is_over && review.account.margin() < 0;
    let opening = best_later.filter(|_| is_lost).map(|chance| {
        format!(
            "It was lost at the start: from turn {OPENING_TURNS} on, the win chance was at most {}",
            percent(chance)
        )
    });
    match (review.moments.first(), opening) {
        (Some(moment), _) if moment.theme == Theme::Forfeit => moment.text.clone(),
        (Some(moment), Some(opening)) => {
            format!("{opening}. The costliest moment was {}.", name(moment))
        }
        (None, Some(opening)) => format!("{opening}."),
        (Some(moment), None) if is_lost && moment.cost.mean < LARGE_COST => {
            format!("It was lost by many small things; the largest was {}.", name(moment))
        }
        (Some(moment), None) => format!("The costliest moment was {}.", name(moment)),
        (None, None) if is_lost => {
            "It was lost by many small things, none large enough to confirm.".to_owned()
        }
        (None, None) => "No costly moment was found.".to_owned(),
    }
}

fn signed(points: i32) -> String {
    format!("{points:+}").replace('-', "−")
}

fn name(moment: &Moment) -> String {
    let kind = match moment.kind() {
        MomentKind::Mistake => "a mistake",
        MomentKind::Waste => "waste",
        MomentKind::BadLuck => "bad luck",
    };
    format!(
        "{kind} on turn {}, at {:.0} points of win chance",
        moment.turn,
        100.0 * moment.cost.mean
    )
}
