//! A review in a few short sentences: any forfeit, the result, where the margin came from, and what
//! mattered most.

use super::account::Account;
use super::moment::{Moment, MomentKind, Theme};
use super::price::Price;
use crate::analysis::study::Study;
use crate::analysis::words::count;
use crate::game::pac::Player;

/// A move that costs this much can be said to have lost a match.
const LARGE_COST: f64 = 0.15;
/// The margin is traced to the worst run of so many turns.
const STRETCH_TURNS: usize = 10;
const STAND_IN_CAUTION: &str =
    "A preset played on in the bot's place, so these are hints. Diagnose plays the bot itself.";

/// All that is known before any playout.
pub fn so_far(study: &Study, account: Option<&Account>) -> String {
    let replay = &study.replay;
    let mut sentences = Vec::new();
    for (player, name) in [(study.side, "The bot"), (study.side.opponent(), "The opponent")] {
        if let Some(forfeit) = replay.forfeit(player) {
            sentences.push(format!("{name} {forfeit}, on turn {}.", replay.last_turn()));
        }
    }
    sentences.push(result(study));
    sentences.push(match account {
        Some(account) => account_in_words(account),
        None if replay.starts_midway() => "Nothing is known of the match before.".to_owned(),
        None => "Turns are missing, so where the margin came from is unknown.".to_owned(),
    });
    sentences.join(" ")
}

pub fn finished(study: &Study, account: Option<&Account>, moments: &[Moment]) -> String {
    let mut sentences = vec![so_far(study, account)];
    sentences.extend(cause(study, moments));
    let mut moves = moments.iter().filter(|moment| moment.better().is_some());
    if moves.any(|moment| moment.price().is_some_and(Price::is_of_stand_in)) {
        sentences.push(STAND_IN_CAUTION.to_owned());
    }
    if study.replay.truth.is_none() {
        sentences.push("The file has no truth, so this rests on what the bot could know.".into());
    }
    sentences.join(" ")
}

fn margin(study: &Study) -> i32 {
    let scores = study.replay.scores();
    i32::from(scores[study.side]) - i32::from(scores[study.side.opponent()])
}

fn is_over(study: &Study) -> bool {
    study.replay.truth.as_ref().is_some_and(|truth| truth.end.is_over())
}

fn result(study: &Study) -> String {
    let when =
        if study.replay.turn_count() == 1 { "in this position" } else { "when the file ends" };
    match (margin(study), is_over(study)) {
        (0, true) => "Drawn.".to_owned(),
        (margin @ 1.., true) => format!("Won by {margin}."),
        (margin, true) => format!("Lost by {}.", -margin),
        (0, false) => format!("Level {when}."),
        (margin @ 1.., false) => format!("Ahead by {margin} {when}."),
        (margin, false) => format!("Behind by {} {when}.", -margin),
    }
}

fn account_in_words(account: &Account) -> String {
    let supers = signed(account.super_pellets);
    let small = signed(account.small_pellets);
    let remainder = match account.remainder {
        0 => String::new(),
        points => format!(", points awarded at the end {}", signed(points)),
    };
    let deaths = match account.pacs.iter().filter(|pac| pac.died).count() {
        0 => "no pac".to_owned(),
        deaths => count(deaths, "pac"),
    };
    format!("Super pellets {supers}, small pellets {small}{remainder}, {deaths} lost.")
}

fn signed(points: i32) -> String {
    match points {
        0 => "even".to_owned(),
        _ => format!("{points:+}").replace('-', "−"),
    }
}

fn cause(study: &Study, moments: &[Moment]) -> Option<String> {
    let Some(gravest) = moments.iter().min_by(|a, b| a.compare_by_gravity(b)) else {
        return without_a_move(study);
    };
    let is_lost = is_over(study) && margin(study) < 0;
    let turn = gravest.turn;
    let kind = match gravest.kind {
        MomentKind::Mistake => "a mistake",
        MomentKind::Waste => "waste",
        MomentKind::BadLuck => "bad luck",
    };
    let points = 100.0 * gravest.priced_cost();
    let was = if gravest.price().is_some_and(Price::is_of_stand_in) { "may be" } else { "was" };
    let costliest = format!(
        "The costliest moment {was} {kind} on turn {turn}, at {points:.0} points of win chance."
    );
    Some(match gravest.price() {
        // The first sentence has said it.
        _ if gravest.theme == Theme::Forfeit => return None,
        None if is_lost => format!("{} From turn {turn}: {}", without_a_move(study)?, gravest.text),
        None => format!("From turn {turn}: {}", gravest.text),
        Some(price) if is_lost && price.gain.mean < LARGE_COST => {
            format!("{} {costliest}", without_a_move(study)?)
        }
        Some(_) => costliest,
    })
}

fn without_a_move(study: &Study) -> Option<String> {
    if !is_over(study) || margin(study) >= 0 {
        let has_moves = study.replay.turn_count() > 1;
        return has_moves.then(|| "No move was shown to be costly.".to_owned());
    }
    let sign = if study.side == Player::Red { 1 } else { -1 };
    // What is awarded at the end was not lost on the last turns.
    let leads: Vec<_> = study.replay.leads().take(study.replay.turn_count()).collect();
    let stretches = leads.windows((STRETCH_TURNS + 1).min(leads.len()));
    let loss = |stretch: &[(_, i32)]| sign * (stretch[0].1 - stretch[stretch.len() - 1].1);
    let mut text = "No single move lost this match".to_owned();
    if let Some(worst) =
        stretches.max_by_key(|stretch| loss(stretch)).filter(|worst| loss(worst) > 0)
    {
        let (first, _) = worst[0];
        let last = first.offset(worst.len() as isize - 2);
        let points = count(loss(worst) as usize, "point");
        text += &format!("; it lost most ground from turn {first} to {last}, {points}");
    }
    Some(text + ".")
}
